"""Competitors to suggest for a new topic."""

from rivalog.app.settings import Settings
from rivalog.sources.discovery.site_search import Suggestion, suggest_competitors
from rivalog.sources.fetch import Fetcher


def suggest(topic: str, settings: Settings) -> list[Suggestion]:
    """Competitors that a person might confirm for a topic that has none."""
    with Fetcher(settings) as fetcher:
        return suggest_competitors(topic, fetcher)
