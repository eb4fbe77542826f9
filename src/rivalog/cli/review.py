"""Reviewing and approving a briefing."""

import getpass
from typing import Annotated

from typer import Argument, Option

from rivalog import app
from rivalog.app.settings import load_settings
from rivalog.cli import options as opt
from rivalog.cli import output as out
from rivalog.cli.delivery import report_sending
from rivalog.cli.options import Store
from rivalog.domain import narration
from rivalog.domain.errors import InputError
from rivalog.domain.review import Edit

commands = opt.Commands()
reviews = commands.subgroup("review", "Dismiss, correct or comment before a briefing goes out.")


@reviews.add("review list", name="list")
def list_held(store: Store) -> None:
    """List the briefings that await approval."""
    held = app.review.awaiting_approval(store)
    rows = (
        (r.briefing.id, r.briefing.as_of, r.briefing.edition, len(r.pending), r.briefing.topic) for r in held
    )
    out.show_list(
        held, ["id", "day", "edition", "edits waiting", "topic"], rows, "No briefing awaits approval."
    )


@reviews.add('review show "vector databases"', name="show")
def show_items(store: Store, which: opt.BriefingOrTopic) -> None:
    """List the items that approving would send, with their ids, and the edits so far."""
    state = app.review.preview_of(store, app.archive.find(store, which).id)
    if out.json_wanted.get():
        out.show_json(state)
        return
    briefing = state.to_send
    status = "held for approval" if state.held else state.approved_by and f"approved by {state.approved_by}"
    parts = [briefing.topic, briefing.as_of, f"edition {briefing.edition} ({briefing.id})"]
    parts += ["with the edits that wait" if state.pending else "", f"version {state.version}", status]
    print(", ".join(map(str, filter(None, parts))))
    items = [
        (e.id, "move", narration.statement(e)) for e in briefing.events if e.id in briefing.new_event_ids
    ]
    items += [(claim.key, part.title, claim.text) for part in briefing.sections for claim in part.claims]
    if items:
        out.show("", out.table(["item", "what", "text"], items))
    if state.edits:
        rows = ((e.id, e.action, e.item, e.author, e.issued_in or "not yet", e.text) for e in state.edits)
        out.show("", out.table(["edit", "action", "item", "by", "issued in", "text"], rows))


@reviews.add('review dismiss "vector databases" 3f9c2a1b7d --reason "Not our market"')
def dismiss(
    store: Store,
    which: opt.BriefingOrTopic,
    item: Annotated[str, Argument(help="A move or one statement, as `review show` names them.")],
    reason: Annotated[str, Option(metavar="TEXT", help="For the record. Readers do not see it.")] = "",
    author: opt.Author = "",
) -> None:
    """Take an item out. Memory keeps the event, and no later briefing of the topic tells it."""
    id_ = app.archive.find(store, which).id
    _show_edit(app.review.dismiss(store, id_, item, author=_name(author), reason=reason), id_)


@reviews.add("review correct \"vector databases\" 3f9c2a1b7d 'amount=$28M'")
def correct(
    store: Store,
    which: opt.BriefingOrTopic,
    event_id: Annotated[str, Argument(help="A move, as `review show` names it.")],
    changes: Annotated[list[str], Argument(metavar="FIELD=VALUE", help="As for `event correct`.")],
    reason: opt.Reason = "",
    author: opt.Author = "",
) -> None:
    """Correct a move, in the briefing and in memory."""
    id_, fields = app.archive.find(store, which).id, app.history.typed_changes(changes)
    edit = app.review.correct(store, id_, event_id, fields, author=_name(author), reason=reason)
    _show_edit(edit, id_)


@reviews.add('review note "vector databases" "We meet them in two deals this month" --author Dana')
def note(
    store: Store,
    which: opt.BriefingOrTopic,
    text: Annotated[str, Argument(help="Readers see it at the top, or under the move.")],
    on: Annotated[str | None, Option(metavar="EVENT_ID", help="Put it under this move.")] = None,
    author: opt.Author = "",
) -> None:
    """Add a note in your own name."""
    id_ = app.archive.find(store, which).id
    _show_edit(app.review.add_note(store, id_, text, author=_name(author), event_id=on), id_)


@reviews.add("review undo 4", json=False)
def undo(store: Store, edit: Annotated[int, Argument(help="As `review show` numbers it.")]) -> None:
    """Withdraw a dismissal or a note that has not been issued."""
    app.review.undo(store, edit)
    out.tell(f"Edit {edit} is withdrawn.")


@reviews.add('review reissue "vector databases"')
def reissue(store: Store, which: opt.BriefingOrTopic) -> None:
    """Issue the next edition, with your edits, and show it."""
    briefing = app.review.reissue(store, app.archive.find(store, which).id)
    out.show_document(briefing)
    out.tell(f"Issued edition {briefing.edition}. Send it with `rivalog review approve {briefing.id}`.")


@reviews.add('review approve "vector databases"')
def approve(
    store: Store,
    which: opt.BriefingOrTopic,
    version: Annotated[
        str | None, Option(metavar="ID", help="As `review show` gave it. Refuse any other content.")
    ] = None,
    author: opt.Author = "",
) -> None:
    """Send a briefing to its topic's channels, with any edits that are waiting."""
    id_ = app.archive.find(store, which).id
    briefing = app.review.approve(store, id_, author=_name(author), version=version)
    app.delivery.retry_failed(store, briefing_id=briefing.id)
    out.tell(f"Approved edition {briefing.edition} ({briefing.id}).")
    for held in app.review.awaiting_approval(store):
        if held.briefing.topic == briefing.topic:
            out.tell(f"The briefing of {held.briefing.as_of} ({held.briefing.id}) still awaits approval.")
    tried = app.delivery.send_due(store, load_settings())
    if not app.delivery.list_deliveries(store, briefing_id=briefing.id):
        out.tell("No channel takes this topic's briefings. Add one with `rivalog channels add NAME URL`.")
    report_sending(tried)


def _name(author: str) -> str:
    try:
        return author or getpass.getuser()
    except (KeyError, OSError):
        raise InputError("Say who you are with --author NAME, or set RIVALOG_AUTHOR.") from None


def _show_edit(edit: Edit, briefing_id: str) -> None:
    text = f"Kept as edit {edit.id}. When you are done: `rivalog review reissue {briefing_id}`."
    out.show_done(edit, text, out.tell)
