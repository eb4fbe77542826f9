import datetime as dt

import pytest

from rivalog import Settings
from rivalog.app import delivery
from tests.factories import event
from tests.market import TOPIC

DAY = "2026-03-06"


@pytest.fixture
def briefing(web, store):
    return web.brief(store, DAY)


def finished(api, topic, **when):
    job = api("POST", "/jobs", {"topic": topic, "discover": False}, expect=202, **when)
    return api("GET", f"/jobs/{job['id']}", wait_seconds=30)


def test_editing_a_watchlist_whose_names_hold_slashes(api):
    api("POST", "/topics", {"name": "AI/ML", "about": "We sell notebooks."})
    watch = {"topic": "AI/ML", "competitor": "A/B Labs"}
    api("POST", "/watches", watch | {"sources": ["feed:ab.example/rss", "github:ab/ab"], "aliases": ["ABL"]})
    api("DELETE", "/watches", expect=204, **watch, sources="github:ab/ab")
    topic = api("GET", "/topics/AI%2FML")
    assert topic["about"] == "We sell notebooks."
    assert [(s["target"], s["trusted"]) for s in topic["watches"][0]["sources"]] == [
        ("https://ab.example/rss", False)
    ]
    assert (
        api("GET", "/competitors/abl")["name"] == api("GET", "/profiles/A/B Labs")["competitor"] == "A/B Labs"
    )
    api("DELETE", "/topics/AI/ML", expect=204)
    assert api("GET", "/topics")["items"] == []


def test_a_schedule(api):
    api("POST", "/topics", {"name": "chat"})
    api("GET", "/schedules/chat", expect=404)
    assert "for example" in api("PUT", "/schedules/chat", {"recurrence": "often"}, expect=400)["message"]
    kept = api("PUT", "/schedules/chat", {"recurrence": "mon 8am Europe/Berlin", "needs_approval": True})
    assert (kept["recurrence"], kept["needs_approval"]) == ("Mondays 08:00, Europe/Berlin", True)
    assert api("GET", "/schedules")["items"] == [kept] == [api("GET", "/schedules/chat")]
    api("DELETE", "/schedules/chat", expect=204)
    assert api("GET", "/schedules")["items"] == []


def test_a_sources_password_is_in_no_reply(api):
    watch = {
        "topic": "t",
        "competitor": "Acme",
        "sources": ["feed:https://me:sesame@acme.example/rss?key=sesame"],
    }
    replies = [api("POST", "/watches", watch), api("GET", "/topics"), api("GET", "/sources")]
    assert all("acme.example/rss" in str(each) and "sesame" not in str(each) for each in replies)


def test_nor_is_it_in_a_download(api, store):
    store.store_event(
        event(title='Acme ships "Go"', evidence_urls=["https://acme.example/a?id=1&token=sesame"])
    )
    files = [api.get("/export", params={"format": each}).text for each in ("jsonl", "json", "csv")]
    files += [api.get("/battlecards/Acme", params={"format": each}).text for each in ("json", "md", "html")]
    assert all("acme.example/a?id=1" in text and "sesame" not in text for text in files)


def test_a_source_added_here_may_not_be_private(api, httpserver):
    api(
        "POST",
        "/watches",
        {"topic": "t", "competitor": "Acme", "sources": [f"feed:{httpserver.url_for('/rss')}"]},
    )
    job = finished(api, "t")
    assert (job["status"], job["stage"], job["briefing_id"]) == ("failed", "Research", None)
    assert "private address" in api("GET", "/sources", topic="t")["items"][0]["detail"]
    assert not httpserver.log


def test_a_run_from_start_to_audit_trail(api, web, store):
    web.day = dt.date.fromisoformat(DAY)
    web.watch_all(store)
    job = finished(api, TOPIC, as_of=DAY)
    assert job["status"] == "complete"
    briefing = api("GET", f"/briefings/{job['briefing_id']}")
    assert briefing == store.briefings.get(job["briefing_id"]).model_dump(mode="json")
    (heading,) = api("GET", "/briefings", topic=TOPIC)["items"]
    assert (heading["id"], heading["lead"]) == (briefing["id"], briefing["sections"][0]["claims"][0]["text"])
    assert api("GET", "/briefings", as_of="2026-03-05")["total"] == 0
    (run,) = api("GET", "/runs")["items"]
    assert run["briefing_id"] == briefing["id"] and api("GET", f"/runs/{run['id']}")["steps"]
    assert api("GET", "/runs", offset=10**9)["items"] == api("GET", "/jobs")["items"] == []


def test_documents_come_in_every_format(api, briefing):
    for path in (f"/briefings/{briefing.id}", "/battlecards/Acme"):
        md, html, pdf = (api.get(path, params={"format": each}) for each in ("md", "html", "pdf"))
        assert md.text.startswith("# ") and "Threads" in md.text
        assert html.headers["content-type"].startswith("text/html") and "Threads" in html.text
        assert pdf.content.startswith(b"%PDF") and pdf.headers["content-disposition"].endswith('.pdf"')


