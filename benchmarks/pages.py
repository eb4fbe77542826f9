"""How fast pages answer on a large store, also after a write, and whether 20 readers see errors in a run."""

import argparse
import datetime as dt
import html
import re
import shutil
import socket
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from itertools import cycle, islice, takewhile
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlencode

import uvicorn

from benchmarks import speed_stores
from benchmarks.common import print_table
from benchmarks.speed_stores import MARKET, TODAY
from rivalog import HindsightStore, Settings, run_briefing, watch
from rivalog.app import votes
from rivalog.app.demo.market import Market, MarketServer
from rivalog.web.server import create_app

TOPIC, SECOND_TOPIC = "Invented market", "Fifty others"
READERS, WRITES, TARGET_MS = 20, 10, 200


class Reader:
    def __init__(self, port: int) -> None:
        self._connection = HTTPConnection("127.0.0.1", port, timeout=120)

    def get(self, address: str) -> tuple[int, str]:
        self._connection.request("GET", address, headers={"Cookie": "rivalog_author=Reader"})
        reply = self._connection.getresponse()
        return reply.status, reply.read().decode(errors="replace")

    def post(self, address: str, **form: str) -> str:
        """Returns where it leads."""
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        self._connection.request("POST", address, urlencode(form), kind)
        reply = self._connection.getresponse()
        reply.read()
        return reply.headers["Location"]

    def timed(self, address: str) -> tuple[float, float]:
        """Milliseconds by the clock, and of this process's CPU, which holds both server and reader."""
        began, used = time.perf_counter(), time.process_time()
        status, _ = self.get(address)
        if status != 200:
            raise SystemExit(f"{address} answered {status}.")
        return 1000 * (time.perf_counter() - began), 1000 * (time.process_time() - used)


@contextmanager
def serving(store: HindsightStore, settings: Settings) -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        config = uvicorn.Config(create_app(store, settings), log_level="warning", timeout_keep_alive=120)
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield listener.getsockname()[1]
        finally:
            server.should_exit = True
            thread.join()


def watch_and_brief(store: HindsightStore, settings: Settings, sites: MarketServer, market: Market) -> None:
    """The large store's own market, with the demo's companies in it for quotes, prices and roles."""
    for name in MARKET:
        watch(TOPIC, name, store=store)
    for company in market.companies:
        watch(TOPIC, company.name, store=store, sources=sites.sources_of(company))
    for name in [each.name for each in store.get_competitors() if each.name not in MARKET][:50]:
        watch(SECOND_TOPIC, name, store=store)
    for day in (market.fridays[0], market.fridays[-1], TODAY):
        sites.day = day
        run_briefing(TOPIC, store=store, as_of=day, discover=False, settings=settings)
    for day in (TODAY - dt.timedelta(7), TODAY):
        news = run_briefing(SECOND_TOPIC, store=store, as_of=day, discover=False, settings=settings)
    votes.vote(store, SECOND_TOPIC, news.new_event_ids[:5], "less")


def addresses(store: HindsightStore, reader: Reader) -> dict[str, str]:
    def at(path: str, **query: object) -> str:
        return f"{path}?{urlencode({'as_of': TODAY} | query)}"

    latest, earlier = store.briefings.all(TODAY, TOPIC)[:2]
    cited = re.findall(r'href="(/quote[^"#]*)', reader.get(f"/briefings/{earlier.id}")[1])
    return {
        "Market": at("/", topic=TOPIC),
        "Market, a year's timeline": at("/", topic=TOPIC, days=365),
        "Market of 50": at("/", topic=SECOND_TOPIC),
        "Briefing of 50": at(f"/briefings/{store.briefings.all(TODAY, SECOND_TOPIC, 1)[0].id}"),
        "Watchlist of 50": at("/watchlist", topic=SECOND_TOPIC),
        "Capabilities of 50": at("/matrix", topic=SECOND_TOPIC),
        "Market, all topics": at("/"),
        "Competitors": at("/competitors"),
        "Competitor": at("/competitor", name=MARKET[0]),
        "Competitor with prices": at("/competitor", name="Lintelle"),
        "Battlecards": at("/battlecards"),
        "Battlecard": at("/battlecard", name=MARKET[0]),
        "Events": at("/events"),
        "Events, page 1,000": at("/events", page=1000),
        "Events of a topic and type": at("/events", topic=TOPIC, event_type="pricing_change"),
        "Search": at("/events", q="fraud checks for banks"),
        "Question": at("/events", q="Who raised money in the last 90 days?"),
        "Event": at("/event", id=store.get_history(MARKET[0], as_of=TODAY, limit=1)[0].id),
        "Add an event": at("/events/add"),
        "Atom feed": at("/events.atom"),
        "Briefings": at("/briefings"),
        "Briefing": at(f"/briefings/{latest.id}"),
        "Review": at(f"/briefings/{latest.id}/review"),
        "Quote": html.unescape(cited[0]),
        "Predictions": at("/predictions"),
        "Watchlist": at("/watchlist", topic=TOPIC),
        "Delivery": at("/delivery"),
        "Sources": at("/sources"),
        "Runs": at("/runs"),
        "Audit trail": at(f"/runs/{earlier.id}"),
    }


