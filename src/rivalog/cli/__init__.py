"""The command line. Only the module of the command that was typed is loaded."""

import gc
import os
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from rivalog.domain.errors import InputError, RivalogError

# What `rivalog --help` shows: each section's title, the module that has its commands, and their summaries.
SECTIONS = {
    ("Briefings", "briefings"): {
        "brief": "Research a topic and write its briefing.",
        "briefings": "List the stored briefings, newest first.",
        "show": "Show a stored briefing again.",
        "report": "A period in review, as a deck, a document or a page.",
        "runs": "List the runs, or show one's audit trail.",
    },
    ("Watchlists", "watchlists"): {
        "watch": "Edit or list a watchlist.",
        "sources": "Show each source's health.",
        "undo": "Put back something removed in the last week.",
    },
    ("Memory", "memory"): {
        "history": "List exactly the events that match, newest first.",
        "search": "Find events by meaning and keywords, best first.",
        "profile": "Show a competitor at a glance.",
        "pricing": "Show a competitor's plans, and how they have changed.",
        "add": "Read one article or note into memory.",
        "reread": "Read a topic's stored posts again.",
        "ask": "Answer a question, with citations.",
    },
    ("Strategy and predictions", "predictions"): {
        "strategy": "Show what a competitor is up to, period by period.",
        "compare": "Set competitors side by side.",
        "predictions": "List predictions, with their track record.",
        "predict": "Record a prediction of your own.",
        "settle": "Overrule a prediction's grade.",
        "backtest": "Score forecasts against the store's history.",
    },
    ("Battlecards", "battlecards"): {
        "battlecard": "One page on a competitor, for a sales call.",
        "line": "Pin, hide or reword a line of a battlecard.",
        "notes": "Your own wins, losses and objections.",
        "dossier": "What a competitor sells, at what price and to whom.",
        "promises": "What competitors said was coming, and whether it came.",
        "matrix": "Who has what, since when and on which plan.",
        "overrule": "Set a cell of the matrix by hand.",
    },
    ("Repair", "repairs"): {
        "event": "Show, correct, retract, merge or split an event.",
        "competitors": "List, rename or merge competitors.",
        "forget": "Erase a competitor for good.",
    },
    ("Review", "review"): {"review": "Dismiss, correct or comment before a briefing goes out."},
    ("Delivery", "delivery"): {
        "channels": "Where briefings and alerts go.",
        "alerts": "Rules for which moves are sent at once.",
        "send": "Send what is due.",
        "deliveries": "Show what was sent, what waits and what was given up.",
        "feed": "Write the newest events as an Atom feed.",
    },
    ("Schedules", "schedules"): {
        "schedule": "Set, remove or list schedules.",
        "worker": "Run scheduled briefings, and send briefings and alerts.",
    },
    ("In and out", "transfer"): {
        "import": "Read events from a file, or a memory folder.",
        "export": "Write events to a file, or a memory folder.",
        "backup": "Write the whole store to one private file.",
        "restore": "Fill an empty store from a backup.",
    },
    ("Serving", "serving"): {
        "serve": "Serve the web app and the REST API.",
        "mcp": "Serve memory to an MCP client.",
        "tokens": "Create, list or revoke access tokens.",
    },
    ("Set-up", "setup"): {
        "demo": "Watch eight weeks of an invented market.",
        "doctor": "Check the store, the models and the sources.",
    },
}


def load_commands(module: str) -> dict[str, Any]:
    return dict(typer.main.get_group(import_module(f"rivalog.cli.{module}").commands).commands)


class _LazyGroup(TyperGroup):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        # Placeholders, for completion and for "did you mean".
        for summaries in SECTIONS.values():
            self.commands.update({name: TyperCommand(name, help=text) for name, text in summaries.items()})

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        for (_, module), summaries in SECTIONS.items():
            if args[0] in summaries:
                self.commands.update(load_commands(module))
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for (title, _), summaries in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), text) for name, text in summaries.items()])


app = typer.Typer(
    name="rivalog",
    cls=_LazyGroup,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # Typer's boxed help takes longer to load than all else in `rivalog --help`
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog='Start with: rivalog demo\n\nThen: rivalog brief "vector databases" Pinecone qdrant.tech',
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"rivalog {version('rivalog')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Competitive intelligence that remembers: typed events, cited briefings, graded predictions."""


def main() -> None:
    # What is imported stays for good. Sweeping it, as it loads and at exit, is a quarter of a short command.
    gc.set_threshold(300_000)
    for stream in (sys.stdout, sys.stderr):
        # A terminal that cannot show a character must not cost the reader the briefing.
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        app(prog_name="rivalog")
    except RivalogError as error:
        from rivalog.cli.output import tell

        tell(f"Error: {error}")
        sys.exit(2 if isinstance(error, InputError) else 1)
    except BrokenPipeError:
        # The reader has seen enough, as with `| head`. Python would complain again on closing.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    finally:
        gc.freeze()
