"""Real servers on loopback: mail with TLS and a login, a webhook with its own certificate, and slow ones."""

import datetime as dt
import subprocess
import sys
import threading
import time

import pytest

from rivalog import HindsightStore, RivalogError, Settings
from rivalog.app import delivery
from tests.delivery.week import brief, supply
from tests.sources.fetching.web import Site, hang, in_turn, reply

LATER = dt.datetime.now(dt.UTC) + dt.timedelta(days=2)


@pytest.fixture
def store(tmp_path):
    with HindsightStore(tmp_path / "store.db", encoder="off") as opened:
        yield opened


def queue_for(store, url, settings):
    delivery.add_channel(store, "team", url, settings, trusted=True)
    supply(store)
    delivery.after_run(store, brief(store), hold=False)


@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
def test_an_e_mail_address_is_a_channel(store, mail_server, own_tls, scheme):
    context, trust = own_tls
    starttls = {"tls_context": context, "require_starttls": True, "auth_required": True}
    box = mail_server(**starttls if scheme == "smtp" else {"ssl_context": context, "auth_require_tls": False})

    def signed_in(password):
        return Settings(mail_server=f"{scheme}://intel%40firm.example:{password}@127.0.0.1:{box.port}")

    delivery.add_channel(store, "boss", "boss+intel@firm.example, ana@firm.example", signed_in("wrong"))
    with pytest.raises(RivalogError, match="certificate is not trusted"):
        delivery.send_test(store, "boss", signed_in("wrong"))
    trust()
    with pytest.raises(RivalogError, match="turned the login down"):
        delivery.send_test(store, "boss", signed_in("wrong"))
    delivery.send_test(store, "boss", signed_in("p@ss%20word"))
    assert sorted(box.recipients) == ["ana@firm.example", "boss+intel@firm.example"]
    assert "intel@firm.example" in box.letters[0]["From"]


def test_a_webhook_works_as_pasted_with_its_own_certificate(store, settings, own_tls):
    context, trust = own_tls
    site, path = Site(), "/in/a%2Fb/?code=x%2By%3D&to=sales"
    site.socket, site[path] = context.wrap_socket(site.socket, server_side=True), ""
    with site:
        delivery.add_channel(store, "team", site.url.replace("http", "https") + path, settings, trusted=True)
        with pytest.raises(RivalogError, match="certificate is not trusted"):
            delivery.send_test(store, "team", settings)
        trust()
        delivery.send_test(store, "team", settings)
    assert [request.path for request in site.requests] == [path]


def test_a_slow_receiver_gets_one_message(store, settings):
    with Site() as site:
        site["/in"] = lambda request: (time.sleep(4.5), reply()(request))  # Apprise alone would wait 4 s
        queue_for(store, f"{site.url}/in", settings)
        assert [each.status for each in delivery.send_due(store, settings)] == ["sent"]
        assert (delivery.send_due(store, settings, LATER), len(site.requests)) == ([], 1)


@pytest.mark.parametrize("receiver", ["webhook", "mail"])
def test_a_message_that_is_never_answered_is_not_repeated_unasked(store, mailbox, receiver):
    settings = Settings(send_seconds=1)
    with Site() as site:
        site["/in"], mailbox.pause = in_turn(hang, reply()), 5
        url, arrived = (
            (f"{site.url}/in", site.requests) if receiver == "webhook" else (mailbox.url, mailbox.letters)
        )
        queue_for(store, url, settings)
        [unsure] = delivery.send_due(store, settings)
        assert unsure.status == "unconfirmed" and "probably arrived" in unsure.detail
        assert (delivery.send_due(store, settings, LATER), len(arrived)) == ([], 1)
        mailbox.pause = 0
        delivery.retry_delivery(store, unsure.id)
        assert [each.status for each in delivery.send_due(store, Settings())] == ["sent"]


def test_a_killed_sender_leaves_a_message_that_is_said_to_be_pending(store, settings):
    arrived, command = (
        threading.Event(),
        [sys.executable, "-m", "rivalog", "send", "--db", store.database.label],
    )
    with Site() as site:
        site["/in"] = in_turn(lambda request: (arrived.set(), hang(request)), reply())
        queue_for(store, f"{site.url}/in", settings)
        with subprocess.Popen(command) as sender:
            try:
                assert arrived.wait(60)
                with pytest.raises(RivalogError, match="being sent at this moment"):
                    delivery.retry_delivery(store, 1)
            finally:
                sender.kill()
        said = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        assert "Message 1 to team is pending" in said and "Nothing was due" not in said
        delivery.retry_delivery(store, 1)
        assert [each.status for each in delivery.send_due(store, settings)] == ["sent"]
