"""PDF, with ReportLab and fonts that come from pip."""

import io
import re
import threading
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import quote
from xml.sax.saxutils import quoteattr

from reportlab import platypus
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Paragraph, Table

from rivalog.domain import wording
from rivalog.domain.briefing import SectionKind
from rivalog.domain.narration import shortened
from rivalog.reports.charts import Timeline
from rivalog.reports.colours import ACCENT, BLUE, INK, RULE, SOFT, TINTS, TYPE_COLOURS, WARNING, WASH
from rivalog.reports.layout import CitedLine, Layout, LayoutSection, Subject, layouts_of
from rivalog.reports.pdf_text import BOLD, ITALIC, REGULAR, as_written, markup, register, runs

_MARGIN, _CARD_MARGIN, _GUTTER = 56, 36, 18
_SIZE, _TABLE_SIZE, _CARD_SIZES = 9.8, 8.4, (10.2, 9.4, 8.7, 8.1, 7.6, 7.2)
_EVERY_CELL = (0, 0), (-1, -1)
_CAPTION = "The moves cited in this briefing. Solid dots are new; a larger dot has more impact."
_KEY_HEIGHT = 44
# ReportLab keeps its fonts, and their subsets, in globals.
_ONE_AT_A_TIME = threading.Lock()


def to_pdf(subject: Subject) -> bytes:
    layouts = layouts_of(subject)
    title = layouts[0].title if len(layouts) == 1 else "Battlecards"
    footer = " · ".join([title, *(wording.day(layout.day) for layout in layouts[:1])])
    margin = _CARD_MARGIN if isinstance(subject, Sequence) else _MARGIN
    width, height = A4[0] - 2 * margin, A4[1] - 2 * margin - 10

    def story() -> list[Flowable]:
        flow: list[Flowable] = []
        for number, layout in enumerate(layouts):
            typeset = _card if layout.card else _document
            flow += [platypus.PageBreak(), *typeset(layout, f"s{number}-", width, height)]
        return flow[1:] or [Paragraph("Memory holds no competitor yet.", _Typesetter(_SIZE, "").style(1))]

    def foot(canvas: Canvas, _: object) -> None:
        canvas.setFillColor(SOFT)
        _write(canvas, margin, margin - 14, shortened(footer, 100), 7.5)
        _write(canvas, margin + width, margin - 14, f"Page {canvas.getPageNumber()} of {pages}", 7.5, align=1)

    pages = 1
    with _ONE_AT_A_TIME:
        register()
        # Set again if need be, now that the number of pages is known.
        while True:
            out = io.BytesIO()
            frame = platypus.Frame(margin, margin + 10, width, height, 0, 0, 0, 0)
            document = platypus.BaseDocTemplate(
                out,
                pagesize=A4,
                pageTemplates=[platypus.PageTemplate(frames=[frame], onPage=foot)],
                title=title,
                author="",
                subject="",
                creator="rivalog",
                lang="en-GB",
                initialFontName=REGULAR,
            )
            document.build(story())
            if document.page == pages:
                return out.getvalue()
            pages = document.page


def _document(layout: Layout, anchors: str, width: float, height: float) -> Iterator[Flowable]:
    setter = _Typesetter(_CARD_SIZES[-1] if layout.card else _SIZE, anchors)
    yield from setter.head(layout)
    for part in layout.shown:
        if part.kind is SectionKind.SUMMARY:
            yield setter.summary(part, width)
        elif part.rows:
            yield platypus.CondPageBreak(130)
            yield from (*setter.section(part), _Typesetter(_TABLE_SIZE, anchors).table(part, width))
        else:
            yield from setter.section(part)
        if layout.chart and part is layout.parts[0]:
            yield _TimelineFigure(layout.chart, width, height * 0.9)
    if layout.notices:
        yield from setter.heading("Notes")
        small = setter.style(0.85, SOFT, indent=1.2, before=0.25)
        yield from (Paragraph(markup(notice.replace("`", "")), small, "•") for notice in layout.notices)
    if layout.references:
        yield from (*setter.heading("Sources"), *setter.sources(layout, length=300))


def _card(layout: Layout, anchors: str, width: float, height: float) -> Iterator[Flowable]:
    """In two columns, in the largest type that fits one page. A card that fits in none runs on, uncut."""
    column = (width - _GUTTER) / 2
    for size in _CARD_SIZES:
        setter = _Typesetter(size, anchors)
        flow = [*setter.head(layout), _columns([list(setter.section(p)) for p in layout.shown], column, size)]
        if sources := [[source] for source in setter.sources(layout, length=48)]:
            flow += [*setter.heading("Sources"), _columns(sources, column, 2)]
        if _height(flow, width) < height:
            return iter(flow)
    return _document(layout, anchors, width, height)


