"""What is watched: topics, their competitors, the sources read for each, and which events are on topic."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, Self

from pydantic import Field, SecretStr, model_validator

from rivalog.domain.addresses import split_address
from rivalog.domain.base import Day, Line, Model, Redacted, Text
from rivalog.domain.events import CompetitorEvent, Name
from rivalog.domain.vocabulary import Direction, EventType, LenientEnum, Role, Subtype
from rivalog.lexicon import ENTRIES

STALE_FEED = "looks stale: its newest post is of"
"""How a reading's remark on a stale feed starts. The day follows."""
EMPTY_FEED = "lists no posts at all, so the news may be elsewhere"
NEWS_DAYS = 30
"""At a first look, an older move is history."""
READ_IN_PART = "read only in part:"
"""What stands before the gaps in a reading's detail."""


class Competitor(Model):
    name: Name
    aliases: list[Name] = Field(default_factory=list)
    """Other names and product names that stand for the company."""

    @property
    def names(self) -> list[str]:
        return [self.name, *self.aliases]


class Source(Model):
    kind: Line
    target: Annotated[Line, Field(max_length=2_000)]
    """An address, or what the kind takes in its place: a board's token, a repository, a query.

    A login or key that it is given with moves to `secret`, so it may be shown anywhere.
    """
    secret: SecretStr | None = Field(default=None, exclude=True)
    """The whole address, if there is more to it. Only the store and the fetcher read it."""
    trusted: bool = False
    """The operator typed it, so its host may be a private one."""
    reason: Redacted = ""
    """Why discovery chose it. Empty for a source that a person named."""

    @model_validator(mode="after")
    def _set_the_secret_apart(self) -> Self:
        shown, _, _ = split_address(self.target, wary=True)
        if shown != self.target:
            self.__dict__.update(target=shown, secret=SecretStr(self.target))
        return self

    def as_fetched(self) -> str:
        return self.secret.get_secret_value() if self.secret else self.target

    def __str__(self) -> str:
        return f"{self.kind}:{self.target}"


class Watch(Model):
    competitor: Competitor
    sources: list[Source] = Field(default_factory=list)
    include: list[Line] = Field(default_factory=list)
    exclude: list[Line] = Field(default_factory=list)
    own: bool = False
    """It is the user's own company: the point of comparison, and never a rival."""


class Topic(Model):
    name: Name
    about: Text = ""
    """What the topic covers, and who we are in it."""
    watches: list[Watch] = Field(default_factory=list)

    @property
    def competitors(self) -> list[Competitor]:
        """All that are read, the user's own company included."""
        return [watch.competitor for watch in self.watches]

    @property
    def rivals(self) -> list[Competitor]:
        return [watch.competitor for watch in self.watches if not watch.own]

    @property
    def own(self) -> Competitor | None:
        return next((watch.competitor for watch in self.watches if watch.own), None)


class Health(LenientEnum):
    OK = "ok"
    UNCHANGED = "unchanged"
    FAILED = "failed"


class SourceReport(Model):
    """How one reading of one source went."""

    competitor: Line
    kind: Line
    url: Redacted
    status: Health
    detail: Redacted = ""


class SourceHealth(Model):
    """A watched source, and how reading it has gone."""

    topic: str
    competitor: str
    kind: str
    target: str
    reason: str
    status: Health | None
    """None until it has been tried."""
    detail: str
    last_tried: Day | None
    last_read: Day | None
    failures: int
    """In a row, up to the last try."""

    @property
    def has_warning(self) -> bool:
        """It answered, but gave less than it should."""
        return any(sign in self.detail for sign in (READ_IN_PART, STALE_FEED, EMPTY_FEED))


class Observation(Model):
    """What a page that only shows the present (prices, open roles) said on one day."""

    day: Day
    data: dict[str, Any]


class Coverage(Model):
    """Days, both ends included, for which a source was read without a gap."""

    source: str
    event_types: frozenset[EventType]
    """The types of move that the source can show."""
    first: Day
    last: Day


def by_terms(event: CompetitorEvent, watch: Watch) -> bool | None:
    """On topic, off topic, or None when that is left to the event's meaning."""
    if _mentions(event, watch.exclude):
        return False
    if concerns_whole_company(event):
        return True
    return _mentions(event, watch.include) if watch.include else None


def concerns_whole_company(event: CompetitorEvent) -> bool:
    """Money, layoffs and being bought change a rival in every market it is in."""
    return event.event_type is EventType.FUNDING or _is_layoff(event) or event.role == Role.TARGET


def _is_layoff(event: CompetitorEvent) -> bool:
    falling = event.event_type is EventType.HIRING and event.direction is Direction.DOWN
    return event.subtype == Subtype.LAYOFF or (falling and event.subtype is None)


def _mentions(event: CompetitorEvent, terms: Iterable[str]) -> bool:
    """Whole words in either number. A term may also name a type or a subtype."""
    implied = ENTRIES["layoff"].terms if _is_layoff(event) else ()
    typed = " ".join([event.event_type, event.subtype or "", *implied])
    quotes = (item.quote for item in event.evidence)
    text = _stems(" . ".join([event.title, event.description, event.subject or "", typed, *quotes]))
    return any(_stems(term) in text for term in terms if term.strip())


def _stems(text: str) -> str:
    words = re.findall(r"[^\W_]+[+#]*", text.casefold())
    return f" {' '.join(re.sub(r'(?<=...)(?:ies|es|s|e|y)$', '', word) for word in words)} "
