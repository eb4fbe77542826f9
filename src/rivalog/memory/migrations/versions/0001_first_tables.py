"""The first tables."""

from alembic import op

from rivalog.memory.migrations.formats import create_keyword_index, tables_of

revision = "0001"
down_revision = None


def upgrade() -> None:
    if op.get_bind().dialect.name == "postgresql":
        op.execute("CREATE EXTENSION IF NOT EXISTS vector")
    tables_of(revision).create_all(op.get_bind(), checkfirst=False)
    create_keyword_index("event_words")
