"""What is true of a competitor on a day. Facts are derived at each reading, so they follow every repair."""

import datetime as dt
import re
from collections.abc import Iterable

from pydantic import Field

from rivalog.domain import wording
from rivalog.domain.base import Model
from rivalog.domain.passages import Passage
from rivalog.domain.vocabulary import LenientEnum

_MOST_PASSAGES = 3
_SIZE = re.compile(r"\d(?:[\d,.]*\d)? ?[A-Za-z]+|[Uu]nlimited")


class FactKind(LenientEnum):
    """In the order of a dossier."""

    TAGLINE = "tagline"
    PRODUCT = "product"
    AUDIENCE = "audience"
    PLAN = "plan"
    LIMIT = "limit"
    CAPABILITY = "capability"
    CUSTOMER = "customer"
    PARTNER = "partner"
    INTEGRATION = "integration"
    CERTIFICATION = "certification"
    FUNDING = "funding"
    ACQUISITION = "acquisition"
    LEADER = "leader"

    @property
    def is_a_name(self) -> bool:
        """Its facts are short enough to share a line."""
        return self.value in ("capability", "customer", "partner", "integration", "certification")

    @property
    def heading(self) -> str:
        usual = self.title() if self.value in ("tagline", "funding") else wording.plural(self.title())
        return {"product": "What it sells", "audience": "Who it sells to"}.get(self, usual)


class Fact(Model):
    kind: FactKind
    value: str
    """It can be read alone: "Pro: $20 a month", "Ada Okafor, CEO"."""
    subject: str = ""
    """What a later fact of its kind must be about to replace it: the plan, the person, the standard."""
    since: dt.date
    """The first day on which a source that was read says so. It may have been true before."""
    until: dt.date | None = None
    """The day on which it was replaced, or found gone."""
    passages: list[Passage] = Field(default_factory=list)
    """The earliest first. Empty only for what a person entered."""
    event_ids: list[str] = Field(default_factory=list)

    @property
    def key(self) -> tuple[FactKind, str]:
        return self.kind, _folded(self.subject)

    @property
    def posts(self) -> set[str]:
        """A leader's, in one spelling: "ceo", "founder"."""
        said = self.value.partition(", ")[2].lower() if self.kind is FactKind.LEADER else ""
        said = re.sub(r"chief (\w)\w+ officer", r"c\1o", re.sub(r"\bco-?(?=founder)", "", said))
        return set(filter(None, re.split(", | and | & | ?/ ?", said)))

    def repeats(self, earlier: "Fact") -> bool:
        """A limit may be put in other words, and a bare "SOC 2" takes nothing from "SOC 2 Type 2"."""
        new, old = _folded(self.value), _folded(earlier.value)
        if self.kind is FactKind.LEADER:
            return self.posts <= earlier.posts
        if self.kind is FactKind.LIMIT and (sizes := _SIZE.findall(self.value)):
            return sizes == _SIZE.findall(earlier.value)
        return new == old or (self.kind in (FactKind.CERTIFICATION, FactKind.FUNDING) and old.startswith(new))


class Dossier(Model):
    competitor: str
    as_of: dt.date
    facts: list[Fact]
    """Those that hold on the day, by kind."""
    ended: list[Fact] = Field(default_factory=list)
    """Those that held before it, the latest to end first."""
    notices: list[str] = Field(default_factory=list)
    """What was read, and what is not known."""

    def of(self, kind: FactKind | str) -> list[Fact]:
        return [fact for fact in self.facts if fact.kind is FactKind(kind)]

    @property
    def sections(self) -> dict[FactKind, list[Fact]]:
        return {kind: facts for kind in FactKind if (facts := self.of(kind))}

    def lines(self, kind: FactKind) -> list[dict[str, Fact]]:
        """To be shown. Names of one day share a line, as do one plan's limits, with the plan named once."""
        lines: dict[tuple[dt.date, str], dict[str, Fact]] = {}
        for fact in self.of(kind):
            plan, colon, rest = fact.value.partition(": ")
            is_of_a_plan = kind is FactKind.LIMIT and colon and fact.subject.startswith(plan)
            line = lines.setdefault(
                (fact.since, "" if kind.is_a_name else plan if is_of_a_plan else fact.value), {}
            )
            line[rest if line and is_of_a_plan else fact.value] = fact
        return list(lines.values())


def in_succession(facts: Iterable[Fact]) -> list[Fact]:
    """A repeat joins the fact that it repeats. Another value for the same subject ends the one before."""
    told: list[Fact] = []
    latest: dict[tuple[FactKind, str], int] = {}
    for fact in sorted(facts, key=lambda fact: fact.since):
        at = latest.get(fact.key)
        if at is not None and ((former := told[at]).until is None or former.until > fact.since):
            if fact.repeats(former):
                told[at] = _joined(former, fact)
                continue
            if former.repeats(fact):  # it only says more
                told[at] = fact
                continue
            told[at] = former.model_copy(update={"until": fact.since})
        latest[fact.key] = len(told)
        told.append(fact)
    return told


def unknown(facts: Iterable[Fact]) -> list[str]:
    rare = {FactKind.TAGLINE, FactKind.ACQUISITION, *(fact.kind for fact in facts)}
    missing = wording.listed(kind.heading.lower() for kind in FactKind if kind not in rare)
    return [f"Not known from what was read: {missing}."] if missing else []


def _joined(former: Fact, fact: Fact) -> Fact:
    passages = list(dict.fromkeys([*former.passages, *fact.passages]))
    passages[_MOST_PASSAGES - 1 : -1] = []  # the latest stays
    ids = list(dict.fromkeys([*former.event_ids, *fact.event_ids]))
    return former.model_copy(update={"passages": passages, "event_ids": ids, "until": fact.until})


def _folded(text: str) -> str:
    return "".join(re.findall(r"\d\.\d|[\w$€£]", text.casefold()))
