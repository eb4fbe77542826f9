"""Whose move it is: the one raising and not its backer, the employer, the company that is sued."""

import re
from dataclasses import dataclass, field

from rivalog.domain.vocabulary import Direction, EventType, Role, Status
from rivalog.language.extract.news import frames, grammar
from rivalog.language.extract.news.clauses import OBJECT, OWNER, SUBJECT, TOPIC, Clause, Party
from rivalog.language.extract.news.figures import Figures
from rivalog.language.extract.news.frames import frame_type, is_called_off, moves_a_person
from rivalog.language.extract.news.grammar import pattern
from rivalog.language.extract.news.phrases import name_following, name_in, phrase_end, subject_name
from rivalog.language.extract.news.sentence import ParsedSentence
from rivalog.lexicon import words
from rivalog.lexicon.verbs import FAMILIES

_NAMED_DEAL = pattern(r"""
    (?:with|its|the|of|closes|completes|confirms|announces|finali[sz]es|'s|M+)
    (?=… (?:{takeover}|purchase|buy))
""")
_UNIT_OF = pattern(r"N+'s? … (?:unit|business|division|arm|assets|operations)")
_RAISING = pattern(r"N+ (?:raise|land|nab|secure|close|bag) ")
_FOR = pattern(r"(?:for|into|on|to (?:launch|build|start)) (?:(?:\S+ ){0,5}?(?:{firm},?|\S+-backed) )?$")
_DEALT_WITH = pattern("(?:from|between|and|to|use|adds) $")
_FOUNDER = pattern(r"N+(?:'s?)? (?:\w+ )?(?:{chief}|engineers?|researchers?|employees?|creators?)")
_BY = pattern("by(?= )")
_DEAL_NOUN = pattern("{takeover}|purchase|deal|buy$")
_LISTED_PARTNER = pattern(r"with (?:(?!to |for |on )\S+ ){0,4}?(?:\S+, |and )$")
_SOMEONES_DEAL = pattern("N+ deal")
"""It may as well be a sale as a partnership."""
_LEFT = pattern("(?:leave|quit|exit|depart|(?:resign|depart) from) N+(?!')")
_NAMED_ALLIANCE = pattern(r"N+ (?:\w+ )?(?:{alliance}|deal)")
_CONJUNCT = re.compile(r" ?(?P<name>(?:(?! and | & )[^,])+?)(?:,| and| &|\s*$)")


@dataclass(frozen=True)
class Move:
    """A watched company's part in a move. The fields are named as an event's."""

    competitor: str
    event_type: EventType
    role: Role | None = None
    counterparty: str | None = None
    status: Status = Status.ANNOUNCED
    direction: Direction | None = None
    subtype: str | None = None
    subject: str | None = None
    figures: Figures = field(default_factory=Figures)
    confidence: float = 0


def participants(sentence: ParsedSentence, clause: Clause, event_type: EventType) -> list[Move]:
    """The watched companies whose move this is, the acting one first. Often none."""
    invests = words("investing").match(clause.action) and not clause.passive
    if event_type is EventType.ACQUISITION:
        moves = _acquisition(sentence, clause)
    elif invests:
        moves = _investment(sentence, clause)
    elif event_type is EventType.PARTNERSHIP:
        moves = _partnership(sentence, clause)
    elif event_type is EventType.MARKET_SIGNAL:
        moves = _signal(sentence, clause)
    else:
        find = {EventType.FUNDING: _raisers, EventType.HIRING: _employers}.get(event_type, _makers)
        moves = [Move(party.company, event_type) for party in find(sentence, clause)]
    watched = {party.company for party in sentence.parties}
    return [move for move in moves if move.competitor in watched]


def _has_named_subject(sentence: ParsedSentence, clause: Clause) -> bool:
    """Someone who is not watched acts in it."""
    subject = clause.subject
    is_someone = subject_name(sentence, clause) or re.search(r"\b(?:start-?up|company|firm|rival) $", subject)
    return bool(clause.action and is_someone and not words("authority").search(subject))


def _makers(sentence: ParsedSentence, clause: Clause) -> list[Party]:
    """For "Price rises are coming to Acme" and "Introducing Acme", but not "Foo launches an app for Acme"."""
    if clause.actors:
        return clause.actors
    if (objects := clause.at(OBJECT)) and frames.FRAMES[EventType.FEATURE_LAUNCH].match(clause.action):
        direct = (party for party in objects if sentence.plain[clause.verb : party.start].count(" ") == 1)
        return [party for party in direct if _ends(sentence, party)]
    if _has_named_subject(sentence, clause) and clause.lemma not in ("come", "be", "arrive", "get", "land"):
        return []
    return clause.at(TOPIC, OBJECT)[:1]


