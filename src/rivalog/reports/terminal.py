"""For the terminal. Everything goes in as `Text`, so that outside words are never markup."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from rivalog.domain.battlecard import Battlecard
from rivalog.domain.briefing import Briefing
from rivalog.reports.layout import CitedLine, Layout, LayoutSection, Reference, layouts_of


def to_terminal(subject: Briefing | Sequence[Battlecard]) -> RenderableType:
    return Group(*(block for layout in layouts_of(subject) for block in _blocks(layout)))


def heading(title: str, aside: str = "") -> Text:
    return Text.assemble("\n", (title, "bold cyan"), (f"  {aside}" if aside else "", "dim"))


def hanging(items: Iterable[tuple[str, RenderableType]]) -> Table:
    """A list whose lines wrap clear of their marks."""
    grid = Table.grid(padding=(0, 1))
    grid.add_column(justify="right", style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    for mark, item in items:
        grid.add_row(Text(f" {mark}"), item)
    return grid


def source_list(references: Iterable[Reference]) -> Table:
    return hanging(
        (f"{each.number}.", Text.assemble(each.title, (f", {each.credit}\n{each.url or ''}".rstrip(), "dim")))
        for each in references
    )


def _blocks(layout: Layout) -> Iterator[RenderableType]:
    yield Text(layout.title, style="bold")
    yield Text(layout.subtitle, style="dim")
    yield from (Text(f"\n{banner}", style="yellow") for banner in layout.banners)
    yield from (Text(f"\n{remark}", style="magenta") for remark in layout.remarks)
    for part in layout.shown:
        yield heading(part.title, "our assessment" if part.is_assessment else "")
        lines = [(line.source.id if line.source else "•", _line(part, line)) for line in part.lines]
        yield hanging(lines or [("", Text(part.note))])
    if layout.notices:
        yield from (heading("Notes"), hanging(("•", Text(notice)) for notice in layout.notices))
    if (card := layout.card) and card.hidden:
        yield from (heading("Hidden"), hanging((line.id, Text(line.text, "dim")) for line in card.hidden))
    if layout.references:
        yield from (heading("Sources"), source_list(layout.references))
    if card:
        hint = "`rivalog line` pins, edits or hides a line, and `rivalog notes` adds yours."
        hint += "" if card.own else " To compare, name your company with `rivalog watch TOPIC NAME --own`."
        yield Text(f"\n{hint}\n", "dim")


def _line(part: LayoutSection, line: CitedLine) -> Text:
    return Text.assemble(
        (part.label(line), "dim"),
        line.claim.text,
        (f" {line.byline}" if line.byline else "", "dim"),
        (line.marks, "cyan"),
        (f"\n“{line.claim.quote}”" if line.claim.quote else "", "italic dim"),
        f"\nAnswer: {line.answer}" if line.answer else "",
        *((f"\n{remark}", "magenta") for remark in line.remarks),
        *((f"\nMay be out of date. {flag.claim.text}{flag.marks}", "yellow") for flag in line.flags),
    )
