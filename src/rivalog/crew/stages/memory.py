"""Settles the pairs that matching left in doubt, and picks the history that the later agents need."""

import re
from collections.abc import Iterator
from itertools import islice
from operator import attrgetter

from pydantic import BaseModel

from rivalog.crew.prompts import MOST_NEWS, recalled, shown_event
from rivalog.crew.stages.base import AgentStage
from rivalog.domain.events import CompetitorEvent
from rivalog.language.dedupe import EventReport, doubtful_matches, reach
from rivalog.language.verify import Rejected, Unused
from rivalog.language.verify.figures import read_figures
from rivalog.memory.search import vectors
from rivalog.pipeline.embedded import EmbeddedEngine
from rivalog.pipeline.engine import BriefingContext
from rivalog.pipeline.memory import recall

_MOST_PAIRS = 6
_MOST_BACKGROUND = 8
_MOST_CANDIDATES = 40


class PairDecision(BaseModel):
    first_id: str
    second_id: str
    same_move: bool


class Background(BaseModel):
    event_id: str


class MemoryAnswer(BaseModel):
    pairs: list[PairDecision]
    background: list[Background]


class MemoryStage(AgentStage):
    answer_type = MemoryAnswer

    def run(self, embedded: EmbeddedEngine) -> tuple[BriefingContext, list[CompetitorEvent]]:
        """The context after any merges, and the background."""
        self._merged: set[str] = set()
        self._background: list[CompetitorEvent] = []
        self._pairs = {frozenset(e.id for e in pair): pair for pair in islice(self._doubtful(), _MOST_PAIRS)}
        pairs = [[shown_event(event, quoted=True) for event in pair] for pair in self._pairs.values()]
        self.consult(recalled(context := self.context, self.room // 2) | {"doubtful_pairs": pairs})
        background = [event for event in self._background if event.id not in self._merged]
        if self._merged:
            context = embedded.remember(recall(self.session.store, context.topic, context.as_of))
            # A rerun finds the pairs merged, which is no reason to ask again.
            self.cache(context, [Background(event_id=event.id) for event in background])
        return context, background

    def validate(self, item: PairDecision | Background) -> None:
        if isinstance(item, Background):
            [event] = self.cited([item.event_id])
            if event in self.context.news or len(self._background) >= _MOST_BACKGROUND:
                raise Unused("it is in the news, or there is background enough")
            self._background.append(event)
        elif (ids := frozenset((item.first_id, item.second_id))) not in self._pairs:
            raise Rejected("those two are not one of the doubtful pairs")
        elif item.same_move:
            self._merge(ids)

    def _merge(self, ids: frozenset[str]) -> None:
        if ids & self._merged:
            raise Unused("one of them has been merged already")
        kept, repeat = self._pairs[ids]
        if _lacks(kept, repeat.title) and _lacks(repeat, kept.title):
            raise Rejected("each of the two has a name or a figure that the other lacks")
        reason = "the Memory agent judged them to be one move"
        self.session.store.merge_events(kept.id, repeat.id, reason=reason, as_of=self.context.as_of)
        self._merged.add(repeat.id)

    def _doubtful(self) -> Iterator[list[CompetitorEvent]]:
        """Pairs, each with the one to keep first: that which readers already know, or else the earlier."""
        new_ids, seen = {event.id for event in self.context.news}, []
        kind = attrgetter("competitor", "event_type", "status")
        for event in self.context.news[: 2 * MOST_NEWS]:
            alike = (e for e in self.context.history if kind(e) == kind(event) and e.id != event.id)
            near = [each for each in alike if abs((each.date - event.date).days) <= reach(event)]
            if not near:
                continue
            events = [event, *near[:_MOST_CANDIDATES]]
            report, *others = map(EventReport, events, vectors.encode(self.session.store.encoder, events))
            for match in doubtful_matches(report, others)[:1]:
                pair = sorted([event, match.event], key=lambda each: (each.id in new_ids, each.date, each.id))
                if pair not in seen:
                    seen.append(pair)
                    yield pair


def _lacks(event: CompetitorEvent, title: str) -> bool:
    """Whether the title has a name or a figure that the event has not."""
    text = " ".join([event.competitor, event.title, event.description, *(e.quote for e in event.evidence)])
    names = [] if title.istitle() else re.findall(r"(?<=[a-z] )[A-Z]\w+", title)
    if any(name.casefold() not in text.casefold() for name in names):
        return True
    return any(not any(map(figure.states, read_figures(text)[0])) for figure in read_figures(title)[0])
