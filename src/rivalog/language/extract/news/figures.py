"""Which figure in a sentence is the size of the move: the sum raised and not the valuation, and so on.

A pattern named `X_BEFORE` ends where the figure starts, and `X_AFTER` starts where it ends.
"""

import re
from dataclasses import dataclass
from re import Pattern

from rivalog.domain.vocabulary import EventType
from rivalog.language.extract.news.clauses import Clause, Span
from rivalog.language.extract.news.grammar import pattern
from rivalog.language.extract.news.sentence import ParsedSentence
from rivalog.language.text.money import Money
from rivalog.language.text.numbers import CARDINALS, NUMBER, PERCENTAGES
from rivalog.lexicon import expanded, loosely, words

_ABOUT = expanded("(?:{roughly} )*[~(]?")
_SMALLEST_DEAL = 5_000


def _preceded_by(lead: str) -> Pattern[str]:
    return re.compile(expanded(rf"(?<!\w)(?:{lead}) {_ABOUT}$"))


def _followed_by(nouns: str) -> Pattern[str]:
    return re.compile(expanded(rf"\+? (?:[\w-]+ ){{0,3}}?(?:{nouns})\b"))


_VALUATION_BEFORE = _preceded_by(
    r"valu\w+(?: \S+){0,3}? (?:at|of|to)|valu(?:ation|ed)(?: \w+)?|worth|at|market cap of"
)
_OTHER_BEFORE = _preceded_by(
    r"total(?: \S+){0,4}? (?:to|of|at)|(?:revenues?|arr|sales|profits?|loss|funding|raised) (?:of|to)"
    r"|previously raised|(?:which|that|who|had)(?: \w+){0,2} raised|hits|after(?: (?!raising)\w+)?"
    r"|following|from|aims for|tackle|disrupt|save"
)
_OTHER_AFTER = re.compile(
    r"\+?[ -](?:(?:in |of )?(?:(?:pre|post)-money |annual\w* |recurring |total ){0,2}"
    r"(?:valu\w+|revenues?|arr|sales|market cap|run[- ]rate|profit|loss|assets)"
    r"|(?:(?!(?:at|on|to|for|in|as|and|with) )[a-z-]+ ){0,2}(?:market|industry|valuation)"
    r"|(?:a|per)[ -]share|(?:pre|post)-money|to date|in total|so far|company|start-?up|unicorn)\b"
)
_RAISED_BEFORE = _preceded_by(
    r"rais\w+|secur\w+|bets?|with|clos\w+ (?:its )?series \w at"
    r"|(?:round|funding|financing|investment|series \w|seed) (?:of|worth)"
)
_RAISED_AFTER = re.compile(expanded(r"\+? (?:in |of )?(?:[\w-]+ ){0,2}?(?:{round}|raise|ipo|from)\b"))
_VALUED_AFTER_ROUND = re.compile(
    r"valu\w+ (?:(?!(?:day|week|month|year)s?\b)\S+ ){0,4}(?:after|following) (?:an? |its )?$"
)
_PRICE = (
    r"pa(?:y|ys|id|ying)|(?:deal|transaction|acquisition|purchase)(?: \w+){0,2} (?:worth|at)"
    r"|price[d?:]?(?: \w+){0,2}"
)
_PRICE_BEFORE = _preceded_by(_PRICE)
_PAID_BEFORE = _preceded_by(rf"{_PRICE}|for|drops|spends|(?:shell|fork|splash)\w* out|offer(?:s|ed)?|bids?")
_PAID_AFTER = _followed_by("{takeover}|deal|purchase|bid|offer|transaction|cash|price|(?<!to )buy")
_CONTRACT_BEFORE = _preceded_by(r"(?:deal|agreement|contract) worth")
_CONTRACT_AFTER = _followed_by("{alliance}|deal|contract|agreement|order")
_PENALTY_BEFORE = _preceded_by(
    r"fine[sd]?(?: \S+){0,2}|pay(?: \S+)?|settle\w*(?: \S+){0,4}? for|invest(?:s|ed|ing)?"
)
_PENALTY_AFTER = re.compile(r" (?:[\w-]+ ){0,2}?(?:fine|penalty|settlement|contract)\b")

