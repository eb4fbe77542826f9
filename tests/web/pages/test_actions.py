import datetime as dt
import threading

from werkzeug import Response

from rivalog import watch
from rivalog.app import delivery, schedules
from rivalog.app.battlecards import add_note, battlecard
from tests.factories import event
from tests.web.pages.people import Person

TOPIC = "AI code review"


def ending(person):
    """Waits for the run whose progress is on the page, then reloads as the page would."""
    for job in person.app.state.background.running():
        person.app.state.background.wait(job.id)
    return person.open(person.reply.url)


def test_a_site_typed_on_a_page_cannot_reach_a_private_address(newcomer, httpserver):
    site = httpserver.url_for("/quillfox/")
    ending(newcomer.open("/").submit("start", name="Tools", competitors=site, discover=None))
    assert "No source could be read" in newcomer.problem
    assert not httpserver.log
    assert newcomer.open("/sources").all("//td[@data-name='Status']") == ["Failed"]


def test_a_topic_runs_once_at_a_time(store, httpserver):
    let_go = threading.Event()
    feed = "<rss version='2.0'><channel><title>Acme</title></channel></rss>"
    httpserver.expect_request("/robots.txt").respond_with_data("")
    httpserver.expect_request("/feed").respond_with_handler(lambda _: let_go.wait(25) and Response(feed))
    watch("Tools", "Acme", store=store, sources=[f"feed:{httpserver.url_for('/feed')}"])
    with Person(store) as person:
        first = person.open("/run").submit("run", discover=None).reply.url
        assert person.all("//noscript/meta/@http-equiv") == ["refresh"]
        assert "is being briefed now" in person.open("/run").text
        assert person.submit("run", discover=None).reply.url == first
        let_go.set()
        assert ending(person).all("//h1") == ["Tools: competitive briefing"]
        assert len(person.open("/runs").all("//tbody/tr")) == 1


def test_a_refused_form_shows_why_and_keeps_what_was_typed(reader):
    reader.open("/watchlist").submit("add_source", "Lintelle", kind="pricing", target="javascript:alert(1)")
    assert reader.status == 400
    (form,) = reader.page.xpath("//details[@open]/form[.//*[@role='alert']]")
    assert "not a web address" in form.text_content()
    assert dict(form.form_values()).items() >= {"kind": "pricing", "target": "javascript:alert(1)"}.items()
    assert reader.client.post("/watchlist", data={"do": "nothing"}).status_code == 400


def test_the_watchlist_schedule_and_description_are_edited(reader, briefed):
    def globex():
        return briefed.watchlists.get(TOPIC).watches[-1]

    reader.open("/watchlist").submit("add_competitor", competitor="Globex")
    assert [reply.status_code for reply in reader.reply.history] == [303]
    reader.submit("add_source", "Globex", kind="feed", target="globex.example/rss")
    assert [(str(each), each.trusted) for each in globex().sources] == [
        ("feed:https://globex.example/rss", False)
    ]
    reader.submit("set_terms", "Globex", aliases="GX\r\nGlobular", exclude="podcast")
    reader.submit("set_terms", "Globex", aliases="GX").submit("remove_source", "Globex")
    assert (globex().competitor.aliases, globex().exclude, globex().sources) == (["GX"], ["podcast"], [])
    reader.submit("describe", about="We sell reviews.").submit("remove_competitor", "Globex")
    assert (briefed.watchlists.get(TOPIC).about, globex().competitor.name) == (
        "We sell reviews.",
        "Quillcheck",
    )
    assert "time of day" in reader.submit("schedule", when="sometimes").problem
    assert "Mondays 08:00, UTC" in reader.submit("schedule", when="mon 8am", needs_approval="yes").text
    assert schedules.get_schedule(briefed, TOPIC).needs_approval
    reader.submit("unschedule")
    assert schedules.get_schedule(briefed, TOPIC) is None
    reader.submit("remove_topic")
    assert not briefed.watchlists.all()


def test_a_correction_sends_only_what_was_altered(reader, briefed):
    (deal,) = briefed.get_history(event_type="acquisition")
    reader.open("/event", id=deal.id, as_of="2026-02-27")
    assert "Nothing was changed" in reader.submit("correct").problem
    briefed.correct_event(deal.id, title="Someone else's wording")
    reader.submit("correct", amount="€30M", reason="The filing says so.")
    changed = briefed.get_event(deal.id)
    assert (changed.amount, changed.currency, changed.title) == (30e6, "EUR", "Someone else's wording")
    reader.follow("Back to today")
    assert "from 28M to 30M" in reader.text
    assert briefed.get_event(deal.id, as_of="2026-02-27") == deal


