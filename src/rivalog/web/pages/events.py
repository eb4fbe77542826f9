"""Finding and adding events; and one event with its evidence, its quote and its repairs."""

from typing import Any

from starlette.responses import Response

from rivalog import CompetitorEvent, InputError, NotFoundError
from rivalog.app import ingest, watchlists
from rivalog.app.delivery import atom_feed
from rivalog.app.history import typed_changes
from rivalog.app.views import quotes
from rivalog.app.views.events import every_found, find, outdated_sums, possible_twins, separable
from rivalog.domain.base import clean_text, parse_day
from rivalog.domain.event_log import current_reports
from rivalog.domain.names import nearest
from rivalog.domain.queries import EventFilter
from rivalog.domain.vocabulary import Status
from rivalog.reports.layout import web_link
from rivalog.web import downloads
from rivalog.web.pages.context import Context
from rivalog.web.pages.forms import FieldError, altered
from rivalog.web.pages.routing import page

_FILTERS = ("competitor", "event_type", "since", "until")


def _wanted(ctx: Context) -> EventFilter:
    name, kind, since, until = (ctx.query(each) or None for each in _FILTERS)
    wanted = EventFilter.of(ctx.as_of, None, kind, since=since, until=until)
    # A topic that watches nobody has no events, whereas no names at all would mean everyone's.
    names = ctx.names(ctx.chosen) if ctx.chosen else ctx.among
    if not names and (ctx.chosen or (ctx.is_past and not ctx.names(None))):
        names = ("",)
    return wanted.model_copy(
        update={
            "competitors": (ctx.competitor(name).name,) if name else names,
            "statuses": (Status(status),) if (status := ctx.query("status")) else wanted.statuses,
        }
    )


@page("/events")
def event_list(ctx: Context) -> Response:
    names = ctx.names(ctx.chosen)
    try:
        found = find(ctx.store, ctx.query("q"), _wanted(ctx), ctx.page_number, ctx.among, ctx.settings)
    except InputError as error:
        return ctx.render("events.html", 400, names=names, found=None, problem=str(error))
    return ctx.render("events.html", names=names, found=found, problem="")


@page("/events/export")
def export(ctx: Context) -> Response:
    found = every_found(ctx.store, ctx.query("q"), _wanted(ctx), ctx.among)
    return downloads.events(found, ctx.as_of, ctx.query("format") or "csv")


@page("/events.atom")
def feed(ctx: Context) -> Response:
    home = (ctx.settings.public_url or str(ctx.request.base_url)).rstrip("/")
    filters: dict[str, Any] = {name: ctx.query(name) for name in ("topic", *_FILTERS, "status")}
    atom = atom_feed(ctx.store, as_of=ctx.as_of, among=ctx.among, self_url=home + ctx.here(), **filters)
    if ctx.fiction:
        atom = atom.replace(b"<title>", b"<title>Fiction: ", 1)
    return Response(atom, media_type="application/atom+xml; charset=utf-8")


@page("/events/add", present=True)
def add_page(ctx: Context) -> Response:
    return ctx.render("add.html", names=ctx.names(ctx.chosen))


@add_page.action()
def record(ctx: Context, competitor: str, date: str, source: str, rumour: str) -> Response:
    if (day := parse_day(date)) > ctx.today:
        raise FieldError("date", f"{day} has not come yet. Give the day the move was made or announced.")
    if source and not web_link(source):
        raise FieldError("source", "The link must start with http:// or https://. Or leave it empty.")
    watchlists.check_name(ctx.store, competitor)
    if nearest(competitor, ctx.names(None)):  # A name that is like no other is a new competitor.
        _require_known(ctx, competitor)
    told = {name: ctx.field(name) for name in ("competitor", "event_type", "title", "description")}
    status = Status.RUMOURED if rumour else Status.ANNOUNCED
    event = CompetitorEvent.model_validate(told | {"date": day, "status": status, "evidence_urls": [source]})
    kept, was_known = ingest.add_heard(ctx.store, event, ctx.today)
    return ctx.redirect("/event", id=kept.id, done="joined" if was_known else "added", as_of=None)


