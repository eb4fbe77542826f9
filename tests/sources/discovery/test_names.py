import pytest
from hypothesis import given
from hypothesis import strategies as st

from rivalog.domain.errors import InputError, SourceError
from rivalog.domain.watchlist import Competitor
from rivalog.sources.discovery.addresses import (
    SiteScope,
    is_named_after,
    is_platform,
    looks_like_site,
    name_from_address,
)
from rivalog.sources.discovery.home_page import HomePage, site_name
from rivalog.sources.discovery.site_search import default_sources, find_site, home_of, suggest_competitors
from rivalog.sources.fetch import Page
from tests.sources.discovery.pages import links, page

HN = "/_hackernews/api/v1/search"
OFFER = links(Pricing="pricing")


@pytest.mark.parametrize(
    "text",
    [
        "acme.tech",
        " Acme.AI ",
        "www.acme.co.uk/blog",
        "http://x",
        "localhost:80/a",
        "127.0.0.1:9",
        "a.example",
    ],
)
def test_sites(text):
    assert looks_like_site(text)


@pytest.mark.parametrize(
    "text",
    [
        "Acme",
        "Gear.js",
        "NeuraCode AI",
        "Acme Inc.",
        "Acme.com, Inc.",
        "U.S.",
        "3.14",
        "",
        "a@b.com",
        "A/B",
        "co.uk",
    ],
)
def test_names(text):
    assert not looks_like_site(text)


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("acme.tech", "Acme"),
        ("https://blog.gear-works.co.uk/en-gb/news/", "Gear Works"),
        ("https://acme.github.io", "Acme"),
        ("https://acme.example/feeds/main", "Acme"),
        ("https://acme.example/2026/03/a-post", "Acme"),
        ("https://acme.substack.com/feed", "Acme"),
        ("https://medium.com/feed/@acme", "Acme"),
        ("http://127.0.0.1:8700/acme/", "Acme"),
        ("http://127.0.0.1:8700/acme/feed.xml", "Acme"),
        ("http://127.0.0.1:8700", "127.0.0.1"),
        ("http://[", "http://["),
        (".com", ".com"),
    ],
)
def test_name_from_address(address, name):
    assert name_from_address(address) == name


@given(st.lists(st.sampled_from(["http://", "acme", ".com", *"./:@[]%-_?# 1é℀"]), max_size=9).map("".join))
def test_any_text_gets_an_answer(text):
    assert isinstance(looks_like_site(text), bool)
    assert name_from_address(text) or not text.strip()


@pytest.mark.parametrize(
    ("site", "url", "inside"),
    [
        ("https://www.acme.com/en/", "http://blog.acme.com/post", True),
        ("https://blog.acme.com", "https://acme.com/pricing", True),
        ("acme.com", "https://notacme.com/", False),
        ("acme.com", "https://acme.com.bolt.net/", False),
        ("https://acme.substack.com", "https://bolt.substack.com/", False),
        ("https://big.example/gears", "https://big.example/gears/blog", True),
        ("https://big.example/gears", "https://big.example/gearsmith", False),
        ("https://big.example/products/gears", "https://big.example/blog", False),
        ("http://127.0.0.1:81", "http://127.0.0.1:82/", False),
    ],
)
def test_territory(site, url, inside):
    assert (url in SiteScope.of(site)) is inside


def test_a_domain_named_after_a_company():
    assert all(
        is_named_after(url, "Acme AI") for url in ("acme.ai", "https://blog.getacme.com/x", "acmehq.io")
    )
    assert not any(is_named_after(url, "Acme") for url in ("acmefans.com", "acme.bolt.com", "bolt.com/acme"))


def test_a_hit_leads_to_its_domains_front_page():
    assert home_of("https://blog.acme.co.uk/a/b") == "https://acme.co.uk/"
    assert home_of("https://www.acme.io/a") == "https://www.acme.io/"
    assert is_platform("https://en.wikipedia.org/wiki/Acme")


@pytest.mark.parametrize(
    ("title", "head", "name"),
    [
        ("Gears that last", '<meta property="og:site_name" content="GearWorks">', "GearWorks"),
        ("Hi", '<meta property="og:site_name" content="Sprocket Co. | Blog">', "Sprocket"),
        ("Hi", '<script type="application/ld+json">'
               '{"@graph":[{"@type":"Organization","name":"GW Group"}]}</script>', "GW Group"),
        ("Hi", '<script type="application/ld+json">{broken</script>', "Gearworks"),
        ("The gear cloud | Gear Works™", "", "Gear Works"),
        ("Build faster with GearWorks today", "", "GearWorks"),
        ("gearworks", "", "Gearworks"),
        ("Hi | Gear Works", '<meta property="og:site_name" content="gearworks">', "Gear Works"),
        ("Hi", '<meta property="og:site_name" content="https://gearworks.example">', "Gearworks"),
        ("Just a moment...", "", "Gearworks"),
    ],
)  # fmt: skip
def test_what_a_site_calls_itself(title, head, name):
    assert HomePage.of(Page("https://gearworks.example/", body=page(title, head=head).encode())).name == name


