"""What every job board shares: counting its roles, doubting a sudden collapse, and wording the news."""

import datetime as dt
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator

from rivalog.domain import wording
from rivalog.domain.base import Day, Line, Model
from rivalog.domain.documents import Document, Finding
from rivalog.domain.errors import SourceError
from rivalog.domain.moves import OPEN_ROLES
from rivalog.domain.roles import (
    HiringLevel,
    HiringTracker,
    OpenRoles,
    Recruiting,
    Shift,
    department_of,
    department_shifts,
    executive_roles,
)
from rivalog.domain.vocabulary import Direction, EventType, Subtype
from rivalog.domain.watchlist import Observation
from rivalog.sources.api_targets import explained, usual_target
from rivalog.sources.fetch import Fetcher
from rivalog.sources.kind import Reading, SourceKind, Visit, finding
from rivalog.sources.settings import SourceSettings

BOARD_NAME = r"\w[\w.-]{0,99}"
_DAYS_EMPTY_IS_FAILURE = 10
_DAYS_TO_BELIEVE_COLLAPSE = 3
_NAMED_ROLES = 3

Label = Annotated[Line, AfterValidator(lambda text: text[:200].strip())]


class Posting(NamedTuple):
    job: str | int
    """Shared by the postings of one job, such as one for each city."""
    title: str
    department: str | None


@dataclass(frozen=True)
class Board:
    """What a job board listed on one day."""

    url: str
    """The address to show a reader."""
    day: dt.date
    postings: list[Posting]

    @cached_property
    def jobs(self) -> list[tuple[str, str]]:
        """The department and title of each distinct job, sorted."""
        distinct = {each.job: each for each in sorted(self.postings, key=lambda p: p.title, reverse=True)}
        return sorted((job.department or department_of(job.title), job.title) for job in distinct.values())

    @cached_property
    def roles(self) -> OpenRoles:
        return OpenRoles(
            total=len(self.jobs),
            by_department=dict(Counter(department for department, _ in self.jobs).most_common()),
            executive_roles=executive_roles([title for _, title in self.jobs]),
        )


@dataclass(frozen=True, kw_only=True)
class BoardKind(SourceKind):
    api_url: Callable[[str, SourceSettings], str]
    """Where a board's jobs are listed. Discovery asks it whether the board exists."""


class _BoardState(Model):
    tracker: HiringTracker = HiringTracker()
    read_on: Day | None = None
    total: int = 0
    collapsed_on: Day | None = None


def job_board(
    service: str,
    fetch: Callable[[str, Fetcher, dt.date], Board],
    api_url: Callable[[str, SourceSettings], str],
    *,
    address: str,
    name: str = BOARD_NAME,
) -> BoardKind:
    """The kind of source for a service's boards. `fetch` gets a board's name, or the URL of its job list.

    `name` is the pattern of a name, and `address` that of a board's page, with the name as its group.
    """
    check_target = partial(
        usual_target,
        short=rf"(?!(?i:.*\.{service}\w*\.)){name}",  # not the service's bare host
        public=rf"{address}(?:[/?#&]\S*)?",
        expected=f"a board on {service}. Give the board's name, its address or the address of its API",
    )

    def read(visit: Visit, fetcher: Fetcher) -> Reading:
        with explained(404, f"answered 404: {service} has no such board; the company may have moved it"):
            return _reading(visit, fetch(check_target(visit.source.target), fetcher, visit.as_of))

    hiring = frozenset({EventType.HIRING})
    return BoardKind(f"open roles on {service}", read, check_target, hiring, api_url=api_url)


def _reading(visit: Visit, board: Board) -> Reading:
    state, roles = _BoardState.model_validate(visit.state), board.roles
    reading = Reading(url=board.url, detail=_open_roles(roles.total))
    if doubt := _doubt(state, board):
        reading.gaps.append(doubt)
        doubted = state.model_copy(update={"collapsed_on": state.collapsed_on or board.day})
        reading.state = doubted.model_dump(mode="json")
        return reading

    earlier = [seen for seen in visit.observations if seen.day <= board.day]
    # A visit to the past, after a later one, would report the time between them backwards.
    if state.read_on is None or board.day >= state.read_on:
        before = state.tracker
        for seen in earlier:  # by other topics, whose news is stored already
            if state.read_on is None or seen.day > state.read_on:
                before, _ = before.update(OpenRoles.model_validate(seen.data), seen.day)
        tracker, news = before.update(roles, board.day)
        state = _BoardState(tracker=tracker, read_on=board.day, total=roles.total)
        if isinstance(news, Recruiting):
            reading.findings.append(_recruiting(visit.competitor.name, board, news))
        elif news and before.level:
            reading.findings.append(_shift(visit.competitor.name, board, news, before.level))
        if news:
            waiting, _ = before.update(roles, board.day, put_off=True)
            reading.state_if_put_off = state.model_copy(update={"tracker": waiting}).model_dump(mode="json")
        reading.baseline = not earlier
    if reading.findings or not earlier or earlier[-1].data != roles.model_dump():
        reading.observations.append(Observation(day=board.day, data=roles.model_dump()))
    reading.state = state.model_dump(mode="json")
    reading.unchanged = not (reading.observations or reading.findings)
    return reading


