import datetime as dt

import pytest

from rivalog.domain.errors import SourceError
from rivalog.sources.edgar import api
from rivalog.sources.fetch import Fetcher
from rivalog.sources.settings import SourceSettings

INDEX = "/submissions/CIK0000000042.json"
BREACH = """<html><div style="display: none">Item 2.05 hidden tagging of the cover page</div><p>FORM 8-K</p>
<table><tr><td><p>Item&#160;1.05</p></td><td><p>Material Cybersecurity Incidents.</p></td></tr></table>
<p>On February 18, 2025, the <b>Company</b> found an intruder
in its network.</p></html>"""


def form_d(sold, offered="Indefinite", amends=None, extra=""):
    previous = f"<isAmendment>true</isAmendment><previousAccessionNumber>{amends}</previousAccessionNumber>"
    return f"""
<?xml version="1.0"?><edgarSubmission><primaryIssuer><entityName>Acme, Inc.</entityName></primaryIssuer>
<offeringData>{previous if amends else ""}<dateOfFirstSale><value>2025-02-07</value></dateOfFirstSale>{extra}
<totalOfferingAmount>{offered}</totalOfferingAmount><totalAmountSold>{sold}</totalAmountSold>
</offeringData></edgarSubmission>"""


def columns(service, filings):
    """Each filing is (number, form, day, items, reply)."""
    for number, _, _, _, reply in filings:
        service.pages[f"/Archives/edgar/data/42/4225{number}/main"] = reply
    return {
        "accessionNumber": [f"42-25-{filing[0]}" for filing in filings],
        "form": [filing[1] for filing in filings],
        "filingDate": [filing[2] for filing in filings],
        "reportDate": [""] * len(filings),
        "items": [filing[3] for filing in filings],
        "primaryDocument": ["main" if filing[1] == "8-K" else "xslFormDX01/main" for filing in filings],
    }


def file(service, *filings, files=()):
    recent = columns(service, filings)
    service.pages[INDEX] = {
        "cik": "0000000042",
        "name": "Acme, Inc.",
        "filings": {"recent": recent, "files": files},
    }


@pytest.fixture
def filer(watch):
    return watch("edgar", "42")


def test_only_recent_filings_that_may_hold_news_are_fetched_and_only_once(service, filer):
    file(
        service,
        (4, "4", "2025-02-25", "", 500),
        (3, "8-K", "2025-02-24", "5.07,9.01", 500),
        (2, "8-K", "2025-02-20", "1.05", BREACH),
        (1, "8-K", "2024-06-01", "1.05", 500),
    )
    [event] = filer.read()
    assert event.evidence[0].quote == "On February 18, 2025, the Company found an intruder in its network."
    assert (event.date, event.evidence[0].published) == (dt.date(2025, 2, 18), dt.date(2025, 2, 20))
    assert (filer.reading.gaps, filer.reading.covers_from) == ([], dt.date(2024, 12, 3))
    assert filer.read(after=1) == []
    assert filer.reading.unchanged
    assert len(service.requests) == 3


def test_backfill_reads_the_older_pages_it_needs(service, filer):
    files = [
        {"name": "older.json", "filingTo": "2024-06-01"},
        {"name": "oldest.json", "filingTo": "2019-01-01"},
    ]
    file(service, files=files)
    service.pages["/submissions/older.json"] = columns(service, [(1, "8-K", "2024-06-01", "1.05", BREACH)])
    assert filer.read() == []
    [event] = filer.read(since=dt.date(2024, 1, 1))
    assert (event.date, event.date_basis) == (dt.date(2024, 6, 1), "published")


@pytest.mark.parametrize("reply", [404, 429, "<html>Please try later</html>"])
def test_a_filing_that_cannot_be_read_is_a_gap_and_is_retried(service, filer, reply):
    file(service, (1, "8-K", "2024-12-10", "1.05", reply))
    assert filer.read() == []
    assert "8-K filed on 10 December 2024 was not read" in filer.reading.gaps[0]
    assert filer.reading.covers_from == dt.date(2024, 12, 11)
    file(service, (1, "8-K", "2024-12-10", "1.05", BREACH))
    assert len(filer.read(after=20)) == 1


def test_retries_end_with_a_last_notice(service, filer):
    file(service, (1, "8-K", "2025-02-20", "1.05", 404))
    filer.read()
    filer.read(after=30)
    assert "will not be tried again" in filer.reading.gaps[0]
    filer.read(after=1)
    assert filer.reading.gaps == []


