"""Renaming, merging and erasing a competitor."""

from starlette.responses import Response

from rivalog.domain.names import name_key
from rivalog.web.pages.desk import Desk
from rivalog.web.pages.page import page
from rivalog.web.pages.problems import FieldError


@page("/competitor/edit", present=True)
def editing(desk: Desk) -> Response:
    name = desk.competitor(desk.asked("name")).name
    return desk.show("tending.html", name=name, others=[other for other in desk.names(None) if other != name])


@editing.action
def rename(desk: Desk) -> Response:
    renamed = desk.store.rename_competitor(desk.asked("name"), desk.typed("name"))
    return desk.back("renamed", name=renamed.name)


@editing.action
def merge(desk: Desk) -> Response:
    if not desk.typed("into"):
        raise FieldError("into", "Choose the competitor to keep.")
    _confirm(desk, "merge")
    return desk.back("one", name=desk.store.merge_competitors(desk.asked("name"), desk.typed("into")).name)


@editing.slow_action
def erase(desk: Desk) -> Response:
    desk.store.forget(_confirm(desk, "erase"))
    return desk.go("/competitors", done="erased")


def _confirm(desk: Desk, verb: str) -> str:
    """What cannot be undone needs the competitor's name typed out."""
    name = desk.competitor(desk.asked("name")).name
    if name_key(desk.typed("confirmation")) != name_key(name):
        raise FieldError("confirmation", f"Type “{name}” to {verb} it.")
    return name
