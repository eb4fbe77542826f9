"""The pricing and page kinds, visit after visit, against a server on loopback."""

import datetime as dt
import json
import re

import pytest
from pytest_httpserver import HTTPServer
from werkzeug import Response

from rivalog.domain.errors import SourceError
from rivalog.domain.price_changes import history
from rivalog.domain.watchlist import Competitor, Source
from rivalog.sources.fetch import Fetcher
from rivalog.sources.kind import Visit, source_kind
from rivalog.sources.pricing import versions
from rivalog.sources.settings import SourceSettings

TOMORROW = dt.date.today() + dt.timedelta(1)
TOGGLE = "<p><span>Monthly</span><span>Yearly, 20% off</span></p>"


def page(body):
    return f"<html><head><title>Terms | Kelpwork</title></head><body>{body}</body></html>"


def plans(*rows, before=""):
    """Each row is "name|price|feature|feature…"."""
    cards = [
        f"<div><h2>{name}</h2><p>{price}</p><ul><li>{'</li><li>'.join(rest)}</li><li>Exports</li></ul></div>"
        for name, price, *rest in (row.split("|") for row in rows)
    ]
    return page(f"{before}<div>{''.join(cards)}</div>")


HOBBY, SOLO, CREW = "Hobby|Free|1 board", "Solo|$5/mo|5 boards|500 GB storage", "Crew|$1500/year|50 boards"
USUAL = plans(HOBBY, SOLO, CREW)


def solo_at(price):
    return plans(HOBBY, SOLO.replace("$5/mo", price), CREW)


class Watcher:
    """Keeps between visits what memory would."""

    def __init__(self, server, kind):
        self.server, self.kind, self.url = server, kind, server.url_for("/watched")
        self.state, self.observations, self.day, self.html = {}, [], TOMORROW, ""
        self.settings = SourceSettings(wayback_url=server.url_for("/archive"))
        server.expect_request("/robots.txt").respond_with_data("", 404)
        server.expect_request("/watched").respond_with_handler(
            lambda _: Response(self.html, mimetype="text/html")
        )

    def look(self, html, days=1, **options):
        self.html, self.day = html, self.day + dt.timedelta(days)
        source = Source(kind=self.kind, target=self.url)
        known = {"state": self.state, "observations": self.observations}
        with Fetcher(self.settings, [self.url]) as fetcher:
            visit = Visit(source, Competitor(name="Kelpwork"), self.day, **known, **options)
            self.reading = source_kind(self.kind).read(visit, fetcher)
        self.state = json.loads(json.dumps(self.reading.state))
        self.observations = sorted(self.observations + self.reading.observations, key=lambda seen: seen.day)
        for finding in self.reading.findings:
            assert finding.events[0].evidence[0].quote in finding.document.snapshot
        return [event for finding in self.reading.findings for event in finding.events]

    def titles(self, *pages):
        return [event.title for html in pages for event in self.look(html)]

    def archive(self, captures):
        """`captures` holds pages by their number of days before tomorrow."""
        pages = {f"{TOMORROW - dt.timedelta(days):%Y%m%d}120000": html for days, html in captures.items()}
        rows = [["timestamp", "original"], ["20200000000000", self.url], *([at, self.url] for at in pages)]
        self.server.expect_request("/archive/cdx/search/cdx").respond_with_json(rows)
        self.server.expect_request(re.compile("/archive/web/.*")).respond_with_handler(
            lambda request: Response(pages[re.search(r"(\d{14})id_/", request.path)[1]])
        )

    def asked(self, path):
        return sum(request.path.startswith(path) for request, _ in self.server.log)


@pytest.fixture
def pricing(httpserver, monkeypatch):
    monkeypatch.setattr(versions, "_CAPTURE_PACE", 0)
    return Watcher(httpserver, "pricing")


@pytest.fixture
def wording(httpserver):
    return Watcher(httpserver, "page")


def ago(days):
    return TOMORROW - dt.timedelta(days)


def test_one_look_is_one_event_led_by_its_largest_change(pricing):
    assert pricing.look(USUAL) == []
    (event,) = pricing.look(
        plans("Hobby|Free|2 boards", "Crew|$1,800/year|50 boards", SOLO.replace("$5", "$20"))
    )
    assert event.title == "Solo $5 to $20 a month"
    assert (event.amount, event.previous_amount, event.currency, event.unit) == (20, 5, "USD", "a month")
    assert (event.subject, event.direction, event.subtype, event.date) == ("Solo", "up", None, pricing.day)
    assert event.evidence[0].quote == "Solo\n$20/mo"
    assert event.description.startswith(
        "Solo rose from $5 to $20 a month. Crew rose from $1,500 to $1,800 a year. "
        "Hobby plan went from 1 to 2 boards. The page changed between "
    )


