"""The local sentence encoder. It loads on first use, and everything works without it, less well."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rivalog.language.runtime import LocalModel, load_tokenizer, start_session

MODEL = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 384
_MAX_TOKENS = 128
_MAX_CHARACTERS = 2_000
_BATCH = 32

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Vectors = NDArray[np.float32]
else:
    Vectors = Any  # A run that encodes nothing does not load NumPy.


class Encoder(LocalModel[tuple[Any, Any]]):
    repository = MODEL
    files = ("onnx/model_quantized.onnx", "tokenizer.json")
    encoded = 0
    """How many texts it has encoded."""

    def encode(self, texts: Sequence[str]) -> Vectors | None:
        """One unit vector a text, or None without the model.

        The model is quantised per batch, so a vector varies in its second decimal with its neighbours.
        """
        import numpy as np

        vectors = np.zeros((len(texts), DIMENSIONS), dtype=np.float32)
        if not texts:
            return vectors
        if (parts := self._loaded()) is None:
            return None
        tokenizer, session = parts
        by_length = sorted(range(len(texts)), key=lambda row: len(texts[row]))
        for start in range(0, len(texts), _BATCH):
            rows = by_length[start : start + _BATCH]
            batch = tokenizer.encode_batch([texts[row][:_MAX_CHARACTERS] for row in rows])
            ids = np.array([item.ids for item in batch], dtype=np.int64)
            mask = np.array([item.attention_mask for item in batch], dtype=np.int64)
            inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
            pooled = np.einsum("btd,bt->bd", session.run(None, inputs)[0], mask.astype(np.float32))
            vectors[rows] = pooled / np.linalg.norm(pooled, axis=1, keepdims=True)
        self.encoded += len(texts)
        return vectors

    def _load(self, *files: Path) -> tuple[Any, Any]:
        tokenizer = load_tokenizer(files[1], _MAX_TOKENS)
        tokenizer.enable_padding()
        return tokenizer, start_session(files[0])


@cache
def shared_encoder(source: str = "auto") -> Encoder:
    """One encoder a process, so that the model loads once."""
    return Encoder(source)
