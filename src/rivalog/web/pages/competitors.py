"""Every competitor at a glance, and each one's profile."""

from starlette.responses import Response

from rivalog.app import forecasts
from rivalog.app.views import market
from rivalog.app.views.competitor import dossier, readings
from rivalog.app.views.paging import page_of
from rivalog.reports import charts
from rivalog.web.pages.desk import Desk
from rivalog.web.pages.page import page
from rivalog.web.pages.predictions import grounds

_LATEST_MOVES, _PREDICTIONS, _DEPARTMENTS = 6, 6, 4


@page("/competitors")
def everyone(desk: Desk) -> Response:
    paged = page_of(desk.names(desk.chosen), desk.page_number, market.COMPETITORS_A_PAGE)
    profiles = market.profiles(desk.store, tuple(paged.items), desk.as_of)
    return desk.show("competitors.html", paged=paged, profiles=profiles)


@page("/competitor")
def profile(desk: Desk) -> Response:
    store, as_of = desk.store, desk.as_of
    competitor = desk.competitor(desk.asked("name"))
    known = readings(store, competitor.name, as_of)
    standings = forecasts.graded(store, as_of, [competitor.name])
    standings = sorted(standings, key=lambda each: each.prediction.status != "pending")[:_PREDICTIONS]
    teams = known.roles[-1][1].by_department if known.roles else {}
    roles = {"All roles": [(day, float(open_.total)) for day, open_ in known.roles]} | {
        team: [(day, float(open_.by_department.get(team, 0))) for day, open_ in known.roles]
        for team in sorted(teams, key=lambda team: -teams[team])[: _DEPARTMENTS * (len(teams) > 1)]
    }
    return desk.show(
        "competitor.html",
        competitor=competitor,
        known=known,
        dossier=dossier(store, competitor.name, as_of),
        latest=store.get_history(competitor.name, as_of=as_of, limit=_LATEST_MOVES),
        prices=[(each, charts.steps(each.monthly, each.read_on)) for each in known.prices],
        roles=charts.steps(roles, known.roles_read_on) if known.roles_read_on else None,
        standings=standings,
        grounds=grounds(desk, standings),
    )
