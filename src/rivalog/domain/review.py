"""What a person does to a briefing before it goes out."""

from typing import Annotated, Literal

from pydantic import Field

from rivalog.domain import narration, wording
from rivalog.domain.base import Line, Model, Text
from rivalog.domain.briefing import Briefing, Claim
from rivalog.domain.events import CompetitorEvent, Name

# Patterns, strategies and predictions count moves by these.
_COUNTED_BY = ("id", "competitor", "event_type", "subtype", "date", "status", "direction", "role")


class Edit(Model):
    id: int = 0
    action: Literal["dismiss", "correct", "note"]
    item: Line = ""
    """An event's id or a claim's key. Empty for a note on the whole briefing."""
    text: Annotated[Text, Field(max_length=2_000)] = ""
    """The note, or the reason."""
    author: Name
    issued_in: str | None = None
    """The first edition that shows it. None until the briefing is reissued."""


class Review(Model):
    """A day's briefing as it stands: its latest edition, and what has been done to it."""

    briefing: Briefing
    edits: list[Edit]
    held: bool
    """It goes to no channel until it is approved."""
    approved_by: str | None

    @property
    def pending(self) -> list[Edit]:
        return [edit for edit in self.edits if edit.issued_in is None]

    def describe(self, edit: Edit) -> str:
        names = {claim.key: claim.text for claim in self.briefing.claims}
        names |= {event.id: event.title for event in self.briefing.events}
        item = narration.quoted(names[edit.item], 110) if edit.item in names else "an item"
        did = {"dismiss": "took out", "correct": "corrected", "note": "added a note on"}[edit.action]
        said = f": “{edit.text}”" if edit.text else "."
        return f"{edit.author} {did} {item if edit.item else 'the briefing'}{said}"


class ReviewPreview(Review):
    """A review with what approving it now would send."""

    to_send: Briefing
    version: str
    """Give it with the approval, which is then refused if the content has changed meanwhile."""


def rewords(claim: Claim, removed: Claim) -> bool:
    """Whether a statement that is new to a section would bring back one that a reviewer took out of it."""
    cited, gone = set(claim.event_ids), set(removed.event_ids)
    is_alike = cited & gone if claim.kind == "assessment" else cited <= gone
    return claim.kind == removed.kind and bool(is_alike)


def outlives(claim: Claim, before: CompetitorEvent, after: CompetitorEvent | None) -> bool:
    """Whether a judgement that cites a move can stand once the move is corrected, or gone."""
    if after is None or any(getattr(before, name) != getattr(after, name) for name in _COUNTED_BY):
        return False
    return not any(words in claim.text for words in _particulars(before) - _particulars(after))


def _particulars(event: CompetitorEvent) -> set[str]:
    amounts = (amount for amount in (event.amount, event.previous_amount) if amount is not None)
    figures = (wording.figure(amount, event.currency) for amount in amounts)
    share = f"{event.change_percent:.0f}%" if event.change_percent else None
    # A long title is quoted by its opening, so two that open alike are told apart by their ends.
    title = event.title.removesuffix(".")
    return set(filter(None, (title, title[:40], event.subject, event.counterparty, share, *figures)))
