"""After any run of reports, repairs and briefings, the fast paths agree with plain ones."""

import datetime as dt
from collections import Counter
from contextlib import suppress

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from sqlalchemy import delete, select

from rivalog import CompetitorEvent, EventType, HindsightStore, InputError
from rivalog.domain.event_log import versions
from rivalog.domain.names import name_key
from rivalog.domain.profiles import WINDOW_DAYS, build_profile
from rivalog.domain.queries import EventFilter
from rivalog.memory.record import integrity, log
from rivalog.memory.schema import briefed_competitors, event_records, metadata
from tests.memory.helpers import brief, cited, run_sql

NAMES = ["Acme", "Globex"]
DAYS = [dt.date(2025, 1, 1) + dt.timedelta(days=offset) for offset in (0, 1, 2, 90, 91, 365, 366, 400)]
days, names = st.sampled_from(DAYS), st.sampled_from([*NAMES, "ACME Inc."])
types = st.sampled_from([EventType.HIRING, EventType.ACQUISITION, EventType.PRICING_CHANGE])
statuses = st.sampled_from(["announced", "announced", "rumoured", "retracted"])
reports = st.builds(
    CompetitorEvent,
    competitor=names,
    event_type=types,
    date=days,
    title=st.sampled_from(["Buys Hooli", "Hooli is bought", "Names a chief"]),
    status=statuses,
    subtype=st.sampled_from([None, "layoff"]),
    direction=st.sampled_from([None, "up", "down"]),
    amount=st.sampled_from([None, 2e8]),
    evidence=st.lists(st.builds(cited, st.sampled_from(["daily", "wire"]), st.none() | days), max_size=2),
)
picks, late_days = st.integers(0, 9), st.sampled_from(DAYS[::-1])
changes = st.one_of(
    st.fixed_dictionaries({name: values})
    for name, values in {"date": days, "event_type": types, "competitor": names, "status": statuses}.items()
)
steps = st.one_of(
    st.tuples(st.just("store"), reports),
    st.tuples(st.just("correct"), picks, changes, late_days),
    st.tuples(st.just("merge"), picks, picks, late_days),
    st.tuples(st.just("split"), picks, late_days),
    st.tuples(st.just("brief"), days),
)
histories = st.tuples(st.lists(reports, min_size=3, max_size=8), st.lists(steps, min_size=4, max_size=12))
filters = st.fixed_dictionaries(
    {"as_of": days},
    optional={
        "competitor": names,
        "event_type": types,
        "subtype": st.just("layoff"),
        "since": st.sampled_from(DAYS[:4]),
        "until": st.sampled_from(DAYS[3:]),
        "days": st.sampled_from([0, 90, 365]),
        "include_retracted": st.booleans(),
    },
)


def live_through(store, first_reports, later_steps):
    ids = [each.id for each in store.store_events(first_reports)]
    for step in later_steps:
        with suppress(InputError):
            match step:
                case "store", report:
                    ids.append(store.store_event(report).id)
                case "correct", pick, changed, day:
                    store.correct_event(ids[pick % len(ids)], as_of=day, **changed)
                case "merge", one, other, day:
                    store.merge_events(ids[one % len(ids)], ids[other % len(ids)], as_of=day)
                case "split", pick, day:
                    ids.append(store.split_event(ids[pick % len(ids)], [1], as_of=day).id)
                case "brief", day:
                    brief(store, day, NAMES)


def from_the_log(store, day):
    """The events as known on a day, from the records known by then and nothing else."""
    histories = log.records_of(store.database, set(store.database.scalars(select(event_records.c.event_id))))
    known = (
        versions([record for record in records if record.known_on <= day]) for records in histories.values()
    )
    return [version.event for each in known for version in each if version.known_until == dt.date.max]


def by_id(events):
    return {each.id: each for each in events}


def admits(wanted, event):
    return (
        (not wanted.competitors or name_key(event.competitor) in map(name_key, wanted.competitors))
        and (not wanted.event_types or event.event_type in wanted.event_types)
        and wanted.subtype in (None, event.subtype)
        and wanted.direction in (None, event.direction)
        and (wanted.since or dt.date.min) <= event.date <= min(wanted.until or wanted.as_of, wanted.as_of)
        and event.status in wanted.statuses
    )


def assert_queries_equal_a_plain_filter(store, arguments):
    found, wanted = store.get_history(**arguments), EventFilter.of(**arguments)
    assert by_id(found) == by_id(each for each in from_the_log(store, wanted.as_of) if admits(wanted, each))
    assert [each.date for each in found] == sorted((each.date for each in found), reverse=True)
    assert store.count(wanted) == len(found) == len(by_id(found))
    assert by_id(store.search_memory("Hooli", **arguments)).keys() <= by_id(found).keys()


def assert_profiles_equal_plain_ones(store, day):
    events = from_the_log(store, day)
    for name in (each.name for each in store.get_competitors()):
        facts = [each for each in events if each.competitor == name and each.is_fact]
        dates = [each.date for each in facts]
        span = min(dates, default=None), max(dates, default=None)
        plain = build_profile(name, day, Counter(each.event_type for each in facts), span, facts, WINDOW_DAYS)
        assert store.get_profile(name, as_of=day).model_dump(exclude="basis") == plain.model_dump(
            exclude="basis"
        )


def assert_backlogs_need_no_marks(store):
    def backlogs():
        return [by_id(store.briefings.backlog("widgets", NAMES, day).untold) for day in DAYS[2::2]]

    with_marks = backlogs()
    with store.database.writing() as connection:
        connection.execute(delete(briefed_competitors))
    assert backlogs() == with_marks


def assert_a_rebuild_changes_nothing(store):
    def everything():
        return [
            (store.get_profile(name, as_of=day), store.get_history(name, as_of=day))
            for name in NAMES
            for day in DAYS[1::3]
        ]

    before = everything()
    assert integrity.rebuild(store.database) == integrity.Rebuilt()
    run_sql(store, *(f"DELETE FROM {table}" for table in ("event_versions", "event_words", "tallies")))
    integrity.rebuild(store.database)
    assert everything() == before


def test_fast_paths_agree_with_plain_ones(any_location):
    with HindsightStore(any_location, encoder="off") as store:
        examples = 20 if store.database.path else 8  # The same first ones, at three times the cost each.

        @settings(max_examples=examples, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(histories, st.lists(filters, min_size=3, max_size=3))
        def check(history, queries):
            tables = ["event_words", *(table.name for table in reversed(metadata.sorted_tables))]
            run_sql(store, *(f'DELETE FROM "{table}"' for table in tables))
            live_through(store, *history)
            for arguments in queries:
                assert_queries_equal_a_plain_filter(store, arguments)
                assert_profiles_equal_plain_ones(store, arguments["as_of"])
            assert_backlogs_need_no_marks(store)
            assert_a_rebuild_changes_nothing(store)

        check()
