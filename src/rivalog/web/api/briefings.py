"""Briefings: the archive, review, and delivery to channels."""

import datetime as dt
from typing import Any, Literal

from fastapi import BackgroundTasks, Response
from pydantic import Field, SecretStr

from rivalog.app import archive, delivery, period_report, review
from rivalog.domain.alerts import AlertRule, Channel, Delivery, DeliveryStatus
from rivalog.domain.base import Day, Line, Model
from rivalog.domain.briefing import Briefing, Claim
from rivalog.domain.events import Name
from rivalog.domain.report import Format, Report
from rivalog.domain.review import Edit, Review, ReviewPreview
from rivalog.web import downloads
from rivalog.web.api.errors import Refusal
from rivalog.web.api.events import Correction
from rivalog.web.api.parameters import (
    AnyTopic,
    AsOf,
    Config,
    DocumentFormat,
    Kind,
    Number,
    Reason,
    SignedIn,
    Store,
)
from rivalog.web.api.routing import Body, Listing, Window, also_as, subject

briefing_routes = subject("briefings")
review_routes = subject("review")
delivery_routes = subject("delivery")


class BriefingHeading(Model):
    id: str
    topic: str
    as_of: dt.date
    edition: int
    status: Literal["complete", "partial", "failed"]
    engine: str
    new_event_ids: list[str]
    lead: str = Field(description="Its first statement.")


@briefing_routes.get("/briefings")
def list_briefings(
    store: Store, as_of: AsOf, window: Window, topic: AnyTopic = None
) -> Listing[BriefingHeading]:
    """Newest first."""
    found, total = archive.briefings(store, topic, as_of, window.offset, window.limit)
    return window.holding([_heading(each) for each in found], total)


@briefing_routes.get(
    "/briefings/{briefing_id}", response_model=Briefing, responses=also_as("md", "html", "pdf")
)
def get_briefing(store: Store, briefing_id: Line, format: DocumentFormat = "json") -> Briefing | Response:
    briefing = archive.briefing(store, briefing_id)
    return briefing if format == "json" else downloads.briefing(briefing, format)


@briefing_routes.get("/report", response_model=Report, responses=also_as("pptx", "docx", "pdf", "html", "md"))
def get_report(
    store: Store,
    as_of: AsOf,
    topic: Line,
    since: Day | None = None,
    until: Day | None = None,
    format: Format = "json",
) -> Report | Response:
    """A period in review: by default the last 90 days."""
    found = period_report.report(store, topic, since, until, as_of=as_of)
    return found if format == "json" else downloads.report(found, format)


def _heading(briefing: Briefing) -> BriefingHeading:
    shared = briefing.model_dump(include=set(BriefingHeading.model_fields))
    return BriefingHeading(**shared, lead=archive.headline(briefing))


class ReviewInFull(ReviewPreview):
    claims: dict[str, Claim] = Field(description="By the key that dismisses each.")


class Signed(Body):
    author: Name | None = Field(None, description="Needed only without a token, whose name it otherwise is.")

    def by(self, signed_in: str | None) -> dict[str, Any]:
        if not (author := signed_in or self.author):
            raise Refusal(422, "body.author: Field required, since no token says who you are.")
        return dict(self) | {"author": author}


class Approval(Signed):
    version: Line | None = Field(None, description="The review's, as read. Any other content is a 409.")


class Dismissal(Signed):
    item: Name = Field(description="An event's id, or a claim's key.")
    reason: Reason = ""


class SignedCorrection(Signed, Correction):
    event_id: Name


class NewReviewNote(Signed):
    text: Line = Field(min_length=1, max_length=2_000)
    event_id: Name | None = Field(None, description="The move that it is about, if it is about one.")


@review_routes.get("/reviews")
def list_reviews(store: Store, window: Window) -> Listing[Review]:
    """The briefings that are held, oldest first."""
    return window.of(review.awaiting_approval(store))


@review_routes.get("/briefings/{briefing_id}/review")
def get_review(store: Store, briefing_id: Line) -> ReviewInFull:
    """That day's latest edition, its edits, whether it is held or approved, and what would be sent."""
    found = review.preview_of(store, briefing_id)
    return ReviewInFull(**dict(found), claims={claim.key: claim for claim in found.briefing.claims})


@review_routes.post("/briefings/{briefing_id}/dismiss")
def dismiss_item(store: Store, briefing_id: Line, dismissal: Dismissal, who: SignedIn) -> Edit:
    """Take a move or a statement out of the next edition. Memory keeps the event."""
    return review.dismiss(store, briefing_id, **dismissal.by(who))


