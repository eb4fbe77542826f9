"""The source in docs/architecture.md, installed as someone else's package."""

import pytest

from rivalog import run_briefing, watch
from rivalog.sources import kind
from tests.test_docs import MANUAL, blocks


@pytest.fixture
def notices_plugin(tmp_path, monkeypatch):
    (tmp_path / "my_notices.py").write_text(blocks(MANUAL["docs/architecture.md"], "python")[0])
    (info := tmp_path / "my_notices-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: my-notices\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[rivalog.sources]\nnotices = my_notices:NOTICES\n")
    monkeypatch.syspath_prepend(tmp_path)
    kind.source_kind.cache_clear()
    yield
    kind.source_kind.cache_clear()


def test_another_package_adds_a_kind_of_source(notices_plugin, httpserver, store):
    notice = {"id": 1, "title": "Acme raises $12M Series A", "day": "2026-03-04"}
    httpserver.expect_request("/robots.txt").respond_with_data("")
    httpserver.expect_request("/acme").respond_with_json([notice])
    httpserver.expect_request("/birchly").respond_with_json({"error": "gone"})
    for name in ("Acme", "Birchly"):
        watch("widgets", name, store=store, sources=[f"notices:{httpserver.url_for(name.lower())}"])

    briefing = run_briefing("widgets", store=store, as_of="2026-03-06", discover=False)

    assert briefing.claims[0].text == "Acme raised $12M in a Series A (4 March)."
    assert any("did not send a list of notices" in notice for notice in briefing.notices)
