"""A page that holds its entries itself, each under a day or a version."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from lxml.html import HtmlElement

from rivalog import lexicon
from rivalog.sources.feeds.entries import FeedEntry
from rivalog.sources.html.dates import is_month, without_day
from rivalog.sources.html.published import shown_day
from rivalog.sources.html.text import BLOCKS, HEADINGS, TextRow, beside, line, lines, outlined, rows, words

_VERSION = re.compile(r"(?:[\w-]+ ){0,2}\[?v?\d+\.\d+", re.IGNORECASE)
_NOT_AN_ENTRY = re.compile(r"updated|modified|edited|©|copyright|effective|until|deadline", re.IGNORECASE)
_LONGEST_LABEL = 80
_LONGEST_TITLE = 160


def changelog_entries(part: HtmlElement, url: str) -> list[FeedEntry]:
    _wrap_bare_days(part)
    labels = _labels(part) or [h for h in part.iter(*HEADINGS) if _VERSION.match(line(h))]
    held = Counter(above for label in labels for above in (label, *label.iterancestors()))
    boxes = [_box(label, part, held) for label in labels]
    lone_title = part.findall(".//h1") if len(part.findall(".//h1")) == 1 else []
    starts = [_start(box, lone_title, held) for box in boxes]
    stops = {*starts, *held}
    entries: list[FeedEntry] = []
    for label, box, start in zip(labels, boxes, starts, strict=True):
        section = [box] if start is box else [start, box]
        if _is_only_a_head(box, label):
            section += takewhile(lambda sibling: sibling not in stops, box.itersiblings())
        entries += _entries(section, label, url, lone_title)
    return entries


def anchored_text(tree: HtmlElement, anchor: str) -> str | None:
    """The text of the section that an anchor opens. None when it opens none."""
    for target in tree.xpath("(//*[@id=$anchor] | //a[@name=$anchor])[1]", anchor=anchor):
        near = (target, target.getparent(), None if line(target) else target.getnext())
        heading = next((element for element in near if element is not None and element.tag in HEADINGS), None)
        if heading is not None:
            return outlined(*_under(heading))
        if target.xpath(".//h2 | .//h3 | .//h4") and not target.xpath(".//h1"):
            return outlined(target)
    return None


def _under(heading: HtmlElement) -> Iterator[HtmlElement]:
    peers = HEADINGS[: HEADINGS.index(str(heading.tag)) + 1]
    return takewhile(lambda sibling: sibling.tag not in peers, heading.itersiblings())


def _wrap_bare_days(part: HtmlElement) -> None:
    """A day that stands loose after a heading gets an element of its own."""
    for heading in list(part.iter(*HEADINGS)):
        if heading.tail and _is_only_a_day(heading.tail.strip()):
            label = heading.makeelement("p")
            label.text, heading.tail = heading.tail, None
            heading.addnext(label)


def _labels(part: HtmlElement) -> list[HtmlElement]:
    """The elements that date an entry. Where headings do, days further down are mere content."""
    found = [element for element in part.iter(*BLOCKS, "time", "span", "td") if _is_label(element)]
    outer = {above for element in found for above in element.iterancestors() if above.tag not in HEADINGS}
    inner = [e for e in found if e not in outer and next(e.iterancestors(*HEADINGS), None) is None]
    headings = [element for element in found if element.tag in HEADINGS]
    whole_days = [label for label in inner if shown_day(label)]
    dated_headings = [heading for heading in headings if shown_day(heading)]
    whole_days = [label for label in whole_days if label.tag != "li" or not dated_headings]
    if len(dated_headings) > 1 and 2 * len(dated_headings) >= len(whole_days):
        return dated_headings
    return whole_days or headings or inner


def _is_label(element: HtmlElement) -> bool:
    if any(child.tag in BLOCKS and child.tag != "br" for child in element):
        return False
    text = line(element)
    if element.tag in ("time", "span"):
        around = beside(element)
        if len(words(around)) > 4 or _NOT_AN_ENTRY.search(around):
            return False
        if element.tag == "time" and shown_day(element):
            return True
    before, after = without_day(text) or (None, "")
    if before is None:
        return is_month(text)
    if element.tag in HEADINGS:
        return not _NOT_AN_ENTRY.search(before) and len(text) <= _LONGEST_TITLE
    opens_a_line = not before and re.match(r" ?[:–—-] ", after)
    brief = len(text) <= _LONGEST_LABEL and len(words(before + after)) <= 4 and not text.endswith(".")
    return bool(opens_a_line or (brief and not _NOT_AN_ENTRY.search(before)))


def _box(label: HtmlElement, part: HtmlElement, held: Counter[HtmlElement]) -> HtmlElement:
    """The largest element that holds this label and no other."""
    box = label
    for above in label.iterancestors():
        if held[above] > 1 or above is part or above.tag == "body":
            break
        box = above
    return box


def _start(box: HtmlElement, lone_title: list[HtmlElement], held: Counter[HtmlElement]) -> HtmlElement:
    """A title may stand just before its day."""
    before = box.getprevious()
    if before is None or before.tag not in HEADINGS or before in lone_title or before in held:
        return box
    is_bare_day = next(box.iter(*HEADINGS), None) is None and len(line(box)) <= _LONGEST_LABEL
    groups = is_month(line(before)) or line(before).isdigit()
    return before if is_bare_day and not groups else box


def _is_only_a_head(box: HtmlElement, label: HtmlElement) -> bool:
    heads = {line(label), *(line(heading) for heading in box.iter(*HEADINGS))}
    return box is label or box.tag == "header" or all(row in heads or without_day(row) for row in lines(box))


def _entries(
    section: list[HtmlElement], label: HtmlElement, url: str, lone_title: list[HtmlElement]
) -> Iterator[FeedEntry]:
    day, dating = shown_day(label), line(label)
    headings = [h for element in section for h in element.iter(*HEADINGS) if h not in lone_title]
    anchors = {line(heading): _anchor(heading) for heading in headings}
    anchor = next(filter(None, map(_anchor, (*section[:1], label, *headings[:1]))), "")
    shown = [r for r in rows(*section) if not _is_only_a_day(r.text) and r.text not in map(line, lone_title)]
    named = [h for h in headings if not _is_only_a_day(line(h)) and not _is_rubric(line(h))]
    top = min((heading.tag for heading in named), default=None)
    titles = {line(heading) for heading in named if heading.tag == top}

    groups: list[list[TextRow]] = [[]]
    has_title = False
    for row in shown:
        # A month's section keeps growing, so each of its lines must be known by itself.
        if (has_title and row.text in titles) if titles else is_month(dating):
            groups.append([])
        groups[-1].append(row)
        has_title |= row.text in titles
    for group in groups:
        texts = [row.text for row in group]
        told = [text for text in texts if text in titles] or [text for text in texts if not _is_rubric(text)]
        if told:
            yield _entry(told[0], group, day, url, anchors.get(told[0]) or anchor)


def _entry(title: str, group: list[TextRow], day: dt.date | None, url: str, anchor: str) -> FeedEntry:
    text = "\n".join(str(row) for row in group if row.text != title or len(title) > _LONGEST_TITLE)
    before, after = without_day(title) or (title, "")
    if not before and len(words(after)) > 1 and len(title) <= _LONGEST_TITLE:
        title = after.lstrip(" :–—-|·")
    return FeedEntry(title.strip(" #¶"), f"{url}#{anchor}" if anchor else url, day, content=text)


def _is_rubric(text: str) -> bool:
    """ "Added", "Bug fixes": a heading that sorts changes, and names none."""
    return all(map(lexicon.words("changelog_rubric").fullmatch, words(text)))


def _is_only_a_day(text: str) -> bool:
    around = without_day(text)
    return is_month(text) if around is None else not words("".join(around))


def _anchor(element: HtmlElement) -> str:
    own = element.get("id") or (element.xpath("string(a/@id | a/@name)") if element.tag in HEADINGS else "")
    return str(own).replace(" ", "%20")
