from rivalog.sources.registry import BUILT_IN, Registration
from tests.sources.discovery.pages import links, page
from tests.sources.discovery.test_site import found


def test_a_kind_that_registers_its_links_is_found_under_the_companys_name(web, monkeypatch):
    monkeypatch.setitem(BUILT_IN, "notices", Registration("Notices", links=r"//notices\.example/(\w+)"))
    web["/"] = page("Acme", links(Theirs="https://notices.example/bolt", Ours="https://notices.example/Acme"))
    assert found(web) == ["notices:acme"]
