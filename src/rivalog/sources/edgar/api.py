"""Asking EDGAR for a company's filings."""

import datetime as dt
import re
from dataclasses import dataclass
from urllib.parse import quote, urljoin, urlsplit

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from rivalog.domain.base import Line
from rivalog.domain.errors import SourceError
from rivalog.sources.api_targets import parse_reply
from rivalog.sources.fetch import Fetcher, FetchError, Page
from rivalog.sources.urls import is_url, origin

_SECONDS_BETWEEN_REQUESTS = 0.25  # two hosts share a ceiling of ten a second


class BlockedError(SourceError):
    """The SEC turned us away. Asking again prolongs it."""


@dataclass(frozen=True)
class Filing:
    accession: str
    form: str
    filed: dt.date
    reported: dt.date | None
    """The day of the earliest event that an 8-K reports."""
    items: tuple[str, ...]
    url: str


class _Reply(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class _Columns(_Reply):
    accession_number: list[Line]
    form: list[Line]
    filing_date: list[dt.date]
    report_date: list[str | None] = Field(default_factory=list)
    items: list[str | None] = Field(default_factory=list)
    primary_document: list[str | None] = Field(default_factory=list)


class _OlderPage(_Reply):
    name: str = Field(pattern=r"^[\w.-]+$")
    filing_to: dt.date


class _Filings(_Reply):
    recent: _Columns
    files: list[_OlderPage] = Field(default_factory=list)


class _Submissions(_Reply):
    cik: int
    name: Line = ""
    filings: _Filings


class _Ticker(BaseModel):
    cik_str: int
    ticker: str


@dataclass(frozen=True)
class Index:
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
            raise BlockedError(
                f"{error}, as the SEC does after too many requests or to an unknown contact"
            ) from None
        raise


def find_cik(fetcher: Fetcher, ticker: str) -> int:
    page = get(fetcher, f"{fetcher.settings.url('edgar')}/files/company_tickers.json")
    for company in parse_reply(page, dict[str, _Ticker], "the SEC's list of tickers").values():
        if company.ticker.upper() == ticker.replace(".", "-"):
            return company.cik_str
    raise SourceError(f"knows no ticker {ticker}. For a company that is not listed, give its CIK number")


def read_index(fetcher: Fetcher, target: str, as_of: dt.date, back_to: dt.date) -> Index:
    """The filings of a CIK or of a submissions address, with older pages as far as `back_to`."""
    settings = fetcher.settings
    url = target if is_url(target) else f"{settings.url('edgar_data')}/submissions/CIK{target:0>10}.json"
    try:
        page = get(fetcher, url)
    except FetchError as error:
        if error.status == 404:
            raise SourceError("answered 404: there is no filer with this CIK") from None
        raise
    company = parse_reply(page, _Submissions, "a list of EDGAR submissions")
    tables = [company.filings.recent] + [
        parse_reply(get(fetcher, urljoin(url, older.name)), _Columns, "a list of EDGAR submissions")
        for older in company.filings.files
        if older.filing_to >= back_to
    ]
    # A mirror of the index holds its own documents.
    official = not is_url(target) or origin(url) == "https://data.sec.gov"
    site = settings.url("edgar") if official else origin(url)
    folder = f"{site}/Archives/edgar/data/{company.cik}"
    filings = [filing for table in tables for filing in _rows(table, folder)]
    return Index(
        name=company.name,
        url=f"{site}/edgar/browse/?CIK={company.cik}" if official else url,
        day=page.day(as_of),
        filings=sorted(filings, key=lambda filing: (filing.filed, filing.accession)),
    )


def _rows(table: _Columns, folder: str) -> list[Filing]:
    blank: list[str | None] = [None] * len(table.accession_number)
    columns = zip(
        table.accession_number,
        table.form,
        table.filing_date,
        zip(table.report_date or blank, table.items or blank, table.primary_document or blank, strict=True),
        strict=True,
    )
    try:
        rows = list(columns)
    except ValueError:
        raise SourceError("sent a list of filings whose columns differ in length") from None
    return [
        Filing(
            accession=accession,
            form=form,
            filed=filed,
            reported=_day(reported or ""),
            items=tuple(re.findall(r"\d\.\d\d", items or "")),
            url=f"{folder}/{quote(accession.replace('-', ''))}/{quote(document or f'{accession}.txt')}",
        )
        for accession, form, filed, (reported, items, document) in rows
    ]


def _day(text: str) -> dt.date | None:
    try:
        return dt.date.fromisoformat(text)
    except ValueError:
        return None
