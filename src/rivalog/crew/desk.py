"""Where an agent's proposals meet the check: refused once with the reason, and then let go."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any

from crewai.tools import BaseTool
from pydantic import BaseModel

from rivalog.crew.examiner import Examiner, Judge, Passed, items_of
from rivalog.crew.faults import FIXES, Fault
from rivalog.crew.lookups import Lookups, RunTool, SourcesTool
from rivalog.crew.model import Model
from rivalog.crew.replies import Parsed
from rivalog.crew.roles import load_roles
from rivalog.crew.task import perform
from rivalog.crew.trial import try_out
from rivalog.domain import wording
from rivalog.domain.base import digest
from rivalog.language.verify import Rejected, Surplus
from rivalog.memory.analysis.runs import AnswerCache
from rivalog.memory.store import HindsightStore
from rivalog.pipeline.engine import RunRequest, Stage
from rivalog.pipeline.operations import Reply
from rivalog.pipeline.settings import ModelSettings
from rivalog.pipeline.trail import Trail

_FAULTS_IN_A_ROW = 2
Accepted = list[tuple[str, BaseModel]]


class Desk:
    def __init__(
        self,
        store: HindsightStore,
        assignment: RunRequest,
        settings: ModelSettings,
        trail: Trail,
        lookups: Lookups,
    ) -> None:
        self.store, self.assignment, self.settings, self.trail = store, assignment, settings, trail
        self.lookups = lookups
        self.answers = AnswerCache(store.database)
        self.sources_left = settings.model_sources
        self._roles = load_roles(settings.crew_folder)
        self.model = Model(settings, trail.spend)
        self.examiner = Examiner(self.model)
        self.entailment = self.examiner.entailment
        self.refused = 0
        self._about: Collection[str] | None = None
        self._given_up: dict[Stage | None, Fault] = {}
        self._faults: Counter[Stage | None] = Counter()
        self._causes: dict[str, dict[Stage, None]] = defaultdict(dict)

    def open(self) -> None:
        """Try a name, host and key that have not yet worked. Those that have cost a quiet week nothing."""
        if self.answers.get(self.model.fingerprint) is None:
            try:
                try_out(self.model)
                self.answers.keep(self.model.fingerprint, "works")
            except Fault as fault:
                if fault.cause in FIXES:
                    raise self.model.error(fault) from None
                self._faults[None] = _FAULTS_IN_A_ROW - 1
                if fault.cause == "slow":
                    self._given_up[None] = fault

    def question(self, *parts: object) -> str:
        """Equal when this model has been asked the same, under the same role."""
        role = self._roles[self.trail.stage.name.lower()]
        return digest(self.settings.model, role.model_dump_json(), self.assignment.topic, *parts, length=32)

    def tool(self, propose: Callable[[Mapping[str, Any]], Reply] | None = None) -> RunTool:
        return RunTool(store=self.store, as_of=self.assignment.as_of, desk=self, propose=propose)

    def note(self, kind: Any, text: str, detail: str = "") -> None:
        self.trail.note(kind, text, detail, self._about)

    def consult_once(
        self, subject: object, material: dict[str, Any], answer_type: type[BaseModel], judge: Judge
    ) -> None:
        """As `consult`, but a rerun on the same subject takes up the earlier answer, and checks it again."""
        question = self.question(subject)
        if (earlier := self.answers.get(question)) is not None:
            with suppress(ValueError):  # an answer in an older version's form is asked for afresh
                for _, item in items_of(answer_type.model_validate_json(earlier)):
                    with suppress(Rejected):
                        if passed := judge(item):
                            passed.take()
                return
        accepted = self.consult(material, answer_type, judge, [self.tool(), SourcesTool(desk=self)])
        if accepted is not None:
            lists = {
                name: [item for field, item in accepted if field == name] for name in answer_type.model_fields
            }
            watched = self.store.watchlists.get(self.assignment.topic).competitors
            self.answers.keep(
                question, answer_type(**lists).model_dump_json(), [each.name for each in watched]
            )

    def consult(
        self,
        material: dict[str, Any],
        answer_type: type[BaseModel],
        judge: Judge,
        tools: Sequence[BaseTool] = (),
        about: Collection[str] | None = None,
    ) -> Accepted | None:
        """The items that were taken, each with its field. None when the agent did not finish."""
        self._about, tools = about, tools or [self.tool()]
        accepted: Accepted = []
        try:
            try:
                refused = self._sift(self._ask(material, answer_type, tools), judge, accepted)
                lost = len(refused)
            except Fault as fault:
                if fault.cause != "garbled" or self._reason_to_stop():
                    raise
                self.note("rejected", "the whole answer", fault.reason)
                refused, lost = [{"reason": "it was not JSON in the form asked for"}], 0
            if refused:
                before, answer = len(accepted), self._ask(material | {"refused": refused}, answer_type, tools)
                again = self._sift(answer, judge, accepted)
                self.refused += max(len(again), lost - (len(accepted) - before))
        except Fault as fault:
            self._count(fault)
            return None
        finally:
            self.trail.save()
        self._faults.clear()
        return accepted

    def admit(self, items: Sequence[BaseModel], judge: Judge) -> list[Rejected | None]:
        """Judge the items, take those that pass, and keep each verdict in the trail."""
        verdicts: list[Rejected | None] = []
        for item, verdict in zip(items, self.examiner.examine(items, judge), strict=True):
            shown = item.model_dump_json(exclude_none=True)
            try:
                if isinstance(verdict, Rejected):
                    raise verdict
                receipt = verdict.take() if isinstance(verdict, Passed) else None
            except Rejected as reason:
                why = f"not used: {reason}" if isinstance(reason, Surplus) else str(reason)
                self.note("rejected", shown, why)
                verdicts.append(reason)
                continue
            if receipt:
                self.trail.promise(shown, receipt, self._about)
            else:
                self.note("accepted", shown)
            verdicts.append(None)
        return verdicts

    def fall_back(self, reason: str) -> None:
        if self.trail.stage not in self._causes[reason]:
            self._causes[reason][self.trail.stage] = None
            self.trail.note("fallback", "the embedded result stands", reason, ())

    def fallbacks(self) -> list[str]:
        """Never in the model's words, since those are what failed."""
        return [
            f"{wording.listed(stages)} fell back to the embedded engine where {reason}."
            for reason, stages in self._causes.items()
        ]

    def _reason_to_stop(self) -> Fault | None:
        return self._given_up.get(None) or self._given_up.get(self.trail.stage)

    def _ask(
        self, material: dict[str, Any], answer_type: type[BaseModel], tools: Sequence[BaseTool]
    ) -> Parsed:
        if fault := self._reason_to_stop():
            raise fault
        return perform(self.model, self._roles[self.trail.stage.name.lower()], material, answer_type, tools)

    def _sift(self, parsed: Parsed, judge: Judge, accepted: Accepted) -> list[dict[str, str]]:
        refused = []
        for shown, fault in parsed.malformed:
            self.note("rejected", shown, fault)
            refused.append({"item": shown[:1_000], "reason": fault})
        items: Accepted = []
        for each in items_of(parsed.answer):
            if each not in [*accepted, *items]:
                items.append(each)
        for (field, item), reason in zip(items, self.admit([item for _, item in items], judge), strict=True):
            if reason is None:
                accepted.append((field, item))
            elif not isinstance(reason, Surplus):
                refused.append(
                    {"item": item.model_dump_json(exclude_none=True)[:1_000], "reason": str(reason)}
                )
        return refused

    def _count(self, fault: Fault) -> None:
        """A wrong setting or a failing server ends the model's part in the run; a failing task, its stage."""
        if fault.cause in ("key", "name") and not self.model.has_answered:
            self.answers.drop(self.model.fingerprint)
            raise self.model.error(fault) from None
        self.fall_back(fault.told)
        scope = self.trail.stage if fault.cause in ("garbled", "refused", "budget") else None
        self._faults[scope] += 1
        if self._faults[scope] >= _FAULTS_IN_A_ROW or (fault.cause in FIXES and fault.cause != "unreachable"):
            self._given_up.setdefault(scope, fault)
