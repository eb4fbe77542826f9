import csv
import datetime as dt
import io
import re
import subprocess
import sys
from urllib.parse import parse_qs, urlsplit

import feedparser
import pytest
from pypdf import PdfReader

from rivalog import Evidence, HindsightStore, run_briefing, watch
from rivalog.app import access, review
from rivalog.app.views.cache import cached_until_write
from rivalog.app.views.market import promises
from rivalog.app.views.quotes import excerpt
from rivalog.domain.documents import Document, Finding
from tests.factories import event
from tests.web.pages.people import Person

LAST = "2026-02-27"
MARKUP = '<img src=x onerror="alert(1)">'


def every_page(person, start):
    """One page of each kind that links lead to."""
    waiting, seen = [start], set()
    while waiting:
        parts = urlsplit(address := waiting.pop(0))
        kind = re.sub("[0-9a-f]{6,}", "ID", parts.path), *sorted(parse_qs(parts.query))
        if kind not in seen and "format" not in kind and parts.path != "/logout":
            seen.add(kind)
            assert person.open(address).status == 200, address
            if person.page is not None:
                waiting += person.page.xpath("//a/@href[starts-with(., '/')]")
                yield parts.path


def test_every_page_of_the_demo_is_marked_labelled_and_needs_no_inline_script(briefed):
    with Person(briefed, fiction=True) as visitor:
        paths = set()
        for path in every_page(visitor, "/"):
            paths.add(path)
            assert visitor.all("//p[contains(@class, 'fiction')]")[0].startswith("Fiction")
            assert visitor.all("//form[@class='scope']//input[@name='as_of']/@value")
            assert len(visitor.all("//h1")) == 1
            assert not visitor.all("//script[not(@src)] | //@*[starts-with(name(), 'on')] | //@style")
            fields = "//*[self::input[not(@type='hidden')] or self::select or self::textarea]"
            assert not visitor.all(f"{fields}[not(ancestor::label or @aria-label)]/@name"), path
        assert {"/quote", "/event", "/competitor", "/battlecard", "/delivery", "/predictions"} <= paths
        assert "Datalens" in visitor.open("/").text, "its last Friday stands for today"
        assert "demo reads nothing new" in visitor.open("/run").submit("run", discover=None).problem
        assert not [path for path in visitor.app.openapi()["paths"] if not path.startswith("/api/")]


def test_the_day_carries_through_links_and_hides_what_came_later(reader):
    assert "Datalens" in reader.open("/", as_of=LAST).text
    assert "Datalens" not in reader.open("/", as_of="2026-02-06").text
    for words in ("Events", "Competitors", "NeuraCode AI", "Battlecard", "Briefings"):
        assert "Datalens" not in reader.follow(words).text
        links = reader.all("//a[. != 'Back to today']/@href[starts-with(., '/')][not(contains(., '.atom'))]")
        assert all("as_of=2026-02-06" in link for link in links)
    assert "Datalens" in reader.follow("Back to today").text


def test_the_market_counts_what_memory_holds_and_follows_a_write_by_another_program(reader, briefed):
    def february():
        reader.open("/", as_of=LAST)
        return reader.all("//svg[@class='heat']//title[starts-with(., 'NeuraCode AI, February')]")

    held = len(briefed.get_history("NeuraCode AI", since="2026-02-01", as_of=LAST))
    assert february() == [f"NeuraCode AI, February 2026: {held} moves"]
    with HindsightStore(briefed.database.path, encoder="off") as other:
        fields = {"competitor": "NeuraCode AI", "impact_score": 9}
        other.store_event(event("It raises a great deal", "funding", "2026-02-26", **fields))
    assert february() == [f"NeuraCode AI, February 2026: {held + 1} moves"]
    assert reader.all("//tr[th='NeuraCode AI']/td[@data-name='Risk']") == ["High"]


def test_a_profile_shows_its_events_prices_and_roles(reader):
    reader.open("/competitor", name="lintelle", as_of=LAST)
    assert "Team $19" in reader.all("//figcaption/span")
    assert "$30 to $19" in reader.all("//div[h2='Pricing']//li")[0]
    assert "All roles 35" in reader.open("/competitor", name="Mergewise", as_of=LAST).all("//figcaption/span")


def test_each_citation_opens_a_quote_of_an_event_that_its_claim_cites(reader, briefed):
    briefing = briefed.briefings.all(dt.date.max)[0]
    lines = reader.open(f"/briefings/{briefing.id}").page.xpath(
        "//article/section/ul/li[span[@class='cites']]"
    )
    events = {each.id: each for each in briefing.events}
    for claim, line in zip(briefing.claims, lines, strict=True):
        quotes = {" ".join(item.quote.split()) for id_ in claim.event_ids for item in events[id_].evidence}
        assert set(reader.open(line.xpath(".//a/@href")[-1]).all("//mark[@id='quote']")) & quotes


