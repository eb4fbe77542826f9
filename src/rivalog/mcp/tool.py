"""What every tool shares. A tool is a model: its docstring and fields are what the agent reads."""

import inspect
import json
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from mcp import types
from pydantic import BeforeValidator, Field, WithJsonSchema
from pydantic.alias_generators import to_snake

from rivalog import HindsightStore, InputError, Passage, Settings
from rivalog.app.background import BackgroundRuns
from rivalog.app.memory_tools import MOST_ROWS, Reply
from rivalog.domain.base import Day, Line, Model, as_input_error
from rivalog.domain.names import unknown
from rivalog.domain.narration import shortened
from rivalog.domain.vocabulary import EventType, LenientEnum

MOST_CHARACTERS = 40_000
_LONGEST_TEXT = 20_000


def one_of(words: type[LenientEnum]) -> tuple[BeforeValidator, WithJsonSchema]:
    """Spelt out in place, since some clients follow no `$ref`."""
    return BeforeValidator(words.read), WithJsonSchema(
        {"type": "string", "enum": [word.value for word in words]}
    )


Words = Annotated[Line, Field(min_length=1, max_length=1_000)]
Kind = Annotated[EventType, *one_of(EventType)]
Competitor = Annotated[Words, Field(description="A name or alias, as `list_competitors` gives them.")]
AnyCompetitor = Annotated[Line | None, Field(description="A name or alias. Leave it out for everyone.")]
AsOf = Annotated[Day | None, Field(description="See only what was known by this day. The default is today.")]
Limit = Annotated[int, Field(ge=1, description=f"At most this many. Over {MOST_ROWS} counts as {MOST_ROWS}.")]


@dataclass(frozen=True)
class Services:
    store: HindsightStore
    background: BackgroundRuns
    settings: Settings


class Tool(Model):
    """Agents call it by its class's name in snake case."""

    writes: ClassVar[bool] = False
    uses_the_web: ClassVar[bool] = False

    @abstractmethod
    def run(self, app: Services) -> Reply: ...

    @classmethod
    def listing(cls) -> types.Tool:
        schema = cls.model_json_schema()
        for field in schema["properties"].values():
            field.pop("title", None)
        return types.Tool(
            name=to_snake(cls.__name__),
            description=inspect.getdoc(cls),
            inputSchema={key: value for key, value in schema.items() if key not in ("title", "description")},
            annotations=types.ToolAnnotations(
                readOnlyHint=not cls.writes, destructiveHint=False, openWorldHint=cls.uses_the_web
            ),
        )

    @classmethod
    def call(cls, app: Services, arguments: Mapping[str, Any]) -> Reply:
        for name in arguments:
            if name not in cls.model_fields:
                raise InputError(unknown("argument", name[:100], cls.model_fields, "This tool takes none."))
        # Models often write null or "" for an argument that they mean to leave out.
        given = {name: value for name, value in arguments.items() if value not in (None, "")}
        with as_input_error():
            tool = cls.model_validate(given)
        return _bounded(json.loads(as_text(tool.run(app))))


def compact_passage(passage: Passage) -> Reply:
    return passage.model_dump(mode="json", include={"competitor", "quote", "url", "published", "title"})


def as_text(reply: Reply) -> str:
    return json.dumps(reply, ensure_ascii=False, separators=(",", ":"))


def _bounded(reply: Reply) -> Reply:
    """Cut the largest part until the whole fits an agent's context, and say so."""
    cuts: dict[str, int] = {}
    while len(as_text(reply)) > MOST_CHARACTERS - 200:
        name = max(reply, key=lambda name: len(as_text({name: reply[name]})))
        part = reply[name]
        if isinstance(part, list):
            reply[name] = part[: len(part) * 3 // 4]
        else:
            reply[name] = shortened(str(part), min(_LONGEST_TEXT, len(str(part)) // 2))
        cuts[name] = len(reply[name])
    if cuts:
        kept = ", ".join(f"{name} to {size:,}" for name, size in cuts.items())
        reply["cut"] = f"The reply was too long, so this was cut: {kept}. Ask for less to see the rest."
    return reply
