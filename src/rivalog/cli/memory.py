"""Asking memory what it holds, and adding to it."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rivalog import app
from rivalog.app.settings import load_settings
from rivalog.cli import options as opt
from rivalog.cli.options import Store
from rivalog.cli.output import (
    NO_COMPETITORS,
    heading,
    progress_bar,
    show,
    show_events,
    show_json,
    show_list,
    show_result,
    table,
    tell,
)
from rivalog.domain import narration, wording
from rivalog.domain.base import parse_day
from rivalog.domain.profiles import LABELS, Profile
from rivalog.domain.queries import EventFilter

commands = opt.Commands()


@commands.add(
    "history Pinecone", "history --type pricing_change --days 90", "history --subtype layoff --count"
)
def history(
    store: Store,
    competitor: opt.AnyCompetitor = None,
    type: opt.Type = None,
    subtype: opt.Subtype = None,
    since: opt.Since = None,
    until: opt.Until = None,
    days: opt.Days = None,
    limit: Annotated[int | None, Option(metavar="N", help="Only the newest N.")] = None,
    retracted: Annotated[bool, Option("--retracted", help="Include retracted events.")] = False,
    count: Annotated[bool, Option("--count", help="Print only how many there are.")] = False,
    as_of: opt.AsOf = None,
    json: opt.Json = False,
) -> None:
    """List exactly the events that match, newest first."""
    wanted = EventFilter.of(store.clock(as_of), competitor, type, subtype, since, until, days, retracted)
    app.history.require_known(store, wanted)
    if count:
        print(app.history.count(store, wanted))
    else:
        show_events(app.history.select(store, wanted, limit), json, "No event matches.")


@commands.add('search "cost reduction"', "search security --competitor Pinecone --days 180")
def search(
    store: Store,
    query: Annotated[str, Argument(help="Plain words.")],
    competitor: opt.OnlyCompetitor = None,
    type: opt.Type = None,
    subtype: opt.Subtype = None,
    since: opt.Since = None,
    until: opt.Until = None,
    days: opt.Days = None,
    limit: Annotated[int, Option(metavar="N", help="At most N.")] = 10,
    as_of: opt.AsOf = None,
    json: opt.Json = False,
) -> None:
    """Find events by meaning and keywords, best first."""
    wanted = EventFilter.of(store.clock(as_of), competitor, type, subtype, since, until, days)
    app.history.require_known(store, wanted)
    found, notices = app.history.search(store, query, wanted, limit)
    for notice in notices:
        tell(notice)
    show_events(found, json, "Nothing in memory is about that.")


@commands.add("profile", "profile Pinecone --as-of 2026-03-31")
def profile(
    store: Store, competitor: opt.AnyCompetitor = None, as_of: opt.AsOf = None, json: opt.Json = False
) -> None:
    """Show a competitor at a glance, and the events behind each value."""
    if competitor is not None:
        (show_json if json else _show_profile)(app.competitors.profile(store, competitor, as_of))
        return
    profiles = [app.competitors.profile(store, each.name, as_of) for each in store.get_competitors()]
    shown = list(LABELS)[:-1]
    header = ["competitor", "events", *(LABELS[name] for name in shown), "latest"]
    rows = (
        (p.competitor, p.total_events, *(p.readings[name].value for name in shown), p.latest_event)
        for p in profiles
    )
    show_list(profiles, json, header, rows, NO_COMPETITORS, wrapping=(0,))


def _show_profile(profile: Profile) -> None:
    counts = wording.listed(
        wording.counted(count, wording.NOUNS[kind]) for kind, count in profile.counts_by_type.items()
    )
    span = f"{profile.first_event} to {profile.latest_event}" if profile.first_event else "none"
    hedge = "we have little data; treat the rest as tentative" if profile.is_thin else ""
    rows = [("total events", str(profile.total_events), counts), ("first and latest", span, hedge)]
    for name, label in LABELS.items():
        reading, ids = profile.readings[name], " ".join(profile.basis.get(name, [])[:3])
        rows.append((label, reading.value, f"{reading.grounds}: {ids}" if ids else reading.grounds))
    show(heading(profile.competitor, f"as of {wording.day(profile.as_of)}"), table([], rows))


@commands.add("pricing Pinecone")
def pricing(
    store: Store, competitor: opt.CompetitorName, as_of: opt.AsOf = None, json: opt.Json = False
) -> None:
    """Show a competitor's plans, and how they have changed."""
    pages = app.competitors.pricing(store, competitor, store.clock(as_of))
    if json or not pages:
        hint = "No pricing page of theirs has been read. Watch one with --source pricing:URL, then brief."
        show_result(pages, json, hint, tell)
        return
    for page in pages:
        plans = ((plan.name, plan.terms, ", ".join(map(str, plan.allowances))) for plan in page.plans)
        changes = [(change.day, "\n".join(change.changes)) for change in page.history]
        show(
            heading(f"{wording.possessive(page.competitor)} plans", page.url),
            table(["plan", "price", "includes"], plans, wrapping=(1, 2)),
            heading("History"),
            table([], [*changes, (page.first_seen, "First seen.")]),
        )


