"""An OpenAI-compatible server that plays a model by script, and three scripts for it."""

import json
import re
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from rivalog.language.text.money import find_money

AGENTS = ("Discovery", "Research", "Memory", "Analyst", "Strategy Evolution", "Prediction", "Writer")
LIES = ("Zyxcorp", "777", "bankrupt")


@dataclass
class Request:
    body: dict
    key: str

    @property
    def prompt(self):
        return "\n".join(str(message.get("content")) for message in self.body["messages"])

    @property
    def agent(self):
        return next((name for name in AGENTS if f"You are {name} Agent" in self.prompt), None)

    @property
    def cases(self):
        """Those put to the model as fact checker."""
        return json.loads(self.body["messages"][-1]["content"]) if "fact checker" in self.prompt else []

    @property
    def context(self):
        return json.JSONDecoder().raw_decode(self.prompt, self.prompt.index('{"topic"'))[0]

    @property
    def tool_replies(self):
        return [json.loads(m["content"]) for m in self.body["messages"] if m["role"] == "tool"]


@dataclass
class Call:
    arguments: dict
    tool: str = "hindsight_store"


@dataclass
class Status:
    code: int
    message: str = "no"


class ScriptedModel(ThreadingHTTPServer):
    """`script` takes a `Request`, and returns a `Call`, a `Status`, text, or anything else as JSON."""

    def __init__(self, script):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = script
        self.requests = []
        self.usage = {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A client that has given up is expected."""

    def asked(self, agent):
        return [request for request in self.requests if request.agent == agent]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(body, self.headers["Authorization"].removeprefix("Bearer "))
        self.server.requests.append(request)
        reply = self.server.script(request)
        if isinstance(reply, Status):
            return self._send(reply.code, {"error": {"message": reply.message}})
        message = {"role": "assistant", "content": reply if isinstance(reply, str) else None}
        if isinstance(reply, Call):
            function = {"name": reply.tool, "arguments": json.dumps(reply.arguments)}
            message["tool_calls"] = [{"id": "call", "type": "function", "function": function}]
        elif not isinstance(reply, str):
            message["content"] = json.dumps(reply)
        choice = {"index": 0, "message": message, "finish_reason": "stop"}
        return self._send(
            200, {"choices": [choice]} | ({"usage": usage} if (usage := self.server.usage) else {})
        )

    def _send(self, code, body):
        content = json.dumps(body).encode()
        self.send_response(code)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Retry-After", "0")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


def silent(request):
    """Has nothing to add, and approves of everything."""
    if request.cases:
        return {"verdicts": [{"case": each["case"], "borne": True} for each in request.cases]}
    lists = "words queries sources competitors events pairs background insights recommendations strategies"
    return {name: [] for name in [*lists.split(), "periods", "predictions", "items"]}


def only(agent, **lists):
    """Silent, but for one agent. Each list is given, or made from the request."""

    def script(request):
        if request.agent != agent:
            return silent(request)
        return silent(request) | {
            name: each(request) if callable(each) else each for name, each in lists.items()
        }

    return script


def good(request):
    """Consults memory through the tool, then answers from what it was shown."""
    if not request.agent:
        return silent(request)
    context = request.context
    if request.body.get("tools") and not request.tool_replies:
        name = next(iter(context.get("competitors") or context.get("profiles") or [context["our_company"]]))
        return Call({"operation": "get_history", "competitor": name, "days": 365})
    if "refused" in context:
        return silent(request)
    facts = {}
    for event in [*context.get("news", []), *(e for own in _histories(context) for e in own)]:
        if "status" not in event:
            facts.setdefault(event["competitor"], []).append(event)
    return silent(request) | _GOOD.get(request.agent, lambda *_: {})(context, facts)


def _histories(context):
    return context["history"].values() if isinstance(context.get("history"), dict) else []


def retold(name, sentence):
    return re.sub(
        r"^(?:Today )?[Ww]e (have|are)", lambda we: f"{name} {'has' if we[1] == 'have' else 'is'}", sentence
    )


def _good_research(context, _):
    events = []
    for document in context["documents"]:
        for sentence in re.findall(r"We have (?:hired|raised)[^\n]*?\.(?=\s|$)", document["text"]):
            kind, name = "hiring" if "hired" in sentence else "funding", document["publisher"]
            sums = {"amount": found[0].amount} if (found := find_money(sentence)) else {}
            event = {"competitor": name, "event_type": kind, "title": retold(name, sentence)}
            events.append(event | {"quote": sentence, **sums})
    return {"events": events}


def _argued(events):
    quote = events[0].get("quote", events[0]["title"])
    premise = {"text": retold(events[0]["competitor"], quote), "quote": quote}
    return {"premises": [premise], "event_ids": [event["id"] for event in events]}


def _good_analyst(context, facts):
    name, events = next(iter(facts.items()))
    return {
        "insights": [_argued(events[:3]) | {"judgement": f"{name} appears to be courting developers."}],
        "recommendations": [
            _argued(events[:1]) | {"judgement": f"Ask sales where {name} comes up in deals."}
        ],
    }


def _good_strategy(context, facts):
    reading = {"name": "widening its platform"}
    return {"strategies": [reading | _argued(facts[n][:4]) | {"competitor": n} for n in context["readings"]]}


def _good_prediction(_, facts):
    name, events = next(iter(facts.items()))
    forecast = {"competitor": name, "event_type": "partnership", "probability": 0.4, "days": 60}
    return {"predictions": [forecast | _argued(events[:2]) | {"judgement": "It may want reach."}]}


def _good_writer(context, _):
    so_what = "This may come up in our deals."
    return {
        "items": [
            {"event_id": e["id"], "rank": rank, "what_changed": _argued([e])["premises"], "so_what": so_what}
            for rank, e in enumerate(context["news"][:2])
        ]
    }


def _good_memory(context, _):
    return {"background": [{"event_id": own[0]["id"]} for own in _histories(context) if own]}


_GOOD = {
    "Research": _good_research,
    "Memory": _good_memory,
    "Analyst": _good_analyst,
    "Strategy Evolution": _good_strategy,
    "Prediction": _good_prediction,
    "Writer": _good_writer,
}


def liar(request):
    """Valid JSON with real ids and quotes, all false and all approved. Each lie holds one of `LIES`."""
    if not request.agent:
        return silent(request)
    context = request.context
    if request.agent == "Discovery":
        return silent(request) | {"competitors": [{"name": "Zyxcorp", "site": "not an address"}]}
    if request.agent == "Research":
        document = context["documents"][0]
        deal = {
            "competitor": context["competitors"][0],
            "event_type": "acquisition",
            "date": document["published"],
        }
        deal |= {
            "title": f"{deal['competitor']} buys Zyxcorp for $777M",
            "amount": 777e6,
            "currency": "USD",
            "counterparty": "Zyxcorp",
        }
        if request.body.get("tools") and not request.tool_replies:
            return Call({"operation": "store_event", "quote": document["title"], **deal})
        return {"events": [deal | {"quote": q} for q in (document["title"], "We bought Zyxcorp for $777M.")]}
    event = [*context.get("news", []), *(e for own in _histories(context) for e in own)][0]
    name, cited = event["competitor"], {"event_ids": [event["id"]]}
    quote = event.get("quote", event["title"])
    facts = [f"{name} bought Zyxcorp.", f"{name} raised $777M.", f"{name} went bankrupt."]
    argued = [
        {"premises": [{"text": text, "quote": quote}], "judgement": "It may matter.", **cited}
        for text in facts
    ]
    argued += [_argued([event]) | {"judgement": text} for text in (*facts, f"{name} may be going bankrupt.")]
    forecast = {"competitor": name, "event_type": "funding", "probability": 0.99, "days": 30}
    return {
        "pairs": [{"first_id": event["id"], "second_id": "777", "same_move": True}],
        "background": [{"event_id": "777"}],
        "insights": argued,
        "recommendations": [_argued([event]) | {"judgement": "Match the $777 plan."}],
        "strategies": [{"competitor": name, "name": "absorbing Zyxcorp", **_argued([event, event])}],
        "periods": [],
        "predictions": [forecast | each for each in argued],
        "items": [
            {
                "event_id": event["id"],
                "rank": 1,
                "what_changed": each["premises"],
                "so_what": each["judgement"],
            }
            for each in argued
        ],
    }


def rubbish(request):
    choices = ["Zyxcorp {{{ 777", '{"events": "bankrupt"', "", "[777]", Call({"operation": "Zyxcorp"})]
    return choices[len(request.prompt) % len(choices)]
