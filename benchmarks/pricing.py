"""Replays saved histories of pricing pages, and reads labelled pages: changes found, false alarms, plans."""

import datetime as dt
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import yaml

from benchmarks.common import Row, parser_with_data, print_table, read_rows
from benchmarks.replay import readings
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.pricing import Plan, PriceList, plan_key
from rivalog.sources.fetch.page import parse_html
from rivalog.sources.pricing.reader import read_plans


def replay(folder: Path, rows: list[Row]) -> Iterator[tuple[Row, list[Plan], list[CompetitorEvent]]]:
    looks = [(dt.date.fromisoformat(row["date"]), folder / row["file"]) for row in rows]
    observations = []
    for row, reading in zip(rows, readings("pricing", rows[0]["company"], looks), strict=True):
        observations += reading.observations
        for finding in reading.findings:
            if finding.events[0].evidence[0].quote not in finding.document.snapshot:
                raise SystemExit(f"The quote for {row['file']} is not on the page.")
        events = [event for finding in reading.findings for event in finding.events]
        yield row, PriceList.model_validate(observations[-1].data).plans, events


def is_real_change(real: Row | None, row: Row) -> bool:
    """Against the last row that showed monthly prices. The notes name what the prices alone do not show."""
    if real is None or "not a price" in row["note"]:
        return False
    offers = [
        [(plan["price"], plan["price"] and plan["unit"]) for plan in each["plans"]] for each in (real, row)
    ]
    return offers[0] != offers[1] or "a real change" in row["note"]


def score_histories(folder: Path, *, show: bool) -> None:
    table = []
    for company, rows in groupby(read_rows(folder / "expected.jsonl"), key=lambda row: row["company"]):
        last, looks, real, found, false, right = None, 0, 0, 0, 0, 0
        for row, plans, events in replay(folder, list(rows)):
            changed = is_real_change(last, row)
            last = last if "not a price" in row["note"] else row
            looks, real, found = looks + 1, real + changed, found + (changed and bool(events))
            false += max(0, len(events) - changed)
            right += len(plans) == len(row["plans"]) and all(map(is_right, plans, row["plans"]))
            for event in events if show else ():
                print(
                    f"{event.date} {company}: {event.title}",
                    event.description,
                    repr(event.evidence[0].quote),
                    sep="\n  ",
                )
        table.append((company, f"{right} of {looks}", f"{found} of {real}", false))
    print_table(("history", "pages read right", "labelled changes found", "events without a label"), table)


def is_right(plan: Plan, label: Row) -> bool:
    return (
        label["name"] in (None, plan.name) and plan.price is not None and plan.price.amount == label["price"]
    )


def score_labelled(folder: Path) -> None:
    table = []
    for path in sorted(folder.glob("*.html")):
        labels = yaml.safe_load(path.with_suffix(".yml").read_text(encoding="utf-8"))["plans"]
        page = read_plans(parse_html(path.read_text(encoding="utf-8")))
        plans = {plan_key(plan.name): plan for plan in page.prices.plans}
        for name, label in labels.items():
            plan = plans.pop(plan_key(name.replace("_", " ")), None)
            amounts = [price.amount for price in plan.prices] or ["Contact Sales"] if plan else [None]
            agree = [
                amounts[0] == label["monthlyPrice"],
                (amounts[-1] if plan and plan.prices else None) == label["annualPrice"],
            ]
            expected = f"{label['monthlyPrice']} / {label['annualPrice']}"
            table.append(
                (path.stem, name, expected, plan and plan.terms, *("yes" if same else "no" for same in agree))
            )
        table += [(path.stem, "not labelled", "", plan, "no", "no") for plan in plans.values()]
    print_table(("page", "plan", "label: monthly / annual", "read", "monthly agrees", "annual agrees"), table)


def main() -> None:
    parser = parser_with_data(__doc__)
    parser.add_argument("--show", action="store_true", help="print every event")
    arguments = parser.parse_args()
    score_histories(arguments.data / "pricing-pages/over-time", show=arguments.show)
    score_labelled(arguments.data / "pricing-pages/labelled")


if __name__ == "__main__":
    main()
