"""Battlecards, drafted from memory at each view, and people's edits and notes on them."""

from collections.abc import Sequence
from typing import get_args

from rivalog.app import competitors
from rivalog.app.battlecards.drafting import battlecard as battlecard
from rivalog.domain.base import as_input_error
from rivalog.domain.battlecard import Battlecard, CardLine, LineAction, LineEdit, NoteRecord, NoteText
from rivalog.domain.errors import InputError, NotFoundError
from rivalog.domain.names import unknown
from rivalog.memory.analysis.card_notes import CardNotes
from rivalog.memory.store import DayLike, HindsightStore


def battlecards(
    store: HindsightStore, as_of: DayLike = None, topic_name: str | None = None
) -> list[Battlecard]:
    """A card for every competitor in memory."""
    names = rivals(store, competitors.names_or_all(store, []))
    return [battlecard(store, name, as_of, topic_name) for name in names]


def rivals(store: HindsightStore, names: Sequence[str]) -> list[str]:
    """Nobody sells against their own company, unless another topic has it as a rival."""
    topics = store.watchlists.all()
    ours = {t.own.name for t in topics if t.own} - {each.name for t in topics for each in t.rivals}
    return [name for name in names if name not in ours]


def edit_line(
    store: HindsightStore,
    competitor: str,
    line_id: str,
    action: str,
    text: str = "",
    *,
    author: str = "",
    as_of: DayLike = None,
    topic_name: str | None = None,
) -> CardLine:
    """From this day on: "pin", "hide" or "show" a drafted line, "edit" it to `text`, or "reset" it."""
    if action not in get_args(LineAction):
        raise InputError(unknown("action", action, get_args(LineAction)))
    if (action == "edit") != bool(text.strip()):
        raise InputError("Give the line's new text to edit it, and none to pin, hide, show or reset it.")
    card, log = battlecard(store, competitor, as_of, topic_name), CardNotes(store.database)
    if not (line := next((each for each in [*card.lines, *card.hidden] if each.id == line_id), None)):
        hint = "Open it again for the ids."
        raise NotFoundError(f"The card on {card.competitor} has no line {line_id!r}. {hint}")
    unedited = {"text": line.draft or line.text, "draft": None, "edited_by": None, "outdated": False}
    draft, earlier = line.model_copy(update=unedited), log.line_edits(card.competitor, card.as_of)
    fields = dict(earlier[line.id]) if line.id in earlier and action != "reset" else {}
    if action == "edit":
        fields |= {"text": text, "draft": draft.text, "author": author}
    else:
        fields["state"] = {"pin": "pinned", "hide": "hidden"}.get(action, "shown")
    with as_input_error():
        edit = LineEdit(**fields)
    log.edit_line(card.competitor, line.id, edit, card.as_of)
    return draft.amended(edit)


def add_note(
    store: HindsightStore,
    competitor: str,
    kind: str,
    text: str,
    *,
    answer: str = "",
    author: str = "",
    as_of: DayLike = None,
) -> NoteRecord:
    """Keep a note of the kind "win", "lose" or "objection". Only an objection takes an answer."""
    with as_input_error():
        note = NoteText.model_validate({"kind": kind, "text": text, "answer": answer, "author": author})
    return CardNotes(store.database).add(competitor, note, store.clock(as_of))


def edit_note(
    store: HindsightStore,
    note_id: str,
    *,
    text: str | None = None,
    answer: str | None = None,
    author: str | None = None,
    version: int | None = None,
    as_of: DayLike = None,
) -> NoteRecord:
    """Reword a note, which also clears its flags. The former wording stays in its history."""
    if text is None and answer is None:
        raise InputError("Give the note's new text, or its new answer.")
    given = {"text": text, "answer": answer, "author": author or None}
    changes = {name: value for name, value in given.items() if value is not None}
    with as_input_error():
        return CardNotes(store.database).amend(note_id, "edited", store.clock(as_of), version, **changes)


def check_note(
    store: HindsightStore, note_id: str, *, version: int | None = None, as_of: DayLike = None
) -> NoteRecord:
    """Say that a note still holds. Its flags clear until a newer move touches it."""
    return CardNotes(store.database).amend(note_id, "checked", store.clock(as_of), version)


def remove_note(
    store: HindsightStore, note_id: str, *, version: int | None = None, as_of: DayLike = None
) -> NoteRecord:
    """Take a note off the card from this day on. Earlier days' cards still show it."""
    return CardNotes(store.database).amend(note_id, "removed", store.clock(as_of), version)


def note_history(store: HindsightStore, note_id: str) -> list[NoteRecord]:
    """Oldest first."""
    return CardNotes(store.database).history(note_id)
