"""The lexicon's files, read into entries."""

import difflib
import re
import tomllib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

_LISTS = ("words", "loose", "related", "labels")
REFERENCE = re.compile(r"\{([a-z_]+)\}")


@dataclass(frozen=True, eq=False)
class Entry:
    """What English calls one thing: a table of a TOML file. `__init__.py` describes the expressions."""

    name: str
    file: str
    event_type: str | None = None
    """Under `events/`, the name of its file. The entry of the same name is the type itself."""
    subtype: str | None = None
    """Its own name, which defines a subtype, or the name of the entry that does."""
    direction: str | None = None
    """ "up" or "down"."""
    words: tuple[str, ...] = ()
    """Every reader knows these. "to lay off" stands for each form of the verb, "layoff" for its plural."""
    pattern: str = ""
    """An expression for the words that mean it only beside certain others."""
    unless: str = ""
    """An expression for false friends, such as "user acquisition": nothing matches where it does."""
    frame: str = ""
    """For extraction: a verb in its base form, with its object. A verb of `words` needs none."""
    passive: str = ""
    means: str = ""
    verbless: str = ""
    """Frames for "is bought", for "moves into payroll by buying" and for "More layoffs at Acme"."""
    hint: str = ""
    """For extraction: words that make a type possible, or that suffice once the type is known."""
    refers_back: str = ""
    """Of a type: how a later sentence speaks of a move that was just told, such as "the deal"."""
    noun: str = ""
    """What an answer calls it. Only an entry that has one can be asked for."""
    sentence: str = ""
    """What a briefing says after the company's name when it knows no details: "is cutting staff"."""
    asked: str = ""
    """An expression for what means it only in a question."""
    loose: tuple[str, ...] = ()
    """Synonyms that are good enough for search, but prove nothing."""
    related: tuple[str, ...] = ()
    """For search: narrower or neighbouring things."""
    labels: tuple[str, ...] = ()
    """What else a spreadsheet may call it."""
    touches: str = ""
    """An expression for the battlecard notes that every such move puts in doubt."""
    theme: str = ""
    """What readers call the theme that its pattern finds in a title."""
    impact: float = 0
    """Its usual score. A subtype without one takes its type's, and a type without one 4."""
    reach: int = 14
    """Of a type: how many days apart two reports of one move may lie."""

    @property
    def terms(self) -> tuple[str, ...]:
        """Its words as a dictionary would list them."""
        return tuple(word.removeprefix("to ") for word in self.words)

    @property
    def verbs(self) -> tuple[str, ...]:
        return tuple(word.removeprefix("to ") for word in self.words if word.startswith("to "))

    def error(self, problem: str) -> ValueError:
        return ValueError(f"Lexicon file {self.file}, entry [{self.name}]: {problem}")


def read_entries(folder: Path) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    for entry in (entry for path in sorted(folder.glob("*/*.toml")) for entry in _read_file(path)):
        if (first := entries.setdefault(entry.name, entry)) is not entry:
            raise entry.error(f"{first.file} has an entry of that name. Add to it, or rename this one.")
    for entry in entries.values():
        texts = " ".join(value for value in vars(entry).values() if isinstance(value, str))
        for name in filter(None, [entry.subtype, *REFERENCE.findall(texts)]):
            if name not in entries:
                raise entry.error(f"no entry is named {name!r}.{_suggestion(name, entries)}")
        if entry.subtype and not entry.event_type:
            raise entry.error("a subtype belongs in its type's file, under events/.")
    return entries


def _read_file(path: Path) -> Iterator[Entry]:
    """A table under `parts` only serves others, and is not itself of the file's type."""
    file = f"{path.parent.name}/{path.name}"
    try:
        tables: dict[str, dict[str, Any]] = tomllib.loads(path.read_text("utf-8-sig"))
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"Lexicon file {file} is not valid TOML: {error}") from None
    parts = tables.pop("parts", {})
    for name, table in (tables | parts).items():
        _check(Entry(name, file), table)
        table |= {key: _split(table[key]) for key in _LISTS if key in table}
        if path.parent.name == "events" and name not in parts:
            table["event_type"] = path.stem
        yield Entry(name, file, **table)


def _split(text: str) -> tuple[str, ...]:
    return tuple(" ".join(item.split()) for item in text.split(",") if item.strip())


def _check(blank: Entry, table: object) -> None:
    if not isinstance(table, dict):
        raise blank.error("this key stands before any [entry]. Put it under one.")
    for key, value in table.items():
        if key not in (keys := vars(blank).keys() - {"name", "file"}):
            raise blank.error(f"{key!r} is not a key.{_suggestion(key, keys)} entries.py lists the keys.")
        is_number = key in ("impact", "reach")
        if not isinstance(value, int | float if is_number else str):
            raise blank.error(f"{key} must be {'a number' if is_number else 'one string, in quotes'}.")
        if key == "direction" and value not in ("up", "down"):
            raise blank.error('direction must be "up" or "down".')


def _suggestion(name: str, known: Iterable[str]) -> str:
    return "".join(f" Did you mean {each!r}?" for each in difflib.get_close_matches(name, list(known), 1))


ENTRIES = read_entries(Path(__file__).parent)


def check_event_types(members: Collection[str]) -> None:
    """The files under `events/` and the members of `EventType` must agree."""
    for entry in ENTRIES.values():
        if (name := entry.event_type) and name not in members:
            raise entry.error(f'add `{name.upper()} = "{name}"` to EventType, in domain/vocabulary.py.')
    for name in members:
        if not any(entry.name == name and entry.noun for entry in entries_of(name)):
            raise Entry(name, f"events/{name}.toml").error("each event type needs this entry, with a noun.")


def entries_of(event_type: str) -> list[Entry]:
    return [entry for entry in ENTRIES.values() if entry.event_type == event_type]
