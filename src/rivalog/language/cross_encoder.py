"""A BERT or DeBERTa-v3 model that scores a pair of texts, on onnxruntime.

The reranker and the entailment model are published only as PyTorch weights, so their graph is built here.
Pairs run one at a time: nothing is padded, and a score never depends on its neighbours.
"""

import json
import math
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rivalog.language.runtime import load_tokenizer, start_session

FILES = ("config.json", "tokenizer.json", "model.safetensors")
_FLOATS = {"F32": np.float32, "F16": np.float16}
_FUSED = "com.microsoft"
_WEIGHT_LEVELS = 63  # of 127: sums of larger ones overflow on processors without VNNI

Array = NDArray[np.float32]


class CrossEncoder:
    def __init__(
        self, config: Path, tokenizer: Path, weights: Path, *, quantised: bool, most_tokens: int = 256
    ) -> None:
        self.config = json.loads(config.read_bytes())
        self._tokenizer = load_tokenizer(tokenizer, most_tokens)
        self._weights = {
            name: each if "word_embeddings" in name else each.astype(np.float32, copy=False)
            for name, each in _read_safetensors(weights).items()
        }
        self._graph = _Graph(self.config, self._weights, quantised)
        self._session = start_session(self._graph.build(), self._graph.matrices)

    def would_cut(self, first: str, second: str) -> bool:
        return bool(self._tokenizer.encode(first, second).overflowing)

    def logits(self, first: str, second: str) -> Array:
        tokens = self._tokenizer.encode(first, second)
        state = self._weights["embeddings.word_embeddings.weight"][tokens.ids].astype(np.float32)
        inputs: dict[str, NDArray[Any]] = {"state": state}
        if self.config.get("relative_attention"):
            inputs["distances"] = self._distances(len(state))
        else:
            state += self._weights["embeddings.position_embeddings.weight"][: len(state)]
            state += self._weights["embeddings.token_type_embeddings.weight"][tokens.type_ids]
        logits: Array = self._session.run(None, inputs)[0][0]
        return logits

    def _distances(self, length: int) -> NDArray[np.int64]:
        """For each head, each pair of tokens' distance: exact when near, and on a log scale when far."""
        span = self.config["position_buckets"]
        near, gaps = span // 2, np.subtract.outer(np.arange(length), np.arange(length))
        reach = math.log((self.config["max_position_embeddings"] - 1) / near)
        far = np.ceil(np.log(np.maximum(abs(gaps), near) / near) / reach * (near - 1)) + near
        buckets = np.where(abs(gaps) <= near, gaps, far * np.sign(gaps)).astype(np.int64) + span
        return np.tile(buckets, (self.config["num_attention_heads"], 1, 1))


