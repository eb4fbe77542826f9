"""The dossier and the capability matrix."""

from typing import Annotated

from pydantic import Field

from rivalog.app import capabilities, competitors, dossiers
from rivalog.app.memory_tools import Reply
from rivalog.domain.base import Line
from rivalog.domain.capabilities import State
from rivalog.domain.facts import FactKind
from rivalog.mcp.tool import AsOf, Competitor, Tool, Words, Workspace, compact_passage, one_of


class GetPromises(Tool):
    """What competitors said was coming (plans, betas, new prices), each open, kept, late or dropped."""

    called = "get_promises"

    competitor: Competitor | None = None
    as_of: AsOf = None

    def run(self, at: Workspace) -> Reply:
        found = competitors.promises(at.store, self.competitor, self.as_of)
        return {"total": len(found), "promises": [each.model_dump(mode="json") for each in found[:50]]}


class GetDossier(Tool):
    """What a competitor sells and to whom, its plans, limits, capabilities, customers, partners,
    certifications, funding and leaders, each with a quote. What is absent is not known: never say "none"."""

    called = "get_dossier"

    competitor: Competitor
    kind: Annotated[FactKind, *one_of(FactKind)] | None = None
    as_of: AsOf = None

    def run(self, at: Workspace) -> Reply:
        found = dossiers.dossier(at.store, self.competitor, self.as_of)
        return {
            part: [
                fact.model_dump(mode="json", include={"kind", "value", "since", "until"}, exclude_none=True)
                | {"passages": [compact_passage(passage) for passage in fact.passages[:1]]}
                for fact in facts
                if self.kind in (None, fact.kind)
            ]
            for part, facts in (("facts", found.facts), ("ended", found.ended))
        } | {"notices": found.notices}


class GetMatrix(Tool):
    """Which of a topic's competitors have which capabilities, since when, with a quote for each.

    `unknown` means that nothing read says so. Never report it as "no".
    """

    called = "get_matrix"

    topic: Words
    capabilities: list[Line] = Field([], description="In plain words. The default is the topic's own rows.")
    as_of: AsOf = None

    def run(self, at: Workspace) -> Reply:
        found = capabilities.matrix(at.store, self.topic, self.capabilities, as_of=self.as_of)
        shown = {"capability", "competitor", "state", "since", "plan", "ruling"}
        cells = [
            cell.model_dump(mode="json", include=shown, exclude_none=True)
            | {"passages": [compact_passage(passage) for passage in cell.passages[:1]]}
            for cell in found.cells
        ]
        return {"cells": cells, "notices": found.notices}


class TrackCapabilities(Tool):
    """Change the rows of a topic's matrix. Its briefings report each cell of them that changes."""

    called, writes = "track_capabilities", True

    topic: Words
    add: list[Line] = Field([])
    drop: list[Line] = Field([])

    def run(self, at: Workspace) -> Reply:
        return {"capabilities": capabilities.track(at.store, **dict(self))}


class OverruleCell(Tool):
    """Set a cell of the matrix on the user's word. Leave out `state` to follow the sources again."""

    called, writes = "overrule_cell", True

    competitor: Competitor
    capability: Words
    state: Annotated[State, *one_of(State)] | None = None
    reason: Line = ""

    def run(self, at: Workspace) -> Reply:
        ruling = capabilities.overrule(at.store, **dict(self))
        return {"ruling": ruling and ruling.model_dump(mode="json")}
