"""What a plan includes, where a line counts it: "20 projects", "Storage: 10 GB", "Unlimited users"."""

import re

from rivalog import lexicon
from rivalog.domain.pricing import Allowance
from rivalog.language.text.money import find_money
from rivalog.lexicon import regex
from rivalog.sources.html.lines import TextLine, shared
from rivalog.sources.pricing.cards import Card

_SPOKEN = {"single": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "ten": 10}
_SCALES = {"k": 1e3, "m": 1e6, "million": 1e6, "b": 1e9, "billion": 1e9}
_COUNT = (
    r"(?:(?P<digits>\d{1,3}(?:[,.'’ ]\d{3}){1,3}(?!\d)|\d{1,12}(?:\.\d{1,2})?)"
    rf"(?:(?P<scale>[kmb]| million| billion)\b)?\+?|(?P<word>unlimited|{'|'.join(_SPOKEN)})\b)"
)
_MEASURE = r"[mgt]i?b|(?:day|week|month|year|hour|minute)s?"
_LEADING = regex(
    rf"(?:(?:up to|includes?|including|with|for|max(?:imum|\.)?|first|bis zu|jusqu['’]à) ){{0,2}}{_COUNT}"
    rf"(?:[ -]|(?=[mgt]i?b\b))(?P<what>[^\W\d].*)",
    re.I,
)
_TRAILING = regex(
    rf"(?P<what>[^\W\d][^\d:]*?)(?:(?P<colon>:)| [-–]| for| of| up to)? \(?(?:up to )?{_COUNT}"
    rf"[ -]?(?P<measure>{_MEASURE}|(?(colon)[^\W\d]+|(?!)))?(?P<rate> ?(?:/ ?|per )[a-z]+)?(?: included)?\)?",
    re.I,
)
_VALUE = regex(rf"(?:up to )?{_COUNT}(?: ?(?:{_MEASURE}))?", re.I)
_UNIT_ENDS = regex(r" (?:included|including|for|with|then|on|at|plus)\b.*| [-–(].*|[*†‡:;].*|\W+$", re.I)

Allowances = dict[frozenset[str], tuple[Allowance, TextLine, TextLine]]
"""Each by its key, with the first and last line that state it."""


def card_allowances(card: Card) -> Allowances:
    """One that has two values is left out."""
    found: Allowances = {}
    doubtful = set()
    for index, line in enumerate(card.lines):
        if len(line.struck) >= len(line.text.replace(" ", "")):
            continue
        text = "".join(letter for place, letter in enumerate(line.text) if place not in line.struck)
        text, label, last = " ".join(text.split()), card.labels.get(line), line
        if not label and _VALUE.fullmatch(text) and (partner := _partner(card.lines, index)):
            if partner.number > line.number:
                text, last = f"{text} {partner.text}", partner
            else:
                label = partner.text.rstrip(":")
        for allowance in (label and allowances(f"{label}: {text}")) or allowances(text):
            if found.setdefault(allowance.key, (allowance, line, last))[0].size != allowance.size:
                doubtful.add(allowance.key)
    return {key: value for key, value in found.items() if key not in doubtful}


def _partner(lines: list[TextLine], index: int) -> TextLine | None:
    """The line that says what a bare "20" counts: its term, or the one line it shares a box with."""
    line = lines[index]
    before, after = (lines[at] if 0 <= at < len(lines) else None for at in (index - 1, index + 1))
    if before and "dt" in before.tags:
        return before
    above, below = (len(shared(line.path, other.path)) if other else 0 for other in (before, after))
    partner = before if above > below else after
    beyond = lines[index - 2 : index - 1] if above > below else lines[index + 2 : index + 3]
    alone = all(len(shared(line.path, other.path)) < max(above, below) for other in beyond)
    return partner if above != below and alone else None


def allowances(text: str) -> list[Allowance]:
    if len(text) > 160:
        return []
    if sums := find_money(text):  # "$10 a month for 5 boards"
        end = sums[-1].end
        text = text[:end] + re.sub(r" (?:for|with|includes|including|has) ", ", ", text[end:])
    parts = re.split(r", |; | [·•|+] |\. | and (?=\d|unlimited|up to)", text)
    return [found for part in parts if (found := _allowance(re.sub(r"^[^\w$€£¥₹]+|[.*†]+$", "", part)))]


def _allowance(text: str) -> Allowance | None:
    if len(text) > 70 or lexicon.words("no_allowance").search(text):
        return None
    if match := _LEADING.fullmatch(text):
        what = _UNIT_ENDS.sub("", match["what"])
        if re.fullmatch(_MEASURE, what, re.I):  # "50 GB for backups" needs its tail
            what = match["what"]
        if match["word"] and match["word"].lower() in _SPOKEN and len(what.split()) > 2:
            return None  # "One place for your work"
    elif (match := _TRAILING.fullmatch(text)) and (match["colon"] or match["measure"]):
        what = _trailing_unit(match["what"], match["measure"] or "") + (match["rate"] or "")
    else:
        return None
    words = re.sub(r" ?(?:/ ?|\bper )mo(?:nth)?\b", " a month", what, flags=re.I).split()
    if not 0 < len(words) <= 7 or words[0] in ("a", "or") or find_money(f"{match['digits'] or ''} {what}"):
        return None
    words = [word.upper() if re.fullmatch("[mgt]b", word, re.I) else word for word in words]
    unit = " ".join(word.lower() if word.istitle() else word for word in words)
    return Allowance(unit=unit, amount=_amount(match))


def _trailing_unit(label: str, measure: str) -> str:
    label = re.sub(r"^(?:number of|max(?:imum|\.)?|included) | (?:included|limit)$", "", label, flags=re.I)
    if not re.fullmatch(_MEASURE, measure, re.I):
        return label
    return label if measure.lower() in label.lower().split() else f"{measure} of {label}"


def _amount(match: re.Match[str]) -> float | None:
    if match["word"]:
        return _SPOKEN.get(match["word"].lower())
    digits = re.sub(r"[,.'’ ](?=\d{3})", "", match["digits"])
    return float(digits) * _SCALES.get((match["scale"] or "").strip().lower(), 1)
