import io
import re

import pytest

from docs.generate import commands
from tests.market import TOPIC, Web

BRIEF = ("brief", TOPIC, "--no-discover", "--as-of", "2026-03-06")


@pytest.fixture
def web(rivalog):
    with Web("Acme") as server:
        server.post(
            "Acme", "2026-03-03", "Acme raises $12M Series A", "We have raised $12M in a Series A round."
        )
        server.price("Acme", "2026-01-01", Free=0, Pro=20)
        sources = [
            part for each in server.sources_of(server.companies["Acme"]) for part in ("--source", each)
        ]
        assert rivalog("watch", TOPIC, "Acme", "--alias", "Acme Chat", *sources).status == 0
        assert server.asked == []
        yield server


@pytest.fixture
def event_id(rivalog, web):
    return rivalog(*BRIEF, "--json").json["new_event_ids"][0]


def test_a_briefing_in_each_format_and_again_later(rivalog, web, tmp_path):
    said = "Acme raised $12M in a Series A"
    shown = rivalog(*BRIEF)
    assert said in shown.out and "Research" in shown.err

    [stored] = rivalog("briefings", "--json").json
    assert rivalog("show", stored["id"], "--json").json == stored
    assert rivalog("show", TOPIC, "--format", "md").out.startswith("# Team chat")
    assert rivalog("show", TOPIC, "--output", "b.html").out == ""
    assert said in (tmp_path / "b.html").read_text("utf-8")
    assert said in rivalog("briefings").out


def test_a_run_that_reads_nothing_exits_1_and_says_why(rivalog, web):
    web.down.add("Acme")
    failed = rivalog(*BRIEF)

    assert (failed.status, failed.out) == (1, "")
    assert "No source could be read" in failed.err and "404" in failed.err
    assert "failed" in rivalog("sources").out


def test_memory_answers(rivalog, event_id):
    assert [each["id"] for each in rivalog("history", "acme chat", "--type", "Funding", "--json").json] == [
        event_id
    ]
    assert rivalog("history", "--until", "2026-03-02", "--count").out == "0\n"
    assert rivalog("history", "--as-of", "2026-03-02", "--json").json == []
    assert rivalog("profile", "ACME Ltd", "--json").json["confidence_score"] == 0.37
    assert event_id in rivalog("search", "venture capital").out
    assert "$20 per user a month" in rivalog("pricing", "Acme").out
    assert "too early to say" in rivalog("strategy", "Acme").out.lower()
    assert "Acme raises $12M" in rivalog("compare", "--as-of", "2026-03-06").out
    for who in ([], ["Acme"]):
        assert "37%" in rivalog("profile", *who, "--as-of", "2026-03-06").out
        stale = rivalog("profile", *who, "--as-of", "2029-03-06").out
        assert "not known" in stale and "37%" not in stale and "low" not in stale


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["history", "Acne"], "Did you mean Acme?"),
        (["history", "--type", "pricing"], "Did you mean pricing_change"),
        (["history", "--since", "03/04/2026"], "YYYY-MM-DD"),
        (["history", "--since", "2026-03-04", "--until", "2026-03-01"], "Swap"),
        (["brief", "team chta"], "Did you mean team chat?"),
        ([*BRIEF, "--output", "nowhere/b.md"], "folder that exists"),
        (["watch", TOPIC, "Acme", "--source", "fed:acme.example"], "Did you mean feed?"),
        (["watch", TOPIC, "Acme", "--source", "https://acme.example"], "KIND:TARGET"),
        (["watch", TOPIC, "Birchly", "--alias", "acme chat"], "already stands for Acme"),
        (["watch", TOPIC, " "], "at least 1"),
        (["show", "nothing"], "Unknown briefing or topic"),
        (["event", "show", "nothing"], "rivalog history"),
        (["add", "missing.txt"], "cannot be read"),
    ],
)
def test_bad_input_exits_2_with_the_fix(rivalog, web, arguments, hint):
    refused = rivalog(*arguments)

    assert (refused.status, refused.out) == (2, "")
    assert hint in refused.err


def test_a_file_that_is_no_store_is_refused_untouched(rivalog, tmp_path):
    (tmp_path / "notes.db").write_text("my notes " * 100)
    refused = rivalog("history", "--db", "notes.db")

    assert refused.status == 1 and "not a rivalog store" in refused.err
    assert (tmp_path / "notes.db").read_text() == "my notes " * 100


def test_a_bad_setting_is_named(rivalog, monkeypatch):
    monkeypatch.setenv("RIVALOG_PROFILE_DAYS", "a year")

    assert "RIVALOG_PROFILE_DAYS" in rivalog("history").err


def test_a_watchlist_is_listed_exported_and_taken_apart(rivalog, web):
    def watches():
        return rivalog("watch", TOPIC, "--list", "--json").json[0]["watches"]

    rivalog("watch", TOPIC, "--export", "list.csv")
    copy = rivalog("watch", "copy", "--import", "list.csv", "--json").json[0]["watches"]
    assert [source["target"] for source in copy[0]["sources"]] == [
        s["target"] for s in watches()[0]["sources"]
    ]

    rivalog(
        "watch", TOPIC, "Acme", "--remove", "--alias", "Acme Chat", "--source", f"site:{web.site('Acme')}"
    )
    assert watches()[0]["competitor"]["aliases"] == []
    assert [source["kind"] for source in watches()[0]["sources"]] == ["pricing"]
    rivalog("watch", TOPIC, "Acme", "--remove")
    assert watches() == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_note_is_read_however_it_was_saved(rivalog, web, tmp_path, encoding):
    (tmp_path / "note.txt").write_bytes(
        "Acme buys Datalens for €5M\r\n\r\nHeard at the café.".encode(encoding)
    )
    [kept] = rivalog("add", "note.txt", "--as-of", "2026-03-04", "--json").json

    assert (kept["counterparty"], kept["amount"], kept["currency"]) == ("Datalens", 5e6, "EUR")
    assert (kept["date"], kept["date_basis"]) == ("2026-03-04", "first_seen")


