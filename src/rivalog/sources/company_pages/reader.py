"""Finds a site's company pages among its home page's links, and reads each when it is due."""

import datetime as dt
import re
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from rivalog.domain.base import digest
from rivalog.domain.errors import SourceError
from rivalog.domain.facts import FactKind
from rivalog.domain.watchlist import Observation
from rivalog.language.facts.pages import SitePage, page_statements
from rivalog.language.facts.sentences import own_name
from rivalog.sources.company_pages.moves import moves
from rivalog.sources.company_pages.text import read_page
from rivalog.sources.discovery.addresses import host_of
from rivalog.sources.discovery.explorer import Explorer, SiteSection
from rivalog.sources.fetch import FetchError, Page
from rivalog.sources.fetch.errors import GONE, is_transient
from rivalog.sources.html.metadata import Link
from rivalog.sources.kind import Reading, Visit

_SECURITY = "security|trust(-cent(er|re))?|compliance|(security|trust)-(and-)?(compliance|privacy|security)"
_PARTS = [
    SiteSection("customers", "customers|clients|(customer|success)-stories|case-studies"),
    SiteSection("security", _SECURITY),
    SiteSection("about", "about(-us)?|company|team|leadership"),
    SiteSection("product", "products?|features|platform"),
    SiteSection("integrations", "integrations"),
    SiteSection("manual", "docs|documentation|manual"),
]
_WEEKLY = ("customers", "security")
_WEEK, _MONTH, _QUARTER = 7, 28, 90
_SAMPLES = 2
# A post that is due for another look has an urgency of about 1/3.
_URGENCY_WHEN_DUE = 0.2


class _PageState(BaseModel):
    url: str
    looked: dt.date | None = None
    validators: dict[str, str] = {}
    body: str = ""
    """A digest of it."""
    varied: dt.date | None = None
    """When two loads last differed."""
    short: dt.date | None = None
    """Since when it has shown far less than before."""

    def urgency(self, part: str, today: dt.date) -> float:
        due = _WEEK if part in _WEEKLY and self.body else _MONTH
        waited = (today - self.looked).days if self.looked else _QUARTER
        return _URGENCY_WHEN_DUE * waited / due if waited >= due and part != "home" else 0


def second_looks(state: Mapping[str, Any], today: dt.date) -> Sequence[float]:
    return list(filter(None, (page.urgency(part, today) for part, page in _known(state).items())))


def read_company_pages(site: Explorer, visit: Visit, reading: Reading) -> None:
    """The home page is at hand. The others are read at once, and later as the run's budget allows."""
    day, me = site.home.day(visit.as_of), own_name(tuple(visit.competitor.names))
    versions = [SitePage.model_validate(seen.data) for seen in visit.observations]
    former = {version.part: version for version in versions}
    known, linked = _known(visit.state), _linked(site)
    for part, url in linked.items():
        if part not in known or known[part].url != url:
            known[part] = _PageState(url=url)
    urgency = {part: page.urgency(part, visit.as_of) for part, page in known.items()}
    due = sorted(filter(urgency.get, known), key=lambda part: -urgency[part])
    is_first = not versions and "pages" not in visit.state
    parts = ["home", *(due if is_first else due[: visit.second_looks])]
    new = []
    for part in [] if versions and versions[-1].day > day else parts:
        page, before = known[part], former.get(part)
        looked, page.looked = page.looked, None if part == "home" else visit.as_of
        try:
            version = _changed(site, part, page, visit, before, me)
        except SourceError as error:
            version = None
            page.looked = looked if is_transient(error) else page.looked
            if before and isinstance(error, FetchError) and error.status in GONE and part not in linked:
                del known[part]
                empty = before.document.model_copy(update={"text": "", "first_seen": day})
                version = SitePage(day=day, part=part, document=empty)
            elif before:
                reading.gaps.append(f"its {part} page {error}")
        if version:
            new.append(version)
            reading.kept.append(version.document)
            if before and before.document.snapshot != version.document.snapshot:
                reading.replaced[before.document.snapshot_id] = version.document
    reading.observations += [Observation(day=day, data=version.model_dump(mode="json")) for version in new]
    reading.findings += moves(visit.competitor.name, versions, new, me) if versions and new else []
    reading.unchanged = reading.unchanged and not reading.findings
    reading.state["pages"] = {part: page.model_dump(mode="json") for part, page in known.items()}


def _known(state: Mapping[str, Any]) -> dict[str, _PageState]:
    return {part: _PageState.model_validate(page) for part, page in state.get("pages", {}).items()}


def _linked(site: Explorer) -> dict[str, str]:
    def nearness(link: Link, part: SiteSection) -> int | None:
        path = link.segments[len(Link(site.root).segments) :]
        name = path[-1] if path else host_of(link.url).partition(".")[0]
        if len(path) > 2 or re.search("/(?:blog|posts?|news|tags?|category)/", link.url):
            return None
        return len(path) or 1 if part.is_called(name) else 3 if part.is_called(link.label) else None

    found = {"home": site.home.url}
    own = [link for link in site.links(site.home) if site.owns(link.url)]
    for part in _PARTS:
        free = (link for link in own if link.url not in found.values())
        if ranked := [(rank, link.url) for link in free if (rank := nearness(link, part))]:
            found[part.noun] = min(ranked)[1]
    return found


def _changed(
    site: Explorer, part: str, known: _PageState, visit: Visit, before: SitePage | None, me: re.Pattern[str]
) -> SitePage | None:
    """A version worth keeping: its facts differ, or its words do and the last one is a month old."""

    def read(page: Page) -> SitePage:
        if part != "home" and (not site.owns(page.url) or page.url == site.home.url):
            raise FetchError("leads elsewhere", status=404)
        return read_page(page, part, visit.competitor.name, site.home.day(visit.as_of))

    def differing(one: SitePage, other: SitePage) -> frozenset[FactKind]:
        ours, theirs = (
            {each[:2] for each in page_statements(version, me).values()} for version in (one, other)
        )
        return frozenset(kind for kind, _ in ours ^ theirs)

    page = site.home
    if part != "home":
        page = site.fetcher.get(known.url, validators=known.validators, retries=False)
    if page.not_modified or (body := digest(page.text)) == known.body:
        return None
    version = read(page)
    if before:
        is_short = len(version.document.text) < len(before.document.text) / 3
        if is_short and (version.day - (known.short or version.day)).days < _WEEK:
            known.short = known.short or version.day
            raise SourceError("shows far less than before, and may not have loaded whole")
        known.short = None
        varies = (
            before.varies if known.varied and (version.day - known.varied).days < _QUARTER else frozenset()
        )
        if differing(before, version) - varies:
            # We keep no cookies, so a test or a carousel gives each load its own draw.
            draws = (read(site.fetcher.get(page.url, retries=False)) for _ in range(_SAMPLES))
            if drawn := frozenset().union(*(differing(version, draw) for draw in draws)):
                varies, known.varied = varies | drawn, version.day
        elif (
            version.document.snapshot != before.document.snapshot and (version.day - before.day).days < _MONTH
        ):
            return None
        version = version.model_copy(update={"varies": varies})
    known.body, known.validators = body, page.validators
    is_same = (
        before and version.document.snapshot == before.document.snapshot and version.varies == before.varies
    )
    return None if is_same else version
