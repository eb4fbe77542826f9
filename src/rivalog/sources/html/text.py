"""HTML as the lines that a reader sees, without the menus and notices around them."""

import re
import threading
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lxml.etree import iterwalk
from lxml.html import HtmlElement

from rivalog import lexicon
from rivalog.lexicon import regex
from rivalog.sources.fetch.page import parse_html

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
PARSING = threading.Semaphore(2)
"""Held while parsing a reply. A tree is many times its text, and more threads would gain no speed."""

BLOCKS = frozenset(
    {*HEADINGS, "address", "article", "aside", "blockquote", "body", "br", "dd", "details", "div", "dl", "dt"}
    | {"figcaption", "figure", "footer", "header", "hr", "li", "main", "ol", "p", "pre", "section", "summary"}
    | {"table", "tr", "ul"}
)
UNSEEN = ("head", "script", "style", "noscript", "template", "svg", "iframe", "select", "textarea")
_AROUND = (
    "//nav | //dialog | //*[@role='navigation' or @role='contentinfo' or contains(@role, 'dialog')]"
    " | //*[self::footer or self::aside[.//a]][not(ancestor::article or ancestor::li or ancestor::section)]"
    " | //header[not(ancestor::article or ancestor::main or ancestor::section or ancestor::li)]"
    "[not(.//h2 or .//h3 or .//time)]"
)
_NOTICE_NAME = regex(r"cookie|consent|gdpr|onetrust|didomi|truste-|usercentrics|\bcmp\b|\bcc-", re.I)
_NOTICE = regex(lexicon.expanded(r"(?:^|[.!] )\W{0,3}{cookie_notice}"), re.IGNORECASE)
_LONGEST_NOTICE = 700
_CODE = "\t"
SEPARATOR = regex(r" (?:[|·•»–—-]|::|//|\\) ")
"""Between a page's title and its site's name."""


class TextRow(NamedTuple):
    """A paragraph, heading, list item, table row or line of code."""

    mark: str
    """What says so in Markdown, such as "## " or "  - "."""
    text: str

    def __str__(self) -> str:
        return self.mark + self.text


def rows(*elements: HtmlElement) -> list[TextRow]:
    found: list[TextRow] = []
    for root in elements:
        marks, pieces = _Marks(), list[str]()
        walk = iterwalk(root, events=("start", "end"))
        for event, element in walk:
            if element.tag in BLOCKS:
                found += marks.rows("".join(pieces))
                pieces.clear()
                (marks.open if event == "start" else marks.close)(element)
            elif element.tag in ("td", "th", "time"):
                pieces.append(" ")
            if event == "start" and element.tag in UNSEEN:
                walk.skip_subtree()
            elif text := element.text if event == "start" else element is not root and element.tail:
                pieces.append(text)
        found += marks.rows("".join(pieces))
    return found


class _Marks:
    """Follows a walk through the blocks, and knows the mark that a line takes there."""

    def __init__(self) -> None:
        self._marks = [""]
        self._depth = 0
        self._item_begun = True
        self._last_heading = "## "

    def open(self, block: HtmlElement) -> None:
        mark = self._marks[-1]
        if block.tag in HEADINGS:
            mark = self._last_heading = "#" * int(str(block.tag)[1]) + " "
        elif block.tag == "li":
            self._depth, self._item_begun = self._depth + 1, False
        elif block.tag in ("pre", "tr"):
            mark = _CODE if block.tag == "pre" else "| "
        elif block.tag == "summary" and not self._depth:
            mark = self._last_heading
        elif not mark and not self._depth and (block.tag == "dt" or _is_all_bold(block)):
            mark = "###### "
        self._marks.append(mark)

    def close(self, block: HtmlElement) -> None:
        self._marks.pop()
        if block.tag == "li":
            self._depth, self._item_begun = self._depth - 1, True

    def rows(self, text: str) -> Iterator[TextRow]:
        mark = self._marks[-1]
        for piece in text.splitlines() if mark == _CODE else [text]:
            if squeezed := " ".join(piece.replace("\u200b", "").split()):
                in_list = "  " * self._depth if self._item_begun else "  " * (self._depth - 1) + "- "
                self._item_begun = True
                yield TextRow(mark or in_list, squeezed)


