"""How a command is registered, and the arguments and options that several share."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Option, Typer
from typer.core import TyperCommand

from rivalog import HindsightStore, app, open_store
from rivalog.cli.output import FileFormat, json_wanted
from rivalog.domain.errors import RivalogError
from rivalog.domain.vocabulary import EventType

Command = Callable[..., None]
Store = HindsightStore


class Commands(Typer):
    def __init__(self, help: str | None = None) -> None:
        super().__init__(help=help, no_args_is_help=True, rich_markup_mode=None)

    def add(self, *examples: str, name: str | None = None, json: bool = True) -> Callable[[Command], Command]:
        """Register a command, with examples at the foot of its help.

        It gets `--json`, which the `show_` functions of `output` obey, unless `json` is false. If its first
        parameter is `store`, it gets `--db` too, and is called with that store open.
        """
        epilog = "\n\n".join(["Examples:", *(f"rivalog {example}" for example in examples)])
        register = self.command(name, cls=_CommandWithExamples, epilog=epilog)
        return lambda command: register(_with_shared_options(command, json))

    def subgroup(self, name: str, help: str) -> "Commands":
        self.add_typer(group := Commands(help), name=name)
        return group


class _CommandWithExamples(TyperCommand):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for parameter in self.params:
            if parameter.param_type_name == "argument" and not parameter.metavar:
                parameter.metavar = str(parameter.name).upper()
            if parameter.default in ("", None):
                parameter.show_default = False  # type: ignore[attr-defined]

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        # Unwrapped, so that each can be copied.
        formatter.write("\n" + (self.epilog or "").replace("\n\n", "\n  ") + "\n")


def _with_shared_options(command: Command, takes_json: bool) -> Command:
    parameters = dict(signature(command).parameters)
    if takes_json:
        parameters["json"] = Parameter("json", Parameter.KEYWORD_ONLY, default=False, annotation=Json)
    if takes_store := parameters.pop("store", None):
        parameters["db"] = Parameter("db", Parameter.KEYWORD_ONLY, default=None, annotation=Db)

    @wraps(command)
    def run(json: bool = False, **arguments: Any) -> None:
        json_wanted.set(json)
        if takes_store:
            with open_store(arguments.pop("db")) as store:
                command(store, **arguments)
        else:
            command(**arguments)

    run.__signature__ = Signature(list(parameters.values()))  # type: ignore[attr-defined]
    return run


def _completion(find: Callable[[Store], list[Any]]) -> Callable[[Context, str], list[str]]:
    def complete(ctx: Context, incomplete: str) -> list[str]:
        with suppress(RivalogError), open_store(ctx.params.get("db")) as store:
            return [
                each.name for each in find(store) if each.name.casefold().startswith(incomplete.casefold())
            ]
        return []

    return complete


complete_competitor = _completion(Store.get_competitors)
complete_topic = _completion(lambda store: app.watchlists.topics(store))


def day_option(help: str) -> Any:
    return Option(metavar="DAY", help=help)


def competitor_option(help: str) -> Any:
    return Option(metavar="NAME", help=help, autocompletion=complete_competitor)


def topic_argument(help: str, metavar: str = "TOPIC") -> Any:
    return Argument(metavar=metavar, help=help, autocompletion=complete_topic)


def output_option(help: str) -> Any:
    return Option("--output", "-o", metavar="FILE", help=help)


Strings = list[str] | None

Db = Annotated[
    str | None,
    Option(metavar="PATH_OR_URL", help="The store. Default: RIVALOG_DB, or one in your data folder."),
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Output = Annotated[Path | None, output_option("Write it to this file.")]
OutputFormat = Annotated[
    FileFormat | None,
    Option(metavar="md|html|pdf|json", help="Default: by the file's name, or for the terminal."),
]

AsOf = Annotated[str | None, day_option("See only what was known by this day. Default: today.")]
DoneOn = Annotated[str | None, day_option("The day it is done. Default: today.")]
Since = Annotated[str | None, day_option("From this day, included.")]
Until = Annotated[str | None, day_option("To this day, included.")]
Days = Annotated[int | None, Option(metavar="N", help="The last N days.")]
Newest = Annotated[int, Option(metavar="N", help="Only the newest N.")]
Type = Annotated[
    str | None,
    Option(
        "--type", metavar="TYPE", help=f"One of {', '.join(EventType)}.", autocompletion=lambda: EventType
    ),
]
Subtype = Annotated[
    str | None, Option("--subtype", metavar="SUBTYPE", help="Such as leadership, layoff, outage or legal.")
]

CompetitorName = Annotated[str, Argument(help="A name or an alias.", autocompletion=complete_competitor)]
AnyCompetitor = Annotated[
    str | None, Argument(help="A name or an alias. Default: all.", autocompletion=complete_competitor)
]
OnlyCompetitor = Annotated[str | None, competitor_option("Only this competitor.")]
TopicName = Annotated[str, topic_argument("A watched topic.")]
AnyTopic = Annotated[str | None, topic_argument("Default: all topics.")]
BriefingOrTopic = Annotated[str, topic_argument("A briefing. A topic means its latest.", "ID_OR_TOPIC")]

About = Annotated[str, Option(metavar="TEXT", help="What the topic covers, and who you are in it.")]
Author = Annotated[str, Option(metavar="NAME", envvar="RIVALOG_AUTHOR", help="Your name.")]
Reason = Annotated[str, Option(metavar="TEXT", help="Why. Briefings quote it.")]
