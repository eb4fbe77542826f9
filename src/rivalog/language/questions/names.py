"""The competitors that a question names, and the words that are left to search for."""

import difflib
import re
from collections.abc import Sequence
from itertools import groupby

from rivalog import lexicon
from rivalog.domain.errors import InputError
from rivalog.domain.names import name_key
from rivalog.domain.vocabulary import EventType
from rivalog.domain.watchlist import Competitor
from rivalog.language.questions.moves import MOVE, MOVES
from rivalog.language.questions.query import EventKind
from rivalog.language.search.thesaurus import segments
from rivalog.language.text.mentions import short_name
from rivalog.language.text.words import STOP_WORDS, stems

NAME = "[\ue000-\ue3ff]"
"""A name is replaced by one private-use character, so that patterns can speak of it."""
_FILLER = frozenset(lexicon.ENTRIES["question_filler"].words)
_FIRST = 0xE000
_LONGEST = 8
_PIECE = re.compile(r"[^\W_]+[+#]*")
_TOKEN = re.compile(rf"{NAME}|{MOVE}|(?i:series [a-k]\b)|n't|'s\b|,|[^\W_]+(?:[-.&][^\W_]+)*[+#]*")
_AND = r"(?:and|or|vs|versus|than|,|, and)"
_OR = r"(?i),|(?:, )?(?:and|or)(?: an?| the)?"
_DEALS = {EventType.ACQUISITION, EventType.PARTNERSHIP}
_NOT_SEARCHED = (
    _FILLER | STOP_WORDS | {"n't", "never", "except", "excluding", ",", "'s", "ok", "hey", "thanks"}
)
_DOING = r"(?:do|done|doing|been|up to|announced?|made?|make|have|had|changed?|spend)\b"
_TIME = re.compile(r"(?i)(?:\d+ |next )?(?:(?:day|week|month|quarter|year)s?|summer|winter|autumn|fy ?\d+)")
_ROUND = lexicon.words("round_name")
# These are filler only beside a move that they belong to. Whose jobs they are does narrow it.
_OF_STAFF = lexicon.pattern("jobs?|staff|workforce|headcount|employees|people|workers|roles|cut")


class Names:
    def __init__(self, competitors: Sequence[Competitor]) -> None:
        self._by_key = {name_key(name): each.name for each in competitors for name in each.names}
        # "NeuraCode" for "NeuraCode AI", unless two competitors start so.
        short: dict[str, set[str]] = {}
        for each in competitors:
            short.setdefault(name_key(short_name(each.name)), set()).add(each.name)
        self._by_key = {key: one for key, (one, *rest) in short.items() if not rest} | self._by_key
        self._marked: list[str] = []

    def mark(self, text: str) -> str:
        """The text with a mark for each name, the longest first."""
        pieces = list(_PIECE.finditer(text))
        parts, done = [], 0
        for index, piece in enumerate(pieces):
            for last in reversed(pieces[index : index + _LONGEST] if piece.start() >= done else []):
                if name := self._named(text[piece.start() : last.end()], opens=index == 0):
                    parts += [text[done : piece.start()], self.mark_for(name)]
                    done = last.end()
                    break
        return "".join(parts) + text[done:]

    def mark_for(self, name: str) -> str:
        self._marked.append(name)
        return chr(_FIRST + len(self._marked) - 1)

    def within(self, text: str) -> list[str]:
        return list(dict.fromkeys(self._marked[ord(mark) - _FIRST] for mark in re.findall(NAME, text)))

    def is_known(self, name: str) -> bool:
        return name_key(name) in self._by_key

    def is_near(self, word: str) -> bool:
        """Whether it looks like a slip for a name."""
        return len(word) > 3 and bool(difflib.get_close_matches(name_key(word), self._by_key, 1, 0.8))

    def _named(self, said: str, opens: bool) -> str | None:
        name = self._by_key.get(name_key(said))
        if name is None or (re.search(r"'s$", said) and "'" not in name):
            return None
        # A company may be called Make or Launch, and then only its capital tells it from the word.
        is_word = said.lower() in _FILLER or any(pattern.fullmatch(said) for pattern in MOVES.values())
        return None if is_word and said.islower() and not opens else name


class Remainder:
    """The words that nothing else took: a company that we do not hold, or something to search for."""

    def __init__(self, marked: str, names: Names, moves: Sequence[EventKind]) -> None:
        types = {move.event_type for move in moves}

        def is_left(token: str) -> bool:
            if EventType.HIRING in types and _OF_STAFF.fullmatch(token):
                return False
            return token.lower() not in _NOT_SEARCHED and not re.match(f"{NAME}|{MOVE}", token)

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
            may_be_name = not _ROUND.match(said) and (not _is_vocabulary(said) or (place and said.istitle()))
            placed = _stands_as_company(before, after, bool(types & _DEALS), said[0].isupper())
            if may_be_name and (placed or names.is_near(said)):
                self.strangers.append(said)
                parts[place] = names.mark_for(said)
            else:
                is_another = words and parts[place - 2] == words[-1] and re.fullmatch(_OR, parts[place - 1])
                words += ["or", said] if is_another else [said]
                self.proper += _proper(said, nobody_named=not re.search(NAME, marked))
        if "or" in words:  # no one of them has to stand in an event
            self.proper = []
        self.words = " ".join(words)
        self.text = " ".join(parts)
        """The marked text, in which strangers are now names too."""


def _stands_as_company(before: str, after: str, in_a_deal: bool, capital: bool) -> bool:
    follows_verb = re.search(r"\b(?:did|has|have|does|is|was|were|will)$", before)
    is_subject = follows_verb and not re.search(rf"(?:\bwho|\bwhich \w+|{NAME}) \w+$", before)
    is_object = re.search(rf"{MOVE}(?: (?:with|of|for|to))?$|\bwith$", before) and (capital or not after)
    return bool(
        (is_subject and re.match(rf"(?:ever |been |get |first |last )?{MOVE}|{_DOING}", after))
        or (is_object and in_a_deal)
        or re.search(rf"\b(?:by|from|at)$|{NAME}(?: 's)? {_AND}$", before)
        or re.match(rf"'s|{_AND} {NAME}", after)
    )


def _is_vocabulary(said: str) -> bool:
    return any(senses for _, senses in segments(stems(said)))


def _proper(said: str, nobody_named: bool) -> list[str]:
    if round_ := _ROUND.search(said):
        return [round_[0]]
    if nobody_named and not _is_vocabulary(said):
        return said.split()
    return [word for word in said.split() if word != word.lower() and not _is_vocabulary(word)]
