"""The pages. Each module holds one subject's views and their forms' actions, and adds them to `PAGES`."""

from fastapi import FastAPI

from rivalog.web.pages import battlecards, briefings, competitors, delivery, events, market, runs, watchlist  # noqa: F401
from rivalog.web.pages.forms import Submissions
from rivalog.web.pages.rendering import static_file
from rivalog.web.pages.routing import PAGES
from rivalog.web.pages.routing import nowhere as nowhere


def add_to(app: FastAPI) -> None:
    app.state.submissions = Submissions()
    for page in PAGES:
        methods = ["GET", "POST"] if page.actions else ["GET"]
        app.router.add_route(page.path, page.answer, methods, include_in_schema=False)
    app.router.add_route("/static/{name}", static_file, include_in_schema=False)
