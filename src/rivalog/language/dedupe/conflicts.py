"""What shows that two reports are of different moves, however alike they read."""

from rivalog.domain.vocabulary import EventType, Subtype
from rivalog.language.dedupe.features import Features
from rivalog.language.dedupe.pair import EventReport, Pair, close
from rivalog.language.dedupe.steps import are_two_steps
from rivalog.language.search.thesaurus import senses_of
from rivalog.language.text.words import stems

_RECURRING = (Subtype.ROUTINE, Subtype.OUTAGE, Subtype.OPEN_ROLES, Subtype.PAGE_CHANGE)
_ONE_A_DAY = frozenset(("outage_news", "breach"))
_SORTED_BY_SUBTYPE = (EventType.HIRING, EventType.FUNDING, EventType.MARKET_SIGNAL)


def contradicts(pair: Pair) -> bool:
    """The facts differ. One such report keeps the new one out of its whole event."""
    # Each change to a site is worked out from the last, so no two tell of one.
    if pair.one.event.subtype == pair.other.event.subtype == Subtype.SITE_CHANGE:
        return True
    signs = (_other_subtype, _other_thing, _other_way, _other_party, _other_figures, _other_place)
    return any(sign(pair) for sign in signs) or are_two_steps(pair)


def is_another_of_its_kind(pair: Pair) -> bool:
    """The wording is alike because the moves are of one series."""
    signs = (_two_own_posts, _swaps_one_word, _fills_one_template, _recurs, _reuses_a_title)
    return any(sign(pair) for sign in signs)


def _other_thing(pair: Pair) -> bool:
    a, b = pair.a, pair.b
    if any(a.choices[name].isdisjoint(b.choices[name]) for name in a.choices.keys() & b.choices.keys()):
        return True
    if pair.kind is EventType.FUNDING:
        return ("extens" in a.stems) != ("extens" in b.stems) and pair.days > 3  # a round's extension
    if pair.kind is EventType.ACQUISITION and pair.same_party:
        return False
    return pair.labels_differ or _other_subject(pair) or _is_a_part(a, b) or _is_a_part(b, a)


def _other_subtype(pair: Pair) -> bool:
    subtypes = {pair.one.event.subtype, pair.other.event.subtype} - {None}
    if pair.kind is EventType.FEATURE_LAUNCH:
        return subtypes == {Subtype.PREVIEW, Subtype.MAJOR}
    if pair.kind is EventType.MARKET_SIGNAL and pair.reworded:
        return False  # One outlet leads with the ruling, another with the shutdown it orders.
    return len(subtypes) > 1 and pair.kind in _SORTED_BY_SUBTYPE


def _other_subject(pair: Pair) -> bool:
    a, b = pair.a, pair.b
    if not (a.subject - b.stems and b.subject - a.stems) or "post" in a.choices.keys() & b.choices.keys():
        return False
    # Outlets describe one thing in their own words.
    return not pair.reworded or (a.subject.isdisjoint(b.stems) and b.subject.isdisjoint(a.stems))


def _is_a_part(one: Features, other: Features) -> bool:
    """As "Widget Mini" is beside "Widget", and "Python client 2.4" beside a bare "2.4"."""
    if any(base in other.stems and variant not in other.stems for base, variant in one.variants):
        return True
    return bool(other.release) and not (other.terms or one.release) and one.labels == other.labels


def _other_way(pair: Pair) -> bool:
    one, other = pair.one.event, pair.other.event
    if pair.kind is not EventType.MARKET_SIGNAL and _is_reversal(pair.one) != _is_reversal(pair.other):
        return True
    ways = {one.direction or pair.a.direction, other.direction or pair.b.direction}
    return any(len(side - {None}) > 1 for side in (ways, {pair.a.acts, pair.b.acts}, {one.role, other.role}))


def _is_reversal(report: EventReport) -> bool:
    return report.features.reversal or report.event.subtype == Subtype.CALLED_OFF


def _other_party(pair: Pair) -> bool:
    a, b = pair.a, pair.b
    # Outlets name different investors of one round.
    if pair.same_round or (pair.kind is EventType.ACQUISITION and pair.same_party):
        return False
    if a.party and b.party and not pair.same_party:
        return True
    mine, theirs = set(a.terms) - b.stems, set(b.terms) - a.stems
    only_names_differ = bool(mine and theirs) and mine <= a.names and theirs <= b.names
    return only_names_differ and pair.kind is not EventType.FUNDING and not _spaced_apart(a, b)


