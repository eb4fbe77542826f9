"""Lists of posts (feeds, blog indexes, changelogs), and how their new entries become documents."""

from rivalog.sources.feeds.blogs import is_listing, parse_blog
from rivalog.sources.feeds.entries import FeedEntry, FeedPage
from rivalog.sources.feeds.syndication import is_feed, parse_feed

__all__ = ["FeedEntry", "FeedPage", "is_feed", "is_listing", "parse_blog", "parse_feed"]
