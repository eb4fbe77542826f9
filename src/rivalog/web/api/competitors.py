"""What memory says of a competitor. A name comes last in a path, so that it may hold a slash."""

import datetime as dt

from rivalog.app import competitors, dossiers, watchlists
from rivalog.domain.base import Line, Model
from rivalog.domain.facts import Dossier
from rivalog.domain.profiles import Profile
from rivalog.domain.roles import OpenRoles
from rivalog.domain.strategy import Strategy
from rivalog.domain.watchlist import Competitor
from rivalog.web.api.parameters import AnyTopic, AsOf, Page, Window
from rivalog.web.api.routing import subject
from rivalog.web.context import Store

router = subject("competitors")


class RolesOnDay(Model):
    day: dt.date
    roles: OpenRoles


@router.get("/competitors")
def list_competitors(store: Store, window: Window, topic: AnyTopic = None) -> Page[Competitor]:
    """Everyone in memory, or those watched for a topic."""
    return window.of(store.get_competitors() if topic is None else watchlists.topic(store, topic).competitors)


@router.get("/competitors/{competitor:path}")
def get_competitor(store: Store, competitor: Line) -> Competitor:
    """Whoever a name or an alias stands for."""
    return store.get_competitor(competitor)


@router.get("/profiles")
def list_profiles(store: Store, as_of: AsOf, window: Window, topic: AnyTopic = None) -> Page[Profile]:
    """The market at a glance."""
    page = list_competitors(store, window, topic)
    return window.holding([store.get_profile(each.name, as_of=as_of) for each in page.items], page.total or 0)


@router.get("/profiles/{competitor:path}")
def get_profile(store: Store, as_of: AsOf, competitor: Line) -> Profile:
    """`basis` names the events behind each value."""
    return store.get_profile(store.get_competitor(competitor).name, as_of=as_of)


@router.get("/dossiers/{competitor:path}")
def get_dossier(store: Store, as_of: AsOf, competitor: Line) -> Dossier:
    """What is true of it on the day, each fact with its quote, and what has ended."""
    return dossiers.dossier(store, competitor, as_of)


@router.get("/strategies/{competitor:path}")
def get_strategy(store: Store, as_of: AsOf, competitor: Line) -> Strategy:
    return store.get_strategy(store.get_competitor(competitor).name, as_of=as_of)


@router.get("/pricing/{competitor:path}")
def get_pricing(store: Store, as_of: AsOf, window: Window, competitor: Line) -> Page[competitors.PricingPage]:
    """Each pricing page's plans, and how they have changed."""
    return window.of(competitors.pricing(store, competitor, as_of))


@router.get("/open-roles/{competitor:path}")
def get_open_roles(store: Store, as_of: AsOf, window: Window, competitor: Line) -> Page[RolesOnDay]:
    """Each look at the job board, newest first."""
    looks = competitors.open_roles(store, competitor, as_of)
    return window.of([RolesOnDay(day=day, roles=roles) for day, roles in reversed(looks)])
