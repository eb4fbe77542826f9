"""Prices that are no plan's: add-ons, a calculator's total, a banner, an answer among the questions."""

import re
from collections.abc import Sequence
from functools import reduce

from rivalog.sources.pricing import phrases
from rivalog.sources.pricing.cards import Card
from rivalog.sources.pricing.lines import TextLine, shared

_PLANS = re.compile(r"\bplans\b|\bfree vs|\bpricing (?:and|&)", re.I)
_OTHER_SECTION = re.compile(
    r"\b(?:add[- ]?ons?|extras|faqs?|questions|vs|versus|competit\w+|we compare|testimonials)\b", re.I
)
# These may also stand above the plans themselves, so they count only further down.
_LATER_SECTION = re.compile(
    r"\b(?:optional|need more|(?:additional|professional|other|more) (?:services|products|options|features)"
    r"|(?:top|power)-?ups?|calculat\w+|estimate)\b",
    re.I,
)
_USUAL_NAME = re.compile(
    r"\b(?:free|hobby|personal|individual|starter|basic|lite|essentials?|standard|plus|pro|professional|teams?"
    r"|premium|growth|scale|advanced|business|agency|enterprise|ultimate|unlimited|custom|lifetime|plan"
    r"|edition|tier|self.hosted)\b",
    re.I,
)


def aside_lines(lines: Sequence[TextLine]) -> set[int]:
    """The numbers of the lines under a title such as "Add-ons"."""
    numbers: set[int] = set()
    title, scope, prices = None, None, 0
    for line in lines:
        if title and ((line.heading or 7) <= (title.heading or 7) or scope not in line.path):
            title = None
        if (line.heading or 1) > 1 and not _PLANS.search(line.text):
            later = prices > 1 and _LATER_SECTION.search(line.text)
            if later or _OTHER_SECTION.search(line.text):
                sections = [element for element in line.path if element.tag == "section"]
                title, scope = line, (sections[-1] if sections else line.path[-4:][0])
        if title:
            numbers.add(line.number)
        prices += phrases.is_price(line.text)
    return numbers


def build(name: TextLine) -> tuple[object, ...]:
    return tuple(element.tag for element in name.path)


def is_stray(card: Card, cards: Sequence[Card]) -> bool:
    """Beside a row of plans: a lone box that is built differently, and is not called what plans are."""
    if card.name is None or _USUAL_NAME.search(card.name.text):
        return False
    names = [other.name for other in cards if other.name and other is not card]
    if any(build(name) == build(card.name) or name.text == card.name.text for name in names):
        return False
    alike = ([name.path for name in names if build(name) == each] for each in set(map(build, names)))
    rows = [reduce(shared, paths)[-1] for paths in alike if len(paths) > 1]
    return bool(rows) and not any(row in card.name.path for row in rows)
