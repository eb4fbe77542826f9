"""One request and its reply. The deadline and the address rule are kept at the socket."""

import os
import ssl
import threading
import time
import urllib.request
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextvars import ContextVar
from functools import cache
from typing import Any

import httpcore
import httpx

from rivalog.sources.fetch.addresses import require_public, resolve
from rivalog.sources.fetch.errors import FetchError, RefusedError, UnreachableError
from rivalog.sources.fetch.page import Page
from rivalog.sources.urls import is_loopback

Server = tuple[str, int]
"""A host and a port."""

_SECONDS_AN_ADDRESS = 4
_STEP = 256 * 1024
_GZIP = b"\x1f\x8b"
_deadline: ContextVar[float] = ContextVar("deadline")


def server_of(url: httpx.URL) -> Server:
    return url.raw_host.decode("ascii"), url.port or (443 if url.scheme == "https" else 80)


class Transport:
    def __init__(self, is_trusted: Callable[[Server], bool]) -> None:
        self._is_trusted = is_trusted
        self._proxies = urllib.request.getproxies()
        # A pool a host: httpcore walks every connection of a pool, under its lock, on each request.
        self._pools: dict[tuple[str, Server], httpcore.ConnectionPool] = {}
        self._lock = threading.Lock()

    def close(self) -> None:
        with self._lock:
            for pool in self._pools.values():
                pool.close()

    def send(
        self, url: httpx.URL, headers: Mapping[str, str], content: bytes | None, deadline: float, limit: int
    ) -> Page:
        """Raises `TimeoutError` at the deadline. A body that is too large is cut just after `limit` bytes."""
        _deadline.set(deadline)
        target = httpcore.URL(scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path)
        fields = [(b"Host", url.netloc), *httpx.Headers(headers, encoding="utf-8").raw]
        method = "GET" if content is None else "POST"
        try:
            with self._pool(url).stream(method, target, headers=fields, content=content) as reply:
                received, body = httpx.Headers(reply.headers), b""
                if 200 <= reply.status < 300:
                    body = read_body(reply.iter_stream(), received.get("content-encoding", ""), limit)
        except httpcore.TimeoutException:
            raise TimeoutError from None
        except httpcore.ConnectError as error:
            raise _connect_failure(error) from None
        except httpcore.ProxyError:
            raise FetchError("could not be reached through the proxy") from None
        except httpcore.LocalProtocolError:
            raise RefusedError(
                "was not asked: a key or header holds characters that cannot be sent"
            ) from None
        except (httpcore.NetworkError, httpcore.ProtocolError):
            raise UnreachableError("broke off its reply") from None
        return Page(str(url), reply.status, received, body)

    def _pool(self, url: httpx.URL) -> httpcore.ConnectionPool:
        host, port = server_of(url)
        proxy = self._proxy(url)
        if proxy and not self._is_trusted((host, port)):
            _check_for_proxy(host, port)
        with self._lock:
            key = url.scheme, (host, port)
            if key not in self._pools:
                self._pools[key] = httpcore.ConnectionPool(
                    ssl_context=_tls() if url.scheme == "https" else None,
                    proxy=proxy,
                    max_connections=None,
                    keepalive_expiry=5,
                    network_backend=_Backend((lambda _: True) if proxy else self._is_trusted),
                )
            return self._pools[key]

    def _proxy(self, url: httpx.URL) -> httpcore.Proxy | None:
        address = self._proxies.get(url.scheme) or self._proxies.get("all")
        if not address or is_loopback(url.host) or urllib.request.proxy_bypass(url.netloc.decode()):
            return None
        try:
            proxy = httpx.Proxy(address if "://" in address else f"http://{address}")
        except (ValueError, httpx.InvalidURL):
            proxy = None
        if proxy is None or proxy.url.scheme not in ("http", "https"):
            raise FetchError("was not asked: the proxy in the environment must be an http or https address")
        return httpcore.Proxy(str(proxy.url), auth=proxy.raw_auth)


def _check_for_proxy(host: str, port: int) -> None:
    """The proxy connects for us, so all we can do is look the name up first."""
    try:
        addresses = resolve(host, port, _time_left())
    except FetchError:
        if "." not in host.strip("."):
            raise
    else:
        require_public(host, addresses)


