"""Which of a post's items are moves, and of what kind. `training/posts.py` fits the parts in this order."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from rivalog.domain.vocabulary import EventType
from rivalog.language.classifiers import Classifier, Forest, Ranker
from rivalog.language.encoder import Encoder
from rivalog.language.extract.posts import features
from rivalog.language.extract.posts.features import subject_candidates
from rivalog.language.extract.posts.post import Item, Place, Post
from rivalog.lexicon import pattern, words

_WEIGHTS = Path(__file__).with_name("weights")
NEWSINESS = Classifier(_WEIGHTS / "newsiness.npz", strength=2, vector_scale=0, min_count=4)
NEWS_SENTENCE = Ranker(_WEIGHTS / "news_sentence.npz")
KIND = Classifier(_WEIGHTS / "kind.npz", strength=4, vector_scale=0.7, cue_scale=0.3, min_count=4)
WORTH = Classifier(_WEIGHTS / "worth.npz", strength=2, vector_scale=1.2, cue_scale=0.3, min_count=5)
IS_A_MOVE = Forest(_WEIGHTS / "is_a_move.npz")
IS_MAJOR = Forest(_WEIGHTS / "is_major.npz")
TYPE = Classifier(_WEIGHTS / "type.npz", strength=12, vector_scale=1.0, cue_scale=0.4)
STAGE = Classifier(_WEIGHTS / "stage.npz", strength=6, vector_scale=0, cue_scale=0.6, min_count=3)
SUBJECT = Ranker(_WEIGHTS / "subject.npz")

_ANNOUNCES = re.compile(r"(?i)^\W*(?:announcing|introducing) ")
_A_DEAL = re.compile(r"\b(?:[Ww]e(?:'ve| have)|Acme has)(?: just| also)? (?:acquired [A-Z]|raised [$€£])")
_LIKELY = 0.21
"""Below even odds, since a silent gap is worse than a line too many."""
_CHANGES = pattern(r"will|now|no longer|instead of|{up}|{down}|{removal}|{retired}")
_IS_SPECIFIC = pattern(
    r"[$€£] ?\d\S*|(?:to|of|up to|includes?) \d[\d,]* (?!{month})[a-z]+|\d+%|{removal}|{retired}"
)
_STAYS = pattern("{unchanged}|still|if you")


@dataclass(frozen=True)
class Announcement:
    """An item that is likely to be a move, with what the classifiers make of it."""

    item: Item
    chance: float
    types: Mapping[str, float]
    stages: Mapping[str, float]
    """Both likeliest first."""
    major: float
    old: float
    """The chances that it is a major move, and that it was announced before."""
    is_in_an_essay: bool
    subject: str | None
    sure_of_subject: float

    @property
    def likeliest(self) -> EventType:
        return EventType(next(iter(self.types)))

    @property
    def said(self) -> str:
        return f"{self.item.head.plain}. {self.item.news.plain}"


def find_moves(post: Post, encoder: Encoder) -> list[Announcement]:
    """The whole post first, if it is one."""
    for sentence in [post.title, *post.sentences]:
        odds = NEWSINESS.probabilities(features.sentence_sample(sentence), encoder)
        sentence.newsiness = log_odds(odds["news"])
    for item in post.items:
        choose_news(item)
    kind = KIND.probabilities(features.post_sample(post), encoder)
    worth = {item: WORTH.probabilities(features.item_sample(item), encoder) for item in shortlist(post, kind)}
    rows = dict(zip(worth, features.item_numbers(post, kind, worth), strict=True))
    chances = dict(zip(rows, IS_A_MOVE.chances(list(rows.values())), strict=True))

    def described(item: Item) -> Announcement:
        sample = features.move_sample(item, kind)
        types, stages = TYPE.probabilities(sample, encoder), STAGE.probabilities(sample, encoder)
        [major], old = IS_MAJOR.chances([rows[item]]), worth[item]["old"] / (1 - worth[item]["none"])
        is_essay = kind["other"] > 0.5
        return Announcement(item, chances[item], types, stages, major, old, is_essay, *_subject(post, item))

    for item in chances:  # what is said in so many words needs no scorer
        cue = _ANNOUNCES if item.head.place is Place.HEADING else _A_DEAL
        if item.parent and cue.search(item.head.plain):
            chances[item] = max(chances[item], 0.5)
    moves = [described(item) for item in _distinct(chances)]
    whole = moves[0] if moves and moves[0].item.parent is None else None
    if whole and whole.chance > 0.5 and whole.likeliest is EventType.PRICING_CHANGE:
        terms = [item for item in _changed_terms(post) if item.news is not whole.item.news]
        told = {item.news for item in terms}
        moves = [move for move in moves if move.item.news not in told]
        moves += (replace(whole, item=item, subject=None, major=whole.major / 2) for item in terms)
    return moves


def log_odds(chance: float) -> float:
    return math.log((chance + 1e-6) / (1 - chance + 1e-6))


def choose_news(item: Item) -> None:
    if len(item.sentences) > 1:
        item.news = item.sentences[NEWS_SENTENCE.chances(features.news_features(item)).argmax()]


def shortlist(post: Post, kind: Mapping[str, float]) -> list[Item]:
    """Those worth the encoder's time."""
    is_article = kind["other"] > 0.9
    return [
        item
        for item in post.items
        if item.parent is None
        or item.news.newsiness > (-2.5 if is_article else -3.3)
        or (item.head.place is not Place.PROSE and kind["changelog"] + kind["recap"] > 0.2)
    ]


def _distinct(chances: Mapping[Item, float]) -> list[Item]:
    """The likely items. Where a heading and its text tell one thing, the likelier stands for both."""
    kept: dict[object, Item] = {}
    for item in sorted(chances, key=chances.__getitem__, reverse=True):
        if chances[item] >= _LIKELY:
            kept.setdefault(item.news, item)
    chosen = set(kept.values())
    return [item for item in chances if item in chosen]


def _subject(post: Post, item: Item) -> tuple[str | None, float]:
    subjects: dict[str, float] = {}
    spelt: dict[str, str] = {}
    if candidates := list(subject_candidates(post, item)):
        for (run, _), odds in zip(candidates, SUBJECT.chances(row for _, row in candidates), strict=True):
            subjects[run.lower()] = subjects.get(run.lower(), 0) + float(odds)
            spelt[run.lower()] = run  # the news sentence comes last, and has no heading's capitals
    best = max(subjects, key=subjects.__getitem__, default="")
    return spelt.get(best), subjects.get(best, 0)


def _changed_terms(post: Post) -> Iterator[Item]:
    """For each plan in a post on pricing, the first sentence that says just what becomes of it."""
    told = set()
    for item in post.items[1:]:
        said = item.head.plain
        plan = words("plan").search(said)
        if item.head.place is Place.HEADING or not plan or plan[0].lower() in told or _STAYS.search(said):
            continue
        if _CHANGES.search(said) and _IS_SPECIFIC.search(said):
            told.add(plan[0].lower())
            item.news = item.head
            yield item
