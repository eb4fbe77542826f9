"""What a move is about. The themes and their words are in `lexicon/general/themes.toml`."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rivalog.domain.events import CompetitorEvent
from rivalog.lexicon import ENTRIES, expanded

THEMES = tuple(entry.theme for entry in ENTRIES.values() if entry.theme)


def themes_of(event: CompetitorEvent) -> frozenset[str]:
    """The themes that the event's title or subject names. A company's own name names none.

    The description is left out: it mentions much in passing, and a reader checks a theme against the title.
    """
    return _themes_in(f"{event.title}\n{(event.subject or '')[:200]}", event.competitor, event.counterparty)


@lru_cache(maxsize=32_768)
def _themes_in(text: str, *names: str | None) -> frozenset[str]:
    text = text.lower()
    for name in filter(None, names):
        # "On Acme Cloud" says where a feature is, not what it is about.
        text = re.sub(rf"\b(?:on|in|for|to) {re.escape(name.lower())} cloud\b", "|", text)
        text = re.sub(rf"(?<!\w){re.escape(name.lower())}(?!\w)", "|", text)
    return frozenset(theme for theme, words in _patterns().items() if words.search(text))


@lru_cache(maxsize=1)
def _patterns() -> dict[str, re.Pattern[str]]:
    themed = (entry for entry in ENTRIES.values() if entry.theme)
    return {entry.theme: re.compile(expanded(rf"(?<![\w.]){{{entry.name}}}\b")) for entry in themed}


def by_theme(events: Iterable[CompetitorEvent]) -> dict[str, list[CompetitorEvent]]:
    """The events under each of their themes, the fullest theme first."""
    grouped: dict[str, list[CompetitorEvent]] = {}
    for event in events:
        for theme in themes_of(event):
            grouped.setdefault(theme, []).append(event)
    return dict(sorted(grouped.items(), key=lambda item: (-len(item[1]), item[0])))
