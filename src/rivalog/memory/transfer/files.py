"""Which format a name asks for, and writing a file so that it is whole or not there."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from rivalog.domain.errors import InputError, RivalogError

PathLike = str | os.PathLike[str]

FORMATS = ("jsonl", "json", "csv", "tsv", "xlsx")
_ALSO = {"ndjson": "jsonl", "tab": "tsv"}
_ALSO_READ = {"txt": "csv", "xlsm": "xlsx", "xls": "xlsx"}  # Many a ".xls" is text; a true one is refused.
_SIDE_FILE = re.compile(r"(.+)-(?:wal|shm|journal)|\.(.+)\.[0-9a-f]{8}\.lock")
_SQLITE = b"SQLite format 3\0"


def format_of(path: Path, reading: bool = False) -> str:
    ending = path.suffix.lower().lstrip(".")
    found = (_ALSO | _ALSO_READ if reading else _ALSO).get(ending, ending)
    if found not in FORMATS:
        endings = ", ".join(f".{name}" for name in FORMATS)
        backup = " A backup is read with `rivalog restore`." if reading else ""
        raise InputError(
            f"The name {path.name!r} tells no format. End it in {endings}, or name a folder.{backup}"
        )
    return found


@contextmanager
def replacing(path: Path, store: Path | None = None, private: bool = False) -> Iterator[IO[bytes]]:
    """The file takes its name only when it is complete. Neither the store nor any other is written over."""
    draft = None
    try:
        target = Path(os.path.realpath(path))
        check_target(target, store)
        if target.exists() and not target.is_file():
            raise InputError(f"{target} is not a file. Choose another name.")
        draft = target.with_name(f".rivalog-{secrets.token_hex(6)}.part")
        flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
        with os.fdopen(os.open(draft, flags, 0o600 if private else 0o666), "wb") as file:
            if target.exists() and not private:
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        wrong_place = isinstance(error, FileNotFoundError | NotADirectoryError | PermissionError)
        kind = InputError if wrong_place else RivalogError
        raise kind(f"Cannot write {path}: {error.strerror}. Nothing there was changed.") from error
    finally:
        if draft:
            with suppress(OSError):
                draft.unlink()


def check_target(path: Path, store: Path | None = None) -> None:
    """Refuse to write over any SQLite database, or a file that goes with one, made yet or not."""
    target = Path(os.path.realpath(path))
    side = _SIDE_FILE.fullmatch(target.name)
    database = target.with_name(side[1] or side[2]) if side else target
    # Closing a file drops this process's locks on it, so the open store is known by its name.
    if store and Path(os.path.realpath(store)) in (target, database):
        raise InputError(f"{target} is the store itself. Choose another name.")
    if _is_database(target) or _is_database(database):
        raise InputError(f"{target} is a database, or one of its files. Choose another name.")


def _is_database(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(_SQLITE)) == _SQLITE
    return False
