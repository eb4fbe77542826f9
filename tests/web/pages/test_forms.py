"""What holds for every form: all or nothing, once, on what was seen, and in the right name."""

import datetime as dt
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from rivalog import Settings, run_briefing, watch
from rivalog.app import access, battlecards, capabilities, delivery, removals, review, schedules
from rivalog.memory.schema import metadata
from tests.delivery.conftest import Webhook
from tests.factories import event
from tests.web.pages.people import Person

TOPIC = "AI code review"


@pytest.fixture
def colleague(briefed):
    with Person(briefed) as person:
        yield person


def everything(store):
    with store.database.reading() as connection:
        return {
            name: connection.execute(select(table).order_by(*table.primary_key)).all()
            for name, table in metadata.tables.items()
        }


def test_a_refused_save_changes_nothing(reader, briefed):
    watch(TOPIC, "Lintelle", store=briefed, aliases=["Lint Bot"], exclude=["podcast"])
    before = everything(briefed)
    reader.open("/watchlist").submit("set_terms", "Lintelle", aliases="Mergewise", exclude="webinar")
    assert reader.status == 400 and "webinar" in reader.all("//details[@open]//textarea")
    reader.open("/start").submit("start", name="Other", competitors=f"Globex\n{'x' * 500}", discover=None)
    assert reader.status == 400 and everything(briefed) == before


def test_a_stale_edit_is_shown_the_difference_and_keeps_its_words(reader, colleague, briefed):
    for person in (reader, colleague):
        person.open("/watchlist")
    colleague.submit("describe", about="We sell to banks.")
    assert "“We sell to banks” was added" in reader.submit("describe", about="We sell to shops.").problem
    assert briefed.watchlists.get(TOPIC).about == "We sell to banks."
    assert reader.submit("describe").status == 200
    assert briefed.watchlists.get(TOPIC).about == "We sell to shops."


def test_changes_to_different_fields_are_both_kept(reader, colleague, briefed):
    schedules.set_schedule(briefed, TOPIC, "Mondays 08:00")
    reader.open("/watchlist")
    colleague.open("/watchlist").submit("schedule", needs_approval="yes")
    reader.submit("schedule", when="Fridays 09:00")
    kept = schedules.get_schedule(briefed, TOPIC)
    assert (kept.recurrence, kept.needs_approval) == ("Fridays 09:00, UTC", True)


def test_a_note_is_neither_removed_unread_nor_edited_into_the_void(reader, colleague, briefed):
    battlecards.add_note(briefed, "Lintelle", "win", "We are faster.")
    reader.open("/battlecard", name="Lintelle")
    colleague.open("/battlecard", name="Lintelle").submit("edit", text="We are twice as fast.")
    assert "twice as fast" in reader.submit("remove").problem
    reader.submit("remove")
    assert "was removed" in colleague.submit("edit", text="We are thrice as fast.").problem
    assert colleague.all("//textarea[@readonly]") == ["We are thrice as fast."]
    assert "twice as fast" in reader.submit("put_back").text


def test_a_form_sent_twice_at_once_acts_once(newcomer, store):
    told = [event(title, evidence_urls=[f"https://a.example/{title}"]) for title in ("Widgets", "Gadgets")]
    kept, other = store.store_events(told, merge=False)
    [form] = newcomer.open("/event", id=kept.id).page.xpath("//form[input[@value='merge']]")
    sent = dict(form.form_values()) | {"other": other.id}
    with ThreadPoolExecutor(2) as pool:
        replies = list(pool.map(lambda _: newcomer.client.post(form.action, data=sent), range(2)))
    assert all("Merged." in reply.text and 'role="alert"' not in reply.text for reply in replies)


@pytest.mark.parametrize(
    ("address", "action"),
    [
        *(
            ("/watchlist", name)
            for name in ("remove_source", "remove_competitor", "unschedule", "remove_topic")
        ),
        *(("/delivery", name) for name in ("remove_channel", "remove_rule")),
    ],
)
def test_a_removal_is_undone_whole(reader, briefed, address, action):
    schedules.set_schedule(briefed, TOPIC, "Mondays 08:00")
    delivery.add_channel(briefed, "team", "json://127.0.0.1/in", Settings(), trusted=True)
    delivery.add_rule(briefed, "team")
    delivery.after_run(briefed, briefed.briefings.all(dt.date.max)[0], hold=False)
    before = everything(briefed)
    reader.open(address).submit(action)
    assert everything(briefed) != before and len(removals.list_removals(briefed)) == 1
    assert "Restored." in reader.submit("put_back").text
    assert everything(briefed) == before


