"""Discovery as the pipeline uses it, and sources that misbehave all at once."""

import time

import pytest
from werkzeug import Response

from rivalog import Settings, run_briefing, unwatch, watch
from rivalog.sources.settings import SourceSettings
from tests.market import TOPIC, new_titles

HOME = '<title>Acme</title><link rel="alternate" type="application/rss+xml" href="{}"><h1>Acme</h1>'
FEED = """<rss version="2.0"><channel><title>Acme</title><item><title>Introducing {0}</title>
<guid isPermaLink="false">{0}</guid><pubDate>{1} Mar 2026 09:00:00 GMT</pubDate>
<description>Today we are launching {0}.</description></item></channel></rss>"""


def serve(httpserver, feed_path, product, day):
    httpserver.clear()
    httpserver.expect_request("/").respond_with_data(HOME.format(feed_path), content_type="text/html")
    httpserver.expect_request(feed_path).respond_with_data(FEED.format(product, day), content_type="text/xml")
    httpserver.no_handler_status_code = 404


def test_a_feed_that_has_moved_is_found_again_and_the_dead_one_is_dropped(httpserver, store):
    def brief(day):
        return run_briefing(TOPIC, [httpserver.url_for("/")], store=store, as_of=day, discover=False)

    serve(httpserver, "/old.xml", "Threads", 3)
    brief("2026-03-06")
    serve(httpserver, "/new.xml", "Polls", 10)

    moved = brief("2026-03-13")
    assert new_titles(moved) == ["Introducing Polls"]
    assert "new.xml is read in its place" in moved.failed_sources[0].detail
    assert brief("2026-03-20").status == "complete"


def test_a_found_source_that_was_removed_does_not_come_back(httpserver, store):
    serve(httpserver, "/feed.xml", "Threads", 3)
    run_briefing(TOPIC, [httpserver.url_for("/")], store=store, as_of="2026-03-06", discover=False)
    unwatch(TOPIC, "Acme", store=store, sources=[f"feed:{httpserver.url_for('/feed.xml')}"])

    later = run_briefing(TOPIC, store=store, as_of="2026-09-04", discover=False)
    assert [source.kind for source in later.sources] == ["site"]


def test_a_name_that_no_service_can_place_fails_with_the_fix(httpserver, store):
    httpserver.clear()
    services = {name: httpserver.url_for("") for name in SourceSettings.model_fields if name.endswith("_url")}
    failed = run_briefing(TOPIC, ["Acme"], store=store, as_of="2026-03-06", settings=Settings(**services))

    assert failed.status == "failed"
    assert "rivalog watch 'team chat' Acme --source site:URL" in failed.notices[1]
    assert failed.notices[1].count("--source") == 1


@pytest.fixture
def rogues():
    from pytest_httpserver import HTTPServer

    def drip():
        for _ in range(40):
            yield b" "
            time.sleep(0.1)

    handlers = {
        "hangs": lambda request: time.sleep(4) or Response(""),
        "drips": lambda request: Response(drip()),
        "floods": lambda request: Response(b" " * 2**20 for _ in range(1024)),
        "loops": lambda request: Response(status=302, headers={"Location": "/loops"}),
        "throttles": lambda request: Response(status=429, headers={"Retry-After": "3600"}),
    }
    servers = {name: HTTPServer("127.0.0.1", threaded=True) for name in handlers}
    for name, server in servers.items():
        server.expect_request(f"/{name}").respond_with_handler(handlers[name])
        server.start()
    yield {name: server.url_for(f"/{name}") for name, server in servers.items()}
    for server in servers.values():
        server.stop()


def test_five_rogue_sources_are_each_named_and_the_rest_is_briefed(web, rogues, store):
    watch(TOPIC, "Birchly", store=store, sources=[f"feed:{url}" for url in rogues.values()])
    briefing = web.brief(store, "2026-03-06", settings=Settings(fetch_seconds=2, max_bytes=1_000_000))

    assert {source.url for source in briefing.failed_sources} == set(rogues.values())
    assert all(url in briefing.notices[0] for url in rogues.values())
    assert new_titles(briefing) == ["Introducing Threads"]
