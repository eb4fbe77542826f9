"""The period in review."""

from pathlib import Path
from typing import Annotated

import typer

from rivalog.app.settings import open_store
from rivalog.cli import options
from rivalog.cli.options import command
from rivalog.cli.output import show_json, tell, write_bytes, write_file
from rivalog.cli.progress import progress_bar

commands = typer.Typer()
_OUTPUT = "Write .pptx, .docx, .pdf, .html, .md or .json. Default: print Markdown."


@command(commands, "Briefings", 'report "vector databases" --since 2026-01-01 --until 2026-03-31 -o q1.pptx')
def report(
    topic: Annotated[str, typer.Argument(help="A watched topic.", autocompletion=options.complete_topic)],
    since: Annotated[str | None, options.day_option("--since", "Default: 90 days before the end.")] = None,
    until: options.Until = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help=_OUTPUT)] = None,
    as_of: options.AsOf = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """A period in review, as a deck, a document or a page."""
    from rivalog.app import period_report
    from rivalog.reports.formats import check, render_report

    format = check(output.suffix.lower().removeprefix(".")) if output else "md"
    with open_store(db) as store, progress_bar() as progress:
        found = period_report.report(store, topic, since, until, as_of=as_of, progress=progress)
    if output:
        write_file(output, render_report(found, format))
        for notice in found.notices:
            tell(notice)
    if json:
        show_json(found)
    elif not output:
        write_bytes(render_report(found, format))
