"""The crew's part in one run. What the check refuses goes back once with the reason, and is then let go."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from crewai.tools import BaseTool
from pydantic import BaseModel

from rivalog.crew.claims import Validator, admit
from rivalog.crew.failures import FIXES, ModelFailure
from rivalog.crew.llm import LanguageModel
from rivalog.crew.prompts import within
from rivalog.crew.roles import load_roles
from rivalog.crew.task import Malformed, ping, run_task
from rivalog.domain.base import digest
from rivalog.domain.briefing import Section
from rivalog.domain.capabilities import Matrix
from rivalog.domain.facts import Dossier
from rivalog.domain.passages import Passage
from rivalog.domain.runs import StepKind
from rivalog.language.verify import Rejected, Unused
from rivalog.language.verify.entailment import shared_entailment
from rivalog.memory.analysis.runs import AnswerCache
from rivalog.memory.store import HindsightStore
from rivalog.pipeline.engine import RunRequest, Stage
from rivalog.pipeline.settings import ModelSettings
from rivalog.pipeline.trail import Receipt, Trail

_FAILURES_IN_A_ROW = 2
# Each lookup sends the whole task again. Past these shares of the budget they would cost the Writer its turn.
_RESEARCH_LOOKUPS, _LOOKUPS = 0.25, 0.7


@dataclass
class CrewSession:
    store: HindsightStore
    request: RunRequest
    settings: ModelSettings
    trail: Trail
    # The use cases that agents may call, each as of the run's day.
    find_passages: Callable[[str, Sequence[str]], list[Passage]]
    dossier: Callable[[str], Dossier]
    matrix: Callable[[Sequence[str]], Matrix]

    def __post_init__(self) -> None:
        self._roles = load_roles(self.settings.crew_folder)
        self.model = LanguageModel(self.settings, self.trail.spend)
        self.entailment = shared_entailment(self.settings.entailment)
        self.answers = AnswerCache(self.store.database)
        self._sources_left = self.settings.model_sources
        self.fallbacks: dict[str, list[Stage]] = defaultdict(list)
        """By reason, which is never in the model's words."""
        self.has_saved_lookups = False
        self._receipts: dict[str, Receipt] = {}
        self._about: Collection[str] | None = None
        self._given_up: dict[Stage | None, ModelFailure] = {}
        self._failures: Counter[Stage | None] = Counter()

    def test_model(self) -> None:
        """Try a name, host and key that have not yet worked. Those that have cost a quiet week nothing."""
        try:
            if self.answers.get(self.model.fingerprint) is None:
                ping(self.model)
                self.answers.keep(self.model.fingerprint, "works")
        except ModelFailure as failure:
            if failure.cause in FIXES:
                raise self.model.error(failure) from None
            self._failures[None] = _FAILURES_IN_A_ROW - 1
            if failure.cause == "slow":
                self._given_up[None] = failure

    def cache_key(self, *parts: object) -> str:
        """Equal when this model has been asked the same, under the same role."""
        role = self._roles[self.trail.stage.name.lower()]
        return digest(self.settings.model, role.model_dump_json(), self.request.topic, *parts, length=32)

    def note(self, kind: StepKind, text: str, detail: str = "") -> None:
        self.trail.note(kind, text, detail, self._about)

    def consult(
        self,
        material: dict[str, Any],
        answer_type: type[BaseModel],
        validate: Validator,
        tools: Sequence[BaseTool],
        about: Collection[str] | None = None,
    ) -> list[BaseModel] | None:
        """The items that were accepted. None when the agent gave no answer that could be checked."""
        self._about, stage = about, self.trail.stage
        accepted: list[BaseModel] = []

        def attempt(material: dict[str, Any]) -> list[dict[str, str]]:
            if failure := self._given_up.get(None) or self._given_up.get(stage):
                raise failure
            may_look = self.model.spent() < (_RESEARCH_LOOKUPS if stage is Stage.RESEARCH else _LOOKUPS)
            self.has_saved_lookups |= bool(tools) and not may_look
            answer = run_task(
                self.model, stage.name.lower(), material, answer_type, tools if may_look else ()
            )
            items = [item for n, item in enumerate(answer) if item not in (*accepted, *answer[:n])]
            reasons = list(zip(items, self.submit(items, validate), strict=True))
            accepted.extend(item for item, reason in reasons if reason is None)
            return [
                {"item": _shown(item)[:1_000], "reason": str(reason)}
                for item, reason in reasons
                if reason and not isinstance(reason, Unused)
            ]

        is_answered = False
        try:
            try:
                refused, is_answered = attempt(material), True
            except ModelFailure as failure:
                if failure.cause != "garbled" or self._given_up.keys() & {None, stage}:
                    raise
                self.note("rejected", "the whole answer", failure.reason)
                refused = [{"reason": "it was not JSON in the form asked for"}]
            if refused:
                attempt(material | {"refused": within(self.model.room // 2, refused)})
        except ModelFailure as failure:
            if not is_answered:
                self._count(failure)
                return None
            self.note("error", "the refused proposals could not be sent back", failure.message)
        finally:
            self.trail.save()
        self._failures.clear()
        return accepted

    def submit(self, items: Sequence[BaseModel], validate: Validator) -> list[Rejected | None]:
        """Put proposals to the check, and keep the fate of each in the trail."""
        try:
            results = admit(self.model, items, validate)
        except ModelFailure as failure:
            for item in items:
                self.refuse(_shown(item), f"it could not be checked, because {failure.reason}")
            raise
        for shown, result in zip(map(_shown, items), results, strict=True):
            if isinstance(result, Rejected):
                self.refuse(shown, f"not used: {result}" if isinstance(result, Unused) else str(result))
            elif result:
                self._receipts[shown] = result
                self.trail.promise(shown, result, self._about)
            else:
                self.note("accepted", shown)
        return [result if isinstance(result, Rejected) else None for result in results]

    def refuse(self, proposal: str, reason: str) -> None:
        self.note("rejected", proposal, reason)
        self._receipts.setdefault(proposal, lambda _: None)

    def count_refused(self, sections: Sequence[Section]) -> int:
        """The proposals, each counted once, that are neither in memory nor in these sections."""
        return sum(receipt(sections) is None for receipt in self._receipts.values())

    def spend_source(self) -> None:
        if self._sources_left <= 0:
            raise Unused("the budget of searches and pages is spent")
        self._sources_left -= 1

    def fall_back(self, reason: str) -> None:
        if self.trail.stage not in self.fallbacks[reason]:
            self.fallbacks[reason].append(self.trail.stage)
            self.trail.note("fallback", "the embedded result stands", reason, ())

    def _count(self, failure: ModelFailure) -> None:
        """A wrong setting or a failing server ends the model's part in the run; a failing task, its stage."""
        if failure.cause in ("key", "name") and not self.model.tokens:
            self.answers.drop(self.model.fingerprint)
            raise self.model.error(failure) from None
        self.fall_back(failure.message)
        scope = self.trail.stage if failure.cause in ("garbled", "refused", "budget") else None
        self._failures[scope] += 1
        is_a_setting = failure.cause in FIXES and failure.cause != "unreachable"
        if is_a_setting or self._failures[scope] >= _FAILURES_IN_A_ROW:
            self._given_up.setdefault(scope, failure)


def _shown(item: BaseModel) -> str:
    return item.item if isinstance(item, Malformed) else item.model_dump_json(exclude_none=True)
