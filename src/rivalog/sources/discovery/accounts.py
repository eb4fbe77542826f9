"""A company's accounts at outside services: its job board and its GitHub organisation."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, cast
from urllib.parse import unquote

from rivalog.domain.errors import SourceError
from rivalog.domain.watchlist import Source
from rivalog.sources.discovery.addresses import host_of
from rivalog.sources.discovery.explorer import Explorer, SiteSection
from rivalog.sources.discovery.links import embedded_text
from rivalog.sources.fetch.errors import is_transient
from rivalog.sources.kinds.github import token_header
from rivalog.sources.registry import BUILT_IN, JOB_BOARDS, find_links, source_kind

if TYPE_CHECKING:
    from rivalog.sources.boards import BoardKind
    from rivalog.sources.fetch import Page

_CAREERS = SiteSection(
    "careers page",
    r"careers?|jobs|join-(us|the-team|our-team)|work-(with-us|here)|(were-|we-are-)?hiring|karriere"
    r"|open-(roles|positions)|(job-|current-)?openings|positions|vacancies",
    ("careers", "jobs"),
)
_ABOUT = SiteSection("about page", r"about(-us)?|company|team", ())
_NOT_A_TOKEN = re.compile(r"embed|api|v\d|posting-api|js|.*\.(js|css|png|svg|ico)|.*\..*\..*")
_NOT_OWNERS = frozenset(
    {"about", "apps", "enterprise", "features", "login", "marketplace", "pricing", "topics", "trending"}
)
_MOST_PAGES = 2
_MOST_ACCOUNTS = 3


def job_boards(site: Explorer) -> Iterator[Source]:
    """The first board that exists. A board under another name counts only as a careers page's only one."""
    for page, where, about_jobs in _pages_with_jobs(site):
        boards = _boards_in(f"{page.url} {page.text}")
        labelled = _boards_in(" ".join(a.url for a in site.links(page) if _CAREERS.is_called(a.label)))
        named = [board for board in boards if site.is_named(unquote(board[1]).rpartition("/")[2])]
        only = boards if about_jobs else labelled
        for kind, target in named[:_MOST_ACCOUNTS] or (only if len(only) == 1 else []):
            if _may_exist(site, _board_kind(kind).api_url(target, site.fetcher.settings), {}):
                yield Source(kind=kind, target=target, reason=f"{where} points to this job board")
                return


def linked_accounts(site: Explorer) -> Iterator[Source]:
    """Of each other kind that registers its links, the first on the home page with the company's name."""
    markup = embedded_text(site.home.text)
    for kind in (kind for kind in BUILT_IN if kind not in JOB_BOARDS):
        named = (target for _, target in find_links(markup, [kind]) if site.is_named(unquote(target)))
        if target := next(named, None):
            yield Source(kind=kind, target=target, reason="the home page links to this account")


def github_accounts(site: Explorer) -> Iterator[Source]:
    """The first linked account that is the company's, or else a repository that bears its name."""
    paths = [
        link.segments[1:2] if link.segments[0] in ("orgs", "sponsors") else link.segments[:2]
        for link in site.links(site.home)
        if host_of(link.url) == "github.com" and link.segments and link.segments[0] not in _NOT_OWNERS
    ]
    paths = [path for path in paths if re.fullmatch(r"[a-z0-9][\w-]{0,38}(/\w[\w.-]{0,99})?", "/".join(path))]
    owners = Counter(path[0] for path in paths)
    for owner in sorted(owners, key=lambda o: (not site.is_named(o), -owners[o]))[:_MOST_ACCOUNTS]:
        if why := _why_theirs(site, owner):
            yield Source(kind="github", target=owner, reason=f"the home page links to this account, {why}")
            return
    for path in paths:
        if len(path) == 2 and site.is_named(path[1]) and not site.is_named(path[0]):
            target = "/".join(path)
            if _may_exist(site, f"{_github(site)}/repos/{target}", token_header(site.fetcher.settings)):
                reason = "the home page links to this repository, which bears the company's name"
                yield Source(kind="github", target=target, reason=reason)
            return


def _pages_with_jobs(site: Explorer) -> Iterator[tuple[Page, str, bool]]:
    yield site.home, "the home page", False
    for page, _how in islice(site.pages_of(_CAREERS, guess=True, outside=False), _MOST_PAGES):
        yield page, "the careers page", True
        for url in _deeper(site, page):
            if deeper := site.get(url):
                yield deeper, "the careers page", True
    for page, _how in site.pages_of(_ABOUT, guess=False, outside=False):
        yield page, "the about page", False


def _deeper(site: Explorer, page: Page) -> list[str]:
    """Many careers pages keep the board one click further: "See open roles", or a posting."""
    below = f"{page.url.rstrip('/')}/"
    urls = (
        link.url
        for link in site.links(page)
        if link.url != page.url
        and site.owns(link.url)
        and (_CAREERS.is_called(link.label) or link.url.startswith(below))
    )
    return list(dict.fromkeys(urls))[:2]


def _boards_in(markup: str) -> list[tuple[str, str]]:
    """The kind and target of each, the most often named first."""
    found = find_links(embedded_text(markup), JOB_BOARDS)
    return [board for board, _ in Counter(found).most_common() if not _NOT_A_TOKEN.fullmatch(board[1])]


def _board_kind(name: str) -> BoardKind:
    return cast("BoardKind", source_kind(name))


def _may_exist(site: Explorer, url: str, headers: dict[str, str]) -> bool:
    """Only "not found" rules an account out. Any other failure is for its own source to report."""
    try:
        site.fetcher.get(url, headers=headers, api=True, retries=False)
    except SourceError as error:
        return not _is_missing(error)
    return True


def _why_theirs(site: Explorer, owner: str) -> str | None:
    named = "which bears the company's name" if site.is_named(owner) else None
    try:
        url = f"{_github(site)}/users/{owner}"
        profile = site.fetcher.get(
            url, headers=token_header(site.fetcher.settings), api=True, retries=False
        ).json()
    except SourceError as error:
        if not named and is_transient(error):
            site.troubles.append(str(error))
        return None if _is_missing(error) else named
    # An employee's own account may link back as well.
    is_organisation = isinstance(profile, dict) and profile.get("type") == "Organization"
    return "which links back" if is_organisation and site.owns(str(profile.get("blog"))) else named


def _is_missing(error: SourceError) -> bool:
    return getattr(error, "status", None) in (404, 410)


def _github(site: Explorer) -> str:
    return site.fetcher.settings.url("github")
