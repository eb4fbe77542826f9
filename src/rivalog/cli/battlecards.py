"""Battlecards, the notes on them, and what they are drafted from: dossiers, promises and the matrix."""

from functools import partial
from pathlib import Path
from typing import Annotated

from pydantic_core import to_json
from typer import Argument, Option

from rivalog import app
from rivalog.cli import options as opt
from rivalog.cli import output as out
from rivalog.cli.options import Store
from rivalog.domain import wording
from rivalog.domain.base import one_line
from rivalog.domain.battlecard import NoteRecord
from rivalog.domain.capabilities import Matrix
from rivalog.domain.errors import InputError
from rivalog.domain.facts import Dossier
from rivalog.domain.promises import Promise, record

commands = opt.Commands()
notes = commands.subgroup("notes", "Your own notes on a battlecard: wins, losses and objections.")
_ENDED_FACTS_SHOWN = 8

IdOnCard = Annotated[str, Argument(help="As `rivalog battlecard` shows it.")]
CardTopic = Annotated[
    str | None,
    Option(
        "--topic",
        metavar="TOPIC",
        help="Set the card against your own company in this topic.",
        autocompletion=opt.complete_topic,
    ),
]


@commands.add("battlecard Pinecone", "battlecard --output cards.pdf")
def battlecard(
    store: Store,
    competitor: opt.AnyCompetitor = None,
    topic: CardTopic = None,
    format: opt.OutputFormat = None,
    output: opt.Output = None,
    as_of: opt.AsOf = None,
) -> None:
    """One page on a competitor: pitch, prices, gaps, weak points, questions, moves and your notes."""
    topic = topic and app.watchlists.topic(store, topic).name
    if competitor is not None:
        out.show_document(app.battlecards.battlecard(store, competitor, as_of, topic), format, output)
        return
    cards = app.battlecards.battlecards(store, as_of, topic)
    if cards or output or out.json_wanted.get() or format is out.FileFormat.JSON:
        out.show_document(cards, format, output)
    else:
        out.tell(out.NO_COMPETITORS)


@commands.add("line Pinecone 3f9c2a hide", 'line Pinecone 3f9c2a edit "Team costs more"')
def line(
    store: Store,
    competitor: opt.CompetitorName,
    line_id: IdOnCard,
    action: Annotated[str, Argument(help="pin, hide, show, edit or reset.")],
    text: Annotated[str, Argument(help="The new wording, for an edit.")] = "",
    topic: CardTopic = None,
    author: opt.Author = "",
    as_of: opt.DoneOn = None,
) -> None:
    """Pin, hide or reword a line of a battlecard."""
    topic = topic and app.watchlists.topic(store, topic).name
    done = app.battlecards.edit_line(
        store, competitor, line_id, action, text, author=author, as_of=as_of, topic_name=topic
    )
    out.show_done(done, f"Line {done.id} is {done.state}{', in your words' if done.draft else ''}.")


@notes.add(
    'notes add Pinecone win "We run on the customer\'s own servers"',
    'notes add Pinecone objection "They are cheaper" --answer "Only below a million vectors"',
)
def add(
    store: Store,
    competitor: opt.CompetitorName,
    kind: Annotated[str, Argument(help="win, lose or objection.")],
    text: Annotated[str, Argument(help="The note, or the objection as a buyer puts it.")],
    answer: Annotated[str, Option(metavar="TEXT", help="What to say to an objection.")] = "",
    author: opt.Author = "",
    as_of: opt.DoneOn = None,
) -> None:
    """Add a note."""
    note = app.battlecards.add_note(store, competitor, kind, text, answer=answer, author=author, as_of=as_of)
    _show_note(note)


@notes.add('notes edit 3f9c2a1b --answer "Only below ten million vectors"')
def edit(
    store: Store,
    note_id: IdOnCard,
    text: Annotated[str | None, Option("--text", metavar="TEXT", help="The new wording.")] = None,
    answer: Annotated[str | None, Option(metavar="TEXT", help="The new answer.")] = None,
    version: Annotated[
        int | None, Option(metavar="N", help="As `notes history` gave it. Refuse if it has changed since.")
    ] = None,
    author: opt.Author = "",
    as_of: opt.DoneOn = None,
) -> None:
    """Reword a note. The former wording stays in its history."""
    note = app.battlecards.edit_note(
        store, note_id, text=text, answer=answer, author=author, version=version, as_of=as_of
    )
    _show_note(note)


@notes.add("notes check 3f9c2a1b")
def check(store: Store, note_id: IdOnCard, as_of: opt.DoneOn = None) -> None:
    """Say that a flagged note still holds."""
    _show_note(app.battlecards.check_note(store, note_id, as_of=as_of))


@notes.add("notes remove 3f9c2a1b")
def remove(store: Store, note_id: IdOnCard, as_of: opt.DoneOn = None) -> None:
    """Take a note off its card."""
    _show_note(app.battlecards.remove_note(store, note_id, as_of=as_of))


@notes.add("notes history 3f9c2a1b")
def history(store: Store, note_id: IdOnCard) -> None:
    """Show every wording that a note has had."""
    records = app.battlecards.note_history(store, note_id)
    rows = ((each.version, each.day, each.action, each.author, each.text, each.answer) for each in records)
    out.show_list(records, ["version", "day", "what", "author", "text", "answer"], rows, wrapping=(-2, -1))


def _show_note(note: NoteRecord) -> None:
    out.show_done(note, f"Note {note.id} on {note.competitor}: {note.action}.")


