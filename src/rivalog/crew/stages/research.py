"""The model reads whole posts. It adds the moves that the rules missed, and words and ranks the rest."""

import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from pydantic import BaseModel

from rivalog.crew.claims import Passed
from rivalog.crew.failures import ModelFailure
from rivalog.crew.prompts import batches, document_parts
from rivalog.crew.run_tools import WebTools, memory_tool
from rivalog.crew.session import CrewSession
from rivalog.crew.stages.base import likeness
from rivalog.domain import wording
from rivalog.domain.base import as_input_error, days_before
from rivalog.domain.documents import Document, Finding
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.vocabulary import EventType, ReleaseStage, Role
from rivalog.domain.watchlist import NEWS_DAYS, Topic
from rivalog.language.text.mentions import find_mentions
from rivalog.language.text.words import STOP_WORDS, stems
from rivalog.language.verify import Unused
from rivalog.language.verify.events import ProposedEvent, check_event
from rivalog.language.verify.instructions import without_orders
from rivalog.language.verify.quotes import heading_at, locate
from rivalog.lexicon import words
from rivalog.pipeline.operations import Reply
from rivalog.pipeline.trail import Receipt
from rivalog.sources.fetch import Fetcher

_AT_ONCE = 3
_SHARE_OF_THE_BUDGET = 0.65
"""The rest is kept for the later stages."""
_FIGURES = ("amount", "previous_amount", "currency", "unit", "percent", "direction")
_OTHER_SIDE = {Role.BUYER: Role.TARGET, Role.TARGET: Role.BUYER, Role.PARTNER: Role.PARTNER}


class ProposedEvents(BaseModel):
    events: list[ProposedEvent]


class _CachedFindings(BaseModel):
    """What one document gave, kept so that a rerun need not pay for it."""

    findings: list[Finding]


class ResearchStage:
    def __init__(self, session: CrewSession, fetcher: Fetcher) -> None:
        self._session, self._fetcher = session, fetcher
        self._left = session.settings.model_documents
        self._old_left = self._left // 2
        self.old_unread = 0
        self._part_size = session.model.room * 3 // 4

    def run(self, topic: Topic, findings: Sequence[Finding]) -> list[Finding]:
        results: dict[Document, list[Finding]] = {}
        waiting = []
        for finding in reversed(findings):  # the newest have first call on the budget
            document = finding.document
            if (earlier := self._session.answers.get(self._cache_key(document))) is not None:
                results[document] = _CachedFindings.model_validate_json(earlier).findings
            elif _concerned(topic, document) and self._can_afford(document):
                waiting.append(finding)
        for batch in batches(waiting, _AT_ONCE, self._part_size, lambda each: len(each.document.text)):
            results |= self._read(topic, batch)
        return [each for finding in findings for each in results.get(finding.document) or [finding]]

    def _cache_key(self, document: Document) -> str:
        return self._session.cache_key(document.snapshot_id, document.url)

    def _can_afford(self, document: Document) -> bool:
        session, as_of = self._session, self._session.request.as_of
        is_old = (document.published or as_of) < days_before(as_of, NEWS_DAYS)
        is_tight = min(self._left, self._old_left) <= 0 or session.model.spent() > _SHARE_OF_THE_BUDGET / 2
        if is_old and is_tight:
            self.old_unread += 1
            return False
        if self._left <= 0:
            most = wording.counted(session.settings.model_documents, "document")
            session.fall_back(f"the budget of {most} was reached")
            return False
        self._left -= 1
        self._old_left -= is_old
        return True

    def _read(self, topic: Topic, findings: Sequence[Finding]) -> dict[Document, list[Finding]]:
        session, as_of = self._session, self._session.request.as_of
        batch = _EventCollector(session, self._fetcher, topic, findings)
        names = list(dict.fromkeys(name for f in findings for name in _concerned(topic, f.document)))
        own = topic.own.name if topic.own else None
        earlier = (e for name in names[:3] for e in session.store.get_history(name, as_of=as_of, limit=8))
        material: dict[str, Any] = {
            "topic": topic.name,
            "our_company": own,
            "competitors": [name for name in names if name != own][:12],
            "history": [f"{e.date} {e.competitor}: {without_orders(e.title)[:100]}" for e in earlier],
        }
        parts = [
            part | {"found": _found_in(part, finding.events)}
            for finding in findings
            for part in document_parts(finding.document, self._part_size)
        ]
        tools, is_answered = [memory_tool(session, batch.propose), *batch.web.tools], True
        for shown in [parts] if len(findings) > 1 else [[part] for part in parts]:
            if session.model.spent() > _SHARE_OF_THE_BUDGET:
                session.fall_back("its share of RIVALOG_MODEL_TOKENS or RIVALOG_MODEL_SECONDS was spent")
                is_answered = False
                break
            material["documents"] = shown
            is_answered &= session.consult(material, ProposedEvents, batch.validate, tools, names) is not None
        results: dict[Document, list[Finding]] = {finding.document: [] for finding in findings}
        for document, events in batch.events.items():  # a page that was opened goes with the first document
            owner = document if document in results else findings[0].document
            results[owner].append(Finding(document=document, events=events))
        for before in findings if is_answered else ():
            kept = results[before.document]
            cached = _CachedFindings(findings=[] if kept == [before] else kept)
            about = {name for each in kept for name in _concerned(topic, each.document)}
            session.answers.keep(self._cache_key(before.document), cached.model_dump_json(), about)
        return results