@pytest.mark.parametrize(
    ("after", "title", "subtype", "amounts", "direction"),
    [
        (
            plans(HOBBY, "Solo|$5/mo|3 boards", CREW),
            "Solo plan goes from 5 to 3 boards",
            "allowance",
            (5, 3),
            "up",
        ),
        (
            plans(HOBBY, "Solo|$5/mo|Unlimited boards", CREW),
            "Solo plan goes from 5 to unlimited boards",
            "allowance",
            (5, None),
            "down",
        ),
        (
            plans(HOBBY, "Solo|$5/mo|Storage: 1 TB", CREW),
            "Solo plan goes from 500 GB storage to 1 TB of storage",
            "allowance",
            (0.5, 1),
            "down",
        ),
        (plans(HOBBY, SOLO, "Duo|$9/mo", CREW), "New Duo plan, $9 a month", "new_plan", (None, 9), None),
        (plans(SOLO, CREW), "Hobby plan no longer listed", "retirement", (None, None), None),
        (plans(HOBBY, SOLO), "Crew plan no longer listed", "retirement", (1500, None), None),
        (plans("Hobby|$2/mo|1 board", SOLO, CREW), "Hobby free to $2 a month", None, (0, 2), "up"),
        (
            plans(HOBBY, SOLO, "Crew|Contact sales"),
            "Crew $1,500 a year to price on request",
            None,
            (1500, None),
            None,
        ),
        (plans(HOBBY, "One|$7/mo|5 boards", CREW), "One $5 to $7 a month", None, (5, 7), "up"),
        (solo_at("$5 per user/mo"), "Solo now priced per user, not at a flat rate", None, (None, 5), None),
        (solo_at("<s>$5</s> $4/mo"), "Solo $5 to $4 a month", None, (5, 4), "down"),
        (solo_at("$7/mo, or $5/mo billed annually"), "Solo $5 to $7 a month", None, (5, 7), "up"),
        (solo_at("$2 per user/mo"), "Solo $5 a month to $2 per user a month", None, (None, 2), None),
        (solo_at("$96/year"), "Solo $5 a month to $96 a year", None, (60, 96), "up"),
    ],
)
def test_real_changes(pricing, after, title, subtype, amounts, direction):
    pricing.look(USUAL)
    (event,) = pricing.look(after)
    assert (event.title, event.subtype, event.direction) == (title, subtype, direction)
    assert (event.previous_amount, event.amount) == amounts
    assert not (subtype == "allowance" and event.currency)
    assert pricing.look(after) == [] and pricing.reading.unchanged


@pytest.mark.parametrize(
    "after",
    [
        plans(CREW, SOLO, HOBBY),
        plans("Hobby|$0/month|One board", "Solo|USD 5.00 per month|Up to 5 Boards", "Crew|$1,500 a year"),
        solo_at("$4/mo, billed annually"),
        solo_at("$50/year"),
        solo_at("$5/mo or $50/year"),
        solo_at("<del>$9</del> $5/mo"),
        plans(HOBBY, SOLO, "Crew|$125/mo billed yearly"),
        plans(HOBBY, SOLO, "Crew|$150/mo"),
        plans("Starter|Free|1 board", "Plus|$5/mo|5 boards", "Max|$1500/year|50 boards"),
        plans(HOBBY, "Lite|$5/mo|5 boards", "Solo|$1500/year|50 boards"),
        plans(HOBBY, "Solo|6 €/mo|5 boards", "Crew|1.400 €/year|50 boards"),
        plans(HOBBY, SOLO + "|9 new themes", CREW, before="<p>Trusted by 900 teams. Get $50 off!</p>"),
    ],
)
def test_another_way_to_show_the_same_is_no_change(pricing, after):
    assert pricing.titles(USUAL, after, USUAL) == []


def test_a_toggle_that_hides_its_position(pricing):
    monthly, annual, dearer = (
        plans(f"Solo|${a}/mo", f"Crew|${b}/mo", before=TOGGLE) for a, b in [(10, 50), (8, 40), (10, 60)]
    )
    assert pricing.titles(monthly, annual, monthly, dearer) == ["Crew $50 to $60 a month"]


def test_a_switch_tells_a_cut_from_the_annual_price(pricing):
    switch = '<p>Monthly <input type="checkbox" {}> Yearly</p>'
    looks = [(10, ""), (8, "checked"), (10, ""), (8, "")]
    pages = [plans(HOBBY, f"Solo|${amount}/mo", before=switch.format(state)) for amount, state in looks]
    assert pricing.titles(*pages[:3]) == []
    assert pricing.titles(pages[3]) == ["Solo $10 to $8 a month"]


