import datetime as dt
import re
import warnings
from contextlib import ExitStack
from email.utils import format_datetime
from html import escape

import pytest
from werkzeug import Response

from rivalog import HindsightStore, Settings, run_briefing, watch
from rivalog.app.runs import get_run
from rivalog.crew import is_installed
from rivalog.sources.settings import SourceSettings
from tests.crew.entailment import real_entailment
from tests.crew.scripted import ScriptedModel

TOPIC, DAY = "code review", "2026-03-13"
POSTS = {
    "Lumora": [
        (
            "2026-01-12",
            "Introducing Lumora Insights",
            "Today we are launching Lumora Insights, a review dashboard.",
        ),
        (
            "2026-02-02",
            "Lumora partners with Cloudmere",
            "We have partnered with Cloudmere to sell in Japan.",
        ),
        ("2026-03-09", "Lumora acquires Datalens", "We have acquired Datalens for $28 million."),
        ("2026-03-11", "Notes from our offsite", "We hiked and we talked. We have hired Jo Park as our CTO."),
    ],
    "Tavix": [
        ("2026-03-10", "Announcing Tavix Guard", "Today we are launching Tavix Guard, a secret scanner.")
    ],
}


@pytest.fixture(scope="session")
def entailment():
    return real_entailment() if is_installed() else None


@pytest.fixture(autouse=True)
def crewai(entailment, monkeypatch, tmp_path_factory):
    if not is_installed():
        pytest.skip("no CrewAI, which needs Python 3.11 to 3.13 and no Intel Mac")
    warnings.filterwarnings("ignore", category=DeprecationWarning, module="crewai")
    monkeypatch.setenv("CREWAI_STORAGE_DIR", str(tmp_path_factory.getbasetemp() / "crewai"))
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)


class Market:
    """Two companies' feeds, a store that watches them, and a scripted model."""

    def __init__(self, site, store, model):
        self.site, self.store, self.model = site, store, model
        self.posts = {name: list(posts) for name, posts in POSTS.items()}
        site.expect_request(re.compile(r"/\w+/\d+")).respond_with_handler(self._post)
        for name in POSTS:
            site.expect_request(f"/{name}/feed").respond_with_handler(lambda _, name=name: self._feed(name))
            watch(TOPIC, name, sources=[f"feed:{site.url_for(f'/{name}/feed')}"], store=store)

    def _post(self, request):
        name, number = request.path.split("/")[1:]
        _, title, text = self.posts[name][int(number)]
        page = (
            f"<title>{escape(title)}</title><article><h1>{escape(title)}</h1><p>{escape(text)}</p></article>"
        )
        return Response(page, content_type="text/html")

    def brief(self, script, day=DAY, discover=False, **settings):
        self.model.script = script
        self.model.requests.clear()
        outside = [name for name in SourceSettings.model_fields if name.endswith("_url")]
        services = {name: self.site.url_for("/service") for name in outside}
        chosen = {"model": "scripted", "model_url": self.model.url} if script else {}
        return run_briefing(
            TOPIC,
            store=self.store,
            as_of=day,
            discover=discover,
            settings=Settings(**services | settings),
            **chosen,
        )

    @property
    def last_run(self):
        return get_run(self.store, "last")

    def steps(self, kind):
        return [step for step in self.last_run.steps if step.kind == kind]

    def _feed(self, name):
        items = "".join(
            f"<item><title>{escape(title)}</title><link>{self.site.url_for(f'/{name}/{number}')}</link>"
            f"<pubDate>{format_datetime(dt.datetime.fromisoformat(f'{day}T12:00Z'))}</pubDate>"
            f"<content:encoded>{escape(text)}</content:encoded></item>"
            for number, (day, title, text) in reversed(list(enumerate(self.posts[name])))
        )
        content = 'xmlns:content="http://purl.org/rss/1.0/modules/content/"'
        feed = f'<rss version="2.0" {content}><channel><title>{name}</title>{items}</channel></rss>'
        return Response(feed, content_type="application/rss+xml")


@pytest.fixture
def new_market(httpserver, tmp_path):
    httpserver.no_handler_status_code = 404
    with ExitStack() as opened:

        def make(name):
            store = opened.enter_context(HindsightStore(tmp_path / f"{name}.db"))
            return Market(httpserver, store, opened.enter_context(ScriptedModel(None)))

        yield make


@pytest.fixture
def market(new_market):
    return new_market("intel")
