"""Markdown."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from rivalog.reports.layout import Layout, LayoutSection, Reference, Subject, layouts_of

_SYNTAX = re.compile(r"[\\`*\[\]<>|~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|^[#+=-]|(?<=\s)#(?=#*$)")


def escape(text: str) -> str:
    """Outside text as plain words: no link, image, tag or heading survives."""
    flat = _SYNTAX.sub(r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d+)([.)])(?= )", r"\1\\\2", flat)


def _escape_lines(text: str) -> str:
    """With its line breaks, each a hard one that stays inside a list's item."""
    return "  \n    ".join(filter(None, map(escape, text.splitlines())))


def to_markdown(subject: Subject) -> str:
    return "\n---\n\n".join(map(_page, layouts_of(subject)))


def _page(layout: Layout) -> str:
    blocks = [f"# {escape(layout.title)}", escape(layout.subtitle)]
    blocks += [f"**{escape(banner)}**" for banner in layout.banners]
    blocks += map(_escape_lines, layout.remarks)
    for part in layout.shown:
        heading = f"## {escape(part.title)}{' (our assessment)' if part.is_assessment else ''}"
        blocks += [heading, escape(part.note), "\n".join(_list(part)), "\n".join(_table(part))]
    if layout.notices:
        blocks += ["## Notes", "\n".join(f"- {_with_commands(notice)}" for notice in layout.notices)]
    if layout.references:
        blocks += ["## Sources", "\n".join(map(_source, layout.references))]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _list(part: LayoutSection) -> Iterator[str]:
    for line in part.lines:
        bullet, byline = "  -" if line.is_nested else "-", f" ({escape(line.byline)})" if line.byline else ""
        yield f"{bullet} {part.label(line)}{_escape_lines(line.claim.text)}{byline}{line.marks}"
        if line.claim.quote:
            yield f"  > {escape(line.claim.quote)}"
        if line.answer:
            yield f"  - Answer: {_escape_lines(line.answer)}"
        yield from (f"  - {_escape_lines(remark)}" for remark in line.remarks)
        yield from (f"  - **May be out of date.** {escape(f.claim.text)}{f.marks}" for f in line.flags)


def _table(part: LayoutSection) -> Iterator[str]:
    if rows := [[escape(cell.claim.text) + cell.marks for cell in row] for row in part.rows]:
        for row in (map(escape, part.header), ["---"] * len(part.header), *rows):
            yield f"| {' | '.join(row)} |"


def _with_commands(notice: str) -> str:
    pieces = re.split(r"(`rivalog [^`]*`)", notice)
    return " ".join(piece if n % 2 else escape(piece) for n, piece in enumerate(pieces)).replace("` .", "`.")


def _source(reference: Reference) -> str:
    title = escape(reference.title)
    if reference.url:
        title = f"[{title}]({quote(reference.url, safe=':/?#@!$&+,;=%~*')})"
    return f"{reference.number}. {title}, {escape(reference.credit)}"
