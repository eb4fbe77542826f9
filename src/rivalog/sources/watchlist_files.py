"""Watchlists in and out, as a table or as OPML, which feed readers exchange."""

import html.entities
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree
from xml.parsers import expat

from pydantic import ValidationError

from rivalog.domain.addresses import quotable
from rivalog.domain.base import one_line
from rivalog.domain.errors import InputError
from rivalog.domain.names import without_legal_suffix
from rivalog.domain.watchlist import Competitor, Source, Topic, Watch
from rivalog.language.tabular.tables import TableRow, bad_lines, open_text, read_table, write_table
from rivalog.sources.discovery.addresses import looks_like_site, name_from_address, refuse_mistyped_site
from rivalog.sources.kind import source_kind
from rivalog.sources.registry import JOB_BOARDS

_OPML = (".opml", ".xml")
_LISTS = ("aliases", "include", "exclude", "own")
_QUOTED = r'"(?:[^"]|"")*"'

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

_MOST_CHARACTERS = 20_000_000
_PART = r"(?:blog|changelog|newsroom|release notes|(?:rss )?feed|rss)"
_NOT_THE_NAME = re.compile(
    rf"^(?:{_PART}|news|untitled|\w+://.*)$|^{_PART} ?[-–—|:»] |(?:['’]s)? (?:[-–—|:»] )?{_PART}$",
    re.IGNORECASE,
)
_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[0-9a-fA-F]{1,6});)(\w{1,30};)?")


def read_watchlist(path: Path | str) -> list[Watch]:
    """A watch for each row or outline, or an `InputError` that lists the bad lines.

    Those of one competitor are merged when they are stored. No source in a file is trusted.
    """
    path = Path(path)
    if path.suffix.lower() not in (*_OPML, ".csv", ".tsv", ".txt"):
        raise InputError(f"Cannot tell the format of {path}. Save it as CSV or OPML, named .csv or .opml.")
    watches, problems = [], []
    for row in _read_opml(path) if path.suffix.lower() in _OPML else _read_table(path):
        try:
            watches.append(_watch(row))
        except InputError as error:
            problems.append((row.line, str(error)))
        except ValidationError:
            problems.append((row.line, "a name or an alias must have 1 to 200 characters."))
    if problems:
        raise bad_lines(path, problems)
    return watches


def write_watchlist(topic: Topic, path: Path | str) -> None:
    path = Path(path)
    if path.suffix.lower() not in (*_OPML, ".csv"):
        raise InputError(f"Cannot tell the format of {path}. End its name in .csv or .opml.")
    (_write_opml if path.suffix.lower() in _OPML else _write_table)(topic, path)


def _watch(row: TableRow) -> Watch:
    if row.problem:
        raise InputError(row.problem)
    sources, name = list(_sources(row.cells)), one_line(row.cells.get("competitor", ""))
    refuse_mistyped_site(name)
    if not sources and "://" in name and looks_like_site(name):
        sources, name = [_source("site", name)], ""
    name = name or next((name_from_address(s.target) for s in sources if looks_like_site(s.target)), "")
    if not name:
        raise InputError("the competitor has no name. Give a name or a site.")
    aliases, include, exclude, own = (_split_list(row.cells.get(column, "")) for column in _LISTS)
    competitor = Competitor(name=name, aliases=aliases)
    is_own = "".join(own).lower() in ("yes", "true", "x", "1")
    return Watch(competitor=competitor, sources=sources, include=include, exclude=exclude, own=is_own)