def test_a_dismissed_rumour_comes_back_as_a_rumour(newcomer, store):
    rumour = store.store_event(event(status="rumoured"))
    newcomer.open("/events").submit("dismiss", rumour.id)
    assert not store.get_history()
    newcomer.submit("restore", rumour.id)
    assert store.get_history() == [rumour]


def test_events_are_merged_and_split_again(newcomer, store):
    told = [event(title, evidence_urls=[f"https://a.example/{title}"]) for title in ("Widgets", "Gadgets")]
    kept, other = store.store_events(told, merge=False)
    assert other.id in newcomer.open("/event", id=kept.id).all("//option/@value")
    newcomer.submit("merge", other=other.id)
    assert [len(each.evidence) for each in store.get_history()] == [2]
    assert newcomer.submit("split", report="2").all("//h1") == ["Gadgets"]


def test_what_was_heard_is_recorded_or_read(reader, briefed):
    typed = {"title": "Lintelle may drop its free plan", "competitor": "Lintelle", "rumour": "yes"}
    assert (
        "has not come yet" in reader.open("/events/add").submit("record", **typed, date="9000-01-01").problem
    )
    assert "Unconfirmed" in reader.submit("record", date="2026-02-20").text
    assert "No move" in reader.open("/events/add").submit("read", text="Lunch was good.").problem
    reader.submit("read", text="Lintelle raises $40M Series B")
    assert [each.amount for each in briefed.get_history("Lintelle", "funding")] == [40e6]


def test_a_prediction_is_overruled(reader, briefed):
    pending = briefed.get_predictions(status="pending")[0]
    reader.open("/predictions").submit("settle", pending.id, status="void", reason="It left the market.")
    assert "It left the market." in reader.follow("Void").text


def test_a_battlecard_note_is_kept_flagged_and_cleared(reader, briefed):
    add_note(briefed, "Lintelle", "win", "Our price is below their $30 Team plan.", as_of="2026-02-01")
    assert "May be out of date" in reader.open("/battlecard", name="Lintelle").text
    assert "May be out of date" not in reader.submit("check").text
    assert "Our support is faster." in reader.submit("edit", text="Our support is faster.").text
    reader.submit("remove").submit("add", "objection", text="They have Autofix.", answer="So do we.")
    assert "So do we." in reader.text
    assert "support is faster" not in reader.text


def test_a_battlecard_line_is_reworded_pinned_and_hidden(reader, briefed):
    line = battlecard(briefed, "Lintelle").of("moves")[0]
    reader.open("/battlecard", name="Lintelle").submit("reword", line.id, text="Mention this first.")
    assert "pinned, edited by" in reader.submit("pin", line.id).text
    assert "hidden line" in reader.submit("hide", line.id).text
    assert "Mention this first." not in reader.submit("show", line.id).submit("reset", line.id).text


def test_a_briefing_is_reviewed_approved_and_sent_once(briefed, httpserver):
    httpserver.expect_request("/hook/hunter2").respond_with_data("")
    hook = f"json://127.0.0.1:{httpserver.port}/hook/hunter2"
    first = briefed.briefings.all(dt.date.max)[0]
    deal = next(each for each in first.events if each.event_type == "acquisition")
    with Person(briefed, allow_private_addresses=True) as dana:
        assert (
            "hunter2"
            not in dana.open("/delivery").submit("add_channel", name="Sales", address=hook).reply.text
        )
        dana.open(f"/briefings/{first.id}").follow("Review and send").submit("sign", author="Dana Ünal")
        dana.submit("note", "", text="Never mind.").submit("undo")
        dana.submit("dismiss", deal.id).submit("note", "", text="Read this before Monday.")
        assert not httpserver.log
        dana.submit("approve")
        assert "edition 2" in dana.text
        assert "Note from Dana Ünal: Read this before Monday." in dana.text
        assert "Datalens" not in dana.text
        assert "Never mind" not in dana.text
        assert "has been replaced" in dana.open(f"/briefings/{first.id}").text
        assert ["before Monday" in request.json["message"] for request, _ in httpserver.log] == [True]
        assert "Sent A briefing to Sales" in dana.open("/delivery").text


def test_channels_and_rules_are_managed_and_an_address_is_never_shown(reader, briefed):
    reader.open("/delivery").submit("add_channel", name="Ops", address="json://127.0.0.1/hunter2")
    assert "private host" in reader.problem
    assert "hunter2" not in reader.reply.text
    reader.submit("add_channel", address="jsons://hooks.example/hunter2", briefings=None)
    reader.submit("add_rule", competitor="Lintelle", event_types=["funding", "hiring"], min_impact="7")
    assert "any funding round or staffing move by Lintelle with an impact of 7 or more" in reader.text
    reader.submit("remove_rule").submit("remove_channel")
    assert not delivery.list_rules(briefed) + delivery.list_channels(briefed)
