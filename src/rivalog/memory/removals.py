"""Removing so that it can be undone: the rows, and all that depend on them, are kept for a while."""

import datetime as dt
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Table, delete, or_, select
from sqlalchemy.exc import IntegrityError

from rivalog.domain.base import Model
from rivalog.domain.errors import ConflictError, NotFoundError
from rivalog.memory.columns import json_reader, to_json
from rivalog.memory.database import Repository, Where, batches, from_row, row_number
from rivalog.memory.schema import metadata, removals, sources

_KEPT_DAYS = 7


class Removal(Model):
    id: int
    what: str
    removed_at: dt.datetime


class Removals(Repository):
    def all(self) -> list[Removal]:
        """Newest first."""
        query = (
            select(*removals.c["id", "what", "removed_at"]).where(_is_recent()).order_by(removals.c.id.desc())
        )
        return [from_row(Removal, row) for row in self._db.rows(query)]

    def remove(self, what: str, table: Table, condition: Where) -> bool:
        """Returns whether there was such a row."""
        with self._db.writing():
            self.keep_for_undo(what, self.rows_under(table, condition))
            return bool(self._db.delete(table, condition))

    def undo(self, number: int) -> Removal:
        its = delete(removals).where(removals.c.id == row_number(number), _is_recent()).returning(removals)
        with self._db.writing():
            if not (removal := self._db.first(its)):
                raise NotFoundError(f"Removal {number} has been undone, or is over {_KEPT_DAYS} days old.")
            try:
                for name, rows in removal.rows:
                    self._put_back(metadata.tables[name], rows)
            except IntegrityError:
                raise ConflictError(
                    f"Cannot put back {removal.what}: another has its name now, or what it belonged to is "
                    "gone. Remove that one, or undo the later removal, first."
                ) from None
        return from_row(Removal, removal)

    def rows_under(self, root: Table, condition: Where) -> dict[Table, Sequence[Mapping[str, Any]]]:
        """The rows that deleting these would delete, parents first."""
        wanted = {root: condition}
        for table in metadata.sorted_tables:
            keys = [k for k in table.foreign_keys if k.column.table in wanted and k.ondelete == "CASCADE"]
            if keys and table is not root:
                parents = (k.parent.in_(select(k.column).where(wanted[k.column.table])) for k in keys)
                wanted[table] = or_(*parents)
        return {
            table: [
                row._mapping for row in self._db.rows(select(table).where(its).order_by(*table.primary_key))
            ]
            for table, its in wanted.items()
        }

    def keep_for_undo(self, what: str, rows: Mapping[Table, Sequence[Mapping[str, Any]]]) -> None:
        """`rows` are those that undoing will insert."""
        self._db.delete(removals, ~_is_recent())
        kept = [
            (table.name, [{name: to_json(value) for name, value in row.items()} for row in some])
            for table, some in rows.items()
            if some
        ]
        if kept:
            self._db.insert(removals, {"what": what, "removed_at": dt.datetime.now(dt.UTC), "rows": kept})

    def _put_back(self, table: Table, rows: list[dict[str, Any]]) -> None:
        readers = {name: json_reader(table.c[name]) for name in rows[0]}
        for batch in batches(rows):
            if table is sources:  # A removed source leaves a stub, to keep discovery from finding it again.
                self._db.delete(table, table.c.id.in_(row["id"] for row in batch), table.c.dismissed)
            self._db.insert(table, [{name: readers[name](row[name]) for name in row} for row in batch])


def _is_recent() -> Where:
    return removals.c.removed_at > dt.datetime.now(dt.UTC) - dt.timedelta(_KEPT_DAYS)
