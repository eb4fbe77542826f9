"""The archive of briefings."""

import datetime as dt
from typing import Literal

from fastapi import Response
from pydantic import Field

from rivalog.app import archive, period_report
from rivalog.domain.base import Day, Line, Model
from rivalog.domain.briefing import Briefing
from rivalog.domain.report import Format, Report
from rivalog.web import downloads
from rivalog.web.api.parameters import AnyTopic, AsOf, DocumentFormat, Page, Window
from rivalog.web.api.routing import also_as, subject
from rivalog.web.context import Store

router = subject("briefings")


class BriefingHeading(Model):
    id: str
    topic: str
    as_of: dt.date
    edition: int
    status: Literal["complete", "partial", "failed"]
    engine: str
    new_event_ids: list[str]
    lead: str = Field(description="Its first statement.")


@router.get("/briefings")
def list_briefings(
    store: Store, as_of: AsOf, window: Window, topic: AnyTopic = None
) -> Page[BriefingHeading]:
    """Newest first."""
    found, total = archive.briefings(store, topic, as_of, window.offset, window.limit)
    return window.holding([_heading(each) for each in found], total)


@router.get("/briefings/{briefing_id}", response_model=Briefing, responses=also_as("md", "html", "pdf"))
def get_briefing(store: Store, briefing_id: Line, format: DocumentFormat = "json") -> Briefing | Response:
    briefing = archive.briefing(store, briefing_id)
    return briefing if format == "json" else downloads.briefing(briefing, format)


@router.get("/report", response_model=Report, responses=also_as("pptx", "docx", "pdf", "html", "md"))
def get_report(
    store: Store,
    as_of: AsOf,
    topic: Line,
    since: Day | None = None,
    until: Day | None = None,
    format: Format = "json",
) -> Report | Response:
    """A period in review: by default the last 90 days."""
    found = period_report.report(store, topic, since, until, as_of=as_of)
    return found if format == "json" else downloads.report(found, format)


def _heading(briefing: Briefing) -> BriefingHeading:
    statements = briefing.notices if briefing.is_quiet else [claim.text for claim in briefing.claims]
    shared = briefing.model_dump(include=set(BriefingHeading.model_fields))
    return BriefingHeading(**shared, lead=next(iter(statements), ""))
