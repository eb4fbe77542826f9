import pytest

from rivalog.language.classifiers import Classifier, Sample
from training.fitting import fit_classifier

TEXTS = {
    "food": ["the soup is hot", "bread and soup", "fresh bread for dinner", "a dinner of cheese"],
    "sport": ["the match is on", "a goal won the match", "a late goal", "the team won"],
    "weather": ["rain is coming", "wind and rain", "a cold wind", "snow and cold"],
}


def trained(tmp_path, encoder, labels=tuple(TEXTS), extra=()):
    classifier = Classifier(tmp_path / "weights.npz")
    fit_classifier(
        classifier,
        [*((Sample((text,)), label) for label in labels for text in TEXTS[label]), *extra],
        encoder,
    )
    return classifier


def best(classifier, text, encoder, cues=()):
    return next(iter(classifier.probabilities(Sample((text,), frozenset(cues)), encoder)))


def test_the_encoder_places_words_it_was_never_shown(tmp_path, encoder):
    classifier = trained(tmp_path, encoder)
    assert [best(classifier, text, encoder) for text in ("lasagne", "football", "thunderstorm")] == list(
        TEXTS
    )


@pytest.mark.parametrize("labels", [("food", "sport"), tuple(TEXTS)])
def test_words_alone_serve_without_the_encoder(tmp_path, encoder, no_encoder, labels):
    classifier = trained(tmp_path, encoder, labels)
    assert best(classifier, "more soup", no_encoder) == "food"
    assert best(classifier, "what a goal", no_encoder) == "sport"
    assert sum(classifier.probabilities(Sample(("",)), no_encoder).values()) == pytest.approx(1)


def test_a_cue_is_a_feature(tmp_path, encoder):
    marked = [(Sample((text,), frozenset({"flag"})), "flagged") for text in ("", "one", "two", "three")]
    classifier = trained(tmp_path, encoder, extra=marked)
    with_cue, without = (
        classifier.probabilities(Sample(("x",), frozenset(c)), encoder) for c in (["flag"], [])
    )
    assert with_cue["flagged"] > without["flagged"] + 0.1
