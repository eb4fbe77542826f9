"""The tools that agents call. Importing a module adds its tools to `TOOLS`."""

from rivalog.mcp.tools import briefings, competitors, events  # noqa: F401
from rivalog.mcp.tools.base import TOOLS as TOOLS
