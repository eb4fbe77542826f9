"""What the two indexes hold for an event, and what the models read of a passage."""

from rivalog.domain import wording
from rivalog.domain.base import one_line
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.passages import Passage
from rivalog.domain.vocabulary import Direction, EventType, Status
from rivalog.language.text.words import without_names

_OPENING = 200
_DIRECTED: dict[tuple[EventType, Direction | None], str] = {
    (EventType.PRICING_CHANGE, Direction.UP): "price increase",
    (EventType.PRICING_CHANGE, Direction.DOWN): "price cut",
    (EventType.HIRING, Direction.UP): "hiring",
    (EventType.HIRING, Direction.DOWN): "staff departure",
}


def meaning_text(event: CompetitorEvent) -> str:
    """The title, naming the competitor, and the description's opening. More would blur the vector."""
    named = event.competitor.casefold() in event.title.casefold()
    title = event.title if named else f"{event.competitor}: {event.title}"
    opening = event.description[:_OPENING]
    return f"{title}. {opening}" if opening and opening not in title else title


def keyword_text(event: CompetitorEvent) -> str:
    """Names, title, words for the typed fields, then the description."""
    parts = (
        event.competitor,
        event.title,
        event.counterparty,
        event.subject,
        kind_words(event.event_type, event.direction),
        event.subtype and event.subtype.replace("_", " "),
        event.status is Status.RUMOURED and "rumour",
        event.amount is not None and wording.figure(event.amount, event.currency),
        event.description,
    )
    return "\n".join(part for part in parts if part)


def passage_text(passage: Passage) -> str:
    """For the reranker. A passage often leaves its subject to the title or the heading."""
    above = [part for part in (passage.title, *passage.headings[-2:]) if part not in passage.quote]
    whose = f"{passage.competitor}: " if passage.competitor else ""
    return whose + ". ".join([*above, one_line(passage.quote)])


def passage_meaning(passage: Passage) -> str:
    """For the encoder, which reads only so far: a long passage can do without its title.

    The competitor's name is left out, since it would make all its passages look alike.
    """
    parts = [part for part in passage.headings[-1:] if part not in passage.quote] + [one_line(passage.quote)]
    parts += [passage.title] if passage.title not in passage.quote else []
    return without_names(". ".join(parts), [passage.competitor] if passage.competitor else [])


def kind_words(event_type: EventType, direction: Direction | None = None) -> str:
    """What the keyword index holds for every event of this type and direction."""
    return _DIRECTED.get((event_type, direction), event_type.replace("_", " "))
