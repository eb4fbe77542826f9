"""Stage 7: the briefing's sections, in sentences built from typed fields and quotes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from rivalog.domain import announcements, narration, wording
from rivalog.domain.base import grouped
from rivalog.domain.briefing import Claim, Section, SectionKind
from rivalog.domain.events import NOTABLE_IMPACT, CompetitorEvent, ids
from rivalog.domain.plays import BROADENING
from rivalog.domain.predictions import Engine, Prediction, PredictionStatus
from rivalog.domain.preferences import NEVER_DEMOTED
from rivalog.domain.strategy import Strategy, strategy_change
from rivalog.domain.vocabulary import EventType, ImpactBasis, ReleaseStage
from rivalog.pipeline.corrections import corrections
from rivalog.pipeline.engine import Analysis, BriefingContext, Evolution, Outlook, Rewrite
from rivalog.pipeline.memory import by_importance
from rivalog.pipeline.stories import Counts, Story, in_full, ranked, stories

_FEWEST, _MOST = 3, 5
_BACKGROUND_FROM_IMPACT, _BACKGROUND_DAYS = 7.0, 90
# What a two-minute read has room for. The rest is counted and cited, never dropped.
_LINES, _NAMES = 8, 32
_NAME_LENGTH, _LIST_LENGTH = 120, 380
_LABELS = ("New", "Coming", "Retired", "Also")
_VERDICTS = {
    PredictionStatus.CONFIRMED: "Came true",
    PredictionStatus.REFUTED: "Did not come true",
    PredictionStatus.VOID: "Could not be checked",
}


def write(
    context: BriefingContext,
    analysis: Analysis,
    evolution: Evolution,
    outlook: Outlook,
    retold: Sequence[Rewrite] = (),
) -> list[Section]:
    told = ranked(stories(context.news, context.comparisons), retold)
    leads = _lead_stories(told, context)
    unvoted = _below_summary_unvoted(context, retold) if context.adjustments else []
    strategies = _strategies(evolution, context, analysis)
    # No count is given twice: a strategy states its own grounds.
    grounds = [claim.event_ids for claim in strategies]
    counts = {id_: p for id_, p in analysis.context.items() if p.baseline or p.event_ids not in grounds}
    patterns = (Claim(text=p.statement, event_ids=p.cited_ids) for p in analysis.patterns)
    predictions = [_settled(prediction, reason, context) for prediction, reason in outlook.settled]
    predictions += [_open(prediction, context) for prediction in outlook.made]
    sections = [
        Section.of(SectionKind.SUMMARY, _summary(leads, context, counts)),
        Section.of(SectionKind.CORRECTIONS, corrections(context.corrections, context.as_of)),
        *_by_company(told[len(leads) :], unvoted, context, counts),
        Section.of(SectionKind.ANALYSIS, analysis.readings),
        Section.of(SectionKind.PATTERNS, patterns),
        Section.of(SectionKind.STRATEGY, strategies),
        Section.of(SectionKind.PREDICTIONS, predictions),
        Section.of(SectionKind.RECOMMENDATIONS, analysis.recommendations),
        Section.of(SectionKind.HISTORY, _history(context)),
    ]
    return [section for section in sections if section.claims]


def _lead_stories(stories: Sequence[Story], context: BriefingContext) -> list[Story]:
    """The first few: the notable ones, made up to three with any that is not routine, and never none."""
    found = list(stories[:1])
    for story in stories[1:_MOST]:
        adjustment = context.adjustments.get(story.event.id)
        is_wanted = story.is_notable or (adjustment and adjustment.points > 0)
        if not is_wanted and (len(found) >= _FEWEST or story.event.is_routine):
            break
        found.append(story)
    return found


def _summary(stories: Sequence[Story], context: BriefingContext, counts: Counts) -> list[Claim]:
    if not stories:
        return []
    (lead, *first), *rest = (list(in_full(story, context, counts, leads=True)) for story in stories)
    is_slight = all(event.impact_score < NOTABLE_IMPACT for event in context.news)
    if is_slight and stories[0].event.is_routine and not stories[0].lift:
        lead = lead.model_copy(update={"text": f"No major news. {lead.text}"})
    background = _background(stories[0].event, context, counts)
    return [lead, *(first or background), *chain(*rest), *_warning(stories, context)]


def _background(lead: CompetitorEvent, context: BriefingContext, counts: Counts) -> Iterator[Claim]:
    """What came before the week's chief move, unless a count has placed it."""
    mentioned = {*ids(context.news), *(id_ for count in counts.values() for id_ in count.event_ids)}
    earlier = [
        event
        for event in by_importance(context.history)
        if event.competitor == lead.competitor
        and event.is_fact
        and event.id not in mentioned
        and event.impact_score >= min(lead.impact_score - 2.5, NOTABLE_IMPACT)
        and 0 < (lead.date - event.date).days <= _BACKGROUND_DAYS
    ][:2]
    is_major_news = lead.impact_score >= _BACKGROUND_FROM_IMPACT and lead.prominence is None
    if earlier and is_major_news and lead.id not in counts:
        earlier.sort(key=lambda event: event.date)
        named = wording.listed(narration.mention(event, context.as_of) for event in earlier)
        yield Claim(text=f"Earlier from {lead.competitor}: {named}.", event_ids=ids(earlier))


