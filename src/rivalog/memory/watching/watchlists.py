"""Topics, the competitors watched for each, and their sources."""

import datetime as dt
from collections.abc import Sequence
from itertools import chain, count
from typing import Any

from sqlalchemy import Table, select, true, tuple_

from rivalog.domain.errors import NotFoundError
from rivalog.domain.names import folded, unknown
from rivalog.domain.watchlist import Source, Topic, Watch
from rivalog.memory.database import Repository, Where, from_row
from rivalog.memory.record import directory
from rivalog.memory.record.directory import CompetitorRef
from rivalog.memory.removals import Removals
from rivalog.memory.schema import competitors, sources, topics, watches

_TERMS = ("include", "exclude")


def topic_key(name: str) -> str:
    return folded(name)


def of_topic(table: Table, topic: str | None) -> Where:
    """The table's rows for a topic, or for every topic."""
    return true() if topic is None else table.c.topic_key == topic_key(topic)


class Watchlists(Repository):
    def all(self) -> list[Topic]:
        with self._db.reading():
            return list(map(self.get, self._db.scalars(select(topics.c.name).order_by(topics.c.key))))

    def get(self, name: str) -> Topic:
        db = self._db
        with db.reading():
            if not (topic := db.first(select(topics).where(topics.c.key == topic_key(name)))):
                hint = "Nothing is watched yet: start with `rivalog watch TOPIC COMPETITOR`."
                raise NotFoundError(unknown("topic", name, db.scalars(select(topics.c.name)), hint))
            rows = db.rows(select(watches).where(watches.c.topic_key == topic.key).order_by(watches.c.id))
            who = directory.everyone(db, [row.competitor_id for row in rows])
            read: dict[int, list[Source]] = {row.id: [] for row in rows}
            active = select(sources).where(sources.c.watch_id.in_(read), ~sources.c.dismissed)
            for source in db.rows(active.order_by(sources.c.id)):
                read[source.watch_id].append(from_row(Source, source))
        listed = [
            from_row(Watch, r, competitor=who[r.competitor_id], sources=read[r.id], own=bool(r.own))
            for r in rows
        ]
        return from_row(Topic, topic, watches=listed)

    def ours(self) -> set[str]:
        """Those that some topic marks as the user's own company, and none watches as a rival."""
        rows = self._db.rows(select(competitors.c.name, watches.c.own).join(watches))
        return {name for name, own in rows if own} - {name for name, own in rows if not own}

    def watches_anyone(self, name: str) -> bool:
        return self._db.exists(of_topic(watches, name))

    def watch_id(self, topic: str, competitor: str) -> int:
        its = watches.c.competitor_id.in_(directory.ids_of(self._db, [competitor]))
        if (number := self._db.scalar(select(watches.c.id).where(of_topic(watches, topic), its))) is None:
            watched = [other.name for other in self.get(topic).competitors]
            raise NotFoundError(unknown("competitor", competitor, watched, "The topic watches nobody."))
        return int(number)

    def add(self, addition: Topic, day: dt.date) -> Topic:
        """Add whatever is new in `addition`. A description replaces the former one."""
        row = {"key": topic_key(addition.name), "name": addition.name, "about": addition.about}
        with self._db.writing():
            self._db.upsert(topics, row, about=addition.about or topics.c.about)
            for watch in addition.watches:
                known = directory.get_or_add(self._db, watch.competitor.name)
                for alias in watch.competitor.aliases:
                    directory.add_alias(self._db, known, alias, day)
                number = self._add_watch(row["key"], known, watch)
                for source in watch.sources:
                    self._add_source(number, self._told_apart(number, source))
            return self.get(addition.name)

    def remove_topic(self, name: str) -> None:
        """Its events and briefings stay."""
        name = self.get(name).name
        Removals(self._db).remove(f"the topic {name}", topics, topics.c.key == topic_key(name))

    def remove_competitor(self, topic: str, competitor: str) -> None:
        its = watches.c.id == self.watch_id(topic, competitor)
        Removals(self._db).remove(f"the watch on {competitor} for {topic}", watches, its)

    def remove_parts(self, topic: str, parts: Watch, day: dt.date) -> None:
        """Take these aliases, sources and terms off a watch, and the mark of our own company."""
        with self._db.writing():
            number = self.watch_id(topic, parts.competitor.name)
            known = directory.require(self._db, parts.competitor.name)
            for alias in parts.competitor.aliases:
                directory.remove_alias(self._db, known, alias, day)
            for source in parts.sources:
                self._dismiss(number, self._told_apart(number, source))
            kept = self._db.first(select(watches).where(watches.c.id == number))
            terms = {name: _without(getattr(kept, name), getattr(parts, name)) for name in _TERMS}
            self._db.update(watches, watches.c.id == number, own=False if parts.own else kept.own, **terms)

    def hand_over(self, kept: CompetitorRef, other: CompetitorRef) -> None:
        """Give one competitor's watches and sources to another."""
        for watch in self._db.rows(select(watches).where(watches.c.competitor_id == other.id)):
            number = self._add_watch(watch.topic_key, kept, watch)
            held = (
                select(sources.c.kind, sources.c.target).where(sources.c.watch_id == number).correlate(None)
            )
            is_new = tuple_(sources.c.kind, sources.c.target).not_in(held)
            self._db.update(sources, sources.c.watch_id == watch.id, is_new, watch_id=number, found_by=None)

    def _add_watch(self, key: str, known: CompetitorRef, watch: Watch) -> int:
        """With the terms of `watch` added to any that it has. Returns its number."""
        self._db.upsert(watches, {"topic_key": key, "competitor_id": known.id, "include": [], "exclude": []})
        its = (watches.c.topic_key == key) & (watches.c.competitor_id == known.id)
        kept = self._db.first(select(watches).where(its))
        terms = {name: list(dict.fromkeys([*getattr(kept, name), *getattr(watch, name)])) for name in _TERMS}
        self._db.update(watches, its, **terms)
        if watch.own:  # A topic has one.
            self._db.update(watches, watches.c.topic_key == key, own=watches.c.id == kept.id)
        return int(kept.id)

    def _add_source(self, number: int, source: Source) -> None:
        row = source_row(source) | {"watch_id": number}
        if source.reason:
            self._db.upsert(sources, row)
            return
        if source.kind == "site":
            # A person's word replaces discovery's guess, and all that was found through it.
            guessed = (
                (sources.c.kind == "site") & (sources.c.reason != "") & (sources.c.target != source.target)
            )
            self._db.delete(sources, sources.c.watch_id == number, guessed)
        named = {"reason": "", "found_by": None, "dismissed": False}
        kept = {"trusted": sources.c.trusted | source.trusted, "secret": row["secret"] or sources.c.secret}
        self._db.upsert(sources, row, ["watch_id", "kind", "target"], **named, **kept)

    def _told_apart(self, number: int, source: Source) -> Source:
        """Sources that differ only in their secrets would look alike, so the later ones are numbered."""
        if source.secret is None:
            return source
        alike = select(sources.c.secret, sources.c.target).where(
            sources.c.watch_id == number, sources.c.kind == source.kind, sources.c.secret.is_not(None)
        )
        taken = dict(self._db.rows(alike))
        names = chain([source.target], (f"{source.target}#{n}" for n in count(2)))
        target = taken.get(source.as_fetched()) or next(name for name in names if name not in taken.values())
        return source.model_copy(update={"target": target})

    def _dismiss(self, number: int, source: Source) -> None:
        active = self._db.rows(select(sources).where(sources.c.watch_id == number, ~sources.c.dismissed))
        ids = {f"{row.kind}:{row.target}": row.id for row in active}
        if str(source) not in ids:
            raise NotFoundError(unknown("source", str(source), ids, "This competitor has none."))
        itself, its_finds = sources.c.id == ids[str(source)], sources.c.found_by == ids[str(source)]
        removals = Removals(self._db)
        removals.keep_for_undo(f"the source {source}", removals.rows_under(sources, itself | its_finds))
        self._db.delete(sources, its_finds)
        self._db.update(sources, itself, dismissed=True, state={}, secret=None)


def source_row(source: Source) -> dict[str, Any]:
    return source.model_dump() | {"secret": source.secret and source.as_fetched()}


def _without(terms: Sequence[str], unwanted: Sequence[str]) -> list[str]:
    for term in unwanted:
        if folded(term) not in map(folded, terms):
            raise NotFoundError(unknown("term", term, terms, "This competitor has none."))
    return [term for term in terms if folded(term) not in map(folded, unwanted)]
