"""The SDK's own client talks to `rivalog mcp` in another process."""

import datetime as dt
import json
import os
import subprocess
import sys
from contextlib import contextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import ClientSession, StdioServerParameters, stdio_client

from rivalog import HindsightStore
from rivalog.app.battlecards import add_note
from rivalog.mcp.server import MOST_CHARACTERS
from tests.factories import event
from tests.market import TOPIC, Web

SIX = {"store_event", "get_history", "get_profile", "search_memory", "get_strategy", "get_predictions"}


class Client:
    def __init__(self, portal, session):
        self._portal, self._session = portal, session
        self.hello = portal.call(session.initialize)
        self.tools = {tool.name: tool for tool in portal.call(session.list_tools).tools}

    def call(self, tool, /, **arguments):
        result = self._portal.call(self._session.call_tool, tool, arguments)
        assert not result.isError, result.content[0].text
        assert json.loads(result.content[0].text) == result.structuredContent
        assert len(result.content[0].text) <= MOST_CHARACTERS
        return result.structuredContent

    def error(self, tool, /, **arguments):
        result = self._portal.call(self._session.call_tool, tool, arguments)
        assert result.isError
        return result.content[0].text


@contextmanager
def connected(db, *options):
    command = StdioServerParameters(
        command=sys.executable, args=["-m", "rivalog", "mcp", "--db", str(db), *options], env=dict(os.environ)
    )
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(stdio_client(command, sys.__stderr__)) as streams,
        portal.wrap_async_context_manager(ClientSession(*streams)) as session,
    ):
        yield Client(portal, session)


@pytest.fixture(scope="module")
def web():
    with Web("Acme") as server:
        server.post("Acme", "2026-03-03", "Introducing Threads", "Today we are launching Threads for teams.")
        yield server


@pytest.fixture(scope="module")
def memory(tmp_path_factory, web):
    with HindsightStore(tmp_path_factory.mktemp("mcp") / "store.db") as store:
        web.brief(store, "2026-03-06")
        cut = {"direction": "down", "amount": 8, "previous_amount": 12, "currency": "USD"}
        store.store_event(
            event("Birchly cuts its Team plan to $8", "pricing_change", competitor="Birchly", **cut)
        )
        add_note(store, "Birchly", "win", "We export to every format")
        yield store


@pytest.fixture(scope="module")
def client(memory):
    with connected(memory.database.label) as opened:
        yield opened


def test_tools_are_named_described_and_typed(client):
    assert client.hello.serverInfo.name == "rivalog"
    assert SIX | {"ask", "list_briefings", "get_briefing", "run_briefing"} <= set(client.tools)
    assert all(len(tool.description) > 40 for tool in client.tools.values())
    schema = client.tools["store_event"].inputSchema
    assert schema["required"] == ["competitor", "event_type", "date", "title"]
    assert "pricing_change" in schema["properties"]["event_type"]["enum"]
    assert "$ref" not in json.dumps([tool.inputSchema for tool in client.tools.values()])


def test_what_an_agent_stores_is_in_the_library_and_counts_once(client, memory):
    move = {"competitor": "Cedar", "event_type": "funding", "date": "2026-02-10", "amount": 2e7}
    move |= {"title": "Cedar raises a $20M Series A", "currency": "USD"}
    first = client.call("store_event", **move, url="https://cedar.example/a", quote="We raised $20M.")
    again = client.call("store_event", **move, url="https://paper.example/b")
    assert (first["stored"], again["stored"]) == ("new event", "evidence for an existing event")
    (kept,) = memory.get_history("Cedar")
    assert kept.evidence_urls == ["https://cedar.example/a", "https://paper.example/b"]
    assert client.call("get_event", event_id=kept.id)["evidence"][0]["quote"] == "We raised $20M."
    assert client.call("get_profile", competitor="cedar")["confidence_score"] == 0.37
    assert client.call("get_history", competitor="Cedar", as_of="2026-02-09")["total"] == 0


def test_reading_memory(client, memory):
    (cut,) = memory.get_history("Birchly")
    assert [e["id"] for e in client.call("get_history", event_type="Pricing change")["events"]] == [cut.id]
    assert client.call("search_memory", query="cheaper", competitor=None)["events"][0]["id"] == cut.id
    assert (
        client.call("get_strategy", competitor="Birchly")["summary"] == memory.get_strategy("Birchly").summary
    )
    assert client.call("get_predictions", competitor="Birchly") == {"total": 0, "predictions": []}
    answer = client.call("ask", question="Who cut prices?")
    assert answer["exact"] and "Birchly" in answer["answer"] and answer["events"][0]["id"] == cut.id
    (cell,) = client.call("get_matrix", topic=TOPIC, capabilities=["audit log"])["cells"]
    assert (cell["competitor"], cell["state"], cell["passages"]) == ("Acme", "unknown", [])
    assert "the period in review" in client.call("get_report", topic=TOPIC)["markdown"]
    assert "Not known" in client.call("get_dossier", competitor="Birchly", kind="leader")["notices"][-1]
    assert client.call("list_competitors")["topics"][0] == {"name": TOPIC, "competitors": ["Acme"]}
    card = client.call("get_battlecard", competitor="Birchly")
    assert card["notes"][0]["text"] == "We export to every format"
    assert card["price_moves"][0]["event_ids"] == [cut.id]


