"""Whether a page that a search found is about the competitor, and whose own it is."""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from rivalog.domain.documents import Document
from rivalog.language.text.mentions import find_mentions
from rivalog.sources.discovery.addresses import SiteScope, is_named_after, looks_like_site
from rivalog.sources.discovery.topics import may_have_namesakes, topic_share
from rivalog.sources.kind import Visit

_OWN_VOICE = re.compile(
    r"[/.](blogs?|news(room)?|press(-releases?)?|changelog|announcements?|posts?|releases?|updates|index)[/.]"
)
_OTHERS_VOICE = re.compile(r"[/.](community|forums?|discuss(ions?)?|issues|users?|u|t)[/.]|/@")
_ENOUGH_WORDS_TO_TELL = 60


class Relevance:
    def __init__(self, visit: Visit, sites: Sequence[str] = ()) -> None:
        self._visit = visit
        self._names = visit.competitor.names
        self._sites = [
            SiteScope.of(site) for site in (*sites, *visit.sites, *filter(looks_like_site, self._names))
        ]

    def names_it(self, text: str) -> bool:
        watched = self._visit.watched or [self._visit.competitor]
        return any(found.competitor == self._names[0] for found in find_mentions(text, watched))

    def is_known_site(self, url: str) -> bool:
        return any(url in site for site in self._sites)

    def may_be_its_site(self, url: str) -> bool:
        return self.is_known_site(url) or any(is_named_after(url, name) for name in self._names)

    def is_own_post(self, article: Document) -> bool:
        """A domain that only bears the name may be a namesake's, and a site may carry its users' pages."""
        url = article.url or ""
        theirs = self.is_known_site(url) or (self.may_be_its_site(url) and self.is_on_topic(article))
        shallow = "/" not in urlsplit(url).path.strip("/")
        return theirs and (shallow or bool(_OWN_VOICE.search(url))) and not _OTHERS_VOICE.search(url)

    def is_on_topic(self, article: Document) -> bool:
        """It uses a word of the topic, or names another competitor or an alias."""
        text = article.snapshot
        others = [other for other in self._visit.watched if other.name != self._names[0]]
        return topic_share(self._visit.topic, text) > 0 or bool(
            find_mentions(text, [*others, *self._names[1:]])
        )

    def is_namesake(self, article: Document, topic_tells: bool) -> bool:
        """`topic_tells`: articles on this competitor are known to use the topic's words."""
        name = self._names[0]
        if not may_have_namesakes(name) or self.is_known_site(article.url or "") or self.is_on_topic(article):
            return False
        ordinary_word = re.search(rf"\b(a|an|the) {re.escape(name.lower())}s?\b(?![.-]\w)", article.text)
        return bool(ordinary_word) or (topic_tells and len(article.text.split()) >= _ENOUGH_WORDS_TO_TELL)
