"""Asking GitHub for releases and repositories."""

import datetime as dt
import io
import re
from dataclasses import dataclass
from itertools import islice
from urllib.parse import unquote
from xml.sax import SAXException

from pydantic import BaseModel

from rivalog.domain.base import Line, Text, days_before
from rivalog.domain.errors import SourceError
from rivalog.sources.api_targets import shaped
from rivalog.sources.fetch import Fetcher, FetchError, Page
from rivalog.sources.html.text import html_to_text, markdown_to_text
from rivalog.sources.settings import SourceSettings
from rivalog.sources.urls import origin

_CANDIDATES = 8
_NOTABLE_REPOSITORIES = 3
_ATOM_ENTRIES = 10
# 30 searches a minute with a token, and 10 without.
_SEARCH_PACE, _SEARCH_PACE_WITHOUT_TOKEN = 2.1, 6.1
_TRIAL = re.compile(
    r"(?i)(?<![a-z])(?:(?<=\d)[ab](?=\d+$)|alpha|beta|rc|dev|pre(?:view|-?release)?"
    r"|nightly|canary|snapshot|daily)(?![a-z])",
)


@dataclass(frozen=True)
class Release:
    tag: str
    name: str
    notes: str
    url: str
    day: dt.date
    prerelease: bool = False

    @property
    def is_a_trial(self) -> bool:
        """Its notes come again with the final release. Only the tag says so in a feed."""
        return self.prerelease or bool(_TRIAL.search(self.tag))


class _Release(BaseModel):
    tag_name: Line
    name: Line | None = None
    body: Text | None = None
    html_url: Line | None = None
    draft: bool = False
    prerelease: bool = False
    published_at: dt.datetime | None = None


class _Repository(BaseModel):
    full_name: Line
    stargazers_count: int = 0
    pushed_at: dt.datetime | None = None


class _Search(BaseModel):
    items: list[_Repository]
    incomplete_results: bool = False


@dataclass(frozen=True)
class Listing:
    """One page of releases."""

    releases: list[Release]
    older: str | None
    """The address of the next page."""
    is_last: bool


def token_header(settings: SourceSettings) -> dict[str, str]:
    token = settings.github_token
    return {"Authorization": f"Bearer {token.get_secret_value()}"} if token else {}


def get(
    fetcher: Fetcher, url: str, validators: dict[str, str] | None = None, pace: float | None = None
) -> Page:
    settings = fetcher.settings
    headers = {"Accept": "application/vnd.github+json, application/atom+xml;q=0.9, */*;q=0.1"}
    if origin(url) == origin(settings.github_url):
        headers |= token_header(settings)
    try:
        return fetcher.get(url, headers=headers, validators=validators, api=True, pace=pace)
    except FetchError as error:
        remedy = (
            "try again in an hour" if settings.github_token else "set RIVALOG_GITHUB_TOKEN for a higher one"
        )
        causes = {
            401: "answered 401: the token was refused; check RIVALOG_GITHUB_TOKEN",
            403: f"answered 403, as GitHub does at its rate limit; {remedy}",
            429: f"answered 429: GitHub's rate limit was reached; {remedy}",
            404: "answered 404: GitHub has no such public repository",
            422: "answered 422: GitHub knows no such owner, or lists no further",
        }
        has_quota = error.headers.get("x-ratelimit-remaining", "0") != "0"
        if has_quota and "retry-after" not in error.headers:
            causes[403] = "answered 403: the token may not read this, or too much was asked at once"
        if error.status not in causes:
            raise
        raise FetchError(causes[error.status], error.status) from None


def listing(page: Page) -> Listing:
    if page.text.lstrip().startswith("<"):
        return _atom(page)
    releases = [
        Release(
            tag=item.tag_name,
            name=item.name or "",
            notes=markdown_to_text(item.body or ""),
            url=item.html_url if item.html_url and origin(item.html_url) else page.url,
            day=item.published_at.date(),
            prerelease=item.prerelease,
        )
        for item in shaped(page, list[_Release], "a list of GitHub releases")
        if item.published_at and not item.draft
    ]
    link = re.search(r'<([^<>]+)>;\s*rel="next"', page.headers.get("link", ""))
    older = link[1] if link and origin(link[1]) == origin(page.url) else None
    return Listing(releases, older, is_last=not link)


def _atom(page: Page) -> Listing:
    import feedparser

    feed = feedparser.parse(io.BytesIO(page.body))
    if not feed.get("version") or isinstance(feed.get("bozo_exception"), SAXException):
        raise SourceError("sent neither a list of GitHub releases nor a whole feed of them")
    releases = []
    for entry in feed.entries:
        link, title = entry.get("link", ""), entry.get("title", "")
        notes = entry["content"][0]["value"] if entry.get("content") else entry.get("summary", "")
        if moment := entry.get("published_parsed") or entry.get("updated_parsed"):
            tag = unquote(link.partition("/releases/tag/")[2]) or title
            url = link if origin(link) else page.url
            releases.append(Release(tag, title, html_to_text(notes), url, dt.date(*moment[:3])))
    return Listing(releases, None, is_last=len(feed.entries) < _ATOM_ENTRIES)


def notable_repositories(fetcher: Fetcher, owner: str, today: dt.date) -> list[str]:
    """The most starred that are still worked on and publish releases."""
    base = fetcher.settings.github_url.rstrip("/")
    search = f"{base}/search/repositories?q=user:{owner}+archived:false&sort=stars&per_page=30"
    pace = _SEARCH_PACE if fetcher.settings.github_token else _SEARCH_PACE_WITHOUT_TOKEN
    found = shaped(get(fetcher, search, pace=pace), _Search, "a list of GitHub repositories")
    if found.incomplete_results and not found.items:
        raise SourceError("gave up its search for repositories before it found one")
    alive = [
        repository.full_name
        for repository in sorted(found.items, key=lambda repository: -repository.stargazers_count)
        if repository.pushed_at and repository.pushed_at.date() >= days_before(today, 365)
    ]
    releasing = (
        name
        for name in alive[:_CANDIDATES]
        if get(fetcher, f"{base}/repos/{name}/releases?per_page=1").json()
    )
    return list(islice(releasing, _NOTABLE_REPOSITORIES))
