"""JSON Lines and JSON arrays, an item at a time."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

from rivalog.domain.errors import InputError
from rivalog.language.tabular.cells import COLOUR, NumericCell, TableRow
from rivalog.language.tabular.headings import Headings
from rivalog.language.tabular.tables import open_text

LONGEST_ITEM = 20_000_000
_CHUNK = 65_536
_BETWEEN = re.compile(r"(?:[\s,\ufeff\x1a]+|(?://|#|```)[^\r\n]*)*+")
_SPREAD = re.compile(r'\[|\{\s*(?:"[^"]*":\s*[\[{]\s*)?[\r\n]')
_DECODER = json.JSONDecoder(strict=False)


class Unreadable(str):
    """Stands for a line that is not JSON, and says why."""


def read_rows(path: Path, headings: Headings) -> Iterator[TableRow]:
    for line, item in read_items(path):
        # A briefing, or an answer of the API, holds its events under one key.
        wrapped = isinstance(item, dict) and isinstance(item.get("events"), list) and "title" not in item
        for each in item["events"] if wrapped else [item]:
            yield row_of(line, each, headings)


def read_items(path: Path) -> Iterator[tuple[int, Any]]:
    """Each item with the line that it starts on. The content, not the name, tells an array from lines."""
    with open_text(path) as file:
        start = file.read(_CHUNK)
        is_spread = _SPREAD.match(start, _skip(start, 0))
        file.seek(0)
        yield from _spread_items(file, path) if is_spread else _line_items(file, path)


def row_of(line: int, item: Any, headings: Headings) -> TableRow:
    if not isinstance(item, dict):
        return TableRow(line, {}, item if isinstance(item, Unreadable) else "not an object, such as {…}.")
    cells: dict[str, str] = {}
    names: dict[str, str] = {}
    filled = [name for name, value in item.items() if value not in (None, "", [], {})]
    for (column, _rank), name in sorted(
        (found, name) for name in filled if (found := headings.meaning(name))
    ):
        if column in cells:
            continue
        if (text := _text(item[name], column)) is None:
            return TableRow(line, {}, f"{name}: one value is needed, not {json.dumps(item[name])[:60]}.")
        names[column] = name
        if text:
            cells[column] = text
    unread = [name for name in filled if name not in names.values()]
    present = {found[0]: name for name in item if (found := headings.meaning(name))}
    return TableRow(line, cells, headings=present | names, unread=unread)


def _text(value: Any, column: str) -> str | None:
    if isinstance(value, str):
        return COLOUR.sub("", value).strip()
    if column == "evidence":
        return json.dumps(value)
    if (
        isinstance(value, list)
        and column == "evidence_urls"
        and all(isinstance(part, str | None) for part in value)
    ):
        return "\n".join(filter(None, value))
    if isinstance(value, int | float) and not isinstance(value, bool):
        return NumericCell(repr(value).removesuffix(".0"))
    return None


def _line_items(file: TextIO, path: Path) -> Iterator[tuple[int, Any]]:
    for number, text in enumerate(iter(lambda: file.readline(LONGEST_ITEM), ""), start=1):
        if len(text) == LONGEST_ITEM:
            raise _too_long(path, number)
        at = _skip(text, 0)
        while at < len(text):
            try:
                item, end = _DECODER.raw_decode(text, at)
            except (ValueError, RecursionError) as error:
                yield number, Unreadable(_why(error))
                break
            yield number, item
            at = _skip(text, end)


def _spread_items(file: TextIO, path: Path) -> Iterator[tuple[int, Any]]:
    text, at, line, in_array, ended = "", 0, 1, False, False
    while True:
        start, failure = _skip(text, at), None
        if start < len(text) and text[start] == ("]" if in_array else "["):
            line, at, in_array = line + text.count("\n", at, start), start + 1, not in_array
            continue
        try:
            item, end = _DECODER.raw_decode(text, start)
            if end < len(text) or ended:
                yield line + text.count("\n", at, start), item
                line, at = line + text.count("\n", at, end), end
                continue
        except (ValueError, RecursionError) as error:
            failure = error
        if ended and start == len(text) and not in_array:
            return
        if ended or len(text) - at > LONGEST_ITEM:
            line += text.count("\n", at, getattr(failure, "pos", start))
            if not ended and getattr(failure, "pos", 0) > len(text) - _CHUNK:
                raise _too_long(path, line)
            raise InputError(f"Nothing was read from {path}. Line {line} is {_why(failure)}")
        more = file.read(max(_CHUNK, len(text) - at))
        text, at, ended = text[at:] + more, 0, not more


def _skip(text: str, at: int) -> int:
    return found.end() if (found := _BETWEEN.match(text, at)) else at


def _why(error: BaseException | None) -> str:
    detail = error.msg.removesuffix(" at").lower() if isinstance(error, json.JSONDecodeError) else "too large"
    return f"not valid JSON ({detail}). Is it cut short, or is a comma or a quotation mark astray?"


def _too_long(path: Path, line: int) -> InputError:
    return InputError(
        f"{path} has an item of over {LONGEST_ITEM:,} characters at line {line}. Give one event a line."
    )
