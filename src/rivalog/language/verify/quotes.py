"""Finds a model's quote in its source, with the context that a reader would have."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from rivalog.domain.documents import Document
from rivalog.domain.passages import Passage
from rivalog.language.text.passages import passage_spans
from rivalog.language.text.sentences import sentence_spans
from rivalog.language.verify import Rejected
from rivalog.language.verify.instructions import orders_in

LONGEST_QUOTE = 600
_PLAIN = str.maketrans("’‘“”–—‑\xa0", "''\"\"--- ")
_WE = {"we've": "{} has", "we have": "{} has", "we're": "{} is", "we are": "{} is", "we'll": "{} will"}
_WE |= {"we": "{}", "our": "{}'s"}


@dataclass(frozen=True)
class SourceQuote:
    document: Document
    passage: Passage

    @property
    def text(self) -> str:
        """The quote, with what a reader of the page knows on reaching it: whose it is, and its headings."""
        passage, publisher = self.passage, self.document.publisher
        quote = " ".join(plain(passage.quote).split())
        labels = [each for each in dict.fromkeys([passage.title, *passage.headings]) if each not in quote]
        text = plain(". ".join([*(label.rstrip(".") for label in labels if label), quote]))
        if not publisher:
            return text
        told = re.sub(rf"(?i)\b(?:{'|'.join(_WE)})\b", lambda we: _WE[we[0].lower()].format(publisher), text)
        return f"{publisher} announced: {told}"

    def holds(self, name: str) -> bool:
        return " ".join(plain(name).split()).casefold() in self.text.casefold()


def plain(text: str) -> str:
    """One kind of apostrophe, quotation mark and dash, with every character in its place."""
    return text.translate(_PLAIN)


def heading_at(document: Document, place: int) -> str:
    spans = passage_spans(document.snapshot, document.title)
    return next((span.heading for span in spans if span.start <= place < span.end), "")


def locate(quote: str, documents: Iterable[Document]) -> SourceQuote:
    """The whole sentences that the quote is part of, since a "not" is easily clipped off."""
    pieces = plain(quote).strip(' "').split()
    if len(pieces) < 2 or len(quote) > LONGEST_QUOTE:
        raise Rejected(f"a quote is a few whole sentences, of at most {LONGEST_QUOTE} characters")
    wanted = re.compile(r"\s+".join(map(re.escape, pieces)))
    for document in documents:
        text = document.snapshot
        if not (match := wanted.search(plain(text))):
            continue
        own = [span for span in sentence_spans(text) if span[0] < match.end() and match.start() < span[1]]
        if not own or own[-1][1] - own[0][0] > 2 * LONGEST_QUOTE:
            raise Rejected("the quote is not from a sentence of ordinary length")
        first, last = own[0][0], own[-1][1]
        if any(start < last and first < end for start, end in orders_in(text)):
            raise Rejected("the quote is from a passage that addresses an AI, which is not evidence")
        return SourceQuote(document, document.passage(text[first:last], heading_at(document, last - 1)))
    raise Rejected("the quote does not stand word for word in the sources")
