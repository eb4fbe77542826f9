"""One move, told in full."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rivalog.domain import announcements, narration
from rivalog.domain.briefing import Claim
from rivalog.domain.events import HIGH_IMPACT, NOTABLE_IMPACT, CompetitorEvent
from rivalog.domain.names import folded, name_key
from rivalog.domain.patterns import Pattern
from rivalog.domain.vocabulary import Subtype
from rivalog.language.text.sentences import split_sentences
from rivalog.language.text.words import STOP_WORDS, stems
from rivalog.pipeline.engine import BriefingContext, Comparison, Rewrite

_DETAIL_LENGTH = 400

Counts = Mapping[str, Pattern]
"""The count to give after a move, by its id."""


@dataclass(eq=False)
class Story:
    """One move. A deal between two watched companies is an event for each, and is told once."""

    event: CompetitorEvent
    event_ids: list[str]
    lift: float = 0
    retold: Rewrite | None = None

    @property
    def is_notable(self) -> bool:
        return bool(self.retold) or self.event.impact_score + self.lift >= NOTABLE_IMPACT


def stories(
    news: Sequence[CompetitorEvent], comparisons: Mapping[str, Comparison] | None = None
) -> list[Story]:
    told: dict[object, Story] = {}
    for event in news:
        me, other = name_key(event.competitor), name_key(event.counterparty or "")
        if mirror := other and told.get((other, me, event.event_type, event.status)):
            mirror.event_ids.append(event.id)
        else:
            lift = comparisons[event.id].lift if comparisons and event.id in comparisons else 0
            key = (me, other, event.event_type, event.status)
            told[event.id if key in told else key] = Story(event, [event.id], lift)
    return list(told.values())


def ranked(stories: Sequence[Story], retold: Sequence[Rewrite]) -> list[Story]:
    """In a model's order, if it gave one. It cannot put a move of high impact down the page."""
    places: dict[Story, int] = {}
    for place, rewrite in enumerate(retold):
        for story in stories:
            if rewrite.event_id in story.event_ids and story not in places:
                story.retold, places[story] = rewrite, place
    is_high = {story: bool(retold) and story.event.impact_score >= HIGH_IMPACT for story in stories}
    return sorted(stories, key=lambda story: (not is_high[story], places.get(story, len(retold))))


def in_full(story: Story, context: BriefingContext, counts: Counts, leads: bool = False) -> Iterator[Claim]:
    """A line that `leads` is the one that gets repeated, so it takes in the source's words."""
    event = story.event
    said = narration.statement(event)
    quote = source_words(event, said, context.snapshots)
    described = _passage(event.description, event, context.snapshots)
    more: Sequence[str] = ()
    if retold := story.retold:
        said, more, quote = retold.sentences[0].removesuffix("."), retold.sentences[1:], ""
    is_confirmation = event.id in context.told.confirmed_ids
    is_late = not is_confirmation and event.date < (context.told.previous_day or event.date)
    when = narration.when(event, context.as_of)
    line = f"{said} ({when}, found late)" if is_late else f"{said} ({when})"
    if leads and quote and event.prominence is not None and not said.endswith("”"):
        line += f": {narration.quoted(quote, narration.QUOTE_LENGTH)}"
    count = counts.get(event.id)
    sentences = [
        f"{line}.",
        *more,
        "This confirms an earlier, unconfirmed report." if is_confirmation else "",
        "" if retold or described or event.subtype == Subtype.SITE_CHANGE else _detail(event, said),
        narration.disputed_figures(event),
        count.statement if count else "",
    ]
    cited = list(dict.fromkeys(story.event_ids + (count.cited_ids if count else [])))
    text = " ".join(filter(None, sentences))
    passages, what_changed = (list(retold.passages), " ".join(retold.sentences)) if retold else ([], "")
    yield Claim(text=text, event_ids=cited, quote=quote, passages=passages, what_changed=what_changed)
    if comparison := context.comparisons.get(event.id):
        yield comparison.claim
    if retold and retold.so_what:
        yield retold.so_what


def source_words(event: CompetitorEvent, said: str, snapshots: Mapping[str, str]) -> str:
    """A quote that adds to what we have `said` of the move, or nothing."""
    described = _passage(event.description, event, snapshots)
    passages = [described, *(item.quote for item in event.evidence), _passage(event.title, event, snapshots)]
    if event.prominence is None:
        # A report's opening is often about something else, so words that name the move come first.
        passages.sort(key=lambda text: folded(event.subject or "") not in folded(text))
    else:
        passages = [announcements.after_the_name(event, described)]
    quote = next((text for text in passages if _adds_to(said, text)), "")
    return narration.shortened(quote, narration.QUOTE_LENGTH)


def _passage(words: str, event: CompetitorEvent, snapshots: Mapping[str, str]) -> str:
    """The source's own sentence that these words were taken from, if they were."""
    sources = [snapshots.get(item.snapshot_id or "", "") for item in event.evidence]
    if not words or any(words in source for source in sources):
        return words
    wanted = folded(words.removesuffix("…"))
    sentences = (sentence for source in sources for sentence in split_sentences(source))
    return next((sentence for sentence in sentences if wanted in folded(sentence)), "")


def _adds_to(said: str, passage: str) -> bool:
    """Worth quoting: it is prose, not rows of a table, and tells more than the statement did."""
    is_prose = passage.count("\n") < 3 and " | " not in passage
    return is_prose and len(set(stems(passage)) - set(stems(said)) - STOP_WORDS) > 2


def _detail(event: CompetitorEvent, said: str) -> str:
    """A description in our words or the user's, less any sentence whose figures have just been given."""

    def is_repeat(sentence: str) -> bool:
        figures = {word for word in folded(sentence).split() if word[0].isdigit()}
        is_of_the_subject = folded(event.subject or "") in folded(sentence)
        are_given = bool(figures) and figures <= set(folded(said).split())
        return folded(sentence) in folded(said) or (is_of_the_subject and are_given)

    kept = " ".join(sentence for sentence in split_sentences(event.description) if not is_repeat(sentence))
    detail = narration.shortened(kept, _DETAIL_LENGTH)
    return detail if not detail or detail[-1] in ".…!?" else f"{detail}."
