"""Two reports, side by side."""

from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlsplit

from rivalog.domain.events import CompetitorEvent
from rivalog.domain.names import name_key
from rivalog.domain.vocabulary import Status
from rivalog.language.dedupe.features import Features, Figure, features
from rivalog.language.dedupe.parties import are_one_party, is_its_maker, is_mentioned
from rivalog.language.encoder import Vectors
from rivalog.language.text.words import STOP_WORDS, filler_stems, stems, words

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
    def outlets(self) -> frozenset[str]:
        """The hosts of its evidence, with one name for all of the competitor's."""
        return frozenset(_outlet(url, self.event.competitor) for url in self.event.evidence_urls)

    @cached_property
    def subject_words(self) -> frozenset[str]:
        said = stems(self.event.subject or self.event.title)
        return frozenset(said) - STOP_WORDS - filler_stems() - set(stems(self.event.competitor))

    def cosine(self, other: "EventReport") -> float | None:
        return None if self.vector is None or other.vector is None else float(self.vector @ other.vector)

    @property
    def is_rumour(self) -> bool:
        return self.event.status is Status.RUMOURED or self.features.rumour


class Pair:
    def __init__(self, one: EventReport, other: EventReport) -> None:
        self.one, self.other = one, other
        self.a, self.b = one.features, other.features
        self.days = abs((one.event.date - other.event.date).days)
        self.kind = one.event.event_type if one.event.event_type is other.event.event_type else None
        """Their type, when it is the same."""

    @property
    def independent(self) -> bool:
        """Known to come from different outlets."""
        mine, theirs = self.one.outlets, self.other.outlets
        return bool(mine or theirs) and mine.isdisjoint(theirs)

    @property
    def breaking(self) -> bool:
        """News breaks everywhere at once."""
        return self.independent and self.days <= 1

    @property
    def reworded(self) -> bool:
        return self.independent and self.a.text != self.b.text

    @property
    def same_page(self) -> bool:
        return not set(self.one.event.evidence_urls).isdisjoint(self.other.event.evidence_urls)

    @property
    def shared_upheavals(self) -> frozenset[str]:
        return self.a.upheavals & self.b.upheavals

    @property
    def both_own(self) -> bool:
        return _OWN in self.one.outlets and _OWN in self.other.outlets

    @property
    def names_differ(self) -> bool:
        """Each names something that the other does not."""
        return bool(self.a.names - self.b.stems and self.b.names - self.a.stems)

    @property
    def has_rumour(self) -> bool:
        return self.one.is_rumour or self.other.is_rumour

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
        shared = self.a.choices.get("round", frozenset()) & self.b.choices.get("round", frozenset())
        return bool(shared - {"ipo", "debt"})

    def figures_agree(self, tolerance: float) -> bool | None:
        """Whether any two figures of one unit are close; None when none can be compared."""
        alike = [close(x, y, tolerance) for x in self.a.figures for y in self.b.figures if x[1] == y[1]]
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