@pytest.mark.parametrize("between", ["€6/mo", "$4/mo billed annually"])
def test_a_change_is_found_across_a_look_that_showed_other_prices(pricing, between):
    assert pricing.titles(USUAL, solo_at(between), solo_at("$6/mo")) == ["Solo $5 to $6 a month"]


def test_a_change_seen_in_one_display_is_not_repeated_in_the_other(pricing):
    looks = USUAL, solo_at("$4/mo billed annually"), solo_at("$8/mo billed annually"), solo_at("$10/mo")
    assert pricing.titles(*looks) == ["Solo $4 to $8 a month, billed annually"]


def test_an_earlier_look_does_not_repeat_a_later_one(pricing):
    pricing.look(USUAL)
    assert len(pricing.look(solo_at("$8/mo"), days=20)) == 1
    assert pricing.look(solo_at("$8/mo"), days=-10) == []
    assert pricing.look(USUAL, days=-5) == []


@pytest.mark.parametrize(
    ("html", "cause"),
    [
        ("", "empty reply"),
        (page("<h1>Something went wrong</h1><script>1</script>"), "error page"),
        (
            page("<h1>Before you continue</h1><p>We use cookies to run this site.</p><a>Accept</a>"),
            "cookie notice",
        ),
        (page('<div id="consent"><p>We use cookies.</p></div>'), "cookie notice"),
        (page("<h1>Just a moment…</h1>"), "bot check"),
        (page("<h1>About us</h1><p>We make boards.</p>"), "watch it as a page"),
        (
            page('<div id="app"></div><script src="/app.js"></script>'),
            r"without JavaScript.*rivalog\[browser\]",
        ),
    ],
)
def test_a_wrong_page_fails_by_name_and_keeps_the_baseline(pricing, html, cause):
    pricing.settings.browser_path = "no-such-browser"
    pricing.look(USUAL)
    with pytest.raises(SourceError, match=cause):
        pricing.look(html)
    assert pricing.titles(solo_at("$6/mo")) == ["Solo $5 to $6 a month"]


@pytest.mark.parametrize(
    "partial",
    [
        plans(SOLO),
        plans(HOBBY, SOLO, "Crew||50 boards"),
        plans(HOBBY, SOLO, "Crew|Loading…|Contact sales"),
        plans(HOBBY, SOLO, before='<div class="skeleton"></div>'),
        USUAL[: USUAL.index("<h2>Crew")],
    ],
)
def test_a_partly_shown_page_is_a_gap(pricing, partial):
    assert pricing.titles(USUAL, partial, partial) == []
    assert "Crew" in pricing.reading.gaps[0]
    assert pricing.titles(USUAL) == [] and not pricing.reading.gaps


def test_plans_that_stay_away_for_a_week_are_gone(pricing):
    assert pricing.titles(USUAL, plans(SOLO)) == []
    (event,) = pricing.look(plans(SOLO), days=7)
    assert event.subtype == "retirement" and "Hobby" in event.description and "Crew" in event.description


def test_backfill_dates_a_change_by_the_first_capture_that_shows_it(pricing):
    captures = {days: solo_at("$3/mo" if days > 123 else "$4/mo") for days in range(205, 20, -1)}
    pricing.archive(captures | {60: page("<h1>503 Service Unavailable</h1>")})
    archived, live = pricing.look(USUAL, days=0, since=ago(200))
    assert (archived.title, archived.date) == ("Solo $3 to $4 a month", ago(123))
    assert re.search(rf"between {ago(124).day} .* and {ago(123).day} .*Wayback", archived.description)
    assert f"/archive/web/{ago(123):%Y%m%d}120000/" in archived.evidence_urls[0]
    assert (live.title, live.date) == ("Solo $4 to $5 a month", TOMORROW)
    assert pricing.reading.covers_from == ago(200) and pricing.asked("/archive/web") < 40
    assert pricing.look(USUAL, since=ago(200)) == [] and pricing.asked("/archive/cdx") == 1


def test_a_later_backfill_joins_what_is_known(pricing):
    pricing.archive(
        {300: solo_at("$2/mo"), 200: solo_at("$3/mo"), 50: solo_at("$4/mo"), -2: solo_at("$6/mo")}
    )
    assert pricing.titles(USUAL, solo_at("$6/mo")) == ["Solo $5 to $6 a month"]
    events = pricing.look(solo_at("$6/mo"), since=ago(100))
    assert [(event.date, event.amount) for event in events] == [(ago(50), 4), (ago(-1), 5)]
    events = pricing.look(solo_at("$6/mo"), since=ago(400))
    assert [(event.date, event.amount) for event in events] == [(ago(200), 3)]
    assert [changes[0].amount for _, changes in history(pricing.observations)] == [3, 4, 5, 6]


