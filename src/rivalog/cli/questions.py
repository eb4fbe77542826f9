"""Questions in plain words."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from rivalog.app.settings import load_settings, open_store
from rivalog.cli import options
from rivalog.cli.options import command
from rivalog.cli.output import show, show_json
from rivalog.cli.progress import progress_bar

if TYPE_CHECKING:
    from rich.console import RenderableType

    from rivalog.app.questions import Answer

commands = typer.Typer()


@command(
    commands,
    "Memory",
    'ask "every pricing change in the last 90 days"',
    'ask "does Qdrant have single sign-on?"',
    'ask "what did Qdrant launch in Q1" --json',
)
def ask(
    question: Annotated[list[str], typer.Argument(metavar="QUESTION", help="Plain words.")],
    as_of: options.AsOf = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Answer a question from competitors' moves or their own words, with citations."""
    from rivalog.app import questions

    with open_store(db) as store, progress_bar() as progress:
        answer = questions.ask(
            store, " ".join(question), as_of=as_of, progress=progress, settings=load_settings()
        )
    if json:
        show_json(answer)
    else:
        show(*_blocks(answer))


def _blocks(answer: Answer) -> Iterator[RenderableType]:
    from rich.text import Text

    from rivalog.domain import narration
    from rivalog.reports.layout import References
    from rivalog.reports.terminal import hanging, heading, source_list

    yield Text(f"Read as: {answer.reading}\n", style="dim")
    yield Text(answer.answer, style="bold")
    references = References()
    quotes = [
        Text.assemble(f"“{passage.shown}” ", (f"[{references.cite_passage(passage)}]", "cyan"))
        for passage in answer.passages
    ]
    lines = [
        Text.assemble(
            f"{narration.statement(event)} ({narration.when(event, answer.query.as_of)}). ",
            f"{narration.disputed_figures(event)} ".lstrip(),
            (str(sorted(set(references.cite(event)))), "cyan"),
        )
        for event in answer.events
    ]
    for title, items in (("Passages", quotes), ("Events", lines)):
        if items:
            yield heading(title)
            yield hanging(("•", item) for item in items)
    if references.all():
        yield heading("Sources")
        yield source_list(references.all())
