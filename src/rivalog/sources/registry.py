"""Every built-in kind of source.

The kind `feed` is `FEED` in `kinds/feed.py`, which is loaded on first use. Its registration here holds what
forms, help, settings and discovery must know without loading it.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple


class Setting(NamedTuple):
    """`acme_url` is an address, read with `settings.url("acme")`. Any other is `settings.secret(name)`."""

    name: str
    description: str
    default: str = ""


class Registration(NamedTuple):
    label: str
    """What a form calls the kind."""
    noun: str = ""
    """What a briefing calls it, as in "Acme's pricing page". A "job board" is treated as one throughout."""
    settings: Sequence[Setting] = ()
    links: str = ""
    """A pattern by which discovery finds it in a site's markup. Its groups, joined by "/", are the target."""


BUILT_IN = {
    "site": Registration("Site (finds its own feeds)"),
    "feed": Registration("Its own feed"),
    "blog": Registration("Blog with no feed"),
    "news": Registration("Someone else's feed", "news feed"),
    "pricing": Registration(
        "Pricing page",
        "pricing page",
        [Setting("wayback_url", "Where `--since` reads earlier pricing pages.", "https://web.archive.org")],
    ),
    "page": Registration("Any page, for changes"),
    "greenhouse": Registration(
        "Greenhouse board",
        "job board",
        [Setting("greenhouse_url", "Greenhouse's job board API.", "https://boards-api.greenhouse.io")],
        links=r"//(?:(?:job-)?boards(?:-api)?|api)\.(?:eu\.)?greenhouse\.io/"
        r"(?:v1/boards/|embed/[\w/]{1,30}\?(?:[\w=%.-]{1,200}&){0,5}for=)?(\w[\w.-]{0,99})",
    ),
    "lever": Registration(
        "Lever board",
        "job board",
        [
            Setting("lever_url", "Lever's postings API.", "https://api.lever.co"),
            Setting("lever_eu_url", "The same for Lever's European customers.", "https://api.eu.lever.co"),
        ],
        links=r"//(?:jobs|api)\.(?:(eu)\.)?lever\.co/(?:v0/postings/)?(\w[\w.-]{0,99})",
    ),
    "ashby": Registration(
        "Ashby board",
        "job board",
        [Setting("ashby_url", "Ashby's job board API.", "https://api.ashbyhq.com")],
        links=r"//(?:jobs|api)\.ashbyhq\.com/(?:posting-api/job-board/)?([a-z0-9](?:[\w.-]|%20){0,30})",
    ),
    "github": Registration(
        "GitHub releases",
        "GitHub releases",
        [
            Setting("github_url", "GitHub's API (Enterprise: end in /api/v3).", "https://api.github.com"),
            Setting("github_token", "Raises GitHub's limit from 60 requests an hour to 5,000."),
        ],
    ),
    "edgar": Registration(
        "SEC filings",
        "SEC filings",
        [
            Setting("edgar_url", "The SEC's list of tickers, and the filings.", "https://www.sec.gov"),
            Setting("edgar_data_url", "The SEC's index of each company's filings.", "https://data.sec.gov"),
        ],
    ),
    "hackernews": Registration(
        "Hacker News search",
        "Hacker News coverage",
        [Setting("hackernews_url", "Hacker News search. `off` keeps it out.", "https://hn.algolia.com")],
    ),
    "search": Registration(
        "Web search",
        "news search",
        [
            Setting("gdelt_url", "Keyless news search. `off` keeps it out.", "https://api.gdeltproject.org"),
            Setting("searxng_url", "Your own SearXNG instance, with JSON switched on."),
            Setting("tavily_url", "Tavily's API.", "https://api.tavily.com"),
            Setting("tavily_key", "Switches Tavily on."),
            Setting("brave_url", "Brave Search's API.", "https://api.search.brave.com"),
            Setting("brave_key", "Switches Brave Search on."),
            Setting("serper_url", "Serper's API.", "https://google.serper.dev"),
            Setting("serper_key", "Switches Serper on."),
        ],
    ),
}
LABELS = {name: kind.label for name, kind in BUILT_IN.items()}
NOUNS = {name: kind.noun or name for name, kind in BUILT_IN.items()}
JOB_BOARDS = tuple(name for name, kind in BUILT_IN.items() if kind.noun == "job board")


def find_links(markup: str, kinds: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The kind and target of each link to a source of one of `kinds`."""
    for kind in kinds:
        if pattern := BUILT_IN[kind].links:
            for link in re.finditer(pattern, markup, re.IGNORECASE):
                yield kind, "/".join(filter(None, link.groups())).rstrip(".").lower()
