"""What a table is made of, whichever kind of file holds it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
"""What text copied from a terminal brings with it."""


class NumericCell(str):
    """A number that the file held as a number, so its point is a decimal point."""


class RawRow(NamedTuple):
    number: int
    cells: list[str]
    links: Mapping[int, str] = {}


@dataclass(frozen=True)
class TableRow:
    line: int
    """Where the row starts, counted from 1."""
    cells: dict[str, str]
    """The cells that are not empty, by column, without surrounding space."""
    problem: str = ""
    """Why the cells cannot be trusted."""
    headings: Mapping[str, str] = field(default_factory=dict, compare=False)
    """The heading of each column, with any unit that the table gives it."""
    links: Mapping[str, str] = field(default_factory=dict, compare=False)
    unread: Sequence[str] = field(default=(), compare=False)
    """The headings of the other cells that are not empty."""
