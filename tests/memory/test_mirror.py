"""The real client against a scripted Vectorize Hindsight. benchmarks/hindsight.py uses the real server."""

import asyncio
import datetime as dt
import json
import re
import shutil
import socket
import subprocess
import sys
import threading
import traceback

import pytest
from pytest_httpserver import HTTPServer
from typer.testing import CliRunner
from werkzeug import Response

from rivalog import HindsightStore, InputError, RivalogError, Settings, StoreError
from rivalog.app.doctor import check_up
from rivalog.app.questions import ask
from rivalog.app.settings import open_store
from rivalog.memory.mirror import vectorize
from rivalog.memory.mirror.vectorize import VectorizeMirror
from rivalog.pipeline import operations
from tests.factories import event
from tests.memory.helpers import cited, titles

pytest.importorskip("hindsight_client", reason="needs the extra: pip install 'rivalog[hindsight]'")

KEY = "key-that-must-stay-secret"
FELL_BACK = "Search fell back to the store's own indexes."


class Scripted:
    """Keeps the real server's habit of leaving an old date under the same text. Recall offers everything."""

    def __init__(self, url):
        self.url = url
        self.banks = {}
        self.sent = []
        self.recalls = []
        self.keys = set()
        self.strays = []
        self.before = self.after = lambda call: None
        """Either may return a response to give instead."""

    @property
    def documents(self):
        (bank,) = self.banks.values()
        return bank

    def __call__(self, request):
        self.keys.add(request.headers.get("Authorization"))
        bank, _, rest = request.path.removeprefix("/v1/default/banks/").partition("/")
        calls = {"": "create", "memories": "retain", "memories/recall": "recall", "documents": "list"}
        call = calls.get(rest, "delete")
        if refusal := self.before(call):
            return refusal
        if call in ("create", "retain"):
            self.banks.setdefault(bank, {})
        answer = bank in self.banks and getattr(self, call)(bank, request)
        reply = Response(json.dumps(answer or {}), 200 if answer else 404, content_type="application/json")
        return self.after(call) or reply

    def create(self, bank, request):
        traits = {"skepticism": 3, "literalism": 3, "empathy": 3}
        return {"bank_id": bank, "name": bank, "mission": "", "disposition": traits}

    def retain(self, bank, request):
        for item in request.json["items"]:
            old = self.banks[bank].get(item["document_id"])
            kept = {"timestamp": old["timestamp"]} if old and old["content"] == item["content"] else {}
            self.banks[bank][item["document_id"]] = item | kept
            self.sent.append(item["document_id"])
        return {"success": True, "bank_id": bank, "items_count": len(request.json["items"]), "async": False}

    def recall(self, bank, request):
        self.recalls.append(request.json)
        ids = [*self.strays, *self.banks[bank]]
        return {"results": [{"id": each, "text": "Not ours", "document_id": each} for each in ids]}

    def list(self, bank, request):
        limit, offset = int(request.args["limit"]), int(request.args["offset"])
        items = [{"id": key, "document_metadata": item["metadata"]} for key, item in self.banks[bank].items()]
        return {
            "items": items[offset:][: min(limit, 7)],
            "total": len(items),
            "limit": limit,
            "offset": offset,
        }

    def delete(self, bank, request):
        key = request.path.rpartition("/")[2]
        deleted = {"success": True, "message": "", "document_id": key, "memory_units_deleted": 1}
        return self.banks[bank].pop(key, None) and deleted


@pytest.fixture
def server():
    with HTTPServer("127.0.0.1", 0, threaded=True) as http:
        scripted = Scripted(http.url_for("/").rstrip("/"))
        http.expect_request(re.compile(".*")).respond_with_handler(scripted)
        yield scripted
        http.check_handler_errors()


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr(vectorize, "_SYNC_SECONDS", 60)


def mirrored(location, url, seconds=60):
    return HindsightStore(location, mirror=VectorizeMirror(url, api_key=KEY, seconds=seconds))


@pytest.fixture
def store(tmp_path, server):
    with mirrored(tmp_path / "store.db", server.url) as opened:
        yield opened


@pytest.fixture
def any_store(any_location, server):
    with mirrored(any_location, server.url) as opened:
        yield opened


