"""The invented market, served on loopback as it stood on a chosen day."""

import datetime as dt
import json
import threading
import tomllib
from email.utils import format_datetime
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from typing import Any, Self

from rivalog.domain.base import Model
from rivalog.domain.names import name_key

Reply = tuple[str, str]
"""A content type and a body."""


class Company(Model):
    name: str
    own: bool = False
    posts: list[tuple[dt.date, str, str]]
    prices: list[tuple[dt.date, dict[str, int]]] = []  # noqa: RUF012
    roles: list[tuple[dt.date, dict[str, int]]] = []  # noqa: RUF012


class Market(Model):
    topic: str
    first_friday: dt.date
    weeks: int
    capabilities: list[str] = []  # noqa: RUF012
    companies: list[Company]

    @classmethod
    def load(cls) -> Self:
        return cls.model_validate(
            tomllib.loads(files(__package__).joinpath("market.toml").read_text("utf-8"))
        )

    @property
    def fridays(self) -> list[dt.date]:
        return [self.first_friday + dt.timedelta(weeks=week) for week in range(self.weeks)]


class MarketServer(ThreadingHTTPServer):
    def __init__(self, market: Market) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.day = market.first_friday
        self._companies = {name_key(company.name): company for company in market.companies}

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

    def sources_of(self, company: Company) -> list[str]:
        site = self._site(company)
        sources = [f"site:{site}"]
        if company.prices:
            sources.append(f"pricing:{site}pricing")
        if company.roles:
            sources.append(f"greenhouse:{site}jobs")
        return sources

    def reply(self, path: str) -> Reply | None:
        slug, _, page = path.partition("?")[0].strip("/").partition("/")
        if (company := self._companies.get(slug)) is None:
            return None
        posts = {f"posts/{n}": post for n, post in enumerate(company.posts) if post[0] <= self.day}
        if page == "":
            return _page(company.name, "", '<link rel="alternate" type="application/feed+json" href="feed">')
        if page == "feed":
            site = self._site(company)
            items = [
                {"id": link, "url": site + link, "title": title, "date_published": f"{day}T12:00:00Z"}
                for link, (day, title, _) in reversed(posts.items())
            ]
            return _json(
                {"version": "https://jsonfeed.org/version/1.1", "title": company.name, "items": items}
            )
        if page in posts:
            return _page(posts[page][1], f"<p>{escape(posts[page][2])}</p>")
        if page == "pricing" and company.prices:
            plans = self._current(company.prices).items()
            cards = (f"<div><h2>{plan}</h2><p>${price} per user per month</p></div>" for plan, price in plans)
            return _page(f"{company.name} pricing", "".join(cards))
        if page == "jobs" and company.roles:
            teams = [team for team, count in self._current(company.roles).items() for _ in range(count)]
            jobs = [
                {"id": n, "title": f"{team} role", "departments": [{"name": team}]}
                for n, team in enumerate(teams)
            ]
            return _json({"jobs": jobs, "meta": {"total": len(jobs)}})
        return None

    def _site(self, company: Company) -> str:
        return f"http://127.0.0.1:{self.server_port}/{name_key(company.name)}/"

    def _current(self, changes: list[tuple[dt.date, dict[str, int]]]) -> dict[str, int]:
        return [value for day, value in changes if day <= self.day][-1]


class _Handler(BaseHTTPRequestHandler):
    server: MarketServer

    def do_GET(self) -> None:
        reply = self.server.reply(self.path)
        content_type, body = reply or ("text/plain", "not found")
        noon = dt.datetime.combine(self.server.day, dt.time(12), dt.UTC)
        self.send_response_only(200 if reply else 404)
        self.send_header("Date", format_datetime(noon, usegmt=True))
        self.send_header("Content-Type", f"{content_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body.encode())))
        self.end_headers()
        self.wfile.write(body.encode())


def _page(title: str, body: str, head: str = "") -> Reply:
    title = escape(title)
    return (
        "text/html",
        f"<!doctype html><title>{title}</title>{head}<article><h1>{title}</h1>{body}</article>",
    )


def _json(value: Any) -> Reply:
    return "application/json", json.dumps(value)
