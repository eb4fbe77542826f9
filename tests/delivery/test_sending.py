import datetime as dt
from concurrent.futures import ThreadPoolExecutor

import pytest

from rivalog import HindsightStore
from rivalog.app import delivery, review
from rivalog.domain.alerts import RETRY_AFTER
from rivalog.domain.errors import InputError, NotFoundError
from rivalog.memory.delivery.outbox import Outbox
from tests.delivery.week import TOPIC, brief, supply
from tests.factories import event

NOON = dt.datetime(2026, 3, 6, 12, tzinfo=dt.UTC)


@pytest.fixture
def team(store, settings, webhook):
    delivery.add_channel(store, "team", webhook.url, settings, trusted=True)
    return webhook


@pytest.fixture
def tick(store, settings):
    return lambda hours=0: delivery.send_due(store, settings, NOON + dt.timedelta(hours=hours))


def test_a_briefing_reaches_its_topic_s_channels_once(store, settings, webhook, mailbox):
    supply(store)
    briefing = brief(store)
    brief(store, topic="video calls")
    delivery.add_channel(store, "hook", webhook.url, settings, trusted=True)
    delivery.add_channel(store, "boss", mailbox.url, settings, topics=[TOPIC], trusted=True)
    delivery.add_channel(store, "other", webhook.url, settings, topics=["video calls"], trusted=True)
    delivery.add_channel(store, "pager", webhook.url, settings, briefings=False, trusted=True)
    for _ in range(2):
        delivery.after_run(store, briefing, hold=False)
        delivery.send_due(store, settings)

    [posted], [letter] = webhook.received, mailbox.letters
    assert posted["title"] == letter["Subject"] == "Team chat: competitive briefing, 6 March 2026"
    assert "Acme raised $200M" in posted["message"] and "https://acme.example/round" in posted["message"]
    assert 'href="https://acme.example/round"' in letter.get_body(("html",)).get_content()
    [pdf] = letter.iter_attachments()
    assert pdf.get_filename() == "briefing-2026-03-06.pdf" and pdf.get_content().startswith(b"%PDF")


def test_no_message_holds_a_source_s_key(store, settings, team, tick):
    delivery.add_rule(store, "team")
    store.store_event(event(date="2026-03-05", evidence_urls=["https://wire.example/a?key=hunter2"]))
    tick()
    delivery.after_run(store, brief(store), hold=False)
    delivery.send_due(store, settings)
    assert len(team.received) == 2
    assert all(
        "wire.example/a" in each["message"] and "hunter2" not in each["message"] for each in team.received
    )


def test_an_unsent_edition_gives_way_to_the_next(store, settings, team):
    news = supply(store)
    first = delivery.after_run(store, brief(store), hold=False)
    review.dismiss(store, first.id, news[0].id, author="Dana")
    review.approve(store, first.id, author="Dana")
    delivery.send_due(store, settings)
    assert [each.status for each in delivery.list_deliveries(store)] == ["sent", "cancelled"]
    assert len(team.received) == 1


def test_only_matching_moves_alert(store, team, tick):
    store.store_event(event("Birchly opens", date="2025-01-01", competitor="Birchly"))
    delivery.add_rule(store, "team", competitor="birchly", event_types=["pricing_change"])
    delivery.add_rule(store, "team", event_types=["pricing_change", "funding"], min_impact=9.9)
    news = supply(store)
    [sent] = tick()
    assert (sent.status, sent.event_ids) == ("sent", [news[1].id])
    assert team.received[0]["title"].startswith("Birchly raised the price of Team")
    assert tick(1) == []


def test_neither_a_new_rule_nor_a_backfill_floods(store, team, tick):
    supply(store)
    delivery.add_rule(store, "team")
    store.store_events((event(f"Old post {n}", date=f"2026-01-{n:02}") for n in range(1, 29)), merge=False)
    assert tick() == []
    store.store_events((event(f"Fresh post {n}") for n in range(40)), merge=False)
    tick()
    [digest] = team.received
    assert digest["title"] == "40 new moves by Acme" and "And 30 more" in digest["message"]


def test_moves_that_trickle_in_are_gathered(store, team, tick):
    delivery.add_rule(store, "team")
    for minute in range(6):
        store.store_event(event(f"Post {minute}"), merge=False)
        tick(minute / 60)
    tick(1)
    assert [len(each.event_ids) for each in delivery.list_deliveries(store)] == [5, 1]


