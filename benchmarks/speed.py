"""Speed and memory at several sizes of store, as ratios measured in one run."""

import argparse
import datetime as dt
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.common import Row, print_table
from benchmarks.speed_stores import (
    MARKET,
    TODAY,
    SyntheticEncoder,
    build,
    history,
    invented,
    move_to_postgres,
    newcomers,
)
from rivalog import CompetitorEvent, HindsightStore, run_briefing
from rivalog.language.search.texts import meaning_text
from tests.databases import PostgresServer

Stores = dict[int, HindsightStore]
Task = Callable[[int], object]

QUERIES = (
    "cost reduction", "fraud checks for banks", "who raised money", "new chief executive", "Corvane pricing",
    "hybrid search launch", "warehouse robots", "security partnerships", "acquisitions in speech models",
)  # fmt: skip
_A_DAY_OF_USE = f"""
import sys
from rivalog import CompetitorEvent, HindsightStore
with HindsightStore(sys.argv[1]) as store:
    store.store_events(
        CompetitorEvent(competitor="Gantry", event_type="hiring", date="{TODAY}", title=f"Post {{n}}")
        for n in range(50)
    )
    for query in {QUERIES}:
        store.search_memory(query)
    store.get_profile("{MARKET[0]}"), store.get_strategy("{MARKET[0]}"), store.get_history("{MARKET[0]}")
"""
# A child's own ru_maxrss starts at its parent's size, so a small process stands between.
_PEAK = """
import resource, subprocess, sys
subprocess.run([sys.executable, *sys.argv[1:]], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (1e6 if sys.platform == "darwin" else 976.6))
"""


class JsonLinesStore:
    """The simple alternative: one file, scanned for every answer."""

    def __init__(self, path: Path, size: int) -> None:
        self._path = path
        with path.open("w") as file:
            file.writelines(event.model_dump_json(exclude_none=True) + "\n" for event in history(size))

    def store_event(self, event: CompetitorEvent) -> None:
        if all(row["title"] != event.title for row in self._rows_of(event.competitor)):
            with self._path.open("a") as file:
                file.write(event.model_dump_json(exclude_none=True) + "\n")

    def get_profile(self, competitor: str, as_of: dt.date) -> Counter[str]:
        return Counter(row["event_type"] for row in self._rows_of(competitor) if row["date"] <= str(as_of))

    def get_history(self, competitor: str, event_type: str, days: int, as_of: dt.date) -> list[Row]:
        first, last = str(as_of - dt.timedelta(days=days)), str(as_of)
        rows = self._rows_of(competitor)
        return [row for row in rows if row["event_type"] == event_type and first <= row["date"] <= last]

    def _rows_of(self, competitor: str) -> Iterator[Row]:
        with self._path.open() as file:
            yield from (row for row in map(json.loads, file) if row["competitor"] == competitor)


def cpu_time() -> float:
    """Of this process and its finished children."""
    spent = os.times()
    return time.process_time() + spent.children_user + spent.children_system


def race(tasks: Sequence[Task], rounds: int, clock: Callable[[], float] = time.perf_counter) -> list[float]:
    """Each task's median milliseconds. They take turns, so a busy machine slows all alike."""
    times: list[list[float]] = [[] for _ in tasks]
    for turn in range(rounds + 1):
        for task, spent in zip(tasks, times, strict=True):
            start = clock()
            task(turn)
            spent.append(1000 * (clock() - start))
    return [median(spent[1:]) for spent in times]


def growth(name: str, times: Sequence[float]) -> list[str]:
    return [name, *(f"{ms:,.2f} ms ({ms / times[0]:.2f}x)" for ms in times)]


def against(name: str, ours: Sequence[float], baseline: Sequence[float]) -> list[str]:
    return [
        name,
        *(f"{a:,.1f} ms against {b:,.1f} ({a / b:.2f}x)" for a, b in zip(ours, baseline, strict=True)),
    ]


def exact_work(stores: Stores, _: Path) -> Iterator[list[str]]:
    yield from _exact_work(list(stores.values()), 60, time.perf_counter)


def json_lines(stores: Stores, folder: Path) -> Iterator[list[str]]:
    yield from _exact_work([JsonLinesStore(folder / f"{size}.jsonl", size) for size in stores], 3, cpu_time)


def _exact_work(stores: Sequence[object], rounds: int, clock: Callable[[], float]) -> Iterator[list[str]]:
    def store_one(store: HindsightStore, turn: int) -> object:
        return store.store_event(invented(random.Random(turn), MARKET[-1], TODAY - dt.timedelta(7 * turn)))

    tasks = {
        "one `store_event`": store_one,
        "a profile": lambda store, _: store.get_profile(MARKET[0], as_of=TODAY),
        "a 90-day query": lambda store, _: store.get_history(
            MARKET[0], "feature_launch", days=90, as_of=TODAY
        ),
    }
    for name, task in tasks.items():
        yield growth(name, race([partial(task, store) for store in stores], rounds, clock))


