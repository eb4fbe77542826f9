"""Format 2: sources' secrets, where each snapshot came from, passages, votes, removals and the matrix."""

import datetime as dt
import json
from typing import Any

import sqlalchemy as sa
from alembic import op

from rivalog.memory.migrations.formats import create_additions, create_keyword_index
from rivalog.memory.migrations.secrets import set_secrets_apart

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    create_additions(revision)
    create_keyword_index("passage_words")
    set_secrets_apart()
    _describe_snapshots()
    op.execute("INSERT INTO unsplit SELECT id FROM snapshots")


def _describe_snapshots() -> None:
    """Format 1 kept only the text. The rest is taken from the events that quote it, where there are any."""

    def run(query: str, *rows: dict[str, object]) -> Any:
        return op.get_bind().execute(sa.text(query), rows or None)

    cited: dict[str, dict[str, object]] = {}
    for day, body in run("SELECT known_on, body FROM event_records ORDER BY known_on DESC, seq DESC"):
        for item in json.loads(body).get("evidence", []):
            published = item.get("published")
            found = {"url": item.get("url"), "published": published, "known_from": published or str(day)}
            cited[item.get("snapshot_id")] = found
    # Nothing says when the others were read, except that it was no later than the last reading.
    last_read = run("SELECT max(known_on) FROM readings").scalar() or dt.date.today()
    unplaced = {"url": None, "published": None, "known_from": str(last_read)}
    for id_, opening in run("SELECT id, substr(text, 1, 1000) FROM snapshots").all():
        run(
            "UPDATE snapshots SET title = :title, url = :url, published = :published,"
            " known_from = :known_from WHERE id = :id",
            {"id": id_, "title": opening.partition("\n")[0], **cited.get(id_, unplaced)},
        )

    own_hosts: dict[str, set[str]] = {}
    reported_on = set()
    for who, kind, target in run(
        "SELECT key, kind, target FROM sources JOIN watches ON watches.id = watch_id"
        " JOIN competitor_names ON competitor_names.competitor_id = watches.competitor_id"
    ):
        if kind in ("site", "feed", "blog", "pricing", "page"):
            own_hosts.setdefault(who, set()).add(_host(target))
        elif kind in ("news", "search", "hackernews"):
            reported_on.add(who)
    for id_, who in run("SELECT snapshot_id, competitor_key FROM snapshot_subjects").all():
        url = cited.get(id_, unplaced)["url"]
        if _host(str(url)) in own_hosts.get(who, ()) if url else who in own_hosts and who not in reported_on:
            run(
                "UPDATE snapshot_subjects SET is_publisher = TRUE"
                " WHERE snapshot_id = :id AND competitor_key = :key",
                {"id": id_, "key": who},
            )


def _host(url: str) -> str:
    return url.split("://")[-1].split("/")[0].lower().removeprefix("www.")
