"""Reading a question. Each step takes the words it understands, and what is left is searched for."""

import datetime as dt
import re
from collections.abc import Sequence
from typing import Any

from rivalog.domain.base import one_line
from rivalog.domain.errors import InputError
from rivalog.domain.vocabulary import EventType, Role, Status
from rivalog.domain.watchlist import Competitor
from rivalog.language.questions.bounds import take_bounds
from rivalog.language.questions.intent import NEGATION, read_shape, take_aspect
from rivalog.language.questions.moves import ACQUISITION, MOVE, mark_moves, moves_in
from rivalog.language.questions.names import NAME, Names, Remainder
from rivalog.language.questions.periods import take_periods
from rivalog.language.questions.query import EventKind, Query
from rivalog.lexicon import expanded

MAX_LENGTH = 500
_RUMOUR = expanded("{rumour}")
_BUT = (
    r"\b(?:except(?: for)?|excluding|exclude|other than|apart from|besides|but not|without|ignoring"
    r"|(?:(?<=, )|(?<=and ))not|not(?= (?:by|from|counting|rumou?r)))\b"
)
_ALL = (Status.ANNOUNCED, Status.RUMOURED)
_STATUSES = {
    rf"\b{_RUMOUR} (?:and|or) confirmed|\bconfirmed (?:and|or) {_RUMOUR}": _ALL,
    rf"(?:{_BUT}|\bno)(?: the| any| counting)? {_RUMOUR}": (Status.ANNOUNCED,),
    r"\b(?:confirmed|official(?:ly)?|actually)(?: only)?": (Status.ANNOUNCED,),
    rf"\b(?:including|include|with|and) {_RUMOUR}(?: ones)?": _ALL,
    rf"\b{_RUMOUR}": (Status.RUMOURED,),
    r"\bretract(?:ed|ions?)": (Status.RETRACTED,),
}
_EXCEPTION = re.compile(
    rf"(?i){_BUT}(?: (?:by|from|the|any|about))*((?: ?(?:{NAME}|{MOVE})(?:'s)?(?: ?,| and\b| or\b)?)+)"
)
_OPINION = re.compile(r"^(?:why|should|will|explain|how (?:do|does|can|to|should))\b", re.IGNORECASE)
_OF_NOTE = re.compile(
    r"(?i)\b(?:of note|non-?routine|(?<!most )(?:notable|noteworthy|significant|important))\b"
)
_STOCK = re.compile(rf"^how many .* (?:does|do) {NAME} have$", re.IGNORECASE)
# Dropping these words would answer another question than the one that was asked.
_UNSUPPORTED = {
    rf"^(?!how (?:long|many (?:days|weeks|months))).*\b(?:before|after|since|until) {NAME}(?:'s)? {MOVE}": (
        "A period cannot be set by another move. Ask when that move was, and then give its date."
    ),
    rf"^(?=.*{MOVE}).*\b(?:on average|(?:average|median) (?:{MOVE}|size|amount|number)"
    r"|what (?:percentage|share))": ("Averages and shares are not worked out. Ask for a count or a total."),
    rf"(?:\bthe|'s) (?:second|third|fourth|fifth)(?: {MOVE}|[ -](?:largest|biggest|most|latest))": (
        'Only the ends of an order can be picked. Try "the first three" or "the two largest".'
    ),
}


def read_question(question: str, competitors: Sequence[Competitor], as_of: dt.date) -> Query:
    text = _normalised(question)
    quoted = [phrase.strip() for phrase in re.findall(r'"([^"]*\w[^"]*)"', text)]
    names = Names(competitors)
    rest = re.sub(r'"([^"]*)"', lambda match: match[1] if names.is_known(match[1]) else " ", text)
    quoted = [phrase for phrase in quoted if not names.is_known(phrase)]
    rest, bounds = take_bounds(names.mark(rest))
    rest, periods = take_periods(one_line(rest), as_of)
    rest, statuses = _take_statuses(one_line(rest))
    plain = one_line(re.sub(r"(?i)\b(?:as|(?:more|less) than) (?:expected|predicted)\b", " ", rest))
    _refuse_unsupported(mark_moves(plain))
    fields: dict[str, Any] = {"as_of": as_of, "periods": periods, "statuses": statuses}
    if assessment := _assessment(plain, names, quoted, fields):
        return assessment
    plain, fields["notable"] = one_line(_OF_NOTE.sub(" ", plain)), bool(_OF_NOTE.search(plain))

    marked, shape = read_shape(plain, mark_moves(plain))
    exceptions = " ".join(_EXCEPTION.findall(marked))
    marked = _EXCEPTION.sub(" ", marked)
    moves = moves_in(marked)
    left = Remainder(one_line(marked), names, moves)
    if len(periods) > 1 and shape["kind"] == "check" and re.search(r"(?i)\b(?:more|fewer|less)\b", plain):
        shape["kind"] = "count"

    # "How many customers does Acme have" counts no events.
    has_shape = shape["kind"] != "list" and not _STOCK.match(plain)
    is_typed = moves or bounds or exceptions or not (left.words or quoted) or has_shape
    if _OPINION.match(text) or re.search(NEGATION, left.text, re.I) or not is_typed:
        words = " ".join([left.words, *quoted]).strip() if not is_typed else text
        narrowed = {"competitors": names.within(marked), "strangers": left.strangers}
        return Query(kind="search", words=words, mentions=tuple(quoted), **fields, **narrowed)

    parties = _parties(plain, left.text, names, moves)
    named = parties.pop("named")
    if named and shape["kind"] == "who" and left.strangers:
        shape["kind"] = "list"
    return Query(
        competitors=tuple(name for name in named if name not in left.strangers),
        strangers=tuple(name for name in left.strangers if name in named),
        moves=moves,
        bounds=bounds,
        but_competitors=tuple(names.within(exceptions)),
        but_moves=moves_in(exceptions),
        words=" ".join([left.words, *quoted]).strip(),
        mentions=(*left.proper, *quoted),
        **fields | shape | parties,
    )


