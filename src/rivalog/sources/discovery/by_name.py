"""From a bare name to its site, and to the searches that follow it elsewhere."""

from rivalog.domain.errors import SourceError
from rivalog.domain.names import name_key, without_legal_suffix
from rivalog.domain.watchlist import Competitor, Source
from rivalog.domain.wording import listed
from rivalog.language.text.mentions import find_mentions
from rivalog.sources.discovery.addresses import (
    has_domain,
    is_named_after,
    is_platform,
    name_from_address,
    spells,
)
from rivalog.sources.discovery.candidates import (
    CandidateSite,
    SearchResults,
    candidate_sites,
    fetch_home_pages,
    search_for_sites,
)
from rivalog.sources.discovery.home_page import HomePage
from rivalog.sources.discovery.topics import may_have_namesakes, topic_share, topic_words
from rivalog.sources.fetch import Fetcher
from rivalog.sources.urls import url_key

_MOST_NAMED = 5
_MOST_OTHERS = 2
_CLEAR_LEAD = 3


def find_site(name: str, topic: str, fetcher: Fetcher) -> Source:
    """The company's site with the reason for thinking so, or a `SourceError` that says why there is none."""
    bare = without_legal_suffix(name)
    found = search_for_sites(bare, " ".join([bare, *topic_words(topic)]), fetcher)
    found.stories = [s for s in found.stories if find_mentions(s.title, [bare]) or _has_name(s.url, bare)]
    site, home = _choose(bare, topic, found, fetcher)
    return Source(kind="site", target=site.url, reason=_reason(bare, topic, site, home, found))


def default_sources(competitor: Competitor, topic: str) -> list[Source]:
    """The searches that a discovered competitor gets. The topic narrows one for a name that others share."""
    name = without_legal_suffix(competitor.name).replace('"', "")
    narrowing = topic_words(topic)[:4] if may_have_namesakes(name) else []
    return [
        Source(kind="hackernews", target=competitor.name, reason=f"Hacker News stories that name {name}"),
        Source(kind="search", target=" ".join([f'"{name}"', *narrowing]), reason=f"news that names {name}"),
    ]


def _has_name(url: str, name: str) -> bool:
    return is_named_after(url, name) if has_domain(url) else spells(url.split("/", 4)[3], name)


def _choose(name: str, topic: str, found: SearchResults, fetcher: Fetcher) -> tuple[CandidateSite, HomePage]:
    sites = candidate_sites(found)
    named = [site for site in sites if _has_name(site.url, name)][:_MOST_NAMED]
    others = [site for site in sites if not _has_name(site.url, name) and not is_platform(site.url)]
    opened = fetch_home_pages(named + others[:_MOST_OTHERS], fetcher)
    unread = [(site, home) for site, home in opened if isinstance(home, SourceError) and site in named]
    by_address: dict[str, tuple[CandidateSite, HomePage]] = {}
    for site, home in opened:
        if isinstance(home, HomePage) and _calls_itself(name, home, site in named):
            by_address.setdefault(url_key(home.url), (site, home))  # An old domain may lead to the new one.
    theirs = list(by_address.values())
    if not theirs:
        causes = [f"{site.label} {error}" for site, error in unread] + found.failures
        raise SourceError(listed(causes) or "no story or search result leads to a site of that name")
    fit = {site.url: _fit(topic, site, home) for site, home in theirs}
    theirs.sort(key=lambda pair: (-fit[pair[0].url], -pair[0].votes))
    best, home = theirs[0]
    if not fit[best.url] and topic_words(topic) and may_have_namesakes(name):
        labels = listed([site.label for site, _ in theirs])
        raise SourceError(f"nothing about {topic} was found at {labels}, which may be a namesake")
    rivals = [site for site, _ in theirs[1:] if fit[site.url] == fit[best.url]]
    rivals += [site for site, _ in unread if site.votes > best.votes and fit[best.url] < 1]
    if close := [site.label for site in rivals if best.votes < _CLEAR_LEAD * site.votes]:
        raise SourceError(f"it could be {listed([best.label, *close], 'or')}")
    return best, home


def _calls_itself(name: str, home: HomePage, address_agrees: bool) -> bool:
    if home.is_parked:
        return False
    if name_key(home.name) == name_key(name) != name_key(name_from_address(home.url)):
        return True
    return address_agrees and name_key(name) in name_key(f"{home.pitch} {home.text[:3000]}")


def _fit(topic: str, site: CandidateSite, home: HomePage) -> float:
    """Story titles help with a page that a script draws. Search titles merely echo the query."""
    return topic_share(topic, " ".join([home.pitch, *(story.title for story in site.stories), home.text]))


def _reason(name: str, topic: str, site: CandidateSite, home: HomePage, found: SearchResults) -> str:
    facts = []
    if count := len(site.stories):
        total, link = len(found.stories), "links" if count == 1 else "link"
        stories = f"{count} of {total} Hacker News stories" if total > 1 else "the one Hacker News story"
        facts.append(f"{stories} about {name} {link} to {site.label}")
    if site.results:
        facts.append(f"{site.label} is result {found.results.index(site.results[0]) + 1} of a web search")
    speaks = f" and speaks of {topic}" if topic_share(topic, f"{home.pitch} {home.text}") == 1 else ""
    return "; ".join([*facts, f"its home page names {name}{speaks}"])
