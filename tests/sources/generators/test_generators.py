"""From a home page alone to the right news, on sites that real generators build."""

import datetime as dt
import os
import shutil

import pytest

from rivalog.sources.kinds.site import SITE
from tests.sources.fetching.web import Watcher, reply
from tests.sources.generators import hosted, sites

PROGRAMS = {
    sites.hugo: "hugo",
    sites.hugo_with_a_dated_manual: "hugo",
    sites.jekyll: "jekyll",
    sites.mkdocs: sites.TOOLS / "bin/mkdocs",
    sites.mkdocs_with_a_feed: sites.TOOLS / "bin/mkdocs",
    sites.docusaurus: sites.TOOLS / "node_modules/.bin/docusaurus",
    hosted.wordpress: None,
    hosted.ghost: None,
}
ASKED = "RIVALOG_TEST_GENERATORS" in os.environ


@pytest.fixture(params=[each for each, program in PROGRAMS.items() if ASKED or program in ("hugo", None)])
def built(request, site, tmp_path):
    if PROGRAMS[request.param] == "hugo" and not shutil.which("hugo"):
        pytest.skip("no Hugo on PATH")
    request.param(tmp_path, site.url)
    for file in (tmp_path / "public").rglob("*.*"):
        path = f"/{file.relative_to(tmp_path / 'public')}"
        for address in {path, path.removesuffix("index.html"), path.removesuffix("/index.html") or "/"}:
            # As a static host does, so that relative links lead where they should.
            is_folder = (tmp_path / "public" / address[1:]).is_dir() and not address.endswith("/")
            site[address] = (
                reply(status=301, location=f"{address}/") if is_folder else reply(file.read_bytes())
            )
    return request.param


def test_posts_are_found_and_dated_and_nothing_else_is_news(built, reader, site, store):
    found = [
        str(source).replace(site.url, "") for source in Watcher(SITE, site, "/").read("2026-03-06").sources
    ]
    if built in (sites.hugo, sites.hugo_with_a_dated_manual):
        assert found == ["feed:/blog/index.xml", "blog:/changelog/"]
    news = reader.watch("site:/", *found).news("2026-03-06")

    moves = [event for event in store.get_history() if (str(event.date), event.title) != sites.SMALL_FIX]
    assert sorted((str(event.date), event.title) for event in moves) == [
        ("2026-02-17", "Introducing Orvane Vault"),
        ("2026-03-02", "Introducing Orvane Relay"),
        ("2026-03-03", "Orvane raises a $40M Series B"),
    ], found
    assert len(news) == 3 and reader.briefing.status == "complete"
    assert reader.news("2026-03-13") == [] and reader.briefing.status == "complete"


@pytest.mark.parametrize("built", [sites.hugo, sites.hugo_with_a_dated_manual], indirect=True)
def test_a_feed_of_the_whole_site_gives_only_its_posts(built, reader, site):
    news = reader.watch("feed:/index.xml").news("2026-03-06")
    assert sorted(event.date for event in news) == [dt.date(2026, 2, 17), dt.date(2026, 3, 3)]
    assert reader.briefing.status == "complete"
    assert not [request for request in site.requests if request.path.startswith("/docs")]
