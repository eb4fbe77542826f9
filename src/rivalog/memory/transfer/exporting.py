"""Events written out, one at a time."""

import csv
import json
from collections.abc import Iterable
from typing import IO, Any

from rivalog.domain.errors import InputError
from rivalog.domain.events import CompetitorEvent, Evidence
from rivalog.domain.names import unknown
from rivalog.language.tabular.tables import write_rows
from rivalog.memory.transfer.files import FORMATS

_FIRST = ["date", "competitor", "event_type", "title", "description", "status", "amount", "currency"]
_LAST = ["evidence_urls", "evidence", "id"]
_HEADER = _FIRST + [name for name in CompetitorEvent.model_fields if name not in _FIRST + _LAST] + _LAST


def write_events(some: Iterable[CompetitorEvent], stream: IO[bytes], format: str) -> None:
    """Write to a binary stream as jsonl, json, csv, tsv or xlsx."""
    if format not in FORMATS:
        raise InputError(unknown("format", format, FORMATS))
    if format == "jsonl":
        stream.writelines(event.model_dump_json().encode() + b"\n" for event in some)
    elif format == "json":
        stream.write(b"[")
        for number, event in enumerate(some):
            stream.write((b",\n" if number else b"\n") + event.model_dump_json().encode())
        stream.write(b"\n]\n")
    elif format == "xlsx":
        from rivalog.language.tabular.workbooks import write_sheets

        write_sheets(stream, {"Events": (_HEADER, map(_cells, some))})
    else:
        write_rows(stream, _HEADER, map(_cells, some), "\t" if format == "tsv" else ",")


def _cells(event: CompetitorEvent) -> list[object]:
    fields: dict[str, Any] = event.model_dump(mode="json", exclude={"evidence"}) | {"date": event.date}
    fields["evidence_urls"] = "\n".join(event.evidence_urls)
    fields["evidence"] = ""
    if event.evidence != [Evidence(url=url) for url in event.evidence_urls]:
        pieces = [item.model_dump(mode="json", exclude_defaults=True) for item in event.evidence]
        fields["evidence"] = json.dumps(pieces, ensure_ascii=False)
    if len(fields["evidence"]) >= csv.field_size_limit():
        raise InputError(f"Event {event.id} has more evidence than a cell holds. Write .jsonl instead.")
    for name in ("amount", "previous_amount", "percent"):
        if fields[name] is not None and fields[name].is_integer() and fields[name] < 1e15:
            fields[name] = int(fields[name])
    return [fields[name] for name in _HEADER]
