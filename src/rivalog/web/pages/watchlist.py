"""What is watched for a topic, when, and on whose behalf."""

import datetime as dt

from starlette.responses import RedirectResponse, Response

from rivalog.app import schedules
from rivalog.app.watchlists import SOURCE_KINDS, drop_source, unwatch, watch
from rivalog.domain.errors import InputError, NotFoundError
from rivalog.domain.watchlist import Topic, Watch
from rivalog.web.pages.desk import Desk
from rivalog.web.pages.forms import items_in
from rivalog.web.pages.page import page
from rivalog.web.pages.problems import FieldError
from rivalog.web.pages.voting import Ballot, vote

_LONGEST_RUN = dt.timedelta(hours=1)
_TERMS = ("aliases", "include", "exclude")


@page("/watchlist", present=True)
def watchlist(desk: Desk) -> Response:
    if not desk.topics and desk.request.method == "POST":
        raise NotFoundError("The topic has been removed, so nothing was saved.")
    if not desk.topics:
        return RedirectResponse(desk.url("/start"), 303)
    planned = desk.topic and schedules.get_schedule(desk.store, desk.topic.name)
    return desk.show(
        "watchlist.html",
        topic=desk.topic,
        kinds=list(SOURCE_KINDS.items()),
        schedule=planned,
        ballot=Ballot(desk, desk.topic.name if desk.topic else None),
        is_overdue=planned and dt.datetime.now(dt.UTC) - planned.due_at > _LONGEST_RUN,
    )


watchlist.action(vote)


@watchlist.action
def add_competitor(desk: Desk) -> Response:
    for competitor in desk.items("competitor") or [""]:
        watch(_topic(desk).name, competitor, store=desk.store, trusted=False)
    return desk.back("added")


@watchlist.action
def remove_competitor(desk: Desk) -> Response:
    unwatch(_topic(desk).name, desk.typed("item"), store=desk.store)
    return desk.back("removed")


@watchlist.action
def add_source(desk: Desk) -> Response:
    source = f"{desk.typed('kind')}:{desk.typed('target')}"
    watch(_topic(desk).name, desk.typed("item"), store=desk.store, sources=[source], trusted=False)
    return desk.back("added")


@watchlist.action
def remove_source(desk: Desk) -> Response:
    drop_source(desk.store, _topic(desk).name, _watch(desk), desk.typed("source"))
    return desk.back("removed")


@watchlist.action
def set_terms(desk: Desk) -> Response:
    topic, entry = _topic(desk).name, _watch(desk)
    kept = dict(zip(_TERMS, (entry.competitor.aliases, entry.include, entry.exclude), strict=True))
    # A stored term that holds a comma stays whole.
    typed = {
        name: [
            term for line in desk.lines(name) for term in ([line] if line in kept[name] else items_in(line))
        ]
        for name in _TERMS
    }
    gone = {name: [term for term in kept[name] if term not in typed[name]] for name in _TERMS}
    # With nothing named, `unwatch` would remove the competitor itself.
    if any(gone.values()):
        unwatch(topic, entry.competitor.name, store=desk.store, own=False, **gone)
    aliases, include, exclude = typed.values()
    watch(
        topic,
        entry.competitor.name,
        store=desk.store,
        aliases=aliases,
        include=include,
        exclude=exclude,
        trusted=False,
    )
    return desk.back("saved")


@watchlist.action
def mark_own(desk: Desk) -> Response:
    topic = _topic(desk)
    if desk.typed("own"):
        watch(topic.name, desk.typed("own"), store=desk.store, own=True, trusted=False)
    elif topic.own:
        unwatch(topic.name, topic.own.name, store=desk.store, own=True)
    return desk.back("saved")


@watchlist.action
def describe(desk: Desk) -> Response:
    if not desk.typed("about"):
        raise FieldError("about", "Write a line or two on what you sell, and to whom.")
    watch(_topic(desk).name, store=desk.store, about=desk.typed("about"))
    return desk.back("saved")


@watchlist.action
def schedule(desk: Desk) -> Response:
    hold, discover = bool(desk.typed("needs_approval")), bool(desk.typed("discover"))
    schedules.set_schedule(
        desk.store, _topic(desk).name, desk.typed("when"), needs_approval=hold, discover=discover
    )
    return desk.back("saved")


@watchlist.action
def unschedule(desk: Desk) -> Response:
    schedules.remove_schedule(desk.store, _topic(desk).name)
    return desk.back("removed")


@watchlist.action
def remove_topic(desk: Desk) -> Response:
    unwatch(_topic(desk).name, store=desk.store)
    return desk.go("/watchlist" if len(desk.topics) > 1 else "/start", topic=None, done="removed")


def _topic(desk: Desk) -> Topic:
    if desk.topic is None:
        raise InputError("Choose a topic first.")
    return desk.topic


def _watch(desk: Desk) -> Watch:
    for entry in _topic(desk).watches:
        if entry.competitor.name == desk.typed("item"):
            return entry
    raise InputError(f"{desk.typed('item')} is no longer watched for this topic.")
