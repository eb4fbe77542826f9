"""Making briefings and showing stored ones."""

import os
import shlex
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from rivalog.app.settings import Settings, load_settings, open_store
from rivalog.cli import options
from rivalog.cli.options import command
from rivalog.cli.output import fail, show, show_json, table, tell, write_bytes, write_file
from rivalog.cli.progress import progress_bar
from rivalog.domain.briefing import Briefing
from rivalog.domain.errors import InputError, NotFoundError, SourceError
from rivalog.domain.names import nearest, unknown

commands = typer.Typer()
_PANEL = "Briefings"


class Format(StrEnum):
    MD = "md"
    HTML = "html"
    PDF = "pdf"
    JSON = "json"


FormatOption = Annotated[
    Format | None,
    typer.Option(
        "--format", metavar="md|html|pdf|json", help="Default: by the file's name, or for the terminal."
    ),
]
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write it to this file.")]


@command(
    commands,
    _PANEL,
    'brief "vector databases" Pinecone qdrant.tech',
    'brief "vector databases" --since 2026-01-01',
    'brief "vector databases" --output briefing.html',
)
def brief(
    topic: Annotated[str, typer.Argument(help="The market.", autocompletion=options.complete_topic)],
    competitors: Annotated[
        list[str] | None, typer.Argument(help="Names or sites. The topic remembers them.")
    ] = None,
    discover: Annotated[bool, typer.Option(help="Look for new sources and ask outside services.")] = True,
    since: Annotated[
        str | None, options.day_option("--since", "Backfill: read archives back to this day.")
    ] = None,
    about: options.About = "",
    model: Annotated[str | None, typer.Option(metavar="NAME", help="Use the crew, with this model.")] = None,
    model_url: Annotated[str | None, typer.Option(metavar="URL", help="Its OpenAI-style server.")] = None,
    format: FormatOption = None,
    output: Output = None,
    as_of: options.AsOf = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Research a topic and write its briefing."""
    from rivalog.app.briefing import run_briefing

    settings = load_settings()
    with open_store(db, settings) as store:
        check_writable(output)
        if not competitors and discover and not store.watchlists.watches_anyone(topic):
            competitors = _confirm_suggestions(
                topic, [each.name for each in store.watchlists.all()], settings
            )
        with progress_bar() as progress:
            briefing = run_briefing(
                topic,
                competitors or [],
                store=store,
                as_of=as_of,
                model=model,
                model_url=model_url,
                discover=discover,
                since=since,
                about=about,
                settings=settings,
                progress=progress,
            )
    if briefing.status == "failed":
        if json or format is Format.JSON:
            show_json(briefing)
        fail("\n  ".join(briefing.notices))
        raise typer.Exit(1)
    present(briefing, format, output, json)


@command(commands, _PANEL, "briefings", 'briefings "vector databases"')
def briefings(
    topic: options.AnyTopic = None,
    as_of: options.AsOf = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """List the stored briefings, newest first."""
    with open_store(db) as store:
        issued = store.briefings.all(store.clock(as_of), topic)
        if topic and not issued:
            store.watchlists.get(topic)
    if json:
        show_json(issued)
    elif issued:
        rows = ((b.id, b.as_of, b.topic, b.status, len(b.new_event_ids), _lead(b)) for b in issued)
        show(table(["id", "day", "topic", "status", "new", "leads with"], rows))
    else:
        tell("No briefing has been issued yet. Make one with `rivalog brief TOPIC COMPETITOR`.")


@command(commands, _PANEL, 'show "vector databases"', "show 3f9c2a1b --format md", name="show")
def show_briefing(
    which: Annotated[
        str,
        typer.Argument(
            metavar="ID_OR_TOPIC", help="A topic means its latest.", autocompletion=options.complete_topic
        ),
    ],
    format: FormatOption = None,
    output: Output = None,
    as_of: options.AsOf = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Show a stored briefing again."""
    with open_store(db) as store:
        latest = store.briefings.all(store.clock(as_of), which, limit=1)
        try:
            briefing = latest[0] if latest else store.briefings.get(which)
        except NotFoundError:
            briefed = dict.fromkeys(each.topic for each in store.briefings.all(store.clock(as_of)))
            hint = "None has been issued by that day."
            raise NotFoundError(unknown("briefing or topic", which, briefed, hint)) from None
    present(briefing, format, output, json)


def present(briefing: Briefing, format: Format | None, output: Path | None, as_json: bool) -> None:
    if output:
        by_name = {".html": Format.HTML, ".htm": Format.HTML, ".json": Format.JSON, ".pdf": Format.PDF}.get(
            output.suffix.lower()
        )
        write_file(output, _rendered(briefing, format or by_name or (Format.JSON if as_json else Format.MD)))
    if as_json:
        show_json(briefing)
    elif format is Format.PDF and not output and sys.stdout.isatty():
        raise InputError(f"A PDF needs a file: `rivalog show {briefing.id} --output briefing.pdf`.")
    elif format and not output:
        write_bytes(_rendered(briefing, format))
    elif not output:
        from rivalog.reports.terminal import to_terminal

        show(to_terminal(briefing))


def _rendered(briefing: Briefing, format: Format) -> bytes:
    from rivalog.reports.html import to_html
    from rivalog.reports.markdown import to_markdown

    if format is Format.PDF:
        from rivalog.reports.pdf import to_pdf

        return to_pdf(briefing)
    if format is Format.JSON:
        return briefing.model_dump_json(indent=2).encode() + b"\n"
    return (to_html if format is Format.HTML else to_markdown)(briefing).encode()


def check_writable(output: Path | None) -> None:
    """Before the research, not after it."""
    if output:
        from rivalog.app.transfer import check_target

        check_target(output)
    if output and (output.is_dir() or not output.parent.is_dir() or not os.access(output.parent, os.W_OK)):
        raise InputError(
            f"{output} cannot be written. Name a file in a folder that exists and that you may write to."
        )


def _confirm_suggestions(topic: str, topics: list[str], settings: Settings) -> list[str]:
    from rivalog.app.suggestions import suggest

    if (close := nearest(topic, topics)) and topic not in topics:
        raise NotFoundError(f"{unknown('topic', topic, close)} To start a new topic, name a competitor too.")
    tell(f"Nobody is watched for {topic!r} yet. Looking for competitors…")
    try:
        suggestions = suggest(topic, settings)
    except SourceError as error:
        raise InputError(
            f"No competitor could be suggested: {str(error).rstrip('.')}. Name one or its site."
        ) from error
    if not suggestions:
        raise InputError("No competitor was found to suggest. Name one or its site.")
    described = {each.site: f"{each.name} ({each.site}): {each.reason}" for each in suggestions}
    if sys.stdin.isatty():
        return [
            site for site, text in described.items() if typer.confirm(f"{text}\n  Watch it?", True, err=True)
        ]
    tell("\n".join(f"- {text}" for text in described.values()))
    raise InputError(f"Confirm those you want: rivalog brief {shlex.join([topic, *described])}")


def _lead(briefing: Briefing) -> str:
    return briefing.notices[0] if briefing.is_quiet else briefing.claims[0].text
