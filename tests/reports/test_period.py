"""The period in review: what it says, and that every format holds it."""

import io
import json

import docx
import lxml.html
import openpyxl
import pptx
import pypdf
import pytest
from markdown_it import MarkdownIt

from rivalog import HindsightStore, InputError, Prediction, render_report, report, track, watch
from tests.factories import event
from tests.market import TOPIC, Web

SSO = ("Introducing single sign-on", "Today we are launching single sign-on for every workspace.")
QUARTER = {"since": "2026-03-01", "as_of": "2026-03-31"}


@pytest.fixture(scope="module")
def market(tmp_path_factory):
    path = tmp_path_factory.mktemp("period") / "store.db"
    with Web("Ourco", "Acme", "Birchly") as web, HindsightStore(path) as store:
        watch(TOPIC, "Ourco", store=store, own=True)
        track(store, TOPIC, ["single sign-on", "audit logs", "webhooks"])
        web.post("Ourco", "2025-09-02", *SSO)
        web.post(
            "Ourco", "2026-03-10", "Introducing webhooks", "Today we are launching webhooks for everyone."
        )
        web.post("Acme", "2026-03-03", SSO[0], "Today we are launching single sign-on for all teams.")
        web.post("Birchly", "2026-03-04", "Introducing audit logs", "Today we are launching audit logs.")
        web.post("Birchly", "2026-03-05", "Polls are coming soon", "We plan to release Polls in June.")
        web.price("Ourco", "2026-01-01", Team=25, Business=55)
        web.price("Acme", "2026-01-01", Team=20, Business=60)
        web.price("Acme", "2026-03-09", Team=30, Business=60)
        web.brief(store, "2026-02-27")
        hire = store.store_event(event("Acme hires a CFO", "hiring", "2026-02-10"))
        guess = {"competitor": "Acme", "event_type": "funding", "probability": 0.2, "deadline": "2026-03-20"}
        store.add_prediction(
            Prediction(statement="Acme will raise money.", event_ids=[hire.id], **guess), as_of="2026-02-27"
        )
        web.brief(store, "2026-03-31")
        yield store


def rows(found, title):
    (chapter,) = (each for each in found.chapters if each.title.startswith(title))
    return [[cell.text for cell in row] for row in chapter.rows]


def text_of(content, format):
    file = io.BytesIO(content)
    if format == "pptx":
        pieces = [t.text for slide in pptx.Presentation(file).slides for t in slide.element.xpath("//a:t")]
    elif format == "docx":
        pieces = [t.text for t in docx.Document(file).element.xpath("//w:t")]
    elif format == "pdf":
        pieces = [page.extract_text() for page in pypdf.PdfReader(file).pages]
    else:
        page = MarkdownIt().enable("table").render(content.decode()) if format == "md" else content.decode()
        pieces = lxml.html.fromstring(page).itertext()
    return " ".join(" ".join(pieces).split())


def test_our_moves_are_never_among_the_things_that_mattered(market):
    found = report(market, TOPIC, **QUARTER)
    told = [claim.text for claim in found.chapters[0].claims]
    assert "Acme raised the price of Team by 50%" in " ".join(told)
    assert any(text.startswith("This closes a gap") for text in told)
    assert not any("webhooks" in text for text in told)
    assert "Ourco" not in [name for each in found.chapters[1:3] for name in (each.title, *each.header)]


def test_prices_stand_before_and_after(market):
    found = report(market, TOPIC, **QUARTER)
    [[who, _, what, before, after]] = rows(found, "Prices before")
    assert (who, what, before[:3], after[:3]) == ("Acme", "Team", "$20", "$30")
    _, first, last = next(row for row in rows(found, "Plans, side") if row[0] == "Acme")
    assert ("$20" in first, "$30" in first, "$30" in last) == (True, False, True)


def test_silence_on_our_pages_is_no_loss(market):
    ground = rows(report(market, TOPIC, **QUARTER), "Where we gained")
    assert ["To check", "Audit logs: now available at Birchly. Our own pages do not mention it."] in ground
    assert ["Gained", "Webhooks: now available at Ourco. No rival is known to have it."] in ground
    assert [side for side, why in ground if "more than our Team" in why] == ["Gained"]
    assert [side for side, why in ground if "single sign-on" in why.lower()] == ["Lost"]


def test_promises_and_predictions_are_held_to_account(market):
    found = report(market, TOPIC, **QUARTER)
    assert [(row[0], row[3]) for row in rows(found, "What rivals promised")] == [("Birchly", "open")]
    assert ["Acme will raise money.", "20%", "did not come true"] in rows(found, "Our own track")


