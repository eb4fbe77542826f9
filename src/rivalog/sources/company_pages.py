"""The pages that describe a company (home, customers, security, about), and what changes on them."""

import datetime as dt
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from lxml.html import HtmlElement
from pydantic import BaseModel

from rivalog.domain import wording
from rivalog.domain.base import digest, one_line
from rivalog.domain.documents import Document, Finding
from rivalog.domain.errors import SourceError
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.facts import Fact, FactKind
from rivalog.domain.passages import QUOTE_LENGTH
from rivalog.domain.vocabulary import DateBasis, Direction, EventType, Subtype
from rivalog.domain.watchlist import Observation
from rivalog.language.facts.pages import IMAGE, SitePage, is_shown, page_facts, page_statements
from rivalog.language.facts.sentences import own_name
from rivalog.lexicon import words
from rivalog.sources.discovery.addresses import host_of
from rivalog.sources.discovery.explorer import Explorer, SiteSection
from rivalog.sources.fetch import FetchError, Page
from rivalog.sources.fetch.errors import GONE, is_transient
from rivalog.sources.html.lines import TextLine, read_lines
from rivalog.sources.html.metadata import Link, title_of
from rivalog.sources.html.text import PARSING
from rivalog.sources.html.walls import WallError, readable_tree
from rivalog.sources.kind import Reading, Visit

_PARTS = ("customers", "security", "about", "product", "integrations", "manual")
_WEEKLY = ("customers", "security")
_WEEK, _MONTH, _QUARTER = 7, 28, 90
_SAMPLES = 2
# A post that is due for another look has an urgency of about 1/3.
_URGENCY_WHEN_DUE = 0.2
_MOST_CHARACTERS = 60_000
_MOST_HEADLINES = 2
_FEWEST_WORDS = 5
_DESCRIPTION = "string(//meta[@name='description' or @property='og:description']/@content)"
_NO_TAGLINE = re.compile(
    r"(?i)\b(?:blog|changelog|welcome to|posts|news|log ?in|sign in|maintenance|20\d\d)\b"
)
_LISTED_AS = {
    FactKind.CUSTOMER: "among its customers",
    FactKind.PARTNER: "among its partners",
    FactKind.INTEGRATION: "among its integrations",
    FactKind.CERTIFICATION: "among the standards it meets",
    FactKind.LEADER: "among its leaders",
}
_MOST_NAMED = 6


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


def rechecks_wanted(state: Mapping[str, Any], today: dt.date) -> Sequence[float]:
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
    parts = ["home", *(due if is_first else due[: visit.rechecks])]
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
    reading.findings += _changes(visit.competitor.name, versions, new, me) if versions and new else []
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
        if part.is_called(name):
            return len(path) or 1
        return 3 if part.is_called(link.label) else None

    found = {"home": site.home.url}
    own = [link for link in site.links(site.home) if site.owns(link.url)]
    for part in map(SiteSection, _PARTS):
        free = (link for link in own if link.url not in found.values())
        if ranked := [(rank, link.url) for link in free if (rank := nearness(link, part))]:
            found[part.name] = min(ranked)[1]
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
        ours, theirs = ({each[:2] for each in page_statements(side, me).values()} for side in (one, other))
        return frozenset(kind for kind, _ in ours ^ theirs)

    page = site.home
    if part != "home":
        page = site.fetcher.get(known.url, validators=known.validators, retries=False)
    if page.not_modified or (body := digest(page.text)) == known.body:
        return None
    now = read(page)
    is_reworded = not before or now.document.snapshot != before.document.snapshot
    if before:
        is_short = len(now.document.text) < len(before.document.text) / 3
        if is_short and (now.day - (known.short or now.day)).days < _WEEK:
            known.short = known.short or now.day
            raise SourceError("shows far less than before, and may not have loaded whole")
        known.short = None
        varies = before.varies if known.varied and (now.day - known.varied).days < _QUARTER else frozenset()
        if differing(before, now) - varies:
            # We keep no cookies, so an A/B test or a carousel may show each load something else.
            samples = (read(site.fetcher.get(page.url, retries=False)) for _ in range(_SAMPLES))
            if unstable := frozenset().union(*(differing(now, sample) for sample in samples)):
                varies, known.varied = varies | unstable, now.day
        elif is_reworded and (now.day - before.day).days < _MONTH:
            return None
        now = now.model_copy(update={"varies": varies})
    known.body, known.validators = body, page.validators
    return None if before and not is_reworded and now.varies == before.varies else now