def _sources(cells: Mapping[str, str]) -> Iterator[Source]:
    for kind in (kind for kind in _KINDS if cells.get(kind, "-").lower() not in _NOTHING):
        for target in re.split(r"[;,|]\s+|\n", cells[kind]):
            if kind in ("site", "feed", "blog", "pricing") and not looks_like_site(target):
                raise _no_address(target, kind)
            # A table program writes a column of numbers that has gaps as 320193.0.
            yield _source(kind, re.sub(r"^(\d+)\.0$", r"\1", target))
    if "kind" in cells:
        yield _source(cells["kind"], cells.get("target", ""), cells.get("reason", ""))
    elif cells.get("target", "-").lower() not in _NOTHING:
        for target in re.split(r"[;|]\s+|\n", cells["target"]):
            if match := _KIND_AND_TARGET.fullmatch(target):
                yield _source(match[1], match[2])
            elif looks_like_site(target):
                yield _source("feed" if _FEED_ADDRESS.search(target) else "site", target)
            else:
                raise _no_address(target, "source")


def _source(kind: str, target: str, reason: str = "") -> Source:
    kind = one_line(kind).lower()
    return Source(kind=kind, target=source_kind(kind).check_target(one_line(target)), reason=reason)


def _no_address(text: str, what: str) -> InputError:
    advice = "Give one such as example.com, or none."
    return InputError(f"the {what} {quotable(text)!r} is not a web address. {advice}")


def _lists_of(watch: Watch) -> dict[str, str]:
    """Each of `_LISTS` as text that `_split_list` reads back."""
    lists = (watch.competitor.aliases, watch.include, watch.exclude, ["yes"] if watch.own else [])
    return {name: "; ".join(map(_quoted, items)) for name, items in zip(_LISTS, lists, strict=True)}


def _split_list(text: str) -> list[str]:
    """Items between semicolons, bars or line breaks; failing those, between commas."""
    breaks = r";|\n" if re.search(r"[;|\n]", re.sub(_QUOTED, "", text)) else ","
    items: list[str] = []
    for match in re.finditer(rf"(?:({_QUOTED})[ \t]*(?=[{breaks}]|$)|[^{breaks}\s][^{breaks}]*)", text):
        item = one_line(match[1][1:-1].replace('""', '"') if match[1] else match[0])
        if breaks == "," and items and not match[1] and without_legal_suffix(f"x {item}") == "x":
            items[-1] += f", {item}"  # "Acme, Inc."
        elif item:
            items.append(item)
    return items


def _quoted(item: str) -> str:
    return '"' + item.replace('"', '""') + '"' if re.search(r'[;|,"]', item) else item


def _read_table(path: Path) -> Iterator[TableRow]:
    for row in read_table(path, _COLUMNS, required=[("competitor", "site", "target", "feed")]):
        # The word and a sum. A company called Total has an address, or nothing, beside it.
        is_total = re.fullmatch(r"totals?:?( [\d,.]+)+", " ".join(row.cells.values()), re.IGNORECASE)
        if (row.cells or row.problem) and not is_total:
            yield row


def _write_table(topic: Topic, path: Path) -> None:
    rows = (
        [watch.competitor.name, *_lists_of(watch).values(), *cells]
        for watch in topic.watches
        for cells in [(s.kind, s.target, s.reason) for s in watch.sources] or [("", "", "")]
    )
    write_table(path, ["competitor", *_LISTS, "kind", "target", "reason"], rows)


def _read_opml(path: Path) -> list[TableRow]:
    """An outline with an address is a competitor, unless it lies inside one of ours. The rest are folders."""
    rows: list[TableRow] = []
    owners: list[str | None] = []
    parser = expat.ParserCreate()

    def start(tag: str, given: dict[str, str]) -> None:
        if not owners and tag.lower() != "opml":
            raise InputError(
                f"{path} is not OPML: it starts with <{tag[:40]}>. Export it from a feed reader."
            )
        fields = {name.lower(): value.strip() for name, value in given.items()}
        owner = fields.get("rivalog:competitor") or (owners[-1] if owners else None)
        owners.append(owner)
        if tag.lower() == "outline" and (row := _outline_row(parser.CurrentLineNumber, fields, owner)):
            rows.append(row)

    def refuse(*_: object) -> None:
        raise InputError(f"{path} declares XML entities, which are not read. Remove its DOCTYPE.")

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _tag: owners.pop()
    parser.EntityDeclHandler = refuse
    # A declaration after blank lines is an error, and the line numbers must stay.
    text = re.sub(r"^(\s*)<\?xml[^>]*>", r"\1", _opml_text(path))
    try:
        parser.Parse(_AMPERSAND.sub(_escaped, text), True)
    except expat.ExpatError as error:
        problem = f"this is not well-formed XML ({expat.ErrorString(error.code)})."
        raise bad_lines(path, [(error.lineno, problem)]) from None
    return rows


