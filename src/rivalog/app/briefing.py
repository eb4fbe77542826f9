"""The main job: research a topic and issue its briefing."""

import datetime as dt
from collections.abc import Iterable
from contextlib import ExitStack
from functools import partial

from rivalog.app.engines import require_usable, start_engine
from rivalog.app.review import carry_over
from rivalog.app.settings import Settings, load_settings, open_store
from rivalog.app.watchlists import as_list, entry_for
from rivalog.domain.base import as_input_error, clock, one_line, parse_day
from rivalog.domain.briefing import Briefing
from rivalog.domain.errors import InputError, RivalogError
from rivalog.domain.watchlist import Topic
from rivalog.memory.store import HindsightStore
from rivalog.memory.watching.watchlists import topic_key
from rivalog.pipeline.engine import Progress, RunRequest
from rivalog.pipeline.engine import Stage as Stage
from rivalog.pipeline.run import run_pipeline
from rivalog.pipeline.settings import ModelSettings
from rivalog.pipeline.trail import Trail
from rivalog.sources.fetch import Fetcher


def run_briefing(
    topic: str,
    competitors: Iterable[str] = (),
    *,
    store: HindsightStore | None = None,
    as_of: dt.date | str | None = None,
    model: str | None = None,
    model_url: str | None = None,
    discover: bool = True,
    since: dt.date | str | None = None,
    about: str = "",
    settings: Settings | None = None,
    progress: Progress | None = None,
) -> Briefing:
    """Research the topic and return its briefing, whose status is "failed" when no source could be read.

    A competitor is a name or a site, and the topic remembers them. `since` backfills from archives.
    `model` brings in the crew; None leaves that to the settings, and "" keeps it out.
    """
    if not one_line(topic):
        raise InputError('The topic is empty. Name the market, such as "vector databases".')
    settings = settings or load_settings()
    first = None if since is None else parse_day(since)
    if first and first > clock(as_of):
        raise InputError(f"The backfill starts on {first}, after the briefing's day, {clock(as_of)}.")
    chosen = {"model": model, "model_url": model_url}
    settings = settings.model_copy(
        update={name: value for name, value in chosen.items() if value is not None}
    )
    require_usable(settings)
    with ExitStack() as resources:
        store = store or resources.enter_context(open_store(settings=settings))
        assignment = RunRequest(topic, store.clock(as_of), discover, first)
        # A topic never runs twice at once, whether a person, the web app or a worker starts it.
        if not resources.enter_context(store.database.lock(f"run {topic_key(topic)}", settings.run_seconds)):
            raise RivalogError(
                f"{topic!r} is still being briefed by another run. Try again when that is done."
            )
        fetcher = resources.enter_context(Fetcher(settings))
        _enlist(store, fetcher, assignment, as_list(competitors), about)
        briefing = carry_out(store, fetcher, assignment, progress, settings)
        return carry_over(store, briefing) if briefing.id else briefing


def carry_out(
    store: HindsightStore,
    fetcher: Fetcher,
    assignment: RunRequest,
    progress: Progress | None = None,
    settings: ModelSettings | None = None,
) -> Briefing:
    """Without `settings`, on the embedded engine."""
    settings = settings or ModelSettings()
    for watch in store.watchlists.get(assignment.topic).watches:
        for source in watch.sources:
            if source.trusted:
                fetcher.trust(source.target)
    with Trail(store, assignment, settings.model or None) as trail:
        engine = start_engine(store, fetcher, assignment, settings, trail)
        return run_pipeline(store, engine, fetcher, assignment, progress or (lambda *_: None), trail)


def _enlist(
    store: HindsightStore, fetcher: Fetcher, assignment: RunRequest, competitors: list[str], about: str
) -> None:
    if not competitors and not store.watchlists.get(assignment.topic).rivals:
        raise InputError(f"Nobody is watched for {assignment.topic!r} yet. Name a competitor or its site.")
    with as_input_error():
        watches = [entry_for(store, each, True, partial(_name_of_site, fetcher)) for each in competitors]
        store.watchlists.add(Topic(name=assignment.topic, about=about, watches=watches), assignment.as_of)


def _name_of_site(fetcher: Fetcher, address: str) -> str:
    from rivalog.sources.discovery.home_page import site_name

    fetcher.trust(address)
    return site_name(address, fetcher)
