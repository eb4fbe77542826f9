"""CrewAI's real client for each provider, against a local stand-in that holds it to that provider's rules."""

import re

import pytest

from rivalog import Settings
from rivalog.app.doctor import check_model
from tests.crew.providers import KEY, Anthropic, Azure, Gemini, Ollama, OpenAI, OpenRouter
from tests.crew.scripted import good, silent

PROVIDERS = [OpenAI, Anthropic, Gemini, Azure, OpenRouter, Ollama]
SETTINGS = {
    "key": "RIVALOG_MODEL_KEY",
    "credit": "Add credit",
    "cut": "RIVALOG_MODEL_REPLY_TOKENS",
    "context": "RIVALOG_MODEL_CONTEXT",
}


def researcher(request):
    return good(request) if request.agent == "Research" else silent(request)


@pytest.fixture
def start(httpserver, monkeypatch):
    def started(kind):
        provider = kind(researcher)
        httpserver.expect_request(re.compile("/llm/.*|/openai/.*")).respond_with_handler(provider)
        root = httpserver.url_for("" if kind is Azure else "/llm").rstrip("/")
        provider.path = kind.path if kind is Azure else f"/llm{kind.path}"
        for name, value in kind.variables.items():
            monkeypatch.setenv(name, value.format(root))
        return provider

    return started


@pytest.mark.parametrize("kind", PROVIDERS)
def test_a_run_keeps_the_providers_rules_and_its_tools(market, start, kind):
    provider = start(kind)

    briefing = market.brief(None, model=kind.model, model_key=KEY)

    assert (briefing.status, provider.refusals) == ("complete", [])
    assert market.steps("tool")
    assert market.store.get_history("Lumora", "hiring")


@pytest.mark.parametrize(
    ("kind", "trouble"),
    [
        (kind, trouble)
        for kind in PROVIDERS
        for trouble in SETTINGS
        if kind.errors or trouble in ("cut", "context")
    ],
)
def test_a_wrong_setting_is_named_after_one_call(start, kind, trouble):
    provider = start(kind)
    provider.trouble = trouble

    check = check_model(Settings(model=kind.model, model_key=KEY))

    assert (check.ok, len(provider.bodies)) == (False, 1)
    assert SETTINGS[trouble] in check.detail
    assert KEY not in check.detail


@pytest.mark.parametrize("trouble", ["credit", "cut"])
def test_in_mid_run_it_costs_one_call_and_the_briefing_says_so_once(market, start, trouble):
    provider = start(OpenAI)

    def script(request):
        provider.trouble = trouble
        return silent(request)

    provider.script = script
    provider.answer = lambda body, said: (
        OpenAI(None).answer(body, said) if len(provider.bodies) == 1 else OpenAI.answer(provider, body, said)
    )

    briefing = market.brief(None, model=OpenAI.model, model_key=KEY)

    assert (briefing.status, len(provider.bodies)) == ("partial", 2)
    assert sum(SETTINGS[trouble] in notice for notice in briefing.notices) == 1


def test_geminis_wait_is_read_from_the_body(start):
    from rivalog.crew.failures import ModelFailure
    from rivalog.crew.llm import LanguageModel

    start(Gemini).trouble = "busy"
    with pytest.raises(ModelFailure) as raised:
        LanguageModel(Settings(model=Gemini.model, model_key=KEY)).ask("Hello")
    assert (raised.value.cause, raised.value.retry_after) == ("busy", 0.25)


@pytest.mark.parametrize(
    ("given", "known", "calls"),
    [("openai/gpt-5", "openai/gpt-5", 1), ("openai/o3", "o3", 2), ("our-alias", "our-alias", 2)],
)
def test_a_gateway_gets_the_name_and_the_cap_that_it_needs(start, httpserver, given, known, calls):
    provider = start(OpenAI)
    provider.known = known
    assert check_model(Settings(model=given, model_url=httpserver.url_for("/llm/v1"), model_key=KEY)).ok
    assert len(provider.bodies) == calls


@pytest.mark.parametrize("variable", ["AZURE_API_KEY", "AZURE_OPENAI_API_KEY"])
def test_azure_without_a_key_names_the_setting_and_sends_nothing(start, monkeypatch, variable):
    provider = start(Azure)
    monkeypatch.setenv("OPENAI_API_KEY", "another-account")
    for name in ("AZURE_API_KEY", "AZURE_OPENAI_API_KEY"):
        monkeypatch.delenv(name, raising=False)

    assert "Set AZURE_API_KEY" in check_model(Settings(model=Azure.model)).detail
    assert provider.bodies == []
    monkeypatch.setenv(variable, KEY)
    assert check_model(Settings(model=Azure.model)).ok


def test_doctor_does_not_take_a_400_for_an_answer(start):
    start(OpenAI).broken_rule = lambda body: "No."
    assert "refused the request (400)" in check_model(Settings(model=OpenAI.model, model_key=KEY)).detail