def test_a_long_snapshot_is_cut_around_its_quotes_and_overlaps_are_marked_once():
    text = "a" * 90_000 + "one two three" + "b" * 90_000
    pieces, is_whole = excerpt(text, ["two three", "one two", "absent"])
    assert "".join(words for words, is_quoted in pieces if is_quoted) == "one two three"
    assert not is_whole
    assert len("".join(words for words, _ in pieces)) < 50_000
    assert "".join(words for words, _ in excerpt(text, ["two"], whole=True)[0]) == text


def test_one_box_filters_searches_and_asks_and_each_result_exports(reader, briefed):
    def exported():
        return [row["title"] for row in csv.DictReader(io.StringIO(reader.follow("CSV").reply.text))]

    titles = [each.title for each in briefed.get_history("Mergewise", "partnership")]
    assert (
        reader.open("/events", competitor="Mergewise", event_type="partnership").all("//a[@class='title']")
        == titles
    )
    assert sorted(exported()) == sorted(titles)
    assert "security scanner" in reader.open("/events", q="security").all("//a[@class='title']")[0]
    assert "Mergewise" in reader.open("/events", q="Who raised money?").all("//*[@aria-label='Answer']")[0]
    assert exported() == ["Mergewise raises $12M Series A"]
    feed = feedparser.parse(reader.open("/events", event_type="funding").follow("Atom").reply.content)
    assert [entry.title for entry in feed.entries] == ["Mergewise raised $12M in a Series A"]