class _Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, config: dict[str, Any], weights: dict[str, Array], quantised: bool) -> None:
        import onnx

        self._onnx, self._config, self._weights, self._quantised = onnx, config, weights, quantised
        self._relative = bool(config.get("relative_attention"))
        opsets = [onnx.helper.make_opsetid("", 17), onnx.helper.make_opsetid(_FUSED, 1)]
        self._model = onnx.ModelProto(ir_version=8, opset_import=opsets)
        self.matrices: dict[str, NDArray[Any]] = {}
        """Handed over beside the graph. Inside it, each would be copied three times."""

    def build(self) -> bytes:
        state = self._norm("embeddings.LayerNorm", "state")
        for layer in (f"encoder.layer.{n}" for n in range(self._config["num_hidden_layers"])):
            state = self._added(f"{layer}.attention.output", self._attention(layer, state), state)
            widened = self._op("Gelu", self._dense(f"{layer}.intermediate.dense", state), domain=_FUSED)
            state = self._added(f"{layer}.output", widened, state)
        pooled = self._dense("pooler.dense", self._op("Gather", state, np.array([0])))
        pooled = self._op("Gelu", pooled, domain=_FUSED) if self._relative else self._op("Tanh", pooled)
        value, kinds = self._onnx.helper.make_tensor_value_info, self._onnx.TensorProto
        graph = self._model.graph
        graph.output.append(value(self._dense("classifier", pooled), kinds.FLOAT, None))
        graph.input.append(value("state", kinds.FLOAT, ["tokens", self._config["hidden_size"]]))
        if self._relative:
            graph.input.append(value("distances", kinds.INT64, None))
        return bytes(self._model.SerializeToString())

    def _attention(self, layer: str, state: str) -> str:
        width, heads = self._config["hidden_size"], self._config["num_attention_heads"]

        def split(part: str, source: str, order: tuple[int, ...] = (1, 0, 2)) -> str:
            name = f"{layer}.attention.self.{part}{'_proj' if self._relative else ''}"
            by_head = self._op("Reshape", self._dense(name, source), np.array([-1, heads, width // heads]))
            return self._op("Transpose", by_head, perm=order)

        def by_distance(near: str, part: str, distances: str) -> str:
            table = self._norm("encoder.LayerNorm", self._weights["encoder.rel_embeddings.weight"])
            scores = self._op("MatMul", near, split(part, table, (1, 2, 0)))
            return self._op("GatherElements", scores, distances, axis=2)

        def flipped(matrices: str) -> str:
            return self._op("Transpose", matrices, perm=(0, 2, 1))

        query, key = split("query", state), split("key", state)
        terms = [self._op("MatMul", query, flipped(key))]
        if self._relative:
            terms.append(by_distance(query, "key", "distances"))
            terms.append(flipped(by_distance(key, "query", flipped("distances"))))
        scale = np.array((len(terms) * width // heads) ** -0.5, np.float32)
        shares = self._op("Softmax", self._op("Mul", self._op("Sum", *terms), scale))
        attended = self._op("Transpose", self._op("MatMul", shares, split("value", state)), perm=(1, 0, 2))
        return self._op("Reshape", attended, np.array([-1, width]))

    def _dense(self, name: str, state: str) -> str:
        weight, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        if not self._quantised or not name.startswith("encoder"):
            return self._op("Gemm", state, weight, bias, transB=1)
        scale = abs(weight).max(1) / _WEIGHT_LEVELS
        levels = np.rint(weight / scale[:, None]).astype(np.int8).T
        return self._op("DynamicQuantizeMatMul", state, levels, scale, "", bias, domain=_FUSED)

    def _added(self, name: str, change: str, state: str) -> str:
        return self._norm(f"{name}.LayerNorm", self._op("Add", state, self._dense(f"{name}.dense", change)))

    def _norm(self, name: str, state: str | Array) -> str:
        scale, shift = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        return self._op("LayerNormalization", state, scale, shift, epsilon=self._config["layer_norm_eps"])

    def _op(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        graph = self._model.graph
        result = f"{kind}{len(graph.node)}"
        names = [each if isinstance(each, str) else f"{result}.{n}" for n, each in enumerate(inputs)]
        for name, each in zip(names, inputs, strict=True):
            if isinstance(each, str):
                continue
            if each.ndim == 2:
                self.matrices[name] = np.ascontiguousarray(each)
                kind_of_number = self._onnx.helper.np_dtype_to_tensor_dtype(each.dtype)
                held = graph.initializer.add(name=name, dims=each.shape, data_type=kind_of_number)
                held.data_location = held.EXTERNAL
                held.external_data.add(key="location", value="memory")
            else:
                graph.initializer.append(self._onnx.numpy_helper.from_array(each, name))
        graph.node.append(self._onnx.helper.make_node(kind, names, [result], **attributes))
        return result


def _read_safetensors(path: Path) -> dict[str, Array]:
    """Mapped, not read: much of the file is a table of words, of which a run needs few."""
    raw = np.asarray(np.memmap(path, np.uint8, "r"))
    start = 8 + int.from_bytes(raw[:8].tobytes(), "little")
    index: dict[str, Any] = json.loads(raw[8:start].tobytes())
    return {
        name.removeprefix("deberta.").removeprefix("bert."): raw[start:][slice(*each["data_offsets"])]
        .view(_FLOATS[each["dtype"]])
        .reshape(each["shape"])
        for name, each in index.items()
        if each.get("dtype") in _FLOATS
    }
