"""Channels, alerts, sending, and the Atom feed."""

import sys
from collections.abc import Sequence
from typing import Annotated

from typer import Argument, Option

from rivalog import app
from rivalog.app.settings import load_settings
from rivalog.cli import options as opt
from rivalog.cli import output as out
from rivalog.cli.options import Store
from rivalog.domain import wording
from rivalog.domain.alerts import Delivery
from rivalog.domain.errors import RivalogError

commands = opt.Commands()
channels = commands.subgroup("channels", "Where briefings and alerts go: Slack, Teams, e-mail, webhooks.")
alerts = commands.subgroup("alerts", "Rules for which moves are sent as soon as they are found.")
_COLUMNS = ["n", "queued", "channel", "what", "status", "detail"]
_ADDRESS = "An e-mail address, a webhook or an Apprise URL; env:NAME to read it when sending; - for stdin."

ChannelName = Annotated[str, Argument(metavar="CHANNEL", help="Its name.")]


@channels.add(
    'channels add team https://hooks.slack.com/services/T0/B0/SECRET --topic "vector databases"',
    "channels add boss boss@firm.example",
    "channels add team --replace --alerts-only",
    name="add",
)
def add_channel(
    store: Store,
    name: Annotated[str, Argument(help="Any short name.")],
    url: Annotated[str | None, Argument(help=_ADDRESS)] = None,
    topic: Annotated[
        opt.Strings, Option("--topic", metavar="TOPIC", help="Only this topic's briefings. Default: all.")
    ] = None,
    all_topics: Annotated[bool, Option("--all-topics", help="Lift an earlier --topic.")] = False,
    alerts_only: Annotated[
        bool | None, Option("--alerts-only/--briefings", help="Send it no briefings.")
    ] = None,
    replace: Annotated[
        bool, Option("--replace", help="Change the channel of that name, in only what is given.")
    ] = False,
) -> None:
    """Add a channel, or change one."""
    channel = app.delivery.add_channel(
        store,
        name,
        sys.stdin.readline() if url == "-" else url,
        load_settings(),
        topics=topic or ([] if all_topics else None),
        briefings=None if alerts_only is None else not alerts_only,
        trusted=True,
        replace=replace,
    )
    text = f"{channel.name} ({channel.service}) takes {channel.takes}. `rivalog channels test` tries it."
    out.show_done(channel, text, out.tell)


@channels.add("channels list", name="list")
def list_channels(store: Store) -> None:
    """List the channels. Their addresses are never shown."""
    kept = app.delivery.list_channels(store)
    rows = ((c.name, c.service, (", ".join(c.topics) or "all") if c.briefings else "none") for c in kept)
    hint = "There is no channel yet. Add one with `rivalog channels add NAME URL`."
    out.show_list(kept, ["name", "service", "briefings"], rows, hint)


@channels.add("channels test team", name="test", json=False)
def try_channel(store: Store, name: ChannelName) -> None:
    """Send a short message now."""
    app.delivery.send_test(store, name, load_settings())
    out.tell(f"{name} accepted the message.")


@channels.add("channels remove team", name="remove", json=False)
def remove_channel(store: Store, name: ChannelName) -> None:
    """Remove a channel, with its alert rules."""
    app.delivery.remove_channel(store, name)
    out.tell(f"Removed {name}. `rivalog undo` puts it back.")


@alerts.add(
    "alerts add team --min-impact 7",
    "alerts add team --competitor Pinecone --type pricing_change",
    name="add",
)
def add_rule(
    store: Store,
    channel: ChannelName,
    competitor: Annotated[str | None, opt.competitor_option("Default: anyone.")] = None,
    types: Annotated[
        opt.Strings, Option("--type", metavar="TYPE", help="Repeat it for several. Default: any.")
    ] = None,
    min_impact: Annotated[float, Option(metavar="SCORE", help="From 0 to 10.")] = 0,
    rumours: Annotated[bool, Option("--rumours", help="Alert on unconfirmed reports too.")] = False,
) -> None:
    """Alert a channel to matching moves from now on."""
    rule = app.delivery.add_rule(
        store, channel, competitor=competitor, event_types=types or [], min_impact=min_impact, rumours=rumours
    )
    text = f"Rule {rule.id}: {rule.channel} will hear of {rule} while `rivalog worker` runs."
    out.show_done(rule, text, out.tell)


