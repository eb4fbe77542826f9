"""A company page as text. Unlike an article's, its short lines and the names of its logos matter."""

import datetime as dt
import re
from itertools import groupby

from lxml.html import HtmlElement

from rivalog.domain.base import one_line
from rivalog.domain.documents import Document
from rivalog.domain.passages import QUOTE_LENGTH
from rivalog.language.facts.pages import IMAGE, SitePage
from rivalog.lexicon import words
from rivalog.sources.fetch import Page
from rivalog.sources.html.metadata import title_of
from rivalog.sources.html.text import PARSING
from rivalog.sources.html.walls import WallError, readable_tree
from rivalog.sources.pricing.lines import TextLine, marks, read_lines

_MOST_CHARACTERS = 60_000
_MOST_HEADLINES = 2
_FEWEST_WORDS = 5
_MENU = re.compile(r"(?<!\S)(site-|main-|top-|mega-?)?(nav\w{0,7}|menu|breadcrumbs?|footer|sidebar)(?!\S)")
_DESCRIPTION = "string(//meta[@name='description' or @property='og:description']/@content)"
_NO_TAGLINE = re.compile(
    r"(?i)\b(?:blog|changelog|welcome to|posts|news|log ?in|sign in|maintenance|20\d\d)\b"
)


def read_page(page: Page, part: str, publisher: str, day: dt.date) -> SitePage:
    with PARSING:
        tree = readable_tree(page, may_be_post=False)
        title = title_of(tree) or f"{publisher} {part} page"
        summary = one_line(tree.xpath(_DESCRIPTION))
        _spell_out_pictures(tree)
        lines = [line for line in read_lines(tree) if _is_kept(line, part)]
    said: list[str] = []
    headlines = []
    # A <br> splits a headline.
    for heading, some in groupby(lines, lambda line: next((e for e in line.path if e.tag == "h1"), None)):
        if heading is None:
            said += map(_marked, some)
            continue
        parts = list(some)
        said.append(f"# {' '.join(line.text for line in parts)}")
        if not parts[0].hidden and not heading.xpath("ancestor::a | .//a"):
            headlines.append(said[-1][2:])
    # Many headlines are those of posts or of slides.
    tagline = headlines[0] if 0 < len(set(headlines)) <= _MOST_HEADLINES else ""
    if part != "home" or not 2 < len(tagline.split()) < 25 or _NO_TAGLINE.search(tagline):
        tagline = ""
    if part != "home" or len(summary.split()) < 5 or len(summary) > QUOTE_LENGTH:
        summary = ""
    text = "\n\n".join(filter(None, [summary, *said]))[:_MOST_CHARACTERS]
    if len(text.split()) < _FEWEST_WORDS:
        raise WallError("shows no text")
    document = Document(title=title, text=text, url=page.url, publisher=publisher, first_seen=day)
    return SitePage(day=day, part=part, document=document, tagline=tagline, summary=summary)


def _spell_out_pictures(tree: HtmlElement) -> None:
    for picture in tree.xpath("//img | //svg[not(ancestor::svg)]"):
        name = one_line(picture.get("alt") or picture.get("aria-label") or picture.findtext("title") or "")
        if 1 < len(name) < 80 and not picture.xpath("ancestor::h1"):
            picture.clear(keep_tail=True)
            picture.tag, picture.text = "figure", IMAGE + name


def _is_kept(line: TextLine, part: str) -> bool:
    if line.tags & {"footer", "aside", "button"} or any(_MENU.search(marks(each)) for each in line.path[2:]):
        return line.text.startswith(IMAGE) and bool(words("standard").search(line.text))
    if "header" in line.tags and line.tags & {"a", "li"}:
        return False
    if part != "home":
        return True
    # A post's teaser is read as a post, with its own day.
    is_dated = any(each.tag == "article" and each.find(".//time") is not None for each in line.path)
    is_long_link = "a" in line.tags and line.text.count(" ") > 2 and not line.text.startswith(IMAGE)
    return not (is_dated or is_long_link)


def _marked(line: TextLine) -> str:
    if line.text.startswith(IMAGE):
        return line.text
    if line.heading:
        return f"{'#' * line.heading} {line.text}"
    if "blockquote" in line.tags and not line.text.startswith(("“", '"')):
        return f"> {line.text}"
    return f"- {line.text}" if line.tags & {"li", "a"} else line.text
