"""Signs that a reply is not all of the page."""

import re

from lxml.html import HtmlElement

from rivalog.domain.base import one_line
from rivalog.sources.fetch import Page

DAYS_TO_BELIEVE = 7
"""A page that looks cut short, and still looks the same this much later, is taken at its word."""

_WAITING = re.compile(r"skeleton|shimmer|spinner|(?:^|[ -])loading(?: |$)")


def title_of(tree: HtmlElement) -> str:
    return one_line(tree.findtext(".//title") or "")[:200]


def has_scripts(tree: HtmlElement) -> bool:
    scripts = (script.get("type", "") for script in tree.iter("script"))
    return any("ld+json" not in kind for kind in scripts) or tree.find(".//noscript") is not None


def _is_unclosed(page: Page) -> bool:
    markup = page.text.lower()
    return ("<html" in markup or "<body" in markup) and not ("</html" in markup or "</body" in markup)


def breaks_off(page: Page) -> bool:
    """In mid-word, perhaps in mid-price. A minified page may lack its closing tags too, but ends on a tag."""
    return _is_unclosed(page) and not page.text.rstrip().endswith(">")


def is_unfinished(page: Page, tree: HtmlElement, text: str) -> bool:
    """It breaks off, or still holds a placeholder."""
    waiting = tree.xpath("//*[@aria-busy='true']") or any(map(_WAITING.search, tree.xpath("//body//@class")))
    return bool(_is_unclosed(page) or waiting or re.search(r"^loading\b", text, re.I | re.M))