def read_page(page: Page, part: str, publisher: str, day: dt.date) -> SitePage:
    """Unlike an article's, its short lines and the names of its logos matter."""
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
    if line.in_menu:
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


def _changes(
    competitor: str, versions: Sequence[SitePage], new: Sequence[SitePage], me: re.Pattern[str]
) -> Iterator[Finding]:
    """One event for each kind and direction. A first version is no news, nor is a fact that comes back."""
    former = {version.part: version for version in versions}
    earlier = page_facts(versions, me)
    before = [fact for fact in earlier if not fact.until]
    after = [fact for fact in page_facts([*versions, *new], me) if not fact.until]
    compared = {page.document.snapshot_id: page for page in new if page.part in former and page.document.text}
    if not compared:
        return
    for kind in (FactKind.TAGLINE, *_LISTED_AS):
        had, has = ([fact for fact in facts if fact.kind is kind] for facts in (before, after))
        seen = {(fact.kind, fact.value.casefold()) for fact in earlier}
        added = [
            fact
            for fact in has
            if (kind, fact.value.casefold()) not in seen
            and (version := compared.get(fact.passages[0].snapshot_id))
            and kind not in version.varies
            # A name that stood there in another layout is not new.
            and (kind is FactKind.TAGLINE or not is_shown(fact, former.values()))
        ]
        kept = {fact.key for fact in has}
        emptied = {version.document.url for version in new if not version.document.text}
        removed = [fact for fact in had if fact.key not in kept and fact.passages[0].url not in emptied]
        # A whole list that comes or goes has moved, or is now drawn by a script.
        if kind is not FactKind.CERTIFICATION and not (had and has):
            continue
        for facts, direction in ((added, Direction.UP), (removed, Direction.DOWN)):
            if facts:
                version = compared.get(facts[0].passages[0].snapshot_id) or next(iter(compared.values()))
                event = _event(competitor, version, facts, direction, had)
                yield Finding(document=version.document, events=[event])


def _event(
    competitor: str, version: SitePage, facts: list[Fact], direction: Direction, had: list[Fact]
) -> CompetitorEvent:
    kind, is_added = facts[0].kind, direction is Direction.UP
    replaced = [fact for fact in had if is_added and fact.key in {each.key for each in facts}]
    names = [fact.value for fact in facts]
    if kind is FactKind.LEADER:
        names = [f"{name.replace(', ', ' (', 1)})" for name in names]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} others"]
    if kind is FactKind.TAGLINE:
        title = f"{competitor} changed its tagline from “{replaced[0].value}” to “{facts[0].value}”"
    else:
        verb = "now lists" if is_added else "no longer lists"
        title = f"{competitor} {verb} {wording.listed(names)} {_LISTED_AS[kind]}"
        title += f", in place of {wording.listed(fact.value for fact in replaced)}" if replaced else ""
    gone, come = (replaced, facts) if is_added else (facts, [])
    sides = (wording.listed(f"“{fact.value}”" for fact in side) or "not listed" for side in (gone, come))
    cited = dict.fromkeys(fact.passages[0] for fact in [*facts[:_MOST_NAMED], *replaced])
    return CompetitorEvent(
        competitor=competitor,
        event_type=EventType.MARKET_SIGNAL,
        subtype=Subtype.SITE_CHANGE,
        date=version.day,
        date_basis=DateBasis.FIRST_SEEN,
        title=title,
        description="Before: {}.\nAfter: {}.".format(*sides),
        subject=wording.listed(names),
        direction=None if kind is FactKind.TAGLINE else direction,
        evidence=[passage.evidence for passage in cited],
    )
