import asyncio
import datetime as dt
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from rivalog import HindsightStore, Settings, run_briefing
from rivalog.app import delivery, schedules
from rivalog.app.review import awaiting_approval
from tests.market import TOPIC, Web

NOW = dt.datetime.now(dt.UTC)
WEEKS_AGO = NOW - dt.timedelta(weeks=3)


class HoldingWeb(Web):
    """Keeps each request for the feed waiting until it is let go."""

    def __init__(self):
        super().__init__("Acme")
        self.day = NOW.date()
        self.post(
            "Acme", str(self.day - dt.timedelta(2)), "Introducing Polls", "Today we are launching Polls."
        )
        self.reached, self.go = threading.Semaphore(0), threading.Event()
        self.go.set()

    def reply(self, path):
        if path.endswith("/feed"):
            self.reached.release()
            self.go.wait(60)
        return super().reply(path)

    def handle_error(self, *_):
        """A killed worker leaves a broken pipe."""


@pytest.fixture
def web():
    with HoldingWeb() as server:
        yield server


def overdue(store, web, **options):
    web.watch_all(store)
    schedules.set_schedule(store, TOPIC, "daily 00:00", discover=False, now=WEEKS_AGO, **options)


def issued(store):
    return store.briefings.all(dt.date.max, TOPIC)


def test_nothing_runs_before_its_time(any_store, web):
    web.watch_all(any_store)
    schedules.set_schedule(any_store, TOPIC, "daily 00:00", now=NOW)

    assert schedules.run_if_due(any_store, Settings(), TOPIC, NOW) is None
    assert web.asked == []


def test_weeks_of_missed_runs_are_made_up_once(any_store, web):
    overdue(any_store, web, needs_approval=True)

    assert "complete" in schedules.run_if_due(any_store, Settings(), TOPIC, NOW)
    assert schedules.due_topics(any_store, NOW) == []
    assert len(awaiting_approval(any_store)) == len(issued(any_store)) == 1


def test_a_failed_run_is_tried_three_times_and_then_left_until_its_next_time(store, web):
    web.watch_all(store)
    web.down.add("Acme")
    due = schedules.set_schedule(store, TOPIC, "Mondays 08:00", discover=False, now=WEEKS_AGO).due_at
    waits = []
    for _ in range(3):
        assert "No source could be read" in schedules.run_if_due(store, Settings(), TOPIC, due)
        due, before = schedules.get_schedule(store, TOPIC).due_at, due
        waits.append(due - before)

    assert waits[:2] == [schedules.RETRY_AFTER] * 2 and sum(waits, dt.timedelta()) == dt.timedelta(weeks=1)


def test_a_worker_that_dies_after_issuing_leaves_one_briefing_even_a_day_later(any_store, web, monkeypatch):
    overdue(any_store, web)
    with monkeypatch.context() as patched, pytest.raises(SystemExit):
        patched.setattr(delivery, "after_run", lambda *_, **__: sys.exit())
        schedules.run_if_due(any_store, Settings(), TOPIC, NOW - dt.timedelta(1))

    assert issued(any_store)[0].id in schedules.run_if_due(any_store, Settings(), TOPIC, NOW)
    assert len(issued(any_store)) == 1


def test_a_run_by_hand_waits_for_the_scheduled_one(any_store, web):
    overdue(any_store, web)
    web.go.clear()
    with ThreadPoolExecutor() as pool:
        scheduled = pool.submit(schedules.run_if_due, any_store, Settings(), TOPIC, NOW)
        assert web.reached.acquire(timeout=60)
        asked = len(web.asked)
        by_hand = pool.submit(run_briefing, TOPIC, store=any_store, as_of=NOW.date(), discover=False)
        assert schedules.run_if_due(any_store, Settings(), TOPIC, NOW) is None
        time.sleep(0.5)
        assert len(web.asked) == asked
        web.go.set()

    assert by_hand.result().id in scheduled.result()


def start_worker(location, *options):
    command = [sys.executable, "-m", "rivalog", "worker", "--poll", "0.3", "--db", str(location), *options]
    return subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, env=os.environ | {"RIVALOG_ENCODER": "off"}
    )


def test_once_runs_what_is_due_and_stops(any_location, web):
    with HindsightStore(any_location) as store:
        overdue(store, web)
        worker = start_worker(any_location, "--once")
        log = worker.communicate(timeout=120)[1]

        assert worker.returncode == 0
        assert f"briefing {issued(store)[0].id}, complete" in log


def test_a_killed_workers_run_is_finished_by_another_with_one_briefing(any_location, web):
    with HindsightStore(any_location) as store:
        overdue(store, web)
        web.go.clear()
        workers = [start_worker(any_location)]
        try:
            assert web.reached.acquire(timeout=120)
            workers.append(start_worker(any_location))
            assert "Working on" in workers[1].stderr.readline()
            assert not web.reached.acquire(timeout=2), "the topic ran twice at once"
            workers[0].kill()
            web.go.set()
            assert "complete" in workers[1].stderr.readline()
        finally:
            for worker in workers:
                worker.kill()
                worker.communicate()

        assert [len(briefing.new_event_ids) for briefing in issued(store)] == [1]
        assert schedules.due_topics(store) == []


def test_the_queue_runs_on_a_selector_loop_whatever_the_default(monkeypatch):
    """Windows' default is the proactor loop, which psycopg refuses."""
    postgres, loops = pytest.importorskip("rivalog.jobs.postgres"), []

    async def work(*_):
        loops.append(asyncio.get_running_loop())

    monkeypatch.setattr(asyncio.events, "new_event_loop", lambda: pytest.fail("The default loop was made."))
    monkeypatch.setattr(postgres, "_create_queue", lambda _: None)
    monkeypatch.setattr(postgres, "_work", work)
    postgres.run_from_queue(None, "")
    assert [isinstance(loop, asyncio.SelectorEventLoop) for loop in loops] == [True]
