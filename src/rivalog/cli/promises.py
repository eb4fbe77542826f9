"""What competitors said was coming."""

import typer

from rivalog.app.settings import open_store
from rivalog.cli import options
from rivalog.cli.options import command
from rivalog.cli.output import show, show_json, table, tell

commands = typer.Typer()


@command(commands, "Battlecards", "promises", "promises Pinecone")
def promises(
    competitor: options.AnyCompetitor = None,
    as_of: options.AsOf = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """What each competitor said was coming, and whether it came."""
    from rivalog.app import competitors
    from rivalog.domain.promises import record
    from rivalog.reports.terminal import heading

    with open_store(db) as store:
        found = competitors.promises(store, competitor, as_of)
    if json:
        show_json(found)
        return
    if not found:
        tell("Nothing that was read announces a plan or a preview.")
    for name in dict.fromkeys(promise.competitor for promise in found):
        own = [promise for promise in found if promise.competitor == name]
        rows = ((promise.status, promise.subject, promise.summary) for promise in own)
        show(heading(name, record(own)), table([], rows, wrapping=(1, 2)))
