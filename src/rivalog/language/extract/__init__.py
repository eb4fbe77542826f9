"""A document, read into typed events with word-for-word evidence."""

import logging
from collections.abc import Sequence

from rivalog.domain.documents import Document
from rivalog.domain.errors import InputError
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.watchlist import Competitor
from rivalog.language.encoder import Encoder, shared_encoder
from rivalog.language.extract.news.article import read_news
from rivalog.language.extract.posts import read_post
from rivalog.language.text.languages import unreadable_language


def extract_events(
    document: Document, competitors: Sequence[str | Competitor], *, encoder: Encoder | None = None
) -> list[CompetitorEvent]:
    """The moves of the given companies that the document reports, the main one first. Stores nothing."""
    if isinstance(competitors, str):
        raise InputError(f"Give the competitors as a list, such as [{competitors!r}].")
    watched = [_named(item) if isinstance(item, str) else item for item in competitors]
    if language := unreadable_language(document):
        # English rules would make up a move from the names alone.
        logging.getLogger(__name__).warning("%r is in %s and was not read.", document.title[:80], language)
        return []
    read = read_post if document.publisher else read_news
    return read(document, watched, encoder or shared_encoder())


def _named(name: str) -> Competitor:
    try:
        return Competitor(name=name)
    except ValueError:
        raise InputError(f"{name[:40]!r} is not a competitor's name: use 1 to 200 characters.") from None
