"""Fits a classifier, a ranker or a forest, and writes its weights where the reader looks for them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from rivalog.language.classifiers import Classifier, Forest, Ranker, Sample, encode, features
from rivalog.language.encoder import Encoder

Chances = list[dict[str, float]]


def fit_classifier(
    classifier: Classifier,
    examples: Iterable[tuple[Sample, str | None]],
    encoder: Encoder,
    folds: Sequence[int] = (),
) -> Chances:
    """Given `folds`, returns what a fit on the other folds makes of each example.

    A later part learns from those, as they are as wrong as the classifier will be on text it has not seen.
    An example with no label is only scored.
    """
    samples, given = zip(*examples, strict=True)
    labels, known = np.array([label or "" for label in given]), np.array([bool(label) for label in given])
    words, names = _matrix([features(sample) for sample in samples], classifier.min_count)
    scales = np.array([classifier.cue_scale if name.startswith("cue ") else 1.0 for name in names])
    words = everything = words.multiply(scales).tocsr()

    def fitted(matrix: Any, rows: NDArray[np.bool_]) -> Any:
        model = LogisticRegression(C=classifier.strength, max_iter=2_000, random_state=0)
        return model.fit(matrix[rows], labels[rows])

    # The scales are folded into the weights, so that scoring need not know them.
    plain, bias = _weights(fitted(words, known))
    stored = {"plain_features": (plain * scales[:, None]).astype(np.float16), "plain_bias": bias}
    if classifier.vector_scale:
        vectors = np.array([encode(sample, encoder) for sample in samples]) * classifier.vector_scale
        everything = sparse.hstack([words, sparse.csr_matrix(vectors)], format="csr")
        full, stored["full_bias"] = _weights(fitted(everything, known))
        stored["full_features"] = (full[: len(names)] * scales[:, None]).astype(np.float16)
        stored["full_vector"] = (full[len(names) :] * classifier.vector_scale).astype(np.float16)
    np.savez_compressed(classifier.path, labels=np.unique(labels[known]), names=_packed(names), **stored)

    chances: Chances = [{} for _ in folds]
    for fold in set(folds):
        held = np.array(folds) == fold
        model = fitted(everything, known & ~held)
        for row, odds in zip(np.flatnonzero(held), model.predict_proba(everything[held]), strict=True):
            chances[row] = dict(zip(map(str, model.classes_), odds, strict=True))
    return chances


def fit_ranker(
    ranker: Ranker, choices: Sequence[Sequence[tuple[Mapping[str, float], bool]]], strength: float
) -> None:
    """Each choice lists its candidates, and whether each is right."""
    choices = [choice for choice in choices if any(right for _, right in choice)]
    matrix, names = _matrix([row for choice in choices for row, _ in choice], min_count=25)
    right = np.array([right for choice in choices for _, right in choice])
    sizes = [len(choice) for choice in choices]
    starts = np.cumsum([0, *sizes[:-1]])

    def loss(weights: NDArray[Any]) -> tuple[float, NDArray[Any]]:
        scores = matrix @ weights
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)) + 1e-300
        of_all, of_right = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
        error = odds / np.repeat(of_all, sizes) - odds * right / np.repeat(of_right, sizes)
        cost = np.log(of_all / of_right).sum() + weights @ weights / (2 * strength)
        return cost, matrix.T @ error + weights / strength

    found = optimize.minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", tol=1e-6).x
    kept = np.flatnonzero(abs(found) > 0.02)
    np.savez_compressed(
        ranker.path, names=_packed([names[n] for n in kept]), weights=found[kept].astype(np.float16)
    )


def fit_forest(forest: Forest, rows: Sequence[Sequence[float]], labels: Sequence[bool]) -> None:
    model = GradientBoostingClassifier(
        n_estimators=300, learning_rate=0.04, max_depth=5, min_samples_leaf=15, max_features=0.25,
        subsample=0.6, init="zero", random_state=0,
    ).fit(np.array(rows, dtype=np.float32), labels)  # fmt: skip
    trees = [estimator.tree_ for estimator in model.estimators_[:, 0]]
    width = max(tree.node_count for tree in trees)

    def stacked(columns: Iterable[NDArray[Any]]) -> NDArray[Any]:
        return np.array([np.pad(column, (0, width - len(column))) for column in columns])

    def child(of: NDArray[Any]) -> NDArray[Any]:
        return np.where(of < 0, np.arange(len(of)), of).astype(np.int8)

    np.savez_compressed(
        forest.path,
        depth=model.max_depth,
        feature=stacked(tree.feature.clip(0).astype(np.int8) for tree in trees),
        threshold=stacked(tree.threshold.astype(np.float32) for tree in trees),
        left=stacked(child(tree.children_left) for tree in trees),
        right=stacked(child(tree.children_right) for tree in trees),
        value=stacked((tree.value[:, 0, 0] * model.learning_rate).astype(np.float32) for tree in trees),
    )


def _matrix(rows: Sequence[Mapping[str, float]], min_count: int) -> tuple[Any, list[str]]:
    counts = Counter(name for row in rows for name in row)
    common = DictVectorizer().fit([{name: 1 for name, count in counts.items() if count >= min_count}])
    return common.transform(rows), common.feature_names_


def _weights(model: Any) -> tuple[NDArray[Any], NDArray[Any]]:
    """A row a feature and a column a label, and the biases."""
    if len(model.classes_) == 2:  # one column of log odds
        return np.vstack([-model.coef_, model.coef_]).T / 2, np.r_[-model.intercept_, model.intercept_] / 2
    return model.coef_.T, model.intercept_


def _packed(names: Sequence[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(names).encode(), dtype=np.uint8)
