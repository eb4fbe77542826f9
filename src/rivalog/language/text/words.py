"""Text as words and stems."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

from rivalog.domain.base import one_line
from rivalog.lexicon import ENTRIES

Phrase = tuple[str, ...]

STOP_WORDS = frozenset(
    """a about after again against all also am amid among an and another any are as at be because been before
    being between both but by can could did do does doing during each every for from had has have he her here
    him his how i if in into is it its itself just ll may me might more most my near no nor not now of off on
    once only onto or other our out over own per re s she should so some such t than that the their them then
    there these they this those through to too under until up upon us ve very via vs was we were what when
    where which while who whom whose why will with within without would yet you your""".split()  # noqa: SIM905
)

_WORD = re.compile(r"[^\W_]+")
_ACCENT = re.compile("[\u0300-\u036f]")
# The stemmer would confuse these with a commoner word.
_KEPT_WHOLE = frozenset(
    """accounting marketing booking shipping training dating accessibility accessible productivity production
    international university executive hospitality federal engineer developer automation publisher personnel
    customer server saving connectivity application""".split()  # noqa: SIM905
)


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", text)))


def words(text: str) -> list[str]:
    return _WORD.findall(unaccented(text).lower())


def stems(text: str) -> Phrase:
    return tuple(map(stem, words(text)))


@lru_cache(maxsize=4_096)
def spaced_stems(text: str) -> str:
    """Stems between spaces, so that `in` finds whole words and phrases."""
    return f" {' '.join(stems(text))} "


def without_names(text: str, names: Iterable[str]) -> str:
    """For the encoder, where a company's name would pull every text towards what it is best known for."""
    for name in sorted(names, key=len, reverse=True):
        text = re.sub(rf"(?i)(?<!\w){re.escape(name)}(?:['’]s)?(?!\w)", "", text)
    return one_line(text)


@cache
def filler_stems() -> frozenset[str]:
    """Of the words that tell that something is news, and not what it is."""
    return frozenset(stems(" ".join(ENTRIES["filler"].words)))


@lru_cache(maxsize=65_536)
def stem(word: str) -> str:
    if (singular := word.removesuffix("s")) in _KEPT_WHOLE:
        return singular
    if len(word) > 30:
        return word
    if len(word) <= 4 and len(singular) > 1 and not set(singular[1:]) & set("aeiouys"):
        return singular  # "EVs", "LLMs"
    from snowballstemmer import stemmer  # type: ignore[import-untyped]

    # A stemmer keeps state, so threads cannot share one.
    return str(stemmer("english").stemWord(word))
