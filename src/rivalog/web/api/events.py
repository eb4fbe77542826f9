"""Events, the records and snapshots behind them, and adding to them."""

import datetime as dt
from typing import Any, Self

from pydantic import Field, model_validator

from rivalog.app import history, ingest
from rivalog.domain.base import Day, Line, Model
from rivalog.domain.errors import InputError, NotFoundError
from rivalog.domain.event_log import RecordKind, current_reports
from rivalog.domain.events import CompetitorEvent, Name
from rivalog.web.api.parameters import AsOf, Body, Page, Wanted, Window
from rivalog.web.api.routing import subject
from rivalog.web.context import Config, Store

router = subject("events")


class EventRecord(Model):
    kind: RecordKind
    number: int | None = Field(description="Of a report that stands. `split` takes it.")
    known_on: dt.date
    event: CompetitorEvent = Field(description="The report; for a repair, the event as it left it.")
    detail: dict[str, Any]


class Snapshot(Model):
    id: str
    text: str


class NewEvent(CompetitorEvent, Body):
    """Only competitor, type, date and title are required."""


class NewDocument(Body):
    """An article by its address, or a note by its text."""

    url: Line | None = Field(None, description="It must be a public address.")
    text: str | None = Field(None, description="A note, whose first line is its title; or a page's HTML.")
    competitors: list[Name] = Field([], max_length=100, description="The default is everyone in memory.")
    publisher: Name | None = Field(None, description="The competitor whose own post it is.")
    published: Day | None = Field(None, description="Its day, if it does not say.")

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.url is None) == (self.text is None):
            raise InputError("Give either a url or a text.")
        return self


class KeptEvents(Model):
    events: list[CompetitorEvent]


@router.get("/events")
def get_history(store: Store, wanted: Wanted, window: Window) -> Page[CompetitorEvent]:
    """Exactly the events that match, newest first."""
    return window.holding(*history.events(store, wanted, window.offset, window.limit))


@router.post("/events")
def store_event(store: Store, event: NewEvent, merge: bool = True) -> CompetitorEvent:
    """The event as kept: the existing one, with the new evidence, when it is the same move.

    With `merge=false` only an exact repeat joins an existing event.
    """
    return store.store_event(event, merge=merge)


@router.get("/events/{event_id}")
def get_event(store: Store, as_of: AsOf, event_id: Line) -> CompetitorEvent:
    """One that was merged away answers as the event it joined."""
    return store.get_event(event_id, as_of=as_of)


@router.get("/events/{event_id}/records")
def get_records(store: Store, as_of: AsOf, window: Window, event_id: Line) -> Page[EventRecord]:
    """The reports and repairs behind an event, in the order written."""
    records = store.get_records(event_id, as_of=as_of)
    numbers = {report.seq: number for number, report in enumerate(current_reports(records), 1)}
    shown = [
        EventRecord(
            kind=r.kind, number=numbers.get(r.seq), known_on=r.known_on, event=r.event, detail=dict(r.detail)
        )
        for r in records
    ]
    return window.of(shown)


@router.get("/snapshots/{snapshot_id}")
def get_snapshot(store: Store, snapshot_id: Line) -> Snapshot:
    """The stored text in which a quote stands word for word."""
    if (text := store.get_snapshot(snapshot_id)) is None:
        raise NotFoundError(f"No snapshot {snapshot_id!r} is stored. An event's evidence gives the id.")
    return Snapshot(id=snapshot_id, text=text)


@router.post("/documents")
def add_document(store: Store, settings: Config, as_of: AsOf, given: NewDocument) -> KeptEvents:
    """Read one article or note into memory, as research would. It may hold no event."""
    if given.url is not None:
        document = ingest.fetch_document(given.url, settings, trusted=False)
    else:
        document = ingest.document_from((given.text or "").encode(errors="replace"))
    document = document.model_copy(
        update=given.model_dump(include={"publisher", "published"}, exclude_none=True)
    )
    names = [*given.competitors, *filter(None, [given.publisher])]
    return KeptEvents(events=ingest.add_document(store, document, as_of, names))
