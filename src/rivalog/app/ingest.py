"""Reading documents into memory outside a run: one article or note, or a topic's stored posts again."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rivalog.app.settings import Settings
from rivalog.domain import wording
from rivalog.domain.base import as_input_error, clean_text
from rivalog.domain.documents import Document, Finding
from rivalog.domain.errors import InputError, SourceError
from rivalog.domain.events import CompetitorEvent, Evidence
from rivalog.domain.names import folded, name_key
from rivalog.domain.queries import EventFilter
from rivalog.domain.vocabulary import DateBasis, EventType
from rivalog.domain.watchlist import Competitor, Source, Topic, Watch
from rivalog.language.text.money import find_money
from rivalog.memory.store import HindsightStore
from rivalog.pipeline.embedded import EmbeddedEngine
from rivalog.pipeline.research import read_documents
from rivalog.pipeline.revisions import dated_as_before
from rivalog.sources.fetch import Fetcher, Page
from rivalog.sources.html.articles import read_article
from rivalog.sources.urls import url_key, web_address

MAX_NOTE_BYTES = 5_000_000
_LONGEST_HEADLINE = 300
_OTHER_SUMS = re.compile(r"\b(?:valu|worth|revenue|ARR\b)", re.IGNORECASE)
_SIZED_IN_MONEY = (EventType.FUNDING, EventType.ACQUISITION, EventType.PRICING_CHANGE)


def fetch_document(address: str, settings: Settings, trusted: bool) -> Document:
    with as_input_error():
        page = Source(kind="page", target=web_address(address))
    with Fetcher(settings, [page.target] if trusted else []) as fetcher:
        try:
            return read_article(fetcher.for_source(page).get(page.target))
        except SourceError as error:
            raise SourceError(f"{page.target} {error}.") from error


def load_document(path: Path) -> Document:
    try:
        with path.open("rb") as file:
            return document_from(file.read(MAX_NOTE_BYTES + 1), path.name)
    except OSError as error:
        raise InputError(
            f"{path} cannot be read ({error.strerror}). Give a file, an address, or - to paste."
        ) from error


def document_from(content: bytes, name: str = "") -> Document:
    """A saved page or a plain note, in any usual encoding. A note's first line is its title."""
    if len(content) > MAX_NOTE_BYTES:
        raise InputError(
            f"That is over {MAX_NOTE_BYTES // 1_000_000} MB. Give one article or note at a time."
        )
    page = Page(url="https://note.invalid/", status=200, headers={}, body=content)
    if "\0" in page.text or content.startswith((b"%PDF", b"PK\x03\x04")):
        raise InputError("That is not text. Save it as plain text or HTML, or paste its words.")
    origin = f"note: {name}" if name else "pasted note"
    if re.search(r"<(?:html|body|article|p)[\s>]", page.text[:5_000], re.IGNORECASE):
        try:
            article = read_article(page)
        except SourceError as error:
            raise InputError(f"The page {error}.") from error
        return (
            article.model_copy(update={"url": origin}) if "note.invalid" in (article.url or "") else article
        )
    text = clean_text(page.text)
    if not text:
        raise InputError("There is no text to read.")
    first, _, rest = text.partition("\n")
    if len(first) > _LONGEST_HEADLINE:
        return Document(title="Note", text=text, url=origin)
    return Document(title=first.lstrip("# "), text=rest, url=origin)


def add_document(
    store: HindsightStore, document: Document, as_of: dt.date, competitors: Sequence[str] = ()
) -> list[CompetitorEvent]:
    """The events as kept. It looks for `competitors`, or else for everyone in memory."""
    known = store.get_competitors()
    by_name = {name_key(name): competitor for competitor in known for name in competitor.names}
    with as_input_error():
        watched = [by_name.get(name_key(name)) or Competitor(name=name) for name in competitors] or known
    if not watched:
        raise InputError("Memory holds no competitor to look for. Name one with --competitor.")
    document = document.model_copy(
        update={"first_seen": as_of, "publisher": document.publisher or _owner(store, document)}
    )
    topic = Topic(name="Notes", watches=[Watch(competitor=competitor) for competitor in watched])
    # A note speaks from the day it is added, so its "yesterday" has a meaning. An undated page's has none.
    is_fresh_note = document.published is None and "://" not in (document.url or "")
    read = document.model_copy(update={"published": as_of}) if is_fresh_note else document
    [finding], gaps = read_documents(EmbeddedEngine(store.encoder), topic, [read])
    if gaps:
        raise InputError(f"{wording.capitalised(gaps[0])}. Add a translation instead.")
    events = [_as_first_seen(event) if is_fresh_note else event for event in finding.events]
    return (
        store.store_findings(dated_as_before(store, [Finding(document=read, events=events)]))
        if events
        else []
    )


