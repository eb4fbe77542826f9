"""The typed fields of a move other than a launch, read by the readers of news from a post's sentences."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from rivalog import lexicon
from rivalog.domain.vocabulary import Direction, EventType, Role, Subtype
from rivalog.domain.watchlist import Competitor
from rivalog.language.extract.news.details import read_details
from rivalog.language.extract.news.figures import read_figures
from rivalog.language.extract.news.moves import framed_moves
from rivalog.language.extract.news.participants import Move, participants
from rivalog.language.extract.news.sentence import ParsedSentence
from rivalog.language.extract.posts.post import Item, Sentence

Fields = dict[str, Any]
_NEARBY = 8
_SIZE = {"amount", "previous_amount", "currency", "unit"}
_OTHER = (
    r"(?!Acme|Apex|Powered|Based|Strategic|New|Our|Major|Global|Expanded|Exclusive|Announcing)"
    r"[A-Z]\w+(?: [A-Z]{2,}\b)?"
)
_PARTNER = re.compile(
    rf"\bAcme(?:-| (?:and|&|\+|x) )({_OTHER})(?= [a-z]| Partner| Team| Join|\W*$|[:,])"
    rf"|(?:^|[:.] |Announcing )({_OTHER})(?:(?:-| (?:and|&|\+|x) )Acme| [Pp]artnership)"
)
_GLAD, _MONTH = lexicon.expanded("{glad}"), lexicon.expanded("{month}")
DATELINE = re.compile(
    r"^[^.]{0,60}?[A-Z][a-z]{2,8}\.? (?:\d\d?, )?\d{4} ?(?:/[\w -]+/|\([\w ]+\))? ?(?:[–—]|-+) ?"
)
_TO_TELL = r"(?:announce|share|say|report|reveal)"
_GLADLY = rf"(?:(?:we|I)(?:'re|'m| are| am) )?(?:\w+ ){{0,2}}?{_GLAD} to (?:\w+ly )?"
_DAY = rf"(?:\d+\w* )?{_MONTH}(?: \d+\w*)?(?:,? \d{{4}})?"
# In order. "{}" is the company.
_REWRITES = [
    (re.compile(wording, re.IGNORECASE), told)
    for wording, told in (
        (rf"^.*?(?:{_GLAD} to (?:\w+ly )?{_TO_TELL}|announc(?:e[ds]?|ing)(?: today)?) that,? ", ""),
        (DATELINE.pattern, ""),
        (rf"^.*?{_GLAD} to {_TO_TELL} (?=we\b)", ""),
        (r"^(?:and|today|starting today|also|in addition|finally|as of today|p\.?s\.?|why),? ", ""),
        (rf"^(?:from|starting|beginning|effective|as of|on)(?: on| in)? {_DAY},? ", ""),
        (rf"^{_GLADLY}(?=announce|introduce|welcome|launch|partner)(\w+)", r"{} \1s"),
        (r"^(announc|introduc|welcom|retir|remov|rais|reduc)ing:?", r"{} \1es"),
        (r"^(partner|lower|expand|open)ing", r"{} \1s"),
        (r"^our(?: new)? (?=[$€£]|series |seed |partnership|acquisition)", "{} announces "),
        (r"\bwe(?:'ve| have)\b", "{} has"),
        (r"\bwe(?:'re| are)\b", "{} is"),
        (r"\bwe'll\b", "{} will"),
        (r"\bwe\b|\b(?-i:us)\b", "{}"),
        (r"\bour\b", "its"),
        (r"(?-i:, (?:up|down) from )", " from "),
    )
]


class FieldReader:
    def __init__(self, publisher: Competitor, others: Sequence[Competitor]) -> None:
        self.company = publisher.name
        self._watched = [publisher, *(other for other in others if other.name != publisher.name)]

    def read(self, event_type: EventType, item: Item) -> tuple[Fields, list[Sentence]]:
        """The fields, and the sentences that gave a size or a counterparty."""
        if event_type is EventType.FEATURE_LAUNCH:
            return {}, []
        # The head and the news are known to be about this move. Any other sentence must spell it out.
        telling = list(dict.fromkeys([item.head, item.news]))
        others = (s for s in item.sentences[:_NEARBY] if s not in telling)
        nearby = (s for s in others if not lexicon.words("recap").search(s.plain))
        readings = [(sentence, self._read(event_type, sentence)) for sentence in telling]
        readings += [(s, self._read(event_type, s)) for s in nearby if self._spells_out(event_type, s)]
        fields = _by_own_wording(event_type, ". ".join(sentence.plain for sentence in telling))
        sources = []
        for sentence, told in readings:
            added = _new_in(told, fields) if _agrees(fields, told) else {}
            if sentence not in telling and "subject" not in added:
                added.pop("subtype", None)
            fields |= added
            if added.keys() & {"amount", "previous_amount", "percent", "counterparty"}:
                sources.append(sentence)
        changes = [told for _, told in readings if "previous_amount" in told]
        if {told.get("direction") for told in changes} >= {Direction.UP, Direction.DOWN}:
            return {}, sources  # some prices rise and others fall
        if fields.get("subtype") == Subtype.LAYOFF:
            fields.pop("subject", None)  # "A message from our CEO"
        if fields.get("subtype") == Subtype.NEW_PLAN and "previous_amount" not in fields:
            fields.pop("direction", None)
        return fields, sources

    def _parsed(self, sentence: Sentence) -> ParsedSentence:
        return ParsedSentence(_in_third_person(sentence.text, self.company), self._watched)

    def _spells_out(self, event_type: EventType, sentence: Sentence) -> bool:
        parsed = self._parsed(sentence)
        if event_type is EventType.PRICING_CHANGE:  # its subject is as often the plan as the company
            return any(read_figures(parsed, clause, event_type).previous_amount for clause in parsed.clauses)
        return any(self._is_ours(move, event_type) for move in framed_moves(parsed))

    def _read(self, event_type: EventType, sentence: Sentence) -> Fields:
        parsed = self._parsed(sentence)
        fields: Fields = {}
        for clause in parsed.clauses:
            if clause.subordinate:
                continue
            told = read_details(parsed, clause, event_type)
            told = asdict(told.pop("figures")) | told | {"status": None}
            if told["subject"] and told["subject"] not in sentence.text:
                del told["subject"]
            for move in participants(parsed, clause, event_type):
                if self._is_ours(move, event_type) and self._is_name(move.counterparty):
                    told |= {"role": move.role, "counterparty": move.counterparty}
            fields |= _new_in(told, fields)
        if event_type is EventType.FUNDING and (found := lexicon.words("round_name").search(sentence.text)):
            fields.setdefault("subject", found[0])
        return fields

    def _is_ours(self, move: Move, event_type: EventType) -> bool:
        return (move.competitor, move.event_type) == (self.company, event_type)

    def _is_name(self, name: str | None) -> bool:
        return bool(name and (not name.split()[0].islower() or any(name == c.name for c in self._watched)))


def _new_in(told: Fields, known: Fields) -> Fields:
    """Half a size from one place and half from another would be a figure that nobody gave."""
    other_size = "amount" in known and known["amount"] != told.get("amount")
    return {
        name: value
        for name, value in told.items()
        if value is not None
        and not (other_size and name in _SIZE)
        and (name not in known or (name == "unit" and value.startswith(f"{known[name]} ")))
    }


def _agrees(known: Fields, told: Fields) -> bool:
    """Whether the two can be of one move: not another round, plan, post, side or direction."""
    shared = known.keys() & told.keys() & {"role", "direction", "subject", "counterparty"}
    pairs = ((known[name].lower(), told[name].lower()) for name in shared)
    return all(one in other or other in one for one, other in pairs)


def _by_own_wording(event_type: EventType, text: str) -> Fields:
    """What needs no parse, since the move is known to be the company's own."""
    if event_type is EventType.PARTNERSHIP:
        named = _PARTNER.search(text)
        return {"role": Role.PARTNER} | ({"counterparty": named[named.lastindex or 0]} if named else {})
    if event_type not in (EventType.MARKET_SIGNAL, EventType.HIRING):
        return {}
    if event_type is EventType.MARKET_SIGNAL and lexicon.words("parting").search(text):
        return {"subtype": Subtype.CALLED_OFF}
    found = [
        (match.start(), {"subtype": entry.subtype, "direction": entry.direction})
        for entry in lexicon.entries_of(event_type)
        if (entry.subtype or entry.direction) and (match := lexicon.words(entry.name).search(text))
    ]
    first: Fields = min(found, key=lambda pair: pair[0])[1] if found else {}
    if first.get("subtype") == Subtype.LEADERSHIP and not lexicon.words("post").search(text):
        del first["subtype"]
    return {name: value for name, value in first.items() if value}


def _in_third_person(text: str, company: str) -> str:
    """A company's "we" as a reporter would put it, so that the news reader can parse it."""
    text = " ".join(text.replace("’", "'").split())
    for wording, told in _REWRITES:
        text = wording.sub(told.replace("{}", company.replace("\\", r"\\")), text)
    return text
