"""One request as a page sees it: the store, the day and topic in view, and what was typed."""

import datetime as dt
import re
import secrets
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from typing import Any
from urllib.parse import quote, unquote, urlencode

from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from rivalog import Briefing, HindsightStore, InputError, NotFoundError, Settings
from rivalog.app import archive, battlecards, watchlists
from rivalog.app.background import BackgroundRuns
from rivalog.app.removals import Removal, list_removals
from rivalog.app.views import market
from rivalog.app.views.paging import Item, Paged, page_of
from rivalog.domain import wording
from rivalog.domain.base import clean_text, one_line, parse_day
from rivalog.domain.watchlist import Competitor, Topic
from rivalog.web.pages.forms import FormState, altered, items_in
from rivalog.web.pages.rendering import templates

UNREADABLE_FORM = "The form could not be read. Reload the page and send it again."
_EARLIEST = dt.date(1900, 1, 1)
_AUTHOR_COOKIE = "rivalog_author"
# An address names one of these, so that no link can put words of its own on a page.
_DONE = {
    "added": "Added.",
    "saved": "Saved.",
    "removed": "Removed.",
    "corrected": "Corrected. The former values stay in the event's history.",
    "dismissed": "Dismissed. It no longer counts anywhere.",
    "restored": "Restored.",
    "merged": "Merged. The two are now one event with all their evidence.",
    "split": "Split. They are now two events.",
    "joined": "Memory already held this move, so yours was added to it.",
    "renamed": "Renamed. Its former name still finds it.",
    "one": "Merged. The two are now one competitor.",
    "erased": "Erased, with all that memory held of it.",
    "noted": "Noted. It is in what approving will send.",
    "reissued": "Reissued as a new edition.",
    "approved": "Approved.",
    "sent": "The channel accepted the test message.",
    "queued": "Tried again. The list of deliveries says how it went.",
}


