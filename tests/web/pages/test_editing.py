"""Editing a market without the terminal: fields take what people type, and refuse in plain words."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from rivalog import Prediction, watch
from rivalog.web.pages.forms import items_in
from tests.factories import event
from tests.memory.helpers import cited


def beside(person, name):
    return " ".join(person.all(f"//label[.//*[@name='{name}'][@aria-invalid]]//*[@role='alert']"))


def test_a_competitor_is_renamed_merged_and_deleted_on_screen(store, newcomer):
    for name in ("Acem", "Acme Labs", "Hooli"):
        watch("widgets", name, store=store)
    store.store_event(event(competitor="Acem"))
    newcomer.open("/watchlist").follow("Rename, merge or delete").submit("rename", name="Hooli")
    assert (
        beside(newcomer, "name")
        == "'Hooli' already stands for Hooli. If the two are one company, merge them."
    )
    assert newcomer.submit("rename", name="Acme").all("//h1") == ["Acme"]
    assert beside(newcomer.submit("merge", into="Acme Labs"), "confirmation") == "Type “Acme” to merge it."
    assert newcomer.text.count("This cannot be undone.") == 2
    assert newcomer.submit("merge", confirmation="acme").all("//h1") == ["Acme Labs"]
    assert [each.competitor for each in store.get_history()] == ["Acme Labs"]
    assert (
        beside(newcomer.submit("erase", confirmation="yes"), "confirmation")
        == "Type “Acme Labs” to delete it."
    )
    assert "Erased" in newcomer.submit("erase", confirmation="acme labs").text
    assert ([each.name for each in store.get_competitors()], store.get_history()) == (["Hooli"], [])


def test_our_own_company_is_marked_on_screen_and_is_no_news(store, newcomer):
    watch("widgets", "Hooli", store=store)
    store.store_event(event(date=store.clock()))
    newcomer.open("/watchlist").submit("add_competitor", competitor="Acme, Globex").submit(
        "mark_own", own="acme"
    )
    assert [each.name for each in store.watchlists.get("widgets").rivals] == ["Hooli", "Globex"]
    assert "Acme (you)" in newcomer.open("/competitors").text
    assert "Acme launches Widgets" not in newcomer.open("/").text
    assert "Acme launches Widgets" not in newcomer.open("/events.atom").reply.text
    assert "Acme launches Widgets" not in newcomer.open("/events.atom", topic="widgets").reply.text
    for topic in ("", "widgets"):
        assert "Acme launches" in newcomer.open("/events.atom", competitor="Acme", topic=topic).reply.text
    newcomer.open("/watchlist").submit("mark_own", own="")
    assert "Acme launches Widgets" in newcomer.open("/").text


@pytest.mark.parametrize(
    ("typed", "amount", "currency"),
    [
        ("7.5M", 7.5e6, "EUR"),
        ("7,500,000", 7.5e6, "EUR"),
        ("7.5 million", 7.5e6, "EUR"),
        ("$2bn", 2e9, "USD"),
        ("0", 0, "EUR"),
    ],
)
def test_an_amount_is_read_as_people_type_it(store, newcomer, typed, amount, currency):
    kept = store.store_event(event("A round", "funding", amount=7e6, currency="EUR"))
    newcomer.open("/event", id=kept.id).submit("correct", amount=typed)
    assert (store.get_event(kept.id).amount, store.get_event(kept.id).currency) == (amount, currency)


def test_each_refusal_stands_beside_its_field_in_plain_words(store, newcomer):
    kept = store.store_event(event())
    for name, typed, words in [
        ("amount", "7 or so", "'7 or so' is not an amount. Write, say, 7.5M, 7,500,000 or €7.5 million."),
        ("impact_score", "11", "Give a number of 10 or less."),
        ("title", "", "This cannot be empty."),
        ("title", "x" * 1001, "This is too long. Keep it to 1,000 characters."),
        ("date", "soon", "'soon' is not a day. Write it as YYYY-MM-DD, such as 2026-01-22."),
    ]:
        newcomer.open("/event", id=kept.id).submit("correct", **{name: typed, "subject": "Widgets"})
        assert beside(newcomer, name) == newcomer.problem == words
    assert store.get_event(kept.id) == kept


def test_a_first_run_with_a_bad_value_makes_nothing(store, newcomer):
    newcomer.open("/start").submit("start", name="widgets", competitors="Acme, " + "x" * 300)
    assert beside(newcomer, "competitors") == "This is too long. Keep it to 200 characters."
    assert store.watchlists.all() == store.get_competitors() == []


@pytest.mark.parametrize(
    "items",
    [
        ["acme.example", "globex.example"],
        ["Acme, Inc.", "Globex"],
        ["https://a.example/?tags=1,2", "https://b.example"],
    ],
)
@pytest.mark.parametrize("between", [", ", ",", "; "])
def test_commas_part_names_and_sites(items, between):
    assert items_in(between.join(items)) == items


def test_a_merge_is_undone_in_one_split_and_a_second_tab_is_told(store, newcomer):
    other = event("Something new", evidence=[cited("wire"), cited("daily")])
    kept, other = store.store_events([event(evidence=[cited("own")]), other], merge=False)
    second_tab = newcomer.open("/event", id=kept.id).submit("merge", other=other.id).page
    newcomer.submit("split")
    assert (store.get_event(kept.id), store.get_event(other.id)) == (kept, other)
    newcomer.page = second_tab
    assert newcomer.submit("split", report="1").status == 400
    assert newcomer.problem.startswith("Someone changed this while you had it open")
    assert len(store.get_history()) == 2


def test_no_outcome_is_preselected_and_the_events_decide_at_once(store, newcomer):
    basis, _ = store.store_events([event(), event("Acme buys Hooli", "acquisition", "2026-03-09")])
    guess = Prediction(
        competitor="Acme",
        event_type="acquisition",
        statement="Acme will buy.",
        probability=0.5,
        deadline="2026-06-01",
        event_ids=[basis.id],
    )
    store.add_prediction(guess, as_of="2026-03-03")
    assert beside(newcomer.open("/predictions").submit("settle"), "status") == "Choose an outcome."
    newcomer.submit("settle", status="void").submit("settle", status="pending")
    assert "Came true with Acme buys Hooli" in newcomer.text


def test_a_note_keeps_its_lines_and_scripts_on_screen_and_in_print(store, newcomer):
    store.store_event(event())
    note = "Cheaper 🚀\n価格が安い"
    newcomer.open("/battlecard", name="Acme").submit("add", "win", text=note.replace("\n", "\r\n"))
    assert note in newcomer.page.xpath("//*[@class='written']/text()")
    printed = PdfReader(BytesIO(newcomer.follow("PDF").reply.content)).pages[0].extract_text()
    assert "Cheaper [rocket]\n価格が安い" in printed
    assert "rivalog " not in printed + newcomer.open("/battlecard", name="Acme").text  # no shell command


@pytest.mark.parametrize(
    "typed",
    ["http://", "https//acme.example", "htp://acme.example", "http:/acme.example", "https:acme.example"],
)
def test_a_mistyped_site_is_no_company(store, newcomer, typed):
    watch("widgets", "Hooli", store=store)
    newcomer.open("/watchlist").submit("add_competitor", competitor=typed)
    assert "is not a web address" in beside(newcomer, "competitor")
    newcomer.open("/competitor/edit", name="Hooli").submit("rename", name=typed)
    assert "is not a web address" in beside(newcomer, "name")
    assert [each.name for each in store.get_competitors()] == ["Hooli"]


@pytest.mark.parametrize("name", ["Node.js", "HTTPie", "HTTP Toolkit", "Re:amaze", "A/B Smartly", "HTTP"])
def test_an_odd_name_is_no_mistyped_site(store, name):
    assert [each.name for each in watch("widgets", name, store=store).rivals] == [name]


def test_a_misspelt_competitor_is_refused_with_the_nearest(store, newcomer):
    watch("widgets", "Mergewise", store=store)
    newcomer.open("/event", id=store.store_event(event()).id).submit("correct", competitor="Mergwise")
    assert "Did you mean Mergewise?" in beside(newcomer, "competitor")
    assert "Unknown competitor" in newcomer.submit("correct", competitor="Zzz").problem
    assert newcomer.submit("correct", competitor="mergewise").status == 200
    newcomer.open("/events/add").submit("record", title="It is hiring", competitor="Mergwise")
    assert "Did you mean Mergewise?" in beside(newcomer, "competitor")
    newcomer.submit("record", competitor="Hooli")
    assert {each.name for each in store.get_competitors()} == {"Acme", "Hooli", "Mergewise"}


def test_a_tab_left_open_on_a_merged_event_changes_nothing(store, newcomer):
    kept, other = store.store_events([event(), event("Something new")], merge=False)
    on_other = newcomer.open("/event", id=other.id).page
    on_kept = newcomer.open("/event", id=kept.id).page
    newcomer.submit("merge", other=other.id)
    newcomer.page = on_other
    assert "Someone changed this" in newcomer.submit("correct", title="Wrong").problem
    newcomer.page = on_kept
    on_kept.xpath("//form[.//*[@value='merge']]//*[@name='once']")[0].value = "another tab"
    assert "Someone changed this" in newcomer.submit("merge", other=other.id).problem
    assert [each.title for each in store.get_history()] == [kept.title]


def test_pages_speak_of_no_commands_or_schemes(reader):
    reader.open("/events", q="Did Lintelle raise money this month?")
    assert "may be missing" in reader.text and "rivalog " not in reader.text
    assert reader.follow("Check the sources").status == 200
    assert "discord://" in reader.open("/delivery").submit("add_channel", name="Ops", address="ops").problem
    reader.submit("add_channel", address="http://hooks.example/in")
    assert "Ops Webhook" in reader.text and "json" not in reader.text
