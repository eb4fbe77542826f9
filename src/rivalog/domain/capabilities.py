"""The capability matrix: who has what, since when, and in whose words."""

import datetime as dt
import re
from typing import Annotated

from pydantic import AfterValidator, Field

from rivalog.domain import wording
from rivalog.domain.base import Line, Model
from rivalog.domain.passages import Passage
from rivalog.domain.vocabulary import LenientEnum

MOST_CAPABILITIES = 50
_LONGEST = 120


def _named(text: str) -> str:
    if len(text) > _LONGEST or not re.search(r"[^\W_]", text):
        raise ValueError(
            f'A capability is a few words, such as "single sign-on", of {_LONGEST} characters at most'
        )
    return text


def capability_key(text: str) -> str:
    return " ".join(text.casefold().replace("-", " ").split())


Capability = Annotated[Line, AfterValidator(_named)]


class State(LenientEnum):
    AVAILABLE = "available"
    PREVIEW = "preview"
    PLANNED = "planned"
    RETIRED = "retired"
    UNKNOWN = "unknown"
    """Nothing that was read says so. It does not mean "no"."""

    @property
    def label(self) -> str:
        return "not known" if self is State.UNKNOWN else self.value

    @property
    def phrase(self) -> str:
        """What follows "it is"."""
        return "in preview" if self is State.PREVIEW else self.label


HAVING = (State.AVAILABLE, State.PREVIEW)


class Ruling(Model):
    """A state that a person has set by hand."""

    state: State
    day: dt.date
    reason: Annotated[Line, Field(max_length=1_000)] = ""
    author: Annotated[Line, Field(max_length=200)] = ""

    @property
    def summary(self) -> str:
        why = f": {self.reason.rstrip('.')}" if self.reason else ""
        return f"Set by {self.author or 'hand'} on {wording.day(self.day)}{why}."


class Cell(Model):
    capability: str
    """As it was typed."""
    competitor: str
    state: State = State.UNKNOWN
    since: dt.date | None = None
    """The first day on which a source that was read gives this state."""
    plan: str | None = None
    """The plans that it needs, in the source's words."""
    passages: list[Passage] = Field(default_factory=list)
    """The plainest statement first."""
    before: State = State.UNKNOWN
    """The state until `since`."""
    is_announced: bool = False
    """It was told as news on that day, and not just mentioned."""
    ruling: Ruling | None = None
    """Set when a person has overruled the sources, whose passages stay."""

    @property
    def has_it(self) -> bool:
        return self.state in HAVING

    @property
    def summary(self) -> str:
        """ "preview since 3 March 2026, on the Team plan"."""
        since = f" since {wording.day(self.since)}" if self.since else ""
        return self.state.label + since + (f", on {self.plan}" if self.plan else "")

    @property
    def short(self) -> str:
        """For a grid."""
        state = "?" if self.state is State.UNKNOWN else self.state.value
        return f"{state} *" if self.ruling else f"{state} {self.since:%Y-%m}" if self.since else state

    @property
    def turning_point(self) -> Passage:
        """The statement of `since`. Only for a cell that the sources have settled."""
        return next(passage for passage in self.passages if passage.published == self.since)

    def overruled(self, ruling: Ruling) -> "Cell":
        changed = (
            {} if ruling.state is self.state else {"since": ruling.day, "before": self.state, "plan": None}
        )
        return self.model_copy(update={"state": ruling.state, "ruling": ruling, **changed})


class Matrix(Model):
    topic: str
    as_of: dt.date
    capabilities: list[str]
    competitors: list[str]
    cells: list[Cell]
    """Row by row."""
    proposed: bool = False
    """The topic has no rows of its own, so these are those that recur in its market."""
    notices: list[str] = Field(default_factory=list)

    def row(self, capability: str) -> list[Cell]:
        return [cell for cell in self.cells if cell.capability == capability]

    def column(self, competitor: str) -> list[Cell]:
        return [cell for cell in self.cells if cell.competitor == competitor]
