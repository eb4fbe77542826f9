"""Battlecards and the user's notes on them."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from pydantic_core import to_json

from rivalog.app.settings import open_store
from rivalog.cli import options
from rivalog.cli.briefings import Format, FormatOption, Output
from rivalog.cli.options import command
from rivalog.cli.output import show, show_json, table, tell, write_bytes, write_file
from rivalog.domain.errors import InputError

if TYPE_CHECKING:
    from rivalog.domain.battlecard import Battlecard, NoteRecord

commands = typer.Typer()
_PANEL = "Battlecards"
notes = typer.Typer(help="Your own notes on a battlecard: wins, losses and objections.", no_args_is_help=True)
commands.add_typer(notes, name="notes", rich_help_panel=_PANEL)

NoteId = Annotated[str, typer.Argument(help="As `rivalog battlecard` shows it.")]
Author = Annotated[
    str,
    typer.Option("--author", metavar="NAME", envvar="RIVALOG_AUTHOR", help="Your name.", show_default=False),
]
NoteDay = Annotated[str | None, options.day_option("--as-of", "The day it is done. Default: today.")]


@command(commands, _PANEL, "battlecard Pinecone", "battlecard --output cards.pdf")
def battlecard(
    competitor: options.AnyCompetitor = None,
    format: FormatOption = None,
    output: Output = None,
    as_of: options.AsOf = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """One page on a competitor: pitch, prices, gaps, weak points, questions, moves and your notes."""
    from rivalog.app import battlecards

    with open_store(db) as store:
        if competitor is None:
            cards = battlecards.battlecards(store, as_of)
        else:
            cards = [battlecards.battlecard(store, competitor, as_of)]
    as_json = to_json(cards if competitor is None else cards[0], indent=2) + b"\n"
    if output:
        format = format or _by_name(output)
        write_file(output, as_json if format is Format.JSON else _rendered(cards, format))
    if json or (format is Format.JSON and not output):
        write_bytes(as_json)
    elif output:
        return
    elif not cards:
        tell("Memory holds no competitor yet. Start with `rivalog brief TOPIC COMPETITOR`.")
    elif format is Format.PDF and sys.stdout.isatty():
        raise InputError("A PDF needs a file: add `--output cards.pdf`.")
    elif format:
        write_bytes(_rendered(cards, format))
    else:
        from rivalog.reports.terminal import to_terminal

        show(to_terminal(cards))


@command(commands, _PANEL, "line Pinecone 3f9c2a hide", 'line Pinecone 3f9c2a edit "Team costs more"')
def line(
    competitor: options.CompetitorName,
    line_id: NoteId,
    action: Annotated[str, typer.Argument(help="pin, hide, show, edit or reset.")],
    text: Annotated[str, typer.Argument(help="The new wording, for an edit.", show_default=False)] = "",
    author: Author = "",
    as_of: NoteDay = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Pin, hide or reword a line of a battlecard."""
    from rivalog.app.battlecards import edit_line

    with open_store(db) as store:
        done = edit_line(store, competitor, line_id, action, text, author=author, as_of=as_of)
    if json:
        show_json(done)
    else:
        print(f"Line {done.id} is {done.state}{', in your words' if done.draft else ''}.")


@command(
    notes,
    None,
    'notes add Pinecone win "We run on the customer\'s own servers"',
    'notes add Pinecone objection "They are cheaper" --answer "Only below a million vectors"',
)
def add(
    competitor: options.CompetitorName,
    kind: Annotated[str, typer.Argument(help="win, lose or objection.")],
    text: Annotated[str, typer.Argument(help="The note, or the objection as a buyer puts it.")],
    answer: Annotated[
        str, typer.Option(metavar="TEXT", help="What to say to an objection.", show_default=False)
    ] = "",
    author: Author = "",
    as_of: NoteDay = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Add a note."""
    from rivalog.app.battlecards import add_note

    with open_store(db) as store:
        _done(add_note(store, competitor, kind, text, answer=answer, author=author, as_of=as_of), json)


@command(notes, None, 'notes edit 3f9c2a1b --answer "Only below ten million vectors"')
def edit(
    note_id: NoteId,
    text: Annotated[str | None, typer.Option(metavar="TEXT", help="The new wording.")] = None,
    answer: Annotated[str | None, typer.Option(metavar="TEXT", help="The new answer.")] = None,
    version: Annotated[
        int | None,
        typer.Option(metavar="N", help="As `notes history` gave it. Refuse if it has changed since."),
    ] = None,
    author: Author = "",
    as_of: NoteDay = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Reword a note. The former wording stays in its history."""
    from rivalog.app.battlecards import edit_note

    with open_store(db) as store:
        kept = edit_note(
            store, note_id, text=text, answer=answer, author=author, version=version, as_of=as_of
        )
    _done(kept, json)


@command(notes, None, "notes check 3f9c2a1b")
def check(note_id: NoteId, as_of: NoteDay = None, json: options.Json = False, db: options.Db = None) -> None:
    """Say that a flagged note still holds."""
    from rivalog.app.battlecards import check_note

    with open_store(db) as store:
        _done(check_note(store, note_id, as_of=as_of), json)


@command(notes, None, "notes remove 3f9c2a1b")
def remove(note_id: NoteId, as_of: NoteDay = None, json: options.Json = False, db: options.Db = None) -> None:
    """Take a note off its card."""
    from rivalog.app.battlecards import remove_note

    with open_store(db) as store:
        _done(remove_note(store, note_id, as_of=as_of), json)


@command(notes, None, "notes history 3f9c2a1b")
def history(note_id: NoteId, json: options.Json = False, db: options.Db = None) -> None:
    """Show every wording that a note has had."""
    from rivalog.app.battlecards import note_history

    with open_store(db) as store:
        records = note_history(store, note_id)
    if json:
        show_json(records)
    else:
        rows = (
            (each.version, each.day, each.action, each.author, each.text, each.answer) for each in records
        )
        show(table(["version", "day", "what", "author", "text", "answer"], rows, wrapping=(-2, -1)))


def _by_name(path: Path) -> Format:
    named = {".html": Format.HTML, ".htm": Format.HTML, ".json": Format.JSON, ".pdf": Format.PDF}
    return named.get(path.suffix.lower(), Format.MD)


def _rendered(cards: Sequence[Battlecard], format: Format) -> bytes:
    from rivalog.reports.html import to_html
    from rivalog.reports.markdown import to_markdown

    if format is Format.PDF:
        from rivalog.reports.pdf import to_pdf

        return to_pdf(cards)
    return (to_html if format is Format.HTML else to_markdown)(cards).encode()


def _done(record: NoteRecord, as_json: bool) -> None:
    if as_json:
        show_json(record)
    else:
        print(f"Note {record.id} on {record.competitor}: {record.action}.")
