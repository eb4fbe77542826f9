"""Putting back what was removed: a topic, watch, source, schedule, capability, channel, rule or note."""

from rivalog.domain.errors import NotFoundError
from rivalog.memory.removals import Removal as Removal
from rivalog.memory.removals import Removals
from rivalog.memory.store import HindsightStore


def list_removals(store: HindsightStore) -> list[Removal]:
    """Those that can still be undone, newest first."""
    return Removals(store.database).all()


def undo_removal(store: HindsightStore, number: int | None = None) -> Removal:
    """By default, the last."""
    if number is None:
        if not (found := list_removals(store)):
            raise NotFoundError("Nothing has been removed lately, so there is nothing to undo.")
        number = found[0].id
    return Removals(store.database).undo(number)
