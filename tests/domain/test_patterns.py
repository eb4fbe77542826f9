import random

import pytest

from rivalog import EventType
from rivalog.domain.move_context import in_context
from rivalog.domain.patterns import find_patterns, worth_reporting
from tests.domain.streams import TODAY, ago, ids, move, moves, random_market, read

USUAL = moves([380, 290, 200, 110])
RUSH = moves([25, 18, 12, 6, 1])
WEEKLY = moves(range(70, 400, 7))


def found(kind, events, coverage=None, as_of=TODAY):
    return [pattern for pattern in find_patterns(events, as_of, coverage or {}) if pattern.kind == kind]


def test_a_burst_cites_what_it_counts_on_both_sides():
    (burst,) = found("burst", USUAL + RUSH, {"Acme": [read(500)]})
    assert (
        burst.statement == "Acme has made five launches in the last 30 days, against four in the year before."
    )
    assert (burst.event_ids, burst.baseline_event_ids) == (ids(RUSH), ids(USUAL))


def test_a_burst_of_mixed_moves_says_which():
    rush = [*moves([20, 9]), *moves([15, 2], "partnership"), move(5, "funding")]
    (burst,) = found("burst", USUAL + rush)
    assert burst.statement.endswith("before: two launches, two partnerships and one funding round.")


@pytest.mark.parametrize(
    "spans",
    [[read(26)], [read(500), read(26, source="news:wire")], [read(500, 400), read(26)]],
    ids=["watching began", "a second source", "a long gap"],
)
def test_looking_harder_is_no_burst(spans):
    assert not found("burst", USUAL + RUSH, {"Acme": spans})


def test_a_new_source_of_other_types_hides_no_burst():
    spans = [read(500), read(10, source="pricing:page", types=[EventType.PRICING_CHANGE])]
    assert found("burst", USUAL + RUSH, {"ACME Inc.": spans})


@pytest.mark.parametrize(
    "rush",
    [
        moves([25, 18, 12, 6, 1], status="rumoured"),
        moves([25, 18, 12, 6, 1], subtype="routine"),
        [move(3, title=f"Launch day, part {part}") for part in range(8)],
        moves([-1, -2, -3, -4, -5]),
    ],
    ids=["rumours", "routine", "one day", "the future"],
)
def test_what_makes_no_burst(rush):
    assert not found("burst", USUAL + rush)


def test_a_silence_cites_the_last_moves():
    (silence,) = found("silence", WEEKLY, {"Acme": [read(500)]})
    assert silence.statement == (
        "Acme has gone quiet: no move recorded in the 70 days since 22 July, "
        "against 48 moves in the year before."
    )
    assert silence.event_ids == ids(moves([84, 77, 70]))
    assert len(silence.baseline_event_ids) == 48


@pytest.mark.parametrize(
    "spans",
    [
        [read(500, 60)],
        [read(500, 40), read(20)],
        [read(500, 60), read(500, source="github:acme")],
        [read(500, types=[EventType.PRICING_CHANGE])],
    ],
    ids=["unread", "a gap", "one of two unread", "blind to launches"],
)
def test_an_unread_source_is_no_silence(spans):
    assert not found("silence", WEEKLY, {"Acme": spans})


def test_the_end_of_an_import_is_no_silence():
    assert not found("silence", WEEKLY + moves(range(66, 400, 7), competitor="Birch"))
    assert found("silence", WEEKLY + moves(range(3, 400, 7), competitor="Birch"))


def test_steady_rates_seldom_raise_an_alarm():
    events = random_market(seed=1)
    days = [ago(days) for days in range(0, 420, 14)]
    alarms = [p for day in days for p in find_patterns(events, day) if p.kind in ("burst", "silence")]
    assert len(alarms) / (8 * len(days)) < 0.05


SECURITY = [
    move(60, "hiring", "A head of security joins", direction="up", subtype="leadership"),
    move(30, "acquisition", "Acme buys a malware lab"),
    move(4, title="Encryption for every widget"),
]


def test_a_theme_runs_through_types_of_move():
    (theme,) = found("theme", SECURITY + moves(range(5, 300, 20), competitor="Birch"))
    assert theme.statement == (
        "One theme, security, runs through three of Acme's moves since 1 August: "
        "one senior appointment, one acquisition and one launch."
    )
    assert theme.event_ids == ids(SECURITY)
    assert theme.baseline == "none of the 15 comparable moves by its rivals in the past year"


def test_the_markets_own_subject_is_nobodys_theme():
    assert not found("theme", SECURITY + moves(range(5, 300, 20), title="More security", competitor="Birch"))


def test_a_breach_is_no_push_into_security():
    assert not found(
        "theme", [*SECURITY[:2], move(4, "market_signal", "A security breach", subtype="breach")]
    )


