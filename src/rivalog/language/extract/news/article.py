"""A whole document: the headline gives the main move, and the body fills it in and may add others."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import islice
from typing import Any

from rivalog.domain.documents import Document
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.narration import shortened
from rivalog.domain.vocabulary import DateBasis, EventType, Status, Subtype
from rivalog.domain.watchlist import Competitor
from rivalog.language.encoder import Encoder
from rivalog.language.extract.news import frames
from rivalog.language.extract.news.clauses import OWNER, SUBJECT, TOPIC
from rivalog.language.extract.news.figures import Figures, read_figures
from rivalog.language.extract.news.frames import is_commentary
from rivalog.language.extract.news.grammar import pattern
from rivalog.language.extract.news.moves import classified_moves, framed_moves, is_same_move, looks_back
from rivalog.language.extract.news.participants import Move
from rivalog.language.extract.news.sentence import ParsedSentence
from rivalog.language.text.dates import stated_day
from rivalog.language.text.mentions import find_mentions
from rivalog.language.text.sentences import sentence_spans
from rivalog.lexicon import words
from rivalog.lexicon.verbs import FORMS, PAST, PRESENT

_MOST_CHARACTERS = 100_000
_MOST_SENTENCES = 120
_NOTE_SENTENCES = 12
_LEAD_SENTENCES = 3
_STALE_DAYS = 31
_SURE = 0.8
_YEAR = pattern(r"(?:in|during|of) (?:\w+ )?((?:19|20)\d\d)|\(((?:19|20)\d\d)\)")
_BAR = re.compile(r"\s+(?:\||::|»|·)\s+")
_TAIL = re.compile(r"\s+[-–—]\s+(?=[A-Z0-9]|\w+\.\w)[^\s-]\S*(?:\s[^\s-]\S*){0,5}\s?$")
_WIRE_TAG = re.compile(r"^(?:UPDATE \d+|WRAPUP \d+|EXCLUSIVE|CORRECTED|REFILE|BRIEF)-(?=\w)")
_PAUSE = re.compile(r", (?:which|as|according|\w+ing|a|an|the) |; | — ")
_HEDGES = re.compile(r"(?i)\b(?:reports?|sources?|rumou?r)\b|[$€£]")
_LONGEST_TITLE = 140


@dataclass
class _MoveSentences:
    """A move, and the sentences that tell of it."""

    move: Move
    title: str
    quotes: list[str]
    day: dt.date | None = None
    descriptions: list[str] = field(default_factory=list)

    def add(self, quote: str, told: Move, day: dt.date | None) -> None:
        """Takes from another telling whatever is still missing."""
        move = self.move
        names = ("counterparty", "direction", "subtype", "subject")
        details = {name: getattr(move, name) or getattr(told, name) for name in names}
        filled = replace(move, figures=_completed(move.figures, told.figures), **details)
        if told.status is Status.RUMOURED and not self.descriptions:
            filled = replace(filled, status=told.status)
        if filled != move or (day and not self.day):
            self.quotes.append(quote)
        self.move, self.day = filled, self.day or day
        self.descriptions.append(quote)


def read_news(
    document: Document, competitors: Sequence[Competitor], encoder: Encoder
) -> list[CompetitorEvent]:
    """The watched companies' moves, the main one first."""
    title, body = _headline(document.title), _sentences(document.text)
    # A note's first line may be several sentences of its body.
    if len(first_line := _sentences(title)) > 1 and title.endswith("."):
        title, body = first_line[0], first_line[1:] + body
    head = ParsedSentence(title, competitors)
    moves = [] if _names_a_past_year(head, document) else classified_moves(head, encoder)
    stories = [_MoveSentences(move, title, [title], stated_day(title, document.published)) for move in moves]
    if looks_back(head) and not moves:
        return []
    headlined = {story.move.competitor for story in stories}
    is_news = bool(stories) or not is_commentary(head, head.clauses[0])
    is_short = is_news and len(body) <= _NOTE_SENTENCES
    is_note = is_short and not stories
    about = _spoken_of(head, None) or (stories[0].move.competitor if stories else None)
    for index, text in enumerate(body):
        sentence = ParsedSentence(text, competitors, about)
        about = _spoken_of(sentence, about)
        day = stated_day(text, document.published)
        if not (is_note and day) and _is_background(sentence, day, document):
            continue
        told = framed_moves(sentence)
        if not told and is_note:
            told = [m for m in classified_moves(sentence, encoder) if m.subtype or m.confidence >= _SURE]
        is_lead = is_news and index < _LEAD_SENTENCES
        for move in told:
            if story := _story_of(move, sentence, stories):
                if _retells(story.move, move, index):
                    story.add(text, move, day)
                continue
            if move.competitor in headlined:
                is_new = is_short or is_lead or bool(words("fresh").search(sentence.plain))
            else:  # a rival's moves are mostly there for comparison
                is_new = is_note or ((is_short or is_lead) and not words("compared").search(sentence.plain))
            if (day or is_new) and (move.event_type is not EventType.MARKET_SIGNAL or move.subtype):
                stories.append(_MoveSentences(move, _titled(sentence, competitors), [text], day))
        if not told:
            _follow_up(stories, sentence, day if is_lead else None)
    return [_event(story, document, body, competitors) for story in stories]


