"""Text as words and stems."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

from rivalog.domain.base import one_line
from rivalog.lexicon import ENTRIES

Phrase = tuple[str, ...]

STOP_WORDS = frozenset(ENTRIES["stop_words"].words)

_WORD = re.compile(r"[^\W_]+")
_ACCENT = re.compile("[\u0300-\u036f]")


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
def entry_stems(*names: str) -> frozenset[str]:
    """The stems of these lexicon entries' words."""
    return frozenset(stems(" ".join(term for name in names for term in ENTRIES[name].terms)))


@lru_cache(maxsize=65_536)
def stem(word: str) -> str:
    if (singular := word.removesuffix("s")) in ENTRIES["not_stemmed"].words:
        return singular
    if len(word) > 30:
        return word
    if len(word) <= 4 and len(singular) > 1 and not set(singular[1:]) & set("aeiouys"):
        return singular  # "EVs", "LLMs"
    from snowballstemmer import stemmer  # type: ignore[import-untyped]

    # A stemmer keeps state, so threads cannot share one.
    return str(stemmer("english").stemWord(word))
