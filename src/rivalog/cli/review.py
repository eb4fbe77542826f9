"""Reviewing and approving a briefing."""

from __future__ import annotations

import getpass
from typing import TYPE_CHECKING, Annotated

import typer

from rivalog.app.settings import load_settings, open_store
from rivalog.cli import options
from rivalog.cli.battlecards import Author
from rivalog.cli.briefings import present
from rivalog.cli.channels import report_sending
from rivalog.cli.options import command
from rivalog.cli.output import show, show_json, table, tell
from rivalog.domain.errors import InputError

if TYPE_CHECKING:
    from rivalog.domain.review import Edit

commands = typer.Typer()
reviews = typer.Typer(help="Dismiss, correct or comment before a briefing goes out.", no_args_is_help=True)
commands.add_typer(reviews, name="review", rich_help_panel="Review and delivery")

Which = Annotated[
    str,
    typer.Argument(
        metavar="ID_OR_TOPIC",
        help="A briefing. A topic means its latest.",
        autocompletion=options.complete_topic,
    ),
]


@command(reviews, None, "review list", name="list")
def list_held(json: options.Json = False, db: options.Db = None) -> None:
    """List the briefings that await approval."""
    from rivalog.app.review import awaiting_approval

    with open_store(db) as store:
        held = awaiting_approval(store)
    if json:
        show_json(held)
    elif held:
        rows = (
            (r.briefing.id, r.briefing.as_of, r.briefing.edition, len(r.pending), r.briefing.topic)
            for r in held
        )
        show(table(["id", "day", "edition", "edits waiting", "topic"], rows))
    else:
        tell("No briefing awaits approval.")


@command(reviews, None, 'review show "vector databases"', name="show")
def show_items(which: Which, json: options.Json = False, db: options.Db = None) -> None:
    """List the items that approving would send, with their ids, and the edits so far."""
    from rivalog.app import review
    from rivalog.domain.narration import statement

    with open_store(db) as store:
        state = review.proof_of(store, review.briefing_id_of(store, which))
    if json:
        return show_json(state)
    briefing = state.to_send
    standing = "held for approval" if state.held else state.approved_by and f"approved by {state.approved_by}"
    heading = [briefing.topic, briefing.as_of, f"edition {briefing.edition} ({briefing.id})"]
    heading += ["with the edits that wait" if state.pending else "", f"version {state.version}", standing]
    print(", ".join(map(str, filter(None, heading))))
    moves = [(e.id, "move", statement(e)) for e in briefing.events if e.id in briefing.new_event_ids]
    claims = [
        (claim.key, section.title, claim.text) for section in briefing.sections for claim in section.claims
    ]
    if moves or claims:
        show("", table(["item", "what", "text"], moves + claims))
    if state.edits:
        rows = ((e.id, e.action, e.item, e.author, e.issued_in or "not yet", e.text) for e in state.edits)
        show("", table(["edit", "action", "item", "by", "issued in", "text"], rows))
    return None


@command(reviews, None, 'review dismiss "vector databases" 3f9c2a1b7d --reason "Not our market"')
def dismiss(
    which: Which,
    item: Annotated[str, typer.Argument(help="A move or one statement, as `review show` names them.")],
    reason: Annotated[
        str, typer.Option(metavar="TEXT", help="For the record. Readers do not see it.", show_default=False)
    ] = "",
    author: Author = "",
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Take an item out. Memory keeps the event, and no later briefing of the topic tells it."""
    from rivalog.app import review

    with open_store(db) as store:
        briefing_id = review.briefing_id_of(store, which)
        _noted(
            review.dismiss(store, briefing_id, item, author=_name(author), reason=reason), briefing_id, json
        )


@command(reviews, None, "review correct \"vector databases\" 3f9c2a1b7d 'amount=$28M'")
def correct(
    which: Which,
    event_id: Annotated[str, typer.Argument(help="A move, as `review show` names it.")],
    changes: Annotated[list[str], typer.Argument(metavar="FIELD=VALUE", help="As for `event correct`.")],
    reason: options.Reason = "",
    author: Author = "",
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Correct a move, in the briefing and in memory."""
    from rivalog.app import review
    from rivalog.app.history import typed_changes

    with open_store(db) as store:
        briefing_id = review.briefing_id_of(store, which)
        typed = typed_changes(changes)
        edit = review.correct(store, briefing_id, event_id, typed, author=_name(author), reason=reason)
    _noted(edit, briefing_id, json)


@command(reviews, None, 'review note "vector databases" "We meet them in two deals this month" --author Dana')
def note(
    which: Which,
    text: Annotated[str, typer.Argument(help="Readers see it at the top, or under the move.")],
    on: Annotated[str | None, typer.Option(metavar="EVENT_ID", help="Put it under this move.")] = None,
    author: Author = "",
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Add a note in your own name."""
    from rivalog.app import review

    with open_store(db) as store:
        briefing_id = review.briefing_id_of(store, which)
        _noted(
            review.add_note(store, briefing_id, text, author=_name(author), event_id=on), briefing_id, json
        )


@command(reviews, None, "review undo 4")
def undo(
    edit: Annotated[int, typer.Argument(help="As `review show` numbers it.")], db: options.Db = None
) -> None:
    """Withdraw a dismissal or a note that has not been issued."""
    from rivalog.app import review

    with open_store(db) as store:
        review.undo(store, edit)
    tell(f"Edit {edit} is withdrawn.")


@command(reviews, None, 'review reissue "vector databases"')
def reissue(which: Which, json: options.Json = False, db: options.Db = None) -> None:
    """Issue the next edition, with your edits, and show it."""
    from rivalog.app import review

    with open_store(db) as store:
        briefing = review.reissue(store, review.briefing_id_of(store, which))
    present(briefing, None, None, json)
    tell(f"Issued edition {briefing.edition}. Send it with `rivalog review approve {briefing.id}`.")


@command(reviews, None, 'review approve "vector databases"')
def approve(
    which: Which,
    version: Annotated[
        str | None, typer.Option(metavar="ID", help="As `review show` gave it. Refuse any other content.")
    ] = None,
    author: Author = "",
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Send a briefing to its topic's channels, with any edits that are waiting."""
    from rivalog.app import delivery, review

    settings = load_settings()
    with open_store(db, settings) as store:
        briefing_id = review.briefing_id_of(store, which)
        briefing = review.approve(store, briefing_id, author=_name(author), version=version)
        delivery.retry_failed(store, briefing_id=briefing.id)
        tell(f"Approved edition {briefing.edition} ({briefing.id}).")
        for held in review.awaiting_approval(store):
            if held.briefing.topic == briefing.topic:
                tell(f"The briefing of {held.briefing.as_of} ({held.briefing.id}) still awaits approval.")
        tried = delivery.send_due(store, settings)
        if not delivery.list_deliveries(store, briefing_id=briefing.id):
            tell("No channel takes this topic's briefings. Add one with `rivalog channels add NAME URL`.")
    report_sending(tried, json)


def _name(author: str) -> str:
    try:
        return author or getpass.getuser()
    except (KeyError, OSError):
        raise InputError("Say who you are with --author NAME, or set RIVALOG_AUTHOR.") from None


def _noted(edit: Edit, briefing_id: str, as_json: bool) -> None:
    if as_json:
        show_json(edit)
    else:
        tell(f"Kept as edit {edit.id}. When you are done: `rivalog review reissue {briefing_id}`.")
