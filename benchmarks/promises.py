"""Score the predictions made from promises, week by week: `python -m benchmarks.promises DATA`."""

import datetime as dt
from pathlib import Path

from benchmarks.common import parser_with_data, print_table, read_rows
from rivalog import CompetitorEvent, Document, Prediction, extract_events
from rivalog.domain.predictions import grade
from rivalog.domain.promises import ledger, predict_promises, record
from rivalog.sources.html.text import html_to_text

MARKETS = ("postgres-2024", "analytics", "workspace")


def events_of(folder: Path) -> list[CompetitorEvent]:
    found = []
    for post in (post for path in sorted(folder.glob("*.jsonl")) for post in read_rows(path)):
        text = html_to_text(post["html"]) if post.get("html") else post["text"]
        document = Document(title=post["title"], text=text, publisher=post["company"], published=post["date"])
        found += extract_events(document, [post["company"]])
    return [event.model_copy(update={"id": str(n)}) for n, event in enumerate(found)]


def main() -> None:
    data, table = parser_with_data(__doc__).parse_args().data, []
    for market in MARKETS:
        events = events_of(data / "markets" / market)
        first, last = min(event.date for event in events), max(event.date for event in events)
        promised = [event for event in events if event.stage and event.subject]
        made: list[Prediction] = []
        for week in range((last - first).days // 7):
            made += predict_promises(promised, first + dt.timedelta(weeks=week), made)
        due = [
            (each, grade(each, events, last).status == "confirmed") for each in made if each.deadline <= last
        ]
        brier = sum((each.probability - met) ** 2 for each, met in due) / max(len(due), 1)
        usual = sum(((each.base_rate or 0) - met) ** 2 for each, met in due) / max(len(due), 1)
        table.append(
            [market, record(ledger(events, last)), len(due), sum(met for _, met in due), brier, usual]
        )
    print_table(["market", "promises", "predictions due", "came true", "Brier", "of the base rate"], table)


if __name__ == "__main__":
    main()
