import datetime as dt
from pathlib import Path

import pytest

from rivalog import HindsightStore, watch
from rivalog.app.capabilities import track
from tests.delivery.conftest import Webhook
from tests.delivery.week import DAY, TOPIC, brief, supply
from tests.factories import event, keep, post


@pytest.fixture
def news(rivalog):
    with HindsightStore("cli.db") as store:
        events = supply(store)
        brief(store)
    return events


def test_battlecards_in_every_form(rivalog, news):
    note = rivalog("notes", "add", "Birchly", "win", "We are cheaper", "--as-of", "2026-03-01", "--json").json
    assert [card["competitor"] for card in rivalog("battlecard", "--json").json] == ["Acme", "Birchly"]
    shown = rivalog("battlecard", "birchly", "--as-of", DAY).out
    assert "May be out of date" in shown and note["id"] in shown
    rivalog("notes", "check", note["id"])
    rivalog("notes", "edit", note["id"], "--text", "We are far cheaper")
    assert rivalog("battlecard", "Birchly", "--json").json["notes"][0]["flags"] == []
    rivalog("notes", "remove", note["id"])
    assert "far cheaper" in rivalog("notes", "history", note["id"]).out
    for name, opening in (
        ("c.pdf", b"%PDF"),
        ("c.html", b"<!doctype"),
        ("c.md", b"# Acme"),
        ("c.json", b"["),
    ):
        rivalog("battlecard", "--output", name)
        assert Path(name).read_bytes().lstrip().startswith(opening)
    unknown = rivalog("battlecard", "Acne")
    assert unknown.status == 2 and "Did you mean Acme" in unknown.err


def test_a_card_is_set_against_the_named_topics_own_company(rivalog):
    with HindsightStore("cli.db") as store:
        keep(store, post("News", "Acme has a new office.", publisher="Acme"))
        for topic, own in (("gadgets", "Cobalt"), ("widgets", "Birchly")):
            watch(topic, "Acme", store=store)
            watch(topic, own, store=store, own=True)
        track(store, "widgets", ["branching"])
        keep(store, post("News", "Birchly now supports branching.", publisher="Birchly"))
    assert rivalog("battlecard", "Acme", "--json").json["own"] == "Cobalt"
    card = rivalog("battlecard", "Acme", "--topic", "WIDGETS", "--json").json
    assert card["own"] == "Birchly"
    assert rivalog("battlecard", "--topic", "widgets", "--json").json == [card]
    pin = "line", "Acme", card["lines"][0]["id"], "pin"
    assert rivalog(*pin).status == 2
    assert "pinned" in rivalog(*pin, "--topic", "widgets").out
    unknown = rivalog("battlecard", "Acme", "--topic", "widgts")
    assert unknown.status == 2 and "Did you mean widgets" in unknown.err


def test_from_review_to_a_channel(rivalog, news, httpserver):
    hook = Webhook(httpserver)
    rivalog("channels", "add", "team", "-", stdin=hook.url.encode())
    assert news[0].id in rivalog("review", "show", TOPIC).out
    rivalog("review", "dismiss", TOPIC, news[2].id, "--author", "Dana")
    rivalog("review", "correct", TOPIC, news[0].id, "amount=$20M", "--author", "Dana")
    rivalog("review", "note", TOPIC, "Worth a call", "--author", "Dana")
    assert "Note from Dana: Worth a call" in rivalog("review", "reissue", TOPIC).out
    assert rivalog("review", "approve", TOPIC, "--json").json[0]["status"] == "sent"
    assert rivalog("send", TOPIC, "--json").json == rivalog("review", "list", "--json").json == []
    [sent] = hook.received
    assert "$20M" in sent["message"] and "Huddles" not in sent["message"]


def test_a_failed_alert_fails_the_command_and_gives_no_secret_away(rivalog, news, httpserver):
    hook = Webhook(httpserver)
    hook.statuses = [500]
    rivalog("channels", "add", "team", hook.url, "--alerts-only")
    rivalog("alerts", "add", "team", "--type", "feature_launch")
    with HindsightStore("cli.db") as store:
        store.store_event(event("Acme launches Polls", date=dt.date.today()))
    failed = rivalog("send")
    assert failed.status == 1 and "HTTP status 500" in failed.out
    rivalog("export", "all.jsonl")
    listings = [rivalog(*each.split()).out for each in ("channels list", "alerts list", "deliveries", "feed")]
    assert all(listings)
    assert "s3cret" not in "".join([*listings, failed.out, failed.err, Path("all.jsonl").read_text()])


def test_a_schedule_says_when_nobody_would_be_sent_the_briefing(rivalog, news, httpserver):
    assert "No channel takes" in rivalog("schedule", TOPIC, "Mondays 08:00").err
    rivalog("channels", "add", "team", "-", stdin=Webhook(httpserver).url.encode())
    assert "No channel takes" not in rivalog("schedule", TOPIC, "Mondays 08:00").err


def test_an_option_left_out_of_a_change_keeps_its_value(rivalog, news):
    def channel(*options):
        kept = rivalog("channels", "add", "team", *options, "--json").json
        return kept["topics"], kept["briefings"]

    def schedule(*options):
        [kept] = rivalog("schedule", TOPIC, *options, "--json").json
        return kept["recurrence"], kept["needs_approval"], kept["discover"]

    channel("json://127.0.0.1/a", "--topic", TOPIC, "--alerts-only")
    assert channel("json://127.0.0.1/b", "--replace") == ([TOPIC], False)
    assert channel("--replace", "--briefings") == ([TOPIC], True)
    assert channel("--replace", "--all-topics") == ([], True)
    schedule("Mondays 08:00", "--needs-approval", "--no-discover")
    assert schedule("Fridays 9am") == ("Fridays 09:00, UTC", True, False)
    assert schedule("--no-needs-approval") == ("Fridays 09:00, UTC", False, False)


def test_a_failed_send_is_shown_as_failed_and_is_retried_at_once(rivalog, news, httpserver):
    hook = Webhook(httpserver)
    hook.statuses = [500]
    for name in ("down", "up"):
        rivalog("channels", "add", name, hook.url)
    assert "Sending to down failed" in rivalog("send", TOPIC).err
    up, down = (line.split()[3:7:3] for line in rivalog("deliveries").out.splitlines()[2:4])
    assert (up, down) == (["up", "sent"], ["down", "failed"])
    assert "Message 1 to down is pending" in rivalog("deliveries", "--failed").err
    assert [each["status"] for each in rivalog("send", "--retry", 1, "--json").json] == ["sent"]


def test_a_removal_is_undone_unless_its_name_has_been_taken(rivalog, news):
    rivalog("channels", "add", "team", "json://127.0.0.1/a", "--alerts-only")
    rivalog("channels", "remove", "team")
    rivalog("channels", "add", "team", "json://127.0.0.1/b")
    assert "another has its name" in rivalog("undo").err
    rivalog("channels", "remove", "team")
    assert (
        "Put back the channel team" in rivalog("undo", rivalog("undo", "--list", "--json").json[-1]["id"]).err
    )
    assert [each["briefings"] for each in rivalog("channels", "list", "--json").json] == [False]


def test_a_stale_edit_of_a_note_is_refused(rivalog, news):
    note = rivalog("notes", "add", "Acme", "win", "We are faster", "--json").json
    edit = ["notes", "edit", note["id"], "--version", note["version"], "--text"]
    assert [rivalog(*edit, "We are twice as fast", "--json").json["version"] for _ in range(2)] == [2, 2]
    assert "We are twice as fast" in rivalog(*edit, "We are cheaper").err
