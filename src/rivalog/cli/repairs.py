"""Putting memory right."""

import sys
from typing import Annotated

import typer

from rivalog.app.settings import open_store
from rivalog.cli import options
from rivalog.cli.events import NO_COMPETITORS
from rivalog.cli.options import command
from rivalog.cli.output import event_table, show, show_json, table, tell
from rivalog.domain import narration, wording
from rivalog.domain.errors import InputError
from rivalog.domain.event_log import Record, RecordKind, current_reports
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.watchlist import Competitor

commands = typer.Typer()
_PANEL = "Repair"
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")]
event_commands = typer.Typer(help="Show, correct, retract, merge or split an event.", no_args_is_help=True)
competitor_commands = typer.Typer(help="List, rename or merge competitors.", no_args_is_help=True)
commands.add_typer(event_commands, name="event", rich_help_panel=_PANEL)
commands.add_typer(competitor_commands, name="competitors", rich_help_panel=_PANEL)

EventId = Annotated[str, typer.Argument(metavar="ID", help="As `rivalog history` lists it.")]
RepairDay = Annotated[
    str | None, options.day_option("--as-of", "The day the repair is known from. Default: today.")
]


@command(event_commands, None, "event show 3f9c2a1b7d", name="show")
def show_event(
    event_id: EventId, as_of: options.AsOf = None, json: options.Json = False, db: options.Db = None
) -> None:
    """Show an event whole, with its numbered reports and its repairs."""
    from rivalog.reports.terminal import heading

    with open_store(db) as store:
        event = store.get_event(event_id, as_of=as_of)
        records = store.get_records(event_id, as_of=as_of)
    if json:
        show_json(event)
        return
    fields = event.model_dump(mode="json", exclude={"id", "title", "evidence", "evidence_urls"})
    reports = (
        (f"{n}.", each.known_on, _account(each.event)) for n, each in enumerate(current_reports(records), 1)
    )
    show(
        heading(event.title, event.id),
        table([], [(name, value) for name, value in fields.items() if value not in (None, "")]),
        heading("Reports", narration.disputed_figures(event)),
        table([], reports),
    )
    if repairs := [
        (each.known_on, each.kind, _repair(each)) for each in records if each.kind is not RecordKind.REPORT
    ]:
        show(heading("Repairs"), table([], repairs))


@command(
    event_commands,
    None,
    "event correct 3f9c2a1b7d 'amount=$28M' --reason \"The filing gives the price\"",
    "event correct 3f9c2a1b7d event_type=partnership date=2026-03-02 counterparty=",
)
def correct(
    event_id: EventId,
    changes: Annotated[
        list[str],
        typer.Argument(metavar="FIELD=VALUE", help="Fields as `event show` names them. No value clears one."),
    ],
    reason: options.Reason = "",
    as_of: RepairDay = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Correct fields of an event."""
    from rivalog.app.history import typed_changes

    with open_store(db) as store:
        _show_kept(store.correct_event(event_id, reason=reason, as_of=as_of, **typed_changes(changes)), json)


@command(event_commands, None, 'event retract 3f9c2a1b7d --reason "It was an April Fools\' post"')
def retract(
    event_id: EventId,
    reason: options.Reason = "",
    as_of: RepairDay = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Take an event back. To restore it, correct its status to announced."""
    with open_store(db) as store:
        _show_kept(store.retract_event(event_id, reason=reason, as_of=as_of), json)


@command(event_commands, None, "event merge 3f9c2a1b7d 81d0e6aa42", name="merge")
def merge_events(
    kept_id: Annotated[str, typer.Argument(help="The event that stays.")],
    other_id: Annotated[str, typer.Argument(help="The event that becomes evidence for it.")],
    reason: options.Reason = "",
    as_of: RepairDay = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Make two events one."""
    with open_store(db) as store:
        _show_kept(store.merge_events(kept_id, other_id, reason=reason, as_of=as_of), json)


@command(event_commands, None, "event split 3f9c2a1b7d 2 3")
def split(
    event_id: EventId,
    reports: Annotated[list[str], typer.Argument(help="Their numbers in `event show`, or their addresses.")],
    reason: options.Reason = "",
    as_of: RepairDay = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Move some of an event's reports to a new event."""
    with open_store(db) as store:
        _show_kept(store.split_event(event_id, reports, reason=reason, as_of=as_of), json)


@command(competitor_commands, None, "competitors list", name="list")
def list_competitors(json: options.Json = False, db: options.Db = None) -> None:
    """List everyone in memory, with their other names."""
    with open_store(db) as store:
        _show_competitors(store.get_competitors(), json)


@command(competitor_commands, None, "competitors rename Facebook Meta")
def rename(
    competitor: options.CompetitorName,
    name: Annotated[str, typer.Argument(help="The new name. The old one goes on working.")],
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Rename a competitor."""
    with open_store(db) as store:
        _show_competitors([store.rename_competitor(competitor, name)], json)


@command(competitor_commands, None, "competitors merge Zilliz Milvus", name="merge")
def merge_competitors(
    other: options.CompetitorName,
    into: Annotated[
        str, typer.Argument(help="The one that stays.", autocompletion=options.complete_competitor)
    ],
    yes: Yes = False,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Make two competitors one. This cannot be undone, so at a terminal it asks first."""
    with open_store(db) as store:
        if not yes and sys.stdin.isatty():
            names = (store.get_competitor(each).name for each in (other, into))
            _confirm("Merge {} into {}?".format(*names), "merged")
        _show_competitors([store.merge_competitors(other, into)], json)


@command(commands, _PANEL, "forget Acme", "forget Acme --yes")
def forget(
    competitor: options.CompetitorName,
    yes: Yes = False,
    db: options.Db = None,
) -> None:
    """Erase a competitor for good: events, snapshots, indexes, predictions and its part in briefings."""
    with open_store(db) as store:
        name = store.get_competitor(competitor).name
        if not yes:
            _confirm(f"Erase everything about {name}?", "erased")
        tell(f"Erased {name} and {wording.counted(store.forget(name), 'event')}.")


def _confirm(question: str, done: str) -> None:
    tell(f"{question} This cannot be undone. [y/N]")
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise InputError(f"Nothing was {done}. Answer y, or pass --yes.")


def _show_kept(event: CompetitorEvent, as_json: bool) -> None:
    show_json(event) if as_json else show(event_table([event]))


def _show_competitors(competitors: list[Competitor], as_json: bool) -> None:
    if as_json:
        show_json(competitors)
    elif competitors:
        show(
            table(
                ["competitor", "also called"], ((each.name, ", ".join(each.aliases)) for each in competitors)
            )
        )
    else:
        tell(NO_COMPETITORS)


def _account(report: CompetitorEvent) -> str:
    lines = [report.title]
    for item in report.evidence:
        lines += [f"“{item.quote}”" * (item.quote not in ("", report.title)), item.url or ""]
    return "\n".join(filter(None, lines))


def _repair(record: Record) -> str:
    before = record.detail.get("before", {})
    changes = [
        f"{name}: {before[name]} → {value}" for name, value in record.detail.get("changes", {}).items()
    ]
    moved = [f"to {record.detail['into']}"] if "into" in record.detail else []
    return "\n".join(filter(None, [*changes, *moved, record.detail.get("reason")]))
