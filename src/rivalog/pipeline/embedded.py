"""The default engine: rules, a local sentence encoder and statistics.

Each step imports its own rules, so that a run with nothing new does not compile them.
"""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from rivalog.domain.briefing import Section
from rivalog.domain.documents import Document, Finding
from rivalog.domain.errors import SourceError
from rivalog.domain.forecasting import propose_predictions
from rivalog.domain.predictions import Prediction
from rivalog.domain.strategy import Strategy, assess_strategy
from rivalog.domain.watchlist import Source, Topic, Watch
from rivalog.language.encoder import Encoder
from rivalog.pipeline import memory, writer
from rivalog.pipeline.analysis import analyse
from rivalog.pipeline.engine import Analysis, BriefingContext, Evolution, FoundSources, Outlook
from rivalog.sources.fetch import Fetcher


class EmbeddedEngine:
    name = "embedded"

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder

    def discover(self, topic: Topic, siteless: Sequence[Watch], fetcher: Fetcher) -> FoundSources:
        from rivalog.sources.discovery.site_search import default_sources, find_site

        def site_of(watch: Watch) -> Source | str:
            try:
                return find_site(watch.competitor.name, topic.name, fetcher)
            except SourceError as error:
                return str(error)

        with ThreadPoolExecutor(8) as pool:
            sites = list(zip(siteless, pool.map(site_of, siteless), strict=True))
        found = [
            Watch(competitor=w.competitor, sources=[site]) for w, site in sites if isinstance(site, Source)
        ]
        usual = [
            Watch(competitor=each, sources=default_sources(each, topic.name)) for each in topic.competitors
        ]
        return FoundSources(
            [*found, *usual], {w.competitor.name: why for w, why in sites if isinstance(why, str)}
        )

    def research(self, topic: Topic, documents: Sequence[Document]) -> list[Finding]:
        return [self._finding(document, topic) for document in documents]

    def _finding(self, document: Document, topic: Topic) -> Finding:
        from rivalog.language.extract import extract_events
        from rivalog.language.verify.instructions import is_in_an_order

        try:
            events = extract_events(document, topic.competitors, encoder=self._encoder)
        except Exception:  # whatever one odd text does to the reader, the others must be read
            logging.getLogger(__name__).debug("%r was not understood.", document.title[:80], exc_info=True)
            return Finding(document=document, understood=False)
        snapshot = document.snapshot
        safe = [e for e in events if not any(is_in_an_order(item.quote, snapshot) for item in e.evidence[:1])]
        return Finding(document=document, events=safe)

    def remember(self, context: BriefingContext) -> BriefingContext:
        undecided = memory.left_to_meaning(context)
        if not undecided:
            return context
        from rivalog.language.relevance import off_topic

        history = [*context.history, *context.elsewhere]
        return memory.set_aside(context, off_topic(context.topic, undecided, history, self._encoder))

    def analyse(self, context: BriefingContext) -> Analysis:
        return analyse(context)

    def assess(self, context: BriefingContext) -> list[Strategy]:
        return [
            assess_strategy(competitor.name, context.history, context.as_of, context.coverage)
            for competitor in context.topic.rivals
        ]

    def predict(self, context: BriefingContext, past: Sequence[Prediction]) -> list[Prediction]:
        return propose_predictions(context.history, context.as_of, context.coverage, past)

    def write(
        self, context: BriefingContext, analysis: Analysis, evolution: Evolution, outlook: Outlook
    ) -> list[Section]:
        return writer.write(context, analysis, evolution, outlook)

    def fallbacks(self) -> list[str]:
        return []

    def notices(self) -> list[str]:
        if self._encoder.problem is None:
            return []
        return [
            f"The sentence encoder was not used, because {self._encoder.problem}. Events were read and "
            "matched by rules and keywords alone, which miss more. The index is completed once it loads."
        ]
