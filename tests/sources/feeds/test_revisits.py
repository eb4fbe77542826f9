"""Sources that change their minds, move house or go down."""

import datetime as dt

import pytest

from rivalog.sources.feeds import reader as list_reader
from rivalog.sources.kinds.feed import FEED
from tests.factories import event
from tests.sources.fetching.web import Watcher, article, item, reply, rss
from tests.sources.visited import FILLER, RELAY, ROUND, VAULT, Reader

PRICE = ("New prices for the Team plan", "We are raising the price of the Team plan to $21 per user a month.")


def publish(site, *posts, folder="", feed="/feed", summaries=True):
    """Each post is a day, a title and its paragraphs, the newest first."""
    items = []
    for number, (day, title, *text) in zip(range(len(posts), 0, -1), posts, strict=True):
        path = f"{folder}/p{number}"
        site[path] = article(title, *text, FILLER)
        items.append(item(title, path, day, text[0] if summaries else None, guid=path))
    site[feed] = rss(*items)


def test_an_edited_figure_is_a_correction(reader, site, store):
    publish(site, ("2026-03-03", *(text.replace("$40M", "$400M") for text in ROUND)))
    (told,) = reader.watch("feed:/feed").news("2026-03-06")
    publish(site, ("2026-03-03", *ROUND))

    assert reader.news("2026-03-13") == []
    assert reader.said("correction") == [
        "In our report on Orvane, “Orvane raises a $400M Series B”, the amount is $40M, not $400M. "
        "Reason: the source has edited its text."
    ]
    (kept,) = store.get_history()
    assert (kept.id, kept.amount, kept.title) == (told.id, 40e6, ROUND[0])
    assert "400M" not in kept.model_dump_json()
    assert store.get_event(told.id, as_of="2026-03-12").amount == 400e6
    titles = [[each.title for each in store.get_documents(as_of=day)] for day in ("2026-03-12", "2026-03-13")]
    assert titles == [[told.title], [kept.title]]
    assert not reader.brief("2026-03-20").claims


@pytest.mark.parametrize("post", [PRICE, (VAULT[0], VAULT[1].replace("every customer", "$21 a month"))])
def test_a_figure_edited_on_the_page_alone_is_a_correction(reader, site, store, post):
    publish(site, ("2026-03-03", *post))
    reader.watch("feed:/feed").brief("2026-03-06")
    reader.brief("2026-03-13")
    assert site.asked("/p1")[-1].headers["If-None-Match"]
    site["/p1"] = article(post[0], post[1].replace("$21", "$12"), FILLER)

    assert reader.news("2026-03-20") == []
    (correction,) = reader.said("correction")
    assert "$12" in correction and "$21" in correction
    (kept,) = store.get_history()
    assert "$12" in kept.model_dump_json() and "$21" not in kept.model_dump_json()


def test_another_page_in_a_posts_place_is_no_edit(reader, site, store):
    publish(site, ("2026-03-03", "Notes from March", ROUND[1]), summaries=False)
    (told,), post = reader.watch("feed:/feed").news("2026-03-06"), site.pages["/p1"]
    site["/p1"] = article("Hang tight", "You are now in line, and your estimated wait is four minutes or so.")
    for day in ("2026-03-13", "2026-03-20"):
        assert not reader.brief(day).claims and site.asked("/p1")
        assert [ROUND[1] in each.text for each in store.get_documents(as_of=day)] == [True]
        site["/p1"] = post
    assert store.get_history() == [told]


def test_an_erratum_does_not_bring_the_old_figure_back(reader, site, store):
    publish(site, ("2026-03-03", *(text.replace("$40M", "$400M") for text in ROUND)))
    reader.watch("feed:/feed").brief("2026-03-06")
    erratum = "Correction: an earlier version of this post said that we have raised $400M."
    publish(site, ("2026-03-03", *ROUND, erratum))
    assert reader.news("2026-03-13") == [] and reader.said("correction")
    assert [each.amount for each in store.get_history()] == [40e6]


