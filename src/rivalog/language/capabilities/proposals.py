"""Capabilities that recur in a market, for a user who has named none."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rivalog.domain.documents import Document
from rivalog.language.capabilities.phrasing import known
from rivalog.language.text import voice
from rivalog.language.text.outline import Shape, outline
from rivalog.language.text.words import STOP_WORDS, Phrase, stems
from rivalog.lexicon import words

_RUN = re.compile(r"[A-Za-z][A-Za-z-]+(?: [A-Za-z][A-Za-z-]+)+")


def recurring(documents: Sequence[Document], topic: str, companies: Sequence[str]) -> list[str]:
    """What several companies write of, of the usual capabilities and of what their announcements name."""
    own = [document for document in documents if document.publisher]
    unwanted = set(stems(" ".join([topic, *companies])))
    spellings: dict[Phrase, Counter[str]] = {}
    announcers: dict[Phrase, set[str | None]] = {}
    for document in own:
        for name in _announced(document):
            if unwanted.isdisjoint(key := stems(name)):
                spellings.setdefault(key, Counter())[name] += 1
                announcers.setdefault(key, set()).add(document.publisher)
    texts: dict[str | None, str] = {}
    for document in own:
        texts[document.publisher] = f"{texts.get(document.publisher, '')} {document.snapshot.lower()}"

    def writers(names: Sequence[str]) -> int:
        return sum(any(f" {name.lower()}" in text for name in names) for text in texts.values())

    reach = {names[0]: writers(names) for names in known()}
    usual = {stems(name) for names in known() for name in names}
    for key, counts in spellings.items():
        if key not in usual and len(announcers[key]) > 1:
            reach[counts.most_common(1)[0][0]] = len(announcers[key]) + 1
    return sorted((name for name in reach if reach[name] > 1), key=lambda name: -reach[name])


def _announced(document: Document) -> Iterator[str]:
    """Pairs of words in an announcement's title, its headings and its lines on what was added."""
    if not voice.is_announcement(document.passage("")):
        return
    blocks = outline(document.text)
    lines = [each.text for each in blocks if each.shape is Shape.HEADING or re.match("(?i)add", each.text)]
    for run in _RUN.findall("\n".join([document.title, *lines])):
        for pair in pairwise(run.split()):
            if not any(word.lower() in STOP_WORDS or words("no_capability").fullmatch(word) for word in pair):
                yield " ".join(word if word.isupper() else word.lower() for word in pair)
