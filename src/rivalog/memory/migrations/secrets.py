"""Format 1 kept a source's login and keys in its address, and copied that into whatever it wrote."""

import json
from collections.abc import Callable
from typing import Any

import sqlalchemy as sa
from alembic import op
from pydantic_core import to_json

from rivalog.domain.addresses import redact, secrets_in, split_address

_COPIES = {
    "sources": ("reason", "state"),
    "readings": ("url", "detail"),
    "observations": ("target", "data"),
    "event_records": ("body", "detail"),
    "event_versions": ("body",),
    "snapshots": ("text",),
    "briefings": ("body",),
    "run_steps": ("body",),
    "schedules": ("last_outcome",),
}
_WORD_FOR_WORD = ("quote", "title", "snapshots")


def set_secrets_apart() -> None:
    connection = op.get_bind()
    shown = _split_sources(connection)
    values = [value for address in shown for value in secrets_in(address)]

    def cleaned(value: Any, name: str) -> Any:
        if isinstance(value, dict):
            return {key: cleaned(each, key) for key, each in value.items()}
        if isinstance(value, list):
            return [cleaned(each, name) for each in value]
        if not isinstance(value, str):
            return value
        # A quote must still stand in its snapshot, so both lose the known values and nothing else.
        if name not in _WORD_FOR_WORD:
            for address in sorted(shown, key=len, reverse=True):
                value = value.replace(address, shown[address])
            value = redact(value)
        for secret in values:
            value = value.replace(secret, "REDACTED")
        return value

    for table, columns in _COPIES.items():
        _rewrite(connection, sa.Table(table, sa.MetaData(), autoload_with=connection), columns, cleaned)


def _split_sources(connection: sa.Connection) -> dict[str, str]:
    """Returns what each address with a secret is now shown as."""
    rows = connection.execute(sa.text("SELECT id, watch_id, kind, target FROM sources ORDER BY id")).all()
    taken = {(row.watch_id, row.kind, row.target) for row in rows}
    shown = {}
    for row in rows:
        target = plain = split_address(row.target, wary=True)[0]
        if plain == row.target:
            continue
        number = 1
        while (row.watch_id, row.kind, target) in taken:
            number += 1
            target = f"{plain}#{number}"
        taken.add((row.watch_id, row.kind, target))
        shown[row.target] = target
        split = sa.text("UPDATE sources SET secret = target, target = :target WHERE id = :id")
        connection.execute(split, {"target": target, "id": row.id})
    return shown


def _rewrite(
    connection: sa.Connection, table: sa.Table, columns: tuple[str, ...], cleaned: Callable[[Any, str], Any]
) -> None:
    [key] = table.primary_key
    for column in (table.c[name] for name in columns):
        changed = []
        rows = sa.select(key, column).where(column.is_not(None)).execution_options(yield_per=500)
        for number, stored in connection.execute(rows):
            before = json.loads(stored) if column.name == "body" else stored
            if (after := cleaned(before, table.name)) != before:
                changed.append((number, to_json(after).decode() if column.name == "body" else after))
        for number, value in changed:
            connection.execute(sa.update(table).where(key == number).values({column: value}))
