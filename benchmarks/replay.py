"""A source whose recordings are served on loopback, each as of its own day."""

import datetime as dt
import threading
from collections.abc import Iterable, Iterator
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from rivalog import Reading, Visit
from rivalog.domain.watchlist import Competitor, Source
from rivalog.sources.fetch import Fetcher
from rivalog.sources.kind import source_kind
from rivalog.sources.settings import SourceSettings


class _Server(HTTPServer):
    day: dt.date
    file: Path


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_GET(self) -> None:
        found = self.path == "/recording"
        noon = dt.datetime.combine(self.server.day, dt.time(12), dt.UTC)
        self.send_response_only(200 if found else 404)
        self.send_header("Date", format_datetime(noon, usegmt=True))
        self.end_headers()
        self.wfile.write(self.server.file.read_bytes() if found else b"")


def readings(kind: str, company: str, looks: Iterable[tuple[dt.date, Path]]) -> Iterator[Reading]:
    """One for each look. Each visit knows what the earlier ones saw."""
    with _Server(("127.0.0.1", 0), _Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        source = Source(kind=kind, target=f"http://127.0.0.1:{server.server_port}/recording")
        state, observations = {}, []
        try:
            with Fetcher(SourceSettings(), [source.target]) as fetcher:
                for day, file in looks:
                    server.day, server.file = day, file
                    visit = Visit(
                        source, Competitor(name=company), day, state=state, observations=observations
                    )
                    reading = source_kind(kind).read(visit, fetcher)
                    state, observations = reading.state, observations + reading.observations
                    yield reading
        finally:
            server.shutdown()
