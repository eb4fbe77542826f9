"""Briefings, battlecards and events as files, for the pages and the API alike."""

import datetime as dt
import re
from collections.abc import Iterable, Iterator, Sequence
from tempfile import TemporaryFile
from typing import Any

from starlette.responses import Response, StreamingResponse

from rivalog import Briefing, CompetitorEvent, InputError, Matrix, Report
from rivalog.app.capabilities import to_table
from rivalog.app.transfer import write_events
from rivalog.domain.battlecard import Battlecard
from rivalog.reports.formats import render, render_report

_OFFICE = "application/vnd.openxmlformats-officedocument"
_TABLE_TYPES = {
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "xlsx": f"{_OFFICE}.spreadsheetml.sheet",
    "json": "application/json",
    "jsonl": "application/jsonl",
}
MEDIA_TYPES = _TABLE_TYPES | {
    "pptx": f"{_OFFICE}.presentationml.presentation",
    "docx": f"{_OFFICE}.wordprocessingml.document",
    "pdf": "application/pdf",
    "html": "text/html",
    "md": "text/markdown",
}


def briefing(issued: Briefing, format: str) -> Response:
    return _document(issued, f"briefing {issued.topic}", issued.as_of, format)


def battlecards(cards: Sequence[Battlecard], as_of: dt.date, format: str) -> Response:
    name = f"battlecard {cards[0].competitor}" if len(cards) == 1 else "battlecards"
    return _document(cards, name, as_of, format)


def matrix(found: Matrix, format: str) -> Response:
    return Response(to_table(found, format), **_saved_as(f"matrix {found.topic}", found.as_of, format))


def report(found: Report, format: str) -> Response:
    return Response(render_report(found, format), **_saved_as(f"report {found.topic}", found.until, format))


def events(some: Iterable[CompetitorEvent], as_of: dt.date, format: str) -> Response:
    """Written to disk first, so that a slow reader holds neither memory nor the store."""
    if format not in _TABLE_TYPES:
        raise InputError(f"Events cannot be exported as {format!r}. Choose {', '.join(_TABLE_TYPES)}.")
    file = TemporaryFile()  # noqa: SIM115
    write_events(some, file, format)

    def chunks() -> Iterator[bytes]:
        with file:
            file.seek(0)
            yield from iter(lambda: file.read(1 << 18), b"")

    return StreamingResponse(chunks(), **_saved_as("events", as_of, format))


def _document(subject: Briefing | Sequence[Battlecard], name: str, day: dt.date, format: str) -> Response:
    if format not in ("pdf", "html", "md"):
        raise InputError(f"There is no format {format!r}. Choose pdf, html or md.")
    return Response(render(subject, format), **_saved_as(name, day, format))


def _saved_as(name: str, day: dt.date, format: str) -> dict[str, Any]:
    plain = "-".join(re.findall("[a-z0-9]+", name[:80].lower()))
    headers = {"Content-Disposition": f'attachment; filename="{plain}-{day}.{format}"'}
    return {"headers": headers, "media_type": MEDIA_TYPES[format]}