def _doubt(state: _BoardState, board: Board) -> str | None:
    """Why the board is not to be believed yet: so many roles went at once that a fault is likelier.

    A failure saves nothing, so an emptiness that lasts must become a gap before it can be confirmed.
    """
    if state.read_on is None or state.total < 3 or len(board.jobs) >= state.total / 5:
        return None
    if state.collapsed_on and (board.day - state.collapsed_on).days >= _DAYS_TO_BELIEVE_COLLAPSE:
        return None
    now = f"lists only {wording.counted(len(board.jobs), 'role')}" if board.jobs else "is suddenly empty"
    doubt = (
        f"{now}, after {state.total:,} open roles on {wording.day(state.read_on)}; "
        "taken for a fault of the board unless it lasts"
    )
    if not board.jobs and (board.day - state.read_on).days <= _DAYS_EMPTY_IS_FAILURE:
        raise SourceError(doubt)
    return f"the job board {doubt}"


def _shift(competitor: str, board: Board, shift: Shift, then: HiringLevel) -> Finding:
    roles = board.roles
    movers = department_shifts(then.roles, roles)
    where = f" in {shift.department}" if shift.department else ""
    verb = "rose" if shift.direction is Direction.UP else "fell"
    since = wording.day(then.day, board.day)
    title = f"Open roles{where} {verb} from {shift.before:,} to {shift.after:,} since {since}"
    if not roles.total:
        title += "; the job board may have moved"
    elif not shift.department and movers and (leader := _main_department(shift, movers)):
        title += f", {leader}"
    sentences = [f"Open roles in all went from {then.roles.total:,} to {roles.total:,}."]
    if movers:
        moves = (f"{mover.department} from {mover.before:,} to {mover.after:,}" for mover in movers[:3])
        sentences.append(f"By department: {wording.listed(moves)}.")
    if len(board.postings) != roles.total:
        sentences.append(f"The board shows {len(board.postings):,} postings; those of one job count once.")
    return _hiring_finding(
        competitor,
        board,
        [f"On {wording.day(then.day)} it listed {_count(shift.before, shift.department)}"],
        _count(shift.after, shift.department),
        title=title,
        description=" ".join(sentences),
        subtype=Subtype.OPEN_ROLES,
        direction=shift.direction,
        amount=shift.after,
        previous_amount=shift.before,
        subject=shift.department,
    )


def _main_department(whole: Shift, movers: list[Shift]) -> str:
    first = movers[0]
    share = first.change / whole.change
    if share < 0.25 or any(other.change == first.change for other in movers[1:]):
        return ""
    return f"{'mostly in' if share > 0.5 else 'led by'} {first.department}"


def _recruiting(competitor: str, board: Board, news: Recruiting) -> Finding:
    titles = sorted(news.first_seen, key=lambda title: (title not in board.roles.executive_roles, title))
    closed = [title for title in titles if title not in board.roles.executive_roles]
    named = [f"“{title}”" for title in titles[:_NAMED_ROLES]]
    if len(titles) > _NAMED_ROLES:
        named.append(wording.counted(len(titles) - _NAMED_ROLES, "more executive role"))
    seen = {title: f"“{title}” was first seen on {wording.day(news.first_seen[title])}" for title in titles}
    notes = [seen[title] + (" and is no longer listed." if title in closed else ".") for title in titles]
    return _hiring_finding(
        competitor,
        board,
        notes,
        titles[0],
        title=f"{competitor} {'advertised' if closed else 'is recruiting'} for {wording.listed(named)}",
        description=" ".join([*notes[:50], "A posting is not a hire."]),
        subtype=Subtype.LEADERSHIP,
        direction=Direction.UP,
        subject=titles[0],
    )


def _hiring_finding(competitor: str, board: Board, notes: list[str], quote: str, **fields: Any) -> Finding:
    """The evidence is the day's listing, with `notes` on earlier days under it."""
    counts = [_count(count, department) for department, count in board.roles.by_department.items()]
    jobs = [f"{title} ({department})" for department, title in board.jobs]
    totals = [_count(board.roles.total), f"Postings: {len(board.postings):,}."]
    title = f"{wording.possessive(competitor)} job board on {wording.day(board.day)}"
    text = "\n".join([*totals, *counts, "", *jobs, "", *notes])
    document = Document(title=title, text=text, url=board.url, published=board.day, publisher=competitor)
    return finding(document, quote, event_type=EventType.HIRING, confidence=0.9, unit=OPEN_ROLES, **fields)


def _count(count: int, department: str | None = None) -> str:
    return f"{_open_roles(count)} in {department or 'all'}."


def _open_roles(count: int) -> str:
    return "1 open role" if count == 1 else f"{count:,} open roles"