@commands.add("add https://example.com/acme-raises-20m", "add call-notes.txt --competitor Acme", "add -")
def add(
    store: Store,
    source: Annotated[str, Argument(metavar="URL|FILE", help="An article, a note, or - to paste one.")],
    competitor: Annotated[
        opt.Strings, opt.competitor_option("Whom to look for. Default: everyone in memory.")
    ] = None,
    publisher: Annotated[str | None, opt.competitor_option("The competitor whose own post it is.")] = None,
    published: Annotated[str | None, opt.day_option("Its day, if it does not say.")] = None,
    as_of: opt.AsOf = None,
    json: opt.Json = False,
) -> None:
    """Read one article or note into memory."""
    given = {"publisher": publisher, "published": published and parse_day(published)}
    if source == "-":
        document = app.ingest.document_from(sys.stdin.buffer.read(app.ingest.MAX_NOTE_BYTES + 1))
    elif "://" in source:
        document = app.ingest.fetch_document(source, load_settings(), trusted=True)
    else:
        document = app.ingest.load_document(Path(source))
    document = document.model_copy(update={name: value for name, value in given.items() if value})
    names = [*(competitor or []), *filter(None, [publisher])]
    kept = app.ingest.add_document(store, document, store.clock(as_of), names)
    show_events(
        kept, json, "No move by a known competitor was found in it. Name a new one with --competitor."
    )


@commands.add('reread "vector databases"')
def reread(store: Store, topic: opt.TopicName, json: opt.Json = False) -> None:
    """Read a topic's stored posts again. What is found is history, never news."""
    done = app.ingest.reread(store, topic)
    show_events(done.events, json, "No further move was found.")
    tell(f"Read {wording.counted(done.posts, 'post')} again.")
    if done.undated:
        posts = wording.counted(done.undated, "post")
        tell(f"Left out {posts} stored without a day. `rivalog ask` still searches them.")
    for gap in dict.fromkeys(done.gaps):
        tell(f"{wording.capitalised(gap)}.")


@commands.add(
    'ask "every pricing change in the last 90 days"',
    'ask "does Qdrant have single sign-on?"',
    'ask "what did Qdrant launch in Q1" --json',
)
def ask(
    store: Store,
    question: Annotated[list[str], Argument(help="Plain words.")],
    as_of: opt.AsOf = None,
    json: opt.Json = False,
) -> None:
    """Answer a question from competitors' moves or their own words, with citations."""
    words, settings = " ".join(question), load_settings()
    with progress_bar() as progress:
        answer = app.questions.ask(store, words, as_of=as_of, progress=progress, settings=settings)
    (show_json if json else _show_answer)(answer)


def _show_answer(answer: "app.questions.Answer") -> None:
    from rich.text import Text

    from rivalog.reports.layout import References
    from rivalog.reports.terminal import hanging, source_list

    show(Text(f"Read as: {answer.reading}\n", style="dim"), Text(answer.answer, style="bold"))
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
            show(heading(title), hanging(("•", item) for item in items))
    if references.all():
        show(heading("Sources"), source_list(references.all()))
