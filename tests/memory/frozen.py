"""Writes a small store of the current format as SQL text and as a backup: `python -m tests.memory.frozen`.

Run it when a format is released, and never again for that format. For PostgreSQL, restore the backup there
and keep what `pg_dump --inserts --no-owner` writes as FORMAT.postgresql.sql.
"""

import datetime as dt
import sqlite3
from contextlib import closing
from pathlib import Path

from rivalog import HindsightStore, Prediction, Settings, overrule, run_briefing, track, watch
from rivalog.app import access, battlecards, review, schedules, votes
from rivalog.app.delivery import channels
from rivalog.app.transfer import back_up
from rivalog.domain.watchlist import Observation, Source, SourceReport
from rivalog.memory.analysis.runs import AnswerCache
from rivalog.memory.delivery import alerting
from rivalog.memory.schema import FORMAT
from rivalog.memory.watching.readings import Bookmark
from tests.factories import event
from tests.memory.helpers import cited, researched

FOLDER = Path(__file__).parent / "formats"
DAY = dt.date(2026, 3, 6)


def fill(store):
    """`test_formats` expects these facts in every format, so only add to them."""
    launch = researched(store, "Acme adds a dark theme", "Widgets are now easier on the eyes.")
    deal, twin, joke = store.store_events(
        [
            event(
                "Acme acquires Initech", "acquisition", amount=280e6, currency="USD", evidence=[cited("wire")]
            ),
            event("A start-up changes hands", "acquisition", "2026-03-03", evidence=[cited("daily")]),
            event("Globex moves to the moon", "market_signal", competitor="Globex"),
        ],
        merge=False,
    )
    store.merge_events(deal.id, twin.id, as_of="2026-03-04")
    store.correct_event(deal.id, amount=28e6, reason="The filing gives the price", as_of="2026-03-05")
    store.retract_event(joke.id, as_of="2026-03-05")
    claim = {"event_type": "funding", "statement": "Acme will raise a round.", "probability": 0.4}
    made = store.add_prediction(
        Prediction(competitor="Acme", deadline="2026-06-01", event_ids=[launch.id], **claim), as_of=DAY
    )
    store.update_prediction_status(made.id, "refuted", as_of="2026-06-02")
    briefing = run_briefing("widgets", ["Acme", "Globex"], store=store, as_of=DAY, discover=False)
    review.add_note(store, briefing.id, "Worth a call.", author="Ana")
    review.approve(store, briefing.id, author="Ana")
    battlecards.add_note(store, "Acme", "lose", "Their dark theme is good.", author="Ana", as_of=DAY)
    feed = Source(kind="feed", target="https://acme.example/feed")
    watch("widgets", "Acme", store=store, aliases=["Widgeteer"], sources=[str(feed)])
    report = SourceReport(competitor="Acme", kind=feed.kind, url=feed.target, status="ok")
    progress = Bookmark({"etag": "1"}, ["first-post"], [Observation(day=DAY, data={"posts": 1})])
    store.readings.save("widgets", feed, report, DAY, [launch.event_type], progress)
    schedules.set_schedule(store, "widgets", "Mondays 08:00, Europe/Berlin")
    token, _ = access.create_token(store, "reader", can_write=False)
    access.log_in(store, token, days=1)
    channels.add_channel(store, "team", "json://127.0.0.1/hook", Settings(), trusted=True)
    channels.add_rule(store, "team", competitor="Globex", rumours=True)
    store.store_event(event("Globex may raise", "funding", competitor="Globex", status="rumoured"))
    alerting.queue_alerts(store.database, dt.datetime.combine(DAY, dt.time(), dt.UTC), DAY)
    AnswerCache(store.database).keep("0123", "Nothing new.", ["Acme", "Globex"])
    # Since format 2.
    watch("widgets", "Hooli", store=store, own=True)
    track(store, "widgets", ["audit log"])
    overrule(store, "Acme", "audit log", "available", reason="Seen in a demo", as_of=DAY)
    votes.vote(store, "widgets", [launch.id], "more")


def thaw(revision, location, edited=str):
    """Put there the store that a release wrote, with any changes to its SQL."""
    if location.startswith("postgresql:"):
        import psycopg

        with psycopg.connect(location) as connection:
            connection.execute(edited((FOLDER / f"{revision}.postgresql.sql").read_text("utf-8")))
    else:
        with closing(sqlite3.connect(location)) as connection:
            connection.executescript(edited((FOLDER / f"{revision}.sql").read_text("utf-8")))


def as_sql(path):
    """Like SQLite's own dump, but leaving FTS5 to build its inner tables."""
    with closing(sqlite3.connect(path)) as connection:
        parts = connection.execute(
            "SELECT type, name, sql FROM sqlite_master "
            "WHERE sql NOT NULL AND name NOT GLOB 'sqlite_*' AND name NOT GLOB '*_words_*' ORDER BY rowid"
        ).fetchall()
        yield "PRAGMA journal_mode = WAL;\nBEGIN;"
        for kind, name, sql in parts:
            yield " ".join(sql.split()) + ";"
            if kind == "table":
                columns = [f'"{row[1]}"' for row in connection.execute(f'PRAGMA table_info("{name}")')]
                columns += ["rowid"] if name.endswith("_words") else []
                quoted = ", ".join(f"quote({column})" for column in columns)
                for row in connection.execute(f'SELECT {quoted} FROM "{name}"'):
                    yield f'INSERT INTO "{name}" ({", ".join(columns)}) VALUES ({", ".join(row)});'
        yield "COMMIT;\n"


if __name__ == "__main__":
    with HindsightStore(":memory:") as opened:
        fill(opened)
        FOLDER.mkdir(exist_ok=True)
        (FOLDER / f"{FORMAT}.sql").write_text("\n".join(as_sql(opened.database.path)), encoding="utf-8")
        back_up(opened, FOLDER / f"{FORMAT}.backup")
