"""Everything that programs may rely on, a line each. `python -m tests.surface` adds to `surface.txt`."""

import dataclasses
import enum
import inspect
from pathlib import Path
from typing import get_args

from pydantic import BaseModel

import rivalog
from docs.generate import commands
from rivalog.mcp.tools import TOOLS
from rivalog.web.server import create_app

LISTED = Path(__file__).with_suffix(".txt")


def surface():
    return {*_python(), *_command_line(), *_routes(), *_tools()}


def listed():
    return set(LISTED.read_text("utf-8").splitlines())


def _python():
    for name in rivalog.__all__:
        thing = getattr(rivalog, name)
        yield f"python {name}"
        if thing is rivalog.Settings:
            yield from (f"setting RIVALOG_{field.upper()}" for field in thing.model_fields)
        elif inspect.isfunction(thing):
            yield from _arguments(name, thing)
        elif thing is rivalog.HindsightStore:
            yield from _arguments(name, thing)
            for method, member in vars(thing).items():
                if not method.startswith("_"):
                    yield f"python {name}.{method}"
                    yield from _arguments(f"{name}.{method}", member) if callable(member) else ()
        else:
            yield from _members(thing, set())


def _arguments(name, function):
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    for place, each in enumerate(parameters, 1):
        position = f", number {place}" * (each.kind is each.POSITIONAL_OR_KEYWORD)
        required = ", required" * (each.default is each.empty and each.kind is not each.VAR_KEYWORD)
        yield f"python {name}({each.name}{position}{required})"


def _members(kind, seen):
    """Of a model, and of every model and enumeration that it holds."""
    for inner in get_args(kind):
        yield from _members(inner, seen)
    if not inspect.isclass(kind) or kind in seen:
        return
    seen.add(kind)
    if issubclass(kind, enum.Enum):
        yield from (f"value {kind.__name__} {member.value}" for member in kind)
    elif issubclass(kind, BaseModel):
        for name, field in kind.model_fields.items():
            yield f"field {kind.__name__}.{name}"
            yield from _members(field.annotation, seen)
    elif dataclasses.is_dataclass(kind):
        yield from (f"field {kind.__name__}.{field.name}" for field in dataclasses.fields(kind))


def _command_line():
    for path, command in commands():
        yield path
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        yield from (f"{path} <{place}: {each.name}>" for place, each in enumerate(arguments, 1))
        for each in (each for each in command.params if each not in arguments):
            yield from (f"{path} {flag}" for flag in [*each.opts, *each.secondary_opts])


def _routes():
    with rivalog.HindsightStore(":memory:") as store:
        paths = create_app(store, rivalog.Settings()).openapi()["paths"]
    for path, methods in paths.items():
        for method, operation in methods.items():
            yield (route := f"route {method.upper()} {path}")
            parameters = operation.get("parameters", [])
            yield from (f"{route} ?{each['name']}" for each in parameters if each["in"] == "query")


def _tools():
    for called, tool in TOOLS.items():
        yield f"mcp {called}"
        yield from (f"mcp {called}({name})" for name in tool.arguments.model_fields)


if __name__ == "__main__":
    LISTED.write_text("\n".join(sorted(surface() | listed())) + "\n", encoding="utf-8")
