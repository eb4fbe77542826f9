"""The calls to Vectorize Hindsight. Its client's errors become `MirrorError` here and nowhere else."""

from __future__ import annotations

import asyncio
import datetime as dt
import threading
from collections.abc import Awaitable, Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlsplit

from rivalog.domain.errors import InputError, RivalogError

if TYPE_CHECKING:
    from hindsight_client import Hindsight
    from hindsight_client_api.models.list_documents_response import ListDocumentsResponse

Answer = TypeVar("Answer")
Item = dict[str, Any]

_PAGE = 1_000
_TOKENS_AN_EVENT = 40


class MirrorError(RivalogError):
    """Vectorize Hindsight cannot be used just now."""


@dataclass(frozen=True)
class Server:
    url: str
    api_key: str | None = field(repr=False)
    seconds: float

    def __post_init__(self) -> None:
        if not _is_plain_address(self.url):
            # It is not repeated, since it may hold a password.
            raise InputError(
                "The address of Vectorize Hindsight (RIVALOG_HINDSIGHT_URL) must be like "
                "http://127.0.0.1:8888, with no password or query. A key goes in RIVALOG_HINDSIGHT_KEY."
            )

    def prepare(self, bank: str) -> None:
        """Events are kept word for word, so the server's language model has nothing to do or to derive.

        Its reranker would take most of a search's time, and the store ranks the candidates itself.
        """
        self._call(
            lambda client: client.acreate_bank(
                bank, retain_extraction_mode="chunks", enable_observations=False, enable_reranking=False
            )
        )

    def size(self, bank: str) -> int:
        page = self._page(bank, 0, 1)
        return page.total if page else 0

    def digests(self, bank: str) -> Iterator[dict[str, str]]:
        """Of every document, by event id, a page at a time."""
        offset = 0
        while (page := self._page(bank, offset, _PAGE)) and page.items:
            yield {each.id: str((each.document_metadata or {}).get("digest")) for each in page.items}
            if (offset := offset + len(page.items)) >= page.total:
                return

    def delete(self, bank: str, event_ids: Sequence[str]) -> None:
        async def delete_each(client: Hindsight) -> None:
            for event_id in event_ids:
                await _unless_missing(client.documents.delete_document(bank, event_id))

        if event_ids:
            self._call(delete_each)

    def retain(self, bank: str, items: list[Item]) -> None:
        if items and not self._call(lambda client: client.aretain_batch(bank, items)).success:
            raise self._failure("did not keep the events. See its log")

    def recall(self, bank: str, query: str, tag_groups: list[Item], day: dt.date, limit: int) -> list[str]:
        answer = self._call(
            lambda client: client.arecall(
                bank,
                query,
                budget="low",
                max_tokens=min(limit, _PAGE) * _TOKENS_AN_EVENT,
                query_timestamp=f"{day}T23:59:59",
                tag_groups=tag_groups or None,
            )
        )
        return list(dict.fromkeys(each.document_id for each in answer.results if each.document_id))[:limit]

    def _page(self, bank: str, offset: int, limit: int) -> ListDocumentsResponse | None:
        return self._call(
            lambda c: _unless_missing(c.documents.list_documents(bank, limit=limit, offset=offset))
        )

    def _call(self, request: Callable[[Hindsight], Awaitable[Answer]]) -> Answer:
        """In a thread and a loop of its own, since the caller's thread may be running a loop already."""
        try:
            from hindsight_client import Hindsight
        except ImportError:
            raise MirrorError(
                "Vectorize Hindsight needs its client: pip install 'rivalog[hindsight]'."
            ) from None
        outcome: Future[Answer] = Future()

        async def ask() -> Answer:
            client = Hindsight(self.url, self.api_key, timeout=2 * self.seconds, max_attempts=1)
            try:
                return await asyncio.wait_for(request(client), self.seconds)
            finally:
                await client.aclose()  # type: ignore[no-untyped-call]

        def run() -> None:
            try:
                outcome.set_result(asyncio.run(ask()))
            except Exception as error:
                outcome.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        try:
            # The loop cannot cancel a stuck name look-up.
            return outcome.result(self.seconds + 1)
        except Exception as error:
            # Neither the reply nor the client's words are passed on: both can hold the key.
            raise self._failure(self._explain(error)) from None

    def _explain(self, error: Exception) -> str:
        status = getattr(error, "status", None)
        if isinstance(error, TimeoutError):
            return (
                f"did not answer in {self.seconds:g} s. If it is only slow, raise RIVALOG_HINDSIGHT_SECONDS"
            )
        if status in (401, 403):
            return f"refused access (HTTP {status}). Check RIVALOG_HINDSIGHT_KEY"
        if status:
            return f"answered HTTP {status}. Check its address and its log"
        if isinstance(error, OSError):
            return "cannot be reached. Check its address, and that it is running"
        return f"gave no usable answer ({type(error).__name__}). Check its address, its version and the key"

    def _failure(self, problem: str) -> MirrorError:
        return MirrorError(f"Vectorize Hindsight at {self.url} {problem}.")


async def _unless_missing(request: Awaitable[Answer]) -> Answer | None:
    from hindsight_client_api.exceptions import NotFoundException

    with suppress(NotFoundException):
        return await request
    return None


def _is_plain_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        is_web = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return is_web and url.isprintable() and not set(url) & set("@?# ")
