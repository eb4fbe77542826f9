"""The archive, a briefing as issued, and its review before it goes out."""

from starlette.responses import Response

from rivalog import CompetitorEvent, Evidence
from rivalog.app import archive, review
from rivalog.app.delivery import list_channels, list_deliveries
from rivalog.app.period_report import report
from rivalog.domain.briefing import Briefing, Claim
from rivalog.reports import charts
from rivalog.reports.layout import Reference, lay_out
from rivalog.web import downloads
from rivalog.web.pages.context import Context
from rivalog.web.pages.delivery import retry, send_after_commit
from rivalog.web.pages.events import changes_typed
from rivalog.web.pages.market import Voting, vote
from rivalog.web.pages.routing import page

_MOVES_A_PAGE = 20


class Citations:
    """Where each citation leads: to its quote in the stored copy, or else to its event."""

    def __init__(
        self, ctx: Context, sources: list[Reference], events: list[CompetitorEvent], briefing: str = ""
    ) -> None:
        self._ctx, self._briefing = ctx, briefing
        self.references = {reference.number: reference for reference in sources}
        self.events = {event.id: event for event in events}
        self._by_source: dict[object, dict[str, Evidence]] = {}
        for event in self.events.values():
            for item in event.evidence:
                self._by_source.setdefault(_source(item), {}).setdefault(event.id, item)

    def href(self, number: int, claim: Claim | None = None) -> str:
        """One source can back several moves, each with its own quote, so the claim says which is meant."""
        source = self.references[number].evidence
        backed = self._by_source.get(_source(source), {})
        meant = next((id_ for id_ in (claim.event_ids if claim else backed) if id_ in backed), None)
        if meant is None:
            said = (passage.evidence for passage in (claim.passages if claim else []))
            item = next((each for each in said if _source(each) == _source(source)), source)
            if item.snapshot_id:
                quoted = {"snapshot": item.snapshot_id, "words": item.quote, "briefing": self._briefing}
                return self._ctx.url("/quote", **quoted) + "#quote"
            bare = [id_ for id_ in claim.event_ids if not self.events[id_].evidence] if claim else []
            return self._ctx.url("/event", id=bare[0]) if len(bare) == 1 else f"#source-{number}"
        if not (snapshot := backed[meant].snapshot_id):
            return self._ctx.url("/event", id=meant)
        return self._ctx.url("/quote", event=meant, snapshot=snapshot, briefing=self._briefing) + "#quote"


def _source(item: Evidence) -> object:
    return (item.url, item.published) if item.url else item.snapshot_id or item


@page("/briefings")
def index(ctx: Context) -> Response:
    held = [each.briefing for each in review.awaiting_approval(ctx.store) if not ctx.is_past]
    paged = archive.page(ctx.store, ctx.topic_name, ctx.as_of, ctx.page_number)
    return ctx.render("briefings.html", paged=paged, held=held)


@page("/report")
def period_report(ctx: Context) -> Response:
    days = (ctx.query(name) or None for name in ("since", "until"))
    then = [each.name for each in ctx.chosen.competitors] if ctx.chosen else None
    ctx.require(bool(then), "That topic")
    found = report(ctx.store, ctx.query("topic"), *days, as_of=ctx.as_of, among=then)
    return downloads.report(found, ctx.query("format") or "pptx")


@page("/briefings/{id}")
def briefing_page(ctx: Context) -> Response:
    briefing = ctx.briefing(ctx.query("id"))
    if format := ctx.query("format"):
        return downloads.briefing(briefing, format)
    layout = lay_out(briefing)
    return ctx.render(
        "briefing.html",
        briefing=briefing,
        layout=layout,
        review=None if ctx.is_past else review.review_of(ctx.store, briefing.id),
        voting=Voting(ctx, briefing.topic),
        news=_news_by_claim(briefing),
        repaired=archive.repaired_since(ctx.store, briefing, ctx.as_of),
        deliveries=[] if ctx.is_past else list_deliveries(ctx.store, briefing_id=briefing.id),
        cite=Citations(ctx, layout.references, briefing.events, briefing.id),
        timeline=charts.timeline(briefing.events, briefing.as_of, set(briefing.new_event_ids)),
    )


def _news_by_claim(briefing: Briefing) -> dict[str, list[str]]:
    """The new moves that each line tells, as against those that it only counts."""
    facts = [claim for claim in briefing.claims if claim.kind == "fact" and claim.event_ids]
    news, leads = set(briefing.new_event_ids), {claim.event_ids[0] for claim in facts}
    return {
        claim.key: [claim.event_ids[0], *(id_ for id_ in claim.event_ids if id_ in news and id_ not in leads)]
        for claim in facts
        if claim.event_ids[0] in news
    }


@page("/briefings/{id}/review", present=True)
def review_page(ctx: Context) -> Response:
    preview = review.preview_of(ctx.store, ctx.query("id"))
    briefing, layout = preview.briefing, lay_out(preview.to_send)
    events = {event.id: event for event in (*briefing.events, *preview.to_send.events)}
    assessments = {claim.key: claim for claim in preview.to_send.claims if claim.kind == "assessment"}
    deliveries = list_deliveries(ctx.store, briefing_id=briefing.id)
    takers = [each.name for each in list_channels(ctx.store) if each.takes_briefings_on(briefing.topic)]
    served = set() if preview.pending else {each.channel for each in deliveries}
    return ctx.render(
        "review.html",
        review=preview,
        briefing=briefing,
        layout=layout,
        cite=Citations(ctx, layout.references, preview.to_send.events),
        paged=ctx.paged([events[id_] for id_ in briefing.new_event_ids], _MOVES_A_PAGE),
        channels=[name for name in takers if name not in served],
        deliveries=deliveries,
        assessments=list(assessments.values()),
        struck={edit.item for edit in preview.pending if edit.action == "dismiss"},
    )


briefing_page.action()(vote)
briefing_page.action("queued")(retry)
review_page.action("queued")(retry)


@review_page.action()
def sign(ctx: Context) -> None:
    """The name is only kept in the browser."""


@review_page.action("noted")
def dismiss(ctx: Context, item: str) -> None:
    review.dismiss(ctx.store, ctx.query("id"), item, author=ctx.author)


@review_page.action("noted")
def correct(ctx: Context, item: str, reason: str) -> None:
    review.correct(ctx.store, ctx.query("id"), item, changes_typed(ctx), author=ctx.author, reason=reason)


@review_page.action("noted")
def note(ctx: Context, item: str, text: str) -> None:
    review.add_note(ctx.store, ctx.query("id"), text, author=ctx.author, event_id=item or None)


@review_page.action("removed")
def undo(ctx: Context) -> None:
    review.undo(ctx.store, ctx.number("item"))


@review_page.action()
def reissue(ctx: Context) -> Response:
    edition = review.reissue(ctx.store, ctx.query("id"))
    return ctx.redirect(f"/briefings/{edition.id}", done="reissued", as_of=None)


@review_page.action()
def approve(ctx: Context, item: str, version: str) -> Response:
    approved = review.approve(ctx.store, item, author=ctx.author, version=version or None)
    send_after_commit(ctx)
    return ctx.redirect(f"/briefings/{approved.id}", done="approved", as_of=None)
