"""Starting a run, watching it, and how runs and sources have fared."""

from starlette.responses import RedirectResponse, Response

from rivalog import InputError
from rivalog.app import runs, watchlists
from rivalog.app.briefing import Stage
from rivalog.web.pages.context import Context
from rivalog.web.pages.forms import FieldError
from rivalog.web.pages.routing import page

_MOST_AT_A_TIME = 50
_RUNS_LISTED, _RUNS_A_PAGE, _ROWS_A_PAGE = 500, 25, 100


@page("/start", present=True)
def first_run(ctx: Context) -> Response:
    return ctx.render("start.html")


@first_run.action(slow=True)
def start(ctx: Context, name: str, about: str, own: str, discover: str, since: str) -> Response:
    _refuse_in_fiction(ctx)
    if not name:
        raise FieldError("name", "Name the market, such as “AI code review”.")
    if not 1 <= len(competitors := ctx.items("competitors")) <= _MOST_AT_A_TIME:
        raise FieldError("competitors", f"Name from 1 to {_MOST_AT_A_TIME} competitors or their sites.")
    watchlists.watch_all(ctx.store, name, competitors, own, about)
    return run(ctx, name, discover, since)


@page("/run", present=True)
def next_run(ctx: Context) -> Response:
    return ctx.render("run.html") if ctx.topics else RedirectResponse(ctx.url("/start"), 303)


@next_run.action(slow=True)
def run(ctx: Context, name: str, discover: str, since: str) -> Response:
    _refuse_in_fiction(ctx)
    job = ctx.background.start(name, discover=bool(discover), since=since or None)
    return ctx.redirect(f"/progress/{job.id}", topic=job.topic, as_of=None)


@page("/progress/{id}", present=True)
def progress(ctx: Context) -> Response:
    job = ctx.background.get(ctx.query("id"))
    if job.briefing_id:
        return ctx.redirect(f"/briefings/{job.briefing_id}", as_of=None)
    return ctx.render("progress.html", job=job, stages=list(Stage))


@page("/runs")
def all_runs(ctx: Context) -> Response:
    latest = runs.list_runs(ctx.store, ctx.topic_name, as_of=ctx.as_of, limit=_RUNS_LISTED)
    return ctx.render("runs.html", paged=ctx.paged(latest, _RUNS_A_PAGE), most=_RUNS_LISTED)


@page("/runs/{id}")
def audit_trail(ctx: Context) -> Response:
    found = runs.get_run(ctx.store, ctx.query("id"))
    ctx.require(found.as_of <= ctx.as_of, "That run")
    return ctx.render("trail.html", run=found, paged=ctx.paged(found.steps, _ROWS_A_PAGE))


@page("/sources")
def source_health(ctx: Context) -> Response:
    health = watchlists.source_health(ctx.store, ctx.as_of, ctx.topic_name)
    health = [source for source in health if source.last_tried or not ctx.is_past]
    paged = ctx.paged(sorted(health, key=lambda source: -source.failures), _ROWS_A_PAGE)
    return ctx.render("sources.html", paged=paged, failing=sum(bool(source.failures) for source in health))


def _refuse_in_fiction(ctx: Context) -> None:
    if ctx.fiction:
        raise InputError("The demo reads nothing new. Start `rivalog serve` to brief a market of your own.")
