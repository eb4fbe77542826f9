"""Asking EDGAR for a company's filings."""

import datetime as dt
import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple
from urllib.parse import quote, urljoin, urlsplit

from pydantic import AliasPath, BaseModel, Field
from pydantic.alias_generators import to_camel

from rivalog.domain.base import Line
from rivalog.domain.errors import SourceError
from rivalog.sources.api_targets import day_of, explained, parse_reply
from rivalog.sources.fetch import Fetcher, FetchError, Page
from rivalog.sources.urls import is_url, origin

_SECONDS_BETWEEN_REQUESTS = 0.25  # two hosts share a ceiling of ten a second


class BlockedError(SourceError):
    """The SEC turned us away. Asking again prolongs it."""


class Filing(NamedTuple):
    accession: str
    form: str
    filed: dt.date
    reported: dt.date | None
    """The day of the earliest event that an 8-K reports."""
    items: tuple[str, ...]
    url: str


class _Columns(BaseModel, alias_generator=to_camel):
    accession_number: list[Line]
    form: list[Line]
    filing_date: list[dt.date]
    report_date: list[str | None] = []
    items: list[str | None] = []
    primary_document: list[str | None] = []


class _OlderPage(BaseModel, alias_generator=to_camel):
    name: str = Field(pattern=r"^[\w.-]+$")
    filing_to: dt.date


class _Submissions(BaseModel):
    cik: int
    name: Line = ""
    recent: _Columns = Field(validation_alias=AliasPath("filings", "recent"))
    older: list[_OlderPage] = Field([], validation_alias=AliasPath("filings", "files"))


class _Ticker(BaseModel):
    cik_str: int
    ticker: str


class FilingIndex(NamedTuple):
    name: str
    url: str
    """The address to show a reader."""
    day: dt.date
    filings: list[Filing]
    """Oldest first."""


def get(fetcher: Fetcher, url: str) -> Page:
    if f".{urlsplit(url).hostname}".endswith(".sec.gov") and "@" not in fetcher.settings.contact:
        raise SourceError(
            "needs a contact: the SEC answers nobody without one. Set RIVALOG_CONTACT to an e-mail address"
        )
    try:
        return fetcher.get(url, api=True, pace=_SECONDS_BETWEEN_REQUESTS)
    except FetchError as error:
        if error.status in (403, 429):
            fetcher.leave_alone(url, error)
            cause = f"{error}, as the SEC does after too many requests or to an unknown contact"
            raise BlockedError(cause) from None
        raise


def find_cik(fetcher: Fetcher, ticker: str) -> int:
    page = get(fetcher, f"{fetcher.settings.url('edgar')}/files/company_tickers.json")
    for company in parse_reply(page, dict[str, _Ticker], "the SEC's list of tickers").values():
        if company.ticker.upper() == ticker.replace(".", "-"):
            return company.cik_str
    raise SourceError(f"knows no ticker {ticker}. For a company that is not listed, give its CIK number")


def read_index(fetcher: Fetcher, target: str, as_of: dt.date, back_to: dt.date) -> FilingIndex:
    """The filings of a CIK or of a submissions address, with older pages as far as `back_to`."""
    settings = fetcher.settings
    url = target if is_url(target) else f"{settings.url('edgar_data')}/submissions/CIK{target:0>10}.json"
    with explained(404, "answered 404: there is no filer with this CIK"):
        page = get(fetcher, url)
    company = parse_reply(page, _Submissions, "a list of EDGAR submissions")
    tables = [company.recent] + [
        parse_reply(get(fetcher, urljoin(url, older.name)), _Columns, "a list of EDGAR submissions")
        for older in company.older
        if older.filing_to >= back_to
    ]
    # A mirror of the index holds its own documents.
    official = not is_url(target) or origin(url) == "https://data.sec.gov"
    site = settings.url("edgar") if official else origin(url)
    folder = f"{site}/Archives/edgar/data/{company.cik}"
    filings = [filing for table in tables for filing in _rows(table, folder)]
    filings.sort(key=lambda filing: (filing.filed, filing.accession))
    shown = f"{site}/edgar/browse/?CIK={company.cik}" if official else url
    return FilingIndex(company.name, shown, page.day(as_of), filings)


def _rows(table: _Columns, folder: str) -> Iterator[Filing]:
    required: list[list[Any]] = [table.accession_number, table.form, table.filing_date]
    columns = [*required, table.report_date, table.items, table.primary_document]
    if len(set(map(len, [*required, *filter(None, columns)]))) > 1:
        raise SourceError("sent a list of filings whose columns differ in length")
    for accession, form, filed, reported, items, document in zip_longest(*columns):
        url = f"{folder}/{quote(accession.replace('-', ''))}/{quote(document or f'{accession}.txt')}"
        numbers = tuple(re.findall(r"\d\.\d\d", items or ""))
        yield Filing(accession, form, filed, day_of(reported), numbers, url)
