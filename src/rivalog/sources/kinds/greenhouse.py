"""A company's open roles on Greenhouse."""

import datetime as dt
import re
from typing import Any

from pydantic import AliasPath, BaseModel, Field

from rivalog.domain.base import one_line
from rivalog.domain.errors import SourceError
from rivalog.sources.api_targets import parse_reply
from rivalog.sources.boards import BOARD_NAME, Board, Label, Posting, job_board
from rivalog.sources.fetch import Fetcher, FetchError
from rivalog.sources.settings import SourceSettings
from rivalog.sources.urls import is_url

_ADDRESS = (
    r"(?:job-)?boards(?:\.eu)?\.greenhouse\.io/(?:embed/[\w/]+\?(?:\S*&)?for=)?"
    rf"(?!embed/|v1/)({BOARD_NAME})"
)
# Custom fields that stand for a department, the likeliest first.
_DEPARTMENT_FIELDS = [
    re.compile(rf"\b(?:{words})\b(?! (?:lead|head|manager|size|code|id))", re.IGNORECASE)
    for words in (
        "department|dept",
        "function|job family",
        "team|division|(?:job|careers?|site|website|page) (?:category|group|grouping)",
    )
]


class _Field(BaseModel):
    name: str = ""
    value: Any = None


class _Reference(BaseModel):
    id: int | str


class _Department(BaseModel):
    name: Label = ""
    jobs: list[_Reference] = []


class _Departments(BaseModel):
    departments: list[_Department]


class _GreenhouseJob(_Reference):
    title: Label
    internal_job_id: int | str | None = None
    departments: list[_Department] | None = None
    metadata: list[_Field] | None = None

    @property
    def is_talent_pool(self) -> bool:
        return self.internal_job_id is None and "internal_job_id" in self.model_fields_set


class _GreenhouseJobs(BaseModel):
    jobs: list[_GreenhouseJob]
    total: int | None = Field(None, validation_alias=AliasPath("meta", "total"))


def _api_url(board: str, settings: SourceSettings, part: str = "jobs") -> str:
    return f"{settings.url('greenhouse')}/v1/boards/{board}/{part}"


def _fetch(target: str, fetcher: Fetcher, as_of: dt.date) -> Board:
    page = fetcher.get(target if is_url(target) else _api_url(target, fetcher.settings), api=True)
    reply = parse_reply(page, _GreenhouseJobs, "a Greenhouse job list")
    if (reply.total or 0) > len(reply.jobs):
        raise SourceError(f"sent a list that was cut off: {len(reply.jobs)} of {reply.total} postings")
    placed = {} if is_url(target) else _departments(target, fetcher)
    postings = [
        Posting(job.internal_job_id or f"post {job.id}", job.title, _department(job, placed))
        for job in reply.jobs
        if not job.is_talent_pool
    ]
    url = target if is_url(target) else f"https://job-boards.greenhouse.io/{target}"
    return Board(url, page.day(as_of), postings)


def _departments(board: str, fetcher: Fetcher) -> dict[int | str, str]:
    """By posting. The job list names them only together with every description, at ten times the size."""
    try:
        page = fetcher.get(_api_url(board, fetcher.settings, "departments"), api=True)
    except FetchError as error:
        if error.status == 404:
            return {}
        raise
    departments = parse_reply(page, _Departments, "a Greenhouse department list").departments
    return {job.id: department.name for department in departments for job in department.jobs}


def _department(job: _GreenhouseJob, placed: dict[int | str, str]) -> str | None:
    names = [placed.get(job.id), *(department.name for department in job.departments or [])]
    for pattern in _DEPARTMENT_FIELDS:
        for field in job.metadata or []:
            value = field.value[0] if isinstance(field.value, list) and field.value else field.value
            if isinstance(value, str) and pattern.search(field.name):
                names.append(one_line(value[:200]))
    return next((name for name in names if name and name != "No Department"), None)


GREENHOUSE = job_board("Greenhouse", _fetch, _api_url, address=_ADDRESS)
