"""What an import is told, and what it tells."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from pydantic import BaseModel

from rivalog.domain.errors import InputError

T = TypeVar("T")
Progress = Callable[[str, int, int], None]
"""Called with a step's name, how much of it is done, and its size."""
Notes = Counter[str]
"""Remarks for the report, each with how often it applied."""

_KEPT, _SHOWN, _MOST_FIELDS = 1_000, 50, 100


def no_progress(step: str, done: int, total: int) -> None:
    pass


def tracked(items: Iterable[T], step: str, total: int | None, progress: Progress) -> Iterator[T]:
    """The same items, with their progress reported now and then. Without a total, it grows with them."""
    for done, item in enumerate(items):
        if done % 200 == 0:
            progress(step, min(done, total or done), total or done)
        yield item


@dataclass(frozen=True)
class ImportOptions:
    merge: bool = True
    """False joins only exact repeats."""
    skip_bad: bool = False
    dry_run: bool = False
    sheet: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    """The field that a heading means; "" leaves it unread."""
    categories: Mapping[str, str] = field(default_factory=dict)
    """The event type that a word in the type column means."""
    defaults: Mapping[str, str] = field(default_factory=dict)
    """The value of a field where the file gives none."""
    day_first: bool | None = None
    decimal: Literal[".", ","] | None = None


class BadRow(BaseModel):
    file: str
    line: int
    problem: str


class Counts(BaseModel):
    read: int = 0
    new: int = 0


class ImportReport(BaseModel):
    """Each event that is read is new, merged, corrected, unchanged or skipped."""

    read: int = 0
    new_events: int = 0
    merged: int = 0
    """Added to an event that the store, or an earlier row, already held."""
    corrected: int = 0
    unchanged: int = 0
    skipped: int = 0
    strategies: Counts = Counts()
    predictions: Counts = Counts()
    written: bool = False
    bad_row_count: int = 0
    bad_rows: list[BadRow] = []
    """The first 1,000."""
    ignored_fields: list[str] = []
    notes: list[str] = []

    def bad(self, file: str, line: int, problem: str) -> None:
        self.bad_row_count += 1
        if len(self.bad_rows) < _KEPT:
            self.bad_rows.append(BadRow(file=file, line=line, problem=problem))

    def ignore(self, name: str) -> None:
        if name not in self.ignored_fields and len(self.ignored_fields) < _MOST_FIELDS:
            self.ignored_fields.append(name)

    def listed_bad_rows(self) -> list[str]:
        several = (
            len({row.file for row in self.bad_rows}) > 1 or self.strategies.read or self.predictions.read
        )
        shown = self.bad_rows[:_SHOWN]
        lines = [f"  {row.file + ', ' if several else ''}line {row.line}: {row.problem}" for row in shown]
        more = self.bad_row_count - len(lines)
        return [*lines, f"  and {more:,} more (--json lists the first {_KEPT:,})"] if more > 0 else lines


class BadRowsError(InputError):
    def __init__(self, source: object, report: ImportReport) -> None:
        first = f"Nothing was imported from {source}. Correct these, or leave them out with --skip-bad:"
        super().__init__("\n".join([first, *report.listed_bad_rows()]))
        self.report = report
