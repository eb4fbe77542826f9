"""The decision on one request: who is asking, from where, how often, and whether they may."""

import base64
import ipaddress
import math
import re
import time

from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from starlette.requests import Request

from rivalog import HindsightStore, InputError, Settings
from rivalog.app import access
from rivalog.app.access import Token
from rivalog.web.api.errors import Refusal

COOKIE = "rivalog_login"
_READING = ("GET", "HEAD", "OPTIONS")
_HOW = "`rivalog tokens create NAME`"
_HOST = re.compile(r"(?:([\w.-]+)|\[([0-9a-f:.]+)\])(?::\d{1,5})?", re.ASCII)
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


class Gate:
    def __init__(self, store: HindsightStore, settings: Settings, host: str) -> None:
        self._store, self._public_url = store, settings.public_url
        self._on_loopback = _is_loopback(host)
        self._locked = access.has_tokens(store)
        if not self._locked and (self._public_url or not self._on_loopback):
            raise InputError(
                f"Others could reach {self._public_url or host or 'every address'}, and no access token "
                f"exists. Make one with {_HOW}, or serve on 127.0.0.1 alone."
            )
        self._requests = Rate(settings.requests_per_minute, "requests")
        self._writes = Rate(settings.writes_per_minute, "changes")
        self._wrong_tokens = Rate(settings.wrong_tokens_per_minute, "wrong tokens")

    def is_locked(self) -> bool:
        """From the first token on. Revoking the last one must not let everyone in."""
        self._locked = self._locked or access.has_tokens(self._store)
        return self._locked

    def admit(self, request: Request) -> Token | None:
        """The caller's token, if one was needed. Anything else is a `Refusal`."""
        _check_host(request, self._on_loopback, self._public_url)
        writes = request.method not in _READING
        if writes:
            _check_same_site(request, self._public_url)
        token = None
        if is_public(request):
            pass
        elif self.is_locked():
            token = self._identify(request)
        elif any(header in request.headers for header in _PROXY_HEADERS):
            raise Refusal(
                403, f"This came through a proxy, and no access token exists. Make one with {_HOW}."
            )
        caller = token.id if token else _address(request)
        self._requests.spend(caller)
        if writes:
            if token and not token.can_write:
                raise Refusal(403, f"This token is read-only. Use one made with {_HOW[:-1]} --write`.")
            self._writes.spend(caller)
        return token

    def log_in(self, request: Request, secret: str) -> Token:
        self._wrong_tokens.spend(_address(request), cost=0)
        return self._token(request, secret)

    def _identify(self, request: Request) -> Token:
        scheme, _, secret = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return self._token(request, secret)
        if is_feed(request) and (secret := request.query_params.get("token") or _password(scheme, secret)):
            token = self._token(request, secret)
            if token.can_write:
                raise Refusal(403, f"A feed reader needs a read-only token. Make one with {_HOW}.")
            return token
        if (login := request.cookies.get(COOKIE)) and (known := access.token_of_login(self._store, login)):
            return known
        self._requests.spend(_address(request))
        how = "as the password, or as ?token=" if is_feed(request) else "as `Authorization: Bearer TOKEN`"
        raise _unauthorised(request, f"An access token is needed. Send it {how}. {_HOW} makes one.")

    def _token(self, request: Request, secret: str) -> Token:
        if token := access.token_for(self._store, secret):
            return token
        self._wrong_tokens.spend(_address(request))
        raise _unauthorised(request, f"That token is unknown or revoked. Check it, or make one with {_HOW}.")


def is_public(request: Request) -> bool:
    """What shows nothing of the store."""
    path = request.scope["path"]
    is_static = path.startswith("/static/") and request.method in _READING
    return is_static or path in ("/login", "/logout")


def is_feed(request: Request) -> bool:
    return request.method in ("GET", "HEAD") and request.scope["path"] == "/events.atom"


def _unauthorised(request: Request, message: str) -> Refusal:
    scheme = "Basic" if is_feed(request) else "Bearer"
    return Refusal(401, message, {"WWW-Authenticate": f'{scheme} realm="rivalog"'})


def _password(scheme: str, encoded: str) -> str:
    try:
        return base64.b64decode(encoded).decode().partition(":")[2] if scheme.lower() == "basic" else ""
    except ValueError:
        return ""


def _address(request: Request) -> str:
    return request.client.host if request.client else ""


def _is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _check_host(request: Request, on_loopback: bool, public_url: str) -> None:
    """Another site can point its own name at 127.0.0.1 (DNS rebinding), but cannot fake the Host header."""
    name = _host_name(request.headers.get("host", ""))
    if not name:
        raise Refusal(400, "The Host header is missing or malformed. Send the server's name and port in it.")
    if (
        on_loopback
        and not _is_loopback(name)
        and name != _host_name(public_url.partition("://")[2].rstrip("/"))
    ):
        raise Refusal(
            400,
            f"This server does not answer to the name {name[:100]}. Open it as localhost or 127.0.0.1; "
            "behind a reverse proxy, set RIVALOG_PUBLIC_URL.",
        )


def _check_same_site(request: Request, public_url: str) -> None:
    """Browsers say where a request comes from. A program sends neither header, and no cookie unasked."""
    site, origin = request.headers.get("sec-fetch-site"), request.headers.get("origin")
    if site is not None:
        is_ours = site in ("same-origin", "none")
    else:
        host = request.headers["host"]
        ours = (f"http://{host}", f"https://{host}", public_url.rstrip("/"))
        is_ours = origin is None or origin.lower() in map(str.lower, filter(None, ours))
    if not is_ours:
        raise Refusal(403, "Another site asked for this change, so it was not made. Use rivalog's own pages.")


def _host_name(host: str) -> str:
    found = _HOST.fullmatch(host.lower())
    return (found[1] or found[2]) if found else ""


class Rate:
    def __init__(self, per_minute: int, what: str) -> None:
        self._limit, self._what = RateLimitItemPerMinute(per_minute), what
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    def spend(self, caller: str, cost: int = 1) -> None:
        """Refuses a caller who has nothing left, even when the cost is 0."""
        if not (self._limiter.hit if cost else self._limiter.test)(self._limit, caller):
            reset = self._limiter.get_window_stats(self._limit, caller).reset_time
            wait = max(1, math.ceil(reset - time.time()))
            message = f"That is over {self._limit.amount:,} {self._what} a minute. Try again in {wait} s."
            raise Refusal(429, message, {"Retry-After": str(wait)})
