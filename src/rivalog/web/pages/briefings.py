"""The archive, and a briefing as issued."""

from starlette.responses import Response

from rivalog.app.delivery import list_deliveries
from rivalog.app.period_report import report
from rivalog.app.review import awaiting_approval, review_of
from rivalog.app.views.briefings import archive, repaired_since
from rivalog.reports import charts
from rivalog.reports.layout import lay_out
from rivalog.web import downloads
from rivalog.web.pages.channels import retry
from rivalog.web.pages.citing import Citations
from rivalog.web.pages.desk import Desk
from rivalog.web.pages.page import page
from rivalog.web.pages.voting import Ballot, news_by_claim, vote


@page("/briefings")
def index(desk: Desk) -> Response:
    paged = archive(desk.store, desk.chosen.name if desk.chosen else None, desk.as_of, desk.page_number)
    held = [review.briefing for review in awaiting_approval(desk.store) if not desk.is_past]
    return desk.show("briefings.html", paged=paged, held=held)


@page("/report")
def period(desk: Desk) -> Response:
    days = (desk.asked(name) or None for name in ("since", "until"))
    then = [each.name for each in desk.chosen.competitors] if desk.chosen else None
    desk.require(bool(then), "That topic")
    found = report(desk.store, desk.asked("topic"), *days, as_of=desk.as_of, among=then)
    return downloads.report(found, desk.asked("format") or "pptx")


@page("/briefings/{id}")
def reading(desk: Desk) -> Response:
    briefing = desk.briefing(desk.asked("id"))
    if kind := desk.asked("format"):
        return downloads.briefing(briefing, kind)
    layout = lay_out(briefing)
    return desk.show(
        "briefing.html",
        briefing=briefing,
        layout=layout,
        review=None if desk.is_past else review_of(desk.store, briefing.id),
        ballot=Ballot(desk, briefing.topic),
        news=news_by_claim(briefing),
        repaired=repaired_since(desk.store, briefing, desk.as_of),
        deliveries=[] if desk.is_past else list_deliveries(desk.store, briefing_id=briefing.id),
        cite=Citations(desk, layout.references, briefing.events, briefing.id),
        timeline=charts.timeline(briefing.events, briefing.as_of, set(briefing.new_event_ids)),
    )


reading.action(retry)
reading.action(vote)
