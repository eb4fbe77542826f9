"""The first tables. `schema.py` says what each is for."""

from alembic import op
from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    Float,
    ForeignKey,
    Index,
    Integer,
    UniqueConstraint,
)

from rivalog.memory.columns import VECTOR, Moment, Tables, key, optional, owner, required
from rivalog.memory.migrations import create_keyword_index

revision = "0001"
down_revision = None


def upgrade() -> None:
    tables = Tables()
    for define in (_record, _derived, _watching, _analysis, _delivery):
        define(tables)
    if op.get_bind().dialect.name == "postgresql":
        op.execute("CREATE EXTENSION IF NOT EXISTS vector")
    tables.create_all(op.get_bind(), checkfirst=False)
    create_keyword_index("event_words")


def _record(tables: Tables) -> None:
    tables.numbered("competitors", required("name"))
    tables.plain(
        "competitor_names",
        key("key"),
        owner("competitor_id", "competitors.id", index=True),
        required("name"),
        required("is_alias", Boolean),
    )
    tables.log("name_records", *map(required, ("competitor_key", "kind", "name")))
    tables.log(
        "event_records",
        required("event_id", index=True),
        *map(required, ("kind", "competitor_key", "event_type")),
        required("date", Date),
        *map(required, ("fingerprint", "body")),
        optional("detail", JSON),
        Index("ix_event_records_kind", "kind", "known_on"),
        Index("ix_event_records_nearby", "competitor_key", "date", "event_type"),
    )
    tables.plain("snapshots", key("id"), required("text"))
    tables.plain(
        "snapshot_subjects",
        owner("snapshot_id", "snapshots.id", primary_key=True),
        key("competitor_key", index=True),
    )
    tables.log(
        "observations",
        required("competitor_key", index=True),
        required("kind"),
        required("target"),
        required("data", JSON),
    )


def _derived(tables: Tables) -> None:
    tables.numbered(
        "event_versions",
        required("event_id", index=True),
        required("known_from", Date),
        required("known_until", Date),
        required("competitor_id", BigInteger),
        required("event_type"),
        required("date", Date, index=True),
        required("status"),
        *map(optional, ("subtype", "direction")),
        required("wording_seq", BigInteger, index=True),
        required("body"),
        Index("ix_event_versions_by_competitor", "competitor_id", "date"),
        Index("ix_event_versions_by_type", "competitor_id", "event_type", "date"),
    )
    tables.plain(
        "tallies",
        key("competitor_id", BigInteger),
        key("day", Date),
        key("event_type"),
        required("change", Integer),
    )
    tables.numbered("vectors", owner("seq", "event_records.seq", unique=True), required("vector", VECTOR))
    tables.plain("unencoded", owner("seq", "event_records.seq", primary_key=True))
    tables.plain("mirror_bank", key("name"), required("home"), required("last_version_id", BigInteger))
    version = ForeignKey("event_versions.id", ondelete="SET NULL")
    tables.plain(
        "mirrored_events", key("event_id"), Column("version_id", version, index=True), optional("digest")
    )


def _watching(tables: Tables) -> None:
    tables.plain("topics", key("key"), required("name"), required("about"))
    tables.numbered(
        "watches",
        owner("topic_key", "topics.key"),
        owner("competitor_id", "competitors.id"),
        required("include", JSON),
        required("exclude", JSON),
        UniqueConstraint("topic_key", "competitor_id"),
    )
    tables.numbered(
        "sources",
        owner("watch_id", "watches.id"),
        *map(required, ("kind", "target")),
        required("trusted", Boolean),
        required("reason"),
        owner("found_by", "sources.id", nullable=True),
        required("dismissed", Boolean),
        required("state", JSON),
        required("event_types", JSON),
        UniqueConstraint("watch_id", "kind", "target"),
    )
    tables.plain("seen_items", owner("source_id", "sources.id", primary_key=True), key("key"))
    tables.log(
        "readings",
        owner("source_id", "sources.id", index=True),
        *map(required, ("status", "url", "detail")),
        optional("covers_from", Date),
    )
    tables.plain(
        "schedules",
        owner("topic_key", "topics.key", primary_key=True),
        required("recurrence"),
        required("needs_approval", Boolean),
        required("discover", Boolean),
        required("due_at", BigInteger),
        required("attempts", Integer),
        optional("briefing_before"),
        required("last_outcome"),
    )


def _analysis(tables: Tables) -> None:
    def briefing() -> Column[int]:
        return owner("briefing_seq", "briefings.seq", primary_key=True)

    tables.log(
        "briefings",
        required("id", unique=True),
        required("topic_key", index=True),
        required("record_mark", BigInteger),
        required("body"),
        optional("scope"),
    )
    by_briefing = Index("ix_briefed_events_by_briefing", "briefing_seq", "treatment")
    tables.plain(
        "briefed_events", key("event_id"), briefing(), required("status"), required("treatment"), by_briefing
    )
    tables.plain(
        "briefed_competitors", owner("competitor_id", "competitors.id", primary_key=True), briefing()
    )
    tables.plain("briefed_judgements", briefing(), key("kind"), key("key"), required("body"))
    tables.log("strategies", required("competitor_key", index=True), required("body"))
    tables.log(
        "predictions", required("id", unique=True), required("competitor_key", index=True), required("body")
    )
    tables.log(
        "grades",
        owner("prediction_id", "predictions.id", index=True),
        required("by_person", Boolean),
        required("body"),
    )
    tables.log(
        "card_notes",
        required("note_id", index=True),
        required("competitor_key", index=True),
        *map(required, ("action", "kind", "text", "answer", "author")),
        required("record_mark", BigInteger),
    )
    tables.log("runs", required("id", unique=True), required("topic_key", index=True), required("body"))
    tables.chained("run_steps", owner("run_seq", "runs.seq", index=True))
    tables.chained("model_answers", required("question", index=True))


def _delivery(tables: Tables) -> None:
    tables.numbered(
        "review_edits",
        required("topic_key", index=True),
        required("day", Date),
        *map(required, ("action", "item", "text", "author")),
        *map(optional, ("competitor_key", "issued_in")),
    )
    tables.plain(
        "approvals",
        key("briefing_id"),
        required("topic_key"),
        required("day", Date),
        optional("approved_by"),
        optional("approved_at", Moment),
    )
    tables.numbered(
        "channels",
        required("key", unique=True),
        *map(required, ("name", "url", "service")),
        required("trusted", Boolean),
        required("briefings", Boolean),
        required("topics", JSON),
    )
    tables.numbered(
        "alert_rules",
        owner("channel_id", "channels.id"),
        optional("competitor_key"),
        required("event_types", JSON),
        required("min_impact", Float),
        required("rumours", Boolean),
        required("record_mark", BigInteger),
    )
    tables.numbered(
        "deliveries",
        owner("channel_id", "channels.id"),
        optional("briefing_id"),
        required("state", index=True),
        required("attempts", Integer),
        required("queued_at", Moment),
        required("due_at", Moment),
        optional("settled_at", Moment),
        required("detail"),
        UniqueConstraint("channel_id", "briefing_id"),
    )
    tables.plain(
        "alerted_events",
        owner("channel_id", "channels.id", primary_key=True),
        key("event_id"),
        owner("delivery_id", "deliveries.id", index=True),
        required("competitor_key"),
    )
    tables.plain(
        "access_tokens",
        key("id"),
        required("name"),
        required("hash", unique=True),
        required("can_write", Boolean),
        required("created_at", Moment),
        optional("revoked_at", Moment),
    )
    tables.plain("logins", key("hash"), owner("token_id", "access_tokens.id"), required("expires_at", Moment))
