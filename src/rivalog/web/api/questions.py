"""Search by meaning, and questions in plain words."""

from typing import Annotated

from fastapi import Query
from pydantic import Field

from rivalog.app import questions
from rivalog.domain.base import Line
from rivalog.domain.events import CompetitorEvent
from rivalog.web.api.parameters import AsOf, Page, Wanted, Window
from rivalog.web.api.routing import subject
from rivalog.web.context import Config, Store

router = subject("search and ask")
Words = Annotated[Line, Query(min_length=1, max_length=1_000)]
_DEEPEST = 1_000


class Found(Page[CompetitorEvent]):
    notice: str | None = Field(description="Why the search was less than it might have been.")


class PagedAnswer(questions.Answer):
    next_offset: int | None = Field(description="`events` is one page of `count`. Null on the last.")


@router.get("/search")
def search_memory(store: Store, query: Words, wanted: Wanted, window: Window) -> Found:
    """The events nearest the query by meaning and keywords, best first, to a depth of 1,000."""
    page = window.of_first(store.search(query, wanted, min(window.reach, _DEEPEST)))
    problem = store.encoder.problem
    keywords_only = problem and f"Searched by keywords only: the encoder was not used, because {problem}."
    return Found(**dict(page), notice=store.search_notice or keywords_only or None)


@router.get("/ask")
def ask(store: Store, settings: Config, question: Words, as_of: AsOf, window: Window) -> PagedAnswer:
    """Answer "Who cut prices this year?" from `events`, or "Does Acme have SSO?" from `passages`."""
    answer = questions.ask(store, question, as_of=as_of, patience=questions.PATIENCE, settings=settings)
    page = window.of(answer.events)
    return PagedAnswer(**dict(answer) | {"events": page.items}, next_offset=page.next_offset)
