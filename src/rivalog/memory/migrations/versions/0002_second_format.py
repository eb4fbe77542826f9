"""Format 2: sources' secrets, where each snapshot came from, passages, votes, removals and the matrix."""

import datetime as dt
import json
from typing import Any

import sqlalchemy as sa
from alembic import op

from rivalog.memory.columns import VECTOR, Moment, Tables, key, optional, owner, required
from rivalog.memory.migrations import create_keyword_index
from rivalog.memory.migrations.secrets import set_secrets_apart

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    set_secrets_apart()
    op.add_column("briefings", required("unsent", sa.Boolean, server_default=sa.false()))
    op.add_column("briefings", optional("retold_on", sa.Date))
    op.add_column("watches", optional("own", sa.Boolean))
    op.add_column("snapshots", optional("title"))
    op.add_column("snapshots", optional("url", index=True))
    for name in ("published", "first_seen", "known_from", "replaced_on"):
        op.add_column("snapshots", optional(name, sa.Date))
    op.add_column("snapshot_subjects", optional("is_publisher", sa.Boolean))
    _describe_snapshots()

    tables = Tables()
    tables.reflect(op.get_bind(), only=["snapshots", "topics"])
    tables.numbered("removals", required("what"), required("removed_at", Moment), required("rows", sa.JSON))
    tables.log("votes", required("topic_key", index=True), required("event_id"), optional("vote"))
    tables.numbered(
        "passages",
        owner("snapshot_id", "snapshots.id", index=True),
        required("start", sa.Integer),
        required("length", sa.Integer),
        required("heading"),
    )
    tables.plain("unsplit", owner("snapshot_id", "snapshots.id", primary_key=True))
    tables.plain("passage_vectors", owner("id", "passages.id", primary_key=True), required("vector", VECTOR))
    tables.numbered("capabilities", owner("topic_key", "topics.key"), required("text"))
    tables.log(
        "rulings", required("competitor_key", index=True), required("capability_key"), optional("body")
    )
    tables.plain("cells", key("competitor_key"), key("capability_key"), required("mark"), required("body"))
    # Named, so that another program's table of the same name is an error and is never taken for ours.
    new = [table for table in tables.sorted_tables if table.name not in ("snapshots", "topics")]
    tables.create_all(op.get_bind(), new, checkfirst=False)
    create_keyword_index("passage_words")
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