def _spaced_apart(a: Features, b: Features) -> bool:
    """As "DataFlow" and "Data Flow" are."""
    return "".join(a.terms) == "".join(b.terms)


def _other_figures(pair: Pair) -> bool:
    if pair.same_round or (pair.kind is EventType.ACQUISITION and pair.same_party):
        return False
    if pair.kind is EventType.PRICING_CHANGE:
        before = {pair.one.event.previous_amount, pair.other.event.previous_amount} - {None}
        if pair.one.price and pair.other.price:
            return not close(pair.one.price, pair.other.price, 0.002) or (
                len(before) > 1 and not pair.independent
            )
        return pair.figures_agree(0.05) is False
    if "results_news" in pair.shared_upheavals and pair.days <= 1:
        return False  # Each outlet picks its own figure from the accounts.
    # Outlets round and estimate. One source that gives two figures speaks of two things.
    return pair.figures_agree(0.5 if pair.has_rumour else 0.25 if pair.independent else 0) is False


def _other_place(pair: Pair) -> bool:
    if pair.kind in (EventType.ACQUISITION, EventType.FUNDING) or not (pair.a.places and pair.b.places):
        return False
    return not any(x.startswith(y) or y.startswith(x) for x in pair.a.places for y in pair.b.places)


def _two_own_posts(pair: Pair) -> bool:
    """A company announces a move once, though it may post twice about an outage or a breach."""
    if pair.shared_upheavals:
        return False
    return pair.both_own and (pair.a.ideas, pair.a.labels) != (pair.b.ideas, pair.b.labels)


def _swaps_one_word(pair: Pair) -> bool:
    """In that one place even a common word matters: "a Go client", "a Rust client"."""
    mine, theirs = stems(pair.a.text), stems(pair.b.text)
    if len(mine) != len(theirs):
        return False
    swaps = [(x, y) for x, y in zip(mine, theirs, strict=True) if x != y]
    if len(swaps) != 1 or (swaps[0][0] not in pair.a.terms and swaps[0][1] not in pair.b.terms):
        return False
    return not any(sense.is_move for word in swaps[0] for sense in senses_of(word))


def _fills_one_template(pair: Pair) -> bool:
    """Alike but for a word or two in one slot."""
    a, b = pair.a, pair.b
    mine = [term for term in a.terms if term not in b.stems]
    theirs = [term for term in b.terms if term not in a.stems]
    if not (mine and theirs) or _spaced_apart(a, b):
        return False
    if a.ideas == b.ideas and pair.independent:
        return False
    if pair.shared_upheavals and pair.days <= 3 and set(a.terms).isdisjoint(b.terms):
        return False
    # One outlet's "US arm" of a company is another's "US operations".
    is_one_target = pair.kind is EventType.ACQUISITION and a.names & b.names and not pair.names_differ
    if pair.breaking and (pair.shared_upheavals & _ONE_A_DAY or is_one_target):
        return False
    if pair.kind in (EventType.MARKET_SIGNAL, None) and _retold(pair):
        return False
    return max(len(mine), len(theirs)) <= 2 and _frame(a, mine) == _frame(b, theirs)


def _retold(pair: Pair) -> bool:
    """Two outlets, with too much in common for chance."""
    return pair.independent and len(pair.a.ideas & pair.b.ideas) >= 3


def _frame(features: Features, slot: list[str]) -> list[str]:
    """The terms, with one blank for each run of those in the slot."""
    blanked = ["" if term in slot else term for term in features.terms]
    return [term for at, term in enumerate(blanked) if term or not at or blanked[at - 1]]


def _recurs(pair: Pair) -> bool:
    a, b = pair.a, pair.b
    one, other = pair.one.event, pair.other.event
    if a.labels & b.labels and one.event_type is EventType.FEATURE_LAUNCH and not a.recurring:
        return False
    series = a.recurring or b.recurring or one.subtype in _RECURRING or other.subtype in _RECURRING
    vague = not (a.terms or b.terms or pair.one.figures or pair.other.figures)
    if not (series or vague):
        return False
    if pair.independent:
        return pair.days > (1 if series and not _retold(pair) else 3)
    return pair.days > 0 or len({one.description, other.description} - {""}) > 1


def _reuses_a_title(pair: Pair) -> bool:
    """One outlet does not tell one move twice in the same words, though one page may be read twice."""
    if pair.independent or pair.a.text != pair.b.text or pair.days <= 3:
        return False
    if pair.kind is EventType.PRICING_CHANGE:
        return not pair.figures_agree(0)
    return pair.kind is EventType.HIRING or not pair.same_page
