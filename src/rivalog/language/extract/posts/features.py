"""What the learned models are shown of a sentence, an item, a post and a possible subject."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache

from rivalog import lexicon
from rivalog.domain.vocabulary import ReleaseStage
from rivalog.language.classifiers import STAND_IN, Sample
from rivalog.language.extract.posts.post import Item, Place, Post, Sentence
from rivalog.language.text.outline import Shape
from rivalog.language.text.words import STOP_WORDS, stem

VERSION = re.compile(r"(?<![\w.$€£])(?:[vV]\d+(?:\.\d+){0,3}|\d{1,4}(?:\.\d+){1,3})(?![\w%])")
MAJOR_VERSION = re.compile(
    r"(?<![\w.$€£])(?:[vV][1-9]\d?(?:\.0){0,2}|[1-9]\d?\.0(?:\.0)?|(?<=Acme )[1-9]\d?(?= is |:|$))"
    r"(?![\w%]|\.\d)"
)
_WORDINGS = (
    *("heralding", "changed", "added", "polish", "improved", "teaching", "comparing", "occasion", "joke"),
    *("digest", "recap", "hosting", "enterprise", "plan", "price", "we", *map(str, ReleaseStage)),
)
_MARKS = {
    "version": VERSION,
    "money": re.compile(r"[$€£] ?\d"),
    "figure": re.compile(r"\d"),
    "question": re.compile(r"\?$"),
    "opens a list": re.compile(r":$"),
    "label": re.compile(r"^[^:]{2,40}(?::| [–—-]) \S"),
    "list": re.compile(r",.*(?:,| and | & )"),
    "publisher": re.compile(STAND_IN),
}
_OPENING = 6

Odds = Mapping[str, float]
_TOKEN = re.compile(r"[$€£@.]?\w+(?:[-./'’+&,]\w+)*[+%#]*|\S")
_LONGEST_SUBJECT = 9
_TOKENS_READ = 60
_A_VERB = lexicon.pattern(
    r"(?:are |is )?(?=(?:open.)?\w+(?:ing|ed)\b)(?:{to_announce}|add(?:ed|ing))|feat(?=[(:!]|$)"
)
_NAMES_NOTHING = STOP_WORDS | {"acme", *lexicon.ENTRIES["filler"].words}
_NEVER_INSIDE = frozenset(":;!?|–—[]{}")


@lru_cache(maxsize=8_192)
def cues(text: str) -> frozenset[str]:
    """The entries of the lexicon, and the marks, that a plain text holds."""
    found = {name for name in _WORDINGS if lexicon.words(name).search(text)}
    return frozenset(found | {name for name, mark in _MARKS.items() if mark.search(text)})


def sentence_sample(sentence: Sentence) -> Sample:
    seen = cues(sentence.plain) | {f"length {_size(len(sentence.plain) / 10)}"}
    return Sample((sentence.plain,), seen | {f"{sentence.place} {cue}" for cue in seen})


def news_features(item: Item) -> Iterator[dict[str, float]]:
    """For each of an item's sentences, what speaks for its carrying the news."""
    head = item.head
    for n, sentence in enumerate(item.sentences):
        shared = len(sentence.terms & head.terms) / max(len(head.terms), 1) if n else 0
        length = _size(len(sentence.plain) / 10)
        yield dict.fromkeys(cues(sentence.plain) if n else (), 1.0) | {
            "newsiness" if n else "newsiness of the head": sentence.newsiness / 3,
            "shared": shared,
            "shares nothing": bool(n and not shared),
            f"{head.place} at {_size(n)}": 1,
            f"{sentence.place} under {head.place}" if n else f"head of length {length}": 1,
            f"length {length}": bool(n),
        }


