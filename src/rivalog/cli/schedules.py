"""Schedules and the worker."""

import logging
from typing import Annotated

from typer import Argument, Option

from rivalog import app
from rivalog.app.settings import load_settings
from rivalog.cli import options as opt
from rivalog.cli import output as out
from rivalog.cli.options import Store
from rivalog.domain.errors import InputError
from rivalog.domain.schedule import Recurrence

commands = opt.Commands()


@commands.add(
    'schedule "vector databases" "Mondays 08:00, Europe/Berlin"',
    'schedule "vector databases" "weekdays 7am" --needs-approval',
    'schedule "vector databases" --remove',
)
def schedule(
    store: Store,
    topic: opt.AnyTopic = None,
    when: Annotated[str | None, Argument(help="Days, a time and a zone (default: UTC).")] = None,
    needs_approval: Annotated[bool | None, Option(help="Deliver only once approved.")] = None,
    discover: Annotated[bool | None, Option(help="As for `brief`.")] = None,
    remove: Annotated[bool, Option("--remove", help="Stop briefing it.")] = False,
) -> None:
    """Set, remove or list schedules. `rivalog worker` runs them. An option left out keeps its value."""
    is_changed = bool(when) or (needs_approval, discover) != (None, None)
    name = topic and app.watchlists.topic(store, topic).name
    before = name and app.schedules.get_schedule(store, name)
    when = when or (before.recurrence if before and is_changed else None)
    if (remove and not name) or (is_changed and not when):
        raise InputError('Name the topic and its times: rivalog schedule TOPIC "Mondays 08:00, UTC+2"')
    if name and remove:
        app.schedules.remove_schedule(store, name)
    elif name and when:
        app.schedules.set_schedule(store, name, when, needs_approval=needs_approval, discover=discover)
        out.tell("Scheduled. It runs while `rivalog worker` does.")
        if not any(each.takes_briefings_on(name) for each in app.delivery.list_channels(store)):
            out.tell("No channel takes this topic's briefings, so nobody is sent them: rivalog channels add")
    listed = [each for each in app.schedules.list_schedules(store) if name in (None, each.topic)]
    rows = (
        (
            each.topic,
            f"{each.recurrence}, after approval" if each.needs_approval else each.recurrence,
            f"{each.due_at.astimezone(Recurrence.parse(each.recurrence).zone):%Y-%m-%d %H:%M}",
            each.last_outcome,
        )
        for each in listed
    )
    hint = "Removed." if remove else "Nothing is scheduled."
    out.show_list(listed, ["topic", "when", "next run", "last run"], rows, hint, wrapping=(1, -1))


@commands.add("worker", "worker --once", "worker --db postgresql://intel@db.internal/intel", json=False)
def worker(
    store: Store,
    once: Annotated[bool, Option("--once", help="Do what is due and stop, as from cron.")] = False,
    poll: Annotated[float, Option(metavar="SECONDS", min=0.1, max=60, help="How often to look.")] = 10,
) -> None:
    """Run scheduled briefings, and send briefings and alerts."""
    from rivalog.jobs.worker import Worker

    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    logging.getLogger("rivalog").addHandler(handler)
    logging.getLogger("rivalog.worker").setLevel(logging.INFO)
    if not once:
        out.tell(f"Working on {app.settings.label_of(store)}. Stop with Ctrl-C.")
    worker = Worker(store, load_settings(), poll, once)
    if url := app.settings.postgres_url_of(store):
        from rivalog.jobs.postgres import run_from_queue

        run_from_queue(worker, url)
    else:
        worker.run()
