"""The real pipeline, run for eight weeks over an invented market, in a store that is thrown away."""

from rivalog.app.briefing import carry_out
from rivalog.app.capabilities import Progress, track
from rivalog.app.demo.market import Market, MarketServer
from rivalog.app.settings import Settings
from rivalog.app.watchlists import watch
from rivalog.domain.briefing import Briefing
from rivalog.memory.store import HindsightStore
from rivalog.pipeline.engine import RunRequest
from rivalog.sources.fetch import Fetcher
from rivalog.sources.settings import SourceSettings


def open_demo_store(settings: Settings) -> HindsightStore:
    """It downloads nothing and calls no model, whatever the settings say."""
    return HindsightStore(":memory:", encoder="cached" if settings.encoder == "auto" else settings.encoder)


def run_demo(store: HindsightStore, progress: Progress) -> list[Briefing]:
    """Each week's briefing, the first one first."""
    market, briefings = Market.load(), []
    with MarketServer(market) as server:
        for each in market.companies:
            watch(market.topic, each.name, store=store, sources=server.sources_of(each), own=each.own)
        track(store, market.topic, market.capabilities)
        for done, friday in enumerate(market.fridays):
            progress("Running eight weeks", done, market.weeks)
            server.day = friday
            with Fetcher(SourceSettings()) as fetcher:
                request = RunRequest(market.topic, friday, discover=False, fiction=True)
                briefings.append(carry_out(store, fetcher, request))
    return briefings
