"""The app put together, and the server that runs it."""

import gc
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPMethod
from importlib.metadata import version

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exception_handlers import http_exception_handler
from fastapi.middleware.gzip import GZipMiddleware
from starlette.exceptions import HTTPException

from rivalog import HindsightStore, InputError, Settings
from rivalog.app import archive
from rivalog.app.background import BackgroundRuns
from rivalog.domain.base import clock
from rivalog.web import api, login, pages
from rivalog.web.gate import Gate
from rivalog.web.guard import Guard


def create_app(
    store: HindsightStore, settings: Settings, *, host: str = "127.0.0.1", fiction: bool = False
) -> FastAPI:
    """`fiction` marks every page as invented. Beyond loopback, having no token is an `InputError`."""
    background = BackgroundRuns(store, settings)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        # By default, the objects of a few large pages set off a full collection, which takes 200 ms.
        gc.set_threshold(50_000)
        yield
        background.stop()

    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(
        title="rivalog",
        version=version("rivalog"),
        openapi_url=api.routing.DESCRIPTION,
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )
    app.state.store, app.state.settings = store, settings
    app.state.background, app.state.fiction = background, fiction
    # An invented market ends with its last briefing, so there that day stands for today.
    last = archive.briefings(store, None, clock(None), 0, 1)[0] if fiction else []
    app.state.last_day = last[0].as_of if last else None
    app.state.gate = Gate(store, settings, host)
    app.add_middleware(GZipMiddleware, compresslevel=3)
    app.add_middleware(Guard, gate=app.state.gate, settings=settings)
    for router in (login.router, *api.ROUTERS):
        app.include_router(router)
    pages.add_to(app)
    app.router.add_route("/api/{rest:path}", api.routing.unrouted, list(HTTPMethod), include_in_schema=False)
    for status in (404, 405):
        app.add_exception_handler(status, _unrouted)
    return app


async def _unrouted(request: Request, error: Exception) -> Response:
    path = request.scope["path"]
    if path.startswith("/api/"):
        return api.routing.unrouted(request)
    if isinstance(error, HTTPException) and error.status_code == 405:
        return await http_exception_handler(request, error)
    return await pages.nowhere.answer(request)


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
