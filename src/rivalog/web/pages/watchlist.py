"""What is watched for a topic, when, and on whose behalf."""

import datetime as dt
from typing import Any

from starlette.responses import RedirectResponse, Response

from rivalog import InputError, NotFoundError
from rivalog.app import schedules
from rivalog.app.watchlists import SOURCE_KINDS, drop_source, unwatch, watch
from rivalog.domain.watchlist import Topic, Watch
from rivalog.web.pages.context import Context
from rivalog.web.pages.forms import FieldError, items_in
from rivalog.web.pages.market import Voting, vote
from rivalog.web.pages.routing import page

_LONGEST_RUN = dt.timedelta(hours=1)


@page("/watchlist", present=True)
def watchlist(ctx: Context) -> Response:
    if not ctx.topics and ctx.request.method == "POST":
        raise NotFoundError("The topic has been removed, so nothing was saved.")
    if not ctx.topics:
        return RedirectResponse(ctx.url("/start"), 303)
    planned = ctx.topic and schedules.get_schedule(ctx.store, ctx.topic.name)
    return ctx.render(
        "watchlist.html",
        topic=ctx.topic,
        kinds=list(SOURCE_KINDS.items()),
        schedule=planned,
        voting=Voting(ctx, ctx.topic.name if ctx.topic else None),
        is_overdue=planned and dt.datetime.now(dt.UTC) - planned.due_at > _LONGEST_RUN,
    )


watchlist.action()(vote)


@watchlist.action("added")
def add_competitor(ctx: Context) -> None:
    for competitor in ctx.items("competitor") or [""]:
        _watch(ctx, competitor)


@watchlist.action("removed")
def remove_competitor(ctx: Context, item: str) -> None:
    unwatch(_topic(ctx).name, item, store=ctx.store)


@watchlist.action("added")
def add_source(ctx: Context, item: str, kind: str, target: str) -> None:
    _watch(ctx, item, sources=[f"{kind}:{target}"])


@watchlist.action("removed")
def remove_source(ctx: Context, item: str, source: str) -> None:
    drop_source(ctx.store, _topic(ctx).name, _entry(ctx, item), source)


@watchlist.action("saved")
def set_terms(ctx: Context, item: str) -> None:
    entry = _entry(ctx, item)
    stored = {"aliases": entry.competitor.aliases, "include": entry.include, "exclude": entry.exclude}
    # A stored term that holds a comma stays whole.
    typed = {
        name: [term for line in ctx.lines(name) for term in ([line] if line in terms else items_in(line))]
        for name, terms in stored.items()
    }
    gone = {name: [term for term in terms if term not in typed[name]] for name, terms in stored.items()}
    # With nothing named, `unwatch` would remove the competitor itself.
    if any(gone.values()):
        unwatch(_topic(ctx).name, item, store=ctx.store, own=False, **gone)
    _watch(ctx, item, **typed)


@watchlist.action("saved")
def mark_own(ctx: Context, own: str) -> None:
    if own:
        _watch(ctx, own, own=True)
    elif former := _topic(ctx).own:
        unwatch(_topic(ctx).name, former.name, store=ctx.store, own=True)


@watchlist.action("saved")
def describe(ctx: Context, about: str) -> None:
    if not about:
        raise FieldError("about", "Write a line or two on what you sell, and to whom.")
    _watch(ctx, None, about=about)


@watchlist.action("saved")
def schedule(ctx: Context, when: str, needs_approval: str, discover: str) -> None:
    topic, hold = _topic(ctx).name, bool(needs_approval)
    schedules.set_schedule(ctx.store, topic, when, needs_approval=hold, discover=bool(discover))


@watchlist.action("removed")
def unschedule(ctx: Context) -> None:
    schedules.remove_schedule(ctx.store, _topic(ctx).name)


@watchlist.action()
def remove_topic(ctx: Context) -> Response:
    unwatch(_topic(ctx).name, store=ctx.store)
    return ctx.redirect("/watchlist" if len(ctx.topics) > 1 else "/start", topic=None, done="removed")


def _watch(ctx: Context, competitor: str | None, **parts: Any) -> None:
    watch(_topic(ctx).name, competitor, store=ctx.store, trusted=False, **parts)


def _topic(ctx: Context) -> Topic:
    if ctx.topic is None:
        raise InputError("Choose a topic first.")
    return ctx.topic


def _entry(ctx: Context, name: str) -> Watch:
    for entry in _topic(ctx).watches:
        if entry.competitor.name == name:
            return entry
    raise InputError(f"{name} is no longer watched for this topic.")