def _columns(blocks: Sequence[Sequence[Flowable]], width: float, space: float) -> Table:
    """Broken between the two blocks that leave them most nearly level."""
    heights = [_height(block, width) for block in blocks]
    at = min(range(1, len(blocks) + 1), key=lambda n: max(sum(heights[:n]), sum(heights[n:])))
    left, right = ([each for block in some for each in block] for some in (blocks[:at], blocks[at:]))
    flush: list[Any] = [(f"{side}PADDING", *_EVERY_CELL, 0) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")]
    flush.append(("VALIGN", *_EVERY_CELL, "TOP"))
    return Table([[left, "", right or ""]], [width, _GUTTER, width], style=flush, spaceBefore=space)


def _height(flow: Sequence[Flowable], width: float) -> float:
    return sum(each.wrap(width, 1e6)[1] + each.getSpaceBefore() + each.getSpaceAfter() for each in flow)


class _Typesetter:
    """Makes paragraphs. Every measure is a multiple of the size of the body text."""

    def __init__(self, size: float, anchors: str) -> None:
        self._size, self._anchors = size, anchors

    def style(
        self, scale: float, colour: str = INK, indent: float = 0, before: float = 0, **more: Any
    ) -> Any:
        size = self._size * scale
        usual: dict[str, Any] = {"fontName": REGULAR, "fontSize": size, "leading": size * 1.42}
        usual |= {"bulletFontName": REGULAR, "bulletFontSize": size, "bulletColor": SOFT, "allowWidows": 0}
        usual |= {"textColor": colour, "leftIndent": self._size * indent, "spaceBefore": self._size * before}
        return ParagraphStyle("", **(usual | more))

    def head(self, layout: Layout) -> Iterator[Flowable]:
        title = self.style(2.1, fontName=BOLD, leading=self._size * 2.6, spaceAfter=self._size * 0.3)
        yield Paragraph(markup(layout.title), title)
        yield Paragraph(markup(layout.subtitle), self.style(0.95, SOFT, spaceAfter=self._size * 0.5))
        yield from (self._box(markup(banner.replace("`", "")), WARNING) for banner in layout.banners)
        yield from (self._box(as_written(remark), BLUE) for remark in layout.remarks)

    def heading(self, title: str, aside: str = "") -> list[Flowable]:
        text = f"{markup(title)}&nbsp; {self._faint(aside)}" if aside else markup(title)
        rule = platypus.HRFlowable(width="100%", thickness=0.6, color=RULE, spaceBefore=2, spaceAfter=1)
        rule.keepWithNext = True
        return [Paragraph(text, self.style(1.2, before=1.3, fontName=BOLD, keepWithNext=1)), rule]

    def section(self, part: LayoutSection) -> Iterator[Flowable]:
        yield from self.heading(part.title, "our assessment" if part.is_assessment else "")
        if part.note:
            yield Paragraph(markup(part.note), self.style(0.85, SOFT, before=0.3))
        yield from self._lines(part)

    def summary(self, part: LayoutSection, width: float) -> Table:
        padding = {"LEFT": 13, "RIGHT": 13, "TOP": 9, "BOTTOM": 11}
        rules: list[Any] = [(f"{side}PADDING", *_EVERY_CELL, points) for side, points in padding.items()]
        rules.append(("BACKGROUND", *_EVERY_CELL, WASH))
        cell = [self.heading(part.title)[0], *self._lines(part)]
        return Table([[cell]], colWidths=[width], style=rules, spaceBefore=10, splitInRow=1)

    def table(self, part: LayoutSection, width: float) -> Table:
        cells = [[Paragraph(f"<b>{markup(name)}</b>", self.style(1)) for name in part.header]]
        rules: list[Any] = [("VALIGN", *_EVERY_CELL, "TOP"), ("LINEBELOW", *_EVERY_CELL, 0.5, RULE)]
        rules.append(("BACKGROUND", (0, 0), (-1, 0), WASH))
        for y, row in enumerate(part.rows, 1):
            cells.append([Paragraph(self._cited(cell), self.style(1)) for cell in row])
            rules += [("BACKGROUND", (x, y), (x, y), TINTS[cell.tone]) for x, cell in enumerate(row)]
        return Table(cells, part.column_widths(width), style=rules, repeatRows=1, splitInRow=1, spaceBefore=6)

    def sources(self, layout: Layout, length: int) -> Iterator[Flowable]:
        for source in layout.references:
            title, credit = markup(shortened(source.title, length)), markup(shortened(source.credit, 200))
            if source.url:
                address = quoteattr(quote(source.url, safe=":/?#@!$&+,;=%~*()[]"))
                title = f'<a href={address} color="{ACCENT}">{title}</a>'
            text = f'<a name="{self._anchors}{source.number}"/>{title}, {credit}'
            yield Paragraph(text, self.style(0.82, SOFT, indent=2.2, before=0.15), f"{source.number}.")

    def _lines(self, part: LayoutSection) -> Iterator[Flowable]:
        for line in part.lines:
            text = f'<font color="{SOFT}">{part.label(line)}</font>{self._cited(line)}'
            if line.byline:  # a day stays on one line
                text += " " + self._faint(markup(line.byline.replace(" ", "\u00a0", 2)))
            if part.kind is SectionKind.SUMMARY and line is part.lines[0]:
                text = f"<b>{text}</b>"
            if line.is_nested:
                yield self._box(text, BLUE, under_a_line=True)
            else:
                yield Paragraph(text, self.style(1, indent=1.2, before=0.45), "•")
            if line.claim.quote:
                quoted = self.style(0.92, SOFT, indent=2.4, before=0.2, fontName=ITALIC)
                yield Paragraph(f"“{markup(line.claim.quote)}”", quoted)
            for remark in filter(None, (line.answer, *line.remarks)):
                yield self._box(as_written(remark), BLUE, under_a_line=True)
            if flags := "<br/>".join(map(self._cited, line.flags)):
                yield self._box(f"<b>May be out of date.</b> {flags}", WARNING, under_a_line=True)

    def _cited(self, line: CitedLine) -> str:
        """The line's text, and its numbers as links to the list of sources."""
        if not line.numbers:
            return as_written(line.claim.text)
        marks = line.marks.strip().replace(" ", "&nbsp;" if len(line.runs) <= 6 else " ")
        links = re.sub(r"\d+", rf'<a href="#{self._anchors}\g<0>" color="{ACCENT}">\g<0></a>', marks)
        return f"{markup(line.claim.text)}&nbsp;{self._faint(links)}"

    def _faint(self, marked_up: str) -> str:
        return f'<font name="{REGULAR}" size="{self._size * 0.82}" color="{SOFT}">{marked_up}</font>'

    def _box(self, marked_up: str, colour: str, under_a_line: bool = False) -> Paragraph:
        scale, indent, padding = (0.92, 1.6, 0.4) if under_a_line else (1, 0.7, 0.7)
        pad = self._size * padding
        box = {"backColor": colour, "borderPadding": (pad * 0.6, pad, pad * 0.8, pad), "rightIndent": pad}
        return Paragraph(marked_up, self.style(scale, INK, indent, padding * 2, spaceAfter=pad * 1.5, **box))


class _TimelineFigure(Flowable):
    """Drawn from the same geometry as the one in HTML."""

    def __init__(self, chart: Timeline, width: float, most_height: float) -> None:
        super().__init__()
        self._chart = chart
        self._scale = min(width / chart.width, most_height / (chart.height + _KEY_HEIGHT))
        self.width, self.height = width, (chart.height + _KEY_HEIGHT) * self._scale
        self.spaceBefore = 14

    def draw(self) -> None:
        canvas, chart = self.canv, self._chart
        top = chart.height + _KEY_HEIGHT
        canvas.scale(self._scale, self._scale)
        canvas.setStrokeColor(RULE)
        canvas.setFillColor(INK)
        for name, y in chart.lanes:
            canvas.line(chart.left, top - y, chart.right, top - y)
            _write(canvas, chart.left - 12, top - y - 4, name, 13, align=1)
        canvas.setDash(2, 3)
        canvas.setFillColor(SOFT)
        for label, x in chart.ticks:
            canvas.line(x, top - 22, x, _KEY_HEIGHT)
            _write(canvas, x, top - 14, label, 11, align=0.5)
        canvas.setDash()
        for dot in chart.dots:
            colour = TYPE_COLOURS.get(dot.event.event_type, SOFT)
            canvas.setLineWidth(1 if dot.is_new else 2)
            canvas.setFillColor(colour if dot.is_new else "white")
            canvas.setStrokeColor("white" if dot.is_new else colour)
            canvas.circle(dot.x, top - dot.y, dot.radius, fill=1)
        left = 0.0
        for kind in chart.event_types:
            noun = wording.capitalised(wording.NOUNS[kind])
            canvas.setFillColor(TYPE_COLOURS.get(kind, SOFT))
            canvas.circle(left + 5, 26, 4.5, stroke=0, fill=1)
            canvas.setFillColor(SOFT)
            _write(canvas, left + 14, 22, noun, 11.5)
            left += 28 + canvas.stringWidth(noun, REGULAR, 11.5)
        _write(canvas, 0, 4, _CAPTION, 11.5)


def _write(canvas: Canvas, x: float, y: float, text: str, size: float, align: float = 0) -> None:
    """One line. `align` is the share of it that lies to the left of `x`."""
    pieces = runs(text)
    x -= align * sum(canvas.stringWidth(run, font, size) for font, run in pieces)
    for font, run in pieces:
        canvas.setFont(font, size)
        canvas.drawString(x, y, run)
        x += canvas.stringWidth(run, font, size)
