"""What the fetcher owes to outside services: large replies, their quotas, and private certificates."""

import json
import ssl
import sys
import time

import pytest
import trustme

from rivalog.domain.errors import SourceError
from rivalog.sources.edgar import api as edgar
from rivalog.sources.fetch import Fetcher, transport
from rivalog.sources.kinds import github
from rivalog.sources.kinds.ashby import ASHBY
from rivalog.sources.settings import SourceSettings
from tests.sources.fetching.web import Site, Watcher, reply


def test_a_board_of_14_mb_is_read_and_a_refusal_names_the_setting(site):
    jobs = [{"id": n, "title": "Engineer", "descriptionHtml": "x" * 20_000} for n in range(700)]
    site["/jobs"] = json.dumps({"jobs": jobs})
    assert Watcher(ASHBY, site, "/jobs").read().detail == "700 open roles"
    with pytest.raises(SourceError, match="RIVALOG_MAX_BYTES"):
        Watcher(ASHBY, site, "/jobs", max_bytes=1_000_000).read()


@pytest.mark.parametrize(
    ("get", "quota"),
    [
        (github.get, {"x_ratelimit_remaining": 0, "x_ratelimit_reset": int(time.time()) + 86_400}),
        (edgar.get, {}),
    ],
    ids=["GitHub", "EDGAR"],
)
def test_a_service_that_throttles_with_403_is_not_asked_again(site, fetcher, get, quota):
    site["/api"] = reply(status=403, **quota)
    for _ in range(3):
        with pytest.raises(SourceError, match=r"rate limit|too many requests"):
            get(fetcher, f"{site.url}/api")
    assert len(site.asked("/api")) == 1


def test_a_403_from_github_with_quota_left_is_not_blamed_on_the_limit(site, fetcher):
    site["/api"] = reply(status=403, x_ratelimit_remaining=4000)
    with pytest.raises(SourceError, match="token may not read"):
        github.get(fetcher, f"{site.url}/api")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems keep their store elsewhere")
@pytest.mark.parametrize("is_installed", [True, False])
def test_an_authority_in_the_systems_store_is_trusted(tmp_path, monkeypatch, is_installed):
    authority, serving = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(serving)
    (authority if is_installed else trustme.CA()).cert_pem.write_to_path(tmp_path / "store.pem")
    # Where OpenSSL finds the system's store on Linux.
    monkeypatch.setattr(
        ssl.SSLContext,
        "set_default_verify_paths",
        lambda self: self.load_verify_locations(tmp_path / "store.pem"),
    )
    monkeypatch.setattr(transport, "_tls", transport._tls.__wrapped__)
    site = Site()
    site.socket, site["/"] = serving.wrap_socket(site.socket, server_side=True), "Hello"
    url = site.url.replace("http", "https")
    with site, Fetcher(SourceSettings(), [url]) as fetcher:
        if is_installed:
            assert fetcher.get(url).text == "Hello"
        else:
            with pytest.raises(SourceError, match="certificate"):
                fetcher.get(url)
