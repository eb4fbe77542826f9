"""A sentence cut into clauses, each with its subject and verb. A lexicon does the work of a parser."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import islice

from rivalog.domain.wording import MONTHS
from rivalog.language.extract.news import grammar
from rivalog.language.extract.news.grammar import pattern
from rivalog.lexicon import words
from rivalog.lexicon.verbs import BASE, FORMS, PAST, PRESENT

Span = tuple[int, int]

_LOOK_BACK = 100
_MOST_PAUSES = 10
"""Commas and conjunctions tried in turn. Trying every one of a long list takes seconds."""
_TOKEN = re.compile(r"\w[\w.+&-]*(?:'\w+)?(?<!\.)")
_STOP = re.compile(
    r"[:;] | [–—-]+ |—|(?<!\b[a-z])(?<!\b[dm]r)(?<!inc)(?<!corp)(?<!\bco)(?<!vs)(?:[.?]|(?<!N)!) "
)
_LINK = re.compile(
    r",? (?:and|but|then) |,['”]? | (?=acquires |buys )|,? (?P<under>as|after|amid|following|while|because"
    r"|despite|before) "
)
# Set off by commas or brackets, it describes the subject: "Acme, a maker of widgets, raises".
_INSERT = re.compile(r" \([^()]*\)|, (?:[^,]|,(?=\d))+,(?= )| [–—] [^–—]+ [–—](?= )")
_OPENER = re.compile(
    r"(?:in|after|as|amid|with|despite|following|on|at|for|to|under|facing|fresh|once|while|ahead|last|today"
    r"|yesterday|separately|meanwhile|also|earlier|according|now|back"
    r"|(?:\S+ ){0,3}(?:year|month|week|day|decade)s? (?:after|ago|later|on))\b"
    r"(?:[^,]|,(?= ?\d))*, "
)
_BEFORE_A_NOUN = pattern(r"""
    (?:a|an|the|its|their|his|her|your|this|of|for|in|on|with|from|by|at|new|and|more|(?<=\w)'s|(?<=s)'|M+) $
