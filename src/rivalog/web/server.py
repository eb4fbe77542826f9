"""The app put together, and the server that runs it."""

import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.metadata import version

import uvicorn
from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from starlette.types import Receive, Scope, Send

from rivalog import HindsightStore
from rivalog.app import archive
from rivalog.app.background import BackgroundRuns
from rivalog.app.settings import Settings
from rivalog.domain.base import clock
from rivalog.domain.errors import InputError
from rivalog.web import access, api
from rivalog.web.pages import add_pages
from rivalog.web.pages.page import nowhere


def create_app(
    store: HindsightStore, settings: Settings, *, host: str = "127.0.0.1", fiction: bool = False
) -> FastAPI:
    """`fiction` marks every page as invented. The caller closes the store."""
    background = BackgroundRuns(store, settings)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        background.stop()

    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(
        title="rivalog",
        version=version("rivalog"),
        openapi_url="/api/v1/openapi.json",
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )
    app.state.store, app.state.settings = store, settings
    app.state.background, app.state.fiction = background, fiction
    # An invented market ends with its last briefing, so there that day stands for today.
    last = archive.briefings(store, None, clock(None), 0, 1)[0] if fiction else []
    app.state.last_day = last[0].as_of if last else None
    app.add_middleware(GZipMiddleware, compresslevel=3)
    access.protect(app, store, settings, host)
    app.include_router(api.router)
    add_pages(app)
    not_http = app.router.default

    async def unknown(scope: Scope, receive: Receive, send: Send) -> None:
        # No route matches a path with a line break, not even the API's last.
        answer = api.unrouted if scope["path"].startswith("/api/") else nowhere
        await (answer if scope["type"] == "http" else not_http)(scope, receive, send)

    app.router.default = unknown
    return app


def serve(store: HindsightStore, settings: Settings, host: str, port: int, *, fiction: bool = False) -> None:
    """Answer until interrupted."""
    app = create_app(store, settings, host=host, fiction=fiction)
    # An address may carry a token, so requests are not logged.
    config = uvicorn.Config(app, log_level="warning", access_log=False, server_header=False)
    with _listening(host, port) as listener, suppress(KeyboardInterrupt):
        address = settings.public_url or _address(host, listener.getsockname()[1])
        print(f"rivalog is at {address} (Ctrl+C stops it)", file=sys.stderr, flush=True)
        uvicorn.Server(config).run([listener])


def _address(host: str, port: int) -> str:
    """One that a browser can open, which "every address" is not."""
    name = socket.gethostname() if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}"


def _listening(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise InputError(f"Cannot listen on {host} port {port}: {error}. Choose another port.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
