import datetime as dt
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rivalog.domain.roles import (
    HiringTracker,
    OpenRoles,
    Recruiting,
    Shift,
    department_of,
    executive_roles,
    find_shift,
)


def roles(*executives, **departments):
    return OpenRoles(total=sum(departments.values()), by_department=departments, executive_roles=executives)


def news_of(looks, every=1):
    tracker, found = HiringTracker(), []
    for place, look in enumerate(looks):
        tracker, news = tracker.update(look, dt.date(2025, 1, 1) + dt.timedelta(place * every))
        found += [(place * every, news)] if news else []
    return found


@pytest.mark.parametrize(
    ("before", "after", "shifts"),
    [(4, 11, False), (1000, 1100, False), (70, 82, False), (8, 20, True), (200, 235, True), (60, 40, True)],
)
def test_a_shift_is_large_as_a_share_and_in_number(before, after, shifts):
    assert bool(find_shift(roles(Other=before), roles(Other=after))) is shifts


def test_one_department_can_shift_inside_a_steady_board():
    shift = find_shift(roles(Sales=20, Engineering=300), roles(Sales=41, Engineering=298))
    assert (shift.department, shift.before, shift.after) == ("Sales", 20, 41)


@pytest.mark.parametrize(
    "after", [{"Sales": 20, "R&D": 304}, {"Sales": 20, "Engineering": 100, "Platform": 195}]
)
def test_renaming_or_splitting_a_department_is_no_shift(after):
    assert find_shift(roles(Sales=20, Engineering=300), roles(**after)) is None


def test_slow_growth_adds_up():
    found = news_of([roles(Other=100 + 2 * week) for week in range(25)], every=7)
    assert [(news.before, news.after) for _, news in found] == [(100, 120), (120, 142)]


def test_what_comes_up_in_one_week_waits_for_the_next():
    looks = [roles(Other=50), roles("CFO", Other=90), roles("CFO", "VP Sales", Other=90)]
    found = news_of(looks + [roles(Other=90)] * 20)
    assert [(day, type(news)) for day, news in found] == [(1, Recruiting), (8, Shift), (15, Recruiting)]
    assert list(found[2][1].first_seen) == ["VP Sales"]


def test_a_repost_is_not_new_until_half_a_year_has_passed():
    first, again, none = (
        roles("VP, Sales", Other=9),
        roles("Vice President of Sales (Remote)", Other=9),
        roles(Other=9),
    )
    assert news_of([first, none, again], every=30) == []
    assert len(news_of([first, *[none] * 7, again], every=30)) == 1


@given(
    st.lists(st.tuples(st.integers(1, 300), st.sets(st.sampled_from(["CFO", "CTO", "VP Sales"]))), min_size=1)
)
def test_events_are_a_week_apart_and_every_new_executive_role_gets_its_turn(days):
    looks = [roles(*titles, Other=total) for total, titles in days]
    found = news_of(looks + looks[-1:] * 21)
    assert all(later - earlier >= 7 for (earlier, _), (later, _) in pairwise(found))
    reported = [title for _, news in found if isinstance(news, Recruiting) for title in news.first_seen]
    assert sorted(reported) == sorted(set().union(*(titles for _, titles in days)) - days[0][1])


@pytest.mark.parametrize(
    "title",
    [
        "VP of Engineering",
        "Senior Vice President, Global Sales",
        "Chief Information Security Officer",
        "(Berlin) CFO",
        "General Counsel",
        "President, Americas",
        "VP, Developer Relations",
        "VP & General Manager, Payments",
    ],
)
def test_executive_titles(title):
    assert executive_roles([title]) == [title]


@pytest.mark.parametrize(
    "title",
    [
        "Assistant to the VP",
        "Executive Assistant, CEO",
        "Assistant Vice President, Lending",
        "Regional Vice President, Mid-Market",
        "Java Developer - Vice President",
        "Vice President - Quantitative Analyst",
        "Chief of Staff to the Chief Revenue Officer",
        "CEO Office Lead",
        "Deputy General Counsel",
        "Field CTO",
        "Account Executive",
        "MVP Programme Lead",
        "CRO Specialist",
    ],
)
def test_titles_that_only_sound_executive(title):
    assert executive_roles([title]) == []


def test_a_board_full_of_vice_presidents_has_none():
    titles = [f"Vice President, Desk {desk}" for desk in range(8)] + ["Teller"] * 20 + ["Chief Risk Officer"]
    assert executive_roles(titles) == ["Chief Risk Officer"]


@pytest.mark.parametrize(
    ("title", "department"),
    [
        ("Backend Engineer, Sales Tools", "Engineering"),
        ("Sales Engineer", "Sales"),
        ("Engineering Recruiter", "People"),
        ("Manager, Customer Success", "Customer success"),
        ("Data Scientist", "Data"),
        ("Product Marketing Manager", "Marketing"),
        ("Beekeeper", "Other"),
    ],
)
def test_a_title_tells_the_department(title, department):
    assert department_of(title) == department
