"""The tour."""

from __future__ import annotations

from contextlib import ExitStack
from typing import TYPE_CHECKING, Annotated

import typer

from rivalog.app.settings import load_settings
from rivalog.cli import options
from rivalog.cli.briefings import FormatOption, Output, check_writable, present
from rivalog.cli.options import command
from rivalog.cli.output import event_table, show, show_json, table
from rivalog.cli.progress import progress_bar
from rivalog.domain import narration, wording
from rivalog.domain.briefing import Briefing
from rivalog.domain.errors import InputError
from rivalog.domain.profiles import Profile

if TYPE_CHECKING:
    from rivalog.app.demo import Demo

commands = typer.Typer()


@command(commands, "Set-up", "demo", "demo --serve", "demo --output demo.html")
def demo(
    serve: Annotated[bool, typer.Option("--serve", help="Open the market in the web app.")] = False,
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="For --serve.")] = 8000,
    format: FormatOption = None,
    output: Output = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Watch eight weeks of an invented market. It needs no network, and never touches your store."""
    from rivalog.app.demo import run_demo

    if serve and db:
        raise InputError(
            "The demo keeps its own store. Leave out --db, or run `rivalog serve --db` for yours."
        )
    check_writable(output)
    with ExitStack() as resources:
        with progress_bar() as progress:
            ran = resources.enter_context(run_demo(load_settings(), progress))
        if serve:
            from rivalog.web.server import serve as run_server

            run_server(ran.store, load_settings(), "127.0.0.1", port, fiction=True)
        elif format or output:
            present(ran.briefings[-1], format, output, json)
        elif json:
            show_json(_as_data(ran))
        else:
            _tour(ran)


def _as_data(ran: Demo) -> dict[str, object]:
    from rivalog.app.demo import QUERY, STAR

    first, last = ran.briefings[0].as_of, ran.briefings[-1].as_of
    return {
        "fiction": True,
        "before": ran.store.get_profile(STAR, as_of=first),
        "after": ran.store.get_profile(STAR, as_of=last),
        "search": ran.store.search_memory(QUERY, as_of=last),
        "predictions": ran.store.get_predictions(as_of=last),
        "briefing": ran.briefings[-1],
    }


def _tour(ran: Demo) -> None:
    from rivalog.app.battlecards import battlecard
    from rivalog.app.competitors import promises
    from rivalog.app.demo import QUERY, RIVAL, STAR
    from rivalog.app.period_report import report
    from rivalog.reports.layout import FICTION
    from rivalog.reports.terminal import hanging, heading, to_terminal

    store, last = ran.store, ran.briefings[-1]
    review = report(store, last.topic, ran.briefings[0].as_of, as_of=last.as_of)
    show(FICTION, "The pipeline is the real one. It has just read eight weeks of their sites.")
    show("We are Quillcheck, and each move is set against what we offer.")
    for title, week in (("1. Before: after week 1", ran.briefings[0]), ("2. After: week 8", last)):
        moves = reversed(store.get_history(STAR, as_of=week.as_of))
        lines = ((wording.day(move.date, week.as_of), f"{narration.statement(move)}.") for move in moves)
        show(heading(title, "fiction"), _glance(store.get_profile(STAR, as_of=week.as_of)), hanging(lines))
    show(
        heading(f"3. Search by meaning: “{QUERY}”", "fiction"),
        event_table(store.search_memory(QUERY, as_of=last.as_of, limit=2)),
        heading("4. What memory made of it, week by week", "fiction"),
        table(
            [], [row for week, briefing in enumerate(ran.briefings, 1) for row in _judgements(week, briefing)]
        ),
        heading("5. The briefing of week 8", "fiction"),
        "",
        to_terminal(last),
        heading("6. What they said was coming", "fiction"),
        table(
            [], [(p.competitor, p.subject, p.status, p.summary) for p in promises(store, as_of=last.as_of)]
        ),
        heading("7. A battlecard, with nothing typed in", "fiction"),
        to_terminal([battlecard(store, RIVAL, last.as_of)]),
        heading("8. The period in review, which `rivalog report` writes as a deck", "fiction"),
        hanging(("•", claim.text) for claim in review.chapters[0].claims),
        heading("That was fiction. Now try a real market:"),
        '  rivalog brief "vector databases" Pinecone qdrant.tech',
    )


def _glance(profile: Profile) -> str:
    confidence = f"{profile.confidence_score:.0%}"
    return f"{profile.competitor}: total_events {profile.total_events}, confidence {confidence}"


def _judgements(week: int, briefing: Briefing) -> list[tuple[str, str, str]]:
    """Each strategy and prediction that the week's briefing reported."""
    label = f"week {week}"
    return [
        *((label, "strategy", strategy.summary) for strategy in briefing.strategies),
        *(
            (label, p.status if p.settled_on else f"predicted, {p.probability:.0%}", p.statement)
            for p in briefing.predictions
        ),
    ]
