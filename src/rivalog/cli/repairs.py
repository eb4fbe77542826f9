"""Correcting events and competitors."""

import sys
from typing import Annotated

from typer import Argument, Option

from rivalog import app
from rivalog.cli import options as opt
from rivalog.cli import output as out
from rivalog.cli.options import Store
from rivalog.domain import narration, wording
from rivalog.domain.errors import InputError
from rivalog.domain.event_log import Record, RecordKind, current_reports
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.watchlist import Competitor

commands = opt.Commands()
events = commands.subgroup("event", "Show, correct, retract, merge or split an event.")
competitors = commands.subgroup("competitors", "List, rename or merge competitors.")

EventId = Annotated[str, Argument(metavar="ID", help="As `rivalog history` lists it.")]
RepairDay = Annotated[str | None, opt.day_option("The day the repair is known from. Default: today.")]
Yes = Annotated[bool, Option("--yes", "-y", help="Do not ask.")]


@events.add("event show 3f9c2a1b7d", name="show")
def show_event(store: Store, event_id: EventId, as_of: opt.AsOf = None) -> None:
    """Show an event whole, with its numbered reports and its repairs."""
    event, records = store.get_event(event_id, as_of=as_of), store.get_records(event_id, as_of=as_of)
    if out.json_wanted.get():
        out.show_json(event)
        return
    fields = event.model_dump(mode="json", exclude={"id", "title", "evidence", "evidence_urls"})
    reports = enumerate(current_reports(records), 1)
    out.show(
        out.heading(event.title, event.id),
        out.table([], [(name, value) for name, value in fields.items() if value not in (None, "")]),
        out.heading("Reports", narration.disputed_figures(event)),
        out.table([], ((f"{n}.", each.known_on, _report_text(each.event)) for n, each in reports)),
    )
    if repairs := [each for each in records if each.kind is not RecordKind.REPORT]:
        out.show(
            out.heading("Repairs"), out.table([], ((r.known_on, r.kind, _repair_text(r)) for r in repairs))
        )


def _report_text(report: CompetitorEvent) -> str:
    lines = [report.title]
    for item in report.evidence:
        lines += ["" if item.quote in ("", report.title) else f"“{item.quote}”", item.url or ""]
    return "\n".join(filter(None, lines))


def _repair_text(record: Record) -> str:
    before, after = record.detail.get("before", {}), record.detail.get("changes", {})
    changes = [f"{name}: {before[name]} → {value}" for name, value in after.items()]
    moved = [f"to {record.detail['into']}"] if "into" in record.detail else []
    return "\n".join(filter(None, [*changes, *moved, record.detail.get("reason")]))


@events.add(
    "event correct 3f9c2a1b7d 'amount=$28M' --reason \"The filing gives the price\"",
    "event correct 3f9c2a1b7d event_type=partnership date=2026-03-02 counterparty=",
)
def correct(
    store: Store,
    event_id: EventId,
    changes: Annotated[
        list[str],
        Argument(metavar="FIELD=VALUE", help="Fields as `event show` names them. No value clears one."),
    ],
    reason: opt.Reason = "",
    as_of: RepairDay = None,
) -> None:
    """Correct fields of an event."""
    fields = app.history.typed_changes(changes)
    _show_kept(store.correct_event(event_id, reason=reason, as_of=as_of, **fields))


@events.add('event retract 3f9c2a1b7d --reason "It was an April Fools\' post"')
def retract(store: Store, event_id: EventId, reason: opt.Reason = "", as_of: RepairDay = None) -> None:
    """Take an event back. To restore it, correct its status to announced."""
    _show_kept(store.retract_event(event_id, reason=reason, as_of=as_of))


@events.add("event merge 3f9c2a1b7d 81d0e6aa42", name="merge")
def merge_events(
    store: Store,
    kept_id: Annotated[str, Argument(help="The event that stays.")],
    other_id: Annotated[str, Argument(help="The event that becomes evidence for it.")],
    reason: opt.Reason = "",
    as_of: RepairDay = None,
) -> None:
    """Make two events one."""
    _show_kept(store.merge_events(kept_id, other_id, reason=reason, as_of=as_of))


@events.add("event split 3f9c2a1b7d 2 3")
def split(
    store: Store,
    event_id: EventId,
    reports: Annotated[list[str], Argument(help="Their numbers in `event show`, or their addresses.")],
    reason: opt.Reason = "",
    as_of: RepairDay = None,
) -> None:
    """Move some of an event's reports to a new event."""
    _show_kept(store.split_event(event_id, reports, reason=reason, as_of=as_of))


def _show_kept(event: CompetitorEvent) -> None:
    out.show_result(event, lambda _: out.show(out.event_table([event])))


@competitors.add("competitors list", name="list")
def list_competitors(store: Store) -> None:
    """List everyone in memory, with their other names."""
    _show_competitors(store.get_competitors())


@competitors.add("competitors rename Facebook Meta")
def rename(
    store: Store,
    competitor: opt.CompetitorName,
    name: Annotated[str, Argument(help="The new name. The old one goes on working.")],
) -> None:
    """Rename a competitor."""
    _show_competitors([store.rename_competitor(competitor, name)])


@competitors.add("competitors merge Zilliz Milvus", name="merge")
def merge_competitors(
    store: Store,
    other: opt.CompetitorName,
    into: Annotated[str, Argument(help="The one that stays.", autocompletion=opt.complete_competitor)],
    yes: Yes = False,
) -> None:
    """Make two competitors one. This cannot be undone, so at a terminal it asks first."""
    if not yes and sys.stdin.isatty():
        names = store.get_competitor(other).name, store.get_competitor(into).name
        _confirm(f"Merge {' into '.join(names)}?", "merged")
    _show_competitors([store.merge_competitors(other, into)])


def _show_competitors(found: list[Competitor]) -> None:
    rows = ((each.name, ", ".join(each.aliases)) for each in found)
    out.show_list(found, ["competitor", "also called"], rows, out.NO_COMPETITORS)


@commands.add("forget Acme", "forget Acme --yes", json=False)
def forget(store: Store, competitor: opt.CompetitorName, yes: Yes = False) -> None:
    """Erase a competitor for good: events, snapshots, indexes, predictions and its part in briefings."""
    name = store.get_competitor(competitor).name
    if not yes:
        _confirm(f"Erase everything about {name}?", "erased")
    out.tell(f"Erased {name} and {wording.counted(store.forget(name), 'event')}.")


def _confirm(question: str, done: str) -> None:
    out.tell(f"{question} This cannot be undone. [y/N]")
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise InputError(f"Nothing was {done}. Answer y, or pass --yes.")
