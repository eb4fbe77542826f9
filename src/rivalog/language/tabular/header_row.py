"""Finding a table's header, and reading the rows under it."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from rivalog.domain.base import one_line
from rivalog.domain.errors import InputError
from rivalog.domain.wording import listed
from rivalog.language.tabular.cells import RawRow, TableRow
from rivalog.language.tabular.headings import Columns, Headings, split_unit, unit_of

Required = Sequence[tuple[str, ...]]
"""Of each tuple, any one column will do."""
END = "\ud800"  # No decoded file holds it, so it shows whether the last quotation mark was closed.
_STATED_UNIT = re.compile(
    r"\b(?:amounts|figures|values|sums)(?: are)? in ([^().,;:\t|\"]{1,40})", re.IGNORECASE
)


class MissingColumnError(InputError):
    """A table lacks a column that is required."""


@dataclass(frozen=True)
class Header:
    line: int
    names: list[str]
    places: dict[str, list[int]]
    delimiter: str = ""

    def rows(self, lines: Iterable[RawRow], search: "HeaderSearch") -> Iterator[TableRow]:
        header, under_header, headings = self, True, search.headings
        for line in lines:
            if line.number <= self.line or not any(line.cells) or self._is_repeated_by(line.cells, headings):
                continue
            if under_header and self._gives_units(line, search.required[0]):
                units = zip(self.names, line.cells + [""] * len(self.names), strict=False)
                header = replace(self, names=[f"{name} ({unit})" if unit else name for name, unit in units])
            else:
                yield header._row(line)
            under_header = False

    def under(self, title: str) -> "Header":
        """With the unit that a line above gives every figure: "Amounts in $ millions"."""
        if not (stated := _STATED_UNIT.search(title)) or not unit_of(stated[1].strip()):
            return self
        names = [name if split_unit(name)[1] else f"{name} [{stated[1].strip()}]" for name in self.names]
        known = {at for places in self.places.values() for at in places}
        return replace(self, names=[names[at] if at in known else name for at, name in enumerate(self.names)])

    def _row(self, line: RawRow) -> TableRow:
        cells, width = line.cells, len(self.names)
        if END in cells[-1]:
            return TableRow(line.number, {}, 'a quotation mark (") is opened and never closed.')
        filled = {at for at, cell in enumerate(cells) if cell}
        taken = {
            column: at
            for column, places in self.places.items()
            if (at := next((at for at in places if at in filled), None)) is not None
        }
        problem = ""
        if self.delimiter and any(cells[width:]):
            hint = f"Put text that holds {self.delimiter!r} in quotation marks."
            problem = f"{len(cells)} cells under {width} headings. {hint}"
        others = sorted(filled.difference(taken.values()))
        return TableRow(
            line.number,
            {column: cells[at] for column, at in taken.items()},
            problem,
            headings={column: self.names[taken.get(column, at[0])] for column, at in self.places.items()},
            links={column: line.links[at] for column, at in taken.items() if at in line.links},
            unread=[(at < width and self.names[at]) or f"column {at + 1}" for at in others],
        )

    def _gives_units(self, line: RawRow, naming: Collection[str]) -> bool:
        """A row that names someone is no row of units, even if the name is "Euro"."""
        is_units = all(map(_is_unit, filter(None, line.cells)))
        return is_units and self._row(line).cells.keys().isdisjoint(naming)

    def _is_repeated_by(self, cells: list[str], headings: Headings) -> bool:
        return all(
            places[0] < len(cells) and (headings.meaning(cells[places[0]]) or ("",))[0] == column
            for column, places in self.places.items()
        )


@dataclass(frozen=True)
class HeaderSearch:
    """For the header of one file."""

    path: Path
    columns: Columns
    headings: Headings
    required: Required

    def best(self, candidates: Iterable[tuple[RawRow, str]]) -> Header | None:
        """The line, and the delimiter, that give the most known headings."""
        found = []
        for line, delimiter in candidates:
            meanings = map(self.headings.meaning, line.cells)
            places: dict[str, list[int]] = {}
            for (column, _rank), at in sorted((each, at) for at, each in enumerate(meanings) if each):
                places.setdefault(column, []).append(at)
            if places:
                found.append(Header(line.number, line.cells, places, delimiter))
        return max(found, key=lambda header: (len(header.places), len(header.names)), default=None)

    def missing(self, header: Header | None) -> list[str]:
        return [
            any_of[0] for any_of in self.required if not header or header.places.keys().isdisjoint(any_of)
        ]

    def checked(self, header: Header | None, top: Sequence[str]) -> Header:
        missing = self.missing(header)
        if header and not missing:
            return header.under("\n".join(line[:500] for line in top[: header.line - 1]))
        first = next(filter(None, map(one_line, top[header.line - 1 :] if header else top)), None)
        if first is None:
            raise InputError(
                f"{self.path} is empty. It needs a header with {listed(missing)}, and rows below."
            )
        wanted = "; ".join(listed([repr(name) for name in [c, *self.columns[c][:3]]], "or") for c in missing)
        raise MissingColumnError(
            f"{self.path} has no column for {listed(missing)}. Add a header with {wanted}. "
            f"It starts: {first[:120]}"
        )


def _is_unit(cell: str) -> bool:
    return bool(
        re.fullmatch(r"[%–—-]|\(.*\)|\[.*\]|[dmyDMY./-]{8,10}|[01] ?[-–] ?\d+", cell) or unit_of(cell)
    )