def test_other_wording_is_neither_news_nor_a_correction(reader, site, store):
    publish(site, ("2026-03-03", *VAULT))
    reader.watch("feed:/feed").brief("2026-03-06")
    publish(
        site,
        ("2026-03-03", "Introducing Orvane Vault!", VAULT[1].replace("every customer", "all our customers")),
    )
    assert not reader.brief("2026-03-13").claims and len(store.get_history()) == 1


def test_a_persons_correction_outranks_an_edit(reader, site, store):
    publish(site, ("2026-03-03", *ROUND))
    (told,) = reader.watch("feed:/feed").news("2026-03-06")
    store.correct_event(told.id, amount=45e6, as_of="2026-03-07")
    publish(site, ("2026-03-03", *(text.replace("$40M", "$41M") for text in ROUND)))
    reader.brief("2026-03-13")
    assert [each.amount for each in store.get_history()] == [45e6]


def test_an_update_to_a_post_is_a_move_of_its_own_day(reader, site):
    publish(site, ("2026-03-03", *VAULT))
    reader.watch("feed:/feed").brief("2026-03-06")
    update = "Update, 10 March 2026: Today we are announcing that we have acquired Tellwick for $25M."
    publish(site, ("2026-03-03", *VAULT, update))
    assert [(each.event_type, str(each.date)) for each in reader.news("2026-03-13")] == [
        ("acquisition", "2026-03-10")
    ]


@pytest.mark.parametrize("order", [1, -1], ids=["below", "above"])
@pytest.mark.parametrize(
    "head", ["<h2>2 March 2026</h2>", "<h2>2 March 2026</h2><h3>This week</h3>", "<h2>v2.1</h2>"]
)
def test_an_item_added_under_a_day_already_read_is_a_move(reader, site, head, order):
    def changelog(*items):
        older = "<h2>9 February 2026</h2>" if "2026" in head else "<h2>v2.0</h2>"
        listed = "".join(f"<li>{each}</li>" for each in items[::order])
        return f"<h1>Changelog</h1>{head}<ul>{listed}</ul>{older}<ul><li>Fixed a typo.</li></ul>"

    site["/log"] = changelog("Fixed a crash in exports.")
    reader.watch("blog:/log").brief("2026-03-06")
    site["/log"] = changelog("Fixed a crash in exports.", PRICE[1])
    assert [(each.event_type, each.amount) for each in reader.news("2026-03-13")] == [("pricing_change", 21)]
    assert reader.news("2026-03-20") == []


SSO = "Added single sign-on with SAML for the Business plan"
QUEUE = "Orvane Relay, our new message queue, is now generally available."
CUT = "We are cutting the price of the Business plan to $40 per user a month."


@pytest.mark.parametrize(
    ("before", "after", "moves", "corrections"),
    [
        ([SSO, QUEUE], [PRICE[1], SSO, QUEUE], [PRICE[1]], 0),
        ([SSO, PRICE[1]], [SSO, PRICE[1].replace("21", "12"), QUEUE], [QUEUE], 1),
        ([PRICE[1], CUT], [PRICE[1].replace("21", "12"), CUT], [], 1),
    ],
    ids=["added", "added and edited", "first line edited"],
)
def test_each_line_of_an_entry_with_no_heading_stands_alone(
    any_store, site, before, after, moves, corrections
):
    def changelog(items):
        listed = "".join(f"<li>{each}</li>" for each in items)
        return (
            f"<h1>Changelog</h1><h2>2 March 2026</h2><ul>{listed}</ul><h2>9 February 2026</h2><p>Fixes.</p>"
        )

    site["/log"], reader = changelog(before), Reader(any_store, site).watch("blog:/log")
    assert {each.title for each in reader.news("2026-03-06")} == set(before)
    site["/log"] = changelog(after)
    assert [each.title for each in reader.news("2026-03-13")] == moves
    assert len(reader.said("correction")) == corrections
    assert {each.title for each in any_store.get_history()} == set(after)


def test_rechecks_grow_rare_and_end(site):
    publish(site, ("2026-03-01", *VAULT))
    feed, looked = Watcher(FEED, site), []
    for age in range(0, 90, 2):
        site.requests.clear()
        feed.read(str(dt.date(2026, 3, 1) + dt.timedelta(age)), rechecks=1)
        looked += [age] * len(site.asked("/p1"))
    assert looked == [0, 2, 4, 6, 8, 10, 14, 18, 24, 32, 42, 56]