def test_once_blocked_nothing_more_is_asked(service, filer):
    file(service, (2, "8-K", "2025-02-21", "1.05", 403), (1, "8-K", "2025-02-20", "1.05", BREACH))
    assert filer.read() == []
    assert len(service.requests) == len(filer.reading.gaps) == 2


def test_an_open_item_hands_its_press_release_to_the_extractor(service, filer):
    report = """<p>Item 7.01 Regulation FD Disclosure.</p><p>The Company issued a press release today.</p>
    <p>Item 9.01 Exhibits</p>
    <table><tr><td>99.1</td><td><a href="pr.htm">Press release</a></td></tr></table>"""
    file(service, (1, "8-K", "2025-02-20", "7.01,9.01", report))
    release = "<p>Exhibit 99.1</p><p>Acme Launches Widget Cloud</p><p>It is available today.</p>"
    service.pages["/Archives/edgar/data/42/42251/pr.htm"] = release
    assert filer.read() == []
    [document] = filer.reading.documents
    assert (document.title, document.text) == ("Acme Launches Widget Cloud", "It is available today.")
    assert (document.publisher, document.published) == ("Acme", dt.date(2025, 2, 20))


@pytest.mark.parametrize(
    ("notice", "event_type", "amount", "title"),
    [
        (form_d(12_000_000), "funding", 12e6, "raised $12M in a private offering"),
        (form_d(4_999_990, 8_000_000), "funding", 4_999_990, "raised about $5M in a private offering of $8M"),
        (
            form_d(900, extra="<isDebtType>true</isDebtType>"),
            "funding",
            900,
            "raised $900 in a private debt offering",
        ),
        (
            form_d(0),
            "market_signal",
            None,
            "gave notice of a private offering of an indefinite amount, with nothing sold yet",
        ),
        (
            form_d(
                7_000_000, extra="<isBusinessCombinationTransaction>true</isBusinessCombinationTransaction>"
            ),
            "market_signal",
            None,
            "reported $7M of securities sold in connection with a business combination",
        ),
    ],
)
def test_form_d(service, filer, notice, event_type, amount, title):
    file(service, (1, "D", "2025-02-20", "06b", notice))
    [event] = filer.read()
    assert (event.event_type, event.amount, event.title) == (event_type, amount, f"Acme {title}")
    assert event.date == dt.date(2025, 2, 7 if event_type == "funding" else 20)


@pytest.mark.parametrize(
    ("sold_before", "types"), [(9_000_000, []), (5_000_000, ["market_signal"]), (0, ["funding"])]
)
def test_an_amendment_is_not_a_new_round(service, filer, sold_before, types):
    amendment = (2, "D/A", "2025-02-20", "", form_d(9_000_000, amends="42-25-1"))
    file(service, amendment, (1, "D", "2024-02-20", "", form_d(sold_before)))
    assert [event.event_type for event in filer.read()] == types


def test_a_foreign_filer_is_not_taken_for_a_quiet_one(service, filer):
    file(service, (1, "6-K", "2025-02-20", "", 500))
    filer.read()
    assert "6-K" in filer.reading.gaps[0]


def test_a_ticker_is_looked_up_once(service, watch):
    file(service)
    service.pages["/files/company_tickers.json"] = {"0": {"cik_str": 42, "ticker": "ACME-B", "title": "Acme"}}
    listed = watch("edgar", "acme.b")
    listed.read()
    listed.read()
    assert [request.path for request in service.requests] == ["/files/company_tickers.json", INDEX, INDEX]
    with pytest.raises(SourceError, match="no ticker NOPE"):
        watch("edgar", "NOPE").read()


def test_a_full_address_has_its_documents_on_the_same_host(service, watch):
    file(service, (1, "8-K", "2025-02-20", "1.05", BREACH))
    assert len(watch("edgar", service.url + INDEX, edgar_url=f"{service.url}/elsewhere").read()) == 1


def test_a_damaged_index_is_a_failure(service, filer):
    file(service, (1, "8-K", "2025-02-20", "1.05", BREACH))
    service.pages[INDEX]["filings"]["recent"]["form"] = []
    with pytest.raises(SourceError, match="differ in length"):
        filer.read()


def test_the_real_service_is_not_asked_without_a_contact():
    class Unplugged(Fetcher):
        def get(self, url, **options):
            pytest.fail(f"asked {url}")

    with Unplugged(SourceSettings()) as fetcher, pytest.raises(SourceError, match="RIVALOG_CONTACT"):
        api.find_cik(fetcher, "ACME")
