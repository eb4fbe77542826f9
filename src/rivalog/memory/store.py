"""The public object. Every member that this file defines is public; what it inherits is not."""

# Whatever needs NumPy or the encoder is imported where it is used, so that an exact query starts fast.

from __future__ import annotations

import datetime as dt
import os
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, Self

from rivalog.domain.base import as_input_error, clock, one_line
from rivalog.domain.documents import Document
from rivalog.domain.errors import StoreError
from rivalog.domain.event_log import Record
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.predictions import Grade, Prediction, PredictionStatus
from rivalog.domain.profiles import WINDOW_DAYS, Profile
from rivalog.domain.queries import EventFilter
from rivalog.domain.strategy import Strategy
from rivalog.domain.vocabulary import EventType, Status
from rivalog.domain.watchlist import Competitor
from rivalog.memory import schema
from rivalog.memory.backends import open_database
from rivalog.memory.internal import InternalStore
from rivalog.memory.record import directory, events, log, snapshots

if TYPE_CHECKING:
    from rivalog.language.encoder import Encoder
    from rivalog.memory.search.index import Mirror

DayLike = dt.date | str | None
_EARLIEST_ZONE = dt.timezone(dt.timedelta(hours=14))


class HindsightStore(InternalStore):
    """Competitive memory: typed events with their evidence, as known on any day.

    `location` is a path or a database URL. `encoder` is "auto", "cached", "off" or a model folder.
    So is `reranker`, which by default is downloaded only if the encoder may be.
    `profile_days` is how far back trend and risk look; 0 means all time.
    `wait_seconds` is how long to wait for another writer. `mirror` is an outside recall service for search.
    Threads may share a store, and processes a db. Every `as_of` defaults to today.
    """

    def __init__(
        self,
        location: str | os.PathLike[str],
        *,
        encoder: str | Encoder = "auto",
        reranker: str | None = None,
        profile_days: int = WINDOW_DAYS,
        wait_seconds: float = 15,
        mirror: Mirror | None = None,
    ) -> None:
        super().__init__(open_database(os.fspath(location), wait_seconds), encoder, reranker, mirror)
        self._profile_days = profile_days

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def transaction(self) -> AbstractContextManager[object]:
        """All that this thread changes inside it is kept, or none. Other writers wait, so fetch nothing."""
        return self.database.writing()

    def clock(self, as_of: DayLike = None) -> dt.date:
        """The day given, or today: tomorrow, if a schedule in a zone that has got there was briefed on it."""
        day, furthest = clock(as_of), dt.datetime.now(_EARLIEST_ZONE).date()
        if as_of is not None or furthest <= day:
            return day
        return self.briefings.last_scheduled_day(day, furthest) or day

    # Writing

    def store_event(self, event: CompetitorEvent, *, merge: bool = True) -> CompetitorEvent:
        """The event as kept: the existing one, with the new evidence, when it is the same move.

        With `merge=False` only an exact repeat joins an existing event.
        """
        return self.store_events([event], merge=merge)[0]

    def store_events(self, events: Iterable[CompetitorEvent], *, merge: bool = True) -> list[CompetitorEvent]:
        from rivalog.memory.record import intake

        return intake.store(self.database, self.encoder, events, merge)

    # Reading

    def get_history(
        self,
        competitor: str | None = None,
        event_type: EventType | str | None = None,
        *,
        subtype: str | None = None,
        since: DayLike = None,
        until: DayLike = None,
        days: int | None = None,
        as_of: DayLike = None,
        limit: int | None = None,
        include_retracted: bool = False,
    ) -> list[CompetitorEvent]:
        """Exactly the events that match, newest first. Ranges include both ends."""
        wanted = EventFilter.of(
            self.clock(as_of), competitor, event_type, subtype, since, until, days, include_retracted
        )
        return self.select(wanted, limit)

    def search_memory(
        self,
        query: str,
        competitor: str | None = None,
        event_type: EventType | str | None = None,
        *,
        subtype: str | None = None,
        since: DayLike = None,
        until: DayLike = None,
        days: int | None = None,
        as_of: DayLike = None,
        limit: int | None = 10,
        include_retracted: bool = False,
    ) -> list[CompetitorEvent]:
        """The events nearest the query by meaning, keywords and type, best first. The filters are exact."""
        wanted = EventFilter.of(
            self.clock(as_of), competitor, event_type, subtype, since, until, days, include_retracted
        )
        return self.search(query, wanted, 10 if limit is None else limit)

    @property
    def search_notice(self) -> str | None:
        """Why this thread's last search went without the mirror. None if nothing failed."""
        return getattr(self._this_thread, "notice", None)

    def get_event(self, event_id: str, *, as_of: DayLike = None) -> CompetitorEvent:
        with self.database.reading():
            return events.require(self.database, event_id, self.clock(as_of))

    def get_events(self, event_ids: Iterable[str], *, as_of: DayLike = None) -> dict[str, CompetitorEvent]:
        """Those of the events that are known on the day, by id."""
        with self.database.reading():
            return events.by_id(self.database, event_ids, self.clock(as_of))

    def get_records(self, event_id: str, *, as_of: DayLike = None) -> list[Record]:
        """The reports and repairs behind an event, in the order written."""
        day = self.clock(as_of)
        with self.database.reading():
            return log.history(self.database, events.require(self.database, event_id, day).id, day)

    def get_snapshot(self, snapshot_id: str) -> str | None:
        """The text that a piece of evidence quotes."""
        return snapshots.texts(self.database, [snapshot_id]).get(snapshot_id)

    def get_document(self, snapshot_id: str) -> Document | None:
        """A snapshot with its address, its day and its publisher."""
        found = snapshots.documents(self.database, schema.snapshots.c.id == one_line(snapshot_id))
        return next(iter(found), None)

    def get_documents(
        self, topic: str | None = None, competitor: str | None = None, *, as_of: DayLike = None
    ) -> list[Document]:
        """All that was read of a competitor, or else of a topic's or of everyone, oldest first."""
        names = [each.name for each in self.watchlists.get(topic).competitors] if topic else []
        if topic and not names:
            return []
        with self.database.reading():
            known = snapshots.admitted(self.database, [competitor] if competitor else names, clock(as_of))
            return snapshots.documents(self.database, known)

    def get_profile(self, competitor: str, *, as_of: DayLike = None) -> Profile:
        with self.database.reading():
            return events.profile(self.database, competitor, self.clock(as_of), self._profile_days)

    def get_competitors(self) -> list[Competitor]:
        return list(directory.everyone(self.database).values())

    def get_competitor(self, name: str) -> Competitor:
        """Whoever the name or alias stands for. An unknown one is an error that offers the nearest."""
        with self.database.reading():
            known = directory.require(self.database, name)
            return directory.everyone(self.database, [known.id])[known.id]

    # Strategy and predictions

    def get_strategy(self, competitor: str, *, as_of: DayLike = None) -> Strategy:
        return self.forecasts.strategy(competitor, self.clock(as_of))

    def get_predictions(
        self,
        competitor: str | None = None,
        status: PredictionStatus | str | None = None,
        *,
        as_of: DayLike = None,
    ) -> list[Prediction]:
        """Newest first, each with its latest grade."""
        wanted = None if status is None else PredictionStatus(status)
        standings = self.forecasts.graded(self.clock(as_of), None if competitor is None else [competitor])
        return [each.prediction for each in standings if wanted in (None, each.prediction.status)]

    def add_prediction(self, prediction: Prediction, *, as_of: DayLike = None) -> Prediction:
        """Freeze a prediction. One that cites no event, or an unknown one, is refused."""
        with as_input_error():
            return self.forecasts.add(Prediction.model_validate(prediction), self.clock(as_of))

    def update_prediction_status(
        self, prediction_id: str, status: PredictionStatus | str, *, reason: str = "", as_of: DayLike = None
    ) -> Prediction:
        """Overrule the grade. It stands until it is set back to "pending"."""
        grade = Grade(status=PredictionStatus(status), reason=reason or "A person settled it.")
        return self.forecasts.overrule(prediction_id, grade, self.clock(as_of))

    # Repair

    def correct_event(
        self, event_id: str, *, reason: str = "", as_of: DayLike = None, **changes: Any
    ) -> CompetitorEvent:
        with self._repairing(self.clock(as_of), reason) as repairs:
            return repairs.correct(event_id, changes)

    def retract_event(self, event_id: str, *, reason: str = "", as_of: DayLike = None) -> CompetitorEvent:
        return self.correct_event(event_id, reason=reason, as_of=as_of, status=Status.RETRACTED)

    def restore_event(self, event_id: str, *, reason: str = "", as_of: DayLike = None) -> CompetitorEvent:
        """Take back a retraction."""
        with self._repairing(self.clock(as_of), reason) as repairs:
            return repairs.restore(event_id)

    def merge_events(
        self, kept_id: str, other_id: str, *, reason: str = "", as_of: DayLike = None
    ) -> CompetitorEvent:
        with self._repairing(self.clock(as_of), reason) as repairs:
            return repairs.merge(kept_id, other_id)

    def split_event(
        self, event_id: str, reports: Sequence[int | str], *, reason: str = "", as_of: DayLike = None
    ) -> CompetitorEvent:
        """Part some reports, each named by its address or its number from 1. Returns their event.

        It is a new one, unless the split parts what a merge joined: then both are as they were before that.
        """
        with self._repairing(self.clock(as_of), reason) as repairs:
            return repairs.split(event_id, reports)

    def rename_competitor(self, competitor: str, name: str) -> Competitor:
        with as_input_error():
            name = Competitor(name=name).name
        with self._repairing(self.clock()) as repairs:
            repairs.rename_competitor(competitor, name)
        return self.get_competitor(name)

    def merge_competitors(self, other: str, into: str) -> Competitor:
        """Make two competitors one. The names of `other` go on standing for `into`."""
        with self._repairing(self.clock()) as repairs:
            repairs.merge_competitors(other, into)
        return self.get_competitor(into)

    def forget(self, competitor: str) -> int:
        """Erase a competitor for good, from the file itself. Returns how many events went with it."""
        from rivalog.memory.record import erasure

        with self.database.writing():
            erased = erasure.forget(self.database, directory.require(self.database, competitor))
        try:
            self.database.scrub()
        except StoreError as error:
            raise StoreError(
                f"The competitor is erased, but traces of it stay in the database's files. {error} "
                "`rivalog doctor --compact` then removes them."
            ) from error
        finally:
            self._follow_erasure()
        return erased
