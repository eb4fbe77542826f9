"""A briefing, a battlecard or a period's report, arranged for reading. Every format renders this."""

import datetime as dt
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from rivalog.domain import wording
from rivalog.domain.base import one_line
from rivalog.domain.battlecard import Battlecard, CardLine, CardNote, NoteKind, Part
from rivalog.domain.briefing import Briefing, Claim, ReviewNote
from rivalog.domain.events import CompetitorEvent, Evidence
from rivalog.domain.names import folded, outlet
from rivalog.domain.passages import Passage
from rivalog.domain.report import Report, Tone
from rivalog.reports.charts import Timeline, timeline

Subject = Briefing | Report | Sequence[Battlecard]

FICTION = "Fiction: every company, move and source here is invented."
_SOURCES_FOR_ONE_EVENT, _MOVES_CITED_ON_A_CARD = 3, 3
_NARROWEST_COLUMN = 0.09
# Each with what to say when it is empty. One with nothing to say is left out.
_CARD_PARTS: dict[Part | NoteKind, tuple[str, str]] = {
    Part.PITCH: ("Their pitch", "Not known: none of the pages read says what they sell."),
    Part.PRICES: ("Plans and prices", "Not known: no pricing page has been read."),
    Part.WE_HAVE: ("Where we are ahead", "Nothing, among the capabilities compared."),
    Part.THEY_HAVE: ("Where they are ahead", "Nothing, among the capabilities compared."),
    Part.WEAKNESSES: ("Weak points they admit", "None found in the pages read."),
    Part.QUESTIONS: ("Ask the buyer", ""),
    Part.MOVES: ("Recent moves", ""),
    Part.OUTLOOK: ("What to expect", ""),
    NoteKind.WIN: ("Where we win", ""),
    NoteKind.LOSE: ("Where we lose", ""),
    NoteKind.OBJECTION: ("Objections and answers", ""),
}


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
class CitedLine:
    """A point in a list, or a cell of a table, with the numbers of its sources."""

    claim: Claim
    numbers: list[int]
    remarks: Sequence[str] = ()
    """A reviewer's notes on this move."""
    is_nested: bool = False
    """It stands under the line before it."""
    tone: Tone = "plain"
    source: CardLine | CardNote | None = None
    """This and the rest are a battlecard's."""
    byline: str = ""
    answer: str = ""
    flags: Sequence["CitedLine"] = ()

    @property
    def runs(self) -> list[tuple[int, int]]:
        """The numbers as first and last of each unbroken run."""
        found: list[tuple[int, int]] = []
        for _, group in groupby(enumerate(self.numbers), key=lambda pair: pair[1] - pair[0]):
            run = [number for _, number in group]
            found += [(run[0], run[-1])] if len(run) > 2 else [(number, number) for number in run]
        return found

    @property
    def marks(self) -> str:
        """ " [1, 3–5]", or nothing."""
        runs = ", ".join(str(first) if first == last else f"{first}–{last}" for first, last in self.runs)
        return f" [{runs}]" if runs else ""


@dataclass(frozen=True)
class LayoutSection:
    title: str
    kind: str
    lines: list[CitedLine]
    note: str = ""
    """How to read it, or that there is nothing to tell."""
    is_assessment: bool = False
    header: Sequence[str] = ()
    rows: Sequence[list[CitedLine]] = ()

    def label(self, line: CitedLine) -> str:
        """Marks our assessment where it stands among a briefing's facts."""
        is_marked = self.is_assessment or line.is_nested or line.source
        return "Assessment: " if line.claim.kind == "assessment" and not is_marked else ""

    def column_widths(self, width: float) -> list[float]:
        """Room for a word in each, and the rest by the length of its text."""
        columns = zip(self.header, *([cell.claim.text for cell in row] for row in self.rows), strict=True)
        needs = [min(max(map(len, column)) + 4, 300) for column in columns]
        spare = 1 - _NARROWEST_COLUMN * len(needs)
        return [width * (_NARROWEST_COLUMN + spare * need / sum(needs)) for need in needs]


@dataclass(frozen=True)
class Layout:
    title: str
    subtitle: str
    day: dt.date
    banners: list[str]
    """What the reader must know before anything else."""
    parts: list[LayoutSection]
    references: list[Reference]
    notices: Sequence[str] = ()
    remarks: Sequence[str] = ()
    """A reviewer's notes on the whole briefing."""
    chart: Timeline | None = None
    card: Battlecard | None = None

    @property
    def shown(self) -> list[LayoutSection]:
        """Without the empty parts, which only the web app shows, to add notes to."""
        return [part for part in self.parts if part.lines or part.note or part.rows]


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

    def cite_claim(self, claim: Claim, events: Iterable[CompetitorEvent]) -> CitedLine:
        numbers = {number for event in events for number in self.cite(event)}
        return CitedLine(claim, sorted(numbers.union(map(self.cite_passage, claim.passages))))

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


def web_link(url: str | None) -> str | None:
    return url if url and re.match(r"https?://[^\s/]", url, re.IGNORECASE) else None


def for_xml(text: str) -> str:
    return one_line(text).replace("\ufffe", "").replace("\uffff", "")


def layouts_of(subject: Subject) -> list[Layout]:
    if isinstance(subject, Briefing):
        return [lay_out(subject)]
    return [lay_out_report(subject)] if isinstance(subject, Report) else list(map(lay_out_card, subject))


