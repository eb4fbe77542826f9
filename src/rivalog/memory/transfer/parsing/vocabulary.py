"""The words that analysts use for rivalog's fields and values."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from rivalog.domain.errors import InputError
from rivalog.domain.names import unknown
from rivalog.domain.vocabulary import Direction, EventType, Status
from rivalog.lexicon import ENTRIES, Entry
from rivalog.lexicon.verbs import forms

T = TypeVar("T")

_HEADINGS = {
    "id": "event id",
    "competitor": "company, competitor name, company name, competitors, organisation, organization, vendor, "
    "rival, brand, firm, who, wettbewerber, firma, unternehmen, concurrent, entreprise, societe, "
    "competidor, empresa",
    "event_type": "type, category, kind, event category, event kind, type of event, move type, signal type, "
    "activity type, news type, typ, kategorie, art, categorie, tipo, categoria",
    "date": "event date, when, day, date announced, announcement date, announced, announced on, "
    "date of event, occurred, occurred on, occurred at, happened on, datum, fecha, timestamp, datetime",
    "title": "headline, event title, event name, what happened, what, event, move, news, titel, titre, "
    "titulo, schlagzeile",
    "description": "details, detail, summary, event description, notes, note, comments, comment, body, "
    "text, beschreibung, descripcion",
    "amount": "deal value, deal size, deal amount, amount raised, funding amount, round size, new price, "
    "price, value, sum, raised, betrag, montant, importe",
    "previous_amount": "old price, previous price, old amount, prior price, prior amount, previous value",
    "currency": "ccy, currency code, wahrung, devise, moneda",
    "unit": "units",
    "percent": "percentage, percent change, change percent, pct, pct change",
    "direction": "up or down, up down",
    "status": "event status",
    "impact_score": "impact, impact rating, importance, significance",
    "impact_basis": "",
    "confidence": "confidence score, certainty",
    "counterparty": "other party, partner, target company, investor, lead investor, investors",
    "role": "side",
    "subject": "product",
    "stage": "",
    "plan": "",
    "region": "",
    "prominence": "",
    "reread": "",
    "subtype": "sub category",
    "date_basis": "",
    "evidence_urls": "evidence url, url, urls, link, links, source url, source urls, source link, "
    "source links, article url, source, sources, reference, references, quelle, lien, fuente",
    "evidence": "",
    "quote": "evidence quote, excerpt, quotation",
    "published": "published on, published at, publication date, date published, published date, source date",
}
COLUMNS = {column: [name for name in others.split(", ") if name] for column, others in _HEADINGS.items()}

_NOTHING = {"", "na", "none", "null", "nil", "nan", "tbd", "tbc", "unknown", "undisclosed", "notdisclosed"}


class Category(NamedTuple):
    event_type: EventType
    subtype: str | None = None
    direction: Direction | None = None


def _plain(text: str) -> str:
    """Without case, accents, punctuation or a plural's ending."""
    words = re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text[:80])))
    return "".join(word.removesuffix("s") for word in map(str.casefold, words) if word != "and")


def _table(words: Mapping[T, str]) -> dict[str, T]:
    return {_plain(word): value for value, text in words.items() for word in text.split(", ")}


def _kinds() -> dict[str, Category]:
    """A label is taken before a mere word of another entry."""
    kinds = {
        entry: Category(
            EventType(entry.event_type),
            entry.subtype,
            Direction(entry.direction) if entry.direction else None,
        )
        for entry in ENTRIES.values()
        if entry.event_type
    }
    named = {_plain(word): kind for entry, kind in kinds.items() for word in _spellings(entry)}
    return named | {_plain(label): kind for entry, kind in kinds.items() for label in entry.labels}


def _spellings(entry: Entry) -> list[str]:
    inflected = [form for verb in entry.verbs if " " not in verb for form, _ in forms(verb)]
    return [*entry.terms, *inflected, *entry.labels]


_KINDS = _kinds()
_PADDING = re.compile(
    r"^(?:EventType\.|\d+[.)] |new |major )+| (?:announced|announcement|news)$", re.IGNORECASE
)
_PARTS = re.compile(r"[/(),:;|&+]| [-–] |(?<=\bseries [a-z]) ", re.IGNORECASE)
_STATUSES = _table({
    Status.ANNOUNCED: "announced, confirmed, official, verified, fact, done, complete, completed, closed, "
    "live, launched, released, shipped",
    Status.RUMOURED: ", ".join(_spellings(ENTRIES["rumour"])),
    Status.RETRACTED: "retracted, retraction, withdrawn, debunked",
})  # fmt: skip
_DIRECTIONS = {_plain(word): way for way in Direction for word in _spellings(ENTRIES[way])}
_ARROWS = dict.fromkeys("+↑▲⬆", Direction.UP) | dict.fromkeys("-−↓▼⬇", Direction.DOWN)


def says_nothing(text: str) -> bool:
    """ "n/a", "-", "TBD" and their like. A spreadsheet's error, such as #REF!, does say something."""
    return len(text) < 16 and re.sub(r"[\s/.?#–—-]", "", text.casefold()) in _NOTHING


@lru_cache(maxsize=512)
def kind_of(text: str) -> Category | None:
    """ "Hiring / Layoffs" and "Series B funding" too, when their parts agree."""
    if kind := _KINDS.get(_plain(text)) or _KINDS.get(_plain(text := _PADDING.sub("", text[:80]))):
        return kind
    kinds = {kind for part in _PARTS.split(text) if (kind := _KINDS.get(_plain(part)))}
    if len({kind.event_type for kind in kinds}) != 1:
        return None
    particular = [kind for kind in kinds if kind.subtype or kind.direction]
    general = Category(kinds.pop().event_type)
    return particular[0] if len(particular) == 1 and "/" not in text else general


def kind(text: str) -> Category:
    if found := kind_of(text):
        return found
    raise InputError(unknown("event type", text[:60], EventType))


class Categories:
    """`chosen` gives the type of a file's own words, whatever they usually mean."""

    def __init__(self, chosen: Mapping[str, str]) -> None:
        self._chosen = {_plain(word): kind(meaning) for word, meaning in chosen.items()}

    def read(self, text: str) -> Category:
        try:
            return self._chosen.get(_plain(text)) or kind(text)
        except InputError as error:
            raise InputError(f'{error} To say what it means: --category "{text[:60]}=TYPE".') from None


def status(text: str) -> Status:
    if found := _STATUSES.get(_plain(text)):
        return found
    raise InputError(unknown("status", text[:60], Status))


def direction(text: str) -> Direction | None:
    if _plain(text) in ("flat", "neutral", "unchanged", "nochange"):
        return None
    if found := _DIRECTIONS.get(_plain(text)) or _ARROWS.get(text.rstrip("\ufe0f")):
        return found
    raise InputError(unknown("direction", text[:60], Direction))
