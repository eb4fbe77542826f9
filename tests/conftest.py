import ipaddress
import os
import shutil
import socket

import pytest
from hypothesis import settings

from rivalog import HindsightStore, Settings
from rivalog.language.encoder import Encoder, shared_encoder
from rivalog.language.reranker import shared_reranker
from rivalog.sources.fetch.browser import find_browser
from tests.databases import PostgresServer

pytest_plugins = ["pytester", "tests.missing_parts"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def encoder():
    """The real encoder, downloaded with the reranker on the first run."""
    for model in (shared_reranker(), real := shared_encoder()):
        if not model.available:
            pytest.fail(f"The tests need a model, but {model.problem}. Run them once with a network.")
    return real


@pytest.fixture
def no_encoder():
    return Encoder("off")


@pytest.fixture(scope="session")
def empty_file(tmp_path_factory):
    """To copy, which is quicker than running the migrations for each test."""
    HindsightStore(path := tmp_path_factory.mktemp("empty") / "empty.db").close()
    return path


@pytest.fixture
def store(empty_file, tmp_path):
    """An empty store on SQLite."""
    with HindsightStore(shutil.copy(empty_file, tmp_path / "store.db")) as opened:
        yield opened


@pytest.fixture(scope="session")
def postgres_server():
    if not (url := os.environ.get("RIVALOG_TEST_POSTGRES")):
        pytest.skip("no PostgreSQL with pgvector")
    with PostgresServer(url) as server:
        yield server


@pytest.fixture
def postgres_location(postgres_server):
    """The URL of a new, empty PostgreSQL database."""
    with postgres_server.database() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgresql"])
def any_location(request, tmp_path):
    """Where no store is yet, on each backend in turn. For a test that opens one anyway, an empty one is."""
    is_opened = not {"store", "any_store"}.isdisjoint(request.fixturenames)
    if request.param == "sqlite":
        if is_opened:
            shutil.copy(request.getfixturevalue("empty_file"), tmp_path / "any.db")
        yield str(tmp_path / "any.db")
    elif is_opened:
        with request.getfixturevalue("postgres_server").database(
            request.getfixturevalue("empty_database")
        ) as url:
            yield url
    else:
        yield request.getfixturevalue("postgres_location")


@pytest.fixture(scope="session")
def empty_database(postgres_server):
    with postgres_server.database() as url:
        HindsightStore(url).close()
        yield url


@pytest.fixture
def any_store(any_location):
    """An empty store, on each backend in turn."""
    with HindsightStore(any_location) as opened:
        yield opened


@pytest.fixture(scope="session")
def chromium():
    """The browser's path."""
    return find_browser(Settings()) or pytest.skip("no Chromium on PATH or at RIVALOG_BROWSER_PATH")


@pytest.fixture(scope="session")
def httpserver_listen_address():
    return "127.0.0.1", 0


@pytest.fixture(autouse=True)
def loopback_only(encoder, monkeypatch):
    """Fail a test that looks up or connects to anything but this machine."""
    look_up, connect = socket.getaddrinfo, socket.socket.connect
    strays = []

    def require_loopback(host):
        try:
            local = host in (None, "localhost") or ipaddress.ip_address(host).is_loopback
        except ValueError:
            local = False
        if not local:
            strays.append(host)
            raise OSError(f"tests stay on loopback, not {host}")

    def guarded_look_up(host, *args, **kwargs):
        require_loopback(host)
        return look_up(host, *args, **kwargs)

    def guarded_connect(self, address):
        if isinstance(address, tuple):
            require_loopback(address[0])
        return connect(self, address)

    monkeypatch.setattr(socket, "getaddrinfo", guarded_look_up)
    monkeypatch.setattr(socket.socket, "connect", guarded_connect)
    yield
    assert not strays, f"the test tried to reach {strays}"