def _ends(sentence: ParsedSentence, party: Party) -> bool:
    return phrase_end(sentence, party.start, party.clause.end) == party.end


def _raisers(sentence: ParsedSentence, clause: Clause) -> list[Party]:
    if subjects := clause.at(SUBJECT):
        return subjects[-1:]
    subject = clause.subject
    if clause.action and (words("chief", "staff").search(subject) or not clause.at(OWNER)):
        # "Its founder raises $5M for Foo"
        founded = words("chief", "staff").search(subject) or not _has_named_subject(sentence, clause)
        for party in clause.at(OBJECT):
            is_for_it = _ends(sentence, party) and _FOR.search(sentence.plain, clause.verb, party.start)
            if _RAISING.match(sentence.plain, party.start) or (founded and is_for_it):
                return [party]
        return []
    owners = clause.at(OWNER, TOPIC)
    funding = frames.HINTS[EventType.FUNDING]  # "Acme's IPO raises"
    return [party for party in owners if funding.search(sentence.plain, party.end, clause.subject_end)][:1]


def _employers(sentence: ParsedSentence, clause: Clause) -> list[Party]:
    if subjects := clause.at(SUBJECT):
        return subjects
    if clause.lemma == "hire" and clause.lead_in == "is " and grammar.ADVERT.match(sentence.plain):
        return sentence.parties[:1]
    # "Acme's robot startup Foo": the nearer name employs the person.
    inside = (clause.at(OWNER) or clause.at(TOPIC))[-1:]
    objects = clause.at(OBJECT)
    if words("arriving").match(clause.action) and (
        moves_a_person(sentence, clause) or clause.lemma == "join"
    ):
        joined = [p for p in objects if not sentence.plain.endswith(" from ", 0, p.start)]
        return joined[:1] or inside
    if words("departing").match(clause.action) and _LEFT.match(clause.action):
        return objects[:1]
    if inside or moves_a_person(sentence, clause) or not _has_named_subject(sentence, clause):
        return inside or objects[:1]
    return []


def _signal(sentence: ParsedSentence, clause: Clause) -> list[Move]:
    actors = [party.company for party in clause.actors]
    others = [party.company for party in clause.at(TOPIC, OBJECT)]
    if is_called_off(sentence, clause):
        other = name_following(sentence, words("before_target"), clause.subject_start, clause.end)
        sides = list(dict.fromkeys(filter(None, [*actors, *others, other])))
    elif opponent := name_following(sentence, words("before_opponent"), clause.verb, clause.end):
        accuser = actors[0] if actors else subject_name(sentence, clause)
        sides = list(dict.fromkeys(filter(None, [accuser, opponent])))
    else:
        names = actors or (others[:1] if _is_affected(sentence, clause) else [])
        return [Move(name, EventType.MARKET_SIGNAL) for name in names]
    opponents = sides[::-1] if len(sides) == 2 else [None] * len(sides)
    return [Move(a, EventType.MARKET_SIGNAL, counterparty=b) for a, b in zip(sides, opponents, strict=True)]


def _is_affected(sentence: ParsedSentence, clause: Clause) -> bool:
    """Whether a company that does not act is still the one the news happens to."""
    return bool(
        any(cue.search(sentence.plain) for cue in (words("trouble"), *frames.SIGNALS.values()))
        or FAMILIES.get(clause.lemma) in ("undoing", "contesting")
        or (words("corporate").search(sentence.plain) and not frame_type(sentence, clause))
        or not _has_named_subject(sentence, clause)
    )


def _investment(sentence: ParsedSentence, clause: Clause) -> list[Move]:
    backed = name_following(sentence, words("before_backed"), clause.verb, clause.end)
    investors = [party.company for party in clause.actors if party.company != backed]
    moves = [Move(name, EventType.MARKET_SIGNAL, counterparty=backed) for name in investors]
    if not backed or clause.lemma in ("buy", "purchase"):
        return moves
    raised = Move(backed, EventType.FUNDING, counterparty=subject_name(sentence, clause))
    return [raised, *moves] if clause.lemma in ("back", "lead", "join") else [*moves, raised]


