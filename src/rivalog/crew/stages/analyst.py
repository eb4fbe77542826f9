"""What the news means, and what to do about it. All of it is shown as assessment."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pydantic import BaseModel, Field

from rivalog.crew.claims import Passed, Premise
from rivalog.crew.prompts import recalled
from rivalog.crew.stages.base import AgentStage, likeness, printed
from rivalog.domain import wording
from rivalog.domain.briefing import Claim
from rivalog.domain.events import CompetitorEvent
from rivalog.language.verify import Rejected, Unused
from rivalog.pipeline.engine import Analysis
from rivalog.pipeline.trail import Receipt

_MOST = 3
_ALIKE = 0.75


class Insight(BaseModel):
    premises: list[Premise]
    judgement: str = Field(description="What we make of the premises")
    event_ids: list[str]


class Recommendation(Insight):
    pass


class Insights(BaseModel):
    insights: list[Insight]
    recommendations: list[Recommendation]


class AnalystStage(AgentStage):
    answer_type = Insights

    def run(self, embedded: Analysis, background: Sequence[CompetitorEvent]) -> Analysis:
        self._insights: list[Claim] = []
        self._advice: list[Claim] = []
        said = [*(each.statement for each in embedded.patterns), *(c.text for c in embedded.recommendations)]
        material = recalled(self.context, self.room, background)
        self.consult(material | {"the_rules_say": [text[:400] for text in said]})
        # The rules' advice gives way on the same events, but never its warning about a rumour.
        rumours = {event.id for event in self.context.news if not event.is_fact}
        advised = {id_ for claim in self._advice for id_ in claim.event_ids} - rumours
        rest = [claim for claim in embedded.recommendations if not advised.issuperset(claim.event_ids)]
        return replace(embedded, readings=self._insights, recommendations=[*self._advice, *rest])

    def validate(self, item: Insight) -> Passed:
        events, is_advice = self.cited(item.event_ids, in_the_news=True), isinstance(item, Recommendation)
        if not item.judgement.strip():
            raise Rejected("it needs a judgement")
        argument = self.argued(item.premises, item.judgement, events, is_advice=is_advice)
        text = argument.sentences[-1] if is_advice else " ".join(argument.sentences)
        thin = dict.fromkeys(e.competitor for e in events if self.context.profiles[e.competitor].is_thin)
        if thin and not is_advice:  # code adds the hedge, since a model may not
            text += f" This is tentative, as we have little data on {wording.listed(thin)}."
        ids = [event.id for event in events]
        claim = Claim(text=text, event_ids=ids, passages=argument.passages, kind="assessment")
        return Passed(argument.cases, partial(_add, claim, self._advice if is_advice else self._insights))


def _add(claim: Claim, others: list[Claim]) -> Receipt:
    if any(likeness(other.text, claim.text) >= _ALIKE for other in others):
        raise Unused("it repeats another")
    if len(others) >= _MOST:
        raise Unused(f"there is room for {_MOST}")
    others.append(claim)
    return partial(printed, claim.text)
