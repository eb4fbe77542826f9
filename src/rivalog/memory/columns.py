"""The parts that tables are made of."""

import base64
import datetime as dt
import struct
from array import array
from collections.abc import Callable
from typing import Any

import sqlalchemy as sa
from sqlalchemy.types import TypeEngine, UserDefinedType

ENGLISH: sa.ColumnClause[str] = sa.literal_column("'english'")


class Moment(sa.TypeDecorator[dt.datetime]):
    """A time in UTC. SQLite keeps no zone."""

    impl, cache_ok = sa.DateTime(timezone=True), True

    def process_result_value(self, value: dt.datetime | None, dialect: sa.Dialect) -> dt.datetime | None:
        return value and (value.astimezone(dt.UTC) if value.tzinfo else value.replace(tzinfo=dt.UTC))


class HalfVector(UserDefinedType[bytes]):
    """pgvector's halfvec. Python sees what it sees in SQLite: little-endian 16-bit floats."""

    cache_ok = True

    def get_col_spec(self, **_: Any) -> str:
        return "halfvec(384)"

    def bind_processor(self, dialect: sa.Dialect) -> Callable[[Any], str]:
        def as_text(packed: bytes) -> str:
            size = len(packed) // 2  # Five digits bring each 16-bit float back exactly.
            return "[" + ("%.5g," * size % struct.unpack(f"<{size}e", packed))[:-1] + "]"

        return as_text

    def bind_expression(self, bindvalue: Any) -> sa.ColumnElement[bytes]:
        return sa.cast(bindvalue, self)

    def column_expression(self, colexpr: Any) -> sa.ColumnElement[bytes]:
        return sa.func.halfvec_send(colexpr, type_=self)

    def result_processor(self, dialect: sa.Dialect, coltype: object) -> Callable[[Any], bytes | None]:
        def little_endian(sent: bytes) -> bytes:
            halves = array("H", sent[4:])  # after the count
            halves.byteswap()
            return halves.tobytes()

        return lambda sent: sent and little_endian(sent)


class Lexemes(UserDefinedType[str]):
    """PostgreSQL's tsvector, written as plain text."""

    cache_ok = True

    def bind_expression(self, bindvalue: Any) -> sa.ColumnElement[str]:
        return sa.func.to_tsvector(ENGLISH, bindvalue)


VECTOR = sa.LargeBinary().with_variant(HalfVector(), "postgresql")
ColumnType = type[TypeEngine[Any]] | TypeEngine[Any]


def required(name: str, kind: ColumnType = sa.Text, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, **options)


def optional(name: str, kind: ColumnType = sa.Text, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, **options)


def key(name: str, kind: ColumnType = sa.Text, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True, **options)


def owner(name: str, target: str, nullable: bool = False, **options: Any) -> sa.Column[Any]:
    """A foreign key whose row is deleted with the row that it names."""
    return sa.Column(name, sa.ForeignKey(target, ondelete="CASCADE"), nullable=nullable, **options)


class Tables(sa.MetaData):
    def plain(self, name: str, *parts: Any) -> sa.Table:
        return sa.Table(name, self, *parts)

    def numbered(self, name: str, *parts: Any, by: str = "id") -> sa.Table:
        """Its row numbers only grow, even after rows are erased."""
        serial = key(by, sa.BigInteger().with_variant(sa.Integer, "sqlite"))
        return sa.Table(name, self, serial, *parts, sqlite_autoincrement=True)

    def log(self, name: str, *parts: Any) -> sa.Table:
        """Append only. Nothing but `forget` takes a row out."""
        written_at = required("written_at", Moment, default=lambda: dt.datetime.now(dt.UTC))
        return self.numbered(name, required("known_on", sa.Date), written_at, *parts, by="seq")

    def chained(self, name: str, *parts: Any) -> sa.Table:
        """A text about several competitors is a chain of rows, one each, and stands in the last of them.

        So forgetting any one of those competitors takes the text with it.
        """
        whose = required("competitor_key", index=True)
        follows = owner("follows", f"{name}.seq", nullable=True, index=True)
        return self.numbered(name, *parts, whose, follows, optional("body"), by="seq")


def keyword_index(name: str) -> sa.TableClause:
    """FTS5 or tsvector. Each database makes it in its own way, so no `Tables` lists it."""
    words = sa.column("words", sa.Text().with_variant(Lexemes(), "postgresql"))
    return sa.table(name, sa.column("rowid", sa.BigInteger), words)


def to_json(value: Any) -> Any:
    """A column's value as a backup holds it."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, dt.date) else value


def json_reader(column: sa.Column[Any]) -> Callable[[Any], Any]:
    """The inverse of `to_json` for one column."""
    readers: dict[type, Callable[[Any], Any]] = {
        sa.LargeBinary: base64.b64decode,
        sa.DateTime: dt.datetime.fromisoformat,
        sa.Date: dt.date.fromisoformat,
    }
    kind = getattr(column.type, "impl_instance", column.type)
    read = next((read for each, read in readers.items() if isinstance(kind, each)), lambda value: value)
    nothing = sa.null() if isinstance(kind, sa.JSON) and column.nullable else None
    return lambda value: nothing if value is None else read(value)
