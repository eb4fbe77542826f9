"""Two reports, side by side."""

from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlsplit

from rivalog.domain.events import CompetitorEvent
from rivalog.domain.names import name_key
from rivalog.domain.vocabulary import Status
from rivalog.language.dedupe.features import (
    Features,
    Figure,
    are_one_party,
    features,
    is_its_maker,
    is_mentioned,
)
from rivalog.language.encoder import Vectors
from rivalog.language.text.words import STOP_WORDS, entry_stems, stems, words

_OWN = "its own site"
_SHARED_HOSTS = ("github.com", "gitlab.com", "medium.com")
"""Here the first folder names the owner."""


@dataclass(frozen=True, eq=False)
class EventReport:
    """One account of a move. `event.id` is the id of the event it belongs to."""

    event: CompetitorEvent
    vector: Vectors | None = None

    @cached_property
    def features(self) -> Features:
        return features(self.event)

    @cached_property
    def price(self) -> Figure | None:
        """The one sum it is about: what was raised or paid, or the new price."""
        return self.features.price if self.event.amount is None else self.figures[0]

    @cached_property
    def figures(self) -> list[Figure]:
        stated = [(self.event.amount, self.event.currency or ""), (self.event.percent, "%")]
        return [*((size, unit) for size, unit in stated if size is not None), *self.features.figures]

    @cached_property
    def outlets(self) -> frozenset[str]:
        """The hosts of its evidence, with one name for all of the competitor's."""
        return frozenset(_outlet(url, self.event.competitor) for url in self.event.evidence_urls)

    @cached_property
    def subject_words(self) -> frozenset[str]:
        said = stems(self.event.subject or self.event.title)
        return frozenset(said) - STOP_WORDS - entry_stems("filler") - set(stems(self.event.competitor))

    @property
    def is_rumour(self) -> bool:
        return self.event.status is Status.RUMOURED or self.features.rumour

    def cosine(self, other: "EventReport") -> float | None:
        return None if self.vector is None or other.vector is None else float(self.vector @ other.vector)


class Pair:
    def __init__(self, one: EventReport, other: EventReport) -> None:
        self.one, self.other = one, other
        self.a, self.b = a, b = one.features, other.features
        self.days = abs((one.event.date - other.event.date).days)
        self.kind = one.event.event_type if one.event.event_type is other.event.event_type else None
        """Their type, when it is the same."""
        self.independent = bool(one.outlets or other.outlets) and one.outlets.isdisjoint(other.outlets)
        """Known to come from different outlets."""
        self.both_own = _OWN in one.outlets and _OWN in other.outlets
        self.breaking = self.independent and self.days <= 1
        """News breaks everywhere at once."""
        self.reworded = self.independent and a.text != b.text
        self.shared_upheavals = a.upheavals & b.upheavals
        self.names_differ = bool(a.names - b.stems and b.names - a.stems)
        self.labels_differ = bool(a.labels - b.labels and b.labels - a.labels)
        """Each has a name, or a label, that the other lacks."""
        self.has_rumour = one.is_rumour or other.is_rumour

    @property
    def same_page(self) -> bool:
        return not set(self.one.event.evidence_urls).isdisjoint(self.other.event.evidence_urls)

    @property
    def same_party(self) -> bool:
        a, b = self.a, self.b
        if a.party and b.party:
            by_product = is_its_maker(a.party, b.text) or is_its_maker(b.party, a.text)
            return are_one_party(a.party, b.party) or (by_product and self.days <= 3)
        return any(one.party and is_mentioned(one.party, other.text) for one, other in ((a, b), (b, a)))

    @property
    def same_round(self) -> bool:
        """A flotation is filed, priced and traded on different days, and a company may borrow often."""
        shared = self.a.choices.get("round", set()) & self.b.choices.get("round", set())
        return bool(shared - {"ipo", "debt"})

    def figures_agree(self, tolerance: float) -> bool | None:
        """Whether any two figures of one unit are close; None when none can be compared."""
        alike = [close(x, y, tolerance) for x in self.one.figures for y in self.other.figures if x[1] == y[1]]
        return any(alike) if alike else None


def close(one: Figure, other: Figure, tolerance: float) -> bool:
    larger = max(one[0], other[0])
    if not one[1] and larger < 50:  # Nobody rounds a small count.
        tolerance = 0
    return one[1] == other[1] and abs(one[0] - other[0]) <= tolerance * larger


def _outlet(url: str, competitor: str) -> str:
    try:
        address = urlsplit(url if "//" in url else f"//{url}")
    except ValueError:
        return url
    host = (address.hostname or url).removeprefix("www.")
    owners = {*map(name_key, host.split(".")[:-1]), name_key(host)}
    if host in _SHARED_HOSTS:
        owners.add(name_key(address.path[1:].partition("/")[0]))
    return _OWN if owners & {name_key(competitor), *words(competitor)[:1]} else host
