"""Answering a question in plain words from memory."""

import re
from collections.abc import Callable, Sequence

from rivalog.app import assessments
from rivalog.domain import narration, wording
from rivalog.domain.base import Model, days_before, one_line
from rivalog.domain.documents import Document
from rivalog.domain.errors import NotFoundError, RivalogError
from rivalog.domain.events import CompetitorEvent, ids
from rivalog.domain.names import unknown
from rivalog.domain.passages import Passage
from rivalog.domain.profiles import MOMENTUM_DAYS
from rivalog.domain.queries import EventFilter
from rivalog.domain.watchlist import Competitor
from rivalog.language.questions import matching
from rivalog.language.questions.answers import CompetitorRow, Reply, reply
from rivalog.language.questions.describing import describe, describe_passage_search
from rivalog.language.questions.gaps import gaps
from rivalog.language.questions.query import Kind, Period, Query
from rivalog.language.questions.reader import read_question
from rivalog.language.text.languages import unreadable_language
from rivalog.memory.store import DayLike, HindsightStore
from rivalog.pipeline.settings import ModelSettings

PATIENCE = 20
"""For a caller that cannot show progress."""
_SEARCH_RESULTS = 10
_NARROWED_RESULTS = 200
_NEAR_MISSES_TOLD = 3
_HOW_THINGS_STAND = re.compile(r"(?i)(?:who|what|which)(?: \w+)?(?: is| are|['’]s| does| do)\b")


class Answer(Model):
    question: str
    reading: str
    """How the question was read, in plain words."""
    query: Query
    kind: Kind
    answer: str
    exact: bool
    """False when a search by meaning chose the events or the passages."""
    found: bool
    """False when memory does not hold the answer, or no move of the kind asked for."""
    passages: list[Passage]
    """What the sources say, best first."""
    count: int
    """Of `events`."""
    events: list[CompetitorEvent]
    """In the answer's order."""
    standings: list[CompetitorRow]
    """A row a competitor, when the answer is about who."""


def ask(
    store: HindsightStore,
    question: str,
    *,
    as_of: DayLike = None,
    progress: Callable[[str, int, int], object] | None = None,
    patience: float | None = None,
    among: Sequence[str] = (),
    settings: ModelSettings | None = None,
) -> Answer:
    """A company that memory does not hold is a `NotFoundError` that offers the nearest names.

    `progress` is told a step's name, how much is done and its size, while new passages are indexed.
    After `patience` seconds of that, the answer makes do with what is ready, and says so.
    With `among`, memory is taken to hold only those competitors.
    If `settings` name a model, it words an answer that rests on passages.
    """
    competitors = [each for each in store.get_competitors() if not among or each.name in among]
    query = read_question(question, competitors, store.clock(as_of))
    question, names = one_line(question), [each.name for each in competitors]
    # A question about the field is about rivals. Our own company answers only when it is named.
    ours = store.watchlists.ours().intersection(names)
    if ours and len(ours) < len(names) and not query.competitors and not query.strangers:
        excepted = tuple(dict.fromkeys([*query.but_competitors, *sorted(ours)]))
        query = query.model_copy(update={"but_competitors": excepted})
        among = [name for name in names if name not in excepted]
    field = query.competitors or [name for name in names if name not in query.but_competitors]
    strangers = [name for name in query.strangers if not _is_party_to_a_deal(store, query, name)]
    notes = [
        f"{name} is not watched, so only its deals with competitors are known."
        for name in query.strangers
        if name not in strangers
    ]
    said, is_answered = Reply("", []), False
    if not strangers:
        said, is_answered = _from_events(store, query, competitors, field, notes)
    how, passages, gaps_in = describe(query), [], query
    if language := not is_answered and unreadable_language(Document(title=question)):
        said, notes = Reply(f"The question seems to be in {language}. Only English can be read.", []), []
    elif strangers or _needs_passages(question, query, is_answered):
        from rivalog.app import passage_search  # An exact question loads no model.

        scope = passage_search.PassageFilter(
            query.as_of, query.competitors, query.filter.since, query.filter.until, among
        )
        quotes, on_models = passage_search.Quotes(), []
        if has_documents := store.passages.extent(scope).documents:
            on_models = passage_search.index(store, progress, patience)
            in_quotes = [each for each in query.mentions if re.search(f'["“]{re.escape(each)}', question)]
            quotes = passage_search.quote(store, question, scope, [*strangers, *in_quotes])
            if query.kind == "search" and (asked := passage_search.capability_in(question)):
                is_answered = any(asked.find(f"{event.title}. {event.description}") for event in said.events)
        passages = quotes.passages
        if strangers and not passages and not (has_documents and query.competitors and query.words):
            problem = unknown("competitor", strangers[0], names, "Memory holds no competitor yet.")
            raise NotFoundError(f"{problem} To search for the words instead, put them in double quotes.")
        if is_answered and query.moves:
            notes = [quotes.lead, *notes] if passages else notes
        elif passages or (has_documents and query.words and not is_answered):
            text = quotes.lead or f"No answer was found. {passage_search.what_was_read(store, scope)}"
            if passages and settings and settings.model:
                text = _composed(store, question, passages, settings, text)
            said, notes = Reply(text, said.events if is_answered else []), []
            how = describe_passage_search(query)
            gaps_in = query.model_copy(update={"kind": "search", "moves": (), "order": "newest"})
        notes += on_models
    notes += [] if language else _gaps(store, gaps_in, field, is_empty=gaps_in is query and not said.events)
    return Answer(
        question=question,
        reading=how,
        query=query,
        kind=query.kind,
        answer=" ".join([said.text, *notes]),
        exact=not query.words and not strangers and (is_answered or not passages),
        found=is_answered or bool(passages),
        passages=passages,
        count=len(said.events),
        events=list(said.events),
        standings=said.standings,
    )


