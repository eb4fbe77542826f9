"""A page after its scripts have run. The browser has no network: the fetcher answers every request."""

from __future__ import annotations

import os
import shutil
import threading
import time
from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec
from typing import TYPE_CHECKING

from rivalog.domain.errors import SourceError
from rivalog.sources.fetch import Fetcher, Page
from rivalog.sources.settings import SourceSettings

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Route

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge")
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Whatever is not routed, such as a preconnect, finds no host.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
]
_NO_SOCKETS = """
for (const name of ["WebSocket", "WebTransport", "RTCPeerConnection", "webkitRTCPeerConnection"])
    window[name] = class extends EventTarget { send() {} close() {} };
"""
_NEEDED = ("document", "script", "xhr", "fetch")
_MAX_REQUESTS = 150
_one_browser = threading.Lock()


def find_browser(settings: SourceSettings) -> str | None:
    """Chromium's path, when both it and Playwright are installed."""
    names = [settings.browser_path] if settings.browser_path else _PROGRAMS
    return next(filter(None, map(shutil.which, names)), None) if find_spec("playwright") else None


def render(page: Page, fetcher: Fetcher, wanted: str) -> Page:
    """`wanted` is what the page lacks until its scripts have run, such as "prices"."""
    if not (program := find_browser(fetcher.settings)):
        raise SourceError(
            f"shows no {wanted} without JavaScript. Install the browser extra "
            "(pip install 'rivalog[browser]') and Chromium, on PATH or at RIVALOG_BROWSER_PATH"
        )
    from playwright.sync_api import Error, sync_playwright

    # Chromium refuses to start its sandbox as root.
    sandbox = not (hasattr(os, "geteuid") and os.geteuid() == 0)
    if not _one_browser.acquire(timeout=2 * fetcher.settings.fetch_seconds):
        raise SourceError("needs JavaScript, and the browser was busy with other pages")
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(
                executable_path=program, args=_FLAGS, chromium_sandbox=sandbox, timeout=60_000
            )
            try:
                body = _run_scripts(browser, page, fetcher).encode(errors="replace")
            finally:
                browser.close()
    except Error as error:
        cause = error.message.partition("\n")[0][:200]
        raise SourceError(f"needs JavaScript, and the browser could not show it ({cause})") from None
    finally:
        _one_browser.release()
    if len(body) > fetcher.settings.max_bytes:
        raise SourceError(f"is larger than {fetcher.settings.max_bytes:,} bytes once its scripts have run")
    return replace(page, body=body)


def _run_scripts(browser: Browser, page: Page, fetcher: Fetcher) -> str:
    from playwright.sync_api import Error

    seconds = fetcher.settings.fetch_seconds
    ends = time.monotonic() + seconds
    requests = 0

    def answer(route: Route) -> None:
        nonlocal requests
        request = route.request
        wanted = request.method == "GET" and request.resource_type in _NEEDED
        requests += wanted
        with suppress(Error):  # the tab may have gone meanwhile
            if wanted and requests == 1:
                return route.fulfill(body=page.text, content_type="text/html; charset=utf-8")
            if wanted and requests <= _MAX_REQUESTS and time.monotonic() < ends:
                with suppress(SourceError):
                    reply = fetcher.get(request.url, retries=False)
                    kept = ("content-type", "access-control-allow-origin")
                    headers = {name: reply.headers[name] for name in kept if name in reply.headers}
                    return route.fulfill(status=reply.status, headers=headers, body=reply.body)
            route.abort()
        return None

    context = browser.new_context(service_workers="block", accept_downloads=False, locale="en-US")
    context.add_init_script(_NO_SOCKETS)
    context.route("**/*", answer)
    tab = context.new_page()
    tab.goto(page.url, wait_until="commit", timeout=seconds * 1000)
    with suppress(Error):  # a page that polls is never idle
        tab.wait_for_load_state("networkidle", timeout=seconds * 500)
    return f"<html>{tab.locator('html').first.inner_html(timeout=seconds * 500)}</html>"
