"""Earlier versions of a page, from the Internet Archive's Wayback Machine."""

import datetime as dt
import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from rivalog.domain.base import days_before
from rivalog.domain.errors import SourceError
from rivalog.domain.price_changes import compare
from rivalog.sources.fetch import Fetcher, FetchError, Page
from rivalog.sources.pricing.tracker import PageVersion

_INDEX_PACE, _CAPTURE_PACE = 2.5, 0.15
_BASELINE_DAYS = 180
"""How far before the first day to version for the capture that the first change is measured from."""
_SAMPLES = 30
_MAX_READS = 80
_MAX_FAILURES = 3
_INDEX_OPTIONS = {"output": "json", "filter": "statuscode:200", "collapse": "timestamp:8", "limit": -5000}
_FIELDS = ["urlkey", "timestamp", "original", "mimetype", "statuscode", "digest", "length"]


class Capture(NamedTuple):
    stamp: str
    original: str
    day: dt.date

    def address(self, fetcher: Fetcher, mode: str = "") -> str:
        return f"{fetcher.settings.url('wayback')}/web/{self.stamp}{mode}/{self.original}"


def find_captures(fetcher: Fetcher, url: str, since: dt.date, before: dt.date) -> list[Capture]:
    """One a day from `since`, oldest first, after the last one that is older."""
    first, last = (day.isoformat().replace("-", "") for day in (days_before(since, _BASELINE_DAYS), before))
    params = {"url": url, "from": first, "to": last, **_INDEX_OPTIONS}
    index = f"{fetcher.settings.url('wayback')}/cdx/search/cdx"
    reply = fetcher.get(index, params=params, api=True, pace=_INDEX_PACE)
    by_day: dict[dt.date, Capture] = {}
    for row in _rows(reply):
        capture = _capture(row.get("timestamp", ""), row.get("original", url))
        if capture and capture.day < before and row.get("statuscode", "200") == "200":
            by_day.setdefault(capture.day, capture)
    captures = sorted(by_day.values())
    older = sum(capture.day < since for capture in captures)
    return captures[max(0, older - 1) :]


def read_versions(
    fetcher: Fetcher, captures: list[Capture], read: Callable[[Capture, Page], PageVersion | None]
) -> list[PageVersion]:
    """Reads an even sample, then narrows each difference down to neighbouring captures. Oldest first.

    `read` gives None for a capture that is of no use.
    """
    versions: dict[Capture, PageVersion] = {}
    tried: set[Capture] = set()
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
            if actual and (version := read(actual, page)):
                versions[actual] = version
        wanted = []
        for one, other in pairwise(sorted(versions)):
            between = [capture for capture in captures if one < capture < other and capture not in tried]
            if between and compare(versions[one].prices, versions[other].prices):
                wanted.append(between[len(between) // 2])
    return [versions[capture] for capture in sorted(versions)]


def _rows(reply: Page) -> list[dict[str, str]]:
    if not reply.text.lstrip().startswith("["):
        rows = [dict(zip(_FIELDS, line.split(), strict=False)) for line in reply.text.splitlines()]
        if reply.text.strip() and not any(row.get("timestamp", "").isdigit() for row in rows):
            raise SourceError("sent something that is not a list of captures")
        return rows
    header, *body = [row for row in reply.json() if isinstance(row, list)] or [[]]
    return [dict(zip(map(str, header), map(str, row), strict=False)) for row in body]


def _capture(stamp: str, original: str) -> Capture | None:
    """None for an impossible time, of which the index has some."""
    try:
        day = dt.date.fromisoformat(stamp[:8])
        return Capture(stamp, original, day) if re.fullmatch(r"\d{14}", stamp) else None
    except ValueError:
        return None
