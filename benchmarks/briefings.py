"""How many of a labelled market's moves its briefings tell: `python -m benchmarks.briefings DATA MARKET...`.

The posts are read week by week, for twelve weeks. A move is told when an event of its own quotes its post,
and a claim that cites the event holds one of its keys. Precision is the share of events that tell a move.
"""

import datetime as dt
import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from benchmarks.common import Row, parser_with_data, print_table, read_rows
from rivalog import Briefing, CompetitorEvent, Document, HindsightStore, run_briefing, watch
from rivalog.language.text.words import words
from rivalog.pipeline.embedded import EmbeddedEngine
from rivalog.sources.html.text import html_to_text

WEEKS, ARCHIVE_DAYS = 12, 45
NO_MOVE, MINOR, MAJOR = range(3)


def posts(folder: Path, since: dt.date, until: dt.date) -> Iterable[Document]:
    for path in sorted(folder.glob("*.jsonl")):
        for row in read_rows(path):
            if since < dt.date.fromisoformat(row["date"]) <= until:
                text = html_to_text(row["html"])
                told = {"title": row["title"], "url": row["url"], "publisher": row["company"]}
                yield Document(**told, text=text, published=row["date"])


def weekly_briefings(folder: Path) -> list[Briefing]:
    market = json.loads((folder / "labels" / "market.json").read_text("utf-8"))
    start, briefings = dt.date.fromisoformat(market["start"]), []
    read_to = start - dt.timedelta(ARCHIVE_DAYS)
    with HindsightStore(":memory:") as store:
        for name in market["companies"].values():
            topic = watch(market["topic"], name, store=store)
        for day in (start + dt.timedelta(weeks=number) for number in range(WEEKS + 1)):
            documents, read_to = list(posts(folder, read_to, day)), day
            store.store_findings(EmbeddedEngine(store.encoder).research(topic, documents))
            briefings.append(run_briefing(topic.name, store=store, as_of=day, discover=False))
    return briefings[1:]


def news(briefing: Briefing) -> list[CompetitorEvent]:
    return [event for event in briefing.events if event.id in briefing.new_event_ids]


def labelled_posts(folder: Path) -> list[Row]:
    return [row for row in read_rows(folder / "labels" / "moves.jsonl") if not row.get("unsure")]


def labels(
    events: Sequence[CompetitorEvent], texts: Mapping[str, str], rows: Iterable[Row]
) -> dict[str, int]:
    """By event id. Each labelled move goes to one event of its post whose text holds one of its keys."""
    found: dict[str, int] = {}
    for row in rows:
        own = [event.id for event in events if row["url"] in event.evidence_urls]
        found = dict.fromkeys(own, NO_MOVE) | found
        for move in sorted(row["moves"], key=lambda each: each["weight"] != "major"):
            free = (id_ for id_ in own if found[id_] == NO_MOVE and holds(texts[id_], move["keys"]))
            if teller := next(free, None):
                found[teller] = MAJOR if move["weight"] == "major" else MINOR
    return found


def holds(text: str, keys: Iterable[str]) -> bool:
    return any(" ".join(words(key)) in " ".join(words(text)) for key in keys)


def measure(folder: Path) -> list[object]:
    briefings, rows = weekly_briefings(folder), labelled_posts(folder)
    claims = {
        event.id: " ".join(claim.text for claim in briefing.claims if event.id in claim.event_ids)
        for briefing in briefings
        for event in news(briefing)
    }
    told = list(labels([event for each in briefings for event in news(each)], claims, rows).values())
    weights = [move["weight"] for row in rows for move in row["moves"]]
    major, minor = told.count(MAJOR) / weights.count("major"), told.count(MINOR) / weights.count("minor")
    return [folder.name, major, minor, 1 - told.count(NO_MOVE) / len(told)]


def main() -> None:
    parser = parser_with_data(__doc__)
    parser.add_argument("markets", nargs="+", help="folders under markets/ that have labels/")
    options = parser.parse_args()
    rows = [measure(options.data / "markets" / name) for name in options.markets]
    print_table(["market", "major told", "minor told", "precision"], rows)


if __name__ == "__main__":
    main()