def speeds(store: HindsightStore, reader: Reader, pages: dict[str, str], views: int) -> Iterator[list[Any]]:
    events = cycle(store.get_history(MARKET[1], as_of=TODAY))

    def after_a_write(address: str) -> tuple[float, float]:
        """A write drops every cached answer."""
        event = next(events)
        store.correct_event(event.id, description=f"{event.description} {time.time()}", as_of=TODAY)
        return reader.timed(address)

    for name, address in pages.items():
        reader.timed(address)  # Compiles its template, which a server does once.
        first = [after_a_write(address) for _ in range(WRITES)]
        yield [name, *summary([reader.timed(address) for _ in range(views)]), *summary(first)]


def summary(times: list[tuple[float, float]]) -> list[int]:
    clock, cpu = zip(*times, strict=True)
    return [round(ms) for ms in (median(clock), quantiles(clock, n=20, method="inclusive")[-1], median(cpu))]


def crowd(port: int, pages: list[str]) -> list[object]:
    """Readers turn pages without a pause from the start of a run to its end."""
    is_over, watcher = threading.Event(), Reader(port)

    def read(start: int) -> list[int]:
        reader = Reader(port)
        turns = takewhile(lambda _: not is_over.is_set(), islice(cycle(pages), start, None))
        return [reader.get(address)[0] for address in turns]

    began = time.perf_counter()
    with ThreadPoolExecutor(READERS) as pool:
        readers = [pool.submit(read, start) for start in range(READERS)]
        try:
            progress = watcher.post("/run", do="run", name=TOPIC)
            while (seen := watcher.get(progress))[0] == 200 and "data-running" in seen[1]:
                time.sleep(0.5)
        finally:
            is_over.set()
    statuses = [status for reader in readers for status in reader.result()]
    ending = "a briefing" if seen[0] == 303 else "FAILURE"
    return [
        READERS,
        round(time.perf_counter() - began),
        len(statuses),
        sum(s != 200 for s in statuses),
        ending,
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=30_000)
    parser.add_argument("--store", type=Path, help="where to keep the built store between runs")
    parser.add_argument("--views", type=int, default=40, help="of each page")
    options = parser.parse_args()
    settings, market = Settings(model="", requests_per_minute=10**6), Market.load()
    with TemporaryDirectory() as folder, MarketServer(market) as sites:
        built = options.store or Path(folder, "built.db")
        if not built.exists():
            speed_stores.build(str(built), options.events)
        with HindsightStore(shutil.copy(built, Path(folder, "copy.db"))) as store:
            watch_and_brief(store, settings, sites, market)
            with serving(store, settings) as port:
                reader = Reader(port)
                pages = addresses(store, reader)
                header = ["page", "median ms", "p95 ms", "CPU ms", "after a write: median", "p95", "CPU"]
                rows = list(speeds(store, reader, pages, options.views))
                print_table(header, rows)
                header = ["readers", "seconds", "pages read", "errors", "the run ended in"]
                outcome = crowd(port, list(pages.values()))
                print_table(header, [outcome])
    if slow := [name for name, _, p95, *_ in rows if p95 >= TARGET_MS]:
        raise SystemExit(f"Over {TARGET_MS} ms at the 95th percentile: {'; '.join(slow)}.")
    if outcome[-2:] != [0, "a briefing"]:
        raise SystemExit("A reader saw an error, or the run failed.")


if __name__ == "__main__":
    main()
