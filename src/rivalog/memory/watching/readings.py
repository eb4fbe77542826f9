"""How far each source has been read, what it showed, and how the reading went."""

import datetime as dt
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from sqlalchemy import case, func, select

from rivalog.domain.names import name_key
from rivalog.domain.vocabulary import EventType
from rivalog.domain.watchlist import Coverage, Health, Observation, Source, SourceHealth, SourceReport
from rivalog.memory.database import Repository, from_row
from rivalog.memory.record import directory
from rivalog.memory.schema import competitors, observations, readings, seen_items, sources, topics, watches
from rivalog.memory.watching.watchlists import Watchlists, of_topic, source_row

_WATCHED = sources.join(watches).join(competitors)


@dataclass(frozen=True)
class Bookmark:
    """Where the reading of a source stands; or, when saving, what one reading adds to that."""

    state: Mapping[str, Any] = field(default_factory=dict)
    seen: Collection[str] = ()
    observations: Sequence[Observation] = ()


class ReadingLog(Repository):
    def bookmark(self, topic: str, competitor: str, source: Source) -> Bookmark:
        with self._db.reading():
            row = self._row(topic, competitor, source)
            seen = self._db.scalars(select(seen_items.c.key).where(seen_items.c.source_id == row.id))
            observed = self.observations(competitor, source.kind, dt.date.max)
            return Bookmark(row.state, seen, observed.get(source.target, []))

    def states(self, topic: str) -> dict[tuple[str, str], Mapping[str, Any]]:
        """By competitor and source."""
        query = select(competitors.c.name, *sources.c["kind", "target", "state"]).select_from(_WATCHED)
        rows = self._db.rows(query.where(of_topic(watches, topic)))
        return {(row.name, f"{row.kind}:{row.target}"): row.state for row in rows}

    def spans(
        self, topic: str, until: dt.date, as_of: dt.date
    ) -> dict[str, list[tuple[dt.date, dt.date | None]]]:
        """By competitor, each source's first try, and its last success up to `until`."""
        day = readings.c.known_on
        read = func.max(case(((readings.c.status != Health.FAILED) & (day <= until), day)))
        query = select(competitors.c.name, func.min(day), read).select_from(_WATCHED.join(readings))
        query = query.where(of_topic(watches, topic), day <= as_of).group_by(competitors.c.name, sources.c.id)
        found: dict[str, list[tuple[dt.date, dt.date | None]]] = {}
        for name, first, last in self._db.rows(query):
            found.setdefault(name, []).append((first, last))
        return found

    def save(
        self,
        topic: str,
        source: Source,
        report: SourceReport,
        day: dt.date,
        shows: Collection[EventType],
        progress: Bookmark | None = None,
        covers_from: dt.date | None = None,
    ) -> None:
        """Record a reading. One that failed has no progress, and leaves the bookmark where it was."""
        db, outcome = self._db, report.model_dump(include={"status", "url", "detail"})
        with db.writing():
            row = self._row(topic, report.competitor, source)
            progress = progress or Bookmark(row.state)
            db.update(sources, sources.c.id == row.id, event_types=sorted(shows), state=dict(progress.state))
            db.insert(readings, outcome | {"source_id": row.id, "known_on": day, "covers_from": covers_from})
            db.upsert(seen_items, [{"source_id": row.id, "key": key} for key in progress.seen])
            for observed in progress.observations:
                self.observe(report.competitor, source.kind, source.target, observed)

    def observe(self, competitor: str, kind: str, target: str, observed: Observation) -> None:
        whose = {"competitor_key": name_key(competitor), "kind": kind, "target": target}
        self._db.insert(observations, whose | {"known_on": observed.day, "data": observed.data})

    def remember(self, topic: str, competitor: str, finder: Source, found: Sequence[Source]) -> list[Source]:
        """Keep what one source found. Returns those that are new."""
        with self._db.writing():
            parent = self._row(topic, competitor, finder)
            place = {"watch_id": parent.watch_id, "found_by": parent.id}
            return [source for source in found if self._db.upsert(sources, source_row(source) | place)]

    def finder_of(self, topic: str, competitor: str, source: Source) -> Source | None:
        found = self._row(topic, competitor, source)
        row = found and self._db.first(select(sources).where(sources.c.id == found.found_by))
        return None if row is None else from_row(Source, row)

    def retire(self, topic: str, competitor: str, source: Source) -> None:
        """Stop reading a discovered source that has been replaced."""
        if row := self._row(topic, competitor, source):
            self._db.update(sources, sources.c.id == row.id, dismissed=True)

    def observations(self, competitor: str, kind: str, as_of: dt.date) -> dict[str, list[Observation]]:
        """By target, oldest first."""
        seen = observations.c
        its = seen.competitor_key.in_(directory.require(self._db, competitor).keys)
        query = select(observations).where(its, seen.kind == kind, seen.known_on <= as_of)
        found: dict[str, list[Observation]] = {}
        for row in self._db.rows(query.order_by(seen.known_on, seen.seq)):
            found.setdefault(row.target, []).append(Observation(day=row.known_on, data=row.data))
        return found

    def coverage(self, names: Sequence[str], as_of: dt.date) -> dict[str, list[Coverage]]:
        with self._db.reading():
            return {name: self._coverage(name, as_of) for name in names}

    def health(
        self, as_of: dt.date, topic: str | None = None, names: Sequence[str] = ()
    ) -> list[SourceHealth]:
        query = select(sources, topics.c.name.label("topic"), competitors.c.name.label("competitor"))
        query = query.select_from(_WATCHED.join(topics)).where(~sources.c.dismissed, of_topic(watches, topic))
        if names:
            query = query.where(competitors.c.name.in_(names))
        with self._db.reading():
            rows = self._db.rows(query.order_by(topics.c.key, watches.c.id, sources.c.id))
            return [self._health(row, as_of) for row in rows]

    def _row(self, topic: str, competitor: str, source: Source) -> Any:
        query = select(sources).where(sources.c.watch_id == Watchlists(self._db).watch_id(topic, competitor))
        return self._db.first(query.where(sources.c.kind == source.kind, sources.c.target == source.target))

    def _coverage(self, competitor: str, as_of: dt.date) -> list[Coverage]:
        its = watches.c.competitor_id.in_(directory.ids_of(self._db, [competitor]))
        query = select(*sources.c["kind", "target", "event_types"], readings).join_from(readings, sources)
        query = query.join(watches).where(its, readings.c.known_on <= as_of)
        spans: dict[tuple[str, frozenset[EventType]], list[tuple[dt.date, dt.date]]] = {}
        for row in self._db.rows(query.order_by(readings.c.known_on, readings.c.seq)):
            shows = frozenset(map(EventType, row.event_types))
            read = spans.setdefault((f"{row.kind}:{row.target}", shows), [])
            if row.status != Health.FAILED:
                first = min(row.covers_from or (read[-1][1] if read else row.known_on), row.known_on)
                while read and (first - read[-1][1]).days <= 1:
                    first = min(first, read.pop()[0])
                read.append((first, row.known_on))
        # A source that has only ever failed covers nothing, which is not the same as there being no source.
        nothing = [(dt.date.min, dt.date.min)]
        return [
            Coverage(source=source, event_types=shows, first=first, last=last)
            for (source, shows), read in spans.items()
            for first, last in read or nothing
        ]

    def _health(self, source: Any, as_of: dt.date) -> SourceHealth:
        query = select(readings).where(readings.c.source_id == source.id, readings.c.known_on <= as_of)
        newest_first = self._db.rows(query.order_by(readings.c.known_on.desc(), readings.c.seq.desc()))
        failures = len(list(takewhile(lambda row: row.status == Health.FAILED, newest_first)))
        last = newest_first[0] if newest_first else None
        return from_row(
            SourceHealth,
            source,
            status=last and last.status,
            detail=last.detail if last else "",
            last_tried=last and last.known_on,
            last_read=newest_first[failures].known_on if failures < len(newest_first) else None,
            failures=failures,
        )
