"""Reading the four-file memory folder that earlier CrewAI pipelines keep."""

import datetime as dt
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel

from rivalog.domain.base import as_input_error, one_line
from rivalog.domain.errors import InputError
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.names import name_key
from rivalog.domain.predictions import Engine, PredictionStatus
from rivalog.domain.queries import EventFilter
from rivalog.language.tabular.cells import TableRow
from rivalog.language.tabular.headings import Headings
from rivalog.memory.analysis.forecasts import ForecastLog
from rivalog.memory.database import Database
from rivalog.memory.record import directory, events
from rivalog.memory.transfer.folder import judgements
from rivalog.memory.transfer.folder.judgements import EventFinder, OldPrediction, OldStrategy
from rivalog.memory.transfer.parsing import json_rows
from rivalog.memory.transfer.report import ImportReport, Notes

EVENTS, PROFILES = "events.jsonl", "profiles.json"
STRATEGIES, PREDICTIONS = "strategies.json", "predictions.json"

Old = TypeVar("Old", bound=BaseModel)


class FolderReader:
    def __init__(self, path: Path, report: ImportReport, notes: Notes, today: dt.date) -> None:
        if not any((path / name).is_file() for name in (EVENTS, STRATEGIES, PREDICTIONS)):
            raise InputError(
                f"{path} is not a memory folder: it has no {EVENTS}. Name one that has, or a file."
            )
        self._path, self._report, self._notes, self._today = path, report, notes, today
        self._latest: dict[str, dt.date] = {}
        self._strategies: list[tuple[OldStrategy, Any]] = []
        self._predictions: list[tuple[OldPrediction, Any]] = []

    def rows(self, headings: Headings) -> Iterator[TableRow]:
        """Without a torn last line, which is what a crash leaves and was never a whole record."""
        last = None
        for item in json_rows.read_items(self._path / EVENTS) if (self._path / EVENTS).exists() else ():
            if last:
                yield json_rows.row_of(*last, headings)
            last = item
        if last and isinstance(last[1], json_rows.Unreadable):
            self._report.read += 1
            self._report.skipped += 1
            self._report.notes.append(f"The last line of {EVENTS}, line {last[0]}, is torn and was left out")
        elif last:
            yield json_rows.row_of(*last, headings)

    def notice(self, event: CompetitorEvent) -> None:
        if event.date <= self._today:
            key = name_key(event.competitor)
            self._latest[key] = max(event.date, self._latest.get(key, event.date))

    def check(self) -> None:
        for line, item in self._items(STRATEGIES):
            by_competitor = isinstance(item, dict) and not isinstance(item.get("competitor"), str)
            for name, entry in item.items() if by_competitor else [(None, item)]:
                self._report.strategies.read += 1
                self._strategies += self._checked(OldStrategy, STRATEGIES, line, entry, name)
        for line, item in self._items(PREDICTIONS):
            self._report.predictions.read += 1
            self._predictions += self._checked(OldPrediction, PREDICTIONS, line, item, None)
        if (self._path / PROFILES).exists():
            self._report.notes.append(f"{PROFILES} was not read, as profiles are worked out from the events")

    def store(self, db: Database) -> None:
        finder = cache(lambda name: EventFinder(db, name, self._today))
        for strategy, original in sorted(self._strategies, key=lambda pair: self._day(pair[0].last_updated)):
            self._store_strategy(db, strategy, original, finder(strategy.competitor))
        made = [self._day(old.created_at) for old, _ in self._predictions]
        last_written = max([*self._latest.values(), *made], default=self._today)
        for old, original in self._predictions:
            prediction = judgements.prediction_from(old, finder(old.competitor), self._day(old.created_at))
            is_own = prediction is old.rivalog
            status = prediction.status if is_own and old.status is PredictionStatus.PENDING else old.status
            id_, is_new = judgements.keep_prediction(db, prediction, status, last_written)
            if not is_new:
                continue
            self._report.predictions.new += 1
            if not is_own:
                day = self._day(old.created_at)
                judgements.keep_original(db, old.competitor, judgements.PREDICTION, id_, day, original)
            self._notes[
                "Open predictions with no condition that code can check have no deadline, and stay pending "
                "until you settle them with `rivalog settle`"
            ] += prediction.subtype == judgements.FOR_A_PERSON and status is PredictionStatus.PENDING
            self._notes[
                "Predictions whose evidence names no stored event are kept, but no briefing can cite them"
            ] += not prediction.event_ids
            self._notes["Predictions with no created_at are dated today"] += not old.created_at

    def _store_strategy(self, db: Database, old: OldStrategy, original: Any, finder: EventFinder) -> None:
        # The folder still held this view when it took in its last event.
        day = max(self._day(old.last_updated), self._latest.get(name_key(old.competitor), dt.date.min))
        strategy = judgements.strategy_from(old, finder, day)
        if strategy.engine is Engine.EMBEDDED:
            self._notes["Strategies that rivalog worked out are worked out again from the events"] += 1
            return
        held = judgements.originals(db, old.competitor, judgements.STRATEGY, dt.date.max)
        named = strategy.model_copy(update={"competitor": directory.get_or_add(db, strategy.competitor).name})
        if original in held.values() or named in ForecastLog(db).strategy_versions(
            named.competitor, dt.date.max
        ):
            return
        ForecastLog(db).write_strategy(named)
        self._report.strategies.new += 1
        if strategy is not old.rivalog:
            target = judgements.mark(strategy)
            judgements.keep_original(db, old.competitor, judgements.STRATEGY, target, day, original)
        later = EventFilter.of(self._today, old.competitor, since=strategy.assessed_on + dt.timedelta(days=1))
        self._notes[
            "Strategies older than the store's latest events show under `rivalog strategy --versions`"
        ] += bool(events.count(db, later))

    def _items(self, name: str) -> Iterator[tuple[int, Any]]:
        try:
            if (self._path / name).exists():
                yield from json_rows.read_items(self._path / name)
        except InputError as error:
            self._report.bad(name, 1, f"{error} Nothing after that point in {name} can be read.")

    def _checked(
        self, model: type[Old], file: str, line: int, entry: Any, name: str | None
    ) -> list[tuple[Old, Any]]:
        try:
            if not isinstance(entry, dict):
                raise InputError(entry if isinstance(entry, json_rows.Unreadable) else "not an object.")
            # What is kept must be JSON that either database takes.
            original = json.loads(
                json.dumps(entry).replace("\\\\", "\\u005c").replace("\\u0000", ""), parse_constant=str
            )
            fields = {key: value for key, value in _without_nulls(entry).items() if value != ""}
            with as_input_error():
                return [(model.model_validate(fields | ({"competitor": name} if name else {})), original)]
        except InputError as error:
            self._report.bad(file, line, one_line(f"{name[:60] + ': ' if name else ''}{error}")[:600])
            return []

    def _day(self, moment: dt.datetime | None) -> dt.date:
        """A time with no zone is UTC, and its day is the one written."""
        return min(max(moment.date(), dt.date(1900, 1, 1)), self._today) if moment else self._today


def _without_nulls(entry: dict[str, Any]) -> dict[str, Any]:
    fields = {key: value for key, value in entry.items() if value is not None}
    if isinstance(periods := fields.get("timeline"), list):
        fields["timeline"] = [_without_nulls(each) if isinstance(each, dict) else each for each in periods]
    return fields
