"""Where a text names a watched company, and not a namesake, a look-alike or an ordinary word."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rivalog.domain.names import name_key, without_legal_suffix
from rivalog.domain.watchlist import Competitor
from rivalog.lexicon import expanded


@dataclass(frozen=True)
class Mention:
    competitor: str
    """The company's name as the watchlist spells it."""
    start: int
    end: int


_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+(?:\+\+?|#)?")
_JOINS = re.compile(r"[ \u00a0]?[-.&'’/*!·]?[ \u00a0]?")
_SUFFIX = re.compile(expanded(r",? {legal_form}\b\.?"))
_GENERIC_ENDING = re.compile(expanded("(?:{name_ending}| {line_of_trade})$"))
_MOST_WORDS = 8
_NAMESAKE_AFTER = re.compile(expanded(r"{namesake_after}\b"))
_NAMESAKE_BEFORE = re.compile(expanded(r"\b(?:{namesake_before}\.?|{given_name}) $"))
_ARTICLE_BEFORE = re.compile(r"(?i)\b(?:a|an|the|of|to|in|your|my|our|their|its|this|some|every) $")
_DEAL_BEFORE = re.compile(
    r"(?i)\b(?:acquires?|buys?|(?:acquired|bought) by|acquisition of|partners with|sues) $"
)
_ACTS_AFTER = re.compile(
    r"(?i)(?:['’]s)? (?:just |has |have |is |will |also |now |to )?(?:complet|clos|secur|rais|launch|acquir"
    r"|bought|buy|hir|announc|releas|partner|cut|laid|lay|ship|introduc|unveil|appoint|sign|drop|lower|add"
    r"|sued|nab|net|snap|pay|paid|agree)(?:e|e?s|e?d|ped|ing)?\b"
)


def find_mentions(text: str, competitors: Sequence[str | Competitor]) -> list[Mention]:
    """In order, never overlapping: of two names that start at one word, the longer wins."""
    names = tuple((c,) if isinstance(c, str) else (c.name, *c.aliases) for c in competitors)
    return list(_matcher(names).find(text))


def short_name(name: str) -> str:
    """ "Acme" for "Acme Labs, Inc." or "acme.com"."""
    return re.sub(expanded("(?i){name_ending}$"), "", without_legal_suffix(name))


class _Matcher:
    def __init__(self, companies: tuple[tuple[str, ...], ...]) -> None:
        self._names: dict[str, list[tuple[str, str]]] = {}
        # A company's own name comes before another's alias.
        spellings = [(names[0], names[0]) for names in companies]
        spellings += [(names[0], alias) for names in companies for alias in names[1:]]
        self._short: dict[str, tuple[str, str]] = {}
        for company, spelling in spellings:
            name = without_legal_suffix(spelling)
            self._names.setdefault(name_key(spelling), []).append((company, name))
            if len(short := _GENERIC_ENDING.sub("", name)) > 2:
                self._short.setdefault(name_key(short), (company, short))
        self._prefixes = {key[:size] for key in self._names for size in range(1, len(key) + 1)}

    def find(self, text: str) -> Iterator[Mention]:
        words = list(_WORD.finditer(text))
        reached = 0
        for first, word in enumerate(words):
            if word.start() < reached or _key(word[0]) not in self._prefixes:
                continue
            if mention := self._longest(text, words[first : first + _MOST_WORDS]):
                reached = mention.end
                yield mention

    def _longest(self, text: str, words: list[re.Match[str]]) -> Mention | None:
        start, key, found = words[0].start(), "", None
        for before, word in zip([None, *words], words, strict=False):
            key += _key(word[0])
            is_apart = before and not _JOINS.fullmatch(text, before.end(), word.start())
            if is_apart or key not in self._prefixes:
                break
            written = text[start : word.end()]
            names = sorted(self._names.get(key, ()), key=lambda name: name[1] != written)
            if not names and key in self._short and _may_stand_alone(text, start, word.end()):
                names = [self._short[key]]
            for company, spelling in names:
                if _is_the_company(text, start, word.end(), spelling):
                    suffix = _SUFFIX.match(text, word.end())
                    found = Mention(company, start, (suffix or word).end())
                    break
        return found


_matcher = lru_cache(maxsize=32)(_Matcher)


@lru_cache(maxsize=20_000)
def _key(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", word).casefold() if c.isalnum() or c in "+#")


def _may_stand_alone(text: str, start: int, end: int) -> bool:
    """ "NeuraCode" will do for NeuraCode AI, but "Scale" for Scale AI only where it is in a deal or acts."""
    is_whole = not re.match(r" [A-Z]\w+ [a-z]", text[end : end + 30])
    in_a_deal = is_whole and _DEAL_BEFORE.search(text[max(0, start - 30) : start])
    is_coined = re.search("[a-z][A-Z]", text[start:end])
    return text[start].isupper() and bool(is_coined or _ACTS_AFTER.match(text, end) or in_a_deal)


def _is_the_company(text: str, start: int, end: int, spelling: str) -> bool:
    written, before = text[start:end], text[max(0, start - 12) : start]
    if _NAMESAKE_AFTER.match(text, end) or _NAMESAKE_BEFORE.search(before):
        return False
    is_a_suffix = len(written) <= 2 and re.search(r"(?:\w[-.&]|Series |Gen )$", before)
    if is_a_suffix or re.search(r"\w['’]$", before):
        return False
    if len(written.split()) > len(spelling.split()) and not all(w[0].isupper() for w in written.split()):
        return False  # "data bricks", "a dobe"
    if spelling.isupper() and len(spelling) <= 4 and not written.isupper():
        return written.istitle() and bool(_ACTS_AFTER.match(text, end))
    if not written.islower():
        return True
    # In lower case it must be no ordinary word, or be seen to act.
    if written == spelling or re.search(r"[a-z][A-Z]|\w[.\d]", spelling):
        return True
    return bool(_ACTS_AFTER.match(text, end)) and not _ARTICLE_BEFORE.search(before)
