"""A post as the reader sees it: its sentences, and each place where an item may start."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from rivalog import lexicon
from rivalog.domain.names import without_legal_suffix
from rivalog.language.classifiers import STAND_IN
from rivalog.language.text.outline import Block, Shape, outline
from rivalog.language.text.words import STOP_WORDS, stems

EMOJI = re.compile("[\u2600-\u27bf\u2b00-\u2bff\ufe0f\u200d\U0001f000-\U0001faff]")
# What release tools add to a line.
_CREDIT = re.compile(r"(?: (?:by @\S+|in (?:https?://|#)\S+|\([#@][^()]*\)|#\d+)){1,4}$")
_A_LIST_ITEM = re.compile(r"(?:Added|Fixed|Improved|Updated|Removed|Changed|Deprecated)(?: \S+){3,}|.*\w\.")
_LONGEST_SENTENCE = 700
_MOST_UNDER_A_HEADING = 12


class Place(StrEnum):
    TITLE = "title"
    HEADING = "heading"
    BULLET = "bullet"
    PROSE = "prose"


@dataclass(eq=False)
class Sentence:
    text: str
    """Word for word."""
    plain: str
    """On one line, with straight apostrophes, no emoji, and a stand-in for the publisher's name."""
    place: Place
    block: Block | None = None
    newsiness: float = 0
    """The log odds that it tells news, by its wording."""

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(stems(self.plain)) - STOP_WORDS - set(stems(STAND_IN))


@dataclass(eq=False)
class Item:
    """What may be one thing announced: the whole post, a heading with its text, a bullet or a sentence."""

    head: Sentence
    sentences: list[Sentence]
    """Those that may carry its news, the head first."""
    parent: "Item | None" = field(default=None, repr=False)
    sequel: Sequence[Sentence] = ()
    """What follows a lone sentence in its paragraph."""
    news: Sentence = field(init=False)
    """The one that does."""

    def __post_init__(self) -> None:
        self.news = self.head

    @property
    def ancestors(self) -> Iterator["Item"]:
        """Nearest first, and the title last."""
        item = self.parent
        while item:
            yield item
            item = item.parent


class Post:
    def __init__(self, title: str, text: str, publisher_names: Iterable[str]) -> None:
        names = sorted({without_legal_suffix(name) for name in publisher_names} - {""}, key=len, reverse=True)
        spelt = "|".join(re.escape(name).replace(r"\ ", r"\s?") for name in names) or STAND_IN
        self._names = re.compile(rf"(?<!\w)(?:({spelt})(?-i:DB|HQ|AI)?|{STAND_IN})(?!\w)", re.IGNORECASE)
        self.blocks = list(self._article(outline(text)))
        self._within = {block: self._sentences_of(block) for block in self.blocks}
        self.sentences = [sentence for block in self.blocks for sentence in self._within[block]]
        # A note, or a feed's entry, may have no title.
        title = title or next((sentence.text for sentence in self.sentences), "")
        self.title = self._sentence(title[:_LONGEST_SENTENCE], Place.TITLE)
        self.items = list(self._items())

    def masked(self, text: str) -> str:
        # Another company that really bears the stand-in's name must not pass for the publisher.
        text = self._names.sub(lambda name: STAND_IN if name[1] else "Apex", text)
        return " ".join(EMOJI.sub(" ", text).replace("’", "'").split())

    def _article(self, blocks: Sequence[Block]) -> Iterator[Block]:
        for block in blocks:
            if block.start and lexicon.words("small_print").match(self.masked(block.text[:80])):
                return
            if block.shape is not Shape.CODE:
                yield block

    def _sentence(self, text: str, place: Place, block: Block | None = None) -> Sentence:
        return Sentence(text, self.masked(text), place, block)

    def _sentences_of(self, block: Block) -> list[Sentence]:
        first = {Shape.HEADING: Place.HEADING, Shape.PARAGRAPH: Place.PROSE}.get(block.shape, Place.BULLET)
        texts = [_CREDIT.sub("", text) for text in block.sentences if len(text) <= _LONGEST_SENTENCE]
        return [self._sentence(text, Place.PROSE if n else first, block) for n, text in enumerate(texts)]

    def _items(self) -> Iterator[Item]:
        # A list with no heading comes with its first line as the title. The other lines are not about it.
        is_a_list = all(within[0].place is Place.BULLET for within in self._within.values() if within)
        told = [] if is_a_list and _A_LIST_ITEM.fullmatch(self.title.text) else self.sentences
        yield (whole := Item(self.title, [self.title, *told]))
        opened: dict[Block | None, Item] = {}
        for block in self.blocks:
            parent = opened.get(block.parent, whole)
            for n, sentence in enumerate(within := self._within[block]):
                if sentence.place is Place.PROSE:
                    yield Item(sentence, [sentence], opened.get(block, parent), within[n + 1 : n + 2])
                else:
                    opened[block] = Item(sentence, self._under(block), parent)
                    yield opened[block]

    def _under(self, block: Block) -> list[Sentence]:
        found = list(self._within.get(block, ()))
        for child in block.children[:_MOST_UNDER_A_HEADING]:
            if child.shape is Shape.HEADING and len(found) > 1:
                break
            found += self._under(child) if child.shape is Shape.HEADING else self._within.get(child, ())
        return found[:_MOST_UNDER_A_HEADING]
