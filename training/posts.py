"""Fits the parts of the post reader, each on what the earlier ones make of posts that they have not seen."""

from collections.abc import Sequence
from pathlib import Path

from rivalog.language.encoder import Encoder
from rivalog.language.extract.posts import features, moves
from rivalog.language.extract.posts.features import subject_candidates
from rivalog.language.extract.posts.post import Item
from training.fitting import Chances, fit_classifier, fit_forest, fit_ranker
from training.labelled_posts import Example, examples


def train(data: Path, encoder: Encoder) -> None:
    posts = list(examples(data))
    fit_news_sentences(posts, encoder)
    kinds = fit_kinds(posts, encoder)
    fit_forests(posts, kinds, fit_worth(posts, kinds, encoder))
    fit_descriptions(posts, kinds, encoder)
    fit_subjects(posts)


def fit_news_sentences(posts: Sequence[Example], encoder: Encoder) -> None:
    sentences, labels, folds = [], [], []
    for example in posts:
        news = {label.news for label in example.moves.values()}
        # A move's other sentences often say the same again, so they teach nothing.
        unsure = {
            s for item, label in example.moves.items() for s in item.sentences[: 1 if label.news else 2]
        }
        for sentence in [example.post.title, *example.post.sentences]:
            sentences.append(sentence)
            labels.append("news" if sentence in news else None if sentence in unsure else "other")
            folds.append(example.fold)
    samples = zip(map(features.sentence_sample, sentences), labels, strict=True)
    for sentence, chances in zip(
        sentences, fit_classifier(moves.NEWSINESS, samples, encoder, folds), strict=True
    ):
        sentence.newsiness = moves.log_odds(chances["news"])

    choices = [
        list(zip(features.news_features(item), (each is label.news for each in item.sentences), strict=True))
        for example in posts
        for item, label in example.moves.items()
    ]
    fit_ranker(moves.NEWS_SENTENCE, choices, strength=1)
    for example in posts:
        for item in example.post.items:
            moves.choose_news(item)


def fit_kinds(posts: Sequence[Example], encoder: Encoder) -> Chances:
    samples = [(features.post_sample(example.post), example.kind) for example in posts]
    return fit_classifier(moves.KIND, samples, encoder, [example.fold for example in posts])


def fit_worth(
    posts: Sequence[Example], kinds: Chances, encoder: Encoder
) -> list[dict[Item, dict[str, float]]]:
    lists = [moves.shortlist(example.post, kind) for example, kind in zip(posts, kinds, strict=True)]
    listed = [(example, item) for example, items in zip(posts, lists, strict=True) for item in items]
    samples = [(features.item_sample(item), _worth(example, item)) for example, item in listed]
    chances = iter(fit_classifier(moves.WORTH, samples, encoder, [example.fold for example, _ in listed]))
    return [{item: next(chances) for item in items} for items in lists]


def fit_forests(
    posts: Sequence[Example], kinds: Chances, worths: Sequence[dict[Item, dict[str, float]]]
) -> None:
    rows, labels = [], []
    for example, kind, worth in zip(posts, kinds, worths, strict=True):
        rows += features.item_numbers(example.post, kind, worth)
        labels += map(example.moves.get, worth)
    fit_forest(moves.IS_A_MOVE, rows, [label is not None for label in labels])
    # A written opening does not say how much its move matters.
    weights = [label.weight if label else "none" for label in labels]
    weighed = [row for row, weight in zip(rows, weights, strict=True) if weight]
    fit_forest(moves.IS_MAJOR, weighed, [weight == "major" for weight in weights if weight])


def fit_descriptions(posts: Sequence[Example], kinds: Chances, encoder: Encoder) -> None:
    described = [
        (features.move_sample(item, kind), label)
        for example, kind in zip(posts, kinds, strict=True)
        for item, label in example.moves.items()
    ]
    fit_classifier(moves.TYPE, [(sample, label.type.value) for sample, label in described], encoder)
    fit_classifier(moves.STAGE, [(sample, label.stage) for sample, label in described], encoder)


def fit_subjects(posts: Sequence[Example]) -> None:
    choices = [
        [(row, run.lower() == label.subject.lower()) for run, row in subject_candidates(example.post, item)]
        for example in posts
        for item, label in example.moves.items()
        if label.subject
    ]
    fit_ranker(moves.SUBJECT, choices, strength=0.5)


def _worth(example: Example, item: Item) -> str | None:
    """None for the sentence that tells a move which starts elsewhere: it is news, but no new item."""
    if label := example.moves.get(item):
        return label.weight or "minor"
    is_told = any(item.head in (move.news, label.news) for move, label in example.moves.items())
    return None if is_told and item.parent else "none"
