"""A company's own posts, read into an event for each thing announced. Tutorials and opinion give none.

In a sentence's `plain` text the publisher is always called "Acme" (`STAND_IN`), so the patterns here say so.
"""

import datetime as dt
import re
from collections.abc import Sequence

from rivalog.domain.documents import Document
from rivalog.domain.errors import InputError
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.names import name_key
from rivalog.domain.vocabulary import EventType, ReleaseStage, Role
from rivalog.domain.watchlist import Competitor
from rivalog.language.encoder import Encoder
from rivalog.language.extract.news.article import dated
from rivalog.language.extract.posts import checks, offers, quotes
from rivalog.language.extract.posts.fields import FieldReader
from rivalog.language.extract.posts.moves import Announcement, find_moves
from rivalog.language.extract.posts.post import Item, Place, Post
from rivalog.language.text.dates import stated_day
from rivalog.language.text.mentions import short_name
from rivalog.lexicon import words

_OTHER_SIDE = {"buyer": Role.TARGET, "target": Role.BUYER, "partner": Role.PARTNER}
# A day further back than this belongs to the post's background, not to its news.
_OLDEST_NEWS = dt.timedelta(days=31)
_JOINS = re.compile(r"(?i)(?P<name>.{1,60}?) (?:joins|is joining|has joined) Acme\b")


def read_post(
    document: Document, competitors: Sequence[Competitor], encoder: Encoder
) -> list[CompetitorEvent]:
    """The moves that `document.publisher` announces in it, the main one first."""
    if not document.publisher:
        raise InputError("The document has no publisher. Set it to the company whose own post this is.")
    publisher = _publisher(document.publisher, competitors)
    post = Post(document.title, document.text, publisher.names)
    if not post.title.text:
        return []
    reader = FieldReader(publisher, competitors)
    events: list[CompetitorEvent] = []
    first_told: dict[object, Item] = {}
    jokes = checks.jokes(post, document.published)
    moves = [move for move in find_moves(post, encoder) if move.item not in jokes]
    for move in moves:
        item = move.item
        joiner = _JOINS.match(item.head.plain)
        is_bought = joiner and _watched(joiner["name"], competitors)  # what joins is a company, not a person
        if not (event_type := EventType.ACQUISITION if is_bought else checks.confirmed_type(move)):
            continue
        has_terms = event_type is EventType.PRICING_CHANGE or words("higher_limit").search(item.head.plain)
        if has_terms and (item.parent or len(moves) == 1):  # else the other items give the figures
            quotes.give_the_figure(item)
        event = _event(document, post, move, event_type, reader)
        first = first_told.setdefault(_identity(event), item)
        if first is item or _are_two_bullets(first, item):
            events.append(event)
    ranked = sorted(events, key=lambda event: (event.title != post.title.text, -event.impact_score))
    return [side for event in ranked for side in _both_sides(event, competitors)]


def _event(
    document: Document, post: Post, move: Announcement, event_type: EventType, reader: FieldReader
) -> CompetitorEvent:
    item = move.item
    fields, sources = reader.read(event_type, item)
    fields = offers.read_offer(move, event_type, fields)
    subject = fields.get("subject")
    if fields.get("stage") in (ReleaseStage.PLANNED, ReleaseStage.PREVIEW) and document.published:
        sources += quotes.when_it_comes(item, document.published)
    # Every piece of evidence carries the post's title already.
    quoted = dict.fromkeys([item.news, *(source for source in sources if source is not post.title)])
    return CompetitorEvent(
        competitor=reader.company,
        event_type=event_type,
        title=quotes.title(item, subject),
        description=quotes.description(item, subject),
        confidence=round(0.5 + 0.45 * move.chance, 2),
        evidence=[document.cite(sentence.text) for sentence in quoted],
        **fields,
        **dated(document, _stated_day(item, document.published)),
    )


def _identity(event: CompetitorEvent) -> object:
    """A post may tell one move in its opening, under a heading and again at its close."""
    if event.event_type is EventType.FUNDING:
        return event.event_type
    if event.event_type is EventType.PRICING_CHANGE:
        return event.evidence[0].quote if event.amount is None else (event.amount, event.previous_amount)
    named = event.counterparty if event.event_type is EventType.ACQUISITION else event.subject or event.title
    return event.event_type, event.stage, name_key(named or "")


def _are_two_bullets(one: Item, other: Item) -> bool:
    """One list does not say a thing twice."""
    return one.parent is other.parent and one.head.place is other.head.place is Place.BULLET


def _stated_day(item: Item, published: dt.date | None) -> dt.date | None:
    days = filter(None, (stated_day(each.plain, published) for each in (item.news, item.head)))
    return next((day for day in days if not published or published - day <= _OLDEST_NEWS), None)


def _both_sides(event: CompetitorEvent, competitors: Sequence[Competitor]) -> list[CompetitorEvent]:
    """A deal with another watched company is that company's event too."""
    other = _watched(event.counterparty, competitors) if event.counterparty else None
    if other is None or event.role is None or other.name == event.competitor:
        return [event]
    theirs = {"competitor": other.name, "counterparty": event.competitor, "role": _OTHER_SIDE[event.role]}
    return [event.model_copy(update={"counterparty": other.name}), event.model_copy(update=theirs)]


def _publisher(name: str, competitors: Sequence[Competitor]) -> Competitor:
    """With the names that it is likely to call itself: "Acme" for "Acme Labs" or "acme.com"."""
    known = _watched(name, competitors) or Competitor(name=name[:200])
    return Competitor(name=known.name, aliases=[*known.aliases, *filter(None, [short_name(known.name)])])


def _watched(name: str, competitors: Sequence[Competitor]) -> Competitor | None:
    key = name_key(name)
    by_name = (competitor for competitor in competitors if name_key(competitor.name) == key)
    by_alias = (competitor for competitor in competitors if key in map(name_key, competitor.aliases))
    return next(by_name, None) or next(by_alias, None)
