"""The words that nothing else took: a company we do not hold, or something to search for."""

import re
from collections.abc import Sequence
from itertools import groupby

from rivalog import lexicon
from rivalog.domain.errors import InputError
from rivalog.domain.vocabulary import EventType
from rivalog.language.questions.moves import MOVE
from rivalog.language.questions.names import FILLER, NAME, Names
from rivalog.language.questions.query import EventKind
from rivalog.language.search.thesaurus import segments
from rivalog.language.text.words import STOP_WORDS, stems

_TOKEN = re.compile(rf"{NAME}|{MOVE}|(?i:series [a-k]\b)|n't|'s\b|,|[^\W_]+(?:[-.&][^\W_]+)*[+#]*")
_AND = r"(?:and|or|vs|versus|than|,|, and)"
_OR = r"(?i),|(?:, )?(?:and|or)(?: an?| the)?"
_DEALS = {EventType.ACQUISITION, EventType.PARTNERSHIP}
_NEGATIONS = {"no", "not", "n't", "never", "without", "except", "excluding"}
_DOING = r"(?:do|done|doing|been|up to|announced?|made?|make|have|had|changed?|spend)\b"
_TIME = re.compile(r"(?i)(?:\d+ |next )?(?:(?:day|week|month|quarter|year)s?|summer|winter|autumn|fy ?\d+)")
_ROUND = lexicon.words("round_name")
# These are filler only beside a move that they belong to. Whose jobs they are does narrow it.
_OF_STAFF = lexicon.pattern("jobs?|staff|workforce|headcount|employees|people|workers|roles|cut")


class Leftovers:
    def __init__(self, marked: str, names: Names, moves: Sequence[EventKind]) -> None:
        types = {move.event_type for move in moves}
        filler = FILLER | STOP_WORDS | _NEGATIONS | {",", "'s", "ok", "hey", "thanks"}

        def is_left(token: str) -> bool:
            if EventType.HIRING in types and _OF_STAFF.fullmatch(token):
                return False
            return token.lower() not in filler and not re.match(f"{NAME}|{MOVE}", token)

        runs = [(left, " ".join(run)) for left, run in groupby(_TOKEN.findall(marked), is_left)]
        parts = [said for _, said in runs]
        self.strangers: list[str] = []
        self.proper: list[str] = []
        """Names, and words so unfamiliar that they may be names."""
        words: list[str] = []
        for place, (left, said) in enumerate(runs):
            if not left:
                continue
            before, after = " ".join(parts[:place]).lower(), " ".join(parts[place + 1 :]).lower()
            is_rate = re.search(r"\b(?:a|these)$", before) or (before.endswith(" per") and not moves)
            if _TIME.fullmatch(said) and not is_rate:
                raise InputError(
                    f'{said!r} is no period that can be read. Try "in the last 30 days" or "since March", '
                    "or put the words in double quotes to search for them."
                )
            may_be_name = not _ROUND.match(said) and (
                not _is_vocabulary(said) or (place > 0 and said.istitle())
            )
            placed = _stands_as_company(before, after, bool(types & _DEALS), said[0].isupper())
            if may_be_name and (placed or names.is_near(said)):
                self.strangers.append(said)
                parts[place] = names.mark_for(said)
            else:
                is_another = (
                    bool(words) and parts[place - 2] == words[-1] and re.fullmatch(_OR, parts[place - 1])
                )
                words += ["or", said] if is_another else [said]
                self.proper += _proper(said, nobody_named=not re.search(NAME, marked))
        if "or" in words:  # no one of them has to stand in an event
            self.proper = []
        self.words = " ".join(words)
        self.text = " ".join(parts)
        """The marked text, in which strangers are now names too."""


def _stands_as_company(before: str, after: str, in_a_deal: bool, capital: bool) -> bool:
    is_subject = re.search(r"\b(?:did|has|have|does|is|was|were|will)$", before) and not re.search(
        rf"(?:\bwho|\bwhich \w+|{NAME}) \w+$", before
    )
    return bool(
        (is_subject and re.match(rf"(?:ever |been |get |first |last )?{MOVE}|{_DOING}", after))
        or after.startswith("'s")
        or re.search(r"\b(?:by|from|at)$", before)
        or re.search(rf"{NAME}(?: 's)? {_AND}$", before)
        or re.match(rf"{_AND} {NAME}", after)
        or (
            in_a_deal
            and re.search(rf"{MOVE}(?: (?:with|of|for|to))?$|\bwith$", before)
            and (capital or not after)
        )
    )


def _is_vocabulary(said: str) -> bool:
    return any(senses for _, senses in segments(stems(said)))


def _proper(said: str, nobody_named: bool) -> list[str]:
    if round_ := _ROUND.search(said):
        return [round_[0]]
    if nobody_named and not _is_vocabulary(said):
        return said.split()
    return [word for word in said.split() if word != word.lower() and not _is_vocabulary(word)]