def test_the_period_ends_where_it_is_told_to(market):
    found = report(market, TOPIC, until="2026-03-03", **QUARTER)
    assert rows(found, "What changed") == [
        ["Single sign-on", "Acme", "not known", "available since 3 March 2026"]
    ]
    assert {each.competitor for each in found.events} == {"Acme"}
    with pytest.raises(InputError, match="after its end"):
        report(market, TOPIC, "2026-04-01", as_of="2026-03-31")


def test_launches_gather_under_their_subject_with_no_own_company(store):
    watch(TOPIC, "Acme", store=store)
    subjects = ["Voice rooms", "Voice notes", "Voice search", "Chat AI recap", "Chat AI drafts"]
    store.store_events([event(f"Acme launches {each}", subject=each) for each in subjects], merge=False)
    found = report(store, TOPIC, **QUARTER)
    assert [row[0] for row in rows(found, "Acme: ")] == ["Voice", "AI"]
    assert "standing" not in [each.kind for each in found.chapters]


@pytest.mark.parametrize("format", ["pptx", "docx", "pdf", "html", "md"])
def test_every_format_has_the_same_words_and_numbers(market, format):
    found = report(market, TOPIC, **QUARTER)
    text = text_of(render_report(found, format), format)
    assert all(each.title in text for each in found.chapters)
    assert f"{found.chapters[0].claims[0].text} [1" in text.replace("[ ", "[")
    assert SSO[0] in text.rpartition("Sources")[2]


@pytest.mark.parametrize("format", ["pptx", "docx", "pdf", "html", "md"])
def test_an_empty_period_says_so_and_names_what_was_not_read(store, format):
    watch(TOPIC, "Acme", store=store)
    text = text_of(render_report(report(store, TOPIC, **QUARTER), format), format)
    assert "No move by a rival is on record" in text and "No watched source of Acme was read" in text


def test_a_source_that_stopped_being_read_is_named(market):
    assert (
        "Not every source of Ourco, Acme"
        in report(market, TOPIC, "2026-03-01", as_of="2026-04-30").notices[0]
    )


@pytest.mark.parametrize("format", ["pptx", "docx", "pdf", "html", "md"])
def test_a_rivals_text_stays_text(store, format):
    name, title = "=SUM(1,2)", "<b>Big</b> | [x](javascript:y) & {{ 7*7 }}"
    watch(TOPIC, name, store=store)
    store.store_event(event(f"{title} \uffff", competitor=name, evidence_urls=["javascript:alert(1)"]))
    content = render_report(report(store, TOPIC, **QUARTER), format)
    assert title in text_of(content, format)
    if format == "pptx":
        deck = pptx.Presentation(io.BytesIO(content))
        (chart,) = (shape.chart for slide in deck.slides for shape in slide.shapes if shape.has_chart)
        cell = openpyxl.load_workbook(io.BytesIO(chart.part.chart_workbook.xlsx_part.blob)).active["B1"]
        assert (cell.value.strip(), cell.data_type) == (name, "s")
        assert not any(rel.is_external for slide in deck.slides for rel in slide.part.rels.values())


def test_what_does_not_fit_a_slide_goes_on_to_the_next(store):
    watch(TOPIC, "Acme", store=store)
    titles = [f"Plan {n} {'界' * 100 if n % 2 else 'has wholly new terms ' * 9}".strip() for n in range(40)]
    store.store_events([event(title, "pricing_change") for title in titles], merge=False)
    found = report(store, TOPIC, **QUARTER)
    assert found.chapters[0].title == "The one thing that mattered"  # one day's new pricing
    content = render_report(found, "pptx")
    deck = pptx.Presentation(io.BytesIO(content))
    tables = [shape.table for slide in deck.slides for shape in slide.shapes if shape.has_table]
    assert all(title in text_of(content, "pptx") for title in titles)
    assert max(len(table.rows) for table in tables) <= 12  # two lines each, at 12 points
    for shape in (shape for slide in deck.slides for shape in slide.shapes):
        assert shape.top + shape.height <= deck.slide_height and shape.left + shape.width <= deck.slide_width


def test_json_holds_every_cited_event(market):
    found = json.loads(render_report(report(market, TOPIC, **QUARTER), "json"))
    cited = {id_ for claim in found["chapters"][0]["claims"] for id_ in claim["event_ids"]}
    assert cited and cited <= {each["id"] for each in found["events"]}
