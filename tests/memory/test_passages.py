"""Every document read is cut into passages, which are found by keywords and by meaning."""

import datetime as dt

from hypothesis import given
from hypothesis import strategies as st

from rivalog import Document, HindsightStore
from rivalog.app import transfer
from rivalog.domain.briefing import Briefing, Claim, Section
from rivalog.domain.passages import QUOTE_LENGTH
from rivalog.domain.watchlist import Competitor, Topic, Watch
from rivalog.memory.search.passages import PassageFilter
from rivalog.pipeline.citations import check_citations
from rivalog.reports.html import to_html
from rivalog.reports.markdown import to_markdown
from tests.factories import keep, post, split_passages

DAY = dt.date(2026, 6, 1)
NOTES = post(
    "March notes 🚀",
    "## Larger machines\n\nA machine can now have 64 cores.\n\n```\nacme resize --zebra\n```\n\n"
    "## Invoices\n\nYou can pay by bank transfer.",
)
ESSAY = post("Our offsite", "We hiked up a volcano and ate well.", "2026-04-02", "Globex")


def quotes(passages):
    return [passage.quote for passage in passages]


def test_a_passage_stays_under_its_heading_and_leaves_code_out():
    assert [(each.heading, each.quote) for each in split_passages(NOTES)] == [
        ("Larger machines", "March notes 🚀\n\n## Larger machines\n\nA machine can now have 64 cores."),
        ("Invoices", "Invoices\n\nYou can pay by bank transfer."),
    ]


@given(st.lists(st.sampled_from(["## ", "- ", "| ", "\n", "\n\n", "Word. ", "long " * 90, "é" * 700, ":"])))
def test_any_text_gives_short_quotes_that_stand_in_it(parts):
    document = Document(title="Title", text="".join(parts))
    for quote in quotes(split_passages(document)):
        assert quote in document.snapshot and 0 < len(quote) <= QUOTE_LENGTH


def test_passages_are_found_within_a_competitor_and_a_day(any_store, encoder):
    keep(any_store, NOTES, ESSAY)
    index = any_store.passages
    assert index.encode(encoder, seconds=0) == 3 and index.encode(encoder) == 0
    (found,) = index.by_keywords(["cores"], PassageFilter(DAY), 5)
    assert found == split_passages(NOTES)[0]
    (vector,) = encoder.encode(["climbing a mountain"])
    assert "volcano" in quotes(index.by_meaning(vector, PassageFilter(DAY), 1))[0]
    for scope in (PassageFilter(DAY, ["Acme"]), PassageFilter(dt.date(2026, 4, 1))):
        assert {each.competitor for each in index.by_meaning(vector, scope, 9)} == {"Acme"}
        assert index.by_keywords(["volcano"], scope, 5) == {}


def test_a_topics_documents_come_back_as_they_were_read(any_store):
    keep(any_store, ESSAY, NOTES)
    any_store.watchlists.add(Topic(name="widgets", watches=[Watch(competitor=Competitor(name="Acme"))]), DAY)
    assert any_store.get_documents("widgets", as_of=DAY) == [NOTES]
    assert any_store.get_documents(as_of=DAY) == [NOTES, ESSAY]
    assert any_store.get_documents("widgets", as_of="2026-03-01") == []


def test_forget_erases_passages_from_the_file(store, encoder):
    keep(store, NOTES, ESSAY)
    store.passages.encode(encoder)
    store.forget("Globex")
    assert "volcano" not in str(
        store.passages.by_meaning(encoder.encode(["volcano"])[0], PassageFilter(DAY), 9)
    )
    assert not any(b"volcano" in file.read_bytes() for file in store.database.path.parent.iterdir())


def test_a_restored_store_finds_its_passages(any_store, tmp_path):
    with HindsightStore(tmp_path / "first.db") as first:
        keep(first, NOTES)
        transfer.back_up(first, tmp_path / "copy")
    transfer.restore(any_store, tmp_path / "copy")
    assert quotes(any_store.passages.by_keywords(["bank"], PassageFilter(DAY), 5)) == quotes(
        split_passages(NOTES)[1:]
    )


def test_a_claim_may_cite_a_passage_that_its_source_bears(store):
    keep(store, NOTES)
    said = NOTES.passage("A machine can now have 64 cores.")
    true = Claim(text="Acme has large machines.", passages=[said], quote="64 cores")
    altered = Claim(text="Acme has huge machines.", passages=[said.narrowed("It has 640 cores.")])
    sections = [Section(title="Acme", claims=[true, altered])]
    checked = check_citations(store, sections, DAY)
    assert checked.sections[0].claims == [true] and "not in the stored source" in checked.faults[0]
    assert not check_citations(store, sections, dt.date(2026, 3, 1)).sections
    briefing = Briefing(topic="widgets", as_of=DAY, status="complete", engine="x", sections=checked.sections)
    assert "Acme has large machines. [1]" in to_markdown(briefing)
    assert NOTES.url in to_markdown(briefing) and NOTES.url in to_html(briefing)