class _EventCollector:
    """The rules' events in a few documents, with the model's joined to them."""

    def __init__(
        self, session: CrewSession, fetcher: Fetcher, topic: Topic, findings: Sequence[Finding]
    ) -> None:
        self._session, self._topic = session, topic
        self._documents = [finding.document for finding in findings]
        self.events = {finding.document: list(finding.events) for finding in findings}
        self._proposed: list[CompetitorEvent] = []
        self._lock = threading.Lock()  # CrewAI runs tool calls side by side
        self.web = WebTools(session, fetcher, topic, self._documents)

    def validate(self, proposed: ProposedEvent) -> Passed:
        # Two posts may share a sentence, so the company's own come first.
        documents = [*self._documents, *self.web.opened]
        source = locate(proposed.quote, sorted(documents, key=lambda d: d.publisher != proposed.competitor))
        event = check_event(proposed, source, self._topic.competitors, self._session.entailment)
        same = next((d for d in self._documents if d.url and d.url == source.document.url), None)
        if same and source.document not in self._documents and self.events[same]:
            raise Unused("the rules have already found the news on that page")
        case = {"passage": source.text, "statement": f"{event.title}."}
        return Passed([case], partial(self._add, event, source.document))

    def propose(self, fields: Mapping[str, Any]) -> Reply:
        """`store_event`, called as a tool."""
        with suppress(LookupError, TypeError):
            fields = {"quote": fields["evidence"][0]["quote"], **fields}
        with as_input_error():
            proposed = ProposedEvent.model_validate(fields)
        try:
            [reason] = self._session.submit([proposed], self.validate)
        except ModelFailure as failure:
            return {"stored": "no", "error": f"Not stored, because {failure.reason}."}
        if reason:
            return {"stored": "no", "error": f"Not stored, because {reason}."}
        return {"stored": "it gets its id when this source has been read"}

    def _add(self, new: CompetitorEvent, document: Document) -> Receipt:
        with self._lock:
            events = self.events.setdefault(document, [])
            known = next((each for each in events if self._is_same(new, each, document)), None)
            if known in self._proposed:
                raise Unused("that move has been proposed already")
            if known is None:
                events.append(new)
            else:
                new = events[events.index(known)] = _joined(known, new)
            self._proposed.append(new)
            # A deal is an event for each watched company in it.
            if new.role and new.counterparty in [each.name for each in self._topic.competitors]:
                fields = new.model_dump(exclude={"impact_score", "impact_basis"})
                fields |= {"competitor": new.counterparty, "counterparty": new.competitor}
                mirror = CompetitorEvent.model_validate(fields | {"role": _OTHER_SIDE[Role(new.role)]})
                if not any(self._is_same(mirror, each, document) for each in events):
                    events.append(mirror)
        return partial(self._stored_as, new)

    def _is_same(self, new: CompetitorEvent, known: CompetitorEvent, document: Document) -> bool:
        """Within one document. A sentence may name many moves, so a shared quote is not enough."""
        if (new.competitor, new.event_type) != (known.competitor, known.event_type):
            return False
        mine, theirs, quote = _subject(new), _subject(known), new.evidence[0].quote
        if new.event_type in (EventType.FUNDING, EventType.ACQUISITION):
            return not (new.counterparty and known.counterparty) or mine == theirs
        if new.amount and known.amount and new.amount != known.amount:
            return False
        if known in self._proposed:
            return (new.stage, mine) == (known.stage, theirs) and likeness(new.title, known.title) >= 0.75
        is_near = 2 * len(mine & theirs) > min(len(mine), len(theirs))
        if any(each.quote and (each.quote in quote or quote in each.quote) for each in known.evidence):
            return is_near or theirs <= set(stems(new.title)) or not (new.subject and known.subject)
        if is_near and _heading(new, document) == _heading(known, document) != "":
            return True
        return bool(mine) and (mine == theirs or (len(mine) > 1 and mine <= set(stems(known.title))))

    def _stored_as(self, event: CompetitorEvent, _: object) -> str | None:
        """Only its own report counts, since another move may have the same quote."""
        store, as_of, quote = self._session.store, self._session.request.as_of, event.evidence[0].quote
        for stored in store.get_history(event.competitor, as_of=as_of):
            is_quoted = any(item.quote == quote for item in stored.evidence)
            records = store.get_records(stored.id, as_of=as_of) if is_quoted else []
            if any(record.event.title == event.title for record in records):
                return f"{'event' if stored.title == event.title else 'evidence for event'} {stored.id}"
        return None


