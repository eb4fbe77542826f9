"""Data in and out: events in the format that a name asks for, and backups of the whole store."""

import datetime as dt
import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from rivalog.domain.events import CompetitorEvent
from rivalog.domain.queries import EventFilter
from rivalog.memory.store import HindsightStore
from rivalog.memory.transfer import backup
from rivalog.memory.transfer.backup import BackupReport
from rivalog.memory.transfer.exporting import write_events
from rivalog.memory.transfer.files import FORMATS, check_target, format_of, replacing
from rivalog.memory.transfer.report import BadRowsError, ImportOptions, ImportReport, Progress, no_progress

__all__ = [
    "FORMATS", "BackupReport", "BadRowsError", "ImportOptions", "ImportReport",
    "back_up", "check_target", "count_later", "export_events", "import_events", "replacing", "restore",
    "write_events",
]  # fmt: skip

PathLike = str | os.PathLike[str]


def import_events(
    store: HindsightStore,
    path: PathLike,
    options: ImportOptions | None = None,
    progress: Progress = no_progress,
) -> ImportReport:
    """From a file or a memory folder. Bad rows, unless skipped, raise `BadRowsError` before any write."""
    from rivalog.memory.transfer.importing import import_path

    return import_path(store, Path(path).expanduser(), options or ImportOptions(), store.clock(), progress)


def export_events(
    store: HindsightStore, path: PathLike, wanted: EventFilter | None = None, progress: Progress = no_progress
) -> int:
    """Returns how many events: by default all, retractions too. A name with no ending is a memory folder."""
    wanted = wanted or EventFilter.of(store.clock(), include_retracted=True)
    target = Path(path).expanduser()
    is_folder = target.is_dir() or not target.suffix or os.fspath(path).endswith(("/", os.sep))
    with store.database.reading(), closing(store.each_event(wanted)) as matching:
        chosen = _shown(matching, store.count(wanted), progress)
        if is_folder:
            from rivalog.memory.transfer.folder.writer import write_folder

            return write_folder(store, target, chosen, wanted)
        format = format_of(target)
        with replacing(target, store.database.path) as stream:
            return write_events(chosen, stream, format)


def count_later(store: HindsightStore, wanted: EventFilter) -> int:
    """How many events that match are dated after the filter's day, and so are left out."""
    if wanted.as_of == dt.date.max:
        return 0
    since = max(wanted.since or dt.date.min, wanted.as_of + dt.timedelta(days=1))
    return store.count(wanted.model_copy(update={"as_of": dt.date.max, "since": since}))


def back_up(store: HindsightStore, path: PathLike, progress: Progress = no_progress) -> BackupReport:
    return backup.back_up(store.database, Path(path).expanduser(), progress)


def restore(
    store: HindsightStore, path: PathLike, *, replace: bool = False, progress: Progress = no_progress
) -> BackupReport:
    """After a `replace`, open the store again: a search keeps vectors in memory."""
    return backup.restore(store.database, Path(path).expanduser(), replace, progress)


def _shown(some: Iterable[CompetitorEvent], total: int, progress: Progress) -> Iterator[CompetitorEvent]:
    for done, event in enumerate(some):
        if done % 500 == 0:
            progress("Exporting", done, total)
        yield event
