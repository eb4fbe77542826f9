"""A period in review: chapters of cited lines and tables, which every format renders."""

import datetime as dt
from typing import Literal

from pydantic import Field

from rivalog.domain import wording
from rivalog.domain.base import Model
from rivalog.domain.briefing import Claim
from rivalog.domain.events import CompetitorEvent

Format = Literal["pptx", "docx", "pdf", "html", "md", "json"]
Tone = Literal["plain", "good", "warning"]


class TableCell(Claim):
    """A cell of a table. A label cites nothing."""

    tone: Tone = "plain"


class Table(Model):
    header: list[str]
    rows: list[list[TableCell]]
    is_chart: bool = False
    """A label and then counts in each row, to be drawn as stacked bars where the format has charts."""


class Chapter(Model):
    kind: Literal["highlights", "subjects", "direction", "prices", "matrix", "standing", "promises", "record"]
    title: str
    note: str = ""
    """How to read it, or that there is nothing to tell."""
    claims: list[Claim] = Field(default_factory=list)
    table: Table | None = None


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


Rows = list[list[TableCell | str]]


def table(header: list[str], rows: Rows, is_chart: bool = False) -> Table | None:
    entries = [[TableCell(text=cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    return Table(header=header, rows=entries, is_chart=is_chart) if rows else None
