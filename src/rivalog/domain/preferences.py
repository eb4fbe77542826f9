"""What a topic's readers have marked useful or not, and how that moves later news of the same kind."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from rivalog.domain import wording
from rivalog.domain.base import Model
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.themes import themes_of
from rivalog.domain.vocabulary import EventType, LenientEnum
from rivalog.lexicon import ENTRIES

NEVER_DEMOTED = frozenset({EventType.PRICING_CHANGE, EventType.FUNDING, EventType.ACQUISITION})
# In points of impact. A kind counts as if it began with two marks that cancel, so one click says little.
_FOR_A_KIND, _PRIOR_MARKS, _LEAST, _MOST = 1.5, 2, 0.25, 3.0


class Vote(LenientEnum):
    MORE = "more"
    LESS = "less"


class Adjustment(Model):
    """How far votes move an event in a briefing's order. Its impact stays as it is."""

    points: float
    reason: str


class Preferences:
    def __init__(self, votes: Iterable[tuple[CompetitorEvent, Vote]]) -> None:
        self._counts = Counter((kind, vote) for event, vote in votes for kind in _kinds(event))

    def adjustments(self, events: Iterable[CompetitorEvent]) -> dict[str, Adjustment]:
        found = ((event.id, self._adjustment(event)) for event in events if self._counts)
        return {id_: adjustment for id_, adjustment in found if adjustment}

    def _adjustment(self, event: CompetitorEvent) -> Adjustment | None:
        by_kind = {kind: self._points(kind) for kind in _kinds(event)}
        points = max(-_MOST, min(_MOST, sum(by_kind.values())))
        if abs(points) < _LEAST or (points < 0 and event.event_type in NEVER_DEMOTED):
            return None
        kind = max(by_kind, key=lambda kind: by_kind[kind] * points)
        way, label = ("higher", "More like this") if points > 0 else ("lower", "Not useful")
        count = self._counts[kind, Vote.MORE if points > 0 else Vote.LESS]
        reason = (
            f"Ranked {way}: “{label}” was chosen {'once' if count == 1 else f'{count} times'} for {kind}."
        )
        return Adjustment(points=round(points, 2), reason=reason)

    def _points(self, kind: str) -> float:
        more, less = self._counts[kind, Vote.MORE], self._counts[kind, Vote.LESS]
        return _FOR_A_KIND * (more - less) / (more + less + _PRIOR_MARKS)


def _kinds(event: CompetitorEvent) -> list[str]:
    """Its subtype, its competitor's moves of its type, and its themes, each as a reader is told it."""
    of_type = wording.NOUNS[event.event_type]
    subtype = event.subtype or ""
    noun = (subtype in ENTRIES and ENTRIES[subtype].noun) or subtype.replace("_", " ") or of_type
    themes = [f"moves on {theme}" for theme in sorted(themes_of(event))]
    return [wording.plural(noun), f"{event.competitor}'s {wording.plural(of_type)}", *themes]


def reordered(
    usual: Sequence[CompetitorEvent], adjustments: Mapping[str, Adjustment], scores: Mapping[str, float]
) -> list[CompetitorEvent]:
    """`usual` is in the order of `scores`. No price, funding or acquisition move ends later than it began."""
    points = {id_: adjustment.points for id_, adjustment in adjustments.items()}
    preferred = iter(sorted(usual, key=lambda event: -scores[event.id] - points.get(event.id, 0)))
    placed: dict[str, CompetitorEvent] = {}
    for holder in usual:
        keeps_its_place = holder.event_type in NEVER_DEMOTED and holder.id not in placed
        event = holder if keeps_its_place else next(each for each in preferred if each.id not in placed)
        placed[event.id] = event
    return list(placed.values())
