"""The strategies that can be named, and the moves that each needs."""

from collections.abc import Callable
from dataclasses import dataclass

from rivalog.domain import moves, wording
from rivalog.domain.events import CompetitorEvent, Events
from rivalog.domain.themes import THEMES, themes_of
from rivalog.domain.vocabulary import Direction, EventType, Subtype

Test = Callable[[CompetitorEvent], bool]


@dataclass(frozen=True, eq=False)
class Play:
    """A strategy that rivalog can recognise, with the moves that show it."""

    name: str
    shown_by: Test
    """At least one move must pass this."""
    backed_by: Test = lambda _: False
    """Moves that add to the case but cannot make it."""
    about: str = ""
    """What the moves have in common, when their nouns do not say."""
    least: int = 2
    """Moves needed. With 1, a lone move must be one of high impact."""
    weight: float = 1.0
    changes_course: bool = True
    """Taking it up is a change of course. Shipping, hiring and raising money go with any course."""
    theme: str | None = None
    """Must set the company apart from its rivals."""

    def grounds(self, events: Events) -> str:
        """ "three moves aimed at enterprises (two launches and one new plan)"."""
        if self.about and moves.common_noun(events) == "move":
            return f"{wording.counted(len(events), 'move')}{self.about} ({moves.tally(events)})"
        return moves.tally(events, "notable " if self is BROADENING else "") + self.about


def _of(kind: EventType, direction: Direction | None = None, subtype: Subtype | None = None) -> Test:
    return lambda event: (
        event.event_type is kind
        and direction in (None, moves.direction_of(event))
        and subtype in (None, moves.subtype_of(event))
    )


def _on(theme: str) -> Test:
    return lambda event: moves.is_investment(event) and theme in themes_of(event)


def _either(*tests: Test) -> Test:
    return lambda event: any(test(event) for test in tests)


def is_notable_launch(event: CompetitorEvent) -> bool:
    return event.event_type is EventType.FEATURE_LAUNCH and not event.is_routine


def _is_sale(event: CompetitorEvent) -> bool:
    return event.event_type is EventType.ACQUISITION and moves.is_sale(event)


def _is_hire(event: CompetitorEvent) -> bool:
    return event.event_type is EventType.HIRING and moves.is_investment(event)


def _is_launch_on_cost(event: CompetitorEvent) -> bool:
    return is_notable_launch(event) and "cost" in themes_of(event)


_is_price_cut = _of(EventType.PRICING_CHANGE, Direction.DOWN)
BROADENING = Play("broadening the product", is_notable_launch, least=3, weight=0.4, changes_course=False)
REFINING = Play(
    "refining the product",
    _of(EventType.FEATURE_LAUNCH, subtype=Subtype.ROUTINE),
    least=3,
    weight=0.3,
    changes_course=False,
)
RETRENCHING = Play(
    "retrenching",
    moves.is_job_cut,
    _either(_of(EventType.HIRING, Direction.DOWN), _of(EventType.MARKET_SIGNAL, subtype=Subtype.RETIREMENT)),
    least=1,
    weight=1.3,
)
_NAMED_OTHERWISE = ("enterprise", "cost", "international")

PLAYS = (
    Play("changing hands", _is_sale, least=1, weight=2, changes_course=False),
    RETRENCHING,
    Play("moving upmarket", _on("enterprise"), about=" aimed at enterprises", weight=1.3),
    Play("competing on price", _is_price_cut, _is_launch_on_cost, least=1, weight=1.2),
    Play("charging more", _of(EventType.PRICING_CHANGE, Direction.UP), least=1),
    Play("buying capability", moves.is_purchase, least=1),
    Play("raising to scale", _of(EventType.FUNDING), _is_hire, least=1, changes_course=False),
    Play("expanding abroad", _on("international"), about=" in other countries or regions"),
    Play(
        "building an ecosystem",
        _either(_of(EventType.PARTNERSHIP), _of(EventType.FEATURE_LAUNCH, subtype=Subtype.INTEGRATION)),
        weight=0.9,
    ),
    Play("staffing up", _is_hire, weight=0.6, changes_course=False),
    *(
        Play(f"betting on {name}", _on(name), about=f" related to {name}", least=3, weight=1.1, theme=name)
        for name in THEMES
        if name not in _NAMED_OTHERWISE
    ),
    BROADENING,
    REFINING,
)