def cut(days, competitor):
    return move(days, "pricing_change", "Lower prices", competitor, direction="down")


def test_one_rival_follows_another():
    (pair,) = found("following", [cut(12, "Acme"), cut(3, "Birch")])
    assert (
        pair.statement == "Birch followed Acme with a price cut on 27 September, nine days after Acme's own."
    )


def test_opposite_or_simultaneous_moves_are_no_following():
    rise = move(3, "pricing_change", competitor="Birch", direction="up")
    assert not found("following", [cut(12, "Acme"), rise])
    assert not found("following", [cut(3, "Acme"), cut(3, "Birch")])


def test_three_cuts_may_be_a_price_war():
    (wave,) = found("wave", [cut(20, "Acme"), cut(12, "Birch"), cut(3, "Acme")])
    assert wave.statement == (
        "A price war may be under way: "
        "Acme and Birch have between them announced three price cuts in 18 days."
    )


def test_a_market_that_always_cuts_has_no_wave():
    always = [
        cut(days + lag, name) for days in range(0, 400, 20) for lag, name in ((1, "Acme"), (8, "Birch"))
    ]
    assert not found("wave", always)


def test_one_deal_between_two_rivals_is_no_wave():
    deal = [move(3, "acquisition", role="buyer"), move(3, "acquisition", competitor="Birch", role="target")]
    assert not find_patterns(deal, TODAY)


def test_the_order_of_events_does_not_matter():
    events = [*USUAL, *RUSH, *SECURITY, cut(12, "Acme"), cut(3, "Birch")]
    assert (
        find_patterns(random.Random(0).sample(events, len(events)), TODAY)
        == find_patterns(events, TODAY)
        != []
    )


def test_a_pattern_is_reported_when_it_appears_and_when_it_has_grown():
    events, told, weeks = USUAL + RUSH + moves([-3, -15, -16, -18]), [], []
    for week in range(6):
        day = ago(-7 * week)
        news = worth_reporting(find_patterns(events, day), told, day)
        told += news
        weeks += [week] * len(news)
    assert weeks == [0, 3]


def test_a_silence_is_reported_once():
    assert (first := found("silence", WEEKLY))
    assert (later := found("silence", WEEKLY, as_of=ago(-200)))
    assert not worth_reporting(later, first, ago(-200))


def test_a_wave_is_news_again_when_another_company_joins():
    events = [cut(12, "Acme"), cut(3, "Birch"), cut(-4, "Cedar")]
    (news,) = worth_reporting(find_patterns(events, ago(-7)), find_patterns(events, TODAY), ago(-7))
    assert news.competitors == ["Acme", "Birch", "Cedar"]


RUN = moves([50, 30, 10, 0])


def test_context_compares_only_with_a_quarter_that_was_read():
    events = [move(100), *RUN, move(-5)]
    covered = in_context(RUN[-1], events, {"Acme": [read(200)]})
    assert (
        covered.statement
        == "This is Acme's fourth launch since 11 August, against one in the quarter before."
    )
    assert covered.event_ids == ids(RUN)
    assert in_context(RUN[-1], events, {"Acme": [read(105)]}).statement.endswith("since 11 August.")


def test_items_that_only_touch_on_a_plan_are_not_counted_as_changes_of_price():
    def run(**fields):
        return [move(days, event_type="pricing_change", prominence=0.6, **fields) for days in (50, 30, 0)]

    vague, cuts = run(direction="down"), run(direction="down", percent=10)
    assert in_context(vague[-1], vague) is None
    assert "Acme's third" in in_context(cuts[-1], [*vague[:2], *cuts]).statement


def test_context_says_when_it_leaves_routine_releases_out():
    assert "fourth launch since 11 August (routine updates aside)" in (
        in_context(RUN[-1], [*RUN, move(20, subtype="routine")]).statement
    )


def test_context_across_the_market():
    rounds = [move(8, "funding", competitor="Birch"), move(0, "funding")]
    assert in_context(rounds[1], rounds).statement == (
        "This is the second funding round in this market in nine days, after Birch's on 22 September."
    )


def test_context_after_a_long_pause_needs_the_pause_to_have_been_read():
    changes = moves([300, 0], "pricing_change")
    assert in_context(changes[1], changes).statement == (
        "This is Acme's first pricing change on record since 4 December 2025."
    )
    assert in_context(changes[1], changes, {"Acme": [read(100)]}) is None


@pytest.mark.parametrize(
    "events",
    [
        [move(0)],
        moves(range(400, -1, -10)),
        [*RUN[:-1], move(0, status="rumoured")],
        moves([20, 10, 0], "market_signal"),
    ],
    ids=["alone", "business as usual", "a rumour", "unrelated signals"],
)
def test_context_with_nothing_to_say(events):
    assert in_context(events[-1], events) is None
