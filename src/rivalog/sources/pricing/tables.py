"""Cards from a table that has a plan in each column, or in each row."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lxml.html import HtmlElement

from rivalog import lexicon
from rivalog.sources.html.lines import Path, TextLine
from rivalog.sources.pricing import phrases
from rivalog.sources.pricing.cards import Card, split_names
from rivalog.sources.pricing.phrases import is_name, states_price, strength

Cell = list[TextLine]
Grid = Sequence[Sequence[Cell]]
_Inside = dict[HtmlElement, Cell]

_PRICE_LABEL = re.compile(lexicon.expanded(r"(?:{price_label}\b|\W)++"), re.I)
_EMPTY_LABEL = re.compile(r"|unit|per|period|term|includ\w+|limits?|allowances?|features|details", re.I)
_CURRENCY = re.compile(r"[$€£]|\b(?:USD|EUR|GBP|CHF)\b")
_NUMBER = re.compile(r"\d[\d,.]{0,11}")
_TOP_ROWS = 3
_MAX_COLUMNS = 30


def find_tables(lines: Sequence[TextLine]) -> tuple[list[Card], set[TextLine]]:
    """The cards, and every line of the tables that they came from."""
    cards: list[Card] = []
    used: set[TextLine] = set()
    for place, grid in _grids(lines):
        signed = _with_currency(grid)
        found = _by_rows(signed, place) if _has_plan_rows(signed) else _by_columns(signed, place)
        if found:
            cards += found
            used.update(line for row in grid for cell in row for line in cell)
    return cards, used


def _grids(lines: Sequence[TextLine]) -> Iterator[tuple[Path, Grid]]:
    inside: _Inside = {}
    for line in lines:
        for element in line.path:
            inside.setdefault(element, []).append(line)
    for element, held in inside.items():
        grid = [cells for row in _rows(element, inside) if any(cells := _cells(row, inside))]
        if len(grid) > 1:
            # A heading row often leaves out the empty corner.
            grid[0] = [[], *grid[0]] if len(grid[0]) == max(map(len, grid)) - 1 else grid[0]
            yield held[0].path[: held[0].path.index(element) + 1], grid


def _cells(row: Sequence[HtmlElement], inside: _Inside) -> list[Cell]:
    cells: list[Cell] = []
    for element in row[:_MAX_COLUMNS]:
        span = element.get("colspan", "")
        cells += [inside.get(element, [])] + [[]] * (int(span) - 1 if re.fullmatch("[2-9]", span) else 0)
    return cells


def _rows(element: HtmlElement, inside: _Inside) -> Sequence[Sequence[HtmlElement]]:
    """The cells of a table, row by row. Empty for any other element."""
    if element.tag == "table" or element.get("role") in ("table", "grid"):
        return list(element.xpath("./tr | ./*/tr") or element.xpath(".//*[@role='row']"))
    # A table made of plain boxes.
    rows = [] if element.tag in ("thead", "tbody") else [list(row) for row in element]
    if len(rows) > 1 and 3 <= len(rows[0]) == len(rows[1]) and _has_names_over_prices(rows, inside):
        return rows
    # Cells that are all siblings, which a style sheet breaks into rows: a corner, names, a label, prices.
    cells = list(element)
    for width in range(3, min(len(cells) // 2, 7) + 1):
        rows = [cells[start : start + width] for start in range(0, len(cells), width)]
        if _is_price_label(_label(inside.get(rows[1][0], []))) and _has_names_over_prices(rows, inside):
            return rows
    return []


def _has_names_over_prices(rows: list[list[HtmlElement]], inside: _Inside) -> bool:
    names, prices = ([inside.get(cell, []) for cell in row[1:]] for row in rows[:2])
    named = all(len(cell) == 1 and is_name(cell[0].text) for cell in names)
    return named and all(cell and states_price(cell[0]) for cell in prices)


def _label(cell: Cell) -> str:
    return cell[0].text if cell else ""


def _is_price_label(label: str) -> bool:
    return len(label) < 60 and bool(_PRICE_LABEL.fullmatch(label))


def _with_currency(grid: Grid) -> Grid:
    """A bare number under or beside "Price (EUR)" as a sum of money."""

    def signed(cell: Cell, *labels: str) -> Cell:
        sign = next(filter(None, map(_CURRENCY.search, filter(_is_price_label, labels))), None)
        bare = sign and len(cell) == 1 and _NUMBER.fullmatch(cell[0].text)
        return [replace(cell[0], text=f"{sign[0]} {cell[0].text}")] if sign and bare else cell

    heads = dict(enumerate(map(_label, grid[0])))
    return [[signed(cell, heads.get(at, ""), _label(row[0])) for at, cell in enumerate(row)] for row in grid]


def _is_paid(cell: Cell) -> bool:
    return any(phrases.is_price(line.text) for line in cell)


def _has_plan_rows(grid: Grid) -> bool:
    if any(_is_price_label(_label(cell)) and not _is_paid(cell) for cell in grid[0][1:]):
        return True
    labels = [_label(row[0]) for row in grid if any(map(_is_paid, row[1:]))]
    named = all(is_name(label) and not _is_price_label(label) for label in labels)
    return named and len(labels) >= max(2, len(grid) - 2)


def _by_rows(grid: Grid, place: Path) -> list[Card]:
    headed = not any(states_price(line) for cell in grid[0] for line in cell)
    labels = [_label(cell) for cell in grid[0]] if headed else []
    cards = []
    for row in grid[headed:]:
        name = row[0][0] if row[0] else None
        if name and labels and _NUMBER.fullmatch(name.text):  # tiers by size: "5,000" under "Contacts"
            name = replace(name, text=f"{name.text} {labels[0].lower()}")
        if not name or not is_name(name.text):
            continue
        cells = list(zip([*labels[1:], *[""] * len(row)], row[1:], strict=False))
        paid = [(label, cell) for label, cell in cells if _is_paid(cell)]
        if paid and labels and not any(map(_is_price_label, labels[1:])):
            # Rates for different things, such as input and output.
            for label, cell in paid:
                suffix = re.sub(r"\(.*|(?:/|\bper\b).*|\b(?:price|cost)\b", "", label.lower()).strip()
                cards.append(Card(name, cell, place, dict.fromkeys(cell, label), suffix))
        else:
            cards.append(_card(name, cells, place))
    return cards if any(_is_paid(card.lines) for card in cards) else []


def _by_columns(grid: Grid, place: Path) -> list[Card]:
    for top, row in enumerate(grid[:_TOP_ROWS]):
        heads = [split_names(cell) for cell in row]
        names = [_name(cell) for cell in heads]
        corner = [line for other in grid[top:][:2] for line in other[0]]
        labelled = not (names[0] and any(map(states_price, corner)))
        if sum(map(bool, names[labelled:])) >= 2:
            break
    else:
        return []
    cards = []
    for column, name in enumerate(names):
        if name and column >= labelled:
            below = [other for other in grid[top + 1 :] if column < len(other)]
            cells = [(_label(other[0]) if labelled else "", other[column]) for other in below]
            own = [line for line in heads[column] if line is not name or states_price(line)]
            cards.append(_card(name, [("", own), *cells], place))
    return cards


def _name(cell: Cell) -> TextLine | None:
    return max((line for line in cell[:4] if is_name(line.text)), key=strength, default=None)


def _card(name: TextLine, cells: Sequence[tuple[str, Cell]], place: Path) -> Card:
    """Money in a row of some other name ("Extra seats") is not the plan's price."""
    labels = {line: label for label, cell in cells for line in cell if not _EMPTY_LABEL.fullmatch(label)}
    lines = [line for _, cell in cells for line in cell]
    kept = [line for line in lines if not states_price(line) or _is_price_label(labels.get(line, "price"))]
    return Card(name, kept, place, labels)
