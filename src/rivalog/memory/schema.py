"""The tables. A change needs a migration, and an entry in `migrations/formats.py`.

`forget` erases every row whose `competitor_key` names the competitor, in whichever table.
"""

import sqlalchemy as sa
from sqlalchemy import JSON, BigInteger, Boolean, Date, Float, Index, Integer, UniqueConstraint

from rivalog.memory.columns import VECTOR, Moment, Tables, key, keyword_index, optional, owner, required

FORMAT = "0002"
"""The newest migration."""
FORMAT_TABLE = "rivalog_format"

metadata = Tables()

# Who is who. Logs name a competitor by the key of a name, so a rename or a merge rewrites none of them.

competitors = metadata.numbered("competitors", required("name"))
competitor_names = metadata.plain(
    "competitor_names",
    key("key"),
    owner("competitor_id", "competitors.id", index=True),
    required("name"),
    required("is_alias", Boolean),
)
name_records = metadata.log("name_records", required("competitor_key"), required("kind"), required("name"))

# The record: reports and repairs of events, and what the sources said.

event_records = metadata.log(
    "event_records",
    required("event_id", index=True),
    required("kind"),
    required("competitor_key"),
    required("event_type"),
    required("date", Date),
    required("fingerprint"),
    required("body"),
    optional("detail", JSON(none_as_null=True)),
    Index("ix_event_records_nearby", "competitor_key", "date", "event_type"),
    Index("ix_event_records_kind", "kind", "known_on"),
)
snapshots = metadata.plain(
    "snapshots",
    key("id"),
    required("text"),
    optional("title"),  # with which the text begins
    optional("url", index=True),
    optional("published", Date),
    optional("first_seen", Date),
    optional("known_from", Date),
    optional("replaced_on", Date),  # by an edit at its source
)
snapshot_subjects = metadata.plain(
    "snapshot_subjects",
    owner("snapshot_id", "snapshots.id", primary_key=True),
    key("competitor_key", index=True),
    optional("is_publisher", Boolean),
)
observations = metadata.log(
    "observations",
    required("competitor_key", index=True),
    required("kind"),
    required("target"),
    required("data", JSON),
)

# Derived from the record. All of it can be rebuilt.

event_versions = metadata.numbered(
    "event_versions",
    required("event_id", index=True),
    required("known_from", Date),
    required("known_until", Date),
    required("competitor_id", BigInteger),
    required("event_type"),
    required("date", Date, index=True),
    required("status"),
    optional("subtype"),
    optional("direction"),
    required("wording_seq", BigInteger, index=True),
    required("body"),
    Index("ix_event_versions_by_competitor", "competitor_id", "date"),
    Index("ix_event_versions_by_type", "competitor_id", "event_type", "date"),
)
# A counted version adds 1 on the day it comes into view and takes it away on the day it leaves (the end of
# time, if it is current). All rows sum to 0, so a day's total is minus the sum of the few rows after it.
tallies = metadata.plain(
    "tallies",
    key("competitor_id", BigInteger),
    key("day", Date),
    key("event_type"),
    required("change", Integer),
)
vectors = metadata.numbered(
    "vectors", owner("seq", "event_records.seq", unique=True), required("vector", VECTOR)
)
unencoded = metadata.plain("unencoded", owner("seq", "event_records.seq", primary_key=True))
passages = metadata.numbered(
    "passages",
    owner("snapshot_id", "snapshots.id", index=True),
    required("start", Integer),
    required("length", Integer),
    required("heading"),
)
unsplit = metadata.plain("unsplit", owner("snapshot_id", "snapshots.id", primary_key=True))
# Filled in order, so every passage after the last one here is waiting for its vector.
passage_vectors = metadata.plain(
    "passage_vectors", owner("id", "passages.id", primary_key=True), required("vector", VECTOR)
)
# A row for each of `event_versions`, and for each of `passages`.
KEYWORD_INDEXES = event_words, passage_words = keyword_index("event_words"), keyword_index("passage_words")

# What is watched, when, and how far each source has been read.

topics = metadata.plain("topics", key("key"), required("name"), required("about"))
watches = metadata.numbered(
    "watches",
    owner("topic_key", "topics.key"),
    owner("competitor_id", "competitors.id"),
    required("include", JSON),
    required("exclude", JSON),
    optional("own", Boolean),
    UniqueConstraint("topic_key", "competitor_id"),
)
sources = metadata.numbered(
    "sources",
    owner("watch_id", "watches.id"),
    required("kind"),
    required("target"),
    optional("secret"),  # the whole address, where it has a login or a key
    required("trusted", Boolean),
    required("reason"),
    owner("found_by", "sources.id", nullable=True),
    required("dismissed", Boolean, default=False),  # kept, so that discovery does not bring it back
    required("state", JSON, default=dict),
    required("event_types", JSON, default=list),
    UniqueConstraint("watch_id", "kind", "target"),
)
seen_items = metadata.plain("seen_items", owner("source_id", "sources.id", primary_key=True), key("key"))
readings = metadata.log(
    "readings",
    owner("source_id", "sources.id", index=True),
    required("status"),
    required("url"),
    required("detail"),
    optional("covers_from", Date),
)
schedules = metadata.plain(
    "schedules",
    owner("topic_key", "topics.key", primary_key=True),
    required("recurrence"),
    required("needs_approval", Boolean),
    required("discover", Boolean),
    required("due_at", BigInteger),  # whole seconds since 1970, which both databases compare alike
    required("attempts", Integer),  # at the run that is due
    optional("briefing_before"),  # the topic's latest when the first of those attempts began
    required("last_outcome"),
)

# Issued briefings, and what each told its readers.