def search(stores: Stores, _: Path) -> Iterator[list[str]]:
    def ours(store: HindsightStore, turn: int) -> object:
        return store.search_memory(QUERIES[turn % len(QUERIES)], as_of=TODAY)

    def bare(store: HindsightStore, matrix: np.ndarray, turn: int) -> object:
        (vector,) = store.encoder.encode([QUERIES[turn % len(QUERIES)]])
        return np.argpartition(-(matrix @ vector), 10)[:10]

    def bare_on_the_server(store: HindsightStore, turn: int) -> object:
        (vector,) = store.encoder.encode([QUERIES[turn % len(QUERIES)]])
        with store.database.reading() as connection:
            scan = "SELECT seq FROM vectors ORDER BY vector <#> %s::halfvec LIMIT 10"
            return connection.exec_driver_sql(scan, (str(vector.tolist()),)).all()

    if next(iter(stores.values())).database.backend == "postgresql":
        pairs = [[partial(ours, store), partial(bare_on_the_server, store)] for store in stores.values()]
        times = [race(tasks, 2 * len(QUERIES)) for tasks in pairs]
        yield against("warm search, against one encoding and pgvector's scan", *zip(*times, strict=True))
        return
    races = []
    for size, store in stores.items():
        matrix = SyntheticEncoder().encode([""] * size)
        races.append([partial(ours, store), partial(bare, store, matrix)])
    for name, clock in (("", time.perf_counter), (", CPU", cpu_time)):
        times = [race(tasks, 3 * len(QUERIES), clock) for tasks in races]
        yield against(f"warm search, against one encoding and one scan{name}", *zip(*times, strict=True))


def briefing(stores: Stores, _: Path) -> Iterator[list[str]]:
    def one_week(store: HindsightStore, week: int) -> None:
        day, chance = TODAY + dt.timedelta(weeks=week), random.Random(-week)
        store.store_events(invented(chance, name, day) for name in MARKET * 2)
        issued = run_briefing("the market", MARKET, store=store, as_of=day, discover=False)
        assert issued.new_event_ids

    weeks = [partial(one_week, store) for store in stores.values()]
    yield growth("a weekly briefing on 12 new events, CPU", race(weeks, 5, cpu_time))


def bulk(stores: Stores, _: Path) -> Iterator[list[str]]:
    batches = [newcomers(100 + turn, 1_000) for turn in range(6)]
    encoder = next(iter(stores.values())).encoder

    def bare(events: Sequence[list[CompetitorEvent]], turn: int) -> object:
        return encoder.encode([meaning_text(event) for event in events[turn]])

    def ours(store: HindsightStore, events: Sequence[list[CompetitorEvent]], turn: int) -> object:
        return store.store_events(events[turn])

    for name, clock, events in (("", time.perf_counter, batches[:3]), (", CPU", cpu_time, batches[3:])):
        tasks = [partial(bare, events), *(partial(ours, store, events) for store in stores.values())]
        alone, *rates = (1e6 / ms for ms in race(tasks, 2, clock))
        cells = (f"{rate:.0f}/s against {alone:.0f} ({rate / alone:.2f}x)" for rate in rates)
        yield [f"bulk storing, against the bare encoder{name}", *cells]


def cold_start(stores: Stores, _: Path) -> Iterator[list[str]]:
    # Both sides start from compiled modules, as after an install.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}

    def python(*arguments: str) -> Task:
        command = [sys.executable, *arguments]
        return lambda _: subprocess.run(command, check=True, capture_output=True, env=environment)

    command = ("-m", "rivalog", "history", MARKET[0], "--days", "90", "--as-of", str(TODAY))
    for name, flags in (("history", ()), ("history --json", ("--json",))):
        tasks = [python(*command, *flags, "--db", store.database.url) for store in stores.values()]
        imports = python("-c", "import pydantic, sqlalchemy, typer")
        baseline, *ours = race([imports, *tasks], 7, cpu_time)
        yield against(f"cold `rivalog {name}`, against the three imports, CPU", ours, [baseline] * len(ours))


def memory(stores: Stores, folder: Path) -> Iterator[list[str]]:
    def peak(*arguments: str) -> str:
        return f"{float(subprocess.check_output([sys.executable, '-c', _PEAK, *arguments])):,.0f} MB"

    urls = [store.database.url for store in stores.values()]
    yield ["peak memory: storing, searching and reading", *(peak("-c", _A_DAY_OF_USE, url) for url in urls)]


MEASURES = {
    each.__name__: each for each in (exact_work, json_lines, search, briefing, bulk, cold_start, memory)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--only", choices=MEASURES, nargs="+", default=list(MEASURES))
    parser.add_argument("--keep", type=Path, help="a folder in which the stores are built once, for reuse")
    parser.add_argument("--postgres", metavar="URL", help="a server on which to make throwaway databases")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = arguments.postgres and stack.enter_context(PostgresServer(arguments.postgres))
        stores: Stores = {}
        for size in arguments.sizes:
            location = stack.enter_context(server.database()) if server else str(folder / f"{size}.db")
            if not (built := (arguments.keep or folder / "built") / f"{size}.db").exists():
                build(str(built), size)
            (move_to_postgres if server else shutil.copy)(built, location)
            stores[size] = stack.enter_context(HindsightStore(location))
        for name in arguments.only:
            print_table([name, *(f"{size:,} events" for size in stores)], MEASURES[name](stores, folder))


if __name__ == "__main__":
    main()
