"""What every model shares."""

import datetime as dt
import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationError

from rivalog.domain.addresses import redact
from rivalog.domain.errors import InputError

# Terminal escapes, direction overrides and lone surrogates: none is text, and no database takes them all.
_NOT_TEXT = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
_Item = TypeVar("_Item")
_Key = TypeVar("_Key")


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @classmethod
    def model_rebuild(cls, **options: Any) -> bool | None:
        """Without a look at the caller's locals, which can crash Python 3.13.0 inside a comprehension."""
        options["_parent_namespace_depth"] = 0
        return super().model_rebuild(**options)


def clean_text(text: str) -> str:
    """Text without control characters. Line breaks stay."""
    if text.isprintable():  # Nearly all is, and every field of every event that is loaded comes through here.
        return text.strip()
    return _NOT_TEXT.sub("", "\n".join(text.splitlines())).strip()


def one_line(text: str) -> str:
    return " ".join(clean_text(text).split())


def digest(*parts: object, length: int = 16) -> str:
    """A stable identifier for the given values."""
    return hashlib.sha256("\x1f".join(map(str, parts)).encode(errors="replace")).hexdigest()[:length]


def parse_day(value: dt.date | str) -> dt.date:
    if isinstance(value, dt.datetime):
        return value.date()
    if isinstance(value, dt.date):
        return value
    try:
        return dt.datetime.fromisoformat(value.strip()).date()
    except (ValueError, AttributeError):
        raise InputError(f"{value!r} is not a day. Write it as YYYY-MM-DD, such as 2026-01-22.") from None


def clock(as_of: dt.date | str | None) -> dt.date:
    """The day that a caller means: the one given, or today."""
    return dt.date.today() if as_of is None else parse_day(as_of)


def grouped(items: Iterable[_Item], key: Callable[[_Item], _Key]) -> dict[_Key, list[_Item]]:
    """In the order in which they come."""
    groups: dict[_Key, list[_Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def days_before(day: dt.date, days: int) -> dt.date:
    """`day` less `days`, stopping at the calendar's start."""
    return dt.date.fromordinal(max(1, day.toordinal() - days))


@contextmanager
def as_input_error() -> Iterator[None]:
    """Turn a failed validation into one plain sentence a field."""
    try:
        yield
    except ValidationError as error:
        problems = (
            f"{'.'.join(map(str, problem['loc']))}: {problem['msg'].removeprefix('Value error, ')}"
            for problem in error.errors()
        )
        raise InputError(" ".join(f"{line.lstrip(': ').rstrip('.')}." for line in problems)) from error


def _text_only(value: Any) -> Any:
    return clean_text(value) if isinstance(value, str) else value


Day = Annotated[dt.date, BeforeValidator(parse_day)]
Text = Annotated[str, BeforeValidator(_text_only)]
Line = Annotated[str, BeforeValidator(_text_only), AfterValidator(one_line)]
Redacted = Annotated[Line, AfterValidator(redact)]
"""For every field that holds or mentions an address, so that no output can show a login or a key."""
