"""What memory says of competitors. A name comes last in a path, so that it may hold a slash."""

import datetime as dt
from typing import Annotated, Any, Literal

from fastapi import Query, Response
from pydantic import Field

from rivalog import Dossier, Profile, Promise, Strategy
from rivalog.app import battlecards, capabilities, competitors, dossiers, watchlists
from rivalog.domain.base import Day, Line, Model
from rivalog.domain.battlecard import Battlecard, CardLine, LineAction, NoteRecord, NoteText
from rivalog.domain.capabilities import MOST_CAPABILITIES, Capability, Matrix, Ruling, State
from rivalog.domain.events import Name
from rivalog.domain.predictions import Condition, Prediction, PredictionStatus, TrackRecord, track_record
from rivalog.domain.roles import OpenRoles
from rivalog.domain.watchlist import Competitor
from rivalog.web import downloads
from rivalog.web.api.parameters import AnyTopic, AsOf, DocumentFormat, Reason, SignedIn, Store
from rivalog.web.api.routing import Body, Listing, Window, also_as, subject

competitor_routes = subject("competitors")
card_routes = subject("battlecards")
matrix_routes = subject("capabilities")
prediction_routes = subject("predictions")
CardTopic = Annotated[Line | None, Query(description="Set it against our own company in this topic.")]
AnyCompetitor = Annotated[Line | None, Query(description="The default is everyone.")]


class RolesOnDay(Model):
    day: dt.date
    roles: OpenRoles


@competitor_routes.get("/competitors")
def list_competitors(store: Store, window: Window, topic: AnyTopic = None) -> Listing[Competitor]:
    """Everyone in memory, or those watched for a topic."""
    return window.of(store.get_competitors() if topic is None else watchlists.topic(store, topic).competitors)


@competitor_routes.get("/competitors/{competitor:path}")
def get_competitor(store: Store, competitor: Line) -> Competitor:
    """Whoever a name or an alias stands for."""
    return store.get_competitor(competitor)


@competitor_routes.get("/profiles")
def list_profiles(store: Store, as_of: AsOf, window: Window, topic: AnyTopic = None) -> Listing[Profile]:
    """The market at a glance."""
    page = list_competitors(store, window, topic)
    return window.holding([store.get_profile(each.name, as_of=as_of) for each in page.items], page.total or 0)


@competitor_routes.get("/profiles/{competitor:path}")
def get_profile(store: Store, as_of: AsOf, competitor: Line) -> Profile:
    """`basis` names the events behind each value."""
    return store.get_profile(store.get_competitor(competitor).name, as_of=as_of)


@competitor_routes.get("/dossiers/{competitor:path}")
def get_dossier(store: Store, as_of: AsOf, competitor: Line) -> Dossier:
    """What is true of it on the day, each fact with its quote, and what has ended."""
    return dossiers.dossier(store, competitor, as_of)


@competitor_routes.get("/strategies/{competitor:path}")
def get_strategy(store: Store, as_of: AsOf, competitor: Line) -> Strategy:
    return store.get_strategy(store.get_competitor(competitor).name, as_of=as_of)


@competitor_routes.get("/pricing/{competitor:path}")
def get_pricing(
    store: Store, as_of: AsOf, window: Window, competitor: Line
) -> Listing[competitors.PricingPage]:
    """Each pricing page's plans, and how they have changed."""
    return window.of(competitors.pricing(store, competitor, as_of))


@competitor_routes.get("/open-roles/{competitor:path}")
def get_open_roles(store: Store, as_of: AsOf, window: Window, competitor: Line) -> Listing[RolesOnDay]:
    """Each look at the job board, newest first."""
    looks = competitors.open_roles(store, competitor, as_of)
    return window.of([RolesOnDay(day=day, roles=roles) for day, roles in reversed(looks)])


class NewNote(NoteText, Body):
    competitor: Name


class Rewording(Body):
    text: Line | None = Field(None, min_length=1, max_length=1_000)
    answer: Line | None = Field(None, max_length=2_000)
    author: Name | None = None
    version: int | None = Field(None, description="The note's, as read. If it has changed since, a 409.")


class LineChange(Body):
    competitor: Name
    action: LineAction
    text: Line = Field("", max_length=1_000, description="The new wording, for an edit.")


@card_routes.get(
    "/battlecards/{competitor:path}", response_model=Battlecard, responses=also_as("md", "html", "pdf")
)
def get_battlecard(
    store: Store, as_of: AsOf, competitor: Line, topic: CardTopic = None, format: DocumentFormat = "json"
) -> Battlecard | Response:
    """Built from memory as it stands on the day."""
    card = battlecards.battlecard(store, competitor, as_of, topic and watchlists.topic(store, topic).name)
    return card if format == "json" else downloads.battlecards([card], as_of, format)


@card_routes.patch("/lines/{line_id}")
def edit_line(
    store: Store, as_of: AsOf, line_id: Line, change: LineChange, who: SignedIn, topic: CardTopic = None
) -> CardLine:
    """Pin, hide, show, edit or reset a line of a card."""
    topic = topic and watchlists.topic(store, topic).name
    fields: dict[str, Any] = dict(change) | {"author": who or "", "topic_name": topic}
    return battlecards.edit_line(store, line_id=line_id, **fields, as_of=as_of)


