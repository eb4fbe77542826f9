"""One agent at one task, through CrewAI. Its answer is lists of items, and it may raise `ModelFailure`."""

import json
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import wait
from contextlib import suppress
from typing import Any, get_args

from crewai import Agent, BaseLLM, Crew, Task, TaskOutput
from crewai.tools import BaseTool
from pydantic import BaseModel, Field, PrivateAttr, ValidationError

from rivalog.crew.failures import GARBLED, ModelFailure
from rivalog.crew.llm import LanguageModel, in_background
from rivalog.crew.roles import load_roles
from rivalog.crew.tool import HindsightStoreTool

MOST_ITEMS = 80
_MOST_JSON_STARTS = 40
_MOST_LOOKUPS_AT_ONCE = 6
_SECONDS_TO_STOP = 5


class Malformed(BaseModel):
    """Takes the place of an item that cannot be used, so that it spoils no other."""

    item: str
    reason: str


def parse_reply(reply: object, answer_type: type[BaseModel]) -> list[Any] | None:
    """The items of all the answer's lists. None when it holds none of those lists."""
    names = answer_type.model_fields
    for found in _json_in(reply.rpartition("</think>")[2] if isinstance(reply, str) else ""):
        if isinstance(found, list) and len(names) == 1 and all(isinstance(item, dict) for item in found):
            found = dict.fromkeys(names, found)
        if isinstance(found, dict) and any(isinstance(found.get(name), list) for name in names):
            return list(_items(found, answer_type))
    return None


def _json_in(text: str) -> Iterator[object]:
    """Many models put their JSON in a code fence, or after "Final Answer:". A list must open the reply."""
    starts = [index for index, mark in enumerate(text) if mark == "{"][:_MOST_JSON_STARTS]
    if text.strip("` \n").removeprefix("json").lstrip().startswith("["):
        starts.insert(0, text.index("["))
    for start in starts:
        with suppress(ValueError, RecursionError):
            yield json.JSONDecoder().raw_decode(text, start)[0]


def _items(found: dict[str, Any], answer_type: type[BaseModel]) -> Iterator[BaseModel]:
    for name, declared in answer_type.model_fields.items():
        [item_type], given = get_args(declared.annotation), found.get(name) or []
        items = list(map(json.dumps, given if isinstance(given, list) else [given]))
        for item in items[:MOST_ITEMS]:
            try:
                yield item_type.model_validate_json(item)
            except ValidationError as error:
                first = error.errors()[0]
                field = ".".join(map(str, first["loc"])) or name
                yield Malformed(item=item, reason=f"{field}: {first['msg']}")
        for item in items[MOST_ITEMS:]:
            yield Malformed(item=item, reason=f"only {MOST_ITEMS} {name} are read from one reply")


class _TaskLLM(BaseLLM):
    """What CrewAI takes for the model during one task."""

    real: Any = Field(exclude=True)
    answer_type: Any = Field(exclude=True)
    offered: Any = Field(exclude=True)
    steps_left: int
    outcome: Any = Field(None, exclude=True)
    """The answer's items, or a `ModelFailure`."""

    def call(self, messages: Any, tools: Any = None, *_: Any, **__: Any) -> Any:
        self.steps_left -= 1
        has_room = len(str(messages)) < 3 * (self.real.settings.model_context - self.real.reply_tokens)
        may_look = self.steps_left > 0 and self.real.takes_tools and has_room
        try:
            return self._step(messages, self.offered if may_look else None)
        except ModelFailure as failure:
            self.outcome = failure
            return "No answer."  # an exception would have CrewAI print it and try again

    def _step(self, messages: Any, tools: Any) -> Any:
        """With tools while steps remain; then with the answer's schema; then, if that is refused, plainly."""
        attempts = [(tools, None), (None, self.answer_type), (None, None)]
        refused_tools = False
        for offered, schema in attempts if tools else attempts[1:]:
            try:
                reply = self.real.ask(messages, offered, schema)
                if refused_tools:  # and took the same request without them
                    self.real.takes_tools = False
                if offered and isinstance(reply, list) and reply:
                    stores = [call for call in reply[_MOST_LOOKUPS_AT_ONCE:] if "store_event" in str(call)]
                    return reply[:_MOST_LOOKUPS_AT_ONCE] + stores
                self.outcome = parse_reply(reply, self.answer_type)
                if self.outcome is None:
                    raise ModelFailure("garbled", GARBLED)
                break
            except ModelFailure as failure:
                worth_another = ["refused", "garbled"] if offered else ["refused"] if schema else []
                if failure.cause not in worth_another:
                    raise
                refused_tools |= bool(offered) and failure.cause == "refused"
        return "Done."

    def supports_function_calling(self) -> bool:
        return True

    def supports_stop_words(self) -> bool:
        return False

    def get_context_window_size(self) -> int:
        return 1_000_000  # prompts are bounded here, so CrewAI has nothing to summarise


