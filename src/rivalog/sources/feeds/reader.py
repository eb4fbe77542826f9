"""One visit to a list of posts, whatever its format."""

import datetime as dt
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from pydantic import BaseModel

from rivalog.domain import wording
from rivalog.domain.base import days_before, digest
from rivalog.domain.errors import SourceError
from rivalog.domain.watchlist import EMPTY_FEED, NEWS_DAYS, STALE_FEED
from rivalog.sources.feeds.entries import EntryIndex, FeedEntry, FeedPage, manual_pages, stray_pages
from rivalog.sources.feeds.paging import PagesRead, Parser, read_pages
from rivalog.sources.feeds.posts import ListedPost, compose, fetch_posts, is_about
from rivalog.sources.feeds.revisits import KnownPost, article_digest, entry_digest, worth_keeping
from rivalog.sources.fetch import Fetcher, Page
from rivalog.sources.fetch.errors import RefusedError
from rivalog.sources.html.articles import Article
from rivalog.sources.kind import Reading, Revision, Visit
from rivalog.sources.urls import canonical_url, url_key

MAX_ARTICLES = 100
MAX_ARTICLES_IN_BACKFILL = 600
MAX_TRIES = 4
# A shorter list is more likely whole than cut off.
_FULL_PAGE = 10
_STALE_AFTER_DAYS = 365


class _FeedState(BaseModel):
    validators: dict[str, str] = {}
    body: str = ""
    """A digest of the last reply, for servers that never answer "not modified"."""
    wanted_by: str = ""
    read_on: dt.date | None = None
    had_entries: bool = False
    newest: dt.date | None = None
    """The day of the latest entry that it ever listed."""
    backfilled_to: dt.date | None = None
    owed_from: dt.date | None = None
    """Older pages failed: the next visit goes back to this day."""
    owed_tries: int = 0
    listed_from: dt.date | None = None
    """Where the coverage will start once no post is waiting."""
    posts: list[ListedPost] = []
    known: list[KnownPost] = []


