"""The front page, and the votes on its lines."""

from starlette.responses import RedirectResponse, Response

from rivalog.app import votes
from rivalog.app.views import market
from rivalog.reports import charts
from rivalog.web.pages.context import Context
from rivalog.web.pages.routing import page

_SPANS = {"30": "30 days", "90": "90 days", "365": "A year"}


class Voting:
    """A topic's votes. Lines offer none on a past day, or once their topic is removed."""

    def __init__(self, ctx: Context, topic: str | None) -> None:
        is_open = ctx.can_write and not ctx.is_past and any(each.name == topic for each in ctx.topics)
        self.topic = topic if is_open else None
        self.votes = votes.list_votes(ctx.store, self.topic) if self.topic else []
        self.by_id = {event.id: vote for event, vote in self.votes}


@page("/")
def front(ctx: Context) -> Response:
    store, topic, as_of = ctx.store, ctx.topic.name if ctx.topic else None, ctx.as_of
    everyone = ctx.rivals(ctx.topic)
    if not everyone and not ctx.topics and not ctx.is_past:
        return RedirectResponse("/start", 303)
    paged = ctx.paged(everyone, market.COMPETITORS_A_PAGE)
    names = tuple(paged.items)
    span = ctx.query("days") if ctx.query("days") in _SPANS else "90"
    week, profiles = market.week(store, topic, everyone, as_of), market.profiles(store, names, as_of)
    moves, left_out = market.moves(store, names, as_of, int(span))
    months, counts = market.activity(store, names, as_of)
    tiles = [] if topic else ctx.topics
    return ctx.render(
        "market.html",
        week=week,
        briefing=week.briefings[0] if week.briefings else None,
        voting=Voting(ctx, topic),
        by_topic=[(each, market.week(store, each.name, ctx.names(each), as_of)) for each in tiles],
        paged=paged,
        profiles=profiles,
        last_move=max(filter(None, (profile.latest_event for profile in profiles)), default=None),
        span=span,
        spans=_SPANS,
        timeline=charts.timeline(moves, as_of, {each.id for each in week.moves}, names=names, days=int(span)),
        left_out=left_out,
        heat=charts.heat_map(names, months, counts) if counts else None,
    )


@front.action()
def vote(ctx: Context, on: str, item: str, choice: str) -> Response:
    votes.vote(ctx.store, on, item.split(), choice or None)
    return ctx.back("", to=f"vote-{item.partition(' ')[0]}")
