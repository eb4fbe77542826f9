"""Secrets are planted in every kind of source and channel, and every output is searched for them."""

import base64
import datetime as dt
import io
import logging
import os
import stat
from zipfile import ZipFile

import pytest
from fastapi.testclient import TestClient
from pypdf import PdfReader
from sqlalchemy import select

from rivalog import HindsightStore, Settings
from rivalog.app.doctor import check_up
from rivalog.app.watchlists import SOURCE_KINDS
from rivalog.memory.schema import metadata
from rivalog.web.server import create_app
from tests.mcp.test_server import connected
from tests.memory.frozen import thaw
from tests.sources.fetching.web import Site, article, item, reply, rss

PASSWORD, KEY, SIGNATURE = SECRETS = "Planted-pw-1", "Planted-key-2", "Planted3f9c2a1b7d81d0e6"
QUERY = f"api_key={KEY}&s={SIGNATURE}"
TOPIC = "tools"


def whole_address(site, path):
    return f"{site.url.replace('//', f'//bob:{PASSWORD}@')}{path}?{QUERY}"


def locked(body):
    def answer(request):
        login = base64.b64encode(f"bob:{PASSWORD}".encode()).decode()
        is_let_in = request.headers["Authorization"] == f"Basic {login}" and QUERY in request.path
        reply(body, 200 if is_let_in else 401, content_type="text/html")(request)

    return answer


def publish(site, price, notice_days, day):
    """Like real private feeds, these repeat the key in their own links."""
    plans = "".join(
        f"<div><h3>{name}</h3><p>${cost} per user per month</p></div>"
        for name, cost in (("Team", price), ("Business", 50))
    )
    terms = f"Customers may cancel the service at any time by giving us {notice_days} days of written notice."
    title, post = f"Acme raises ${price}M Series {'A' if price < 12 else 'B'}", f"/post{price}"
    site.date = f"{dt.date.fromisoformat(day):%a, %d %b %Y} 12:00:00 GMT"
    site["/pricing"] = locked(f"<html><title>Pricing</title><body><h1>Pricing</h1>{plans}</body></html>")
    site["/page"] = locked(article("Terms", terms, "These terms bind every customer of the service."))
    site["/feed"] = site["/news"] = locked(rss(item(title, f"{site.url}{post}?{QUERY}", day)))
    site[post] = locked(article(title, f"We have raised ${price}M. Your key is {KEY}.", day=day))


def text_of(content):
    if content.startswith(b"PK"):
        with ZipFile(io.BytesIO(content)) as archive:
            return " ".join(archive.read(name).decode(errors="replace") for name in archive.namelist())
    if not content.startswith(b"%PDF"):
        return content.decode(errors="replace")
    pages = PdfReader(io.BytesIO(content)).pages
    links = [str(link.get_object()) for page in pages for link in page.get("/Annots", [])]
    return " ".join([*(page.extract_text() for page in pages), *links])


def stored_outside_the_secret_columns(store):
    """All that a prompt, or any output yet to be written, could be made from."""
    with store.database.reading() as connection:
        for table in metadata.tables.values():
            columns = [each for each in table.c if str(each) not in ("sources.secret", "channels.url")]
            yield table.name, repr(connection.execute(select(*columns)).all())


def served(store):
    app = create_app(store, Settings())
    briefing, event = store.briefings.all(store.clock())[1], store.get_history()[0]
    ids = {"briefing_id": briefing.id, "id": briefing.id, "event_id": event.id, "competitor": "Acme"}
    paths = [path for path, methods in app.openapi()["paths"].items() if "get" in methods]
    paths += [route.path for route in app.routes if "GET" in getattr(route, "methods", ())]
    with TestClient(app, base_url="http://127.0.0.1") as client:
        for path in paths:
            for name, value in (ids | {"topic": TOPIC}).items():
                path = path.replace(f"{{{name}}}", value)
            query = None if path.startswith("/api") else {"name": "Acme", "id": event.id}
            yield path, client.get(path, params=query).text


