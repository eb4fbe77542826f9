"""Any page, watched for changes of wording."""

import datetime as dt
import difflib
import re
from collections.abc import Sequence
from itertools import pairwise
from urllib.parse import urlsplit

from lxml.html import HtmlElement

from rivalog import lexicon
from rivalog.domain import wording
from rivalog.domain.dates import DAY, MONTH
from rivalog.domain.documents import Document, Finding
from rivalog.domain.narration import shortened
from rivalog.domain.vocabulary import EventType, Subtype
from rivalog.domain.watchlist import Observation
from rivalog.sources.fetch import Fetcher, Page, browser
from rivalog.sources.html.boilerplate import remove_comments
from rivalog.sources.html.lines import DAYS_TO_BELIEVE, TextLine, has_scripts, read_lines, text_of
from rivalog.sources.html.metadata import title_of
from rivalog.sources.html.walls import WallError, is_shell, refuse_wall, require_text
from rivalog.sources.kind import Reading, SourceKind, Visit, finding
from rivalog.sources.urls import web_address

_MAX_CHARACTERS = 300_000
_MOST_QUOTED = 5
_NUMBER = r"\d[\d,.]{0,14}(?:[km]| million| billion)?\+?"
_COUNTED = lexicon.expanded("{tallied}")
_LIMIT = r"(?:up to|includes|maximum of|at most|limited to) [\d,]{1,14}"
_TIMES = (
    r"(?:mon|tues|wednes|thurs|fri|satur|sun)day|yesterday|just now|(?:\d+|an?) \w+ ago"
    r"|\d{4}-\d\d-\d\d(?:t[\d:.+z-]+)?|\d\d?[/.]\d\d?[/.]\d{4}|\d\d?/\d\d?/\d\d"
    rf"|(?:{DAY} {MONTH}|{MONTH} {DAY})(?:,? \d{{4}})?|{MONTH} \d{{4}}|\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?"
)
_TOKEN = r"(?=[a-f-]{0,40}\d)[\da-f-]{12,64}"
_VOLATILE = re.compile(
    rf"(?P<limit>\b{_LIMIT}|[$€£] ?[\d,.]{{1,14}})"
    rf"|\b(?:{_TIMES}|{_TOKEN}|(?<!\d[,.]){_NUMBER}(?=(?: \w{{1,20}})? (?:{_COUNTED})\b))(?!\w)"
    rf"|\b(?:{_COUNTED}|visits?|visitor|count)(?::| number| no\.| #) ?{_NUMBER}",
    re.I,
)


def _read(visit: Visit, fetcher: Fetcher) -> Reading:
    url = web_address(visit.source.target)
    page = fetcher.get(url)
    day = page.day(visit.as_of)
    title, text = _content(page, fetcher)
    now = _sentences(text)
    reading = Reading(url, detail=wording.counted(len(now), "sentence"))
    earlier = [seen for seen in visit.observations if seen.day <= day]
    before = _sentences(earlier[-1].data["text"]) if earlier else {}
    if now.keys() == before.keys():
        reading.unchanged = True
        return reading
    if earlier and (doubt := _doubt(earlier[-1], title, text)):
        since = dt.date.fromisoformat(visit.state.get("short_since", day.isoformat()))
        if (day - since).days < DAYS_TO_BELIEVE:
            reading.state = {"short_since": since.isoformat()}
            reading.gaps.append(doubt)
            return reading
    reading.observations.append(Observation(day=day, data={"title": title, "text": text}))
    document = Document(
        title=title or url, text=text, url=url, published=day, publisher=visit.competitor.name
    )
    reading.kept.append(document)
    if not earlier:
        reading.baseline = True
        return reading
    # A later observation was already compared with the one before this.
    later = next((_sentences(seen.data["text"]) for seen in visit.observations if seen.day > day), before)
    known = _rotating(earlier) | (later.keys() ^ before.keys())
    added = [sentence for key, sentence in now.items() if key not in before and key not in known]
    removed = [sentence for key, sentence in before.items() if key not in now and key not in known]
    if removed and not added:  # only the former page holds words to quote
        former = f"{document.title} (as it was before {wording.day(day)})"
        document = document.model_copy(update={"title": former, "text": earlier[-1].data["text"]})
    if added or removed:
        reading.findings.append(_change(document, _page_name(title, url), added, removed))
    return reading


