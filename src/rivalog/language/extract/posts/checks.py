"""What the words must show before a likely move is believed."""

import datetime as dt
import re

from rivalog import lexicon
from rivalog.domain.vocabulary import EventType, ReleaseStage
from rivalog.language.classifiers import STAND_IN
from rivalog.language.extract.posts.features import MAJOR_VERSION
from rivalog.language.extract.posts.moves import Announcement
from rivalog.language.extract.posts.post import Item, Place, Post
from rivalog.language.extract.posts.quotes import description, names_nothing
from rivalog.lexicon import pattern, words

# A false price change, or an essay told as a launch, does more harm than a name too many in a list.
_SURE, _SURE_OF_AN_ESSAY = 0.38, 0.68
_LONGEST_NOTICE = 30
_A_DEAL = {"partnership": pattern("partnership|partners? with"), "acquisition": pattern("acquires")}
_OF_PRICING = ("pricing_change", "price", "new_plan", "allowance", "higher_limit", "packaging")
_STAGE_WORDS = {
    ReleaseStage.PLANNED: ("planned", "intent"),
    ReleaseStage.PREVIEW: ("in_preview",),
    ReleaseStage.RETIRED: ("retired", "removal"),
}
_STAGE_IN_A_HEAD = {
    ReleaseStage.RETIRED: pattern(r"^(?:{retired})"),
    ReleaseStage.PREVIEW: words("in_preview"),
    ReleaseStage.PLANNED: pattern(r"(?=coming|will)(?:{planned})"),
}
_STILL_IN_PREVIEW = pattern(r"{in_preview}.* (?:{denial}|will|before|ahead of) (?:\w+ ){0,3}{available}")
_NOW = pattern("now|today|this week")
_AN_OCCASION = pattern("{occasion}$")
_REFUSAL = pattern(r"{we}(?:'re|'ve| are| is| have| has| will| do| did)? ?(?:{denial})|didn't|won't")
_US = re.compile(r"Acme|\b(?i:we|our|us)\b|\bI\b")
# Another company raises, or buys a third one.
_ANOTHERS_DEAL = pattern(
    r"(?!acme|we\b)(?-i:[A-Z])\w+(?: has| have| just)* (?:(?:rais|secur|clos)e[sd] |"
    r"(?:acquire[sd]|buys|bought) (?!acme|us\b))|congrat\w+|their {few}{round}"
)
# "Hooli is retiring its free plan". A product of the publisher's may launch, but it launches nothing.
_ANOTHERS_NEWS = pattern(
    r"^(?:(?:today|yesterday|this week),? )?(?!acme|we\b|our\b|th|it\b|i\b|today|v?\d)(?-i:[A-Z])\w+"
    r"(?: has| have| is| will| just| today| recently)* "
    r"(?:announce[sd] (?:that|its?|plans)"
    r"|(?:launche[sd]|unveil(?:s|ed)) (?!(?:today|now|in|on|with|for|to)\b)\w+"
    r"|(?:{retired}|{removal}|{up}|{down}) (?:its|their|prices|the price))"
)
_TAKEN_UP = re.compile(r"^(?!.*Acme.*Acme).*\d\.\d.* (?i:(?:available|supported|live) (?:on|in)) Acme")


def jokes(post: Post, published: dt.date | None) -> set[Item]:
    """The whole post if it owns up to a joke or, in a changelog, only the sections that do."""
    if published and abs((published - dt.date(published.year, 4, 1)).days) > 1:
        return set()
    owning_up = [item for item in post.items if words("joke").search(_undenied(item.head.plain))]
    if not words("digest").search(post.title.plain):
        return set(post.items if owning_up else ())
    parts = {item.parent if item.head.place is Place.PROSE else item for item in owning_up}
    return {item for item in post.items if not parts.isdisjoint([item, *item.ancestors])}


def confirmed_type(move: Announcement) -> EventType | None:
    """The likeliest type that the item's own words support. None for what is old, denied or another's."""
    doubts = (_looks_back, _is_a_bare_version, _is_an_article, _is_a_hosted_product, _is_anothers)
    if any(doubt(move) for doubt in doubts):
        return None
    if stage_of(move) is ReleaseStage.RETIRED and move.likeliest is not EventType.PRICING_CHANGE:
        return EventType.MARKET_SIGNAL
    if words("parting").search(_undenied(move.said)):
        return EventType.MARKET_SIGNAL
    head = move.item.head.plain
    # A heading that names a deal outweighs the classifier's doubt.
    odds = {
        EventType(kind): chance + 1 if kind in _A_DEAL and _A_DEAL[kind].search(head) else chance
        for kind, chance in move.types.items()
    }
    for event_type in sorted(odds, key=odds.__getitem__, reverse=True):
        if event_type is EventType.FEATURE_LAUNCH:
            return event_type if odds[event_type] > 0.03 else None
        is_a_sure_signal = event_type is EventType.MARKET_SIGNAL and odds[event_type] > 0.6
        if is_a_sure_signal or _names(event_type, move.said):
            is_sure = move.chance >= _SURE or _names(event_type, move.said, loosely=False)
            return event_type if is_sure and _is_ours(event_type, move.said) else None
    return None