""")
_DESCRIBED = pattern(r"(?:[\w-]+ ){0,3}{firm} (?=N)")
_SUBJECT_END = pattern(r"(?:N+|{chief}|it|company)\W? $")
_NAMES = re.compile(r"N(?:,(?! an? | the )| and| &) |\w(?:,| and| &) N|s $")
_CAPITAL = re.compile(rf"(?<=[\w,‘“] )(?!\w+day\b|(?:{'|'.join(MONTHS)})\b)[A-Z](?=[a-z])")
_PARTICLE = pattern("by|over|to|as|for|with|in|after|at|from|out|up by|off by|M+")


class Position(IntEnum):
    """From the most central to the least."""

    SUBJECT = 0  # "Acme buys"
    OWNER = 1  # "Acme's app gets", "Acme CFO quits"
    TOPIC = 2  # in a clause with no verb, or deep in the subject
    OBJECT = 3  # "Court fines Acme"
    ASIDE = 4  # "Acme-backed", "ex-Acme", "an Acme rival"


SUBJECT, OWNER, TOPIC, OBJECT, ASIDE = Position


@dataclass(frozen=True)
class Party:
    company: str
    start: int
    end: int
    position: Position
    clause: "Clause"


@dataclass(eq=False)
class Clause:
    plain: str
    """The whole sentence."""
    subject_span: Span
    start: int
    """Where the predicate starts. With no verb it is empty, and the subject is the whole clause."""
    verb: int
    end: int
    action: str = ""
    """The predicate from its main verb on, with that verb in its base form."""
    tense: str | None = None
    passive: bool = False
    subordinate: bool = False
    parties: list[Party] = field(default_factory=list, repr=False)

    def __post_init__(self) -> None:
        plain, (self.subject_start, self.subject_end) = self.plain, self.subject_span
        self.subject = plain[self.subject_start : self.subject_end]
        self.lead_in, self.predicate = plain[self.start : self.verb], plain[self.start : self.end]
        self.lemma = self.action.partition(" ")[0]
        self.action = self.lemma + plain[self.end - len(self.action) + len(self.lemma) : self.end]

    def shares_subject(self, other: "Clause") -> bool:
        return self.subject_span == other.subject_span

    def at(self, *positions: Position) -> list[Party]:
        return [party for party in self.parties if party.position in positions]

    @property
    def actors(self) -> list[Party]:
        return self.at(SUBJECT) or self.at(OWNER)[:1]


def is_title_case(text: str) -> bool:
    initials = [word[0] for word in text.split()[1:] if len(word) > 3 and word[0].isalpha()]
    return sum(map(str.islower, initials)) <= len(initials) // 4


def split_clauses(text: str, plain: str) -> list[Clause]:
    # Where capitals mean something, "Launch" is part of a name: an X hides it from the lexicon.
    letters = list(plain)
    if not is_title_case(text) and any(word[0].islower() for word in text.split() if word in FORMS):
        for capital in _CAPITAL.finditer(text):
            letters[capital.start()] = "X" if plain[capital.start()].islower() else plain[capital.start()]
    return [replace(clause, plain=plain) for clause in _segments("".join(letters))]


def _segments(plain: str) -> list[Clause]:
    clauses: list[Clause] = []
    start = 0
    for stop in _STOP.finditer(plain):
        if not _is_insert(plain, start, stop):
            clauses += _segment(plain, start, stop.start(), clauses)
            start = stop.end()
    return clauses + _segment(plain, start, max(start, len(plain.rstrip(".!? "))), clauses)


def _segment(plain: str, start: int, end: int, earlier: list[Clause]) -> list[Clause]:
    """One that opens with a verb keeps the subject before it: "Acme goes mobile; buys Foo"."""
    if earlier and earlier[-1].action and _tense(plain, start) == PRESENT and not _verb_at(plain, start, end):
        return [_clause(plain, earlier[-1].subject_span, start, end, earlier[-1].subordinate)]
    return list(_chain(plain, start, end))


def _is_insert(plain: str, start: int, stop: re.Match[str]) -> bool:
    dashes = [start + dash.start() for dash in re.finditer(" [–—] ", plain[start:])]
    return len(dashes) == 2 and stop.start() in dashes and not _verb_at(plain, start, dashes[0])


def _chain(plain: str, start: int, end: int, *, subordinate: bool = False) -> Iterator[Clause]:
    """A clause, then those that share its subject or hang from it."""
    if (opener := _OPENER.match(plain, start, end)) and _verb_at(plain, opener.end(), end):
        yield from _chain(plain, opener.end(), end, subordinate=subordinate)
        yield Clause(plain, (start, opener.end()), opener.end(), opener.end(), opener.end(), subordinate=True)
        return
    if (at := _verb_at(plain, start, end)) is None:
        yield Clause(plain, (start, end), end, end, end, subordinate=subordinate)
        return
    subject = start, at
    if (told := _reported(plain, subject, end)) is not None:
        yield _clause(plain, subject, at, told - 1, subordinate=True)
        yield from _chain(plain, told, end, subordinate=subordinate)
        return
    for link in islice(_LINK.finditer(plain, at, end), _MOST_PAUSES):
        is_noun = link["under"] == "following" and _BEFORE_A_NOUN.search(plain, 0, link.start() + 1)
        if is_noun or link.start() < _main_verb(plain, at, end):
            continue
        if not link["under"] and _continues(plain, at, link.end(), end):
            yield _clause(plain, subject, at, link.start(), subordinate)
            at = link.end()
        elif _starts_clause(plain, link, end):
            yield _clause(plain, subject, at, link.start(), subordinate)
            yield from _chain(plain, link.end(), end, subordinate=subordinate or bool(link["under"]))
            return
    yield _clause(plain, subject, at, end, subordinate)


def _reported(plain: str, speaker: Span, end: int) -> int | None:
    """Where the news starts in "Analysts say Acme will sell": someone else speaks, and a company acts."""
    verb = _main_verb(plain, speaker[1], end)
    told = re.compile(r"\S+ (?:that )?(?=N)").match(plain, verb, end)
    if (
        not told
        or not words("saying").fullmatch(_form(plain, verb)[0])
        or plain.endswith("N ", 0, speaker[1])
    ):
        return None
    return told.end() if _verb_at(plain, told.end(), end) else None


def _starts_clause(plain: str, link: re.Match[str], end: int) -> bool:
    if link["under"] and link["under"] != "as":
        return True
    at = _verb_at(plain, link.end(), end)
    listing = link["under"] or re.search(r"(?:N|X\w+)$", plain[: link.start()])
    if at is None or (listing and plain.startswith("to ", at)):
        return False
    if not (_tense(plain, _main_verb(plain, at, end)) or grammar.AUXILIARY.match(plain, at)):
        return False
    return bool(link["under"] or re.fullmatch(r"(?:N+|it) ", plain[link.end() : at]))


def _continues(plain: str, first: int, at: int, end: int) -> bool:
    """Whether a second verb of the same subject starts here: "raises $5M and hires a CFO"."""
    verb = _main_verb(plain, at, end)
    tense = _tense(plain, verb)
    if verb > at and (grammar.AUXILIARY.search(plain, at, verb) or plain.startswith("just ", at)):
        return tense is not None
    if tense is None or re.match(r"\S+(?: (?:by|at|in|of|and|from)\b|,|$)", plain[verb:end]):
        return False
    unchanged = _form(plain, verb)[0] in grammar.UNCHANGED_IN_PAST and tense == BASE
    first_tense = _tense(plain, _main_verb(plain, first, end))
    return tense in (PRESENT, first_tense) or unchanged or (first_tense, tense) == (BASE, PAST)


def _clause(plain: str, subject: Span, start: int, end: int, subordinate: bool) -> Clause:
    verb = _main_verb(plain, start, end)
    word = _TOKEN.match(plain, verb, end)
    lemma, tense = _form(plain, verb)
    rest = plain[word.end() if word else verb : end]
    lead_in = plain[start:verb]
    passive = (tense == PAST or (tense == BASE and lemma in grammar.UNCHANGED_IN_PAST)) and bool(
        re.search(r"\b(?:is|are|was|were|be|been|being|gets?|got) (?:\w+ly )?$", lead_in)
        or re.match(r"(?: up| over| out)? by (?!\d|M)", rest)
        or (lemma in ("acquire", "buy", "value", "replace") and re.match(r" (?:for|in|at|as) |$", rest))
        or (not lead_in and lemma in ("sue", "fine", "sell", "order", "accuse") and _PARTICLE.match(rest, 1))
    )
    return Clause(plain, subject, start, verb, end, lemma + rest, tense, passive, subordinate)


def _form(plain: str, at: int) -> tuple[str, str | None]:
    word = token[0] if (token := _TOKEN.match(plain, at)) else ""
    return FORMS.get(word, (word, None))


def _tense(plain: str, at: int) -> str | None:
    return _form(plain, at)[1]


def _main_verb(plain: str, at: int, end: int) -> int:
    """Past "has reportedly agreed to" and the like."""
    while (lead_in := grammar.LEAD_IN.match(plain, at, end)) and plain.startswith(" ", lead_in.end(), end):
        at = lead_in.end() + 1
    return at


def _verb_at(plain: str, start: int, end: int) -> int | None:
    """Where the predicate starts."""
    at = start
    while token := _TOKEN.search(plain, at, end):
        if at > start and _is_predicate(plain, start, token, end):
            return token.start()
        at = token.end()
        # An insert may hold commas of its own, so it ends at the first that a verb follows.
        if insert := _INSERT.match(plain, at, end):
            commas = islice(re.compile(",").finditer(plain, insert.end(), end), _MOST_PAUSES)
            for close in (insert.end(), *(comma.end() for comma in commas)):
                if (after := _TOKEN.match(plain, close + 1, end)) and _is_finite(plain, after, end):
                    return after.start()
    return None


def _is_finite(plain: str, token: re.Match[str], end: int) -> bool:
    verb = _main_verb(plain, token.start(), end)
    tense = _tense(plain, verb)
    if grammar.AUXILIARY.search(plain, token.start(), verb):
        return True
    if re.match(r"\S+ (?:by|in|at) ", plain[verb:end]) and tense == PAST and "," in plain[verb:end]:
        return False
    return tense in (PRESENT, PAST) or (tense is not None and verb > token.start())


def _is_predicate(plain: str, start: int, token: re.Match[str], end: int) -> bool:
    at = token.start()
    before = plain[max(start, at - _LOOK_BACK) : at]
    verb = _main_verb(plain, at, end)
    lemma, tense = _form(plain, verb)
    if before.endswith((" who ", " which ", " that ")):
        return False
    if grammar.AUXILIARY.fullmatch(token[0]):
        return not _BEFORE_A_NOUN.search(before)
    if _BEFORE_A_NOUN.search(before) or not before.endswith(" ") or token[0] in ("following", "including"):
        return False
    after = _TOKEN.match(plain, verb, end)
    rest = after.end() + 1 if after else end
    named = bool(_SUBJECT_END.search(before))
    if tense is None and named and plain.endswith("s to ", at, verb):  # "wants to mend"
        return True
    if tense is None:  # a verb that the lexicon lacks, straight after a name
        unknown = re.fullmatch(r"[a-z]{2,}[^su']s", lemma) and re.search(r"(?:N|X\w+) $", before)
        has_object = re.match(r"(?:up |in )?(?:an? |another )?M|(?:the|its) ", plain[rest:end])
        return bool(unknown and rest < end and (has_object or not _verb_at(plain, verb, min(end, rest + 25))))
    # "Payments tests platform Acme raises": the words before the name describe it.
    if (
        not named
        and not words("saying").fullmatch(lemma)
        and (described := _DESCRIBED.match(plain, rest, end))
    ):
        name = _TOKEN.match(plain, described.end(), end)
        if name and _tense(plain, name.end() + 1) == PRESENT:
            return False
    if verb > at:
        if plain.startswith("to ", at):  # not "Acme, a tool to move files"
            is_infinitive = tense == BASE or plain.startswith("to be", at)
            return is_infinitive and not re.search(r", (?:an?|the) [^,]*$", before)
        return True
    if tense == PRESENT:  # "Acme shares fall", "Acme price hikes anger users"
        following = _tense(plain, rest) if rest < end else None
        is_noun = following == BASE and lemma in grammar.OFTEN_NOUNS
        is_noun = is_noun or plain.startswith(("and ", "of "), rest, end)
        is_noun = is_noun or (lemma in ("change", "update") and plain.startswith(("to ", "for "), rest, end))
        return not (is_noun or grammar.AUXILIARY.match(plain, rest, end))
    if tense == BASE:
        plural = bool(_NAMES.search(before)) and not (rest < end and _tense(plain, rest) == PRESENT)
        plural = plural and not before.endswith((", ", " to "))
        return plural or (named and lemma in grammar.UNCHANGED_IN_PAST)
    return tense == PAST or (named and not _verb_at(plain, verb, end))