def _write_opml(topic: Topic, path: Path) -> None:
    root = ElementTree.Element("opml", {"version": "2.0", "xmlns:rivalog": "urn:rivalog:watchlist"})
    ElementTree.SubElement(ElementTree.SubElement(root, "head"), "title").text = topic.name
    body = ElementTree.SubElement(root, "body")
    for watch in topic.watches:
        name = watch.competitor.name
        lists = {f"rivalog:{field}": text for field, text in _lists_of(watch).items() if text}
        folder = ElementTree.SubElement(body, "outline", {"text": name, "rivalog:competitor": name, **lists})
        for source in watch.sources:
            ElementTree.SubElement(folder, "outline", _outline_fields(name, source))
    ElementTree.indent(root)
    markup = re.sub("[\ufffe\uffff]", "", ElementTree.tostring(root, encoding="unicode"))
    try:
        path.write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n{markup}\n', encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None


def _outline_fields(name: str, source: Source) -> dict[str, str]:
    """What OPML has no field for goes in `rivalog:` ones."""
    if source.kind in ("feed", "news"):
        fields = {"text": name, "type": "rss", "xmlUrl": source.target}
    elif source.target.startswith(("http://", "https://")):
        fields = {"text": f"{name}: {source.kind}", "type": "link", "url": source.target}
    else:
        fields = {"text": str(source), "rivalog:target": source.target}
    fields["rivalog:kind"] = source.kind
    return fields | {"rivalog:reason": source.reason} if source.reason else fields


def _outline_row(line: int, fields: dict[str, str], owner: str | None) -> TableRow | None:
    """The outline as the row that a table would have for it. None for a mere folder."""
    is_rss = fields.get("type", "").lower() == "rss"
    feed = fields.get("xmlurl") or (is_rss and fields.get("url"))
    name = owner or _NOT_THE_NAME.sub("", fields.get("title") or fields.get("text") or "")
    cells = {column: fields.get(f"rivalog:{column}", "") for column in (*_LISTS, "reason")}
    cells["competitor"] = name
    if target := fields.get("rivalog:target") or feed or fields.get("htmlurl") or fields.get("url"):
        cells["kind"] = fields.get("rivalog:kind") or ("feed" if feed else "site")
        cells["target"] = re.sub(r"^feed:(?=http)", "", target).replace("feed://", "https://", 1)
    elif is_rss or "rivalog:kind" in fields:
        return TableRow(line, cells, f"the outline {name[:80]!r} has no address. Give it an xmlUrl.")
    return TableRow(line, cells) if target or "rivalog:competitor" in fields else None


def _opml_text(path: Path) -> str:
    with open_text(path) as file:
        text = file.read(_MOST_CHARACTERS + 1)
    if len(text) > _MOST_CHARACTERS:
        raise InputError(
            f"{path} is over {_MOST_CHARACTERS:,} characters, too long for a watchlist. Split it."
        )
    declared = re.match(r"""\s*<\?xml[^>]{1,60}encoding=["']([\w-]+)""", text)
    if declared and not re.match(r"utf|iso-?8859-1$|latin-?1$", declared[1], re.IGNORECASE):
        with suppress(LookupError, UnicodeError):
            return path.read_bytes().decode(declared[1])
    return text


def _escaped(match: re.Match[str]) -> str:
    """People write a bare "&", and HTML's names for letters."""
    return html.escape(html.unescape(match[0]) if match[1] in html.entities.html5 else match[0])
