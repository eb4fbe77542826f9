"""What English calls each type of move, each stage, a denial and so on, written once, as data.

`events/` has a file for each event type, and `general/` the words that cut across types.
"""

import re
from collections.abc import Mapping

from rivalog.lexicon.entries import ENTRIES, Entry, entries_of
from rivalog.lexicon.patterns import LOOSELY, expanded, loosely, pattern, subtypes, words

__all__ = [
    "ENTRIES",
    "LOOSELY",
    "STAGES",
    "Entry",
    "entries_of",
    "expanded",
    "loosely",
    "pattern",
    "subtypes",
    "words",
]

STAGES: Mapping[str, re.Pattern[str]] = {
    stage: words(stage) for stage in ("planned", "preview", "available", "retired")
}
