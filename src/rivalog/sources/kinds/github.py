"""The release notes of a repository, or of an owner's most starred repositories."""

import datetime as dt
import io
import re
from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote
from xml.sax import SAXException

from pydantic import BaseModel, Field

from rivalog.domain import wording
from rivalog.domain.base import Day, Line, Model, Text, days_before
from rivalog.domain.documents import Document
from rivalog.domain.errors import SourceError
from rivalog.domain.vocabulary import EventType
from rivalog.domain.watchlist import Source
from rivalog.sources.api_targets import parse_reply, usual_target
from rivalog.sources.fetch import Fetcher, FetchError, Page
from rivalog.sources.html.text import html_to_text, markdown_to_text
from rivalog.sources.kind import Reading, SourceKind, Visit
from rivalog.sources.settings import SourceSettings
from rivalog.sources.urls import is_url, origin

_NAME = r"[A-Za-z0-9][\w-]{0,38}(?:/(?!\.+(?![\w.-]))[\w.-]{1,100})?"
_NEXT_PAGE = re.compile(r'<([^<>]+)>;\s*rel="next"')
_PAGE_SIZE = 50
_MOST_PAGES = 20
_RECENT_DAYS = 30
_DAYS_BETWEEN_CHOICES = 30
_CANDIDATES = 8
_TOP_REPOSITORIES = 3
_ATOM_ENTRIES = 10
# 30 searches a minute with a token, and 10 without.
_SEARCH_PACE, _SEARCH_PACE_WITHOUT_TOKEN = 2.1, 6.1
# A pre-release's notes come again with the final release. In a feed, only its tag marks it.
_PRERELEASE = re.compile(
    r"(?i)(?<![a-z])(?:(?<=\d)[ab](?=\d+$)|alpha|beta|rc|dev|pre(?:view|-?release)?"
    r"|nightly|canary|snapshot|daily)(?![a-z])",
)


class Release(NamedTuple):
    tag: str
    name: str
    notes: str
    url: str
    day: dt.date
    prerelease: bool = False


class _ApiRelease(BaseModel):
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


class _RepositorySearch(BaseModel):
    items: list[_Repository]
    incomplete_results: bool = False


class _GitHubState(Model):
    read_on: Day | None = None
    """Every release up to this day has been read."""
    validators: dict[str, str] = Field(default_factory=dict)


def _check_target(target: str) -> str:
    usual = usual_target(
        target,
        short=f"{_NAME}/?",
        public=rf"github\.com/(?!\S*\.atom\b)(?:orgs/(?=[\w-]+/?$))?({_NAME})(?:[/?#]\S*)?",
        expected="on GitHub. Give an owner, owner/repository, or the address of either",
    )
    return usual if is_url(usual) else usual.removeprefix("orgs/").rstrip("/").removesuffix(".git")


def _read(visit: Visit, fetcher: Fetcher) -> Reading:
    target, state = _check_target(visit.source.target), _GitHubState.model_validate(visit.state)
    return (_read_repository if "/" in target else _read_owner)(target, state, visit, fetcher)


def _read_owner(owner: str, state: _GitHubState, visit: Visit, fetcher: Fetcher) -> Reading:
    reading = Reading(url=f"https://github.com/{owner}", unchanged=True, state=dict(visit.state))
    if state.read_on and (visit.as_of - state.read_on).days < _DAYS_BETWEEN_CHOICES:
        reading.detail = f"repositories chosen on {wording.day(state.read_on)}"
        return reading
    names = _top_repositories(fetcher, owner, visit.as_of)
    # An owner that a person named makes its repositories theirs too, to be read even without discovery.
    reason = visit.source.reason and f"among the most starred repositories of {owner} that publish releases"
    reading.sources = [
        Source(kind="github", target=name, reason=reason) for name in names if name not in visit.seen
    ]
    reading.seen, reading.unchanged = set(names), not reading.sources
    reading.state = _GitHubState(read_on=visit.as_of).model_dump(mode="json")
    reading.detail = (
        f"watching {wording.listed(names)}" if names else "no active repository publishes releases"
    )
    return reading


