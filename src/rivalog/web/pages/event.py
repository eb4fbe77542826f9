"""One event: its evidence and history, the quote in its snapshot, and its repair."""

from typing import Any

from starlette.responses import Response

from rivalog.app.history import typed_changes
from rivalog.app.views import quotes
from rivalog.app.views.events import possible_twins, separable
from rivalog.domain.base import clean_text
from rivalog.domain.errors import InputError, NotFoundError
from rivalog.domain.event_log import current_reports
from rivalog.web.pages.desk import Desk
from rivalog.web.pages.forms import altered
from rivalog.web.pages.page import page


def changes_typed(desk: Desk) -> dict[str, Any]:
    changes = [f"{name}={value}" for name, value in altered(desk.form).items() if name != "reason"]
    if not changes:
        raise InputError("Nothing was changed. Edit the field that is wrong, then save.")
    return typed_changes(changes)


@page("/event")
def details(desk: Desk) -> Response:
    event = desk.store.get_event(desk.asked("id"), as_of=desk.as_of)
    desk.competitor(event.competitor)
    records = desk.store.get_records(event.id, as_of=desk.as_of)
    return desk.show(
        "event.html",
        event=event,
        records=records,
        reports=current_reports(records),
        parts=separable(records),
        twins=possible_twins(desk.store, event, desk.as_of) if desk.can_write else [],
    )


@details.action
def correct(desk: Desk) -> Response:
    changes = changes_typed(desk)
    desk.store.correct_event(desk.typed("item"), reason=desk.typed("reason"), as_of=desk.today, **changes)
    return desk.back("corrected")


@details.action
def dismiss(desk: Desk) -> Response:
    event = desk.store.retract_event(desk.typed("item"), as_of=desk.today)
    return desk.back("dismissed", undo=event.id)


@details.action
def restore(desk: Desk) -> Response:
    desk.store.restore_event(desk.typed("item"), as_of=desk.today)
    return desk.back("restored")


@details.action
def merge(desk: Desk) -> Response:
    desk.store.merge_events(desk.typed("item"), desk.typed("other"), as_of=desk.today)
    return desk.back("merged")


@details.action
def split(desk: Desk) -> Response:
    parted = desk.store.split_event(desk.typed("item"), desk.typed("report").split(), as_of=desk.today)
    return desk.back("split", id=parted.id, as_of=None)


@page("/quote")
def quotation(desk: Desk) -> Response:
    """From a briefing, the quote is the one that it cited, whatever has become of the event since."""
    briefing = desk.briefing(desk.asked("briefing")) if desk.asked("briefing") else None
    document, event = (
        quotes.stored_copy(desk.store, desk.asked("snapshot"), desk.as_of, desk.known_then),
        None,
    )
    if words := clean_text(desk.request.query_params.get("words", "")):  # with its line breaks
        evidence = [document.cite(words)] if document and words in document.snapshot else []
    else:
        cited = [event for event in briefing.events if event.id == desk.asked("event")] if briefing else []
        event = cited[0] if cited else desk.store.get_event(desk.asked("event"), as_of=desk.as_of)
        desk.competitor(event.competitor)
        evidence = [item for item in event.evidence if item.snapshot_id == desk.asked("snapshot")]
    if not evidence or document is None:
        raise NotFoundError("No copy of that source is stored. The page that cites it links to the original.")
    return desk.show(
        "quote.html",
        event=event,
        evidence=evidence[0],
        excerpt=quotes.excerpt(
            document.snapshot, [item.quote for item in evidence], bool(desk.asked("whole"))
        ),
        difference=event and quotes.difference(desk.store, event, evidence[0], desk.as_of),
        briefing=briefing,
    )
