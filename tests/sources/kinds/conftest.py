"""A scripted service on loopback, and a source that is visited day after day."""

import datetime as dt
import json
import threading
from dataclasses import dataclass, field
from email.utils import format_datetime

import pytest
from werkzeug import Request, Response
from werkzeug.serving import WSGIRequestHandler, make_server

from rivalog.domain.watchlist import Competitor, Source
from rivalog.sources.fetch import Fetcher
from rivalog.sources.kind import Visit, source_kind
from rivalog.sources.settings import SourceSettings

FIRST_DAY = dt.date(2025, 3, 3)


@dataclass
class Service:
    url: str
    day: dt.date = FIRST_DAY
    pages: dict = field(default_factory=dict)
    """By path: JSON, text, a status, or a function of the request that gives one of them or a response."""
    requests: list = field(default_factory=list)

    def answer(self, request):
        self.requests.append(request)
        reply = self.pages.get(request.path, 404)
        reply = reply(request) if callable(reply) else reply
        if isinstance(reply, int):
            reply = Response(status=reply)
        elif not isinstance(reply, Response):
            reply = Response(reply if isinstance(reply, str) else json.dumps(reply))
        reply.headers["Date"] = format_datetime(dt.datetime.combine(self.day, dt.time(), dt.UTC), usegmt=True)
        return reply


class Watched:
    """Keeps between visits what the pipeline would."""

    def __init__(self, service, kind, target, **settings):
        self.service, self.kind = service, source_kind(kind)
        self.source = Source(kind=kind, target=target)
        addresses = {name: service.url for name in SourceSettings.model_fields if name.endswith("_url")}
        self.settings = SourceSettings(**addresses | settings)
        self.state, self.seen, self.observations = {}, set(), []

    def read(self, after=0, since=None):
        self.service.day += dt.timedelta(after)
        kept = {"state": self.state, "seen": self.seen, "observations": self.observations}
        visit = Visit(self.source, Competitor(name="Acme"), self.service.day, since=since, **kept)
        with Fetcher(self.settings, trusted=[self.service.url]) as fetcher:
            self.reading = reading = self.kind.read(visit, fetcher)
        self.state = json.loads(json.dumps(reading.state))
        self.seen |= reading.seen
        self.observations += reading.observations
        for finding in reading.findings:
            for event in finding.events:
                assert event.event_type in self.kind.event_types
                assert event.evidence
                assert all(item.quote and item.quote in finding.document.snapshot for item in event.evidence)
        return [event for finding in reading.findings for event in finding.events]


@pytest.fixture
def service():
    scripted = Service("")

    class Handler(WSGIRequestHandler):
        def send_response(self, code, message=None):
            self.send_response_only(code, message)  # without today's Date header

    server = make_server("127.0.0.1", 0, Request.application(scripted.answer), request_handler=Handler)
    scripted.url = f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield scripted
    server.shutdown()
    server.server_close()


@pytest.fixture
def watch(service):
    return lambda kind, target, **settings: Watched(service, kind, target, **settings)