def test_an_article_that_research_has_read_adds_no_event(rivalog, web, event_id):
    assert [each["id"] for each in rivalog("add", f"{web.site('Acme')}posts/0", "--json").json] == [event_id]


def test_a_pasted_note_with_no_move_says_so(rivalog, web):
    assert "No move" in rivalog("add", "-", stdin=b"Lunch was good.").err


def test_repairs(rivalog, event_id):
    corrected = rivalog("event", "correct", event_id, "amount=£9.5m", "--reason", "typo", "--json").json
    assert (corrected["amount"], corrected["currency"]) == (9.5e6, "GBP")
    assert "typo" in rivalog("event", "show", event_id).out
    assert "Did you mean amount" in rivalog("event", "correct", event_id, "amont=1").err

    rivalog("competitors", "rename", "Acme", "Apex")
    assert rivalog("history", "Acme", "--json").json[0]["competitor"] == "Apex"
    rivalog("event", "retract", event_id)
    assert rivalog("history", "--json").json == []


def test_forget_asks_first(rivalog, event_id):
    assert rivalog("forget", "Acme", stdin=b"n\n").status == 2
    assert rivalog("history", "--count").out == "1\n"

    assert rivalog("forget", "Acme", stdin=b"y\n").status == 0
    assert rivalog("competitors", "list", "--json").json == []


def test_a_prediction_of_ones_own(rivalog, event_id):
    own = ("predict", "Acme", "They will cut prices", "--type", "pricing_change", "--probability", "0.4")
    own += ("--deadline", "2026-06-30", "--as-of", "2026-03-06")
    assert rivalog(*own, "--event", "nothing").status == 2

    made = rivalog(*own, "--event", event_id, "--json").json
    rivalog("settle", made["id"], "refuted")
    assert [each["status"] for each in rivalog("predictions", "Acme", "--json").json] == ["refuted"]
    assert rivalog("predictions", "--record", "--json").json["brier"] == pytest.approx(0.16)
    assert "Calibration" in rivalog("predictions").out


@pytest.mark.parametrize("encoder_setting", ["auto", "off"])
def test_the_demo_tells_its_story_and_leaves_no_store(rivalog, tmp_path, monkeypatch, encoder_setting):
    monkeypatch.setenv("RIVALOG_ENCODER", encoder_setting)
    demo = rivalog("demo", "--json").json

    assert [(demo[when]["total_events"], demo[when]["confidence_score"]) for when in ("before", "after")] == [
        (1, 0.37),
        (6, 0.72),
    ]
    assert (demo["search"][0]["competitor"], demo["search"][0]["direction"]) == ("Lintelle", "down")
    assert {"confirmed", "refuted"} <= {each["status"] for each in demo["predictions"]}
    assert (demo["briefing"]["status"], demo["briefing"]["fiction"]) == ("complete", True)
    assert any("thought it was" in c["text"] for part in demo["briefing"]["sections"] for c in part["claims"])
    assert list(tmp_path.iterdir()) == []


def test_the_tour_is_marked_as_fiction(rivalog):
    tour = rivalog("demo").out

    assert tour.startswith("Fiction") and "total_events 6, confidence 72%" in tour


def test_the_demo_refuses_a_store_that_it_would_not_serve(rivalog):
    refused = rivalog("demo", "--serve", "--db", "mine.db")
    assert "Leave out --db" in refused.err


def test_a_notes_yesterday_is_the_day_before_it_is_added(rivalog, web):
    note = b"Acme raised $9M in a Series B. The round closed quickly.\nAcme announced the round yesterday."
    [kept] = rivalog("add", "-", "--as-of", "2026-03-04", "--json", stdin=note).json

    assert (kept["date"], kept["amount"]) == ("2026-03-03", 9e6)


def test_a_note_added_again_weeks_later_is_no_new_event(rivalog, web):
    for day in ("2026-03-04", "2026-05-04"):
        rivalog("add", "-", "--as-of", day, stdin=b"Acme launches a video calling app")

    assert rivalog("history", "--count").out == "1\n"


def test_every_parameter_is_explained_and_every_example_survives_a_shell():
    for path, command in commands():
        for parameter in command.params:
            assert parameter.help and not parameter.hidden, (path, parameter.name)
            assert parameter.metavar or parameter.is_flag, (path, parameter.name)
        assert "$" not in re.sub(r"'[^']*'", "", command.epilog), path


def test_an_edit_of_the_watchlist_shows_only_whom_it_changed(rivalog, web):
    shown = rivalog("watch", TOPIC, "Birchly").out

    assert "Birchly" in shown and "Acme" not in shown
    assert "Acme" in rivalog("watch", TOPIC).out


def test_merging_competitors_asks_a_person_first(rivalog, event_id, monkeypatch):
    class Terminal(io.TextIOWrapper):
        def isatty(self):
            return True

    rivalog("watch", "widgets", "Hooli")
    monkeypatch.setattr(io, "TextIOWrapper", Terminal)
    refused = rivalog("competitors", "merge", "Acme", "Hooli", stdin=b"n\n")
    assert refused.status == 2 and "This cannot be undone" in refused.err
    assert rivalog("competitors", "merge", "Acme", "Hooli", "--json", stdin=b"y\n").json[0]["name"] == "Hooli"
