"""Topics, the competitors watched for each, and their sources."""

import datetime as dt
from collections.abc import Sequence
from itertools import chain, count
from typing import Any

from sqlalchemy import Connection, delete, select, update

from rivalog.domain.errors import NotFoundError
from rivalog.domain.names import folded, unknown
from rivalog.domain.watchlist import Source, Topic, Watch
from rivalog.memory import removals
from rivalog.memory.database import Database, upsert
from rivalog.memory.record import directory
from rivalog.memory.schema.watching import sources, topics, watches


def topic_key(name: str) -> str:
    return folded(name)


class Watchlists:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Topic]:
        with self._database.reading() as connection:
            names = connection.scalars(select(topics.c.name).order_by(topics.c.key)).all()
            return [_topic(connection, name) for name in names]

    def get(self, name: str) -> Topic:
        with self._database.reading() as connection:
            return _topic(connection, name)

    def ours(self) -> set[str]:
        with self._database.reading() as connection:
            return own_companies(connection)

    def watches_anyone(self, name: str) -> bool:
        with self._database.reading() as connection:
            return (
                connection.scalar(select(watches.c.id).where(watches.c.topic_key == topic_key(name)))
                is not None
            )

    def add(self, addition: Topic, day: dt.date) -> Topic:
        """Add whatever is new in `addition`. A description replaces the former one."""
        key = topic_key(addition.name)
        with self._database.writing() as connection:
            row = {"key": key, "name": addition.name, "about": addition.about}
            connection.execute(upsert(topics).on_conflict_do_nothing(), row)
            if addition.about:
                connection.execute(update(topics).where(topics.c.key == key).values(about=addition.about))
            for watch in addition.watches:
                _add_watch(connection, key, watch, day)
            return _topic(connection, addition.name)

    def remove_topic(self, name: str) -> None:
        """Its events and briefings stay."""
        with self._database.writing() as connection:
            name = _topic(connection, name).name
            removals.remove(connection, f"the topic {name}", topics, topics.c.key == topic_key(name))

    def remove_competitor(self, topic: str, competitor: str) -> None:
        with self._database.writing() as connection:
            its = watches.c.id == watch_id(connection, topic, competitor)
            removals.remove(connection, f"the watch on {competitor} for {topic}", watches, its)

    def remove_parts(self, topic: str, parts: Watch, day: dt.date) -> None:
        """Take these aliases, sources and terms off a watch, and the mark of our own company."""
        with self._database.writing() as connection:
            number = watch_id(connection, topic, parts.competitor.name)
            known = directory.require(connection, parts.competitor.name)
            for alias in parts.competitor.aliases:
                directory.remove_alias(connection, known, alias, day)
            for source in parts.sources:
                _dismiss(connection, number, _told_apart(connection, number, source))
            kept = connection.execute(select(watches).where(watches.c.id == number)).one()
            terms = {
                "include": _without(kept.include, parts.include),
                "exclude": _without(kept.exclude, parts.exclude),
                "own": False if parts.own else kept.own,
            }
            connection.execute(update(watches).where(watches.c.id == number).values(terms))


def own_companies(connection: Connection) -> set[str]:
    """Those that some topic marks as the user's own, and none watches as a rival."""
    rows = connection.execute(select(watches.c.competitor_id, watches.c.own)).all()
    ids = {id_ for id_, own in rows if own} - {id_ for id_, own in rows if not own}
    return {each.name for each in directory.everyone(connection, list(ids)).values()} if ids else set()


def source_from(row: Any) -> Source:
    return Source(**{name: getattr(row, name) for name in Source.model_fields})


def source_row(source: Source) -> dict[str, Any]:
    return source.model_dump() | {"secret": source.secret and source.as_fetched()}


def watch_id(connection: Connection, topic: str, competitor: str) -> int:
    known = directory.find(connection, competitor)
    its = (watches.c.topic_key == topic_key(topic)) & (watches.c.competitor_id == (known.id if known else 0))
    if (number := connection.scalar(select(watches.c.id).where(its))) is None:
        watched = [other.name for other in _topic(connection, topic).competitors]
        raise NotFoundError(unknown("competitor", competitor, watched, "The topic watches nobody."))
    return int(number)


def hand_over(connection: Connection, kept: directory.Known, other: directory.Known) -> None:
    """Give one competitor's watches and sources to another."""
    for row in connection.execute(select(watches).where(watches.c.competitor_id == other.id)).all():
        number = _ensure_watch(connection, row.topic_key, kept, row.include, row.exclude)
        if row.own:
            _mark_own(connection, row.topic_key, number)
        held = {
            (s.kind, s.target)
            for s in connection.execute(select(sources).where(sources.c.watch_id == number))
        }
        for source in connection.execute(select(sources).where(sources.c.watch_id == row.id)).all():
            if (source.kind, source.target) not in held:
                moved = update(sources).where(sources.c.id == source.id)
                connection.execute(moved.values(watch_id=number, found_by=None))


