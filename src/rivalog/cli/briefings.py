"""Making briefings and reports, and showing stored ones and the runs behind them."""

import shlex
import sys
from operator import attrgetter
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, confirm

from rivalog import app
from rivalog.app.settings import load_settings
from rivalog.cli import options as opt
from rivalog.cli import output as out
from rivalog.cli.options import Store
from rivalog.domain.errors import InputError, NotFoundError, RivalogError
from rivalog.domain.names import nearest, unknown
from rivalog.domain.runs import Run

commands = opt.Commands()


@commands.add(
    'brief "vector databases" Pinecone qdrant.tech',
    'brief "vector databases" --since 2026-01-01',
    'brief "vector databases" --output briefing.html',
)
def brief(
    store: Store,
    topic: Annotated[str, opt.topic_argument("The market.")],
    competitors: Annotated[opt.Strings, Argument(help="Names or sites. The topic remembers them.")] = None,
    discover: Annotated[bool, Option(help="Look for new sources and ask outside services.")] = True,
    since: Annotated[str | None, opt.day_option("Backfill: read archives back to this day.")] = None,
    about: opt.About = "",
    model: Annotated[str | None, Option(metavar="NAME", help="Use the crew, with this model.")] = None,
    model_url: Annotated[str | None, Option(metavar="URL", help="Its OpenAI-style server.")] = None,
    format: opt.OutputFormat = None,
    output: opt.Output = None,
    as_of: opt.AsOf = None,
) -> None:
    """Research a topic and write its briefing."""
    out.check_writable(output)
    if not competitors and discover and not app.watchlists.watches(store, topic):
        competitors = _confirm_suggestions(store, topic)
    with out.progress_bar() as progress:
        briefing = app.briefing.run_briefing(
            topic,
            competitors or [],
            store=store,
            as_of=as_of,
            model=model,
            model_url=model_url,
            discover=discover,
            since=since,
            about=about,
            progress=progress,
        )
    if briefing.status == "failed":
        if out.json_wanted.get() or format is out.FileFormat.JSON:
            out.show_json(briefing)
        raise RivalogError("\n  ".join(briefing.notices))
    out.show_document(briefing, format, output)


def _confirm_suggestions(store: Store, topic: str) -> list[str]:
    topics = [each.name for each in app.watchlists.topics(store)]
    if (close := nearest(topic, topics)) and topic not in topics:
        raise NotFoundError(f"{unknown('topic', topic, close)} To start a new topic, name a competitor too.")
    out.tell(f"Nobody is watched for {topic!r} yet. Looking for competitors…")
    suggestions = app.suggestions.suggest(topic, load_settings())
    described = {each.site: f"{each.name} ({each.site}): {each.reason}" for each in suggestions}
    if sys.stdin.isatty():
        return [site for site, text in described.items() if confirm(f"{text}\n  Watch it?", True, err=True)]
    out.tell("\n".join(f"- {text}" for text in described.values()))
    raise InputError(f"Confirm those you want: rivalog brief {shlex.join([topic, *described])}")


@commands.add("briefings", 'briefings "vector databases"')
def briefings(store: Store, topic: opt.AnyTopic = None, as_of: opt.AsOf = None) -> None:
    """List the stored briefings, newest first."""
    issued = app.archive.issued(store, topic, store.clock(as_of))
    rows = []
    for each in issued:
        lead = each.notices[0] if each.is_quiet else each.claims[0].text
        rows.append((each.id, each.as_of, each.topic, each.status, len(each.new_event_ids), lead))
    hint = "No briefing has been issued yet. Make one with `rivalog brief TOPIC COMPETITOR`."
    out.show_list(issued, ["id", "day", "topic", "status", "new", "leads with"], rows, hint)


@commands.add('show "vector databases"', "show 3f9c2a1b --format md", name="show")
def show_briefing(
    store: Store,
    which: opt.BriefingOrTopic,
    format: opt.OutputFormat = None,
    output: opt.Output = None,
    as_of: opt.AsOf = None,
) -> None:
    """Show a stored briefing again."""
    briefing = app.archive.find(store, which, store.clock(as_of))
    out.show_document(briefing, format, output)


@commands.add('report "vector databases" --since 2026-01-01 --until 2026-03-31 -o q1.pptx')
def report(
    store: Store,
    topic: opt.TopicName,
    since: Annotated[str | None, opt.day_option("Default: 90 days before the end.")] = None,
    until: opt.Until = None,
    output: Annotated[
        Path | None,
        opt.output_option("Write .pptx, .docx, .pdf, .html, .md or .json. Default: print Markdown."),
    ] = None,
    as_of: opt.AsOf = None,
) -> None:
    """A period in review, as a deck, a document or a page."""
    from rivalog.reports.formats import check, render_report

    format = check(output.suffix.lower().removeprefix(".")) if output else "md"
    with out.progress_bar() as progress:
        found = app.period_report.report(store, topic, since, until, as_of=as_of, progress=progress)
    if output:
        out.write_file(output, render_report(found, format))
        for notice in found.notices:
            out.tell(notice)
    if out.json_wanted.get():
        out.show_json(found)
    elif not output:
        out.write_bytes(render_report(found, format))


@commands.add("runs", 'runs --topic "vector databases"', "runs last", "runs 3f9a01bc --json")
def runs(
    store: Store,
    run: Annotated[str | None, Argument(help='A run, a briefing or "last", to see its audit trail.')] = None,
    topic: Annotated[
        str | None,
        Option("--topic", metavar="TOPIC", help="List only this topic's.", autocompletion=opt.complete_topic),
    ] = None,
    limit: opt.Newest = 50,
    as_of: opt.AsOf = None,
) -> None:
    """List the runs, or show one's stages, sources, tool calls, rejections and tokens."""
    if run:
        out.show_result(app.runs.get_run(store, run), _show_trail)
        return
    found = app.runs.list_runs(store, topic, as_of=as_of, limit=limit)
    header = ["id", "as of", "topic", "engine", "status", "seconds", "tokens"]
    rows = (
        (r.id, r.as_of, r.topic, r.model or r.engine, r.status, f"{r.seconds:.1f}", f"{r.tokens:,}")
        for r in found
    )
    out.show_list(found, header, rows, "No run yet. `rivalog brief TOPIC COMPETITOR...` makes one.", (2, 3))
    if found and not out.json_wanted.get():
        out.tell("`rivalog runs ID` shows a run's audit trail.")


def _show_trail(run: Run) -> None:
    facts = [
        ("run", f"{run.id}, started {run.started_at:%Y-%m-%d %H:%M:%S} UTC"),
        ("topic", f"{run.topic}, as of {run.as_of}"),
        ("engine", f"{run.engine} ({run.model})" if run.model else run.engine),
        ("status", run.status + (f", briefing {run.briefing_id}" if run.briefing_id else "")),
    ]
    header = ["stage", "seconds", "model calls", "tokens in", "tokens out", "accepted", "rejected"]
    counts = attrgetter("model_calls", "prompt_tokens", "completion_tokens", "accepted", "rejected")
    stages = ((each.stage, f"{each.seconds:.2f}", *counts(each)) for each in run.stages)
    out.show(out.table([], facts), "", out.table(header, stages, wrapping=()))
    if steps := [(step.stage, step.kind, step.text, step.detail) for step in run.steps]:
        out.show("", out.table(["stage", "step", "what", "outcome"], steps, wrapping=(2, 3)))
