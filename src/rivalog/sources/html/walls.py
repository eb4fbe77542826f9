"""What stands in a page's place: a sign-in form, a bot check, a consent wall, maintenance or an error."""

import copy
import re

from lxml.html import HtmlElement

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
_ERROR = "shows an error page"
_NOT_FOUND = "shows an error page (not found)"
_SITE = r"(?:we(?: are|'re)|(?:(?:this|the|our) )?[\w.]+(?: \w+)? is|site|website|service)"
_NOW = r"(?:currently |temporarily |briefly )?"
# Each must be a whole title or a whole sentence, so that a post about such things is still read.
_PHRASES = {
    _BOT_CHECK: r"just a moment|one moment|attention required|access denied|one more step|security check"
    r"|(?:vercel )?security checkpoint|pardon our interruption|are you a (?:robot|human)|robot check"
    r"|(?:human|bot|security) verification(?: required)?|verification required|request unsuccessful"
    r"|checking (?:your browser|if the site connection).{0,80}|making sure you're not a bot"
    r"|.{0,60}\b(?:verify(?:ing)?|confirm|prove) (?:that )?you(?: are|'re) "
    r"(?:(?:not )?a )?(?:human|(?:ro)?bot).*"
    r"|enable (?:javascript|js) and (?:cookies|disable).{0,30}|press (?:&|and) hold.{0,60}|ddos.guard"
    r"|.{0,40}unusual (?:traffic|activity) from your.*|complete the (?:security check|captcha).*"
    r"|(?:you have|your request (?:has|was))(?: been)? blocked|access to this page has been denied",
    CONSENT: r"before you continue(?: to .{1,40})?|cookie (?:consent|notice|settings)|consent required"
    r"|we (?:value|care about|respect) your privacy|your privacy(?: choices)?"
    r"|privacy preference cent(?:er|re)"
    r"|(?:accept|allow) (?:our |all )?cookies to (?:continue|view|read).{0,40}|bevor sie fortfahren",
    "is down for maintenance": rf"(?:{_SITE} )?{_NOW}(?:(?:down|offline|closed|unavailable) for|under"
    r"|undergoing|performing|doing|in)(?: \w+){0,2} maintenance(?!\w).{0,60}|maintenance (?:mode|in progress)"
    r"|(?:we(?:'ll| will) )?be (?:right back|back(?: online)? (?:soon|shortly|in .{1,20}))|back soon"
    r"|(?:scheduled|site) maintenance|wartungsarbeiten|site en maintenance",
    _NOT_FOUND: r"(?:error )?(?:404\W{0,3})?(?:(?:page )?not found|this page could not be found)"
    r"|(?:error )?404",
    _ERROR: r"(?:error )?(?:40[13]|429|50[0234])?\W{0,3}(?:forbidden|bad gateway|too many requests"
    r"|gateway time-?out|internal server error|something went wrong"
    r"|an? (?:unexpected )?error (?:has )?occurred"
    rf"|application error.*|error establishing a database connection|(?:{_SITE} )?{_NOW}unavailable)"
    r"|.{0,40}(?:not |un)available in your (?:country|region)|.{0,40}domain (?:name )?(?:is|may be) for sale"
    r"|(?:this )?(?:account|site) (?:has been )?suspended",
    SIGN_IN: r"(?:you (?:must|need to) )?(?:sign|log)[ -]?(?:in|on)(?: required| or (?:sign up|register)"
    r"| to (?:continue|view|read|access|see|your)\b.{0,50})?|authentication required|single sign-on"
    r"|(?:your )?session (?:has )?expired|you must be (?:logged|signed) in.{0,40}|anmelden|connexion"
    r"|subscribe to (?:continue|read|keep)\b.{0,30}"
    r"|this (?:content|page|post|site) is (?:password.protected|private|for "
    r"(?:\w+ )?(?:members|subscribers) only)",
}
_POLITE = r"(?:(?:sorry|oops|please)\W+)?"
# Enough in the title of a page that is no post.
_HINTS = {
    _BOT_CHECK: r"captcha|(?:you are|you're) (?:a )?human",
    "is down for maintenance": r"(?:under|for|scheduled) maintenance|^maintenance$|(?:right|be) back",
    _ERROR: r"\b(?:40[034]|50[0234]|not found|went wrong|(?:server|unexpected) error|unavailable|oops)\b"
    r"|^error$",
    SIGN_IN: r"^(?:sign|log) ?in (?:to|with)\b|^welcome back$",
}
_CHALLENGES = (
    "//*[@id='challenge-form' or @id='challenge-running' or @id='px-captcha' or @id='anubis_challenge']"
    " | //*[contains(@src, 'captcha-delivery.com') or contains(@src, '_Incapsula_Resource?SWUDNSAI')]"
)
_DAYS = ".//time[contains(@datetime, '-') or contains(., '20')]"
_CAPTCHAS = ".//*[contains(@class, 'captcha') or contains(@class, 'cf-turnstile')]"
_SHELL = re.compile(
    r"(?:loading|please wait|redirecting)\b.{0,30}"
    r"|.{0,80}\b(?:enable|requires?|turn on|without) javascript.{0,80}"
    r"|.{0,40}javascript (?:is |must be )?(?:disabled|required|enabled).{0,80}",
    re.IGNORECASE,
)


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
    rest = [text for text in shown if not _SHELL.fullmatch(text)]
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
    for problem, pattern in _PHRASES.items():
        # "Sign in" is also a link on any page.
        texts = [text for text in said if text in titles or len(text.split()) > 2]
        if any(re.fullmatch(_POLITE + f"(?:{pattern})", _plain(text), re.IGNORECASE) for text in texts):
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
        for problem, pattern in _HINTS.items():
            if any(re.search(pattern, _plain(text), re.IGNORECASE) for text in (*titles, *shown[:1])):
                return problem
    if len(" ".join(row for row in shown if row != heading).split()) < 4 and any(map(is_notice, lines(tree))):
        return None if heading and may_be_post else CONSENT
    return None


def _plain(text: str) -> str:
    return text.replace("’", "'").strip().rstrip(".…!?")
