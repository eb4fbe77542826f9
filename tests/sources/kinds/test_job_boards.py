import datetime as dt

import pytest

from rivalog.domain.errors import SourceError
from rivalog.domain.roles import OpenRoles

JOBS = "/v1/boards/acme/jobs"


def greenhouse(*titles, engineers=0, sellers=0):
    titles = [*titles, *["Platform Engineer"] * engineers, *["Account Executive"] * sellers]
    jobs = [{"id": n, "internal_job_id": n, "title": title} for n, title in enumerate(titles, 1)]
    return {"jobs": jobs, "meta": {"total": len(jobs)}}


@pytest.fixture
def board(service, watch):
    """After its first look."""
    service.pages[JOBS] = greenhouse(engineers=40, sellers=20)
    watched = watch("greenhouse", service.url + JOBS)
    assert watched.read() == []
    return watched


def test_the_first_look_is_a_baseline_and_a_like_one_adds_nothing(board):
    [observation] = board.observations
    assert observation.day == dt.date(2025, 3, 3)
    assert OpenRoles(**observation.data) == OpenRoles(
        total=60, by_department={"Engineering": 40, "Sales": 20}
    )
    assert board.read(after=7) == []
    assert board.reading.unchanged
    assert len(board.observations) == 1


def test_a_shift_is_one_cited_event(service, board):
    service.pages[JOBS] = greenhouse(engineers=44, sellers=38)
    [event] = board.read(after=7)
    assert event.title == "Open roles rose from 60 to 82 since 3 March, mostly in Sales"
    assert (event.subtype, event.direction, event.unit) == ("open_roles", "up", "open roles")
    assert (event.previous_amount, event.amount, event.subject) == (60, 82, None)
    assert (event.evidence[0].quote, event.evidence[0].published) == ("82 open roles in all.", service.day)
    assert board.read(after=7) == []


def test_an_executive_role_is_recruiting_not_a_hire(service, board):
    service.pages[JOBS] = greenhouse("VP, Finance", engineers=40, sellers=20)
    [event] = board.read(after=1)
    assert (event.title, event.subtype) == ("Acme is recruiting for “VP, Finance”", "leadership")
    assert event.subject == "VP, Finance"

    service.pages[JOBS] = greenhouse("Chief People Officer", engineers=40, sellers=20)
    assert board.read(after=1) == []
    service.pages[JOBS] = greenhouse(engineers=40, sellers=20)
    [late] = board.read(after=6)
    assert late.title == "Acme advertised for “Chief People Officer”"


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (greenhouse(engineers=9) | {"meta": {"total": 60}}, "cut off: 9 of 60"),
        ('{"jobs": [{"id": 1, "ti', "not JSON"),
        ("<html>Back soon</html>", "not JSON"),
        ({"error": "busy"}, "not a Greenhouse job list"),
        ({"jobs": [None]}, "not a Greenhouse job list"),
        (greenhouse(), "suddenly empty"),
        (404, "no such board"),
        (403, "403"),
    ],
)
def test_a_bad_reply_is_a_named_failure_and_no_freeze(service, board, reply, cause):
    good, service.pages[JOBS] = service.pages[JOBS], reply
    with pytest.raises(SourceError, match=cause):
        board.read(after=7)
    service.pages[JOBS] = good
    assert board.read(after=7) == []
    assert len(board.observations) == 1


def test_a_board_that_stays_empty_is_reported_in_the_end(service, board):
    service.pages[JOBS] = greenhouse()
    assert board.read(after=14) == []
    assert "suddenly empty" in board.reading.gaps[0]
    [event] = board.read(after=7)
    assert event.title == "Open roles fell from 60 to 0 since 3 March; the job board may have moved"
    assert board.read(after=7) == []
    assert not board.reading.gaps


def test_a_collapse_is_believed_only_if_it_lasts(service, board):
    few, good = greenhouse(engineers=5), service.pages[JOBS]
    for service.pages[JOBS] in (few, good, few):
        assert board.read(after=7) == []
    [event] = board.read(after=7)
    assert (event.direction, event.amount) == ("down", 5)


def test_a_look_into_the_past_reports_nothing_backwards(service, board):
    service.pages[JOBS] = greenhouse(engineers=30)
    state = board.state
    assert board.read(after=-30) == []
    assert board.state == state


def test_greenhouse_counts_jobs_and_finds_their_departments(service, watch):
    field = [{"name": "Team Lead", "value": "Sam"}, {"name": "Careers Department", "value": ["Robots"]}]
    service.pages[JOBS] = {
        "jobs": [
            {"id": 1, "internal_job_id": 7, "title": "Welder"},
            {"id": 2, "internal_job_id": 7, "title": "Welder, Leeds"},
            {"id": 3, "internal_job_id": None, "title": "Join our talent pool"},
            {"id": 4, "internal_job_id": 8, "title": "Fitter", "metadata": field},
            {"id": 5, "title": "Tax Accountant", "metadata": None},
        ]
    }
    placed = [
        {"name": "Factory", "jobs": [{"id": 1}, {"id": 2}]},
        {"name": "No Department", "jobs": [{"id": 5}]},
    ]
    service.pages["/v1/boards/acme/departments"] = {"departments": placed}
    watched = watch("greenhouse", "boards.greenhouse.io/acme")
    watched.read()
    assert watched.observations[0].data["by_department"] == {"Factory": 1, "Robots": 1, "Finance": 1}


def test_lever_is_read_page_by_page_in_its_own_region(service, watch):
    postings = [{"id": f"p{n}", "text": "Cook", "categories": {"team": "Kitchen"}} for n in range(230)]
    service.pages["/eu/v0/postings/acme"] = lambda request: postings[int(request.args["skip"]) :][:100]
    watched = watch("lever", "eu/acme", lever_eu_url=f"{service.url}/eu")
    watched.read()
    assert watched.observations[0].data["by_department"] == {"Kitchen": 230}
    assert watched.reading.url == "https://jobs.eu.lever.co/acme"


def test_ashby_leaves_out_unlisted_jobs(service, watch):
    jobs = [
        {"id": "a", "title": " Cook\x1b ", "department": "Kitchen", "isListed": True},
        {"id": "b", "title": "CFO", "department": "Finance", "isListed": False},
    ]
    service.pages["/posting-api/job-board/acme"] = {"jobs": jobs}
    watched = watch("ashby", "acme")
    watched.read()
    assert OpenRoles(**watched.observations[0].data) == OpenRoles(total=1, by_department={"Kitchen": 1})
