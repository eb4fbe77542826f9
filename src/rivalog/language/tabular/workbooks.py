"""Excel workbooks, read by calamine and written by XlsxWriter."""

import datetime as dt
import io
import re
import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import IO, Any

from lxml import etree
from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.utility import xl_cell_to_rowcol

from rivalog.domain.errors import InputError, RivalogError
from rivalog.domain.names import unknown
from rivalog.language.tabular.cells import NumericCell, RawRow

Contents = tuple[Sequence[str], Iterable[Sequence[object]]]
"""A header and its rows."""
Extras = dict[int, dict[int, tuple[str, str | None]]]
"""By row and column from 0, what calamine does not give: the sign that a cell shows, and its formula."""

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL = 1_048_576, 500, 32_767
_MOST_BYTES, _MOST_BYTES_HELD, _MOST_PACKED = 500_000_000, 100_000_000, 200
_MOST_CELLS = 32_000_000  # calamine holds every cell up to the last one that is filled, empty or not
_LINK_FORMULA = re.compile(r'\s*HYPERLINK\(\s*"([^"]+)"\s*(?:[,;]\s*"([^"]*)"\s*)?', re.IGNORECASE)
_FORMAT_CURRENCY = re.compile(r'\[\$([^\]-]+)|"\s*([A-Z]{3})\s*"|(?<!\[)([A-Z]{0,2}[$€£¥₹])')
_BUILT_IN_FORMATS = dict.fromkeys(("5", "6", "7", "8", "42", "44"), "$") | {"9": "%", "10": "%"}


def read_sheets(path: Path, name: str | None) -> dict[str, Iterator[RawRow]]:
    """The rows of the sheet of that name, or else of each visible one."""
    try:
        with path.open("rb") as file, zipfile.ZipFile(file) as archive:
            _check(archive, path)
            file.seek(0)
            book = CalamineWorkbook.from_filelike(file)
            sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
            chosen = [each for each in sheets if name is None or each.name.casefold() == name.casefold()]
            if not chosen:
                raise InputError(unknown("sheet", name or "", [each.name for each in sheets]))
            found, room = {}, _MOST_CELLS
            for each in [each for each in chosen if each.visible == SheetVisibleEnum.Visible] or chosen:
                extras, cells = _scan(archive, each.name)
                if (room := room - cells) < 0:
                    raise InputError(
                        f"{path} spans over {_MOST_CELLS:,} cells. Clear any stray ones on "
                        f"the sheet {each.name!r}, or save it as CSV."
                    )
                sheet = book.get_sheet_by_name(each.name, load_merged_cells=True, load_hyperlinks=True)
                found[each.name] = _rows(sheet, extras)
            return found
    except RivalogError:
        raise
    except Exception as error:  # A damaged workbook can raise nearly anything.
        raise InputError(
            f"The workbook {path} is damaged or cut short. Save it again from Excel, as .xlsx or CSV."
        ) from error


def write_sheets(stream: IO[bytes], sheets: Mapping[str, Contents], width: int = 16) -> None:
    """Days and numbers are real ones, and text stays text whatever it starts with."""
    packed = io.BytesIO()  # XlsxWriter leaves its archive open when the stream fails.
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            options = {"constant_memory": True, "tmpdir": folder, "default_date_format": "yyyy-mm-dd"}
            with Workbook(packed, options | {"use_zip64": True}) as book:
                for name, (header, rows) in sheets.items():
                    _fill(book, name, header, rows, width)
    except (OSError, FileCreateError) as error:
        raise RivalogError(
            "The temporary folder cannot be written. Free some space, or set TMPDIR."
        ) from error
    stream.write(packed.getbuffer())


def _fill(book: Any, name: str, header: Sequence[str], rows: Iterable[Sequence[object]], width: int) -> None:
    sheet, bold = book.add_worksheet(name), book.add_format({"bold": True})
    literal = book.add_format({"quote_prefix": True})  # It stays text when edited, too.
    sheet.freeze_panes(1, 0)
    for column, heading in enumerate(header):
        sheet.set_column(column, column, 60 if heading in ("title", "quote") else width)
        sheet.write_string(0, column, _cell(heading, 0), bold)
    for number, row in enumerate(rows, start=1):
        if number == _MOST_ROWS:
            raise InputError(f"A sheet holds {_MOST_ROWS:,} rows at most. Write .csv or .jsonl instead.")
        for column, value in enumerate(_cell(value, number) for value in row):
            if not isinstance(value, str):
                sheet.write(number, column, value)
            elif value:
                sheet.write_string(number, column, value, literal if value[0] in "=+-@#" else None)


def _cell(value: object, row: int) -> object:
    if isinstance(value, dt.date) and value.year <= 1900:
        return value.isoformat()
    if isinstance(value, float) and float(f"{value:.15g}") != value:  # Excel keeps 15 digits.
        return repr(value)
    if isinstance(value, str) and len(value) > _LONGEST_CELL:
        raise InputError(
            f"Row {row + 1} has a text over Excel's {_LONGEST_CELL:,} characters. Write .jsonl instead."
        )
    # XlsxWriter takes a text that starts with <r> and ends with </r> for its own markup.
    return f" {value}" if isinstance(value, str) and value.startswith("<r>") else value


