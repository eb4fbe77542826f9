"""A pricing page's changes, as people's repairs of their events leave them."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rivalog.domain import wording
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.price_changes import PlanChange, history
from rivalog.domain.pricing import Allowance, plan_key
from rivalog.domain.rewording import reworded
from rivalog.domain.vocabulary import Status
from rivalog.domain.watchlist import Observation
from rivalog.memory.overview import Overview
from rivalog.memory.store import HindsightStore


@dataclass(frozen=True)
class Overruled:
    """A figure that the page was read to show from one day until another, and that a person disputes."""

    change: PlanChange
    since: dt.date
    until: dt.date
    note: str
    is_dismissed: bool = False
    factor: float | None = None
    """Their figure as a multiple of the page's, if there is one."""

    def is_about(self, subject: str) -> bool:
        return _subject(self.change) == plan_key(subject)


class PriceLog:
    def __init__(
        self, store: HindsightStore, name: str, url: str, looks: Sequence[Observation], as_of: dt.date
    ) -> None:
        self.as_read, self._first_seen = history(looks), looks[0].day
        self.told: list[tuple[dt.date, list[str]]] = []
        """The days of the changes that stand, oldest first, with their sentences."""
        self.overruled: list[Overruled] = []
        repaired = Overview(store.database).corrected([name], as_of)[name] if self.as_read else []
        by_day = {
            item.published: (event, fields)
            for event, fields in repaired
            for item in event.evidence
            if (item.url or "").endswith(url)  # An archived capture's address ends in the page's own.
        }
        for day, changes in self.as_read:
            if day in by_day:
                self._add_repaired(day, changes, *by_day[day])
            else:
                self.told.append((day, [each.sentence for each in changes]))
        self.told.sort()

    def _add_repaired(
        self, day: dt.date, changes: list[PlanChange], event: CompetitorEvent, fields: set[str]
    ) -> None:
        """One event tells all the changes of a day, and its figures are those of the main one."""
        if not event.is_fact:
            verdict = "dismissed" if event.status is Status.RETRACTED else "marked unconfirmed"
            note = f"as read from the page; a person {verdict} the change of {wording.day(day)}"
            self.overruled += [
                Overruled(each, day, self._around(day, each)[1], note, True) for each in changes
            ]
            return
        main = next((each for each in changes if each.plan == event.subject), changes[0])
        sentences = [each.sentence for each in changes]
        if fields & {"amount", "previous_amount", "currency"}:
            sentences[changes.index(main)] = reworded(main.sentence, main, event)
            self.overruled += self._corrected(day, main, event)
        self.told.append((event.date if "date" in fields else day, sentences))

    def _corrected(self, day: dt.date, change: PlanChange, event: CompetitorEvent) -> Iterator[Overruled]:
        before, after = self._around(day, change)
        unit = "" if event.currency else f" {change.unit or ''}".rstrip()
        is_alike = change.currency == event.currency
        for read, given, since, until in (
            (change.previous_amount, event.previous_amount, before, day),
            (change.amount, event.amount, day, after),
        ):
            if given is not None and (given != read or not is_alike):
                said = wording.figure(given, event.currency) + unit
                note = f"as read from the page; a person corrected it to {said}"
                yield Overruled(
                    change, since, until, note, factor=given / read if read and is_alike else None
                )

    def _around(self, day: dt.date, change: PlanChange) -> tuple[dt.date, dt.date]:
        """The days of the change before this one and the change after it, to the same price or limit."""
        days = [on for on, some in self.as_read if _subject(change) in map(_subject, some)]
        before = max((on for on in days if on < day), default=self._first_seen)
        return before, min((on for on in days if on > day), default=dt.date.max)

    @property
    def notes(self) -> dict[str, str]:
        """By plan, what a person has said against the page as it is now."""
        return {each.change.plan: each.note for each in self.overruled if each.until == dt.date.max}

    def price_on(self, day: dt.date, plan: str, read: float | None) -> float | None:
        """None where a person has put it in doubt and given no other."""
        for each in reversed(self.overruled):
            if read is not None and each.is_about(plan) and each.since <= day < each.until:
                return None if each.factor is None else round(read * each.factor, 6)
        return read


def _subject(change: PlanChange) -> str:
    """As a fact names it: the plan, and for a limit what is counted."""
    is_limit = isinstance(change.shown, Allowance)
    return plan_key(f"{change.plan}: {change.unit}" if is_limit else change.plan)
