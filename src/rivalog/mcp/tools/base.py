"""A tool is a function. The agent reads its name, its docstring, and its parameters after the first."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, WithJsonSchema, create_model

from rivalog import HindsightStore, Passage, Settings
from rivalog.app.background import BackgroundRuns
from rivalog.app.memory_tools import MOST_ROWS, Reply
from rivalog.domain.base import Day, Line, Model
from rivalog.domain.vocabulary import LenientEnum

Words = Annotated[Line, Field(min_length=1, max_length=1_000)]
Competitor = Annotated[Words, Field(description="A name or alias, as `list_competitors` gives them.")]
AnyCompetitor = Annotated[Line | None, Field(description="A name or alias. Leave it out for everyone.")]
AsOf = Annotated[Day | None, Field(description="See only what was known by this day. The default is today.")]
Limit = Annotated[int, Field(ge=1, description=f"At most this many. Over {MOST_ROWS} counts as {MOST_ROWS}.")]


@dataclass(frozen=True)
class Services:
    store: HindsightStore
    background: BackgroundRuns
    settings: Settings


@dataclass(frozen=True)
class Tool:
    run: Callable[..., Reply]
    arguments: type[Model]
    writes: bool
    uses_the_web: bool


TOOLS: dict[str, Tool] = {}


def tool(
    fields: type[Model] = Model, *, writes: bool = False, uses_the_web: bool = False
) -> Callable[[Callable[..., Reply]], Callable[..., Reply]]:
    """`fields` are further arguments, which the function takes as `**keywords`."""

    def add(run: Callable[..., Reply]) -> Callable[..., Reply]:
        _, *parameters = inspect.signature(run).parameters.values()
        named: dict[str, Any] = {
            each.name: (each.annotation, ... if each.default is each.empty else each.default)
            for each in parameters
            if each.kind is not each.VAR_KEYWORD
        }
        TOOLS[run.__name__] = Tool(
            run, create_model("Arguments", __base__=fields, **named), writes, uses_the_web
        )
        return run

    return add


def one_of(words: type[LenientEnum]) -> tuple[BeforeValidator, WithJsonSchema]:
    """Spelt out in place, since some clients follow no `$ref`."""
    schema = {"type": "string", "enum": [word.value for word in words]}
    return BeforeValidator(words.read), WithJsonSchema(schema)


def compact_passage(passage: Passage) -> Reply:
    return passage.model_dump(mode="json", include={"competitor", "quote", "url", "published", "title"})
