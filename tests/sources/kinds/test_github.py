import datetime as dt
import json

import pytest
from werkzeug import Response

from rivalog.domain.errors import SourceError
from rivalog.language.extract import extract_events

RELEASES = "/repos/acme/widget/releases"


def release(tag, day="2025-02-20", **fields):
    address = f"https://github.com/acme/widget/releases/tag/{tag}"
    return {"tag_name": tag, "published_at": f"{day}T10:00:00Z", "html_url": address, "body": None, **fields}


def paged(service, pages):
    def answer(request):
        number = int(request.args.get("page", 1))
        if isinstance(pages[number - 1], int):
            return pages[number - 1]
        link = f'<{service.url}{RELEASES}?page={number + 1}>; rel="next"'
        return Response(json.dumps(pages[number - 1]), headers={"Link": link} if number < len(pages) else {})

    service.pages[RELEASES] = answer


@pytest.fixture
def repository(watch):
    return watch("github", "acme/widget")


def titles(watched, **when):
    watched.read(**when)
    return [document.title for document in watched.reading.documents]


def test_every_release_but_a_trial_build_is_read(service, repository):
    tags = "v1.4.1 v2.0.0-rc.1 0.4.0b1 1.0.0.dev2 nightly cli/v3.0.0 2025-02-03"
    service.pages[RELEASES] = [release(tag) for tag in tags.split()]
    assert titles(repository) == ["widget v1.4.1", "widget cli/v3.0.0", "widget 2025-02-03"]


def test_drafts_and_pre_releases_wait_until_they_are_released(service, repository):
    service.pages[RELEASES] = [
        release("v3.0.0", draft=True, published_at=None),
        release("v2.0.0", prerelease=True),
    ]
    assert titles(repository) == []
    service.pages[RELEASES] = [release("v2.0.0")]
    assert titles(repository, after=1) == ["widget v2.0.0"]
    assert titles(repository, after=1) == []
    assert repository.reading.unchanged


def test_release_notes_keep_their_outline_and_are_the_competitors_own(service, repository):
    notes = "## What's changed\r\n* Fixed a crash on start\r\n* **Replication** is now generally available"
    service.pages[RELEASES] = [release("v1.4.0", body=notes)]
    repository.read()
    [document] = repository.reading.documents
    [event] = extract_events(document, ["Acme"])
    assert (event.subject, event.date) == ("Replication", dt.date(2025, 2, 20))


def test_a_series_that_format_1_has_told_is_not_read_again(service, repository):
    service.pages[RELEASES] = [release(tag) for tag in ("v1.5.0", "v1.4.0")]
    repository.read()
    repository.seen = {" (1, 4)"}
    assert titles(repository, after=9) == []


def test_backfill_pages_back_as_far_as_it_must(service, repository):
    days = ["2025-01-01", "2024-11-01", "2024-06-01", "2023-01-01"]
    paged(service, [[release(f"v1.{9 - place}.0", day)] for place, day in enumerate(days)])
    assert titles(repository) == ["widget v1.9.0"]
    assert repository.reading.covers_from == dt.date(2025, 1, 2)
    assert titles(repository, since=dt.date(2024, 9, 1)) == ["widget v1.8.0", "widget v1.7.0"]
    assert (repository.reading.covers_from, repository.reading.gaps) == (dt.date(2024, 6, 2), [])


def test_a_rate_limit_while_paging_is_a_gap_that_the_next_visit_fills(service, repository):
    paged(service, [[release("v1.9.0")], 403])
    assert titles(repository, since=dt.date(2024, 1, 1)) == ["widget v1.9.0"]
    assert "rate limit" in repository.reading.gaps[0]
    paged(service, [[release("v1.9.0")], [release("v1.8.0", "2024-05-05")]])
    assert titles(repository, after=1) == ["widget v1.8.0"]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (403, "rate limit.*RIVALOG_GITHUB_TOKEN"),
        (429, "rate limit"),
        (404, "no such public repository"),
        ({"message": "Moved"}, "not a list of GitHub releases"),
        ("<html><body>Sign in</body></html>", "neither"),
        ('<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>v1', "whole feed"),
    ],
)
def test_failures_are_named(service, repository, reply, cause):
    service.pages[RELEASES] = reply
    with pytest.raises(SourceError, match=cause):
        repository.read()


def test_an_unchanged_list_is_not_sent_twice(service, repository):
    fresh = Response("[]", headers={"ETag": '"a"'})
    service.pages[RELEASES] = lambda request: 304 if request.if_none_match else fresh
    repository.read()
    repository.read(after=1)
    assert service.requests[-1].headers["If-None-Match"] == '"a"'
    assert repository.reading.unchanged


def test_the_token_goes_only_to_the_configured_service(service, watch):
    service.pages[RELEASES] = []
    watch("github", "acme/widget", github_token="t0ken").read()
    elsewhere = service.url.replace("127.0.0.1", "localhost")
    watch("github", service.url + RELEASES, github_token="t0ken", github_url=elsewhere).read()
    assert [request.headers.get("Authorization") for request in service.requests] == ["Bearer t0ken", None]


def test_the_atom_feed_serves_too(service, watch):
    entries = "".join(
        f'<entry><updated>2025-02-20T10:00:00Z</updated><title>{tag}</title><link rel="alternate" '
        f'href="https://github.com/acme/widget/releases/tag/{tag}"/>'
        '<content type="html">&lt;ul&gt;&lt;li&gt;Added a dark theme&lt;/li&gt;&lt;/ul&gt;</content></entry>'
        for tag in ("v2.1.0b1", "v2.0.1", "v2.0.0")
    )
    service.pages["/releases.atom"] = f'<feed xmlns="http://www.w3.org/2005/Atom">{entries}</feed>'
    feed = watch("github", f"{service.url}/releases.atom")
    assert titles(feed) == ["widget v2.0.1", "widget v2.0.0"]
    assert feed.reading.documents[0].text == "- Added a dark theme"


def test_an_owner_stands_for_its_most_starred_repositories_that_release(service, watch):
    names = ["abandoned", "cookbook", "one", "two", "three", "four"]
    items = [
        {"full_name": f"acme/{name}", "stargazers_count": 99 - place, "pushed_at": "2025-01-01T00:00:00Z"}
        for place, name in enumerate(names)
    ]
    items[0]["pushed_at"] = "2020-01-01T00:00:00Z"
    service.pages = {f"/repos/acme/{name}/releases": [release("v1.0")] for name in names}
    service.pages |= {"/search/repositories": {"items": items}, "/repos/acme/cookbook/releases": []}
    owner = watch("github", "acme")
    owner.read()
    assert [source.target for source in owner.reading.sources] == ["acme/one", "acme/two", "acme/three"]
    assert not any(source.reason for source in owner.reading.sources)
    service.requests.clear()
    owner.read(after=7)
    assert service.requests == []
