"""Numbered Alembic migrations, applied in one transaction when a store is opened."""

import threading
from pathlib import Path

from alembic import command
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
