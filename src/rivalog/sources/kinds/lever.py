"""A company's open roles on Lever."""

import datetime as dt

from pydantic import AliasPath, BaseModel, Field

from rivalog.domain.errors import SourceError
from rivalog.sources.api_targets import parse_reply
from rivalog.sources.boards import BOARD_NAME, Board, Label, Posting, job_board
from rivalog.sources.fetch import Fetcher, Page
from rivalog.sources.settings import SourceSettings
from rivalog.sources.urls import is_url

_EUROPEAN = "eu/"
# Every posting comes with its whole description, so a large board in one reply would pass the size cap.
_PAGE_SIZE = 100
_MOST_POSTINGS = 10_000


class _LeverPosting(BaseModel):
    id: str | int
    text: Label
    department: Label | None = Field(None, validation_alias=AliasPath("categories", "department"))
    team: Label | None = Field(None, validation_alias=AliasPath("categories", "team"))


def _api_url(board: str, settings: SourceSettings) -> str:
    base = settings.url("lever_eu" if board.startswith(_EUROPEAN) else "lever")
    return f"{base}/v0/postings/{board.removeprefix(_EUROPEAN)}?mode=json&limit=1"


def _postings(page: Page) -> list[Posting]:
    jobs = parse_reply(page, list[_LeverPosting], "a list of Lever postings")
    return [Posting(job.id, job.text, job.department or job.team) for job in jobs]


def _fetch(target: str, fetcher: Fetcher, as_of: dt.date) -> Board:
    if is_url(target):
        page = fetcher.get(target, headers={"Accept": "application/json"}, api=True)
        return Board(target, page.day(as_of), _postings(page))
    host = "jobs.eu" if target.startswith(_EUROPEAN) else "jobs"
    url = f"https://{host}.lever.co/{target.removeprefix(_EUROPEAN)}"
    postings: list[Posting] = []
    for skip in range(0, _MOST_POSTINGS, _PAGE_SIZE):
        params = {"skip": skip, "limit": _PAGE_SIZE}
        page = fetcher.get(_api_url(target, fetcher.settings), params=params, api=True)
        postings += _postings(page)
        if len(postings) != skip + _PAGE_SIZE:
            return Board(url, page.day(as_of), postings)
    raise SourceError(f"sent a list that had not ended after {_MOST_POSTINGS:,} postings")


_ADDRESS = rf"jobs\.(?:(eu)\.)?lever\.co/({BOARD_NAME})"
LEVER = job_board("Lever", _fetch, _api_url, address=_ADDRESS, name=f"(?:{_EUROPEAN})?{BOARD_NAME}")
