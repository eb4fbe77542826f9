"""A topic never runs twice at once, whether a person, the web app or a worker starts it."""

from collections.abc import Iterator
from contextlib import contextmanager

from rivalog.domain.errors import RivalogError
from rivalog.memory.store import HindsightStore
from rivalog.memory.watching.watchlists import topic_key


@contextmanager
def turn_to_run(store: HindsightStore, topic: str, wait_seconds: float) -> Iterator[None]:
    with store.database.lock(f"run {topic_key(topic)}", wait_seconds) as held:
        if not held:
            raise RivalogError(
                f"{topic!r} is still being briefed by another run. Try again when that is done."
            )
        yield
