import pytest

from rivalog.domain.errors import InputError
from rivalog.sources.kind import source_kind


@pytest.mark.parametrize(
    ("kind", "typed", "usual"),
    [
        ("greenhouse", " acme ", "acme"),
        ("greenhouse", "boards.greenhouse.io/acme", "acme"),
        ("greenhouse", "https://job-boards.eu.greenhouse.io/acme/jobs/12?gh_src=x", "acme"),
        ("greenhouse", "https://boards.greenhouse.io/embed/job_board/js?for=acme&b=1", "acme"),
        ("lever", "https://jobs.lever.co/acme/", "acme"),
        ("lever", "jobs.eu.lever.co/acme?team=Sales", "eu/acme"),
        ("ashby", "https://jobs.ashbyhq.com/Acme%20Labs/1234", "Acme%20Labs"),
        ("ashby", "acme.io", "acme.io"),
        ("github", "acme", "acme"),
        ("github", "acme/widget.js", "acme/widget.js"),
        ("github", "https://github.com/acme/widget.git", "acme/widget"),
        ("github", "github.com/acme/widget/releases/tag/v1.0", "acme/widget"),
        ("github", "https://github.com/orgs/acme/repositories", "acme"),
        ("github", "https://github.com/acme?tab=repositories", "acme"),
        ("edgar", "CIK0000012345", "12345"),
        ("edgar", "acme.b", "ACME.B"),
        ("edgar", "https://www.sec.gov/edgar/browse/?CIK=0012345&owner=exclude", "12345"),
        ("edgar", "https://www.sec.gov/Archives/edgar/data/12345/0001/report.htm", "12345"),
    ],
)
def test_a_target_is_brought_to_its_usual_form(kind, typed, usual):
    check = source_kind(kind).check_target
    assert check(typed) == usual == check(usual)


@pytest.mark.parametrize(
    ("kind", "url"),
    [
        ("greenhouse", "http://127.0.0.1:8700/v1/boards/acme/jobs"),
        ("lever", "https://api.eu.lever.co/v0/postings/acme?mode=json"),
        ("github", "https://github.com/acme/widget/releases.atom"),
        ("github", "https://api.github.com/repos/acme/widget/releases"),
        ("edgar", "https://data.sec.gov/submissions/CIK0000012345.json"),
    ],
)
def test_a_full_address_stays_as_it_is(kind, url):
    assert source_kind(kind).check_target(url) == url


@pytest.mark.parametrize("kind", ["greenhouse", "lever", "ashby", "github", "edgar"])
@pytest.mark.parametrize("typed", ["", "two words", "../up", "acme/..", "ftp://x/y", "http://", "a" * 5_000])
def test_anything_else_is_refused_with_advice(kind, typed):
    with pytest.raises(InputError, match="Give"):
        source_kind(kind).check_target(typed)
