"""`forget` erases a competitor from every table, and from the files under them."""

import datetime as dt

import pytest
from sqlalchemy import inspect

from rivalog import HindsightStore, NotFoundError, Prediction, StoreError
from rivalog.app.doctor import check_up
from rivalog.domain.watchlist import Competitor, Observation, Source, SourceReport, Topic, Watch
from rivalog.memory.watching.readings import Bookmark
from tests.factories import event
from tests.memory.helpers import brief, researched

DAY = dt.date(2026, 3, 6)
SECRETS = ("quillfeath", "zorblax", "xylograph", "oldmoniker")


def fill(store):
    page = Source(kind="pricing", target="https://quillfeather.example/pricing")
    watches = [
        Watch(competitor=Competitor(name="Oldmoniker", aliases=["Zorblax"]), sources=[page]),
        Watch(competitor=Competitor(name="Acme")),
    ]
    store.watchlists.add(Topic(name="widgets", watches=watches), DAY)
    report = SourceReport(competitor="Oldmoniker", kind=page.kind, url=page.target, status="ok")
    progress = Bookmark(
        {"etag": "xylograph"}, ["zorblax-1"], [Observation(day=DAY, data={"plan": "Xylograph"})]
    )
    store.readings.save("widgets", page, report, DAY, [], progress)
    launch = researched(store, "Zorblax ships", "A xylograph for all. " * 900, competitor="Oldmoniker")
    twin = store.store_event(event("Xylograph arrives", competitor="Oldmoniker"), merge=False)
    store.merge_events(launch.id, twin.id, reason="Both are Zorblax", as_of=DAY)
    store.rename_competitor("Oldmoniker", "Quillfeather")
    claim = {"event_type": "funding", "statement": "Quillfeather will raise.", "probability": 0.3}
    made = store.add_prediction(
        Prediction(competitor="Zorblax", deadline="2026-06-01", event_ids=[launch.id], **claim), as_of=DAY
    )
    store.update_prediction_status(made.id, "void", reason="Quillfeather went quiet")
    store.forecasts.keep_strategy(store.get_strategy("Quillfeather", as_of=DAY))
    kept = researched(store, "Acme launches Widgets", "Widgets are here.")
    brief(store, DAY, ["Quillfeather", "Acme"])
    return kept


def rows_of(connection, table):
    return str([tuple(row) for row in connection.exec_driver_sql(f'SELECT * FROM "{table}"')]).encode()


def traces(store):
    """Where a secret stands: in any row of any table, or in any byte of the database's files."""
    with store.database.reading() as connection:
        contents = {table: rows_of(connection, table) for table in inspect(connection).get_table_names()}
        if store.database.path:
            contents |= {file.name: file.read_bytes() for file in store.database.path.parent.iterdir()}
        else:
            contents["statistics"] = rows_of(connection, "pg_stats")
    return {place for place, held in contents.items() if any(s.encode() in held.lower() for s in SECRETS)}


def test_nothing_is_left_and_nothing_else_is_touched(any_store):
    kept = fill(any_store)
    with any_store.database.writing() as connection:
        connection.exec_driver_sql("ANALYZE")
    assert traces(any_store) >= {
        "event_records",
        "event_words",
        "snapshots",
        "briefings",
        "grades",
        "seen_items",
    }
    assert any_store.search_memory("Zorblax")
    assert any_store.forget("zorblax") == 1
    assert traces(any_store) == set()
    assert any_store.search_memory("Zorblax") == []
    assert any_store.get_history() == any_store.search_memory("Widgets") == [kept]
    (briefing,) = any_store.briefings.all(DAY)
    assert (briefing.events, briefing.competitors) == ([kept], ["Acme"])
    assert "has been erased" in briefing.notices[-1]
    assert all(check.ok and "rebuilt" not in check.detail for check in check_up(any_store, DAY))
    with pytest.raises(NotFoundError):
        any_store.forget("Quillfeather")


def test_an_event_filed_under_it_by_mistake_stays_with_its_owner(any_store):
    misfiled = researched(any_store, "Widgets are here", "A xylograph.", competitor="Quillfeather")
    fixed = any_store.correct_event(misfiled.id, competitor="Acme")
    assert any_store.forget("Quillfeather") == 0
    assert any_store.get_history() == [fixed]
    assert any_store.get_snapshot(fixed.evidence[0].snapshot_id)
    any_store.forget("Acme")
    assert traces(any_store) == set()


def test_its_event_goes_though_it_was_first_filed_under_another(any_store):
    misfiled = researched(any_store, "Zorblax ships", "A xylograph.")
    twin = any_store.store_event(event("Xylograph arrives"), merge=False)
    any_store.merge_events(misfiled.id, twin.id)
    any_store.correct_event(misfiled.id, competitor="Quillfeather")
    assert any_store.forget("Quillfeather") == 1
    assert traces(any_store) == set()
    assert any_store.store_event(event("Xylograph arrives")).competitor == "Acme"


def test_a_snapshot_that_another_competitors_event_quotes_stays(any_store):
    for name in ("Acme", "Globex"):
        kept = researched(any_store, "Two firms team up", "Both are glad.", competitor=name)
    any_store.forget("Acme")
    assert any_store.get_snapshot(kept.evidence[0].snapshot_id)


def test_it_says_when_another_program_keeps_traces_in_the_file(tmp_path):
    with (
        HindsightStore(tmp_path / "a.db", wait_seconds=0) as store,
        HindsightStore(tmp_path / "a.db") as other,
    ):
        store.store_event(event(competitor="Quillfeather"))
        with (
            other.database.reading() as connection,
            pytest.raises(StoreError, match=r"erased, but .* --compact"),
        ):
            connection.exec_driver_sql("SELECT * FROM competitors").all()
            store.forget("Quillfeather")
        assert store.get_competitors() == [] and traces(store)
        check_up(store, DAY, compact=True)
        assert traces(store) == set()
