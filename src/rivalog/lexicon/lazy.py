"""Regular expressions that are compiled on first use, since a run with nothing new needs few of them."""

import re
from typing import Any, cast


class _LazyPattern:
    def __init__(self, source: str, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        found = vars(self)[name] = getattr(re.compile(self._source, self._flags), name)
        return found


def regex(source: str, flags: int = 0) -> re.Pattern[str]:
    """A stand-in for `re.compile`. Call its methods: `re.sub` refuses it, and it is no `match.re`."""
    return cast(re.Pattern[str], _LazyPattern(source, flags))