def test_no_output_holds_a_secret(rivalog, tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    shown = []

    def run(*arguments):
        result = rivalog(*arguments)
        shown.append((arguments[0], result.out + result.err))
        return result

    with Site() as site:
        for kind in SOURCE_KINDS:
            run("watch", TOPIC, "Acme", "--source", f"{kind}:{whole_address(site, f'/{kind}')}")
        for mistyped in (f"fed:{whole_address(site, '/')}", f"feed:ftp://bob:{PASSWORD}@x/?{QUERY}"):
            assert run("watch", TOPIC, "Acme", "--source", mistyped).status == 2
        [watched] = run("watch", "--json").json[0]["watches"]
        assert all(source["target"].startswith(site.url) for source in watched["sources"])
        site[f"/hook/{KEY}"] = ""
        for name, path in (("works", "hook"), ("fails", "gone")):
            run("channels", "add", name, whole_address(site, f"/{path}/{KEY}").replace("http", "json"))
        for price, notice_days, day in ((10, 30, "2026-03-02"), (12, 90, "2026-03-09")):
            publish(site, price, notice_days, day)
            run("brief", TOPIC, "--no-discover", "--as-of", day)
        kinds = {each["event_type"] for each in run("history", "--json").json}
        assert kinds == {"funding", "pricing_change", "market_signal"}
        assert "We have raised" in run("history", "--json").out  # so the linked post let us in too
        run("send", TOPIC)
        run("add", whole_address(site, "/post12"))
        run("add", whole_address(site, "/gone"))
        del site.pages["/page"], site.pages["/pricing"]
        run("brief", TOPIC, "--no-discover", "--as-of", "2026-03-16")
        messages = [request.body.decode() for request in site.requests if request.command == "POST"]

    for ending in ("md", "html", "json", "pdf"):
        run("show", TOPIC, "--as-of", "2026-03-09", "--output", f"out-changed.{ending}")
        run("show", TOPIC, "--output", f"out-failed.{ending}")
        run("battlecard", "--output", f"out-card.{ending}")
    for name in ("events.csv", "events.jsonl"):
        run("export", f"out-{name}")
    for name in ("list.csv", "list.opml"):
        run("watch", TOPIC, "--export", f"out-{name}")
    for ending in ("xlsx", "csv", "json"):
        run("matrix", TOPIC, "--capability", "cancel the service", "--output", f"out-matrix.{ending}")
    for ending in ("pptx", "docx", "html"):
        run("report", TOPIC, "--until", "2026-03-16", "--output", f"out-report.{ending}")
    for command in (["dossier", "Acme"], ["promises"], ["ask", "What does Acme say about its key?"]):
        assert run(*command).status == run(*command, "--json").status == 0
    for command in (["sources"], ["runs"], ["deliveries"], ["doctor"], ["channels", "list"]):
        run(*command), run(*command, "--json")
    run("feed"), run("channels", "test", "fails")
    files = [(path.name, text_of(path.read_bytes())) for path in tmp_path.glob("out-*")]
    assert len(files) == 22 and len(messages) >= 2
    with HindsightStore(tmp_path / "cli.db") as store:
        shown += [
            *served(store),
            *stored_outside_the_secret_columns(store),
            ("repr", repr(store.watchlists.all())),
        ]
    with connected(tmp_path / "cli.db") as mcp:
        about = {"competitor": "Acme", "topic": TOPIC, "query": "price", "question": "What did Acme do?"}
        for name, tool in mcp.tools.items():
            given = {each: about[each] for each in tool.inputSchema["properties"] if each in about}
            if tool.annotations.readOnlyHint and set(tool.inputSchema.get("required", [])) <= set(given):
                shown.append((name, repr(mcp.call(name, **given))))

    everything = [*shown, *files, ("messages", repr(messages)), ("log", caplog.text)]
    assert {place for place, text in everything if any(secret in text for secret in SECRETS)} == set()
    assert f"{site.url}/pricing" in dict(files)["out-changed.pdf"]


@pytest.mark.parametrize(
    "login", ["bob:Planted#1", "bob:Planted/1", "bob:Planted?1", "bob:Planted 1", "b@b:Planted@1"]
)
def test_a_password_typed_without_escapes_is_not_shown(rivalog, login):
    results = [
        rivalog("watch", TOPIC, "Acme", "--source", f"feed:http://{login}@127.0.0.1/feed"),
        rivalog("watch", TOPIC, f"http://{login}@127.0.0.1/"),
        rivalog("watch", "--json"),
    ]
    assert "planted" not in "".join(each.out + each.err for each in results).lower()


def test_what_a_released_store_holds_is_cleaned_and_still_fetched(any_location):
    whole = f"https://bob:{PASSWORD}@acme.example/feed?{QUERY}"

    def planted(sql):
        assert "https://acme.example/feed" in sql and "https://wire.example/" in sql
        sql = sql.replace("https://acme.example/feed", whole)
        return sql.replace("https://wire.example/", f"https://bob:{PASSWORD}@wire.example/")

    thaw("0001", any_location, planted)
    with HindsightStore(any_location) as store:
        [source] = store.watchlists.get("widgets").watches[0].sources
        assert (source.target, source.as_fetched()) == ("https://acme.example/feed", whole)
        assert [name for name, rows in stored_outside_the_secret_columns(store) if "Planted" in rows] == []
        assert not [check for check in check_up(store, dt.date.today()) if "rebuilt" in check.detail]


@pytest.fixture
def lax_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def modes(folder):
    return {stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())}


def test_a_new_store_its_side_files_and_its_folder_are_private(rivalog, tmp_path, lax_umask):
    with HindsightStore(path := tmp_path / "new" / "store.db"):
        rivalog("brief", TOPIC, "Acme", "--no-discover", "--db", path)
        assert len(list(path.parent.iterdir())) >= 3
        assert modes(path.parent) == {0o700, 0o600}


def test_the_default_store_of_a_release_is_tightened(rivalog, tmp_path, monkeypatch, lax_umask):
    monkeypatch.delenv("RIVALOG_DB")
    monkeypatch.setattr("rivalog.app.settings.user_data_dir", lambda *_, **__: tmp_path / "data")
    (tmp_path / "data").mkdir()
    thaw("0001", str(tmp_path / "data" / "rivalog.db"))
    assert "team" in rivalog("channels", "list").out
    assert modes(tmp_path / "data") == {0o700, 0o600}


@pytest.mark.parametrize("name", ["cli.db", "cli.db-wal", "link.csv", "link.html", "other.db"])
def test_no_command_writes_over_a_store(rivalog, tmp_path, name):
    thaw("0001", str(tmp_path / "cli.db"))
    thaw("0001", str(tmp_path / "other.db"))
    for link in ("link.csv", "link.html"):
        (tmp_path / link).symlink_to("cli.db")
    for command in (
        ["feed", "--output"],
        ["show", "widgets", "--output"],
        ["battlecard", "--output"],
        ["brief", TOPIC, "Acme", "--no-discover", "--output"],
        ["watch", "widgets", "--export"],
        ["export"],
        ["backup"],
        ["matrix", "widgets", "--capability", "sso", "--output"],
        ["report", "widgets", "--output"],
    ):
        assert rivalog(*command, name).status == 2, command
    assert rivalog("history", "--json").json == rivalog("history", "--json", "--db", "other.db").json != []
