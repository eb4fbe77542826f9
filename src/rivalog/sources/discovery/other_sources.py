"""A site's sources other than posts: its pricing page, its job board and its accounts elsewhere."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import cast
from urllib.parse import unquote

from rivalog.domain.errors import SourceError
from rivalog.domain.watchlist import Source
from rivalog.sources.boards import BoardKind
from rivalog.sources.discovery.addresses import host_of
from rivalog.sources.discovery.explorer import Explorer, SiteSection
from rivalog.sources.fetch import Page
from rivalog.sources.fetch.errors import GONE, FetchError, is_transient
from rivalog.sources.html.metadata import title_of, visible_text
from rivalog.sources.kind import source_kind
from rivalog.sources.kinds.github import token_header
from rivalog.sources.registry import BUILT_IN, JOB_BOARDS, find_links

_PRICING = SiteSection("pricing", ("pricing", "plans"))
_PRICE = re.compile(r"[$€£¥₹] ?\d|\d ?[€$]|\b(USD|EUR|GBP|CHF) ?\d|\d ?(USD|EUR|GBP|CHF)\b")
_HEADING = re.compile(r"\b(pricing|prices|plans|preise|tarifs|precios)\b", re.IGNORECASE)
_CAREERS = SiteSection("careers", ("careers", "jobs"))
_NOT_A_TOKEN = re.compile(r"embed|api|v\d|posting-api|js|.*\.(js|css|png|svg|ico)|.*\..*\..*")
_NOT_OWNERS = frozenset(
    {"about", "apps", "enterprise", "features", "login", "marketplace", "pricing", "topics", "trending"}
)
_MOST_PAGES = 2
_MOST_ACCOUNTS = 3


def find_other_sources(site: Explorer) -> list[Source]:
    finders = (_pricing_pages, _job_boards, _github_accounts)
    return [*(source for find in finders for source in islice(find(site), 1)), *_linked_accounts(site)]


def _pricing_pages(site: Explorer) -> Iterator[Source]:
    """Each page that shows a price or is headed as pricing: some draw their prices with a script."""
    for page, how in site.pages_of(_PRICING, guess=True, outside=False):
        tree = site.tree(page)
        headed = _HEADING.search(f"{title_of(tree)} {tree.xpath('string(//h1)')}")
        if site.owns(page.url) and (headed or _PRICE.search(visible_text(tree))):
            yield Source(kind="pricing", target=page.url, reason=f"the pricing page {how}")


def _job_boards(site: Explorer) -> Iterator[Source]:
    """Boards that exist. A board under another name counts only as a careers page's only one."""
    for page, where in _pages_with_jobs(site):
        boards = _boards_in(f"{page.url} {page.text}")
        labelled = _boards_in(" ".join(a.url for a in site.links(page) if _CAREERS.is_called(a.label)))
        named = [board for board in boards if site.is_named(unquote(board[1]).rpartition("/")[2])]
        only = boards if where == "the careers page" else labelled
        for kind, target in named[:_MOST_ACCOUNTS] or (only if len(only) == 1 else []):
            url = cast(BoardKind, source_kind(kind)).api_url(target, site.fetcher.settings)
            if _may_exist(site, url, {}):
                yield Source(kind=kind, target=target, reason=f"{where} points to this job board")


def _linked_accounts(site: Explorer) -> Iterator[Source]:
    """Of each other kind that registers its links, the first on the home page with the company's name."""
    markup = _unescaped(site.home.text)
    for kind in (kind for kind in BUILT_IN if kind not in JOB_BOARDS):
        named = (target for _, target in find_links(markup, [kind]) if site.is_named(unquote(target)))
        if target := next(named, None):
            yield Source(kind=kind, target=target, reason="the home page links to this account")


def _github_accounts(site: Explorer) -> Iterator[Source]:
    """Linked accounts that are the company's, and then a repository that bears its name."""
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
    for path in paths:
        if len(path) == 2 and site.is_named(path[1]) and not site.is_named(path[0]):
            target = "/".join(path)
            url = f"{site.fetcher.settings.url('github')}/repos/{target}"
            if _may_exist(site, url, token_header(site.fetcher.settings)):
                reason = "the home page links to this repository, which bears the company's name"
                yield Source(kind="github", target=target, reason=reason)
            return


def _pages_with_jobs(site: Explorer) -> Iterator[tuple[Page, str]]:
    yield site.home, "the home page"
    for page, _how in islice(site.pages_of(_CAREERS, guess=True, outside=False), _MOST_PAGES):
        yield page, "the careers page"
        for url in _deeper(site, page):
            if deeper := site.get(url):
                yield deeper, "the careers page"
    for page, _how in site.pages_of(SiteSection("company"), guess=False, outside=False):
        yield page, "the about page"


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
    found = find_links(_unescaped(markup), JOB_BOARDS)
    return [board for board, _ in Counter(found).most_common() if not _NOT_A_TOKEN.fullmatch(board[1])]


def _unescaped(markup: str) -> str:
    """So that addresses inside scripts and attributes read as plain addresses."""
    return html.unescape(markup.replace("\\/", "/").replace("\\u002F", "/").replace("\\u0026", "&"))


def _may_exist(site: Explorer, url: str, headers: dict[str, str]) -> bool:
    """Only "not found" rules an account out. Any other failure is for its own source to report."""
    try:
        site.fetcher.get(url, headers=headers, api=True, retries=False)
    except FetchError as error:
        return error.status not in GONE
    return True


def _why_theirs(site: Explorer, owner: str) -> str | None:
    named = "which bears the company's name" if site.is_named(owner) else None
    url, headers = f"{site.fetcher.settings.url('github')}/users/{owner}", token_header(site.fetcher.settings)
    try:
        profile = site.fetcher.get(url, headers=headers, api=True, retries=False).json()
    except SourceError as error:
        if not named and is_transient(error):
            site.failures.append(str(error))
        return None if isinstance(error, FetchError) and error.status in GONE else named
    # An employee's own account may link back as well.
    is_organisation = isinstance(profile, dict) and profile.get("type") == "Organization"
    return "which links back" if is_organisation and site.owns(str(profile.get("blog"))) else named
