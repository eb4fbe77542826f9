"""An 8-K's text, split into its items, and what one item can claim."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from rivalog import lexicon
from rivalog.domain.vocabulary import EventType, Subtype
from rivalog.language.text.sentences import split_sentences

_HEADING = re.compile(r"item ?(\d\.\d\d)(?!\(?\w\)? of|\d| (?:of|above|below|is|and)\b)\W*", re.IGNORECASE)
_END = re.compile(
    r"signatures?\W*$|(?:cautionary|special|safe harbor|forward.looking)[\w ,“”\"-]{0,70}statements?\W*$",
    re.IGNORECASE,
)
_CAPTION = re.compile(lexicon.expanded(r"{item_caption}[^.]{0,300}?(?:\.\s*|$|(?=\bOn \w+ \d))"), re.I)
_MOST_SENTENCES = 60
_LONGEST_SENTENCE = 2_500


@dataclass(frozen=True)
class Disclosure:
    """A move, and the sentence that states it."""

    event_type: EventType
    predicate: str
    """The title, less the company's name."""
    quote: str
    fields: dict[str, Any] = field(default_factory=dict)
    also: str = ""
    """A second sentence, when the figure stands there."""

    @classmethod
    def signal(cls, predicate: str, quote: str, subtype: Subtype | None = None) -> "Disclosure":
        return cls(EventType.MARKET_SIGNAL, predicate, quote, {"subtype": subtype})


@dataclass(frozen=True)
class FilingItem:
    sentences: list[str]
    filer: str
    """A pattern for the ways in which the filing names its own company."""

    @property
    def lead(self) -> str:
        return self.sentences[0]

    @property
    def opening(self) -> list[str]:
        """Where the move is stated. Terms, conditions and history follow."""
        return self.sentences[:6]

    def find(self, pattern: str) -> re.Match[str] | None:
        """The first match in the opening; its `string` is the sentence."""
        return next(filter(None, (re.search(pattern, sentence) for sentence in self.opening)), None)


def split_items(paragraphs: Iterable[str], names: Iterable[str]) -> dict[str, FilingItem]:
    bodies: dict[str, list[str]] = {}
    body: list[str] = []
    for paragraph in paragraphs:
        if heading := _HEADING.match(paragraph):
            body = bodies.setdefault(heading[1], [])
            paragraph = paragraph[heading.end() :]
        elif _END.match(paragraph):
            body = []
        if not body and (caption := _CAPTION.match(paragraph)):
            paragraph = paragraph[caption.end() :]
        is_subheading = paragraph.count(" ") < (4 if paragraph.endswith((".", "”", ":")) else 14)
        if not is_subheading and len(body) < _MOST_SENTENCES:
            body += (sentence[:_LONGEST_SENTENCE] for sentence in split_sentences(paragraph[:20_000]))
    filer = _filer(" ".join(sentences[0] for sentences in bodies.values() if sentences), names)
    return {number: FilingItem(body[:_MOST_SENTENCES], filer) for number, body in bodies.items() if body}


def _filer(text: str, names: Iterable[str]) -> str:
    """With the short names that the filing defines. In a buyer's, "the Company" may be the one bought."""
    own = "|".join(re.escape(name) for name in names if name)
    legal_form = r"(?:,? (?:Inc|Corp\w*|Co|Company|Ltd|plc)\.?)?(?:, an? [\w ]{1,40})?"
    definition = re.search(rf"(?i:{own}){legal_form} \(([^()]{{1,200}})\)", text)
    defined = re.findall(r"[“\"]([A-Z][\w ]{1,30}),?[”\"]", definition[1]) if definition else []
    words = [f"(?i:{own})", "[Ww]e", "[Tt]he [Rr]egistrant", *(f"(?:[Tt]he )?{name}" for name in defined)]
    if not (defined and re.search(r"[“\"]Company[”\",]", text)):
        words.append("[Tt]he Company")
    return rf"(?<!\w)(?:{'|'.join(words)})(?!\w)"