class _NoLog:
    def reset(self) -> None: ...

    def update(self, *_: object) -> None: ...


class _Crew(Crew):
    # CrewAI would copy every prompt to a database of its own, out of the reach of `forget`.
    _task_output_handler: Any = PrivateAttr(default_factory=_NoLog)


def _declared(tool: BaseTool) -> dict[str, Any]:
    """CrewAI would declare it as strict, with every argument required, which Anthropic and Gemini refuse."""
    function = {"name": tool.name, "description": tool.description, "parameters": _schema(tool.args_schema)}
    return {"type": "function", "function": function}


def _schema(model: type[BaseModel]) -> Any:
    """Without the titles, defaults and class notes, which every call would pay for."""

    def lean(part: dict[str, Any]) -> dict[str, Any]:
        if not (isinstance(part.get("type"), str) or isinstance(part.get("anyOf"), list)):
            return part
        idle = ("title", "default", "additionalProperties", "description" if "properties" in part else "")
        return {name: value for name, value in part.items() if name not in idle}

    return json.loads(json.dumps(model.model_json_schema()), object_hook=lean)


def run_task(
    model: LanguageModel,
    role_name: str,
    material: dict[str, Any],
    answer_type: type[BaseModel],
    tools: Sequence[BaseTool] = (),
) -> list[Any]:
    role, steps = load_roles(model.settings.crew_folder)[role_name], model.settings.model_steps
    offered = [_declared(tool) for tool in tools]
    llm = _TaskLLM(model="metered", real=model, answer_type=answer_type, offered=offered, steps_left=steps)
    agent = Agent(
        **role.model_dump(include={"role", "goal", "backstory"}),
        llm=llm,
        tools=list(tools),
        max_iter=steps + 2,
        max_retry_limit=0,
        respect_context_window=False,
        allow_delegation=False,
        cache=False,
    )
    # Outside text goes in as context. CrewAI may download what a task's own description links to.
    handoff = Task(description="What code has gathered.", expected_output="JSON")
    data = json.dumps(material, ensure_ascii=False, default=str)
    handoff.output = TaskOutput(description=handoff.description, agent="rivalog", raw=data)
    expected = f"{role.expected_output} Its schema: {json.dumps(_schema(answer_type))}"
    task = Task(description=role.task, expected_output=expected, agent=agent, context=[handoff])
    # By default CrewAI unpickles "training data" from the working folder.
    untrained = os.path.join(os.devnull, "none.pkl")  # noqa: PTH118
    crew = _Crew(
        agents=[agent], tasks=[task], memory=False, cache=False, tracing=False, trained_agents_file=untrained
    )
    running = in_background(crew.kickoff)
    try:
        error = running.exception()
    except BaseException:
        model.cancelled.set()
        wait([running], _SECONDS_TO_STOP)
        raise
    if isinstance(llm.outcome, list):
        return llm.outcome
    reason = f"CrewAI failed ({type(error).__name__})" if error else GARBLED
    raise llm.outcome or ModelFailure("garbled", reason)


class _Word(BaseModel):
    word: str


class Greeting(BaseModel):
    words: list[_Word]


class _IdleTool(HindsightStoreTool):
    store: Any = None

    def _run(self, *_: object, **__: object) -> str:
        return '{"error": "This is only a test. Give the answer."}'


def ping(model: LanguageModel) -> None:
    """A small task that fails as a run's would. A server that may cut requests short is sent a long one."""
    size = min(model.room, 22_000) if model.may_truncate else 0
    filler = "The quick brown fox jumps over the lazy dog. "
    material = {"topic": "a test", "filler": filler * (size // len(filler))}
    run_task(model, "ping", material, Greeting, [_IdleTool()])
