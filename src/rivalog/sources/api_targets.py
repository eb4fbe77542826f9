"""What the sources that read a service's API share: their targets, and the check of a reply's shape."""

import datetime as dt
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from rivalog.domain.errors import InputError, SourceError
from rivalog.sources.fetch import FetchError, Page
from rivalog.sources.urls import origin

_Shape = TypeVar("_Shape")
_LONGEST_TARGET = 2_000


def usual_target(target: str, *, short: str, public: str, expected: str) -> str:
    """The short form, as typed or as the groups of the `public` address; or else a full URL as it is."""
    target = target.strip()
    if len(target) <= _LONGEST_TARGET:
        if found := re.fullmatch(rf"(?:https?://)?(?:www\.)?{public}", target, re.IGNORECASE):
            *regions, name = filter(None, found.groups())
            return "/".join([*map(str.lower, regions), name])
        if re.fullmatch(short, target) or origin(target):
            return target
    raise InputError(f"{target[:80]!r} is not {expected}.")


@contextmanager
def explained(status: int, cause: str) -> Iterator[None]:
    """Says what one status of a reply means at this service."""
    try:
        yield
    except FetchError as error:
        if error.status != status:
            raise
        raise SourceError(cause) from None


def parse_reply(page: Page, shape: type[_Shape], what: str) -> _Shape:
    """The JSON of a reply, or an error that says it is not `what`."""
    try:
        return TypeAdapter(shape).validate_python(page.json())
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"]))[:80] or "the whole reply"
        raise SourceError(f"sent something that is not {what} ({place}: {problem['msg'].lower()})") from None


def day_of(value: Any) -> dt.date | None:
    """None for anything but an ISO day or time."""
    try:
        return dt.datetime.fromisoformat(value).date()
    except (TypeError, ValueError):
        return None
