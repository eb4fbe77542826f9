"""What every request passes through: the gate, the limit on bodies, and the reply's headers."""

import logging
import re
from http import HTTPStatus
from urllib.parse import urlencode

import anyio
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rivalog import Settings, StoreError
from rivalog.app.access import without_tokens
from rivalog.web.api.errors import Refusal, error_reply
from rivalog.web.gate import Gate, is_feed, is_public
from rivalog.web.login import login_page

_LONGEST_ADDRESS = 8_000
_LONGEST_LOGIN = 20_000
_TOKEN_IN_QUERY = re.compile(rb"(?:^|&)token=[^&]*")
_HEADERS = {
    # A briefing carries its own <style>, so that it is one file. No script may be inline.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    # A competitor must not learn who follows a citation. "no-referrer" would blank our forms' Origin too.
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class Guard:
    """Handlers find `can_write`, and the caller's `token` or None, in `request.state`."""

    def __init__(self, app: ASGIApp, gate: Gate, settings: Settings) -> None:
        self._app, self._gate, self._settings = app, gate, settings
        logging.getLogger("uvicorn.access").addFilter(_mask_tokens)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request, send = Request(scope, receive), _with_headers(send, scope)
        try:
            await self._admit(request)
            unread: list[Message] = [{"type": "http.request", "body": await self._body(request)}]
        except Refusal as refusal:
            return await _refusal_reply(request, refusal)(scope, receive, send)
        except ClientDisconnect:
            return None

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, replay, send)

    async def _admit(self, request: Request) -> None:
        path, query = request.scope["path"], request.scope["query_string"]
        if len(path) + len(query) > _LONGEST_ADDRESS:
            raise Refusal(414, f"The address is over {_LONGEST_ADDRESS:,} characters long. Shorten it.")
        if "\0" in path or b"%00" in query:
            raise Refusal(400, "The address holds a NUL character (%00). Take it out.")
        try:
            token = await run_in_threadpool(self._gate.admit, request)
        except StoreError as error:
            # Whoever is asking has not been let in, so they are not told where the store is.
            raise Refusal(503, "The store cannot be read. Try again, or run `rivalog doctor`.") from error
        finally:
            # No handler may copy a token into a link.
            request.scope["query_string"] = _TOKEN_IN_QUERY.sub(b"", query).lstrip(b"&")
        request.state.token, request.state.can_write = token, token is None or token.can_write

    async def _body(self, request: Request) -> bytes:
        """Counted as it comes, since a chunked body states no length."""
        limit = _LONGEST_LOGIN if is_public(request) else self._settings.max_body_bytes
        too_large = Refusal(413, f"The body is over the limit of {limit:,} bytes. Send less at a time.")
        if re.fullmatch(r"[0-9]{1,30}", stated := request.headers.get("content-length", "")) and (
            int(stated) > limit
        ):
            raise too_large
        body = bytearray()
        with anyio.move_on_after(self._settings.body_seconds):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise too_large
            return bytes(body)
        raise Refusal(408, f"The body did not arrive in {self._settings.body_seconds:g} s. Send it again.")


def _with_headers(send: Send, scope: Scope) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            for name, value in _HEADERS.items():
                headers.setdefault(name, value)
            if not is_static:
                headers.setdefault("Cache-Control", "no-store")
        await send(message)

    is_static = scope["path"].startswith("/static/")
    return sending


def _refusal_reply(request: Request, refusal: Refusal) -> Response:
    path = request.scope["path"]
    if path.startswith("/api/"):
        return error_reply(refusal)
    if refusal.status == 401 and request.method == "POST" and "origin" in request.headers:
        # A redirect would throw away what was typed, whereas reloading this page sends it again.
        how = "Nothing was saved. Sign in from another tab, then reload this one to send the form again."
        return login_page("You are signed out", Refusal(401, how, refusal.headers), form="resend")
    if refusal.status == 401 and not is_feed(request):
        query = request.scope["query_string"].decode("latin-1")
        back = {"next": f"{path}?{query}".rstrip("?")} if request.method == "GET" else {}
        return RedirectResponse(f"/login?{urlencode(back)}".rstrip("?"), 303)
    return login_page(HTTPStatus(refusal.status).phrase, refusal)


def _mask_tokens(record: logging.LogRecord) -> bool:
    if isinstance(record.args, tuple):
        record.args = tuple(without_tokens(each) if isinstance(each, str) else each for each in record.args)
    return True
