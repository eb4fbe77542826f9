"""Generated requests, valid and not, get no server error and only replies that the description allows.

RIVALOG_TEST_EXAMPLES=200 makes it a long run.
"""

import os
from contextlib import ExitStack

import pytest
import requests
import schemathesis
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from rivalog import HindsightStore, Prediction, Settings
from rivalog.app import battlecards, delivery
from rivalog.web.api import ROUTERS
from rivalog.web.server import create_app
from tests.market import TOPIC, Web

EXAMPLES = int(os.environ.get("RIVALOG_TEST_EXAMPLES", 8))
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
# These fetch or send, and a generated address could be anyone's. So they get a store with no address in it.
REACH_OUT = ("/jobs", "/test", "/approve", "/retry")
OPERATIONS = [
    (route.path_format, method) for router in ROUTERS for route in router.routes for method in route.methods
]


@pytest.fixture(scope="module")
def described(tmp_path_factory):
    """The description, a client, and real values for the names that lead to a record."""
    with ExitStack() as resources:
        store = resources.enter_context(HindsightStore(tmp_path_factory.mktemp("fuzz") / "store.db"))
        with Web("Acme") as web:
            web.post("Acme", "2026-03-03", "Introducing Threads", "Today we are launching Threads for teams.")
            web.post("Acme", "2026-03-04", "Acme raises $20M Series A", "We have raised $20M today.")
            web.price("Acme", "2026-03-01", Team=12, Business=30)
            briefing = web.brief(store, "2026-03-06")
        one, other = store.get_history()
        claim = {"statement": "Acme will raise", "probability": 0.5, "deadline": "2026-09-01"}
        prediction = Prediction(competitor="Acme", event_type="funding", event_ids=[one.id], **claim)
        real = {
            "topic": TOPIC,
            "competitor": "Acme",
            "channel": delivery.add_channel(store, "hook", "json://127.0.0.1", Settings(), trusted=True).name,
            "briefing_id": briefing.id,
            "run_id": "last",
            "event_id": one.id,
            "event_ids": [one.id],
            "item": one.id,
            "other_id": other.id,
            "snapshot_id": one.evidence[0].snapshot_id,
            "note_id": battlecards.add_note(store, "Acme", "win", "We are faster").id,
            "prediction_id": store.add_prediction(prediction, as_of="2026-03-06").id,
        }
        app = create_app(store, Settings(writes_per_minute=10**6, requests_per_minute=10**6))
        client = resources.enter_context(TestClient(app, base_url="http://127.0.0.1"))
        yield schemathesis.openapi.from_dict(app.openapi()), client, real


def with_real_names(given, real):
    for name in real.keys() & given.keys() if isinstance(given, dict) else ():
        given[name] = real[name]


@pytest.mark.parametrize(("path", "method"), OPERATIONS)
def test_no_server_error(described, path, method, request):
    schema, client, real = described
    if path.endswith(REACH_OUT):
        client = request.getfixturevalue("api")
    operation = schema[path][method]
    cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)

    @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(cases, st.sampled_from([True, True, False]))
    def check(case, is_real):
        # A generated name is nearly always a 404, which tries little. What the others need is not removed.
        for part in (case.path_parameters, case.query, case.body) if is_real and method != "DELETE" else ():
            with_real_names(part, real)
        if path.endswith("/documents") and isinstance(case.body, dict):
            case.body.pop("url", None)
        prepared = requests.Request(**case.as_transport_kwargs(base_url="http://127.0.0.1")).prepare()
        reply = client.request(method, prepared.url, content=prepared.body, headers=dict(prepared.headers))
        case.validate_response(reply, checks=CHECKS)

    check()


@pytest.mark.parametrize("day", ["0001-01-01", "2026-03-04", "9999-12-31"])
def test_every_view_answers_at_the_ends_of_the_calendar(described, day):
    schema, client, real = described
    for path, methods in schema.raw_schema["paths"].items():
        names = {each["name"] for each in methods.get("get", {}).get("parameters", [])}
        if "as_of" in names:
            given = {"as_of": day, "days": 10**20, "query": "funding", "question": "What happened last year?"}
            given["topic"] = real["topic"]
            reply = client.get(path.format(**real), params={name: given[name] for name in names & set(given)})
            assert reply.status_code == 200 or (reply.status_code == 404 and "{event_id}" in path), path
