"""A company's open roles on Ashby."""

import datetime as dt

from pydantic import BaseModel, Field

from rivalog.sources.api_targets import parse_reply
from rivalog.sources.boards import Board, Label, Posting, job_board
from rivalog.sources.fetch import Fetcher
from rivalog.sources.settings import SourceSettings
from rivalog.sources.urls import is_url

_NAME = r"\w[\w.%-]{0,99}"


class _AshbyJob(BaseModel):
    id: str | int
    title: Label
    department: Label | None = None
    team: Label | None = None
    is_listed: bool | None = Field(default=None, alias="isListed")


class _AshbyJobs(BaseModel):
    jobs: list[_AshbyJob]


def _api_url(board: str, settings: SourceSettings) -> str:
    return f"{settings.url('ashby')}/posting-api/job-board/{board}"


def _fetch(target: str, fetcher: Fetcher, as_of: dt.date) -> Board:
    api = url = target
    if not is_url(target):
        api, url = _api_url(target, fetcher.settings), f"https://jobs.ashbyhq.com/{target}"
    page = fetcher.get(api, api=True)
    postings = [
        Posting(job.id, job.title, job.department or job.team)
        for job in parse_reply(page, _AshbyJobs, "an Ashby job list").jobs
        if job.is_listed is not False
    ]
    return Board(url, page.day(as_of), postings)


ASHBY = job_board("Ashby", _fetch, _api_url, address=rf"jobs\.ashbyhq\.com/({_NAME})", name=_NAME)
