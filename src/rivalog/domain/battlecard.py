"""One page on a competitor. The facts come from memory; the notes are the user's own."""

import datetime as dt
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from rivalog.domain.base import Line, Model, Text
from rivalog.domain.briefing import Claim
from rivalog.domain.capabilities import Cell
from rivalog.domain.errors import InputError
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.passages import Passage
from rivalog.domain.pricing import Plan
from rivalog.domain.profiles import Profile
from rivalog.domain.vocabulary import LenientEnum

NoteAction = Literal["added", "edited", "checked", "removed", "restored"]
LineAction = Literal["pin", "hide", "show", "edit", "reset"]
LineState = Literal["shown", "pinned", "hidden"]


class NoteKind(LenientEnum):
    WIN = "win"
    LOSE = "lose"
    OBJECTION = "objection"


class NoteText(Model):
    kind: Annotated[NoteKind, BeforeValidator(NoteKind.read)]
    text: Annotated[Text, Field(min_length=1, max_length=1_000)]
    answer: Annotated[Text, Field(max_length=2_000)] = ""
    """What to say to an objection."""
    author: Annotated[Line, Field(max_length=200)] = ""

    @model_validator(mode="after")
    def _only_objections_have_answers(self) -> Self:
        if self.answer and self.kind is not NoteKind.OBJECTION:
            raise InputError("Only an objection has an answer. Put it all in the note's text.")
        return self


class NoteRecord(NoteText):
    """One step in a note's life. Nothing is overwritten."""

    id: str
    competitor: str
    action: NoteAction
    day: dt.date
    version: int
    """Counts its records. Give it with a change, which is then refused if someone else's came first."""
    record_mark: int = Field(default=0, exclude=True)


class Flag(Claim):
    """A move or a statement that may have made a note untrue."""

    event_id: str | None = None
    reason: str


class CardNote(NoteText):
    id: str
    competitor: str
    version: int
    written_on: dt.date
    checked_on: dt.date
    """When it was last written, edited or marked as checked."""
    flags: list[Flag] = Field(default_factory=list)


class CurrentPrices(Model):
    url: str
    read_on: dt.date
    """The last day on which the page was seen to say this."""
    unchanged_since: dt.date
    plans: list[Plan]
    warning: str = ""
    passage: Passage
    notes: dict[str, str] = Field(default_factory=dict)
    """By plan, where a person has corrected or dismissed what the page shows."""


class Part(LenientEnum):
    """In the order of a card."""

    PITCH = "pitch"
    PRICES = "prices"
    WE_HAVE = "we_have"
    THEY_HAVE = "they_have"
    WEAKNESSES = "weaknesses"
    QUESTIONS = "questions"
    MOVES = "moves"
    OUTLOOK = "outlook"


class LineEdit(Model):
    """How a person has changed a drafted line."""

    state: LineState = "shown"
    text: Annotated[Line, Field(max_length=1_000)] = ""
    """Their wording, if they gave one."""
    draft: str = ""
    """What the line said when they reworded it."""
    author: Annotated[Line, Field(max_length=200)] = ""


class CardLine(Claim):
    id: str
    part: Part
    day: dt.date | None
    """That of its source."""
    first_seen: bool = False
    """The source bears no day, so `day` is when it was found."""
    state: LineState = "shown"
    draft: str | None = None
    """Set when `text` is a person's: what the sources say."""
    edited_by: str | None = None
    outdated: bool = False
    """The sources have changed since it was edited."""
    question: str = Field(default="", exclude=True)

    def amended(self, edit: LineEdit | None) -> Self:
        if not (edit and edit.text):
            return self.model_copy(update={"state": edit.state}) if edit else self
        said = {"text": edit.text, "draft": self.text, "outdated": edit.draft != self.text}
        return self.model_copy(update={"state": edit.state, "edited_by": edit.author, **said})


class Gap(Model):
    """A row of the matrix in which the two companies differ. An unknown state does not mean "no"."""

    capability: str
    ours: Cell
    theirs: Cell


class Battlecard(Model):
    competitor: str
    own: str | None = None
    """The user's own company. Without one, nothing is compared."""
    is_compared: bool = False
    """Some capability was looked for in both companies' pages."""
    as_of: dt.date
    profile: Profile
    lines: list[CardLine]
    """What every format shows, part by part."""
    hidden: list[CardLine]
    we_have: list[Gap]
    they_have: list[Gap]
    prices: list[CurrentPrices]
    price_moves: list[Claim]
    moves: list[Claim]
    direction: list[Claim]
    expect: list[Claim]
    notes: list[CardNote]
    events: list[CompetitorEvent]
    """Every event that is cited."""
    notices: list[str]
    """Why the card may be incomplete: little is known, or a source is failing."""

    def of(self, part: Part | str) -> list[CardLine]:
        return [line for line in self.lines if line.part is Part(part)]