class FeedReader:
    """`wanted` picks the entries of someone else's feed, and `wanted_by` changes whenever it does."""

    def __init__(
        self,
        visit: Visit,
        fetcher: Fetcher,
        parse: Parser,
        wanted: Callable[[FeedEntry], bool] | None = None,
        wanted_by: str = "",
    ) -> None:
        self._visit, self._fetcher, self._parse = visit, fetcher, parse
        self._wanted, self._wanted_by = wanted, wanted_by
        self._publisher = None if wanted else visit.competitor.name
        self._state = _FeedState.model_validate(visit.state)
        self._reading = Reading(canonical_url(visit.source.target))
        if self._state.wanted_by != wanted_by:
            self._state.validators, self._state.body, self._state.backfilled_to = {}, "", None
        self._edited: list[tuple[ListedPost, KnownPost]] = []
        done = self._state.backfilled_to or dt.date.max
        asked = visit.since if visit.since and visit.since < done else None
        self._since = min(filter(None, (asked, self._state.owed_from)), default=None)

    def read(self) -> Reading:
        state, reading = self._state, self._reading
        page = self._fetcher.get(
            self._visit.source.target, validators=None if self._since else state.validators
        )
        today = page.day(self._visit.as_of)
        body = state.body if page.not_modified else digest(page.text)
        is_same = page.not_modified or (body == state.body and not self._since)
        new = [] if is_same else self._new_posts(page, today)
        self._check_for_edits(today)
        self._read_posts([*new, *state.posts], today)
        state.known, state.body = worth_keeping(state.known, today), body
        self._settle_coverage(today)
        state.validators, state.wanted_by, state.read_on = page.validators, self._wanted_by, today
        if state.newest and (today - state.newest).days > _STALE_AFTER_DAYS:
            reading.notes.append(f"{STALE_FEED} {wording.day(state.newest)}, so the news may have moved")
        if not state.had_entries:
            reading.notes.append(EMPTY_FEED)
        reading.unchanged = not (new or reading.documents or reading.revisions or reading.gaps)
        reading.detail = reading.detail or "not modified"
        reading.state = state.model_dump(mode="json", exclude_defaults=True)
        return reading

    def _new_posts(self, page: Page, today: dt.date) -> list[ListedPost]:
        seen, is_first = self._visit.seen, self._state.read_on is None
        caught_up = is_first

        def is_far_enough(listing: FeedPage) -> bool:
            nonlocal caught_up
            caught_up = caught_up or self._meets_last_reading(listing)
            reach = listing.last.published if listing.last else None
            return caught_up and (self._since is None or (reach is not None and reach < self._since))

        pages = read_pages(self._fetcher, self._parse, page, today, is_far_enough)
        self._record_reach(pages, caught_up)
        front = {entry.key for entry in pages.front}
        index, posts = EntryIndex([*pages.front, *pages.older]), []
        manual = manual_pages(index.entries, page.url) if self._publisher else set()
        strays, listed = stray_pages(index.entries), set(map(entry_digest, index.entries))
        changed = [known for known in self._state.known if known.listed not in listed]
        unchanged = listed.intersection(known.listed for known in self._state.known)
        for entry in index.entries:
            in_archive = entry.key not in front and self._since is not None
            if in_archive and entry.published and entry.published < self._floor():
                continue
            keys = index.keys(entry)
            own_page = index.has_own_page(entry) and entry.page != url_key(page.url)
            needs_day = in_archive or is_first or (own_page and entry in strays)
            post = ListedPost(entry, own_page, today, needs_day)
            known = next((each for each in changed if each.is_same(entry, keys)), None)
            if known and entry_digest(entry) not in unchanged:
                changed.remove(known)
                self._edited.append((replace(post, first_seen=known.post.first_seen), known))
            elif entry in manual or index.is_among(entry, seen):
                pass
            elif self._unwanted_key(entry) in seen or (self._wanted and not self._wanted(entry)):
                keys = {self._unwanted_key(entry)}
            else:
                posts.append(post)
            keys.add(entry.title_key)
            self._reading.seen.update(key for key in keys if key not in seen)
        self._state.had_entries = bool(index.entries)
        days = [entry.published for entry in index.entries]
        days += [today for post in posts if not (post.entry.published or is_first)]
        self._state.newest = max(filter(None, [self._state.newest, *days]), default=None)
        count = len(index.entries)
        self._reading.detail = f"{count:,} {'entry' if count == 1 else 'entries'}, {len(posts):,} new"
        return posts

    def _floor(self) -> dt.date:
        """Archive entries before this day are left for a deeper backfill."""
        return min(filter(None, (self._since, self._state.read_on)))

    def _unwanted_key(self, entry: FeedEntry) -> str:
        return digest(entry.key, self._wanted_by)

    def _meets_last_reading(self, listing: FeedPage) -> bool:
        index, seen, last = EntryIndex(listing.entries), self._visit.seen, listing.last
        if last and last.published and last.published < (self._state.read_on or dt.date.max):
            return True
        if not listing.entries or not (self._state.had_entries or listing.older):
            return True
        ends = [last] if last else listing.entries
        titles = Counter(entry.title_key for entry in listing.entries)
        if sum(count == 1 and title in seen for title, count in titles.items()) > 1:
            return True  # the posts have moved, and have new links and days
        return any(index.is_among(entry, seen) or self._unwanted_key(entry) in seen for entry in ends)

    def _record_reach(self, pages: PagesRead, caught_up: bool) -> None:
        """Records how far back the pages went, and says so where that was not far enough."""
        state, since, gaps = self._state, self._since, self._reading.gaps
        short = not (pages.arrived or pages.ended)
        if short and not caught_up and state.read_on:
            gaps.append(f"posts since {wording.day(state.read_on)} may have been missed: {pages.stop}")
            state.listed_from = pages.complete_from or self._visit.as_of
        elif since:
            if short and (pages.problem or len(pages.front) >= _FULL_PAGE):
                gaps.append(f"could not be read back to {wording.day(since)}: {pages.stop}")
            reached = pages.complete_from and max(since, pages.complete_from)
            state.listed_from = since if pages.arrived else reached
        elif state.read_on is None:
            state.listed_from = pages.complete_from
        state.owed_tries = (state.owed_tries + 1) % MAX_TRIES if pages.worth_retrying else 0
        state.owed_from = (since or state.read_on) if state.owed_tries else None
        if since and not state.owed_tries:
            state.backfilled_to = since

    def _check_for_edits(self, today: dt.date) -> None:
        """Reads again the posts that the list shows to be edited, and those that are due for it."""
        state, edited = self._state, [known for _, known in self._edited]
        due = [known for known in state.known if known.urgency(today) and known not in edited]
        due = sorted(due, key=lambda known: -known.urgency(today))[: self._visit.rechecks]
        validators = {known.post.address or "": known.validators for known in due if known.post.own_page}
        pairs = [*self._edited, *((known.post, known) for known in due)]
        articles = fetch_posts(self._fetcher, [post for post, _ in pairs], validators)
        for (post, known), article in zip(pairs, articles, strict=True):
            # A wall in words that we do not know is no edit.
            itself = article if isinstance(article, Article) and is_about(article, post.entry) else None
            if known in due and not (itself and article_digest(itself) != known.shown):
                known.looked = today
                known.validators = dict(itself.validators) if itself else known.validators
            elif isinstance(article, SourceError) and known.has_own_text:
                known.post, known.listed, known.validators = post.shrunk(), entry_digest(post.entry), {}
                self._reading.gaps.append(f"a post that was edited could not be read again ({article})")
            else:
                self._revise(post, None if isinstance(article, SourceError) else article, known, today)

    def _revise(self, post: ListedPost, article: Article | None, known: KnownPost, today: dt.date) -> None:
        self._state.known.remove(known)
        if document := compose(post, article, home=self._reading.url, publisher=self._publisher):
            days = {"published": known.day, "first_seen": None if known.day else known.post.first_seen}
            document = document.model_copy(update=days)
            self._state.known.append(KnownPost.of(post, article, document, today, known))
            if document.snapshot_id != known.snapshots[-1]:
                self._reading.revisions.append(Revision(document, known.snapshots, known.looked, today))

    def _read_posts(self, posts: list[ListedPost], today: dt.date) -> None:
        reading = self._reading
        limit = MAX_ARTICLES_IN_BACKFILL if self._visit.since else MAX_ARTICLES
        linked = sorted((post for post in posts if post.address), key=self._urgency)
        due, waiting = [*linked[:limit], *(post for post in posts if not post.address)], linked[limit:]
        if waiting:
            left = wording.counted(len(waiting), "older post")
            why = f"left for the next run, as one run reads at most {limit}"
            if any(self._may_be_news(post) for post in waiting):
                reading.gaps.append(f"{left} {why}")
            else:
                reading.notes.append(f"has {left} {why}")
        failed: list[tuple[ListedPost, str]] = []
        for post, article in zip(due, fetch_posts(self._fetcher, due), strict=True):
            if isinstance(article, SourceError):
                if not post.is_whole:
                    failed.append((post, str(article)))
                    if post.failures + 1 < MAX_TRIES and not isinstance(article, RefusedError):
                        waiting.append(replace(post, failures=post.failures + 1))
                article = None
            # A post that failed before had its summary given the first time.
            if article or not post.failures:
                self._take(post, article, today)
        if failed:
            causes = "; ".join(cause for cause, _ in Counter(cause for _, cause in failed).most_common(2))
            count = wording.counted(len(failed), "post")
            if any(self._may_be_news(post) or not post.entry.published for post, _ in failed):
                reading.gaps.append(f"only the title and summary of {count} could be read ({causes})")
            else:
                reading.notes.append(f"gave only the title and summary of {count} from long ago ({causes})")
        reading.documents.sort(key=lambda document: document.published or dt.date.max)
        self._state.posts = [post.shrunk() for post in waiting]

    def _take(self, post: ListedPost, article: Article | None, today: dt.date) -> None:
        reading = self._reading
        if not (document := compose(post, article, home=reading.url, publisher=self._publisher)):
            return
        if document.published or not post.needs_day:
            reading.documents.append(document)
        else:
            # No news, but kept, so that what is added to it can be told apart.
            reading.kept.append(document)
            reading.baseline = self._state.read_on is None and self._state.newest is None
        others = [
            each for each in self._state.known if not post.failures or each.post.entry.link != post.entry.link
        ]
        self._state.known = [*others, KnownPost.of(post, article, document, today, None)]

    def _may_be_news(self, post: ListedPost) -> bool:
        if post.entry.published is None:
            return not post.needs_day
        days = NEWS_DAYS if post.needs_day else _STALE_AFTER_DAYS  # a later look may follow an outage
        return post.entry.published >= days_before(post.first_seen, days)

    def _urgency(self, post: ListedPost) -> tuple[bool, bool, bool, int]:
        day = post.entry.published or min(post.first_seen, self._visit.as_of)
        return post.failures > 0, day > self._visit.as_of, not self._may_be_news(post), -day.toordinal()

    def _settle_coverage(self, today: dt.date) -> None:
        state = self._state
        untried = [post for post in state.posts if not post.failures]
        unread = [
            post.entry.published or today for post in untried if post.entry.published or not post.needs_day
        ]
        if unread:
            state.listed_from = state.listed_from or state.read_on
            read_from = max(max(unread) + dt.timedelta(days=1), state.listed_from or dt.date.min)
            self._reading.covers_from = min(read_from, today)
        elif state.listed_from:
            self._reading.covers_from, state.listed_from = min(state.listed_from, today), None
