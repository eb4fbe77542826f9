"""Repairs have inverses, all that rests on an event follows it, and a briefing tells the net change."""

import datetime as dt
import shutil

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from rivalog import HindsightStore, InputError, Prediction, run_briefing, watch
from rivalog.app.capabilities import matrix
from rivalog.app.competitors import promises
from rivalog.app.dossiers import dossier
from rivalog.domain.event_log import corrections_in
from rivalog.domain.predictions import grade
from tests.factories import event, keep, post
from tests.memory.helpers import cited

TOLD_ON, TODAY = dt.date(2026, 3, 6), dt.date(2026, 3, 10)
PLAN = post("Our roadmap", "Zorblax is coming in June.")
MOVES = [
    event("Acme raises money", "funding", amount=7e6, currency="EUR", evidence=[cited("a"), cited("b")]),
    event(
        "Pro costs more",
        "pricing_change",
        amount=25,
        previous_amount=20,
        currency="USD",
        direction="up",
        percent=25,
        subject="Pro",
        evidence=[cited("c")],
    ),
    event("Changelog for March", subtype="routine", date_basis="published", evidence=[cited("d")]),
    event("Acme may buy Hooli", "acquisition", "2026-03-03", status="rumoured", evidence=[cited("e")]),
    event(
        "Acme teams up with Initech",
        "partnership",
        "2026-03-05",
        counterparty="Initech",
        evidence=[cited("f")],
    ),
    event("Zorblax is coming in June", subject="Zorblax", stage="planned", evidence=[PLAN.cite(PLAN.text)]),
]
CORRECTIONS = [
    {"amount": 15},
    {"amount": 9e6, "currency": "GBP"},
    {"date": "2026-03-01"},
    {"event_type": "hiring"},
    {"title": "Something else"},
    {"impact_score": 9.9},
    {"status": "announced"},
    {"stage": "available"},
]


def briefed(store, day):
    return run_briefing("widgets", store=store, as_of=day, discover=False)


def corrections(briefing):
    return [claim.text for claim in briefing.claims if claim.kind == "correction"]


@pytest.fixture(scope="module")
def told_file(tmp_path_factory):
    """Readers have been told of every move, and of the prediction that the partnership confirms."""
    path = tmp_path_factory.mktemp("told") / "told.db"
    with HindsightStore(path, encoder="off") as store:
        watch("widgets", "Acme", store=store)
        keep(store, PLAN)
        first = store.store_events(MOVES, merge=False)[0]
        store.add_prediction(
            Prediction(
                competitor="Acme",
                event_type="partnership",
                statement="Acme will find a partner.",
                probability=0.6,
                deadline="2026-06-01",
                event_ids=[first.id],
            ),
            as_of="2026-03-03",
        )
        assert len(briefed(store, TOLD_ON).new_event_ids) == len(MOVES)
        assert all(everything(store).values())
        assert everything(store)["cell"].state == "planned"
    return path


@pytest.fixture
def told(told_file, tmp_path):
    with HindsightStore(shutil.copy(told_file, tmp_path / "copy.db"), encoder="off") as store:
        yield store


def ids_of(store):
    held = {each.title: each.id for each in store.get_history(as_of=TOLD_ON)}
    return [held[move.title] for move in MOVES]


def everything(store):
    events = {each.id: each for each in store.get_history(as_of=TODAY, include_retracted=True)}
    profile = store.get_profile("Acme", as_of=TODAY)
    return {
        "events": events,
        "corrections": {id_: corrections_in(store.get_records(id_)) for id_ in events},
        "profile": profile.model_dump(exclude={"basis"}),
        "strategy": store.get_strategy("Acme", as_of=TODAY),
        "facts": {(each.value, *each.event_ids) for each in dossier(store, "Acme", TODAY).facts},
        "promises": promises(store, "Acme", TODAY),
        "cell": matrix(store, "widgets", ["Zorblax"], as_of=TODAY).cells[0],
        "grades": store.get_predictions(as_of=TODAY),
    }