def test_a_quiet_week_costs_at_most_half_as_much_again(reader, site):
    for n in range(50):
        publish(
            site,
            ("2026-03-04", "Notes", "On meetings."),
            ("2026-03-02", "More notes", "It was $5."),
            folder=f"/{n}",
            feed=f"/{n}/feed",
        )
        reader.watch(f"feed:/{n}/feed", who=f"Firm {n}")
    reader.brief("2026-03-06")
    looked_at = set()
    for day in ("2026-03-13", "2026-03-20"):
        site.requests.clear()
        reader.brief(day)
        pages = {request.path for request in site.requests if "/p" in request.path}
        assert len(pages) == 25 and len(site.requests) <= 1.5 * 51 and pages.isdisjoint(looked_at)
        looked_at |= pages


@pytest.mark.parametrize("feed", ["/feed", "/new/feed"])
def test_a_blog_that_moves_repeats_nothing(reader, site, store, feed):
    publish(site, ("2025-11-03", *RELAY), ("2025-09-01", *VAULT), ("2025-06-02", *ROUND))
    reader.watch("feed:/feed").brief("2026-03-06")
    new, *unread = ([text.replace("Vault", name) for text in VAULT] for name in ("Beacon", "Anvil", "Tongs"))
    moved = [("2026-03-10", *post) for post in (new, RELAY, VAULT, ROUND, *unread)]
    publish(site, *moved, folder="/new", feed=feed, summaries=False)

    assert [each.title for each in reader.watch(f"feed:{feed}").news("2026-03-13")] == [new[0]]
    assert reader.briefing.status == "complete"
    assert [str(each.date) for each in store.get_history()] == [
        "2026-03-10",
        "2025-11-03",
        "2025-09-01",
        "2025-06-02",
    ]


@pytest.mark.parametrize("since", [None, "2025-01-01"], ids=["weekly", "with a backfill"])
def test_what_an_outage_hid_is_news_found_late(reader, site, store, since):
    publish(site, ("2025-12-01", *VAULT))
    publish(site, ("2026-01-02", "Notes", "On meetings."), folder="/b", feed="/b/feed")
    reader.watch("feed:/feed").watch("feed:/b/feed", who="Birchly").brief("2026-01-05")
    site["/feed"] = reply(status=503, retry_after=3600)
    for day in ("2026-01-19", "2026-02-23"):
        assert reader.brief(day).status == "partial"
    publish(site, ("2026-01-08", *ROUND), ("2025-12-01", *VAULT), ("2025-03-03", *RELAY), folder="/back")
    store.store_event(event(competitor="Orvane", date="2026-01-07", title="Opened an office"))

    assert [each.title for each in reader.news("2026-03-02", since=since)] == [ROUND[0]]
    assert "found late" in reader.said()[0]
    assert not any("quiet" in notice for notice in reader.briefing.notices)


def test_a_long_archive_is_counted_down_and_keeps_no_briefing_partial(site, monkeypatch):
    monkeypatch.setattr(list_reader, "MAX_ARTICLES", 10)
    days = (dt.date(2023, 1, 1) - dt.timedelta(n) for n in range(5030))
    site["/feed"] = rss(*(item(f"Post {n}", f"/p?{n}", str(day)) for n, day in enumerate(days)))
    site["/p"] = article("Post", FILLER)
    feed = Watcher(FEED, site)
    for left in ("5,020", "5,010"):
        reading = feed.read("2023-06-01")
        assert not reading.gaps and f"has {left} older posts left" in reading.notes[0]


def test_a_site_that_yields_nothing_is_a_warning(reader, site, store):
    site["/"], site["/feed"] = "<h1>Orvane</h1><p>We run your builds.</p>", rss()
    reader.watch("site:/").watch("feed:/feed", who="Birchly")
    site["/bare/"] = site.pages["/"]
    reader.watch("site:/bare/", who="Cobalt").brief("2026-03-06")
    health = store.readings.health(dt.date(2026, 3, 6))
    assert {each.competitor for each in health if each.has_warning} == {"Orvane", "Birchly", "Cobalt"}
