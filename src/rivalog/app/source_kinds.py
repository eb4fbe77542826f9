"""The kinds of source, for front ends to offer."""

from rivalog.sources.registry import LABELS as SOURCE_KINDS

__all__ = ["SOURCE_KINDS"]
