"""Topics, their watchlists and the health of their sources."""

from typing import Annotated

from fastapi import Query
from pydantic import Field

from rivalog.app import watchlists
from rivalog.domain.base import Line, Text
from rivalog.domain.events import Name
from rivalog.domain.watchlist import SourceHealth, Topic
from rivalog.web.api.parameters import AnyTopic, AsOf, Body, Page, Window
from rivalog.web.api.routing import subject
from rivalog.web.context import Store

router = subject("topics")
Address = Annotated[Line, Field(min_length=1, max_length=4_000)]
Repeated = Annotated[list[Line] | None, Query(max_length=100)]


class NewTopic(Body):
    name: Name
    about: Text = Field("", max_length=10_000, description="What it covers, and who we are in it.")


class NewWatch(Body):
    topic: Name
    competitor: Address = Field(description="A name or a site.")
    sources: list[Address] = Field([], max_length=100, description="Each is KIND:TARGET.")
    aliases: list[Name] = Field([], max_length=100)
    include: list[Name] = Field([], max_length=100, description="Brief only on moves with such a term.")
    exclude: list[Name] = Field([], max_length=100, description="Leave out moves with such a term or type.")
    own: bool = Field(False, description="It is our own company: the point of comparison, and never a rival.")


@router.get("/topics")
def list_topics(store: Store, window: Window) -> Page[Topic]:
    return window.of(watchlists.topics(store))


@router.post("/topics")
def add_topic(store: Store, topic: NewTopic) -> Topic:
    """Start a topic, or replace the description of one that is there."""
    return watchlists.watch(topic.name, store=store, about=topic.about, trusted=False)


@router.get("/topics/{topic:path}")
def get_topic(store: Store, topic: Line) -> Topic:
    return watchlists.topic(store, topic)


@router.delete("/topics/{topic:path}", status_code=204)
def remove_topic(store: Store, topic: Line) -> None:
    """Its events and briefings stay."""
    watchlists.unwatch(topic, store=store)


@router.post("/watches")
def watch(store: Store, watch: NewWatch) -> Topic:
    """Add a competitor to a topic, or more to one already there. Only public addresses will be read."""
    return watchlists.watch(**dict(watch), store=store, trusted=False)


@router.delete("/watches", status_code=204)
def unwatch(
    store: Store,
    topic: Line,
    competitor: Line,
    sources: Repeated = None,
    aliases: Repeated = None,
    include: Repeated = None,
    exclude: Repeated = None,
    own: bool = False,
) -> None:
    """Remove the parts named; with none, the competitor. Its events stay."""
    parts = {"sources": sources, "aliases": aliases, "include": include, "exclude": exclude}
    given = {name: some or [] for name, some in parts.items()}
    watchlists.unwatch(topic, competitor, store=store, own=own, **given)


@router.get("/sources")
def list_sources(store: Store, as_of: AsOf, window: Window, topic: AnyTopic = None) -> Page[SourceHealth]:
    """When each source was last read, and what went wrong."""
    return window.of(watchlists.source_health(store, as_of, topic))
