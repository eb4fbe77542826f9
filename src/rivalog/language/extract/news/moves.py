"""The moves that one sentence tells of: by frames where they are sure, and else by a trained classifier."""

import re
from dataclasses import replace
from pathlib import Path

from rivalog.domain.vocabulary import EventType, Subtype
from rivalog.language.classifiers import STAND_IN, Classifier, Sample
from rivalog.language.encoder import Encoder
from rivalog.language.extract.news import frames, grammar
from rivalog.language.extract.news.clauses import ASIDE, SUBJECT, Clause, Party, Position
from rivalog.language.extract.news.details import read_details
from rivalog.language.extract.news.frames import frame_type, is_commentary, moves_a_person
from rivalog.language.extract.news.participants import Move, participants
from rivalog.language.extract.news.sentence import ParsedSentence
from rivalog.lexicon import loosely, words
from rivalog.lexicon.verbs import FAMILIES, PAST, PRESENT

CLASSIFIER = Classifier(
    Path(__file__).with_name("weights.npz"), strength=12.0, vector_scale=0.5, cue_scale=0.3
)
NO_EVENT = "none"

_GIST_WORDS = 6
_FRAMED = 0.9
_SECONDARY = 0.8
_IN_PASSING = 0.7
_FRAME_ODDS = 2
_RUNNER_UP = 0.2
_WEIGHTY = (EventType.FUNDING, EventType.ACQUISITION, EventType.HIRING, EventType.PRICING_CHANGE)
# The classifier must doubt an event this much before the likeliest type is given up.
_DOUBT = 0.55
_DOUBT_OF_ACTOR = 0.65


def classified_moves(sentence: ParsedSentence, encoder: Encoder) -> list[Move]:
    """For a headline: the classifier's choice, then whatever else its clauses spell out."""
    party = focus(sentence)
    if party is None or looks_back(sentence):
        return []
    likely = _likely_types(sentence, party, encoder)
    tries = (_moves(sentence, party.clause, *each) for each in likely.items())
    return _distinct(next(filter(None, tries), []) + framed_moves(sentence, but=party.clause))


def framed_moves(sentence: ParsedSentence, but: Clause | None = None) -> list[Move]:
    """Only what a frame spells out in a main clause."""
    moves = []
    for clause in sentence.clauses:
        if clause is but or clause.subordinate or is_commentary(sentence, clause):
            continue
        if clause is not sentence.clauses[0] and words("earlier").match(clause.lead_in):
            continue
        if event_type := frame_type(sentence, clause):
            moves += _moves(sentence, clause, event_type, _SECONDARY)
    return _distinct(moves)


def looks_back(sentence: ParsedSentence) -> bool:
    """An anniversary piece, unlike "Two years after its launch, Acme raises $5M"."""
    if not words("retrospect").search(sentence.plain):
        return False
    current = (clause for clause in sentence.clauses if clause.tense != PAST and not clause.subordinate)
    is_archive = re.match("on this day|this day in|flashback|throwback|from the archive", sentence.plain)
    return bool(is_archive) or not any(frame_type(sentence, clause) for clause in current)


def _moves(sentence: ParsedSentence, clause: Clause, event_type: EventType, confidence: float) -> list[Move]:
    moves = [
        replace(move, confidence=confidence, **read_details(sentence, clause, move.event_type))
        for move in participants(sentence, clause, event_type)
    ]
    return [m for m in moves if m.event_type != "hiring" or m.direction or m.subtype == Subtype.LAYOFF]


def _distinct(moves: list[Move]) -> list[Move]:
    kept: list[Move] = []
    for move in moves:
        if not any(is_same_move(move, other) for other in kept):
            kept.append(move)
    return kept


def is_same_move(one: Move, other: Move) -> bool:
    """Within one document: the same company and type, and nothing that tells the two apart."""
    if (one.competitor, one.event_type) != (other.competitor, other.event_type):
        return False
    first, second = (move.counterparty for move in (one, other))
    if first and second and first.split()[0].casefold() != second.split()[0].casefold():
        return False
    if one.direction and other.direction and one.direction is not other.direction:
        return False
    apart = one.event_type in (EventType.HIRING, EventType.MARKET_SIGNAL)
    return not (apart and one.subtype and other.subtype and one.subtype != other.subtype)


def focus(sentence: ParsedSentence) -> Party | None:
    """The watched company nearest to the sentence's centre, in the clause that says most."""

    def distance(party: Party) -> tuple[bool, Position, bool]:
        weighty = frame_type(sentence, party.clause) in _WEIGHTY or frame_type(sentence, first)
        return party.clause.subordinate, party.position, not weighty

    parties = [party for party in sentence.parties if party.position is not ASIDE]
    first = parties[0].clause if parties else sentence.clauses[0]
    return min(parties, key=distance, default=None)


