"""Numbered Alembic migrations, applied in one transaction when a store is opened."""

import threading
from pathlib import Path

from alembic import command, op
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

_FOLDER = str(Path(__file__).parent)
_one_at_a_time = threading.Lock()  # Alembic keeps the running migration in module globals.


def revisions() -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory(_FOLDER).walk_revisions()]


def upgrade(connection: Connection, revision: str = "head") -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", _FOLDER.replace("%", "%%"))
    with _one_at_a_time:
        command.upgrade(config, revision)


def create_keyword_index(name: str) -> None:
    if op.get_bind().dialect.name == "sqlite":
        op.execute(f"CREATE VIRTUAL TABLE {name} USING fts5(words, tokenize = 'porter unicode61')")
    else:
        op.execute(f"CREATE TABLE {name} (rowid bigint PRIMARY KEY, words tsvector NOT NULL)")
        op.execute(f"CREATE INDEX ix_{name}_words ON {name} USING gin (words)")
