"""A page is a view, and the actions of the forms on it. A form posts to its own page and names its action."""

import inspect
import logging
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from rivalog.app.removals import list_removals, undo_removal
from rivalog.domain.base import as_input_error, digest
from rivalog.domain.errors import ConflictError, InputError, NotFoundError, RivalogError
from rivalog.web.pages.context import UNREADABLE_FORM, Context
from rivalog.web.pages.forms import by_field, names_what_it_saw, without_commands

View = Callable[[Context], Response]
Handler = TypeVar("Handler", bound=Callable[..., Response | None])

_log = logging.getLogger(__name__)
_FAULT = "It is a fault in rivalog. The server's log has more."


@dataclass(frozen=True)
class Action:
    handler: Callable[..., Response | None]
    done: str = ""
    slow: bool = False


@dataclass
class PageRoute:
    path: str
    view: View
    present: bool = False
    """It cannot go back in time. It says so, and its links keep the chosen day."""
    actions: dict[str, Action] = field(default_factory=dict)

    def action(self, done: str = "", *, slow: bool = False) -> Callable[[Handler], Handler]:
        """Forms name it by its function's name, and its parameters after the context are their fields.

        Unless it returns a reply, the page is shown again with the message that `done` names. It is one
        transaction, for which other writers wait. One that fetches or sends is `slow`, and gets none.
        """

        def add(handler: Handler) -> Handler:
            self.actions[handler.__name__] = Action(handler, done, slow)
            self.actions[put_back.__name__] = Action(put_back, "restored")
            return handler

        return add

    async def answer(self, request: Request) -> Response:
        try:
            async with request.form() as form:
                return await run_in_threadpool(self._answer, Context(request, form))
        except HTTPException:
            return await run_in_threadpool(self._answer, Context(request, FormData()))

    def _answer(self, ctx: Context) -> Response:
        try:
            if ctx.request.method == "POST" and (reply := self._submit(ctx)):
                return reply
            ctx.load_scope(self.present)
            return self.view(ctx)
        except NotFoundError as error:
            status, title, problem = 404, "Not found", without_commands(error)
        except InputError as error:
            status, title, problem = 400, "That cannot be shown", without_commands(error)
        except RivalogError as error:
            status, title, problem = 503, "That did not work", str(error)
        except Exception:
            _log.exception("The page %s broke", self.path)
            status, title, problem = 500, "That did not work", _FAULT
        if ctx.request.method == "POST":
            ctx.refuse({})
        return ctx.render("error.html", status, title=title, problem=problem)

    def _submit(self, ctx: Context) -> Response | None:
        """None when it was refused: the page is then shown again, with the reason and what was typed."""
        key = digest(ctx.request.url, ctx.author, ctx.form.multi_items(), ctx.field("once") or ctx.once)
        try:
            reply: Response = ctx.request.app.state.submissions.once(key, lambda: self._act(ctx))
        except RivalogError as error:
            ctx.refuse(by_field(error, ctx.form))
            return None
        return reply

    def _act(self, ctx: Context) -> Response:
        if (action := self.actions.get(ctx.field("do"))) is None:
            raise InputError(UNREADABLE_FORM)
        with nullcontext() if action.slow else ctx.store.transaction(), as_input_error():
            ctx.load_scope(present=True)  # A change is made today, whichever day is in view.
            if not action.slow and names_what_it_saw(ctx.form):
                self._refuse_if_stale(ctx)
            ctx.earlier_removals = list_removals(ctx.store)
            _, *fields = inspect.signature(action.handler).parameters
            reply = action.handler(ctx, *map(ctx.field, fields)) or ctx.back(action.done)
        if ctx.after_commit:
            ctx.after_commit(reply)
        return reply

    def _refuse_if_stale(self, ctx: Context) -> None:
        try:
            self.view(ctx)
        except InputError:  # The action says best what has become of its record.
            return
        if (form := ctx.forms.get(ctx.posted)) is None:
            raise ConflictError(
                "Someone changed this while you had it open, or it was removed. Nothing was saved. "
                "The page now shows how things stand."
            )
        ctx.form, clash = form.reconcile(ctx.form)
        if clash:
            raise ConflictError(
                f"Someone changed this while you had it open. {clash} Nothing was saved. "
                "Send it again if you still mean it."
            )


def page(path: str, present: bool = False) -> Callable[[View], PageRoute]:
    def add(view: View) -> PageRoute:
        PAGES.append(PageRoute(path, view, present))
        return PAGES[-1]

    return add


def put_back(ctx: Context) -> None:
    undo_removal(ctx.store, ctx.number("item"))


def _no_such_page(_: Context) -> Response:
    raise NotFoundError("There is no page at this address.")


PAGES: list[PageRoute] = []
nowhere = PageRoute("", _no_such_page)
