"""The crew as an engine. Each agent starts from the embedded result, which stands wherever it fails."""

from collections.abc import Sequence

from rivalog.crew.session import CrewSession
from rivalog.crew.stages.analyst import AnalystStage
from rivalog.crew.stages.discovery import DiscoveryStage
from rivalog.crew.stages.memory import MemoryStage
from rivalog.crew.stages.prediction import PredictionStage
from rivalog.crew.stages.research import ResearchStage
from rivalog.crew.stages.strategy import StrategyStage
from rivalog.crew.stages.writer import WriterStage
from rivalog.domain import wording
from rivalog.domain.briefing import Section
from rivalog.domain.documents import Document, Finding
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.predictions import Prediction
from rivalog.domain.strategy import Strategy
from rivalog.domain.watchlist import Topic, Watch
from rivalog.pipeline.embedded import EmbeddedEngine
from rivalog.pipeline.engine import Analysis, BriefingContext, Evolution, FoundSources, Outlook
from rivalog.pipeline.writer import write
from rivalog.sources.fetch import Fetcher


class CrewEngine:
    name = "crew"

    def __init__(self, session: CrewSession, fetcher: Fetcher) -> None:
        session.test_model()
        self._session = session
        self._embedded = EmbeddedEngine(session.store.encoder)
        self._research = ResearchStage(session, fetcher)
        self._background: list[CompetitorEvent] = []
        self._suggested: list[str] = []
        self._sections: list[Section] = []

    def discover(self, topic: Topic, siteless: Sequence[Watch], fetcher: Fetcher) -> FoundSources:
        discovery = DiscoveryStage(self._session, topic, fetcher, self._suggested)
        return discovery.run(self._embedded.discover(topic, siteless, fetcher))

    def research(self, topic: Topic, documents: Sequence[Document]) -> list[Finding]:
        return self._research.run(topic, self._embedded.research(topic, documents))

    def remember(self, context: BriefingContext) -> BriefingContext:
        context = self._embedded.remember(context)
        if context.news:
            context, self._background = MemoryStage(self._session, context).run(self._embedded)
        return context

    def analyse(self, context: BriefingContext) -> Analysis:
        embedded = self._embedded.analyse(context)
        stage = AnalystStage(self._session, context)
        return stage.run(embedded, self._background) if context.news else embedded

    def assess(self, context: BriefingContext) -> list[Strategy]:
        return StrategyStage(self._session, context).run(self._embedded.assess(context))

    def predict(self, context: BriefingContext, past: Sequence[Prediction]) -> list[Prediction]:
        return PredictionStage(self._session, context).run(self._embedded.predict(context, past), past)

    def write(
        self, context: BriefingContext, analysis: Analysis, evolution: Evolution, outlook: Outlook
    ) -> list[Section]:
        rewrites = WriterStage(self._session, context).run(analysis) if context.news else []
        self._sections = write(context, analysis, evolution, outlook, rewrites)
        return self._sections

    def fallbacks(self) -> list[str]:
        return [
            f"{wording.listed(stages)} fell back to the embedded engine where {reason}."
            for reason, stages in self._session.fallbacks.items()
        ]

    def notices(self) -> list[str]:
        session, notices = self._session, self._embedded.notices()
        if unread := self._research.old_unread:
            count = wording.counted(unread, "older document")
            notices.append(f"To stay in budget, the embedded engine alone read {count}.")
        if session.entailment.has_failed:
            notices.append(
                "The entailment model could not be loaded, so only a source's own words were kept."
            )
        if not session.model.takes_tools:
            notices.append("The model's server refused tools, so the agents could look nothing up.")
        if session.has_saved_lookups:
            notices.append("To stay in budget, some tasks were done without lookups.")
        if refused := session.count_refused(self._sections):
            count = wording.counted(refused, "proposal")
            notices.append(f"The check refused {count} by the model; `rivalog runs` has the reasons.")
        if self._suggested:
            notices.append(f"The model suggests also watching {wording.listed(self._suggested)}.")
        if spent := ", ".join(f"{s.stage} {s.tokens:,}" for s in session.trail.totals if s.tokens):
            notices.append(f"The model used {session.model.tokens:,} tokens: {spent}.")
        return notices
