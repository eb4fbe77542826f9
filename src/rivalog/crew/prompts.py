"""What an agent is shown of memory, whether or not it calls the tool. Its size is bounded."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from rivalog.domain.documents import Document
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.narration import shortened
from rivalog.domain.passages import Passage
from rivalog.domain.profiles import Profile
from rivalog.language.verify.instructions import without_orders
from rivalog.pipeline.engine import BriefingContext
from rivalog.pipeline.memory import by_importance
from rivalog.pipeline.operations import compact

T = TypeVar("T")

MOST_NEWS = 24
_ID_LENGTH = 8
_MOST_COMPETITORS = 6


def within(size: int, rows: list[Any]) -> list[Any]:
    kept = next(batches(rows, len(rows), size, lambda row: len(str(row))), [])
    return kept if kept == rows else [*kept, f"{len(rows) - len(kept)} more did not fit. Ask more narrowly."]


def batches(items: Sequence[T], most: int, room: int, size: Callable[[T], int]) -> Iterator[list[T]]:
    batch: list[T] = []
    for item in items:
        if batch and (len(batch) >= most or sum(map(size, [*batch, item])) > room):
            yield batch
            batch = []
        batch.append(item)
    if batch:
        yield batch


def _shown_profile(profile: Profile) -> dict[str, object]:
    """With the evidence for each value, so that no default passes for knowledge."""
    values = {name: str(each) for name, each in profile.readings.items()}
    return {"total_events": profile.total_events, **values}


def shown_event(event: CompetitorEvent, *, quoted: bool = False) -> dict[str, Any]:
    shown = {name: value for name, value in compact(event).items() if name != "url"}
    shown["title"] = without_orders(shown["title"])
    if source := next((item.snapshot_id for item in event.evidence if item.snapshot_id), None):
        shown["source"] = source[:_ID_LENGTH]
    quotes = (item.quote for item in event.evidence if item.quote not in ("", event.title))
    quote = next(quotes, event.description)
    return shown | ({"quote": shortened(without_orders(quote[:2_000]), 450)} if quoted and quote else {})


def shown_passage(passage: Passage) -> dict[str, Any]:
    shown = passage.model_dump(mode="json", include={"competitor", "published", "title", "heading"})
    quoted = {"quote": without_orders(passage.quote), "source": passage.snapshot_id[:_ID_LENGTH]}
    return {name: without_orders(value) for name, value in shown.items() if value} | quoted


def document_parts(document: Document, size: int) -> list[dict[str, Any]]:
    """The whole of it, less whatever it says to agents, cut between lines into parts of about `size`."""
    fields = document.model_dump(mode="json", include={"url", "published", "publisher"}, exclude_none=True)
    text, parts = without_orders(document.text), []
    while len(text) > size:
        line, sentence = text.rfind("\n", size // 2, size), text.rfind(". ", size // 2, size) + 1
        end = line if line > 0 else sentence or size
        parts.append(text[:end])
        text = text[end:]
    return [
        {"title": without_orders(document.title)[:300], **fields, "text": part}
        | ({"part": f"{number} of {len(parts) + 1}"} if parts else {})
        for number, part in enumerate([*parts, text], 1)
    ]


def who_moved(events: Iterable[CompetitorEvent]) -> list[str]:
    return list(dict.fromkeys(event.competitor for event in events))[:_MOST_COMPETITORS]


def history_of(name: str, context: BriefingContext, most: int) -> list[dict[str, Any]]:
    """Its latest moves and its weightiest, newest first, without the news that is shown anyway."""
    shown = {event.id for event in context.news[:MOST_NEWS]}
    own = [event for event in context.history if event.competitor == name and event.id not in shown]
    latest = own[: most // 2]
    chosen = latest + by_importance(own[most // 2 :])[: most - len(latest)]
    return [shown_event(event) for event in sorted(chosen, key=lambda event: event.date, reverse=True)]


def recalled(
    context: BriefingContext, room: int, background: Sequence[CompetitorEvent] = ()
) -> dict[str, Any]:
    """In about `room` characters."""
    news = context.news[: min(MOST_NEWS, room // 1_200)]
    names = who_moved([*news, *context.filed])
    material = {
        "topic": context.topic.name,
        "today": context.as_of,
        "our_company": own.name if (own := context.topic.own) else None,
        "about_us": shortened(context.topic.about, 1_000),
        "news": [shown_event(event, quoted=True) for event in news],
        "profiles": {name: _shown_profile(context.profiles[name]) for name in names},
        "history": {name: history_of(name, context, min(6, room // 3_000)) for name in names},
        "background": [shown_event(event, quoted=True) for event in background[: room // 3_000]],
    }
    return {name: value for name, value in material.items() if value}
