"""Who is watched, through which sources, and how those are doing."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rivalog import app
from rivalog.cli import options as opt
from rivalog.cli import output as out
from rivalog.cli.options import Store
from rivalog.domain.errors import InputError
from rivalog.domain.watchlist import SourceHealth, Topic, Watch

commands = opt.Commands()
_NOTHING = "Nothing is watched yet. Start with `rivalog watch TOPIC COMPETITOR`."
_KINDS = ", ".join(app.watchlists.SOURCE_KINDS)


@commands.add(
    'watch "vector databases" Qdrant --source site:qdrant.tech --source github:qdrant/qdrant',
    'watch "vector databases" Google --alias "Vertex AI" --include "vector search"',
    'watch "vector databases" our-company.com --own',
    'watch "vector databases" --list',
    'watch "vector databases" Qdrant --remove --source github:qdrant/qdrant',
    'watch "vector databases" --import rivals.csv',
)
def watch(
    store: Store,
    topic: opt.AnyTopic = None,
    competitor: Annotated[
        str | None, Argument(help="A name or a site.", autocompletion=opt.complete_competitor)
    ] = None,
    source: Annotated[opt.Strings, Option(metavar="KIND:TARGET", help=f"KIND is {_KINDS}.")] = None,
    alias: Annotated[
        opt.Strings, Option(metavar="NAME", help="Another name, or a product's, for the company.")
    ] = None,
    include: Annotated[
        opt.Strings, Option(metavar="TERM", help="Brief only on moves with one of these terms.")
    ] = None,
    exclude: Annotated[
        opt.Strings, Option(metavar="TERM", help="Leave out moves with this term or type.")
    ] = None,
    about: opt.About = "",
    own: Annotated[bool, Option("--own", help="It is your own company, to compare rivals with.")] = False,
    list_only: Annotated[bool, Option("--list", help="Show the watchlist and change nothing.")] = False,
    remove: Annotated[
        bool, Option("--remove", help="Remove the parts named, or else the competitor, or else the topic.")
    ] = False,
    import_from: Annotated[
        Path | None, Option("--import", metavar="FILE", help="Add from an OPML or CSV file.")
    ] = None,
    export_to: Annotated[
        Path | None, Option("--export", metavar="FILE", help="Write an OPML or CSV file.")
    ] = None,
) -> None:
    """Edit or list a watchlist. It uses no network, and removing keeps the events."""
    given = {"sources": source, "aliases": alias, "include": include, "exclude": exclude}
    parts = {name: texts for name, texts in given.items() if texts}
    if (own or parts) and competitor is None:
        raise InputError("Say whose these are: rivalog watch TOPIC COMPETITOR --source …")
    if topic is None:
        if about or remove or import_from or export_to:
            raise InputError("Name the topic: rivalog watch TOPIC …")
        out.show_result(app.watchlists.topics(store), _show_topics, _NOTHING)
        return
    before = app.watchlists.watches(store, topic)
    if remove:
        app.watchlists.unwatch(topic, competitor, store=store, own=own, **parts)
        out.tell("Removed. What memory holds is kept; `rivalog forget` erases a competitor.")
        if competitor is None:
            return
    elif not list_only:
        with store.transaction():
            if import_from:
                app.watchlists.import_watchlist(store, topic, import_from)
            if competitor is not None or about:
                app.watchlists.watch(
                    topic, competitor, store=store, about=about, own=own, trusted=True, **parts
                )
    if export_to:
        app.watchlists.export_watchlist(store, topic, export_to)
        out.tell(f"Wrote {export_to}.")
        return
    watched = app.watchlists.topic(store, topic)
    changed = [entry for entry in watched.watches if entry not in before]
    if changed and before and not out.json_wanted.get():
        watched = watched.model_copy(update={"watches": changed})
    out.show_result([watched], _show_topics)


def _show_topics(topics: list[Topic]) -> None:
    for topic in topics:
        rows = [(entry.competitor.name, _details(entry)) for entry in topic.watches]
        out.show(
            out.heading(topic.name, topic.about), out.table([], rows) if rows else "Nobody is watched yet."
        )


def _details(entry: Watch) -> str:
    lines = [f"{source}{source.reason and f'  (found: {source.reason})'}" for source in entry.sources]
    terms = {"also called": entry.competitor.aliases, "only": entry.include, "not": entry.exclude}
    lines = lines or ["no source yet; the next briefing will look for its site"]
    lines = ["our own company", *lines] if entry.own else lines
    return "\n".join(lines + [f"{label}: {', '.join(words)}" for label, words in terms.items() if words])


@commands.add("sources", 'sources "vector databases"')
def sources(store: Store, topic: opt.AnyTopic = None, as_of: opt.AsOf = None) -> None:
    """Show each source's health: when it was last read, and what went wrong."""
    health = app.watchlists.source_health(store, store.clock(as_of), topic)
    rows = ((s.competitor, s.kind, s.target, s.last_read or "never", _state(s)) for s in health)
    out.show_list(health, ["competitor", "kind", "target", "last read", "state"], rows, _NOTHING, (2, -1))


def _state(source: SourceHealth) -> str:
    if source.status is None:
        return "not tried yet"
    streak = f" {source.failures} times in a row" if source.failures > 1 else ""
    return f"{source.status}{streak}{source.detail and ': '}{source.detail}"


@commands.add("undo", "undo --list")
def undo(
    store: Store,
    number: Annotated[int | None, Argument(help="As --list numbers it. Default: the last.")] = None,
    list_only: Annotated[bool, Option("--list", help="Show what can be put back.")] = False,
) -> None:
    """Put back a topic, watch, source, schedule, capability, channel, rule or note, within a week."""
    if list_only:
        found = app.removals.list_removals(store)
        rows = ((each.id, f"{each.removed_at.astimezone():%Y-%m-%d %H:%M}", each.what) for each in found)
        out.show_list(found, ["n", "removed", "what"], rows, "Nothing has been removed lately.")
    else:
        undone = app.removals.undo_removal(store, number)
        out.show_done([undone], f"Put back {undone.what}.", out.tell)