def post_sample(post: Post) -> Sample:
    opening = " ".join(sentence.plain for sentence in post.sentences[:2])
    news = post.items[0].news
    places = Counter(sentence.place for sentence in post.sentences)
    newsy = Counter(sentence.place for sentence in post.sentences if sentence.newsiness > -1.5)
    early = max((sentence.newsiness for sentence in post.sentences[:_OPENING]), default=-9)
    seen = {
        *_placed("title", post.title.plain),
        *_placed("opening", opening),
        *_placed("news", news.plain),
        *_steps("newsiness", news.newsiness, (-4, -3, -2, -1, 0, 1)),
        *_steps("early newsiness", early, (-4, -3, -2, -1, 0, 1)),
        *_steps("shared", len(news.terms & post.title.terms), (0, 1, 2)),
        *_steps("sentences", len(post.sentences), (0, 3, 10, 25, 60)),
        *_steps("newsy", newsy.total(), (0, 1, 2, 4, 8)),
        *_steps("share newsy", newsy.total() / max(places.total(), 1), (0.02, 0.05, 0.1, 0.2)),
        *_steps("share bullets", places[Place.BULLET] / max(places.total(), 1), (0.2, 0.5, 0.8)),
        *_steps("polish", sum("polish" in cues(s.plain) for s in post.sentences[:80]), (0, 2, 5)),
    }
    headings = " | ".join(s.plain for s in post.sentences[:200] if s.place is Place.HEADING)
    texts = (post.title.plain, opening, news.plain, headings)
    return Sample(texts, frozenset(seen), meaning=(post.title.plain, opening))


def move_sample(item: Item, kind: Odds) -> Sample:
    """For the few items that are moves, the event types' longer entries are worth their time too."""
    said = f"{item.head.plain}. {item.news.plain}"
    names = (name for name, entry in lexicon.ENTRIES.items() if entry.event_type)
    named = (name for name in names if lexicon.words(name).search(said))
    return item_sample(item, (f"in {max(kind, key=kind.__getitem__)}", *named))


def item_sample(item: Item, more_cues: tuple[str, ...] = ()) -> Sample:
    head, news = item.head.plain, item.news.plain
    above = item.parent.head.plain if item.parent else ""
    seen = {
        *_placed("head", head),
        *_placed("news", news),
        *_placed("above", above),
        *(f"near {cue}" for sentence in item.sentences[1:4] for cue in cues(sentence.plain)),
        *more_cues,
        item.head.place.value,
    }
    said = head if news == head else f"{head}. {news}"
    return Sample((head, said, above), frozenset(seen), meaning=(said,))


def item_numbers(post: Post, kind: Odds, worth: Mapping[Item, Odds]) -> list[list[float]]:
    """A row for each shortlisted item: how it reads, where it stands, and how its neighbours read."""
    chance = {item: 1 - odds["none"] for item, odds in worth.items()}
    order = {sentence: n for n, sentence in enumerate([post.title, *post.sentences])}
    family: dict[Item | None, list[float]] = {}
    for item in worth:
        family.setdefault(item.parent, []).append(chance[item])
    totals = {parent: (sum(some), max(some), len(some)) for parent, some in family.items()}
    whole = post.items[0]
    rows = []
    for item, odds in worth.items():
        head, news, block, parent = item.head, item.news, item.head.block, item.parent or item
        siblings, children = totals[item.parent], totals.get(item, (0, 0, 0))
        above = [chance.get(ancestor, 0) for ancestor in item.ancestors if ancestor is not whole]
        reads = [
            *(kind[name] for name in sorted(kind)),
            *(odds[name] for name in sorted(odds)),
            *_has("polish teaching version label question digest", head),
            *_has("heralding changed added recap planned", news),
            *_has("enterprise plan price money available preview retired hosting publisher", head, news),
            *_has("polish improved added teaching", parent.head),
            *_has("version digest list teaching heralding", post.title),
            *(head.newsiness, news.newsiness, whole.news.newsiness, len(head.plain), len(item.sentences)),
        ]
        stands = [
            *(head.place is place for place in Place),
            *(order[head], order[head] / len(order), len(order), order[news] - order[head], len(above)),
            *(parent is whole, parent.news is news, whole.news is news),
            bool(block and block.shape is Shape.ROW),
        ]
        neighbours = [
            *(chance.get(whole, 0), chance.get(parent, 0), max(above, default=0)),
            *(siblings[0] - chance[item], chance[item] - siblings[1], siblings[2], *children),
            *(_share(head, post.title), _share(post.title, news), _share(parent.head, news)),
            *(_share(head, news), _share(whole.news, news)),
        ]
        rows.append([*reads, *stands, *neighbours])
    return rows


def _has(names: str, *sentences: Sentence) -> list[float]:
    return [any(name in cues(sentence.plain) for sentence in sentences) for name in names.split()]


