"""What changed between two readings of a site's company pages, as events with before and after."""

import re
from collections.abc import Iterator, Sequence

from rivalog.domain import wording
from rivalog.domain.documents import Finding
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.facts import Fact
from rivalog.domain.facts import FactKind as Kind
from rivalog.domain.vocabulary import DateBasis, Direction, EventType, Subtype
from rivalog.language.facts.pages import SitePage, is_shown, page_facts

_AS = {
    Kind.CUSTOMER: "among its customers",
    Kind.PARTNER: "among its partners",
    Kind.INTEGRATION: "among its integrations",
    Kind.CERTIFICATION: "among the standards it meets",
    Kind.LEADER: "among its leaders",
}
_MOST_NAMED = 6


def moves(
    competitor: str, versions: Sequence[SitePage], new: Sequence[SitePage], me: re.Pattern[str]
) -> Iterator[Finding]:
    """An event a kind and direction. A page's first version is a baseline, and what comes back is no news."""
    former = {version.part: version for version in versions}
    earlier = page_facts(versions, me)
    before = [fact for fact in earlier if not fact.until]
    after = [fact for fact in page_facts([*versions, *new], me) if not fact.until]
    compared = {
        version.document.snapshot_id: version
        for version in new
        if version.part in former and version.document.text
    }
    if not compared:
        return
    for kind in (Kind.TAGLINE, *_AS):
        had, has = ([fact for fact in facts if fact.kind is kind] for facts in (before, after))
        seen = {(fact.kind, fact.value.casefold()) for fact in earlier}
        added = [
            fact
            for fact in has
            if (kind, fact.value.casefold()) not in seen
            and (version := compared.get(fact.passages[0].snapshot_id))
            and kind not in version.varies
            # A name that stood there in another layout is not new.
            and (kind is Kind.TAGLINE or not is_shown(fact, former.values()))
        ]
        kept = {fact.key for fact in has}
        emptied = {version.document.url for version in new if not version.document.text}
        removed = [fact for fact in had if fact.key not in kept and fact.passages[0].url not in emptied]
        # A whole list that comes or goes has moved, or is now drawn by a script.
        if kind is not Kind.CERTIFICATION and not (had and has):
            continue
        for facts, direction in ((added, Direction.UP), (removed, Direction.DOWN)):
            if facts:
                version = compared.get(facts[0].passages[0].snapshot_id) or next(iter(compared.values()))
                yield Finding(
                    document=version.document, events=[_event(competitor, version, facts, direction, had)]
                )


def _event(
    competitor: str, version: SitePage, facts: list[Fact], direction: Direction, had: list[Fact]
) -> CompetitorEvent:
    kind, is_added = facts[0].kind, direction is Direction.UP
    replaced = [fact for fact in had if is_added and fact.key in {each.key for each in facts}]
    names = [f"{fact.value.replace(', ', ' (', 1)})" if kind is Kind.LEADER else fact.value for fact in facts]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} others"]
    if kind is Kind.TAGLINE:
        title = f"{competitor} changed its tagline from “{replaced[0].value}” to “{facts[0].value}”"
    else:
        title = f"{competitor} {'now' if is_added else 'no longer'} lists {wording.listed(names)} {_AS[kind]}"
        title += f", in place of {wording.listed(fact.value for fact in replaced)}" if replaced else ""
    gone, come = (replaced, facts) if is_added else (facts, [])
    sides = (wording.listed(f"“{fact.value}”" for fact in side) or "not listed" for side in (gone, come))
    cited = dict.fromkeys(fact.passages[0] for fact in [*facts[:_MOST_NAMED], *replaced])
    return CompetitorEvent(
        competitor=competitor,
        event_type=EventType.MARKET_SIGNAL,
        subtype=Subtype.SITE_CHANGE,
        date=version.day,
        date_basis=DateBasis.FIRST_SEEN,
        title=title,
        description="Before: {}.\nAfter: {}.".format(*sides),
        subject=wording.listed(names),
        direction=None if kind is Kind.TAGLINE else direction,
        evidence=[passage.evidence for passage in cited],
    )