class Repairs(RuleBasedStateMachine):
    """Each repair goes on a stack with its inverse. Undoing one must bring back the state before it."""

    picks = st.integers(0, 9)

    def __init__(self, path):
        super().__init__()
        self.store, self.done = HindsightStore(path, encoder="off"), []
        self.state = everything(self.store)

    def pick(self, number):
        events = sorted(self.state["events"].values(), key=lambda each: each.id)
        return events[number % len(events)]

    def did(self, inverse):
        self.done.append((self.state, inverse))
        self.state = everything(self.store)

    @rule(number=picks, changes=st.sampled_from(CORRECTIONS))
    def correct(self, number, changes):
        it = self.pick(number)
        self.store.correct_event(it.id, as_of=TODAY, **changes)
        former = {name: getattr(it, name) for name in changes}
        self.did(lambda: self.store.correct_event(it.id, as_of=TODAY, **former))

    @rule(number=picks)
    def dismiss(self, number):
        if (it := self.pick(number)).status != "retracted":
            self.store.retract_event(it.id, as_of=TODAY)
            self.did(lambda: self.store.restore_event(it.id, as_of=TODAY))

    @rule(one=picks, another=picks)
    def merge(self, one, another):
        kept, other = self.pick(one), self.pick(another)
        try:
            self.store.merge_events(kept.id, other.id, as_of=TODAY)
        except InputError:
            assert kept == other or kept.status == "retracted"
        else:
            self.did(lambda: self.store.split_event(kept.id, other.evidence_urls, as_of=TODAY))

    @rule(number=picks, report=st.sampled_from([1, 2]))
    def split(self, number, report):
        it = self.pick(number)
        if it.evidence_urls == MOVES[0].evidence_urls and it.status != "retracted":
            self.store.split_event(it.id, [report], as_of=TODAY)
            (parted,) = (e for e in self.store.get_history(as_of=TODAY) if e.id not in self.state["events"])
            self.did(lambda: self.store.merge_events(it.id, parted.id, as_of=TODAY))

    @precondition(lambda self: self.done)
    @rule()
    def undo(self):
        before, inverse = self.done.pop()
        inverse()
        self.state = everything(self.store)
        assert self.state == before

    @invariant()
    def all_that_rests_on_an_event_follows_it(self):
        live = {id_ for id_, each in self.state["events"].items() if each.status != "retracted"}
        assert all(live.issuperset(ids) for _, *ids in self.state["facts"])
        assert all(live.issuperset(each.event_ids) for each in self.state["promises"])
        quoting = [each for each in self.state["events"].values() if PLAN.url in each.evidence_urls]
        if all(each.status == "retracted" for each in quoting):
            assert self.state["cell"].state == "unknown"
        for each in self.state["grades"]:
            assert each.settled_by == grade(each, list(self.state["events"].values()), TODAY).event_id

    def teardown(self):
        with self.store:
            while self.done:
                self.undo()
            assert {each.id for each in self.store.store_events(MOVES)} == self.state["events"].keys()
            briefing = briefed(self.store, TODAY)
            assert (briefing.new_event_ids, briefing.claims) == ([], [])


def test_any_run_of_repairs_can_be_undone_and_then_readers_hear_nothing(told_file, tmp_path):
    run_state_machine_as_test(
        lambda: Repairs(shutil.copy(told_file, tmp_path / "copy.db")),
        settings=settings(
            max_examples=15,
            stateful_step_count=10,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )


def test_two_corrections_are_told_as_one_in_their_own_currencies(told):
    money = ids_of(told)[0]
    told.correct_event(money, amount=8e6, as_of=TODAY)
    told.correct_event(money, amount=9e6, currency="USD", reason="The filing", as_of=TODAY)
    assert corrections(briefed(told, TODAY)) == [
        "In our report on Acme, “Acme raises money”, the amount is $9M, not €7M. Reason: The filing."
    ]


def test_a_rise_that_is_corrected_to_a_cut_points_down(told):
    cut = told.correct_event(ids_of(told)[1], amount=15, as_of=TODAY)
    assert (cut.direction, cut.percent, cut.change_percent) == ("down", None, 25)
    assert corrections(briefed(told, TODAY)) == [
        "In our report on Acme, “Pro costs more”, the direction is down, not up; the amount is $15, not $25."
    ]


def test_a_repair_that_readers_were_told_is_taken_back_aloud(told):
    money, price, _, _, partner, _ = ids_of(told)
    told.retract_event(price, as_of="2026-03-07")
    told.merge_events(money, partner, as_of="2026-03-07")
    assert len(corrections(briefed(told, "2026-03-08"))) == 2
    told.restore_event(price, as_of=TODAY)
    assert told.split_event(money, [3], as_of=TODAY).id == partner
    briefing = briefed(told, TODAY)
    assert briefing.new_event_ids == []
    assert corrections(briefing) == [
        "We had withdrawn our report on Acme, “Pro costs more”. It was correct after all.",
        "Our report on Acme, “Acme raises money”, combined two separate moves.",
    ]


def test_splitting_off_the_kept_side_undoes_a_merge_too_and_corrections_go_home(told):
    _, price, notes, *_ = ids_of(told)
    told.correct_event(notes, title="March's notes", as_of=TODAY)
    before = everything(told)
    told.merge_events(price, notes, as_of=TODAY)
    assert told.split_event(price, [1], as_of=TODAY).id == price
    assert everything(told) == before


def test_a_restored_rumour_can_still_be_confirmed(told):
    rumour = ids_of(told)[3]
    told.retract_event(rumour, as_of=TODAY)
    assert told.restore_event(rumour, as_of=TODAY).status == "rumoured"
    confirmed = told.store_event(MOVES[3].model_copy(update={"status": "announced"}))
    assert (confirmed.id, confirmed.status) == (rumour, "announced")


def test_a_live_event_is_not_merged_into_a_dismissed_one(told):
    money, price = ids_of(told)[:2]
    told.retract_event(money, as_of=TODAY)
    with pytest.raises(InputError, match="Restore it first"):
        told.merge_events(money, price, as_of=TODAY)
    assert told.get_event(price).id == price


def test_a_backdated_dismissal_reaches_the_later_grade(told):
    assert told.get_predictions("Acme", "confirmed")
    told.retract_event(ids_of(told)[4], as_of="2026-03-05")
    assert not told.get_predictions("Acme", "confirmed")
