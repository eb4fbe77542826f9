"""The capability matrix: what counts as having a capability, and how the matrix is kept and shown."""

import csv
import datetime as dt
import io

import pytest
from openpyxl import load_workbook

from rivalog import InputError, NotFoundError, matrix, overrule, track
from rivalog.app.capabilities import to_table
from rivalog.domain.watchlist import Competitor, Topic, Watch
from rivalog.language.capabilities.cells import judge
from rivalog.language.capabilities.phrasing import Phrasing
from rivalog.language.reranker import Reranker, shared_reranker
from rivalog.memory.analysis.backlog import Backlog
from rivalog.pipeline.capabilities import changes
from rivalog.pipeline.citations import check_citations
from rivalog.pipeline.engine import BriefingContext
from tests.factories import keep, post, split_passages

SSO, DAY = "single sign-on", dt.date(2026, 6, 1)
STORY = [
    post("Our year ahead", "## Roadmap\n\nWe plan to add single sign-on.", "2026-01-05"),
    post("February updates", "Single sign-on is now in public beta.", "2026-02-02"),
    post(
        "March updates",
        "## SSO\n\nSSO is now generally available. It is included in the Team plan.",
        "2026-03-02",
    ),
    post("Globex 2.0", "- Added SAML single sign-on\n- Added a dark mode", "2026-01-20", "Globex"),
    post("Acme 3.1", "- Added a dark theme for the editor", "2026-01-21"),
]


@pytest.mark.parametrize(
    ("capability", "title", "text", "state"),
    [
        (SSO, "Changelog", "You can now log in with SAML.", "available"),
        ("autoscaling", "About us", "Acme offers auto-scaling for every machine.", "available"),
        ("audit logs", "Acme vs Globex", "| Feature Acme Globex\n| Audit logs ✅ ❌", "available"),
        ("audit logs", "Acme vs Globex", "| Feature Acme Globex\n| Audit logs ❌ ✅", "unknown"),
        ("Gantt charts", "What's new", "Gantt charts are now in private beta.", "preview"),
        ("preview branches", "What's new", "We added preview branches for each pull request.", "available"),
        ("mobile app", "Changelog", "We are working on an iOS app.", "planned"),
        ("mobile app", "Changelog", "Our team will be working on an iOS app.", "planned"),
        ("mobile app", "Changelog", "We have discontinued our mobile app.", "retired"),
        (SSO, "Changelog", "Globex offers single sign-on to large teams.", "unknown"),
        (SSO, "The best tools", "## Globex\n\n- Single sign-on\n- Audit logs", "unknown"),
        (SSO, "What is SSO?", "Single sign-on lets staff use one password everywhere.", "unknown"),
        (SSO, "A chat with a user", "I wish Acme had single sign-on.", "unknown"),
        (SSO, "Changelog", "Acme does not support single sign-on.", "unknown"),
        (SSO, "The Acme podcast, episode 4", "We added single sign-on to our shop.", "unknown"),
        ("webhooks", "Outgoing webhooks", "Webhooks tell your systems when a page changes.", "available"),
        ("Slack integration", "Acme 2.1", "Questions? Join us on Slack and say hello.", "unknown"),
        ("Slack integration", "Acme 2.1", "You can now create tickets straight from Slack.", "available"),
        (
            "import from Globex",
            "Acme 2.1",
            "Migrate your workspace from Globex in a few clicks.",
            "available",
        ),
        ("offline mode", "Acme 2.1", "Fixed the banner shown when a user goes offline.", "unknown"),
        ("Python 3.13", "Changelog", "We added support for Python 3.12.", "unknown"),
        ("self-hosting", "Changelog", "We now support self-serve refunds.", "unknown"),
    ],
)
def test_a_mention_is_not_a_capability(capability, title, text, state):
    found = split_passages(post(title, text))
    assert judge(Phrasing(capability), "Acme", found, ["Globex"], shared_reranker()).state == state


@pytest.fixture
def market(any_store):
    watches = [Watch(competitor=Competitor(name=name)) for name in ("Acme", "Globex", "Initech")]
    any_store.watchlists.add(Topic(name="widgets", watches=watches), DAY)
    keep(any_store, *STORY)
    return any_store


