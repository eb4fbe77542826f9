"""Settles the pairs that matching left in doubt, and picks the history that the later agents need."""

import re

from pydantic import BaseModel

from rivalog.crew.context import MOST_NEWS, card, recalled
from rivalog.crew.desk import Desk
from rivalog.crew.stages.citing import cited, subject_of
from rivalog.domain.events import CompetitorEvent
from rivalog.language.dedupe import EventReport, doubtful_matches, reach
from rivalog.language.verify import Rejected, Surplus
from rivalog.language.verify.figures import read_figures
from rivalog.memory.search import vectors
from rivalog.pipeline.engine import BriefingContext

_MOST_PAIRS = 6
_MOST_BACKGROUND = 8
_MOST_CANDIDATES = 40


class Verdict(BaseModel):
    first_id: str
    second_id: str
    same_move: bool


class Background(BaseModel):
    event_id: str


class Recall(BaseModel):
    pairs: list[Verdict]
    background: list[Background]


class Memory:
    def __init__(self, desk: Desk, recollection: BriefingContext) -> None:
        self._desk, self._recollection = desk, recollection
        self._doubts = _doubtful_pairs(desk, recollection)
        self._merged: set[str] = set()
        self.background: list[CompetitorEvent] = []

    def run(self) -> bool:
        """Whether any events were merged."""
        pairs = [[card(event, quoted=True) for event in pair] for pair in self._doubts.values()]
        material = recalled(self._recollection, self._desk.model.room // 2) | {"doubtful_pairs": pairs}
        self._desk.consult_once(subject_of(self._recollection), material, Recall, self._judge)
        self.background = [event for event in self.background if event.id not in self._merged]
        return bool(self._merged)

    def remember_as_answered(self, merged: BriefingContext) -> None:
        """A rerun finds the pairs merged, which is no reason to ask again."""
        chosen = Recall(pairs=[], background=[Background(event_id=event.id) for event in self.background])
        self._desk.answers.keep(
            self._desk.question(subject_of(merged)), chosen.model_dump_json(), merged.profiles
        )

    def _judge(self, item: Verdict | Background) -> None:
        if isinstance(item, Verdict):
            return self._settle(item)
        [event] = cited(self._desk, self._recollection, [item.event_id])
        if event in self._recollection.news or len(self.background) >= _MOST_BACKGROUND:
            raise Surplus("it is in the news, or there is background enough")
        return self.background.append(event)

    def _settle(self, verdict: Verdict) -> None:
        ids = frozenset((verdict.first_id, verdict.second_id))
        if not verdict.same_move:
            return
        if ids not in self._doubts:
            raise Rejected("those two are not one of the doubtful pairs")
        if ids & self._merged:
            raise Surplus("one of them has been merged already")
        kept, repeat = self._doubts[ids]
        if _each_has_its_own(kept, repeat):
            raise Rejected("each of the two has a name or a figure that the other lacks")
        reason = "the Memory agent judged them to be one move"
        self._desk.store.merge_events(kept.id, repeat.id, reason=reason, as_of=self._recollection.as_of)
        self._merged.add(repeat.id)


def _doubtful_pairs(desk: Desk, recollection: BriefingContext) -> dict[frozenset[str], list[CompetitorEvent]]:
    """Each with the one to keep first: that which readers already know, or else the earlier."""
    new_ids = {event.id for event in recollection.news}
    pairs: dict[frozenset[str], list[CompetitorEvent]] = {}
    for event in recollection.news[: 2 * MOST_NEWS]:
        near = [
            other
            for other in recollection.history
            if (other.competitor, other.event_type, other.status)
            == (event.competitor, event.event_type, event.status)
            and other.id != event.id
            and abs((other.date - event.date).days) <= reach(event)
        ][:_MOST_CANDIDATES]
        if not near or len(pairs) >= _MOST_PAIRS:
            continue
        report, *others = map(EventReport, [event, *near], vectors.encode(desk.store.encoder, [event, *near]))
        for match in doubtful_matches(report, others)[:1]:
            pair = sorted([event, match.event], key=lambda each: (each.id in new_ids, each.date, each.id))
            pairs[frozenset(each.id for each in pair)] = pair
    return pairs


def _each_has_its_own(one: CompetitorEvent, other: CompetitorEvent) -> bool:
    def lacks(event: CompetitorEvent, marked: CompetitorEvent) -> bool:
        title = marked.title
        text = " ".join(
            [event.competitor, event.title, event.description, *(e.quote for e in event.evidence)]
        )
        names = [] if title.istitle() else re.findall(r"(?<=[a-z] )[A-Z]\w+", title)
        figures = read_figures(text)[0]
        return any(name.casefold() not in text.casefold() for name in names) or any(
            not any(mine.states(theirs) for theirs in figures) for mine in read_figures(title)[0]
        )

    return lacks(one, other) and lacks(other, one)
