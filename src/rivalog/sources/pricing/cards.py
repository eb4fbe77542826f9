"""Cutting a page into one card for each plan: boxes side by side, or headings one after another."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from lxml.html import HtmlElement

from rivalog.sources.html.lines import Path, TextLine, shared
from rivalog.sources.pricing import phrases
from rivalog.sources.pricing.phrases import BOLD, MARKED, is_name, plan_name, states_price, strength

_REACH = 80
"""The most lines between a price and the edge of its card."""
_MAX_PRICES = 1_000
_WAY_TO_PAY = re.compile(r"(?:monthly|quarterly|annual|yearly)(?: plan)?", re.I)

_NAME_THEN_SUM = re.compile(
    r"(?:(?:the|our) )?(?P<name>.+?)(?:(?: plan)? (?:is|costs|starts))?"
    r"[\s:–—|(,-]*+(?P<lead>(?:from|at|for) )?",
    re.I,
)
_FOR_A_WHILE = re.compile(r"\b(?:first|for) (?:\w+ )?(?:days|weeks?|months?|year)\b|\btrial\b", re.I)
_THEN = re.compile(r"(?:^|\W)(?:then|after that),? (?=\D{0,3}\d)", re.I)
_NAME_THEN_WORDS = re.compile(r"(?P<name>.{1,40}?)(?::| [–—|-]) (?P<price>[^,.;]+).*")
_LEAD = re.compile(r"(?:\b(?:from|start(?:s|ing)? at) )?$", re.I)


@dataclass
class Card:
    name: TextLine | None
    lines: list[TextLine]
    """Everything but the name."""
    place: Path
    """The element that holds it."""
    labels: dict[TextLine, str] = field(default_factory=dict)
    """In a table, the heading of each cell's row."""
    suffix: str = ""


