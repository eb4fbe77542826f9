"""The next edition of a reviewed briefing. Only the sections that an edit touches are written again."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from rivalog.domain.briefing import Briefing, Claim, ReviewNote, Section, SectionKind
from rivalog.domain.errors import NotFoundError
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.names import name_key
from rivalog.domain.predictions import track_record
from rivalog.domain.review import Review, outlives, rewords
from rivalog.domain.vocabulary import Status
from rivalog.domain.watchlist import Topic, Watch
from rivalog.memory.delivery.reviews import Reviews
from rivalog.memory.store import HindsightStore
from rivalog.pipeline import writer
from rivalog.pipeline.analysis import analyse
from rivalog.pipeline.citations import check_citations
from rivalog.pipeline.comparison import against_us
from rivalog.pipeline.engine import BriefingContext, Outlook
from rivalog.pipeline.memory import by_importance, recall, set_aside
from rivalog.pipeline.stories import stories

_JUDGEMENTS = (SectionKind.STRATEGY, SectionKind.PREDICTIONS)
_NEWS = (SectionKind.SUMMARY, SectionKind.COMPETITOR, SectionKind.SIGNALS)
_NOTHING_LEFT = "No new moves are left to report after review."
_REWRITTEN = "The sections that the review touched were written again by rules, without the model."
_LEFT_OUT = "A reading of strategy or a prediction was left out, as it rested on a move changed in review."


@dataclass(frozen=True)
class Draft:
    """What a reviewer is shown, and then exactly what is issued."""

    briefing: Briefing
    recollection: BriefingContext
    left_out: list[CompetitorEvent]

    def issue(self, store: HindsightStore) -> Briefing:
        recalled = self.recollection
        return store.briefings.issue(self.briefing, recalled.filed, self.left_out, recalled.told.record_mark)


def next_edition(store: HindsightStore, review: Review) -> Draft:
    """Facts are worded afresh. An assessment can only stay or go, so a review never adds an opinion."""
    old, reviews = review.briefing, Reviews(store.database)
    dismissed = _dismissed(review)
    treatments = reviews.treatments(old)
    topic = _topic(store, old)
    standing = _standing(store, old, topic, dismissed)
    changed = {event.id: event for event in old.events if standing.get(event.id) != event}
    recollection = _recollection(store, old, topic, standing, treatments, dismissed)
    if not reviews.last_sent(old):
        # Nobody has read the mistake, so there is nothing to own up to.
        known = [each for each in recollection.corrections if each.before.id not in old.new_event_ids]
        recollection = replace(recollection, corrections=known)
    recollection = against_us(store, recollection)
    analysis = analyse(recollection)
    fresh = writer.write(recollection, analysis, [], Outlook([], [], track_record([])))

    def holds(claim: Claim) -> bool:
        return all(
            outlives(claim, changed[id_], standing.get(id_)) for id_ in claim.event_ids if id_ in changed
        )

    sections, rewritten = [], set()
    before, after = _by_place(old.sections), _by_place(fresh)
    touched = {*changed, *(standing[id_].id for id_ in changed if id_ in standing)}
    # A move that leaves the summary makes room for another, so the news is written again as a whole.
    is_news_touched = not touched.isdisjoint(old.new_event_ids)
    removed = _removed(store, old, dismissed)
    for kind, title in sorted({**after, **before}, key=lambda place: place[0].place):
        claims, anew = before.get((kind, title), []), after.get((kind, title), [])
        is_touched = any(touched.intersection(claim.event_ids) for claim in [*claims, *anew])
        if kind is SectionKind.CORRECTIONS:
            claims = anew
        elif kind in (SectionKind.PATTERNS, *_JUDGEMENTS, SectionKind.RECOMMENDATIONS):
            claims = list(filter(holds, claims))
        elif is_touched or (is_news_touched and kind in _NEWS):
            rewritten.add(kind)
            opinions = [claim for claim in claims if claim.kind == "assessment" and holds(claim)]
            claims = [claim for claim in anew if claim.kind != "assessment" or claim in opinions]
            claims += [claim for claim in opinions if claim not in claims]
        for section, claim in removed:
            if (section.kind, section.title) == (kind, title):
                claims = [each for each in claims if each in section.claims or not rewords(each, claim)]
        sections.append(Section.of(kind, (claim for claim in claims if claim.key not in dismissed), title))

    checked = check_citations(store, sections, old.as_of)
    new_ids = [event.id for event in recollection.news if event.id in checked.events]
    struck = [event for event in recollection.news if event.id not in checked.events and not checked.faults]
    judgements = [claim for each in old.sections if each.kind in _JUDGEMENTS for claim in each.claims]
    notices = [*old.notices, *checked.faults]
    if not new_ids and not old.is_quiet:
        notices.insert(0, _NOTHING_LEFT)
    if not all(map(holds, judgements)):
        notices.append(_LEFT_OUT)
    if rewritten and old.engine != "embedded":
        notices.append(_REWRITTEN)
    gone = changed.keys() - standing.keys()
    draft = old.model_copy(
        update={
            "status": "partial" if checked.faults else old.status,
            "sections": checked.sections,
            "new_event_ids": new_ids,
            "events": list(checked.events.values()),
            "notices": list(dict.fromkeys(notices)),
            "patterns": [each for each in old.patterns if gone.isdisjoint(each.event_ids)],
            "strategies": [each for each in old.strategies if gone.isdisjoint(each.event_ids)],
            "predictions": [each for each in old.predictions if gone.isdisjoint(each.event_ids)],
            "reviewed_by": list(dict.fromkeys(edit.author for edit in review.edits)),
            "review_notes": _notes(review, standing, checked.events),
            "dismissed": sorted({*dismissed, *(event.id for event in struck)}),
        }
    )
    aside = [*dismissed, *(id_ for id_, treatment in treatments.items() if treatment == "off_topic")]
    return Draft(draft, recollection, list(store.get_events(aside, as_of=old.as_of).values()))


def _removed(store: HindsightStore, latest: Briefing, keys: Collection[str]) -> list[tuple[Section, Claim]]:
    """Each statement that was taken out, in the section where its reviewer saw it."""
    editions = store.briefings.all(latest.as_of, latest.topic, limit=latest.edition)
    sections = (section for edition in editions for section in edition.sections)
    return [(section, claim) for section in sections for claim in section.claims if claim.key in keys]


def _dismissed(review: Review) -> set[str]:
    """A deal between two watched companies is one item, though it is an event for each."""
    named = {edit.item for edit in review.edits if edit.action == "dismiss"} | set(review.briefing.dismissed)
    told = stories(review.briefing.events)
    return named.union(*(story.event_ids for story in told if named.intersection(story.event_ids)))


def _topic(store: HindsightStore, briefing: Briefing) -> Topic:
    """As it was watched on the day, whatever has happened to the watchlist since."""
    known = {name_key(name): each for each in store.get_competitors() for name in each.names}
    watched = {known[key].name: known[key] for key in map(name_key, briefing.competitors) if key in known}
    watches = [Watch(competitor=each) for each in watched.values()]
    with suppress(NotFoundError):
        own = store.watchlists.get(briefing.topic).own
        watches += [Watch(competitor=own, own=True)] if own and own.name not in watched else []
    return Topic(name=briefing.topic, watches=watches)


def _standing(
    store: HindsightStore, briefing: Briefing, topic: Topic, dismissed: Collection[str]
) -> dict[str, CompetitorEvent]:
    """What has become of each of its events. Those that no longer belong in it are absent."""
    names, standing = [competitor.name for competitor in topic.rivals], {}
    for shown in briefing.events:
        with suppress(NotFoundError):
            event = store.get_event(shown.id, as_of=briefing.as_of)
            is_withdrawn = event.status is Status.RETRACTED and shown.status is not Status.RETRACTED
            if event.competitor in names and shown.id not in dismissed and not is_withdrawn:
                standing[shown.id] = event
    return standing


def _recollection(
    store: HindsightStore,
    briefing: Briefing,
    topic: Topic,
    standing: Mapping[str, CompetitorEvent],
    treatments: Mapping[str, str],
    dismissed: Collection[str],
) -> BriefingContext:
    """The edition's own news and no more: what has been found since waits for the next run."""
    recalled = recall(store, topic, briefing.as_of)
    news = {standing[id_].id: standing[id_] for id_ in briefing.new_event_ids if id_ in standing}
    unseen = {event.id for event in (*recalled.news, *recalled.filed)} - treatments.keys() - news.keys()
    aside = {*dismissed, *unseen, *(id_ for id_, how in treatments.items() if how == "off_topic")}
    recalled = set_aside(recalled, aside - news.keys())
    quoted = {item.snapshot_id for event in news.values() for item in event.evidence if item.snapshot_id}
    return replace(
        recalled,
        news=by_importance(news.values(), briefing.adjustments),
        adjustments=briefing.adjustments,
        filed=[event for event in recalled.filed if event.id not in news],
        snapshots={snapshot_id: store.get_snapshot(snapshot_id) or "" for snapshot_id in quoted},
        corrections=[each for each in recalled.corrections if each.before.id not in dismissed],
    )


def _notes(
    review: Review, standing: Mapping[str, CompetitorEvent], cited: Collection[str]
) -> list[ReviewNote]:
    """A note on a move goes when the move does."""
    return [
        ReviewNote(author=edit.author, text=edit.text, event_id=standing[edit.item].id if edit.item else None)
        for edit in review.edits
        if edit.action == "note"
        and (not edit.item or (edit.item in standing and standing[edit.item].id in cited))
    ]


def _by_place(sections: Sequence[Section]) -> dict[tuple[SectionKind, str], list[Claim]]:
    return {(section.kind, section.title): section.claims for section in sections}