@cache
def _tls() -> ssl.SSLContext:
    """The system's authorities, which hold a company's own, and certifi's for a system that has none."""
    import certifi
    import truststore

    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_verify_locations(os.environ.get("SSL_CERT_FILE") or certifi.where())
    return context


def _connect_failure(error: httpcore.ConnectError) -> FetchError:
    cause = error.args[0] if error.args else None
    if isinstance(cause, ssl.SSLCertVerificationError):
        return FetchError("has a certificate that cannot be verified")
    if isinstance(cause, ssl.SSLError):
        return UnreachableError("could not set up a secure connection")
    refused = isinstance(cause, ConnectionRefusedError)
    return UnreachableError("refused the connection" if refused else "could not be reached")


def _time_left() -> float:
    left = _deadline.get() - time.monotonic()
    if left <= 0:
        raise httpcore.TimeoutException
    return left


class _Backend(httpcore.NetworkBackend):
    """Connects to the very address it checked, so a second DNS answer cannot lead elsewhere."""

    def __init__(self, is_trusted: Callable[[Server], bool]) -> None:
        self._is_trusted = is_trusted

    def connect_tcp(self, host: str, port: int, *args: Any, **kwargs: Any) -> httpcore.NetworkStream:
        *others, last = addresses = resolve(host, port, _time_left())
        if not self._is_trusted((host, port)):
            require_public(host, addresses)
        connect = httpcore.SyncBackend().connect_tcp
        for address in others:
            try:
                return _Stream(connect(address, port, min(_time_left(), _SECONDS_AN_ADDRESS)))
            except (httpcore.ConnectError, httpcore.ConnectTimeout):
                continue
        return _Stream(connect(last, port, _time_left()))


class _Stream(httpcore.NetworkStream):
    """Gives each operation only the time that is left, so dripping bytes gains nothing."""

    def __init__(self, stream: httpcore.NetworkStream) -> None:
        self._stream = stream

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._stream.read(max_bytes, _time_left())

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self._stream.write(buffer, _time_left())

    def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore.NetworkStream:
        return _Stream(self._stream.start_tls(ssl_context, server_hostname, _time_left()))

    def close(self) -> None:
        self._stream.close()

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)


def read_body(chunks: Iterable[bytes], encoding: str, limit: int) -> bytes:
    """The body, or its first `limit` + 1 bytes when it is larger."""
    encoding = encoding.strip().lower()
    if encoding in ("br", "zstd", "compress") or "," in encoding:
        raise RefusedError("sent a kind of compression that was not asked for")
    body = bytearray()
    for piece in _inflated(chunks, limit) if encoding in ("gzip", "x-gzip", "deflate") else chunks:
        body += piece[: limit + 1 - len(body)]
        if len(body) > limit:
            break
    return bytes(body)


def too_large(limit: int) -> RefusedError:
    size = f"{limit / 1e6:g} MB" if limit >= 1e6 else f"{limit:,} bytes"
    return RefusedError(f"sent more than {size} (RIVALOG_MAX_BYTES raises the limit)")


def _inflated(chunks: Iterable[bytes], limit: int) -> Iterator[bytes]:
    """httpx inflates a 49 kB chunk to 50 MB in one step, and takes a stream that was cut short for whole."""
    inflater, pending, received, members = None, b"", 0, 0
    for chunk in chunks:
        pending += chunk
        received += len(chunk)
        if received > limit + _STEP:  # endless input that inflates to nothing
            raise too_large(limit)
        while len(pending) >= (1 if inflater else 2):
            if inflater is None:
                if members and not pending.startswith(_GZIP):
                    return  # padding after the last member
                inflater = zlib.decompressobj(_window(pending))
            try:
                while piece := inflater.decompress(pending, _STEP):
                    yield piece
                    pending = inflater.unconsumed_tail
                    if inflater.eof:
                        break
            except zlib.error:
                raise RefusedError("sent damaged compressed data") from None
            pending = inflater.unused_data
            if inflater.eof:
                inflater, members = None, members + 1
    if inflater is not None:
        raise UnreachableError("broke off its reply")


def _window(start: bytes) -> int:
    """Servers say "deflate" for both the zlib format and the bare stream."""
    if start.startswith(_GZIP):
        return 16 + zlib.MAX_WBITS
    has_zlib_header = start[0] & 0x0F == 8 and int.from_bytes(start[:2]) % 31 == 0
    return zlib.MAX_WBITS if has_zlib_header else -zlib.MAX_WBITS
