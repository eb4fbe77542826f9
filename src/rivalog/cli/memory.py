"""Asking memory what it holds, and adding to it."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rivalog import app
from rivalog.app.settings import load_settings
from rivalog.cli import options as opt
from rivalog.cli import output as out
from rivalog.cli.options import Store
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
) -> None:
    """List exactly the events that match, newest first."""
    wanted = EventFilter.of(store.clock(as_of), competitor, type, subtype, since, until, days, retracted)
    app.history.require_known(store, wanted)
    if count:
        print(app.history.count(store, wanted))
    else:
        out.show_events(app.history.select(store, wanted, limit), "No event matches.")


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
) -> None:
    """Find events by meaning and keywords, best first."""
    wanted = EventFilter.of(store.clock(as_of), competitor, type, subtype, since, until, days)
    app.history.require_known(store, wanted)
    found, notices = app.history.search(store, query, wanted, limit)
    for notice in notices:
        out.tell(notice)
    out.show_events(found, "Nothing in memory is about that.")


@commands.add("profile", "profile Pinecone --as-of 2026-03-31")
def profile(store: Store, competitor: opt.AnyCompetitor = None, as_of: opt.AsOf = None) -> None:
    """Show a competitor at a glance, and the events behind each value."""
    if competitor is not None:
        out.show_result(app.competitors.profile(store, competitor, as_of), _show_profile)
        return
    profiles = [app.competitors.profile(store, each.name, as_of) for each in store.get_competitors()]
    shown = list(LABELS)[:-1]
    header = ["competitor", "events", *(LABELS[name] for name in shown), "latest"]
    rows = (
        (p.competitor, p.total_events, *(p.readings[name].value for name in shown), p.latest_event)
        for p in profiles
    )
    out.show_list(profiles, header, rows, out.NO_COMPETITORS, wrapping=(0,))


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
    out.show(out.heading(profile.competitor, f"as of {wording.day(profile.as_of)}"), out.table([], rows))


@commands.add("pricing Pinecone")
def pricing(store: Store, competitor: opt.CompetitorName, as_of: opt.AsOf = None) -> None:
    """Show a competitor's plans, and how they have changed."""
    pages = app.competitors.pricing(store, competitor, store.clock(as_of))
    if out.json_wanted.get() or not pages:
        hint = "No pricing page of theirs has been read. Watch one with --source pricing:URL, then brief."
        out.show_done(pages, hint, out.tell)
        return
    for page in pages:
        plans = ((plan.name, plan.terms, ", ".join(map(str, plan.allowances))) for plan in page.plans)
        for plan, note in page.notes.items():
            out.tell(f"{plan} is shown {note}.")
        changes = [(change.day, "\n".join(change.changes)) for change in page.history]
        out.show(
            out.heading(f"{wording.possessive(page.competitor)} plans", page.url),
            out.table(["plan", "price", "includes"], plans, wrapping=(1, 2)),
            out.heading("History"),
            out.table([], [*changes, (page.first_seen, "First seen.")]),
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
    out.show_events(kept, "No move by a known competitor was found in it. Name a new one with --competitor.")


@commands.add('reread "vector databases"')
def reread(store: Store, topic: opt.TopicName) -> None:
    """Read a topic's stored posts again. What is found is history, never news."""
    done = app.ingest.reread(store, topic)
    out.show_events(done.events, "No further move was found.")
    out.tell(f"Read {wording.counted(done.posts, 'post')} again.")
    if done.undated:
        posts = wording.counted(done.undated, "post")
        out.tell(f"Left out {posts} stored without a day. `rivalog ask` still searches them.")
    for gap in dict.fromkeys(done.gaps):
        out.tell(f"{wording.capitalised(gap)}.")


@commands.add(
    'ask "every pricing change in the last 90 days"',
    'ask "does Qdrant have single sign-on?"',
    'ask "what did Qdrant launch in Q1" --json',
)
def ask(
    store: Store, question: Annotated[list[str], Argument(help="Plain words.")], as_of: opt.AsOf = None
) -> None:
    """Answer a question from competitors' moves or their own words, with citations."""
    words, settings = " ".join(question), load_settings()
    with out.progress_bar() as progress:
        answer = app.questions.ask(store, words, as_of=as_of, progress=progress, settings=settings)
    out.show_result(answer, _show_answer)


def _show_answer(answer: "app.questions.Answer") -> None:
    from rich.text import Text

    from rivalog.reports.layout import References
    from rivalog.reports.terminal import hanging, source_list

    out.show(Text(f"Read as: {answer.reading}\n", style="dim"), Text(answer.answer, style="bold"))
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
            out.show(out.heading(title), hanging(("•", item) for item in items))
    if references.all():
        out.show(out.heading("Sources"), source_list(references.all()))
