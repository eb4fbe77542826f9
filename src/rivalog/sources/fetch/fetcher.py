"""Logins, redirects, retries and deadlines around each request."""

import base64
import copy
import json as json_module
import threading
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from typing import Any, Self

import httpx

from rivalog.domain.addresses import secrets_in, split_address
from rivalog.domain.watchlist import Source
from rivalog.sources.fetch.errors import FetchError, RefusedError, TooSlowError, UnreachableError
from rivalog.sources.fetch.hosts import AGENT, ROBOTS_BYTES, Host, retry_after
from rivalog.sources.fetch.page import Page
from rivalog.sources.fetch.transport import Server, Transport, server_of, too_large
from rivalog.sources.settings import SourceSettings
from rivalog.sources.urls import is_loopback

_MAX_REDIRECTS = 8
_BACK_OFF = (0.2, 0.5)
_LONGEST_RETRY_AFTER = 10
# A job board or a list of releases comes with every description in one reply.
_PAGES_IN_AN_API_REPLY = 5
_REDIRECTS = (301, 302, 303, 307, 308)
_BUSY = (408, 429, 502, 503, 504)
_CONDITIONS = {"etag": "if-none-match", "last-modified": "if-modified-since"}


@dataclass
class _Call:
    """One `get` or `post`, through all its redirects and retries."""

    seconds_left: float
    headers: dict[str, str] = field(default_factory=dict)
    """The caller's, which may hold keys. They go to the first host only."""
    validators: Mapping[str, str] = field(default_factory=dict)
    content: bytes | None = None
    api: bool = False
    pace: float | None = None
    retries: bool = True
    for_robots: bool = False


class Credentials:
    """A source's login and keys: added as a request leaves, and taken out of what comes back."""

    def __init__(self, address: str) -> None:
        self._whole = httpx.URL(address)
        self._shown, _, self._keys = split_address(address, wary=True)
        self._masks = {value: f"REDACTED{n}X" for n, value in enumerate(secrets_in(address))}

    def added_to(self, url: httpx.URL) -> httpx.URL:
        """The login goes to all of its host, and a key to its own path and to links that repeated it."""
        if (url.scheme, url.netloc) != (self._whole.scheme, self._whole.netloc):
            return url
        written = str(url)
        for value, mask in self._masks.items():
            written = written.replace(mask, value)
        url = httpx.URL(written)
        if url.path == self._whole.path and self._keys:
            if url.query == httpx.URL(self._shown).query:
                url = url.copy_with(query=self._whole.query)  # a signed address must keep its order
            else:
                url = url.copy_merge_params("&".join(self._keys))
        return url.copy_with(userinfo=url.userinfo or self._whole.userinfo)

    def removed_from(self, page: Page) -> Page:
        url, body = page.url, page.body
        if httpx.URL(url).path == self._whole.path:
            url = split_address(url, wary=True)[0]
        for value, mask in self._masks.items():
            url, body = url.replace(value, mask), body.replace(value.encode(), mask.encode())
        return replace(page, url=url, body=body)


