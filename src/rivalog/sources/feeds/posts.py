"""From an entry to a document: the article behind it, joined with what the list says of it."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from urllib.parse import unquote

from rivalog.domain.documents import Document
from rivalog.domain.errors import SourceError
from rivalog.sources.feeds.changelog import anchored_text
from rivalog.sources.feeds.entries import FeedEntry, is_manual_address, is_news_address
from rivalog.sources.fetch import Fetcher, Page
from rivalog.sources.html.articles import MAX_TEXT, MAX_TITLE, Article, fetch_each, parse_article
from rivalog.sources.html.dates import credible
from rivalog.sources.html.text import is_notice, words
from rivalog.sources.html.walls import readable_tree

_MEDIA = re.compile(r"\.(?:pdf|mp[34]|m4[av]|mov|zip|gz|dmg|exe|png|jpe?g|gif)$", re.IGNORECASE)
_CUT_OFF = re.compile(r"(?:…|\.\.\.)\]?$")
_WHOLE_TEXT = 600
_KEPT_TEXT = 4000


@dataclass(frozen=True)
class ListedPost:
    """A new entry, kept between visits while its article is owed."""

    entry: FeedEntry
    own_page: bool
    first_seen: dt.date
    needs_day: bool = False
    """It was there before we looked, or is no post, so it is news only if it proves to have a day."""
    failures: int = 0

    @property
    def address(self) -> str | None:
        """The page worth fetching for it, if any."""
        page, _, anchor = (self.entry.url or "").partition("#")
        only_a_pointer = anchor and not (self.entry.summary or self.entry.content)
        return page if (self.own_page or only_a_pointer) and not _MEDIA.search(page) else None

    @property
    def is_whole(self) -> bool:
        """The list itself carries the full text."""
        return len(self.entry.content) >= _WHOLE_TEXT and not _CUT_OFF.search(self.entry.content)

    def shrunk(self) -> "ListedPost":
        summary, content = self.entry.summary[:_KEPT_TEXT], self.entry.content[:_KEPT_TEXT]
        return replace(self, entry=replace(self.entry, summary=summary, content=content))


def fetch_posts(
    fetcher: Fetcher, posts: Sequence[ListedPost], validators: Mapping[str, Mapping[str, str]] | None = None
) -> list[Article | SourceError | None]:
    """The article of each post. None where the entry is all there is, or the page is not modified."""
    sharing: dict[str, list[ListedPost]] = defaultdict(list)
    for post in posts:
        if post.address:
            sharing[post.address].append(post)

    def read(address: str, page: Page) -> dict[ListedPost, Article]:
        if page.not_modified:
            return {}
        tree = readable_tree(page) if any("#" in post.entry.link for post in sharing[address]) else None
        found: dict[ListedPost, Article] = {}
        for post in sharing[address]:
            anchor = unquote(post.entry.link.partition("#")[2])
            if tree is not None and anchor.isprintable() and (section := anchored_text(tree, anchor)):
                found[post] = Article(post.entry.url or address, post.entry.title, section)
            elif post.own_page:
                found[post] = parse_article(page)
        return {post: replace(article, validators=page.validators) for post, article in found.items()}

    pages = dict(zip(sharing, fetch_each(fetcher, sharing, read, validators), strict=True))
    results = (pages[post.address] if post.address else {} for post in posts)
    return [r if isinstance(r, SourceError) else r.get(post) for post, r in zip(posts, results, strict=True)]


def compose(
    post: ListedPost, article: Article | None, *, home: str, publisher: str | None
) -> Document | None:
    """None when there is nothing to read, or the page is no post."""
    entry, day = post.entry, post.entry.published
    url, title, body = entry.url or home, entry.title, entry.content
    is_no_post = article and (article.is_list or (publisher and _is_manual(article, home)))
    if article and is_no_post and _has_title(article, entry):
        return None
    if article and not article.is_list and is_about(article, entry):
        # Where the list and the page differ in a figure, the page has been corrected.
        url = article.url
        if not title or _differ_in_figures(title, article.title):
            title = article.title
        is_fuller = len(body) >= 0.8 * len(article.text) and not _differ_in_figures(body, article.text)
        body = body if is_fuller else article.text
        # Feeds are re-stamped and pages are updated, and either only ever makes a day later.
        if stated := credible(article.published, post.first_seen):
            day = min(day or stated, stated) if _has_title(article, entry) else day or stated
        day = day or credible(article.likely, post.first_seen)
    rows = [row for row in _joined(entry.summary, body) if words(row) != words(title) and not is_notice(row)]
    if not (title or rows):
        return None
    title = title or re.split(r"(?<=[.!?]) ", rows[0].lstrip("#-| \t"), maxsplit=1)[0]
    return Document(
        title=title if len(title) <= MAX_TITLE else title[:MAX_TITLE].rsplit(" ", 1)[0],
        text="\n".join(rows)[:MAX_TEXT],
        url=url,
        published=day,
        publisher=publisher,
        first_seen=None if day else post.first_seen,
    )


def _is_manual(article: Article, home: str) -> bool:
    if is_manual_address(home):
        return False
    in_contents = article.in_contents and not (article.published or is_news_address(article.url))
    return in_contents or is_manual_address(article.url)


def _without_figures(text: str) -> list[str]:
    return words(re.sub(r"\d[\d.,]*\w?(?: [mb]illion)?", "0", text))


def _differ_in_figures(one: str, other: str) -> bool:
    return words(one) != words(other) and _without_figures(one) == _without_figures(other)


def is_about(article: Article, entry: FeedEntry) -> bool:
    """A link may lead to a home page or a manual, whose text is not this entry's news."""
    wanted = {word[:5] for word in words(entry.title) if len(word) > 3}
    found = {word[:5] for word in words(f"{article.title} {article.text}")}
    is_home_page = article.url.rstrip("/").count("/") == 2
    return _has_title(article, entry) or (not is_home_page and 3 * len(wanted & found) >= len(wanted))


def _has_title(article: Article, entry: FeedEntry) -> bool:
    ours, theirs = set(words(entry.title)), set(words(article.title))
    return 2 * len(ours & theirs) >= len(ours)


def _joined(summary: str, body: str) -> list[str]:
    """The body, after those lines of the summary that it does not repeat."""
    said = " ".join(_without_figures(body))

    def is_said(row: str) -> bool:
        spoken = _without_figures(row)
        return " ".join(spoken[:-1][:12] if _CUT_OFF.search(row) else spoken) in said

    opening = [row for row in summary.splitlines()[:200] if row.strip() and not (body and is_said(row))]
    lead = " ".join(words(" ".join(opening)))
    rest = [row for row in body.splitlines() if row.strip()]
    # A summary often runs the first paragraphs together.
    while rest and len(words(rest[0])) > 3 and " ".join(words(rest[0])) in lead:
        rest.pop(0)
    return (opening if body else summary.splitlines()) + rest
