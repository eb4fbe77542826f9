import pytest

from rivalog.sources.fetch import FetchError
from rivalog.sources.fetch.hosts import Host, retry_after


def test_requests_are_spaced_by_the_pace():
    host = Host(loopback=False)
    assert [host.reserve(100), host.reserve(100), host.reserve(100, pace=5), host.reserve(200)] == [
        0,
        0.25,
        5.25,
        0,
    ]


def test_loopback_is_not_paced():
    host = Host(loopback=True)
    assert [host.reserve(100, pace=5, crawl_delay=5) for _ in range(3)] == [0, 0, 0]


def test_a_crawl_delay_is_kept_but_not_queued_for_without_end():
    host = Host(loopback=False)
    delay = host.require_allowed("https://acme.example/", lambda: "User-agent: *\nCrawl-delay: 40")
    assert [host.reserve(0, crawl_delay=delay) for _ in range(2)] == [0, 40]
    with pytest.raises(FetchError, match="40 seconds between requests"):
        host.reserve(0, crawl_delay=delay)


def test_a_pause_holds_back_every_request():
    host = Host(loopback=False)
    host.pause(until=107)
    assert host.reserve(100) == 7


def test_a_refusal_covers_the_host_but_on_loopback_only_the_path():
    public, local = Host(loopback=False), Host(loopback=True)
    for host in (public, local):
        host.leave_alone("/a", FetchError("answered 429", 429))
    local.require_not_throttled("/b")
    with pytest.raises(FetchError, match="429"):
        public.require_not_throttled("/b")


@pytest.mark.parametrize(
    ("value", "seconds"), [("120", 120), ("Fri, 01 Mar 2024 00:01:30 GMT", 90), ("soon", None), ("-5", None)]
)
def test_retry_after(value, seconds):
    assert retry_after({"retry-after": value, "date": "Fri, 01 Mar 2024 00:00:00 GMT"}, 429) == seconds
