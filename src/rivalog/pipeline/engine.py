"""What each stage hands to the next, and the engine that supplies the judgement between them."""

import datetime as dt
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Protocol

from rivalog.domain.briefing import Claim, Section
from rivalog.domain.documents import Document, Finding
from rivalog.domain.errors import RivalogError
from rivalog.domain.event_log import NetChange
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.passages import Passage
from rivalog.domain.patterns import Pattern
from rivalog.domain.predictions import Prediction, TrackRecord
from rivalog.domain.preferences import Adjustment
from rivalog.domain.profiles import Profile
from rivalog.domain.strategy import Strategy
from rivalog.domain.watchlist import Coverage, SourceReport, Topic, Watch
from rivalog.memory.analysis.backlog import Backlog

if TYPE_CHECKING:  # it loads httpx
    from rivalog.sources.fetch import Fetcher


class Stage(StrEnum):
    DISCOVERY = "Discovery"
    RESEARCH = "Research"
    MEMORY = "Memory"
    ANALYST = "Analyst"
    STRATEGY = "Strategy Evolution"
    PREDICTION = "Prediction"
    WRITER = "Writer"


Progress = Callable[[Stage, int, int], None]
"""Called with a stage, its steps done, and its steps known so far."""


@dataclass(frozen=True)
class RunRequest:
    """What one run is asked to do."""

    topic: str
    as_of: dt.date
    discover: bool = True
    since: dt.date | None = None
    fiction: bool = False


@dataclass(frozen=True)
class FoundSources:
    """From Discovery: sources to add, and for whom no site could be found, and why."""

    watches: Sequence[Watch] = ()
    unfound: Mapping[str, str] = field(default_factory=dict)


@dataclass
class SourceLog:
    """From Discovery and Research: how the reading went."""

    reports: list[SourceReport] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)
    """Sentences on what was missed in sources that were otherwise read."""
    remarks: list[str] = field(default_factory=list)
    """Sentences on sources that were read whole. They may hold for weeks."""
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Comparison:
    """How a rival's move stands against the user's own company."""

    claim: Claim
    lift: float
    """Added to its impact for its place in the briefing, and not stored."""
    advice: Claim | None = None
    capability: str = ""


@dataclass(frozen=True)
class BriefingContext:
    """From Memory: all that the later stages may draw on, as known on the day."""

    topic: Topic
    as_of: dt.date
    news: Sequence[CompetitorEvent]
    """The most important first."""
    filed: Sequence[CompetitorEvent]
    """Found since the last briefing, but too old to be news."""
    off_topic: Sequence[CompetitorEvent]
    history: Sequence[CompetitorEvent]
    """The last two years of the topic, news included, newest first."""
    profiles: Mapping[str, Profile]
    coverage: Mapping[str, Sequence[Coverage]]
    snapshots: Mapping[str, str]
    """Those that the news quotes, by id."""
    corrections: Sequence[NetChange]
    told: Backlog
    weighed: Collection[str] = ()
    """The ids of the events whose relevance an earlier edition of the day has judged."""
    adjustments: Mapping[str, Adjustment] = field(default_factory=dict)
    elsewhere: Sequence[CompetitorEvent] = ()
    """What is off topic in those two years. It shows how broad a competitor is, and is never told."""
    comparisons: Mapping[str, Comparison] = field(default_factory=dict)
    """By event id."""


@dataclass(frozen=True)
class Analysis:
    """From the Analyst."""

    patterns: Sequence[Pattern] = ()
    """Those that are new or have changed."""
    context: Mapping[str, Pattern] = field(default_factory=dict)
    """How a new event stands against earlier ones, by its id."""
    recommendations: Sequence[Claim] = ()
    readings: Sequence[Claim] = ()
    """What a model makes of the news."""


@dataclass(frozen=True)
class Rewrite:
    """From a model as Writer: one move in its own, checked words."""

    event_id: str
    sentences: Sequence[str]
    passages: Sequence[Passage]
    so_what: Claim | None = None


Evolution = Sequence[Strategy]
"""From Strategy Evolution: each assessment that differs from what readers were last told."""


@dataclass(frozen=True)
class Outlook:
    """From Prediction."""

    made: Sequence[Prediction]
    settled: Sequence[tuple[Prediction, str]]
    """Those whose grade readers have not seen, each with the reason for it."""
    record: TrackRecord


class ModelError(RivalogError):
    """The model cannot be used at all: a wrong key, name or address."""


class BriefingEngine(Protocol):
    """One method a stage. An engine proposes; the stage stores, counts, grades and checks."""

    @property
    def name(self) -> str: ...

    def discover(self, topic: Topic, siteless: Sequence[Watch], fetcher: "Fetcher") -> FoundSources:
        """Where to read about the topic's competitors."""

    def research(self, topic: Topic, documents: Sequence[Document]) -> list[Finding]:
        """The events in each document."""

    def remember(self, context: BriefingContext) -> BriefingContext:
        """What of memory bears on the topic."""

    def analyse(self, context: BriefingContext) -> Analysis: ...

    def assess(self, context: BriefingContext) -> list[Strategy]: ...

    def predict(self, context: BriefingContext, past: Sequence[Prediction]) -> list[Prediction]: ...

    def write(
        self, context: BriefingContext, analysis: Analysis, evolution: Evolution, outlook: Outlook
    ) -> list[Section]: ...

    def fallbacks(self) -> list[str]:
        """A sentence for each stage that did less than it should. Any of them makes the briefing partial."""

    def notices(self) -> list[str]:
        """What else the reader should know of how the judgement was made."""
