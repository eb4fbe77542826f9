"""The six memory operations that agents are given, whether through CrewAI or MCP.

Each returns a small JSON-able reply that carries event ids, or raises a `RivalogError` that says what to
do instead. `as_of` is the day that they see, by default today.
"""

import datetime as dt
from collections.abc import Mapping
from typing import Any

from rivalog.domain.base import as_input_error
from rivalog.domain.errors import InputError
from rivalog.domain.events import CompetitorEvent, scored_by_model
from rivalog.domain.names import unknown
from rivalog.domain.narration import shortened
from rivalog.domain.queries import EventFilter
from rivalog.memory.store import DayLike, HindsightStore

Reply = dict[str, Any]

MOST_ROWS = 100
_PARTICULARS = {
    "direction", "amount", "previous_amount", "currency", "unit", "percent",
    "counterparty", "role", "subtype", "subject", "stage", "plan", "region",
}  # fmt: skip
_REQUIRED = ("competitor", "event_type", "date", "title")
_EVENT_FIELDS = [
    *(n for n in CompetitorEvent.model_fields if n not in ("id", "impact_basis")),
    "url",
    "quote",
]
_MOST_IDS = 8


def store_event(store: HindsightStore, fields: Mapping[str, Any], *, as_of: DayLike = None) -> Reply:
    """`fields` are those of a `CompetitorEvent`; `url` and `quote` are short for one piece of evidence."""
    event = event_from(fields, store.clock(as_of))
    known = store.count(EventFilter.of(dt.date.max, event.competitor))
    kept = store.store_event(event)
    is_new = store.count(EventFilter.of(dt.date.max, event.competitor)) > known
    return {"stored": "new event" if is_new else "evidence for an existing event", "event": compact(kept)}


def get_history(
    store: HindsightStore,
    competitor: str | None = None,
    event_type: str | None = None,
    *,
    since: DayLike = None,
    until: DayLike = None,
    days: int | None = None,
    limit: int = 20,
    as_of: DayLike = None,
) -> Reply:
    """Exactly the events that match, newest first. `total` counts those beyond the limit too."""
    wanted = EventFilter.of(
        store.clock(as_of), _known(store, competitor), event_type, None, since, until, days
    )
    events, total = store.select(wanted, _checked(limit)), store.count(wanted)
    reply: Reply = {"total": total, "events": [compact(event) for event in events]}
    if total > len(events):
        reply["note"] = f"These are the newest {len(events)}. Narrow by event_type, or page back with until."
    return reply


def get_profile(store: HindsightStore, competitor: str, *, as_of: DayLike = None) -> Reply:
    profile = store.get_profile(_one(store, competitor), as_of=as_of)
    basis = {name: ids[:_MOST_IDS] for name, ids in profile.basis.items() if ids}
    return profile.model_dump(mode="json", exclude_none=True) | {"basis": basis}


def search_memory(
    store: HindsightStore,
    query: str,
    competitor: str | None = None,
    event_type: str | None = None,
    *,
    since: DayLike = None,
    until: DayLike = None,
    days: int | None = None,
    limit: int = 10,
    as_of: DayLike = None,
) -> Reply:
    """The events nearest the query in meaning, best first."""
    if not query.strip():
        raise InputError("search_memory needs a query, such as 'price cuts'.")
    wanted = EventFilter.of(
        store.clock(as_of), _known(store, competitor), event_type, None, since, until, days
    )
    reply: Reply = {"events": [compact(event) for event in store.search(query, wanted, _checked(limit))]}
    if store.search_notice:
        reply["note"] = store.search_notice
    return reply


def get_strategy(store: HindsightStore, competitor: str, *, as_of: DayLike = None) -> Reply:
    strategy = store.get_strategy(_one(store, competitor), as_of=as_of)
    timeline = [
        {"period": each.period, "strategy": each.strategy, "event_ids": each.event_ids[-_MOST_IDS:]}
        for each in strategy.timeline[-8:]
    ]
    reply = strategy.model_dump(mode="json", exclude_none=True)
    return reply | {"event_ids": strategy.event_ids[-_MOST_IDS:], "timeline": timeline}


def get_predictions(
    store: HindsightStore,
    competitor: str | None = None,
    status: str | None = None,
    *,
    limit: int = 20,
    as_of: DayLike = None,
) -> Reply:
    """Newest first."""
    found = store.get_predictions(_known(store, competitor), status, as_of=as_of)
    shown = {"id", "competitor", "statement", "event_type", "probability", "base_rate", "made_on", "deadline"}
    shown |= {"event_ids", "status", "settled_by"}
    rows = [
        each.model_dump(mode="json", include=shown, exclude_none=True) for each in found[: _checked(limit)]
    ]
    return {"total": len(found), "predictions": rows}


def compact(event: CompetitorEvent) -> Reply:
    return {
        "id": event.id,
        "competitor": event.competitor,
        "event_type": event.event_type.value,
        "date": event.date.isoformat(),
        "title": shortened(event.title, 200),
        "impact_score": event.impact_score,
        **({} if event.is_fact else {"status": event.status.value}),
        **event.model_dump(mode="json", include=_PARTICULARS, exclude_none=True),
        **({"url": event.evidence_urls[0][:300]} if event.evidence_urls else {}),
    }


def event_from(fields: Mapping[str, Any], today: dt.date) -> CompetitorEvent:
    """An agent's score is a model's, so it stays near the rule's."""
    given = {name: value for name, value in fields.items() if value not in (None, "") and name != "id"}
    if stray := [name for name in given if name not in _EVENT_FIELDS]:
        raise InputError(unknown("field", stray[0], _EVENT_FIELDS))
    if missing := [name for name in _REQUIRED if name not in given]:
        raise InputError(f"store_event needs {', '.join(missing)}. It takes at least {', '.join(_REQUIRED)}.")
    if source := {name: given.pop(name) for name in ("url", "quote") if name in given}:
        urls = given.get("evidence_urls")
        first_url = {"url": urls[0]} if isinstance(urls, list) and urls else {}
        others = given.get("evidence", [])
        given["evidence"] = [first_url | source, *others] if isinstance(others, list) else others
    with as_input_error():
        event = CompetitorEvent.model_validate(given)
    if event.date > today:
        raise InputError(f"{event.date} is after {today}. Give the day the move was made or announced.")
    return scored_by_model(event, event.impact_score) if "impact_score" in given else event


def _known(store: HindsightStore, competitor: str | None) -> str | None:
    return store.get_competitor(competitor).name if competitor else None


def _one(store: HindsightStore, competitor: str) -> str:
    if name := _known(store, competitor):
        return name
    names = ", ".join(each.name for each in store.get_competitors()[:15]) or "nobody yet"
    raise InputError(f"Name a competitor. Memory holds {names}.")


def _checked(limit: int) -> int:
    if limit < 1:
        raise InputError(f"The limit must be from 1 to {MOST_ROWS}, not {limit}.")
    return min(limit, MOST_ROWS)
