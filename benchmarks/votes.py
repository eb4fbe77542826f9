"""Whether readers' votes order later news better: `python -m benchmarks.votes DATA MARKET...`.

A labelled market is briefed for twelve weeks, and its labels stand in for the reader. In the first six they
vote for each major move and against each line that tells no move. In the last six, a pair is two events of
one briefing with different labels, and it is in order when the more important one comes first.
"""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

from benchmarks.briefings import MAJOR, NO_MOVE, WEEKS, labelled_posts, labels, news, weekly_briefings
from benchmarks.common import parser_with_data, print_table
from rivalog import CompetitorEvent
from rivalog.domain.preferences import Preferences, Vote
from rivalog.pipeline.memory import by_importance

Weeks = Sequence[list[CompetitorEvent]]


def pairs_in_order(weeks: Weeks, label: dict[str, int], preferences: Preferences) -> list[bool]:
    found = []
    for week in weeks:
        ordered = [label[e.id] for e in by_importance(week, preferences.adjustments(week)) if e.id in label]
        found += [first > second for first, second in combinations(ordered, 2) if first != second]
    return found


def measure(folder: Path) -> list[object]:
    weeks = list(map(news, weekly_briefings(folder)))
    events = [event for week in weeks for event in week]
    texts = {e.id: " ".join([e.title, e.description, *(item.quote for item in e.evidence)]) for e in events}
    label = labels(events, texts, labelled_posts(folder))
    choices = {MAJOR: Vote.MORE, NO_MOVE: Vote.LESS}
    early = (event for week in weeks[: WEEKS // 2] for event in week)
    votes = [(event, choices[label[event.id]]) for event in early if label.get(event.id) in choices]
    without, voted = (pairs_in_order(weeks[WEEKS // 2 :], label, Preferences(each)) for each in ([], votes))
    return [folder.name, len(votes), len(without), sum(without), sum(voted)]


def main() -> None:
    parser = parser_with_data(__doc__)
    parser.add_argument("markets", nargs="+", help="folders under markets/ that have labels/")
    options = parser.parse_args()
    rows = [measure(options.data / "markets" / name) for name in options.markets]
    print_table(["market", "votes", "pairs", "in order without votes", "with votes"], rows)


if __name__ == "__main__":
    main()
