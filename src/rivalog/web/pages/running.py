"""Starting a run, watching it, and how runs and sources have fared."""

from starlette.responses import RedirectResponse, Response

from rivalog.app import runs, watchlists
from rivalog.app.briefing import Stage
from rivalog.app.views.briefings import run_behind
from rivalog.app.views.paging import page_of
from rivalog.app.watchlists import watch
from rivalog.domain.errors import InputError
from rivalog.web.pages.desk import Desk
from rivalog.web.pages.page import page
from rivalog.web.pages.problems import FieldError

_MOST_AT_A_TIME = 50
_RUNS_LISTED, _RUNS_A_PAGE, _ROWS_A_PAGE = 500, 25, 100


@page("/start", present=True)
def first_run(desk: Desk) -> Response:
    return desk.show("start.html")


@first_run.slow_action
def start(desk: Desk) -> Response:
    _refuse_in_fiction(desk)
    topic, competitors = desk.typed("name"), desk.items("competitors")
    if not topic:
        raise FieldError("name", "Name the market, such as “AI code review”.")
    if not 1 <= len(competitors) <= _MOST_AT_A_TIME:
        raise FieldError("competitors", f"Name from 1 to {_MOST_AT_A_TIME} competitors or their sites.")
    with desk.store.transaction():
        for competitor in competitors:
            watch(topic, competitor, store=desk.store, about=desk.typed("about"), trusted=False)
        if own := desk.typed("own"):
            watch(topic, own, store=desk.store, own=True, trusted=False)
    return _launch(desk, topic)


@page("/run", present=True)
def next_run(desk: Desk) -> Response:
    return desk.show("run.html") if desk.topics else RedirectResponse(desk.url("/start"), 303)


@next_run.slow_action
def run(desk: Desk) -> Response:
    _refuse_in_fiction(desk)
    return _launch(desk, desk.typed("name"))


@page("/progress/{id}", present=True)
def progress(desk: Desk) -> Response:
    job = desk.background.get(desk.asked("id"))
    if job.briefing_id:
        return desk.go(f"/briefings/{job.briefing_id}", as_of=None)
    return desk.show("progress.html", job=job, stages=list(Stage))


@page("/runs")
def all_runs(desk: Desk) -> Response:
    topic = desk.chosen.name if desk.chosen else None
    latest = runs.list_runs(desk.store, topic, as_of=desk.as_of, limit=_RUNS_LISTED)
    return desk.show("runs.html", paged=page_of(latest, desk.page_number, _RUNS_A_PAGE), most=_RUNS_LISTED)


@page("/runs/{id}")
def audit_trail(desk: Desk) -> Response:
    found = run_behind(desk.store, desk.asked("id"))
    desk.require(found.as_of <= desk.as_of, "That run")
    return desk.show("trail.html", run=found, paged=page_of(found.steps, desk.page_number, _ROWS_A_PAGE))


@page("/sources")
def source_health(desk: Desk) -> Response:
    health = watchlists.source_health(desk.store, desk.as_of, desk.chosen.name if desk.chosen else None)
    health = [source for source in health if source.last_tried or not desk.is_past]
    failing_first = sorted(health, key=lambda source: -source.failures)
    return desk.show(
        "sources.html",
        paged=page_of(failing_first, desk.page_number, _ROWS_A_PAGE),
        failing=sum(bool(source.failures) for source in health),
    )


def _refuse_in_fiction(desk: Desk) -> None:
    if desk.fiction:
        raise InputError("The demo reads nothing new. Start `rivalog serve` to brief a market of your own.")


def _launch(desk: Desk, topic: str) -> Response:
    discover, since = bool(desk.typed("discover")), desk.typed("since") or None
    job = desk.background.start(topic, discover=discover, since=since)
    return desk.go(f"/progress/{job.id}", topic=job.topic, as_of=None)
