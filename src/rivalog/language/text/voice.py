"""Whom a company's words are about. Its posts also explain the field and describe other products."""

import re
from collections.abc import Iterator

from rivalog.domain.passages import Passage
from rivalog.language.text.words import STOP_WORDS
from rivalog.lexicon import expanded, pattern, words

_ACTING = re.compile(
    rf"(?<![\w.-])([A-Z]\w+(?:\.[a-z]+| [A-Z0-9]\w*)?)(?:['’]s\b| (?:also |only )?{expanded('{having}')}\b)"
)
_WE_HAVE = pattern(
    r"we (?:also |now |automatically |already )?(?:offer|support|provide|include|have an?)|our new"
)
_WITHIN = re.compile(r"\b(?:[Ww]ith|[Ii]n|[Oo]n) ([A-Z]\w+)(?: [A-Z]\w+)?,? (?:you|users|teams)\b")


def names(text: str, passage: Passage) -> bool:
    """Whether the text names the passage's competitor. "Acme Labs" calls itself "Acme"."""
    if not (company := passage.competitor):
        return False
    name = first if len(first := company.split()[0]) > 3 else company
    # With its capital, since a company may be called Plane or Linear.
    return bool(re.search(rf"(?<!\w)(?:{re.escape(name)}|{re.escape(name.capitalize())})(?!\w)", text))


def speaks_of_itself(text: str, passage: Passage) -> bool:
    return names(text, passage) or (passage.is_own and bool(words("first_person").search(text)))


def is_announcement(passage: Passage) -> bool:
    return passage.is_own and bool(words("announcement").search(passage.title)) and not is_explainer(passage)


def is_explainer(passage: Passage) -> bool:
    return bool(words("explainer").search(passage.title))


def others_acting(text: str, passage: Passage) -> Iterator[str]:
    """The other products that the text says have or do something."""
    for found in _ACTING.finditer(text):
        name = found[1].removeprefix("The ")
        first = name.split()[0]
        if names(name, passage) or first.lower() in STOP_WORDS:
            continue
        # Any word has a capital at the start of a sentence, so it must show one elsewhere too.
        is_capitalised = first in passage.title or re.search(rf"[a-z,] {re.escape(first)}\b", passage.quote)
        if is_capitalised or not first.istitle():
            yield name


def says_it_has(sentence: str, passage: Passage) -> bool:
    """The competitor is the subject of "offers", owns something, or is where something is done."""
    places = (found[1] for each in (_ACTING, _WITHIN) for found in each.finditer(sentence))
    says_we = passage.is_own and bool(_WE_HAVE.search(sentence))
    return says_we or any(names(place, passage) for place in places)
