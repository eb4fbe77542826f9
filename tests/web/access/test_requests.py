import time

import pytest

from rivalog.web.api.errors import Refusal
from rivalog.web.gate import Rate

TOPICS = "/api/v1/topics"
NEW = {"name": "team chat"}


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:8000", "127.0.0.1:9", "[::1]:8000"])
def test_loopback_names_are_answered(client, host):
    assert client.get(TOPICS, headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "host",
    ["other.example", "localhost.other.example", "127.0.0.1.other.example", "a@localhost", "localhost/x", ""],
)
@pytest.mark.parametrize("path", [TOPICS, "/", "/login"])
def test_other_names_are_not(client, host, path):
    assert client.get(path, headers={"Host": host}).status_code == 400


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Origin": "http://127.0.0.1:8000"}, 200),
        ({"Sec-Fetch-Site": "same-origin"}, 200),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:9000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": ""}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_another_site_changes_nothing(client, store, headers, status):
    assert client.post(TOPICS, json=NEW, headers=headers).status_code == status
    assert bool(store.watchlists.all()) == (status == 200)


def test_another_site_may_link_here_but_not_read_or_sign_anyone_in(client):
    other = {"Origin": "https://other.example", "Sec-Fetch-Site": "cross-site"}
    linked = client.get(TOPICS, headers=other)
    assert linked.status_code == 200 and "access-control-allow-origin" not in linked.headers
    refused = client.post("/login", data={"token": "x"}, headers=other)
    assert refused.status_code == 403 and refused.headers["content-type"].startswith("text/html")


@pytest.mark.parametrize("path", [TOPICS, "/", "/nowhere", "/api/v1/topics?limit=%00"])
def test_every_reply_has_the_security_headers(client, path):
    headers = client.get(path).headers
    policy = headers["content-security-policy"]
    assert "script-src 'self';" in policy and "frame-ancestors 'none'" in policy
    assert (headers["x-content-type-options"], headers["referrer-policy"]) == ("nosniff", "same-origin")
    assert headers["cache-control"] == "no-store"


def test_bodies_and_addresses_have_limits(open_app):
    client = open_app(max_body_bytes=100)
    assert client.post(TOPICS, json={"name": "a" * 80}).status_code == 200
    refused = client.post(TOPICS, json={"name": "a" * 100})
    assert refused.status_code == 413 and "100 bytes" in refused.json()["error"]["message"]
    assert client.post("/login", data={"token": "a" * 30_000}).status_code == 413
    assert client.get(TOPICS + "/" + "a" * 9_000).status_code == 414


def test_rates_are_counted_for_each_token(open_app, reader, writer):
    client = open_app(requests_per_minute=3, writes_per_minute=1)
    client.headers["Authorization"] = f"Bearer {reader}"
    replies = [client.get(TOPICS) for _ in range(4)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
    assert replies[-1].json()["error"]["code"] == "too_many" and int(replies[-1].headers["retry-after"]) > 0
    client.headers["Authorization"] = f"Bearer {writer}"
    assert [client.post(TOPICS, json=NEW).status_code for _ in range(2)] == [200, 429]


def test_wrong_tokens_shut_the_login_but_throw_nobody_out(open_app, reader):
    client = open_app(wrong_tokens_per_minute=2)
    tries = [client.post("/login", data={"token": secret}) for secret in ("a", "b", "c", reader)]
    assert [reply.status_code for reply in tries] == [401, 401, 429, 429]
    assert client.get(TOPICS, headers={"Authorization": "Bearer d"}).status_code == 429
    assert client.get(TOPICS, headers={"Authorization": f"Bearer {reader}"}).status_code == 200


def test_an_allowance_is_for_any_one_minute(monkeypatch):
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    rate = Rate(2, "requests")

    def allowed(after):
        now[0] += after
        try:
            rate.spend("a")
        except Refusal:
            return False
        return True

    assert [allowed(wait) for wait in (0, 30, 0, 29, 2, 0)] == [True, True, False, False, True, False]
    assert [allowed(wait) for wait in (3_600, 0, 0)] == [True, True, False]


def test_a_broken_store_lets_nobody_in_and_keeps_its_path_to_itself(client, store):
    store.close()
    refused = client.get(TOPICS)
    assert refused.status_code == 503 and "store.db" not in refused.text