def test_the_author_is_whoever_is_signed_in(reader, briefed):
    page = f"/briefings/{(briefing := briefed.briefings.all(dt.date.max)[0]).id}/review"
    reader.open(page).submit("sign", author="Someone earlier")
    for name in ("Dana", "Eli"):
        secret = access.create_token(briefed, name, can_write=True)[1]
        reader.client.post("/logout"), reader.client.post("/login", data={"token": secret})
        reader.open(page).submit("note", "", text=f"From {name}")
    signed = {"json": {"text": "By API", "author": "Dana"}, "headers": {"Authorization": f"Bearer {secret}"}}
    reader.client.post(f"/api/v1/briefings/{briefing.id}/notes", **signed)
    reader.open("/battlecard", name="Lintelle").submit("add", "win", text="We are faster.")
    assert [edit.author for edit in review.review_of(briefed, briefing.id).edits] == ["Dana", "Eli", "Eli"]
    assert battlecards.battlecard(briefed, "Lintelle").notes[0].author == "Eli"
    access.revoke_token(briefed, "Eli")
    late = reader.client.post(page, data={"do": "note"}, headers={"Origin": "http://127.0.0.1"})
    assert late.status_code == 401 and "reload this one" in late.text


@pytest.mark.parametrize("figure", ["", " for $31M"])
def test_what_is_heard_of_a_known_move_is_kept_with_it(reader, briefed, figure):
    [deal] = briefed.get_history(event_type="acquisition")
    typed = {"competitor": deal.competitor, "event_type": "acquisition", "date": str(deal.date)}
    title = f"{deal.competitor} acquires {deal.counterparty}{figure}"
    reader.open("/events/add").submit("record", **typed, title=title, description="Their CFO told Dana.")
    assert "already held" in reader.text and "Their CFO told Dana." in reader.text
    assert ("Sources differ" in reader.text) == bool(figure)
    assert briefed.get_event(deal.id).amount == deal.amount


def test_another_figure_for_a_known_move_is_a_conflict_and_not_a_second_move(newcomer, store):
    store.store_event(event("Acme closes its round", "funding", amount=200e6, currency="USD"))
    typed = {"title": "Acme closes its round", "competitor": "Acme", "event_type": "funding"}
    newcomer.open("/events/add").submit("record", **typed, date="2026-03-03", description="It was only $20M.")
    assert "Sources differ on the figure: $200M" in newcomer.text and len(store.get_history()) == 1


def test_a_failed_send_is_shown_mended_and_retried_on_screen(briefed, httpserver):
    hook, briefing = Webhook(httpserver), briefed.briefings.all(dt.date.max)[0]
    hook.statuses = [500, 200, 404]
    for name in ("Down", "Up"):
        delivery.add_channel(briefed, name, hook.url, Settings(), topics=[TOPIC], trusted=True)
    with Person(briefed, allow_private_addresses=True) as dana:
        dana.open(f"/briefings/{briefing.id}/review").submit("sign", author="Dana").submit("approve")
        assert "Sent To Up" in dana.open(f"/briefings/{briefing.id}").text and "Failed To Down" in dana.text
        assert "HTTP status 404" in dana.submit("retry").open("/delivery").text
        dana.submit("edit_channel", "Down", address=hook.url.replace("json", "http")).open("/delivery")
        assert dana.all("//*[contains(@class, 'tag')]") == ["Sent", "Sent"] and len(hook.received) == 2
    assert [each.topics for each in delivery.list_channels(briefed)] == [[TOPIC]] * 2


def test_undo_puts_back_a_capability_in_its_place_and_nothing_else(reader, briefed):
    rows = capabilities.track(briefed, TOPIC, add=["single sign-on", "audit log"])
    capabilities.overrule(briefed, "Lintelle", rows[0], "retired")
    delivery.add_channel(briefed, "team", "json://127.0.0.1/in", Settings(), trusted=True)
    reader.open("/delivery").submit("remove_channel")
    assert "set by hand" not in reader.open("/matrix").submit("drop").text
    assert "set by hand" in reader.submit("put_back").text
    assert (briefed.capabilities.rows(TOPIC), delivery.list_channels(briefed)) == (rows, [])
    reader.submit("drop")
    rows = capabilities.track(briefed, TOPIC, add=rows[:1])
    reader.submit("put_back")
    assert sorted(briefed.capabilities.rows(TOPIC)) == sorted(rows)


def test_an_action_that_removed_nothing_offers_no_undo(reader, colleague):
    colleague.open("/watchlist")
    assert reader.open("/watchlist").submit("remove_source").all("//*[@value='put_back']")
    assert not colleague.submit("remove_source").all("//*[@value='put_back']")


@pytest.mark.parametrize(("day", "source"), [("2026-02-20", ""), ("2024-10-30", "https://wire.example/a")])
def test_what_is_heard_is_known_from_today_and_is_news(newcomer, store, day, source):
    watch("widgets", "Acme", store=store)
    store.store_event(event(date="2024-10-01"))
    run_briefing("widgets", store=store, as_of="2026-02-21", discover=False)
    typed = {"title": "Acme launches Zorblax", "competitor": "Acme", "event_type": "feature_launch"}
    newcomer.open("/events/add").submit("record", **typed, date=day, source=source)
    [heard] = [each for each in store.get_history() if "Zorblax" in each.title]
    assert not store.get_events([heard.id], as_of=store.clock() - dt.timedelta(1))
    assert "Zorblax" not in newcomer.open("/", as_of="2026-02-23").text
    assert run_briefing("widgets", store=store, discover=False).new_event_ids == [heard.id]
