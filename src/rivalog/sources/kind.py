"""What a kind of source is given, and what it gives back. A kind never touches memory."""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from typing import TYPE_CHECKING, Any, cast

from rivalog.domain.documents import Document, Finding
from rivalog.domain.errors import InputError
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.names import unknown
from rivalog.domain.vocabulary import DateBasis, EventType
from rivalog.domain.watchlist import Competitor, Observation, Source
from rivalog.sources.registry import BUILT_IN

if TYPE_CHECKING:
    from rivalog.sources.fetch import Fetcher
    from rivalog.sources.settings import SourceSettings


@dataclass(frozen=True)
class Visit:
    """One run's visit to one source."""

    source: Source
    competitor: Competitor
    as_of: dt.date
    topic: str = ""
    watched: Sequence[Competitor] = ()
    """Every competitor of the topic, this one included."""
    sites: Sequence[str] = ()
    """The competitor's own, as far as they are known."""
    since: dt.date | None = None
    """Backfill: also read archives back to this day."""
    discover: bool = True
    """False: follow no lead to an outside service."""
    state: Mapping[str, Any] = field(default_factory=dict)
    """The `state` of the last reading that succeeded."""
    seen: Set[str] = frozenset()
    """Every key in the `seen` of this source's earlier readings."""
    observations: Sequence[Observation] = ()
    """Earlier observations of this source, oldest first. Some may be later than `as_of`."""
    rechecks: int = 0
    """How many pages that were read before it may ask for again."""


@dataclass(frozen=True)
class Revision:
    """A text that was read before, as it stands after an edit."""

    document: Document
    snapshots: Sequence[str]
    """The ids of its earlier versions, oldest first."""
    looked: dt.date
    """The last day on which it was seen unedited."""
    seen_on: dt.date


@dataclass
class Reading:
    """What a visit brought. Its state is saved only after its events are. A failure raises `SourceError`.

    Most kinds need only `url`, `seen`, `unchanged`, and either `documents` or `findings`.
    """

    url: str
    """The address to show a reader."""
    unchanged: bool = False
    """Nothing was new."""
    documents: list[Document] = field(default_factory=list)
    """New prose, for the extractor."""
    findings: list[Finding] = field(default_factory=list)
    """Events that the source typed itself, each with the document it quotes."""
    observations: list[Observation] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    """Further sources of this competitor, to be remembered and read in the same run."""
    seen: set[str] = field(default_factory=set)
    """Keys of what was read, such as ids. Later visits have them in `Visit.seen`."""
    state: dict[str, Any] = field(default_factory=dict)
    """JSON for the next visit. It replaces the former state."""
    covers_from: dt.date | None = None
    """The oldest day from which nothing was missed. None: since the last reading, or else from today."""
    gaps: list[str] = field(default_factory=list)
    """What part could not be read, in words for the briefing's reader."""
    notes: list[str] = field(default_factory=list)
    """What the reader should know although nothing was missed. Each completes "The source ..."."""
    baseline: bool = False
    """This was the first visit to a page that shows only the present, so it says nothing of the past."""
    state_if_put_off: dict[str, Any] | None = None
    """Job boards only: saved in place of the findings, if the company has had its hiring event this week."""
    detail: str = ""
    """A few words on what was read: "20 entries, 3 new"."""
    kept: list[Document] = field(default_factory=list)
    """Pages that tell no move, but are kept for what they say."""
    replaced: dict[str, Document] = field(default_factory=dict)
    """Those of them that take the place of an earlier version, by its snapshot's id."""
    withdrawn: dict[dt.date, str] = field(default_factory=dict)
    """The days of its earlier findings that have proved wrong, each with the reason."""
    revisions: list[Revision] = field(default_factory=list)


@dataclass(frozen=True)
class SourceKind:
    """How one kind of source is read. A built-in one is also named in `registry.py`."""

    summary: str
    read: Callable[[Visit, Fetcher], Reading]
    check_target: Callable[[str], str]
    """The target in its usual form, or an `InputError`. It uses no network."""
    event_types: frozenset[EventType] = frozenset(EventType)
    """The types of move that this kind can show."""
    is_switched_on: Callable[[SourceSettings], bool] = lambda _: True
    """False: a search that discovery added is passed over, and does not count as failed."""
    rechecks_wanted: Callable[[Mapping[str, Any], dt.date], Sequence[float]] = lambda _state, _day: ()
    """From a source's state: how urgent each page is that it would like to read again on a day."""


@cache
def source_kind(name: str) -> SourceKind:
    """Other packages add their kinds under the entry point `rivalog.sources`."""
    if name in BUILT_IN:
        return cast(SourceKind, getattr(import_module(f"rivalog.sources.kinds.{name}"), name.upper()))
    plugins = entry_points(group="rivalog.sources")
    if name not in plugins.names:
        raise InputError(unknown("kind of source", name, [*BUILT_IN, *plugins.names]))
    return cast(SourceKind, plugins[name].load())


def finding(document: Document, *quotes: str, **fields: Any) -> Finding:
    """One event that quotes `document`. By default it is its publisher's, and first seen on its day.

    `fields` are those of a `CompetitorEvent`, of which `title` and `event_type` are required.
    """
    usual = {"competitor": document.publisher, "date": document.published, "date_basis": DateBasis.FIRST_SEEN}
    event = CompetitorEvent(**usual | fields, evidence=[document.cite(quote) for quote in quotes])
    return Finding(document=document, events=[event])