def acme(store, as_of=DAY):
    return matrix(store, "widgets", [SSO], as_of=as_of).cells[0]


def test_a_cell_follows_its_story_and_unknown_is_not_no(market):
    days = ["2026-01-01", "2026-01-05", "2026-02-20", DAY]
    assert [acme(market, day).summary for day in days] == [
        "not known",
        "planned since 5 January 2026",
        "preview since 2 February 2026",
        "available since 2 March 2026, on the Team plan",
    ]
    found = matrix(market, "widgets", ["Single Sign-On"], as_of=DAY)
    assert [(cell.capability, cell.state) for cell in found.cells] == [
        ("Single Sign-On", state) for state in ("available", "available", "unknown")
    ]
    assert found.notices == ["No pages of Initech had been read by this day."]
    for passage in (passage for cell in found.cells for passage in cell.passages):
        assert passage.quote in market.get_snapshot(passage.snapshot_id)


def test_a_cell_is_worked_out_again_only_when_more_is_read(market, monkeypatch):
    first = acme(market)
    with monkeypatch.context() as patch:
        patch.delattr(Reranker, "score")
        assert acme(market) == first
    keep(market, post("May updates", "We have discontinued single sign-on.", "2026-05-04"))
    assert acme(market).summary.startswith("retired since 4 May")


def test_rows_are_proposed_until_the_topic_has_its_own(market):
    proposed = matrix(market, "widgets", as_of=DAY)
    assert proposed.proposed and set(proposed.capabilities) == {SSO, "dark mode"}
    assert track(market, "widgets", ["audit log", SSO, "Audit Log"]) == ["Audit Log", SSO]
    assert track(market, "widgets", drop=["audit log"]) == matrix(market, "widgets").capabilities == [SSO]
    for rows in (["?"], ["long " * 30], [f"row {n}" for n in range(51)]):
        with pytest.raises(InputError):
            track(market, "widgets", rows)


def test_a_person_overrules_a_cell_from_a_day(market):
    track(market, "widgets", [SSO])
    overrule(market, "acme", "Single sign on", "unknown", reason="It failed in a trial", as_of="2026-02-10")
    found = matrix(market, "widgets", as_of=DAY)
    assert (found.cells[0].state, found.cells[0].ruling.reason) == ("unknown", "It failed in a trial")
    assert "its sources now say available" in str(found.notices)
    assert acme(market, "2026-02-09").state == "preview"
    overrule(market, "Acme", SSO, None, as_of="2026-04-01")
    assert acme(market).state == "available"
    with pytest.raises(NotFoundError, match=SSO):
        overrule(market, "Acme", "single sing-on", "available")


def test_a_cell_that_changes_is_news_once(market):
    def told(previous, day):
        topic = market.watchlists.get("widgets")
        backlog = Backlog(dt.date(*previous), [], set(), set(), [], [], {}, {}, 0)
        return changes(market, BriefingContext(topic, dt.date(*day), [], [], [], [], {}, {}, {}, [], backlog))

    track(market, "widgets", [SSO])
    sections = told((2026, 2, 23), (2026, 3, 2))
    assert [claim.text for claim in sections[0].claims] == [
        "Single sign-on: now available at Acme, on the Team plan. It was in preview. Globex has it too."
    ]
    assert not check_citations(market, sections, dt.date(2026, 3, 2)).faults
    assert told((2026, 3, 2), (2026, 3, 9)) == []


def test_a_spreadsheet_holds_the_grid_and_its_quotes_as_text(market):
    found = matrix(market, "widgets", [SSO, "=cmd()"], as_of=DAY)
    book = load_workbook(io.BytesIO(to_table(found, "xlsx")))
    assert [cell.value for cell in book["Matrix"][2]][2:] == ["available since 20 January 2026", "not known"]
    assert book["Matrix"]["A3"].data_type == "s"
    lines = list(csv.DictReader(io.StringIO(to_table(found, "csv").decode("utf-8-sig"))))
    assert (lines[1]["quote"], lines[3]["capability"]) == ("Added SAML single sign-on", "'=cmd()")
