"""Form D, the notice of a private sale of securities."""

import datetime as dt
import re
from typing import Any, NamedTuple

import lxml.etree

from rivalog.domain import wording
from rivalog.domain.base import one_line
from rivalog.domain.documents import Document, Finding
from rivalog.domain.errors import SourceError
from rivalog.domain.vocabulary import DateBasis, EventType, Subtype
from rivalog.sources.api_targets import day_of
from rivalog.sources.edgar import api
from rivalog.sources.edgar.api import Filing
from rivalog.sources.fetch import Fetcher
from rivalog.sources.kind import finding


class Offering(NamedTuple):
    issuer: str
    offered: int | None
    """None: "Indefinite"."""
    sold: int
    """Since the offering began, not since the last notice."""
    first_sale: dt.date | None
    investors: str
    is_debt: bool
    purpose: str
    """Why this is no raise of the company's own, if it is none."""
    amends: str | None
    """The accession number of the former notice, which may be empty. None for a new notice."""


def _fetch_offering(fetcher: Fetcher, filing: Filing) -> Offering:
    # The XML, without the style sheet that makes a page of it.
    xml = api.get(fetcher, re.sub(r"/xsl[^/]*/", "/", filing.url)).body
    try:
        root = lxml.etree.fromstring(xml.strip(), lxml.etree.XMLParser(resolve_entities=False))
    except lxml.etree.XMLSyntaxError:
        raise SourceError("sent something that is not a Form D") from None

    def field(*path: str) -> str:
        return one_line(root.findtext(".//" + "/".join(f"{{*}}{name}" for name in path)) or "")[:200]

    if (sold := _dollars(field("totalAmountSold"))) is None:
        raise SourceError("sent a Form D that states no amount sold")
    purpose = ""
    if field("isBusinessCombinationTransaction") == "true":
        purpose = "in connection with a business combination"
    elif field("industryGroupType") == "Pooled Investment Fund":
        purpose = "for an investment fund"
    amended = field("isAmendment") == "true" or field("submissionType") == "D/A"
    return Offering(
        issuer=field("primaryIssuer", "entityName"),
        offered=_dollars(field("totalOfferingAmount")),
        sold=sold,
        first_sale=day_of(field("dateOfFirstSale", "value")),
        investors=field("totalNumberAlreadyInvested"),
        is_debt=field("isDebtType") == "true" and field("isEquityType") != "true",
        purpose=purpose,
        amends=field("previousAccessionNumber") if amended else None,
    )


def read_notice(competitor: str, filing: Filing, filings: list[Filing], fetcher: Fetcher) -> list[Finding]:
    """An amendment is news only when it shows more sold than the former notice among `filings` did."""
    offering = _fetch_offering(fetcher, filing)
    former = next(
        (_fetch_offering(fetcher, old) for old in filings if old.accession == offering.amends), None
    )
    if offering.amends is not None and (former is None or offering.sold <= former.sold):
        return []
    offered = "Indefinite" if offering.offered is None else f"${offering.offered:,}"
    amounts = f"Total offering amount: {offered}. Total amount sold: ${offering.sold:,}."
    first_sale = wording.day(offering.first_sale) if offering.first_sale else "none given"
    facts = [amounts, f"Date of first sale: {first_sale}."]
    if offering.investors:
        facts.append(f"Investors so far: {offering.investors}.")
    document = Document(
        title=f"Form {filing.form} of {offering.issuer or competitor}, filed {wording.day(filing.filed)}",
        text="\n".join(facts),
        url=filing.url,
        published=filing.filed,
        publisher=competitor,
    )
    fields = {"event_type": EventType.MARKET_SIGNAL, "date_basis": DateBasis.PUBLISHED}
    fields |= _meaning(competitor, filing, offering, former)
    return [finding(document, amounts, description=" ".join(facts), confidence=0.95, **fields)]


def _meaning(competitor: str, filing: Filing, offering: Offering, former: Offering | None) -> dict[str, Any]:
    sold = _rounded(offering.sold)
    if not offering.sold:
        size = f"up to {_rounded(offering.offered)}" if offering.offered else "an indefinite amount"
        return {"title": f"{competitor} gave notice of a private offering of {size}, with nothing sold yet"}
    if offering.purpose:
        return {"title": f"{competitor} reported {sold} of securities sold {offering.purpose}"}
    if former and former.sold:
        before = _rounded(former.sold)
        return {"title": f"{competitor} has now sold {sold} in an earlier offering, up from {before}"}
    unsold = offering.offered and offering.offered > 1.01 * offering.sold
    whole = f" of {_rounded(offering.offered or 0)}" if unsold else ""
    kind = "debt offering" if offering.is_debt else "offering"
    fields = {
        "event_type": EventType.FUNDING,
        "title": f"{competitor} raised {sold} in a private {kind}{whole}",
        "amount": offering.sold,
        "currency": "USD",
        "subtype": Subtype.DEBT if offering.is_debt else None,
    }
    if offering.first_sale and offering.first_sale <= filing.filed:
        fields |= {"date": offering.first_sale, "date_basis": DateBasis.STATED}
    return fields


def _dollars(text: str) -> int | None:
    return int(text.partition(".")[0]) if re.fullmatch(r"\d{1,15}(?:\.\d+)?", text, re.ASCII) else None


def _rounded(dollars: int) -> str:
    """Three figures are enough for a title; the description has them all."""
    rounded = float(f"{dollars:.3g}") if dollars >= 1e6 else dollars
    return ("" if rounded == dollars else "about ") + wording.figure(rounded, "USD")
