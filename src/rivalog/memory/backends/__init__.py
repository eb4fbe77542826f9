"""What differs between SQLite and PostgreSQL. Everything else in `memory` is written once for both."""

import re

from rivalog.domain.errors import InputError, StoreError
from rivalog.memory.database import Database


def open_database(location: str, wait_seconds: float) -> Database:
    """With its tables made, or migrated to this version's format."""
    db: Database
    if scheme := re.match(r"postgres(?:ql)?(?:\+\w+)?:", location, re.IGNORECASE):
        try:
            from rivalog.memory.backends.postgresql import Postgresql
        except ImportError as error:
            raise StoreError('PostgreSQL needs an extra: pip install "rivalog[postgres]".') from error
        db = Postgresql(f"postgresql:{location[scheme.end() :]}", wait_seconds)
    else:
        if scheme := re.match(r"sqlite(?:\+\w+)?://(?:/|$)", location):
            location = location[scheme.end() :] or ":memory:"
        elif "://" in location or not location.strip() or "\0" in location:
            raise InputError("The database must be a path, sqlite:///PATH or postgresql://USER@HOST/NAME.")
        from rivalog.memory.backends.sqlite import Sqlite

        db = Sqlite(location, wait_seconds)
    try:
        db.bring_up_to_date()
    except BaseException:
        db.close()
        raise
    return db
