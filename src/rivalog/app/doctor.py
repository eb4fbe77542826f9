"""Checks of the store, the encoder, the mirror and the sources."""

import datetime as dt
from collections.abc import Collection, Iterator

from rivalog.app.engines import load_crewai, require_usable
from rivalog.domain import wording
from rivalog.domain.base import Model, Redacted
from rivalog.domain.errors import RivalogError, StoreError
from rivalog.domain.queries import EventFilter
from rivalog.memory.mirror.server import MirrorError
from rivalog.memory.mirror.vectorize import VectorizeMirror
from rivalog.memory.record import integrity
from rivalog.memory.store import HindsightStore
from rivalog.pipeline.settings import ModelSettings

_MOST_NAMED = 5


class Check(Model):
    name: str
    ok: bool
    detail: Redacted
    unsound: bool = False
    """What the store holds cannot be relied on."""


def check_up(store: HindsightStore, as_of: dt.date, *, compact: bool = False) -> list[Check]:
    checks: list[Check] = []
    try:
        checks.extend(_store(store, as_of))
        if compact:
            store.database.scrub()
            checks.append(Check(name="files", ok=True, detail="rewritten, with no trace of erased rows"))
        checks.extend(_mirror(store))
        checks.extend(_sources(store, as_of))
    except StoreError as error:
        checks.append(Check(name="store", ok=False, detail=str(error), unsound=True))
    return checks


def _store(store: HindsightStore, as_of: dt.date) -> Iterator[Check]:
    if damage := store.database.damage():
        # Writing to a damaged file can only make it worse.
        raise StoreError(f"{store.database.label} is damaged ({damage[0]}). Restore it from a backup.")
    quotes = integrity.check_quotes(store.database)
    rebuilt = integrity.rebuild(store.database)
    events = wording.counted(store.count(EventFilter(as_of=as_of)), "event")
    yield Check(name="store", ok=True, detail=f"{store.database.label} is intact, with {events}")
    yield _indexes(rebuilt)
    yield _quotes(quotes)
    yield _encoder(store)
    if not store.reranker.available:
        yield Check(name="reranker", ok=False, detail=f"not in use, because {store.reranker.problem}")


def _indexes(rebuilt: integrity.Rebuilt) -> Check:
    differences = [
        rebuilt.events and _some(rebuilt.events, "event"),
        rebuilt.profiles and _some(rebuilt.profiles, "profile"),
        (rebuilt.keyword_index or rebuilt.stray_keywords) and "the keyword index",
        rebuilt.vectors and wording.counted(rebuilt.vectors, "missing vector"),
    ]
    if mended := [str(each) for each in differences if each]:
        return Check(name="indexes", ok=True, detail=f"rebuilt from the log: {wording.listed(mended)}")
    return Check(name="indexes", ok=True, detail="events, profiles and keywords agree with the log")


def _quotes(quotes: integrity.QuoteCheck) -> Check:
    if quotes.misquoted:
        detail = f"not word for word in the stored source: {_some(quotes.misquoted, 'event')}"
        return Check(name="quotes", ok=False, detail=f"{detail}. Restore from a backup", unsound=True)
    detail = f"{quotes.checked:,} checked against their snapshots"
    if quotes.unbacked:
        detail += f"; no snapshot is stored for {_some(quotes.unbacked, 'event')}"
    return Check(name="quotes", ok=not quotes.unbacked, detail=detail)


def _encoder(store: HindsightStore) -> Check:
    if not store.encoder.available:
        return Check(name="encoder", ok=False, detail=f"not in use, because {store.encoder.problem}")
    filled = store.fill_in_vectors()
    detail = f"loads; filled in {filled:,} missing vectors" if filled else "loads"
    return Check(name="encoder", ok=True, detail=detail)


def _mirror(store: HindsightStore) -> Iterator[Check]:
    if isinstance(store.mirror, VectorizeMirror):
        try:
            bank = store.mirror.catch_up(store)
        except MirrorError as error:
            yield Check(name="hindsight", ok=False, detail=str(error))
        else:
            yield Check(name="hindsight", ok=True, detail=f"its bank {bank} agrees with the store")


def _sources(store: HindsightStore, as_of: dt.date) -> list[Check]:
    health = store.readings.health(as_of)
    failing = [
        Check(
            name=f"{source.competitor} {source.kind}",
            ok=False,
            detail=f"{source.target} {source.detail}; last read {source.last_read or 'never'}",
        )
        for source in health
        if source.failures
    ]
    return failing or [Check(name="sources", ok=True, detail=f"{len(health)} watched, none failing")]


def _some(names: Collection[str], noun: str) -> str:
    named = ", ".join(sorted(names)[:_MOST_NAMED])
    more = ", …" if len(names) > _MOST_NAMED else ""
    return f"{wording.counted(len(names), noun)} ({named}{more})"


def check_model(settings: ModelSettings) -> Check:
    """For `doctor`. It sets one small task, as a run would."""
    try:
        require_usable(settings)
        if not settings.model:
            return Check(name="model", ok=True, detail="none is set, so the embedded engine is used")
        load_crewai()
        from rivalog.crew.failures import ModelFailure
        from rivalog.crew.llm import LanguageModel
        from rivalog.crew.task import ping

        try:
            ping(model := LanguageModel(settings))
        except ModelFailure as failure:
            return Check(name="model", ok=False, detail=f"{settings.model}: {failure.message}")
    except RivalogError as error:
        return Check(name="model", ok=False, detail=str(error))
    from rivalog.language.verify.entailment import MODEL, shared_entailment

    entailment = shared_entailment(settings.entailment)
    if not entailment.available and entailment.has_failed:
        lack = f"the check's {MODEL} cannot be loaded. See RIVALOG_ENTAILMENT"
        return Check(name="model", ok=False, detail=f"{settings.model} answers, but {lack}")
    but = "" if model.takes_tools else ", but takes no tools, so the agents cannot look things up"
    return Check(name="model", ok=True, detail=f"{settings.model} answers{but}")
