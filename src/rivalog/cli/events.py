"""Asking memory what it holds, and adding to it."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from rivalog.app.settings import load_settings, open_store
from rivalog.cli import options
from rivalog.cli.options import command
from rivalog.cli.output import show, show_events, show_json, table, tell
from rivalog.domain import wording
from rivalog.domain.base import parse_day
from rivalog.domain.profiles import Profile
from rivalog.domain.queries import EventFilter

commands = typer.Typer()
_PANEL = "Memory"
NO_COMPETITORS = "Memory holds no competitor yet. Start with `rivalog brief TOPIC COMPETITOR`."


@command(
    commands,
    _PANEL,
    "history Pinecone",
    "history --type pricing_change --days 90",
    "history --subtype layoff --count",
)
def history(
    competitor: options.AnyCompetitor = None,
    type: options.Type = None,
    subtype: options.Subtype = None,
    since: options.Since = None,
    until: options.Until = None,
    days: options.Days = None,
    limit: Annotated[int | None, typer.Option(metavar="N", help="Only the newest N.")] = None,
    retracted: Annotated[bool, typer.Option("--retracted", help="Include retracted events.")] = False,
    count: Annotated[bool, typer.Option("--count", help="Print only how many there are.")] = False,
    as_of: options.AsOf = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """List exactly the events that match, newest first."""
    with open_store(db) as store:
        wanted = EventFilter.of(store.clock(as_of), competitor, type, subtype, since, until, days, retracted)
        if competitor is not None:
            store.get_competitor(competitor)
        if count:
            print(store.count(wanted))
        else:
            show_events(store.select(wanted, limit), json, "No event matches.")


@command(commands, _PANEL, 'search "cost reduction"', "search security --competitor Pinecone --days 180")
def search(
    query: Annotated[str, typer.Argument(help="Plain words.")],
    competitor: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Only this competitor.", autocompletion=options.complete_competitor
        ),
    ] = None,
    type: options.Type = None,
    subtype: options.Subtype = None,
    since: options.Since = None,
    until: options.Until = None,
    days: options.Days = None,
    limit: Annotated[int, typer.Option(metavar="N", help="At most N.")] = 10,
    as_of: options.AsOf = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Find events by meaning and keywords, best first."""
    with open_store(db) as store:
        wanted = EventFilter.of(store.clock(as_of), competitor, type, subtype, since, until, days)
        if competitor is not None:
            store.get_competitor(competitor)
        found = store.search(query, wanted, limit)
        if store.search_notice:
            tell(store.search_notice)
        if store.encoder.problem:
            tell(f"Searched by keywords only: the encoder was not used, because {store.encoder.problem}.")
    show_events(found, json, "Nothing in memory is about that.")


