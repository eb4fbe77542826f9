"""Results go to standard output; progress, hints and errors to standard error.

Rich is imported where it is used, so that `--json` does without it.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from pydantic_core import to_json

from rivalog import app
from rivalog.domain import wording
from rivalog.domain.base import clean_text
from rivalog.domain.errors import InputError
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.vocabulary import Status

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

    from rivalog.domain.battlecard import Battlecard
    from rivalog.domain.briefing import Briefing

NO_COMPETITORS = "Memory holds no competitor yet. Start with `rivalog brief TOPIC COMPETITOR`."
_EVENT_COLUMNS = ["id", "date", "competitor", "type", "impact", "title"]
_FORMATS = {".html": "html", ".htm": "html", ".json": "json", ".pdf": "pdf", ".md": "md"}
_WIDEST = 110

T = TypeVar("T")
Rows = Iterable[Sequence[object]]

json_wanted = ContextVar("json_wanted", default=False)
"""Whether the running command was given `--json`."""


class FileFormat(StrEnum):
    MD = "md"
    HTML = "html"
    PDF = "pdf"
    JSON = "json"


def tell(message: str) -> None:
    print(clean_text(message), file=sys.stderr)


def show(*blocks: RenderableType) -> None:
    out = _console()
    with out.capture() as captured:
        for block in blocks:
            out.print(block)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def show_json(value: object) -> None:
    write_bytes(to_json(value, indent=2) + b"\n")


def show_result(value: T, view: Callable[[T], None], when_empty: str = "") -> None:
    """As JSON if that was asked for, or else through the view."""
    if json_wanted.get():
        show_json(value)
    elif value:
        view(value)
    elif when_empty:
        tell(when_empty)


def show_done(value: object, text: str, write: Callable[[str], None] = print) -> None:
    """What a command has done: as JSON if that was asked for, or else in words."""
    show_json(value) if json_wanted.get() else write(text)


def show_list(
    items: Sequence[object],
    header: Sequence[str],
    rows: Rows,
    when_empty: str = "",
    wrapping: Sequence[int] = (-1,),
) -> None:
    show_result(items, lambda _: show(table(header, rows, wrapping)), when_empty)


def show_events(events: Sequence[CompetitorEvent], when_empty: str) -> None:
    show_result(events, lambda _: show(event_table(events)), when_empty)


def show_document(
    subject: Briefing | Battlecard | list[Battlecard],
    format: FileFormat | None = None,
    output: Path | None = None,
) -> None:
    """In the format and the place asked for."""
    from rivalog.domain.battlecard import Battlecard
    from rivalog.reports.formats import render
    from rivalog.reports.terminal import to_terminal

    as_json, pages = json_wanted.get(), [subject] if isinstance(subject, Battlecard) else subject

    def rendered(format: str) -> bytes:
        return to_json(subject, indent=2) + b"\n" if format == "json" else render(pages, format)

    if output:
        by_name = _FORMATS.get(output.suffix.lower(), "json" if as_json else "md")
        write_file(output, rendered(format or by_name))
    if as_json:
        show_json(subject)
    elif output:
        return
    elif format is FileFormat.PDF and sys.stdout.isatty():
        again = "add" if isinstance(pages, list) else f"run `rivalog show {pages.id}` with"
        raise InputError(f"A PDF needs a file: {again} `--output NAME.pdf`.")
    elif format:
        write_bytes(rendered(format))
    else:
        show(to_terminal(pages))


def write_bytes(content: bytes) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(content)
    sys.stdout.buffer.flush()


def write_file(path: Path, content: bytes) -> None:
    """Every `--output` goes through here: the file is whole or untouched, and is never a store."""
    is_stream = path.is_char_device() or path.is_fifo()  # such as /dev/stdout
    with path.open("wb") if is_stream else app.transfer.replacing(path) as file:
        file.write(content)
    tell(f"Wrote {path}.")


def check_writable(path: Path | None) -> None:
    """Before the research, not after it."""
    if path is None:
        return
    app.transfer.check_target(path)
    if path.is_dir() or not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise InputError(
            f"{path} cannot be written. Name a file in a folder that exists and that you may write to."
        )


def heading(title: str, aside: str = "") -> RenderableType:
    from rivalog.reports import terminal

    return terminal.heading(title, aside)


def table(header: Sequence[str], rows: Rows, wrapping: Sequence[int] = (-1,)) -> RenderableType:
    """Only the columns in `wrapping` give way when the terminal is narrow."""
    from rich import box
    from rich.table import Table
    from rich.text import Text

    rows = list(rows)
    count = len(header) or len(rows[0])
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, show_header=bool(header))
    for column in range(count):
        wraps = column in wrapping or column - count in wrapping
        grid.add_column(Text(header[column]) if header else "", no_wrap=not wraps, overflow="fold")
    for row in rows:
        grid.add_row(*(Text("" if cell is None else str(cell)) for cell in row))
    return grid


def event_table(events: Iterable[CompetitorEvent]) -> RenderableType:
    return table(_EVENT_COLUMNS, map(_event_row, events), wrapping=(2, -1))


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Yields a function to call with the current step's name, how much of it is done, and its size.

    A terminal gets a bar, and a log one line for each step.
    """
    errors = _console(stderr=True)
    if not errors.is_terminal:
        tell_once = cache(tell)
        yield lambda step, done, total: tell_once(f"{step}…")
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TimeElapsedColumn

    columns = (
        SpinnerColumn(),
        "{task.description:<20}",
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
    )
    with Progress(*columns, console=errors, transient=True) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda step, done, total: bar.update(task, description=step, completed=done, total=total)


def _console(stderr: bool = False) -> Console:
    from rich.console import Console

    made = Console(stderr=stderr, markup=False, highlight=False, emoji=False)
    # A pipe has no width of its own, and an address must not be cut in two there.
    made.width = min(made.width, _WIDEST) if made.is_terminal else max(made.width, _WIDEST)
    return made


def _event_row(event: CompetitorEvent) -> tuple[object, ...]:
    title = event.title
    size = wording.figure(event.amount, event.currency) if event.amount is not None and event.currency else ""
    if size not in title:
        title += f" ({size})"
    if event.status is not Status.ANNOUNCED:
        title += f" ({event.status})"
    return event.id, event.date, event.competitor, event.event_type, f"{event.impact_score:.1f}", title