def test_site_name_never_fails(web):
    web["/acme/"] = page("ACME – gears")
    assert site_name(f"{web.url}/acme/", web.fetcher()) == "ACME"
    assert site_name(f"{web.url}/bolt/", web.fetcher()) == "Bolt"
    assert site_name("not an address", web.fetcher()) == "not an address"


def stories(web, *rows):
    hits = [{"objectID": "1", "title": title, "url": f"{web.url}{path}"} for title, path in rows]
    web[HN] = {"hits": hits}


def test_finds_a_site_through_hacker_news(web):
    stories(
        web,
        ("Acme 2.0", "/acme/two"),
        ("How we cut gears", "/acme/how"),
        ("Acme raises $5M", "/daily/acme-raises"),
        ("Acne, explained", "/skin/acne"),
    )
    web["/acme/"], web["/daily/"] = page("Acme: gear software"), page("The Daily", "Acme and gear news")
    site = find_site("Acme, Inc.", "gear software", web.fetcher())
    assert (site.kind, site.target, site.trusted) == ("site", f"{web.url}/acme/", False)
    assert site.reason.startswith(f"2 of 3 Hacker News stories about Acme link to {web.url[7:]}/acme")


def test_the_topic_outweighs_a_better_known_namesake(web):
    stories(web, *[(f"Acme rocket {n}", f"/acme/{n}") for n in range(6)], ("Acme 2.0", "/getacme/two"))
    web["/acme/"], web["/getacme/"] = page("Acme", "Rockets and anvils"), page("Acme", "A gear designer")
    assert find_site("Acme", "gears", web.fetcher()).target == f"{web.url}/getacme/"


def test_web_search_finds_what_hacker_news_cannot(web):
    web[HN], web["/acme/"] = 403, page("Acme", "Gears")
    web["/_searx/search"] = {"results": [{"url": f"{web.url}/wiki/acme"}, {"url": f"{web.url}/acme/about"}]}
    assert (
        "result 2 of a web search"
        in find_site("Acme", "gears", web.fetcher(searxng_url=f"{web.url}/_searx")).reason
    )


@pytest.mark.parametrize(
    ("homes", "why"),
    [
        ({"/acme/": page("Acme", "Anvils")}, "may be a namesake"),
        ({"/acme/": page("Acme", "Gears"), "/acmehq/": page("Acme", "Gears")}, "could be .* or .*acmehq"),
        ({"/acme/": 403}, "acme answered 403"),
        ({"/acme/": page("Acme gears: this domain is for sale"), "/acmehq/": page("Bolt")}, "no story"),
        ({HN: 429}, "Hacker News answered 429"),
    ],
)  # fmt: skip
def test_makes_no_wild_guess(web, homes, why):
    stories(web, ("Acme 1", "/acme/a"), ("Acme 2", "/acmehq/b"))
    web.pages |= homes
    with pytest.raises(SourceError, match=why):
        find_site("Acme", "gears", web.fetcher())


def test_suggests_vendors_and_not_those_who_write_about_them(web):
    stories(
        web,
        ("Show HN: Acme, gear design in the browser", "/acme/launch"),
        ("Acme 2.0", "/acme/two"),
        ("The best gear design tools", "/lists/best"),
        ("Gear design is back", "/daily/story"),
        ("How we do gear design", "/bank/post"),
    )
    web["/acme/"] = page("Acme | Gear design for teams", OFFER)
    web["/bolt/"] = page("Bolt", f"<h1>Design gears fast</h1>{OFFER}")
    web["/lists/best"] = page("Best", f"<article>{links(Bolt='/bolt/', Gone='/gone/')}</article>")
    web["/lists/"] = page("Gear design tools, ranked", OFFER + links(Submit_a_tool="submit"))
    web["/daily/"] = page("Gear design news")
    web["/bank/"] = page("Bank | Accounts for all", f"Our blog: gear design {OFFER}")
    suggestions = suggest_competitors("gear design tools", web.fetcher())
    assert [(s.name, s.site) for s in suggestions] == [
        ("Acme", f"{web.url}/acme/"),
        ("Bolt", f"{web.url}/bolt/"),
    ]
    assert suggestions[0].reason.endswith("2 Hacker News stories")


def test_no_answer_is_not_no_competitors(web):
    web[HN] = {"message": "index is rebuilding"}
    with pytest.raises(SourceError, match="index is rebuilding"):
        suggest_competitors("gears", web.fetcher())
    stories(web)
    assert suggest_competitors("gears", web.fetcher()) == []
    with pytest.raises(InputError, match="what the companies do"):
        suggest_competitors("my competitors", web.fetcher())


@pytest.mark.parametrize(
    ("name", "query"), [("Acme Ltd", '"Acme" gear design'), ("GearWorks", '"GearWorks"')]
)
def test_default_sources_narrow_a_plain_name(name, query):
    sources = default_sources(Competitor(name=name), "Gear design tools")
    assert list(map(str, sources)) == [f"hackernews:{name}", f"search:{query}"]