briefings = metadata.log(
    "briefings",
    required("id", unique=True),
    required("topic_key", index=True),
    required("record_mark", BigInteger),  # the newest event record that it could have known
    required("body"),
    optional("scope"),  # a digest of what its finds' relevance was judged by
    required("unsent", Boolean, server_default=sa.false()),  # a channel takes its topic, yet it is not queued
    optional("retold_on", Date),  # the day of the scheduled briefing that tells its news in its place
)
briefed_events = metadata.plain(
    "briefed_events",
    key("event_id"),
    owner("briefing_seq", "briefings.seq", primary_key=True),
    required("status"),
    required("treatment"),  # shown; or only counted, as history or as off_topic
    Index("ix_briefed_events_by_briefing", "briefing_seq", "treatment"),
)
briefed_competitors = metadata.plain(  # those of whom the briefing left nothing untold
    "briefed_competitors",
    owner("competitor_id", "competitors.id", primary_key=True),
    owner("briefing_seq", "briefings.seq", primary_key=True),
)
briefed_judgements = metadata.plain(
    "briefed_judgements",
    owner("briefing_seq", "briefings.seq", primary_key=True),
    key("kind"),  # a pattern, a strategy or a prediction, as the reader was told it
    key("key"),
    required("body"),
)

# Analysis, and people's word on it. A null vote or ruling takes the last one back.

votes = metadata.log("votes", required("topic_key", index=True), required("event_id"), optional("vote"))
strategies = metadata.log("strategies", required("competitor_key", index=True), required("body"))
predictions = metadata.log(
    "predictions", required("id", unique=True), required("competitor_key", index=True), required("body")
)
grades = metadata.log(
    "grades",
    owner("prediction_id", "predictions.id", index=True),
    required("by_person", Boolean),
    required("body"),
)
capabilities = metadata.numbered("capabilities", owner("topic_key", "topics.key"), required("text"))
rulings = metadata.log(
    "rulings", required("competitor_key", index=True), required("capability_key"), optional("body")
)
# The matrix as last worked out. `mark` is a digest of what it was worked out from.
cells = metadata.plain(
    "cells", key("competitor_key"), key("capability_key"), required("mark"), required("body")
)
card_notes = metadata.log(
    "card_notes",
    required("note_id", index=True),
    required("competitor_key", index=True),
    required("action"),  # added, edited, checked, removed or restored; of a line, its state
    required("kind"),  # a note's, or "line" for the edit of a drafted line
    required("text"),
    required("answer"),  # of a line, the draft that was reworded
    required("author"),
    required("record_mark", BigInteger),  # the newest event record that its author could have known
)
runs = metadata.log("runs", required("id", unique=True), required("topic_key", index=True), required("body"))
run_steps = metadata.chained("run_steps", owner("run_seq", "runs.seq", index=True))
model_answers = metadata.chained("model_answers", required("question", index=True))  # a digest

# Reviews, and what is sent where.

review_edits = metadata.numbered(
    "review_edits",
    required("topic_key", index=True),
    required("day", Date),  # an edit belongs to the day's briefing, whichever its edition
    required("action"),
    required("item"),
    required("text"),
    required("author"),
    optional("competitor_key"),
    optional("issued_in"),
)
approvals = metadata.plain(
    "approvals",
    key("briefing_id"),
    required("topic_key"),
    required("day", Date),
    optional("approved_by"),  # null while it is held
    optional("approved_at", Moment),
)
channels = metadata.numbered(
    "channels",
    required("key", unique=True),
    required("name"),
    required("url"),  # a secret
    required("service"),
    required("trusted", Boolean),
    required("briefings", Boolean),
    required("topics", JSON),
)
alert_rules = metadata.numbered(
    "alert_rules",
    owner("channel_id", "channels.id"),
    optional("competitor_key"),
    required("event_types", JSON),
    required("min_impact", Float),
    required("rumours", Boolean),
    required("record_mark", BigInteger),  # what was stored before the rule never alerts
)
deliveries = metadata.numbered(
    "deliveries",
    owner("channel_id", "channels.id"),
    optional("briefing_id"),  # null for an alert
    required("state", index=True),
    required("attempts", Integer),
    required("queued_at", Moment),
    required("due_at", Moment),
    optional("settled_at", Moment),
    required("detail"),
    UniqueConstraint("channel_id", "briefing_id"),
)
alerted_events = metadata.plain(
    "alerted_events",
    owner("channel_id", "channels.id", primary_key=True),
    key("event_id"),
    owner("delivery_id", "deliveries.id", index=True),
    required("competitor_key"),
)

# Access tokens, and the browsers signed in with them. Only hashes of their secrets are kept.

access_tokens = metadata.plain(
    "access_tokens",
    key("id"),
    required("name"),
    required("hash", unique=True),
    required("can_write", Boolean),
    required("created_at", Moment),
    optional("revoked_at", Moment),
)
logins = metadata.plain(
    "logins", key("hash"), owner("token_id", "access_tokens.id"), required("expires_at", Moment)
)

# What people have lately removed, kept for undoing. `rows` are as in a backup, secrets included.

removals = metadata.numbered(
    "removals", required("what"), required("removed_at", Moment), required("rows", JSON)
)

# What has been mirrored to Vectorize Hindsight. It names no competitor, so it outlives a `forget`.

mirror_bank = metadata.plain(
    "mirror_bank", key("name"), required("home"), required("last_version_id", BigInteger)
)
mirrored_events = metadata.plain(
    "mirrored_events",
    key("event_id"),
    # Any change to an event replaces its versions. That empties this, which marks the event as due.
    sa.Column("version_id", sa.ForeignKey("event_versions.id", ondelete="SET NULL"), index=True),
    optional("digest"),
)
