"""Many people read a page between two runs, so a costly answer is cached until memory changes."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from rivalog.memory.store import HindsightStore

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def cached_until_write(
    view: Callable[Concatenate[HindsightStore, Arguments], Answer],
) -> Callable[Concatenate[HindsightStore, Arguments], Answer]:
    """For a view of what has been committed to the store. Callers must not alter the answer."""

    @lru_cache(maxsize=64)
    def cached(_version: object, store: HindsightStore, *arguments: Any, **options: Any) -> Answer:
        return view(store, *arguments, **options)

    @wraps(view)
    def current(store: HindsightStore, /, *arguments: Any, **options: Any) -> Answer:
        return cached(store.database.data_version(), store, *arguments, **options)

    return current