def _concerned(topic: Topic, document: Document) -> list[str]:
    named = [mention.competitor for mention in find_mentions(document.snapshot[:20_000], topic.competitors)]
    return list(dict.fromkeys(filter(None, [document.publisher, *named])))


def _found_in(part: Mapping[str, Any], events: Sequence[CompetitorEvent]) -> list[dict[str, Any]]:
    return [
        event.model_dump(mode="json", include={"event_type", "subject"}, exclude_none=True)
        | {"quote": item.quote[:200]}
        for event in events
        for item in event.evidence[:1]
        if item.quote in f"{part['title']} {part['text']}"
    ]


def _subject(event: CompetitorEvent) -> set[str]:
    named = event.counterparty or event.subject or event.title
    return set(stems(named)) - STOP_WORDS - set(stems(event.competitor))


def _heading(event: CompetitorEvent, document: Document) -> str:
    return heading_at(document, document.snapshot.find(event.evidence[0].quote))


def _joined(known: CompetitorEvent, new: CompetitorEvent) -> CompetitorEvent:
    """The model's checked wording and score, with the rules' evidence, date and figures."""
    if new.amount is not None and known.amount not in (None, new.amount):
        raise Unused("the rules have read another figure for that deal")
    read_by_code = {*_FIGURES, "role", "counterparty", "date", "date_basis"}
    kept = known.model_dump(include=read_by_code, exclude_none=True)
    is_release = words("available", "leaving_preview").search(new.evidence[0].quote)
    if known.stage and new.stage in (None, ReleaseStage.AVAILABLE) and not is_release:
        kept["stage"] = known.stage
    if known.event_type is not EventType.FEATURE_LAUNCH:
        kept["subtype"] = known.subtype or new.subtype
    evidence = [*new.evidence, *(item for item in known.evidence if item.quote not in new.evidence[0].quote)]
    return new.model_copy(update=kept | {"evidence": evidence})
