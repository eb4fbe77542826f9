"""CPU time of two commands, as a ratio to importing the libraries that they cannot do without.

Each figure is the least of several runs, taken in turn. The briefings find nothing new in the demo's market,
served on loopback. The exit status is 1 if a ratio is over its limit.
"""

import argparse
import datetime as dt
import os
import resource
import subprocess
import sys
import tempfile

from benchmarks.common import print_table
from rivalog import HindsightStore, run_briefing, watch
from rivalog.app.demo.market import Market, MarketServer

# Rich and Pydantic load next to nothing until something is taken from them.
FOR_HELP = "import typer, rich.console; from pydantic import BaseModel"
# feedparser loads chardet wherever it is installed, which would flatter the ratio.
_WITHOUT_CHARDET = "import sys; sys.modules['chardet'] = None"
FOR_A_BRIEFING = f"{_WITHOUT_CHARDET}; {FOR_HELP}; import sqlalchemy, httpx, feedparser"


def cpu_seconds(arguments: list[str]) -> float:
    # Both sides start from compiled modules, as after an install.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True, env=environment)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare(arguments: list[str], imports: str, runs: int) -> tuple[float, float]:
    pairs = [(cpu_seconds(["-m", "rivalog", *arguments]), cpu_seconds(["-c", imports])) for _ in range(runs)]
    return min(ours for ours, _ in pairs), min(theirs for _, theirs in pairs)


def quiet_briefing(server: MarketServer, market: Market, db: str, feeds_only: bool) -> list[str]:
    """Brief the market once. Returns the command that briefs it again a day later."""
    with HindsightStore(db) as store:
        for company in market.companies:
            sources = server.sources_of(company)
            feed = f"feed:{sources[0].removeprefix('site:')}feed"
            watch(market.topic, company.name, store=store, sources=[feed] if feeds_only else sources)
        run_briefing(market.topic, store=store, as_of=server.day, discover=False)
    return ["brief", market.topic, "--no-discover", "--as-of", str(server.day + dt.timedelta(1)), "--db", db]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    runs, market = parser.parse_args().runs, Market.load()
    with tempfile.TemporaryDirectory() as folder, MarketServer(market) as server:
        server.day = market.fridays[-1]
        feeds = quiet_briefing(server, market, f"{folder}/feeds.db", feeds_only=True)
        sites = quiet_briefing(server, market, f"{folder}/sites.db", feeds_only=False)
        results = [
            ("rivalog --help", *compare(["--help"], FOR_HELP, runs), 1.5),
            ("nothing new in the feeds", *compare(feeds, FOR_A_BRIEFING, runs), 1.7),
            ("nothing new in sites, feeds, prices and jobs", *compare(sites, FOR_A_BRIEFING, runs), 1.7),
        ]
    rows = [(name, ours, theirs, ours / theirs, limit) for name, ours, theirs, limit in results]
    print_table(["command", "CPU seconds", "of the imports", "ratio", "limit"], rows)
    sys.exit(any(ratio > limit for *_, ratio, limit in rows))


if __name__ == "__main__":
    main()
