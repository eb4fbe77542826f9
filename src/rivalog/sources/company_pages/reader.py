"""Finds a site's standing pages among its home page's links, and reads each when it is due."""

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
from rivalog.sources.company_pages.text import look_at
from rivalog.sources.discovery.addresses import host_of
from rivalog.sources.discovery.explorer import Explorer, SiteSection
from rivalog.sources.discovery.links import Link
from rivalog.sources.fetch import FetchError, Page
from rivalog.sources.fetch.errors import is_transient
from rivalog.sources.kind import Reading, Visit

_PARTS = [
    SiteSection("customers", "customers|clients|(customer|success)-stories|case-studies", ()),
    SiteSection(
        "security",
        "security|trust(-cent(er|re))?|compliance|(security|trust)-(and-)?(compliance|privacy|security)",
        (),
    ),
    SiteSection("about", "about(-us)?|company|team|leadership", ()),
    SiteSection("product", "products?|features|platform", ()),
    SiteSection("integrations", "integrations", ()),
    SiteSection("manual", "docs|documentation|manual", ()),
]
_WEEKLY = ("customers", "security")
_WEEK, _MONTH, _QUARTER = 7, 28, 90
_SAMPLES = 2
# A post that is due for another look has an urgency of about 1/3.
_URGENCY_WHEN_DUE = 0.2


class _Known(BaseModel):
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
    looks = [SitePage.model_validate(seen.data) for seen in visit.observations]
    former = {look.part: look for look in looks}
    known, linked = _known(visit.state), _linked(site)
    known |= {
        part: _Known(url=url) for part, url in linked.items() if part not in known or known[part].url != url
    }
    urgency = {part: page.urgency(part, visit.as_of) for part, page in known.items()}
    due = sorted(filter(urgency.get, known), key=lambda part: -urgency[part])
    is_first = not looks and "pages" not in visit.state
    new = []
    for part in (
        [] if looks and looks[-1].day > day else ["home", *(due if is_first else due[: visit.second_looks])]
    ):
        page, before = known[part], former.get(part)
        looked, page.looked = page.looked, None if part == "home" else visit.as_of
        try:
            look = _changed(site, part, page, visit, before, me)
        except SourceError as error:
            look = None
            page.looked = looked if is_transient(error) else page.looked
            if before and isinstance(error, FetchError) and error.status in (404, 410) and part not in linked:
                del known[part]
                empty = before.document.model_copy(update={"text": "", "first_seen": day})
                look = SitePage(day=day, part=part, document=empty)
            elif before:
                reading.gaps.append(f"its {part} page {error}")
        if look:
            new.append(look)
            reading.kept.append(look.document)
            if before and before.document.snapshot != look.document.snapshot:
                reading.replaced[before.document.snapshot_id] = look.document
    reading.observations += [Observation(day=day, data=look.model_dump(mode="json")) for look in new]
    reading.findings += moves(visit.competitor.name, looks, new, me) if looks and new else []
    reading.unchanged = reading.unchanged and not reading.findings
    reading.state["pages"] = {part: page.model_dump(mode="json") for part, page in known.items()}


def _known(state: Mapping[str, Any]) -> dict[str, _Known]:
    return {part: _Known.model_validate(page) for part, page in state.get("pages", {}).items()}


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
        ranked = [
            (rank, link.url)
            for link in own
            if (rank := nearness(link, part)) and link.url not in found.values()
        ]
        if ranked:
            found[part.noun] = min(ranked)[1]
    return found


def _changed(
    site: Explorer, part: str, known: _Known, visit: Visit, before: SitePage | None, me: re.Pattern[str]
) -> SitePage | None:
    """A look worth keeping: its facts differ, or its words do and the last one is a month old."""

    def read(page: Page) -> SitePage:
        if part != "home" and (not site.owns(page.url) or page.url == site.home.url):
            raise FetchError("leads elsewhere", status=404)
        return look_at(page, part, visit.competitor.name, site.home.day(visit.as_of))

    def differing(one: SitePage, other: SitePage) -> frozenset[FactKind]:
        ours, theirs = ({each[:2] for each in page_statements(look, me).values()} for look in (one, other))
        return frozenset(kind for kind, _ in ours ^ theirs)

    page = (
        site.home
        if part == "home"
        else site.fetcher.get(known.url, validators=known.validators, retries=False)
    )
    if page.not_modified or (body := digest(page.text)) == known.body:
        return None
    look = read(page)
    if before:
        if (
            len(look.document.text) < len(before.document.text) / 3
            and (look.day - (known.short or look.day)).days < _WEEK
        ):
            known.short = known.short or look.day
            raise SourceError("shows far less than before, and may not have loaded whole")
        known.short = None
        varies = before.varies if known.varied and (look.day - known.varied).days < _QUARTER else frozenset()
        if differing(before, look) - varies:
            # We keep no cookies, so a test or a carousel gives each load its own draw.
            draws = (read(site.fetcher.get(page.url, retries=False)) for _ in range(_SAMPLES))
            if drawn := frozenset().union(*(differing(look, draw) for draw in draws)):
                varies, known.varied = varies | drawn, look.day
        elif look.document.snapshot != before.document.snapshot and (look.day - before.day).days < _MONTH:
            return None
        look = look.model_copy(update={"varies": varies})
    known.body, known.validators = body, page.validators
    return (
        None
        if before and look.document.snapshot == before.document.snapshot and look.varies == before.varies
        else look
    )
