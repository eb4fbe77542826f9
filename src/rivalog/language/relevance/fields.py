"""A general list of lines of business, and how near a text is to each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from rivalog.language.encoder import Encoder, Vectors
from rivalog.language.text.words import stems

ANY_COMPANY = "any company"
SOFTWARE, WORK = "software", "work"
MADE_OR_MOVED = ("devices", "transport")
"""Sectors that no feature of a program can belong to."""
# What one phrase of a field, and two or more, are worth beside a cosine. One never sets an event aside.
_WORTH = (0.0, 0.15, 0.5)


@dataclass(frozen=True)
class Field:
    sector: str
    phrases: tuple[str, ...]


@cache
def fields() -> tuple[Field, ...]:
    found, sector = [], ""
    for line in files(__package__).joinpath("fields.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            sector = line.strip("[]")
        elif line and not line.startswith("#"):
            found.append(Field(sector, tuple(line.replace(":", ",").split(", "))))
    return tuple(found)


@cache
def usual_fields() -> NDArray[np.bool_]:
    return np.array([field.sector == ANY_COMPANY for field in fields()])


@lru_cache(maxsize=4)
def field_vectors(encoder: Encoder) -> Vectors | None:
    return encoder.encode([", ".join(field.phrases) for field in fields()])


def by_words(texts: Sequence[str]) -> Vectors:
    """A row a text and a column a field, by the field's phrases that the text holds."""
    return np.array(list(map(_worded, texts)), dtype=np.float32).reshape(len(texts), len(fields()))


def by_products(texts: Sequence[str]) -> NDArray[np.bool_]:
    """The same shape: whether the text names one of the field's well-known products."""
    return np.array(list(map(_branded, texts)), dtype=bool).reshape(len(texts), len(fields()))


@lru_cache(maxsize=4_096)
def _worded(text: str) -> Vectors:
    said = spaced(text)
    return np.array([_WORTH[min(2, sum(phrase in said for phrase in phrases))] for phrases in _stemmed()])


@lru_cache(maxsize=4_096)
def _branded(text: str) -> NDArray[np.bool_]:
    return np.array([bool(names and names.search(text)) for names in _products()])


@cache
def _products() -> list[re.Pattern[str] | None]:
    lines = files(__package__).joinpath("products.txt").read_text("utf-8").splitlines()
    named = dict(line.split(": ") for line in lines if not line.startswith("#"))
    lists = (named.get(field.phrases[0], "").replace(", ", "|") for field in fields())
    return [re.compile(rf"\b(?:{names})s?(?![a-z])") if names else None for names in lists]


def spaced(text: str) -> str:
    """Stems between spaces, so that `in` finds whole words and phrases."""
    return f" {' '.join(stems(text))} "


@cache
def _stemmed() -> list[set[str]]:
    return [set(map(spaced, field.phrases)) for field in fields()]
