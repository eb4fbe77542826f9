"""Competitors: their profiles, renaming, merging and erasing one, the matrix, and predictions."""

from collections.abc import Iterable

from starlette.responses import Response

from rivalog import CompetitorEvent
from rivalog.app import capabilities, forecasts, watchlists
from rivalog.app.views import market
from rivalog.app.views.competitor import EVENTS_BEHIND_A_VALUE, competitor_view, dossier
from rivalog.domain.capabilities import State
from rivalog.domain.names import name_key
from rivalog.domain.predictions import PredictionStatus, track_record
from rivalog.domain.promises import record as promise_record
from rivalog.reports import charts
from rivalog.web import downloads
from rivalog.web.pages.context import Context
from rivalog.web.pages.forms import FieldError
from rivalog.web.pages.routing import page

_LATEST_MOVES, _IN_A_PROFILE, _DEPARTMENTS, _PREDICTIONS_A_PAGE = 6, 6, 4, 20


@page("/competitors")
def competitor_list(ctx: Context) -> Response:
    paged = ctx.paged(ctx.names(ctx.chosen), market.COMPETITORS_A_PAGE)
    profiles = market.profiles(ctx.store, tuple(paged.items), ctx.as_of)
    return ctx.render("competitors.html", paged=paged, profiles=profiles)


@page("/competitor")
def profile(ctx: Context) -> Response:
    store, as_of, competitor = ctx.store, ctx.as_of, ctx.competitor(ctx.query("name"))
    known = competitor_view(store, competitor.name, as_of)
    graded = forecasts.graded(store, as_of, [competitor.name])
    graded = sorted(graded, key=lambda each: each.prediction.status != "pending")[:_IN_A_PROFILE]
    roles = {"All roles": [(day, float(open_.total)) for day, open_ in known.roles]}
    if known.roles and len(teams := known.roles[-1][1].by_department) > 1:
        for team in sorted(teams, key=lambda team: -teams[team])[:_DEPARTMENTS]:
            roles[team] = [(day, float(open_.by_department.get(team, 0))) for day, open_ in known.roles]
    return ctx.render(
        "competitor.html",
        competitor=competitor,
        known=known,
        dossier=dossier(store, competitor.name, as_of),
        latest=store.get_history(competitor.name, as_of=as_of, limit=_LATEST_MOVES),
        prices=[(each, charts.steps(each.monthly, each.read_on)) for each in known.prices],
        roles=charts.steps(roles, known.roles_read_on) if known.roles_read_on else None,
        graded=graded,
        grounds=_grounds(ctx, graded),
    )


@page("/competitor/edit", present=True)
def manage(ctx: Context) -> Response:
    name = ctx.competitor(ctx.query("name")).name
    return ctx.render("manage.html", name=name, others=[other for other in ctx.names(None) if other != name])


@manage.action()
def rename(ctx: Context, name: str) -> Response:
    watchlists.check_name(ctx.store, name)
    return ctx.back("renamed", name=ctx.store.rename_competitor(ctx.query("name"), name).name)


@manage.action()
def merge(ctx: Context, into: str) -> Response:
    if not into:
        raise FieldError("into", "Choose the competitor to keep.")
    return ctx.back("one", name=ctx.store.merge_competitors(_confirmed(ctx, "merge"), into).name)


@manage.action(slow=True)
def erase(ctx: Context) -> Response:
    ctx.store.forget(_confirmed(ctx, "delete"))
    return ctx.redirect("/competitors", done="erased")


def _confirmed(ctx: Context, verb: str) -> str:
    """What cannot be undone needs the competitor's name typed out."""
    name = ctx.competitor(ctx.query("name")).name
    if name_key(ctx.field("confirmation")) != name_key(name):
        raise FieldError("confirmation", f"Type “{name}” to {verb} it.")
    return name


@page("/matrix")
def matrix(ctx: Context) -> Response:
    found, topic = None, ctx.topic_of(ctx.query("competitor"))
    if topic and topic in ctx.topics:
        names = tuple(each.name for each in topic.competitors)
        found = market.matrix(ctx.store, topic.name, competitors=names, as_of=ctx.as_of)
    if found and ctx.query("format"):
        return downloads.matrix(found, ctx.query("format"))
    return ctx.render("matrix.html", matrix=found)


@matrix.action("saved")
def add(ctx: Context, item: str) -> None:
    capabilities.track(ctx.store, item, add=ctx.lines("capability") or ctx.items("capabilities"))


@matrix.action("removed")
def drop(ctx: Context, item: str, capability: str) -> None:
    capabilities.track(ctx.store, item, drop=[capability])


@page("/matrix/cell")
def cell(ctx: Context) -> Response:
    row, name = ctx.query("capability"), ctx.competitor(ctx.query("competitor")).name
    found = capabilities.matrix(ctx.store, ctx.query("topic"), [row], competitors=[name], as_of=ctx.as_of)
    states = [(state.value, state.label.capitalize()) for state in State]
    return ctx.render("cell.html", cell=found.cells[0], notices=found.notices, states=states)


@cell.action("saved")
def overrule(ctx: Context, state: str, reason: str) -> None:
    row, name, author = ctx.query("capability"), ctx.query("competitor"), ctx.author
    capabilities.track(ctx.store, ctx.query("topic"), add=[row])
    capabilities.overrule(ctx.store, name, row, state or None, reason=reason, author=author, as_of=ctx.today)


@page("/predictions")
def predictions(ctx: Context) -> Response:
    names = ctx.names(ctx.chosen) if ctx.chosen or ctx.is_past else None
    if competitor := ctx.query("competitor"):
        names = (ctx.competitor(competitor).name,)
    graded = forecasts.graded(ctx.store, ctx.as_of, names)
    promisers = names if competitor and names else ctx.rivals(ctx.chosen)
    record = track_record(each.prediction for each in graded)
    status = ctx.query("status") and PredictionStatus(ctx.query("status"))
    wanted = [each for each in graded if status in ("", each.prediction.status)]
    paged = ctx.paged(wanted, _PREDICTIONS_A_PAGE)
    return ctx.render(
        "predictions.html",
        paged=paged,
        grounds=_grounds(ctx, paged.items),
        record=record,
        promises=market.promises(ctx.store, promisers, ctx.as_of),
        promise_record=promise_record,
        bubbles=charts.calibration(record.calibration),
    )


@predictions.action("saved")
def settle(ctx: Context, item: str, status: str, reason: str) -> None:
    if not status:
        raise FieldError("status", "Choose an outcome.")
    ctx.store.update_prediction_status(item, status, reason=reason, as_of=ctx.today)


def _grounds(ctx: Context, graded: Iterable[forecasts.GradedPrediction]) -> dict[str, CompetitorEvent]:
    """The latest events that each prediction rests on, and the one that settled it."""
    made = [each.prediction for each in graded]
    ids = {id_ for each in made for id_ in (*each.event_ids[-EVENTS_BEHIND_A_VALUE:], each.settled_by) if id_}
    return ctx.store.get_events(ids, as_of=ctx.as_of)
