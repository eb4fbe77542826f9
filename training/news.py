"""The model-written examples that the news classifier learns from: a file a label, a headline a line.

The company in question is always called Acme.
"""

from collections.abc import Iterator
from pathlib import Path

from rivalog.domain.watchlist import Competitor
from rivalog.language.classifiers import STAND_IN, Sample
from rivalog.language.encoder import Encoder
from rivalog.language.extract.news.moves import CLASSIFIER, focus, sample
from rivalog.language.extract.news.sentence import ParsedSentence
from training.fitting import fit_classifier


def train(encoder: Encoder) -> None:
    fit_classifier(CLASSIFIER, examples(), encoder)


def examples() -> Iterator[tuple[Sample, str]]:
    watched = [Competitor(name=STAND_IN)]
    for path in sorted(Path(__file__).with_name("examples").glob("news/*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            sentence = ParsedSentence(line, watched)
            if party := focus(sentence):
                yield sample(sentence, party), path.stem
