"""Which type of move a clause spells out by its verb and object.

A frame matches from a clause's verb, in its base form, and is evidence enough by itself. A hint is a word
anywhere in the sentence: the classifier weighs it, and a type that has hints needs one.
"""

import re

from rivalog import lexicon
from rivalog.domain.vocabulary import EventType
from rivalog.language.extract.news import grammar
from rivalog.language.extract.news.clauses import OWNER, SUBJECT, Clause, is_title_case
from rivalog.language.extract.news.grammar import pattern
from rivalog.language.extract.news.sentence import ParsedSentence
from rivalog.lexicon import ENTRIES, LOOSELY, entries_of, expanded, subtypes, words

# The first frame to match takes the clause, and anything can be launched.
_TYPES = sorted(
    EventType, key=lambda kind: (kind is EventType.FEATURE_LAUNCH, kind is EventType.MARKET_SIGNAL, kind)
)


def _frame(event_type: EventType) -> re.Pattern[str]:
    """A verb of the type is a frame by itself, unless the type's `frame` names it and so narrows it."""
    frame = expanded(ENTRIES[event_type].frame)
    verbs = [verb for entry in entries_of(event_type) for verb in entry.verbs]
    free = [verb for verb in verbs if not re.search(rf"(?<![\w -]){verb}(?![\w -])|\b{verb} as\b", frame)]
    return lexicon.pattern("|".join([words(event_type, keys=("frame",)).pattern, *free]))


def _hint(event_type: EventType) -> re.Pattern[str]:
    named = words(*(entry.name for entry in entries_of(event_type)), keys=("words",))
    return lexicon.pattern(f"{words(event_type, keys=('hint',)).pattern}|{named.pattern}")


def _table(key: str) -> dict[EventType, re.Pattern[str]]:
    return {kind: words(kind, keys=(key,)) for kind in _TYPES if getattr(ENTRIES[kind], key)}


FRAMES = {kind: _frame(kind) for kind in _TYPES}
PASSIVE_FRAMES, NOUN_FRAMES, MEANS = _table("passive"), _table("verbless"), _table("means")
REFERS_BACK = _table("refers_back")
HINTS = {kind: _hint(kind) for kind in _table("hint")}
SUBTYPES = {kind: subtypes(kind, LOOSELY) for kind in _TYPES}
SIGNALS = {name: cue for name, cue in SUBTYPES[EventType.MARKET_SIGNAL].items() if name != "called_off"}


# "Acme taps Foo to run its deliveries", but not "taps Jo Park to run sales".
_ENLISTS = re.compile(r"(?i:taps?|enlists?) [A-Z][\w.]*[a-z]\w*(?: AI)? (?:to|for) ")
PRICED = pattern("{price}|{plan}|plans?|free|paid|billing")


def frame_type(sentence: ParsedSentence, clause: Clause) -> EventType | None:
    """The type that the clause's verb and object spell out."""
    if is_called_off(sentence, clause):
        return EventType.MARKET_SIGNAL
    if moves_a_person(sentence, clause):
        return EventType.HIRING
    if not clause.action or clause.subject.endswith(("layoffs ", "job cuts ")):
        return _first_found(NOUN_FRAMES, clause.subject)
    table = PASSIVE_FRAMES if clause.passive else FRAMES
    found = next((event_type for event_type, frame in table.items() if frame.match(clause.action)), None)
    if found is None and _ENLISTS.match(sentence.text, clause.verb) and not is_title_case(sentence.text):
        found = EventType.PARTNERSHIP
    if found is None and not words("saying").fullmatch(clause.lemma):
        found = _first_found(MEANS, clause.action)
    if found and words("denial").search(clause.lead_in):
        return EventType.MARKET_SIGNAL
    if found is EventType.FUNDING and _raises_a_fund(sentence, clause):
        return EventType.MARKET_SIGNAL
    return found


def _first_found(table: dict[EventType, re.Pattern[str]], text: str) -> EventType | None:
    return next((event_type for event_type, cue in table.items() if cue.search(text)), None)


def _raises_a_fund(sentence: ParsedSentence, clause: Clause) -> bool:
    if re.search(r"series [a-k]\b|seed round|led by|valuation|ipo", clause.action):
        return False
    name = " ".join(party.company for party in clause.at(SUBJECT)).lower()
    subject = re.sub(r"\S+-backed|backed by.*", "", clause.subject)
    is_investor = words("investor").search(subject) or words("investor_name").search(name)
    return bool(is_investor or words("own_fund").search(clause.action))


def is_called_off(sentence: ParsedSentence, clause: Clause) -> bool:
    """A deal that is denied, blocked or given up."""
    if words("calling_off").match(clause.action):
        return True
    if words("denial").search(clause.lead_in) or clause.lemma == "deny":
        return bool(words("dealing").search(clause.action))
    whole = clause.subject + clause.predicate
    return bool(words("any_deal").search(whole) and words("collapse").search(whole))


def moves_a_person(sentence: ParsedSentence, clause: Clause) -> bool:
    """ "Acme's CFO steps down", "Jo Park joins Acme as CFO"."""
    if clause.at(SUBJECT):
        return False
    titled = words("chief", "staff").search(clause.subject)
    named = not clause.at(OWNER) and grammar.PERSONAL_NAME.search(sentence.text[slice(*clause.subject_span)])
    if words("departing").match(clause.action):
        leaves_it = re.match(r"\w+ (?:down |aside )?(?:(?:as|from) .*)?N+\b", clause.action)
        return bool(titled or (named and leaves_it))
    if clause.lemma == "is" and grammar.NEW_CHIEF.search(clause.subject):
        return bool(re.match("is (?:former |ex-|[A-Z])", sentence.text[clause.verb :]))
    if named and clause.lead_in in ("to ", "will ") and re.match("(?:lead|head|run) N+", clause.action):
        return True
    if not words("arriving").match(clause.action) or (
        clause.lemma in ("hire", "tap", "move") and not clause.passive
    ):
        return False
    joins_it = re.match(r"\w*join N+", clause.action)
    return bool(titled or words("chief", "staff").search(clause.action) or (named and joins_it))


def is_commentary(sentence: ParsedSentence, clause: Clause) -> bool:
    """Opinion, advice or a question. What follows the news ("Acme buys Foo: here's why") does not count."""
    plain = sentence.plain
    is_question = re.match(r"(?!,? (?:but|and) )[^.:;—–]*\?", plain[clause.end :])
    return bool(
        is_question or words("commentary").search(plain, 0, clause.end) or grammar.ROUND_UP.match(plain)
    )
