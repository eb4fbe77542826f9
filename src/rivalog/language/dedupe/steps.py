"""Which step of a running story a report tells: a probe and its finding read alike, and are two moves."""

from collections.abc import Collection
from functools import lru_cache

from rivalog.domain.events import CompetitorEvent
from rivalog.domain.vocabulary import EventType, Status, Subtype
from rivalog.language.dedupe.pair import EventReport, Pair
from rivalog.lexicon import words

# A title often names earlier steps too ("appeals the fine"), so the latest is looked for first.
_CASE = ("settlement", "appeal", "return", "ruling", "approval", "trial", "charge", "inquiry", "ban")
_PRODUCT = ("launch", "delay", "plan")
_FLOTATION = ("listing", "pricing", "filing")
_DEAL = ("completion", "approval", "agreement", "offer")
_STEPS: dict[str, tuple[str, ...]] = {
    Subtype.DEAL_PROGRESS: _DEAL,
    EventType.MARKET_SIGNAL: (*_CASE, *_FLOTATION, *_PRODUCT),
    EventType.FUNDING: _FLOTATION,
    EventType.FEATURE_LAUNCH: _PRODUCT,
}
# On the day, outlets tell one step in the words of either.
_TOLD_ALIKE = [{"ruling", other} for other in ("settlement", "ban", "return", "approval")]
_TOLD_ALIKE += [{"charge", "trial"}, {"plan", "launch"}]
_ONE_STORY_DAYS = 3


def are_two_steps(pair: Pair) -> bool:
    steps = {_step_of(report.event) for report in (pair.one, pair.other)}
    if len(steps) == 1 or "outage_news" in pair.shared_upheavals:
        return False
    if None in steps:
        # A finding can be worded in any way, so days later a report must show that it tells the same step.
        return pair.days > 1 and not steps.isdisjoint(_CASE)
    if "plan" in steps and pair.has_rumour:
        return False
    return not (pair.breaking and steps in _TOLD_ALIKE)


def as_deal_progress(new: EventReport, earlier: Collection[EventReport]) -> EventReport | None:
    """A later step of an announced deal, as a signal: it is news, but no second acquisition."""
    event = new.event
    if event.event_type is not EventType.ACQUISITION or event.status is not Status.ANNOUNCED:
        return None
    if (step := _step(event.title, _DEAL)) is None:
        return None
    pairs = (Pair(new, other) for other in earlier if other.event.date < event.date and not other.is_rumour)
    told = [pair.other for pair in pairs if pair.days > _ONE_STORY_DAYS and pair.kind and pair.same_party]
    reached = {_step(other.event.title, _DEAL) or "agreement" for other in told}
    if not told or not reached.isdisjoint(_DEAL[: _DEAL.index(step) + 1]):
        return None
    update = {"event_type": EventType.MARKET_SIGNAL, "subtype": Subtype.DEAL_PROGRESS}
    return EventReport(event.model_copy(update=update), new.vector)


def _step_of(event: CompetitorEvent) -> str | None:
    if event.event_type is EventType.ACQUISITION:
        return "deal"
    return _step(event.title, _STEPS.get(event.subtype or "") or _STEPS.get(event.event_type, ()))


@lru_cache(maxsize=8_192)
def _step(title: str, steps: tuple[str, ...]) -> str | None:
    told = words("other_step").sub("", title)
    found = {step: match for step in steps if (match := words(f"step_{step}").search(told))}
    # In "loses its appeal" the appeal is part of the ruling's words.
    if "ruling" in found and "appeal" in found and found["appeal"][0] in found["ruling"][0]:
        return "ruling"
    return next(iter(found), None)
