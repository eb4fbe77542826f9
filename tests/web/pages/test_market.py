"""The front page's week, the way from a line to its quote, and what readers' votes teach."""

import datetime as dt

from hypothesis import given
from hypothesis import strategies as st

from rivalog import EventType, run_briefing, watch
from rivalog.app import votes
from rivalog.domain.preferences import NEVER_DEMOTED, Preferences, Vote
from rivalog.pipeline.memory import by_importance
from tests.factories import event
from tests.web.pages.people import Person

LINES = "//ul[contains(@class, 'news')]//a[@class='title']"


def ago(days):
    return dt.date.today() - dt.timedelta(days)


def briefed_on(store, day, *moves):
    watch("widgets", "Acme", store=store)
    store.store_events(moves, merge=False)
    return run_briefing("widgets", store=store, as_of=day, discover=False)


def test_the_week_outlasts_later_runs_and_follows_repairs(store, newcomer):
    briefed_on(store, ago(20), event("Acme launches Oldware", date=ago(21)))
    deal = event("Acme buys Hooli", "acquisition", ago(9))
    briefing = briefed_on(store, ago(2), deal, event(date=ago(3)))
    assert briefed_on(store, ago(1)).is_quiet
    assert newcomer.open("/").all(LINES) == ["“Acme buys Hooli”", "“Acme launches Widgets”"]
    store.retract_event(briefing.new_event_ids[0])
    assert "Hooli" not in newcomer.open("/").text
    assert "Dismissed since" in newcomer.open(f"/briefings/{briefing.id}").text


def test_the_box_answers_the_readmes_question(reader):
    reader.open("/events", q="every pricing change in the last 90 days", as_of="2026-02-27")
    assert "Lintelle" in reader.all("//section[@aria-label='Answer']/following-sibling::section")[0]


def test_a_price_cut_opens_on_before_and_after(briefed, reader):
    cut = next(each for each in briefed.get_history(event_type="pricing_change") if each.direction == "down")
    briefing = briefed.briefings.all(cut.date)[0]
    lines = reader.open("/", as_of=cut.date).all(f"{LINES}/@href")
    assert briefing.new_event_ids[0] in lines[0]
    reader.open(next(link for link in reader.all(f"{LINES}/@href") if cut.id in link))
    assert f"${cut.previous_amount:g}" in reader.all("//table[@class='difference']//del")
    assert f"${cut.amount:g}" in reader.all("//table[@class='difference']//ins")
    assert reader.all("//mark")


def test_one_click_reorders_later_moves_says_why_and_can_be_undone(store, newcomer):
    first = briefed_on(store, ago(9), event("Acme teams up with Hooli", "partnership", ago(10)))
    newcomer.open(f"/briefings/{first.id}").submit("vote", choice="less")
    assert newcomer.all("//button[@aria-pressed='true']") == ["Not useful · Undo"]

    partner = event("Acme teams up with Initech", "partnership", ago(2), impact_score=5.5)
    second = briefed_on(store, ago(1), partner, event(date=ago(2), impact_score=5))
    reason = "Ranked lower: “Not useful” was chosen once for partnerships."
    assert [claim.text[:14] for claim in second.claims[:2]] == ["“Acme launches", "“Acme teams up"]
    assert reason in " ".join(second.notices)
    assert reason in newcomer.open(f"/briefings/{second.id}").all("//div[@class='meta']/span")
    assert "Initech" in newcomer.open("/").all(LINES)[1]
    assert reason in newcomer.text

    newcomer.open("/watchlist").submit("vote", choice="")
    assert "Initech" in newcomer.open("/").all(LINES)[0]
    assert "Ranked" not in newcomer.text


def test_a_small_move_voted_to_the_top_does_not_deny_a_weighty_one(store):
    small = {"subtype": "routine", "impact_score": 4.9}
    first = briefed_on(store, ago(9), event("Acme adds icons", date=ago(10), **small))
    votes.vote(store, "widgets", first.new_event_ids, "more")
    partner = event("Acme teams up with Hooli", "partnership", ago(2), impact_score=5.5)
    lead = briefed_on(store, ago(1), partner, event("Acme adds tabs", date=ago(2), **small)).claims[0]
    assert "tabs" in lead.text and "No major news" not in lead.text


def test_votes_do_not_take_the_full_line_of_a_price_change(store):
    def deals(day, count, score):
        return [
            event(f"Acme teams up with Firm{day}{n}", "partnership", ago(day), impact_score=score)
            for n in range(count)
        ]

    def launches(day):
        return [event(f"Acme adds Tool{day}{n}", date=ago(day), impact_score=4.5) for n in range(9)]

    first = briefed_on(store, ago(9), *deals(10, 4, 5), *launches(10))
    for each in first.events:
        votes.vote(store, "widgets", [each.id], "more" if each.event_type == "partnership" else "less")
    rounds = [event(f"Acme raises round {n}", "funding", ago(2), impact_score=9) for n in range(5)]
    price = event("Acme changes its Pro price", "pricing_change", ago(2), impact_score=4.2)
    second = briefed_on(store, ago(1), *rounds, *launches(2), price, *deals(2, 9, 4))
    (line,) = (claim.text for claim in second.claims if "Pro price" in claim.text)
    assert not line.startswith("Also")


def test_votes_and_a_past_day_work_on_either_database(any_store):
    briefed_on(any_store, ago(3), event(date=ago(4)))
    watch("widgets", "Hooli", store=any_store)
    any_store.store_event(event("Hooli's archive", competitor="Hooli", date=ago(4)))
    with Person(any_store) as person:
        assert "Not useful · Undo" in person.open("/").submit("vote", choice="less").text
        assert person.open("/", as_of=ago(2)).all(LINES) == ["“Acme launches Widgets”"]
        assert person.open("/matrix").submit("add", capabilities="single sign-on").status == 200


moves = st.tuples(st.sampled_from(EventType), st.integers(0, 10), st.sampled_from([*Vote, None]))


@given(st.lists(moves, max_size=12))
def test_no_votes_hide_a_move_or_demote_a_price_a_round_or_a_deal(drawn):
    news = [event("A move", kind, id=str(n), impact_score=score) for n, (kind, score, _) in enumerate(drawn)]
    learnt = Preferences((each, vote) for each, (_, _, vote) in zip(news, drawn, strict=True) if vote)
    usual, preferred = by_importance(news), by_importance(news, learnt.adjustments(news))
    assert sorted(each.id for each in preferred) == sorted(each.id for each in news)
    assert all(
        preferred.index(each) <= usual.index(each) for each in news if each.event_type in NEVER_DEMOTED
    )
