"""Data in and out: events in the format that a name asks for, and backups of the whole store."""

import datetime as dt
import os
from contextlib import closing
from pathlib import Path

from rivalog.domain.queries import EventFilter
from rivalog.memory.store import HindsightStore
from rivalog.memory.transfer.backup import BackupReport, back_up, restore
from rivalog.memory.transfer.exporting import write_events
from rivalog.memory.transfer.files import FORMATS, PathLike, check_target, format_of, replacing
from rivalog.memory.transfer.report import (
    BadRowsError,
    ImportOptions,
    ImportReport,
    Progress,
    no_progress,
    tracked,
)

__all__ = [
    "FORMATS", "BackupReport", "BadRowsError", "ImportOptions", "ImportReport",
    "back_up", "check_target", "count_later", "export_events", "import_events", "replacing", "restore",
    "write_events",
]  # fmt: skip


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
        count = store.count(wanted)
        chosen = tracked(matching, "Exporting", count, progress)
        if is_folder:
            from rivalog.memory.transfer.folder.writer import write_folder

            write_folder(store, target, chosen, wanted)
        else:
            format = format_of(target)
            with replacing(target, store.database.path) as stream:
                write_events(chosen, stream, format)
    return count


def count_later(store: HindsightStore, wanted: EventFilter) -> int:
    """How many events that match are dated after the filter's day, and so are left out."""
    if wanted.as_of == dt.date.max:
        return 0
    since = max(wanted.since or dt.date.min, wanted.as_of + dt.timedelta(days=1))
    return store.count(wanted.model_copy(update={"as_of": dt.date.max, "since": since}))
