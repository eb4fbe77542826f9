"""Which line is a plan's name."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rivalog.language.text.money import find_money
from rivalog.sources.pricing import phrases
from rivalog.sources.pricing.lines import TextLine, marks

BOLD = 2
MARKED = 3
"""From this strength on, the markup itself says that the line is a title."""

_NO_NAME = re.compile(
    r"\b(?:popular|recommended|best (?:value|for|seller|deal)|beliebt\w*|populaire|sav(?:e|ings)|pricing"
    r"|plans|prices?|preise|tarifs|features?|includ\w+|everything|what|why|how|your|our|we|billed|billing"
    r"|compare|faqs?|questions|loading|credit card|limited time|coming soon|extra|additional|overages?|off)\b"
    r"|^(?:new|sale|beta|hot|month|year|monthly|yearly|annual(?:ly)?|plan|name|usage|limits|details)\W*$"
    r"|^(?:get|try|buy|choose|pick|select|sign|subscribe|upgrade|join|learn|see|view|continue|download|book"
    r"|contact|talk|add an?|request|ideal|perfect|great)\s|[?%!]|\w{4}\.$| (?:pay|for|at|only|just|from)$",
    re.I,
)
# As a card's title these are names ("For teams", "Pay as you go", "100 GB"). As plain text they are not.
_DOUBTFUL = re.compile(r"\b(?:you|trial)\b|^(?:start|for|up to|unlimited)\s|^\d+[ ,]|^support$", re.I)
_BADGE = re.compile(
    r"\s*[(–—-]?\s*\b(?:(?:most )?popular|recommended|best value|new|beta)\)?$|[\s*:†]+$", re.I
)
_TITLE = re.compile(r"name|title|heading|(?:plan|tier|pricing|card)[-_]*(?:head|label|type)")
_NOT_TITLE = re.compile(r"badge|ribbon|sub-?title|sub-?head|tagline|desc|feature(?!d)|btn|button")


def plan_name(text: str) -> str:
    return re.sub(r"^[^\w]+|^(?:most popular|recommended) ", "", _BADGE.sub("", text) or text, flags=re.I)


@lru_cache(maxsize=4096)
def is_name(text: str) -> bool:
    name = plan_name(text) if len(text) <= 60 else ""
    if not 0 < len(name.split()) <= 6 or not any(map(str.isalpha, name)) or _NO_NAME.search(name):
        return False
    request = phrases.ON_REQUEST.fullmatch(name) and name.lower() != "custom"
    return not (request or find_money(text) or phrases.is_modifier(name) or phrases.is_lead_in(name))


def strength(line: TextLine) -> float:
    """0 for no name, 1 for plain text, and more the more the markup makes of it."""
    if not is_name(line.text):
        return 0
    if _DOUBTFUL.search(line.text):
        titled = line.heading or "name" in marks(line.path[-1])
        return MARKED if titled and len(line.text.split()) <= 4 else 0
    if line.heading:
        return MARKED + 2 - line.heading / 10
    own = marks(line.path[-1])
    if _NOT_TITLE.search(own) and not re.search(r"name|(?<!sub)(?<!sub-)title", own):
        return 0
    tag = line.path[-1].tag
    if (
        _TITLE.search(own)
        or tag in ("dt", "th", "legend", "caption")
        or (tag == "summary" and "li" not in line.tags)
    ):
        return MARKED + 1
    if tag in ("a", "button") or line.tags & {"button", "summary"} or len(line.text.split()) > 4:
        return 0
    if any(re.search("head", marks(element)) or element.tag == "header" for element in line.path[-2:]):
        return MARKED
    if tag in ("strong", "b") or re.search("bold", own):
        return BOLD
    opens_list = tag == "li" and line.path[-1].getprevious() is None
    return 0 if (tag == "li" and not opens_list) or line.text[0].islower() else 0.5 if opens_list else 1


def best_name(lines: Sequence[TextLine]) -> TextLine | None:
    """Of the lines above a price: the strongest, and the first of equals."""
    named: list[TextLine] = []
    strengths = {line: strength(line) for line in lines}
    for line in lines:
        if strengths[line]:
            named.append(line)
        elif (
            line.heading and len(line.text.split()) > 6
        ):  # a new section: the lesser titles before are not its
            named = [other for other in named if (other.heading or 0) <= line.heading]
    # A page's headline and a section's slogan yield to a title nearer the price.
    for index, line in reversed(list(enumerate(named[:-1]))):
        later = [other for other in named[index + 1 :] if strengths[other] >= MARKED and other.heading != 1]
        slogan = len(line.text.split()) > 3 and any(len(other.text.split()) <= 3 for other in later)
        if slogan or (line.heading == 1 and later):
            del named[index]
    return max(named, key=strength, default=None)
