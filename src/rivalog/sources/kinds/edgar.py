"""A company's 8-K reports and Form D notices at the SEC."""

import re

from pydantic import Field

from rivalog.domain import wording
from rivalog.domain.base import Day, Model, days_before
from rivalog.domain.errors import SourceError
from rivalog.domain.names import without_legal_suffix
from rivalog.domain.vocabulary import EventType
from rivalog.sources.api_targets import usual_target
from rivalog.sources.edgar import api, eight_k, form_d
from rivalog.sources.edgar.api import Filing, FilingIndex
from rivalog.sources.fetch import Fetcher
from rivalog.sources.fetch.errors import TooSlowError
from rivalog.sources.html.text import html_paragraphs
from rivalog.sources.kind import Reading, SourceKind, Visit
from rivalog.sources.urls import is_url

_RECENT_DAYS = 90
_DAYS_OF_RETRIES = 30
_MOST_FILINGS = 200


class _EdgarState(Model):
    cik: int | None = None
    """What the ticker stood for."""
    read_from: Day | None = None
    """Where the next visit starts: early enough for every filing that is still owed."""
    failing_since: dict[str, Day] = Field(default_factory=dict)


def _check_target(target: str) -> str:
    usual = usual_target(
        target,
        short=r"(?i:CIK ?)?0*[1-9][0-9]{0,9}|[A-Za-z]{1,5}(?:[.-][A-Za-z]{1,2})?",
        public=r"sec\.gov/(?:\S*[?&]CIK=|Archives/edgar/data/)(\d{1,10}|[a-z]{1,5})(?:[&/#]\S*)?",
        expected="a filer at the SEC. Give its ticker, its CIK number or the address of its EDGAR page",
    )
    return usual if is_url(usual) else re.sub(r"^(?:CIK ?)?0*(?=\d)", "", usual.upper())


def _read(visit: Visit, fetcher: Fetcher) -> Reading:
    target, state = _check_target(visit.source.target), _EdgarState.model_validate(visit.state)
    cik = None if is_url(target) or target.isdigit() else state.cik or api.find_cik(fetcher, target)
    start = state.read_from or days_before(visit.as_of, _RECENT_DAYS)
    start = min(start, visit.since or start)
    index = api.read_index(fetcher, str(cik or target), visit.as_of, start)

    new = [filing for filing in index.filings if filing.filed >= start and filing.accession not in visit.seen]
    wanted = [filing for filing in new if _may_hold_news(filing)]
    reading = Reading(url=index.url, covers_from=start, unchanged=not wanted)
    failing = {}
    for filing, cause in reversed(_read_filings(visit, fetcher, index, wanted[-_MOST_FILINGS:], reading)):
        failing[filing.accession] = since = state.failing_since.get(filing.accession, index.day)
        then = "it will be tried again"
        if (index.day - since).days >= _DAYS_OF_RETRIES:
            then = "it will not be tried again"
            reading.seen.add(filing.accession)
        what = f"the Form {filing.form} filed on {wording.day(filing.filed)}"
        reading.gaps.append(f"{what} was not read (EDGAR {cause}); {then}")
    owed = [filing for filing in wanted if filing.accession not in reading.seen]
    if untried := sum(filing.accession not in failing for filing in owed):
        reading.gaps.append(f"{wording.counted(untried, 'older filing')} will be read in the next run")
    if foreign := {filing.accession for filing in new if filing.form == "6-K"}:
        reports = wording.counted(len(foreign), "6-K report")
        reading.gaps.append(f"{reports} not read: rivalog reads only 8-K and Form D")
        reading.seen |= foreign

    if owed:
        reading.covers_from = days_before(owed[-1].filed, -1)
    # A week's overlap, since a filing can be listed some days after its date.
    read_from = min([max(start, days_before(index.day, 7)), *(filing.filed for filing in owed)])
    reading.state = _EdgarState(cik=cik, read_from=read_from, failing_since=failing).model_dump(mode="json")
    count = wording.counted(len(wanted) - len(owed), "new filing")
    reading.detail = f"{index.name}: {count} read" if index.name else f"{count} read"
    return reading


def _may_hold_news(filing: Filing) -> bool:
    if filing.form == "8-K":
        return not filing.items or not eight_k.READ_ITEMS.isdisjoint(filing.items)
    return filing.form in ("D", "D/A")


def _read_filings(
    visit: Visit, fetcher: Fetcher, index: FilingIndex, filings: list[Filing], reading: Reading
) -> list[tuple[Filing, SourceError]]:
    """Reads the newest first, adds them to the reading in their order, and returns those that failed."""
    failures, names = [], [*visit.competitor.names, without_legal_suffix(index.name)]
    for filing in reversed(filings):
        try:
            if filing.form == "8-K":
                page = api.get(fetcher, filing.url)
                finding, items = eight_k.read_report(names, filing, html_paragraphs(page.text))
                if finding.events:
                    reading.findings.insert(0, finding)
                elif document := eight_k.announcement(fetcher, page, finding.document, items):
                    reading.documents.insert(0, document)
            else:
                reading.findings[:0] = form_d.read_notice(names[0], filing, index.filings, fetcher)
            reading.seen.add(filing.accession)
        except SourceError as error:
            failures.append((filing, error))
            if isinstance(error, api.BlockedError | TooSlowError):
                break
    return failures


_EVENT_TYPES = frozenset(map(EventType, ("acquisition", "funding", "hiring", "partnership", "market_signal")))
EDGAR = SourceKind("8-K reports and Form D notices at the SEC", _read, _check_target, _EVENT_TYPES)
