"""A move's status, direction, subtype and subject."""

import re
from typing import Any

from rivalog.domain.vocabulary import Direction, EventType, Status, Subtype
from rivalog.language.extract.news import frames
from rivalog.language.extract.news.clauses import Clause, is_title_case
from rivalog.language.extract.news.figures import Figures, read_figures
from rivalog.language.extract.news.frames import is_called_off
from rivalog.language.extract.news.grammar import pattern
from rivalog.language.extract.news.phrases import phrase_end
from rivalog.language.extract.news.sentence import ParsedSentence
from rivalog.lexicon import loosely, words

_POST = pattern(r"""
    (?:(?:[se]?vp|vice president|head) of
    (?:\w+ (?=sales|marketing|research|engineering|operations|development|affairs|science))?[a-z]+
    |(?!board|chief(?! \w+ (?:\w+ )?officer| executive| scientist)|director|[se]?vp|vice){post})(?!-)
""")
_PLAN = pattern(r"(?:{plan_name}|ad-\w+) (?:plan|tier)")
_TAKES_BACK = ("reverse", "cancel", "scrap", "delay", "walk")
_EARLIER = re.compile(r"(?:after|since|ahead of|before|following) (?:\S+ ){0,2}$")
_FILLED = re.compile(r"\b(?:as|new|first|its|to|an?) $")


def read_details(sentence: ParsedSentence, clause: Clause, event_type: EventType) -> dict[str, Any]:
    figures = read_figures(sentence, clause, event_type)
    return {
        "figures": figures,
        "status": _status(sentence, clause),
        "direction": _direction(sentence, clause, event_type, figures),
        "subtype": _subtype(sentence, clause, event_type),
        "subject": _subject(sentence, clause, event_type),
    }


def _status(sentence: ParsedSentence, clause: Clause) -> Status:
    lead_in = clause.lead_in
    if clause.lemma in ("confirm", "deny") or re.search(r"\b(?:confirm|deni)", lead_in):
        return Status.ANNOUNCED  # even a denial is a fact
    hedged = words("hedge").search(lead_in) or words("pondering").match(clause.action)
    # "buys Foo, reportedly for $5M" doubts the price alone.
    rest = re.sub(r"(?:for |, )(?:an? )?(?:reported(?:ly)?|rumou?red) (?:for |valuing )?", "", sentence.plain)
    return Status.RUMOURED if hedged or words("rumour").search(rest) else Status.ANNOUNCED


def _direction(
    sentence: ParsedSentence, clause: Clause, event_type: EventType, size: Figures
) -> Direction | None:
    own = clause.predicate
    if event_type is EventType.HIRING:
        if re.match(r"(?:freeze|pause|slow|halt|stop)\b", clause.action):
            return Direction.DOWN
        ways = [(loosely("layoff"), Direction.DOWN), (words("fewer_people"), Direction.DOWN)]
        ways.append((loosely("more_people"), Direction.UP))
        if loosely("layoff").search(own) or re.search("hiring (?:freeze|pause)", sentence.plain):
            return None if clause.lemma in ("reverse", "rehire") else Direction.DOWN
    elif event_type is not EventType.PRICING_CHANGE:
        return None
    elif size.amount is not None and size.previous_amount not in (None, size.amount):
        return Direction.UP if size.amount > (size.previous_amount or 0) else Direction.DOWN
    elif loosely("allowance").search(own or sentence.plain):
        ways = [(words("smaller_allowance"), Direction.UP), (words("larger_allowance"), Direction.DOWN)]
    elif clause.lemma in _TAKES_BACK and loosely("price_rise").search(own):
        return None
    elif clause.lemma == "drop" and not re.match(r"drop (?:\S+ ){0,3}?(?:prices?|fees?)\b", clause.action):
        return None  # it may mean "gives up"
    else:
        ways = [(loosely("price_rise"), Direction.UP), (loosely("price_cut"), Direction.DOWN)]
    for text in (own, sentence.plain):
        if found := [(match.start(), way) for cue, way in ways if (match := cue.search(text))]:
            return min(found, key=lambda item: item[0])[1]
    return None


def _subtype(sentence: ParsedSentence, clause: Clause, event_type: EventType) -> str | None:
    own = clause.subject + clause.predicate
    predicate, choices = clause.predicate, frames.SUBTYPES[event_type]
    match event_type:
        case EventType.MARKET_SIGNAL:
            if is_called_off(sentence, clause):
                return Subtype.CALLED_OFF
            if words("denial").search(clause.lead_in + clause.lemma):
                return None
            choices = frames.SIGNALS
        case EventType.HIRING:
            is_many = re.search(r"lay|laid|furlough|\d|jobs|staff|workforce", predicate)
            if words("chief").search(own) and not is_many:
                return Subtype.LEADERSHIP
        case EventType.FUNDING:
            if re.search(r"equity|series|(?:ahead of|pre)[ -](?:an |its )?ipo", own):
                return None
            own = re.split(r"(?<! up) to (?!go |raise |list )", predicate or own)[0]
        case EventType.PRICING_CHANGE if re.search(r"\bpric(?:e|es|ing)\b.* (?:plan|tier|subscription)", own):
            return None
        case EventType.FEATURE_LAUNCH:
            own = re.sub(r"(?<=.{12})\btest(?:s|ing)?\b", "", predicate)
    # The verb and its object say more than the subject does: "Spyware maker shuts down".
    for text in (own.removeprefix(clause.subject), own):
        if found := [(match.start(), kind) for kind, cue in choices.items() if (match := cue.search(text))]:
            return min(found, key=lambda item: (item[1] == Subtype.RESULTS, item[0]))[1]
    return None


def _subject(sentence: ParsedSentence, clause: Clause, event_type: EventType) -> str | None:
    plain, start = sentence.plain, clause.verb if clause.action else clause.subject_start
    found = None
    match event_type:
        case EventType.FEATURE_LAUNCH:
            return _product(sentence, clause)
        case EventType.FUNDING:
            found = words("round_name").search(plain, start, clause.end)
            if found and _EARLIER.search(plain[: found.start()]):
                return None
        case EventType.PRICING_CHANGE:
            found = _PLAN.search(plain, start, clause.end)
        case EventType.HIRING:
            posts = list(_POST.finditer(plain, clause.subject_start, clause.end))
            filled = [post for post in posts if _FILLED.search(plain[: post.start()])]
            is_plain = words("departing").match(clause.action) or clause.lemma in ("name", "appoint")
            left = posts if is_plain and len(posts) == 1 and not re.search(r"former|ex-", plain) else []
            found = next(iter(filled or left), None)
    return sentence.text[slice(*found.span())] if found else None


def _product(sentence: ParsedSentence, clause: Clause) -> str | None:
    """The object of a verb of launching, when it is a whole, short noun phrase."""
    frame = frames.FRAMES[EventType.FEATURE_LAUNCH].match(clause.action)
    if not frame or clause.passive or clause.lemma == "let" or frame.end() >= len(clause.action):
        return None
    start = clause.end - len(clause.action) + frame.end() + 1
    end = phrase_end(sentence, start, clause.end)
    product = sentence.text[start:end]
    if words("no_product").match(sentence.plain, start) or not 0 < len(product.split()) <= 6:
        return None
    if re.search(r"[\"“”‘]|(?<!\w)'", product) or words("vague_product").search(sentence.plain[start:end]):
        return None
    if is_title_case(sentence.text) and len(product.split()) > 3:
        return None
    return product
