"""A company's open roles on one day: what their titles say, and which changes in them are news."""

import datetime as dt
import math
import re
from collections.abc import Sequence
from typing import Self

from pydantic import Field

from rivalog import lexicon
from rivalog.domain.base import Day, Line, Model
from rivalog.domain.vocabulary import Direction
from rivalog.lexicon import regex

UNSORTED = "Other"
"""The department of a role that neither the board nor its title places."""
DAYS_BETWEEN_EVENTS = 7

_LEAST_ROLES = 10
_LEAST_SHARE = 0.15
_LEAST_DEPARTMENT_SHARE = 0.5
_REPOST_DAYS = 180


# The first match wins, so "Sales Engineer" is in sales and "Sales Recruiter" in people.
_DEPARTMENTS = (
    "People", "Legal and policy", "Sales", "Customer success", "Marketing", "Product and design", "Research",
    "Data", "Engineering", "Finance", "Operations",
)  # fmt: skip
# The words for "Legal and policy" are in the lexicon's entry `jobs_in_legal`, and so on.
_JOBS_IN = {name: lexicon.pattern(rf"{{jobs_in_{name.split()[0].lower()}}}\w*") for name in _DEPARTMENTS}

_BRACKETED = regex(r"^\s*(?:\([^()]*\)|\[[^][]*\])")
_MOST_VICE_PRESIDENTS = 4, 0.1


def department_of(title: str) -> str:
    """The job itself, before any comma, counts first: "Engineer, Sales Tools" is in engineering."""
    for part in (re.split(r",| [-–—|] ", title)[0], title):
        for name, words in _JOBS_IN.items():
            if words.search(part):
                return name
    return UNSORTED


def executive_roles(titles: Sequence[str]) -> list[str]:
    """The titles of vice-president and above. Where a board is full of them, VP is a grade, not a post."""
    chiefs = {title for title in titles if _holds(lexicon.words("chief_officer"), title)}
    vice = {title for title in titles if _holds(lexicon.words("vice_president"), title)}
    graded = sum(bool(lexicon.words("vice_president").search(title)) for title in titles)
    number, share = _MOST_VICE_PRESIDENTS
    return sorted(chiefs if graded > max(number, share * len(titles)) else chiefs | vice)


def _holds(rank: re.Pattern[str], title: str) -> bool:
    title = _BRACKETED.sub("", title)
    if not (found := rank.search(title)) or lexicon.words("no_executive").search(title):
        return False
    return bool(lexicon.words("before_a_rank").fullmatch(title[: found.start()]))


class OpenRoles(Model):
    """What a job board listed. Its `model_dump()` is the `data` of a board's `Observation`."""

    total: int = Field(ge=0)
    by_department: dict[Line, int] = Field(default_factory=dict)
    executive_roles: list[Line] = Field(default_factory=list)


class Shift(Model):
    before: int
    after: int
    department: str | None = None
    """None: the whole board."""

    @property
    def change(self) -> int:
        return self.after - self.before

    @property
    def direction(self) -> Direction:
        return Direction.UP if self.change > 0 else Direction.DOWN

    def is_large(self, share: float) -> bool:
        # Roles open and close by chance, so a count of n wanders by about its square root.
        return abs(self.change) >= max(_LEAST_ROLES, share * self.before, 2 * math.sqrt(self.before))


def department_shifts(level: OpenRoles, now: OpenRoles) -> list[Shift]:
    """The departments that moved with the total, largest move first.

    One that moved over twice as far as the total is left out: roles were relabelled, not opened or closed.
    """
    overall = now.total - level.total
    shifts = (
        Shift(before=level.by_department.get(name, 0), after=now.by_department.get(name, 0), department=name)
        for name in sorted({*level.by_department, *now.by_department} - {UNSORTED})
    )
    along = [shift for shift in shifts if overall and 0 < shift.change / overall <= 2]
    return sorted(along, key=lambda shift: -abs(shift.change))


def find_shift(level: OpenRoles, now: OpenRoles) -> Shift | None:
    """A change that is large both as a share and in number: of the whole board, or else of a department."""
    whole = Shift(before=level.total, after=now.total)
    if whole.is_large(_LEAST_SHARE):
        return whole
    # A department that is on one side only may just have been renamed.
    lasting = (shift for shift in department_shifts(level, now) if shift.before and shift.after)
    return next((shift for shift in lasting if shift.is_large(_LEAST_DEPARTMENT_SHARE)), None)


class HiringLevel(Model):
    day: Day
    roles: OpenRoles


class Recruiting(Model):
    first_seen: dict[str, Day]
    """By the title of each executive role."""


class HiringTracker(Model):
    """What has been reported of one board, and what is still to be."""

    level: HiringLevel | None = None
    """The board at the last reported shift, or at the first visit."""
    executives: dict[str, Day] = Field(default_factory=dict)
    """When each executive role was last listed."""
    waiting: dict[str, Day] = Field(default_factory=dict)
    reported_on: Day | None = None
    shift_goes_first: bool = False
    """Shifts and executive roles alternate, so that neither holds the other back for good."""

    def update(
        self, roles: OpenRoles, day: dt.date, *, put_off: bool = False
    ) -> tuple[Self, Shift | Recruiting | None]:
        """The tracker after seeing `roles`, and the news that is due, at most once a week."""
        known = {key: last for key, last in self.executives.items() if (day - last).days <= _REPOST_DAYS}
        listed = {_role_key(title): title for title in roles.executive_roles}
        noted = self._with(executives=known | dict.fromkeys(listed, day))
        if self.level is None:
            return noted._with(level=HiringLevel(day=day, roles=roles) if roles.total else None), None
        new = {title: day for key, title in listed.items() if key not in self.executives}
        noted = noted._with(waiting=new | self.waiting)
        if put_off or (self.reported_on and (day - self.reported_on).days < DAYS_BETWEEN_EVENTS):
            return noted, None
        shift = find_shift(self.level.roles, roles)
        if shift and (self.shift_goes_first or not noted.waiting):
            level = HiringLevel(day=day, roles=roles)
            return noted._with(level=level, reported_on=day, shift_goes_first=False), shift
        if noted.waiting:
            after = noted._with(waiting={}, reported_on=day, shift_goes_first=shift is not None)
            return after, Recruiting(first_seen=noted.waiting)
        return noted, None

    def _with(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


def _role_key(title: str) -> str:
    """Equal for "VP, Sales (Remote)" and "Vice President of Sales"."""
    plain = re.sub(r"\([^()]*\)|\[[^][]*\]", " ", title.casefold())
    plain = re.sub(r"vice[ -]president", "vp", plain).replace("senior vp", "svp")
    return " ".join(sorted(set(re.findall(r"\w+", plain)) - {"of", "and", "the", "for", "remote", "hybrid"}))
