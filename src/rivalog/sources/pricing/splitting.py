"""Lines that hold a price among other words, cut in two. Both parts keep the line's number."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rivalog.sources.pricing import phrases
from rivalog.sources.pricing.cards import states_price
from rivalog.sources.pricing.lines import TextLine
from rivalog.sources.pricing.names import is_name, plan_name

_NAME_THEN_SUM = re.compile(
    r"(?:(?:the|our) )?(?P<name>.+?)(?:(?: plan)? (?:is|costs|starts))?"
    r"[\s:–—|(,-]*+(?P<lead>(?:from|at|for) )?",
    re.I,
)
_FOR_A_WHILE = re.compile(r"\b(?:first|for) (?:\w+ )?(?:days|weeks?|months?|year)\b|\btrial\b", re.I)
_THEN = re.compile(r"(?:^|\W)(?:then|after that),? (?=\D{0,3}\d)", re.I)
_NAME_THEN_WORDS = re.compile(r"(?P<name>.{1,40}?)(?::| [–—|-]) (?P<price>[^,.;]+).*")
_LEAD = re.compile(r"(?:\b(?:from|start(?:s|ing)? at) )?$", re.I)


def split_names(lines: Sequence[TextLine], *, titles_only: bool = False) -> list[TextLine]:
    """ "Pro: $10 a month" as a name and a price."""
    result: list[TextLine] = []
    for line in lines:
        titled = line.heading or line.tags & {"dt", "th"}
        if (titled or not titles_only) and not states_price(line) and (cut := _named_price(line.text)):
            name, start, stop = cut
            # What stands before a price in this way is as good as a defined term.
            path = line.path if titled else (*line.path, line.path[-1].makeelement("dt"))
            result += [TextLine(line.number, name, path), _part(line, start, stop)]
        elif lasting := _lasting_price(line, result[-1:]):
            for _ in range(2 * (not states_price(line))):  # the introductory price, and how long it holds
                if result and not result[-1].heading and _is_introductory(result[-1].text):
                    result.pop()
            result.append(lasting)
        else:
            result.append(line)
    return result


def split_prose(lines: Sequence[TextLine]) -> list[TextLine]:
    """ "All that a small firm needs, for $10 a month" as words and a price."""
    result = []
    for line in lines:
        found = phrases.sums(line.text)
        if found and not states_price(line) and phrases.period(line.text[found[0].end :][:30]):
            lead = _LEAD.sub("", line.text[: found[0].start])
            result += [replace(line, text=lead), _part(line, len(lead), None)] if lead else [line]
        else:
            result.append(line)
    return result


def _lasting_price(line: TextLine, above: list[TextLine]) -> TextLine | None:
    """The plan's price in "$1 for three months, then $20 a month"."""
    if not (then := _THEN.search(line.text)):
        return None
    opening = " ".join([*(other.text for other in above), line.text[: then.start()]])
    rest = line.text[then.end() :]
    is_plans = _FOR_A_WHILE.search(opening) and phrases.is_price(rest) and phrases.period(rest)
    return _part(line, then.end(), None) if is_plans else None


def _is_introductory(text: str) -> bool:
    return phrases.is_price(text) or bool(_FOR_A_WHILE.search(text))


def _part(line: TextLine, start: int, stop: int | None) -> TextLine:
    return replace(line, text=line.text[start:stop], struck=frozenset(place - start for place in line.struck))


def _named_price(text: str) -> tuple[str, int, int | None] | None:
    if found := phrases.sums(text):
        match = _NAME_THEN_SUM.fullmatch(text[: found[0].start])
        if match and is_name(match["name"]) and len(match["name"].split()) <= 3:
            start = match.start("lead") if match["lead"] else found[0].start
            return (plan_name(match["name"]), start, None) if phrases.is_price(text[start:]) else None
    elif (match := _NAME_THEN_WORDS.fullmatch(text)) and is_name(match["name"]):
        unpriced = phrases.FREE.fullmatch(match["price"]) or phrases.ON_REQUEST.fullmatch(match["price"])
        return (plan_name(match["name"]), *match.span("price")) if unpriced else None
    return None
