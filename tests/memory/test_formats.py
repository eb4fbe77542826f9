"""The tables match their migrations, and a store of every earlier format still opens."""

import datetime as dt
import re

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import NullPool, create_engine, select

from rivalog import HindsightStore, matrix
from rivalog.app import access, battlecards, runs, schedules, votes
from rivalog.app.delivery import channels, sending
from rivalog.app.doctor import check_up
from rivalog.app.transfer import restore
from rivalog.domain.event_log import fingerprint
from rivalog.domain.names import name_key
from rivalog.memory import migrations
from rivalog.memory.record import log
from rivalog.memory.schema import FORMAT, FORMAT_TABLE, competitor_names, event_records, metadata
from rivalog.memory.search.passages import PassageFilter
from tests.factories import event
from tests.memory.frozen import FOLDER, thaw
from tests.memory.helpers import titles

RELEASED = sorted(path.stem for path in FOLDER.glob("*.backup"))
POSTGRESQL_CATALOGUE = (
    "SELECT relname, attnum, attname, format_type(atttypid, atttypmod), attnotnull, "
    "pg_get_expr(adbin, adrelid) FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid "
    "LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum) "
    "WHERE relnamespace = 'public'::regnamespace AND attnum > 0",
    "SELECT conname, pg_get_constraintdef(oid) FROM pg_constraint "
    "WHERE connamespace = 'public'::regnamespace",
    "SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'",
)


def differences_from_the_schema(store):
    options = {
        "version_table": FORMAT_TABLE,
        "include_name": lambda name, kind, _: kind != "table" or "_words" not in name,
    }
    with store.database.reading() as connection:
        return compare_metadata(MigrationContext.configure(connection, opts=options), metadata)


def assert_stored_keys_are_still_derived_alike(store):
    """A change to how one of these is made needs a migration, or old rows would no longer be found."""
    with store.database.reading() as connection:
        for row in connection.execute(select(event_records)):
            kept = log.event_from(row.body)
            assert (row.competitor_key, row.fingerprint) == (name_key(kept.competitor), fingerprint(kept))
        assert all(row.key == name_key(row.name) for row in connection.execute(select(competitor_names)))


def test_name_keys_are_part_of_the_format():
    names = ["Müller & Co. GmbH", "NeuraCode AI, Inc.", "C++ Labs Ltd", "Ａｃｍｅ", "楽天", "Straße.io"]
    assert list(map(name_key, names)) == ["muller", "neuracodeai", "c++labs", "acme", "楽天", "strasseio"]


@pytest.mark.filterwarnings("ignore:Did not recognize type 'halfvec'")
def test_the_migrations_make_the_schema(any_store):
    assert migrations.revisions()[0] == FORMAT
    assert differences_from_the_schema(any_store) == []


@pytest.mark.filterwarnings("ignore:Did not recognize type 'halfvec'")
@pytest.mark.parametrize("revision", RELEASED)
def test_a_store_of_each_released_format_opens_whole(revision, any_location):
    thaw(revision, any_location)
    with HindsightStore(any_location) as store:
        assert differences_from_the_schema(store) == []
        assert_holds_the_frozen_facts(store)


def test_a_store_of_format_2_keeps_our_company_the_matrix_and_votes(any_location):
    thaw("0002", any_location)
    with HindsightStore(any_location) as store:
        assert store.watchlists.get("widgets").own.name == "Hooli"
        assert [(c.competitor, c.capability) for c in matrix(store, "widgets").cells if c.has_it] == [
            ("Acme", "audit log")
        ]
        assert [(e.title, vote) for e, vote in votes.list_votes(store, "widgets")] == [
            ("Acme adds a dark theme", "more")
        ]


def definitions(connection):
    """Every column, constraint and index, in the database's own words."""
    if connection.dialect.name == "postgresql":
        return [sorted(connection.exec_driver_sql(query)) for query in POSTGRESQL_CATALOGUE]
    found = {}
    for name, sql in connection.exec_driver_sql("SELECT name, sql FROM sqlite_master WHERE sql NOT NULL"):
        clauses = re.split(r", (?![^()]*\))|\( | \)$", " ".join(sql.split()))
        constraints = {each for each in clauses if each.startswith(("PRIMARY", "FOREIGN", "UNIQUE"))}
        found[name] = [each for each in clauses if each not in constraints], constraints
    return found


@pytest.mark.parametrize("revision", RELEASED)
def test_the_migrations_still_make_each_released_format_exactly(revision, any_location):
    is_postgresql = any_location.startswith("postgresql:")
    url = any_location.replace(":", "+psycopg:", 1) if is_postgresql else f"sqlite:///{any_location}"
    with create_engine(url, poolclass=NullPool).connect() as connection:
        connection.exec_driver_sql("SELECT 1" if is_postgresql else "BEGIN")
        migrations.upgrade(connection, revision)
        made = definitions(connection)
        connection.rollback()
        thaw(revision, any_location)
        assert "event_records" in str(made)
        assert made == definitions(connection)


@pytest.mark.parametrize("revision", RELEASED)
def test_a_backup_of_each_released_format_restores_whole(revision, any_store):
    restore(any_store, FOLDER / f"{revision}.backup")
    assert_holds_the_frozen_facts(any_store)


def assert_holds_the_frozen_facts(store):
    assert_stored_keys_are_still_derived_alike(store)
    (deal,) = store.get_history("Widgeteer", "acquisition")
    assert (deal.amount, len(deal.evidence), deal.impact_score) == (28e6, 2, 7.5)
    assert store.get_event(deal.id, as_of="2026-03-04").amount == 280e6
    assert [store.get_profile(name).total_events for name in ("Acme", "Globex")] == [2, 0]
    assert titles(store.search_memory("night mode")) == ["Acme adds a dark theme"]
    assert [each.statement for each in store.get_predictions(status="refuted")] == [
        "Acme will raise a round."
    ]
    assert deal.id in store.briefings.all(dt.date.max)[0].new_event_ids
    assert store.watchlists.get("widgets").watches[0].sources[0].target == "https://acme.example/feed"
    assert [each.recurrence for each in schedules.list_schedules(store)] == ["Mondays 08:00, Europe/Berlin"]
    assert runs.get_run(store, runs.list_runs(store)[0].id).topic == "widgets"
    assert store.forecasts.strategy_versions("Acme", dt.date.max)
    assert "Their dark theme is good." in battlecards.battlecard(store, "Acme").model_dump_json()
    assert [each.name for each in access.list_tokens(store)] == ["reader"]
    assert [each.channel for each in (*channels.list_rules(store), *sending.list_deliveries(store))] == [
        "team"
    ] * 2
    said = store.passages.by_keywords(["dark theme"], PassageFilter(dt.date.max, ["Acme"]), 5)
    assert [(each.competitor, each.is_own, each.url) for each in said] == [
        ("Acme", False, "https://news.example/35")
    ]
    assert store.store_event(event("Acme adds a dark theme")).evidence
    assert [check for check in check_up(store, dt.date.today()) if not check.ok] == []
