"""A query in plain words, so that the asker can see how it was read."""

import datetime as dt
from collections.abc import Sequence

from rivalog.domain import wording
from rivalog.domain.vocabulary import Role, Status
from rivalog.language.questions.query import PROFILE_FIELDS, Bound, EventKind, Period, Query

ORDER_WORDS = {
    "newest": "latest",
    "oldest": "first",
    "largest": "largest",
    "smallest": "smallest",
    "impact": "most important",
}
_STATUS_WORDS: dict[tuple[Status, ...], str] = {
    (Status.ANNOUNCED,): "confirmed ",
    (Status.RUMOURED,): "rumoured ",
    (Status.RETRACTED,): "retracted ",
}
_ACTIONS = {"count": "Count", "total": "Add up", "check": "Look for any"}
_ACTIONS |= {"who": "Name competitors with", "absence": "Name competitors with no"}
_MOST_NAMED = 6


def describe(query: Query) -> str:
    what = things(query, 2) + scope(query)
    match query.kind:
        case "search":
            return f"Not a typed question, so a search by meaning for “{query.words}” among {what}."
        case "assessment" if query.aspect:
            aspect = PROFILE_FIELDS.get(query.aspect, query.aspect).replace("_", " ")
            about = f" about {things(query, 2)}" if query.moves else ""
            who = wording.listed(query.competitors) or "each competitor"
            return f"The {aspect}{about} on record for {who}, as of {wording.day(query.as_of)}."
        case "ranking":
            measure = "total size" if query.by_amount else "number"
            said = f"Rank competitors by the {measure} of {what}, {query.order} first"
        case "pick":
            size = "" if query.limit == 1 else f"{wording.number(query.limit or 0)} "
            said = f"The {size}{ORDER_WORDS[query.order]} of all {what}"
        case "list":
            said = f"List {what}, {'most important' if query.order == 'impact' else 'newest'} first"
        case kind:
            said = f"{_ACTIONS[kind]} {what}"
    note = f" “{query.words}” is no typed field, so it is searched for among those." if query.words else ""
    return f"{said}.{note}"


def describe_passage_search(query: Query) -> str:
    whose = f" of {wording.listed(query.competitors)}" if query.competitors else ""
    when = wording.listed(period_words(period, query.as_of) for period in query.periods)
    return f"Look for the answer in the documents{whose}{when and f' {when}'}."


def things(query: Query, count: int) -> str:
    """ "rumoured acquisitions", in the number that the count takes."""
    nouns = _nouns(query.moves, count, "and" if count > 1 else "or")
    return _STATUS_WORDS.get(query.statuses, "") + ("notable " if query.notable else "") + nouns


def some_of(names: Sequence[str]) -> str:
    """A list short enough for a sentence."""
    rest = len(names) - _MOST_NAMED
    return wording.listed([*names[:_MOST_NAMED], f"{wording.number(rest)} more"] if rest > 1 else names)


def scope(query: Query, named: bool = True) -> str:
    """What follows the noun: " by Acme over $5M since 1 March 2026"."""
    who = wording.listed([*query.competitors, *query.strangers], "or") if named else ""
    links = {Role.TARGET: ("of", "by"), Role.BUYER: ("by", "of")}
    own, other = links[query.role] if query.role else ("for", "with")
    excepted = [*query.but_competitors, *([_nouns(query.but_moves, 2, "and")] if query.but_moves else [])]
    parts = [
        who and f"{own} {who}",
        query.role is Role.TARGET and named and not who and "of a competitor",
        query.counterparty and f"{other} {query.counterparty}",
        query.kind != "search" and query.words and f"mentioning “{query.words}”",
        query.bounds and "of " + wording.listed(map(_bound, query.bounds)),
        wording.listed(period_words(period, query.as_of) for period in query.periods),
        excepted and f"(leaving out {wording.listed(excepted)})",
    ]
    return "".join(f" {part}" for part in parts if part)


def period_words(period: Period, as_of: dt.date) -> str:
    since, until = period.since, period.until
    if since is None:
        return f"up to {wording.day(until or as_of)}"
    if since <= as_of:
        until = min(until or as_of, as_of)
    if until is None:
        return f"from {wording.day(since)}"
    if since == until:
        return f"on {wording.day(since)}"
    return f"from {wording.day(since, until)} to {wording.day(until)}"


def _nouns(moves: Sequence[EventKind], count: int, last: str) -> str:
    nouns = [move.noun for move in moves] or ["event"]
    return wording.listed(nouns if count == 1 else map(wording.plural, nouns), last)


def _bound(bound: Bound) -> str:
    if bound.unit in ("%", "people"):
        return f"{bound.side} {wording.figure(bound.value)}{'%' if bound.unit == '%' else ' people'}"
    return f"{bound.side} {wording.figure(bound.value, bound.unit)}"
