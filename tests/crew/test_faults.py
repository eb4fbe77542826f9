"""Whatever the model's server does, nothing stored is lost and nothing is paid for twice."""

import json
import os
import signal
import subprocess
import sys
import threading

import pytest

from rivalog import InputError, RivalogError, Settings
from rivalog.app.doctor import check_model
from tests.crew.conftest import DAY, TOPIC
from tests.crew.scripted import Call, Status, good, silent

KEY = "sk-secret-0123456789"


@pytest.mark.parametrize(("code", "advice"), [(401, "RIVALOG_MODEL_KEY"), (404, "--model")])
def test_a_wrong_key_or_name_fails_before_any_research(market, code, advice, caplog, capfd):
    with pytest.raises(RivalogError, match=advice) as raised:
        market.brief(lambda request: Status(code, f"Incorrect API key: {request.key}"), model_key=KEY)

    assert [request.key for request in market.model.requests] == [KEY]
    assert market.site.log == []
    assert market.last_run.status == "failed"
    assert KEY not in f"{raised.value} {caplog.text} {capfd.readouterr()} {market.last_run}"


def test_a_key_revoked_since_the_last_run_fails_at_its_first_call_and_loses_nothing(market):
    market.brief(silent)
    market.posts["Tavix"].append(
        ("2026-03-18", "Introducing Tavix Edge", "Today we are launching Tavix Edge.")
    )
    with pytest.raises(RivalogError, match="key was refused"):
        market.brief(lambda _: Status(401), "2026-03-20")
    assert len(market.brief(silent, "2026-03-20").new_event_ids) == 1


def test_a_brief_429_is_waited_out(market):
    briefing = market.brief(lambda request: Status(429) if len(market.model.requests) == 3 else good(request))
    assert briefing.status == "complete"


@pytest.mark.parametrize(
    ("fault", "said"), [(429, "kept answering 429"), (500, "500"), (None, "did not answer")]
)
def test_a_server_that_fails_in_mid_run_is_soon_left_alone(market, fault, said):
    def script(request):
        if request.agent in (None, "Research"):
            return good(request)
        return Status(fault) if fault else market.model.closing.wait()

    briefing = market.brief(script, model_call_seconds=2)

    assert briefing.status == "partial"
    assert any(said in notice and "Writer fell back" in notice for notice in briefing.notices)
    assert market.store.get_history("Lumora", "hiring")[0].id in briefing.new_event_ids
    assert market.model.asked("Writer") == []

    assert market.brief(good).status == "complete"
    assert market.model.asked("Research") == []


def test_a_failure_while_a_refusal_is_sent_back_leaves_the_briefing_complete(market):
    def script(request):
        if request.agent != "Analyst":
            return silent(request)
        return Status(500) if "refused" in request.context else {"insights": [{"premises": []}]}

    briefing = market.brief(script)

    assert briefing.status == "complete"
    assert [step.detail for step in market.steps("error")] == ["the model's server kept answering 500"]
    assert any("refused one proposal" in notice for notice in briefing.notices)


def test_a_proposal_whose_second_reading_fails_is_in_the_trail(market):
    market.brief(lambda request: Status(500) if request.cases else good(request))
    [hire] = market.store.get_history("Lumora", "hiring")
    assert hire.title == "We have hired Jo Park as our CTO."  # the rules' wording, not the model's
    assert any("Jo Park" in s.text and "could not be checked" in s.detail for s in market.steps("rejected"))


def test_a_server_without_tools_is_given_the_schema(market):
    briefing = market.brief(lambda request: Status(400) if "tools" in request.body else good(request))
    assert briefing.status == "complete"
    assert market.model.asked("Writer")[-1].body["response_format"]["json_schema"]["name"] == "RankedMoves"


def test_an_agent_that_only_calls_tools_runs_out_of_steps(market):
    def script(request):
        is_looping = request.agent == "Analyst" and "tools" in request.body
        return (
            Call({"operation": "get_history", "days": len(request.prompt)}) if is_looping else silent(request)
        )

    assert market.brief(script, model_steps=3).status == "complete"
    assert len(market.model.asked("Analyst")) == 3


@pytest.mark.parametrize(
    ("budget", "said"), [({"model_tokens": 500}, "500 tokens"), ({"model_documents": 1}, "one document")]
)
def test_a_budget_that_is_reached_is_named(market, budget, said):
    briefing = market.brief(good, **budget)
    assert briefing.status == "partial"
    assert any(f"budget of {said}" in notice for notice in briefing.notices)
    assert market.store.get_history("Lumora", "acquisition")


def test_ctrl_c_loses_nothing_and_the_rerun_pays_for_no_document_twice(market, tmp_path):
    reached = threading.Event()

    def script(request):
        if request.agent == "Research" and "review dashboard" in json.dumps(request.context["documents"]):
            reached.set()
            market.model.closing.wait()
        return good(request)

    market.model.script = script
    command = [
        sys.executable,
        "-c",
        "from rivalog.cli import main; main()",
        "brief",
        TOPIC,
        "--no-discover",
        "--as-of",
        DAY,
        "--json",
    ]
    command += ["--db", str(tmp_path / "intel.db"), "--model", "scripted", "--model-url", market.model.url]
    work = tmp_path / "work"
    work.mkdir()
    (work / ".env").write_text(f"OPENAI_API_KEY={KEY}")
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "cwd": work}
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}
    with subprocess.Popen(
        command, **options, env=environment, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        was_reached = reached.wait(180)
        process.send_signal(signal.SIGINT)
        out, errors = process.communicate(timeout=40)

    assert (was_reached, out) == (True, b"")
    assert "Traceback" not in errors.decode()
    assert market.last_run.status == "interrupted"
    assert list(work.iterdir()) == [work / ".env"]
    assert KEY not in {request.key for request in market.model.requests}

    market.brief(good)
    read = {
        each["title"] for request in market.model.asked("Research") for each in request.context["documents"]
    }
    assert read == {"Introducing Lumora Insights", "Announcing Tavix Guard"}
    assert len(market.store.get_history("Lumora", "hiring")) == 1


def test_doctor_tries_the_model(market):
    settings = Settings(model="scripted", model_url=market.model.url)
    market.model.script = silent
    assert check_model(settings).ok
    market.model.script = lambda _: Status(404)
    assert "does not know that model" in check_model(settings).detail
    assert "web address" in check_model(Settings(model="scripted", model_url="nowhere")).detail


def test_doctor_names_an_entailment_model_that_is_missing_and_a_run_does_without(market, tmp_path):
    market.model.script = silent
    settings = Settings(model="scripted", model_url=market.model.url, entailment=str(tmp_path))
    assert "RIVALOG_ENTAILMENT" in check_model(settings).detail
    briefing = market.brief(good, entailment=str(tmp_path))
    assert market.store.get_history("Lumora", "hiring")
    assert any("own words" in notice for notice in briefing.notices)


def test_without_the_extra_it_says_how_to_install_it(market, monkeypatch):
    monkeypatch.setitem(sys.modules, "crewai", None)
    with pytest.raises(InputError, match=r"pip install 'rivalog\[crew\]'"):
        market.brief(good)
