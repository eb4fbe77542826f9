"""The templates with their filters, and the stylesheet, script and icon."""

import datetime as dt
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import Response

from rivalog.app.archive import headline
from rivalog.app.views.competitor import EVENTS_BEHIND_A_VALUE
from rivalog.domain import narration, wording
from rivalog.domain.base import digest
from rivalog.domain.events import HIGH_IMPACT
from rivalog.domain.names import outlet
from rivalog.reports.layout import FICTION, web_link
from rivalog.web.pages.forms import without_commands

_STATIC = files("rivalog.web") / "static"
_STYLES = [
    files("rivalog.reports") / "templates" / "report.css",
    *(_STATIC / f"{name}.css" for name in ("frame", "parts", "forms", "charts")),
]
_ASSETS = {
    "app.css": ("text/css", _STYLES),
    "app.js": ("text/javascript", [_STATIC / "app.js"]),
    "icon.svg": ("image/svg+xml", [_STATIC / "icon.svg"]),
}


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("rivalog.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "day": wording.day,
        "short_day": _short_day,
        "month": lambda day: wording.MONTHS[day.month - 1],
        "noun": wording.NOUNS.__getitem__,
        "sentence": wording.capitalised,
        "listed": wording.listed,
        "figure": wording.figure,
        "counted": lambda count, noun: f"{count:,} {noun if count == 1 else wording.plural(noun)}",
        "percent": lambda share: f"{share:.0%}",
        "shortened": narration.shortened,
        "disputed": narration.disputed_figures,
        "statement": narration.statement,
        "when": narration.when,
        "typable": _typable,
        "headline": headline,
        "plain": _plain,
        "moment": lambda moment: f"{_short_day(moment)}, {moment:%H:%M}",
        "outlet": outlet,
        "web_link": web_link,
        "without_commands": without_commands,
    }
    kinds = [(kind.value, wording.capitalised(noun)) for kind, noun in wording.NOUNS.items()]
    environment.globals |= {
        "asset": _static_address,
        "FICTION": FICTION,
        "HIGH": HIGH_IMPACT,
        "KINDS": kinds,
        "FEW": EVENTS_BEHIND_A_VALUE,
    }
    return environment


def _short_day(day: dt.date) -> str:
    return f"{day.day} {wording.MONTHS[day.month - 1][:3]} {day.year}"


def _typable(amount: float | None, currency: str | None) -> str:
    """As a correction reads it back."""
    if amount is None:
        return ""
    return wording.figure(amount, currency) if currency else f"{amount:.15g}"


def _plain(value: object) -> str:
    """A field's value in an event's history."""
    if value is None:
        return "nothing"
    return wording.figure(value) if isinstance(value, float) else narration.shortened(str(value), 200)


@cache
def _static_address(name: str) -> str:
    """It carries a digest, so browsers may keep the file for good."""
    return f"/static/{name}?v={digest(_text(name), length=8)}"


async def static_file(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in _ASSETS:
        return Response("There is no such file.", 404, media_type="text/plain")
    lasting = {"Cache-Control": "public, max-age=31536000, immutable"} if "v" in request.query_params else {}
    return Response(_text(name), media_type=_ASSETS[name][0], headers=lasting)


@cache
def _text(name: str) -> str:
    return "\n".join(part.read_text("utf-8") for part in _ASSETS[name][1])
