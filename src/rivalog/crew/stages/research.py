"""The model reads whole posts. It adds the moves that the rules missed, and words and ranks the rest."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from rivalog.crew.context import parts_of
from rivalog.crew.desk import Desk
from rivalog.crew.examiner import Passed
from rivalog.crew.faults import Fault
from rivalog.crew.stages.following import FollowUp
from rivalog.domain import wording
from rivalog.domain.base import as_input_error, days_before
from rivalog.domain.documents import Document, Finding
from rivalog.domain.errors import InputError
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.vocabulary import EventType, Role
from rivalog.domain.watchlist import NEWS_DAYS, Topic
from rivalog.language.text.mentions import find_mentions
from rivalog.language.text.passages import passage_spans
from rivalog.language.text.words import STOP_WORDS, stems
from rivalog.language.verify import ProposedEvent, Surplus, check_event, locate
from rivalog.pipeline.operations import Reply
from rivalog.pipeline.trail import Receipt
from rivalog.sources.fetch import Fetcher

_AT_ONCE = 3
_SHARE_OF_THE_BUDGET = 0.65
"""The rest is kept for the later stages."""
_PARTICULARS = (
    "amount",
    "previous_amount",
    "currency",
    "unit",
    "percent",
    "direction",
    "role",
    "counterparty",
)
_OTHER_SIDE = {Role.BUYER: Role.TARGET, Role.TARGET: Role.BUYER, Role.PARTNER: Role.PARTNER}


class Events(BaseModel):
    events: list[ProposedEvent]


class _Read(BaseModel):
    """What one document gave, kept so that a rerun need not pay for it."""

    findings: list[Finding]


class Research:
    def __init__(self, desk: Desk, fetcher: Fetcher) -> None:
        self._desk, self._fetcher = desk, fetcher
        self._left = desk.settings.model_documents
        self._old_left = self._left // 2
        self._old_unread = 0
        self._part_size = desk.model.room * 3 // 4

    def improve(self, topic: Topic, findings: Sequence[Finding]) -> list[Finding]:
        desk = self._desk
        results: dict[str, list[Finding]] = {}
        waiting = []
        for finding in reversed(findings):  # the newest have first call on the budget
            document = finding.document
            if (earlier := desk.answers.get(self._question(document))) is not None:
                results[self._question(document)] = _Read.model_validate_json(earlier).findings or [finding]
            elif _concerned(topic, document) and self._can_afford(document):
                waiting.append(finding)
        for batch in self._batches(waiting):
            results |= self._read(topic, batch)
        return [each for f in findings for each in results.get(self._question(f.document), [f])]

    def notices(self) -> list[str]:
        older = wording.counted(self._old_unread, "older document")
        return [f"To stay in budget, the embedded engine alone read {older}."] * bool(self._old_unread)

    def _question(self, document: Document) -> str:
        return self._desk.question(document.snapshot_id, document.url)

    def _batches(self, findings: Sequence[Finding]) -> Iterator[list[Finding]]:
        batch: list[Finding] = []
        for finding in findings:
            size = sum(len(each.document.text) for each in (*batch, finding))
            if batch and (len(batch) >= _AT_ONCE or size > self._part_size):
                yield batch
                batch = []
            batch.append(finding)
        if batch:
            yield batch

    def _can_afford(self, document: Document) -> bool:
        as_of = self._desk.assignment.as_of
        is_old = (document.published or as_of) < days_before(as_of, NEWS_DAYS)
        if is_old and (
            min(self._left, self._old_left) <= 0 or self._desk.model.spent() > _SHARE_OF_THE_BUDGET / 2
        ):
            self._old_unread += 1
            return False
        if self._left <= 0:
            most = wording.counted(self._desk.settings.model_documents, "document")
            self._desk.fall_back(f"the budget of {most} was reached")
            return False
        self._left -= 1
        self._old_left -= is_old
        return True

    def _read(self, topic: Topic, findings: Sequence[Finding]) -> dict[str, list[Finding]]:
        desk = self._desk
        batch = _Batch(desk, self._fetcher, topic, findings)
        names = list(dict.fromkeys(name for f in findings for name in _concerned(topic, f.document)))
        as_of = desk.assignment.as_of
        earlier = (e for name in names[:3] for e in desk.store.get_history(name, as_of=as_of, limit=8))
        material = {
            "topic": topic.name,
            "competitors": names[:12],
            "history": [f"{e.date} {e.competitor}: {e.title[:100]}" for e in earlier],
        }
        parts = [
            part | {"found": [_found(e) for e in f.events if _is_in(part, e)]}
            for f in findings
            for part in parts_of(f.document, self._part_size)
        ]
        tools, is_answered = [desk.tool(batch.propose), *batch.follow_up.tools()], True
        for shown in [parts] if len(findings) > 1 else [[part] for part in parts]:
            if desk.model.spent() > _SHARE_OF_THE_BUDGET:
                desk.fall_back("its share of RIVALOG_MODEL_TOKENS or RIVALOG_MODEL_SECONDS was spent")
                is_answered = False
                break
            answer = desk.consult(material | {"documents": shown}, Events, batch.judge, tools, names)
            is_answered &= answer is not None
        results = {self._question(f.document): [batch.finding_for(f.document)] for f in findings}
        results[self._question(findings[0].document)] += batch.from_opened_pages()
        for before in findings if is_answered else ():
            kept = results[question := self._question(before.document)]
            read = _Read(findings=[] if kept == [before] else kept)
            about = {name for each in kept for name in _concerned(topic, each.document)}
            desk.answers.keep(question, read.model_dump_json(), about)
        return results


class _Batch:
    def __init__(self, desk: Desk, fetcher: Fetcher, topic: Topic, findings: Sequence[Finding]) -> None:
        self._desk, self._topic = desk, topic
        self._documents = [finding.document for finding in findings]
        self._events = {finding.document: list(finding.events) for finding in findings}
        self._proposed: list[CompetitorEvent] = []
        self._lock = threading.Lock()  # CrewAI runs tool calls side by side
        self.follow_up = FollowUp(desk, fetcher, topic, self._documents)

    def finding_for(self, document: Document) -> Finding:
        return Finding(document=document, events=self._events[document])

    def from_opened_pages(self) -> list[Finding]:
        return [self.finding_for(document) for document in self._events if document not in self._documents]

    def judge(self, proposed: ProposedEvent) -> Passed:
        # Two posts may share a sentence, so the company's own come first.
        documents = sorted(
            [*self._documents, *self.follow_up.opened], key=lambda d: d.publisher != proposed.competitor
        )
        ground = locate(proposed.quote, documents)
        event = check_event(proposed, ground, self._topic.competitors, self._desk.entailment)
        same = next((d for d in self._documents if d.url and d.url == ground.document.url), None)
        if same and ground.document not in self._documents and self._events[same]:
            raise Surplus("the rules have already found the news on that page")
        case = {"passage": ground.text, "statement": f"{event.title}."}
        return Passed([case], lambda: self._take(event, ground.document))

    def _take(self, new: CompetitorEvent, document: Document) -> Receipt:
        with self._lock:
            events = self._events.setdefault(document, [])
            index = next((n for n, known in enumerate(events) if self._is_same(new, known, document)), None)
            if index is None:
                events.append(new)
            elif events[index] in self._proposed:
                raise Surplus("that move has been proposed already")
            else:
                new = events[index] = _joined(events[index], new)
            self._proposed.append(new)
            events += (
                m
                for m in _other_side(new, self._topic)
                if not any(self._is_same(m, e, document) for e in events)
            )
        return lambda _: self._where(new)

    def _is_same(self, new: CompetitorEvent, known: CompetitorEvent, document: Document) -> bool:
        """Within one document. A sentence may name many moves, so a shared quote is not enough."""
        if new.competitor != known.competitor:
            return False
        mine, theirs = _subject(new), _subject(known)
        if new.event_type is known.event_type and new.event_type in (
            EventType.FUNDING,
            EventType.ACQUISITION,
        ):
            return not (new.counterparty and known.counterparty) or mine == theirs
        if known in self._proposed:
            return (new.event_type, new.stage, mine) == (known.event_type, known.stage, theirs)
        quote = new.evidence[0].quote
        shares_a_quote = any(e.quote and (e.quote in quote or quote in e.quote) for e in known.evidence)
        if shares_a_quote:
            return bool(mine & (theirs | set(stems(known.title)))) or not (new.subject and known.subject)
        if (
            new.event_type is known.event_type
            and mine & theirs
            and _section(new, document) == _section(known, document) != ""
        ):
            return True
        return bool(mine) and (mine == theirs or (len(mine) > 1 and mine <= set(stems(known.title))))

    def _where(self, event: CompetitorEvent) -> str | None:
        def cites(other: CompetitorEvent) -> bool:
            return all(any(e.quote == item.quote for e in other.evidence) for item in event.evidence[:1])

        stored = self._desk.store.get_history(event.competitor, as_of=self._desk.assignment.as_of)
        citing = sorted(filter(cites, stored), key=lambda each: each.title != event.title)
        if not citing:
            return None
        return f"{'event' if citing[0].title == event.title else 'evidence for event'} {citing[0].id}"

    def propose(self, fields: Mapping[str, Any]) -> Reply:
        """`store_event`, called as a tool."""
        evidence = fields.get("evidence")
        quoted = (
            evidence[0] if isinstance(evidence, list) and evidence and isinstance(evidence[0], dict) else {}
        )
        with as_input_error():
            proposed = ProposedEvent.model_validate({"quote": quoted.get("quote"), **fields})
        try:
            [reason] = self._desk.admit([proposed], self.judge)
        except Fault as fault:
            raise InputError(f"Not stored, because {fault.reason}.") from None
        if reason and not isinstance(reason, Surplus):
            raise InputError(f"Not stored, because {reason}.")
        return {"stored": "already known" if reason else "it gets its id when this source has been read"}


def _concerned(topic: Topic, document: Document) -> list[str]:
    named = [mention.competitor for mention in find_mentions(document.snapshot[:20_000], topic.competitors)]
    return list(dict.fromkeys(filter(None, [document.publisher, *named])))


def _found(event: CompetitorEvent) -> dict[str, Any]:
    shown = event.model_dump(mode="json", include={"event_type", "subject"}, exclude_none=True)
    return shown | {"quote": event.evidence[0].quote[:200]}


def _is_in(part: Mapping[str, Any], event: CompetitorEvent) -> bool:
    return any(item.quote in f"{part['title']} {part['text']}" for item in event.evidence[:1])


def _subject(event: CompetitorEvent) -> set[str]:
    named = event.counterparty or event.subject or event.title
    return set(stems(named)) - STOP_WORDS - set(stems(event.competitor))


def _section(event: CompetitorEvent, document: Document) -> str:
    place = document.snapshot.find(event.evidence[0].quote)
    spans = passage_spans(document.snapshot, document.title)
    return next((span.heading for span in spans if span.start <= place < span.end), "")


def _joined(known: CompetitorEvent, new: CompetitorEvent) -> CompetitorEvent:
    """The model's checked reading. It keeps the rules' evidence, and their figures, which code read."""
    if known.event_type is not new.event_type and known.amount is not None:
        raise Surplus("the rules have read that move as another type, with its figure")
    names = _PARTICULARS if known.event_type is new.event_type else ()
    kept = {name: value for name in names if (value := getattr(known, name)) is not None}
    if new.amount is not None and known.amount not in (None, new.amount):
        raise Surplus("the rules have read another figure for that move")
    if names and known.event_type is not EventType.FEATURE_LAUNCH:
        kept["subtype"] = known.subtype or new.subtype
    quote = new.evidence[0].quote
    evidence = [*new.evidence, *(item for item in known.evidence if item.quote not in quote)]
    return new.model_copy(
        update=kept | {"evidence": evidence, "date": known.date, "date_basis": known.date_basis}
    )


def _other_side(event: CompetitorEvent, topic: Topic) -> list[CompetitorEvent]:
    """A deal is an event for each watched company in it."""
    if event.role is None or event.counterparty not in [competitor.name for competitor in topic.competitors]:
        return []
    swapped = {"competitor": event.counterparty, "counterparty": event.competitor}
    fields = event.model_dump(exclude={"impact_score", "impact_basis"})
    return [CompetitorEvent.model_validate(fields | swapped | {"role": _OTHER_SIDE[Role(event.role)]})]
