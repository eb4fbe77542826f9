"""Events: history, search, repair, import and export. A repair is known from `as_of` on."""

import datetime as dt
from typing import Annotated, Any, Literal, Self

from fastapi import Query, Response
from pydantic import Field, model_validator

from rivalog import InputError, NotFoundError
from rivalog.app import history, ingest, questions
from rivalog.app.views.events import every_found
from rivalog.domain.base import Day, Line, Model, Text
from rivalog.domain.event_log import RecordKind, current_reports
from rivalog.domain.events import Amount, CompetitorEvent, Currency, Name
from rivalog.domain.vocabulary import Direction, ReleaseStage, Status
from rivalog.web import downloads
from rivalog.web.api.parameters import AsOf, Config, Kind, Reason, Store, Wanted
from rivalog.web.api.routing import Body, Listing, Window, also_as, subject

event_routes = subject("events")
search_routes = subject("search and ask")
repair_routes = subject("repairs")
transfer_routes = subject("import and export")
Words = Annotated[Line, Query(min_length=1, max_length=1_000)]
_DEEPEST = 1_000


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


@event_routes.get("/events")
def get_history(store: Store, wanted: Wanted, window: Window) -> Listing[CompetitorEvent]:
    """Exactly the events that match, newest first."""
    return window.holding(*history.events(store, wanted, window.offset, window.limit))


@event_routes.post("/events")
def store_event(store: Store, event: NewEvent, merge: bool = True) -> CompetitorEvent:
    """The event as kept: the existing one, with the new evidence, when it is the same move.

    With `merge=false` only an exact repeat joins an existing event.
    """
    return store.store_event(event, merge=merge)


@event_routes.get("/events/{event_id}")
def get_event(store: Store, as_of: AsOf, event_id: Line) -> CompetitorEvent:
    """One that was merged away answers as the event it joined."""
    return store.get_event(event_id, as_of=as_of)


@event_routes.get("/events/{event_id}/records")
def get_records(store: Store, as_of: AsOf, window: Window, event_id: Line) -> Listing[EventRecord]:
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


@event_routes.get("/snapshots/{snapshot_id}")
def get_snapshot(store: Store, snapshot_id: Line) -> Snapshot:
    """The stored text in which a quote stands word for word."""
    if (text := store.get_snapshot(snapshot_id)) is None:
        raise NotFoundError(f"No snapshot {snapshot_id!r} is stored. An event's evidence gives the id.")
    return Snapshot(id=snapshot_id, text=text)


@event_routes.post("/documents")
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


class Found(Listing[CompetitorEvent]):
    notice: str | None = Field(description="Why the search was less than it might have been.")


class PagedAnswer(questions.Answer):
    next_offset: int | None = Field(description="`events` is one page of `count`. Null on the last.")


@search_routes.get("/search")
def search_memory(store: Store, query: Words, wanted: Wanted, window: Window) -> Found:
    """The events nearest the query by meaning and keywords, best first, to a depth of 1,000."""
    found, notices = history.search(store, query, wanted, min(window.reach, _DEEPEST))
    return Found(**dict(window.of_first(found)), notice=" ".join(notices) or None)


@search_routes.get("/ask")
def ask(store: Store, settings: Config, question: Words, as_of: AsOf, window: Window) -> PagedAnswer:
    """Answer "Who cut prices this year?" from `events`, or "Does Acme have SSO?" from `passages`."""
    answer = questions.ask(store, question, as_of=as_of, patience=questions.PATIENCE, settings=settings)
    page = window.of(answer.events)
    return PagedAnswer(**dict(answer) | {"events": page.items}, next_offset=page.next_offset)


class Changes(Body):
    """Only the fields that are given change. Null clears one."""

    competitor: Name | None = None
    event_type: Kind | None = None
    date: Day | None = None
    title: Line | None = None
    description: Text | None = None
    impact_score: float | None = Field(None, ge=0, le=10)
    confidence: float | None = Field(None, ge=0, le=1)
    status: Status | None = None
    direction: Direction | None = None
    amount: Amount | None = None
    previous_amount: Amount | None = None
    currency: Currency | None = None
    unit: Line | None = None
    percent: Amount | None = None
    subject: Line | None = None
    stage: ReleaseStage | None = None
    plan: Line | None = None
    region: Line | None = None
    counterparty: Line | None = None
    role: Line | None = None
    subtype: Line | None = None


class Repair(Body):
    reason: Reason = ""


class Correction(Repair):
    changes: Changes


class Merge(Repair):
    other_id: Name = Field(description="The event that becomes evidence for this one.")


class Split(Repair):
    reports: list[int | Line] = Field(min_length=1, max_length=1_000, description="By number or address.")


@repair_routes.post("/events/{event_id}/correct")
def correct_event(store: Store, as_of: AsOf, event_id: Line, correction: Correction) -> CompetitorEvent:
    changes = correction.changes.model_dump(exclude_unset=True)
    return store.correct_event(event_id, reason=correction.reason, as_of=as_of, **changes)


@repair_routes.post("/events/{event_id}/retract")
def retract_event(store: Store, as_of: AsOf, event_id: Line, repair: Repair | None = None) -> CompetitorEvent:
    """To restore it, correct its status to `announced`."""
    return store.retract_event(event_id, reason=repair.reason if repair else "", as_of=as_of)


@repair_routes.post("/events/{event_id}/merge")
def merge_events(store: Store, as_of: AsOf, event_id: Line, merge: Merge) -> CompetitorEvent:
    """Make two events one."""
    return store.merge_events(event_id, merge.other_id, reason=merge.reason, as_of=as_of)


@repair_routes.post("/events/{event_id}/split")
def split_event(store: Store, as_of: AsOf, event_id: Line, split: Split) -> CompetitorEvent:
    """Move some of an event's reports to a new event, which is the answer."""
    return store.split_event(event_id, split.reports, reason=split.reason, as_of=as_of)


class Batch(Body):
    events: list[CompetitorEvent] = Field(max_length=1_000)


@transfer_routes.post("/import")
def store_events(store: Store, batch: Batch, merge: bool = True) -> KeptEvents:
    """The events as kept, in the order given. If one is invalid, none is stored."""
    return KeptEvents(events=store.store_events(batch.events, merge=merge))


@transfer_routes.get(
    "/export", response_model=list[CompetitorEvent], responses=also_as("jsonl", "csv", "tsv", "xlsx")
)
def export_events(
    store: Store, wanted: Wanted, format: Literal["jsonl", "json", "csv", "tsv", "xlsx"] = "jsonl"
) -> Response:
    """Every event that matches, oldest first, as a file."""
    return downloads.events(every_found(store, "", wanted), wanted.as_of, format)
