"""The model picks the moves that lead, and says what changed and so what. It can never drop or double one."""

from typing import Any

from pydantic import BaseModel, Field

from rivalog.crew.claims import Premise, argued
from rivalog.crew.context import recalled
from rivalog.crew.desk import Desk
from rivalog.crew.examiner import Passed
from rivalog.crew.stages import citing
from rivalog.domain import narration
from rivalog.domain.briefing import Claim
from rivalog.domain.events import CompetitorEvent
from rivalog.language.text.mentions import find_mentions
from rivalog.language.verify import Rejected, Surplus
from rivalog.language.verify.figures import read_figures
from rivalog.language.verify.instructions import without_orders
from rivalog.pipeline.engine import Analysis, BriefingContext, Rewrite
from rivalog.pipeline.trail import Receipt

_MOST = 8
_AROUND = 900


class Item(BaseModel):
    event_id: str
    rank: int = Field(description="1 for the move that matters most to us")
    what_changed: list[Premise] = Field(description="One or two, quoting this event's own source")
    so_what: str | None = Field(None, description="Our judgement of why it matters")
    because: list[Premise] | None = Field(None, description="Other facts that so_what rests on")


class Items(BaseModel):
    items: list[Item]


class Writer:
    def __init__(self, desk: Desk, recollection: BriefingContext) -> None:
        self._desk, self._recollection = desk, recollection
        self._sources = citing.Sources(desk, recollection)
        self._told: dict[str, tuple[int, Rewrite]] = {}

    def run(self, analysis: Analysis) -> list[Rewrite]:
        recollection, room = self._recollection, self._desk.model.room
        said = [*analysis.readings, *(each.claim for each in recollection.comparisons.values())]
        material: dict[str, Any] = recalled(recollection, room // 2) | {
            "already_said": [claim.text for claim in said[:_MOST]]
        }
        for shown, event in zip(material["news"][: _MOST + 2], recollection.news, strict=False):
            shown["quote"] = self._around(event) or shown.get("quote") or narration.statement(event)
        self._desk.consult_once(citing.subject_of(recollection), material, Items, self._judge)
        return [retelling for _, retelling in sorted(self._told.values(), key=lambda each: each[0])]

    def _around(self, event: CompetitorEvent) -> str:
        """The quote and what follows it, where a post gives the terms."""
        for item in event.evidence[:1]:
            _, found, after = self._recollection.snapshots.get(item.snapshot_id or "", "").partition(
                item.quote or "\0"
            )
            return found and narration.shortened(without_orders(found + after[: 3 * _AROUND]), _AROUND)
        return ""

    def _judge(self, item: Item) -> Passed:
        [event] = citing.cited(self._desk, self._recollection, [item.event_id])
        citing.require_news([event], self._recollection)
        if not event.is_fact:
            raise Surplus("code words a rumour")
        own = self._sources.of([event])
        changed = argued(item.what_changed, None, lambda: own, self._desk.entailment)
        text = " ".join(changed.facts)
        _require_the_move(event, text)
        so_what, cases = None, changed.cases
        if item.so_what:
            whole = self._sources.argued([*item.what_changed, *(item.because or [])], item.so_what, [event])
            said = " ".join([*whole.facts[len(changed.facts) :], whole.judgement])
            passages, cases = self._sources.passages(whole), whole.cases
            so_what = Claim(text=said, event_ids=[event.id], passages=passages, kind="assessment")
        retelling = Rewrite(event.id, changed.facts, self._sources.passages(changed), so_what)
        return Passed(cases, lambda: self._take(item.rank, retelling))

    def _take(self, rank: int, retelling: Rewrite) -> Receipt:
        if retelling.event_id in self._told or len(self._told) >= _MOST:
            raise Surplus(f"there is room for {_MOST} moves, once each")
        self._told[retelling.event_id] = rank, retelling
        return citing.printed(retelling.sentences[0].removesuffix("."))


def _require_the_move(event: CompetitorEvent, text: str) -> None:
    """A true sentence from the same post may be about something else."""
    if not find_mentions(text, [event.competitor]):
        raise Rejected(f"it must name {event.competitor}")
    figures = [figure.value for figure in read_figures(text)[0]]
    sums = [each for each in (event.amount, event.previous_amount) if each]
    if missing := [each for each in sums if each not in figures]:
        raise Rejected(f"it leaves out the figure {missing[0]:,.10g}")
    names = filter(None, (event.counterparty, event.subject, event.title))
    about = [each.replace(event.competitor, "") for each in names]
    if not sums and not any(citing.likeness(each, text) >= 0.5 for each in about if each):
        raise Rejected("it leaves out what the move was about")
