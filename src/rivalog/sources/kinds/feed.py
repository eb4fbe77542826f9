"""A competitor's own RSS, Atom or JSON feed."""

from rivalog.sources.feeds.reader import FeedReader
from rivalog.sources.feeds.revisits import rechecks_wanted
from rivalog.sources.feeds.syndication import parse_feed
from rivalog.sources.kind import SourceKind
from rivalog.sources.urls import web_address

FEED = SourceKind(
    "the competitor's own RSS, Atom or JSON feed",
    lambda visit, fetcher: FeedReader(visit, fetcher, parse_feed).read(),
    web_address,
    rechecks_wanted=rechecks_wanted,
)
