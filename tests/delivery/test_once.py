"""Each channel gets each piece of news once, and only in an edition that stands."""

import datetime as dt

import pytest

from rivalog.app import delivery, removals, review, schedules
from rivalog.domain.errors import ConflictError
from tests.delivery.week import TOPIC, brief, supply
from tests.factories import event


@pytest.fixture
def team(store, settings, webhook):
    delivery.add_channel(store, "team", webhook.url, settings, trusted=True)
    return webhook


@pytest.fixture
def first(store, team):
    supply(store)
    return brief(store)


@pytest.fixture
def send(store, settings):
    def send(briefing=None):
        if briefing:
            delivery.after_run(store, briefing, hold=False)
        delivery.send_due(store, settings, dt.datetime.now(dt.UTC) + dt.timedelta(hours=1))

    return send


@pytest.fixture
def monday(store, settings, send, first):
    """Runs the schedule on a day in March, once the first briefing has gone."""
    send(first)
    start = dt.datetime(2026, 3, 10, tzinfo=dt.UTC)
    schedules.set_schedule(store, TOPIC, "Mondays 08:00", discover=False, now=start)

    def run(day):
        assert schedules.run_if_due(store, settings, TOPIC, start.replace(day=day, hour=8))
        send()

    return run


def buys(store, name, day):
    return store.store_event(event(f"Acme buys {name}", "acquisition", day, counterparty=name, role="buyer"))


def times_told(team, name):
    """In how many messages it is news, and not background."""
    summaries = (
        each["message"].partition("## Executive summary")[2].partition("##")[0] for each in team.received
    )
    return sum(name in summary.partition("Earlier from")[0] for summary in summaries)


def test_news_that_a_run_by_hand_found_still_comes_on_monday(store, team, monday, send):
    buys(store, "Cedar", "2026-03-10")
    midweek = brief(store, "2026-03-11")
    assert midweek.new_event_ids and brief(store, "2026-03-12").is_quiet
    monday(16)
    assert times_told(team, "Cedar") == 1 and "news since 6 March" in team.received[-1]["message"]
    with pytest.raises(ConflictError, match="carried into the briefing of 16 March"):
        send(midweek)
    monday(23)
    assert (times_told(team, "Cedar"), len(team.received)) == (1, 3)


def test_monday_brings_neither_what_was_sent_by_hand_nor_what_was_taken_out(store, team, monday, send):
    buys(store, "Cedar", "2026-03-10")
    unwanted = buys(store, "Dunlin", "2026-03-10")
    review.dismiss(store, (midweek := brief(store, "2026-03-11")).id, unwanted.id, author="Dana")
    review.reissue(store, midweek.id)
    monday(16)
    buys(store, "Elm", "2026-03-17")
    send(brief(store, "2026-03-18"))
    monday(23)
    assert [times_told(team, name) for name in ("Cedar", "Dunlin", "Elm")] == [1, 0, 1]


def test_what_a_rerun_of_monday_finds_comes_the_next_week(store, team, monday):
    buys(store, "Cedar", "2026-03-10")
    monday(16)
    buys(store, "Dunlin", "2026-03-16")
    assert brief(store, "2026-03-16").edition == 2
    monday(23)
    assert [times_told(team, name) for name in ("Cedar", "Dunlin")] == [1, 1]


def test_sending_a_briefing_by_hand_sends_one_that_was_skipped(store, team, first, send):
    send(first)
    buys(store, "Cedar", "2026-03-10")
    brief(store, "2026-03-11")
    send(brief(store, "2026-03-13"))
    assert times_told(team, "Cedar") == 1


def test_a_further_edition_tells_a_channel_only_what_it_adds(store, team, first, send):
    send(first)
    buys(store, "Cedar", "2026-03-06")
    send(brief(store))
    assert times_told(team, "Cedar") == 1 and "Huddles" not in team.received[1]["message"]


def test_a_reissue_takes_the_place_of_an_edition_that_is_still_queued(store, team, first, send):
    team.statuses = [503]
    send(first)
    review.add_note(store, first.id, "Read this.", author="Dana")
    second = review.reissue(store, first.id)
    send()
    review.approve(store, second.id, author="Dana")
    send()
    assert ["edition 2" in each["title"] for each in team.received] == [True]


def test_what_replaces_an_approved_edition_needs_its_own_approval(store, team, first, send):
    review.approve(store, first.id, author="Dana")
    buys(store, "Cedar", "2026-03-06")
    send(second := brief(store))
    assert team.received == [] and [each.briefing for each in review.awaiting_approval(store)] == [second]


def test_a_briefing_with_edits_waiting_is_not_sent_without_them(store, team, first, send):
    review.dismiss(store, first.id, first.new_event_ids[0], author="Dana")
    send(first)
    assert team.received == [] and review.review_of(store, first.id).held


def test_mending_a_channel_retries_at_once(store, settings, webhook):
    delivery.add_channel(store, "team", webhook.url, settings, trusted=True)
    supply(store)
    webhook.statuses = [404]
    delivery.after_run(store, brief(store), hold=False)
    assert [each.standing for each in delivery.send_due(store, settings)] == ["failed"]
    delivery.add_channel(store, "team", webhook.url, settings, trusted=True, replace=True)
    assert [each.standing for each in delivery.send_due(store, settings)] == ["sent"]


def test_a_schedule_a_day_ahead_of_the_server_is_listed(store, first, monkeypatch):
    today = dt.datetime.now(dt.timezone(dt.timedelta(hours=14))).date()
    monkeypatch.setattr("rivalog.memory.store.clock", lambda day: day or today - dt.timedelta(1))
    schedules.set_schedule(store, TOPIC, "daily 00:00 UTC+14")
    ahead = brief(store, today)
    assert store.briefings.all(store.clock())[0] == ahead


def test_a_channel_that_is_put_back_is_not_sent_its_news_again(store, settings, team, first, send):
    send(first)
    delivery.remove_channel(store, "team")
    delivery.add_channel(store, "team", team.url, settings, trusted=True)
    with pytest.raises(ConflictError, match="another has its name"):
        removals.undo_removal(store)
    delivery.remove_channel(store, "team")
    removals.undo_removal(store, removals.list_removals(store)[-1].id)
    send(first)
    assert len(team.received) == 1 and [each.status for each in delivery.list_deliveries(store)] == ["sent"]
