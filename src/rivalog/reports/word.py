"""A report as a Word document, in Word's own styles."""

import io
from typing import Any

from docx import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt

from rivalog.domain.report import Report
from rivalog.reports.colours import TINTS
from rivalog.reports.layout import LayoutSection, for_xml, lay_out_report

_WIDTH = 484


def to_docx(report: Report) -> bytes:
    layout = lay_out_report(report)
    file: Any = Document()
    about, page = file.core_properties, file.sections[0]
    about.title, about.author, about.comments = for_xml(report.title)[:255], "", ""
    page.left_margin = page.right_margin = (page.page_width - Pt(_WIDTH)) // 2
    file.styles["Normal"].font.name = "Arial"

    def add(text: str, style: str = "Normal") -> Any:
        return file.add_paragraph(for_xml(text), style) if text else None

    def grid(table: LayoutSection) -> None:
        made = file.add_table(0, len(table.header), "Light List Accent 1")
        made.autofit = False
        for column, width in zip(made.columns, table.column_widths(_WIDTH), strict=True):
            column.width = Pt(width)
        for cell, name in zip(made.add_row().cells, table.header, strict=True):
            cell.paragraphs[0].add_run(for_xml(name)).font.size = Pt(9.5)
            cell.paragraphs[0].paragraph_format.keep_with_next = True
        made.rows[0]._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
        for row in table.rows:
            for cell, entry in zip(made.add_row().cells, row, strict=True):
                cell.paragraphs[0].add_run(for_xml(entry.claim.text) + entry.marks).font.size = Pt(9.5)
                tint = {qn("w:val"): "clear", qn("w:fill"): TINTS[entry.tone][1:]}
                cell._tc.get_or_add_tcPr().append(OxmlElement("w:shd", tint))
            made.rows[-1]._tr.get_or_add_trPr().append(OxmlElement("w:cantSplit"))

    add(report.title, "Title")
    add(report.subtitle, "Subtitle")
    for banner in layout.banners:
        add(banner).runs[0].bold = True
    for chapter in layout.parts:
        add(chapter.title, "Heading 1")
        add(chapter.note)
        for line in chapter.lines:
            add(line.claim.text + line.marks, "List Bullet 2" if line.is_nested else "List Bullet")
            if line.claim.quote:
                add(f"“{line.claim.quote}”", "List Continue").runs[0].italic = True
        if chapter.rows:
            grid(chapter)
    add("Sources" if layout.references else "", "Heading 1")
    for source in layout.references:
        listed = add(f"{source.number}. {source.title}, {source.credit}", "List")
        listed.runs[0].font.size = Pt(9)
        if source.url:
            id_ = file.part.relate_to(for_xml(source.url), RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
            listed._p.append(link := OxmlElement("w:hyperlink", {qn("r:id"): id_}))
            link.append(listed.runs[0]._r)
    out = io.BytesIO()
    file.save(out)
    return out.getvalue()
