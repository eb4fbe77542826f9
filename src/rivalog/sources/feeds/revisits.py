"""Posts that were read and may yet be edited, and when each is worth another look."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from rivalog.domain.base import digest
from rivalog.domain.documents import Document
from rivalog.language.text.money import find_money
from rivalog.sources.feeds.entries import FeedEntry
from rivalog.sources.feeds.posts import ListedPost
from rivalog.sources.html.articles import Article
from rivalog.sources.html.text import words

_DAYS = 60
_MOST = 100
_MOST_AT_ANY_AGE = 30
# The wait grows with the post's age: daily at first, weekly at three weeks.
_AGE_TO_WAIT = 3
_WEIGHT_OF_MONEY = 4


class KnownPost(BaseModel):
    post: ListedPost
    keys: list[str]
    listed: str
    """A digest of what the list said of it."""
    day: dt.date | None
    looked: dt.date
    snapshots: list[str]
    """The id of each version that was read, oldest first."""
    has_money: bool = False
    has_own_text: bool = False
    """Its page may change while the list stays the same."""
    shown: str = ""
    """A digest of what its page said."""
    validators: dict[str, str] = {}

    @classmethod
    def of(
        cls,
        post: ListedPost,
        article: Article | None,
        document: Document,
        today: dt.date,
        former: "KnownPost | None",
    ) -> "KnownPost":
        earlier = former.snapshots if former else []
        return cls(
            # An edited page outranks the copy that the list once carried.
            post=replace(post, entry=replace(post.entry, content="")).shrunk() if article else post.shrunk(),
            keys=sorted(post.entry.fingerprints(post.own_page)),
            listed=former.listed if former and former.post is post else entry_digest(post.entry),
            day=document.published,
            looked=today,
            snapshots=[*(each for each in earlier if each != document.snapshot_id), document.snapshot_id],
            has_money=bool(find_money(document.snapshot[:5000])),
            has_own_text=article is not None and not post.is_whole,
            shown=article_digest(article) if article else "",
            validators=dict(article.validators) if article else {},
        )

    def age(self, today: dt.date) -> int:
        return (today - (self.day or self.post.first_seen)).days

    def urgency(self, today: dt.date) -> float:
        """Of a request for its page. 0 until that is due."""
        waited, age = (today - self.looked).days, max(self.age(self.looked), 0)
        if not self.has_own_text or self.age(today) > _DAYS or waited < max(1, age // _AGE_TO_WAIT):
            return 0
        return waited / (age + 1) * (_WEIGHT_OF_MONEY if self.has_money else 1)

    def is_same(self, entry: FeedEntry, keys: Set[str]) -> bool:
        """Also when both title and text were edited, as they are for a figure that stands in both."""
        ours = self.post.entry
        if not keys.isdisjoint(self.keys):
            return True
        if (ours.link, ours.published) != (entry.link, entry.published):
            return False
        titles = set(words(ours.title)), set(words(entry.title))
        if self.post.own_page and 2 * len(titles[0] & titles[1]) > len(titles[0]):
            return True
        before, after = (set(words(f"{each.title} {each.summary} {each.content}")) for each in (ours, entry))
        return len(before & after) >= 0.8 * len(before)


def entry_digest(entry: FeedEntry) -> str:
    return digest(entry.title, entry.summary, entry.content)


def article_digest(article: Article) -> str:
    return digest(article.title, article.text)


def worth_keeping(known: Iterable[KnownPost], today: dt.date) -> list[KnownPost]:
    """The recent ones, and a few more whose edits the list itself would show."""
    newest = sorted(known, key=lambda each: each.age(today))[:_MOST]
    return [each for rank, each in enumerate(newest) if rank < _MOST_AT_ANY_AGE or each.age(today) <= _DAYS]


def rechecks_wanted(state: Mapping[str, Any], today: dt.date) -> Sequence[float]:
    urgencies = (KnownPost.model_validate(each).urgency(today) for each in state.get("known", ()))
    return list(filter(None, urgencies))
