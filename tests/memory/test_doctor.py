"""`doctor` finds what differs from the log, mends what it can, and fails on what it cannot."""

import datetime as dt
import json

import pytest
from typer.testing import CliRunner

from rivalog.app.doctor import check_up
from rivalog.cli import app
from tests.factories import event
from tests.memory.helpers import cited, researched, run_sql


def doctor(store):
    result = CliRunner().invoke(app, ["doctor", "--json", "--db", store.database.url])
    return result.exit_code, {check["name"]: check for check in json.loads(result.stdout)}


@pytest.fixture
def kept(any_store):
    return researched(any_store, "Acme adds a dark theme", "Zorblax is easier on the eyes.")


def test_a_sound_store_passes(any_store, kept):
    status, checks = doctor(any_store)
    assert status == 0 and all(check["ok"] for check in checks.values())
    assert checks["quotes"]["detail"].startswith("1 checked") and "agree" in checks["indexes"]["detail"]


def test_whatever_is_derived_is_rebuilt_and_named(any_store, kept):
    profile = any_store.get_profile("Acme")
    harms = {
        "UPDATE event_versions SET body = 'not JSON'": kept.id,
        "UPDATE event_versions SET status = 'rumoured'": kept.id,
        "UPDATE event_versions SET event_id = 'stray'": "stray",
        "DELETE FROM event_versions": "the keyword index",
        "UPDATE event_words SET words = 'other'": kept.id,
        "UPDATE tallies SET change = change * 3": "one profile (Acme)",
        "DELETE FROM vectors": "one missing vector",
    }
    if any_store.database.backend == "sqlite":
        harms["UPDATE event_words_content SET c0 = 'other'"] = "the keyword index"
    for harm, named in harms.items():
        run_sql(any_store, harm)
        first, second = ({c.name: c.detail for c in check_up(any_store, dt.date.today())} for _ in range(2))
        assert named in first["indexes"] and "agree" in second["indexes"], harm
        assert any_store.get_profile("Acme") == profile
        assert any_store.search_memory("night mode") == any_store.search_memory("dark") == [kept]


def test_an_altered_snapshot_or_log_is_unsound(any_store, kept):
    run_sql(any_store, "UPDATE snapshots SET text = replace(text, 'easier', 'harder')")
    status, checks = doctor(any_store)
    assert status == 1 and kept.id in checks["quotes"]["detail"]
    run_sql(any_store, "UPDATE event_records SET body = '{}'")
    status, checks = doctor(any_store)
    assert status == 1 and "from a backup" in checks["store"]["detail"]


def test_a_quote_that_came_without_its_snapshot_is_named_but_not_unsound(store):
    imported = store.store_event(event(evidence=[cited("wire", quote="It is so.", snapshot_id="0" * 32)]))
    status, checks = doctor(store)
    assert status == 0 and not checks["quotes"]["ok"] and imported.id in checks["quotes"]["detail"]


def test_a_damaged_file_is_unsound_and_left_as_it_is(store):
    store.store_event(event())
    with store.database.reading() as connection:
        page = connection.exec_driver_sql(
            "SELECT rootpage FROM sqlite_master WHERE name = 'tallies'"
        ).scalar()
    store.close()
    with store.database.path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 64)
    before = store.database.path.read_bytes()
    status, checks = doctor(store)
    assert status == 1 and "is damaged" in checks["store"]["detail"]
    assert store.database.path.read_bytes() == before
