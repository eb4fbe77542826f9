"""Whether two reports are of one move."""

from rivalog.language.dedupe.matching import doubtful_matches, reach, same_event
from rivalog.language.dedupe.pair import EventReport
from rivalog.language.dedupe.steps import as_deal_progress

__all__ = ["EventReport", "as_deal_progress", "doubtful_matches", "reach", "same_event"]
