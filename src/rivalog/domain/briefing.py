"""A briefing as issued. It never changes afterwards."""

import datetime as dt
from collections.abc import Iterable
from enum import StrEnum
from typing import Any, Literal, NamedTuple, Self

from pydantic import Field

from rivalog.domain.base import Model, Redacted, digest
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.passages import Passage
from rivalog.domain.patterns import Pattern
from rivalog.domain.predictions import Prediction
from rivalog.domain.preferences import Adjustment
from rivalog.domain.strategy import Strategy
from rivalog.domain.watchlist import Health, SourceReport


class Claim(Model):
    """It cites events, or passages, or both."""

    text: str
    event_ids: list[str] = Field(default_factory=list)
    passages: list[Passage] = Field(default_factory=list)
    kind: Literal["fact", "assessment", "correction"] = "fact"
    """A fact restates what it cites; an assessment is our reading of that."""
    quote: str = ""
    """A source's own words, shown under the claim."""
    what_changed: str = ""
    """The part of `text` that is a model's checked telling of the move, without its day."""

    @property
    def key(self) -> str:
        """Names it in a review."""
        return digest(self.text, length=6)


class Retelling(NamedTuple):
    """A model's checked words on one move."""

    fact: Claim
    so_what: Claim | None


class ReviewNote(Model):
    """A person's own words. It is no claim, and cites nothing."""

    author: str
    text: str
    event_id: str | None = None
    """The move that it comments on, or None for the whole briefing."""


class SectionKind(StrEnum):
    """In the order of the page."""

    SUMMARY = "summary"
    CORRECTIONS = "corrections"
    COMPETITOR = "competitor"
    SIGNALS = "signals"
    CAPABILITIES = "capabilities"
    ANALYSIS = "analysis"
    PATTERNS = "patterns"
    STRATEGY = "strategy"
    PREDICTIONS = "predictions"
    RECOMMENDATIONS = "recommendations"
    HISTORY = "history"

    @property
    def heading(self) -> str:
        longer = {"summary": "Executive summary", "signals": "Market signals", "history": "Filed as history"}
        return longer.get(self, self.capitalize())

    @property
    def place(self) -> int:
        return list(SectionKind).index(self)


def _kind_by_title(fields: dict[str, Any]) -> SectionKind:
    """Only for briefings stored in format 1, which had no kind."""
    return next((kind for kind in SectionKind if kind.heading == fields.get("title")), SectionKind.COMPETITOR)


class Section(Model):
    title: str
    kind: SectionKind = Field(default_factory=_kind_by_title)
    claims: list[Claim]

    @classmethod
    def of(cls, kind: SectionKind, claims: Iterable[Claim], title: str = "") -> Self:
        return cls(title=title or kind.heading, kind=kind, claims=list(claims))

    def holding(self, claims: Iterable[Claim]) -> Self:
        return self.of(self.kind, claims, self.title)