@alerts.add("alerts list", name="list")
def list_rules(store: Store) -> None:
    """List the alert rules."""
    rules = app.delivery.list_rules(store)
    hint = "There is no alert rule yet. Add one with `rivalog alerts add CHANNEL --min-impact 7`."
    out.show_list(rules, ["rule", "channel", "alerts on"], ((r.id, r.channel, r) for r in rules), hint)


@alerts.add("alerts remove 2", name="remove", json=False)
def remove_rule(store: Store, rule: Annotated[int, Argument(help="Its number.")]) -> None:
    """Remove an alert rule."""
    app.delivery.remove_rule(store, rule)
    out.tell(f"Removed rule {rule}. `rivalog undo` puts it back.")


@commands.add("send", 'send "vector databases"', "send --retry 12")
def send(
    store: Store,
    which: Annotated[str | None, opt.topic_argument("Queue this briefing first.", "ID_OR_TOPIC")] = None,
    retry: Annotated[list[int] | None, Option(metavar="N", help="Try this one again now.")] = None,
) -> None:
    """Send what is due: queued briefings, new alerts and retries."""
    settings = load_settings()
    if which:
        briefing = app.review.review_of(store, app.archive.find(store, which).id).briefing
        briefing = app.delivery.after_run(store, briefing, hold=False)
        app.delivery.retry_failed(store, briefing_id=briefing.id)
        if app.review.review_of(store, briefing.id).held:
            out.tell(f"It is held. Read it with `rivalog review show {briefing.id}`, and approve it.")
    for number in retry or []:
        app.delivery.retry_delivery(store, number)
    tried = app.delivery.send_due(store, settings)
    waiting = app.delivery.list_deliveries(store, status="pending")
    _tell_of([each for each in waiting if each.id not in {other.id for other in tried}])
    if not (tried or waiting):
        out.tell(
            "Nothing was due. `rivalog deliveries` shows what has gone, and `rivalog channels list` where."
        )
    report_sending(tried)


@commands.add("deliveries", "deliveries --failed")
def deliveries(
    store: Store,
    failed: Annotated[bool, Option("--failed", help="Only those that were given up.")] = False,
    limit: opt.Newest = 50,
) -> None:
    """Show what was sent, what is waiting and what was given up, newest first."""
    found = app.delivery.list_deliveries(store, status="failed" if failed else None, limit=limit)
    if failed:
        _tell_of(app.delivery.list_deliveries(store, status="pending"))
    hint = "Nothing has been given up." if failed else "Nothing has been queued yet."
    out.show_list(found, _COLUMNS, map(_row, found), hint)


@commands.add('feed "vector databases" --output moves.xml', "feed --type pricing_change", json=False)
def feed(
    store: Store,
    topic: opt.AnyTopic = None,
    competitor: opt.OnlyCompetitor = None,
    event_type: opt.Type = None,
    limit: opt.Newest = 50,
    output: opt.Output = None,
    as_of: opt.AsOf = None,
) -> None:
    """Write the newest events as an Atom feed."""
    atom = app.delivery.atom_feed(
        store, topic=topic, competitor=competitor, event_type=event_type, as_of=as_of, limit=limit
    )
    out.write_file(output, atom) if output else out.write_bytes(atom)


def report_sending(tried: Sequence[Delivery]) -> None:
    out.show_list(tried, _COLUMNS, map(_row, tried))
    if unsent := [each for each in tried if each.status in ("pending", "failed")]:
        names = wording.listed(dict.fromkeys(each.channel for each in unsent))
        again = " ".join(f"--retry {each.id}" for each in unsent)
        raise RivalogError(f"Sending to {names} failed. Once that is mended, run `rivalog send {again}`.")


def _tell_of(waiting: Sequence[Delivery]) -> None:
    for each in waiting:
        retry = f"`rivalog send --retry {each.id}` sends it now."
        out.tell(f"Message {each.id} to {each.channel} is pending. {_detail(each)} {retry}")


def _detail(each: Delivery) -> str:
    if each.due_at and each.attempts:
        return f"{each.detail} Next try at {each.due_at.astimezone():%Y-%m-%d %H:%M}."
    return each.detail


def _row(each: Delivery) -> tuple[object, ...]:
    moves = wording.counted(len(each.event_ids), "move")
    what = f"briefing {each.briefing_id}" if each.briefing_id else f"alert on {moves}"
    queued = f"{each.queued_at.astimezone():%Y-%m-%d %H:%M}"
    return each.id, queued, each.channel, what, each.standing, _detail(each)
