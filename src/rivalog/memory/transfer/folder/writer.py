"""Writing the four-file memory folder."""

import datetime as dt
import json
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from rivalog.domain.errors import InputError
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.predictions import Engine, Prediction, PredictionStatus
from rivalog.domain.queries import EventFilter
from rivalog.domain.strategy import Strategy
from rivalog.memory.store import HindsightStore
from rivalog.memory.transfer.files import replacing
from rivalog.memory.transfer.folder import judgements
from rivalog.memory.transfer.folder.reader import EVENTS, PREDICTIONS, PROFILES, STRATEGIES


def write_folder(
    store: HindsightStore, path: Path, events: Iterable[CompetitorEvent], wanted: EventFilter
) -> None:
    """No file takes its name until all four are complete."""
    try:
        path.mkdir(exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {path}: {error.strerror}. Choose another place.") from None
    everyone = [store.get_competitor(name) for name in wanted.competitors] or store.get_competitors()
    names, day = [competitor.name for competitor in everyone], wanted.as_of
    contents = {
        PROFILES: {name: store.get_profile(name, as_of=day) for name in names},
        STRATEGIES: {name: found for name in names if (found := _strategy(store, name, day))},
        PREDICTIONS: [each for name in names for each in _predictions(store, name, day)],
    }
    with ExitStack() as stack:
        files = {
            name: stack.enter_context(replacing(path / name, store.database.path))
            for name in (*contents, EVENTS)
        }
        for name, content in contents.items():
            files[name].write(_json(content) + b"\n")
            files[name].flush()
        for event in events:
            known_on = min((item.published for item in event.evidence if item.published), default=event.date)
            extra = {"source_ids": [], "created_at": _midnight(max(known_on, event.date))}
            files[EVENTS].write(to_json(event.model_dump() | extra) + b"\n")


def _strategy(store: HindsightStore, name: str, day: dt.date) -> dict[str, Any] | None:
    """The current one; an imported one as it came, and also while the events suggest no other."""
    current = store.get_strategy(name, as_of=day)
    imported = judgements.originals(store.database, name, judgements.STRATEGY, day)
    if judgements.mark(current) in imported:
        return imported[judgements.mark(current)]
    if current.engine is Engine.EMBEDDED and current.name is None:
        return next(reversed(imported.values()), None)
    return _old_strategy(store, current)


def _old_strategy(store: HindsightStore, strategy: Strategy) -> dict[str, Any]:
    def titles(ids: list[str]) -> list[str]:
        found = store.get_events(ids, as_of=strategy.assessed_on)
        return [found[id_].title for id_ in ids if id_ in found]

    return {
        "competitor": strategy.competitor,
        "timeline": [
            {
                "period": each.period,
                "dominant_strategy": each.strategy,
                "key_events": titles(each.event_ids),
                "confidence": each.confidence,
            }
            for each in strategy.timeline
        ],
        "synthesized_strategy": strategy.summary,
        "evidence_summary": "; ".join(titles(strategy.event_ids)),
        "confidence_score": strategy.confidence,
        "trend_direction": strategy.direction or "",
        "last_updated": _midnight(strategy.assessed_on),
        "rivalog": strategy,
    }


def _predictions(store: HindsightStore, name: str, day: dt.date) -> list[dict[str, Any]]:
    imported = judgements.originals(store.database, name, judgements.PREDICTION, day)
    found = []
    for prediction in sorted(store.get_predictions(name, as_of=day), key=lambda each: each.made_on or day):
        entry = imported.get(prediction.id) or _old_prediction(store, prediction, day)
        entry |= {"id": prediction.id, "status": prediction.status}
        if prediction.status is PredictionStatus.VOID:  # The old format has no such status.
            entry |= {"status": PredictionStatus.PENDING, "rivalog": prediction}
        found.append(entry)
    return found


def _old_prediction(store: HindsightStore, prediction: Prediction, day: dt.date) -> dict[str, Any]:
    return {
        "id": prediction.id,
        "competitor": prediction.competitor,
        "prediction_text": prediction.statement,
        "confidence": prediction.probability,
        "supporting_evidence": [
            each.title for each in store.get_events(prediction.event_ids, as_of=day).values()
        ],
        "predicted_timeframe": f"by {prediction.deadline}",
        "category": prediction.event_type,
        "created_at": _midnight(prediction.made_on or day),
        "rivalog": prediction,
    }


def _json(content: Any) -> bytes:
    return json.dumps(content, indent=2, default=lambda model: model.model_dump(mode="json")).encode()


def _midnight(day: dt.date) -> str:
    return f"{day}T00:00:00"