def lay_out(briefing: Briefing) -> Layout:
    events, references = {event.id: event for event in briefing.events}, References()
    remarks = [
        (_home(note, briefing), f"Note from {note.author}: {note.text}") for note in briefing.review_notes
    ]

    def line(claim: Claim) -> CitedLine:
        is_quoted_above = folded(claim.quote) in folded(claim.text)
        shown = claim.model_copy(update={"quote": ""}) if is_quoted_above else claim
        cited = references.cite_claim(shown, (events[id_] for id_ in claim.event_ids))
        return replace(cited, remarks=[text for home, text in remarks if home is claim])

    parts = []
    for section in briefing.sections:
        lines, is_ours = map(line, section.claims), all(c.kind == "assessment" for c in section.claims)
        parts.append(LayoutSection(section.title, section.kind, list(lines), is_assessment=is_ours))
    leading = 1 if briefing.is_quiet or briefing.status == "failed" else 0
    banners = ([FICTION] if briefing.fiction else []) + briefing.notices[:leading]
    if briefing.status == "partial":
        names = list(dict.fromkeys(source.competitor for source in briefing.failed_sources))
        whose = f" for {wording.listed(names)}" if 0 < len(names) <= 4 else ""
        banners.append(f"This briefing is partial: something is missing{whose}. See the notes at the end.")
    return Layout(
        title=f"{wording.capitalised(briefing.topic)}: competitive briefing",
        subtitle=_subtitle(briefing),
        day=briefing.as_of,
        banners=banners,
        parts=parts,
        references=references.all(),
        notices=briefing.notices[leading:],
        remarks=[text for home, text in remarks if home is None],
        chart=timeline(briefing.events, briefing.as_of, set(briefing.new_event_ids)),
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
        f"edition {briefing.edition}" if briefing.edition > 1 else "",
        f"reviewed by {wording.listed(briefing.reviewed_by)}" if briefing.reviewed_by else "",
    ]
    return " · ".join(filter(None, parts))


def lay_out_report(report: Report) -> Layout:
    events, references = {event.id: event for event in report.events}, References()

    def cited(claim: Claim, **marks: Any) -> CitedLine:
        return replace(references.cite_claim(claim, (events[id_] for id_ in claim.event_ids)), **marks)

    parts = []
    for each in report.chapters:
        lines = [cited(claim, is_nested=claim.kind == "assessment") for claim in each.claims]
        rows = [[cited(cell, tone=cell.tone) for cell in row] for row in each.rows]
        parts.append(LayoutSection(each.title, each.kind, lines, each.note, header=each.header, rows=rows))
    banners = [FICTION, *report.notices] if report.fiction else report.notices
    return Layout(report.title, report.subtitle, report.until, banners, parts, references.all())


def lay_out_card(card: Battlecard) -> Layout:
    events, references = {event.id: event for event in card.events}, References()

    def cited(claim: Claim, text: str) -> CitedLine:
        # A judgement may rest on dozens of moves, and the card is one page: it cites the latest.
        some = sorted((events[id_] for id_ in claim.event_ids if id_ in events), key=lambda event: event.date)
        most = 1 if len(some) > 1 else None
        latest = (
            e.model_copy(update={"evidence": e.evidence[:most]}) for e in some[-_MOVES_CITED_ON_A_CARD:]
        )
        return references.cite_claim(claim.model_copy(update={"text": text, "quote": ""}), latest)

    def drafted(line: CardLine) -> CitedLine:
        day = wording.day(line.day, card.as_of) if line.day else "undated"
        byline = f"first seen {day}" if line.first_seen else day
        byline += ", pinned" if line.state == "pinned" else ""
        byline += f", edited by {line.edited_by or 'hand'}" if line.draft else ""
        flags = [cited(line, f"The sources now say: {line.draft}")] if line.outdated else []
        return replace(cited(line, line.text), source=line, byline=byline, flags=flags)

    def written(note: CardNote) -> CitedLine:
        byline = ", ".join(filter(None, [note.author, wording.day(note.written_on, card.as_of)]))
        if note.checked_on > note.written_on:
            byline += f", checked {wording.day(note.checked_on, card.as_of)}"
        flags = [cited(flag, f"Check this against {flag.text}: {flag.reason}.") for flag in note.flags]
        said = Claim(text=note.text)
        return CitedLine(said, [], source=note, byline=byline, answer=note.answer, flags=flags)

    parts = []
    for kind, (title, empty) in _CARD_PARTS.items():
        lines = [drafted(line) for line in card.lines if line.part is kind]
        lines += [written(note) for note in card.notes if note.kind is kind]
        if card.is_compared or kind not in (Part.WE_HAVE, Part.THEY_HAVE):
            # Where lines were found and hidden, "none was found" would be false.
            has_some = lines or any(line.part is kind for line in card.hidden)
            parts.append(LayoutSection(title, kind.value, lines, "" if has_some else empty))
    title, whose = f"{card.competitor}: battlecard", f"For {card.own} · " if card.own else ""
    subtitle = f"{whose}As of {wording.day(card.as_of)} · risk {card.profile.readings['risk_level']}"
    return Layout(title, subtitle, card.as_of, card.notices, parts, references.all(), card=card)