@commands.add("dossier Pinecone", "dossier Pinecone --quotes --as-of 2026-01-22")
def dossier(
    store: Store,
    competitor: opt.CompetitorName,
    quotes: Annotated[bool, Option("--quotes", help="Show the words behind each fact.")] = False,
    as_of: opt.AsOf = None,
) -> None:
    """What a competitor sells, at what price, to whom and with whom, in its own words."""
    with out.progress_bar() as progress:
        found = app.dossiers.dossier(store, competitor, as_of, progress=progress)
    out.show_result(found, partial(_show_dossier, quotes=quotes))


def _show_dossier(found: Dossier, quotes: bool) -> None:
    rows = []
    for kind, facts in found.sections.items():
        for n, line in enumerate([{fact.value: fact} for fact in facts] if quotes else found.lines(kind)):
            fact = next(iter(line.values()))
            said = [f"“{one_line(each.quote)}” {each.url or ''}" for each in fact.passages[:1] if quotes]
            rows.append(("" if n else kind.heading, "\n".join(["; ".join(line), *said]), fact.since))
    for n, fact in enumerate(found.ended[:_ENDED_FACTS_SHOWN]):
        rows.append(("" if n else "No longer", f"{fact.value} ({fact.kind}, until {fact.until})", fact.since))
    listed = [out.table(("", "Fact", "Since"), rows, wrapping=(1,)), ""] if rows else []
    out.show(f"{found.competitor}, as of {wording.day(found.as_of)}", "", *listed, *found.notices)


@commands.add("promises", "promises Pinecone")
def promises(store: Store, competitor: opt.AnyCompetitor = None, as_of: opt.AsOf = None) -> None:
    """What each competitor said was coming, and whether it came."""
    found = app.competitors.promises(store, competitor, as_of)
    out.show_result(found, _show_promises, "Nothing that was read announces a plan or a preview.")


def _show_promises(found: list[Promise]) -> None:
    for name in dict.fromkeys(promise.competitor for promise in found):
        own = [promise for promise in found if promise.competitor == name]
        rows = ((promise.status, promise.subject, promise.summary) for promise in own)
        out.show(out.heading(name, record(own)), out.table([], rows, wrapping=(1, 2)))


@commands.add(
    'matrix "vector databases" --capability "single sign-on" --capability "free tier"',
    'matrix "vector databases" --output matrix.xlsx',
)
def matrix(
    store: Store,
    topic: opt.TopicName,
    capability: Annotated[
        opt.Strings,
        Option(metavar="TEXT", help="A row, in your own words. The topic remembers it. Repeatable."),
    ] = None,
    drop: Annotated[opt.Strings, Option(metavar="TEXT", help="A row to forget.")] = None,
    quotes: Annotated[bool, Option("--quotes", help="Show the words behind each cell.")] = False,
    output: Annotated[Path | None, opt.output_option("Write .xlsx, .csv or .json.")] = None,
    as_of: opt.AsOf = None,
) -> None:
    """Who has what, since when and on which plan, from the competitors' own words."""
    day, format = store.clock(as_of), output.suffix.lower().removeprefix(".") if output else ""
    if output and format not in ("xlsx", "csv", "json"):
        raise InputError(f"Cannot tell what to write to {output}. End its name in .xlsx, .csv or .json.")
    app.capabilities.track(store, topic, capability or [], drop or [])
    with out.progress_bar() as progress:
        found = app.capabilities.matrix(store, topic, capability or [], as_of=day, progress=progress)
    if output:
        content = to_json(found, indent=2) if format == "json" else app.capabilities.to_table(found, format)
        out.write_file(output, content)
    if out.json_wanted.get() or not output:
        out.show_result(found, partial(_show_matrix, quotes=quotes))


def _show_matrix(found: Matrix, quotes: bool) -> None:
    from rich.text import Text

    from rivalog.reports.layout import References
    from rivalog.reports.terminal import hanging, source_list

    title = f"{wording.capitalised(found.topic)}: capabilities on {wording.day(found.as_of)}"
    out.show(Text(f"{title}\n", "bold"))
    if found.cells:
        rows = ([row, *(cell.short for cell in found.row(row))] for row in found.capabilities)
        out.show(out.table(["", *found.competitors], rows, wrapping=range(len(found.competitors) + 1)))
        key = "? is not known, which does not mean no. * was set by hand. A month is when it was first said."
        out.show(Text(f"\n{key}{'' if quotes else ' --quotes shows the evidence.'}", "dim"))
    references = References()
    for row in found.capabilities if quotes else []:
        lines = []
        for cell in (each for each in found.row(row) if each.passages or each.ruling):
            line = Text(f"{cell.competitor}: {cell.summary}. {cell.ruling.summary if cell.ruling else ''}")
            for passage in cell.passages[:1]:
                line.append(f"\n“{one_line(passage.quote)}” ", "italic")
                line.append(f"[{references.cite_passage(passage)}]", "cyan")
            lines.append(("•", line))
        if lines:
            out.show(out.heading(row), hanging(lines))
    if references.all():
        out.show(out.heading("Sources"), source_list(references.all()))
    for notice in found.notices:
        out.show(Text(notice, "yellow"))


@commands.add('overrule Pinecone "single sign-on" available --reason "Seen in a demo"')
def overrule(
    store: Store,
    competitor: opt.CompetitorName,
    capability: Annotated[str, Argument(help="A row of a matrix.")],
    state: Annotated[
        str, Argument(help="available, preview, planned, retired or unknown; auto follows the sources again.")
    ],
    reason: Annotated[str, Option(metavar="TEXT", help="How you know.")] = "",
    author: opt.Author = "",
    as_of: opt.DoneOn = None,
) -> None:
    """Set a cell of the matrix by hand."""
    ruled = None if state == "auto" else state
    ruling = app.capabilities.overrule(
        store, competitor, capability, ruled, reason=reason, author=author, as_of=as_of
    )
    text = f"The cell is now {ruling.state.phrase}." if ruling else "The cell follows the sources again."
    out.show_done(ruling, text)
