"""What stands in a page's place: a sign-in form, a bot check, a consent wall, maintenance or an error."""

import copy
import re

from lxml.html import HtmlElement

from rivalog import lexicon
from rivalog.domain.base import one_line
from rivalog.domain.errors import SourceError
from rivalog.sources.fetch import FetchError, Page
from rivalog.sources.fetch.errors import RefusedError
from rivalog.sources.html.text import SEPARATOR, is_notice, lines, main_part, remove_navigation

_LONGEST_WALL = 1500
_SHORT = 600
_OPENING = 3
SIGN_IN = "asks for a login"
CONSENT = "shows only a cookie notice"
_BOT_CHECK = "shows a bot check"
_NOT_FOUND = "shows an error page (not found)"
# By the lexicon's entry for each.
_WALLS = {
    "bot_check_wall": _BOT_CHECK,
    "consent_wall": CONSENT,
    "maintenance_wall": "is down for maintenance",
    "not_found_wall": _NOT_FOUND,
    "error_wall": "shows an error page",
    "sign_in_wall": SIGN_IN,
}
_POLITE = re.compile(r"^(?:sorry|oops|please)\W+", re.IGNORECASE)
_CHALLENGES = (
    "//*[@id='challenge-form' or @id='challenge-running' or @id='px-captcha' or @id='anubis_challenge']"
    " | //*[contains(@src, 'captcha-delivery.com') or contains(@src, '_Incapsula_Resource?SWUDNSAI')]"
)
_DAYS = ".//time[contains(@datetime, '-') or contains(., '20')]"
_CAPTCHAS = ".//*[contains(@class, 'captcha') or contains(@class, 'cf-turnstile')]"


class WallError(FetchError):
    """The reply is not the page. Like an outage, that may pass."""


def readable_tree(page: Page, *, may_be_post: bool = True) -> HtmlElement:
    """The page's tree, unless it is no HTML or a wall."""
    require_text(page)
    if page.media_type.endswith("json"):
        raise RefusedError("is not a web page")
    tree = page.html()
    refuse_wall(tree, may_be_post=may_be_post)
    return tree


def require_text(page: Page) -> str:
    kind = page.media_type
    is_text = not kind or kind.startswith("text/") or kind.endswith(("xml", "json", "octet-stream"))
    if not is_text or page.body.startswith(b"%PDF") or "\0" in page.text[:1000]:
        raise RefusedError("is not a web page")
    if not page.text.strip():
        raise SourceError("sent an empty reply")
    return page.text


def refuse_wall(tree: HtmlElement, *, may_be_post: bool = False) -> None:
    if problem := _wall(tree, may_be_post):
        raise WallError(problem, 404 if problem == _NOT_FOUND else None)


def is_shell(shown: list[str]) -> bool:
    """Whether these lines only wait for a script to draw the page."""
    rest = [text for text in shown if not lexicon.words("waits_for_script").fullmatch(text)]
    return not rest or (len(rest) < len(shown) and len(" ".join(rest).split()) < 5)


def _wall(tree: HtmlElement, may_be_post: bool) -> str | None:
    if tree.xpath("count(//p[string-length() > 200])") > 10:
        return None
    bare = copy.deepcopy(tree)
    remove_navigation(bare)
    part = main_part(bare)
    shown = lines(part)
    length = sum(map(len, shown))
    if length > _LONGEST_WALL:
        return None
    # A post's page, or a list, may be called "Single sign-on" or "Maintenance mode".
    is_dated = bool(tree.xpath("//meta[@property='article:published_time']") or part.xpath(_DAYS))
    heading = one_line(bare.xpath("string(//h1)"))
    titles = [*SEPARATOR.split(one_line(tree.xpath("string(//head/title)"))), heading]
    opening = [text for row in shown[:_OPENING] for text in re.split(r"(?<=[.!?]) ", row)]
    is_brief = length <= _SHORT and not (may_be_post and part.xpath("descendant-or-self::article"))
    said = [] if is_dated else [titles[0], heading, *(opening if is_brief else ())]
    # "Sign in" is also a link on any page.
    said = [_POLITE.sub("", _plain(text)) for text in said if text in titles or len(text.split()) > 2]
    for entry, problem in _WALLS.items():
        if any(map(lexicon.words(entry).fullmatch, said)):
            return problem
    if is_brief and tree.xpath(_CHALLENGES):
        return _BOT_CHECK
    prose = sum(len(row) for row in shown if len(row.split()) > 8)
    # A contact form may have such a box too.
    if length < _SHORT / 3 and part.xpath(_CAPTCHAS) and not part.xpath(".//input[not(@type='hidden')]"):
        return _BOT_CHECK
    if part.xpath(".//input[@type='password']") and prose < _SHORT / 2 and not is_dated:
        return SIGN_IN
    if is_brief and not may_be_post:
        for entry, problem in _WALLS.items():
            if any(lexicon.words(entry, keys=("hint",)).search(_plain(text)) for text in titles + shown[:1]):
                return problem
    if len(" ".join(row for row in shown if row != heading).split()) < 4 and any(map(is_notice, lines(tree))):
        return None if heading and may_be_post else CONSENT
    return None


def _plain(text: str) -> str:
    return text.replace("’", "'").strip().rstrip(".…!?")
