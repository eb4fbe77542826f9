"""Signing a browser in and out."""

import re
from typing import Annotated

from fastapi import APIRouter, Form, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from rivalog.app import access
from rivalog.web.api.errors import Refusal
from rivalog.web.api.parameters import Config, Store
from rivalog.web.gate import COOKIE
from rivalog.web.pages.rendering import templates

router = APIRouter(include_in_schema=False)
# Browsers read "//host", "/\host" and "/<tab>/host" as other sites.
_OUR_PATH = re.compile(r"/(?!/)[^\\\x00-\x1f\x7f]*")


@router.get("/login")
def ask_for_token(request: Request, next: str = "/") -> Response:
    if not request.app.state.gate.is_locked():
        return RedirectResponse(_ours(next), 303)
    return login_page("Sign in", form="login", next=_ours(next))


@router.post("/login")
def log_in(
    request: Request,
    store: Store,
    settings: Config,
    token: Annotated[str, Form()] = "",
    next: Annotated[str, Form()] = "/",
) -> Response:
    try:
        known = request.app.state.gate.log_in(request, token)
    except Refusal as refusal:
        return login_page("Sign in", refusal, form="login", next=_ours(next))
    reply = RedirectResponse(_ours(next), 303)
    reply.set_cookie(
        COOKIE,
        access.log_in(store, known, settings.login_days),
        max_age=settings.login_days * 86_400,
        httponly=True,
        samesite="lax",  # so that a link in an alert opens signed in
        secure=request.scope["scheme"] == "https" or settings.public_url.startswith("https:"),
    )
    return reply


@router.get("/logout")
def offer_logout() -> Response:
    return login_page("Sign out", form="logout")


@router.post("/logout")
def log_out(request: Request, store: Store) -> Response:
    if (login := request.cookies.get(COOKIE)) and access.token_of_login(store, login):
        access.log_out(store, login)
    reply = RedirectResponse("/login", 303)
    reply.delete_cookie(COOKIE, httponly=True)
    return reply


def login_page(title: str, refusal: Refusal | None = None, form: str = "", next: str = "/") -> Response:
    text = templates().get_template("login.html").render(title=title, problem=refusal, form=form, next=next)
    return HTMLResponse(text, refusal.status, refusal.headers) if refusal else HTMLResponse(text)


def _ours(address: str) -> str:
    return address if _OUR_PATH.fullmatch(address) else "/"
