"""The ways in which OpenAI-compatible servers and their models differ."""

import json

import pytest

from tests.crew.scripted import Call, Status, good, only, silent

ADVICE = "Ask sales where Lumora comes up in deals."


def wrapped(form):
    def script(request):
        reply = good(request)
        return form(reply) if isinstance(reply, dict) else reply

    return script


def without_tools(code, message):
    return lambda request: Status(code, message) if "tools" in request.body else FENCED(request)


def without_either(request):
    return Status(422) if request.body.keys() & {"tools", "response_format"} else good(request)


def chatty(request):
    reply = good(request)
    return (
        reply
        if isinstance(reply, Call) or request.cases or "response_format" in request.body
        else "I have had a look."
    )


FENCED = wrapped(lambda reply: f"Final Answer:\n```json\n{json.dumps(reply)}\n```\nAsk {{me}} for more.")
HABITS = {
    "thinks aloud": wrapped(lambda reply: f'<think>{{"items": []}}?</think>{json.dumps(reply)}'),
    "refuses tools, and fences its JSON": without_tools(500, "tools param requires --jinja flag"),
    "refuses tools and schemas": without_either,
    "gives JSON only under a schema": chatty,
}


@pytest.mark.parametrize("habit", HABITS)
def test_a_good_models_work_gets_through_whatever_its_servers_habit(market, habit):
    market.model.usage = None

    briefing = market.brief(HABITS[habit])

    assert briefing.status == "complete"
    assert ADVICE in [claim.text for claim in briefing.claims]
    assert market.last_run.tokens > 5_000  # estimated, since none were reported
    if "refuses" in habit:
        assert sum("tools" in request.body for request in market.model.requests) == 1


def test_a_malformed_item_goes_back_and_spoils_no_other(market):
    def recommendations(request):
        deal = next(each for each in request.context["news"] if "Datalens" in each["title"])
        premises = [{"text": "Lumora bought Datalens.", "quote": deal["quote"]}]
        return [{"judgement": ADVICE, "premises": premises, "event_ids": [deal["id"]]}, {"premises": []}]

    def script(request):
        reply = only("Analyst", recommendations=recommendations)(request)
        return {"recommendations": reply["recommendations"]} if request.agent == "Analyst" else reply

    briefing = market.brief(script)

    assert ADVICE in [claim.text for claim in briefing.claims]
    assert market.model.asked("Analyst")[1].context["refused"][0]["reason"] == "judgement: Field required"


def filled_in(schema):
    schema = schema.get("anyOf", [schema])[0]
    if "enum" in schema:
        return schema["enum"][0]
    if schema["type"] == "object":
        return {name: filled_in(each) for name, each in schema["properties"].items()}
    if schema["type"] == "array":
        return [filled_in(schema["items"])]
    return {"string": "Zyxcorp", "boolean": True}.get(schema["type"], 777)


def test_a_server_that_knows_only_the_schemas_in_the_request_changes_nothing(new_market):
    def script(request):
        if tools := request.body.get("tools"):
            tool = tools[len(request.prompt) % len(tools)]["function"]
            return "Done." if request.tool_replies else Call(filled_in(tool["parameters"]), tool["name"])
        form = request.body.get("response_format")
        return filled_in(form["json_schema"]["schema"]) if form else "OK"

    plain, market = new_market("plain"), new_market("crew")

    assert market.brief(script).sections == plain.brief(None).sections
    assert market.store.get_history() == plain.store.get_history()
    assert {"Research", "Analyst", "Writer"} <= {step.stage for step in market.steps("rejected")}


@pytest.mark.parametrize("given", ["openai/qwen3", "Qwen/Qwen3-8B", "claude-x", "o1"])
def test_any_name_goes_to_the_server_that_is_given(market, given):
    from rivalog import Settings
    from rivalog.app.doctor import check_model

    market.model.script = silent
    assert check_model(Settings(model=given, model_url=market.model.url)).ok
    assert [request.body["model"] for request in market.model.requests] == [given]