class Fetcher:
    """One for each run, shared by its threads. `trusted` are addresses that the operator typed."""

    def __init__(self, settings: SourceSettings, trusted: Iterable[str] = ()) -> None:
        self.settings = settings
        self._run_ends = time.monotonic() + settings.run_seconds
        self._closed = threading.Event()
        self._trusted: set[Server] = set()
        self._credentials: Credentials | None = None
        self._hosts: dict[Server, Host] = {}
        self._transport = Transport(lambda place: settings.allow_private_addresses or place in self._trusted)
        contact = " ".join(settings.contact.encode("ascii", errors="ignore").decode().split())
        self._headers = {
            "user-agent": f"{AGENT}/{version('rivalog')} {contact}".strip(),
            "accept": "*/*",
            "accept-encoding": "gzip, deflate",
        }
        for url in (*settings.service_urls, *trusted):
            self.trust(url)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._closed.set()
        self._transport.close()

    def trust(self, url: str) -> None:
        """Lets this host and port be private. What is no web address is ignored."""
        with suppress(FetchError):
            host, port = server_of(_parse(url))
            self._trusted.update((host, each) for each in ((80, 443) if port in (80, 443) else (port,)))

    def for_source(self, source: Source) -> Self:
        """This fetcher, signed in with whatever login or key the source's address came with."""
        if source.secret is None:
            return self
        signed_in = copy.copy(self)
        signed_in._credentials = Credentials(str(_parse(source.as_fetched())))
        return signed_in

    def get(
        self,
        url: str,
        *,
        params: Mapping[str, Any] | None = None,
        headers: Mapping[str, str] | None = None,
        validators: Mapping[str, str] | None = None,
        api: bool = False,
        pace: float | None = None,
        retries: bool = True,
    ) -> Page:
        """A whole reply with a status of 2xx or 304, or a `FetchError`.

        `api`: a documented API, to which robots.txt does not apply.
        `pace`: the least seconds between requests to the host.
        """
        call = _Call(self.settings.fetch_seconds, _lower(headers), validators or {}, None, api, pace, retries)
        return self._fetch(_parse(url).copy_merge_params(params) if params else _parse(url), call)

    def post(
        self, url: str, *, json: Any, headers: Mapping[str, str] | None = None, pace: float | None = None
    ) -> Page:
        """A query to an API. It is retried, so it must change nothing."""
        fields = {"content-type": "application/json"} | _lower(headers)
        content = json_module.dumps(json).encode()
        call = _Call(self.settings.fetch_seconds, fields, content=content, api=True, pace=pace)
        return self._fetch(_parse(url), call)

    def _fetch(self, url: httpx.URL, call: _Call) -> Page:
        if self._credentials is None:
            return self._follow(url, call)
        return self._credentials.removed_from(self._follow(self._credentials.added_to(url), call))

    def leave_alone(self, url: str, refusal: FetchError) -> None:
        """For a service whose way of saying "slow down" is its own: it is not asked again in this run."""
        self._host(_parse(url)).leave_alone(_parse(url).path, refusal)

    def back_off(self, url: str, seconds: float) -> None:
        """Waits, and then lets a host that throttled us be asked again."""
        self._wait(seconds)
        self._host(_parse(url)).forget_refusals()

    def _host(self, url: httpx.URL) -> Host:
        return self._hosts.setdefault(server_of(url), Host(is_loopback(url.host)))

    def _follow(self, url: httpx.URL, call: _Call) -> Page:
        if url.userinfo:
            login = base64.b64encode(f"{url.username}:{url.password}".encode()).decode()
            call.headers.setdefault("authorization", f"Basic {login}")
        cookies: dict[Server, dict[str, str]] = {}
        for _ in range(_MAX_REDIRECTS + 1):
            url = url.copy_with(userinfo=b"", fragment=None)
            jar = cookies.setdefault(server_of(url), {})
            page = self._retry(url, call, jar)
            if page.status not in _REDIRECTS:
                fresh = {name: page.headers[name] for name in _CONDITIONS if name in page.headers}
                return replace(page, validators={**call.validators, **fresh} if page.not_modified else fresh)
            # Some sites redirect until the cookie they set comes back.
            for cookie in httpx.Headers(page.headers).get_list("set-cookie"):
                name, _equals, value = cookie.partition(";")[0].partition("=")
                jar[name.strip()] = value.strip()
            previous, url = url, _parse(page.headers["location"], base=url)
            if not _same_party(previous, url):
                if call.content is not None:
                    raise RefusedError("redirected a query to another host")
                call.headers = {name: value for name, value in call.headers.items() if name == "accept"}
            if page.status == 303:
                call.content = None
        raise RefusedError(f"redirected more than {_MAX_REDIRECTS} times")

    def _retry(self, url: httpx.URL, call: _Call, cookies: Mapping[str, str]) -> Page:
        """One address, tried again while that is quick and may help."""
        host = self._host(url)
        crawl_delay = 0 if call.api else host.require_allowed(str(url), lambda: self._read_robots(url))
        waits = iter(_BACK_OFF if call.retries else ())
        while True:
            try:
                return _accepted(self._send(url, call, cookies, host, crawl_delay), call)
            except FetchError as error:
                is_busy = error.status in _BUSY or (error.status == 500 and not call.for_robots)
                asked = retry_after(error.headers, error.status)
                if not (is_busy or asked is not None or isinstance(error, UnreachableError)):
                    raise
                wait = next(waits, None)
                if error.status == 429 and asked is None:
                    wait = None  # how long is anyone's guess, and some services punish a retry
                longest_wait = min(_LONGEST_RETRY_AFTER, call.seconds_left - self.settings.fetch_seconds / 2)
                if wait is None or (wait := max(wait, asked or 0)) > longest_wait:
                    if asked or error.status == 429:
                        host.leave_alone(url.path, error)
                    raise
                if asked:
                    host.pause(time.monotonic() + asked)
                call.seconds_left -= wait
                self._wait(wait)

    def _send(
        self, url: httpx.URL, call: _Call, cookies: Mapping[str, str], host: Host, crawl_delay: float
    ) -> Page:
        headers = self._headers | call.headers
        headers |= {
            asked: call.validators[name] for name, asked in _CONDITIONS.items() if name in call.validators
        }
        if cookies:
            headers["cookie"] = "; ".join(f"{name}={value}" for name, value in cookies.items())
        if not host.slots.acquire(timeout=max(0, self._run_ends - time.monotonic())):
            raise self._out_of_time()
        try:
            host.require_not_throttled(url.path)
            self._wait(0 if call.for_robots else host.reserve(time.monotonic(), call.pace, crawl_delay))
            host.require_not_throttled(url.path)
            started = time.monotonic()
            deadline = min(started + call.seconds_left, self._run_ends)
            limit = self.settings.max_bytes * (_PAGES_IN_AN_API_REPLY if call.api else 1)
            limit = ROBOTS_BYTES if call.for_robots else limit
            try:
                page = self._transport.send(url, headers, call.content, deadline, limit)
            except TimeoutError:
                if deadline == self._run_ends:
                    raise self._out_of_time() from None
                raise TooSlowError(f"timed out after {_duration(self.settings.fetch_seconds)}") from None
            finally:
                call.seconds_left -= time.monotonic() - started
        finally:
            host.slots.release()
        if len(page.body) > limit and not call.for_robots:
            raise too_large(limit)
        return page

    def _read_robots(self, url: httpx.URL) -> str:
        call = _Call(self.settings.fetch_seconds, api=True, for_robots=True)
        try:
            return self._follow(url.join("/robots.txt"), call).text
        except FetchError as error:
            if isinstance(error, TooSlowError | UnreachableError) or error.status in _BUSY:
                raise
            return ""

    def _wait(self, seconds: float) -> None:
        if time.monotonic() + seconds >= self._run_ends or self._closed.wait(seconds):
            raise self._out_of_time()

    def _out_of_time(self) -> TooSlowError:
        return TooSlowError(f"was not read within the run's {_duration(self.settings.run_seconds)}")