@pytest.fixture
def nowhere():
    """A port of ours on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def search(store, query="Widgets", **filters):
    found = store.search_memory(query, **filters)
    assert store.search_notice is None
    return found


def check_mirror(store):
    return [(each.ok, each.detail) for each in check_up(store, dt.date.today()) if each.name == "hindsight"]


def fill(store, count, competitor="Acme"):
    made = (event(f"{competitor} launches Widgets {n}", competitor=competitor) for n in range(count))
    return {each.id for each in store.store_events(made, merge=False)}


def failing(call, status=500):
    return lambda made: Response(f"Bearer {KEY}", status) if call in (made, "any") else None


def test_an_event_is_sent_once_by_id_with_its_names_unresolved(any_store, server):
    assert search(any_store) == []
    assert server.banks == {}
    deal = any_store.store_event(event("Acme buys Widgets", "acquisition", counterparty="Widgets"))
    assert search(any_store) == [deal]
    item = server.documents[deal.id]
    assert (item["content"], item["timestamp"][:10]) == ("Acme buys Widgets", "2026-03-02")
    assert [each["text"] for each in item["entities"]] == ["Acme", "Widgets"]
    assert item["resolve_entities"] is False
    any_store.store_event(event("Acme buys Widgets", "acquisition", evidence=[cited("second")]))
    later = any_store.store_event(event("Acme raises $5M", "funding"))
    search(any_store)
    assert server.sent == [deal.id, later.id]
    assert server.keys == {f"Bearer {KEY}"}


def test_repairs_follow(any_store, server):
    def copy_of(kept):
        search(any_store)
        return server.documents.get(kept.id)

    first = any_store.store_event(event("Widgets arrive", evidence=[cited("one")]))
    second = any_store.store_event(event("Gadgets go on sale", evidence=[cited("two")]), merge=False)
    assert copy_of(second)
    any_store.correct_event(first.id, date="2026-02-20")
    assert copy_of(first)["timestamp"].startswith("2026-02-20")
    any_store.correct_event(first.id, title="Widgets are here")
    assert copy_of(first)["content"] == "Acme: Widgets are here"
    any_store.merge_events(first.id, second.id)
    assert copy_of(second) is None
    parted = any_store.split_event(first.id, ["https://two.example/story"])
    assert copy_of(parted)["content"] == "Acme: Gadgets go on sale"
    any_store.rename_competitor("Acme", "Zenith")
    assert copy_of(first)["content"] == "Zenith: Widgets are here"
    any_store.retract_event(first.id)
    assert "status:retracted" in copy_of(first)["tags"]
    assert first.id not in [each.id for each in search(any_store)]
    assert search(any_store, include_retracted=True)[0].id == first.id


def test_forget_erases_there_at_once(any_store, server):
    kept, _ = fill(any_store, 2), fill(any_store, 12, "Zorblax")
    search(any_store)
    any_store.forget("Zorblax")
    assert server.documents.keys() == kept


def test_an_erasure_that_failed_is_said_and_made_up(store, server):
    fill(store, 2, "Zorblax")
    search(store)
    server.before = failing("delete")
    with pytest.raises(StoreError, match="not yet from the mirror"):
        store.forget("Zorblax")
    server.before = failing(None)
    search(store)
    assert server.documents == {}


def test_filters_and_as_of_are_ours_whatever_the_server_offers(store, server):
    ours = store.store_event(event("NeuraCode launches Widgets", competitor="NeuraCode"))
    store.store_event(event("NeuroCode launches Widgets", competitor="NeuroCode"))
    late = store.store_event(
        event("Widgets cost more", "pricing_change", "2026-05-01", competitor="NeuraCode")
    )
    server.strays = ["unknown", "\x00"]
    assert search(store, competitor="NeuraCode", event_type="feature_launch") == [ours]
    groups = server.recalls[-1]["tag_groups"]
    assert [group["match"] for group in groups] == ["any_strict"] * 3
    tagged = [key for key, item in server.documents.items() if set(groups[0]["tags"]) & set(item["tags"])]
    assert set(tagged) == {ours.id, late.id}
    assert search(store, since="2026-04-01") == [late]
    store.retract_event(ours.id, as_of="2026-06-01")
    assert search(store, competitor="NeuraCode", as_of="2026-04-01") == [ours]
    assert not server.recalls[-1].get("tag_groups")


def test_the_servers_candidates_count(tmp_path, server, monkeypatch):
    with mirrored(tmp_path / "store.db", server.url) as store:
        kept = store.store_event(event("Acme adds a dark theme"))
        monkeypatch.setattr("rivalog.memory.search.vectors.VectorIndex.nearest", lambda *_, **__: [])
        assert search(store, "night mode") == [kept]
        server.before = failing("recall")
        assert store.search_memory("night mode") == []


def test_each_store_and_each_copy_has_its_own_bank(tmp_path, server):
    def visit(name, competitor):
        with mirrored(tmp_path / name, server.url) as store:
            fill(store, 1, competitor)
            search(store)

    visit("a.db", "Acme")
    visit("b.db", "Globex")
    shutil.copy(tmp_path / "a.db", tmp_path / "copy.db")
    visit("copy.db", "Initech")
    (tmp_path / "a.db").rename(tmp_path / "moved.db")
    visit("moved.db", "Hooli")
    held = [sorted(item["content"].split()[0] for item in bank.values()) for bank in server.banks.values()]
    assert held == [["Acme", "Hooli"], ["Globex"], ["Acme", "Initech"]]


def test_a_search_does_a_bounded_share_and_says_so(store, server, monkeypatch):
    monkeypatch.setattr(vectorize, "_SYNC_SECONDS", 0)
    ids = fill(store, 35)
    for left in (25, 15):
        assert store.search_memory("Widgets")
        assert f"still catching up, with {left} events to go" in store.search_notice
    assert server.recalls == []
    bank = store.mirror.catch_up(store)
    assert list(server.banks) == [bank]
    assert sorted(server.sent) == sorted(ids)
    assert search(store)


def test_forget_succeeds_while_the_mirror_is_catching_up(store, server, monkeypatch):
    fill(store, 15, "Zorblax")
    search(store)
    monkeypatch.setattr(vectorize, "_SYNC_SECONDS", 0)
    fill(store, 25)
    assert store.forget("Zorblax") == 15
    assert not any("Zorblax" in item["content"] for item in server.documents.values())


def test_a_write_whose_answer_was_lost_is_still_corrected_and_erased(any_store, server):
    kept = any_store.store_event(event())
    fill(any_store, 2, "Zorblax")
    server.after = failing("retain")
    any_store.search_memory("Widgets")
    assert len(server.documents) == 3
    server.after = failing(None)
    any_store.correct_event(kept.id, date="2026-02-20")
    any_store.forget("Zorblax")
    assert {key: item["timestamp"][:10] for key, item in server.documents.items()} == {kept.id: "2026-02-20"}


def test_a_correction_made_during_a_write_is_not_lost(any_store, server):
    kept = any_store.store_event(event())

    def correct_once(call):
        if call == "retain" and len(server.sent) == 1:
            any_store.correct_event(kept.id, title="Acme launches Sprockets")

    server.after = correct_once
    search(any_store)
    assert server.documents[kept.id]["content"] == "Acme launches Sprockets"


def test_a_bank_that_has_drifted_is_mended(any_store, server):
    ids = fill(any_store, 9)
    search(any_store)
    server.banks.clear()
    search(any_store)
    assert server.documents.keys() == ids
    server.documents["landed-late"] = server.documents[min(ids)]
    search(any_store)
    assert server.documents.keys() == ids
    server.documents[min(ids)] |= {"metadata": {"digest": "other"}, "content": "Stale"}
    server.sent.clear()
    assert [ok for ok, _ in check_mirror(any_store)] == [True]
    assert server.sent == [min(ids)]
    assert "Widgets" in server.documents[min(ids)]["content"]


def test_two_processes_send_each_event_once(any_store, any_location, server):
    ids = fill(any_store, 40)
    script = (
        "import sys; from rivalog import HindsightStore;"
        "from rivalog.memory.mirror.vectorize import VectorizeMirror; import hindsight_client;"
        "store = HindsightStore(sys.argv[1]); print(flush=True); input();"
        "VectorizeMirror(sys.argv[2]).catch_up(store)"
    )
    command = [sys.executable, "-c", script, any_location, server.url]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        other.stdin.write(b"\n")
        other.stdin.flush()
        any_store.mirror.catch_up(any_store)
    assert other.returncode == 0
    assert sorted(server.sent) == sorted(ids)
    assert len(server.banks) == 1


def test_search_works_inside_a_running_loop(store, server):
    async def in_a_loop():
        return search(store)

    kept = store.store_event(event())
    assert asyncio.run(in_a_loop()) == [kept]
    assert len(server.recalls) == 1


@pytest.mark.parametrize(
    ("script", "said"),
    [
        (failing("any", 401), "RIVALOG_HINDSIGHT_KEY"),
        (failing("create", 403), "RIVALOG_HINDSIGHT_KEY"),
        (failing("any", 404), "HTTP 404"),
        (failing("retain"), "HTTP 500"),
        (failing("recall", 503), "HTTP 503"),
        (failing("any", 200), "Check its address"),
    ],
)
def test_a_failure_falls_back_and_never_shows_the_key(store, server, script, said):
    kept = store.store_event(event())
    server.before = script
    assert store.search_memory("Widgets") == [kept]
    assert said in store.search_notice
    assert store.search_notice.endswith(FELL_BACK)
    assert KEY not in store.search_notice
    server.before = failing(None)
    assert search(store) == [kept]


def test_a_traceback_does_not_show_the_key(store, server):
    server.before = failing("any")
    with pytest.raises(RivalogError) as caught:
        store.mirror.catch_up(store)
    assert KEY not in "".join(traceback.format_exception(caught.value)) + repr(vars(store.mirror))
    assert list(check_mirror(store)) == [(False, str(caught.value))]


def test_a_server_that_hangs_is_given_up(tmp_path, server):
    released = threading.Event()
    server.before = lambda call: released.wait(60) and None
    with mirrored(tmp_path / "store.db", server.url, seconds=0.2) as store:
        store.store_event(event())
        found = store.search_memory("Widgets")
        released.set()
        assert titles(found) == ["Acme launches Widgets"]
        assert "did not answer in 0.2 s" in store.search_notice


def test_without_the_extra_search_says_what_to_install(store, monkeypatch):
    monkeypatch.setitem(sys.modules, "hindsight_client", None)
    kept = store.store_event(event())
    assert store.search_memory("Widgets") == [kept]
    assert "pip install 'rivalog[hindsight]'" in store.search_notice


@pytest.mark.parametrize(
    "url",
    ["localhost:8888", "http://", "http://[", f"http://me:{KEY}@localhost", f"http://localhost?k={KEY}"],
)
def test_a_bad_address_is_refused_without_being_repeated(url):
    with pytest.raises(InputError, match="RIVALOG_HINDSIGHT_URL") as caught:
        VectorizeMirror(url)
    assert KEY not in str(caught.value)


def test_settings_switch_it_on(tmp_path, server):
    with open_store(str(tmp_path / "store.db"), Settings()) as store:
        assert list(check_mirror(store)) == []
    settings = Settings(hindsight_url=server.url, hindsight_key=KEY, hindsight_seconds=60)
    with open_store(str(tmp_path / "store.db"), settings) as store:
        kept = store.store_event(event())
        assert search(store) == [kept]
    assert server.keys == {f"Bearer {KEY}"}


def test_people_and_agents_are_told_when_it_is_down(tmp_path, nowhere):
    from rivalog.cli import app

    path = str(tmp_path / "store.db")
    with mirrored(path, nowhere) as store:
        store.store_event(event())
        assert "cannot be reached" in operations.search_memory(store, "Widgets")["note"]
        for question in ("robots", "Which launches were about robots?"):
            assert FELL_BACK in ask(store, question).answer
        assert FELL_BACK not in ask(store, "How many launches were there?").answer
    arguments = ["search", "Widgets", "--json", "--db", path]
    result = CliRunner().invoke(app, arguments, env={"RIVALOG_HINDSIGHT_URL": nowhere})
    assert len(json.loads(result.stdout)) == 1
    assert FELL_BACK in " ".join(result.stderr.split())
