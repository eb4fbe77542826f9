"""Briefings and alerts as messages: whole for e-mail and webhooks, and short for a chat."""

import datetime as dt
import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from urllib.parse import quote

from rivalog.domain import narration, wording
from rivalog.domain.base import one_line
from rivalog.domain.briefing import Briefing, SectionKind
from rivalog.domain.events import CompetitorEvent
from rivalog.reports.layout import lay_out, web_link
from rivalog.reports.markdown import escape, to_markdown

_NAMED_IN_A_DIGEST = 10
_TITLE_LENGTH = 140
_LINE_LENGTH = 500
# Every chat has its own way to page people, and each needs one of these. Look-alikes page nobody.
_PAGING = str.maketrans({"<": "‹", ">": "›"})
_AT_NAME = re.compile(r"(?<![^\W_])@(?=\w)|@(?=everyone|here)")


@dataclass(frozen=True)
class MessageLine:
    text: str
    url: str | None = None


@dataclass(frozen=True)
class Message:
    title: str
    items: Sequence[MessageLine]
    closing: MessageLine | None = None
    briefing: Briefing | None = None

    def whole(self, dialect: str) -> str:
        """`dialect` is "text", "markdown" or "html"."""
        if self.briefing is None:
            return _written([*self.items, *filter(None, [self.closing])], dialect)
        if dialect != "html":
            return to_markdown(self.briefing)
        from rivalog.reports.html import to_mail

        return to_mail(self.briefing)

    @property
    def inert_title(self) -> str:
        return _inert(self.title).translate(str.maketrans("[]", "()"))

    def for_chat(self, dialect: str, length: int) -> tuple[str, str]:
        """A title and a body that can mention nobody. The closing link stays, whatever else must go."""
        closing = [replace(self.closing, text=_inert(self.closing.text))] if self.closing else []
        bodies = (_written([*items, *closing], dialect) for items in self._ever_shorter(length))
        return self.inert_title, next((body for body in bodies if len(body) <= length), self.inert_title)

    def _ever_shorter(self, length: int) -> Iterator[list[MessageLine]]:
        """First the links to sources go, from the last up; then whole lines, which are counted."""
        most = min(_LINE_LENGTH, length // 3)
        items = [replace(item, text=_inert(narration.shortened(item.text, most))) for item in self.items]
        bare = [MessageLine(item.text) for item in items]
        for linked in range(len(items), -1, -1):
            yield [*items[:linked], *bare[linked:]]
        for kept in range(len(items) - 1, -1, -1):
            yield [*bare[:kept], MessageLine(f"And {wording.counted(len(items) - kept, 'more point')}.")]


def briefing_message(briefing: Briefing, public_url: str = "") -> Message:
    layout = lay_out(briefing)
    links = {reference.number: reference.url for reference in layout.references}
    leading = [part for part in layout.parts if part.kind in (SectionKind.SUMMARY, SectionKind.CORRECTIONS)]
    leading = leading or [part for part in layout.parts if part.kind is SectionKind.COMPETITOR]
    items = [MessageLine(text) for text in (*layout.banners, *layout.remarks)]
    for part in leading:
        for line in part.lines:
            link = links[line.numbers[0]] if len(line.numbers) <= 3 else None
            items.append(MessageLine(part.label(line) + line.claim.text, link))
    if public_url:
        closing = MessageLine("The whole briefing:", f"{public_url.rstrip('/')}/briefings/{briefing.id}")
    else:
        closing = MessageLine(f"The whole briefing: rivalog show {briefing.id}")
    edition = f", edition {briefing.edition}" if briefing.edition > 1 else ""
    title = f"{narration.shortened(layout.title, 100)}, {wording.day(briefing.as_of)}{edition}"
    return Message(one_line(title), items, closing, briefing)


def alert_message(events: Sequence[CompetitorEvent], today: dt.date, public_url: str = "") -> Message:
    """One move by itself, or many as a digest with the most important named."""
    events = sorted(events, key=lambda event: (event.impact_score, event.date, event.id), reverse=True)
    items = [_move(event, today) for event in events[:_NAMED_IN_A_DIGEST]]
    names = list(dict.fromkeys(event.competitor for event in events))
    who = wording.listed(names) if len(names) <= 3 else f"{len(names)} competitors"
    title = narration.statement(events[0]) if len(events) == 1 else f"{len(events):,} new moves by {who}"
    rest = len(events) - len(items)
    first = min(event.date for event in events)
    closing = (
        MessageLine(f"And {wording.number(rest)} more: rivalog history --since {first}") if rest else None
    )
    if public_url:
        link = f"{public_url.rstrip('/')}/events?since={first}"
        closing = MessageLine(f"And {wording.number(rest)} more:" if rest else "In rivalog:", link)
    return Message(one_line(narration.shortened(title, _TITLE_LENGTH)), items, closing)


def trial_message(channel: str) -> Message:
    return Message("A test from rivalog", [MessageLine(f"The channel “{channel}” works.")])


def _move(event: CompetitorEvent, today: dt.date) -> MessageLine:
    said = f"{narration.statement(event)} ({narration.when(event, today)}; impact {event.impact_score:.1f})."
    return MessageLine(
        f"{said} {narration.disputed_figures(event)}", next(filter(web_link, event.evidence_urls), None)
    )


def _inert(text: str) -> str:
    return _AT_NAME.sub("＠", text.translate(_PAGING)).replace("](", "] (")


def _written(items: Sequence[MessageLine], dialect: str) -> str:
    lines = []
    for item in items:
        text, url = one_line(item.text), quote(item.url or "", safe=":/?#!$&+,;=%~")
        if dialect == "html":
            link = f' <a href="{html.escape(url)}">{html.escape(url)}</a>'
            lines.append(f"<p>{html.escape(text)}{link if url else ''}</p>")
        elif dialect == "markdown":
            lines.append(f"{escape(text)} [link]({url})" if url else escape(text))
        else:
            lines.append(f"{text}\n{url}".strip())
    return "\n\n".join(lines)
