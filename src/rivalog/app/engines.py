"""The choice of engine: embedded, or the crew when a model is named."""

import os
from collections.abc import Sequence
from importlib import import_module

from platformdirs import user_cache_dir

from rivalog.domain.errors import InputError
from rivalog.domain.passages import Passage
from rivalog.memory.store import HindsightStore
from rivalog.pipeline.embedded import EmbeddedEngine
from rivalog.pipeline.engine import BriefingEngine, RunRequest
from rivalog.pipeline.settings import ModelSettings
from rivalog.pipeline.trail import Trail
from rivalog.sources.fetch import Fetcher

_NO_DOTENV = "PYTHON_DOTENV_DISABLED"


def require_usable(settings: ModelSettings) -> None:
    """What can be told without loading CrewAI."""
    if settings.model_url and not settings.model:
        raise InputError("--model-url needs --model, with the name by which that server knows the model.")
    if not settings.model:
        return
    from rivalog import crew

    if not crew.is_installed():
        raise InputError(f"A model needs CrewAI, which is not installed. {crew.HOW_TO_INSTALL}")
    os.environ.update(crew.NO_TELEMETRY)
    # Else importing CrewAI leaves a folder in the user's data folder for each working folder.
    os.environ.setdefault("CREWAI_STORAGE_DIR", user_cache_dir("rivalog-crewai", appauthor=False))


def load_crewai() -> None:
    """As it is imported it would read a .env file, which could send the prompts and the key elsewhere."""
    is_unset = _NO_DOTENV not in os.environ
    os.environ.setdefault(_NO_DOTENV, "true")
    try:
        import_module("rivalog.crew.session")
    finally:
        if is_unset:
            os.environ.pop(_NO_DOTENV, None)


def start_engine(
    store: HindsightStore, fetcher: Fetcher, assignment: RunRequest, settings: ModelSettings, trail: Trail
) -> BriefingEngine:
    """A wrong key or model name fails here, before any research."""
    require_usable(settings)
    if not settings.model:
        return EmbeddedEngine(store.encoder)
    load_crewai()
    from rivalog.app.capabilities import matrix
    from rivalog.app.dossiers import dossier
    from rivalog.app.passage_search import find_passages
    from rivalog.crew.engine import CrewEngine
    from rivalog.crew.session import CrewSession

    day = assignment.as_of
    session = CrewSession(
        store,
        assignment,
        settings,
        trail,
        find_passages=lambda question, names: find_passages(store, question, names, as_of=day),
        dossier=lambda name: dossier(store, name, day),
        matrix=lambda rows: matrix(store, assignment.topic, rows, as_of=day),
    )
    return CrewEngine(session, fetcher)


def composed(
    store: HindsightStore, question: str, passages: Sequence[Passage], settings: ModelSettings
) -> str:
    """The model's checked answer from these passages. Empty if none of it passed."""
    require_usable(settings)
    load_crewai()
    from rivalog.crew.answer import compose

    documents = [each for passage in passages if (each := store.get_document(passage.snapshot_id))]
    return compose(settings, question, passages, documents)
