"""A period in review: chapters of cited lines and tables, which every format renders."""

import datetime as dt
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from rivalog.domain import wording
from rivalog.domain.base import Model
from rivalog.domain.briefing import Claim
from rivalog.domain.events import CompetitorEvent

Format = Literal["pptx", "docx", "pdf", "html", "md", "json"]
Tone = Literal["plain", "good", "warning"]


class TableCell(Claim):
    """A cell of a table. A label cites nothing."""

    tone: Tone = "plain"


Rows = list[list[TableCell | str]]
_CellOrText = Annotated[TableCell, BeforeValidator(lambda v: TableCell(text=v) if isinstance(v, str) else v)]


class Chapter(Model):
    kind: Literal["highlights", "subjects", "direction", "prices", "matrix", "standing", "promises", "record"]
    title: str
    note: str = ""
    """How to read it, or that there is nothing to tell."""
    claims: list[Claim] = Field(default_factory=list)
    header: list[str] = Field(default_factory=list)
    rows: list[list[_CellOrText]] = Field(default_factory=list)
    """Of its table. Under `subjects`: a label and then counts, drawn as bars where the format has charts."""


class Report(Model):
    topic: str
    since: dt.date
    until: dt.date
    own: str | None
    rivals: list[str]
    chapters: list[Chapter]
    events: list[CompetitorEvent]
    """Every event that is cited."""
    notices: list[str]
    """That the period is empty, and what was not read."""
    fiction: bool = False

    @property
    def title(self) -> str:
        return f"{wording.capitalised(self.topic)}: the period in review"

    @property
    def subtitle(self) -> str:
        names = wording.listed(self.rivals) if 0 < len(self.rivals) <= 8 else f"{len(self.rivals)} rivals"
        who = f"{self.own} against {names}" if self.own else names
        return f"{wording.day(self.since, self.until)} to {wording.day(self.until)} · {who}"
