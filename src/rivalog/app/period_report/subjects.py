"""What each rival is building: its launches, gathered under the subjects that they share."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Iterator

from rivalog.domain import announcements, narration, wording
from rivalog.domain.base import grouped
from rivalog.domain.events import CompetitorEvent, Events, ids
from rivalog.domain.report import Chapter, Rows, TableCell
from rivalog.domain.themes import by_theme
from rivalog.domain.vocabulary import EventType, ReleaseStage
from rivalog.domain.watchlist import Topic
from rivalog.language.text.words import STOP_WORDS, stems
from rivalog.memory.store import HindsightStore
from rivalog.pipeline.memory import snapshots_of
from rivalog.pipeline.stories import source_words

Groups = dict[str, list[CompetitorEvent]]

_SUBJECTS, _NAMED, _BARS = 5, 4, 8
_OTHER, _NEWS = "other launches", "company news"
_KINDS = {
    EventType.FEATURE_LAUNCH: _OTHER,
    EventType.PRICING_CHANGE: "plans and prices",
    EventType.PARTNERSHIP: "partners",
}
_VAGUE = stems(
    "support new update improvement feature add better easier version release option setting page data user"
    " account custom default multiple use get set make change fix available beta preview first tool app"
)


def chapters(store: HindsightStore, topic: Topic, moves: Events, until: dt.date) -> Iterator[Chapter]:
    """`moves` are the rivals', the most important first."""
    facts = [event for event in moves if event.is_fact]
    active = grouped(facts, lambda event: event.competitor)
    yield from _chart(facts, topic)
    few: Rows = []
    for name, theirs in active.items():
        if len(theirs) < 3:
            few.append([name, _listed(theirs, until)])
            continue
        subjects = _subjects(_by_kind(theirs).get(_OTHER, []), topic, singles=True)
        rest = _by_kind([event for event in theirs if not any(event in each for each in subjects.values())])
        leading = subjects | {k: g for k, g in rest.items() if k not in (_OTHER, _NEWS) and len(g) > 1}
        focus = sorted(leading, key=lambda label: -_weight(leading[label]))[:3]
        rows = [
            [label, _alone(store, group[0], until)]
            if label in subjects and len(group) == 1
            else [wording.capitalised(label), _listed(group, until)]
            for label, group in (*subjects.items(), *rest.items())
        ]
        focus = [label for n, label in enumerate(focus) if not n or len("".join(focus[: n + 1])) <= 50]
        title = f"{name}: {', '.join(focus) or 'no subject stands out'}"
        yield Chapter(kind="direction", title=title, header=["Subject", "What it announced"], rows=rows)
    silent = wording.listed(each.name for each in topic.rivals if each.name not in active)
    if few or silent:
        note = f"No confirmed move is on record for {silent}." if silent else ""
        title, header = "Too few moves to show a direction", ["Rival", "What it announced"]
        yield Chapter(kind="direction", title=title, note=note, header=header, rows=few)


def _by_kind(events: Events) -> Groups:
    def kind(event: CompetitorEvent) -> str:
        return "retirements" if event.stage is ReleaseStage.RETIRED else _KINDS.get(event.event_type, _NEWS)

    return grouped(events, kind)


def _subjects(launches: Events, topic: Topic, singles: bool) -> Groups:
    """A theme of two launches, a word that three share or, with `singles`, one named, notable launch."""
    names = (each.name for each in topic.competitors)
    # In a market for analytics, "analytics" is no direction.
    ignored, spelling = {*stems(" ".join([topic.name, *names])), *_VAGUE}, dict[str, str]()
    groups = {theme: some for theme, some in by_theme(launches).items() if not ignored >= set(stems(theme))}
    least = dict.fromkeys(groups, 2)
    for event in launches:
        for word in re.findall(r"(?<![\w.-])[^\W\d_]{3,}(?![\w-])", event.subject or ""):
            if not (word.endswith("ed") or word.lower() in STOP_WORDS or ignored.issuperset(stems(word))):
                label = spelling.setdefault(word.lower().removesuffix("s"), word)
                if event not in groups.setdefault(label, []):
                    groups[label].append(event)
    for event in launches:
        label = event.subject or ""
        is_named = (
            event.prominence is None or event.title.startswith(f"{label}:") or announcements.deed(event)
        )
        if singles and is_named and not event.is_routine and 0 < len(label) <= 50:
            groups.setdefault(label, [event])
            least[label] = 1
    found: Groups = {}
    for _ in range(_SUBJECTS):
        groups = {label: group for label, group in groups.items() if len(group) >= least.get(label, 3)}
        if not groups:
            break
        best = max(groups, key=lambda label: _weight(groups[label]))
        found[best] = groups[best]
        groups = {label: [e for e in group if e not in found[best]] for label, group in groups.items()}
    return found


def _weight(events: Events) -> float:
    """Squared, so that two pieces of polish do not outweigh a product."""
    return sum(event.impact_score**2 for event in events)


def _alone(store: HindsightStore, event: CompetitorEvent, until: dt.date) -> TableCell:
    snapshots = snapshots_of(store, [event])
    said = source_words(event, event.subject or "", snapshots) or announcements.own_words(event)
    return TableCell(text=f"{narration.quoted(said, 220)} ({_when(event, until)})", event_ids=[event.id])


def _when(event: CompetitorEvent, until: dt.date) -> str:
    stage = "" if event.stage in (None, ReleaseStage.AVAILABLE) else f"{event.stage}, "
    return stage + narration.when(event, until)


def _listed(events: Events, until: dt.date) -> TableCell:
    def name(event: CompetitorEvent) -> str:
        is_a_launch = event.event_type is EventType.FEATURE_LAUNCH
        if event.prominence is None and not is_a_launch:
            said = narration.statement(event).removeprefix(event.competitor).lstrip(":, ")
        else:
            said = announcements.name(event.model_copy(update={"stage": None}))
        return f"{narration.shortened(said, 120)} ({_when(event, until)})"

    return TableCell(text=wording.first_few(list(map(name, events)), _NAMED), event_ids=ids(events[:_NAMED]))


def _chart(moves: Events, topic: Topic) -> Iterator[Chapter]:
    kinds = _by_kind(moves)
    bars = _subjects(kinds.pop(_OTHER, []), topic, singles=False) | kinds
    rest = [event for event in moves if not any(event in group for group in bars.values())]
    note = "Confirmed moves, each counted once. Rivals that publish more show more moves."
    if rest and len(bars) < 3:
        bars[_OTHER] = rest
    elif rest:
        note += f" Left out: {wording.counted(len(rest), 'launch')} on other subjects."
    active = Counter(event.competitor for group in bars.values() for event in group)
    names = [name for name, _ in active.most_common(_BARS)]
    rows = [
        [wording.capitalised(label), *(str(sum(e.competitor == name for e in group)) for name in names)]
        for label, group in bars.items()
    ]
    if rows:
        note += f" Only the {_BARS} most active are shown." if len(active) > _BARS else ""
        header = ["Subject", *names]
        yield Chapter(kind="subjects", title="What rivals worked on", note=note, header=header, rows=rows)
