"""A competitor's home page. It leads to the sources of its news, and to its company pages."""

from urllib.parse import urlsplit

from rivalog.domain.base import digest, parse_day
from rivalog.domain.watchlist import Source
from rivalog.domain.wording import counted
from rivalog.sources.company_pages import read_company_pages, rechecks_wanted
from rivalog.sources.discovery.addresses import name_from_address
from rivalog.sources.discovery.explorer import Explorer
from rivalog.sources.discovery.other_sources import find_other_sources
from rivalog.sources.discovery.posts import find_posts, leads_to_posts
from rivalog.sources.fetch import Fetcher
from rivalog.sources.html.walls import CONSENT, SIGN_IN, WallError, refuse_wall
from rivalog.sources.kind import Reading, SourceKind, Visit
from rivalog.sources.urls import web_address

_SEARCH_AFTER_DAYS = 90
_SEARCH_A_BARE_SITE_AFTER_DAYS = 7


def _read(visit: Visit, fetcher: Fetcher) -> Reading:
    address = web_address(visit.source.target)
    names = [*visit.competitor.names, name_from_address(address)]
    site = Explorer(address, fetcher.get(address), names, fetcher)
    _refuse_wall(site)
    feeds = digest(*sorted(urlsplit(link.url).path for link in site.declared_feeds(site.home)))
    if _is_due(visit) or feeds != visit.state["feeds"]:
        reading = _search(site, visit)
        reading.state["feeds"] = feeds
    else:
        detail = f"searched for sources on {visit.state['searched']}"
        reading = Reading(address, unchanged=True, state=dict(visit.state), detail=detail)
    if not _has_posts(reading.state["kinds"]):
        reading.gaps.append(_no_posts(reading.state["kinds"], site.failures))
    elif site.failures:
        reading.gaps.append(f"part of the site {site.failures[0]}, so a source may have been missed")
    read_company_pages(site, visit, reading)
    return reading


def _refuse_wall(site: Explorer) -> None:
    try:
        refuse_wall(site.tree(site.home))
    except WallError as wall:
        # A product's front door may be its sign-in form, or a script, and still lead to its posts.
        if str(wall) not in (SIGN_IN, CONSENT) or not leads_to_posts(site):
            raise


def _is_due(visit: Visit) -> bool:
    state = visit.state
    if not state.get("finished") or (visit.discover and not state["everything"]):
        return True
    age = abs(visit.as_of - parse_day(state["searched"]))
    return age.days >= (_SEARCH_AFTER_DAYS if _has_posts(state["kinds"]) else _SEARCH_A_BARE_SITE_AFTER_DAYS)


def _search(site: Explorer, visit: Visit) -> Reading:
    found = find_posts(site, everything=visit.discover)
    if visit.discover:
        found += find_other_sources(site)
    kinds = sorted({source.kind for source in found})
    # Once its posts are found, a site with a path that always fails gets just one more try.
    finished = not site.failures or (_has_posts(kinds) and visit.state.get("finished") is False)
    sources = [_with_trust(source, visit.source) for source in found]
    state = {"searched": str(visit.as_of), "everything": visit.discover, "finished": finished, "kinds": kinds}
    detail = f"{counted(len(found), 'source')} found"
    return Reading(visit.source.target, sources=sources, state=state, detail=detail)


def _with_trust(found: Source, site: Source) -> Source:
    """The operator's trust covers the host that they typed, and no other."""
    same_host = urlsplit(found.target).netloc == urlsplit(web_address(site.target)).netloc
    return found.model_copy(update={"trusted": site.trusted and same_host})


def _has_posts(kinds: list[str]) -> bool:
    return "feed" in kinds or "blog" in kinds


def _no_posts(kinds: list[str], failures: list[str]) -> str:
    what = "no feed, blog or changelog" if kinds else "nothing readable (no feed, blog or changelog)"
    cause = f", part of which {failures[0]}" if failures else ""
    return f"{what} was found on the site{cause}; name one with --source feed:URL or blog:URL"


SITE = SourceKind(
    "A home page, from which feeds, blog, changelog, pricing page, job board and GitHub account are found",
    _read,
    web_address,
    event_types=frozenset(),
    rechecks_wanted=rechecks_wanted,
)
