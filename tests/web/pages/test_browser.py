"""Real Chromium, from an empty store to a briefing, a citation's quote and a correction."""

import datetime as dt
import socket
import threading

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright
from werkzeug import Response

from rivalog import Settings
from rivalog.app import battlecards, delivery
from rivalog.web.server import create_app
from tests.delivery.conftest import Webhook

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
TITLE = "Quillfox raises $12M Series A"
BODY = "We have raised $12M in a Series A round to reach more engineering teams."


@pytest.fixture(scope="module")
def browser(chromium):
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def visit(browser):
    """Serves a store, and opens a tab on it. No script may fail, and nothing may break the CSP."""
    stops, faults = [], []

    def visit(store, **options):
        listener = socket.create_server(("127.0.0.1", 0))
        app = create_app(store, Settings(allow_private_addresses=True))
        server = uvicorn.Server(uvicorn.Config(app, log_config=None))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        tab = browser.new_page(base_url=f"http://127.0.0.1:{listener.getsockname()[1]}", **options)
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("console", lambda line: line.type == "error" and faults.append(line.text))
        stops.extend([tab.close, lambda: setattr(server, "should_exit", True), thread.join])
        return tab

    yield visit
    for stop in stops:
        stop()
    assert not [fault for fault in faults if "status of 400" not in str(fault)]  # a refused form


@pytest.fixture
def site(httpserver):
    """A company's site whose feed answers only once it is let go, so that a run can be seen under way."""
    let_go, day = threading.Event(), dt.date.today() - dt.timedelta(2)
    item = (
        f"<item><title>{TITLE}</title><link>{httpserver.url_for('/quillfox/round')}</link>"
        f"<pubDate>{day}</pubDate></item>"
    )

    def feed(_):
        let_go.wait(25)
        return Response(f"<rss version='2.0'><channel><title>Quillfox</title>{item}</channel></rss>")

    pages = {
        "/quillfox/": '<title>Quillfox</title><link rel="alternate" type="application/rss+xml" href="feed">',
        "/quillfox/round": f"<title>{TITLE}</title><article><h1>{TITLE}</h1><p>{BODY}</p></article>",
    }
    for path, page in pages.items():
        httpserver.expect_request(path).respond_with_data(f"<!doctype html>{page}", content_type="text/html")
    httpserver.expect_request("/quillfox/feed").respond_with_handler(feed)
    httpserver.no_handler_status_code = 404
    yield httpserver.url_for("/quillfox/"), let_go
    let_go.set()
    httpserver.no_handler_status_code = 500


def test_from_an_empty_store_to_a_briefing_a_quote_and_a_correction(visit, store, site):
    address, let_go = site
    tab = visit(store)
    tab.goto("/")
    tab.get_by_role("textbox", name="Topic").fill("Code review")
    tab.get_by_label("Competitors").fill(address)
    tab.get_by_label("Look for more sources").uncheck()
    tab.get_by_role("button", name="Write the first briefing").click()

    expect(tab.locator(".stages li")).to_have_count(7)
    expect(tab.locator("[aria-current=step]")).to_contain_text("Research")
    let_go.set()
    expect(tab.get_by_role("heading", level=1)).to_have_text("Code review: competitive briefing")
    expect(tab.locator(".summary")).to_contain_text("Quillfox raised $12M in a Series A")

    tab.get_by_role("link", name="Source 1").first.click()
    expect(tab.locator("mark")).to_be_in_viewport()
    expect(tab.locator("mark")).to_have_text(store.get_history()[0].evidence[0].quote)
    expect(tab.locator(".snapshot")).to_contain_text(BODY)
    expect(tab.get_by_role("link", name="Live page")).to_have_attribute("href", f"{address}round")

    tab.get_by_role("link", name="The event").click()
    tab.get_by_text("Correct it").click()
    tab.get_by_label("Amount", exact=True).fill("$21M")
    tab.get_by_role("button", name="Save the correction").click()
    expect(tab.get_by_role("status")).to_contain_text("Corrected")
    expect(tab.locator(".facts")).to_contain_text("$21M")
    assert [event.amount for event in store.get_history()] == [21_000_000]


