"""What English calls each type of move, each stage, a denial and so on, written once, as data.

`events/` has a file for each event type, `general/` the words that cut across types, and `subjects/` what
companies make and sell. `entries.py` lists an entry's keys.

In an expression `{staff}` stands for the entry of that name, and "… " for up to five words. A line break
is a space, unless a "|" follows it.

To add a word, put it in an entry's `words`. A new subtype is one table in its type's file, with `subtype` set
to the table's name. A new type is a file in `events/` and a member of `EventType`.
"""

import re
from functools import cache
from pathlib import Path

from rivalog.lexicon.entries import ENTRIES as ENTRIES
from rivalog.lexicon.entries import REFERENCE
from rivalog.lexicon.entries import Entry as Entry
from rivalog.lexicon.entries import entries_of as entries_of
from rivalog.lexicon.lazy import regex as regex
from rivalog.lexicon.verbs import forms

_NOT_MID_WORD = r"(?!(?<=\w)\w)"
_Keys = tuple[str, ...]
_CERTAIN = ("pattern", "words")
LOOSELY = (*_CERTAIN, "hint")


@cache
def words(*names: str, keys: _Keys = _CERTAIN) -> re.Pattern[str]:
    """Matches what any of these entries holds under `keys`, as whole words in any case."""
    try:
        source = "|".join(filter(None, (_source(name, keys) for name in names))) or "(?!)"
        return re.compile(_whole_words(source), re.IGNORECASE)
    except (re.error, RecursionError) as error:
        if len(names) > 1:  # alone, the broken entry names itself
            for name in names:
                words(name, keys=keys)
        problem = error.msg if isinstance(error, re.error) else "its {references} go round in a circle"
        raise ENTRIES[names[0]].error(f"an expression in it is broken: {problem}.") from None


def loosely(*names: str) -> re.Pattern[str]:
    """As `words`, with the entries' hints."""
    return words(*names, keys=LOOSELY)


def subtypes(event_type: str, keys: _Keys = _CERTAIN) -> dict[str, re.Pattern[str]]:
    names: dict[str, list[str]] = {}
    for entry in entries_of(event_type):
        if entry.subtype and _source(entry.name, keys):
            names.setdefault(entry.subtype, []).append(entry.name)
    return {subtype: words(*own, keys=keys) for subtype, own in names.items()}


def pattern(expression: str, flags: int = re.IGNORECASE) -> re.Pattern[str]:
    """Matches whole words."""
    return regex(_whole_words(expression), flags)


def _whole_words(expression: str) -> str:
    return f"{_NOT_MID_WORD}(?:{expanded(expression)}){_NOT_MID_WORD}"


def expanded(expression: str) -> str:
    """As a plain regular expression."""
    joined = re.sub(r"\s*\n\s*\|", "|", expression.strip("\n"))
    joined = re.sub(r"\s*\n\s*", " ", joined.strip() if "\n" in expression else joined)
    joined = joined.replace("… ", r"(?:\S+ ){0,5}?")
    return REFERENCE.sub(lambda name: f"(?:{_source(name[1])})", joined)


def subject_lines(name: str) -> list[str]:
    """The lines of a file in `subjects/`, without its comments."""
    lines = (Path(__file__).with_name("subjects") / f"{name}.txt").read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


@cache
def _source(name: str, keys: _Keys = _CERTAIN) -> str:
    entry = ENTRIES[name]
    # The longest first, so that "kill off" is not read as "kill".
    spelt = map(_spelt, sorted(entry.words, key=lambda word: -len(word.removeprefix("to "))))
    pieces = ("|".join(spelt) if key == "words" else expanded(getattr(entry, key)) for key in keys)
    source = "|".join(filter(None, pieces))
    return f"(?!{expanded(entry.unless)})(?:{source})" if source and entry.unless else source


def _spelt(word: str) -> str:
    """A space may be written as a hyphen, and a hyphen as a space or not at all."""
    word = re.sub(r"[^\w -]", lambda sign: re.escape(sign[0]), word)
    if word.startswith("to "):
        verb, space, rest = word.removeprefix("to ").partition(" ")
        word = f"(?:{'|'.join(dict(forms(verb)))}){space}{rest}"
    elif word.endswith("y") and word[-2] not in "aeioul":
        word = word[:-1] + "(?:y|ies)"
    elif not word.endswith("s") and len(word) > 2:
        word += "(?:es)?" if word.endswith(("ch", "sh", "x")) else "s?"
    return re.sub("[ -]", lambda gap: "[ -]" if gap[0] == " " else "[ -]?", word)
