"""Tables as people and spreadsheets save them, and CSV that is safe to open in a spreadsheet."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import IO, TextIO

from rivalog.domain.errors import InputError
from rivalog.domain.wording import listed
from rivalog.language.tabular.cells import COLOUR, RawRow
from rivalog.language.tabular.cells import TableRow as TableRow
from rivalog.language.tabular.header_row import END, HeaderSearch, Required
from rivalog.language.tabular.headings import Columns, Headings

# w3lib, which decodes web pages, reads no UTF-32 and took 6 of 200 small Windows-1252 tables for others.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "latin-1")
_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 50
_PROBLEMS_SHOWN = 20
_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_NOT_TEXT = {
    _ZIP: "a workbook or a zip archive",
    _OLD_EXCEL: "a workbook",
    b"\x1f\x8b": "compressed",
    b"%PDF-": "a PDF",
}


def read_table(
    path: Path,
    columns: Columns,
    required: Required,
    sheet: str | None = None,
    headings: Headings | None = None,
) -> Iterator[TableRow]:
    """The rows under the header of a text file or a workbook, without empty rows or repeated headers."""
    search = HeaderSearch(path, columns, headings or Headings(columns), required)
    with _opened(path) as file:
        start = file.read(4)
    if start == _OLD_EXCEL:
        raise InputError(
            f"{path} is an old Excel workbook (.xls), or one with a password. "
            "Save it as .xlsx without a password, or as CSV."
        )
    if start == _ZIP:
        return _read_workbook(search, sheet)
    if sheet is not None:
        raise InputError(f"{path} is not a workbook, so it has no sheet {sheet!r}. Leave out --sheet.")
    return _read_text(search)


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    try:
        with path.open("wb") as file:
            write_rows(file, header, rows)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None


def write_rows(
    stream: IO[bytes], header: Sequence[str], rows: Iterable[Sequence[object]], delimiter: str = ","
) -> None:
    """UTF-8 with the mark that Excel needs. Text that would be taken for a formula gets an apostrophe."""
    writer = csv.writer(codecs.getwriter("utf-8-sig")(stream), delimiter=delimiter)
    writer.writerows(map(_as_text, row) for row in chain([header], rows))


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    """A text file in UTF-8, UTF-16, UTF-32 or Windows-1252, with its line ends as they are."""
    import chardet

    with _opened(path) as raw:
        content = raw.read()
        # It names no encoding for plain ASCII with a control character in it, such as a colour code.
        found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)
        encoding = found["encoding"] or "utf-8"
        what = next((what for mark, what in _NOT_TEXT.items() if content.startswith(mark)), None)
        if what or "\0" in content[:1024].decode(encoding, "ignore"):
            raise InputError(
                f"{path} is {what or 'binary (it holds NUL bytes)'}, not text. Save it as CSV in UTF-8."
            )
        del content  # The rows are streamed.
        raw.seek(0)
        with io.TextIOWrapper(raw, encoding=encoding, newline="") as file:
            yield file


def bad_lines(path: Path, problems: Sequence[tuple[int, str]]) -> InputError:
    """One error that lists what is wrong, line by line."""
    lines = [f"  line {line}: {problem}" for line, problem in problems[:_PROBLEMS_SHOWN]]
    if len(problems) > _PROBLEMS_SHOWN:
        lines.append(f"  and {len(problems) - _PROBLEMS_SHOWN:,} more")
    return InputError("\n".join([f"Nothing was read from {path}. Correct these and try again:", *lines]))


def _read_text(search: HeaderSearch) -> Iterator[TableRow]:
    with open_text(search.path) as file:
        top = list(islice(file, _HEADER_WITHIN))
        candidates = (
            (RawRow(number, _cells_of(text, delimiter)), delimiter)
            for number, text in enumerate(top, start=1)
            for delimiter in _DELIMITERS
        )
        header = search.checked(search.best(candidates), top)
        rest = chain(top[header.line - 1 :], file)
        yield from header.rows(_records(rest, header.delimiter, header.line, search.path), search)


def _read_workbook(search: HeaderSearch, name: str | None) -> Iterator[TableRow]:
    from rivalog.language.tabular.workbooks import read_sheets

    sheets = read_sheets(search.path, name)
    tops = {sheet: list(islice(lines, _HEADER_WITHIN)) for sheet, lines in sheets.items()}
    headers = {sheet: search.best((line, "") for line in top) for sheet, top in tops.items()}
    if len(fitting := [repr(sheet) for sheet in sheets if not search.missing(headers[sheet])]) > 1:
        raise InputError(
            f"{search.path} has tables on the sheets {listed(fitting)}. Choose one with --sheet."
        )
    sheet = min(sheets, key=lambda sheet: len(search.missing(headers[sheet])))
    header = search.checked(headers[sheet], [", ".join(filter(None, line.cells)) for line in tops[sheet]])
    return header.rows(chain(tops[sheet], sheets[sheet]), search)


@contextmanager
def _opened(path: Path) -> Iterator[io.BufferedReader]:
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except UnicodeError:
        raise InputError(f"{path} is damaged or cut short. Save it again as UTF-8.") from None


def _cells_of(text: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([text[:20_000]], delimiter=delimiter, skipinitialspace=True), [])
    return [_as_typed(cell) for cell in cells]


def _records(lines: Iterable[str], delimiter: str, first: int, path: Path) -> Iterator[RawRow]:
    reader = csv.reader(chain(lines, [END]), delimiter=delimiter, skipinitialspace=True)
    line = first
    try:
        for cells in reader:
            if cells not in ([END], ["```"]) and line > first:
                yield RawRow(line, [_as_typed(cell) for cell in cells])
            line = first + reader.line_num
    except csv.Error:
        limit = f"{csv.field_size_limit():,} characters"
        raise bad_lines(path, [(line, f"a cell is over {limit}. Is a quotation mark left open?")]) from None


def _as_text(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def _as_typed(cell: str) -> str:
    """A cell without the wrapping that keeps it text in a spreadsheet."""
    cell = COLOUR.sub("", cell).strip().strip("\ufeff\u200b\x1a").strip()
    if cell.startswith("'") and _FORMULA.match(cell):
        return cell[1:].strip()
    return cell[2:-1] if re.fullmatch(r'="[^"]*"', cell) else cell
