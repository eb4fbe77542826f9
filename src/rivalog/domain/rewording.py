"""A sentence of ours, brought into line with corrected figures."""

import re
from typing import Protocol

from rivalog.domain.wording import figure

_FIGURE_OR_VERB = r"(?<![\w.,])(?:{}|rose|fell)(?![.,]?\w)"


class HasAmounts(Protocol):
    @property
    def amount(self) -> float | None: ...
    @property
    def previous_amount(self) -> float | None: ...
    @property
    def currency(self) -> str | None: ...


def reworded(text: str, was: HasAmounts, now: HasAmounts) -> str:
    """Such as "Team fell from $30 to $19" into "Team rose from $30 to $39".

    Only a figure's first mention in the first sentence changes. Later ones are of other plans, or of days.
    """
    swaps = {}
    for old, new in ((was.previous_amount, now.previous_amount), (was.amount, now.amount)):
        if old is not None and new is not None and (old, was.currency) != (new, now.currency):
            written = "free" if was.currency and not old else figure(old, was.currency)
            swaps[written] = figure(new, now.currency)
    if not swaps:
        return text
    pattern = _FIGURE_OR_VERB.format("|".join(map(re.escape, swaps)))
    if now.amount is not None and now.previous_amount is not None:
        rise = now.amount - now.previous_amount
        swaps |= dict.fromkeys(("rose", "fell"), "rose" if rise > 0 else "fell" if rise < 0 else "went")
    first, stop, rest = text.partition(". ")
    return re.sub(pattern, lambda match: swaps.pop(match[0], match[0]), first) + stop + rest