@command(commands, _PANEL, "profile", "profile Pinecone --as-of 2026-03-31")
def profile(
    competitor: options.AnyCompetitor = None,
    as_of: options.AsOf = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Show a competitor at a glance, and the events behind each value."""
    from rivalog.app import competitors
    from rivalog.domain.profiles import LABELS

    with open_store(db) as store:
        names = competitors.names_or_all(store, [] if competitor is None else [competitor])
        profiles = [competitors.profile(store, name, as_of) for name in names]
    if json:
        show_json(profiles if competitor is None else profiles[0])
    elif competitor is not None:
        show_profile(profiles[0])
    elif profiles:
        shown = list(LABELS)[:-1]
        header = ["competitor", "events", *(LABELS[name] for name in shown), "latest"]
        rows = (
            (p.competitor, p.total_events, *(p.readings[name].value for name in shown), p.latest_event)
            for p in profiles
        )
        show(table(header, rows, wrapping=(0,)))
    else:
        tell(NO_COMPETITORS)


@command(commands, _PANEL, "pricing Pinecone")
def pricing(
    competitor: options.CompetitorName,
    as_of: options.AsOf = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Show a competitor's plans, and how they have changed."""
    from rivalog.app import competitors
    from rivalog.reports.terminal import heading

    with open_store(db) as store:
        pages = competitors.pricing(store, competitor, store.clock(as_of))
    if json:
        show_json(pages)
        return
    if not pages:
        tell("No pricing page of theirs has been read. Watch one with --source pricing:URL, then brief.")
    for page in pages:
        plans = ((plan.name, plan.terms, ", ".join(map(str, plan.allowances))) for plan in page.plans)
        changes = [(change.day, "\n".join(change.changes)) for change in page.history]
        show(
            heading(f"{wording.possessive(page.competitor)} plans", page.url),
            table(["plan", "price", "includes"], plans, wrapping=(1, 2)),
            heading("History"),
            table([], [*changes, (page.first_seen, "First seen.")]),
        )


@command(
    commands,
    _PANEL,
    "add https://example.com/acme-raises-20m",
    "add call-notes.txt --competitor Acme",
    "add -",
)
def add(
    source: Annotated[str, typer.Argument(metavar="URL|FILE", help="An article, a note, or - to paste one.")],
    competitor: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="Whom to look for. Default: everyone in memory.",
            autocompletion=options.complete_competitor,
        ),
    ] = None,
    publisher: Annotated[
        str | None, typer.Option(metavar="NAME", help="The competitor whose own post it is.")
    ] = None,
    published: Annotated[
        str | None, options.day_option("--published", "Its day, if it does not say.")
    ] = None,
    as_of: options.AsOf = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Read one article or note into memory."""
    from rivalog.app import ingest

    settings = load_settings()
    given = {"publisher": publisher, "published": published and parse_day(published)}
    if source == "-":
        document = ingest.document_from(sys.stdin.buffer.read(ingest.MAX_NOTE_BYTES + 1))
    elif "://" in source:
        document = ingest.fetch_document(source, settings, trusted=True)
    else:
        document = ingest.load_document(Path(source))
    document = document.model_copy(update={name: value for name, value in given.items() if value})
    with open_store(db, settings) as store:
        kept = ingest.add_document(
            store, document, store.clock(as_of), [*(competitor or []), *filter(None, [publisher])]
        )
    show_events(
        kept, json, "No move by a known competitor was found in it. Name a new one with --competitor."
    )


@command(commands, _PANEL, 'reread "vector databases"')
def reread(
    topic: Annotated[
        str, typer.Argument(help="Whose competitors' posts to read.", autocompletion=options.complete_topic)
    ],
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Read a topic's stored posts again. What is found is history, never news."""
    from rivalog.app import ingest

    with open_store(db) as store:
        done = ingest.reread(store, topic)
    show_events(done.events, json, "No further move was found.")
    tell(f"Read {wording.counted(done.posts, 'post')} again.")
    if done.undated:
        posts = wording.counted(done.undated, "post")
        tell(f"Left out {posts} stored without a day. `rivalog ask` still searches them.")
    for gap in dict.fromkeys(done.gaps):
        tell(f"{wording.capitalised(gap)}.")


def show_profile(profile: Profile) -> None:
    from rivalog.domain.profiles import LABELS
    from rivalog.reports.terminal import heading

    counts = wording.listed(
        wording.counted(count, wording.NOUNS[kind]) for kind, count in profile.counts_by_type.items()
    )
    span = f"{profile.first_event} to {profile.latest_event}" if profile.first_event else "none"
    hedge = "we hold little; treat the rest as tentative" if profile.is_thin else ""
    rows = [("total events", str(profile.total_events), counts), ("first and latest", span, hedge)]
    for name, label in LABELS.items():
        reading, ids = profile.readings[name], " ".join(profile.basis.get(name, [])[:3])
        rows.append((label, reading.value, f"{reading.grounds}: {ids}" if ids else reading.grounds))
    show(heading(profile.competitor, f"as of {wording.day(profile.as_of)}"), table([], rows))
