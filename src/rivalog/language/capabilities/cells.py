"""From the passages that mention a capability to the state that they support."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter

from rivalog.domain.capabilities import HAVING, Cell, State
from rivalog.domain.passages import Passage
from rivalog.language.capabilities.phrasing import Phrasing
from rivalog.language.capabilities.statements import Statement, statements
from rivalog.language.reranker import Reranker
from rivalog.language.text import voice
from rivalog.lexicon import words

_ENOUGH, _ENOUGH_FOR_A_PLAN = 0.48, 0.3
_NAMED, _IN_PART = (-7, -2), (-5, 0)
"""The reranker's scores from which a sentence counts at all, and counts in full."""
_WEIGHED = 10
_QUOTED = 3
_PREVIEW_DAYS = 365
_A_SENTENCE = 5
_day = attrgetter("day")


def judge(
    phrasing: Phrasing, competitor: str, found: Iterable[Passage], rivals: Sequence[str], reranker: Reranker
) -> Cell:
    rivals = [name for name in rivals if name.lower() not in phrasing.text.lower()]  # "import from Globex"
    # Of a sentence that is repeated, the oldest copy stays.
    newest_first = sorted(found, key=lambda passage: passage.published or dt.date.min, reverse=True)
    said = {s.passage.quote: s for passage in newest_first for s in statements(phrasing, passage, rivals)}
    weighed = sorted(
        _reweighed(phrasing, [each for each in said.values() if each.weight], reranker), key=_day
    )
    state, grounds = _state_of(weighed)
    if state is State.UNKNOWN:
        return Cell(capability=phrasing.text, competitor=competitor)
    since, before = _last_change(weighed, state)
    best = _clearest(f"Does {competitor} offer {phrasing.text}?", grounds, reranker)
    first = next(each for each in (*best, *grounds, *weighed) if each.day == since)
    with_plans = sorted((each for each in said.values() if each.plan and each.name), key=_day)
    on_plan = [] if words("plan").search(phrasing.text) else with_plans[-1:]
    is_announced = voice.is_announcement(first.passage) or words("shipped").search(first.passage.quote)
    return Cell(
        capability=phrasing.text,
        competitor=competitor,
        state=state,
        since=first.passage.published,
        before=before,
        is_announced=bool(is_announced),
        plan=on_plan[0].plan if on_plan else None,
        passages=list(dict.fromkeys(each.passage for each in (best[0], first, *on_plan, *best)))[:_QUOTED],
    )


def _clearest(question: str, said: Sequence[Statement], reranker: Reranker) -> list[Statement]:
    """Best first, for a reader who wants to check the cell. A bare heading shows little."""

    def strength(each: Statement) -> float:
        return 4 * each.weight + 2 * bool(each.name) - 3 * (len(each.passage.quote.split()) < _A_SENTENCE)

    some = sorted(said, key=strength, reverse=True)[:_WEIGHED]
    scores = reranker.score(question, [each.passage.quote for each in some]) or [0.0] * len(some)
    return sorted(some, key=lambda each: -strength(each) - scores[some.index(each)])


def _last_change(said: Sequence[Statement], state: State) -> tuple[dt.date, State]:
    """The day since which the statements have added up to this state, and the state before it."""
    since = said[-1].day
    for day in sorted({each.day for each in said}, reverse=True):
        if (then := _state_of([each for each in said if each.day <= day])[0]) is not state:
            return since, then
        since = day
    return since, State.UNKNOWN


def _reweighed(phrasing: Phrasing, said: list[Statement], reranker: Reranker) -> Iterator[Statement]:
    """Each weighed again by whether it means this capability. Without its name, that must be surer."""
    said.sort(key=lambda each: (-each.weight, each.day))
    named = [each for each in said if each.name]
    # Of many, the strongest will do, with the oldest and those that may mark a change.
    changes = [each for each in named if each.state is not State.AVAILABLE or _is_general(each)]
    oldest = sorted(named, key=_day)[:3]
    others = [each for each in said if not each.name and each.weight >= 0.4]
    others = others[: max(0, _WEIGHED - len(named))]
    for each in dict.fromkeys([*named[:_WEIGHED], *oldest, *changes[:_WEIGHED], *others]):
        scores = reranker.score(each.name or phrasing.text, [each.passage.quote])
        least, full = _NAMED if each.name else _IN_PART
        share = min(1, (scores[0] - least) / (full - least)) if scores else float(bool(each.name))
        if share > 0:
            yield replace(each, weight=each.weight * share)


def _state_of(said: Sequence[Statement]) -> tuple[State, list[Statement]]:
    """The state that the statements, oldest first, add up to, and those that say so."""
    having = [each for each in said if each.state in HAVING]
    retired = [each for each in said if each.state is State.RETIRED and each.weight >= _ENOUGH]
    if retired:
        having = [each for each in having if each.day > retired[-1].day]
    # What it later calls missing or planned, it did not have.
    last = max((each.day for each in having), default=None)
    against = [s for s in said if s.state in (State.UNKNOWN, State.PLANNED) and last and s.day >= last]
    if _total(having) - _total(against) / 2 >= _ENOUGH:
        previews = [each for each in having if each.state is State.PREVIEW and each.weight >= 0.4]
        if not previews or _is_preview_over(previews, having):
            return State.AVAILABLE, [each for each in having if each.state is State.AVAILABLE] or having
        return State.PREVIEW, previews
    if retired:
        return State.RETIRED, retired
    planned = [each for each in said if each.state is State.PLANNED]
    return (State.PLANNED, planned) if _total(planned) >= _ENOUGH_FOR_A_PLAN else (State.UNKNOWN, [])


def _is_preview_over(previews: Sequence[Statement], having: Sequence[Statement]) -> bool:
    # A beta long after the capability itself is a beta of some part of it.
    if (previews[0].day - having[0].day).days > _PREVIEW_DAYS / 2:
        return True
    later = (each for each in having if each.day >= previews[-1].day)
    return any(_is_general(each) or (each.day - previews[-1].day).days > _PREVIEW_DAYS for each in later)


def _total(said: Iterable[Statement]) -> float:
    """Many weak mentions do not make a strong one: each further one counts for less."""
    weights = sorted((each.weight for each in said), reverse=True)
    return min(sum(weight * 0.7**n for n, weight in enumerate(weights)), 1.35 * max(weights, default=0))


def _is_general(statement: Statement) -> bool:
    return statement.state is State.AVAILABLE and bool(words("available").search(statement.passage.quote))
