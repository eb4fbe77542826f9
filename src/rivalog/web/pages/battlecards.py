"""Battlecards, and the reader's own notes on them."""

from collections.abc import Sequence
from typing import get_args

from starlette.responses import Response

from rivalog.app import battlecards
from rivalog.app.views import market
from rivalog.app.views.paging import page_of
from rivalog.domain.battlecard import LineAction, NoteKind
from rivalog.reports.layout import FICTION, lay_out_card
from rivalog.web import downloads
from rivalog.web.pages.citing import Citations
from rivalog.web.pages.desk import Desk
from rivalog.web.pages.page import Handler, page

_A_PAGE = 12


@page("/battlecards")
def listing(desk: Desk) -> Response:
    paged = page_of(battlecards.rivals(desk.store, desk.names(desk.chosen)), desk.page_number, _A_PAGE)
    if desk.asked("format"):
        return _download(desk, paged.items)
    profiles = market.profiles(desk.store, tuple(paged.items), desk.as_of)
    return desk.show("battlecards.html", paged=paged, profiles=profiles)


def _download(desk: Desk, names: Sequence[str]) -> Response:
    cards = (battlecards.battlecard(desk.store, name, desk.as_of, desk.topic_name) for name in names)
    marked = [card.model_copy(update={"notices": [FICTION] * desk.fiction + card.notices}) for card in cards]
    return downloads.battlecards(marked, desk.as_of, desk.asked("format"))


@page("/battlecard")
def card_page(desk: Desk) -> Response:
    name = desk.competitor(desk.asked("name")).name
    if desk.asked("format"):
        return _download(desk, [name])
    card = battlecards.battlecard(desk.store, name, desk.as_of, desk.topic_name)
    layout = lay_out_card(card)
    cite = Citations(desk, layout.references, card.events)
    return desk.show("battlecard.html", card=card, layout=layout, note_kinds=list(NoteKind), cite=cite)


def _line_action(name: str, action: str) -> Handler:
    def act(desk: Desk) -> Response:
        line = desk.asked("name"), desk.typed("item"), action, desk.typed("text")
        battlecards.edit_line(
            desk.store, *line, author=desk.author, as_of=desk.today, topic_name=desk.topic_name
        )
        return desk.back("saved")

    act.__name__ = name
    return act


for _action in get_args(LineAction):
    card_page.action(_line_action("reword" if _action == "edit" else _action, _action))


@card_page.action
def add(desk: Desk) -> Response:
    kind, text, answer = map(desk.typed, ("item", "text", "answer"))
    battlecards.add_note(
        desk.store, desk.asked("name"), kind, text, answer=answer, author=desk.author, as_of=desk.today
    )
    return desk.back("added")


@card_page.action
def edit(desk: Desk) -> Response:
    note_id, text, answer = map(desk.typed, ("item", "text", "answer"))
    battlecards.edit_note(desk.store, note_id, text=text, answer=answer, author=desk.author, as_of=desk.today)
    return desk.back("saved")


@card_page.action
def check(desk: Desk) -> Response:
    battlecards.check_note(desk.store, desk.typed("item"), as_of=desk.today)
    return desk.back("saved")


@card_page.action
def remove(desk: Desk) -> Response:
    battlecards.remove_note(desk.store, desk.typed("item"), as_of=desk.today)
    return desk.back("removed")