def test_running_and_reading_a_briefing(client, web):
    web.post("Acme", "2026-03-10", "Introducing Huddles", "Today we are launching Huddles for teams.")
    web.day = dt.date(2026, 3, 13)
    reply = client.call("run_briefing", topic=TOPIC, as_of="2026-03-13", discover=False, wait_seconds=0)
    if reply["status"] == "running":
        reply = client.call("run_briefing", topic=TOPIC, job_id=reply["job_id"])
    assert reply["status"] == "complete" and "Huddles" in reply["markdown"]
    latest, earlier = client.call("list_briefings", topic=TOPIC)["briefings"]
    assert latest["id"] == reply["id"] == client.call("get_briefing", topic=TOPIC)["id"]
    assert "Threads" in client.call("get_briefing", briefing_id=earlier["id"])["markdown"]


def test_a_site_that_an_agent_names_may_not_be_private(client, httpserver):
    problem = client.error(
        "run_briefing", topic="intranet", competitors=[httpserver.url_for("/")], discover=False
    )
    assert "private address" in problem
    assert not httpserver.log


@pytest.mark.parametrize(
    ("tool", "arguments", "hint"),
    [
        ("get_profile", {"competitor": "Birchley"}, "Did you mean Birchly?"),
        ("get_profile", {}, "competitor: Field required"),
        ("get_history", {"event_type": "pricing"}, "pricing_change"),
        ("get_history", {"competitors": "Acme"}, "Did you mean competitor?"),
        ("get_history", {"since": "last week"}, "YYYY-MM-DD"),
        ("get_event", {"event_id": "nothing"}, "get_history lists the ids"),
        ("get_briefing", {}, "Give a briefing_id or a topic"),
        ("get_briefing", {"topic": TOPIC, "part": 9}, "no part 9"),
        ("get_briefing", {"topic": TOPIC, "as_of": "2020-01-01"}, "Run one first"),
        ("get_histroy", {}, "Did you mean get_history"),
    ],
)
def test_errors_say_what_to_do(client, tool, arguments, hint):
    assert hint in client.error(tool, **arguments)


def test_a_long_reply_is_cut_and_says_so(client, memory):
    long = [
        event(
            f"Release {n}: " + "much " * 60, competitor="Dune", evidence_urls=[f"https://d.example/{n:0280}"]
        )
        for n in range(120)
    ]
    memory.store_events(long, merge=False)
    reply = client.call("get_history", competitor="Dune", limit=5_000)
    assert reply["total"] == 120 and 30 < len(reply["events"]) < 100
    assert f"events to {len(reply['events'])}" in reply["cut"]


def test_read_only_has_no_writing_tool(client, memory):
    with connected(memory.database.label, "--read-only") as reader:
        assert set(client.tools) - set(reader.tools) == {
            "store_event",
            "run_briefing",
            "track_capabilities",
            "overrule_cell",
        }
        assert all(tool.annotations.readOnlyHint for tool in reader.tools.values())
        move = {"competitor": "Elm", "event_type": "funding", "date": "2026-02-10", "title": "Elm raises"}
        assert "read-only" in reader.error("store_event", **move)
        assert reader.call("get_history", competitor="Birchly")["total"] == 1
    assert not memory.get_history("Elm")


def test_nothing_but_protocol_reaches_standard_output(tmp_path):
    noisy = (
        "import os, rivalog.cli, rivalog.app.memory_tools as o;"
        "o.get_history = lambda *a, **k: (print('noise', flush=True), os.write(1, b'noise'), 1 / 0);"
        "rivalog.cli.main()"
    )
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "get_history"}},
    ]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", noisy, "mcp", "--db", tmp_path / "a.db"], **pipes) as server:
        server.stdin.write(b"".join(json.dumps({"jsonrpc": "2.0"} | m).encode() + b"\n" for m in messages))
        server.stdin.flush()
        replies = [json.loads(server.stdout.readline()) for _ in range(2)]
        rest, log = server.communicate()
    assert (rest, server.returncode) == (b"", 0)
    assert replies[1]["result"]["isError"] and "Traceback" not in str(replies)
    assert log.count(b"noise") >= 2 and b"ZeroDivisionError" in log