def test_what_memory_says_of_a_competitor(api, briefing, store):
    assert [each["competitor"] for each in api("GET", "/profiles", topic=TOPIC)["items"]] == [
        "Acme",
        "Birchly",
    ]
    assert api("GET", "/profiles/acme") == store.get_profile("Acme").model_dump(mode="json")
    assert api("GET", "/profiles/Acme", as_of="2026-03-01")["total_events"] == 0
    assert api("GET", "/strategies/Acme") == store.get_strategy("Acme").model_dump(mode="json")
    assert [plan["name"] for plan in api("GET", "/pricing/Acme")["items"][0]["plans"]] == ["Team", "Business"]


def test_battlecard_notes(api, store):
    store.store_event(event())
    note = api("POST", "/notes", {"competitor": "Acme", "kind": "objection", "text": "They are cheaper"})
    path = f"/notes/{note['id']}"
    api("PATCH", path, {"answer": "Not with support"})
    api("POST", f"{path}/check")
    assert api("GET", "/battlecards/Acme")["notes"][0]["answer"] == "Not with support"
    api("DELETE", path, expect=204)
    assert api("GET", "/battlecards/Acme")["notes"] == []
    assert [each["action"] for each in api("GET", path)["items"]] == ["added", "edited", "checked", "removed"]


def test_a_prediction_is_made_settled_and_scored(api, store):
    claim = {
        "competitor": "acme",
        "event_type": "funding",
        "statement": "Acme will raise",
        "probability": 0.8,
    }
    claim |= {"deadline": "2026-06-30", "event_ids": [store.store_event(event()).id]}
    made = api("POST", "/predictions", claim, as_of="2026-03-10")
    api("POST", "/predictions", claim | {"event_ids": ["nothing"]}, expect=400, as_of="2026-03-10")
    api("POST", f"/predictions/{made['id']}/settle", {"status": "confirmed"}, as_of="2026-04-01")
    assert api("GET", "/predictions", status="confirmed")["items"][0]["id"] == made["id"]
    assert api("GET", "/track-record")["brier"] == pytest.approx(0.04)
    assert api("GET", "/track-record", as_of="2026-03-31")["pending"] == 1


def test_review_approval_and_delivery(api, briefing, store, httpserver):
    httpserver.expect_request("/hook").respond_with_data("ok")
    delivery.add_channel(store, "hook", f"json://127.0.0.1:{httpserver.port}/hook", Settings(), trusted=True)
    delivery.after_run(store, briefing, hold=True)
    assert api("GET", "/reviews")["items"][0]["briefing"]["id"] == briefing.id
    path, by = f"/briefings/{briefing.id}", {"author": "Dana"}
    launch, funding = (store.get_history(name)[0].id for name in ("Acme", "Birchly"))
    assert api("GET", f"{path}/review")["claims"][briefing.claims[0].key]["text"] == briefing.claims[0].text

    mistake = api("POST", f"{path}/dismiss", by | {"item": funding})
    api("DELETE", f"/edits/{mistake['id']}", expect=204)
    api("POST", f"{path}/dismiss", by | {"item": launch})
    api("POST", f"{path}/correct", by | {"event_id": funding, "changes": {"amount": 25e6}})
    api("POST", f"{path}/notes", by | {"text": "Watch their hiring."})
    second = api("POST", f"{path}/reissue")
    assert (second["edition"], second["new_event_ids"]) == (2, [funding])
    assert second["id"] in api("POST", f"{path}/approve", by, expect=409)["message"]
    assert not httpserver.log

    api("POST", f"/briefings/{second['id']}/approve", by)
    ((request, _),) = httpserver.log
    assert "$25M" in request.json["message"]
    assert [each["status"] for each in api("GET", "/deliveries")["items"]] == ["sent"]
    api("POST", "/channels/hook/test", expect=204)
    assert len(httpserver.log) == 2


def test_channels_keep_their_addresses_to_themselves(api):
    channel = {"name": "sales", "url": "jsons://hooks.example/sesame"}
    replies = [
        api("POST", "/channels", channel),
        api("POST", "/channels", channel, expect=409),
        api("POST", "/channels", channel | {"url": channel["url"] * 999}, expect=422),
        api("GET", "/channels"),
    ]
    assert "sesame" not in str(replies) and replies[-1]["items"][0]["trusted"] is False
    rule = api("POST", "/alerts", {"channel": "sales", "event_types": ["funding"], "min_impact": 7})
    assert api("GET", "/alerts")["items"] == [rule]
    api("DELETE", f"/alerts/{rule['id']}", expect=204)
    api("DELETE", "/channels/sales", expect=204)
    assert api("GET", "/channels")["total"] == api("GET", "/alerts")["total"] == 0


def test_a_channel_added_here_may_not_be_private(api, httpserver):
    channel = {"name": "hook", "url": f"json://127.0.0.1:{httpserver.port}/"}
    assert "private" in api("POST", "/channels", channel, expect=400)["message"]
    api("POST", "/channels", channel | {"trusted": True}, expect=422)
