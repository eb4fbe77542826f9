"""One row of a file as an event."""

import datetime as dt
import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any, NamedTuple

from rivalog.domain.base import as_input_error, one_line
from rivalog.domain.errors import InputError
from rivalog.domain.events import CompetitorEvent, Evidence
from rivalog.domain.vocabulary import DateBasis, Direction, EventType, ImpactBasis
from rivalog.domain.wording import listed
from rivalog.language.tabular.cells import TableRow
from rivalog.language.tabular.headings import Unit, split_unit, unit_of
from rivalog.memory.transfer.parsing import vocabulary
from rivalog.memory.transfer.parsing.days import AmbiguousError, DayReader
from rivalog.memory.transfer.parsing.figures import FigureReader, Quantity
from rivalog.memory.transfer.report import ImportOptions, Notes

REQUIRED = (("competitor",), ("event_type",), ("date", "published"), ("title", "description"))
_NAMES = ("id", "counterparty", "role", "subject", "plan", "region", "subtype", "unit")
_TEXTS = ("competitor", "title", "description", *_NAMES)
_FIGURES = ("amount", "previous_amount", "percent", "impact_score", "confidence")
_SIGNED = (EventType.PRICING_CHANGE, EventType.HIRING)
_LONGEST_TITLE = 300
_ADDRESS = re.compile(r"(?:https?://|www\.)(?:(?![,;|](?:https?://|www\.))[^\s<>\"])+", re.IGNORECASE)
_STATED_ORDER = re.compile(r"\b(?:(?P<day>dd?\W?mm?)|mm?\W?dd?)\W?yy(?:yy)?\b", re.IGNORECASE)


class ParsedRow(NamedTuple):
    event: CompetitorEvent
    given: frozenset[str]
    """The fields that the row filled in."""
    is_exported: bool
    """It comes from a store, so it is an event already and not one more report of one."""