def _likely_types(sentence: ParsedSentence, party: Party, encoder: Encoder) -> dict[EventType, float]:
    """The types worth trying, likeliest first, each with its confidence."""
    clause = party.clause
    if is_commentary(sentence, clause):
        return {}
    framed = frame_type(sentence, clause)
    acts = party.position is SUBJECT or moves_a_person(sentence, clause)
    is_business = framed is not EventType.HIRING and (framed or (acts and clause.lemma in FAMILIES))
    if not is_business and words("not_business").search(sentence.plain):
        return {}
    # In "Foo sells to Acme" the object is the one that buys.
    acts = acts or (clause.action.startswith("sell to N") and clause.tense == PRESENT)
    acts = acts or (framed is EventType.HIRING and bool(grammar.ADVERT.match(sentence.plain)))
    # Anything can be launched, a lawsuit too, so there the classifier still has its say.
    if framed and acts and framed is not EventType.FEATURE_LAUNCH:
        if not clause.subordinate:
            return {framed: _FRAMED}
        if framed in _WEIGHTY and clause.tense == PRESENT:  # "Foo folds as Acme buys its assets"
            return {framed: _IN_PASSING}
    odds = CLASSIFIER.probabilities(sample(sentence, party), encoder)
    doubt, scope = odds.pop(NO_EVENT), sentence.scope(clause)
    if framed is EventType.FEATURE_LAUNCH and not frames.PRICED.search(scope):
        odds[framed] += odds.pop(EventType.PRICING_CHANGE)  # a launch that only states its price
    possible = {
        event_type: share * (_FRAME_ODDS if event_type is framed else 1)
        for label, share in odds.items()
        if (event_type := EventType(label)) is framed or _is_hinted(scope, event_type)
    }
    total = doubt + sum(possible.values())
    is_sure = framed and acts and not clause.subordinate
    if doubt / total > (_DOUBT_OF_ACTOR if acts else _DOUBT) and not is_sure:
        return {}
    first, *others = sorted(possible, key=lambda event_type: -possible[event_type])
    if framed and (first is framed or framed is EventType.FUNDING):  # someone else's round is no signal
        return {framed: _FRAMED}
    ranked = [first, *(other for other in others if possible[other] / total > _RUNNER_UP)]
    return {kind: round(0.5 + 0.35 * possible[kind] / total, 2) for kind in ranked}


def _is_hinted(scope: str, event_type: EventType) -> bool:
    return event_type not in frames.HINTS or bool(frames.HINTS[event_type].search(scope))


def sample(sentence: ParsedSentence, party: Party) -> Sample:
    """The whole sentence, its gist (subject, verb and a few words more), and what the rules saw."""
    clause, text = party.clause, sentence.text
    whole = text[: party.start] + STAND_IN + text[party.end :]
    if party.position is SUBJECT:
        gist = " ".join([STAND_IN, *text[clause.verb : clause.end].split()[:_GIST_WORDS]])
    else:
        shift = len(STAND_IN) - (party.end - party.start)
        gist = whole[clause.subject_start : clause.end + shift]
    return Sample((whole, gist), frozenset(_cues(sentence, party)))


def _cues(sentence: ParsedSentence, party: Party) -> list[str]:
    clause, plain = party.clause, sentence.plain
    cues = [f"place {party.position.name}", f"verb {clause.lemma}", f"tense {clause.tense}"]
    cues += [f"frame {frame_type(sentence, clause)}", f"verbs {FAMILIES.get(clause.lemma)}"]
    cues += [f"other {frame_type(sentence, other)}" for other in sentence.clauses if other is not clause]
    cues += [f"hint {event_type}" for event_type, hint in frames.HINTS.items() if hint.search(plain)]
    cues += [f"signal {subtype}" for subtype, cue in frames.SIGNALS.items() if cue.search(plain)]
    flags = {
        "novelty": words("novelty").search(plain),
        "opinion": words("opinion").search(plain),
        "trouble": words("trouble").search(plain),
        "corporate": words("corporate").search(plain),
        "figure": re.search(r"M|\d ?%|\d[mbk]\b|[mb]illion", plain),
        "signal": any(cue.search(plain) for cue in frames.SIGNALS.values()),
        "retrospect": words("retrospect").search(plain),
        "hearsay": words("rumour").search(plain),
        "layoff": loosely("layoff").search(plain),
        "authority": words("authority").search(clause.subject),
        "person": words("chief", "staff").search(clause.subject),
        "negated": words("denial").search(clause.lead_in),
        "pair": grammar.PAIR.search(clause.subject),
        "passive": clause.passive,
        "subordinate": clause.subordinate,
    }
    return cues + [name for name, present in flags.items() if present]
