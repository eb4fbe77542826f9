"""Filling in the capability matrix from passages, and telling a briefing of the cells that changed."""

import datetime as dt
from collections.abc import Callable, Sequence
from importlib.metadata import version
from typing import TYPE_CHECKING

from rivalog.domain import wording
from rivalog.domain.base import days_before, digest
from rivalog.domain.briefing import Claim, Section, SectionKind
from rivalog.domain.capabilities import Cell, Matrix, State, capability_key
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.passages import Passage
from rivalog.domain.watchlist import Topic
from rivalog.memory.overview import Overview
from rivalog.memory.store import HindsightStore
from rivalog.pipeline.engine import BriefingContext

if TYPE_CHECKING:
    from rivalog.memory.search.passages import PassageFilter

_BY_NAME, _BY_WORDS = 100, 30
_FOUND_LATE_DAYS = 60


def fill_in(
    store: HindsightStore,
    topic: Topic,
    capabilities: Sequence[str],
    as_of: dt.date,
    progress: Callable[[str, int, int], object] | None = None,
    competitors: Sequence[str] = (),
) -> Matrix:
    """A cell is worked out again only when something more has been read or repaired of its competitor."""
    from rivalog.memory.search.passages import PassageFilter

    everyone = [each.name for each in topic.competitors]
    names = list(competitors) or everyone
    cells: dict[tuple[str, str], Cell] = {}
    notices = []
    release, rulings = version("rivalog"), store.capabilities.rulings(as_of)
    extents, corrected = (
        store.passages.extents(names, as_of),
        Overview(store.database).corrected(names, as_of),
    )
    for name in names:
        scope, rivals = PassageFilter(as_of, [name]), [other for other in everyone if other != name]
        extent = extents.get(name)
        overruled = [e for e, fields in corrected[name] if not e.is_fact or ("stage" in fields and e.stage)]
        mark = digest(release, name, rivals, extent, *overruled)
        kept = store.capabilities.kept(name, mark) if extent else {}
        if not extent:
            notices.append(f"No pages of {name} had been read by this day.")
        for capability in capabilities:
            cell = kept.get(key := capability_key(capability))
            if cell is None and extent:
                if progress:
                    progress("Reading capabilities", len(cells), len(names) * len(capabilities))
                cell = _judged(store, capability, scope, rivals, overruled)
                if problem := store.reranker.problem:
                    notices.append(
                        f"Cells were filled by keywords only: the reranker was not used, because {problem}."
                    )
                else:
                    store.capabilities.keep(cell, mark)
            cell = cell or Cell(capability=capability, competitor=name)
            cell = cell.model_copy(update={"capability": capability})
            if ruling := rulings.get((name, key)):
                if cell.state is not ruling.state and cell.since and cell.since > ruling.day:
                    notices.append(
                        f"{name}, {capability}: overruled, but its sources now say {cell.summary}."
                    )
                cell = cell.overruled(ruling)
            cells[capability, name] = cell
    return Matrix(
        topic=topic.name,
        as_of=as_of,
        capabilities=list(capabilities),
        competitors=names,
        cells=[cells[capability, name] for capability in capabilities for name in names],
        notices=list(dict.fromkeys(notices)),
    )


def changes(store: HindsightStore, context: BriefingContext) -> list[Section]:
    """A section on the topic's rows, if a document read since the last briefing has changed a cell."""
    topic, previous, as_of = context.topic, context.told.previous_day, context.as_of
    if previous is None or not (rows := store.capabilities.rows(topic.name)):
        return []
    matrix = fill_in(store, topic, rows, as_of)
    found = context.comparisons
    said = {(each.competitor, found[each.id].capability) for each in context.news if each.id in found}
    cells = (cell for rival in topic.rivals for cell in matrix.column(rival.name))
    theirs = (cell for cell in cells if (cell.competitor, cell.capability) not in said)
    claims = [_told(cell, matrix) for cell in theirs if _is_news(store, cell, previous)]
    return [Section.of(SectionKind.CAPABILITIES, claims)] if claims else []


def _judged(
    store: HindsightStore,
    capability: str,
    scope: "PassageFilter",
    rivals: Sequence[str],
    overruled: Sequence[CompetitorEvent],
) -> Cell:
    """What a person has made of an event outranks the words that it was read from."""
    # A matrix that is asked for again needs none of this.
    from rivalog.language.capabilities.cells import judge
    from rivalog.language.capabilities.phrasing import Phrasing

    phrasing = Phrasing(capability)
    found = store.passages.by_keywords(phrasing.spellings, scope, _BY_NAME)
    found |= store.passages.by_keywords(phrasing.terms, scope, _BY_WORDS)
    dismissed = [event for event in overruled if not event.is_fact]
    found = {each: vector for each, vector in found.items() if not any(_tells(each, e) for e in dismissed)}
    cell = judge(phrasing, scope.competitors[0], found, rivals, store.reranker)
    stages = (e.stage for e in overruled if e.stage and cell.since and _tells(cell.turning_point, e))
    return cell.model_copy(update={"state": State(stage.value)}) if (stage := next(stages, None)) else cell


def _tells(passage: Passage, event: CompetitorEvent) -> bool:
    """It stands under the event's title, names its subject or shares its quote, in a source of it."""
    words = passage.quote.casefold()
    is_named = event.subject and event.subject.casefold() in words
    is_about_it = is_named or event.title in (passage.title, passage.heading)
    return any(
        is_about_it or passage.quote in item.quote or item.quote in passage.quote
        for item in event.evidence
        if item.snapshot_id == passage.snapshot_id
    )


def _is_news(store: HindsightStore, cell: Cell, previous: dt.date) -> bool:
    """A first mention is no change: the company may have had it for long."""
    if cell.ruling or not cell.since or cell.since < days_before(previous, _FOUND_LATE_DAYS):
        return False
    document = store.get_document(cell.turning_point.snapshot_id)
    read_on = (document and document.first_seen) or cell.since
    return read_on > previous and (cell.is_announced or cell.before is not State.UNKNOWN)


def _told(cell: Cell, matrix: Matrix) -> Claim:
    was = "" if cell.before is State.UNKNOWN else f" It was {cell.before.phrase}."
    others = [each for each in matrix.row(cell.capability) if each is not cell and each.has_it]
    plan = f", on {cell.plan}" if cell.plan else ""
    text = f"{wording.capitalised(cell.capability)}: now {cell.state.phrase} at {cell.competitor}{plan}.{was}"
    if others:
        text += f" {wording.have([each.competitor for each in others])} it{' too' if cell.has_it else ''}."
    cited = (each.passages[0] for each in others if each.passages and not each.ruling)
    return Claim(text=text, passages=[cell.turning_point, *cited])
