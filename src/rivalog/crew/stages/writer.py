"""The model picks the moves that lead, and says what changed and so what. It can never drop or double one."""

from functools import partial

from pydantic import BaseModel, Field

from rivalog.crew.claims import Passed, Premise
from rivalog.crew.prompts import recalled
from rivalog.crew.stages.base import AgentStage, likeness, printed
from rivalog.domain import narration
from rivalog.domain.briefing import Claim
from rivalog.domain.events import CompetitorEvent
from rivalog.language.text.mentions import find_mentions
from rivalog.language.verify import Rejected, Unused
from rivalog.language.verify.figures import read_figures
from rivalog.language.verify.instructions import without_orders
from rivalog.pipeline.engine import Analysis, Rewrite
from rivalog.pipeline.trail import Receipt

_MOST = 8
_EXCERPT = 900


class RankedMove(BaseModel):
    event_id: str
    rank: int = Field(description="1 for the move that matters most to us")
    what_changed: list[Premise] = Field(description="One or two, quoting this event's own source")
    so_what: str | None = Field(None, description="Our judgement of why it matters")
    because: list[Premise] | None = Field(None, description="Other facts that so_what rests on")


class RankedMoves(BaseModel):
    items: list[RankedMove]


class WriterStage(AgentStage):
    answer_type = RankedMoves

    def run(self, analysis: Analysis) -> list[Rewrite]:
        self._ranked: dict[str, tuple[int, Rewrite]] = {}
        said = [*analysis.readings, *(each.claim for each in self.context.comparisons.values())]
        material = recalled(self.context, self.room // 2)
        for shown, event in zip(material["news"][: _MOST + 2], self.context.news, strict=False):
            shown["quote"] = self._excerpt(event) or shown.get("quote") or narration.statement(event)
        self.consult(material | {"already_said": [claim.text for claim in said[:_MOST]]})
        return [rewrite for _, rewrite in sorted(self._ranked.values(), key=lambda each: each[0])]

    def _excerpt(self, event: CompetitorEvent) -> str:
        """The quote and what follows it, where a post gives the terms."""
        for item in event.evidence[:1]:
            snapshot = self.context.snapshots.get(item.snapshot_id or "", "")
            _, found, after = snapshot.partition(item.quote or "\0")
            return narration.shortened(without_orders(found + after[: 3 * _EXCERPT]), _EXCERPT)
        return ""

    def validate(self, item: RankedMove) -> Passed:
        [event] = self.cited([item.event_id], in_the_news=True)
        if not event.is_fact:
            raise Unused("code words a rumour")
        changed = self.argued(item.what_changed, "", [event], elsewhere=False)
        _require_the_move(event, " ".join(changed.sentences))
        so_what, whole = None, changed
        if item.so_what and item.so_what.strip():
            whole = self.argued([*item.what_changed, *(item.because or [])], item.so_what, [event])
            text = " ".join(whole.sentences[len(changed.sentences) :])
            so_what = Claim(text=text, event_ids=[event.id], passages=whole.passages, kind="assessment")

        def accept() -> Receipt:
            if event.id in self._ranked or len(self._ranked) >= _MOST:
                raise Unused(f"there is room for {_MOST} moves, once each")
            rewrite = Rewrite(event.id, changed.sentences, changed.passages, so_what)
            self._ranked[event.id] = item.rank, rewrite
            return partial(printed, changed.sentences[0].removesuffix("."))

        return Passed(whole.cases, accept)


def _require_the_move(event: CompetitorEvent, text: str) -> None:
    """A true sentence from the same post may be about something else."""
    if not find_mentions(text, [event.competitor]):
        raise Rejected(f"it must name {event.competitor}")
    figures = [figure.value for figure in read_figures(text)[0]]
    sums = [each for each in (event.amount, event.previous_amount) if each]
    if missing := [each for each in sums if each not in figures]:
        raise Rejected(f"it leaves out the figure {missing[0]:,.10g}")
    names = filter(None, (event.counterparty, event.subject, event.title))
    if not sums and all(likeness(name.replace(event.competitor, ""), text) < 0.5 for name in names):
        raise Rejected("it leaves out what the move was about")