def test_repairs_and_further_sources_do_not_alert_again(store, team, tick):
    old = store.store_event(event("Acme opens Rooms"))
    delivery.add_rule(store, "team")
    told = store.store_event(event("Acme launches Huddles", evidence_urls=["https://a.example/1"]))
    assert len(tick()) == 1
    store.store_event(event("Acme launches Huddles", evidence_urls=["https://b.example/2"]))
    store.split_event(told.id, [2], as_of="2026-03-06")
    store.correct_event(old.id, impact_score=9, as_of="2026-03-06")
    assert tick(1) == []
    for known in (told, old):
        twin = store.store_event(event(f"Another telling of {known.id}"), merge=False)
        store.merge_events(twin.id, known.id, as_of="2026-03-06")
    assert tick(2) == []


@pytest.mark.parametrize(("rumours", "alerts"), [(False, [0, 1]), (True, [1, 0])])
def test_a_rumour_and_its_confirmation_alert_once_between_them(store, team, tick, rumours, alerts):
    delivery.add_rule(store, "team", rumours=rumours)
    store.store_event(event(status="rumoured"))
    early = tick()
    assert store.store_event(event()).is_fact
    assert [len(early), len(tick(1))] == alerts


def test_a_failure_is_tried_again_later_and_arrives_once(store, team, tick):
    delivery.add_rule(store, "team")
    store.store_event(event())
    team.statuses = [503]
    [failed] = tick()
    assert (failed.status, failed.detail) == ("pending", "The service answered with HTTP status 503.")
    assert tick() == []
    assert [each.status for each in tick(1)] == ["sent"]
    assert (team.tries, len(team.received), tick(2)) == (2, 1, [])


def test_it_is_given_up_visibly_and_can_be_retried_by_hand(store, settings, team, tick):
    delivery.add_rule(store, "team")
    store.store_event(event())
    team.statuses = [500] * (len(RETRY_AFTER) + 1)
    for day in range(10):
        tick(24 * day)
    [lost] = delivery.list_deliveries(store, status="failed")
    assert lost.detail.startswith("Given up after 7 tries.") and team.tries == 7
    delivery.retry_delivery(store, lost.id)
    delivery.send_due(store, settings)
    assert len(team.received) == 1
    with pytest.raises(InputError, match="is sent"):
        delivery.retry_delivery(store, lost.id)


@pytest.mark.parametrize("withdraw", ["retract", "forget"])
def test_a_move_withdrawn_while_its_alert_waits_is_not_sent(store, team, tick, withdraw):
    delivery.add_rule(store, "team")
    wrong = store.store_event(event())
    team.statuses = [503]
    tick()
    store.forget("Acme") if withdraw == "forget" else store.retract_event(wrong.id, as_of="2026-03-06")
    assert [each.status for each in tick(1)] == ["cancelled"]
    assert team.received == []


def test_many_senders_at_once_send_each_message_once(store, any_location, settings, webhook):
    for number in range(5):
        delivery.add_channel(store, f"team {number}", webhook.url, settings, trusted=True)
        delivery.add_rule(store, f"team {number}")
    store.store_event(event())

    def work(_):
        with HindsightStore(any_location, encoder="off") as own:
            return len(delivery.send_due(own, settings, NOON))

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(work, range(6))) == webhook.tries == 5


def test_what_a_dead_sender_had_taken_is_sent_when_its_lease_ends(store, settings, team):
    supply(store)
    delivery.after_run(store, brief(store), hold=False)
    now = dt.datetime.now(dt.UTC)
    assert Outbox(store.database).claim(now, now)
    assert delivery.send_due(store, settings) == []
    assert len(delivery.send_due(store, settings, now + dt.timedelta(minutes=11))) == len(team.received) == 1


def test_rules_are_checked_kept_once_and_go_with_their_competitor(store, team):
    store.store_event(event())
    rule = delivery.add_rule(store, "TEAM", competitor="acme", min_impact=7)
    assert delivery.add_rule(store, "team", competitor="Acme", min_impact=7) == rule
    assert list(map(str, delivery.list_rules(store))) == ["any move by Acme with an impact of 7 or more"]
    for bad in ({"competitor": "Acne"}, {"event_types": ["gossip"]}, {"min_impact": 11}):
        with pytest.raises(InputError):
            delivery.add_rule(store, "team", **bad)
    store.forget("Acme")
    with pytest.raises(NotFoundError):
        delivery.remove_rule(store, rule.id)