@card_routes.post("/notes")
def add_note(store: Store, as_of: AsOf, note: NewNote, who: SignedIn) -> NoteRecord:
    """Where we win, where we lose, or an objection with its answer."""
    return battlecards.add_note(store, **dict(note) | {"author": who or note.author}, as_of=as_of)


@card_routes.get("/notes/{note_id}")
def get_note_history(store: Store, window: Window, note_id: Line) -> Listing[NoteRecord]:
    """Each wording that it has had, oldest first."""
    return window.of(battlecards.note_history(store, note_id))


@card_routes.patch("/notes/{note_id}")
def edit_note(store: Store, as_of: AsOf, note_id: Line, rewording: Rewording, who: SignedIn) -> NoteRecord:
    """Reword a note, which also clears its flags."""
    fields: dict[str, Any] = dict(rewording) | {"author": who or rewording.author}
    return battlecards.edit_note(store, note_id, **fields, as_of=as_of)


@card_routes.post("/notes/{note_id}/check")
def check_note(store: Store, as_of: AsOf, note_id: Line, version: int | None = None) -> NoteRecord:
    """Say that a note still holds. Its flags clear until a newer move touches it."""
    return battlecards.check_note(store, note_id, version=version, as_of=as_of)


@card_routes.delete("/notes/{note_id}", status_code=204)
def remove_note(store: Store, as_of: AsOf, note_id: Line, version: int | None = None) -> None:
    """Earlier days' cards still show it."""
    battlecards.remove_note(store, note_id, version=version, as_of=as_of)


class RowChanges(Body):
    topic: Name
    add: list[Capability] = Field(default_factory=list, max_length=MOST_CAPABILITIES)
    drop: list[Capability] = Field(default_factory=list, max_length=MOST_CAPABILITIES)


class Overruling(Body):
    competitor: Name
    capability: Capability
    state: State | None = Field(description="Null hands the cell back to the sources.")
    reason: Line = Field("", max_length=1_000)
    author: Line = Field("", max_length=200)


@matrix_routes.get("/matrix", response_model=Matrix, responses=also_as("csv", "xlsx"))
def get_matrix(
    store: Store,
    as_of: AsOf,
    topic: Line,
    capability: Annotated[list[Line] | None, Query(description="Rows for this reply only.")] = None,
    format: Literal["json", "csv", "xlsx"] = "json",
) -> Matrix | Response:
    """Who has what. Without `capability`, the topic's own rows, or else those that recur in its market."""
    found = capabilities.matrix(store, topic, capability or [], as_of=as_of)
    return found if format == "json" else downloads.matrix(found, format)


@matrix_routes.patch("/matrix")
def track_capabilities(store: Store, changes: RowChanges) -> list[str]:
    """Change the rows that a topic remembers. Returns them all."""
    return capabilities.track(store, **dict(changes))


@matrix_routes.post("/matrix/rulings")
def overrule_cell(store: Store, as_of: AsOf, overruling: Overruling) -> Ruling | None:
    """Set a cell by hand, from the day."""
    return capabilities.overrule(store, **dict(overruling), as_of=as_of)


class NewPrediction(Condition, Body):
    statement: Line = Field(min_length=1, max_length=1_000)
    probability: float = Field(ge=0, le=1)
    deadline: Day
    event_ids: list[Name] = Field(min_length=1, max_length=100, description="The events that it rests on.")
    rationale: Line = Field("", max_length=2_000)


class Settlement(Body):
    status: PredictionStatus = Field(description="`pending` hands it back to the runs.")
    reason: Reason = ""


@prediction_routes.get("/promises")
def list_promises(
    store: Store, as_of: AsOf, window: Window, competitor: Line | None = None
) -> Listing[Promise]:
    """What competitors said was coming, and whether it came. Newest first."""
    return window.of(competitors.promises(store, competitor, as_of))


@prediction_routes.get("/predictions")
def get_predictions(
    store: Store,
    as_of: AsOf,
    window: Window,
    competitor: AnyCompetitor = None,
    status: PredictionStatus | None = None,
) -> Listing[Prediction]:
    """Newest first, each with its latest grade."""
    return window.of(store.get_predictions(_known(store, competitor), status, as_of=as_of))


@prediction_routes.post("/predictions")
def add_prediction(store: Store, as_of: AsOf, prediction: NewPrediction) -> Prediction:
    """Record a prediction of your own. Runs grade it."""
    fields = dict(prediction) | {"competitor": _known(store, prediction.competitor)}
    return store.add_prediction(Prediction(**fields), as_of=as_of)


@prediction_routes.post("/predictions/{prediction_id}/settle")
def settle_prediction(store: Store, as_of: AsOf, prediction_id: Line, settlement: Settlement) -> Prediction:
    """Overrule a prediction's grade."""
    return store.update_prediction_status(prediction_id, **dict(settlement), as_of=as_of)


@prediction_routes.get("/track-record")
def get_track_record(store: Store, as_of: AsOf, competitor: AnyCompetitor = None) -> TrackRecord:
    """Brier scores and calibration of the settled predictions."""
    return track_record(store.get_predictions(_known(store, competitor), as_of=as_of))


def _known(store: Store, competitor: str | None) -> str | None:
    return None if competitor is None else store.get_competitor(competitor).name
