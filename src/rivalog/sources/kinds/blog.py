"""A competitor's blog, newsroom or one-page changelog that has no feed."""

from rivalog.sources.feeds.blogs import parse_blog
from rivalog.sources.feeds.reader import FeedReader
from rivalog.sources.feeds.revisits import rechecks_wanted
from rivalog.sources.kind import SourceKind
from rivalog.sources.urls import web_address

BLOG = SourceKind(
    "a blog, newsroom or one-page changelog with no feed",
    lambda visit, fetcher: FeedReader(visit, fetcher, parse_blog).read(),
    web_address,
    rechecks_wanted=rechecks_wanted,
)
