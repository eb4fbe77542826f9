"""Where briefings and alerts go, and what has been sent."""

import threading
from typing import Any

from starlette.background import BackgroundTask
from starlette.responses import Response

from rivalog.app import delivery
from rivalog.web.pages.context import Context
from rivalog.web.pages.forms import FieldError
from rivalog.web.pages.routing import page

_SHOWN = 30
_WAIT_SECONDS = 4


def send_after_commit(ctx: Context) -> None:
    """The next page says how it went, unless a channel is too slow to wait for."""

    def send(reply: Response) -> None:
        sender = threading.Thread(target=delivery.send_due, args=(ctx.store, ctx.settings), daemon=True)
        sender.start()
        sender.join(_WAIT_SECONDS)
        reply.background = BackgroundTask(sender.join)

    ctx.after_commit = send


@page("/delivery", present=True)
def channels(ctx: Context) -> Response:
    latest = delivery.list_deliveries(ctx.store, limit=_SHOWN)
    given_up = delivery.list_deliveries(ctx.store, status="failed", limit=_SHOWN)
    return ctx.render(
        "delivery.html",
        channels=delivery.list_channels(ctx.store),
        rules=delivery.list_rules(ctx.store),
        deliveries=[*given_up, *(each for each in latest if each.status != "failed")],
        names=ctx.names(None),
    )


@channels.action("added")
def add_channel(ctx: Context, name: str, address: str) -> None:
    delivery.add_channel(ctx.store, name, address, ctx.settings, **_channel_options(ctx))


@channels.action("saved")
def edit_channel(ctx: Context, item: str, address: str) -> None:
    delivery.add_channel(ctx.store, item, address, ctx.settings, **_channel_options(ctx), replace=True)
    send_after_commit(ctx)


def _channel_options(ctx: Context) -> dict[str, Any]:
    return {"topics": ctx.lines("topics"), "briefings": bool(ctx.field("briefings"))}


@channels.action("sent", slow=True)
def test_channel(ctx: Context, item: str) -> None:
    delivery.send_test(ctx.store, item, ctx.settings)


@channels.action("removed")
def remove_channel(ctx: Context, item: str) -> None:
    delivery.remove_channel(ctx.store, item)


@channels.action("added")
def add_rule(ctx: Context, channel: str, competitor: str, min_impact: str, rumours: str) -> None:
    try:
        least = float(min_impact or 0)
    except ValueError:
        raise FieldError("min_impact", "The least impact must be a number from 0 to 10.") from None
    types = ctx.lines("event_types")
    delivery.add_rule(
        ctx.store, channel, competitor=competitor, event_types=types, min_impact=least, rumours=bool(rumours)
    )


@channels.action("removed")
def remove_rule(ctx: Context) -> None:
    delivery.remove_rule(ctx.store, ctx.number("item"))


@channels.action("queued")
def retry(ctx: Context) -> None:
    delivery.retry_delivery(ctx.store, ctx.number("item"))
    send_after_commit(ctx)
