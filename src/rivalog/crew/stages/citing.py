"""What the agents that write about stored events have in common."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from rivalog.crew.claims import Argument, Premise, argued
from rivalog.crew.desk import Desk
from rivalog.domain import narration
from rivalog.domain.base import one_line
from rivalog.domain.briefing import Briefing
from rivalog.domain.documents import Document
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.names import name_key
from rivalog.domain.passages import Passage
from rivalog.domain.vocabulary import Status
from rivalog.domain.watchlist import Topic
from rivalog.language.text.words import STOP_WORDS, stems
from rivalog.language.verify import Rejected, Surplus
from rivalog.pipeline.engine import BriefingContext
from rivalog.pipeline.trail import Receipt

_MOST_CITED = 12


def subject_of(recollection: BriefingContext) -> object:
    """Equal for a rerun that has learnt nothing."""
    finds = sorted(
        (e.id, e.status, e.title, e.amount or 0) for e in (*recollection.news, *recollection.filed)
    )
    return recollection.as_of, recollection.topic.about, finds


def competitor_named(name: str, topic: Topic) -> str:
    for competitor in topic.competitors:
        if name_key(name) in map(name_key, competitor.names):
            return competitor.name
    raise Rejected(f"the competitor must be one of {', '.join(c.name for c in topic.competitors[:30])}")


def cited(desk: Desk, recollection: BriefingContext, ids: Sequence[str]) -> list[CompetitorEvent]:
    ids = list(dict.fromkeys(one_line(id_) for id_ in ids))
    if not 0 < len(ids) <= _MOST_CITED:
        raise Rejected(f"it must cite from 1 to {_MOST_CITED} stored events by id")
    known = desk.store.get_events(ids, as_of=recollection.as_of)
    for id_ in ids:
        event = known.get(id_)
        if event is None or event.status is Status.RETRACTED or event.competitor not in recollection.profiles:
            raise Rejected(f"no event of this topic has the id {id_[:40]!r}")
    return [known[id_] for id_ in ids]


def own_facts(
    desk: Desk, recollection: BriefingContext, name: str, ids: Sequence[str]
) -> list[CompetitorEvent]:
    """Oldest first."""
    events = cited(desk, recollection, ids)
    if not all(event.competitor == name and event.is_fact for event in events):
        raise Rejected(f"it may cite only confirmed events of {name}")
    return sorted(events, key=lambda event: event.date)


class Sources:
    """What a premise may quote: the cited events, their documents, and then anything read for the topic."""

    def __init__(self, desk: Desk, recollection: BriefingContext) -> None:
        self._desk, self._recollection = desk, recollection
        topic = recollection.topic
        us = f"We are {topic.own.name}. " if topic.own else ""
        self._about = f"{us}{topic.about} The market is {topic.name}."

    def argued(
        self,
        premises: Sequence[Premise],
        judgement: str | None,
        events: Sequence[CompetitorEvent],
        *,
        is_advice: bool = False,
    ) -> Argument:
        def documents() -> Iterator[Document]:
            yield from self.of(events)
            yield from self._everything

        return argued(premises, judgement, documents, self._desk.entailment, self._about, is_advice=is_advice)

    def of(self, events: Sequence[CompetitorEvent]) -> list[Document]:
        ids = dict.fromkeys(item.snapshot_id for e in events for item in e.evidence if item.snapshot_id)
        return [*filter(None, map(self._desk.store.get_document, ids)), *map(as_recorded, events)]

    def passages(self, argument: Argument) -> list[Passage]:
        """An event's own record is cited as the event."""
        found = (ground.passage for ground in argument.grounds)
        return list(dict.fromkeys(each for each in found if self._desk.store.get_snapshot(each.snapshot_id)))

    @cached_property
    def _everything(self) -> list[Document]:
        recollection = self._recollection
        return self._desk.store.get_documents(recollection.topic.name, as_of=recollection.as_of)[::-1]


def as_recorded(event: CompetitorEvent) -> Document:
    lines = [event.title, event.description, *(item.quote for item in event.evidence)]
    return Document(title=narration.statement(event), text="\n".join(lines), published=event.date)


def require_news(events: Sequence[CompetitorEvent], recollection: BriefingContext) -> None:
    if {event.id for event in recollection.news}.isdisjoint(event.id for event in events):
        raise Surplus("it cites none of the news, so readers have had it before")


def likeness(one: str, other: str) -> float:
    """The share of the shorter text's words that the longer one holds too."""
    mine, theirs = (set(stems(text)) - STOP_WORDS for text in (one, other))
    return len(mine & theirs) / max(1, min(len(mine), len(theirs)))


def printed(text: str) -> Receipt:
    def receipt(briefing: Briefing | None) -> str | None:
        sections = briefing.sections if briefing and briefing.id else []
        return next((f"under {s.title}" for s in sections if any(text in c.text for c in s.claims)), None)

    return receipt