def _parse(address: str, base: httpx.URL | None = None) -> httpx.URL:
    with suppress(httpx.InvalidURL, ValueError):
        url = base.join(address.strip()) if base else httpx.URL(address.strip())
        host, port = server_of(url)
        if url.scheme in ("http", "https") and host and "%" not in host and 0 < port < 65536:
            return url
    raise RefusedError(f"{'redirected to something that ' if base else ''}is not an http or https address")


def _accepted(page: Page, call: _Call) -> Page:
    redirect = page.status in _REDIRECTS and "location" in page.headers
    if 200 <= page.status < 300 or redirect or (page.not_modified and call.validators):
        return page
    message = f"answered {page.status}"
    if page.status == 429:
        message += " (too many requests)"
    if asked := retry_after(page.headers, page.status):
        message += f" and asked for a wait of {_duration(asked)}"
    raise FetchError(message, page.status, page.headers)


def _same_party(old: httpx.URL, new: httpx.URL) -> bool:
    upgraded = (server_of(old), server_of(new)) == ((server_of(old)[0], 80), (server_of(old)[0], 443))
    return upgraded or (old.scheme, server_of(old)) == (new.scheme, server_of(new))


def _lower(headers: Mapping[str, str] | None) -> dict[str, str]:
    return {name.lower(): value for name, value in (headers or {}).items()}


def _duration(seconds: float) -> str:
    if seconds >= 120:
        return f"{seconds / 60:,.0f} minutes"
    return f"{seconds:g} second{'' if seconds == 1 else 's'}"
