"""A quote in the text that it was taken from, and what that text said before."""

import datetime as dt
import difflib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rivalog.domain.documents import Document
from rivalog.domain.event_log import Record
from rivalog.domain.events import CompetitorEvent, Evidence
from rivalog.domain.pricing import PriceList
from rivalog.domain.watchlist import Observation
from rivalog.language.text.sentences import split_sentences
from rivalog.memory.overview import Overview
from rivalog.memory.store import HindsightStore

_AROUND_A_QUOTE = 20_000
_MOST_ROWS = 40

Pieces = list[tuple[str, bool]]
"""A text in order, each piece with whether it is marked."""


@dataclass(frozen=True)
class Difference:
    before: dt.date | None
    after: dt.date
    rows: list[tuple[Pieces, Pieces]]
    left_out: int


def stored_copy(
    store: HindsightStore, snapshot_id: str, as_of: dt.date, among: Sequence[str] | None
) -> Document | None:
    """If it had been read by the day, and of one of those competitors. None stands for anyone."""
    was_read = Overview(store.database).was_read(snapshot_id, as_of, among)
    return store.get_document(snapshot_id) if was_read else None


def excerpt(snapshot: str, quotes: Iterable[str], whole: bool = False) -> tuple[Pieces, bool]:
    """The text, and whether that is all: a very long one is cut around its quotes, unless wanted `whole`."""
    found = ((snapshot.find(quote), len(quote)) for quote in quotes if quote)
    spans = sorted((start, start + length) for start, length in found if start >= 0)
    reach = len(snapshot) if whole else _AROUND_A_QUOTE
    first = position = max(0, spans[0][0] - reach) if spans else 0
    pieces = []
    for start, end in spans:
        if end > position:
            start = max(start, position)
            pieces += [(snapshot[position:start], False), (snapshot[start:end], True)]
            position = end
    pieces.append((snapshot[position : position + reach], False))
    return [piece for piece in pieces if piece[0]], first == 0 and position + reach >= len(snapshot)


def difference(
    store: HindsightStore, event: CompetitorEvent, cited: Evidence, as_of: dt.date
) -> Difference | None:
    """For a watched page that changed, or a post that its source has edited."""
    for kind in ("pricing", "page"):
        for url, visits in store.readings.observations(event.competitor, kind, as_of).items():
            until_then = [visit for visit in visits if visit.day <= (cited.published or event.date)]
            # An archived capture's address ends in the page's own.
            if (cited.url or "").endswith(url) and len(until_then) > 1:
                old, new = until_then[-2:]
                return _compared(old.day, new.day, _lines(old, kind), _lines(new, kind))
    for edit in reversed(store.get_records(event.id, as_of=as_of)):
        if former := _replaced(store, edit, cited):
            was, now = (
                split_sentences(text or "")
                for text in (former.snapshot, store.get_snapshot(cited.snapshot_id or ""))
            )
            return _compared(former.published, edit.known_on, was, now)
    return None


def _replaced(store: HindsightStore, edit: Record, cited: Evidence) -> Document | None:
    formers = (store.get_document(id_) for id_ in edit.detail.get("replaces", ()) if id_ != cited.snapshot_id)
    is_later = all(item.snapshot_id != cited.snapshot_id for item in edit.event.evidence)
    return next((each for each in formers if each and each.url == cited.url and is_later), None)


def _lines(visit: Observation, kind: str) -> list[str]:
    if kind == "page":
        return split_sentences(visit.data["text"])
    plans = PriceList.model_validate(visit.data).plans
    return [", ".join(map(str, [plan, *plan.allowances])) for plan in plans]


def _compared(before: dt.date | None, after: dt.date, old: list[str], new: list[str]) -> Difference | None:
    changes = [step for step in difflib.SequenceMatcher(None, old, new).get_opcodes() if step[0] != "equal"]
    pairs: list[tuple[str, str]] = []
    for _, a, b, c, d in changes:
        is_paired = b - a == d - c
        pairs += (
            zip(old[a:b], new[c:d], strict=True)
            if is_paired
            else [(" \n".join(old[a:b]), " \n".join(new[c:d]))]
        )
    rows = [
        _marked(was[:_AROUND_A_QUOTE].split(" "), now[:_AROUND_A_QUOTE].split(" "))
        for was, now in pairs[:_MOST_ROWS]
    ]
    return Difference(before, after, rows, len(pairs) - len(rows)) if rows else None


def _marked(was: list[str], now: list[str]) -> tuple[Pieces, Pieces]:
    steps = difflib.SequenceMatcher(None, was, now).get_opcodes()
    return (
        [(text, how != "equal") for how, a, b, _, _ in steps if (text := " ".join(was[a:b]))],
        [(text, how != "equal") for how, _, _, c, d in steps if (text := " ".join(now[c:d]))],
    )