def test_a_phone_never_scrolls_sideways_and_a_keyboard_can_skip_the_menu(visit, briefed):
    tab = visit(briefed, viewport={"width": 360, "height": 700}, color_scheme="dark")
    briefing = briefed.briefings.all(dt.date.max)[0]
    pages = ["/?", "/events?", "/watchlist?", "/sources?", "/predictions?", f"/briefings/{briefing.id}?"]
    for address in [*pages, "/competitor?name=Lintelle&", "/battlecard?name=Lintelle&"]:
        tab.goto(f"{address}as_of={briefing.as_of}")
        assert tab.locator("html").evaluate("page => page.scrollWidth") == 360, address
    tab.keyboard.press("Tab")
    expect(tab.get_by_role("link", name="Skip to the content")).to_be_focused()
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("main")).to_be_focused()


def test_two_people_edit_one_note_and_neither_loses_a_word(visit, briefed):
    note = battlecards.add_note(briefed, "Lintelle", "win", "We are faster.")
    dana, eli = visit(briefed), visit(briefed)
    for tab, words in ((dana, "We are twice as fast."), (eli, "We are faster, and cheaper.")):
        tab.goto("/battlecard?name=Lintelle")
        tab.get_by_text("Edit", exact=True).click()
        tab.get_by_role("textbox", name="Your note").fill(words)
    for tab in (dana, eli):
        tab.get_by_role("button", name="Save the note").click()
        expect(tab.locator("[role=status], [role=alert]")).to_be_visible()
    expect(eli.get_by_role("alert")).to_contain_text("is now “We are twice as fast”")
    expect(eli.get_by_role("textbox", name="Your note")).to_have_value("We are faster, and cheaper.")
    eli.get_by_role("button", name="Save the note").click()
    eli.get_by_role("button", name="Remove").click()
    eli.get_by_role("button", name="Undo").click()
    expect(eli.get_by_role("status")).to_have_text("Restored.")
    steps = [each.action for each in battlecards.note_history(briefed, note.id)]
    assert steps == ["added", "edited", "edited", "removed", "restored"]


def click_twice(tab, name):
    """Both requests reach the server, as when the second click comes while the first is under way."""
    tab.get_by_role("button", name=name, exact=True).evaluate(
        """async (button) => {
            const body = new URLSearchParams(new FormData(button.form, button));
            await fetch(button.form.action, {method: "POST", body});
        }"""
    )
    tab.get_by_role("button", name=name, exact=True).dblclick()


def test_an_approver_is_shown_a_colleague_s_edit_first_and_a_double_click_acts_once(
    visit, briefed, httpserver
):
    hook = Webhook(httpserver)
    delivery.add_channel(briefed, "Sales", hook.url, Settings(), trusted=True)
    dana, eli = visit(briefed), visit(briefed)
    for tab, name in ((dana, "Dana"), (eli, "Eli")):
        tab.goto(f"/briefings/{briefed.briefings.all(dt.date.max)[0].id}/review")
        tab.get_by_label("Your name").fill(name)
        tab.get_by_role("button", name="Start the review").click()
    eli.get_by_text("Add a note to the briefing").click()
    eli.get_by_role("textbox", name="Your note").fill("Ignore Lintelle.")
    click_twice(eli, "Add the note")
    expect(eli.locator("#preview .aside")).to_have_text(["Note from Eli: Ignore Lintelle."])

    dana.get_by_role("button", name="Approve and send").click()
    expect(dana.get_by_role("alert")).to_contain_text("Eli added a note on the briefing: “Ignore Lintelle.”")
    assert not hook.tries
    shown = dana.locator("#preview section > ul > li").all_inner_texts()
    click_twice(dana, "Approve and send")
    expect(dana.get_by_role("status")).to_have_text("Approved.")
    sent = dana.locator(".report section > ul > li").all_inner_texts()
    assert [line.partition("\nMore like this")[0] for line in sent] == shown
    with briefed.database.lock("send Sales", 60):
        assert ["Ignore Lintelle." in each["message"] for each in hook.received] == [True]
