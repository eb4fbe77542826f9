"""Politeness towards one host: its rate limit, its robots.txt and its Retry-After."""

import datetime as dt
import re
import threading
from collections.abc import Callable, Mapping

from protego import Protego

from rivalog.sources.fetch.errors import FetchError, RefusedError
from rivalog.sources.fetch.page import http_time

AGENT = "rivalog"
ROBOTS_BYTES = 512_000
_PACE = 0.25
_AT_ONCE = 4
_AT_ONCE_ON_LOOPBACK = 64
_LONGEST_CRAWL_WAIT = 60


class Host:
    """What one run knows of one host. Times are arguments, on any steady clock."""

    def __init__(self, loopback: bool) -> None:
        self.slots = threading.Semaphore(_AT_ONCE_ON_LOOPBACK if loopback else _AT_ONCE)
        self._loopback = loopback
        self._lock = threading.Lock()
        self._last_start = self._paused_until = float("-inf")
        self._refusals: dict[str, FetchError] = {}
        self._robots_lock = threading.Lock()
        self._robots: Protego | FetchError | None = None

    def reserve(self, now: float, pace: float | None = None, crawl_delay: float = 0) -> float:
        """Books the next request, and returns how long to wait for it.

        `limits` counts in whole seconds, so it cannot keep requests a quarter of a second apart.
        """
        if self._loopback:
            return 0
        with self._lock:
            gap = max(_PACE if pace is None else pace, crawl_delay)
            start = max(now, self._last_start + gap, self._paused_until)
            if crawl_delay and start - now > _LONGEST_CRAWL_WAIT:
                raise FetchError(f"asks in robots.txt for {crawl_delay:g} seconds between requests")
            self._last_start = start
        return start - now

    def pause(self, until: float) -> None:
        with self._lock:
            self._paused_until = max(self._paused_until, until)

    def leave_alone(self, path: str, refusal: FetchError) -> None:
        # GitHub counts searches apart from its other requests.
        is_search = refusal.headers.get("x-ratelimit-resource") == "search"
        self._refusals[path if is_search else self._scope(path)] = refusal

    def forget_refusals(self) -> None:
        self._refusals.clear()

    def require_not_throttled(self, path: str) -> None:
        if refusal := self._refusals.get(self._scope(path)) or self._refusals.get(path):
            raise FetchError(str(refusal), refusal.status, refusal.headers)

    def require_allowed(self, url: str, read_robots: Callable[[], str]) -> float:
        """Returns the crawl delay. robots.txt is read once, and a failure to reach it stands for the run."""
        with self._robots_lock:
            if self._robots is None:
                try:
                    self._robots = Protego.parse(read_robots())
                except FetchError as error:
                    self._robots = error
        if isinstance(self._robots, FetchError):
            raise type(self._robots)(str(self._robots), self._robots.status)
        if not self._robots.can_fetch(url, AGENT):
            raise RefusedError("blocked by robots.txt")
        return float(self._robots.crawl_delay(AGENT) or 0)

    def _scope(self, path: str) -> str:
        """One loopback server often stands in for many sites, so there a refusal covers only its path."""
        return path if self._loopback else ""


def retry_after(headers: Mapping[str, str], status: int | None) -> float | None:
    """The seconds that a reply asks us to wait."""
    value = headers.get("retry-after", "").strip()
    if value.isascii() and value.replace(".", "", 1).isdigit():
        return min(float(value), 1e9)
    now = http_time(headers.get("date", "")) or dt.datetime.now(dt.UTC)
    if until := http_time(value):
        return max(0, (until - now).total_seconds())
    if status not in (403, 429):
        return None
    # GitHub gives the Unix time at which its quota is renewed; Brave, the seconds until each quota is.
    left, resets = (
        re.findall(r"[0-9]{1,10}", headers.get(f"x-ratelimit-{name}", "")) for name in ("remaining", "reset")
    )
    spent = [float(reset) for count, reset in zip(left, resets, strict=False) if count == "0"]
    if status == 429 and len(spent) > 1 and headers.get("x-ratelimit-limit", "").endswith(" 0"):
        spent.pop()  # a limit of 0 is none
    return max((max(1, reset - now.timestamp()) if reset > 1e9 else reset for reset in spent), default=None)
