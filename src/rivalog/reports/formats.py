"""A briefing, a report or battlecards as a file. Each format's library is loaded on first use."""

from pkgutil import resolve_name
from typing import get_args

from rivalog.domain.errors import InputError
from rivalog.domain.report import Format, Report
from rivalog.reports.layout import Subject

_RENDERERS = {
    "md": "markdown:to_markdown",
    "html": "html:to_html",
    "pdf": "pdf:to_pdf",
    "pptx": "slides:to_pptx",
    "docx": "word:to_docx",
}


def check(format: str) -> str:
    if format not in (known := get_args(Format)):
        raise InputError(f"A report cannot be written as {format!r}. Choose {', '.join(known)}.")
    return format


def render(subject: Subject, format: str) -> bytes:
    """As "md", "html" or "pdf"; a report also as "pptx" or "docx"."""
    content: str | bytes = resolve_name(f"rivalog.reports.{_RENDERERS[format]}")(subject)
    return content.encode() if isinstance(content, str) else content


def render_report(report: Report, format: str) -> bytes:
    """As "pptx", "docx", "pdf", "html", "md" or "json"."""
    return report.model_dump_json(indent=2).encode() if check(format) == "json" else render(report, format)