def _check(archive: zipfile.ZipFile, path: Path) -> None:
    parts = archive.infolist()
    if "[Content_Types].xml" not in archive.namelist() or not any(
        re.fullmatch(r"xl/workbook\w*\.xml", part.filename) for part in parts
    ):
        raise InputError(f"{path} is a zip archive, but no Excel workbook. Save it as .xlsx or CSV.")
    held = sum(part.file_size for part in parts if not re.match(r"xl/(worksheets|media)/", part.filename))
    if (
        sum(part.file_size for part in parts) > _MOST_BYTES
        or held > _MOST_BYTES_HELD
        or any(part.file_size > max(10_000_000, part.compress_size * _MOST_PACKED) for part in parts)
    ):
        raise InputError(
            f"{path} unpacks to more than a workbook may. Save the sheet as CSV, which has no limit."
        )


def _scan(archive: zipfile.ZipFile, name: str) -> tuple[Extras, int]:
    """A sheet's extras, and how many cells it spans."""

    def elements(pattern: str, tag: str) -> Iterator[Any]:
        for part in filter(re.compile(pattern).fullmatch, archive.namelist()):
            yield from etree.fromstring(archive.read(part), etree.XMLParser(resolve_entities=False)).iterfind(
                tag
            )

    formats = {
        each.get("numFmtId"): each.get("formatCode") for each in elements("xl/styles.xml", "*/{*}numFmt")
    }
    styles = elements("xl/styles.xml", "{*}cellXfs/*")
    signs = {
        str(at): _sign((_BUILT_IN_FORMATS | formats).get(xf.get("numFmtId"), ""))
        for at, xf in enumerate(styles)
    }
    targets = {
        each.get("Id"): each.get("Target") for each in elements(r"xl/_rels/workbook\w*\.xml\.rels", "*")
    }
    sheet = next(each for each in elements(r"xl/workbook\w*\.xml", "{*}sheets/*") if each.get("name") == name)
    target = next(targets[value] for key, value in sheet.items() if key.endswith("}id"))
    extras: Extras = {}
    row, height, width = -1, 0, 0
    with archive.open(target[1:] if target.startswith("/") else f"xl/{target}") as source:
        element: Any
        for _, element in etree.iterparse(source, tag="{*}row", resolve_entities=False):
            row, column = int(element.get("r", row + 2)) - 1, -1
            for cell in element:
                row, column = xl_cell_to_rowcol(cell.get("r")) if cell.get("r") else (row, column + 1)
                if len(cell):
                    height, width = max(height, row + 1), max(width, column + 1)
                    formula, sign = cell.findtext("{*}f"), signs.get(cell.get("s", "0"), "")
                    # One that gives a text may rightly give an empty one.
                    if formula is not None and cell.get("t") == "str" and not _LINK_FORMULA.match(formula):
                        formula = None
                    if (sign or formula is not None) and column < _MOST_COLUMNS:
                        extras.setdefault(row, {})[column] = sign, formula
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]
    return extras, height * width


def _sign(number_format: str) -> str:
    if "%" in re.sub(r'"[^"]*"|\\.', "", number_format):
        return "%"
    return found[found.lastindex or 0] if (found := _FORMAT_CURRENCY.search(number_format)) else ""


def _rows(sheet: CalamineSheet, extras: Extras) -> Iterator[RawRow]:
    """A cell that is merged downwards stands in each of its rows."""
    links: dict[int, dict[int, str]] = {}
    for link in filter(lambda link: link.target, sheet.hyperlinks):
        row, column = link.range[0]
        links.setdefault(row, {})[column] = "#".join(filter(None, (link.target, link.location)))
    merged_to = {first: last[0] for first, last in sheet.merged_cell_ranges}
    carried: dict[int, tuple[int, str]] = {}
    margin: list[object] = ["" for _ in range(sheet.start[1] if sheet.start else 0)]
    given: Iterable[Any] = sheet.iter_rows(preserve_errors=True) if sheet.start else ()
    for row, (some, _) in enumerate(zip_longest(given, range(max(extras, default=-1) + 1))):
        values, its_links = dict(enumerate((margin + (some or []))[:_MOST_COLUMNS])), links.get(row, {})
        cells = {column: _text(value) for column, value in values.items()}
        for column, (sign, formula) in extras.get(row, {}).items():
            shown = "" if formula is None else f"={formula}"  # for one that was never calculated
            if found := _LINK_FORMULA.match(formula or ""):
                its_links[column], shown = its_links.get(column, found[1]), found[2] or found[1]
            cells[column] = _text(values.get(column, ""), sign) or shown
        carried |= {at: (merged_to[row, at], text) for at, text in cells.items() if (row, at) in merged_to}
        if any(cells.values()):
            cells |= {at: text for at, (last, text) in carried.items() if row <= last}
        yield RawRow(row + 1, [cells.get(at, "") for at in range(max(cells, default=-1) + 1)], its_links)


def _text(value: object, sign: str = "") -> str:
    if isinstance(value, dt.datetime):
        return value.date().isoformat()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return value.value if isinstance(value, CellError) else str(value).strip()
    if sign == "%":
        return NumericCell(f"{value * 100:.12g}%")
    return NumericCell(f"{repr(value).removesuffix('.0')} {sign}".strip())
