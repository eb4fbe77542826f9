import gzip
import threading
import tracemalloc
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from rivalog.sources.fetch import Fetcher, FetchError
from rivalog.sources.fetch.transport import read_body
from rivalog.sources.settings import SourceSettings
from tests.sources.fetching.web import endless, hang, in_turn, reply

OK = b"HTTP/1.1 200 OK\r\n"


def failure(site, path="/", **settings):
    with Fetcher(SourceSettings(**settings), [site.url]) as fetcher, pytest.raises(FetchError) as caught:
        fetcher.get(site.url + path)
    return caught.value


def test_a_page_is_fetched_under_an_honest_name(site):
    site["/a"] = "hello"
    with Fetcher(SourceSettings(contact="ops@acme.example\r\nX: y"), [site.url]) as fetcher:
        page = fetcher.get(f"{site.url}/a?x=1#top", params={"q": "a b"})
    assert (page.text, page.url) == ("hello", f"{site.url}/a?x=1&q=a+b")
    agent = site.requests[-1].headers["User-Agent"]
    assert agent.startswith("rivalog/") and agent.endswith(" ops@acme.example X: y")


def test_validators_bring_not_modified_and_survive_it(site, fetcher):
    site["/"] = in_turn(reply("a", last_modified="Fri, 01 Mar 2024 00:00:00 GMT"), reply("a"))
    first = fetcher.get(site.url)
    second = fetcher.get(site.url, validators=first.validators)
    assert second.not_modified and not first.not_modified
    assert second.validators == first.validators
    assert site.requests[-1].headers["If-Modified-Since"] == "Fri, 01 Mar 2024 00:00:00 GMT"


def test_an_odd_etag_can_be_sent_back(site, fetcher):
    site["/"] = reply("a", etag='"é"')
    assert fetcher.get(site.url, validators=fetcher.get(site.url).validators).text == "a"


def test_not_modified_without_being_asked_is_a_failure(site):
    site["/"] = reply(status=304)
    assert failure(site).status == 304


@pytest.mark.parametrize(
    "behaviour",
    [hang, endless(OK + b"X: ", b"a", 0.02), endless(OK + b"\r\n", b"a", 0.02)],
    ids=["hangs", "drips headers", "drips its body"],
)
def test_the_deadline_covers_the_whole_reply_and_is_not_tried_again(site, behaviour):
    site["/"] = behaviour
    assert str(failure(site, fetch_seconds=0.5)) == "timed out after 0.5 seconds"
    assert len(site.asked("/")) == 1


def test_after_the_run_s_deadline_nothing_more_is_asked(site):
    site["/"] = hang
    with Fetcher(SourceSettings(run_seconds=0.3), [site.url]) as fetcher:
        for path in ("/", "/later"):
            with pytest.raises(FetchError, match=r"within the run's 0\.3 seconds"):
                fetcher.get(site.url + path, api=True)
    assert not site.asked("/later")


def test_an_endless_body_is_refused(site):
    site["/"] = endless(OK + b"\r\n", b"a" * 65536)
    assert str(failure(site)).startswith("sent more than 10 MB")


