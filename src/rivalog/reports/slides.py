"""A report as an editable deck. Text is measured here, and what does not fit goes on to another slide."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE, XL_LEGEND_POSITION
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.util import Pt
from reportlab.pdfbase.pdfmetrics import stringWidth

from rivalog.domain.narration import shortened
from rivalog.domain.report import Report
from rivalog.reports.colours import ACCENT, INK, SOFT, TINTS
from rivalog.reports.layout import LayoutSection, for_xml, lay_out_report

# In points. Arial has the widths of Helvetica, which ReportLab knows.
_LEFT, _WIDTH, _TOP, _BOTTOM = 44, 872, 88, 516
_INSET, _PAD, _INDENT, _LEADING = 15, 8, 20, 1.2
_SERIES = ("#1f5bd0", "#e08a00", "#12803a", "#d6404f", "#8a4fd8", "#0b7f8f", "#8a5a2b", "#5b6576")


@dataclass(frozen=True)
class _Text:
    """A paragraph."""

    text: str
    size: float
    colour: str = INK
    marks: str = ""
    bold: bool = False
    level: int = 0
    before: float = 0
    link: str | None = None

    def height(self, width: float) -> float:
        room = (width - _INSET - self.level * _INDENT) * 0.97
        font = "Helvetica-Bold" if self.bold else "Helvetica"
        lines, used = 1, 0.0
        for word in re.findall(r"\S+ ?", for_xml(self.text) + self.marks):
            latin = word.encode("cp1252", "ignore").decode("cp1252")
            length = stringWidth(latin, font, self.size) + (len(word) - len(latin)) * self.size * 1.2
            if used and used + length > room:
                lines, used = lines + 1, 0
            more, used = divmod(used + length, room)
            lines += int(more)
        return self.before + lines * self.size * _LEADING


def to_pptx(report: Report) -> bytes:
    layout, deck = lay_out_report(report), _Deck(report.title)
    cover = [
        [_Text(shortened(report.subtitle, 300), 18, SOFT)],
        *([_Text(shortened(each, 600), 14, before=12)] for each in layout.banners),
    ]
    deck.lines(report.title, "", cover, is_cover=True)
    for chapter in layout.parts:
        if chapter.kind == "subjects":
            deck.chart(chapter)
        elif chapter.rows:
            deck.table(chapter)
        else:
            sized = [_points(chapter, size) for size in (20, 18, 16)]
            fitting = (each for each in sized if sum(map(_height, each)) <= _BOTTOM - _TOP - _PAD)
            deck.lines(chapter.title, chapter.note, next(fitting, sized[-1]))
    if sources := layout.references:
        listed = (
            (f"{s.number}. {shortened(s.title, 110)}, {shortened(s.credit, 90)}", s.url) for s in sources
        )
        deck.lines("Sources", "", [[_Text(text, 11, SOFT, before=3, link=url)] for text, url in listed])
    out = io.BytesIO()
    deck.file.save(out)
    return out.getvalue()


def _chart_data(chapter: LayoutSection) -> Any:
    def inert(name: str) -> str:  # the chart's own workbook would take these for a formula or a link
        return re.sub(r"^(?=[={]|\w+:)", " ", for_xml(shortened(name, 30)))

    data: Any = CategoryChartData()  # type: ignore[no-untyped-call]
    data.categories = [inert(row[0].claim.text) for row in reversed(chapter.rows)]
    for x, name in enumerate(chapter.header[1:], 1):
        data.add_series(inert(name), [int(row[x].claim.text) or None for row in reversed(chapter.rows)])
    return data


def _points(chapter: LayoutSection, size: int) -> list[list[_Text]]:
    """A move stays on one slide with its quote and what it means for us."""
    points: list[list[_Text]] = []
    for line in chapter.lines:
        if line.is_nested:
            points[-1].append(_Text(line.claim.text, size - 3, ACCENT, line.marks, level=1, before=2))
        else:
            points.append([_Text(line.claim.text, size, INK, line.marks, before=12)])
        if line.claim.quote:
            points[-1].append(_Text(f"“{line.claim.quote}”", size - 4, SOFT, level=1, before=2))
    return points


def _height(point: Sequence[_Text]) -> float:
    return sum(text.height(_WIDTH) for text in point)


def _pages(heights: Sequence[float], room: float) -> Iterator[slice]:
    first = 0
    for last in range(1, len(heights)):
        if sum(heights[first : last + 1]) > room:
            yield slice(first, last)
            first = last
    yield slice(first, None)


def _rgb(colour: str) -> Any:
    return RGBColor(*bytes.fromhex(colour[1:]))  # type: ignore[no-untyped-call]


def _paint(shape: Any, colour: str) -> None:
    shape.fill.solid()
    shape.fill.fore_color.rgb = _rgb(colour)


def _write(frame: Any, texts: Sequence[_Text]) -> None:
    for n, text in enumerate(texts):
        paragraph = frame.add_paragraph() if n else frame.paragraphs[0]
        paragraph.alignment, paragraph.space_before = PP_ALIGN.LEFT, Pt(text.before)
        paragraph.font.size = Pt(text.size)
        paragraph._p.get_or_add_pPr().set("marL", str(Pt(text.level * _INDENT)))
        for words, scale, colour in ((for_xml(text.text), 1, text.colour), (text.marks, 0.8, SOFT)):
            if words:
                run = paragraph.add_run()
                run.text, run.font.name, run.font.size = words, "Arial", Pt(round(text.size * scale))
                run.font.bold, run.font.color.rgb = text.bold, _rgb(colour)
                run.hyperlink.address = text.link and for_xml(text.link)


class _Deck:
    def __init__(self, title: str) -> None:
        self.file: Any = Presentation()
        self.file.slide_width, self.file.slide_height = Pt(960), Pt(540)
        about = self.file.core_properties
        about.title, about.author, about.last_modified_by, about.comments = for_xml(title)[:255], "", "", ""
        # The template is 4:3, and a slide that the user adds should fit too.
        for layout in (*self.file.slide_layouts, self.file.slide_master):
            for shape in layout.placeholders:
                if shape.element.xpath(".//a:xfrm"):
                    shape.left, shape.width = shape.left * 4 // 3, shape.width * 4 // 3

    def lines(self, title: str, note: str, points: list[list[_Text]], is_cover: bool = False) -> None:
        top = 250 if is_cover else self._below(note)
        for page in _pages(list(map(_height, points)), _BOTTOM - top - _PAD):
            shapes = self._slide(title, note, page, is_cover)
            if points:
                self._box(shapes, top, _BOTTOM, [text for point in points[page] for text in point])

    def table(self, chapter: LayoutSection) -> None:
        widths, top = chapter.column_widths(_WIDTH), self._below(chapter.note)
        tints = [[TINTS[cell.tone] for cell in row] for row in chapter.rows]
        for size in (18, 16, 14, 13, 12):  # the largest that needs one slide
            head = [_Text(shortened(name, 40), size, "#ffffff", bold=True) for name in chapter.header]
            rows = [
                [_Text(cell.claim.text, size, INK, cell.marks, bold=not x) for x, cell in enumerate(row)]
                for row in chapter.rows
            ]
            first, *heights = (_PAD + max(map(_Text.height, row, widths)) for row in (head, *rows))
            if len(pages := list(_pages(heights, _BOTTOM - top - first))) == 1:
                break
        for page in pages:
            shapes, tall = self._slide(chapter.title, chapter.note, page), [first, *heights[page]]
            grid = shapes.add_table(len(tall), len(head), *map(Pt, (_LEFT, top, _WIDTH, sum(tall)))).table
            for column, width in zip(grid.columns, widths, strict=True):
                column.width = Pt(width)
            painted = zip([head, *rows[page]], [[INK] * len(head), *tints[page]], tall, strict=True)
            for row, (texts, fills, height) in zip(grid.rows, painted, strict=True):
                row.height = Pt(height)
                for cell, text, fill in zip(row.cells, texts, fills, strict=True):
                    _paint(cell, fill)
                    _write(cell.text_frame, [text])

    def chart(self, chapter: LayoutSection) -> None:
        shapes, top = self._slide(chapter.title, chapter.note, slice(0, None)), self._below(chapter.note)
        place = map(Pt, (_LEFT, top, _WIDTH, _BOTTOM - top))
        chart = shapes.add_chart(XL_CHART_TYPE.BAR_STACKED, *place, _chart_data(chapter)).chart
        chart.font.name, chart.font.size, chart.has_title, chart.has_legend = "Arial", Pt(14), False, True
        chart.legend.position, chart.legend.include_in_layout = XL_LEGEND_POSITION.BOTTOM, False
        chart.value_axis.visible = chart.value_axis.has_major_gridlines = False
        chart.plots[0].gap_width = 60
        for series, colour in zip(chart.series, _SERIES, strict=False):
            _paint(series.format, colour)
            series.data_labels.show_value, series.data_labels.font.color.rgb = True, _rgb("#ffffff")

    def _slide(self, title: str, note: str, page: slice, is_cover: bool = False) -> Any:
        shapes = self.file.slides.add_slide(self.file.slide_layouts.get_by_name("Title Only")).shapes
        box, (top, height) = shapes.title, (90, 150) if is_cover else (20, _TOP - 24)
        box.left, box.top, box.width, box.height = map(Pt, (_LEFT, top, _WIDTH, height))
        box.text_frame.vertical_anchor = MSO_ANCHOR.BOTTOM if is_cover else MSO_ANCHOR.MIDDLE
        title = shortened(title, 130) + (" (continued)" if page.start else "")
        sized = (_Text(title, size, ACCENT, bold=True) for size in range(38 if is_cover else 26, 0, -2))
        _write(box.text_frame, [next(text for text in sized if text.height(_WIDTH) + _PAD <= height)])
        if note:
            self._box(shapes, _TOP, self._below(note), [_note(note)])
        return shapes

    def _below(self, note: str) -> float:
        return _TOP + (_note(note).height(_WIDTH) + 2 * _PAD if note else 0)

    def _box(self, shapes: Any, top: float, bottom: float, texts: Sequence[_Text]) -> None:
        frame = shapes.add_textbox(*map(Pt, (_LEFT, top, _WIDTH, bottom - top))).text_frame
        frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
        _write(frame, texts)


def _note(note: str) -> _Text:
    return _Text(shortened(note, 600), 15, SOFT)
