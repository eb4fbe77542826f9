"""Which passages answer a question: candidates by keywords and by meaning, put in order by the reranker.

The reranker knows what is relevant. It does not know whose words are about whom, what is out of date, or
that a question about money needs a sum, so those are added to its score.
"""

import datetime as dt
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rivalog.domain.passages import Passage
from rivalog.language.encoder import Encoder, Vectors
from rivalog.language.reranker import Reranker
from rivalog.language.search.texts import passage_text
from rivalog.language.search.thesaurus import segments
from rivalog.language.text import voice
from rivalog.language.text.money import find_money
from rivalog.language.text.sentences import split_sentences
from rivalog.language.text.words import STOP_WORDS, spaced_stems, stem, stems, without_names, words
from rivalog.lexicon import words as lexicon

Candidates = Mapping[Passage, Vectors | None]

# All on the reranker's scale.
_ANSWERS = 6
_MEANING, _SENTENCE, _NO_FIGURE = 12, 0.4, 5
_A_YEAR, _YEARS_THAT_COUNT = 2.5, 2
_SAME_DOCUMENT = 1.5
_AS_GOOD, _SAME_SUBJECT = 3, 0.75
_SHORTLIST = 8


class Question:
    """`names` are the companies whose words are searched. `required` must stand in an answer."""

    def __init__(
        self, text: str, names: Sequence[str], required: Sequence[str], encoder: Encoder, reranker: Reranker
    ) -> None:
        self.text, self.names, self.encoder, self._reranker = text, names, encoder, reranker
        bare = without_names(text, names)
        self.terms = [word for word in words(bare) if word not in STOP_WORDS]
        self.vector = None if (vectors := encoder.encode([bare])) is None else vectors[0]
        acronyms = [] if bare.isupper() else re.findall(r"\b[A-Z]{3,}\b", bare)
        self._acronyms = [_spellings(each) for each in acronyms]
        self._required = [spaced_stems(each) for each in required]

    def lacks(self, text: str) -> float:
        """What it costs a text that it has no figure, or not the name that was asked about."""
        said = spaced_stems(text)
        cost = 6.0 * sum(not any(each in said for each in names) for names in self._acronyms)
        cost += 100 * any(phrase not in said for phrase in self._required)
        return cost + _NO_FIGURE * self.lacks_figure(text)

    def lacks_figure(self, text: str) -> bool:
        if lexicon("asks_for_money").search(self.text):
            return not find_money(text) and not lexicon("no_sum").search(text)
        return bool(lexicon("asks_for_number").search(self.text)) and not lexicon("quantity").search(text)

    def suits(self, sentence: str) -> float:
        """A limit is given as "up to", and only a yes-or-no question is answered by a denial."""
        gives_limit = lexicon("asks_for_limit").search(self.text) and lexicon("limit").search(sentence)
        evades = lexicon("denial").search(sentence) and not lexicon("asks_yes_or_no").search(self.text)
        return 3.0 * bool(gives_limit) - 2.0 * bool(evades)

    def relevance(self, texts: Sequence[str]) -> list[float]:
        """Without the reranker, a text that holds two thirds of the words just passes."""
        return self._reranker.score(self.text, texts) or [20 * self._share_in(text) - 13 for text in texts]

    def nearness(self, text: str, vector: Vectors | None) -> float:
        if vector is None or self.vector is None:
            return self._share_in(text) / 2
        return float(vector @ self.vector)

    def _share_in(self, text: str) -> float:
        wanted = set(map(stem, self.terms))
        return len(wanted.intersection(stems(text))) / max(1, len(wanted))


@dataclass(frozen=True, eq=False)
class RankedPassage:
    passage: Passage
    vector: Vectors | None
    score: float
    sentence: str = ""
    """The one that comes nearest to answering by itself."""

    @property
    def day(self) -> dt.date:
        return self.passage.published or dt.date.min


