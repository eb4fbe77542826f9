import datetime as dt

import lxml.html
import pytest
from markdown_it import MarkdownIt
from rich.console import Console

from rivalog.domain.briefing import Briefing, Claim, Section
from rivalog.domain.documents import Document
from rivalog.reports.html import to_html
from rivalog.reports.layout import References, lay_out
from rivalog.reports.markdown import to_markdown
from rivalog.reports.terminal import to_terminal
from tests.factories import event

HOSTILE = "<script>x()</script> ![a](http://t.example/p) [b](javascript:x) [red]c[/red] *d* `e` &amp; \x1b[2J"


def briefing_of(*events):
    events = [each.model_copy(update={"id": str(n)}) for n, each in enumerate(events)]
    claims = [Claim(text=each.title, event_ids=[each.id], quote=each.title) for each in events]
    claims.append(Claim(text="All of them.", event_ids=[each.id for each in events]))
    return Briefing(
        topic=events[0].title,
        as_of=dt.date(2026, 3, 6),
        status="complete",
        engine="embedded",
        sections=[Section(title=events[0].competitor, claims=claims)],
        new_event_ids=["0"],
        events=events,
        notices=[events[0].title],
    )


@pytest.mark.parametrize("render", [to_html, lambda briefing: MarkdownIt().render(to_markdown(briefing))])
def test_outside_text_stays_text(render):
    urls = ["javascript:alert(1)", 'https://a.example/x) "y"><img src=z>']
    hostile = event(HOSTILE, competitor="<b>Acme</b>", evidence_urls=urls)
    page = lxml.html.fromstring(render(briefing_of(hostile)))

    assert page.xpath("//script | //img | //b | //em | //code") == []
    assert all(link.startswith(("#", "https://a.example/")) for link in page.xpath("//a/@href"))
    assert hostile.title in page.text_content()


def test_the_terminal_shows_markup_and_drops_escapes():
    console = Console(width=200, force_terminal=False)
    with console.capture() as captured:
        console.print(to_terminal(briefing_of(event(HOSTILE))))

    assert "[red]c[/red]" in captured.get() and "\x1b" not in captured.get()


def test_sources_are_numbered_by_first_citation_and_runs_are_joined():
    events = [event(f"Move {n}", evidence_urls=[f"https://a.example/{n}"]) for n in (0, 1, 1, 2)]
    layout = lay_out(briefing_of(*events))

    assert [line.marks for line in layout.parts[0].lines] == [" [1]", " [2]", " [2]", " [3]", " [1–3]"]
    assert [source.url for source in layout.references] == [f"https://a.example/{n}" for n in range(3)]


def test_the_html_file_stands_alone_with_a_dot_for_each_move():
    page = lxml.html.fromstring(to_html(briefing_of(event(), event("More", date="2026-01-05"))))

    assert page.xpath("//*[@src] | //link") == []
    assert sorted(page.xpath("//svg//circle/@class")) == ["feature_launch", "feature_launch new"]


def test_two_notes_of_one_day_are_two_sources():
    one, other = (Document(title=title, url="pasted note", published="2026-03-02") for title in ("A", "B"))
    references = References()
    assert [references.cite(event(evidence=[note.cite("")])) for note in (one, other, one)] == [[1], [2], [1]]
    assert [each.title for each in references.all()] == ["A", "B"]
