"""Is everything in order?"""

from typing import Annotated

import typer

from rivalog.app.settings import load_settings, open_store
from rivalog.cli import options
from rivalog.cli.options import command
from rivalog.cli.output import show, show_json, table

commands = typer.Typer()


@command(commands, "Set-up", "doctor")
def doctor(
    compact: Annotated[
        bool, typer.Option("--compact", help="Also rewrite the store, leaving no trace of what was erased.")
    ] = False,
    as_of: options.AsOf = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Check the store, the encoder, the sources and the model, and rebuild indexes that differ from the log.

    The exit status is 1 only when the store itself is unsound.
    """
    from rivalog.app.doctor import check_model, check_up

    settings = load_settings()
    with open_store(db, settings) as store:
        checks = [*check_up(store, store.clock(as_of), compact=compact), check_model(settings)]
    if json:
        show_json(checks)
    else:
        show(table([], (("ok" if check.ok else "PROBLEM", check.name, check.detail) for check in checks)))
    if any(check.unsound for check in checks):
        raise typer.Exit(1)
