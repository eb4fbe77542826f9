"""Watching over Apprise while it holds a secret address.

It makes its own connections and writes its own log. An audit hook sees each connection as it is made,
redirects included, and a filter keeps its log lines, which name hosts and paths, out of every handler.
"""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from typing import Any

_LOGGERS = ("apprise", "urllib3.connectionpool", "urllib3.connection", "urllib3.poolmanager")


@dataclass
class SendLog:
    public_only: bool
    refused: bool = False
    lines: list[str] = field(default_factory=list)
    errors: list[BaseException] = field(default_factory=list)
    """Those that Apprise caught, with their causes. Like the log lines, they are never to be shown."""


_current: ContextVar[SendLog | None] = ContextVar("log", default=None)


@contextmanager
def guarded(public_only: bool) -> Iterator[SendLog]:
    """Holds for this thread alone."""
    _filter_logs()
    if public_only:
        _audit_connections()
    log = SendLog(public_only)
    token = _current.set(log)
    try:
        yield log
    finally:
        _current.reset(token)


@cache
def _filter_logs() -> None:
    def keep_back(record: logging.LogRecord) -> bool:
        if log := _current.get():
            log.lines.append(record.getMessage())
            error = sys.exception()
            while error and error not in log.errors:
                log.errors.append(error)
                error = error.__cause__ or error.__context__
        return log is None and (record.name != "apprise" or record.levelno >= wanted)

    # Apprise tells of some failures at its lowest level only.
    wanted = logging.getLogger("apprise").getEffectiveLevel()
    logging.getLogger("apprise").setLevel(logging.DEBUG)
    for name in _LOGGERS:
        logging.getLogger(name).addFilter(keep_back)


@cache
def _audit_connections() -> None:
    from rivalog.sources.fetch.addresses import is_public

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event != "socket.connect" or not (log := _current.get()) or not log.public_only:
            return
        try:
            allowed = is_public(arguments[1][0])
        except (ValueError, TypeError, IndexError):
            allowed = False
        if not allowed:
            log.refused = True
            raise PermissionError("not a public address")

    sys.addaudithook(audit)
