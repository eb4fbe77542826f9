"""What the news means, and what to do about it. All of it is shown as assessment."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import BaseModel, Field

from rivalog.crew.claims import Premise
from rivalog.crew.context import recalled
from rivalog.crew.desk import Desk
from rivalog.crew.examiner import Passed
from rivalog.crew.stages import citing
from rivalog.domain import wording
from rivalog.domain.briefing import Claim
from rivalog.domain.events import CompetitorEvent
from rivalog.language.verify import Rejected, Surplus
from rivalog.pipeline.engine import Analysis, BriefingContext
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


def analyse(
    desk: Desk, recollection: BriefingContext, background: Sequence[CompetitorEvent], embedded: Analysis
) -> Analysis:
    readings: list[Claim] = []
    advice: list[Claim] = []
    sources = citing.Sources(desk, recollection)

    def judge(item: Insight) -> Passed:
        events, is_advice = citing.cited(desk, recollection, item.event_ids), isinstance(item, Recommendation)
        citing.require_news(events, recollection)
        argument = sources.argued(item.premises, item.judgement, events, is_advice=is_advice)
        if not argument.judgement:
            raise Rejected("it needs a judgement")
        thin = dict.fromkeys(e.competitor for e in events if recollection.profiles[e.competitor].is_thin)
        # Code adds the hedge, since a model may not.
        hedge = [f"This is tentative, as we hold little on {wording.listed(thin)}."] if thin else []
        said = [argument.judgement] if is_advice else [*argument.facts, argument.judgement, *hedge]
        claim = Claim(
            text=" ".join(said),
            event_ids=[event.id for event in events],
            passages=sources.passages(argument),
            kind="assessment",
        )
        return Passed(argument.cases, lambda: _added(claim, advice if is_advice else readings))

    already = [pattern.statement for pattern in embedded.patterns] + [
        c.text for c in embedded.recommendations
    ]
    material = recalled(recollection, desk.model.room, background) | {
        "the_rules_say": [text[:400] for text in already]
    }
    desk.consult_once(citing.subject_of(recollection), material, Insights, judge)

    # The rules' advice gives way on the same events, but never its warning about a rumour.
    advised = {id_ for claim in advice for id_ in claim.event_ids} - {
        e.id for e in recollection.news if not e.is_fact
    }
    standing = [claim for claim in embedded.recommendations if not advised.issuperset(claim.event_ids)]
    return replace(embedded, readings=readings, recommendations=[*advice, *standing])


def _added(claim: Claim, others: list[Claim]) -> Receipt:
    if any(citing.likeness(other.text, claim.text) >= _ALIKE for other in others):
        raise Surplus("it repeats another")
    if len(others) >= _MOST:
        raise Surplus(f"there is room for {_MOST}")
    others.append(claim)
    return citing.printed(claim.text)
