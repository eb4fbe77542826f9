"""The posts that the reader learns from, with their labels. `examples/posts/README.md` gives the formats."""

import json
import random
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from rivalog.domain.vocabulary import EventType
from rivalog.language.classifiers import STAND_IN
from rivalog.language.extract.posts.post import Item, Place, Post, Sentence
from rivalog.sources.html.text import html_to_text

FOLDS = 5
_WITH_AN_ASIDE = 0.1
_FOLDER = Path(__file__).with_name("examples") / "posts"
_TYPES = {"launch": "feature_launch", "pricing": "pricing_change", "signal": "market_signal"}
_TAG = re.compile(r" *\{([a-z -]+)\}$")


@dataclass
class Label:
    type: EventType
    stage: str | None
    weight: str | None
    news: Sentence | None
    subject: str | None


@dataclass
class Example:
    post: Post
    kind: str
    fold: int
    """One company's posts share a fold, so that a part is scored on a style it has not seen."""
    is_real: bool
    moves: dict[Item, Label] = field(default_factory=dict)

    def add(self, head: str | None, news: str, subject: str | None, tag: str) -> None:
        """`head` and `news` are the words that they start with. No head means the whole post."""
        kind, *more = tag.split()
        stage, weight, *_ = (None if word == "-" else word for word in [*more, "-", "-"])
        items = self.post.items
        start = (
            items[0]
            if head is None
            else _nearest([item for item in items[1:] if item not in self.moves], head)
        )
        if start is None:
            return
        at = items.index(start)
        found = _nearest([*items[at:], *items[:at]], news, within=True) if news else None
        if start.head.place is Place.PROSE and found:
            start = found
        self.moves[start] = Label(
            EventType(_TYPES.get(kind, kind)), stage, weight, found and found.head, subject
        )


def examples(data: Path) -> Iterator[Example]:
    dice, asides = random.Random(0), (_FOLDER / "asides.txt").read_text(encoding="utf-8").splitlines()
    for written in [*_texts("openings"), *_texts("blogs"), *_texts("changelogs")]:
        yield from _written(written, _fold(written))
    yield from _releases(dice)
    for written in [*_texts("openings")[::5], *_texts("blogs")[::3]]:
        if written.count("\n") > 2:
            yield from _written(f"{written.strip()}\n{_aside(dice, asides, _fold(written))}", _fold(written))
    for line in (_FOLDER / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        labels = json.loads(line)
        post = _market(data / "markets" / labels["market"])[labels["url"]]
        aside = _aside(dice, asides, _fold(post["company"])) if dice.random() < _WITH_AN_ASIDE else ""
        yield _real(post, labels, aside)


def _aside(dice: random.Random, asides: list[str], fold: int) -> str:
    """A sentence to end a post on, so that a move is found wherever it stands, and a look-alike is not."""
    aside = dice.choice(asides[fold::FOLDS])
    return f">>{aside}" if _TAG.search(aside) else aside


def _texts(name: str) -> list[str]:
    return re.split(r"(?m)^=== ", (_FOLDER / f"{name}.txt").read_text(encoding="utf-8"))[1:]


def _fold(text: str) -> int:
    return zlib.crc32(text.encode()) % FOLDS


def _releases(dice: random.Random) -> Iterator[Example]:
    """Posts of one move each, set as sections under the titles of releases."""
    frames = _texts("releases")
    whole = (text.split("\n", 1) for text in [*_texts("blogs"), *_texts("changelogs")])
    lone = [(f"{kind}\n{text}", text) for kind, text in whole if kind == "announcement"]
    for fold in range(FOLDS):
        entries = [text for written, text in lone if _fold(written) == fold and _is_one_launch(text)]
        dice.shuffle(entries)
        while entries:
            some, entries = entries[: (count := dice.randint(2, 6))], entries[count:]
            sections = re.sub(r"(?m)^#", "##", "\n".join(map(str.strip, some)))
            yield from _written(dice.choice(frames).replace("ENTRIES", sections), fold)


def _is_one_launch(text: str) -> bool:
    return text.count("{") == 1 and "{launch" in text.partition("\n")[0]


def _written(written: str, fold: int) -> Iterator[Example]:
    kind, *lines = written.strip().splitlines()
    bare = list(map(_bare, lines))
    title = bare[0].removeprefix("# ")
    example = Example(Post(title, "\n".join(bare[1:]), [STAND_IN]), kind.strip(), fold, is_real=False)
    starts = [n for n, line in enumerate(lines) if _TAG.search(line)]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        marked = "\n".join(_TAG.sub("", line) for line in lines[start:end])
        news = _bare(marked.partition(">>")[2].partition("\n")[0])
        tag = _TAG.findall(lines[start])[0]
        example.add(bare[start] if start else None, news, _subject(marked), tag)
    yield example
    if len(lines) == 2:  # many feeds give a title and nothing else
        yield from _written(f"{kind}\n{lines[0]}", fold)


def _real(post: dict[str, Any], labels: dict[str, Any], aside: str) -> Example:
    lines = [post["title"], post["summary"] or "", *post["text"].split("\n")]
    text = html_to_text(post["html"]) if post.get("html") else post["text"]
    if "read_to" in labels and (cut := text.find(lines[labels["read_to"]][:60], 900)) > 0:
        text = text[:cut]
    if _letters(lines[1]) not in _letters(text):
        text = f"{lines[1]}\n{text}"
    fold = _fold(post["company"])
    example = Example(
        Post(lines[0], f"{text}\n\n{_bare(aside)}", [post["company"]]), labels["kind"], fold, is_real=True
    )
    for head, (line, start), subject, tag in labels.get("moves", ()):
        words = subject and lines[subject[0]][subject[1] :][: subject[2]]
        example.add(lines[head] if head else None, lines[line][start:], words, tag)
    if tags := _TAG.findall(aside):
        example.add(_bare(aside), _bare(aside), _subject(aside), tags[0])
    return example


def _bare(line: str) -> str:
    return re.sub(r"\[\[|]]|>>", "", _TAG.sub("", line))


def _subject(marked: str) -> str | None:
    found = re.search(r"\[\[(.+?)]]", marked)
    return _bare(found[1]) if found else None


@cache
def _market(folder: Path) -> dict[str, dict[str, Any]]:
    lines = (line for path in sorted(folder.glob("*.jsonl")) for line in path.read_bytes().splitlines())
    return {post["url"]: post for post in reversed(list(map(json.loads, lines)))}


def _nearest(items: list[Item], words: str, within: bool = False) -> Item | None:
    wanted = _letters(words)

    def fit(item: Item) -> int:
        held = _letters(item.head.text)
        if held == wanted or (len(held) > 12 and wanted.startswith(held)):
            return 3
        return 2 if held.startswith(wanted[:40]) else int(within and wanted[:20] in held)

    best = max(items, key=fit, default=None)
    return best if best and fit(best) else None


def _letters(text: str) -> str:
    return re.sub(r"[\W\d_]+", "", text.lower())
