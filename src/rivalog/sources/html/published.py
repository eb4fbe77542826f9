"""The day on which a page, or an entry of a list, was first published.

htmldate was worse: it dated 31 of 36 saved articles to our 33, and on 14 of 39 undated test pages it took a
day from beside the article, such as a comment's.
"""

import datetime as dt
import itertools
import re
from collections import defaultdict
from collections.abc import Iterator

from lxml.html import HtmlElement

from rivalog.sources.html.dates import day_in_address, partial_day, without_day, written_day, year_of_period
from rivalog.sources.html.metadata import json_ld
from rivalog.sources.html.text import BLOCKS, HEADINGS, beside, line

_PUBLISHED = re.compile(r"publish|pub[-_.]?date|issued|date[-_.]?created|article[-_.]?date|release[-_.]?date")
_DATE = re.compile(r"(?:dc\.|dcterms\.|sailthru\.|citation_)?date|dcterms\.created")
_POST_TYPE = re.compile(r"Article|Posting|Report")
_OTHER_DAY = re.compile(
    r"(?:updated?|modified|edited|revised|reviewed|effective|until|starts?|starting|from|since|deadline|©)"
    r"(?: on| at)?\W*$",
    re.IGNORECASE,
)
_BYLINE_NAME = re.compile(r"\b(?:byline|submitted|posted|(?:post|entry)-date)\b")
_BYLINE_LENGTH = 120
_BLOCKS_BEFORE, _BLOCKS_AFTER, _BLOCKS_AT_THE_END = 3, 12, 6
_TEXT = "*[text()[normalize-space()] or @datetime][not(ancestor-or-self::a[.//h2 or .//h3 or .//h4])]"


def declared_days(tree: HtmlElement, url: str) -> Iterator[dt.date | None]:
    """What the page's metadata and address say, the most telling first."""
    tags = [
        (name.lower(), tag.get("content", ""))
        for tag in tree.xpath("//meta[@property or @name or parent::head]")
        if (name := tag.get("property") or tag.get("name") or tag.get("itemprop"))
    ]
    yield from (written_day(value) for name, value in tags if name == "article:published_time")
    things = list(json_ld(tree))
    for kind in (_POST_TYPE, re.compile("WebPage|^None$")):
        days = {str(thing.get("datePublished")) for thing in things if kind.search(str(thing.get("@type")))}
        # Several posts with several days are a list.
        if len(found := set(filter(None, map(written_day, days)))) == 1:
            yield found.pop()
    yield from (written_day(value) for name, value in tags if _PUBLISHED.search(name) and "modif" not in name)
    yield day_in_address(url)
    yield from (written_day(value) for name, value in tags if _DATE.fullmatch(name))


def byline_day(part: HtmlElement, heading: HtmlElement | None) -> dt.date | None:
    """A whole day that is marked as the article's, or stands by its title."""
    marked = part.xpath("(.//*[@itemprop='datePublished'] | .//time[@pubdate])[1]")
    return next(filter(None, map(shown_day, (*marked, *_bylines(part, heading)))), None)


def likely_day(part: HtmlElement, heading: HtmlElement | None, today: dt.date) -> dt.date | None:
    """Failing that: "2 days ago" or "Dec 29" by the title, or a whole day that signs the article."""
    for element in _bylines(part, heading):
        if without_day(line(element)) and (day := _completed(element, today)):
            return day
    named = (each for each in part.iterfind(".//*[@class]") if _BYLINE_NAME.search(each.get("class", "")))
    last = filter(_may_date, (*itertools.islice(named, 5), *part.xpath(f".//{_TEXT}")[-_BLOCKS_AT_THE_END:]))
    # A page that shows the day of one's visit must not pass for news.
    return next((day for day in map(shown_day, last) if day and day < today), None)


def _bylines(part: HtmlElement, heading: HtmlElement | None) -> Iterator[HtmlElement]:
    if heading is None:
        after, before = part.xpath(f"(.//{_TEXT})[position() <= {_BLOCKS_BEFORE}]"), []
    else:
        after = heading.xpath(f"following::{_TEXT}[position() <= {_BLOCKS_AFTER}]")
        before = heading.xpath(f"preceding::{_TEXT}[position() <= {_BLOCKS_BEFORE}]")[::-1]
    above_the_text = itertools.takewhile(lambda element: len(line(element)) <= 4 * _BYLINE_LENGTH, after)
    return (each for each in (*above_the_text, *before) if part in each.iterancestors() and _may_date(each))


def _may_date(element: HtmlElement) -> bool:
    """It is on a short line which is not about an update or a deadline."""
    block = next((e for e in (element, *element.iterancestors()) if e.tag in BLOCKS), element)
    is_container = any(child.tag in BLOCKS and child.tag != "br" for child in block)
    shown = line(element if is_container and not beside(element).strip() else block)
    head, tail = without_day(shown) or ("", "")
    is_sentence = shown.endswith(".") and len(f"{head} {tail}".split()) > 4
    is_content = len(shown) > _BYLINE_LENGTH or is_sentence or block.tag == "pre"
    # Blogger heads a post with its day. Below the title, a heading's day is a section's.
    is_section = block.tag in ("h2", "h3") and "date" not in block.get("class", "")
    return not (is_content or is_section or is_another_day(element))


def is_another_day(element: HtmlElement) -> bool:
    """Its day is that of an update, or of something to come."""
    head, _ = without_day(line(element)) or ("", "")
    label = element.getprevious()
    if not head.strip() and element.tag not in BLOCKS:
        head = beside(element).removesuffix(element.tail or "")
        if not head.strip() and label is not None and not without_day(line(label)):
            head = line(label)
    names = f"{element.get('itemprop')} {element.get('class')}".lower()
    return bool(_OTHER_DAY.search(head) or (re.search("modified|updated", names) and "publish" not in names))


def shown_day(element: HtmlElement) -> dt.date | None:
    stated = element.xpath("string((@datetime | @content | .//@data-day | @data-day)[1])")
    return written_day(line(element)) or written_day(stated)


def complete_days(part: HtmlElement, today: dt.date) -> None:
    """Lets `shown_day` read a list's "Dec 29" and "2 days ago". The text stays as it is."""
    year = None
    columns: dict[object, list[tuple[HtmlElement, int | None]]] = defaultdict(list)
    for element in part.iter():
        own = " ".join(" ".join(element.xpath("text()")).split())
        if element.tag in HEADINGS:
            year = year_of_period(line(element).strip(" #¶")) or year
        if own and without_day(own):
            columns[element.tag, element.get("class")].append((element, year))
    for column in columns.values():
        guesses = [day for element, _ in column if (day := _completed(element, today))]
        if sum((a < b) - (a > b) for a, b in itertools.pairwise(guesses)) > 0:
            column.reverse()
        # Once the days are seen to fall, one that would rise again is of the year before.
        days: list[dt.date] = []
        for element, year in column:
            latest = days[-1] if len(days) > 1 and days[-1] <= days[-2] else None
            if year and year < today.year:
                latest = dt.date(year, 12, 31)
            if day := _completed(element, today, latest):
                element.set("data-day", day.isoformat())
                days.append(day)


def _completed(element: HtmlElement, today: dt.date, latest: dt.date | None = None) -> dt.date | None:
    own = " ".join(element.xpath("text()"))
    exact = written_day(own) or written_day(element.get("datetime") or element.get("title") or "")
    return exact or partial_day(own, today, latest)
