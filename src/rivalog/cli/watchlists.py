"""Who is watched, through which sources, and how those are doing."""

from pathlib import Path
from typing import Annotated

import typer

from rivalog.app.settings import open_store
from rivalog.app.watchlists import SOURCE_KINDS
from rivalog.cli import options
from rivalog.cli.options import command
from rivalog.cli.output import show, show_json, table, tell
from rivalog.domain.errors import InputError
from rivalog.domain.watchlist import SourceHealth, Topic, Watch

commands = typer.Typer()
_PANEL = "Watchlists"
_NOTHING = "Nothing is watched yet. Start with `rivalog watch TOPIC COMPETITOR`."
_KINDS = ", ".join(SOURCE_KINDS)


@command(
    commands,
    _PANEL,
    'watch "vector databases" Qdrant --source site:qdrant.tech --source github:qdrant/qdrant',
    'watch "vector databases" Google --alias "Vertex AI" --include "vector search"',
    'watch "vector databases" our-company.com --own',
    'watch "vector databases" --list',
    'watch "vector databases" Qdrant --remove --source github:qdrant/qdrant',
    'watch "vector databases" --import rivals.csv',
)
def watch(
    topic: options.AnyTopic = None,
    competitor: Annotated[
        str | None, typer.Argument(help="A name or a site.", autocompletion=options.complete_competitor)
    ] = None,
    source: Annotated[
        list[str] | None, typer.Option(metavar="KIND:TARGET", help=f"KIND is {_KINDS}.")
    ] = None,
    alias: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Another name, or a product's, for the company.")
    ] = None,
    include: Annotated[
        list[str] | None, typer.Option(metavar="TERM", help="Brief only on moves with one of these terms.")
    ] = None,
    exclude: Annotated[
        list[str] | None, typer.Option(metavar="TERM", help="Leave out moves with this term or type.")
    ] = None,
    about: options.About = "",
    own: Annotated[
        bool, typer.Option("--own", help="It is your own company, to compare rivals with.")
    ] = False,
    list_only: Annotated[bool, typer.Option("--list", help="Show the watchlist and change nothing.")] = False,
    remove: Annotated[
        bool,
        typer.Option("--remove", help="Remove the parts named, or else the competitor, or else the topic."),
    ] = False,
    import_from: Annotated[
        Path | None, typer.Option("--import", metavar="FILE", help="Add from an OPML or CSV file.")
    ] = None,
    export_to: Annotated[
        Path | None, typer.Option("--export", metavar="FILE", help="Write an OPML or CSV file.")
    ] = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Edit or list a watchlist. It uses no network, and removing keeps the events."""
    from rivalog.app import watchlists

    parts = {
        "sources": source or [],
        "aliases": alias or [],
        "include": include or [],
        "exclude": exclude or [],
    }
    if (own or any(parts.values())) and competitor is None:
        raise InputError("Say whose these are: rivalog watch TOPIC COMPETITOR --source …")
    if topic is None and (about or remove or import_from or export_to):
        raise InputError("Name the topic: rivalog watch TOPIC …")
    with open_store(db) as store:
        if topic is None:
            _show_topics(store.watchlists.all(), json)
            return
        before = store.watchlists.get(topic).watches if store.watchlists.watches_anyone(topic) else []
        if remove:
            watchlists.unwatch(topic, competitor, store=store, own=own, **parts)
            tell("Removed. What memory holds is kept; `rivalog forget` erases a competitor.")
            if competitor is None:
                return
        elif not list_only:
            with store.transaction():
                if import_from:
                    watchlists.import_watchlist(store, topic, import_from)
                if competitor is not None or about:
                    watchlists.watch(
                        topic, competitor, store=store, about=about, own=own, trusted=True, **parts
                    )
        if export_to:
            watchlists.export_watchlist(store, topic, export_to)
            tell(f"Wrote {export_to}.")
            return
        watched = store.watchlists.get(topic)
    changed = [entry for entry in watched.watches if entry not in before]
    if changed and before and not json:
        watched = watched.model_copy(update={"watches": changed})
    _show_topics([watched], json)


@command(commands, _PANEL, "sources", 'sources "vector databases"')
def sources(
    topic: options.AnyTopic = None,
    as_of: options.AsOf = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Show each source's health: when it was last read, and what went wrong."""
    with open_store(db) as store:
        health = store.readings.health(store.clock(as_of), topic and store.watchlists.get(topic).name)
    if json:
        show_json(health)
    elif health:
        rows = ((s.competitor, s.kind, s.target, s.last_read or "never", condition(s)) for s in health)
        show(table(["competitor", "kind", "target", "last read", "state"], rows, wrapping=(2, -1)))
    else:
        tell(_NOTHING)


def condition(source: SourceHealth) -> str:
    if source.status is None:
        return "not tried yet"
    streak = f" {source.failures} times in a row" if source.failures > 1 else ""
    return f"{source.status}{streak}{source.detail and ': '}{source.detail}"


def _show_topics(topics: list[Topic], as_json: bool) -> None:
    from rivalog.reports.terminal import heading

    if as_json:
        show_json(topics)
        return
    if not topics:
        tell(_NOTHING)
    for topic in topics:
        rows = [(entry.competitor.name, _particulars(entry)) for entry in topic.watches]
        show(heading(topic.name, topic.about), table([], rows) if rows else "Nobody is watched yet.")


def _particulars(entry: Watch) -> str:
    lines = [f"{source}{source.reason and f'  (found: {source.reason})'}" for source in entry.sources]
    terms = {"also called": entry.competitor.aliases, "only": entry.include, "not": entry.exclude}
    lines = lines or ["no source yet; the next briefing will look for its site"]
    lines = ["our own company", *lines] if entry.own else lines
    return "\n".join(lines + [f"{label}: {', '.join(words)}" for label, words in terms.items() if words])