@review_routes.post("/briefings/{briefing_id}/correct")
def correct_item(store: Store, briefing_id: Line, correction: SignedCorrection, who: SignedIn) -> Edit:
    """Correct an event in memory at once, as of the briefing's day. The next edition shows it."""
    return review.correct(
        store,
        briefing_id,
        correction.event_id,
        correction.changes.model_dump(exclude_unset=True),
        author=correction.by(who)["author"],
        reason=correction.reason,
    )


@review_routes.post("/briefings/{briefing_id}/notes")
def add_review_note(store: Store, briefing_id: Line, note: NewReviewNote, who: SignedIn) -> Edit:
    return review.add_note(store, briefing_id, **note.by(who))


@review_routes.delete("/edits/{edit_id}", status_code=204)
def undo_edit(store: Store, edit_id: Number) -> None:
    """Withdraw a dismissal or a note that no edition shows yet."""
    review.undo(store, edit_id)


@review_routes.post("/briefings/{briefing_id}/reissue")
def reissue_briefing(store: Store, briefing_id: Line) -> Briefing:
    """Issue the next edition, with the edits made."""
    return review.reissue(store, briefing_id)


@review_routes.post("/briefings/{briefing_id}/approve")
def approve_briefing(
    store: Store,
    settings: Config,
    briefing_id: Line,
    approval: Approval,
    who: SignedIn,
    later: BackgroundTasks,
) -> Briefing:
    """Send it to its channels, reissuing it first if edits wait. A replaced edition is a 409."""
    approved = review.approve(store, briefing_id, **approval.by(who))
    later.add_task(delivery.send_due, store, settings)
    return approved


class NewChannel(Body):
    name: Name
    url: SecretStr | None = Field(
        None,
        max_length=4_000,
        description="An e-mail address, or a webhook or Apprise URL with a public host. No reply has it.",
    )
    topics: list[Name] | None = Field(None, max_length=100, description="Empty means every topic.")
    briefings: bool | None = Field(None, description="False for a channel that takes alerts only.")
    replace: bool = Field(False, description="Change the channel of that name, in only what is given.")


class NewAlertRule(Body):
    channel: Name
    competitor: Name | None = None
    event_types: list[Kind] = Field([], max_length=100)
    min_impact: float = Field(0, ge=0, le=10)
    rumours: bool = False


@delivery_routes.get("/channels")
def list_channels(store: Store, window: Window) -> Listing[Channel]:
    return window.of(delivery.list_channels(store))


@delivery_routes.post("/channels")
def add_channel(store: Store, settings: Config, channel: NewChannel) -> Channel:
    """A name that is taken is a 409, unless `replace` is set."""
    fields: dict[str, Any] = dict(channel) | {"url": channel.url and channel.url.get_secret_value()}
    return delivery.add_channel(store, **fields, settings=settings, trusted=False)


@delivery_routes.delete("/channels/{channel}", status_code=204)
def remove_channel(store: Store, channel: Line) -> None:
    """Its rules and its deliveries go with it."""
    delivery.remove_channel(store, channel)


@delivery_routes.post("/channels/{channel}/test", status_code=204)
def send_test(store: Store, settings: Config, channel: Line) -> None:
    """Send a short message at once. If it does not arrive, a 503 says why."""
    delivery.send_test(store, channel, settings)


@delivery_routes.get("/alerts")
def list_alert_rules(store: Store, window: Window) -> Listing[AlertRule]:
    return window.of(delivery.list_rules(store))


@delivery_routes.post("/alerts")
def add_alert_rule(store: Store, rule: NewAlertRule) -> AlertRule:
    """Alert a channel to matching moves stored from now on. Every condition that is set must hold."""
    return delivery.add_rule(store, **dict(rule))


@delivery_routes.delete("/alerts/{rule_id}", status_code=204)
def remove_alert_rule(store: Store, rule_id: Number) -> None:
    delivery.remove_rule(store, rule_id)


@delivery_routes.get("/deliveries")
def list_deliveries(
    store: Store, window: Window, status: DeliveryStatus | None = None, briefing_id: Line | None = None
) -> Listing[Delivery]:
    """The latest first."""
    found = delivery.list_deliveries(store, status=status, briefing_id=briefing_id, limit=window.reach)
    return window.of_first(found)


@delivery_routes.post("/deliveries/{delivery_id}/retry", status_code=202)
def retry_delivery(store: Store, settings: Config, delivery_id: Number, later: BackgroundTasks) -> Delivery:
    """Try again now one that has not got through."""
    queued = delivery.retry_delivery(store, delivery_id)
    later.add_task(delivery.send_due, store, settings)
    return queued