_OLD_BEFORE = _preceded_by(r"from|was|previously|instead of|rather than|currently|used to (?:be|cost)")
_NEW_BEFORE = _preceded_by(r"to|at|now|costs?|pay|charg\w+(?: \w+)?|be|for|of")
_STEP_BEFORE = _preceded_by(r"by|extra|additional|save")
_STEP_AFTER = re.compile(
    r"(?:\S*| (?:a|per) \w+) (?:more|less|extra|off|cheaper|(?:price )?(?:increase|hike|cut|rise))\b"
)
_PER = r"(?:[ -](?:an?|per|each)[ -]|\s?/\s?)"
_UNIT = re.compile(expanded(rf"(?:{_PER}{{billing_unit}}\b)+"))
_PERCENT = re.compile(r"(?<![\w.])(\d{1,3}(?:\.\d+)?) ?(?:%|per ?cent\b)")
_SHARE = pattern(rf"({'|'.join(PERCENTAGES)}) (?:of )?(?:its |the |their )?(?:\w+ )?{{staff}}")
_PEOPLE = pattern(rf"""
    (?<![\w.,-])(?<!of its )(?<!of the )(?<!to )(?P<count>\d{{1,3}}(?:,\d{{3}})+|\d{{1,6}}\.\d(?=k)
    |(?!one ){NUMBER})(?P<thousands>k)?\+?
    (?:(?:more|new|additional) )?(?P<who>(?:(?!of |per|year|month)[a-z-]+ ){{0,2}}?{{staff}})
""")
_BARE_COUNT = re.compile(
    rf"(?:lay off|cut|fire|hire) {_ABOUT}(\d{{1,3}}(?:,\d{{3}})+|\d{{2,6}})(?=$|,? (?:in|as|at|to|after)\b)"
)


@dataclass(frozen=True)
class Figures:
    amount: float | None = None
    previous_amount: float | None = None
    currency: str | None = None
    unit: str | None = None
    percent: float | None = None


def read_figures(sentence: ParsedSentence, clause: Clause, event_type: EventType) -> Figures:
    near, whole = _reach(sentence, clause), (0, len(sentence.plain))
    found = None
    match event_type:
        case EventType.FUNDING:
            found = _sum(sentence, near, _RAISED_BEFORE, _RAISED_AFTER, clause.verb)
            found = found or _sum(sentence, whole, _RAISED_BEFORE, _RAISED_AFTER)
        case EventType.ACQUISITION:
            found = _sum(sentence, near, _PAID_BEFORE, _PAID_AFTER)
            found = found or _sum(sentence, whole, _PRICE_BEFORE, _PAID_AFTER)
        case EventType.PARTNERSHIP:
            found = _sum(sentence, near, _CONTRACT_BEFORE, _CONTRACT_AFTER)
        case EventType.MARKET_SIGNAL:
            found = _sum(sentence, near, _PENALTY_BEFORE, _PENALTY_AFTER)
        case EventType.PRICING_CHANGE:
            return _price(sentence, clause, *near)
        case EventType.HIRING:
            return _headcount(sentence, clause, *near)
    return Figures(found.amount, currency=found.currency) if found else Figures()


def _reach(sentence: ParsedSentence, clause: Clause) -> Span:
    """The clause, with the verbless pieces that follow it."""
    later = [o for o in sentence.clauses if o.start > clause.end and (o.action or o.subordinate)]
    is_second_verb = any(o.shares_subject(clause) and o.start < clause.start for o in sentence.clauses)
    ends = [other.start if other.shares_subject(clause) else other.subject_start for other in later]
    return clause.start if is_second_verb else clause.subject_start, min(ends, default=len(sentence.plain))


