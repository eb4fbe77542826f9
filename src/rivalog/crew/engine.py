"""The crew as an engine. Each agent starts from the embedded result, which stands wherever it fails."""

from collections.abc import Sequence

from rivalog.crew.desk import Desk
from rivalog.crew.stages import analyst, prediction
from rivalog.crew.stages.discovery import Discovery
from rivalog.crew.stages.memory import Memory
from rivalog.crew.stages.research import Research
from rivalog.crew.stages.strategy import StrategyEvolution
from rivalog.crew.stages.writer import Writer
from rivalog.domain import wording
from rivalog.domain.briefing import Section
from rivalog.domain.documents import Document, Finding
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.predictions import Prediction
from rivalog.domain.strategy import Strategy
from rivalog.domain.watchlist import Topic, Watch
from rivalog.pipeline.embedded import EmbeddedEngine
from rivalog.pipeline.engine import Analysis, BriefingContext, Evolution, FoundSources, Outlook
from rivalog.pipeline.memory import recall
from rivalog.pipeline.writer import write
from rivalog.sources.fetch import Fetcher


class CrewEngine:
    name = "crew"

    def __init__(self, desk: Desk, fetcher: Fetcher) -> None:
        self._desk = desk
        self._embedded = EmbeddedEngine(desk.store.encoder)
        self._research = Research(desk, fetcher)
        self._background: list[CompetitorEvent] = []
        self._suggested: list[str] = []

    def discover(self, topic: Topic, siteless: Sequence[Watch], fetcher: Fetcher) -> FoundSources:
        discovery = Discovery(self._desk, topic, self._embedded.discover(topic, siteless, fetcher), fetcher)
        self._suggested = discovery.suggested
        return discovery.run()

    def research(self, topic: Topic, documents: Sequence[Document]) -> list[Finding]:
        return self._research.improve(topic, self._embedded.research(topic, documents))

    def remember(self, recollection: BriefingContext) -> BriefingContext:
        recollection = self._embedded.remember(recollection)
        if not recollection.news:
            return recollection
        memory = Memory(self._desk, recollection)
        if memory.run():
            recollection = self._embedded.remember(
                recall(self._desk.store, recollection.topic, recollection.as_of)
            )
            memory.remember_as_answered(recollection)
        self._background = memory.background
        return recollection

    def analyse(self, recollection: BriefingContext) -> Analysis:
        embedded = self._embedded.analyse(recollection)
        return (
            analyst.analyse(self._desk, recollection, self._background, embedded)
            if recollection.news
            else embedded
        )

    def assess(self, recollection: BriefingContext) -> list[Strategy]:
        return StrategyEvolution(self._desk, recollection, self._embedded.assess(recollection)).run()

    def predict(self, recollection: BriefingContext, past: Sequence[Prediction]) -> list[Prediction]:
        return prediction.predict(self._desk, recollection, past, self._embedded.predict(recollection, past))

    def write(
        self, recollection: BriefingContext, analysis: Analysis, evolution: Evolution, outlook: Outlook
    ) -> list[Section]:
        retold = Writer(self._desk, recollection).run(analysis) if recollection.news else []
        return write(recollection, analysis, evolution, outlook, retold)

    def fallbacks(self) -> list[str]:
        return self._desk.fallbacks()

    def notices(self) -> list[str]:
        notices = [*self._embedded.notices(), *self._research.notices()]
        if self._desk.entailment.has_failed:
            notices.append(
                "The entailment model could not be loaded, so only a source's own words were kept."
            )
        if not self._desk.model.takes_tools:
            notices.append("The model's server refused tools, so the agents could look nothing up.")
        if refused := self._desk.refused:
            count = wording.counted(refused, "proposal")
            notices.append(f"The check refused {count} by the model; `rivalog runs` has the reasons.")
        if self._suggested:
            notices.append(f"The model suggests also watching {wording.listed(self._suggested)}.")
        if spent := [stage for stage in self._desk.trail.totals if stage.tokens]:
            by_stage = ", ".join(f"{stage.stage} {stage.tokens:,}" for stage in spent)
            notices.append(f"The model used {self._desk.model.tokens:,} tokens: {by_stage}.")
        return notices
