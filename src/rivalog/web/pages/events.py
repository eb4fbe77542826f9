"""Finding events, taking them away, and adding what was heard in the field."""

from starlette.responses import Response

from rivalog.app import ingest
from rivalog.app.delivery import atom_feed
from rivalog.app.views.events import every_found, find
from rivalog.domain.base import parse_day
from rivalog.domain.errors import InputError
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.queries import EventFilter
from rivalog.domain.vocabulary import Status
from rivalog.reports.layout import web_link
from rivalog.web import downloads
from rivalog.web.pages.desk import Desk
from rivalog.web.pages.event import dismiss, restore
from rivalog.web.pages.page import page
from rivalog.web.pages.problems import FieldError

_FILTERS = ("competitor", "event_type", "since", "until")
_IN_A_FEED = 50


def _wanted(desk: Desk) -> EventFilter:
    name, kind, since, until = (desk.asked(each) or None for each in _FILTERS)
    wanted = EventFilter.of(desk.as_of, None, kind, since=since, until=until)
    # A topic that watches nobody has no events, whereas no names at all would mean everyone's.
    names = desk.names(desk.chosen) if desk.chosen else desk.among
    if not names and (desk.chosen or (desk.is_past and not desk.names(None))):
        names = ("",)
    return wanted.model_copy(
        update={
            "competitors": (desk.competitor(name).name,) if name else names,
            "statuses": (Status(status),) if (status := desk.asked("status")) else wanted.statuses,
        }
    )


@page("/events")
def listing(desk: Desk) -> Response:
    names = desk.names(desk.chosen)
    try:
        found = find(desk.store, desk.asked("q"), _wanted(desk), desk.page_number, desk.among, desk.settings)
    except InputError as error:
        return desk.show("events.html", 400, names=names, found=None, problem=str(error))
    return desk.show("events.html", names=names, found=found, problem="")


listing.action(dismiss)
listing.action(restore)


@page("/events/export")
def export(desk: Desk) -> Response:
    found = every_found(desk.store, desk.asked("q"), _wanted(desk), desk.among)
    return downloads.events(found, desk.as_of, desk.asked("format") or "csv")


@page("/events.atom")
def feed(desk: Desk) -> Response:
    home = (desk.settings.public_url or str(desk.request.base_url)).rstrip("/")
    filters = {name: desk.asked(name) for name in ("topic", *_FILTERS, "status")}
    atom = atom_feed(
        desk.store,
        as_of=desk.as_of,
        among=desk.among,
        limit=_IN_A_FEED,
        self_url=home + desk.here(),
        **filters,
    )
    if desk.fiction:
        atom = atom.replace(b"<title>", b"<title>Fiction: ", 1)
    return Response(atom, media_type="application/atom+xml; charset=utf-8")


@page("/events/add", present=True)
def heard(desk: Desk) -> Response:
    return desk.show("add.html", names=desk.names(desk.chosen))


@heard.action
def record(desk: Desk) -> Response:
    if (day := parse_day(desk.typed("date"))) > desk.today:
        raise FieldError("date", f"{day} has not come yet. Give the day the move was made or announced.")
    if (source := desk.typed("source")) and not web_link(source):
        raise FieldError("source", "The link must start with http:// or https://. Or leave it empty.")
    told = {name: desk.typed(name) for name in ("competitor", "event_type", "title", "description")}
    status = Status.RUMOURED if desk.typed("rumour") else Status.ANNOUNCED
    event = CompetitorEvent.model_validate(told | {"date": day, "status": status, "evidence_urls": [source]})
    kept, was_known = ingest.add_heard(desk.store, event)
    return desk.go("/event", id=kept.id, done="joined" if was_known else "added", as_of=None)


@heard.slow_action
def read(desk: Desk) -> Response:
    text = desk.typed("text")
    if web_link(text) and len(text.split()) == 1:
        document = ingest.fetch_document(text, desk.settings, trusted=False)
    else:
        document = ingest.document_from(text.encode())
    if not (events := ingest.add_document(desk.store, document, desk.today)):
        raise FieldError(
            "text", "No move by a known competitor was found in that. Record it in the other form."
        )
    return desk.go("/event", id=events[0].id, done="added", as_of=None)