class RowReader:
    """`notice` every row first: what one row leaves open, the others may settle."""

    def __init__(self, options: ImportOptions, notes: Notes) -> None:
        self._defaults, self._notes = options.defaults, notes
        self._days = {name: DayReader(options.day_first) for name in ("date", "published")}
        self._figures = FigureReader(options.decimal)
        self._kinds = vocabulary.Categories(options.categories)
        self._has_titles = False

    def notice(self, row: TableRow) -> None:
        self._has_titles |= "title" in row.headings
        for name, reader in self._days.items():
            reader.notice(row.cells.get(name, ""))
            if reader.day_first is None and (order := _STATED_ORDER.search(row.headings.get(name, ""))):
                reader.day_first = bool(order["day"])
        for name in row.cells.keys() & _FIGURES:
            self._figures.notice(row.cells[name])

    def read(self, row: TableRow) -> ParsedRow:
        if row.problem:
            raise InputError(row.problem)
        is_exported = "id" in row.cells and not row.cells.keys().isdisjoint(("impact_basis", "date_basis"))
        cells = dict(self._defaults) | {
            name: text
            for name, text in row.cells.items()
            if name in ("competitor", "title", "description", "event_type")
            or (name in _TEXTS and is_exported)
            or not vocabulary.says_nothing(text)
        }
        fields: dict[str, Any] = {name: cells[name] for name in _TEXTS if name in cells}
        if not is_exported:
            fields = {name: unicodedata.normalize("NFC", text) for name, text in fields.items()}
        self._require(cells)
        if "title" not in fields:
            fields |= _title_from(fields.pop("description"))
        fields |= self._words(row, cells)
        fields |= self._date(row, cells, fields)
        fields |= self._sizes(row, cells, fields, is_exported)
        fields |= self._scores(row, cells)
        if is_exported:  # in a person's own sheet, a stage is as often a round's or a deal's
            fields |= {name: cells[name] for name in ("stage", "prominence", "reread") if name in cells}
        with as_input_error():
            fields |= self._evidence(row, cells, is_exported)
            event = CompetitorEvent.model_validate(fields)
        return ParsedRow(event, frozenset(name for name in fields if fields[name] is not None), is_exported)

    def _require(self, cells: dict[str, str]) -> None:
        stand_ins = {
            "date": ["published", "created_at"],
            "title": [] if self._has_titles else ["description"],
        }
        needed = ("competitor", "event_type", "date", "title")
        if missing := [name for name in needed if cells.keys().isdisjoint([name, *stand_ins.get(name, [])])]:
            raise InputError(f"no {listed(missing, 'or')} is given.")

    def _words(self, row: TableRow, cells: dict[str, str]) -> dict[str, Any]:
        kind = self._kinds.read(cells["event_type"])
        fields: dict[str, Any] = kind._asdict()
        if "subtype" in cells:
            del fields["subtype"]
        readers = {
            "status": vocabulary.status,
            "direction": vocabulary.direction,
            "impact_basis": ImpactBasis,
            "date_basis": DateBasis,
        }
        for name in cells.keys() & readers:
            with _about(row, name):
                fields[name] = readers[name](cells[name][:80])
        return fields

    def _date(self, row: TableRow, cells: dict[str, str], fields: dict[str, Any]) -> dict[str, Any]:
        written = cells.get("date")
        try:
            if written:
                return {"date": self._day(row, cells, "date")}
        except InputError as error:
            # Only a memory folder has `created_at`, and its dates were never checked.
            if "created_at" not in cells or isinstance(error, AmbiguousError):
                raise
        if "published" in cells:
            found = {"date": self._day(row, cells, "published"), "date_basis": DateBasis.PUBLISHED}
        else:
            with _about(row, "created_at"):
                found = {"date": DayReader().read(cells["created_at"]), "date_basis": DateBasis.FIRST_SEEN}
        self._notes[f"Events with no whole date are dated as {found['date_basis']}, and say so"] += 1
        if written:
            found["description"] = f"{fields.get('description', '')}\nDate as written: {written[:200]}"
        return found

    def _day(self, row: TableRow, cells: dict[str, str], name: str) -> dt.date:
        with _about(row, name):
            day = self._days[name].read(cells[name])
        if self._days[name].is_by_custom(cells[name]):
            self._notes["Dates with dots were read day first; --month-first reads them the other way"] += 1
        return day

    def _sizes(
        self, row: TableRow, cells: dict[str, str], known: dict[str, Any], is_exported: bool
    ) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        stated = Unit()
        if text := cells.get("currency"):
            with _about(row, "currency"):
                stated = _currency(text)
            fields["currency"] = stated.currency
        if not is_exported and (unit := unit_of(cells.get("unit", ""))):
            stated, fields["unit"] = Unit(stated.currency or unit.currency, unit.scale), None
        for name in ("amount", "previous_amount", "percent"):
            if name not in cells:
                continue
            with _about(row, name):
                figure = self._figures.read(cells[name])
                value, heading = figure.value, row.headings.get(name, "")
                if value < 0 and known["event_type"] in _SIGNED and known["direction"] is not Direction.UP:
                    value, fields["direction"] = -value, Direction.DOWN
                if name == "percent" or (name == "amount" and (figure.is_percent or "%" in heading)):
                    fields["percent"] = float(value)
                    continue
                above = _unit_above(heading, figure, cells[name])
                value *= next((unit.scale for unit in (figure.unit, stated, above) if unit.scale != 1), 1)
                fields[name] = float(value)
                own = figure.unit.currency
                others = fields.get("currency") or stated.currency
                is_bare = own == "USD" and "US" not in cells[name].upper()
                if is_bare and (others or above.currency or "").endswith("D"):
                    own = None  # A bare "$" is whichever dollar the table says.
                if own and others and own != others:
                    raise InputError(f"{cells[name][:60]!r} is in {own}, but the row is in {others}.")
                fields["currency"] = own or others or above.currency
                if figure.per and not known.get("unit"):
                    fields["unit"] = figure.per
        return fields

    def _scores(self, row: TableRow, cells: dict[str, str]) -> dict[str, float]:
        fields = {}
        for name, most in (("impact_score", 10), ("confidence", 1)):
            if name not in cells:
                continue
            text, heading = cells[name], row.headings.get(name, "")
            with _about(row, name):
                out_of = re.fullmatch(rf"(.{{1,10}}?) ?/ ?{most}", text)
                figure = self._figures.read(out_of[1] if out_of else text)
                value = figure.value
                scale = re.search(r"(?:\b[01] ?(?:[-–]|to) ?|/ ?|out of )(\d{1,3})\b", heading)
                top = int(scale[1]) if scale else most
                if most == 1 and (
                    figure.is_percent or top == 100 or value > 10 or ("%" in heading and value > 1)
                ):
                    value /= Decimal(100)
                elif top != most or figure.is_percent or figure.unit != Unit() or figure.per:
                    value = Decimal(-1)
                if not 0 <= value <= most:
                    raise InputError(f"{text[:60]!r} is not on the scale from 0 to {most}.")
                fields[name] = float(value)
        return fields

    def _evidence(self, row: TableRow, cells: dict[str, str], is_exported: bool) -> dict[str, Any]:
        cited, quote = cells.get("evidence_urls", ""), cells.get("quote", "")
        urls = cited.split("\n") if is_exported else _addresses(cited)
        if link := row.links.get("evidence_urls"):
            urls = urls if link in urls or "\n" in cited else [link]
        urls += [row.links[name] for name in ("title", "description", "evidence") if name in row.links]
        items: list[Evidence] = []
        for item in _items(cells.get("evidence", "")):
            if isinstance(item, dict):
                items.append(_piece(item))
            elif _ADDRESS.match(item):
                urls += _addresses(item)
            else:
                quote = f"{quote}\n{item}"
        urls = [url for url in urls if url.strip()]
        published = self._day(row, cells, "published") if "published" in cells else None
        if quote or published:
            items.append(Evidence(url=urls[0] if urls else None, quote=quote, published=published))
        return {"evidence": items, "evidence_urls": urls}


