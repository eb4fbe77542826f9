"""The title, main text and day of an article."""

import datetime as dt
import logging
import warnings
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import islice
from typing import TypeVar

from lxml.html import HtmlElement, tostring

from rivalog.domain.documents import Document
from rivalog.domain.errors import SourceError
from rivalog.sources.fetch import Fetcher, Page
from rivalog.sources.fetch.errors import RefusedError, TooSlowError
from rivalog.sources.fetch.page import parse_html
from rivalog.sources.html import boilerplate
from rivalog.sources.html.dates import credible
from rivalog.sources.html.metadata import meta_content
from rivalog.sources.html.published import byline_day, declared_days, likely_day
from rivalog.sources.html.text import (
    PARSING,
    SEPARATOR,
    TextRow,
    is_notice,
    line,
    remove_navigation,
    rows,
    words,
)
from rivalog.sources.html.walls import WallError, is_shell, readable_tree, require_text
from rivalog.sources.urls import canonical_url, url_key

T = TypeVar("T")
_log = logging.getLogger(__name__)

MAX_TEXT = 2_000_000
MAX_TITLE = 300
_AT_ONCE = 4
_MOST_ELEMENTS = 20_000

# Importing trafilatura warns of a SOCKS library that we never use.
warnings.filterwarnings("ignore", message="SOCKS support in urllib3")


@dataclass(frozen=True)
class Article:
    url: str
    title: str
    text: str
    published: dt.date | None = None
    """What the page states outright."""
    likely: dt.date | None = None
    """Failing that, a day that it shows in part, or at its foot."""
    is_list: bool = False
    """It lists posts, and has no text of its own."""
    in_contents: bool = False
    """A menu lists it among others of its folder, as a manual's does."""
    validators: Mapping[str, str] = field(default_factory=dict)


def read_article(page: Page) -> Document:
    """Raises `SourceError` for what is no text, and for a wall that stands in the article's place."""
    article = parse_article(page)
    if article.is_list:
        raise RefusedError("is a list of posts, not a post")
    day = article.published or article.likely
    return Document(title=article.title, text=article.text, url=article.url, published=day)


def fetch_articles(fetcher: Fetcher, urls: Iterable[str]) -> list[Document | SourceError]:
    return fetch_each(fetcher, urls, lambda _, page: read_article(page))


def fetch_each(
    fetcher: Fetcher,
    urls: Iterable[str],
    read: Callable[[str, Page], T],
    validators: Mapping[str, Mapping[str, str]] | None = None,
) -> list[T | SourceError]:
    """Several at a time, in order. A host that keeps timing out is not waited for again."""
    timeouts: dict[str, list[TooSlowError]] = {}

    def fetch(url: str) -> T | SourceError:
        in_a_row = timeouts.setdefault(url.partition("//")[2].partition("/")[0], [])
        if len(in_a_row) >= _AT_ONCE - 1:
            return in_a_row[0]
        try:
            page = fetcher.get(url, validators=(validators or {}).get(url))
            in_a_row.clear()
            with PARSING:
                return read(url, page)
        except SourceError as error:
            # A traceback would keep the reply's body alive.
            error.__context__ = error.__traceback__ = None
            if isinstance(error, TooSlowError):
                in_a_row.append(error)
            return error
        except Exception:  # one page that trips a parser must not cost the others
            _log.debug("Could not read %s", canonical_url(url), exc_info=True)
            return SourceError("could not be understood")

    with ThreadPoolExecutor(_AT_ONCE) as pool:
        return list(pool.map(fetch, urls))


