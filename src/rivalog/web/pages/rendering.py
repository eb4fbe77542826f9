"""The templates, and the words and figures that they share."""

import datetime as dt
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from rivalog.app.views.competitor import EVENTS_BEHIND_A_VALUE
from rivalog.domain import narration, wording
from rivalog.domain.briefing import Briefing
from rivalog.domain.events import HIGH_IMPACT
from rivalog.domain.names import outlet
from rivalog.reports.layout import FICTION, web_link
from rivalog.web.pages import assets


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
        "headline": _headline,
        "plain": _plain,
        "moment": lambda moment: f"{_short_day(moment)}, {moment:%H:%M}",
        "outlet": outlet,
        "web_link": web_link,
    }
    kinds = [(kind.value, wording.capitalised(noun)) for kind, noun in wording.NOUNS.items()]
    environment.globals |= {
        "asset": assets.address,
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


def _headline(briefing: Briefing) -> str:
    """Its first statement, or the notice that it was a quiet week."""
    said = [*briefing.notices[: briefing.is_quiet], *(claim.text for claim in briefing.claims)]
    return said[0] if said else ""
