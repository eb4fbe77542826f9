"""Battlecards, and the reader's own notes on them."""

from collections.abc import Sequence

from starlette.responses import Response

from rivalog.app import battlecards
from rivalog.app.views import market
from rivalog.app.views.competitor import battlecard
from rivalog.domain.battlecard import NoteKind
from rivalog.reports.layout import FICTION, lay_out_card
from rivalog.web import downloads
from rivalog.web.pages.briefings import Citations
from rivalog.web.pages.context import Context
from rivalog.web.pages.routing import Action, page

_A_PAGE = 12


@page("/battlecards")
def card_list(ctx: Context) -> Response:
    paged = ctx.paged(ctx.rivals(ctx.chosen), _A_PAGE)
    if ctx.query("format"):
        return _download(ctx, paged.items)
    profiles = market.profiles(ctx.store, tuple(paged.items), ctx.as_of)
    return ctx.render("battlecards.html", paged=paged, profiles=profiles)


def _download(ctx: Context, names: Sequence[str]) -> Response:
    cards = [battlecard(ctx.store, name, ctx.as_of, ctx.topic_name) for name in names]
    if ctx.fiction:
        cards = [card.model_copy(update={"notices": [FICTION, *card.notices]}) for card in cards]
    return downloads.battlecards(cards, ctx.as_of, ctx.query("format"))


@page("/battlecard")
def card_page(ctx: Context) -> Response:
    name = ctx.competitor(ctx.query("name")).name
    if ctx.query("format"):
        return _download(ctx, [name])
    card = battlecard(ctx.store, name, ctx.as_of, ctx.topic_name)
    layout = lay_out_card(card)
    cite = Citations(ctx, layout.references, card.events)
    return ctx.render("battlecard.html", card=card, layout=layout, note_kinds=list(NoteKind), cite=cite)


def _edit_line(ctx: Context, do: str, item: str, text: str) -> None:
    line = ctx.query("name"), item, "edit" if do == "reword" else do, text
    battlecards.edit_line(ctx.store, *line, author=ctx.author, as_of=ctx.today, topic_name=ctx.topic_name)


for _name in ("reword", "pin", "hide", "show", "reset"):
    card_page.actions[_name] = Action(_edit_line, "saved")


@card_page.action("added")
def add(ctx: Context, item: str, text: str, answer: str) -> None:
    name = ctx.query("name")
    battlecards.add_note(ctx.store, name, item, text, answer=answer, author=ctx.author, as_of=ctx.today)


@card_page.action("saved")
def edit(ctx: Context, item: str, text: str, answer: str) -> None:
    battlecards.edit_note(ctx.store, item, text=text, answer=answer, author=ctx.author, as_of=ctx.today)


@card_page.action("saved")
def check(ctx: Context, item: str) -> None:
    battlecards.check_note(ctx.store, item, as_of=ctx.today)


@card_page.action("removed")
def remove(ctx: Context, item: str) -> None:
    battlecards.remove_note(ctx.store, item, as_of=ctx.today)
