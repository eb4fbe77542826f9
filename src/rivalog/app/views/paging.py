"""One page of a long list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

Item = TypeVar("Item")


@dataclass(frozen=True)
class Paged(Generic[Item]):
    items: Sequence[Item]
    total: int
    number: int
    """From 1."""
    last: int


def load_page(load: Callable[[int, int], Sequence[Item]], total: int, number: int, size: int) -> Paged[Item]:
    """`load` takes an offset and a limit. A page past the end, as after a dismissal, stands for the last."""
    last = max(1, -(-total // size))
    number = max(1, min(number, last))
    return Paged(load((number - 1) * size, size), total, number, last)


def page_of(items: Sequence[Item], number: int, size: int) -> Paged[Item]:
    return load_page(lambda offset, limit: items[offset : offset + limit], len(items), number, size)
