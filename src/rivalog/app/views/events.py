"""Finding events with one box, and what stands behind one of them."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from rivalog.app import passage_search
from rivalog.app.questions import PATIENCE, Answer, ask
from rivalog.app.views.cache import cached_until_write
from rivalog.app.views.paging import Paged, load_page, page_of
from rivalog.domain.base import days_before
from rivalog.domain.event_log import Record, as_reported, current_reports
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.passages import Passage
from rivalog.domain.queries import EventFilter
from rivalog.language.text.money import find_money
from rivalog.memory.overview import Overview
from rivalog.memory.store import HindsightStore
from rivalog.pipeline.settings import ModelSettings

EVENTS_A_PAGE = 30
_TWINS, _TWIN_DAYS = 25, 60
_QUESTION = re.compile(
    r"(?:who|whose|what|when|which|where|how|did|does|has|have|is|are|was|were|list|show|count"
    r"|why|do|can|will|every|all|any|compare)\s|.*\?\Z",
    re.IGNORECASE | re.DOTALL,
)
_passages = cached_until_write(passage_search.search)


@dataclass(frozen=True)
class SearchResult:
    page: Paged[CompetitorEvent]
    answer: Answer | None = None
    notice: str | None = None
    passages: Sequence[Passage] = ()


def find(
    store: HindsightStore,
    words: str,
    wanted: EventFilter,
    number: int,
    among: Sequence[str] = (),
    settings: ModelSettings | None = None,
) -> SearchResult:
    """A question is answered from its own words alone; other words are searched for within the filter."""
    if _QUESTION.match(words):
        answer = ask(store, words, as_of=wanted.as_of, patience=PATIENCE, among=among, settings=settings)
        return SearchResult(page_of(answer.events, number, EVENTS_A_PAGE), answer, passages=answer.passages)
    if words:
        events = store.search(words, wanted, EVENTS_A_PAGE)
        notices, passages = [store.search_notice], []
        names = tuple(filter(None, wanted.competitors))
        scope = passage_search.PassageFilter(wanted.as_of, names, wanted.since, wanted.until)
        if names == wanted.competitors and not wanted.event_types and store.passages.extent(scope).documents:
            notices += passage_search.index(store, seconds=PATIENCE)
            passages = _passages(store, words, scope)
        notice = " ".join(filter(None, notices))
        return SearchResult(page_of(events, 1, EVENTS_A_PAGE), notice=notice or None, passages=passages)
    load = partial(Overview(store.database).events, wanted)
    return SearchResult(load_page(load, store.count(wanted), number, EVENTS_A_PAGE))


def every_found(
    store: HindsightStore, words: str, wanted: EventFilter, among: Sequence[str] = ()
) -> Iterator[CompetitorEvent]:
    """Every page of what `find` shows. Without words, they come oldest first and are not all held at once."""
    if words:
        found = find(store, words, wanted, 1, among)
        yield from found.answer.events if found.answer else found.page.items
    else:
        yield from store.each_event(wanted)


def possible_twins(store: HindsightStore, event: CompetitorEvent, as_of: dt.date) -> list[CompetitorEvent]:
    """What it might be merged with: those of its type first, then the nearest in time."""
    until = event.date + min(dt.timedelta(_TWIN_DAYS), as_of - event.date)
    near = store.get_history(
        event.competitor, since=days_before(event.date, _TWIN_DAYS), until=until, as_of=as_of
    )
    others = [other for other in near if other.id != event.id]
    others.sort(key=lambda other: (other.event_type is not event.event_type, abs(other.date - event.date)))
    return others[:_TWINS]


def outdated_sums(event: CompetitorEvent, records: Sequence[Record]) -> list[str]:
    """Those in its title or description that a correction has replaced."""
    reported, text = as_reported(records), f"{event.title}\n{event.description}"
    replaced = {reported.amount, reported.previous_amount} - {event.amount, event.previous_amount}
    sums = find_money(text) if replaced else []
    return list(dict.fromkeys(text[each.start : each.end] for each in sums if each.amount in replaced))


def separable(records: Sequence[Record]) -> dict[str, list[Record]]:
    """What a split can part, by the reports' numbers: all that one merge brought, and each report alone."""
    numbered = list(enumerate(current_reports(records), 1))
    # A merge writes its copies in a row, so their distance from their numbers is the same.
    copies = [(n, report) for n, report in numbered if len(report.lineage) > 1]
    merges = [list(run) for _, run in groupby(copies, lambda pair: pair[1].seq - pair[0])]
    parts = [*(run for run in merges if len(run) < len(numbered)), *([pair] for pair in numbered)]
    return {" ".join(str(n) for n, _ in part): [report for _, report in part] for part in parts}
