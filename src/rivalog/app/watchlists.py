"""Listing and editing watchlists. Nothing here uses the network."""

import datetime as dt
from collections.abc import Callable, Iterable
from pathlib import Path

from rivalog.domain.addresses import quotable
from rivalog.domain.base import as_input_error
from rivalog.domain.errors import InputError
from rivalog.domain.watchlist import Competitor, Source, SourceHealth, Topic, Watch
from rivalog.memory.store import HindsightStore
from rivalog.memory.transfer.files import check_target
from rivalog.sources.discovery.addresses import looks_like_site, name_from_address, refuse_mistyped_site
from rivalog.sources.kind import source_kind
from rivalog.sources.registry import LABELS
from rivalog.sources.urls import url_key, web_address

SOURCE_KINDS = LABELS


def watch(
    topic: str,
    competitor: str | None = None,
    *,
    store: HindsightStore,
    sources: Iterable[str] = (),
    aliases: Iterable[str] = (),
    include: Iterable[str] = (),
    exclude: Iterable[str] = (),
    about: str = "",
    own: bool = False,
    trusted: bool = True,
) -> Topic:
    """Add a competitor (a name or a site) to a topic, or more to one already there.

    `own` marks it as the user's own company. Each source is "KIND:TARGET". Pass `trusted=False` for addresses
    that came from someone else, so that they cannot reach a private network.
    """
    with as_input_error():
        added = []
        if competitor is not None:
            entry = entry_for(store, competitor, trusted)
            parts = _parts(entry.competitor.name, sources, aliases, include, exclude, trusted, entry.sources)
            added.append(parts.model_copy(update={"own": own}))
        return store.watchlists.add(Topic(name=topic, about=about, watches=added), store.clock())


def watch_all(
    store: HindsightStore, topic: str, competitors: Iterable[str], own: str | None, about: str = ""
) -> None:
    """All of them, or none. They came from someone else, so they cannot reach a private network."""
    with store.transaction():
        for competitor in competitors:
            watch(topic, competitor, store=store, about=about, trusted=False)
        if own:
            watch(topic, own, store=store, own=True, trusted=False)


def unwatch(
    topic: str,
    competitor: str | None = None,
    *,
    store: HindsightStore,
    sources: Iterable[str] = (),
    aliases: Iterable[str] = (),
    include: Iterable[str] = (),
    exclude: Iterable[str] = (),
    own: bool = False,
) -> None:
    """Remove these parts of a watch; or else the competitor; or else the topic. Events stay."""
    if competitor is None:
        store.watchlists.remove_topic(topic)
        return
    with as_input_error():
        name = entry_for(store, competitor, trusted=False).competitor.name
        parts = _parts(name, sources, aliases, include, exclude, trusted=False)
    if own or parts.sources or parts.competitor.aliases or parts.include or parts.exclude:
        store.watchlists.remove_parts(topic, parts.model_copy(update={"own": own}), store.clock())
    else:
        store.watchlists.remove_competitor(topic, name)


def drop_source(store: HindsightStore, topic: str, entry: Watch, shown: str) -> None:
    """By the text that it is listed as, which holds no secret."""
    meant = [source for source in entry.sources if str(source) == shown]
    parts = Watch(competitor=Competitor(name=entry.competitor.name), sources=meant)
    store.watchlists.remove_parts(topic, parts, store.clock())


def entry_for(
    store: HindsightStore, competitor: str, trusted: bool, name_of: Callable[[str], str] = name_from_address
) -> Watch:
    """What a name or a site stands for. A site that is already watched keeps its competitor."""
    if not looks_like_site(competitor):
        check_name(store, competitor)
        return Watch(competitor=Competitor(name=competitor))
    site = Source(kind="site", target=web_address(competitor), trusted=trusted)
    for entry in (entry for topic in store.watchlists.all() for entry in topic.watches):
        for source in entry.sources:
            if source.kind == "site" and url_key(source.target) == url_key(site.target):
                same_site = site.model_copy(update={"target": source.target})
                return Watch(competitor=entry.competitor, sources=[same_site])
        if competitor.casefold() in map(str.casefold, entry.competitor.names):
            return Watch(competitor=entry.competitor)
    return Watch(competitor=Competitor(name=name_of(site.as_fetched())), sources=[site])


def check_name(store: HindsightStore, name: str) -> None:
    """A mistyped site is refused, unless memory already has it as a name: that must stay removable."""
    if all(name not in each.names for each in store.get_competitors()):
        refuse_mistyped_site(name)


def parse_source(text: str, trusted: bool) -> Source:
    kind, colon, target = text.strip().partition(":")
    if not colon or not target.strip() or target.startswith("//"):
        raise InputError(
            f"{quotable(text)!r} is not KIND:TARGET. Write, say, site:acme.com or feed:acme.com/rss."
        )
    kind = kind.strip().lower()
    return Source(kind=kind, target=source_kind(kind).check_target(target.strip()), trusted=trusted)


def import_watchlist(store: HindsightStore, topic: str, path: Path) -> Topic:
    from rivalog.sources.watchlist_files import read_watchlist

    with as_input_error():
        return store.watchlists.add(Topic(name=topic, watches=read_watchlist(path)), store.clock())


def export_watchlist(store: HindsightStore, topic: str, path: Path) -> None:
    """Without logins and keys. Only a backup holds those."""
    from rivalog.sources.watchlist_files import write_watchlist

    check_target(path, store.database.path)
    write_watchlist(store.watchlists.get(topic), path)


def _parts(
    name: str,
    sources: Iterable[str],
    aliases: Iterable[str],
    include: Iterable[str],
    exclude: Iterable[str],
    trusted: bool,
    given: Iterable[Source] = (),
) -> Watch:
    return Watch(
        competitor=Competitor(name=name, aliases=as_list(aliases)),
        sources=[*given, *(parse_source(text, trusted) for text in as_list(sources))],
        include=as_list(include),
        exclude=as_list(exclude),
    )


def as_list(texts: Iterable[str]) -> list[str]:
    """A lone string is one item, not its letters."""
    return [texts] if isinstance(texts, str) else list(texts)


def topics(store: HindsightStore) -> list[Topic]:
    return store.watchlists.all()


def topic(store: HindsightStore, name: str) -> Topic:
    return store.watchlists.get(name)


def watches(store: HindsightStore, topic: str) -> list[Watch]:
    """Empty for a topic that does not exist yet."""
    return store.watchlists.get(topic).watches if store.watchlists.watches_anyone(topic) else []


def source_health(store: HindsightStore, as_of: dt.date, topic: str | None = None) -> list[SourceHealth]:
    return store.readings.health(as_of, topic and store.watchlists.get(topic).name)