def stage_of(move: Announcement) -> ReleaseStage:
    """Any stage but "available" must be said, and a heading that says one is believed."""
    item = move.item
    is_retired = move.likeliest is EventType.MARKET_SIGNAL and words("retired").search(_undenied(move.said))
    if is_retired or words("given_up").search(move.said):
        return ReleaseStage.RETIRED
    above = [item.parent.head] if item.parent and item.parent.parent else []
    near = (sentence.plain for sentence in [*above, *item.sentences[:4], item.news])
    said = _undenied(" ".join(text for text in near if not words("recap").search(text)))
    stages = map(ReleaseStage, move.stages)
    stage = next(s for s in stages if s not in _STAGE_WORDS or words(*_STAGE_WORDS[s]).search(said))
    if stage is ReleaseStage.PREVIEW and words("leaving_preview").search(item.head.plain):
        return ReleaseStage.AVAILABLE
    if stage is ReleaseStage.AVAILABLE and _STILL_IN_PREVIEW.search(item.news.plain):
        return ReleaseStage.PREVIEW
    if stage is ReleaseStage.AVAILABLE and not words("available").search(_undenied(item.head.plain)):
        return next((s for s, cue in _STAGE_IN_A_HEAD.items() if cue.search(item.head.plain)), stage)
    return stage


def _undenied(text: str) -> str:
    return words("denied").sub("", text)


def _names(event_type: EventType, said: str, loosely: bool = True) -> bool:
    if event_type is EventType.PRICING_CHANGE:  # a feature may merely name the plan that it is on
        return bool(words(*_OF_PRICING if loosely else _OF_PRICING[:1]).search(said))
    names = [entry.name for entry in lexicon.entries_of(event_type)]
    return bool((lexicon.loosely if loosely else words)(*names).search(said))


def _is_ours(event_type: EventType, said: str) -> bool:
    if _REFUSAL.search(said) or (event_type is EventType.PRICING_CHANGE and words("unchanged").search(said)):
        return False
    if event_type in (EventType.FUNDING, EventType.ACQUISITION):
        return bool(_US.search(said)) and not _ANOTHERS_DEAL.search(said)
    return event_type is not EventType.HIRING or bool(_US.search(said))


def _looks_back(move: Announcement) -> bool:
    item = move.item
    title = [item, *item.ancestors][-1].head.plain
    if words("retrospect").search(title) or (words("recap").search(title) and item.parent is None):
        return not words("heralding").search(item.news.plain) or not _NOW.search(item.news.plain)
    if _NOW.search(item.news.plain):
        return False
    if words("recap").search(f"{title}. {item.news.plain}"):
        return move.old > 0.15 or bool(words("heralding", "changed", "past").search(item.news.plain))
    return move.old > 0.6


def _is_a_bare_version(move: Announcement) -> bool:
    """Unless it is a major one, a release that does not say what changed is no news."""
    item = move.item
    if not names_nothing(item.head) or MAJOR_VERSION.search(item.head.plain):
        return False
    return not description(item, None) or (move.subject or "").lower() in item.head.text.lower()


def _is_an_article(move: Announcement) -> bool:
    """A whole post that reads as a lesson or an essay must announce in so many words."""
    item, head = move.item, move.item.head.plain
    if _AN_OCCASION.search(move.subject or head):
        return True
    if item.parent:
        return move.is_in_an_essay and item.head.place is Place.PROSE and not words("any_change").search(head)
    if words("heralding").search(move.said):
        return False
    is_a_lesson = words("teaching").search(item.head.plain) or words("comparing").search(move.said)
    if is_a_lesson or (move.is_in_an_essay and move.likeliest is EventType.FEATURE_LAUNCH):
        return move.chance < _SURE_OF_AN_ESSAY
    if move.likeliest is not EventType.FEATURE_LAUNCH or words("changed", "added").search(move.said):
        return False
    return move.chance < (_SURE_OF_AN_ESSAY if len(item.sentences) > _LONGEST_NOTICE else _SURE)


def _is_anothers(move: Announcement) -> bool:
    """The post reports what another company did, and the item says nothing that the publisher does."""
    item = move.item
    openings = [*item.sentences[:2], *(above.head for above in item.ancestors)]
    if not any(_ANOTHERS_NEWS.match(each.plain) for each in openings):
        return False
    own_words = (each.plain for each in (item.head, item.news) if not _ANOTHERS_NEWS.match(each.plain))
    # A post that never names its publisher may be calling it by a name that we do not know.
    is_told_apart = any(STAND_IN in each.plain for each in [item, *item.ancestors][-1].sentences)
    return is_told_apart and not any(map(_US.search, own_words))


def _is_a_hosted_product(move: Announcement) -> bool:
    """The changes in another's release, which the post says the company now offers."""
    return any(_TAKEN_UP.search(above.head.plain) for above in move.item.ancestors)