def _composed(
    store: HindsightStore, question: str, passages: Sequence[Passage], settings: ModelSettings, quoted: str
) -> str:
    from rivalog.app.engines import composed

    try:
        text = composed(store, question, passages, settings)
    except RivalogError as error:
        return f"{quoted} {error}"
    return text or f"{quoted} The model added nothing that passed the check."


def _from_events(
    store: HindsightStore, query: Query, known: Sequence[Competitor], field: Sequence[str], notes: list[str]
) -> tuple[Reply, bool]:
    """The reply, and whether it answers the question. Adds to `notes`."""
    if query.kind == "assessment" and query.aspect:
        said = assessments.assess(store, query, query.aspect, field)
        notes += ["The period in the question was not applied."] if query.periods else []
        return said, bool(said.events)
    events, near = _find(store, query, known, notes)
    said = _with_near_misses(query, reply(query, events, field), near)
    notes += [assessments.where_to_look(query.aspect)] if query.aspect else []
    if query.kind == "search":
        return said, any(matching.says(event, query) for event in events)
    return said, bool(events) or query.kind == "absence"


def _needs_passages(question: str, query: Query, is_answered: bool) -> bool:
    """A question about moves has an exact answer, if only "none". One about how things stand has not."""
    if query.words:
        return True
    if not query.competitors or query.periods or query.bounds:
        return False
    if query.kind == "list":
        return bool(_HOW_THINGS_STAND.match(question))
    return not is_answered and (query.kind == "total" or query.aspect == "prices")


def _gaps(store: HindsightStore, query: Query, names: Sequence[str], is_empty: bool) -> list[str]:
    if query.kind == "assessment":
        # Whatever was asked, a judgement rests on every recent move, and momentum on two periods of them.
        since = days_before(query.as_of, 2 * MOMENTUM_DAYS)
        periods = (Period(since=since),) if query.aspect == "momentum" else ()
        query = Query(kind=query.kind, aspect=query.aspect, as_of=query.as_of, periods=periods)
    if not (health := store.readings.health(query.as_of)):
        return []  # every event was supplied, so there is no reading to have gaps
    watched = {source.competitor for source in health}
    coverage = store.readings.coverage([name for name in names if name in watched], query.as_of)
    return gaps(query, names, health, coverage, is_empty)


def _find(
    store: HindsightStore, query: Query, competitors: Sequence[Competitor], notes: list[str]
) -> tuple[list[CompetitorEvent], list[CompetitorEvent]]:
    """The events that answer the question, and those that are only near it in meaning. Adds to `notes`."""
    names = {each.name: each.names for each in competitors}
    wanted = query.filter
    # A deal may be on record under its other party.
    if query.strangers or query.role or query.counterparty:
        wanted = wanted.model_copy(update={"competitors": ()})
    if query.kind == "search":
        limit = _NARROWED_RESULTS if query.mentions else _SEARCH_RESULTS
        candidates = store.search(query.words, wanted, limit)
    else:
        candidates = store.select(wanted)
    candidates = [event for event in candidates if event.competitor in names]
    events = matching.admitted(query, candidates, lambda name: names.get(name, [name]))
    if query.kind == "search":
        notes += filter(None, [store.search_notice])
        return events[:_SEARCH_RESULTS], []
    own = [event for event in candidates if not query.competitors or event.competitor in query.competitors]
    notes += matching.doubts(query, own, events)
    near: list[CompetitorEvent] = []
    if query.words:
        saying = [event for event in events if matching.says(event, query)]
        if others := set(ids(events)) - set(ids(saying)):
            near = [e for e in store.search(query.words, wanted, _NARROWED_RESULTS) if e.id in others]
            notes += filter(None, [store.search_notice])
        events = saying
        how = "was matched by its words" if events else "is no competitor's name, so it was searched for"
        notes.append(f"“{query.words}” {how}. Moves that are worded differently may be missing.")
    if query.periods and all(period.since and period.since > query.as_of for period in query.periods):
        notes.append(f"That period has not begun on {wording.day(query.as_of)}.")
    return events, near


def _is_party_to_a_deal(store: HindsightStore, query: Query, stranger: str) -> bool:
    types = query.filter.event_types
    if query.kind == "assessment" or not types or not set(types) <= set(matching.DEALS):
        return False
    deals = store.select(EventFilter(as_of=query.as_of, event_types=matching.DEALS))
    return any(matching.mentions(deal, stranger) for deal in deals)


def _with_near_misses(query: Query, said: Reply, near: Sequence[CompetitorEvent]) -> Reply:
    """They are never counted. Only a list that would be empty shows them as its events."""
    if not near:
        return said
    if query.kind == "list" and not said.events:
        return Reply(f"{said.text} The events given are only related.", near[:_SEARCH_RESULTS])
    told = [f"{e.competitor}, {narration.mention(e, query.as_of)}" for e in near[:_NEAR_MISSES_TOLD]]
    more = " `rivalog search` finds more." if len(near) > len(told) else ""
    text = f"{said.text} Related, but not counted: {'; '.join(told)}.{more}"
    return Reply(text, said.events, said.standings)
