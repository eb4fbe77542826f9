"""Listing, searching and correcting events."""

from collections.abc import Iterable
from typing import Any

from rivalog.domain.errors import InputError
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.queries import EventFilter
from rivalog.domain.vocabulary import LenientEnum
from rivalog.language.text.money import parse_money
from rivalog.memory.overview import Overview
from rivalog.memory.store import HindsightStore

_OTHER_NAMES = {"type": "event_type", "impact": "impact_score"}
_OPTIONS = ("reason", "as_of")


def typed_changes(assignments: Iterable[str]) -> dict[str, Any]:
    """From "amount=$28M" to the fields that it sets."""
    changes: dict[str, Any] = {}
    for assignment in assignments:
        field, equals, value = (part.strip() for part in assignment.partition("="))
        name = _OTHER_NAMES.get(LenientEnum.normalised(field), LenientEnum.normalised(field))
        if not equals or name in (*_OPTIONS, "event_id"):
            raise InputError(f"{assignment!r} is not FIELD=VALUE. Write, for example, date=2026-03-02.")
        if name in ("amount", "previous_amount") and (money := parse_money(value)):
            changes |= {name: money.amount, "currency": money.currency}
        elif name in ("amount", "previous_amount") and value:
            changes[name] = _figure(value)
        else:
            changes[name] = value or None
    return changes


def _figure(text: str) -> float:
    """Such as "7.5M" or "7,500,000", which leave the currency as it is."""
    money = parse_money(f"${text}")
    if money is None or money.end <= len(text):
        raise InputError(f"{text!r} is not an amount. Write, say, 7.5M, 7,500,000 or €7.5 million.")
    return money.amount


def events(
    store: HindsightStore, wanted: EventFilter, offset: int, limit: int
) -> tuple[list[CompetitorEvent], int]:
    return Overview(store.database).events(wanted, offset, limit), store.count(wanted)


def select(store: HindsightStore, wanted: EventFilter, limit: int | None = None) -> list[CompetitorEvent]:
    return store.select(wanted, limit)


def count(store: HindsightStore, wanted: EventFilter) -> int:
    return store.count(wanted)


def search(
    store: HindsightStore, query: str, wanted: EventFilter, limit: int
) -> tuple[list[CompetitorEvent], list[str]]:
    """The events, best first, and what the search had to do without."""
    found, problem = store.search(query, wanted, limit), store.encoder.problem
    no_encoder = problem and f"Searched by keywords only: the encoder was not used, because {problem}."
    return found, [notice for notice in (store.search_notice, no_encoder) if notice]


def require_known(store: HindsightStore, wanted: EventFilter) -> None:
    """A misspelt name is an error that offers the nearest, not an empty result."""
    for name in wanted.competitors:
        store.get_competitor(name)
