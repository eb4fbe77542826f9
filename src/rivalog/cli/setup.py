"""The demo, and checking that all is in order."""

from collections.abc import Iterator
from typing import Annotated

from typer import Exit, Option

from rivalog import app
from rivalog.app.settings import load_settings
from rivalog.cli import options as opt
from rivalog.cli import output as out
from rivalog.cli.options import Store
from rivalog.domain import narration, wording
from rivalog.domain.briefing import Briefing
from rivalog.domain.errors import InputError

commands = opt.Commands()
_STAR, _RIVAL, _QUERY = "NeuraCode AI", "Lintelle", "cost reduction"


@commands.add("demo", "demo --serve", "demo --output demo.html")
def demo(
    serve: Annotated[bool, Option("--serve", help="Open the market in the web app.")] = False,
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="For --serve.")] = 8000,
    format: opt.OutputFormat = None,
    output: opt.Output = None,
    db: opt.Db = None,
) -> None:
    """Watch eight weeks of an invented market. It needs no network, and never touches your store."""
    if serve and db:
        raise InputError(
            "The demo keeps its own store. Leave out --db, or run `rivalog serve --db` for yours."
        )
    out.check_writable(output)
    settings = load_settings()
    with app.demo.open_demo_store(settings) as store:
        with out.progress_bar() as progress:
            weeks = app.demo.run_demo(store, progress)
        first, last = weeks[0], weeks[-1]
        if serve:
            from rivalog.web import server

            server.serve(store, settings, "127.0.0.1", port, fiction=True)
        elif format or output:
            out.show_document(last, format, output)
        elif out.json_wanted.get():
            story = {
                "fiction": True,
                "before": store.get_profile(_STAR, as_of=first.as_of),
                "after": store.get_profile(_STAR, as_of=last.as_of),
                "search": store.search_memory(_QUERY, as_of=last.as_of),
                "predictions": store.get_predictions(as_of=last.as_of),
                "briefing": last,
            }
            out.show_json(story)
        else:
            _tour(store, weeks)


def _tour(store: Store, weeks: list[Briefing]) -> None:
    from rivalog.reports.layout import FICTION
    from rivalog.reports.terminal import hanging, to_terminal

    first, last = weeks[0], weeks[-1]
    review = app.period_report.report(store, last.topic, first.as_of, as_of=last.as_of)
    promises = app.competitors.promises(store, as_of=last.as_of)
    out.show(FICTION, "The pipeline is the real one. It has just read eight weeks of their sites.")
    out.show("We are Quillcheck, and each move is set against what we offer.")
    for title, day in (("1. Before: after week 1", first.as_of), ("2. After: week 8", last.as_of)):
        profile, moves = store.get_profile(_STAR, as_of=day), reversed(store.get_history(_STAR, as_of=day))
        out.show(
            out.heading(title, "fiction"),
            f"{_STAR}: total_events {profile.total_events}, confidence {profile.confidence_score:.0%}",
            hanging((wording.day(move.date, day), f"{narration.statement(move)}.") for move in moves),
        )
    out.show(
        out.heading(f"3. Search by meaning: “{_QUERY}”", "fiction"),
        out.event_table(store.search_memory(_QUERY, as_of=last.as_of, limit=2)),
        out.heading("4. What memory made of it, week by week", "fiction"),
        out.table([], _judgements(weeks)),
        out.heading("5. The briefing of week 8", "fiction"),
        "",
        to_terminal(last),
        out.heading("6. What they said was coming", "fiction"),
        out.table([], [(p.competitor, p.subject, p.status, p.summary) for p in promises]),
        out.heading("7. A battlecard, with nothing typed in", "fiction"),
        to_terminal([app.battlecards.battlecard(store, _RIVAL, last.as_of)]),
        out.heading("8. The period in review, which `rivalog report` writes as a deck", "fiction"),
        hanging(("•", claim.text) for claim in review.chapters[0].claims),
        out.heading("That was fiction. Now try a real market:"),
        '  rivalog brief "vector databases" Pinecone qdrant.tech',
    )


def _judgements(weeks: list[Briefing]) -> Iterator[tuple[str, str, str]]:
    """Each strategy and prediction that the briefings reported."""
    for n, briefing in enumerate(weeks, 1):
        for strategy in briefing.strategies:
            yield f"week {n}", "strategy", strategy.summary
        for p in briefing.predictions:
            yield f"week {n}", p.status if p.settled_on else f"predicted, {p.probability:.0%}", p.statement


@commands.add("doctor")
def doctor(
    store: Store,
    compact: Annotated[
        bool, Option("--compact", help="Also rewrite the store, leaving no trace of what was erased.")
    ] = False,
    as_of: opt.AsOf = None,
) -> None:
    """Check the store, the encoder, the sources and the model, and rebuild indexes that differ from the log.

    The exit status is 1 only when the store itself is unsound.
    """
    checks = app.doctor.check_up(store, store.clock(as_of), compact=compact)
    checks.append(app.doctor.check_model(load_settings()))
    out.show_list(checks, [], (("ok" if each.ok else "PROBLEM", each.name, each.detail) for each in checks))
    if any(check.unsound for check in checks):
        raise Exit(1)