def _is_all_bold(block: HtmlElement) -> bool:
    """A paragraph that its author meant as a heading."""
    if block.tag != "p" or len(block) != 1 or block[0].tag not in ("b", "strong"):
        return False
    bold = block[0].text_content().strip()
    return not f"{block.text or ''}{block[0].tail or ''}".strip() and len(bold) < 90 and bold[-1:] != "."


def lines(*elements: HtmlElement) -> list[str]:
    return [row.text for row in rows(*elements)]


def outlined(*elements: HtmlElement) -> str:
    """The text with its structure, as light Markdown: what a `Document` holds."""
    return "\n".join(map(str, rows(*elements)))


def line(element: HtmlElement) -> str:
    return " ".join(lines(element))


def html_to_text(markup: str) -> str:
    if "<" not in markup and "&" not in markup:
        return markup.strip()
    return outlined(parse_html(markup))


def html_paragraphs(markup: str) -> list[str]:
    """All the text of a filing. A table's row is one line, since filings lay out their headings in cells."""
    tree = parse_html(markup)
    drop(tree.xpath("//*[contains(translate(@style, ' ', ''), 'display:none')]"))
    for block in list(tree.iter(*BLOCKS)):
        if block.xpath("ancestor::td | ancestor::th"):
            block.tag = "td"
        elif block.tag == "pre":
            block.tag = "p"
    return lines(tree)


def markdown_to_text(markdown: str) -> str:
    """Without emphasis and the addresses of links, which would spoil a quote."""
    from markdown_it import MarkdownIt

    return html_to_text(MarkdownIt("commonmark").enable("table").render(markdown))


def beside(element: HtmlElement) -> str:
    """The bare text on both sides of an inline element."""
    before = element.getprevious() if element.getprevious() is not None else element.getparent()
    lead = None if before is None else before.text if before is element.getparent() else before.tail
    return f"{(lead or '')[-200:]} {(element.tail or '')[:200]}"


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def is_notice(text: str) -> bool:
    return len(text) <= _LONGEST_NOTICE and bool(_NOTICE.search(text))


def remove_navigation(tree: HtmlElement) -> None:
    """Drops scripts, navigation and cookie notices. Whatever holds the main heading stays."""
    drop(tree.iter(*UNSEEN))
    kept = {above for core in tree.iter("h1", "main") for above in (core, *core.iterancestors())}
    drop(element for element in tree.xpath(_AROUND) if element not in kept)
    drop(box for box in tree.iter("div", "section", "aside") if box not in kept and _asks_consent(box))
    drop(box for box in tree.iter("p", "div") if box not in kept and _is_bare_notice(box))
    drop(element for element in tree.iter("button") if element.find(".//*") is None or not line(element))


def main_part(tree: HtmlElement) -> HtmlElement:
    mains = tree.xpath("//main | //*[@role='main']")
    part: HtmlElement = mains[0] if len(mains) == 1 and line(mains[0]) else tree
    return part


def names_of(element: HtmlElement) -> str:
    return " ".join(element.get(name, "")[:300] for name in ("id", "class", "itemprop", "aria-label"))


def _asks_consent(element: HtmlElement) -> bool:
    """Whether it is named like a cookie notice, and also asks for consent like one."""
    if not _NOTICE_NAME.search(names_of(element)):
        return False
    shown = lines(element)
    controls = " ".join(line(control) for control in element.iter("button", "a"))
    brief = sum(map(len, shown)) <= _LONGEST_NOTICE
    may_ask = brief or element.find(".//button") is not None
    asks = may_ask and lexicon.words("consent_button").search(controls)
    return bool(asks) or (brief and any(map(is_notice, shown)))


def _is_bare_notice(element: HtmlElement) -> bool:
    return not any(child.tag in BLOCKS for child in element) and is_notice(element.text_content().strip())


def drop(elements: Iterable[HtmlElement]) -> None:
    for element in list(elements):
        if element.getparent() is not None:
            element.drop_tree()