def _sentences(text: str) -> list[str]:
    spans = islice(sentence_spans(text[:_MOST_CHARACTERS]), _MOST_SENTENCES)
    return [text[start:end] for start, end in spans]


def _spoken_of(sentence: ParsedSentence, before: str | None) -> str | None:
    """The company that "it" and "the company" stand for from here on. Another named subject ends that."""
    main = sentence.clauses[0]
    if subjects := main.at(SUBJECT, OWNER, TOPIC):
        return subjects[0].company
    is_unnamed = re.match(r"(?:the|this|that|these|its|an?|terms|we|i)\b|\W", main.subject)
    return before if is_unnamed or not main.action else None


def _names_a_past_year(sentence: ParsedSentence, document: Document) -> bool:
    today = document.published or document.first_seen or dt.date.today()
    main, plain = sentence.clauses[0], sentence.plain
    opening = _YEAR.match(plain, main.subject_start)  # "In 2019 it bought"
    told = f"{plain[: opening.end() if opening else main.subject_start]} {plain[main.start :]}"
    is_past = main.tense == PAST and not main.subordinate and not frames.SIGNALS[Subtype.RESULTS].search(told)
    return any(int(year[1] or year[2]) < today.year and (year[2] or is_past) for year in _YEAR.finditer(told))


def _is_background(sentence: ParsedSentence, day: dt.date | None, document: Document) -> bool:
    """Whether it recalls what the reader may have missed: "Last year it raised $5M"."""
    if day:
        return bool(document.published and (document.published - day).days > _STALE_DAYS)
    if looks_back(sentence) or _names_a_past_year(sentence, document):
        return True
    main = sentence.clauses[0]
    opening = sentence.plain[: main.subject_start] + main.subject.split(", ")[0]
    to_come = re.search(r"\b(?:will|to|is|are)\b", main.lead_in)
    predicate = "" if to_come else re.split(r", (?:which|who|a|an|the|\w+ing) ", main.predicate)[0]
    return bool(words("background").search(f"{opening} {predicate}"))


def _story_of(move: Move, sentence: ParsedSentence, stories: list[_MoveSentences]) -> _MoveSentences | None:
    story = next((story for story in stories if is_same_move(story.move, move)), None)
    another = re.search(r"\b(?:also|separately|in addition)\b", sentence.plain)
    if story and another and move.event_type is EventType.FEATURE_LAUNCH and move.subject:
        return story if move.subject.casefold() in story.title.casefold() else None
    return story


def _retells(known: Move, told: Move, index: int) -> bool:
    """Whether a move of the same kind is surely this one, and not another round, launch or hire."""
    if known.event_type is EventType.FEATURE_LAUNCH:
        return index == 0 or (known.subject is not None and known.subject == told.subject)
    if known.subject and told.subject and known.subject.lower() not in told.subject.lower():
        return False
    if known.subtype == Subtype.LEADERSHIP and told.figures.amount:
        return False
    return index < _LEAD_SENTENCES or known.event_type in (EventType.FUNDING, EventType.ACQUISITION)


