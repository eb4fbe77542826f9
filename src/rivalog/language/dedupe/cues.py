"""Which of the lexicon's entries tell two moves apart, for each type of move."""

from collections.abc import Iterator
from functools import cache

from rivalog.domain.vocabulary import Direction, EventType
from rivalog.language.text.numbers import CARDINALS, ORDINALS
from rivalog.language.text.words import entry_stems, stems
from rivalog.lexicon import ENTRIES, subject_lines

UPHEAVALS = ("layoff", "breach", "fine", "outage_news", "results_news", "recall_news")
"""A company seldom has two of one of these in a few days."""
DIRECTIONS = {
    EventType.PRICING_CHANGE: {Direction.UP: "up", Direction.DOWN: "down"},
    EventType.HIRING: {Direction.UP: "staff_up", Direction.DOWN: "staff_down"},
    EventType.MARKET_SIGNAL: {Direction.UP: "signal_up", Direction.DOWN: "signal_down"},
}
CHOICES = {
    EventType.FEATURE_LAUNCH: ("month", "stage"),
    EventType.PRICING_CHANGE: ("plan",),
    EventType.HIRING: ("post",),
    EventType.FUNDING: ("round",),
    EventType.MARKET_SIGNAL: ("month", "quarter"),
}
"""Closed sets. The entry `which_month` lists the months, and so on."""
SPELT_COUNTS = {word: count for word, count in CARDINALS.items() if 2 <= count <= 10}
COMMON_CAPITALS = frozenset(("ai", "api", "ceo", "ipo", "llm", "tv", "usa"))
_OFFICERS = "executive financial information marketing operating product revenue technology"
SPELLINGS = {
    **{word: f"q{number}" for word, number in ORDINALS.items()},
    **{f"chief {field}": f"c{field[0]}o" for field in _OFFICERS.split()},
    **dict.fromkeys(("generally available", "general availability", "out of beta"), "ga"),
    **dict.fromkeys(("preview", "early access"), "beta"),
    "essentials": "essential",
    "professional": "pro",
}


@cache
def generic() -> frozenset[str]:
    """The stems of what any report of any move might say."""
    moves = [term for kind in EventType for term in ENTRIES[kind].terms if " " not in term]
    return entry_stems("report_filler", "stop_words").union(stems(" ".join(moves)))


def _places() -> Iterator[tuple[str, str]]:
    """Each place with its path, such as "europe/france", which starts with that of its region."""
    for line in subject_lines("places"):
        names = line.strip("[]").split()
        if line.startswith("["):
            region = names[0]
        yield from ((name, region if line.startswith("[") else f"{region}/{names[0]}") for name in names)


PLACES = dict(_places())
