"""Briefings, battlecards and events as files, for the pages and the API alike."""

import datetime as dt
import re
from collections.abc import Iterable, Iterator, Sequence
from tempfile import TemporaryFile

from starlette.responses import Response, StreamingResponse

from rivalog.app.capabilities import to_table
from rivalog.app.transfer import write_events
from rivalog.domain.battlecard import Battlecard
from rivalog.domain.briefing import Briefing
from rivalog.domain.capabilities import Matrix
from rivalog.domain.errors import InputError
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.report import Report
from rivalog.reports.formats import render_report
from rivalog.reports.html import to_html
from rivalog.reports.markdown import to_markdown

_OFFICE_TYPES = {
    "pptx": "application/vnd.openxmlformats-officedocument.presentationml.presentation",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
}
DOCUMENT_TYPES = {"pdf": "application/pdf", "html": "text/html", "md": "text/markdown"}
TABLE_TYPES = {
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
    "jsonl": "application/jsonl",
}
MEDIA_TYPES = _OFFICE_TYPES | DOCUMENT_TYPES | TABLE_TYPES


def briefing(issued: Briefing, format: str) -> Response:
    from rivalog.reports.pdf import to_pdf

    content = {"pdf": to_pdf, "html": to_html, "md": to_markdown}[_known(format)](issued)
    return Response(
        content, 200, _saved_as(f"briefing {issued.topic}", issued.as_of, format), DOCUMENT_TYPES[format]
    )


def battlecards(cards: Sequence[Battlecard], as_of: dt.date, format: str) -> Response:
    from rivalog.reports.pdf import to_pdf

    render = {"pdf": to_pdf, "html": to_html, "md": to_markdown}[_known(format)]
    name = f"battlecard {cards[0].competitor}" if len(cards) == 1 else "battlecards"
    content = render(cards)
    return Response(content, 200, _saved_as(name, as_of, format), DOCUMENT_TYPES[format])


def matrix(found: Matrix, format: str) -> Response:
    content = to_table(found, format)
    return Response(
        content, 200, _saved_as(f"matrix {found.topic}", found.as_of, format), TABLE_TYPES[format]
    )


def report(found: Report, format: str) -> Response:
    content = render_report(found, format)
    return Response(
        content, 200, _saved_as(f"report {found.topic}", found.until, format), MEDIA_TYPES[format]
    )


def events(some: Iterable[CompetitorEvent], as_of: dt.date, format: str) -> Response:
    """Written to disk first, so that a slow reader holds neither memory nor the store."""
    if format not in TABLE_TYPES:
        raise InputError(f"Events cannot be exported as {format!r}. Choose {', '.join(TABLE_TYPES)}.")
    file = TemporaryFile()  # noqa: SIM115
    write_events(some, file, format)

    def chunks() -> Iterator[bytes]:
        with file:
            file.seek(0)
            yield from iter(lambda: file.read(1 << 18), b"")

    return StreamingResponse(chunks(), 200, _saved_as("events", as_of, format), TABLE_TYPES[format])


def _known(format: str) -> str:
    if format not in DOCUMENT_TYPES:
        raise InputError(f"There is no format {format!r}. Choose pdf, html or md.")
    return format


def _saved_as(name: str, day: dt.date, format: str) -> dict[str, str]:
    plain = "-".join(re.findall("[a-z0-9]+", name[:80].lower()))
    return {"Content-Disposition": f'attachment; filename="{plain}-{day}.{format}"'}
