import io

import feedparser
import pytest
from pypdf import PdfReader

from rivalog import HindsightStore, watch
from rivalog.app import battlecards as cards
from rivalog.app import delivery, review
from rivalog.domain.errors import InputError
from rivalog.reports.pdf import to_pdf
from rivalog.reports.pdf_text import as_drawn
from tests.delivery.week import DAY, TOPIC, brief, supply
from tests.factories import event


@pytest.fixture
def store(tmp_path):
    with HindsightStore(tmp_path / "store.db", encoder="off") as opened:
        yield opened


def read(pdf):
    """Each page's text, and every link."""
    pages = PdfReader(io.BytesIO(pdf)).pages
    links = [link.get_object() for page in pages for link in page.get("/Annots", [])]
    return [" ".join(page.extract_text().split()) for page in pages], links


def test_a_briefing_has_its_claims_timeline_links_and_page_numbers(store):
    supply(store)
    first = brief(store)
    review.add_note(store, first.id, "Worth a call", author="Dana")
    pages, links = read(to_pdf(review.reissue(store, first.id)))
    for words in ("Acme raised $200M in a Series C", "Solid dots are new", "Note from Dana: Worth a call"):
        assert words in pages[0]
    assert all(f"Page {n} of {len(pages)}" in page for n, page in enumerate(pages, 1))
    assert {link["/A"]["/URI"] for link in links if "/A" in link} == {"https://acme.example/round"}
    assert sum("/Dest" in link for link in links) >= len(first.claims)


def test_a_quiet_briefing_and_no_cards_still_make_a_page(store):
    supply(store)
    brief(store)
    assert "No new moves" in read(to_pdf(brief(store, "2026-03-13")))[0][0]
    assert "no competitor" in read(to_pdf([]))[0][0]


def test_any_script_and_any_markup_is_set_as_text(store):
    title = 'Łódź Москва Αθήνα Việt ไทย 東京のチーム 서울 ₹5 → 🚀 ሀ <img src="x.png"/> &amp;'
    store.store_event(event(title, evidence_urls=["javascript:alert(1)"]))
    [page], links = read(to_pdf(brief(store)))
    for word in (
        "Łódź Москва Αθήνα Việt",
        "ไทย",
        "東京のチーム",
        "서울",
        "₹5",
        "→",
        "[U+1200]",
        "<img",
        "&amp;",
    ):
        assert word in page
    assert not any("/A" in link for link in links)


def test_hebrew_and_arabic_are_turned_and_joined():
    assert as_drawn("Acme שלום רב v2") == "Acme בר םולש v2"
    assert as_drawn("שלום 2.10 רב") == "בר 2.10 םולש"
    assert as_drawn("بيت") == "\ufe96\ufef4\ufe91"


def test_each_card_is_one_page_unless_its_notes_cannot_fit(store):
    supply(store)
    for number in range(12):
        cards.add_note(store, "Acme", "win", f"Reason {number}: " + "plain words " * 8, as_of=DAY)
    pages, _ = read(to_pdf(cards.battlecards(store, DAY)))
    assert len(pages) == 2 and "Reason 11" in pages[0] and "Birchly: battlecard" in pages[1]
    for number in range(12):
        cards.add_note(store, "Acme", "objection", f"Doubt {number}", answer="w" * 2_000, as_of=DAY)
    pages, _ = read(to_pdf([cards.battlecard(store, "Acme", DAY)]))
    assert len(pages) > 2 and all(f"Doubt {number} " in " ".join(pages) for number in range(12))


def test_the_feed_is_atom_and_a_correction_keeps_its_entry(store):
    round_, *_ = supply(store)
    before = feedparser.parse(delivery.atom_feed(store))
    assert (before.version, before.bozo, len(before.entries)) == ("atom10", False, 3)
    assert before.entries[2].link == "https://acme.example/round"
    store.correct_event(round_.id, amount=20e6)
    after = feedparser.parse(delivery.atom_feed(store))
    assert [entry.id for entry in after.entries] == [entry.id for entry in before.entries]
    assert after.entries[2].title == "Acme raised $20M in a Series C"


def test_the_feed_can_be_narrowed(store):
    supply(store)
    watch(TOPIC, "Acme", store=store)

    def count(**wanted):
        return len(feedparser.parse(delivery.atom_feed(store, **wanted)).entries)

    assert count(topic=TOPIC) == count(as_of="2026-03-03") == 2
    assert count(event_type="funding") == count(competitor="birchly") == count(limit=1) == 1
    assert count(topic=TOPIC, competitor="Birchly") == 0
    with pytest.raises(InputError):
        count(limit=0)


def test_outside_text_cannot_break_the_feed(store):
    store.store_event(event("</title><script> \uffff ]]>", evidence_urls=["javascript:alert(1)"]))
    atom = delivery.atom_feed(store)
    assert not feedparser.parse(atom).bozo
    assert b"<script>" not in atom and b"javascript:" not in atom