def _share(of: Sentence, within: Sentence) -> float:
    return len(of.terms & within.terms) / max(len(of.terms), 1)


def _placed(place: str, text: str) -> Iterator[str]:
    return (f"{place} {cue}" for cue in cues(text))


def _steps(name: str, value: float, steps: tuple[float, ...]) -> Iterator[str]:
    return (f"{name} over {step}" for step in steps if value > step)


def _size(count: float) -> int:
    return min(int(math.log2(count + 1)), 6)


def subject_candidates(post: Post, item: Item) -> Iterator[tuple[str, dict[str, float]]]:
    """What an item may be about: each run of words in its head or its news, verbatim, with its features."""
    for sentence in dict.fromkeys((item.head, item.news)):
        other = item.news if sentence is item.head else item.head
        if other is sentence:
            other = next(iter(item.sentences[1:]), post.title)
        yield from _runs(post, item, sentence, other)


def _runs(
    post: Post, item: Item, sentence: Sentence, other: Sentence
) -> Iterator[tuple[str, dict[str, float]]]:
    tokens = [token for token in _TOKEN.finditer(sentence.text) if post.masked(token[0])][:_TOKENS_READ]
    words = ["^", "^", *(re.sub(r"\d+", "0", post.masked(token[0]).lower()) for token in tokens), "$", "$"]
    shapes = ["^", "^", *(_shape(token[0]) for token in tokens), "$", "$"]
    echoed = [False, False, *(stem(token[0].lower()) in other.terms for token in tokens), False, False]
    elsewhere = " ".join(s.text for s in item.sentences[:12] if s is not sentence).lower()
    where = sentence.place if sentence is item.head else f"under {item.head.place}"
    for first in range(2, len(tokens) + 2):
        for last in range(first, min(first + _LONGEST_SUBJECT, len(tokens) + 2)):
            if words[last] in _NEVER_INSIDE or shapes[first] == "mark":
                break
            run = sentence.text[tokens[first - 2].start() : tokens[last - 2].end()]
            if not _can_be_a_name(run, words[first : last + 1]):
                continue
            size = last - first + 1
            names = [
                f"{where} of {size}",
                f"{where} from {min(first, 8)} {'to the end' if words[last + 1] in '$.!' else ''}",
                f"{where} recurs {min(elsewhere.count(run.lower()), 2)} at {min(size, 3)}",
                f"{where} opens {shapes[first - 1]} {shapes[first]}",
                f"{where} closes {shapes[last]} {shapes[last + 1]}",
                f"echo opens {echoed[first - 1]} {echoed[first]}",
                f"echo closes {echoed[last]} {echoed[last + 1]}",
                f"before {words[first - 1]}", f"before {words[first - 2]} {words[first - 1]}",
                f"after {words[last + 1]}", f"after {words[last + 1]} {words[last + 2]}",
                f"first {words[first]}", f"last {words[last]}",
                f"first ends {words[first][-2:]}", f"last ends {words[last][-2:]}",
                f"before ends {words[first - 1][-2:]}", f"after ends {words[last + 1][-2:]}",
                *(f"holds {word}" for word in words[first : last + 1]),
            ]  # fmt: skip
            yield run, dict.fromkeys(names, 1.0) | {"echoes": sum(echoed[first : last + 1]) / size}


def _can_be_a_name(run: str, words: list[str]) -> bool:
    """A version is a container, and the publisher's own name says nothing."""
    rest = set(re.findall(r"[^\W\d]+", VERSION.sub("", " ".join(words))))
    balanced = run.count("(") == run.count(")") and len(re.findall('["“”]', run)) % 2 == 0
    ends_well = run[-1].isalnum() or run[-1] in '+%#)"”'
    if _A_VERB.match(run):
        return False
    return balanced and ends_well and bool(rest - _NAMES_NOTHING) and rest.isdisjoint(("we", "today", "now"))


def _shape(token: str) -> str:
    if token.lower() in STOP_WORDS:
        return "stop"
    if any(map(str.isdigit, token)):
        return "figure"
    if not any(map(str.isalpha, token)):
        return "mark"
    return "lower" if token.islower() else "title" if token[1:].islower() else "name"
