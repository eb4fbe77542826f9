"""What every form shares: it acts once, on what its sender saw, and a refusal names its field.

The macros in forms.html send, with each field, the value that the page showed in it. Before an action runs,
the page is made again, and the two are compared.
"""

import re
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from pydantic import ValidationError
from starlette.datastructures import FormData
from starlette.responses import Response

from rivalog.domain import narration, wording
from rivalog.domain.base import clean_text
from rivalog.domain.errors import ConflictError, InputError, RivalogError
from rivalog.domain.names import without_legal_suffix

_WAS, _SAW = "was_", "saw"
# Not a comma inside a number, or among an address's parameters.
_BETWEEN_ITEMS = re.compile(r"\s*[,;](?:\s+|$|(?=https?://|[a-zA-Z][\w.-]*(?:[,;/\s]|$)))")
_REMEMBERED = 2_000
_COMMAND_HINT = re.compile(
    r" `rivalog [^`]*` (?:lists|numbers|says|shows|finds) [^.]*\.|: (?:start with )?`rivalog [^`]*`"
)
_BY_TYPE = {
    "missing": "This cannot be empty.",
    "too_short": "This cannot be empty.",
    "string_too_short": "This cannot be empty.",
    "too_long": "This is too long. Keep it to {max_length:,} characters.",
    "string_too_long": "This is too long. Keep it to {max_length:,} characters.",
    "greater_than_equal": "Give a number of {ge:g} or more.",
    "less_than_equal": "Give a number of {le:g} or less.",
    "float_parsing": "Give a number.",
    "finite_number": "Give a number.",
    "enum": "Choose one from the list.",
    "value_error": "{error}",
}


@dataclass
class FormState:
    """One form as a page draws it. If it was just refused, it is true and holds what was typed."""

    typed: FormData = field(default_factory=FormData)
    problems: dict[str, str] = field(default_factory=dict)
    """By field. Drawing one takes it out."""
    shown: dict[str, tuple[str, list[str]]] = field(default_factory=dict)
    """Each field's label, and its values as they are stored."""
    about: str = ""
    """The record that it acts on, as the page words it."""

    def __bool__(self) -> bool:
        return bool(self.typed)

    def get(self, name: str, otherwise: object = "") -> object:
        return self.typed.get(name, otherwise)

    def getlist(self, name: str) -> list[str]:
        return _values(self.typed.getlist(name))

    def shows(self, name: str, label: str, value: object) -> str:
        self.shown.setdefault(name, (label, []))[1].extend(_values([str(value)]))
        return str(value)

    def acts_on(self, record: object) -> str:
        self.about = str(record)
        return self.about

    def reconcile(self, posted: FormData) -> tuple[FormData, str]:
        """The post with others' changes to the fields that it left alone; and what clashes, if anything."""
        replaced, clashes = {}, []
        for name, (label, now) in self.shown.items():
            if _WAS + name in posted:
                was, typed = _values(posted.getlist(_WAS + name)), _values(posted.getlist(name))
                replaced[_WAS + name] = now or [""]
                if typed == was:
                    replaced[name] = now or [""]
                elif now not in (was, typed):
                    clashes.append(f"{label}: {_change(was, now)}")
        if _SAW in posted and (saw := _values(posted.getlist(_SAW))) != _values([self.about]):
            clashes = [_change(saw, [self.about])]
        others = [(name, value) for name, value in posted.multi_items() if name not in replaced]
        merged = FormData([*others, *((name, value) for name in replaced for value in replaced[name])])
        return merged, " ".join(clashes)


def names_what_it_saw(posted: FormData) -> bool:
    return any(name == _SAW or name.startswith(_WAS) for name in posted)


def altered(posted: FormData) -> dict[str, str]:
    """Only the fields that the person changed."""
    names = (name.removeprefix(_WAS) for name in posted if name.startswith(_WAS))
    typed = {name: _values(posted.getlist(name)) for name in names}
    return {
        name: "\n".join(now) for name, now in typed.items() if now != _values(posted.getlist(_WAS + name))
    }


def items_in(line: str) -> list[str]:
    """Names or sites with commas between them. "Acme, Inc." is one."""
    found: list[str] = []
    for piece in filter(None, _BETWEEN_ITEMS.split(line)):
        if found and without_legal_suffix(f"x, {piece}") == "x":
            found[-1] += f", {piece}"
        else:
            found.append(piece)
    return found


class Submissions:
    """A form that is sent twice, as by a double click, acts once and gets the same answer both times."""

    def __init__(self) -> None:
        self._by_key: dict[str, tuple[threading.Lock, list[Response]]] = {}
        self._lock = threading.Lock()

    def once(self, key: str, act: Callable[[], Response]) -> Response:
        with self._lock:
            lock, answers = self._by_key.setdefault(key, (threading.Lock(), []))
            if len(self._by_key) > _REMEMBERED:
                del self._by_key[next(iter(self._by_key))]
        with lock:
            if answers:
                return Response(status_code=answers[0].status_code, headers=answers[0].headers)
            answers.append(act())
            return answers[0]


def _values(given: Iterable[object]) -> list[str]:
    return [text for value in given if isinstance(value, str) and (text := clean_text(value))]


def _change(was: list[str], now: list[str]) -> str:
    """Only the lines that differ."""
    old, new = ("\n".join(values).splitlines() for values in (was, now))
    gone, added = (
        wording.listed(narration.quoted(line, 2_000) for line in lines if line not in others)
        for lines, others in ((old, new), (new, old))
    )
    if gone and added:
        return f"{gone} is now {added}."
    return f"{gone} was taken out." if gone else f"{added} was added." if added else "The order is different."


class FieldError(InputError):
    def __init__(self, field: str, problem: str) -> None:
        super().__init__(problem)
        self.field = field


def without_commands(problem: object) -> str:
    return _COMMAND_HINT.sub("", str(problem))


def by_field(error: RivalogError, posted: FormData) -> dict[str, str]:
    """What is about no one field is under ""."""
    if isinstance(error, FieldError):
        return {error.field: str(error)}
    if isinstance(invalid := error.__cause__, ValidationError):
        found = {}
        for each in invalid.errors():
            problem = _BY_TYPE.get(each["type"], "This cannot be used.").format_map(each.get("ctx", {}))
            named = (part for part in each["loc"] if part in posted)
            field = _holding(posted, str(each["input"])) or next(named, "")
            found[str(field)] = without_commands(problem)
        return found
    is_about_input = isinstance(error, InputError) and not isinstance(error, ConflictError)
    return {_quoted_in(posted, str(error)) if is_about_input else "": without_commands(error)}


def _holding(posted: FormData, value: str) -> str:
    names = [name for name, typed in altered(posted).items() if value and value in typed]
    return names[0] if len(names) == 1 else ""


def _quoted_in(posted: FormData, problem: str) -> str:
    """The changed field of which the problem repeats the most."""
    pieces = (
        (piece.strip(), name)
        for name, typed in altered(posted).items()
        for piece in {typed, *re.split("[\n,]", typed)}
    )
    quoted = [
        (len(piece), name)
        for piece, name in pieces
        if piece and re.search(rf"(?<!\w){re.escape(piece[:200])}(?!\w)", problem)
    ]
    return max(quoted, default=(0, ""))[1]
