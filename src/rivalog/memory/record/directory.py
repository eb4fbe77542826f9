"""Who is who: each competitor, and every name that stands for it."""

import datetime as dt
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Select, bindparam, select

from rivalog.domain.base import one_line
from rivalog.domain.errors import InputError, NotFoundError
from rivalog.domain.names import name_key, unknown
from rivalog.domain.watchlist import Competitor
from rivalog.memory.database import Database
from rivalog.memory.schema import competitor_names, competitors, name_records

_FIND = select(competitors).join(competitor_names).where(competitor_names.c.key == bindparam("key"))


class CompetitorRef(NamedTuple):
    id: int
    name: str

    @property
    def keys(self) -> Select[str]:
        """Every key under which a log may name this competitor."""
        return select(competitor_names.c.key).where(competitor_names.c.competitor_id == self.id)


def find(db: Database, name: str) -> CompetitorRef | None:
    row = db.first(_FIND, {"key": name_key(one_line(name))})
    return None if row is None else CompetitorRef(*row)


def ids_of(db: Database, names: Iterable[str]) -> list[int]:
    """Of those that are known."""
    return [known.id for name in names if (known := find(db, name))]


def require(db: Database, name: str) -> CompetitorRef:
    if known := find(db, name):
        return known
    hint = "Memory holds no competitor yet: start with `rivalog brief TOPIC COMPETITOR`."
    raise NotFoundError(unknown("competitor", name, db.scalars(select(competitors.c.name)), hint))


def get_or_add(db: Database, name: str) -> CompetitorRef:
    """The competitor of that name, who is added if new. The first spelling is the one shown."""
    if known := find(db, name):
        return known
    known = CompetitorRef(db.add(competitors, {"name": name}), name)
    _add_name(db, known, name, is_alias=False)
    return known


def everyone(db: Database, ids: Sequence[int] | None = None) -> dict[int, Competitor]:
    query = select(competitors, competitor_names.c.name.label("other")).join(competitor_names)
    if ids is not None:
        query = query.where(competitors.c.id.in_(ids))
    aliases: dict[tuple[int, str], list[str]] = {}
    # Sorted here, since each database has a collation of its own.
    for id_, name, other in sorted(
        db.rows(query), key=lambda row: (row.name.casefold(), row.other.casefold())
    ):
        others = aliases.setdefault((id_, name), [])
        if name_key(other) != name_key(name):
            others.append(other)
    return {id_: Competitor(name=name, aliases=others) for (id_, name), others in aliases.items()}


def add_alias(db: Database, known: CompetitorRef, alias: str, day: dt.date) -> None:
    if _is_new_name(db, known, alias):
        _add_name(db, known, alias, is_alias=True)
        _record(db, known, "alias", alias, day)


def remove_alias(db: Database, known: CompetitorRef, alias: str, day: dt.date) -> None:
    names = competitor_names.c
    its_aliases = (names.competitor_id == known.id) & names.is_alias
    if not db.delete(competitor_names, its_aliases, names.key == name_key(alias)):
        if find(db, alias) == known:
            raise InputError(f"{alias!r} is or was its own name, and its record is filed under that.")
        others = db.scalars(select(names.name).where(its_aliases))
        raise NotFoundError(unknown("alias", alias, others, f"{known.name} has none."))
    _record(db, known, "alias removed", alias, day)


def rename(db: Database, known: CompetitorRef, name: str, day: dt.date) -> None:
    """The former name goes on standing for the competitor."""
    _is_new_name(db, known, name)
    db.delete(competitor_names, competitor_names.c.key == name_key(name))
    _add_name(db, known, name, is_alias=False)
    db.update(competitors, competitors.c.id == known.id, name=name)
    _record(db, known, "rename", name, day)


def absorb(db: Database, kept: CompetitorRef, other: CompetitorRef, day: dt.date) -> None:
    db.update(competitor_names, competitor_names.c.competitor_id == other.id, competitor_id=kept.id)
    db.delete(competitors, competitors.c.id == other.id)
    _record(db, other, "merge", kept.name, day)


def _is_new_name(db: Database, known: CompetitorRef, name: str) -> bool:
    holder = find(db, name)
    if holder and holder.id != known.id:
        raise InputError(
            f"{name!r} already stands for {holder.name}. If the two are one company, merge them: "
            f'`rivalog competitors merge "{holder.name}" "{known.name}"`.'
        )
    return holder is None


def _add_name(db: Database, known: CompetitorRef, name: str, is_alias: bool) -> None:
    row = {"key": name_key(name), "competitor_id": known.id, "name": name, "is_alias": is_alias}
    db.insert(competitor_names, row)


def _record(db: Database, known: CompetitorRef, kind: str, name: str, day: dt.date) -> None:
    row = {"competitor_key": name_key(known.name), "kind": kind, "name": name, "known_on": day}
    db.insert(name_records, row)
