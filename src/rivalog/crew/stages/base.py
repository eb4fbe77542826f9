"""What the agents that work on stored events have in common."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, get_args

from pydantic import BaseModel

from rivalog.crew.claims import Case, Passed, Premise, sentence
from rivalog.crew.run_tools import memory_tool, sources_tool
from rivalog.crew.session import CrewSession
from rivalog.crew.task import Malformed, parse_reply
from rivalog.domain import narration
from rivalog.domain.base import one_line
from rivalog.domain.briefing import Section
from rivalog.domain.documents import Document
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.passages import Passage
from rivalog.domain.vocabulary import Status
from rivalog.language.text.words import STOP_WORDS, stems
from rivalog.language.verify import Rejected, Unused
from rivalog.language.verify.events import company_named
from rivalog.language.verify.judgements import check_judgement
from rivalog.language.verify.quotes import SourceQuote
from rivalog.pipeline.engine import BriefingContext

_MOST_CITED, _MOST_PREMISES = 12, 4


@dataclass(frozen=True)
class Argument:
    """Premises and a judgement that have passed the local check."""

    sentences: list[str]
    passages: list[Passage]
    cases: list[Case]


class AgentStage(ABC):
    answer_type: ClassVar[type[BaseModel]]

    def __init__(self, session: CrewSession, context: BriefingContext) -> None:
        self.session, self.context, self.room = session, context, session.model.room

    @abstractmethod
    def validate(self, item: Any) -> Passed | None: ...

    def consult(self, material: dict[str, Any]) -> None:
        """A rerun that has learnt nothing takes up the earlier answer, and checks it again."""
        session = self.session
        earlier = parse_reply(session.answers.get(self._cache_key(self.context)), self.answer_type)
        if earlier is None or any(isinstance(item, Malformed) for item in earlier):  # an older version's form
            tools = [memory_tool(session), sources_tool(session)]
            if (accepted := session.consult(material, self.answer_type, self.validate, tools)) is not None:
                self.cache(self.context, accepted)
            return
        for item in earlier:
            with suppress(Rejected):
                if passed := self.validate(item):
                    passed.accept()

    def cache(self, context: BriefingContext, items: Sequence[BaseModel]) -> None:
        lists = {
            name: [item.model_dump(mode="json") for item in items if type(item) in get_args(field.annotation)]
            for name, field in self.answer_type.model_fields.items()
        }
        self.session.answers.keep(self._cache_key(context), json.dumps(lists), context.profiles)

    def _cache_key(self, context: BriefingContext) -> str:
        finds = sorted((e.id, e.status, e.title, e.amount or 0) for e in (*context.news, *context.filed))
        return self.session.cache_key((context.as_of, context.topic.about, finds))

    def company(self, name: str) -> str:
        return company_named(name, self.context.topic.competitors).name

    def cited(self, ids: Iterable[str], *, in_the_news: bool = False) -> list[CompetitorEvent]:
        ids = list(dict.fromkeys(map(one_line, ids)))
        if not 0 < len(ids) <= _MOST_CITED:
            raise Rejected(f"it must cite from 1 to {_MOST_CITED} stored events by id")
        known = self.session.store.get_events(ids, as_of=self.context.as_of)
        for id_ in ids:
            event = known.get(id_)
            if not event or event.status is Status.RETRACTED or event.competitor not in self.context.profiles:
                raise Rejected(f"no event of this topic has the id {id_[:40]!r}")
        if in_the_news and not any(event.id in ids for event in self.context.news):
            raise Unused("it cites none of the news, so readers have had it before")
        return [known[id_] for id_ in ids]

    def confirmed(self, name: str, ids: Sequence[str]) -> list[CompetitorEvent]:
        """Oldest first."""
        events = self.cited(ids)
        if not all(event.competitor == name and event.is_fact for event in events):
            raise Rejected(f"it may cite only confirmed events of {name}")
        return sorted(events, key=lambda event: event.date)

    def argued(
        self,
        premises: Sequence[Premise],
        judgement: str,
        events: Sequence[CompetitorEvent],
        *,
        is_advice: bool = False,
        elsewhere: bool = True,
    ) -> Argument:
        """A premise may quote the events, their documents, and `elsewhere` anything read for the topic."""
        if not 0 < len(premises) <= _MOST_PREMISES:
            raise Rejected(f"it needs from 1 to {_MOST_PREMISES} premises")
        store = self.session.store

        def documents() -> Iterator[Document]:
            ids = dict.fromkeys(item.snapshot_id for e in events for item in e.evidence if item.snapshot_id)
            yield from filter(None, map(store.get_document, ids))
            yield from map(as_document, events)
            yield from self._documents if elsewhere else ()

        sentences = [premise.fact for premise in premises]
        sources = [premise.checked(documents(), self.session.entailment) for premise in premises]
        cases = [{"passage": s.text, "statement": fact} for fact, s in zip(sentences, sources, strict=True)]
        if opinion := sentence(judgement):
            cases.append(self.judged(opinion, sources, is_advice))
            sentences.append(opinion)
        # An event's own record is cited as the event.
        passages = (each.passage for each in sources if store.get_snapshot(each.passage.snapshot_id))
        return Argument(sentences, list(dict.fromkeys(passages)), cases)

    def judged(self, opinion: str, sources: Sequence[SourceQuote], is_advice: bool = False) -> Case:
        topic = self.context.topic
        us = f"We are {topic.own.name}. " if topic.own else ""
        about = f"{us}{narration.shortened(topic.about, 1_000)} The market is {topic.name}."
        names = [name for each in topic.competitors for name in each.names]
        check_judgement(opinion, sources, self.session.entailment, about, names, is_advice=is_advice)
        return {"passage": " ".join([*(each.text for each in sources), about]), "opinion": opinion}

    @cached_property
    def _documents(self) -> list[Document]:
        return self.session.store.get_documents(self.context.topic.name, as_of=self.context.as_of)[::-1]


def as_document(event: CompetitorEvent) -> Document:
    lines = [event.title, event.description, *(item.quote for item in event.evidence)]
    return Document(title=narration.statement(event), text="\n".join(lines), published=event.date)


def likeness(one: str, other: str) -> float:
    """The share of the shorter text's words that the longer one holds too."""
    mine, theirs = (set(stems(text)) - STOP_WORDS for text in (one, other))
    return len(mine & theirs) / max(1, min(len(mine), len(theirs)))


def printed(text: str, sections: Sequence[Section]) -> str | None:
    return next((f"under {s.title}" for s in sections if any(text in c.text for c in s.claims)), None)
