"""An answer says where its sources fall short."""

import pytest

from rivalog.app.questions import ask
from tests.market import Web


@pytest.fixture
def web(store):
    with Web("Acme", "Birchly") as server:
        for name in ("Acme", "Birchly"):
            server.post(name, "2026-03-03", "Introducing Threads", "Today we are launching Threads.")
        server.brief(store, "2026-03-06")
        yield server


def test_a_competitor_whose_site_is_down_is_named(web, store):
    web.down.add("Birchly")
    web.brief(store, "2026-03-13")

    def answer(name):
        return ask(store, f"did {name} raise this week", as_of="2026-03-13").answer

    assert "Moves may be missing: Birchly could not be read at the last try" in answer("Birchly")
    assert "may be missing" not in answer("Acme")


def test_weeks_with_no_run_are_named(web, store):
    answer = ask(store, "did Acme launch anything in April", as_of="2026-04-30").answer
    assert answer.startswith("None on record.") and "Acme went unread after 6 March" in answer


def test_a_count_says_how_far_back_the_sources_reach(web, store):
    assert "read back only to" in ask(store, "how many launches in 2025", as_of="2026-03-06").answer


def test_momentum_against_an_unread_period_is_doubted(web, store):
    assert "may be overstated" in ask(store, "is Acme speeding up", as_of="2026-03-06").answer


def test_a_memory_of_supplied_events_has_no_sources_to_fall_short(memory):
    assert ask(memory[0], "did Acme have layoffs").answer.endswith("Memory holds no layoffs for Acme.")
