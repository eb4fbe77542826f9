"""A watchlist as a table: a row a source, or a row a competitor with a column a kind."""

import re
from collections.abc import Iterator
from pathlib import Path

from rivalog.domain.addresses import quotable
from rivalog.domain.watchlist import Source, Topic
from rivalog.language.tabular.tables import TableRow, read_table, write_table
from rivalog.sources.discovery.addresses import looks_like_site
from rivalog.sources.registry import JOB_BOARDS
from rivalog.sources.watchlist_files.entries import LISTS, Entry, lists_of

_KINDS = {
    "site": ("website", "website url", "home page", "company website", "site url", "domain", "web", "www"),
    "feed": ("feed url", "rss", "rss feed", "rss url", "atom", "xml url"),
    "blog": ("blog url",),
    "pricing": ("pricing page", "pricing url"),
    "github": ("github url", "github org", "repository"),
    **dict.fromkeys(JOB_BOARDS, ()),
    "edgar": ("cik",),
}
_COLUMNS = {
    "competitor": (
        "company", "name", "competitor name", "company name", "competitors", "companies", "organisation",
        "organization", "vendor", "rival", "brand", "account name", "firma", "entreprise", "empresa",
    ),
    "aliases": ("alias", "also known as", "aka", "other names"),
    "include": ("includes", "include words", "include keywords"),
    "exclude": ("excludes", "exclude words", "exclude keywords"),
    "own": ("own company", "us"),
    "kind": ("source kind", "source type"),
    "target": ("url", "sources", "source", "source url", "link"),
    "reason": (),
    **_KINDS,
}  # fmt: skip
_NOTHING = {"-", "–", "—", "?", "n/a", "na", "nan", "none", "null", "tbd", "unknown", "#n/a"}
_KIND_AND_TARGET = re.compile(r"(?!https?:|localhost:)([a-z][\w-]*):\s*(.+)", re.IGNORECASE)
_FEED_ADDRESS = re.compile(r"(/(feed|rss|atom)/?|\.(xml|rss|atom))$", re.IGNORECASE)


def read(path: Path) -> Iterator[Entry]:
    for row in read_table(path, _COLUMNS, required=[("competitor", "site", "target", "feed")]):
        if (row.cells or row.problem) and not _is_total(row):
            yield _entry(row)


def write(topic: Topic, path: Path) -> None:
    rows = (
        [watch.competitor.name, *lists_of(watch).values(), *cells]
        for watch in topic.watches
        for cells in [(s.kind, s.target, s.reason) for s in watch.sources] or [("", "", "")]
    )
    write_table(path, ["competitor", *LISTS, "kind", "target", "reason"], rows)


def _is_total(row: TableRow) -> bool:
    """The word and a sum. A company called Total has an address, or nothing, beside it."""
    return bool(re.fullmatch(r"totals?:?( [\d,.]+)+", " ".join(row.cells.values()), re.IGNORECASE))


def _entry(row: TableRow) -> Entry:
    cells = {name: text for name, text in row.cells.items() if name not in _KINDS or _says_something(text)}
    entry = Entry(row.line, cells.get("competitor", ""), cells, problem=row.problem)
    for kind in (kind for kind in _KINDS if kind in cells):
        for target in re.split(r"[;,|]\s+|\n", cells[kind]):
            # A table program writes a column of numbers that has gaps as 320193.0.
            entry.sources.append(Source(kind=kind, target=re.sub(r"^(\d+)\.0$", r"\1", target)))
            if kind in ("site", "feed", "blog", "pricing") and not looks_like_site(target):
                entry.problem = entry.problem or _no_address(target, kind)
    if "kind" in cells:
        entry.sources.append(
            Source(kind=cells["kind"], target=cells.get("target", ""), reason=cells.get("reason", ""))
        )
    elif _says_something(cells.get("target", "-")):
        for target in re.split(r"[;|]\s+|\n", cells["target"]):
            if match := _KIND_AND_TARGET.fullmatch(target):
                entry.sources.append(Source(kind=match[1], target=match[2]))
            elif looks_like_site(target):
                entry.sources.append(
                    Source(kind="feed" if _FEED_ADDRESS.search(target) else "site", target=target)
                )
            else:
                entry.problem = entry.problem or _no_address(target, "source")
    return entry


def _says_something(text: str) -> bool:
    return text.lower() not in _NOTHING


def _no_address(text: str, what: str) -> str:
    return f"the {what} {quotable(text)!r} is not a web address. Give one such as example.com, or none."