def best_passages(question: Question, found: Candidates, as_of: dt.date) -> list[RankedPassage]:
    """Best first. None, unless one of the first three is good enough to be called an answer."""
    texts = [passage_text(passage) for passage in found]
    hits = []
    for (passage, vector), text, score in zip(found.items(), texts, question.relevance(texts), strict=True):
        score += _MEANING * question.nearness(text, vector) + _about_itself(question, passage)
        hits.append(RankedPassage(passage, vector, score - question.lacks(text)))
    shortlist = _in_order(question, [hit for hit in hits if hit.score > 0], as_of)
    hits = _in_order(question, [_with_best_sentence(question, hit) for hit in shortlist], as_of)
    if not any(hit.score >= _ANSWERS and not question.lacks_figure(hit.sentence) for hit in hits[:3]):
        return []
    return [hit for hit in hits if hit.score >= _ANSWERS - _AS_GOOD]


def _with_best_sentence(question: Question, hit: RankedPassage) -> RankedPassage:
    """An answer stands in one sentence. A passage that only has the words scattered about is none."""
    passage = hit.passage
    every = split_sentences(passage.quote) or [passage.quote]
    above = (passage.title, *passage.headings) if len(every) > 2 else passage.headings
    telling = [each for each in every if each not in above and not lexicon("aside").search(each)]
    sentences = telling or every
    vectors = question.encoder.encode([without_names(each, question.names) for each in sentences])
    nearness = {
        each: _MEANING * question.nearness(each, None if vectors is None else vectors[n])
        - question.lacks(each)
        for n, each in enumerate(sentences)
    }
    nearest = sorted(nearness, key=lambda each: -nearness[each])[:2]
    relevance = question.relevance([f"{passage.competitor}: {each}" for each in nearest])
    scores = {
        each: score - min(question.lacks(each), _NO_FIGURE) + 2 * voice.speaks_of_itself(each, passage)
        for each, score in zip(nearest, relevance, strict=True)
    }
    sentence = max(scores, key=lambda each: scores[each] + nearness[each] + question.suits(each))
    return replace(hit, score=hit.score + _SENTENCE * max(scores.values()), sentence=sentence)


def _about_itself(question: Question, passage: Passage) -> float:
    """A company's posts also explain the field and describe its rivals."""
    others = (name.split()[0] for name in voice.others_acting(passage.quote, passage))
    return (
        2.0 * voice.speaks_of_itself(" ".join([*passage.headings[-1:], passage.quote]), passage)
        + 1.5 * voice.names(passage.quote, passage)
        + 0.5 * voice.is_announcement(passage)
        - 1.5 * voice.is_explainer(passage)
        - 1.0 * any(name not in question.text for name in others)
    )


def _in_order(question: Question, hits: list[RankedPassage], as_of: dt.date) -> list[RankedPassage]:
    """The recent before the old, and one document does not take every place."""
    ordered: list[RankedPassage] = []
    a_year = _A_YEAR * (3 if lexicon("asks_for_now").search(question.text) else 1)

    def merit(hit: RankedPassage) -> float:
        years = min((as_of - hit.day).days / 365, _YEARS_THAT_COUNT)
        repeats = sum(each.passage.snapshot_id == hit.passage.snapshot_id for each in ordered)
        return hit.score - a_year * years - _SAME_DOCUMENT * repeats

    while hits and len(ordered) < _SHORTLIST:
        best = max(hits, key=merit)
        best = max((hit for hit in hits if _replaces(hit, best)), key=lambda hit: hit.day, default=best)
        ordered.append(best)
        hits = [hit for hit in hits if hit is not best and hit.passage.quote != best.passage.quote]
    return ordered


def _replaces(new: RankedPassage, old: RankedPassage) -> bool:
    """A later statement on the same subject, or a later copy of the same part of a page."""
    if new.day <= old.day or new.passage.competitor != old.passage.competitor:
        return False
    if new.score < old.score - _AS_GOOD:
        return False
    if new.vector is None or old.vector is None:
        return (new.passage.url, new.passage.heading) == (old.passage.url, old.passage.heading)
    return float(new.vector @ old.vector) >= _SAME_SUBJECT


def _spellings(acronym: str) -> list[str]:
    synonyms = (each for _, senses in segments(stems(acronym)) for sense in senses for each in sense.synonyms)
    return [spaced_stems(each) for each in (acronym, *synonyms)]