def test_backfill_for_a_second_topic_repeats_nothing(pricing):
    pricing.archive({50: solo_at("$4/mo"), -2: solo_at("$6/mo")})
    assert len(pricing.titles(USUAL, solo_at("$6/mo"), USUAL)) == 2
    pricing.state = {}  # a topic has its own state, and shares the observations
    assert [(event.date, event.amount) for event in pricing.look(USUAL, since=ago(100))] == [(ago(-1), 5)]


@pytest.mark.parametrize(("body", "status"), [("", 429), ("<html>Sorry</html>", 200), ("[]", 200)])
def test_no_archive_is_a_gap(pricing, body, status):
    pricing.server.expect_request("/archive/cdx/search/cdx").respond_with_data(body, status)
    assert pricing.look(USUAL, since=ago(90)) == []
    assert "Wayback Machine" in pricing.reading.gaps[0] and len(pricing.observations) == 1


def test_no_discovery_asks_no_archive(pricing):
    pricing.look(USUAL, since=ago(90), discover=False)
    assert pricing.asked("/archive") == 0


def test_scripts_run_with_the_fetcher_as_their_only_network(pricing, untyped, chromium):
    script = f"""
        fetch("{untyped.url_for("/private")}").catch(() => {{}});
        new WebSocket("ws://127.0.0.1:{untyped.port}/socket");
        fetch("/plans").then(reply => reply.text()).then(html => document.body.innerHTML = html);
    """
    pricing.server.expect_request("/app.js").respond_with_data(script, content_type="text/javascript")
    pricing.server.expect_request("/plans").respond_with_data(solo_at("$9/mo"))
    assert pricing.titles(USUAL, page('<p>Loading</p><script src="/app.js"></script>')) == [
        "Solo $5 to $9 a month"
    ]
    assert all(request.user_agent.string.startswith("rivalog") for request, _ in pricing.server.log)
    assert not untyped.log


@pytest.fixture
def untyped():
    with HTTPServer("127.0.0.1") as server:
        yield server


TERMS = [
    "<h1>Terms of service</h1>",
    "<p>We keep your boards for 30 days after you leave. We never train models on them.</p>",
    "<p>A free account has up to 5 users.</p>",
    "<p>Trusted by 12,000 teams since 3 March 2024, last checked 5 minutes ago.</p>",
]


def terms(*swap, around="<nav><a>Home</a></nav>{}<footer>© 2025 Kelpwork</footer>"):
    body = "".join(TERMS)
    return page(around.format(body.replace(*swap) if swap else body))


@pytest.mark.parametrize(
    "after",
    [
        page("".join(reversed(TERMS))),
        terms("12,000", "12,431"),
        terms("3 March 2024, last checked 5 minutes", "2025-11-02, last checked an hour"),
        terms("leave. We", "leave.</p><p>We"),
        terms(
            around='<div class="menu"><p>Our brand new careers site</p></div>{}<p>Last updated: May 2026</p>'
        ),
        terms(around="{}<p>This site uses cookies to count visits.</p><button>I agree</button>"),
    ],
)
def test_page_noise_is_no_change(wording, after):
    assert wording.titles(terms(), after) == [] and wording.reading.unchanged


@pytest.mark.parametrize(
    ("swap", "title"),
    [
        (("never", "may"), "Terms page now says “We may train models on them.”"),
        (("30 days", "7 days"), "Terms page now says “We keep your boards for 7 days after you leave.”"),
        (("5 users", "3 users"), "Terms page now says “A free account has up to 3 users.”"),
        (
            (" We never train models on them.", ""),
            "Terms page no longer says “We never train models on them.”",
        ),
    ],
)
def test_a_change_of_wording_is_quoted(wording, swap, title):
    wording.look(terms())
    (event,) = wording.look(terms(*swap))
    assert (event.title, event.event_type, event.subtype) == (title, "market_signal", "page_change")
    assert f"“{event.evidence[0].quote}”" in title and wording.look(terms(*swap)) == []


def test_a_carousel_falls_silent(wording):
    one, other = terms("never", "hardly ever"), terms()
    assert len(wording.titles(one, other, one, other)) == 3
    assert wording.titles(one, other) == []


def test_a_broken_page_is_no_change_of_wording(wording):
    wording.look(terms())
    with pytest.raises(SourceError, match="error page"):
        wording.look(page("<h1>Page not found</h1>"))
    assert wording.look(page(TERMS[0])) == [] and wording.reading.gaps
    assert wording.look(terms()) == []