def _warning(stories: Sequence[Story], context: BriefingContext) -> Iterator[Claim]:
    """When there is little to set a move against."""
    events = (story.event for story in stories if not story.event.is_routine)
    if thin := {e.competitor: e.id for e in events if context.profiles[e.competitor].is_thin}:
        text = f"We have little data on {wording.listed(thin)}, so it is too early to say what is typical."
        yield Claim(text=text, event_ids=list(thin.values()), kind="assessment")


def _history(context: BriefingContext) -> list[Claim]:
    if not (filed := context.filed):
        return []
    top, as_of = filed[0], context.as_of
    most_important = f"{narration.statement(top)} ({narration.when(top, as_of)})"
    if len(filed) == 1:
        return [Claim(text=f"One older move was added to memory: {most_important}.", event_ids=[top.id])]
    first = wording.day(min(event.date for event in filed), as_of)
    count = wording.capitalised(wording.counted(len(filed), "older move"))
    text = f"{count}, going back to {first}, were added to memory. The most important: {most_important}."
    return [Claim(text=text, event_ids=[top.id])]


def _by_company(
    stories: Sequence[Story], unvoted: Sequence[Story], context: BriefingContext, counts: Counts
) -> list[Section]:
    """`stories` come most important first. `unvoted` is what they would have been without readers' votes."""
    would_be_lined, would_be_named = _lined_and_named(unvoted, [], [])
    lined, named = _lined_and_named(stories, would_be_lined, [*would_be_lined, *would_be_named])

    def heading(story: Story) -> str:
        is_a_signal = story in lined and story.event.event_type is EventType.MARKET_SIGNAL
        return "" if is_a_signal and not story.event.stage else story.event.competitor

    found = []
    for name, own in grouped(stories, heading).items():
        claims = [claim for story in own if story in lined for claim in in_full(story, context, counts)]
        listed = sorted(filter(named.__contains__, own), key=lambda s: _LABELS.index(_label(s.event)))
        for label, some in grouped(listed, _list_label).items():
            claims += _listed(label, some)
        if rest := [id_ for story in own if story not in (*lined, *named) for id_ in story.event_ids]:
            count = wording.counted(len(rest), "smaller move")
            claims.append(Claim(text=f"And {count}." if claims else f"{count.capitalize()}.", event_ids=rest))
        found.append(Section.of(SectionKind.COMPETITOR if name else SectionKind.SIGNALS, claims, name))
    return sorted(found, key=lambda section: section.kind.place)


def _below_summary_unvoted(context: BriefingContext, retold: Sequence[Rewrite]) -> list[Story]:
    news = by_importance(context.news, lifts={id_: each.lift for id_, each in context.comparisons.items()})
    told = ranked(stories(news, context.comparisons), retold)
    return told[len(_lead_stories(told, replace(context, adjustments={}))) :]


def _lined_and_named(
    stories: Sequence[Story], keep_lined: Sequence[Story], keep_named: Sequence[Story]
) -> tuple[list[Story], list[Story]]:
    notable = [each for each in stories if each.is_notable or each.lift > 0 or _label(each.event) == "Also"]
    lined = _first(notable, _LINES, keep_lined)
    return lined, _first([story for story in stories if story not in lined], _NAMES, keep_named)


def _first(stories: Sequence[Story], count: int, held: Sequence[Story]) -> list[Story]:
    """A price, funding or acquisition move that `held` a place among them keeps it."""
    kept = {id_ for story in held if story.event.event_type in NEVER_DEMOTED for id_ in story.event_ids}
    return sorted(stories, key=lambda story: story.event.id not in kept)[:count]


def _label(event: CompetitorEvent) -> str:
    if event.stage is ReleaseStage.RETIRED and event.subject:
        return "Retired"
    if event.event_type is not EventType.FEATURE_LAUNCH or not event.is_fact:
        return "Also"
    return "Coming" if event.stage is ReleaseStage.PLANNED else "New"


