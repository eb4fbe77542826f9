"""A briefing arranged for reading, with its sources numbered. Every format renders this."""

import datetime as dt
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from rivalog.domain import wording
from rivalog.domain.briefing import Briefing, Claim, ReviewNote, SectionKind
from rivalog.domain.events import CompetitorEvent, Evidence
from rivalog.domain.names import folded, outlet
from rivalog.domain.passages import Passage

FICTION = "Fiction: every company, move and source here is invented."
_SOURCES_FOR_ONE_EVENT = 3


@dataclass(frozen=True)
class Reference:
    number: int
    title: str
    credit: str
    """Who published it, and when."""
    url: str | None
    """Only an http or https address, so that it is safe to link to."""
    evidence: Evidence


@dataclass(frozen=True)
class Line:
    claim: Claim
    numbers: list[int]
    remarks: Sequence[str] = ()
    """A reviewer's notes on this move."""

    @property
    def runs(self) -> list[tuple[int, int]]:
        """The numbers as first and last of each unbroken run."""
        groups = groupby(enumerate(self.numbers), key=lambda pair: pair[1] - pair[0])
        runs = [[number for _, number in run] for _, run in groups]
        return [
            pair for run in runs for pair in ([(run[0], run[-1])] if len(run) > 2 else [(n, n) for n in run])
        ]

    @property
    def marks(self) -> str:
        return (
            "["
            + ", ".join(str(first) if first == last else f"{first}–{last}" for first, last in self.runs)
            + "]"
        )


@dataclass(frozen=True)
class Part:
    title: str
    kind: SectionKind
    lines: list[Line]

    @property
    def is_assessment(self) -> bool:
        return all(line.claim.kind == "assessment" for line in self.lines)

    def label(self, line: Line) -> str:
        """Marks our reading where it stands among facts."""
        return "Assessment: " if line.claim.kind == "assessment" and not self.is_assessment else ""


@dataclass
class References:
    """Numbers each source by its first citation."""

    _by_source: dict[str, Reference] = field(default_factory=dict)

    def cite(self, event: CompetitorEvent) -> list[int]:
        evidence = [
            item for n, item in enumerate(event.evidence) if n < _SOURCES_FOR_ONE_EVENT or item.amount
        ]
        return [self._number(item, event.id, event.title, event.date) for item in evidence or [Evidence()]]

    def cite_passage(self, passage: Passage) -> int:
        return self._number(passage.evidence, passage.snapshot_id, passage.title, passage.published)

    def cite_claim(self, claim: Claim, events: Mapping[str, CompetitorEvent]) -> list[int]:
        numbers = {number for id_ in claim.event_ids for number in self.cite(events[id_])}
        return sorted(numbers.union(map(self.cite_passage, claim.passages)))

    def all(self) -> list[Reference]:
        return list(self._by_source.values())

    def _number(self, item: Evidence, cited_id: str, title: str, day: dt.date | None) -> int:
        # One pricing page on two days is two sources, and so are two notes of one day.
        url = web_link(item.url)
        place = f"{item.url} {item.published}" if item.url else cited_id
        key = place if url else item.snapshot_id or place
        if key not in self._by_source:
            origin = outlet(url) if url else item.url or "recorded without a source"
            day = item.published or day
            credit = f"{origin}, {wording.day(day) if day else 'undated'}"
            self._by_source[key] = Reference(len(self._by_source) + 1, item.title or title, credit, url, item)
        return self._by_source[key].number


@dataclass(frozen=True)
class Layout:
    title: str
    subtitle: str
    banners: list[str]
    """What the reader must know before anything else."""
    parts: list[Part]
    notices: list[str]
    references: list[Reference]
    remarks: list[str]
    """A reviewer's notes on the whole briefing."""


def web_link(url: str | None) -> str | None:
    return url if url and re.match(r"https?://[^\s/]", url, re.IGNORECASE) else None


def lay_out(briefing: Briefing) -> Layout:
    events = {event.id: event for event in briefing.events}
    references = References()
    remarks = [
        (_home(note, briefing), f"Note from {note.author}: {note.text}") for note in briefing.review_notes
    ]

    def line(claim: Claim) -> Line:
        is_quoted_above = folded(claim.quote) in folded(claim.text)
        shown = claim.model_copy(update={"quote": ""}) if is_quoted_above else claim
        notes = [text for home, text in remarks if home is claim]
        return Line(shown, references.cite_claim(claim, events), notes)

    parts = [Part(each.title, each.kind, list(map(line, each.claims))) for each in briefing.sections]
    leading = 1 if briefing.is_quiet or briefing.status == "failed" else 0
    banners = [*[FICTION] * briefing.fiction, *briefing.notices[:leading]]
    if briefing.status == "partial":
        names = list(dict.fromkeys(source.competitor for source in briefing.failed_sources))
        whose = f" for {wording.listed(names)}" if 0 < len(names) <= 4 else ""
        banners.append(f"This briefing is partial: something is missing{whose}. See the notes at the end.")
    return Layout(
        title=f"{wording.capitalised(briefing.topic)}: competitive briefing",
        subtitle=_subtitle(briefing),
        banners=banners,
        parts=parts,
        notices=briefing.notices[leading:],
        references=references.all(),
        remarks=[text for home, text in remarks if home is None],
    )


def _home(note: ReviewNote, briefing: Briefing) -> Claim | None:
    """The claim that tells the note's move most fully: the last fact about it and least else."""
    citing = [claim for claim in reversed(briefing.claims) if note.event_id in claim.event_ids]
    return min(citing, key=lambda claim: (claim.kind != "fact", len(claim.event_ids)), default=None)


def _subtitle(briefing: Briefing) -> str:
    previous, names = briefing.previous_as_of, briefing.competitors
    parts = [
        wording.day(briefing.as_of),
        f"news since {wording.day(previous, briefing.as_of)}" if previous else "first briefing",
        f"watching {wording.listed(names) if len(names) <= 8 else f'{len(names)} competitors'}",
        f"edition {briefing.edition}" * (briefing.edition > 1),
        f"reviewed by {wording.listed(briefing.reviewed_by)}" * bool(briefing.reviewed_by),
    ]
    return " · ".join(filter(None, parts))
