"""Telling readers that a move they were shown has been corrected, merged, split or withdrawn."""

import datetime as dt
from collections.abc import Iterable

from rivalog.domain import wording
from rivalog.domain.briefing import Claim
from rivalog.domain.event_log import NetChange
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.narration import mention, quoted
from rivalog.domain.rewording import reworded
from rivalog.domain.vocabulary import Status

_FIELD_NAMES = {"event_type": "type", "previous_amount": "former amount"}
_UNSEEN = {"date_basis", "confidence", "impact_score", "subtype", "prominence", "currency"}


def corrections(changes: Iterable[NetChange], as_of: dt.date) -> list[Claim]:
    found = []
    for change in changes:
        if text := _what_happened(change, as_of):
            reasons = (each.detail.get("reason", "").rstrip(".") for each in reversed(change.repairs))
            because = f" Reason: {reason}." if (reason := next(filter(None, reasons), "")) else ""
            found.append(Claim(text=text + because, event_ids=[change.now.id], kind="correction"))
    return found


def _what_happened(change: NetChange, as_of: dt.date) -> str:
    before, now = change.before, change.now
    name = before.competitor if "competitor" in change.fields else now.competitor
    ours = f"our report on {name}, {quoted(before.title)}"
    was_withdrawn = before.status is Status.RETRACTED
    if now.status is Status.RETRACTED:
        return "" if was_withdrawn else f"We withdraw {ours}."
    if change.is_merged:
        return f"{wording.capitalised(ours)}, is the same move as {mention(now, as_of)}."
    sentences = []
    if was_withdrawn:
        sentences.append(f"We had withdrawn {ours}. It was correct after all.")
    if change.is_split:
        sentences.append(f"{wording.capitalised(ours)}, combined two separate moves.")
    if differences := _differences(change):
        sentences.append(f"In {'it' if sentences else ours}, {'; '.join(differences)}.")
    return " ".join(sentences)


def _differences(change: NetChange) -> list[str]:
    fields = [*change.fields, "amount"] if "currency" in change.fields else change.fields
    pairs = {name: (_shown(change.before, name), _shown(change.now, name)) for name in fields}
    changed = {name: (old, new) for name, (old, new) in pairs.items() if old != new and name not in _UNSEEN}
    unsaid = ["status"] if change.before.status is Status.RETRACTED else []
    if changed.keys() & {"amount", "previous_amount"} and change.now.percent is None:
        unsaid.append("percent")
    is_edit = any("replaces" in each.detail for each in change.repairs)
    is_resized = changed.keys() & {"amount", "previous_amount", "percent"}
    for name in ("title", "description"):  # Wording that only follows the figures is not told twice.
        following = reworded(getattr(change.before, name), change.before, change.now)
        if (is_edit and is_resized) or getattr(change.now, name) == following:
            unsaid.append(name)
    return [
        f"the {_FIELD_NAMES.get(name, name)} is {new or 'unknown'}{f', not {old}' if old else ''}"
        for name, (old, new) in changed.items()
        if name not in unsaid
    ]


def _shown(event: CompetitorEvent, name: str) -> str:
    if (value := getattr(event, name)) in (None, ""):
        return ""
    match name:
        case "amount" | "previous_amount":
            return wording.figure(value, event.currency)
        case "date":
            return wording.day(value)
        case "event_type":
            return wording.NOUNS[value]
        case "title" | "description":
            return quoted(value)
    return str(value)
