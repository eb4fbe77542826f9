"""Import, export and backup."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rivalog import app
from rivalog.app import transfer
from rivalog.cli import options as opt
from rivalog.cli import output as out
from rivalog.cli.options import Store
from rivalog.domain import wording
from rivalog.domain.errors import InputError
from rivalog.domain.queries import EventFilter

commands = opt.Commands()
_FORMATS = ".jsonl, .json, .csv, .tsv, .xlsx, or a memory folder."


@commands.add(
    "import events.jsonl",
    "import tracker.xlsx --sheet 2026 --dry-run",
    'import moves.csv --day-first --column "Rival firm=competitor" --set currency=EUR',
    "import old-pipeline/memory",
    name="import",
)
def import_(
    store: Store,
    path: Annotated[Path, Argument(help=_FORMATS)],
    dry_run: Annotated[bool, Option("--dry-run", help="Say what would happen; write nothing.")] = False,
    skip_bad: Annotated[bool, Option("--skip-bad", help="Leave out bad rows, and take the rest.")] = False,
    no_merge: Annotated[bool, Option("--no-merge", help="Join only exact repeats.")] = False,
    sheet: Annotated[str | None, Option(metavar="NAME", help="Which sheet of a workbook.")] = None,
    column: Annotated[
        opt.Strings,
        Option(metavar="HEADING=FIELD", help="What a column means. With no FIELD, it is left out."),
    ] = None,
    category: Annotated[
        opt.Strings, Option(metavar="WORD=TYPE", help="Which event type a word of yours means.")
    ] = None,
    defaults: Annotated[
        opt.Strings, Option("--set", metavar="FIELD=VALUE", help="A value for rows that give none.")
    ] = None,
    day_first: Annotated[
        bool | None, Option("--day-first/--month-first", help="How to read 03/04/2025.")
    ] = None,
    decimal_point: Annotated[
        bool | None, Option("--decimal-point/--decimal-comma", help="How to read 1.234.")
    ] = None,
) -> None:
    """Read events from a file, or a memory folder. If any row is bad, nothing is written."""
    chosen = transfer.ImportOptions(
        merge=not no_merge,
        skip_bad=skip_bad,
        dry_run=dry_run,
        sheet=sheet,
        columns=_pairs(column, "--column HEADING=FIELD"),
        categories=_pairs(category, "--category WORD=TYPE"),
        defaults=_pairs(defaults, "--set FIELD=VALUE"),
        day_first=day_first,
        decimal=None if decimal_point is None else "." if decimal_point else ",",
    )
    try:
        with out.progress_bar() as progress:
            report = transfer.import_events(store, path, chosen, progress)
    except transfer.BadRowsError as error:
        if out.json_wanted.get():
            out.show_json(error.report)
        raise
    out.show_result(report, _show_import)


def _pairs(given: opt.Strings, form: str) -> dict[str, str]:
    pairs = {}
    for text in given or []:
        name, sign, value = text.partition("=") if form.startswith("--set") else text.rpartition("=")
        if not sign or not name.strip():
            raise InputError(f"{text!r} cannot be read. Write it as {form}.")
        pairs[name.strip()] = value.strip()
    return pairs


def _show_import(report: transfer.ImportReport) -> None:
    parts = {
        "new": report.new_events,
        "merged into others": report.merged,
        "corrected": report.corrected,
        "already known": report.unchanged,
        "skipped": report.skipped,
    }
    counts = ", ".join(f"{count:,} {what}" for what, count in parts.items() if count or what == "new")
    print(f"Read {_counted(report.read, 'event')}: {counts}.")
    for what, carried in (("Strategies", report.strategies), ("Predictions", report.predictions)):
        if carried.read:
            print(f"{what}: {carried.read:,} read, {carried.new:,} new.")
    if report.ignored_fields:
        print(f"Not read: {', '.join(report.ignored_fields)}. --column HEADING=FIELD gives one a meaning.")
    for note in report.notes:
        print(f"{note}.")
    if report.bad_rows:
        out.tell("\n".join(["Skipped:", *report.listed_bad_rows()]))
    if not report.written:
        print("This was a dry run: nothing was written.")


@commands.add(
    "export events.jsonl",
    "export prices.xlsx --type pricing_change --days 90",
    "export acme.csv Acme --as-of 2026-03-31",
    "export memory/",
)
def export(
    store: Store,
    path: Annotated[str, Argument(help=_FORMATS)],
    competitor: opt.AnyCompetitor = None,
    type: opt.Type = None,
    subtype: opt.Subtype = None,
    since: opt.Since = None,
    until: opt.Until = None,
    days: opt.Days = None,
    retracted: Annotated[bool, Option(help="Include retracted events, marked as such.")] = True,
    as_of: opt.AsOf = None,
) -> None:
    """Write the events that match to a file, or a memory folder, oldest first."""
    wanted = EventFilter.of(store.clock(as_of), competitor, type, subtype, since, until, days, retracted)
    app.history.require_known(store, wanted)
    with out.progress_bar() as progress:
        count = transfer.export_events(store, path, wanted, progress)
    later = 0 if as_of else transfer.count_later(store, wanted)
    result = {"path": path, "events": count, "dated_later": later}
    out.show_done(result, f"Wrote {_counted(count, 'event')} to {path}.")
    if later and not out.json_wanted.get():
        out.tell(f"Left out: {_counted(later, 'event')} dated after today. A later --as-of includes them.")


@commands.add("backup intel.backup")
def backup(store: Store, file: Annotated[Path, Argument(help="Where to write it.")]) -> None:
    """Write the whole store to one private file, which SQLite or PostgreSQL can restore."""
    with out.progress_bar() as progress:
        report = transfer.back_up(store, file, progress)
    out.show_done(report, f"Backed up {app.settings.label_of(store)} to {file}: {_size(report)}.")


@commands.add("restore intel.backup --db new.db", "restore intel.backup --db postgresql://db/intel")
def restore(
    store: Store,
    file: Annotated[Path, Argument(help="One that `rivalog backup` wrote.")],
    replace: Annotated[bool, Option("--replace", help="Discard all that the store holds now.")] = False,
) -> None:
    """Fill an empty store from a backup, wholly or not at all."""
    with out.progress_bar() as progress:
        report = transfer.restore(store, file, replace=replace, progress=progress)
    out.show_done(report, f"Restored {app.settings.label_of(store)} from {file}: {_size(report)}.")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else wording.plural(noun)}"


def _size(report: transfer.BackupReport) -> str:
    return f"{_counted(report.events, 'event')}, {_counted(report.rows, 'row')} in all"