def _refuse_unsupported(marked: str) -> None:
    for pattern, advice in _UNSUPPORTED.items():
        if re.search(pattern, marked, re.IGNORECASE):
            raise InputError(advice)


def _assessment(plain: str, names: Names, quoted: Sequence[str], fields: dict[str, Any]) -> Query | None:
    """A search if other words narrow it, since an assessment is of a whole competitor."""
    marked, aspect = take_aspect(plain)
    if aspect is None:
        return None
    excepted = names.within(" ".join(_EXCEPTION.findall(marked)))
    marked = one_line(_EXCEPTION.sub(" ", marked))
    left = Remainder(marked, names, moves_in(marked))
    who = {"competitors": names.within(marked), "but_competitors": excepted, "strangers": left.strangers}
    fields = fields | who | {"aspect": aspect}
    if left.words or quoted:
        words = " ".join([Remainder(plain, names, ()).words, *quoted]).strip()
        return Query(kind="search", words=words, mentions=tuple(quoted), **fields)
    return Query(kind="assessment", moves=moves_in(marked), **fields)


def _normalised(question: str) -> str:
    if len(question) > MAX_LENGTH:
        raise InputError(f"The question is too long. Keep it to {MAX_LENGTH} characters.")
    text = one_line(re.sub("[\ue000-\uf8ff]", " ", question)).translate(str.maketrans("’‘“”", "''\"\""))
    if not re.search(r"[^\W_]", text):
        raise InputError('The question is empty. Try "every pricing change in the last 90 days".')
    return text.rstrip("?!. ")


def _take_statuses(text: str) -> tuple[str, tuple[Status, ...]]:
    for pattern, statuses in _STATUSES.items():
        rest, found = re.subn(rf"(?:{pattern})\b", " ", text, flags=re.IGNORECASE)
        if found:
            return rest, statuses
    return text, _ALL


def _parties(plain: str, marked: str, names: Names, moves: Sequence[EventKind]) -> dict[str, Any]:
    """Who is asked about, on which side of a deal, and with whom."""
    verb = re.search(MOVE, marked)
    before, after = (names.within(part) for part in re.split(MOVE, marked, maxsplit=1)) if verb else ([], [])
    everyone = {"named": names.within(marked)}
    types = {move.event_type for move in moves}
    if not types or not types <= {EventType.ACQUISITION, EventType.PARTNERSHIP, None}:
        return everyone
    joined = re.search(r"(?i)\b(?:and|or|than|vs|versus|compared)\b|,", marked[verb.end() :] if verb else "")
    pair = {"named": before, "counterparty": after[0]} if before and len(after) == 1 and not joined else {}
    if tuple(moves) != (ACQUISITION,):
        return pair or everyone

    def says(pattern: str) -> bool:
        return bool(re.search(pattern, plain, re.IGNORECASE))

    passive = says(r"\b(?:was|were|been|got|gets?|being|be)\b.*\b(?:acquired|bought|purchased|taken over)\b")
    if passive or says(r"\b(?:sold|sell)\b|\b(?:acquired|bought) by\b"):
        return (pair or everyone) | {"role": Role.BUYER if after and not before else Role.TARGET}
    if says(expanded(r"\b(?:{buying}|pa(?:y|id) for)\b")):
        return (pair or everyone) | {"role": Role.TARGET if after and not before else Role.BUYER}
    if says(r"\b(?:acquisition|takeover|purchase|buyout) of\b") and len(after) == 1:
        return (pair | {"role": Role.BUYER}) if pair else everyone | {"role": Role.TARGET}
    if says(r"\b(?:acquisitions?|takeovers?) (?:made )?by\b|\b(?:ma[dk]e|spen[dt]|acquirers?|most)\b"):
        return everyone | {"role": Role.BUYER}
    return pair or everyone
