"""The moves that an 8-K reports, or else what it announces, as prose for the extractor."""

import re
from collections.abc import Callable, Sequence
from itertools import dropwhile
from urllib.parse import urljoin

from rivalog.domain import wording
from rivalog.domain.documents import Document, Finding
from rivalog.domain.errors import SourceError
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.vocabulary import DateBasis, EventType, Role, Subtype
from rivalog.language.text.dates import stated_day
from rivalog.sources.edgar import api, deals
from rivalog.sources.edgar.api import Filing
from rivalog.sources.edgar.items import Disclosure, FilingItem, split_items
from rivalog.sources.edgar.staff import layoff, officer_changes
from rivalog.sources.fetch import Fetcher, Page
from rivalog.sources.html.text import html_paragraphs
from rivalog.sources.kind import finding

# What the item's number says by itself. It stands when the text says nothing more exact.
_SIGNALS: dict[str, tuple[str, Subtype | None]] = {
    "1.01": ("entered into a material agreement", None),
    "1.02": ("reported the end of a material agreement", None),
    "1.03": ("reported on a bankruptcy or receivership", Subtype.LEGAL),
    "1.05": ("reported a cybersecurity incident", Subtype.BREACH),
    "2.01": ("completed a significant purchase or sale of assets", None),
    "2.02": ("reported financial results", Subtype.RESULTS),
    "2.03": ("reported a material financial obligation", None),
    "2.04": ("reported an event that accelerates or increases a financial obligation", None),
    "2.05": ("committed to a restructuring or exit plan", None),
    "2.06": ("reported a material impairment", None),
    "3.01": ("reported a notice or a change concerning its stock exchange listing", None),
    "3.02": ("reported an unregistered issue of equity securities", None),
    "4.01": ("reported a change of auditor", None),
    "4.02": ("said that earlier financial statements should no longer be relied on", None),
    "5.01": ("reported a change of control", None),
    "5.02": ("filed a report about its directors or officers", None),
}
_OPEN_ITEMS = frozenset({"7.01", "8.01"})
"""Anything may stand under these, most often a pointer to a press release."""
READ_ITEMS = _OPEN_ITEMS.union(_SIGNALS)

# The items that only repeat, or follow from, a move of this type in the same filing.
_FOLLOW_FROM = {EventType.FUNDING: {"1.02", "2.03", "3.02", "8.01"}, EventType.ACQUISITION: {"3.02", "8.01"}}
_FOLLOW_FROM_BEING_BOUGHT = {"1.01", "1.02", "2.03", "2.04", "3.01", "3.02", "5.01", "5.02"}
_POINTER = re.compile(
    r"(?i)\b(?:information|disclosures?)\b.{0,200}\b(?:incorporated\b.{0,40}\bby reference"
    r"|shall not be deemed)"
)
_DATELINE = re.compile(r"(?:\(\w\) )?(?:Also,? on|On) [A-Z][a-z]+ \d\d?, \d{4}")
_LONGEST_TEXT = 100_000

_EXHIBIT_99 = re.compile(r"^\s*99\b|ex(?:hibit)?[-_ ]?99", re.IGNORECASE)
_LETTERHEAD = re.compile(r"^(?:ex-?99|exhibit|for immediate|\d+ )|contact|@|\d{3}.\d{4}\b", re.IGNORECASE)


def read_report(
    names: Sequence[str], filing: Filing, paragraphs: list[str]
) -> tuple[Finding, dict[str, FilingItem]]:
    """The filing with its events, which may be none, and its items. The first name is the competitor's."""
    text = "\n\n".join(paragraphs)[:_LONGEST_TEXT]
    heading = f"Form 8-K of {names[0]}, filed {wording.day(filing.filed)}"
    title = f"{heading}, items {wording.listed(filing.items)}" if filing.items else heading
    document = Document(title=title, text=text, url=filing.url, published=filing.filed, publisher=names[0])
    items = split_items(document.text.split("\n\n"), names)
    if not items and not re.search(r"\b8.K\b", text):
        raise SourceError("sent something that is not an 8-K")
    events = [_event(filing, document, claim, items) for claim in _disclosures(filing, items, document.title)]
    return Finding(document=document, events=events), items


def _without_pointers(item: FilingItem | None) -> FilingItem | None:
    """The item without its pointers to other items, or None when that leaves nothing."""
    sentences = [sentence for sentence in item.sentences if not _POINTER.search(sentence)] if item else []
    return FilingItem(sentences, item.filer) if item and sentences else None


