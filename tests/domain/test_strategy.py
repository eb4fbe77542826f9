from itertools import pairwise

import pytest

from rivalog.domain.strategy import Strategy, assess_strategy, strategy_change
from tests.domain.streams import TODAY, ago, ids, move, moves, read

LAUNCHES = moves([170, 140, 110])
UPMARKET = [
    move(20, "pricing_change", "An enterprise tier", subtype="new_plan"),
    move(6, title="SAML and audit logs"),
]


def assess(events, as_of=TODAY, coverage=None):
    return assess_strategy("acme", events, as_of, coverage or {})


@pytest.mark.parametrize(
    "events",
    [[], moves([9, 2], "acquisition"), moves([30, 20, 10], status="rumoured"), moves([-1, -2, -3])],
    ids=["nothing", "two facts", "rumours", "the future"],
)
def test_thin_evidence_is_too_early_to_say(events):
    strategy = assess(events)
    assert (strategy.summary, strategy.direction, strategy.name) == ("too early to say", None, None)
    assert strategy_change(None, strategy) == ""


@pytest.mark.parametrize(
    ("name", "evidence"),
    [
        ("moving upmarket", UPMARKET),
        ("competing on price", moves([30, 5], "pricing_change", direction="down")),
        ("charging more", moves([30, 5], "pricing_change", direction="up")),
        ("building an ecosystem", [move(30, "partnership"), move(5, subtype="integration")]),
        ("buying capability", [move(5, "acquisition")]),
        ("changing hands", [move(5, "acquisition", role="target")]),
        (
            "retrenching",
            [move(9, "hiring", subtype="layoff"), move(5, "market_signal", subtype="retirement")],
        ),
        ("raising to scale", [move(9, "funding"), move(5, "hiring", direction="up")]),
        ("expanding abroad", moves([30, 5], title="Widgets come to Brazil")),
        ("betting on security", moves([60, 40, 20, 5], title="Stronger encryption")),
    ],
)
def test_each_strategy_cites_the_moves_that_show_it(name, evidence):
    strategy = assess(LAUNCHES + evidence)
    assert (strategy.name, strategy.event_ids) == (name, ids(evidence))


@pytest.mark.parametrize(
    "weak",
    [
        moves([30, 5], "hiring", direction="down", subtype="leadership"),
        moves([30, 5], "market_signal", subtype="retirement"),
        moves([30, 5], "market_signal", "Enterprise customers sue"),
        moves([30, 5], title="A cheaper widget"),
        [move(5, "acquisition", status="rumoured")],
        [move(5, "partnership")],
    ],
    ids=["departures", "retirements", "signals", "no price moved", "a rumour", "one partner"],
)
def test_what_names_no_strategy(weak):
    assert assess(LAUNCHES + weak).name == "broadening the product"


def test_plentiful_launches_do_not_drown_weightier_moves():
    shipping = moves(range(0, 300, 2), subtype="routine") + moves(range(1, 300, 9))
    assert assess(shipping + moves([40, 10], "acquisition")).name == "buying capability"


def test_two_launches_in_fifty_are_no_strategy():
    assert assess(moves(range(0, 150, 3)) + moves([8, 2], title="SSO")).name == "broadening the product"


def test_the_markets_own_subject_is_nobodys_bet():
    rivals = moves(range(0, 300, 15), title="More AI", competitor="Birch")
    assert assess(moves([60, 40, 20, 5], title="AI review") + rivals).name == "broadening the product"


def test_a_shift_says_what_we_thought_and_what_changed_it():
    before, after = assess(LAUNCHES + UPMARKET, ago(30)), assess(LAUNCHES + UPMARKET)
    change = strategy_change(before, after)
    assert after.direction == "pivoting"
    assert change == (
        "Acme appears to be moving upmarket: two moves aimed at enterprises (one new plan and one launch) "
        "since 10 September. On 31 August we thought it was broadening the product."
    )
    assert after.event_ids == ids(UPMARKET)
    assert [(part.period, part.strategy, part.event_ids) for part in after.timeline] == [
        ("2026-Q2", "broadening the product", ids(LAUNCHES)),
        ("2026-Q3", "moving upmarket", ids(UPMARKET)),
    ]
    assert Strategy.model_validate_json(after.model_dump_json()) == after


def weekly_changes(events, weeks):
    readings = [assess(events, ago(-7 * week)) for week in weeks]
    return [after.name for before, after in pairwise(readings) if strategy_change(before, after)]


def test_neither_a_new_quarter_nor_ageing_is_a_change():
    events = moves(range(-300, 200, 30)) + UPMARKET[:1] + moves([12, 6], title="SCIM for enterprises")
    assert assess(events, ago(-1)).name == "moving upmarket"
    assert weekly_changes(events, range(8)) == []
    assert weekly_changes(LAUNCHES + UPMARKET, range(40)) == []


def test_two_even_cases_do_not_trade_the_lead():
    events = moves(range(0, 400, 40), "partnership") + moves(range(20, 400, 40), title="More in Europe")
    assert weekly_changes(events, range(-30, 1)) == []


def test_pace_is_judged_only_on_days_read_alike():
    faster, slower = moves([400, 300, 200, *range(0, 90, 10)]), moves([*range(100, 450, 8), 30])
    assert assess(faster).direction == "accelerating"
    assert assess(faster, coverage={"Acme": [read(85)]}).direction == "stable"
    assert assess(slower, coverage={"Acme": [read(500)]}).direction == "declining"
    assert assess(slower, coverage={"Acme": [read(500, 95)]}).direction == "stable"


def test_confidence_grows_with_evidence_and_sets_the_hedge():
    few, many = (assess(LAUNCHES + moves(days, "acquisition")) for days in ([5], [80, 60, 40, 20, 5]))
    assert few.confidence < 0.5 < many.confidence
    assert few.summary == "Acme may be buying capability: one acquisition on 25 September."
    assert many.summary == "Acme is buying capability: five acquisitions since 12 July."


def test_one_deal_is_no_pivot():
    assert assess([*LAUNCHES, move(5, "acquisition")]).direction == "stable"


def test_what_rivals_do_later_rewrites_no_history():
    bet = moves([90, 70, 50, 30], title="Stronger encryption")
    copies = moves(range(20), title="Encryption too", competitor="Birch")
    assert assess(bet + copies).name == "betting on security"
