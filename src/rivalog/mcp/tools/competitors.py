"""Tools that say what is known of competitors, and keep the matrix of their capabilities."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from rivalog import Passage, matrix, overrule, track
from rivalog.app import battlecards, competitors, dossiers, memory_tools, watchlists
from rivalog.app.memory_tools import Reply
from rivalog.domain.base import Line
from rivalog.domain.capabilities import Cell, State
from rivalog.domain.facts import Fact, FactKind
from rivalog.domain.predictions import PredictionStatus
from rivalog.mcp.tools.base import (
    AnyCompetitor,
    AsOf,
    Competitor,
    Limit,
    Services,
    Words,
    compact_passage,
    one_of,
    tool,
)

AnyOutcome = Annotated[PredictionStatus, *one_of(PredictionStatus)] | None
AnyFactKind = Annotated[FactKind, *one_of(FactKind)] | None
AnyState = Annotated[State, *one_of(State)] | None
CardTopic = Annotated[Line | None, Field(description="Set it against the user's own company in this topic.")]
Rows = Annotated[Sequence[Line], Field(description="In plain words. The default is the topic's own rows.")]


@tool()
def list_competitors(app: Services) -> Reply:
    """Everyone in memory, with their other names, and the topics (markets) that are watched. Start here."""
    return {
        "competitors": [each.model_dump(exclude_defaults=True) for each in app.store.get_competitors()],
        "topics": [
            {"name": topic.name, "competitors": [each.name for each in topic.rivals]}
            | ({"own": topic.own.name} if topic.own else {})
            for topic in watchlists.topics(app.store)
        ],
    }


@tool()
def get_profile(app: Services, competitor: Competitor, as_of: AsOf = None) -> Reply:
    """A competitor at a glance: counts by type, risk, hiring trend, momentum and pricing stance.

    `basis` names the events behind each value. Tell people the `readings`, which say what is not known.
    """
    found = memory_tools.get_profile(app.store, competitor, as_of=as_of)
    readings = competitors.profile(app.store, found["competitor"], as_of).readings
    return found | {"readings": {name: each.model_dump() for name, each in readings.items()}}


@tool()
def get_strategy(app: Services, competitor: Competitor, as_of: AsOf = None) -> Reply:
    """What a competitor seems to be up to, and how that changed period by period. A judgement, not a fact."""
    return memory_tools.get_strategy(app.store, competitor, as_of=as_of)


@tool()
def get_predictions(
    app: Services,
    competitor: AnyCompetitor = None,
    status: AnyOutcome = None,
    limit: Limit = 20,
    as_of: AsOf = None,
) -> Reply:
    """Predictions, newest first, each with its probability, base rate, deadline and grade."""
    return memory_tools.get_predictions(app.store, competitor, status, limit=limit, as_of=as_of)


@tool()
def get_promises(app: Services, competitor: Competitor | None = None, as_of: AsOf = None) -> Reply:
    """What competitors said was coming (plans, betas, new prices), each open, kept, late or dropped."""
    found = competitors.promises(app.store, competitor, as_of)
    return {"total": len(found), "promises": [each.model_dump(mode="json") for each in found[:50]]}


@tool()
def get_battlecard(
    app: Services, competitor: Competitor, topic: CardTopic = None, as_of: AsOf = None
) -> Reply:
    """A sales battlecard as cited `lines`: pitch, prices, gaps, weak points, questions, moves; and notes.

    "Not found in their pages" is silence, not a lack. A note with `flags` may be out of date.
    """
    topic = topic and watchlists.topic(app.store, topic).name
    card = battlecards.battlecard(app.store, competitor, as_of, topic)
    sources = [{"id": event.id, "url": next(iter(event.evidence_urls), None)} for event in card.events]
    cited = {"passages": {"__all__": set(Passage.model_fields) - {"url", "quote"}}}
    left_out: dict[str, Any] = {"profile": True, "hidden": True, "lines": {"__all__": cited}}
    shown = card.model_dump(mode="json", exclude=left_out, exclude_none=True)
    gaps = {side: [row.capability for row in getattr(card, side)] for side in ("we_have", "they_have")}
    return shown | gaps | {"events": sources}


@tool()
def get_dossier(app: Services, competitor: Competitor, kind: AnyFactKind = None, as_of: AsOf = None) -> Reply:
    """What a competitor sells and to whom, its plans, limits, capabilities, customers, partners,
    certifications, funding and leaders, each with a quote. What is absent is not known: never say "none"."""
    found, shown = dossiers.dossier(app.store, competitor, as_of), {"kind", "value", "since", "until"}
    return {
        "facts": [_with_quote(fact, shown) for fact in found.facts if kind in (None, fact.kind)],
        "ended": [_with_quote(fact, shown) for fact in found.ended if kind in (None, fact.kind)],
        "notices": found.notices,
    }


@tool()
def get_matrix(app: Services, topic: Words, capabilities: Rows = (), as_of: AsOf = None) -> Reply:
    """Which of a topic's competitors have which capabilities, since when, with a quote for each.

    `unknown` means that nothing read says so. Never report it as "no".
    """
    found = matrix(app.store, topic, capabilities, as_of=as_of)
    shown = {"capability", "competitor", "state", "since", "plan", "ruling"}
    return {"cells": [_with_quote(cell, shown) for cell in found.cells], "notices": found.notices}


@tool(writes=True)
def track_capabilities(
    app: Services, topic: Words, add: Sequence[Line] = (), drop: Sequence[Line] = ()
) -> Reply:
    """Change the rows of a topic's matrix. Its briefings report each cell of them that changes."""
    return {"capabilities": track(app.store, topic, add, drop)}


@tool(writes=True)
def overrule_cell(
    app: Services, competitor: Competitor, capability: Words, state: AnyState = None, reason: Line = ""
) -> Reply:
    """Set a cell of the matrix on the user's word. Leave out `state` to follow the sources again."""
    ruling = overrule(app.store, competitor, capability, state, reason=reason)
    return {"ruling": ruling and ruling.model_dump(mode="json")}


def _with_quote(record: Fact | Cell, fields: set[str]) -> Reply:
    shown = record.model_dump(mode="json", include=fields, exclude_none=True)
    return shown | {"passages": [compact_passage(passage) for passage in record.passages[:1]]}