def _content(page: Page, fetcher: Fetcher) -> tuple[str, str]:
    require_text(page)
    tree = page.html()
    refuse_wall(tree)
    text = _own_text(tree)
    if has_scripts(tree) and _is_shell(text):
        tree = browser.render(page, fetcher, "text").html()
        refuse_wall(tree)
        text = _own_text(tree)
    if _is_shell(text):
        raise WallError("shows no text")
    return title_of(tree)[:200], text


def _is_shell(text: str) -> bool:
    return not _sentences(text) or is_shell(text.splitlines())


def _doubt(earlier: Observation, title: str, text: str) -> str | None:
    """Why this may be a wall in words that we do not know."""
    before = earlier.data["text"]
    if len(text) < len(before) / 3:
        return "the page shows far less than before, and may not have loaded whole"
    if title != earlier.data.get("title", title) and _sentences(before).keys().isdisjoint(_sentences(text)):
        return "the page has another title and none of its former text, and may be standing in for it"
    return None


def _own_text(tree: HtmlElement) -> str:
    remove_comments(tree)
    lines = [line for line in read_lines(tree) if not _is_navigation(line)]
    main = [line for line in lines if "main" in line.tags]
    return text_of(main or lines)[:_MAX_CHARACTERS].strip()


def _is_navigation(line: TextLine) -> bool:
    if line.in_menu or (len(line.text) < 400 and lexicon.words("page_notice").search(line.text)):
        return True
    if not line.heading and "a" in line.tags and len(line.text.split()) <= 4:
        return True
    return "header" in line.tags and not line.heading and line.path[-1].tag != "p"


def _sentences(text: str) -> dict[str, str]:
    """Each sentence by its words, with dates and counters left out."""
    found: dict[str, str] = {}
    for sentence in re.split(r"\n|(?<=[a-z)]{4}[.!?]) (?=[A-Z])|(?<=[.!?]) (?=[A-Z][a-z]* )", text):
        steady = _VOLATILE.sub(lambda match: match["limit"] or " ", sentence)
        words = re.findall(r"[$€£]?\w+", re.sub(r"(?<=\d),(?=\d{3})", "", steady).casefold())
        if sum(len(word) for word in words if not word.isdigit()) > 2:
            found.setdefault(" ".join(words), sentence)
    return found


def _rotating(observations: Sequence[Observation]) -> set[str]:
    """Sentences that have already gone and come back, as in a carousel."""
    versions = [_sentences(seen.data["text"]).keys() for seen in observations[-12:]]
    gone: set[str] = set()
    back: set[str] = set()
    for before, after in pairwise(versions):
        back |= gone & after
        gone |= before - after
    return back


def _page_name(title: str, url: str) -> str:
    name = re.split(" [|–—·-] ", title)[0] or urlsplit(url).path.strip("/") or "Home"
    return wording.capitalised(shortened(name, 50))


def _change(document: Document, name: str, added: list[str], removed: list[str]) -> Finding:
    told, left = [], [shortened(sentence, 300) for sentence in removed[:200]]
    for sentence in (shortened(sentence, 300) for sentence in added[:_MOST_QUOTED]):
        alike = difflib.get_close_matches(sentence, left, n=1, cutoff=0.6)
        if alike or len(added) == len(removed) == 1:
            old = left.pop(left.index(alike[0]) if alike else 0)
            told.append(f"“{old}” became “{sentence}”")
        else:
            told.append(f"Added: “{sentence}”")
    told += [f"Removed: “{sentence}”" for sentence in left[:_MOST_QUOTED]]
    if more := len(added[_MOST_QUOTED:]) + len(left[_MOST_QUOTED:]) + len(removed[200:]):
        told.append(f"{wording.capitalised(wording.counted(more, 'more sentence'))} changed.")
    sentences = added or removed
    main = next((sentence for sentence in sentences if len(sentence.split()) > 3), sentences[0])
    return finding(
        document,
        shortened(main, 600).removesuffix("…"),
        event_type=EventType.MARKET_SIGNAL,
        subtype=Subtype.PAGE_CHANGE,
        title=f"{name} page {'now says' if added else 'no longer says'} “{shortened(main, 140)}”",
        description="\n".join(told),
        subject=f"{name} page",
    )


_SUMMARY = "any page, watched for changes of wording"
PAGE = SourceKind(_SUMMARY, _read, web_address, frozenset({EventType.MARKET_SIGNAL}))