def _read_repository(target: str, state: _GitHubState, visit: Visit, fetcher: Fetcher) -> Reading:
    url = shown = target
    if not is_url(target):
        url = f"{fetcher.settings.url('github')}/repos/{target}/releases?per_page={_PAGE_SIZE}"
        shown = f"https://github.com/{target}/releases"
    page = get(fetcher, url, None if visit.since else state.validators)
    reading = Reading(url=shown)
    today = max(page.day(visit.as_of), state.read_on or dt.date.min)
    if page.not_modified:
        reading.unchanged = True
        reading.state = _GitHubState(read_on=today, validators=state.validators).model_dump(mode="json")
        return reading

    wanted = min(filter(None, (visit.since, state.read_on)), default=None)
    reach = wanted or days_before(visit.as_of, _RECENT_DAYS)
    releases, whole, interruption = _page_back(fetcher, page, reach)
    oldest = min((release.day for release in releases), default=today)
    if whole:
        reading.covers_from = min(oldest, wanted or oldest)
    else:
        reading.covers_from = min(today, _reached(releases, today) + dt.timedelta(days=1))
        if interruption or (wanted and _reached(releases, today) >= wanted):
            cause = interruption or "GitHub's list goes no further back here"
            reading.gaps.append(f"releases before {wording.day(reading.covers_from)} were not read: {cause}")

    repository = _repository_name(target, releases) or visit.competitor.name
    # Format 1 marked series as seen, not tags, so its releases are known by their day.
    told_until = state.read_on if state.read_on and any(key.endswith(")") for key in visit.seen) else None
    final = (each for each in releases if not (each.prerelease or _PRERELEASE.search(each.tag)))
    fresh = [each for each in final if each.tag not in visit.seen and each.day >= (told_until or dt.date.min)]
    reading.documents = [_notes(release, repository, visit.competitor.name) for release in fresh]
    reading.seen, reading.unchanged = {release.tag for release in fresh}, not (fresh or reading.gaps)
    reading.detail = f"{wording.counted(len(releases), 'release')}, {wording.number(len(fresh))} new"
    # After an interruption the next visit must page back just as far.
    read_on, validators = (reach, {}) if interruption else (today, page.validators)
    reading.state = _GitHubState(read_on=read_on, validators=validators).model_dump(mode="json")
    return reading


def _notes(release: Release, repository: str, publisher: str) -> Document:
    name = release.name or release.tag
    title = name if repository.lower() in name.lower() else f"{repository} {name}"
    return Document(
        title=title[:400], text=release.notes, url=release.url, published=release.day, publisher=publisher
    )


def _page_back(fetcher: Fetcher, page: Page, wanted: dt.date) -> tuple[list[Release], bool, str]:
    """The releases back to `wanted`, whether they are all there are, and what interrupted the paging."""
    if page.text.lstrip().startswith("<"):
        return *_atom(page), ""
    releases = _releases(page)
    for _ in range(_MOST_PAGES - 1):
        older = _NEXT_PAGE.search(page.headers.get("link", ""))
        if not older or origin(older[1]) != origin(page.url) or _reached(releases, wanted) < wanted:
            break
        try:
            page = get(fetcher, older[1])
            releases += _releases(page)
        except SourceError as error:
            return releases, False, f"the source {error}"
    return releases, not _NEXT_PAGE.search(page.headers.get("link", "")), ""


def _reached(releases: list[Release], otherwise: dt.date) -> dt.date:
    """The day the list has got to. Not its oldest, since one release may be out of order."""
    return releases[-1].day if releases else otherwise


def _repository_name(target: str, releases: list[Release]) -> str:
    if not is_url(target):
        return target.partition("/")[2]
    addresses = " ".join([*(release.url for release in releases[:1]), target])
    found = re.search(r"/([\w.-]{1,100})/releases\b", addresses)
    return found[1] if found and not re.search(rf"//{re.escape(found[1])}/", addresses) else ""


def token_header(settings: SourceSettings) -> dict[str, str]:
    token = settings.secret("github_token")
    return {"Authorization": f"Bearer {token}"} if token else {}


def get(
    fetcher: Fetcher, url: str, validators: dict[str, str] | None = None, pace: float | None = None
) -> Page:
    token = token_header(fetcher.settings)
    headers = {"Accept": "application/vnd.github+json, application/atom+xml;q=0.9, */*;q=0.1"}
    if origin(url) == origin(fetcher.settings.url("github")):
        headers |= token
    try:
        return fetcher.get(url, headers=headers, validators=validators, api=True, pace=pace)
    except FetchError as error:
        remedy = "try again in an hour" if token else "set RIVALOG_GITHUB_TOKEN for a higher one"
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


def _releases(page: Page) -> list[Release]:
    return [
        Release(
            tag=item.tag_name,
            name=item.name or "",
            notes=markdown_to_text(item.body or ""),
            url=item.html_url if item.html_url and origin(item.html_url) else page.url,
            day=item.published_at.date(),
            prerelease=item.prerelease,
        )
        for item in parse_reply(page, list[_ApiRelease], "a list of GitHub releases")
        if item.published_at and not item.draft
    ]


def _atom(page: Page) -> tuple[list[Release], bool]:
    """The releases, and whether they are all there are."""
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
    return releases, len(feed.entries) < _ATOM_ENTRIES


def _top_repositories(fetcher: Fetcher, owner: str, today: dt.date) -> list[str]:
    """The most starred that are still worked on and publish releases."""
    base = fetcher.settings.url("github")
    search = f"{base}/search/repositories?q=user:{owner}+archived:false&sort=stars&per_page=30"
    pace = _SEARCH_PACE if token_header(fetcher.settings) else _SEARCH_PACE_WITHOUT_TOKEN
    found = parse_reply(get(fetcher, search, pace=pace), _RepositorySearch, "a list of GitHub repositories")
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
    return list(islice(releasing, _TOP_REPOSITORIES))


GITHUB = SourceKind("release notes on GitHub", _read, _check_target, frozenset({EventType.FEATURE_LAUNCH}))
