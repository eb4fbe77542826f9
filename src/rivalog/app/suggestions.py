"""Competitors to suggest for a new topic."""

from rivalog.app.settings import Settings
from rivalog.domain.errors import InputError, SourceError
from rivalog.sources.discovery.site_search import Suggestion, suggest_competitors
from rivalog.sources.fetch import Fetcher


def suggest(topic: str, settings: Settings) -> list[Suggestion]:
    """Competitors that a person might confirm for a topic that has none."""
    try:
        with Fetcher(settings) as fetcher:
            suggestions = suggest_competitors(topic, fetcher)
    except SourceError as error:
        why = str(error).rstrip(".")
        raise InputError(f"No competitor could be suggested: {why}. Name one or its site.") from error
    if not suggestions:
        raise InputError("No competitor was found to suggest. Name one or its site.")
    return suggestions