class CardFinder:
    """Works on positions in `lines`. A run is the positions of one plan's price lines."""

    def __init__(self, lines: Sequence[TextLine]) -> None:
        self.lines = lines
        self.strengths = [strength(line) for line in lines]
        self.plain = [_is_plain(line) for line in lines]
        self.spans: dict[HtmlElement, range] = {}
        for position, line in enumerate(lines):
            for element in line.path:
                first = self.spans[element].start if element in self.spans else position
                self.spans[element] = range(first, position + 1)

    def cards(self) -> list[Card]:
        runs: list[list[int]] = []
        for position in [at for at, line in enumerate(self.lines) if states_price(line)][:_MAX_PRICES]:
            if runs and (self._is_feature(position, runs[-1][-1]) or self._is_nested(position, runs[-1][0])):
                continue
            if runs and not self._starts_plan(runs[-1], position):
                runs[-1].append(position)
            else:
                runs.append([position])
        cards, floor = [], 0
        for run, ceiling in zip(runs, [*(run[0] for run in runs[1:]), len(self.lines)], strict=False):
            card, floor = self._card(run, floor, ceiling)
            cards.append(card)
        return cards

    def _strongest(self, start: int, stop: int) -> float:
        return max(self.strengths[max(start, stop - _REACH) : stop], default=0)

    def _is_feature(self, position: int, last_price: int) -> bool:
        """An item such as "$0.10 per GB" in the list under a plan's own price."""
        path = self.lines[position].path
        depth = next((depth for depth in reversed(range(2, len(path))) if path[depth].tag == "li"), None)
        if depth is None or len({self.lines[at].number for at in self.spans[path[depth]][:3]}) > 1:
            return False
        if any(element.tag == "li" for element in self.lines[last_price].path[depth : depth + 1]):
            return False
        items = self.spans[path[depth - 1]]
        return items.start - last_price in range(1, 12) and len(items) > 1

    def _is_nested(self, position: int, price: int) -> bool:
        """Under a lesser title on the card of the price before, such as a rate under "Storage"."""
        one, other = self.lines[price], self.lines[position]
        common = shared(one.path, other.path)
        box = self.spans[common[-1]]
        if len(box) > _REACH or one.shape == other.shape:
            return False
        title = next((found for found in reversed(self.strengths[box.start : price]) if found >= MARKED), 0)
        return self._strongest(price + 1, position + 1) < title and self._has_twin(common[-1], title)

    def _has_twin(self, element: HtmlElement, title: float) -> bool:
        """A neighbour is built like it, with a title of the same strength."""
        neighbours = (element.getprevious(), element.getnext())
        boxes = (self.spans.get(n, range(0)) for n in neighbours if n is not None and n.tag == element.tag)
        return any(len(box) > 1 and title in self.strengths[box.start : box.stop][:3] for box in boxes)

    def _branches(self, one: int, other: int) -> list[range]:
        """The largest parts of the page that hold one line and not the other."""
        depth = len(shared(self.lines[one].path, self.lines[other].path))
        paths = ((at, self.lines[at].path) for at in (one, other))
        return [self.spans[path[depth]] if len(path) > depth else range(at, at + 1) for at, path in paths]

    def _starts_plan(self, run: list[int], position: int) -> bool:
        last = run[-1]
        if position - last > _REACH:
            return True
        behind, ahead = self._branches(last, position)
        own_text = (sum(self.plain[at] for at in part[:_REACH]) > 1 for part in (behind, ahead))
        if run[0] in behind and all(own_text):
            return True
        # "Free" and "Custom" are names as well as prices. Just after a name they are its price.
        paid = any(phrases.is_price(self.lines[at].text) for at in run)
        if self.strengths[position] >= MARKED and (paid or position - last > 2):
            return True
        # A plain word before a price starts a plan only if the plan before began in the same way.
        opening = self._strongest(ahead.start, position + 1)
        if opening >= MARKED or (opening and self._strongest(behind.start, last + 1)):
            return position > ahead.start or len(ahead) > 1
        if self._strongest(behind.stop, ahead.start) >= BOLD:
            return True
        return bool(self._title_below(behind, last) and self._title_below(ahead, position))

    def _title_below(self, box: range, position: int) -> int | None:
        below = range(position + 1, min(box.stop, position + 4))
        return next((at for at in below if self.strengths[at] >= MARKED), None)

    def _card(self, run: list[int], floor: int, ceiling: int) -> tuple[Card, int]:
        """The card, and where it ends. It lies between the card before and the next plan's price."""
        first, last = run[0], run[-1]
        place = shared(self.lines[first].path, self.lines[last].path)
        box = outer = self.spans[place[-1]]
        if box.start < floor or box.stop > ceiling:
            box = range(first, last + 1)
        else:
            place, box = self._grow(place, first, floor, ceiling)
            outer = self.spans[place[-2:][0]]
        start, stop = max(box.start, first - _REACH), min(box.stop, last + _REACH)
        name = self._name_within(run, range(start, stop))
        if name is None or (self.strengths[name] < MARKED and len(box) < 4) or name == first:
            above = self._name_above(range(max(floor, outer.start, start - _REACH), start), place)
            if above is not None and (name is None or self.strengths[above] >= self.strengths[name]):
                name, start = above, above
            if name == start and (name == above or len(box) == len(run)):
                stop = min(ceiling, outer.stop, last + _REACH)
        opener = self.lines[start]
        if name is None and start < first and opener.heading and _WAY_TO_PAY.fullmatch(opener.text):
            name = start  # one product, with a card for each way to pay
        title = None if name is None else self.lines[name]
        if title and name is not None and name <= first:
            stop = next((at for at in range(last + 1, stop) if _ends_card(title, self.lines[at])), stop)
        lines = [line for line in self.lines[start:stop] if line is not title or states_price(line)]
        return Card(title, lines, place), stop

    def _grow(self, place: Path, first: int, floor: int, ceiling: int) -> tuple[Path, range]:
        box = self.spans[place[-1]]
        while len(place) > 1:
            wider = self.spans[place[-2]]
            whole = place[-1].tag in ("section", "article") or place[-2].tag in ("body", "main")
            title = self._strongest(box.start, first)
            is_complete = title >= MARKED and (whole or self._has_twin(place[-1], title))
            if is_complete or wider.start < floor or wider.stop > ceiling:
                break
            place, box = place[:-1], wider
        return place, box

    def _name_within(self, run: list[int], box: range) -> int | None:
        first = run[0]
        best = phrases.best_name(self.lines[box.start : first])
        name = self.lines.index(best, box.start) if best else None
        named = 0 if name is None else self.strengths[name]
        priced = first + 1 in run or any(phrases.is_price(self.lines[at].text) for at in run)
        if self.strengths[first] and (named < 1 or (priced and self.strengths[first] > named)):
            return first
        return self._title_below(box, run[-1]) if name is None else name

    def _name_above(self, region: range, place: Path) -> int | None:
        """The nearest title among the card's elder siblings, unless it belongs to a box of its own."""
        found = []
        for at in reversed(region):
            line = self.lines[at]
            own = line.path[len(shared(line.path, place)) :]
            boxed = len(own) > 1 and self.spans[own[0]].stop - at > 3
            if self.strengths[at] >= BOLD and not boxed:
                found.append(at)
            if line.heading and (line.heading < 4 or found[-1:] == [at]):
                break
        marked = [at for at in found if self.strengths[at] >= MARKED]
        return next(iter(marked or found), None)


def _is_plain(line: TextLine) -> bool:
    about_price = phrases.sums(line.text) or phrases.is_modifier(line.text) or phrases.is_lead_in(line.text)
    return not (about_price or "%" in line.text or states_price(line))


def _ends_card(name: TextLine, line: TextLine) -> bool:
    if name.heading and line.heading:
        return line.heading <= name.heading and not phrases.is_modifier(line.text)
    alike = len(line.path) == len(name.path) and line.path[-1].tag == name.path[-1].tag
    return alike and strength(name) == strength(line) >= BOLD


def split_names(lines: Sequence[TextLine], *, titles_only: bool = False) -> list[TextLine]:
    """ "Pro: $10 a month" as a name and a price. Both keep the line's number."""
    result: list[TextLine] = []
    for line in lines:
        titled = line.heading or line.tags & {"dt", "th"}
        if (titled or not titles_only) and not states_price(line) and (cut := _named_price(line.text)):
            name, start, stop = cut
            # What stands before a price in this way is as good as a defined term.
            path = line.path if titled else (*line.path, line.path[-1].makeelement("dt"))
            result += [TextLine(line.number, name, path), _part(line, start, stop)]
        elif lasting := _lasting_price(line, result[-1:]):
            for above in [] if states_price(line) else result[:-3:-1]:  # the introductory price, and its term
                if above.heading or not (phrases.is_price(above.text) or _FOR_A_WHILE.search(above.text)):
                    break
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
