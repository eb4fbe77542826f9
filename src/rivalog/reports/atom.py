"""Events as an Atom feed (RFC 4287)."""

import datetime as dt
import re
import uuid
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rivalog.domain import narration, wording
from rivalog.domain.events import CompetitorEvent
from rivalog.reports.layout import web_link

_NOT_XML = re.compile("[^\t\n\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_LENGTH = 500


def to_atom(events: Sequence[CompetitorEvent], scope: str, as_of: dt.date, self_url: str = "") -> bytes:
    """An entry keeps its id when its event is corrected or gains a source, so no reader shows it twice."""
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    _add(feed, "id", _urn("feed", scope))
    _add(feed, "title", f"Competitors' moves: {scope}")
    _add(feed, "updated", _stamp(max(map(_last_reported, events), default=as_of)))
    _add(_add(feed, "author"), "name", "rivalog")
    if web_link(self_url):
        _add(feed, "link", rel="self", href=self_url)
    for event in events:
        entry = _add(feed, "entry")
        _add(entry, "id", _urn("event", event.id))
        _add(entry, "title", narration.statement(event), type="text")
        _add(entry, "published", _stamp(event.date))
        _add(entry, "updated", _stamp(_last_reported(event)))
        for number, url in enumerate(filter(web_link, event.evidence_urls)):
            _add(entry, "link", rel="related" if number else "alternate", href=url)
        _add(entry, "category", term=event.event_type.value, label=wording.NOUNS[event.event_type])
        _add(entry, "category", term=event.competitor)
        _add(entry, "content", _content(event, as_of), type="text")
    indent(feed)
    return b'<?xml version="1.0" encoding="utf-8"?>\n' + tostring(feed, encoding="unicode").encode() + b"\n"


def _content(event: CompetitorEvent, as_of: dt.date) -> str:
    quote = next((item.quote for item in event.evidence if item.quote), "")
    parts = [
        f"{wording.capitalised(narration.when(event, as_of))}: {narration.statement(event)}.",
        narration.quoted(quote, _LENGTH) if quote else narration.shortened(event.description, _LENGTH),
        narration.disputed_figures(event),
        f"Impact {event.impact_score:.1f} of 10.",
    ]
    return "\n\n".join(filter(None, parts))


def _add(parent: Element, tag: str, text: str | None = None, **attributes: str) -> Element:
    element = SubElement(parent, tag, {name: _NOT_XML.sub("", value) for name, value in attributes.items()})
    element.text = text and _NOT_XML.sub("", text)
    return element


def _last_reported(event: CompetitorEvent) -> dt.date:
    return max([event.date, *(item.published for item in event.evidence if item.published)])


def _stamp(day: dt.date) -> str:
    # Noon, so that it is the same day in nearly every reader's time zone.
    return f"{day.isoformat()}T12:00:00Z"


def _urn(kind: str, name: str) -> str:
    return uuid.uuid5(uuid.NAMESPACE_URL, f"rivalog:{kind}:{name}").urn