def add_heard(store: HindsightStore, told: CompetitorEvent, today: dt.date) -> tuple[CompetitorEvent, bool]:
    """The event as kept, and whether memory knew of it. The teller's words and figure become evidence.

    The figure is not the event's own, since another amount would make it look like another move.
    The note is dated today, so that a view of an earlier day does not show what was heard later.
    """
    note = Evidence(quote=f"{told.title}\n{told.description}", published=today)
    sums = find_money(told.title) or (
        [] if _OTHER_SUMS.search(told.description) else find_money(told.description)
    )
    if len(sums) == 1 and told.event_type in _SIZED_IN_MONEY:
        note = note.model_copy(update={"amount": sums[0].amount, "currency": sums[0].currency})
    evidence = [*(item for item in told.evidence if item.url), note]
    before = store.count(everything := EventFilter.of(dt.date.max, include_retracted=True))
    kept = store.store_event(told.model_copy(update={"evidence": evidence}))
    return kept, store.count(everything) == before


def _as_first_seen(event: CompetitorEvent) -> CompetitorEvent:
    stated = event.date_basis is DateBasis.STATED
    return event if stated else event.model_copy(update={"date_basis": DateBasis.FIRST_SEEN})


def _owner(store: HindsightStore, document: Document) -> str | None:
    """The competitor on whose site the document stands, if it does."""
    address = url_key(document.url or "")
    for watch in (watch for topic in store.watchlists.all() for watch in topic.watches):
        for site in (url_key(source.target) for source in watch.sources if source.kind == "site"):
            if address.startswith(f"{site}/") or address.partition("/")[0].endswith(f".{site}"):
                return watch.competitor.name
    return None


@dataclass
class Reread:
    posts: int = 0
    undated: int = 0
    """Format 1 kept no day for a post that gave no event, and a move needs one."""
    events: list[CompetitorEvent] = field(default_factory=list)
    """Those that memory did not hold."""
    gaps: list[str] = field(default_factory=list)


def reread(store: HindsightStore, topic: str) -> Reread:
    """What is stored stays as it is, with its corrections."""
    watched, done = store.watchlists.get(topic), Reread()
    names = tuple(competitor.name for competitor in watched.competitors)
    held = store.select(EventFilter.of(dt.date.max, include_retracted=True))
    told: dict[str | None, list[CompetitorEvent]] = {}
    for event in held:
        for item in event.evidence:
            told.setdefault(item.snapshot_id, []).append(event)
    ids = {event.id for event in held}
    for document in store.get_documents(topic, as_of=dt.date.max):
        if document.publisher not in names:
            continue
        if not (document.published or document.first_seen):
            done.undated += 1
            continue
        [finding], gaps = read_documents(EmbeddedEngine(store.encoder), watched, [document])
        earlier = told.get(document.snapshot_id, [])
        found = [] if earlier and len(finding.events) == 1 else finding.events
        fresh = [event for event in found if not any(_is_told_by(old, event) for old in earlier)]
        kept = store.store_events(event.model_copy(update={"reread": True}) for event in fresh)
        done.posts += 1
        done.gaps += gaps
        done.events += [event for event in kept if event.id not in ids]
        ids.update(event.id for event in kept)
    return done


def _is_told_by(old: CompetitorEvent, new: CompetitorEvent) -> bool:
    """Both come from one post."""
    quotes = {item.quote for item in old.evidence}
    is_named_alike = bool(new.subject) and folded(new.subject or "") == folded(old.subject or "")
    return new.title == old.title or is_named_alike or new.evidence[0].quote in quotes
