"""A page as the lines that a visitor reads, each knowing where it stands in the markup."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from lxml.html import HtmlElement

from rivalog.domain.base import one_line
from rivalog.domain.errors import SourceError
from rivalog.sources.html.text import HEADINGS, UNSEEN

MAX_LINES = 20_000
DAYS_TO_BELIEVE = 7
"""A page that looks cut short, and still looks the same this much later, is taken at its word."""

_UNREAD = {*UNSEEN, "nav", "dialog"}
_INLINE = {
    "a", "abbr", "b", "bdi", "big", "cite", "code", "data", "del", "em", "font", "i", "img", "input", "ins",
    "kbd", "label", "mark", "q", "s", "small", "span", "strike", "strong", "sub", "sup", "time", "u", "wbr",
}  # fmt: skip
_ASIDE_ROLES = {"navigation", "dialog", "alertdialog", "tooltip", "contentinfo"}
_MENU = re.compile(r"(?<!\S)(site-|main-|top-|mega-?)?(nav\w{0,7}|menu|breadcrumbs?|footer|sidebar)(?!\S)")
_BADGE = re.compile("badge|ribbon|pill|chip")
_CONSENT = re.compile(r"cookie|consent|gdpr|onetrust|didomi|cmpbox")
_STRUCK = re.compile(
    r"line.?through|strike|crossed|(?:old|was|original|previous|compare(?:.at)?)[-_]*price"
    r"|price[-_]*(?:old|was|original|before)|(?:^| )(?:old|was)(?: |$)"
)
_HIDDEN = re.compile(r"display: ?none|(?:^| )(?:hidden|hide|d-none|is-hidden)(?: |$)")
_SIGN = re.compile(r"(?:[A-Z]{1,2})?[$€£¥₹]|USD|EUR|GBP|CHF")
_SIGNED = re.compile(r"[$€£¥₹] ?[\d,]{1,9}\.?$")
_BARE_NUMBER = re.compile(r"\d[\d., ]{0,12}")

Path = tuple[HtmlElement, ...]


@dataclass(frozen=True, eq=False)
class TextLine:
    number: int
    text: str
    path: Path
    """From the root to the smallest element that holds the whole line."""
    struck: frozenset[int] = frozenset()
    """The places in `text` that are struck through."""

    @cached_property
    def heading(self) -> int | None:
        """Its level."""
        return next((level for level, tag in enumerate(HEADINGS, 1) if tag in self.tags), None)

    @cached_property
    def tags(self) -> frozenset[str]:
        return frozenset(str(element.tag) for element in self.path)

    @cached_property
    def shape(self) -> tuple[object, ...]:
        """Equal for lines that are built alike."""
        return tuple(element.tag for element in self.path)

    @property
    def in_menu(self) -> bool:
        """Or in a footer, a sidebar or a button."""
        is_named = any(_MENU.search(marks(element)) for element in self.path[2:])
        return is_named or bool(self.tags & {"footer", "aside", "button"})

    @property
    def hidden(self) -> bool:
        return any(map(is_hidden, self.path))


def has_scripts(tree: HtmlElement) -> bool:
    scripts = (script.get("type", "") for script in tree.iter("script"))
    return any("ld+json" not in kind for kind in scripts) or tree.find(".//noscript") is not None


def is_hidden(element: HtmlElement) -> bool:
    return "hidden" in element.attrib or bool(_HIDDEN.search(marks(element)))


def marks(element: HtmlElement) -> str:
    """What the author calls an element."""
    return " ".join(element.get(name, "")[:500] for name in ("class", "id", "style")).lower()


def shared(one: Path, other: Path) -> Path:
    return tuple(element for element, twin in zip(one, other, strict=False) if element is twin)


def text_of(lines: Iterable[TextLine]) -> str:
    return "\n".join(line.text for line in lines)


def read_lines(tree: HtmlElement) -> list[TextLine]:
    """Without navigation, dialogues and cookie notices. Text behind a tab or a toggle is kept."""
    lines: list[TextLine] = []
    for _, pieces in groupby(_pieces(tree, (), struck=False), key=bool):
        if line := _line(len(lines), filter(None, pieces)):
            if lines and (joined := _joined(lines[-1], line)):
                lines[-1] = joined
            else:
                lines.append(line)
        if len(lines) > MAX_LINES:
            raise SourceError(f"has more than {MAX_LINES:,} lines of text")
    return lines


def _pieces(element: HtmlElement, above: Path, *, struck: bool) -> Iterator[tuple[str, Path, bool] | None]:
    """Runs of text, and None where a line ends."""
    if _is_unread(element):
        return
    path = (*above, element)
    struck = struck or element.tag in ("s", "del", "strike") or bool(_STRUCK.search(marks(element)))
    block = element.tag not in _INLINE or (element.tag == "label" and len(element) > 2)
    if block:
        yield None
    if element.tag == "pre":
        for text in element.text_content().splitlines():
            yield from ((f"{text} ", path, struck), None)
        return
    if element.text:
        yield element.text, path, struck
    for child in element:
        yield from _pieces(child, path, struck=struck)
        if child.tail:
            yield child.tail, path, struck
    if block:
        yield None


def _is_unread(element: HtmlElement) -> bool:
    if not isinstance(element.tag, str) or element.tag in _UNREAD or element.get("role") in _ASIDE_ROLES:
        return not (element.tag in ("nav", "select") and _is_billing_choice(element.text_content()))
    if _BADGE.search(element.get("class", "")[:500]) and list(element.iterancestors(*HEADINGS)):
        return not re.search(r"\d", element.text_content())
    if element.tag in ("html", "body", "main") or not _CONSENT.search(marks(element)):
        return False
    # A wrapper of the whole page may be marked "has-cookie-banner", and a vendor may sell consent tools.
    text = element.text_content().lower()
    return len(text) < 6000 and "cookie" in text and not re.search(r"[$€£] ?\d|\d ?€", text)


def _is_billing_choice(text: str) -> bool:
    words = one_line(text).lower()
    return len(words) < 80 and "month" in words and bool(re.search("annual|year|12 months", words))


def _line(number: int, pieces: Iterable[tuple[str, Path, bool]]) -> TextLine | None:
    text, path, last, space, digit = "", None, None, False, False
    struck: set[int] = set()
    for raw, place, is_struck in pieces:
        words = one_line(raw.replace("\u200b", "").replace("\xad", ""))
        space = space or raw[0].isspace()
        if not words:
            continue
        if words.isdigit() and len(words) <= 2 and text:
            small = place[-1].tag in ("sup", "small") or re.search("cents|decimal|fraction", marks(place[-1]))
            if small and len(words) == 2 and _SIGNED.search(text[-12:]):
                words, space = words if text.endswith(".") else f".{words}", False
            elif place[-1].tag == "sup":  # a footnote
                continue
        # Neighbouring spans are usually set apart by a style sheet: "$10" and "5 users" are not "$105 users".
        apart = last is not place and text[-1:].isalnum() and (words[0].isalnum() or words[0] in "$€£")
        digit, after_digit = len(words) == 1 and words.isdigit(), digit  # an animated price: a box a digit
        initial = len(text) == 1 and text.isupper() and words[0].islower()
        if text and (space or (apart and not (digit and after_digit) and not initial)):
            text += " "
        if is_struck:
            struck.update(range(len(text), len(text) + len(words)))
        text += words
        path, last, space = shared(path or place, place), place, raw[-1].isspace()
    return TextLine(number, text, path, frozenset(struck)) if path else None


def _joined(first: TextLine, second: TextLine) -> TextLine | None:
    """One price that the markup splits into blocks: "$", "19", ".99", "/", "mo"."""
    if len(first.text) > 30:
        return None
    if _SIGNED.search(first.text) and re.fullmatch(r"\d\d", second.text):
        glue = "" if first.text.endswith(".") else "."
        if glue and not re.search("cents|decimal|fraction", marks(second.path[-1])):
            return None
    elif (
        (_SIGN.fullmatch(first.text) and second.text[0].isdigit())
        or (_BARE_NUMBER.fullmatch(first.text) and _SIGN.fullmatch(second.text))
        or (first.text[-1].isdigit() and re.match(r"[.,]\d\d(?!\d)", second.text))
        or first.text == "/"
    ):
        glue = ""
    else:
        return None
    start = len(first.text + glue)
    struck = first.struck | {start + place for place in second.struck}
    return TextLine(first.number, first.text + glue + second.text, shared(first.path, second.path), struck)