def parse_article(page: Page) -> Article:
    url, today = canonical_url(page.url), dt.date.today()
    if page.media_type in ("text/plain", "text/markdown") and not page.text.lstrip().startswith("<"):
        first, _, rest = require_text(page).strip().partition("\n")
        return Article(url, first.lstrip("# ")[:MAX_TITLE], (rest or first).strip()[:MAX_TEXT])
    tree = readable_tree(page)
    stated = next((day for found in declared_days(tree, url) if (day := credible(found, today))), None)
    titles = [meta_content(tree, "og:title"), tree.xpath("string(//head/title)")]
    site = meta_content(tree, "og:site_name")
    has_scripts, in_contents = tree.find(".//script[@src]") is not None, _is_in_contents(tree, url)
    remove_navigation(tree)
    heading = _main_heading(tree, titles)
    title = (_without_site(titles, site) if heading is None else line(heading).rstrip(" ¶#"))[:MAX_TITLE]
    part = boilerplate.article_part(tree, heading)
    if (not stated and boilerplate.is_list(part, heading)) or boilerplate.is_changelog(part, title):
        return Article(url, title, "", is_list=True)
    boilerplate.remove_teasers(part, heading)
    stated = stated or credible(byline_day(part, heading), today)
    likely = None if stated else likely_day(part, heading, page.written_on)
    boilerplate.remove_side_notes(part, heading)
    if heading is not None:
        boilerplate.remove_above(heading)
    kept = [row for row in _main_rows(part) if words(row.text) != words(title) and not is_notice(row.text)]
    if is_shell([row.text for row in kept]) and (kept or heading is None):
        raise WallError("shows no text without JavaScript" if has_scripts else "shows no text")
    return Article(url, title, "\n".join(map(str, kept))[:MAX_TEXT], stated, likely, in_contents=in_contents)


def _is_in_contents(tree: HtmlElement, url: str) -> bool:
    here = url_key(url)
    listed = {url_key(link) for link in tree.xpath("(//nav//a/@href | //aside//a/@href)[position() < 2000]")}
    folder = here.rpartition("/")[0]
    return here in listed and "/" in folder and sum(key.rpartition("/")[0] == folder for key in listed) > 2


def _main_heading(tree: HtmlElement, titles: list[str]) -> HtmlElement | None:
    """The heading that the page's titles repeat. Some sites put their own name in the first h1."""
    named = [" ".join(words(title)) for title in titles if title.strip()]
    headings = [(h, " ".join(words(line(h)))) for h in islice(tree.iter("h1", "h2", "h3"), 50)]
    repeated = [(h, text) for h, text in headings if text and any(text in title for title in named)]
    best: HtmlElement | None = None
    if repeated:
        best, text = max(repeated, key=lambda found: (len(found[1]), found[0].tag == "h1"))
        if any(text in title and (title.startswith(text) or 2 * len(text) > len(title)) for title in named):
            return best
    others = [h for h, text in headings if h.tag == "h1" and text and h is not best]
    return others[0] if others else None


def _without_site(titles: list[str], site: str) -> str:
    title = " ".join(next((title for title in titles if title.strip()), "").split())
    cuts = list(SEPARATOR.finditer(title))
    if cuts and site and words(title[: cuts[0].start()]) == words(site):
        return title[cuts[0].end() :]
    for cut in reversed(cuts):
        tail = title[cut.end() :]
        if words(tail) == words(site) or (len(tail.split()) <= 4 and len(tail) < cut.start()):
            title = title[: cut.start()]
        if "|" not in title:
            break
    return title


def _main_rows(part: HtmlElement) -> list[TextRow]:
    # trafilatura tells text from clutter well, but drops short paragraphs from a page that has no clutter.
    if len(part.findall(".//div")) <= 2 or part.xpath("count(.//*)") > _MOST_ELEMENTS:
        return rows(part)
    from trafilatura import extract

    fresh = parse_html(tostring(part, encoding="unicode", with_tail=False))
    try:
        text = extract(fresh, include_comments=False, fast=True)
    except RecursionError:
        text = None
    kept = [" ".join(row.split()).removeprefix("- ") for row in (text or "").splitlines()]
    marked = {row.text: row for row in rows(part)}
    return [marked.get(row, TextRow("", row)) for row in dict.fromkeys(kept) if row] or rows(part)