def _follow_up(stories: list[_MoveSentences], sentence: ParsedSentence, day: dt.date | None) -> None:
    """ "The deal is worth $28M" belongs to the last deal told."""
    for event_type, cue in frames.REFERS_BACK.items():
        told = [story for story in stories if story.move.event_type is event_type]
        if told and cue.search(sentence.plain):
            figures = read_figures(sentence, sentence.clauses[0], event_type)
            for story in told:
                if told[-1].move.competitor in (story.move.competitor, story.move.counterparty):
                    story.add(sentence.text, replace(story.move, figures=figures), day)


def _completed(known: Figures, told: Figures) -> Figures:
    if known.amount is not None and (known.amount, known.currency) != (told.amount, told.currency):
        return replace(known, percent=known.percent or told.percent)
    return replace(told, **{name: value for name, value in asdict(known).items() if value is not None})


def _titled(sentence: ParsedSentence, competitors: Sequence[Competitor]) -> str:
    """The sentence, with the company's name in place of "it"."""
    text = sentence.text
    named = {mention.start for mention in find_mentions(text, competitors)}
    if pronoun := next((party for party in sentence.parties if party.start not in named), None):
        text = text[: pronoun.start] + pronoun.company + text[pronoun.end :]
    return _shortened(text)


def _event(
    story: _MoveSentences, document: Document, body: list[str], watched: Sequence[Competitor]
) -> CompetitorEvent:
    move, fields = story.move, asdict(story.move)
    opening = [] if story.quotes[0] in body else body[:_LEAD_SENTENCES]
    leads = [s for s in opening if move.competitor in {m.competitor for m in find_mentions(s, watched)}]
    description = next((text for text in story.descriptions + leads if text != story.title), "")
    if move.status is Status.RUMOURED:
        fields["confidence"] = min(move.confidence, 0.5)
    fields |= fields.pop("figures") | dated(document, story.day)
    evidence = [document.cite(quote) for quote in story.quotes]
    return CompetitorEvent(title=story.title, description=description[:1_000], evidence=evidence, **fields)


def dated(document: Document, stated: dt.date | None) -> dict[str, Any]:
    """An event's `date` and `date_basis`."""
    if stated:
        return {"date": stated, "date_basis": DateBasis.STATED}
    if document.published:
        return {"date": document.published, "date_basis": DateBasis.PUBLISHED}
    return {"date": document.first_seen or dt.date.today(), "date_basis": DateBasis.FIRST_SEEN}


def _headline(title: str) -> str:
    """A verbatim part of the title."""
    text = max(_BAR.split(title[:1_000]), key=lambda piece: (_has_verb(piece), len(piece.split())))
    while (tail := _TAIL.search(text)) and _is_outlet(tail[0], text[: tail.start()]):
        text = text[: tail.start()]
    return _WIRE_TAG.sub("", text.strip())


def _has_verb(piece: str) -> bool:
    return any(FORMS.get(word, ("", ""))[1] in (PRESENT, PAST) for word in piece.lower().split()[1:-1])


def _is_outlet(tail: str, rest: str) -> bool:
    named = all(
        not word.islower() or "." in word or word in ("of", "the", "and") for word in tail.split()[1:]
    )
    return named and len(rest.split()) >= 3 and not _HEDGES.search(tail)


def _shortened(sentence: str) -> str:
    text = re.sub(r"^(?:Separately|Also|In addition|Meanwhile), ", "", " ".join(sentence.split())).rstrip(".")
    text = text[:1].upper() + text[1:] if text.split()[0].islower() else text
    if len(text) <= _LONGEST_TITLE:
        return text
    pauses = (found.start() for found in _PAUSE.finditer(text))
    if fitting := [at for at in pauses if _LONGEST_TITLE // 2 <= at <= _LONGEST_TITLE]:
        return text[: fitting[-1]]
    return shortened(text, _LONGEST_TITLE)
