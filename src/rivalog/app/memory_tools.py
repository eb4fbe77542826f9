"""The six memory operations that the crew has, for agents outside it."""

from rivalog.pipeline.operations import (
    MOST_ROWS,
    Reply,
    compact,
    get_history,
    get_predictions,
    get_profile,
    get_strategy,
    search_memory,
    store_event,
)

__all__ = [
    "MOST_ROWS",
    "Reply",
    "compact",
    "get_history",
    "get_predictions",
    "get_profile",
    "get_strategy",
    "search_memory",
    "store_event",
]
