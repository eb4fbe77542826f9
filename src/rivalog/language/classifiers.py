"""The small learned models. `training/` fits them, and they need only numpy to run."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rivalog.language.encoder import Encoder, Vectors

STAND_IN = "Acme"
"""The models see every company under this name, so they cannot learn or favour one."""
_TOKEN = re.compile(r"[^\W\d_]+(?:'[a-z]+)?|\d+(?:\.\d+)*|[$€£%?:]")
_MAX_CHARACTERS = 2_000


@dataclass(frozen=True)
class Sample:
    texts: tuple[str, ...]
    """Such as `(headline,)` or `(title, lead)`. Each place has weights of its own; any may be empty."""
    cues: frozenset[str] = frozenset()
    """The names of whatever the caller's rules saw. Each is a feature."""
    meaning: tuple[str, ...] = ()
    """The texts to encode, when that is not all of them."""


@dataclass(frozen=True)
class _Weights:
    path: Path

    @cached_property
    def _arrays(self) -> dict[str, Any]:
        with np.load(self.path, allow_pickle=False) as stored:
            return dict(stored)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self._arrays["names"].tobytes().decode().split("\n"))}

    def _score(self, array: str, features: Mapping[str, float]) -> Any:
        known = [name for name in features if name in self._rows]
        values = np.array([features[name] for name in known], dtype=np.float64)
        return values @ self._arrays[array][[self._rows[name] for name in known]]


@dataclass(frozen=True)
class Classifier(_Weights):
    """Linear, over encoder vectors, words and cues. It has other weights for when there is no encoder."""

    strength: float = 10.0
    """The inverse of the regularisation. This and the fields below shape training."""
    vector_scale: float = 1.5
    cue_scale: float = 0.5
    """How much a vector and a cue count beside a text's words, which together have length one.
    With a `vector_scale` of 0 the encoder is not used."""
    min_count: int = 2
    """A word or pair of words in fewer examples is left out."""

    def probabilities(self, sample: Sample, encoder: Encoder) -> dict[str, float]:
        """Every label's probability, likeliest first."""
        vector = encode(sample, encoder) if self.vector_scale else None
        kind = "plain" if vector is None else "full"
        scores = self._arrays[f"{kind}_bias"] + self._score(f"{kind}_features", features(sample))
        odds = _softmax(scores if vector is None else scores + vector @ self._arrays["full_vector"])
        return {str(self._arrays["labels"][i]): float(odds[i]) for i in np.argsort(-odds)}


class Ranker(_Weights):
    """Chooses one of several candidates, by a weight for each named feature."""

    def chances(self, candidates: Iterable[Mapping[str, float]]) -> NDArray[np.float64]:
        return _softmax(np.array([self._score("weights", each) for each in candidates]))


class Forest(_Weights):
    """Boosted trees, as arrays with a row a tree and a column a node. A leaf is its own child."""

    def chances(self, rows: Sequence[Sequence[float]]) -> list[float]:
        stored, numbers = self._arrays, np.array(rows, dtype=np.float32)
        trees, each = np.arange(len(stored["value"])), np.arange(len(rows))[:, None]
        at = np.zeros((len(rows), len(trees)), dtype=int)
        for _ in range(stored["depth"]):
            goes_left = numbers[each, stored["feature"][trees, at]] <= stored["threshold"][trees, at]
            at = np.where(goes_left, stored["left"][trees, at], stored["right"][trees, at])
        return [float(chance) for chance in 1 / (1 + np.exp(-stored["value"][trees, at].sum(axis=1)))]


def features(sample: Sample) -> dict[str, float]:
    """Named features: `cue NAME`, and `PLACE WORD` for each text's words and pairs of words."""
    found = {f"cue {cue}": 1.0 for cue in sorted(sample.cues)}
    for place, text in enumerate(sample.texts):
        terms = _terms(text)
        found |= {f"{place} {term}": len(terms) ** -0.5 for term in terms}
    return found


def encode(sample: Sample, encoder: Encoder) -> Vectors | None:
    """The texts' vectors end to end. Each is encoded alone, as a batch would change it slightly."""
    parts = []
    for text in sample.meaning or sample.texts:
        if (vector := _vector(text, encoder)) is None:
            return None
        parts.append(vector if text else np.zeros_like(vector))
    return np.concatenate(parts)


@lru_cache(maxsize=4_096)
def _vector(text: str, encoder: Encoder) -> Vectors | None:
    vectors = encoder.encode([text])
    return None if vectors is None else vectors[0]


def _terms(text: str) -> Sequence[str]:
    tokens = _TOKEN.findall(text[:_MAX_CHARACTERS].lower().replace("’", "'"))
    words = [re.sub(r"\d+", "0", token) for token in tokens]
    pairs = [f"{first} {second}" for first, second in pairwise(["^", *words])]
    return list(dict.fromkeys(words + pairs))


def _softmax(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    odds = np.exp(scores - scores.max())
    return np.asarray(odds / odds.sum())