def test_a_compression_bomb_is_refused_in_bounded_memory(site):
    site["/"] = reply(gzip.compress(bytes(50_000_000)), content_encoding="gzip")
    tracemalloc.start()
    error = failure(site, max_bytes=1_000_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert str(error).startswith("sent more than 1 MB")
    assert peak < 10_000_000


TEXT = b"a line of text\n" * 40_000


@pytest.mark.parametrize("size", [1, 1000, 10**6])
@pytest.mark.parametrize(
    "packed",
    [
        gzip.compress(TEXT),
        gzip.compress(TEXT[:9]) + gzip.compress(TEXT[9:]) + b"\0\0\0",
        zlib.compress(TEXT),
        zlib.compress(TEXT, wbits=-15),
    ],
    ids=["gzip", "two members", "zlib", "bare deflate"],
)
def test_compressed_bodies_are_read_however_they_arrive(packed, size):
    chunks = (packed[start : start + size] for start in range(0, len(packed), size))
    assert read_body(chunks, "gzip", len(TEXT)) == TEXT


@pytest.mark.parametrize(
    ("behaviour", "message"),
    [
        (reply("half", content_length=100), "broke off its reply"),
        (reply(gzip.compress(TEXT)[:-20], content_encoding="gzip"), "broke off its reply"),
        (reply(b"\x1f\x8bnonsense", content_encoding="gzip"), "sent damaged compressed data"),
        (reply("x", content_encoding="br"), "sent a kind of compression that was not asked for"),
        (reply(status=302, location="/"), "redirected more than 8 times"),
        (reply(status=302), "answered 302"),
        (reply(status=302, location="ftp://127.0.0.1/"), "redirected to something that is not an http"),
        (reply(status=302, location="http://[broken"), "redirected to something that is not an http"),
    ],
)
def test_a_bad_reply_is_named(site, behaviour, message):
    site["/"] = behaviour
    assert str(failure(site)).startswith(message)


def test_a_server_that_is_gone_is_named(site):
    site.__exit__()
    assert str(failure(site)) == "refused the connection"


def test_a_passing_fault_is_retried_and_a_lasting_one_is_not(site, fetcher):
    site["/"] = in_turn(reply(status=503), reply("back"))
    assert fetcher.get(site.url).text == "back"
    assert failure(site, "/gone").status == 404
    assert len(site.asked("/gone")) == 1


def test_retries_end_and_can_be_turned_off(site, fetcher):
    site["/"] = site["/once"] = reply(status=503)
    assert str(failure(site)) == "answered 503"
    with pytest.raises(FetchError):
        fetcher.get(f"{site.url}/once", retries=False)
    assert (len(site.asked("/")), len(site.asked("/once"))) == (3, 1)


def test_a_short_retry_after_is_waited_for(site, fetcher):
    site["/"] = in_turn(reply(status=429, retry_after=1), reply("now"))
    assert fetcher.get(site.url).text == "now"


def test_a_long_retry_after_is_named_and_obeyed(site, fetcher):
    site["/"] = reply(status=429, retry_after=3600)
    for _ in range(2):
        with pytest.raises(FetchError, match=r"answered 429 .* a wait of 60 minutes"):
            fetcher.get(site.url)
    assert len(site.asked("/")) == 1


def test_keys_and_logins_stay_with_the_first_host(site, other, fetcher):
    fetcher.trust(other.url)
    site["/"] = reply(status=302, location="/on", set_cookie="visit=1; Path=/")
    site["/on"] = reply(status=307, location=other.url)
    other["/"] = "there"
    page = fetcher.get(site.url.replace("//", "//me:pw@"), headers={"X-Key": "secret"})
    assert page.text == "there"
    private = ("X-Key", "Authorization", "Cookie")
    assert [site.asked("/on")[0].headers[name] for name in private] == ["secret", "Basic bWU6cHc=", "visit=1"]
    assert not any(request.headers[name] for request in other.requests for name in private)


def test_a_posted_query_is_never_passed_to_another_host(site, other, fetcher):
    fetcher.trust(other.url)
    site["/echo"] = lambda request: reply(request.body)(request)
    site["/moved"] = reply(status=307, location=other.url)
    assert fetcher.post(f"{site.url}/echo", json={"q": "é"}).json() == {"q": "é"}
    with pytest.raises(FetchError, match="another host"):
        fetcher.post(f"{site.url}/moved", json={"key": "secret"})
    assert not other.requests


def test_no_message_holds_a_key(site, fetcher):
    for arguments in ({"params": {"key": "secret"}}, {"headers": {"X-Key": "secret\n"}}):
        with pytest.raises(FetchError) as caught:
            fetcher.get(site.url, **arguments)
        assert "secret" not in str(caught.value)


def test_robots_txt_is_read_once_and_holds_for_redirects_but_not_for_apis(site, fetcher):
    site["/robots.txt"] = "User-agent: *\nDisallow: /\n\nUser-agent: rivalog\nDisallow: /closed"
    site["/open"] = site["/closed"] = "text"
    site["/moved"] = reply(status=301, location="/closed")
    assert fetcher.get(f"{site.url}/open").text == "text"
    for path in ("/closed", "/moved"):
        with pytest.raises(FetchError, match=r"blocked by robots\.txt"):
            fetcher.get(site.url + path)
    assert not site.asked("/closed")
    assert fetcher.get(f"{site.url}/closed", api=True).text == "text"
    assert len(site.asked("/robots.txt")) == 1


@pytest.mark.parametrize(
    "robots",
    [
        reply(status=403),
        reply(status=500),
        reply(status=302, location="/robots.txt"),
        reply(b"\xff\0" * 400_000),
    ],
)
def test_a_robots_txt_with_no_rules_forbids_nothing(site, fetcher, robots):
    site["/robots.txt"], site["/"] = robots, "text"
    assert fetcher.get(site.url).text == "text"


def test_a_host_too_busy_for_robots_txt_is_left_alone(site):
    site["/robots.txt"], site["/"] = reply(status=503), "text"
    assert failure(site).status == 503
    assert not site.asked("/")


def test_threads_share_one_fetcher(site, fetcher):
    together = threading.Barrier(16, timeout=8)
    site["/"] = lambda request: (together.wait(), reply(request.path)(request))
    paths = [f"/?n={number}" for number in range(16)]
    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(lambda path: fetcher.get(site.url + path).text, paths)) == paths
    assert len(site.asked("/robots.txt")) == 1
