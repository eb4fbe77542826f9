"""The tables of each format: those of `schema.py`, less what later formats added.

So far every format has only added. One that changes or drops a column must put the former one back in
`tables_of`. A test compares each released format with a store that its release wrote.
"""

from alembic import op
from sqlalchemy import MetaData

from rivalog.memory.schema import metadata

_ADDED = {
    "0002": (
        "briefings.unsent",
        "briefings.retold_on",
        "snapshots.title",
        "snapshots.url",
        "snapshots.published",
        "snapshots.first_seen",
        "snapshots.known_from",
        "snapshots.replaced_on",
        "snapshot_subjects.is_publisher",
        "sources.secret",
        "watches.own",
        "capabilities",
        "cells",
        "passages",
        "passage_vectors",
        "removals",
        "rulings",
        "unsplit",
        "votes",
    )
}


def tables_of(revision: str) -> MetaData:
    later = {name for added_in, names in _ADDED.items() if added_in > revision for name in names}
    tables = MetaData()
    for name in metadata.tables.keys() - later:
        table = metadata.tables[name].to_metadata(tables)
        for column in table.c:
            column.system = f"{name}.{column.name}" in later  # which leaves it out of CREATE TABLE
        table.indexes -= {index for index in table.indexes if any(each.system for each in index.columns)}
    return tables


def create_additions(revision: str) -> None:
    """Make the tables and columns that a format added."""
    schema, added = tables_of(revision), _ADDED[revision]
    for table, column in (name.split(".") for name in added if "." in name):
        op.add_column(table, schema.tables[table].c[column])
    # Unchecked, so that another program's table of the same name is an error and is never taken for ours.
    new = [table for table in schema.sorted_tables if table.name in added]
    schema.create_all(op.get_bind(), new, checkfirst=False)


def create_keyword_index(name: str) -> None:
    if op.get_bind().dialect.name == "sqlite":
        op.execute(f"CREATE VIRTUAL TABLE {name} USING fts5(words, tokenize = 'porter unicode61')")
    else:
        op.execute(f"CREATE TABLE {name} (rowid bigint PRIMARY KEY, words tsvector NOT NULL)")
        op.execute(f"CREATE INDEX ix_{name}_words ON {name} USING gin (words)")
