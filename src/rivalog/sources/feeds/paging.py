"""Following a list's older pages: back to the last reading, or to the day a backfill asks for."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from rivalog.domain import wording
from rivalog.domain.errors import SourceError
from rivalog.sources.feeds.entries import FeedEntry, FeedPage
from rivalog.sources.fetch import Fetcher, FetchError, Page
from rivalog.sources.fetch.errors import RefusedError
from rivalog.sources.html.dates import credible
from rivalog.sources.html.text import PARSING

MAX_PAGES = 100
MAX_ENTRIES = 5000

Parser = Callable[[Page], FeedPage]


@dataclass
class PagesRead:
    front: list[FeedEntry]
    older: list[FeedEntry] = field(default_factory=list)
    reach: dt.date | None = None
    """The day at the old end of the last page read."""
    arrived: bool = False
    """It went as far back as it had to."""
    ended: bool = False
    """It came to the last of several pages: there is nothing older."""
    problem: str = ""
    worth_retrying: bool = False

    @property
    def complete_from(self) -> dt.date | None:
        """The next page may hold more of the day on which this one ends."""
        return self.reach and self.reach + dt.timedelta(days=0 if self.ended else 1)

    @property
    def stop(self) -> str:
        """Why it went no further, in words."""
        reached = f" before {wording.day(self.reach)}" if self.reach else " older"
        return self.problem or f"it lists nothing{reached}"


def read_pages(
    fetcher: Fetcher, parse: Parser, front: Page, today: dt.date, is_far_enough: Callable[[FeedPage], bool]
) -> PagesRead:
    listing = _read(parse, front, today)
    pages = PagesRead(listing.entries)
    known, linked = {entry.key for entry in listing.entries}, bool(listing.older)
    for number in range(2, MAX_PAGES + 2):
        pages.reach = listing.last.published if listing.last else pages.reach
        if is_far_enough(listing):
            pages.arrived = True
            break
        # WordPress, and feeds that copy it, keep older entries at "?paged=2" without linking to them.
        guess = listing.is_feed and not linked
        if not (listing.older or guess):
            pages.ended = linked
            break
        if number > MAX_PAGES or len(known) >= MAX_ENTRIES:
            pages.problem = f"reading stops at {MAX_PAGES} pages or {MAX_ENTRIES:,} entries"
            break
        try:
            params = None if listing.older else {"paged": number}
            listing = _read(parse, fetcher.get(listing.older or front.url, params=params), today)
        except SourceError as error:
            status = error.status if isinstance(error, FetchError) else 404
            lasting = isinstance(error, RefusedError) or status in (400, 401, 403, 404, 410)
            if guess and (number == 2 or status == 404):
                pages.ended = number > 2
            else:
                pages.problem, pages.worth_retrying = f"page {number} {error}", not lasting
            break
        fresh = [entry for entry in listing.entries if entry.key not in known]
        if not fresh:
            pages.ended = not listing.entries  # else the server ignores the page's number
            break
        pages.older += fresh
        known.update(entry.key for entry in fresh)
    return pages


def _read(parse: Parser, page: Page, today: dt.date) -> FeedPage:
    with PARSING:
        listing = parse(page)
    entries = [replace(entry, published=credible(entry.published, today)) for entry in listing.entries]
    return replace(listing, entries=entries)
