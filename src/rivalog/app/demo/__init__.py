"""The real pipeline, run for eight weeks over an invented market, in a store that is thrown away."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from rivalog.app.briefing import carry_out
from rivalog.app.capabilities import track
from rivalog.app.demo.market import Market, MarketServer
from rivalog.app.settings import Settings
from rivalog.app.watchlists import watch
from rivalog.domain.briefing import Briefing
from rivalog.memory.store import HindsightStore
from rivalog.pipeline.engine import RunRequest
from rivalog.sources.fetch import Fetcher
from rivalog.sources.settings import SourceSettings

STAR = "NeuraCode AI"
RIVAL = "Lintelle"
QUERY = "cost reduction"


@dataclass(frozen=True)
class Demo:
    store: HindsightStore
    briefings: list[Briefing]
    """One a week, the first one first."""


@contextmanager
def run_demo(settings: Settings, progress: Callable[[str, int, int], None]) -> Iterator[Demo]:
    """It downloads nothing and calls no model, whatever the settings say."""
    market = Market.load()
    encoder = "cached" if settings.encoder == "auto" else settings.encoder
    with HindsightStore(":memory:", encoder=encoder) as store, MarketServer(market) as server:
        for company in market.companies:
            watch(
                market.topic, company.name, store=store, sources=server.sources_of(company), own=company.own
            )
        track(store, market.topic, market.capabilities)
        briefings = []
        for done, friday in enumerate(market.fridays):
            progress("Running eight weeks", done, market.weeks)
            server.day = friday
            with Fetcher(SourceSettings()) as fetcher:
                assignment = RunRequest(market.topic, friday, discover=False, fiction=True)
                briefings.append(carry_out(store, fetcher, assignment))
        yield Demo(store, briefings)