def test_paging_shows_each_event_once_on_either_database(any_store):
    days = (dt.date(2025, 1, 1) + dt.timedelta(number // 3) for number in range(65))
    any_store.store_events((event(f"Release {n}", date=day) for n, day in enumerate(days)), merge=False)
    with Person(any_store) as person:
        shown = [
            title for n in (1, 2, 3) for title in person.open("/events", page=n).all("//a[@class='title']")
        ]
        assert shown == [each.title for each in any_store.get_history()]
        assert "Page 3 of 3" in person.open("/events", page=99).text
        assert "Acme, January 2025: 65 moves" in person.open("/", as_of="2025-02-01").text


@pytest.mark.parametrize(("kind", "start"), [("PDF", b"%PDF"), ("HTML", b"<!doctype"), ("Markdown", b"# ")])
def test_briefings_and_battlecards_download(reader, kind, start):
    for find in (
        lambda: reader.open("/").follow("Read the"),
        lambda: reader.open("/battlecard", name="Lintelle"),
    ):
        reply = find().follow(kind).reply
        assert reply.content.lstrip().startswith(start)
        assert reply.headers["content-disposition"].startswith("attachment")


def test_every_rivals_card_comes_in_one_pdf(reader, briefed):
    watch("AI code review", "Quillcheck", own=True, store=briefed)
    pages = PdfReader(io.BytesIO(reader.open("/battlecards").follow("All in one PDF").reply.content)).pages
    titles = [re.search("(.*): battlecard", page.extract_text())[1] for page in pages]
    assert titles == ["Lintelle", "Mergewise", "NeuraCode AI"]


def test_the_front_page_of_several_topics_leaves_our_own_company_out(reader, briefed):
    watch("team chat", "Acme", store=briefed)
    assert "Quillcheck" in reader.open("/").all("//main//table")[0]
    watch("AI code review", "Quillcheck", own=True, store=briefed)
    assert "Quillcheck" not in reader.open("/").all("//main//table")[0]


def test_an_edition_made_in_review_leads_to_its_run_and_replaces_the_first(reader, briefed):
    first = briefed.briefings.all(dt.date.max)[0]
    review.add_note(briefed, first.id, "Worth a call", author="Dana")
    trail = reader.open(f"/briefings/{review.reissue(briefed, first.id).id}").follow("how this briefing")
    assert trail.all("//h1") == ["AI code review, 27 February 2026"]
    assert reader.open("/briefings").text.count("Edition 1, replaced") == 1


def test_the_market_says_when_its_briefing_is_old(reader):
    assert "days old" not in reader.open("/", as_of="2026-03-06").text
    assert "30 days old, so newer moves may be missing" in reader.open("/", as_of="2026-03-29").text


def test_odd_names_work_in_addresses_and_outside_text_stays_text(newcomer, store):
    name, topic = f"../A/B & Söhne #1? {MARKUP}", f"CI/CD 100% {MARKUP}"
    post = Document(title=f"{name} launches", text=MARKUP, url="javascript:alert(1)")
    evidence = [post.cite(MARKUP), Evidence(url="https://dana:hunter2@news.example/a?token=hunter2")]
    move = event(post.title, competitor=name, date=dt.date.today(), evidence=evidence, subject=MARKUP)
    store.store_findings([Finding(document=post, events=[move])])
    watch(topic, name, store=store)
    watch("Another", "Globex", store=store, sources=["feed:https://dana:hunter2@globex.example/?key=hunter2"])
    run_briefing(topic, store=store, discover=False)
    paths = set()
    for path in every_page(newcomer, "/"):
        paths.add(path)
        assert not newcomer.all("//main//img | //a/@href[contains(., 'javascript')]")
        assert "hunter2" not in newcomer.reply.text, path
    assert {"/quote", "/competitor", "/battlecard", "/sources"} <= paths
    [profile] = newcomer.open("/").follow("CI/CD").all("//table//a/@href")
    assert newcomer.open(profile).all("//h1") == [name]
    assert "hunter2" not in newcomer.open("/watchlist", topic="Another").reply.text
    [briefing] = store.briefings.all(dt.date.max)
    for download in (
        "/events.atom",
        "/events/export",
        "/battlecards?format=md",
        f"/briefings/{briefing.id}?format=md",
    ):
        text = newcomer.open(download).reply.text
        assert "news.example/a" in text and "hunter2" not in text, download


@pytest.mark.parametrize(
    ("address", "status", "words"),
    [
        ("/nowhere", 404, "no page at this address"),
        ("/competitor?name=Lintel", 404, "Did you mean Lintelle?"),
        ("/?topic=nothing", 404, "AI code review"),
        ("/briefings/none", 404, "No briefing"),
        ("/progress/none", 404, "list of runs"),
        ("/event", 404, "No event"),
        ("/?as_of=soon", 400, "YYYY-MM-DD"),
        ("/?as_of=0001-01-01", 400, "later day"),
        ("/events?since=2026-02-02&until=2026-01-01", 400, "Swap the two days"),
        ("/events?event_type=launches", 400, "Unknown event type"),
        ("/events/export?format=exe", 400, "Choose csv"),
        ("/predictions?status=maybe", 400, "Unknown"),
    ],
)
def test_a_bad_address_says_what_to_do(reader, address, status, words):
    assert reader.open(address).status == status
    assert words in reader.problem
    assert "rivalog " not in reader.problem


def test_an_empty_store_says_what_to_do_next_everywhere(newcomer):
    assert len(list(every_page(newcomer, "/"))) > 10
    for path in (
        "/briefings",
        "/events",
        "/competitors",
        "/battlecards",
        "/predictions",
        "/sources",
        "/runs",
    ):
        assert newcomer.open(path).all("//*[@class='empty']//a")


def test_a_token_that_only_reads_is_offered_no_form_and_cannot_post_one(briefed):
    _, secret = access.create_token(briefed, "Sales", can_write=False)
    with Person(briefed) as person:
        assert person.open("/events").reply.url.path == "/login"
        person.client.post("/login", data={"token": secret})
        for path in every_page(person, f"/?as_of={LAST}"):
            assert not person.all("//form[@method='post']"), path
        first = briefed.get_history()[0]
        assert person.client.post("/events", data={"do": "dismiss", "item": first.id}).status_code == 403
        assert briefed.get_history()[0] == first


def test_a_cached_view_follows_any_write_by_this_or_another_process(any_store):
    calls = []

    @cached_until_write
    def aliases(store):
        calls.append(store)
        return store.get_competitor("Acme").aliases

    watch("widgets", "Acme", store=any_store)
    assert aliases(any_store) == aliases(any_store) == []
    assert len(calls) == 1 or any_store.database.backend == "postgresql"  # whose server may be shared
    watch("widgets", "Acme", store=any_store, aliases=["Acme Labs"])
    assert aliases(any_store) == ["Acme Labs"]
    command = ["watch", "widgets", "Acme", "--alias", "Roadrunner", "--db", any_store.database.url]
    subprocess.run([sys.executable, "-m", "rivalog", *command], check=True, capture_output=True)
    assert "Roadrunner" in aliases(any_store)


def test_promises_are_those_of_the_named_competitors(any_store):
    for name in ("Acme", "Birchly"):
        for day, stage in (("2026-01-05", "preview"), ("2026-01-20", None), ("2026-02-05", "available")):
            move = event(
                f"{name} branching, {stage}", competitor=name, date=day, subject="branching", stage=stage
            )
            any_store.store_event(move, merge=False)
    today = dt.date(2026, 3, 1)
    [kept] = promises(any_store, ("Acme",), today)
    assert (kept.competitor, kept.settled_on) == ("Acme", dt.date(2026, 2, 5))
    assert promises(any_store, (), today) == []
