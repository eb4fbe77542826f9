"""Someone else's feed, of which only the entries that name a watched company are read."""

from rivalog.domain.base import digest
from rivalog.language.text.mentions import find_mentions
from rivalog.sources.feeds.entries import FeedEntry
from rivalog.sources.feeds.reader import FeedReader
from rivalog.sources.feeds.revisits import rechecks_wanted
from rivalog.sources.feeds.syndication import parse_feed
from rivalog.sources.fetch import Fetcher
from rivalog.sources.kind import Reading, SourceKind, Visit
from rivalog.sources.urls import web_address


def _read(visit: Visit, fetcher: Fetcher) -> Reading:
    watched = visit.watched or [visit.competitor]

    def names_one(entry: FeedEntry) -> bool:
        return any(find_mentions(text, watched) for text in (entry.title, entry.summary, entry.content))

    names = digest(*sorted(name for competitor in watched for name in competitor.names))
    return FeedReader(visit, fetcher, parse_feed, wanted=names_one, wanted_by=names).read()


NEWS = SourceKind(
    "someone else's feed, filtered to the watched companies",
    _read,
    web_address,
    rechecks_wanted=rechecks_wanted,
)
