"""An event, and a filter, in Vectorize Hindsight's terms."""

import datetime as dt
from collections.abc import Iterable
from typing import Any

from rivalog.domain.base import digest
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.queries import EventFilter
from rivalog.language.search.texts import meaning_text

Item = dict[str, Any]


def item_for(event: CompetitorEvent, competitor_id: int) -> Item:
    """All that leaves the store. Its digest tells whether the server's copy is still right."""
    item = {
        "document_id": event.id,
        "content": meaning_text(event),
        "timestamp": dt.datetime.combine(event.date, dt.time(), dt.UTC),
        "tags": [f"competitor:{competitor_id}", f"type:{event.event_type}", f"status:{event.status}"],
        "entities": [{"text": name} for name in (event.competitor, event.counterparty) if name],
        # Otherwise the server takes NeuroCode for NeuraCode.
        "resolve_entities": False,
    }
    return item | {"metadata": {"digest": digest(item)}}


def digest_of(item: Item) -> str:
    return str(item["metadata"]["digest"])


def tag_groups(wanted: EventFilter, competitor_ids: Iterable[int]) -> list[Item]:
    """Every group must match. They only save the server from offering what the store would drop."""
    groups = (
        [f"competitor:{each}" for each in competitor_ids],
        [f"type:{each}" for each in wanted.event_types],
        [f"status:{each}" for each in wanted.statuses],
    )
    return [{"tags": tags, "match": "any_strict"} for tags in groups if tags]