def _deal_sides(sentence: ParsedSentence, clause: Clause) -> tuple[str | None, str | None]:
    """The buyer and the bought."""
    actors = clause.actors
    if actors and _FOUNDER.match(sentence.plain, actors[0].start):
        actors = []
    subject = actors[0].company if actors else subject_name(sentence, clause) if clause.action else None
    if clause.passive or words("being_sold").match(clause.action):
        bidders = [p.company for p in clause.at(OBJECT) if clause.lemma == "accept"]
        buyer = name_following(sentence, words("before_buyer"), clause.verb, clause.end)
        return buyer or next(iter(bidders), None), subject
    if len(actors) > 1 and not name_following(sentence, words("before_target"), clause.verb, clause.end):
        return subject, actors[1].company
    start, end = clause.subject_span
    if clause.lemma == "merge" and (joined := re.compile(" and ").search(sentence.plain, start, end)):
        return name_in(sentence, start, joined.start()), name_in(sentence, joined.end(), end - 1)
    bought = name_following(sentence, words("before_target"), start, clause.end) or _named_deal(
        sentence, start, clause.end
    )
    if subject is None and not clause.action and (owners := clause.at(TOPIC)):
        subject = owners[0].company
    if subject and subject == bought:  # "the Foo acquisition by Acme"
        subject = name_following(sentence, _BY, start, clause.end)
    return subject, bought


def _named_deal(sentence: ParsedSentence, start: int, end: int) -> str | None:
    """ "closes its $5M Foo acquisition"."""
    noun = _DEAL_NOUN.search(sentence.plain, start, end)
    openers = list(_NAMED_DEAL.finditer(sentence.plain, start, noun.end())) if noun else []
    return name_in(sentence, openers[-1].end(), noun.start() - 1) if noun and openers else None


def _acquisition(sentence: ParsedSentence, clause: Clause) -> list[Move]:
    plain, (buyer, bought) = sentence.plain, _deal_sides(sentence, clause)
    if buyer == bought:
        bought = None
    merger = bool(re.search(r"\b(?:merg|combin)", clause.predicate))
    # Selling a unit, a company is not itself bought.
    divests = clause.lemma == "sell" and not re.match(r"sell (?:itself|to|for)\b", clause.action)
    divests |= clause.passive and any(p.position is OWNER for p in clause.actors)
    roles = (Role.PARTNER, Role.PARTNER) if merger else (Role.BUYER, Role.TARGET)
    moves = [Move(buyer, EventType.ACQUISITION, roles[0], None if divests else bought)] if buyer else []
    if bought and divests:
        moves.append(Move(bought, EventType.MARKET_SIGNAL, counterparty=buyer))
    elif bought:
        moves.append(Move(bought, EventType.ACQUISITION, roles[1], buyer))
    for party in clause.at(OBJECT):
        sells = plain.endswith(" from ", 0, party.start) or _UNIT_OF.match(plain, party.start)
        if sells and party.company != buyer:
            moves.append(Move(party.company, EventType.MARKET_SIGNAL, counterparty=buyer))
    return moves


def _partnership(sentence: ParsedSentence, clause: Clause) -> list[Move]:
    plain = sentence.plain
    names: list[str | None] = [p.company for p in clause.actors or clause.at(TOPIC)]
    # An unwatched subject is a partner only where the verb says so.
    if clause.action and frame_type(sentence, clause) is EventType.PARTNERSHIP:
        pieces = _CONJUNCT.finditer(plain, *clause.subject_span)
        subjects = [name_in(sentence, *piece.span("name")) for piece in pieces]
        names = subjects if set(names) <= set(subjects) else names
    start = clause.verb if clause.action else clause.subject_start
    names.append(other := name_following(sentence, words("before_partner"), start, clause.end))
    for party in clause.at(OBJECT):
        is_listed = _LISTED_PARTNER.search(plain, 0, party.start) or _NAMED_ALLIANCE.match(plain, party.start)
        if is_listed or (not other and _DEALT_WITH.search(plain, 0, party.start)):
            names.append(party.company)
    sides = list(dict.fromkeys(filter(None, names)))
    if len(sides) < 2 and _SOMEONES_DEAL.search(clause.subject):
        return []
    return [
        Move(name, EventType.PARTNERSHIP, Role.PARTNER, next((s for s in sides if s != name), None))
        for name in sides
    ]
