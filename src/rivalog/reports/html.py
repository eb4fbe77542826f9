"""One HTML file that needs nothing else: no script, font or image is fetched."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from rivalog.domain import wording
from rivalog.domain.briefing import Briefing
from rivalog.reports.layout import Subject, lay_out, layouts_of

_TEMPLATES = Environment(
    loader=PackageLoader("rivalog.reports"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"day": wording.day, "noun": wording.NOUNS.__getitem__}


def to_html(subject: Subject) -> str:
    return _TEMPLATES.get_template("report.html").render(layouts=layouts_of(subject))


def to_mail(briefing: Briefing) -> str:
    return _TEMPLATES.get_template("mail.html").render(layout=lay_out(briefing))
