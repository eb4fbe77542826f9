"""A company's 8-K reports and Form D notices at the SEC."""

import re

from pydantic import Field

from rivalog.domain import wording
from rivalog.domain.base import Day, Model, days_before
from rivalog.domain.errors import SourceError
from rivalog.domain.names import without_legal_suffix
from rivalog.domain.vocabulary import EventType
from rivalog.sources.api_targets import target_of, usual_target
from rivalog.sources.edgar import api, eight_k, form_d
from rivalog.sources.edgar.announcements import announcement
from rivalog.sources.edgar.api import Filing, Index
from rivalog.sources.fetch import Fetcher
from rivalog.sources.fetch.errors import TooSlowError
from rivalog.sources.html.text import html_paragraphs
from rivalog.sources.kind import Reading, SourceKind, Visit
from rivalog.sources.urls import is_url

_RECENT_DAYS = 90
_DAYS_OF_RETRIES = 30
_MOST_FILINGS = 200


class _State(Model):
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
    target, state = target_of(visit, _check_target), _State.model_validate(visit.state)
    cik = None if is_url(target) or target.isdigit() else state.cik or api.find_cik(fetcher, target)
    start = state.read_from or days_before(visit.as_of, _RECENT_DAYS)
    start = min(start, visit.since or start)
    index = api.read_index(fetcher, str(cik or target), visit.as_of, start)

    new = [filing for filing in index.filings if filing.filed >= start and filing.accession not in visit.seen]
    wanted = [filing for filing in new if _may_hold_news(filing)]
    reading = Reading(url=index.url, covers_from=start, unchanged=not wanted)
    failures = _read_filings(visit, fetcher, index, wanted[::-1][:_MOST_FILINGS], reading)

    failing = {accession: state.failing_since.get(accession, index.day) for accession in failures}
    for filing in wanted:
        if filing.accession in failures:
            given_up = (index.day - failing[filing.accession]).days >= _DAYS_OF_RETRIES
            then = "it will not be tried again" if given_up else "it will be tried again"
            what = f"the Form {filing.form} filed on {wording.day(filing.filed)}"
            reading.gaps.append(f"{what} was not read (EDGAR {failures[filing.accession]}); {then}")
            reading.seen |= {filing.accession} if given_up else set()
    owed = [filing for filing in wanted if filing.accession not in reading.seen]
    if untried := sum(filing.accession not in failures for filing in owed):
        reading.gaps.append(f"{wording.counted(untried, 'older filing')} will be read in the next run")
    if foreign := {filing.accession for filing in new if filing.form == "6-K"}:
        reading.gaps.append(
            f"{wording.counted(len(foreign), '6-K report')} not read: rivalog reads only 8-K and Form D"
        )
        reading.seen |= foreign

    if owed:
        reading.covers_from = days_before(owed[-1].filed, -1)
    # A week's overlap, since a filing can be listed some days after its date.
    read_from = min([max(start, days_before(index.day, 7)), *(filing.filed for filing in owed)])
    reading.state = _State(cik=cik, read_from=read_from, failing_since=failing).model_dump(mode="json")
    reading.detail = f"{index.name}: {wording.counted(len(wanted) - len(owed), 'new filing')} read".lstrip(
        ": "
    )
    return reading


def _may_hold_news(filing: Filing) -> bool:
    if filing.form == "8-K":
        return not filing.items or not eight_k.READ_ITEMS.isdisjoint(filing.items)
    return filing.form in ("D", "D/A")


def _read_filings(
    visit: Visit, fetcher: Fetcher, index: Index, filings: list[Filing], reading: Reading
) -> dict[str, str]:
    """Adds them to the reading, and returns why each of the others failed."""
    failures = {}
    for filing in filings:
        try:
            (_read_report if filing.form == "8-K" else _read_notice)(visit, fetcher, index, filing, reading)
            reading.seen.add(filing.accession)
        except SourceError as error:
            failures[filing.accession] = str(error)
            if isinstance(error, api.BlockedError | TooSlowError):
                break
    reading.findings.reverse()
    reading.documents.reverse()
    return failures


def _read_notice(visit: Visit, fetcher: Fetcher, index: Index, filing: Filing, reading: Reading) -> None:
    def offering_of(notice: Filing) -> form_d.Offering:
        return form_d.parse_offering(api.get(fetcher, form_d.raw_url(notice)).body)

    offering = offering_of(filing)
    former = next((offering_of(other) for other in index.filings if other.accession == offering.amends), None)
    reading.findings += form_d.read_offering(visit.competitor.name, filing, offering, former)


def _read_report(visit: Visit, fetcher: Fetcher, index: Index, filing: Filing, reading: Reading) -> None:
    page = api.get(fetcher, filing.url)
    names = [*visit.competitor.names, without_legal_suffix(index.name)]
    finding, items = eight_k.read_report(names, filing, html_paragraphs(page.text))
    if finding.events:
        reading.findings.append(finding)
    elif document := announcement(fetcher, page, finding.document, items):
        reading.documents.append(document)


EDGAR = SourceKind(
    "8-K reports and Form D notices at the SEC",
    _read,
    _check_target,
    frozenset(
        {
            EventType.ACQUISITION,
            EventType.FUNDING,
            EventType.HIRING,
            EventType.PARTNERSHIP,
            EventType.MARKET_SIGNAL,
        }
    ),
)
