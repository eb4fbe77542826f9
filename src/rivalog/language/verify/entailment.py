"""A local model's opinion on whether one text follows from another. It loads on first use."""

from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from rivalog.language.cross_encoder import FILES, CrossEncoder
from rivalog.language.runtime import LocalModel
from rivalog.language.text.words import words
from rivalog.language.verify import Rejected

MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
_SURE = 0.95


class Entailment(LocalModel[CrossEncoder]):
    repository = MODEL
    files = FILES

    @property
    def has_failed(self) -> bool:
        return self.source != "off" and self.problem is not None

    def entails(self, evidence: str, statement: str, least: float = _SURE) -> bool:
        """Without the model, only the evidence's own words follow from it."""
        if (model := self._loaded()) is None:
            return " ".join(words(statement)) in " ".join(words(evidence))
        return _odds(model, evidence, statement)["entailment"] >= least

    def contradicts(self, evidence: str, statement: str) -> bool:
        model = self._loaded()
        return model is not None and _odds(model, evidence, statement)["contradiction"] >= _SURE

    def _load(self, *files: Path) -> CrossEncoder:
        return CrossEncoder(*files, quantised=False, most_tokens=512)


@lru_cache(maxsize=1_000)
def _odds(model: CrossEncoder, evidence: str, statement: str) -> dict[str, float]:
    if model.would_cut(evidence, statement):  # the part that is cut may be the one that says otherwise
        raise Rejected("the quote, with its headings, is too long to check. Quote fewer sentences")
    odds = np.exp(model.logits(evidence, statement))
    return {label: float(odds[int(n)] / odds.sum()) for n, label in model.config["id2label"].items()}


@cache
def shared_entailment(source: str = "auto") -> Entailment:
    """One a process, so that the model loads once."""
    return Entailment(source)
