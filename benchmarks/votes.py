"""Whether readers' votes order later news better: `python -m benchmarks.votes DATA MARKET...`.

A labelled market is briefed for twelve weeks, and its labels stand in for the reader. In the first six they
vote for each major move and against each line that tells no move. In the last six, a pair is two events of
one briefing with different labels, and it is in order when the more important one comes first.
"""

import datetime as dt
import json
from collections.abc import Iterable, Sequence
from itertools import combinations
from pathlib import Path

from benchmarks.common import Row, parser_with_data, print_table, read_rows
from rivalog import CompetitorEvent, Document, HindsightStore, run_briefing, watch
from rivalog.domain.preferences import Preferences, Vote
from rivalog.pipeline.embedded import EmbeddedEngine
from rivalog.pipeline.memory import by_importance
from rivalog.sources.html.text import html_to_text

WEEKS, ARCHIVE_DAYS = 12, 45
NO_MOVE, MINOR, MAJOR = range(3)
Weeks = Sequence[list[CompetitorEvent]]


def posts(folder: Path, since: dt.date, until: dt.date) -> Iterable[Document]:
    for path in sorted(folder.glob("*.jsonl")):
        for row in read_rows(path):
            if since < dt.date.fromisoformat(row["date"]) <= until:
                text = html_to_text(row["html"])
                told = {"title": row["title"], "url": row["url"], "publisher": row["company"]}
                yield Document(**told, text=text, published=row["date"])


def weekly_news(folder: Path) -> Weeks:
    market = json.loads((folder / "labels" / "market.json").read_text("utf-8"))
    start, weeks = dt.date.fromisoformat(market["start"]), []
    read_to = start - dt.timedelta(ARCHIVE_DAYS)
    with HindsightStore(":memory:") as store:
        for name in market["companies"].values():
            topic = watch(market["topic"], name, store=store)
        for day in (start + dt.timedelta(weeks=number) for number in range(WEEKS + 1)):
            documents = list(posts(folder, read_to, day))
            store.store_findings(EmbeddedEngine(store.encoder).research(topic, documents))
            briefing, read_to = run_briefing(topic.name, store=store, as_of=day, discover=False), day
            weeks.append([event for event in briefing.events if event.id in briefing.new_event_ids])
    return weeks[1:]


def labels(events: Sequence[CompetitorEvent], rows: Iterable[Row]) -> dict[str, int]:
    """By event id. Each labelled move goes to one event of its post that holds one of its keys."""
    found: dict[str, int] = {}
    for row in (each for each in rows if not each.get("unsure")):
        own = [event for event in events if row["url"] in event.evidence_urls]
        found = dict.fromkeys((event.id for event in own), NO_MOVE) | found
        for move in sorted(row["moves"], key=lambda each: each["weight"] != "major"):
            free = (event for event in own if found[event.id] == NO_MOVE and holds(event, move["keys"]))
            if teller := next(free, None):
                found[teller.id] = MAJOR if move["weight"] == "major" else MINOR
    return found


def holds(event: CompetitorEvent, keys: Iterable[str]) -> bool:
    text = " ".join([event.title, event.description, *(item.quote for item in event.evidence)]).casefold()
    return any(key.casefold() in text for key in keys)


def pairs_in_order(weeks: Weeks, label: dict[str, int], preferences: Preferences) -> list[bool]:
    found = []
    for news in weeks:
        ordered = [label[e.id] for e in by_importance(news, preferences.adjustments(news)) if e.id in label]
        found += [first > second for first, second in combinations(ordered, 2) if first != second]
    return found


def measure(folder: Path) -> list[object]:
    weeks = weekly_news(folder)
    label = labels([event for news in weeks for event in news], read_rows(folder / "labels" / "moves.jsonl"))
    choices = {MAJOR: Vote.MORE, NO_MOVE: Vote.LESS}
    early = (event for news in weeks[: WEEKS // 2] for event in news)
    votes = [(event, choices[label[event.id]]) for event in early if label.get(event.id) in choices]
    without, voted = (pairs_in_order(weeks[WEEKS // 2 :], label, Preferences(each)) for each in ([], votes))
    return [folder.name, len(votes), len(without), sum(without), sum(voted)]


def main() -> None:
    parser = parser_with_data(__doc__)
    parser.add_argument("markets", nargs="+", help="folders under markets/ that have labels/")
    options = parser.parse_args()
    rows = [measure(options.data / "markets" / name) for name in options.markets]
    print_table(["market", "votes", "pairs", "in order without votes", "with votes"], rows)


if __name__ == "__main__":
    main()
