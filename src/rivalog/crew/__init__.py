"""The CrewAI crew, and the memory tool that it shares with any crew of yours. Needs the `crew` extra."""

import os
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rivalog.crew.tool import HindsightStoreTool

__all__ = ["HindsightStoreTool"]

HOW_TO_INSTALL = "Install it with `pip install 'rivalog[crew]'`, on Python 3.11 to 3.13 and not an Intel Mac."
NO_TELEMETRY = {
    "CREWAI_DISABLE_TELEMETRY": "true",
    "CREWAI_TRACING_ENABLED": "false",
    "OTEL_SDK_DISABLED": "true",
}

# CrewAI reads these as it is imported. The program of someone who only wants the tool may set its own.
for _name, _value in NO_TELEMETRY.items():
    os.environ.setdefault(_name, _value)


def is_installed() -> bool:
    try:
        return find_spec("crewai") is not None
    except ImportError:
        return False


def __getattr__(name: str) -> Any:
    if name != "HindsightStoreTool":
        raise AttributeError(f"module 'rivalog.crew' has no attribute {name!r}")
    if not is_installed():
        raise ImportError(f"HindsightStoreTool needs CrewAI. {HOW_TO_INSTALL}")
    from rivalog.crew.tool import HindsightStoreTool

    return HindsightStoreTool
