"""The capability matrix of a topic: its rows, its cells, and cells that are set by hand."""

import datetime as dt
from collections.abc import Callable, Sequence
from io import BytesIO

from pydantic import TypeAdapter

from rivalog.domain.base import as_input_error
from rivalog.domain.capabilities import MOST_CAPABILITIES, Capability, Matrix, Ruling, State, capability_key
from rivalog.domain.errors import InputError, NotFoundError
from rivalog.domain.names import unknown
from rivalog.domain.watchlist import Topic
from rivalog.memory.store import DayLike, HindsightStore
from rivalog.pipeline.capabilities import fill_in

Progress = Callable[[str, int, int], object]

_TRIED, _PROPOSED = 24, 12
_COLUMNS = ("capability", "competitor", "state", "since", "plan", "quote", "url", "overruled")


def matrix(
    store: HindsightStore,
    topic: str,
    capabilities: Sequence[str] = (),
    *,
    competitors: Sequence[str] = (),
    as_of: DayLike = None,
    progress: Progress | None = None,
) -> Matrix:
    """Who has what on the day. Without `capabilities`: the topic's own, or else those that recur in it."""
    watched, day = store.watchlists.get(topic), store.clock(as_of)
    names = list(dict.fromkeys(store.get_competitor(name).name for name in competitors))
    if rows := _checked(capabilities) or store.capabilities.rows(watched.name):
        return fill_in(store, watched, rows, day, progress, names)
    rows = _proposals(store, watched, day, progress)
    proposed = fill_in(store, watched, rows, day, progress, names)
    notice = "These rows come up often in this market." if rows else "No capability comes up often so far."
    notices = [f"{notice} Name your own, and the topic will remember them.", *proposed.notices]
    return proposed.model_copy(update={"proposed": True, "notices": notices})


def track(store: HindsightStore, topic: str, add: Sequence[str] = (), drop: Sequence[str] = ()) -> list[str]:
    """Change the rows that the topic remembers, and that its briefings follow. Returns them all."""
    name = store.watchlists.get(topic).name
    held = store.capabilities.rows(name)
    rows = {capability_key(text): text for text in held}
    for text in drop:
        if rows.pop(capability_key(text), None) is None:
            raise NotFoundError(unknown("capability", text, held, "The topic has none."))
    rows |= {capability_key(text): text for text in _checked(add)}
    if (texts := _checked(list(rows.values()))) != held:
        store.capabilities.set_rows(name, texts)
    return texts


def overrule(
    store: HindsightStore,
    competitor: str,
    capability: str,
    state: State | str | None,
    *,
    reason: str = "",
    author: str = "",
    as_of: DayLike = None,
) -> Ruling | None:
    """It holds in every topic, from the day, until a `state` of None hands the cell back to the sources."""
    name, day, (text,) = store.get_competitor(competitor).name, store.clock(as_of), _checked([capability])
    rows = [row for topic in store.watchlists.all() for row in store.capabilities.rows(topic.name)]
    if state is not None and capability_key(text) not in map(capability_key, rows):
        raise NotFoundError(unknown("capability", text, rows, "Add it to a topic's matrix first."))
    with as_input_error():
        ruling = None if state is None else Ruling(state=State(state), day=day, reason=reason, author=author)
    store.capabilities.rule(name, text, ruling, day)
    return ruling


def to_table(found: Matrix, format: str) -> bytes:
    """As "csv", a line a cell. As "xlsx", the grid, with those lines on a second sheet."""
    lines = []
    for cell in found.cells:
        said = (cell.passages[0].quote, cell.passages[0].url) if cell.passages else (None, None)
        ruled = cell.ruling.summary if cell.ruling else None
        lines.append(
            [cell.capability, cell.competitor, cell.state.value, cell.since, cell.plan, *said, ruled]
        )
    stream = BytesIO()
    if format == "csv":
        from rivalog.language.tabular.tables import write_rows

        write_rows(stream, _COLUMNS, lines)
    elif format == "xlsx":
        from rivalog.language.tabular.workbooks import write_sheets

        grid = [[row, *(cell.summary for cell in found.row(row))] for row in found.capabilities]
        write_sheets(
            stream, {"Matrix": (["capability", *found.competitors], grid), "Quotes": (_COLUMNS, lines)}, 34
        )
    else:
        raise InputError(f"A matrix cannot be written as {format!r}. Choose xlsx or csv.")
    return stream.getvalue()


def _checked(capabilities: Sequence[str]) -> list[str]:
    if isinstance(capabilities, str):
        raise InputError("Give the capabilities as a list.")
    if len(capabilities) > MOST_CAPABILITIES:
        raise InputError(f"A matrix has at most {MOST_CAPABILITIES} rows. Drop some, or use a second topic.")
    with as_input_error():
        return list(dict.fromkeys(map(TypeAdapter(Capability).validate_python, capabilities)))


def _proposals(store: HindsightStore, topic: Topic, as_of: dt.date, progress: Progress | None) -> list[str]:
    from rivalog.language.capabilities.proposals import recurring

    names = [each.name for each in topic.competitors]
    tried = recurring(store.get_documents(topic.name, as_of=as_of), topic.name, names)[:_TRIED]
    found = fill_in(store, topic, tried, as_of, progress)
    having = {row: sum(cell.has_it for cell in found.row(row)) for row in tried}
    return sorted((row for row in tried if having[row] > 1), key=lambda row: -having[row])[:_PROPOSED]