def _sum(
    sentence: ParsedSentence, span: Span, before: Pattern[str], after: Pattern[str], verb: int | None = None
) -> Money | None:
    """The first sum that its neighbours mark out or, past `verb`, do not mark as something else."""
    for money in sorted(sentence.sums, key=lambda money: verb is not None and money.start < verb):
        lead, rest = sentence.plain[: money.start], sentence.plain[money.end :]
        if not span[0] <= money.start < span[1] or money.amount < _SMALLEST_DEAL:
            continue
        is_the_round = _VALUED_AFTER_ROUND.search(lead) and _RAISED_AFTER.match(rest)
        if _OTHER_AFTER.match(rest) or (_OTHER_BEFORE.search(lead) and not is_the_round):
            continue
        likely = after.match(rest) or (verb is not None and money.start > verb)
        if before.search(lead) or (likely and not _VALUATION_BEFORE.search(lead)):
            return money
    return None


def _price(sentence: ParsedSentence, clause: Clause, start: int, end: int) -> Figures:
    plain = sentence.plain
    old: Money | None = None
    prices: list[Money] = []
    for money in sentence.sums:
        lead = plain[: money.start]
        if not start <= money.start < end or money.amount >= 1e6:
            continue
        if _OLD_BEFORE.search(lead) and not re.search(r"(?:start\w*|priced|available) from $", lead):
            old = old or money
        elif not (_STEP_BEFORE.search(lead) or _STEP_AFTER.match(plain, money.end)):
            prices.append(money)
    marked = [money for money in prices if _NEW_BEFORE.search(plain[: money.start])]
    # A price that is only named may be the one that changes: "raises its $10 plan by half".
    changed = words("up", "down", "smaller_allowance", "removal").match(f"{clause.lemma} ")
    new = next(iter(marked or ([] if changed else prices)), None)
    shares = _PERCENT.findall(plain, start, end)
    is_rate = re.search(r"(?:(?<!up )to|from|an?) [\d.]+ ?%(?! (?:price|incr|hike|cut|rise))", plain)
    percent = float(shares[0]) if len(shares) == 1 and not is_rate else None
    if new is None:
        return Figures(percent=percent)
    previous = old.amount if old and old.currency == new.currency else None
    unit = _UNIT.match(plain, new.end) or (_UNIT.match(plain, old.end) if old else None)
    return Figures(new.amount, previous, new.currency, _spoken(unit[0]) if unit else None, percent)


def _spoken(unit: str) -> str:
    """ "/user/mo" as "a user a month"."""
    measures = [{"mo": "month", "yr": "year"}.get(word, word) for word in re.split(_PER, unit)[1:]]
    parts = [
        ("an " if re.match("[aeio]|hour", m) else "a ") + m if m.isalpha() else f"per {m}" for m in measures
    ]
    return re.sub(r"\b[gt]b\b", lambda size: size[0].upper(), " ".join(parts))


def _headcount(sentence: ParsedSentence, clause: Clause, start: int, end: int) -> Figures:
    plain = sentence.plain
    start = clause.start if clause.action and not clause.passive else start
    if words("fewer_people").fullmatch(clause.lemma) and not loosely("layoff").search(plain):
        return Figures()
    share, spoken = _PERCENT.search(plain, start, end), _SHARE.search(plain, start, end)
    percent = float(share[1]) if share else PERCENTAGES[spoken[1]] if spoken else None
    if people := _PEOPLE.search(plain.replace("up to ", "up-to "), start, end):
        count = people["count"]
        amount = CARDINALS.get(count) or float(count.replace(",", ""))
        unit = sentence.text[slice(*people.span("who"))]
        unit = unit.lower() if unit.istitle() else unit
        return Figures(amount * (1000 if people["thousands"] else 1), unit=unit, percent=percent)
    if bare := _BARE_COUNT.match(clause.action):
        return Figures(float(bare[1].replace(",", "")), unit="people", percent=percent)
    return Figures(percent=percent)
