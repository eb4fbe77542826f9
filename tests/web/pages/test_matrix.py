"""The matrix and the search box lead to a source's own words."""

import datetime as dt

import pytest

from rivalog import Prediction, watch
from rivalog.app.capabilities import track
from rivalog.domain.watchlist import Competitor, Topic, Watch
from tests.factories import event, keep, post

SAID = "You can now use single sign-on with <b>Okta</b>."


@pytest.fixture
def person(newcomer):
    watches = [Watch(competitor=Competitor(name=name)) for name in ("Acme", "Globex")]
    newcomer.store.watchlists.add(Topic(name="widgets", watches=watches), dt.date(2026, 3, 1))
    keep(newcomer.store, post("March updates", f"We have been busy.\n\n{SAID}"))
    return newcomer


def test_a_cell_leads_to_its_quote_and_can_be_overruled(person):
    person.open("/matrix").submit("add", capabilities="single sign-on\naudit log")
    assert person.all("//tbody/tr[1]/td/a/b") == ["Available", "Not known"]
    assert person.follow("Available").all("//blockquote") == [SAID]
    assert person.follow("March updates").all("//mark") == [SAID]
    person.open("/matrix").follow("Not known").submit("overrule", state="preview", reason="Seen in a demo")
    assert "Seen in a demo" in person.text
    assert person.open("/matrix").submit("drop").all("//tbody/tr/th") == ["audit log"]


def test_a_cell_follows_the_repair_of_the_event_read_from_its_words(person):
    def state():
        return person.open("/matrix").all("//tbody/tr[1]/td[1]/a/b")[0]

    (document,) = person.store.get_documents()
    launch = person.store.store_event(
        event("Single sign-on", stage="available", evidence=[document.cite(SAID)])
    )
    person.open("/matrix").submit("add", capabilities="single sign-on")
    person.open("/event", id=launch.id).submit("correct", stage="planned")
    assert state() == "Planned"
    person.open("/event", id=launch.id).submit("dismiss")
    assert state() == "Not known"
    person.open("/event", id=launch.id).submit("restore").submit("correct", stage="available")
    assert state() == "Available"


def test_the_box_answers_from_passages(person):
    person.open("/events", q="Does Acme have single sign-on?")
    assert f"Acme, 2 March 2026: “{SAID}”" in person.text
    assert SAID in person.open("/events", q="Okta").all("//blockquote")[0]


def test_an_address_cannot_put_words_in_a_source(person):
    (document,) = person.store.get_documents()
    assert person.open("/quote", snapshot=document.snapshot_id, words="We are closing down.").status == 404


def test_the_api_reads_without_remembering(person):
    def cells(**query):
        reply = person.client.get("/api/v1/matrix", params={"topic": "widgets", **query})
        return [cell["state"] for cell in reply.json()["cells"]]

    assert cells(capability="SSO") == ["available", "unknown"] and cells() == []
    person.client.patch("/api/v1/matrix", json={"topic": "widgets", "add": ["SSO"]})
    ruling = {"competitor": "Globex", "capability": "sso", "state": "planned"}
    person.client.post("/api/v1/matrix/rulings", json=ruling)
    assert cells() == ["available", "planned"]


def test_a_card_is_set_against_the_chosen_topics_own_company(person):
    for topic, own in (("widgets", "Birchly"), ("gadgets", "Cobalt"), ("gizmos", None)):
        watch(topic, "Acme", store=person.store)
        if own:
            watch(topic, own, store=person.store, own=True)
            track(person.store, topic, ["branching"])
            keep(person.store, post("News", f"{own} now supports branching.", publisher=own))
    for topic, own, other in (("widgets", "Birchly", "Cobalt"), ("gadgets", "Cobalt", "Birchly")):
        for format in ("", "md"):
            card = person.open("/battlecard", name="Acme", topic=topic, format=format).reply.text
            assert own in card and other not in card
        assert person.open("/api/v1/battlecards/Acme", topic=topic.upper()).reply.json()["own"] == own
    assert "mark your own company" in person.open("/battlecard", name="Acme", topic="gizmos").text


def test_a_card_that_was_just_viewed_follows_the_watchlist_and_predictions(person):
    def card():
        return person.open("/battlecard", name="Acme").text

    move = person.store.store_event(event(date=person.store.clock()))
    watch("widgets", "Birchly", store=person.store)
    assert "Birchly" not in card()
    watch("widgets", "Birchly", store=person.store, own=True)
    assert "Birchly" in card()
    bet = {"competitor": "Acme", "event_type": "funding", "probability": 0.6, "event_ids": [move.id]}
    person.store.add_prediction(
        Prediction(**bet, statement="Acme will raise money.", deadline=move.date + dt.timedelta(60))
    )
    assert "Acme will raise money" in card()