@add_page.action(slow=True)
def read(ctx: Context, text: str) -> Response:
    if web_link(text) and len(text.split()) == 1:
        document = ingest.fetch_document(text, ctx.settings, trusted=False)
    else:
        document = ingest.document_from(text.encode())
    if not (events := ingest.add_document(ctx.store, document, ctx.today)):
        problem = "No move by a known competitor was found in that. Record it in the other form."
        raise FieldError("text", problem)
    return ctx.redirect("/event", id=events[0].id, done="added", as_of=None)


def changes_typed(ctx: Context) -> dict[str, Any]:
    changes = [f"{name}={value}" for name, value in altered(ctx.form).items() if name != "reason"]
    if not changes:
        raise InputError("Nothing was changed. Edit the field that is wrong, then save.")
    if "competitor" in altered(ctx.form) and (name := ctx.field("competitor")):
        _require_known(ctx, name)
    return typed_changes(changes)


def _require_known(ctx: Context, name: str) -> None:
    """The store would take a typing mistake for a new competitor."""
    try:
        ctx.store.get_competitor(name)
    except NotFoundError as error:
        raise FieldError(
            "competitor", f"{error} If it is a new one, add it on the Watchlist first."
        ) from None


@page("/event")
def event_page(ctx: Context) -> Response:
    event = ctx.store.get_event(ctx.query("id"), as_of=ctx.as_of)
    ctx.competitor(event.competitor)
    records = ctx.store.get_records(event.id, as_of=ctx.as_of)
    return ctx.render(
        "event.html",
        event=event,
        records=records,
        reports=current_reports(records),
        parts=separable(records),
        outdated=outdated_sums(event, records),
        twins=possible_twins(ctx.store, event, ctx.as_of) if ctx.can_write else [],
    )


@event_page.action("corrected")
def correct(ctx: Context, item: str, reason: str) -> None:
    ctx.store.correct_event(item, reason=reason, as_of=ctx.today, **changes_typed(ctx))


@event_list.action()
@event_page.action()
def dismiss(ctx: Context, item: str) -> Response:
    return ctx.back("dismissed", undo=ctx.store.retract_event(item, as_of=ctx.today).id)


@event_list.action("restored")
@event_page.action("restored")
def restore(ctx: Context, item: str) -> None:
    ctx.store.restore_event(item, as_of=ctx.today)


@event_page.action("merged")
def merge(ctx: Context, item: str, other: str) -> None:
    ctx.store.merge_events(item, other, as_of=ctx.today)


@event_page.action()
def split(ctx: Context, item: str, report: str) -> Response:
    return ctx.back("split", id=ctx.store.split_event(item, report.split(), as_of=ctx.today).id, as_of=None)


@page("/quote")
def quote_page(ctx: Context) -> Response:
    """From a briefing, the quote is the one that it cited, whatever has become of the event since."""
    briefing = ctx.briefing(ctx.query("briefing")) if ctx.query("briefing") else None
    snapshot_id, event = ctx.query("snapshot"), None
    document = quotes.stored_copy(ctx.store, snapshot_id, ctx.as_of, ctx.known_then if ctx.is_past else None)
    if words := clean_text(ctx.request.query_params.get("words", "")):  # with its line breaks
        evidence = [document.cite(words)] if document and words in document.snapshot else []
    else:
        cited = [event for event in briefing.events if event.id == ctx.query("event")] if briefing else []
        event = cited[0] if cited else ctx.store.get_event(ctx.query("event"), as_of=ctx.as_of)
        ctx.competitor(event.competitor)
        evidence = [item for item in event.evidence if item.snapshot_id == snapshot_id]
    if not evidence or document is None:
        raise NotFoundError("No copy of that source is stored. The page that cites it links to the original.")
    quoted = [item.quote for item in evidence]
    pieces, is_whole = quotes.excerpt(document.snapshot, quoted, bool(ctx.query("whole")))
    return ctx.render(
        "quote.html",
        event=event,
        evidence=evidence[0],
        pieces=pieces,
        is_whole=is_whole,
        difference=event and quotes.difference(ctx.store, event, evidence[0], ctx.as_of),
        briefing=briefing,
    )