def _topic(connection: Connection, name: str) -> Topic:
    topic = connection.execute(select(topics).where(topics.c.key == topic_key(name))).first()
    if topic is None:
        hint = "Nothing is watched yet: start with `rivalog watch TOPIC COMPETITOR`."
        raise NotFoundError(unknown("topic", name, connection.scalars(select(topics.c.name)), hint))
    rows = connection.execute(
        select(watches).where(watches.c.topic_key == topic.key).order_by(watches.c.id)
    ).all()
    who = directory.everyone(connection, [row.competitor_id for row in rows])
    read: dict[int, list[Source]] = {row.id: [] for row in rows}
    active = select(sources).where(sources.c.watch_id.in_(read), ~sources.c.dismissed).order_by(sources.c.id)
    for row in connection.execute(active):
        read[row.watch_id].append(source_from(row))
    listed = [
        Watch(
            competitor=who[row.competitor_id],
            sources=read[row.id],
            include=row.include,
            exclude=row.exclude,
            own=bool(row.own),
        )
        for row in rows
    ]
    return Topic(name=topic.name, about=topic.about, watches=listed)


def _add_watch(connection: Connection, key: str, watch: Watch, day: dt.date) -> None:
    known = directory.enrol(connection, watch.competitor.name)
    for alias in watch.competitor.aliases:
        directory.add_alias(connection, known, alias, day)
    number = _ensure_watch(connection, key, known, watch.include, watch.exclude)
    if watch.own:
        _mark_own(connection, key, number)
    for given in watch.sources:
        source = _told_apart(connection, number, given)
        add = upsert(sources).values(watch_id=number, **source_row(source))
        if source.reason:
            connection.execute(add.on_conflict_do_nothing())
            continue
        if source.kind == "site":
            # A person's word replaces discovery's guess, and all that was found through it.
            guessed = (
                (sources.c.kind == "site") & (sources.c.reason != "") & (sources.c.target != source.target)
            )
            connection.execute(delete(sources).where(sources.c.watch_id == number, guessed))
        named = {
            "reason": "",
            "found_by": None,
            "dismissed": False,
            "trusted": sources.c.trusted | source.trusted,
            "secret": source.as_fetched() if source.secret else sources.c.secret,
        }
        connection.execute(
            add.on_conflict_do_update(index_elements=["watch_id", "kind", "target"], set_=named)
        )


def _mark_own(connection: Connection, key: str, number: int) -> None:
    """A topic has one."""
    connection.execute(update(watches).where(watches.c.topic_key == key).values(own=watches.c.id == number))


def _told_apart(connection: Connection, number: int, source: Source) -> Source:
    """Sources that differ only in their secrets would look alike, so the later ones are numbered."""
    if source.secret is None:
        return source
    alike = select(sources.c.target, sources.c.secret).where(
        sources.c.watch_id == number, sources.c.kind == source.kind, sources.c.secret.is_not(None)
    )
    taken = {row.secret: row.target for row in connection.execute(alike)}
    names = chain([source.target], (f"{source.target}#{n}" for n in count(2)))
    target = taken.get(source.as_fetched()) or next(name for name in names if name not in taken.values())
    return source.model_copy(update={"target": target})


def _ensure_watch(
    connection: Connection, key: str, known: directory.Known, include: Sequence[str], exclude: Sequence[str]
) -> int:
    row = {"topic_key": key, "competitor_id": known.id, "include": [], "exclude": []}
    connection.execute(upsert(watches).on_conflict_do_nothing(), row)
    its = (watches.c.topic_key == key) & (watches.c.competitor_id == known.id)
    kept = connection.execute(select(watches).where(its)).one()
    terms = {
        "include": list(dict.fromkeys([*kept.include, *include])),
        "exclude": list(dict.fromkeys([*kept.exclude, *exclude])),
    }
    connection.execute(update(watches).where(its).values(terms))
    return int(kept.id)


def _dismiss(connection: Connection, number: int, source: Source) -> None:
    active = connection.execute(select(sources).where(sources.c.watch_id == number, ~sources.c.dismissed))
    ids = {f"{row.kind}:{row.target}": row.id for row in active}
    if str(source) not in ids:
        raise NotFoundError(unknown("source", str(source), ids, "This competitor has none."))
    itself, its_finds = sources.c.id == ids[str(source)], sources.c.found_by == ids[str(source)]
    removals.put_by(
        connection, f"the source {source}", removals.rows_under(connection, sources, itself | its_finds)
    )
    connection.execute(delete(sources).where(its_finds))
    connection.execute(update(sources).where(itself).values(dismissed=True, state={}, secret=None))


def _without(terms: Sequence[str], unwanted: Sequence[str]) -> list[str]:
    for term in unwanted:
        if folded(term) not in map(folded, terms):
            raise NotFoundError(unknown("term", term, terms, "This competitor has none."))
    return [term for term in terms if folded(term) not in map(folded, unwanted)]