class Context:
    def __init__(self, request: Request, form: FormData) -> None:
        state = request.app.state
        self.request, self.form = request, form
        self.store: HindsightStore = state.store
        self.settings: Settings = state.settings
        self.background: BackgroundRuns = state.background
        self.fiction: bool = state.fiction
        self.can_write: bool = request.state.can_write
        self.token = request.state.token
        self.today: dt.date = self.store.clock(state.last_day)
        self.day = self.today
        """The day that the address names. Every link and form keeps it."""
        self.as_of: dt.date = self.today
        """The day of all that the page reads: that one, unless the page can only show the present."""
        self.known_then: list[str] = []
        self.among: tuple[str, ...] = ()
        """The competitors of whom memory knew on a past day, if others have been added since."""
        self.topics: list[Topic] = []
        self.chosen: Topic | None = None
        """The topic that the address names. Without one, lists show all of memory."""
        self.topic_name: str | None = None
        self.problems: dict[str, str] = {}
        """Why the posted form was refused, by field, until a template has shown it."""
        self.forms: dict[tuple[str, str], FormState] = {}
        """Those that the page has drawn, by action and item."""
        self.once = secrets.token_hex(8)
        """Tells a second click on this page's form from the same change made again later."""
        self.after_commit: Callable[[Response], None] | None = None
        """What an action leaves until its changes are kept."""
        self.earlier_removals: list[Removal] = []
        """Those from before the action. Its Undo must not put one of them back."""
        self._was_refused = False

    def load_scope(self, present: bool) -> None:
        """Take the day and the topic from the address."""
        self.topics = market.topics(self.store)
        if day := self.query("as_of"):
            if parse_day(day) < _EARLIEST:
                raise InputError(f"{day} is before {_EARLIEST.year}. Choose a later day.")
            self.day = min(parse_day(day), self.today)
        self.as_of = self.today if present else self.day
        # A link to a briefing, a run or a quote outlives its topic.
        names_a_record = self.request.path_params or self.query("briefing") or self.query("id")
        with suppress(NotFoundError) if names_a_record else nullcontext():
            self.chosen = watchlists.topic(self.store, self.query("topic")) if self.query("topic") else None
        self.topic_name = self.chosen.name if self.chosen else None
        if self.is_past:
            then = market.market_on(self.store, self.as_of)
            self.topics, self.known_then = then.topics, then.known
            self.among = () if then.is_everyone else tuple(then.known)
            if chosen := self.chosen:
                self.chosen = next((t for t in self.topics if t.name == chosen.name), Topic(name=chosen.name))

    @property
    def is_past(self) -> bool:
        return self.as_of < self.today

    def require(self, is_known: bool, what: str) -> None:
        if self.is_past and not is_known:
            raise NotFoundError(f"{what} was not known on {wording.day(self.as_of)}. Choose a later day.")

    def competitor(self, name: str) -> Competitor:
        found = self.store.get_competitor(name)
        self.require(found.name in self.known_then, "That competitor")
        return Competitor(name=found.name) if self.is_past else found

    def briefing(self, briefing_id: str) -> Briefing:
        found = archive.briefing(self.store, briefing_id)
        self.require(archive.was_issued(self.store, found, self.as_of), "That briefing")
        return found

    @property
    def topic(self) -> Topic | None:
        """The chosen topic, or the only one there is."""
        return self.chosen or (self.topics[0] if len(self.topics) == 1 else None)

    def topic_of(self, name: str) -> Topic | None:
        """The chosen topic, or else the first that watches the competitor."""
        return self.topic or next((t for t in self.topics if name in (c.name for c in t.competitors)), None)

    def names(self, topic: Topic | None) -> tuple[str, ...]:
        """The topic's rivals, or everyone in memory."""
        if self.is_past and not topic:
            return tuple(self.known_then)
        return tuple(each.name for each in (topic.rivals if topic else self.store.get_competitors()))

    def rivals(self, topic: Topic | None) -> tuple[str, ...]:
        """As `names`, less the user's own companies."""
        return self.names(topic) if topic else tuple(battlecards.rivals(self.store, self.names(None)))

    # The address

    def query(self, name: str) -> str:
        return one_line(self.request.path_params.get(name) or self.request.query_params.get(name, ""))

    @property
    def page_number(self) -> int:
        return int(number) if re.fullmatch("[0-9]{1,9}", number := self.query("page")) else 1

    def paged(self, items: Sequence[Item], size: int) -> Paged[Item]:
        return page_of(items, self.page_number, size)

    @property
    def done(self) -> str:
        said = "" if self._was_refused else _DONE.get(self.query("done"), "")
        if said and self.is_past:
            return f"{said} That was recorded today, so this day does not show it."
        return said

    def url(self, path: str, /, **query: object) -> str:
        """A link that keeps the day and the topic."""
        day = self.day if self.day != self.today else None
        query = query | {"topic": query.get("topic", self.topic_name)}
        given = {name: value for name, value in ({"as_of": day} | query).items() if value}
        return f"{path}?{urlencode(given)}" if given else path

    def here(self, path: str = "", /, **changes: object) -> str:
        """This page's address with some changes; or another path with the same question."""
        return self.url(path or quote(self.request.scope["path"]), **(self.params | changes))

    @property
    def params(self) -> dict[str, Any]:
        """What the address asks, apart from the day and the topic."""
        passing = ("as_of", "topic", "done", "undo", "removal")
        return {name: value for name, value in self.request.query_params.items() if name not in passing}

    # Forms

    def field(self, name: str) -> str:
        value = self.form.get(name)
        return clean_text(value) if isinstance(value, str) else ""

    def number(self, name: str) -> int:
        if not re.fullmatch("[0-9]{1,9}", self.field(name)):
            raise InputError(UNREADABLE_FORM)
        return int(self.field(name))

    def lines(self, name: str) -> list[str]:
        """A box with one item a line, or several fields of one name."""
        texts = (value for value in self.form.getlist(name) if isinstance(value, str))
        return [line for text in texts for line in map(one_line, text.splitlines()) if line]

    def items(self, name: str) -> list[str]:
        return [item for line in self.lines(name) for item in items_in(line)]

    @property
    def posted(self) -> tuple[str, str]:
        return self.field("do"), self.field("item")

    def refuse(self, problems: dict[str, str]) -> None:
        self.problems, self._was_refused = problems, True
        self.forms.clear()

    def draw_form(self, action: str, item: object = "") -> FormState:
        key = action, str(item)
        is_it = self._was_refused and key == self.posted
        return self.forms.setdefault(key, FormState(self.form, self.problems) if is_it else FormState())

    @property
    def unsaved(self) -> list[str]:
        """What was typed into a refused form that is no longer on the page."""
        is_lost = self._was_refused and self.posted not in self.forms
        return list(filter(None, altered(self.form).values())) if is_lost else []

    def take_problem(self) -> str:
        """What no field has shown beside itself."""
        return " ".join(self.problems.pop(name) for name in list(self.problems))

    @property
    def author(self) -> str:
        """Whoever is signed in. Where nobody need sign in, the name last given in this browser."""
        if self.token:
            return str(self.token.name)
        return one_line(self.field("author") or unquote(self.request.cookies.get(_AUTHOR_COOKIE, "")))

    # Answers

    def render(self, template: str, status: int = 200, /, **values: object) -> Response:
        text = templates().get_template(template).render(ctx=self, url=self.url, **values)
        return HTMLResponse(text, 400 if self._was_refused and status == 200 else status)

    def redirect(self, path: str, /, to: str = "", **query: Any) -> Response:
        """On to a page after a change, or to a place in it. What it has just made needs `as_of=None`."""
        if query.get("done") == "removed":
            its_own = (each.id for each in list_removals(self.store) if each not in self.earlier_removals)
            query["removal"] = next(its_own, None)
        reply = RedirectResponse(self.url(path, **query) + (f"#{quote(to)}" if to else ""), 303)
        if not self.token and (author := self.field("author")[:200]):
            reply.set_cookie(_AUTHOR_COOKIE, quote(author), max_age=365 * 86_400, httponly=True)
        return reply

    def back(self, done: str, /, **query: Any) -> Response:
        return self.redirect(quote(self.request.scope["path"]), **(self.params | query), done=done)