def is_total(row: TableRow) -> bool:
    """The line that sums a table up."""
    words = [text for name, text in row.cells.items() if name not in _FIGURES]
    return len(words) == 1 and bool(
        re.fullmatch(r"(?:grand |sub)?totals?:?|sum(?:me)?:?", words[0], re.IGNORECASE)
    )


@contextmanager
def _about(row: TableRow, name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        heading = row.headings.get(name, name)
        optional = name not in ("date", "created_at") and not isinstance(error, AmbiguousError)
        hint = f' To leave the column out: --column "{heading}=".' if optional else ""
        raise type(error)(f"{heading}: {error}{hint}") from None


def _title_from(description: str) -> dict[str, str]:
    first = description.partition("\n")[0]
    title = first if len(first) <= _LONGEST_TITLE else first[:_LONGEST_TITLE].rpartition(" ")[0] + "…"
    return {"title": title} | ({} if title == description else {"description": description})


def _unit_above(heading: str, figure: Quantity, text: str) -> Unit:
    """Under "Amount ($M)", "$45 a seat" is not in millions, and "120 people" is not money."""
    above = split_unit(heading)[1] or Unit()
    if figure.per:
        return Unit(above.currency if figure.per.startswith(("per ", "a ", "an ")) else None)
    if above.scale >= 10**6 and figure.unit.scale == 1 and figure.value * above.scale >= 10**12:
        raise InputError(f"{text[:60]!r} looks like a whole sum, but the heading gives it a scale.")
    return above


def _currency(text: str) -> Unit:
    text = unicodedata.normalize("NFKC", text).rstrip(".")
    if unit := unit_of(text) or (re.fullmatch("[A-Za-z]{3}", text) and Unit(text.upper())):
        return unit
    raise InputError(f"{text[:60]!r} is not a currency. Give its code, such as USD.")


def _addresses(text: str) -> list[str]:
    """A line with no address in it names a source in words, and is kept as that."""
    found: list[str] = []
    for line in text.split("\n") if text != "[]" else []:
        if _ADDRESS.fullmatch(line):
            found.append(line.rstrip(",;"))
            continue
        addresses = [address.rstrip(".,;|']") for address in _ADDRESS.findall(line)]
        found += [url if "(" in url else url.rstrip(")") for url in addresses] or [line]
    return found


def _piece(item: dict[str, Any]) -> Evidence:
    fields = {name: item[name] for name in Evidence.model_fields if item.get(name) not in (None, "")}
    if "snapshot_id" in fields:
        fields["snapshot_id"] = one_line(str(fields["snapshot_id"]))
    return Evidence.model_validate(fields)


def _items(text: str) -> list[Any]:
    if not re.match(r'\[\s*[{"\]]|\{\s*"', text):
        return [text] if text else []
    try:
        items = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError("evidence: its JSON is damaged. Mend it, or empty the cell.") from None
    items = items if isinstance(items, list) else [items]
    if not all(isinstance(item, dict | str) for item in items):
        raise InputError(
            "evidence: each piece must be an address, or an object with url, quote and published."
        )
    return list(items)
