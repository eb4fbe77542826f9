"""The chosen day holds on every page, link, form and download, and nothing learned later shows through."""

import datetime as dt
from urllib.parse import parse_qs, urlencode, urlsplit

from rivalog import Settings, run_briefing, watch
from rivalog.app import battlecards, capabilities, delivery, review, votes
from rivalog.domain.documents import Finding
from rivalog.memory.delivery.reviews import Reviews
from tests.factories import event, keep, post

DAY, LATER = "2026-02-06", "2026-03-20"
CANNOT = "This page cannot go back in time"


def plant_later_facts(store):
    """Each holds the word "planted". Returns the addresses that would show one."""
    topic, then = store.watchlists.all()[0].name, store.briefings.all(dt.date.fromisoformat(DAY))[0]
    known = then.events[0]
    capabilities.track(store, topic, add=["single sign-on"])
    capabilities.overrule(store, known.competitor, "single sign-on", "retired", reason="Planted ruling")
    watch(topic, "Planted Rival", store=store, sources=["feed:https://planted.example/feed"])
    watch(
        topic,
        known.competitor,
        store=store,
        aliases=["Planted Alias"],
        sources=["page:https://planted.example"],
    )
    watch("planted topic", "Planted Other", store=store)
    watch(topic, "Planted Us", store=store, own=True)
    keep(store, post("Planted pitch", "Planted Us now supports single sign-on.", LATER, "Planted Us"))
    old = post("Planted old post", "Planted old words.", "2026-02-03", "Planted Rival")
    archive = event(
        "Planted archive", date="2026-02-03", competitor=old.publisher, evidence=[old.cite(old.text)]
    )
    (archive,) = store.store_findings([Finding(document=old, events=[archive])])
    news = post("Planted post", "Planted words: we plan single sign-on for June.", LATER, known.competitor)
    move = event("Planted move", date=LATER, competitor=known.competitor, evidence=[news.cite(news.text)])
    (move,) = store.store_findings([Finding(document=news, events=[move])])
    store.correct_event(known.id, title="Planted correction", reason="Planted reason")
    store.update_prediction_status(store.get_predictions(as_of=DAY)[0].id, "void", reason="Planted grade")
    battlecards.add_note(store, known.competitor, "win", "Planted note")
    votes.vote(store, topic, then.new_event_ids, "more")
    review.add_note(store, then.id, "Planted remark", author="Planted Reviewer")
    edition = review.reissue(store, then.id)
    Reviews(store.database).release(edition, True, dt.datetime.now(dt.UTC))
    delivery.add_channel(
        store, "Planted channel", "json://127.0.0.1:9/hook", Settings(allow_private_addresses=True)
    )
    store.store_event(event("Planted news", competitor="Planted Other", date=LATER))
    later = run_briefing("planted topic", store=store, as_of=LATER, discover=False)
    return [
        f"/event?id={move.id}",
        f"/event?id={archive.id}",
        f"/quote?event={move.id}&snapshot={news.snapshot_id}",
        f"/quote?snapshot={news.snapshot_id}&words=words",
        f"/quote?event={archive.id}&snapshot={old.snapshot_id}",
        f"/quote?snapshot={old.snapshot_id}&words=words",
        f"/briefings/{edition.id}?",
        f"/briefings/{later.id}?format=md",
        "/battlecard?name=Planted+Rival&format=md",
    ]


def targets(page):
    """Where each link leads, and each form that only asks."""
    yield from page.xpath("//a/@href | //link[@rel='alternate']/@href")
    for form in page.xpath("//form[not(@method='post')]"):
        yield f"{form.get('action')}?{urlencode(form.form_values())}"


def test_a_crawl_of_a_past_day_finds_no_later_fact(briefed, reader):
    hidden = plant_later_facts(briefed)
    for address in hidden:
        assert "planted" in reader.open(address).reply.text.lower(), address
        assert reader.open(f"{address}&as_of={DAY}").status == 404, address
    assert "Planted Us" in reader.open("/battlecard", name="Lintelle").text

    waiting = [
        f"/?as_of={DAY}",
        f"/report?topic=AI+code+review&format=md&as_of={DAY}",
        *(f"/events?q={words}&as_of={DAY}" for words in ("words", "Who+plans+single+sign-on?")),
    ]
    seen, present_only = {}, set()
    while waiting:
        address = urlsplit(waiting.pop(0))
        query = parse_qs(address.query)
        kind = (
            address.path.count("/"),
            address.path.split("/")[1],
            address.path.endswith("review"),
            *sorted(query),
            *query.get("format", ()),
        )
        kind = kind if address.path.startswith(("/briefings/", "/runs/")) else (address.path, *kind)
        visited = seen.setdefault(kind, set())
        if (
            len(visited) >= (1 if "format" in query else 4)
            or address.geturl() in visited
            or query.get("format") == ["pdf"]
        ):
            continue
        visited.add(address.geturl())
        assert reader.open(address.geturl()).status == 200, address
        if reader.page is not None and CANNOT in reader.reply.text:
            present_only.add(address.path.rpartition("/")[2])
            assert all(f"as_of={DAY}" in link for link in reader.all("//nav//a/@href"))
            continue
        for word in ("planted", "for approval", "someone approves", "datalens"):
            assert word not in reader.reply.text.lower(), (address, word)
        if reader.page is not None and "format" not in query:
            back = reader.all("//p[@class='strip past']/a/@href")
            onward = [
                each.partition("#")[0]
                for each in targets(reader.page)
                if each.startswith("/") and each not in back
            ]
            assert not [
                each
                for each in (*onward, *reader.all("//form[@method='post']/@action"))
                if f"as_of={DAY}" not in each
            ], address
            waiting += onward
    assert present_only == {"watchlist", "delivery", "run", "start", "add", "review", "edit"}
    assert {kind[0] for kind in seen} >= {
        "/quote",
        "/matrix/cell",
        "/events.atom",
        "/events/export",
        "/battlecard",
    }


def test_a_form_keeps_the_day_and_says_that_its_change_is_of_today(briefed, reader):
    known = briefed.get_history(as_of=DAY)[0]
    reader.open("/event", id=known.id, as_of=DAY).submit("correct", amount="lots")
    assert (reader.status, reader.all("//input[@name='as_of']/@value")) == (400, [DAY])
    reader.submit("correct", amount="", title="Another title")
    assert reader.all("//h1") == [known.title]
    assert "recorded today, so this day does not show it" in reader.text
    assert reader.follow("Back to today").all("//h1") == ["Another title"]


def test_a_briefing_outlives_its_topic_and_the_feed_keeps_the_filters(briefed, reader):
    feed = reader.open("/events", since="2026-02-01", until="2026-02-07", status="announced").follow(
        "Atom feed"
    )
    assert (
        feed.reply.text.count("<entry")
        == len(briefed.get_history(since="2026-02-01", until="2026-02-07"))
        > 0
    )
    briefing = briefed.briefings.all(dt.date.max)[0]
    briefed.watchlists.remove_topic(briefing.topic)
    assert reader.open(f"/briefings/{briefing.id}", topic=briefing.topic).status == 200