class Briefing(Model):
    id: str = ""
    """Assigned when it is issued. A failed run issues nothing."""
    topic: str
    as_of: dt.date
    status: Literal["complete", "partial", "failed"]
    engine: str
    sections: list[Section] = Field(default_factory=list)
    new_event_ids: list[str] = Field(default_factory=list)
    events: list[CompetitorEvent] = Field(default_factory=list)
    """Every event that is new or cited, as it was known on the day."""
    sources: list[SourceReport] = Field(default_factory=list)
    notices: list[Redacted] = Field(default_factory=list)
    competitors: list[str] = Field(default_factory=list)
    previous_as_of: dt.date | None = None
    """The day of the topic's briefing before this one."""
    edition: int = 1
    """A run that finds more on the same day issues the next edition."""
    patterns: list[Pattern] = Field(default_factory=list)
    strategies: list[Strategy] = Field(default_factory=list)
    predictions: list[Prediction] = Field(default_factory=list)
    """These three hold the records behind the claims: only what this briefing reports."""
    adjustments: dict[str, Adjustment] = Field(default_factory=dict)
    """How readers' votes moved its news, by event id."""
    lifts: dict[str, float] = Field(default_factory=dict)
    """And how the comparison with the user's own company did."""
    fiction: bool = False
    reviewed_by: list[str] = Field(default_factory=list)
    """Whose edits this edition shows."""
    review_notes: list[ReviewNote] = Field(default_factory=list)
    dismissed: list[str] = Field(default_factory=list)
    """The ids of the events, and the keys of the claims, that a review took out."""

    @property
    def claims(self) -> list[Claim]:
        return [claim for section in self.sections for claim in section.claims]

    @property
    def failed_sources(self) -> list[SourceReport]:
        return [source for source in self.sources if source.status is Health.FAILED]

    @property
    def is_quiet(self) -> bool:
        """Then the first notice says so, in place of a summary."""
        return self.status != "failed" and not self.new_event_ids

    @property
    def version(self) -> str:
        """Names its content, which is the same before it is issued and after."""
        return digest(self.model_dump_json(exclude={"id", "edition"}), length=8)

    def retelling(self, event: CompetitorEvent) -> Retelling | None:
        """None if no model told the move, or if it has been corrected since."""
        facts = {"id", "title", "event_type", "date", "status", "stage", "amount", "previous_amount"}
        if all(each.model_dump(include=facts) != event.model_dump(include=facts) for each in self.events):
            return None
        sources = {item.snapshot_id for item in event.evidence}
        news = (SectionKind.SUMMARY, SectionKind.COMPETITOR, SectionKind.SIGNALS)
        claims = [claim for section in self.sections if section.kind in news for claim in section.claims]
        about_it = [claim for claim in claims if claim.event_ids[:1] == [event.id]]
        # A model's assessment quotes the move's own source. The rules' comparison quotes other companies.
        judged = (
            claim
            for claim in about_it
            if claim.kind == "assessment" and any(each.snapshot_id in sources for each in claim.passages)
        )
        return next((Retelling(claim, next(judged, None)) for claim in about_it if claim.what_changed), None)

    def beyond(self, earlier: "Briefing") -> "Briefing":
        """Only what a reader of that day's earlier edition has not been told."""
        news = [id_ for id_ in self.new_event_ids if id_ not in earlier.new_event_ids]

        def is_new(claim: Claim) -> bool:
            is_telling = claim.kind == "correction" or not set(claim.event_ids).isdisjoint(news)
            return is_telling and claim not in earlier.claims

        parts = (s.model_copy(update={"claims": list(filter(is_new, s.claims))}) for s in self.sections)
        rest = f"This is what edition {self.edition} adds to edition {earlier.edition}, which you have had."
        notices = [rest, *(notice for notice in self.notices if notice not in earlier.notices)]
        sections = [part for part in parts if part.claims]
        return self.model_copy(update={"sections": sections, "new_event_ids": news, "notices": notices})

    def adds_to(self, earlier: "Briefing") -> bool:
        """Whether a reader of that day's earlier edition would learn anything from this one."""

        def coverage(briefing: Briefing) -> tuple[object, ...]:
            unread = {(source.competitor, source.url) for source in briefing.failed_sources}
            return briefing.competitors, briefing.engine, unread

        def content(briefing: Briefing) -> tuple[object, ...]:
            review = briefing.reviewed_by, briefing.review_notes, briefing.dismissed
            return briefing.sections, briefing.new_event_ids, review

        if coverage(self) != coverage(earlier):
            return True
        if earlier.reviewed_by and not self.reviewed_by:
            # A repeated run must not undo a review. Only further news, or a further repair, counts.
            shown = {event.id: event for event in earlier.events}
            return not set(self.new_event_ids) <= {*earlier.new_event_ids, *earlier.dismissed} or any(
                shown.get(event.id, event) != event for event in self.events
            )
        return content(self) != content(earlier)

    def with_id(self, topic_key: str) -> "Briefing":
        return self.model_copy(update={"id": digest(topic_key, self.as_of, self.edition, length=8)})
