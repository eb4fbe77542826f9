"""Competitive intelligence that remembers. These names are the public API; each loads on first use."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rivalog.app.briefing import run_briefing as run_briefing
    from rivalog.app.capabilities import matrix as matrix
    from rivalog.app.capabilities import overrule as overrule
    from rivalog.app.capabilities import track as track
    from rivalog.app.competitors import promises as promises
    from rivalog.app.dossiers import dossier as dossier
    from rivalog.app.passage_search import find_passages as find_passages
    from rivalog.app.period_report import report as report
    from rivalog.app.questions import ask as ask
    from rivalog.app.settings import Settings as Settings
    from rivalog.app.settings import open_store as open_store
    from rivalog.app.watchlists import unwatch as unwatch
    from rivalog.app.watchlists import watch as watch
    from rivalog.domain.briefing import Briefing as Briefing
    from rivalog.domain.capabilities import Matrix as Matrix
    from rivalog.domain.documents import Document as Document
    from rivalog.domain.errors import InputError as InputError
    from rivalog.domain.errors import NotFoundError as NotFoundError
    from rivalog.domain.errors import RivalogError as RivalogError
    from rivalog.domain.errors import SourceError as SourceError
    from rivalog.domain.errors import StoreError as StoreError
    from rivalog.domain.events import CompetitorEvent as CompetitorEvent
    from rivalog.domain.events import Evidence as Evidence
    from rivalog.domain.facts import Dossier as Dossier
    from rivalog.domain.facts import Fact as Fact
    from rivalog.domain.passages import Passage as Passage
    from rivalog.domain.predictions import Prediction as Prediction
    from rivalog.domain.profiles import Profile as Profile
    from rivalog.domain.promises import Promise as Promise
    from rivalog.domain.report import Report as Report
    from rivalog.domain.strategy import Strategy as Strategy
    from rivalog.domain.vocabulary import EventType as EventType
    from rivalog.language.extract import extract_events as extract_events
    from rivalog.memory.store import HindsightStore as HindsightStore
    from rivalog.reports.formats import render_report as render_report
    from rivalog.sources.kind import Reading as Reading
    from rivalog.sources.kind import SourceKind as SourceKind
    from rivalog.sources.kind import Visit as Visit

_HOMES = {
    "Briefing": "domain.briefing",
    "CompetitorEvent": "domain.events",
    "Document": "domain.documents",
    "Dossier": "domain.facts",
    "EventType": "domain.vocabulary",
    "Evidence": "domain.events",
    "Fact": "domain.facts",
    "HindsightStore": "memory.store",
    "InputError": "domain.errors",
    "Matrix": "domain.capabilities",
    "NotFoundError": "domain.errors",
    "Passage": "domain.passages",
    "Prediction": "domain.predictions",
    "Profile": "domain.profiles",
    "Promise": "domain.promises",
    "Reading": "sources.kind",
    "Report": "domain.report",
    "RivalogError": "domain.errors",
    "Settings": "app.settings",
    "SourceError": "domain.errors",
    "SourceKind": "sources.kind",
    "StoreError": "domain.errors",
    "Strategy": "domain.strategy",
    "Visit": "sources.kind",
    "ask": "app.questions",
    "dossier": "app.dossiers",
    "extract_events": "language.extract",
    "find_passages": "app.passage_search",
    "matrix": "app.capabilities",
    "open_store": "app.settings",
    "overrule": "app.capabilities",
    "promises": "app.competitors",
    "render_report": "reports.formats",
    "report": "app.period_report",
    "run_briefing": "app.briefing",
    "track": "app.capabilities",
    "unwatch": "app.watchlists",
    "watch": "app.watchlists",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'rivalog' has no attribute {name!r}")
    return getattr(import_module(f"rivalog.{_HOMES[name]}"), name)