def _disclosures(filing: Filing, items: dict[str, FilingItem], title: str) -> list[Disclosure]:
    numbers = READ_ITEMS.intersection(filing.items or items)
    bought = {"2.01", "5.01"} <= numbers
    covered = set(_FOLLOW_FROM_BEING_BOUGHT) if bought else set()
    claims: list[Disclosure] = []
    for number in sorted(numbers):
        item = _without_pointers(items.get(number))
        only_points_elsewhere = number in items and not item
        if number in covered or (claims and only_points_elsewhere):
            continue
        quote = item.lead if item else title
        if number == "2.01" and bought:
            predicate = "completed a deal that changed who controls it"
            found = [Disclosure(EventType.ACQUISITION, predicate, quote, {"role": Role.TARGET})]
        elif item and (exact := _exact(number, item, filing)) is not None:
            found = exact
        elif number in _SIGNALS:
            found = [Disclosure.signal(_SIGNALS[number][0], quote, _SIGNALS[number][1])]
        else:
            continue
        claims += found
        covered.update(*(_FOLLOW_FROM.get(claim.event_type, ()) for claim in found))
    return sorted(claims, key=lambda claim: claim.event_type is EventType.MARKET_SIGNAL)


def _exact(number: str, item: FilingItem, filing: Filing) -> list[Disclosure] | None:
    """What the text says beyond the item's number. An empty list: it shows that there is no move."""
    if number == "5.02":
        return officer_changes(item, filing.filed.year)
    readers: dict[str, list[Callable[[FilingItem], Disclosure | None]]] = {
        "1.01": [deals.agreement],
        "1.02": [deals.called_off],
        "2.01": [deals.completed_deal],
        "2.02": [_results],
        "2.03": [deals.borrowing],
        "2.05": [layoff],
        "3.02": [deals.share_sale],
        "8.01": [deals.borrowing, deals.takeover],
    }
    return next(([claim] for read in readers.get(number, []) if (claim := read(item))), None)


def _results(item: FilingItem) -> Disclosure | None:
    if not (period := item.find(r"results.{0,80}?\b((?:quarter|year) ended [A-Z][a-z]+ \d\d?, \d{4})")):
        return None
    results = "preliminary results" if "preliminary" in period.string.lower() else "results"
    return Disclosure.signal(f"reported {results} for the {period[1]}", period.string, Subtype.RESULTS)


def _event(
    filing: Filing, document: Document, claim: Disclosure, items: dict[str, FilingItem]
) -> CompetitorEvent:
    leads = [item.lead for item in items.values() if claim.quote in item.sentences]
    opening = next(filter(None, map(_DATELINE.match, [claim.quote, *leads])), None)
    day = stated_day(opening[0], filing.filed) if opening else None
    # The report's own date is that of its earliest event, so a sentence about an earlier day is history.
    if filing.reported and filing.reported <= filing.filed and (day is None or day < filing.reported):
        day = filing.reported
    quotes = list(dict.fromkeys(filter(None, (claim.quote, claim.also))))
    return finding(
        document,
        *quotes,
        event_type=claim.event_type,
        date=day or filing.filed,
        date_basis=DateBasis.STATED if day else DateBasis.PUBLISHED,
        title=f"{document.publisher} {claim.predicate}",
        description=" ".join(quotes),
        confidence=0.9,
        **claim.fields,
    ).events[0]


def announcement(
    fetcher: Fetcher, page: Page, report: Document, items: dict[str, FilingItem]
) -> Document | None:
    """The attached press release, or else the item's own words."""
    prose = [item for number in sorted(_OPEN_ITEMS) if (item := _without_pointers(items.get(number)))]
    if not prose:
        return None
    url, lines = report.url, prose[-1].sentences
    if exhibit := _exhibit(page):
        release = html_paragraphs(api.get(fetcher, exhibit).text)
        if news := list(dropwhile(lambda line: line.count(" ") < 3 or _LETTERHEAD.search(line), release)):
            url, lines = exhibit, news
    title, text = lines[0][:1_000], "\n\n".join(lines[1:])[:20_000]
    return Document(title=title, text=text, url=url, published=report.published, publisher=report.publisher)


def _exhibit(page: Page) -> str | None:
    folder = urljoin(page.url, ".")
    for link in page.html().iterfind(".//a[@href]"):
        address = link.get("href", "")
        if address.startswith(folder) and address.endswith((".htm", ".html")) and address != page.url:
            row = next(link.iterancestors("tr"), link).text_content()
            if _EXHIBIT_99.search(f"{row} {address.removeprefix(folder)}"):
                return address
    return None
