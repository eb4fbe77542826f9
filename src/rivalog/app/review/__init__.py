"""Reviewing a briefing before it goes out.

Edits gather on a day's briefing, named by the id of any of its editions, until `reissue` makes the next one.
"""

import datetime as dt
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from rivalog.domain.base import as_input_error
from rivalog.domain.briefing import Briefing
from rivalog.domain.errors import ConflictError, InputError, NotFoundError
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.review import Edit, Review, ReviewPreview
from rivalog.memory.delivery.reviews import Reviews
from rivalog.memory.store import HindsightStore

if TYPE_CHECKING:
    from rivalog.app.review.editions import Draft


def review_of(store: HindsightStore, briefing_id: str) -> Review:
    """The day's latest edition, its edits, and whether it is held or approved."""
    return Reviews(store.database).of(store.briefings.get(briefing_id))


def preview_of(store: HindsightStore, briefing_id: str) -> ReviewPreview:
    """The review, with exactly what approving it now would send."""
    review = review_of(store, briefing_id)
    to_send = _draft(store, review).briefing if review.pending else review.briefing
    return ReviewPreview(**dict(review), to_send=to_send, version=to_send.version)


def awaiting_approval(store: HindsightStore) -> list[Review]:
    """The briefings that are held, oldest first."""
    return Reviews(store.database).held()


def dismiss(store: HindsightStore, briefing_id: str, item: str, *, author: str, reason: str = "") -> Edit:
    """Take out a move, by its event's id, or one statement, by its `Claim.key`. Memory keeps the event."""
    edit = _edit(action="dismiss", item=item, text=reason, author=author)
    with store.transaction():
        review = review_of(store, briefing_id)
        if same := [each for each in review.edits if (each.action, each.item) == ("dismiss", edit.item)]:
            return same[0]
        is_move = any(event.id == edit.item for event in review.briefing.events)
        claims = [] if is_move else [*review.briefing.claims, *preview_of(store, briefing_id).to_send.claims]
        is_claim = any(claim.key == edit.item for claim in claims)
        competitor = None if is_claim else _event(review.briefing, edit.item).competitor
        return Reviews(store.database).add(review.briefing, edit, competitor)


def correct(
    store: HindsightStore,
    briefing_id: str,
    event_id: str,
    changes: Mapping[str, Any],
    *,
    author: str,
    reason: str = "",
) -> Edit:
    """Correct the event in memory at once, as of the briefing's day. The next edition shows it."""
    briefing = review_of(store, briefing_id).briefing
    edit = _edit(action="correct", item=event_id, text=reason, author=author)
    if reserved := {"event_id", "reason", "as_of"} & set(changes):
        raise InputError(f"{min(reserved)!r} is not a field that can be corrected.")
    with store.transaction():
        event_id = _event(briefing, edit.item).id
        event = store.correct_event(event_id, reason=reason, as_of=briefing.as_of, **changes)
        return Reviews(store.database).add(briefing, edit, event.competitor)


def add_note(
    store: HindsightStore, briefing_id: str, text: str, *, author: str, event_id: str | None = None
) -> Edit:
    """A note in the author's own name, on one move or on the whole briefing. A repeat is kept once."""
    edit = _edit(action="note", item=event_id or "", text=text, author=author)
    if not edit.text:
        raise InputError("The note is empty. Write what you want readers to know.")
    with store.transaction():
        review = review_of(store, briefing_id)
        if same := [each for each in review.pending if each.model_copy(update={"id": 0}) == edit]:
            return same[0]
        competitor = _event(review.briefing, edit.item).competitor if edit.item else None
        return Reviews(store.database).add(review.briefing, edit, competitor)


def undo(store: HindsightStore, edit_id: int) -> None:
    """Withdraw a dismissal or a note that no edition shows yet."""
    Reviews(store.database).withdraw(edit_id)


def reissue(store: HindsightStore, briefing_id: str) -> Briefing:
    """Issue the next edition, with the edits made. It is not sent, unless in place of one that was queued."""
    with store.transaction():
        review = review_of(store, briefing_id)
        issued = _draft(store, review).issue(store)
        if issued.id == review.briefing.id and not review.pending:
            raise InputError("Nothing has changed since this edition. Dismiss, correct or add a note first.")
        Reviews(store.database).mark_issued(review.edits, issued)
        return issued


def approve(store: HindsightStore, briefing_id: str, *, author: str, version: str | None = None) -> Briefing:
    """Queue the briefing for its topic's channels, reissuing it first if edits wait. `send_due` sends it.

    Nobody approves what they have not read: content that differs from `version`, which `preview_of` gives, is
    refused. Without one, so is an edition that another has replaced.
    """
    author = _edit(action="note", author=author).author
    with store.transaction():
        review = review_of(store, briefing_id)
        latest = review.briefing
        if version is None and latest.id != store.briefings.get(briefing_id).id:
            raise ConflictError(f"Edition {latest.edition} has replaced it. Read and approve {latest.id}.")
        briefing = reissue(store, briefing_id) if review.pending else latest
        if version not in (None, briefing.version):
            edits = "".join(f" {review.describe(edit)}" for edit in review.pending if edit.author != author)
            raise ConflictError(f"It has changed since you read it.{edits} Read it again, then approve.")
        Reviews(store.database).approve(briefing, author, dt.datetime.now(dt.UTC))
        return briefing


def carry_over(store: HindsightStore, briefing: Briefing) -> Briefing:
    """A run's briefing, with the edits that earlier editions of its day showed."""
    review = Reviews(store.database).of(briefing)
    issued = [edit for edit in review.edits if edit.issued_in]
    if review.briefing.reviewed_by or not issued:
        return review.briefing
    return _draft(store, review.model_copy(update={"edits": issued})).issue(store)


def _draft(store: HindsightStore, review: Review) -> "Draft":
    from rivalog.app.review.editions import next_edition

    return next_edition(store, review)


def _edit(**fields: str) -> Edit:
    with as_input_error():
        return Edit.model_validate(fields)


def _event(briefing: Briefing, event_id: str) -> CompetitorEvent:
    for event in briefing.events:
        if event.id == event_id:
            return event
    raise NotFoundError(
        f"The briefing has no item {event_id!r}. `rivalog review show {briefing.id}` lists its items."
    )
