"""How a fetch fails. A message completes "The source ...", and never holds a path, query or key."""

from collections.abc import Mapping

from rivalog.domain.errors import SourceError

GONE = (404, 410)


class FetchError(SourceError):
    def __init__(
        self, message: str, status: int | None = None, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(message)
        self.status = status
        """Of the reply that was refused. None when the fault lay elsewhere."""
        self.headers = headers or {}


class TooSlowError(FetchError):
    """A deadline passed."""


class UnreachableError(FetchError):
    """No whole reply came. Another try may bring one."""


class RefusedError(FetchError):
    """A rule or limit of ours stopped the fetch. Another try would end the same way."""


def is_transient(error: SourceError) -> bool:
    """Whether the same request might succeed later: no answer, a throttle or a server's fault."""
    if not isinstance(error, FetchError) or isinstance(error, RefusedError):
        return False
    return error.status is None or error.status in (408, 429) or error.status >= 500
