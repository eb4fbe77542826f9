"""Keeps a run's audit trail as it goes, however it ends."""

import datetime as dt
import secrets
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import Self

from rivalog.domain.briefing import Briefing, Section
from rivalog.domain.errors import RivalogError, StoreError
from rivalog.domain.names import name_key
from rivalog.domain.runs import Ending, Run, StageTotals, Step, StepKind
from rivalog.memory.analysis.runs import Runs
from rivalog.memory.store import HindsightStore
from rivalog.pipeline.engine import RunRequest, Stage

_LONGEST = 500

Receipt = Callable[[Sequence[Section]], str | None]
"""Given the sections that were issued: where a proposal was kept, or None if it was not."""


class Trail:
    def __init__(self, store: HindsightStore, assignment: RunRequest, model: str | None = None) -> None:
        topic = store.watchlists.get(assignment.topic)
        self._runs = Runs(store.database)
        self._watched = [competitor.name for competitor in topic.competitors]
        self._names = {name_key(name): each.name for each in store.get_competitors() for name in each.names}
        self._run = Run(
            id=secrets.token_hex(4),
            topic=topic.name,
            as_of=assignment.as_of,
            engine="crew" if model else "embedded",
            model=model,
            started_at=dt.datetime.now(dt.UTC),
        )
        self.stage = Stage.DISCOVERY
        self._entered = time.monotonic()
        self._totals: dict[Stage, Counter[str]] = defaultdict(Counter)
        self._seconds: dict[Stage, float] = defaultdict(float)
        self._unsaved: list[tuple[Step, Collection[str]]] = []
        self._promised: list[tuple[Stage, str, Collection[str] | None, Receipt]] = []
        self._issued: Sequence[Section] = ()
        self._lock = threading.RLock()

    def __enter__(self) -> Self:
        self.save()
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if isinstance(error, Exception):
            self.note("error", str(error) if isinstance(error, RivalogError) else type(error).__name__)
            self._end("failed")
        elif error:
            self._end("interrupted")
        # The briefing, or the error on its way up, matters more than the record of it.
        with suppress(StoreError):
            self._settle()
        with suppress(StoreError):
            self.save()

    @property
    def totals(self) -> list[StageTotals]:
        with self._lock:
            return [
                StageTotals(stage=stage, seconds=round(seconds, 3), **self._totals[stage])
                for stage, seconds in self._seconds.items()
            ]

    def enter(self, stage: Stage) -> None:
        if stage is not self.stage:
            self.save()
            self.stage = stage
            self._charge_time()

    def note(self, kind: StepKind, text: str, detail: str = "", about: Collection[str] | None = None) -> None:
        """Forgetting any competitor that it is `about` (by default, all watched) or names will erase it."""
        step = Step(stage=self.stage, kind=kind, text=text[:_LONGEST], detail=detail[:_LONGEST])
        letters = name_key(f"{step.text} {step.detail} .")
        named = [name for key, name in self._names.items() if key in letters]
        with self._lock:
            self._unsaved.append((step, [*(self._watched if about is None else about), *named]))
            if kind in ("accepted", "rejected"):
                self._totals[self.stage][kind] += 1

    def promise(self, text: str, receipt: Receipt, about: Collection[str] | None = None) -> None:
        """A proposal that passed the check. It is accepted only if it is found stored when the run ends."""
        with self._lock:
            self._promised.append((self.stage, text, about, receipt))

    def spend(self, prompt_tokens: int, completion_tokens: int, calls: int = 1) -> None:
        with self._lock:
            self._totals[self.stage].update(
                model_calls=calls, prompt_tokens=prompt_tokens, completion_tokens=completion_tokens
            )

    def finish(self, briefing: Briefing) -> None:
        self._issued = briefing.sections
        self._end(briefing.status, briefing.id or None)

    def save(self) -> None:
        with self._lock:
            self._charge_time()
            self._runs.save(self._run.model_copy(update={"stages": self.totals}), self._unsaved)
            self._unsaved = []

    def _settle(self) -> None:
        self._charge_time()
        last = self.stage
        for stage, text, about, receipt in self._promised:
            self.stage = stage
            if (where := receipt(self._issued)) is None:
                self.note("rejected", text, "not used: it was not stored", about)
            else:
                self.note("accepted", text, where, about)
        self.stage = last

    def _end(self, status: Ending, briefing_id: str | None = None) -> None:
        self._run = self._run.model_copy(update={"status": status, "briefing_id": briefing_id})

    def _charge_time(self) -> None:
        now = time.monotonic()
        self._seconds[self.stage] += now - self._entered
        self._entered = now