def _list_label(story: Story) -> str:
    return " in ".join(filter(None, [_label(story.event), announcements.release(story.event)]))


def _name(event: CompetitorEvent) -> str:
    if event.impact_basis is ImpactBasis.MODEL:  # its title is a whole sentence, which needs its subject
        return narration.statement(event)
    if _label(event) == "Also":
        return re.sub(rf"^{re.escape(event.competitor)}[,:]? ", "", narration.statement(event))
    return narration.shortened(announcements.name(event), _NAME_LENGTH)


def _listed(label: str, stories: Sequence[Story]) -> Iterator[Claim]:
    """In as many claims as keep each short enough to take in."""
    names: list[str] = []
    cited: list[str] = []
    for story in stories:
        name = _name(story.event)
        if names and len("; ".join([label, *names, name])) > _LIST_LENGTH:
            yield Claim(text=f"{label}: {'; '.join(names)}.", event_ids=cited)
            names, cited = [], []
        names.append(name)
        cited += story.event_ids
    if names:
        yield Claim(text=f"{label}: {'; '.join(names)}.", event_ids=cited)


def _strategies(evolution: Evolution, context: BriefingContext, analysis: Analysis) -> list[Claim]:
    """Most companies just keep shipping. That is said once for them all, and not if a count has said it."""
    counted = [set(pattern.event_ids) for pattern in (*analysis.patterns, *analysis.context.values())]
    told = context.told.strategies
    shipping = [
        each
        for each in evolution
        if each.engine is Engine.EMBEDDED and each.name == BROADENING.name
        if not (each.competitor in told and told[each.competitor].name)
    ]
    unsaid = [each for each in shipping if set(each.event_ids) not in counted]
    claims = []
    for each in evolution:
        if each not in shipping or unsaid == [each]:
            text = strategy_change(told.get(each.competitor), each) + _hedge(each.competitor, context)
            claims.append(Claim(text=text, event_ids=each.event_ids, kind="assessment"))
    return [*claims, _all_shipping(unsaid, context)] if len(unsaid) > 1 else claims


def _all_shipping(strategies: Sequence[Strategy], context: BriefingContext) -> Claim:
    def grounds(strategy: Strategy) -> str:
        moves = [event for event in context.history if event.id in strategy.event_ids]
        since = wording.day(min(move.date for move in moves), context.as_of)
        return f"{strategy.competitor} ({BROADENING.grounds(moves)} since {since})"

    count, who = wording.number(len(strategies)).capitalize(), wording.listed(map(grounds, strategies))
    text = f"{count} competitors appear to be broadening their products: {who}."
    return Claim(text=text, event_ids=[id_ for s in strategies for id_ in s.event_ids], kind="assessment")


def _open(prediction: Prediction, context: BriefingContext) -> Claim:
    label = "Your prediction" if prediction.engine is Engine.PERSON else "New"
    if prediction.id in context.told.predictions:
        label = "Open again"
    # The odds come first, so that "will" is not read as a promise.
    odds = f"{prediction.probability:.0%} likely"
    if prediction.engine is Engine.PERSON:  # ours state their deadline
        odds += f" by {wording.day(prediction.deadline, context.as_of)}"
    if prediction.base_rate is not None and abs(prediction.base_rate - prediction.probability) > 0.02:
        odds += f" against a base rate of {prediction.base_rate:.0%}"
    text = f"{label}, {odds}: {prediction.statement.rstrip('.')}. {prediction.rationale}".rstrip()
    if prediction.engine is not Engine.PERSON and not prediction.subject:
        text += _hedge(prediction.competitor, context)
    return Claim(text=text, event_ids=prediction.event_ids, kind="assessment")


def _settled(prediction: Prediction, reason: str, context: BriefingContext) -> Claim:
    told = context.told.predictions.get(prediction.id)
    verdict = _VERDICTS[prediction.status] + (" after all" if told and told.settled_on else "")
    made_on = wording.day(prediction.made_on or context.as_of, context.as_of)
    who = "you" if prediction.engine is Engine.PERSON else "we"
    said, odds = narration.quoted(prediction.statement, 1_000), f"{prediction.probability:.0%}"
    text = f"{verdict}: {said}, which {who} put at {odds} on {made_on}. {reason.rstrip('.')}."
    cited = [prediction.settled_by] if prediction.settled_by else prediction.event_ids[-1:]
    return Claim(text=text, event_ids=cited, kind="assessment")


def _hedge(competitor: str, context: BriefingContext) -> str:
    profile = context.profiles[competitor]
    return f" This is tentative, as we have little data on {competitor}." if profile.is_thin else ""
