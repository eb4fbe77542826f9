"""A rival's moves, set against the user's own company."""

import pytest

from rivalog import promises, unwatch, watch
from rivalog.app.questions import ask
from tests.market import TOPIC, Web, new_titles, section

SSO = ("Introducing single sign-on", "Today we are launching single sign-on for every workspace.")


@pytest.fixture
def web(store):
    with Web("Ourco", "Acme", "Birchly") as server:
        watch(TOPIC, "Ourco", store=store, own=True)
        yield server


def so_what(briefing):
    return [claim for claim in briefing.sections[0].claims[1:2] if claim.kind == "assessment"]


def test_our_own_moves_are_read_but_are_never_news(web, store):
    web.post("Ourco", "2026-03-03", "Polls are coming soon", "We plan to release Polls in April.")
    web.post("Acme", "2026-03-04", *SSO)
    briefing = web.brief(store, "2026-03-06")

    assert (new_titles(briefing), briefing.competitors) == ([SSO[0]], ["Acme", "Birchly"])
    assert (len(promises(store, "Ourco")), promises(store)) == (1, [])
    unwatch(TOPIC, "Ourco", store=store, own=True)
    assert store.watchlists.get(TOPIC).own is None


def test_we_answer_a_question_only_when_it_names_us(web, store):
    web.post("Ourco", "2026-03-03", *SSO)
    web.post("Acme", "2026-03-04", "Introducing Polls", "Today we are launching Polls.")
    web.brief(store, "2026-03-06")

    for question, who in [("Which competitors launched something?", "Acme"), ("Ourco's launches", "Ourco")]:
        assert [each.competitor for each in ask(store, question, as_of="2026-03-06").events] == [who]


def test_a_gap_does_not_close_twice(web, store):
    web.post("Ourco", "2025-09-02", *SSO)
    web.post("Acme", "2025-11-04", "Single sign-on is in beta", "Single sign-on is now in public beta.")
    web.post("Acme", "2026-03-03", "Single sign-on is now generally available", "It is on for everyone.")

    assert [claim.text for claim in so_what(web.brief(store, "2026-03-06"))] == [
        "Acme has moved on from its preview of single sign-on, which we shipped six months ago."
    ]
    web.post("Acme", "2026-05-05", "Introducing SAML single sign-on", "Today we are launching SAML.")
    later = web.brief(store, "2026-05-08")
    assert later.new_event_ids and not any("gap" in claim.text for claim in later.claims)


def test_a_closed_gap_leads_with_both_sides_cited_and_its_impact_unchanged(web, store):
    web.post("Ourco", "2025-09-02", *SSO)
    web.post("Acme", "2026-03-03", *SSO)
    web.post("Birchly", "2026-03-04", "Birchly raises $9M", "We have raised $9M in a seed round.")
    briefing = web.brief(store, "2026-03-06")

    [claim] = so_what(briefing)
    assert claim.text == (
        "This closes a gap: only we were known to have single sign-on, which we shipped six months ago."
    )
    [theirs] = store.get_history("Acme")
    assert (claim.event_ids, [each.competitor for each in claim.passages]) == ([theirs.id], ["Ourco"])
    assert [each.impact_score for each in briefing.events if each.id == theirs.id] == [theirs.impact_score]
    assert section(briefing, "Recommendations") == [
        "Stop saying that only we have single sign-on: Acme now has it."
    ]


def test_what_our_pages_do_not_say_is_not_called_missing(web, store):
    web.post("Ourco", "2025-09-02", "How to run a stand-up", "A guide to better meetings.")
    web.post("Birchly", "2025-10-07", *SSO)
    web.post("Acme", "2026-03-03", *SSO)

    assert [claim.text for claim in so_what(web.brief(store, "2026-03-06"))] == [
        "Acme is the second of three known to have single sign-on, after Birchly. "
        "Our own pages do not mention it."
    ]


def test_a_price_is_set_against_our_plan(web, store):
    web.price("Ourco", "2026-01-01", Team=25, Business=55)
    web.price("Acme", "2026-01-01", Team=30, Business=60)
    web.price("Acme", "2026-03-09", Team=20, Business=60)
    web.brief(store, "2026-03-06")

    [claim] = so_what(web.brief(store, "2026-03-13"))
    assert claim.text == "Acme's Team undercuts our Team, at $25 per user a month, by $5 (20%)."
    assert "$25" in claim.passages[0].quote
