"""A pricing page on one day: as it is live, or as the Wayback Machine captured it."""

import datetime as dt
import re
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from rivalog.domain.base import Day, days_before
from rivalog.domain.documents import Document
from rivalog.domain.errors import SourceError
from rivalog.domain.price_changes import compare
from rivalog.sources.fetch import Fetcher, FetchError, Page, browser
from rivalog.sources.html.lines import has_scripts
from rivalog.sources.html.metadata import title_of
from rivalog.sources.html.walls import readable_tree
from rivalog.sources.kind import Visit
from rivalog.sources.pricing.reader import PagePlans, read_plans

_WAITING = re.compile(r"skeleton|shimmer|spinner|(?:^|[ -])loading(?: |$)")
_INDEX_PACE, _CAPTURE_PACE = 2.5, 0.15
_BASELINE_DAYS = 180
"""How far before the first day to look for the capture that the first change is measured from."""
_SAMPLES = 30
_MAX_READS = 80
_MAX_FAILURES = 3
_INDEX_OPTIONS = {"output": "json", "filter": "statuscode:200", "collapse": "timestamp:8", "limit": -5000}
_FIELDS = ["urlkey", "timestamp", "original", "mimetype", "statuscode", "digest", "length"]


class PageVersion(PagePlans):
    """A pricing page as it stood on one day."""

    day: Day
    document: Document
    unfinished: bool = False
    """It lacks its closing tags, or still holds a placeholder."""
    breaks_off: bool = False
    """In mid-word, perhaps in mid-price. A minified page may lack its closing tags too, but ends on a tag."""
    archived: bool = False


class _Capture(NamedTuple):
    stamp: str
    original: str
    day: dt.date

    def address(self, fetcher: Fetcher, mode: str = "") -> str:
        return f"{fetcher.settings.url('wayback')}/web/{self.stamp}{mode}/{self.original}"


def live_version(visit: Visit, fetcher: Fetcher, url: str) -> PageVersion:
    page = fetcher.get(url)
    day = page.day(visit.as_of)
    if version := _version(visit, page, url, day):
        return version
    if version := _version(visit, browser.render(page, fetcher, "prices"), url, day):
        return version
    raise SourceError("shows no prices without JavaScript, nor when rendered in the browser")


def _version(visit: Visit, page: Page, url: str, day: dt.date) -> PageVersion | None:
    """None when the page shows no prices, but its scripts may."""
    tree = page.html()
    found = read_plans(tree)
    if not found.prices.plans:
        readable_tree(page, may_be_post=False)
        if has_scripts(tree):
            return None
        raise SourceError("shows no plans with prices. To follow its wording instead, watch it as a page")
    name = visit.competitor.name
    title = title_of(tree)[:200] or f"{name} pricing"
    markup = page.text.lower().rstrip()
    unclosed = ("<html" in markup or "<body" in markup) and not ("</html" in markup or "</body" in markup)
    waiting = tree.xpath("//*[@aria-busy='true']") or any(map(_WAITING.search, tree.xpath("//body//@class")))
    return PageVersion(
        **dict(found),
        day=day,
        document=Document(title=title, text=found.text, url=url, published=day, publisher=name),
        unfinished=bool(unclosed or waiting or re.search(r"^loading\b", found.text, re.I | re.M)),
        breaks_off=unclosed and not markup.endswith(">"),
    )


def archived_versions(
    visit: Visit, fetcher: Fetcher, url: str, since: dt.date, before: dt.date
) -> list[PageVersion]:
    """Reads an even sample, then narrows each difference down to neighbouring captures. Oldest first."""
    captures = _find_captures(fetcher, url, since, before)
    versions: dict[_Capture, PageVersion] = {}
    tried: set[_Capture] = set()
    failures = 0
    step = -(-len(captures) // _SAMPLES) or 1
    wanted = [*captures[:-1:step], *captures[-1:]]
    while wanted := wanted[: _MAX_READS - len(tried)]:
        for capture in wanted:
            tried.add(capture)
            try:
                page = fetcher.get(capture.address(fetcher, "id_"), api=True, pace=_CAPTURE_PACE)
            except FetchError as error:
                failures += error.status not in (403, 404, 410)
                if error.status == 429 or failures >= min(_MAX_FAILURES, len(captures)):
                    raise
                continue
            # Playback may redirect to a capture of another day, or out to the live page.
            played = re.search(r"/web/(\d{14})", page.url)
            actual = played and _capture(played[1], capture.original)
            if actual and actual.day < before:
                with suppress(SourceError):  # a capture without prices is of no use
                    if version := _version(visit, page, actual.address(fetcher), actual.day):
                        versions[actual] = version.model_copy(update={"archived": True})
        wanted = []
        for one, other in pairwise(sorted(versions)):
            between = [capture for capture in captures if one < capture < other and capture not in tried]
            if between and compare(versions[one].prices, versions[other].prices):
                wanted.append(between[len(between) // 2])
    return [versions[capture] for capture in sorted(versions)]


def _find_captures(fetcher: Fetcher, url: str, since: dt.date, before: dt.date) -> list[_Capture]:
    """One a day from `since`, oldest first, after the last one that is older."""
    first, last = (day.isoformat().replace("-", "") for day in (days_before(since, _BASELINE_DAYS), before))
    params = {"url": url, "from": first, "to": last, **_INDEX_OPTIONS}
    index = f"{fetcher.settings.url('wayback')}/cdx/search/cdx"
    reply = fetcher.get(index, params=params, api=True, pace=_INDEX_PACE)
    by_day: dict[dt.date, _Capture] = {}
    for row in _rows(reply):
        capture = _capture(row.get("timestamp", ""), row.get("original", url))
        if capture and capture.day < before and row.get("statuscode", "200") == "200":
            by_day.setdefault(capture.day, capture)
    captures = sorted(by_day.values())
    older = sum(capture.day < since for capture in captures)
    return captures[max(0, older - 1) :]


def _rows(reply: Page) -> list[dict[str, str]]:
    if not reply.text.lstrip().startswith("["):
        rows = [dict(zip(_FIELDS, line.split(), strict=False)) for line in reply.text.splitlines()]
        if reply.text.strip() and not any(row.get("timestamp", "").isdigit() for row in rows):
            raise SourceError("sent something that is not a list of captures")
        return rows
    header, *body = [row for row in reply.json() if isinstance(row, list)] or [[]]
    return [dict(zip(map(str, header), map(str, row), strict=False)) for row in body]


def _capture(stamp: str, original: str) -> _Capture | None:
    """None for an impossible time, of which the index has some."""
    try:
        day = dt.date.fromisoformat(stamp[:8])
        return _Capture(stamp, original, day) if re.fullmatch(r"\d{14}", stamp) else None
    except ValueError:
        return None
