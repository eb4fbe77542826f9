"""One page of a list of posts, and how to know an entry again."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from rivalog.domain.base import digest
from rivalog.sources.html.text import words
from rivalog.sources.urls import url_key


@dataclass(frozen=True)
class FeedEntry:
    title: str
    url: str | None = None
    published: dt.date | None = None
    summary: str = ""
    content: str = ""
    """The whole text, where the list carries it."""
    guid: str = ""

    @cached_property
    def link(self) -> str:
        return url_key(self.url) if self.url else ""

    @property
    def page(self) -> str:
        return self.link.partition("#")[0]

    @property
    def folder(self) -> str:
        return self.page.rpartition("/")[0]

    @cached_property
    def title_key(self) -> str:
        """Too weak to know an entry by, but it shows that a list reaches back to what was read."""
        return digest("title", self._title)

    @cached_property
    def key(self) -> str:
        """Entries with one key are one entry."""
        return digest(self.link, self._title, self._text or self.published)

    def marks(self, own_page: bool) -> set[str]:
        """Pairs of fields. No single field is enough: publishers change each of them, and reuse each."""
        link, title, text, day = self.link or "-", self._title, self._text, self.published
        pairs = [
            (link, title, own_page or not text),
            (link, text),
            (title, day),
            (self.guid, title),
            (self.guid, text),
            (self.guid, link, day, own_page, not text),
        ]
        return {digest(number, *pair) for number, pair in enumerate(pairs) if all(pair)}

    @cached_property
    def _title(self) -> str:
        return " ".join(words(self.title))

    @cached_property
    def _text(self) -> str:
        text = words(self.summary or self.content)
        return digest(*text) if text else ""


@dataclass(frozen=True)
class FeedPage:
    entries: list[FeedEntry]
    older: str | None = None
    """The address of the next page."""
    title: str = ""
    is_feed: bool = False

    @property
    def last(self) -> FeedEntry | None:
        """The dated entry at the list's old end. An old post pinned to the top is not it."""
        dated = [(entry.published, entry) for entry in self.entries if entry.published]
        falling = sum((a > b) - (a < b) for (a, _), (b, _) in pairwise(dated))
        return dated[-1 if falling >= 0 else 0][1] if dated else None


class EntryIndex:
    """Entries that were listed together. A mark that two of them share identifies neither."""

    def __init__(self, entries: Iterable[FeedEntry]) -> None:
        distinct: dict[str, FeedEntry] = {}
        for entry in entries:
            known = distinct.setdefault(entry.key, entry)
            if entry.published and entry.published < (known.published or dt.date.max):
                distinct[entry.key] = entry
        self.entries: Sequence[FeedEntry] = list(distinct.values())
        self._pages = Counter(entry.page for entry in self.entries)
        self._marks = {entry.key: entry.marks(self.has_own_page(entry)) for entry in self.entries}
        self._uses = Counter(mark for marks in self._marks.values() for mark in marks)

    def has_own_page(self, entry: FeedEntry) -> bool:
        return bool(entry.page) and self._pages[entry.page] == 1

    def keys(self, entry: FeedEntry) -> set[str]:
        return {entry.key, *(mark for mark in self._marks[entry.key] if self._uses[mark] == 1)}

    def is_among(self, entry: FeedEntry, seen: Set[str]) -> bool:
        return any(key in seen for key in self.keys(entry))
