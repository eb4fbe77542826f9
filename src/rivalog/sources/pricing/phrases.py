"""The words of a plan: its name, and what its price buys, for how long and how it is billed."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rivalog import lexicon
from rivalog.domain.pricing import Billing, Period
from rivalog.language.text.money import Money, find_money
from rivalog.lexicon import regex
from rivalog.sources.html.lines import TextLine, marks

_PERIOD_WORDS: dict[Period, str] = {
    "hour": "hour|hr|h|stunde|heure",
    "day": "day|tag|jour",
    "week": "week|wk",
    "month": "month|mo|mon|mth|mnth|m|monat|mois|mes|mês|mese|maand",
    "quarter": "quarter|qtr",
    "year": "year|yr|y|annum|jahr|an|año|ano|anno|jaar",
}
_ADVERBS: dict[Period, str] = {
    "hour": "hourly",
    "week": "weekly",
    "month": r"monthly|monatlich|mensuel\w*|mensual\w*|pcm",
    "quarter": "quarterly",
    "year": r"annually|annual|yearly|jährlich|annuel\w*|anual\w*|p\.a",
    "once": "one[- ]time|one[- ]off|once|lifetime|perpetual|einmalig",
}
OTHER_DOLLARS = "CAD|AUD|NZD|SGD|HKD|MXN"
_PER = r"(?:/ ?|\b(?:per|an?|each|every|pro|par|por|al|im) )"
_ANY_PERIOD = "|".join(_PERIOD_WORDS.values())
_PERIOD = regex(rf"{_PER}({_ANY_PERIOD})(?![\w-])(?! tokens)", re.I)
_UNIT = regex(
    rf"(?:/ ?|\b(?:per|each|pro|par|por) |^ ?an? )(?!(?:{_ANY_PERIOD})(?![\w-])(?! tokens))"
    r"((?:\d[\d,.]*[km]? )?[^\W\d][\w-]*(?: [^\W\d][\w-]*){0,2})",
    re.I,
)
_BARE_UNIT = regex(r" ?(user|seat|member|agent|editor|host) ?/", re.I)
_UNIT_ENDS = regex(lexicon.expanded(r" {after_a_unit}\b.*"), re.I)
_BILLED = regex(
    r"\b(?:bill\w*|paid|pay\w*|charged|invoiced|factur\w*)(?: \w+)?? (?P<after>annu[ae]l\w*|yearly|monthly"
    r"|mensuel\w*)|\b(?P<before>annual|yearly|(?:1|one)[- ]year|12[- ]month|monthly"
    r"|jährlich\w*|monatlich\w*) (?:bill\w*|plans?|pay\w*"
    r"|commit\w*|contract|subscription|ab\w*rech\w*|zahlung)|(?P<rolling>month.to.month)",
    re.I,
)
_LEAD_IN = regex(lexicon.expanded(r"(?:[\W_]|\b{price_lead_in}\b)*+"), re.I)
_MODIFIER = regex(
    r"[(*]?(?:/|(?:per|each|billed|paid|when|if|with annual|pro (?:monat|jahr|nutzer|benutzer)|par|por|bei)\b"
    r"|an? (?:month|year|user|seat)\b|(?:user|seat|member)s? ?/"
    rf"|(?:USD|EUR|GBP|{OTHER_DOLLARS})(?: ?/| per |$)"
    r"|(?:monthly|annually|yearly),? per |(?:in[ck]l|excl|zzgl)\w*\.? (?:\d+ ?% )?(?:vat|tax|gst|mwst)"
    r"|(?:monthly|annually|yearly|month|year|mo)\W*$|(?:monthly|annual|yearly) (?:bill|pay|commit)"
    r"|one.time|forever|(?:jährlich|monatlich) )",
    re.I,
)
_NOT_ITS_PRICE = regex(lexicon.expanded(r"\b{before_another_sum}\W*$|\+ ?$"), re.I)
_NOT_A_PRICE = regex(lexicon.expanded(" ?{after_another_sum}"), re.I)
_PRICE_END = regex(r"\W*(?:[,.][-–]|(?:ex|incl?|excl|zzgl|inkl|vat|ht|ttc)\b)", re.I)
FREE = lexicon.words("free_of_charge")
ON_REQUEST = lexicon.words("on_request")

BOLD = 2
MARKED = 3
"""From this strength on, the markup itself says that the line is a title."""

_BADGE = regex(r"\s*[(–—-]?\s*\b(?:(?:most )?popular|recommended|best value|new|beta)\)?$|[\s*:†]+$", re.I)
_TITLE = regex(r"name|title|heading|(?:plan|tier|pricing|card)[-_]*(?:head|label|type)")
_NOT_TITLE = regex(r"badge|ribbon|sub-?title|sub-?head|tagline|desc|feature(?!d)|btn|button")


@lru_cache(maxsize=4096)
def sums(text: str) -> list[Money]:
    """Money that may be a plan's price: not a saving, a credit or an extra."""
    if len(text) > 160 or not any(map(str.isdigit, text)):
        return []
    return [
        money
        for money in find_money(text)
        if money.amount < 1e6
        and not _NOT_ITS_PRICE.search(text[: money.start])
        and not _NOT_A_PRICE.match(text, money.end)
    ]


def is_price(text: str) -> bool:
    """A line that states a price and little else, unlike a sentence that mentions one."""
    found = sums(text)
    if not found or not is_lead_in(text[: found[0].start]):
        return False
    rest = text[found[0].end :]
    if is_modifier(rest.strip(" +*,")) or period(rest[:30]) or is_lead_in(rest) or _PRICE_END.match(rest):
        return True
    return len(found) > 1 and is_lead_in(text[found[0].end : found[1].start])


def states_price(line: TextLine) -> bool:
    """A price, "Free" or "Contact us"."""
    return is_price(line.text) or bool(FREE.fullmatch(line.text) or ON_REQUEST.fullmatch(line.text))


def is_lead_in(text: str) -> bool:
    return bool(_LEAD_IN.fullmatch(text))


def is_modifier(text: str) -> bool:
    """A line that only finishes a price: "per user / month", "billed annually"."""
    return len(text) <= 90 and bool(_MODIFIER.match(text))


def period(text: str) -> Period | None:
    if stated := _PERIOD.search(text):
        return next(name for name, words in _PERIOD_WORDS.items() if re.fullmatch(words, stated[1], re.I))
    if re.match(r" ?(?:month|mo)\b", text, re.I):
        return "month"
    adverbs = (name for name, words in _ADVERBS.items() if re.search(rf"\b(?:{words})\b", text, re.I))
    return next(adverbs, None)


def unit(text: str) -> str:
    if not (stated := _BARE_UNIT.match(text) or _UNIT.search(text)):
        return ""
    words = _UNIT_ENDS.sub("", stated[1]).split()
    return " ".join(word.lower() if word.istitle() and not word[0].isdigit() else word for word in words)


def billing(text: str) -> Billing | None:
    if not (stated := _BILLED.search(text)):
        return None
    return "monthly" if stated[stated.lastindex or 0].lower().startswith("m") else "annually"


def plan_name(text: str) -> str:
    return re.sub(r"^[^\w]+|^(?:most popular|recommended) ", "", _BADGE.sub("", text) or text, flags=re.I)


@lru_cache(maxsize=4096)
def is_name(text: str) -> bool:
    name = plan_name(text) if len(text) <= 60 else ""
    if not 0 < len(name.split()) <= 6 or not any(map(str.isalpha, name)):
        return False
    request = ON_REQUEST.fullmatch(name) and name.lower() != "custom"
    about_price = request or find_money(text) or is_modifier(name) or is_lead_in(name)
    return not (about_price or lexicon.words("no_plan_name").search(name))


def strength(line: TextLine) -> float:
    """0 for no name, 1 for plain text, and more the more the markup makes of it."""
    if not is_name(line.text):
        return 0
    if lexicon.words("doubtful_plan_name").search(line.text):
        titled = line.heading or "name" in marks(line.path[-1])
        return MARKED if titled and len(line.text.split()) <= 4 else 0
    if line.heading:
        return MARKED + 2 - line.heading / 10
    own = marks(line.path[-1])
    if _NOT_TITLE.search(own) and not re.search(r"name|(?<!sub)(?<!sub-)title", own):
        return 0
    tag = line.path[-1].tag
    is_term = tag in ("dt", "th", "legend", "caption") or (tag == "summary" and "li" not in line.tags)
    if is_term or _TITLE.search(own):
        return MARKED + 1
    if tag in ("a", "button") or line.tags & {"button", "summary"} or len(line.text.split()) > 4:
        return 0
    if any(re.search("head", marks(element)) or element.tag == "header" for element in line.path[-2:]):
        return MARKED
    if tag in ("strong", "b") or re.search("bold", own):
        return BOLD
    opens_list = tag == "li" and line.path[-1].getprevious() is None
    return 0 if (tag == "li" and not opens_list) or line.text[0].islower() else 0.5 if opens_list else 1


def best_name(lines: Sequence[TextLine]) -> TextLine | None:
    """Of the lines above a price: the strongest, and the first of equals."""
    named: list[TextLine] = []
    strengths = {line: strength(line) for line in lines}
    for line in lines:
        if strengths[line]:
            named.append(line)
        elif line.heading and len(line.text.split()) > 6:  # a new section ends the lesser titles before it
            named = [other for other in named if (other.heading or 0) <= line.heading]
    # A page's headline and a section's slogan yield to a title nearer the price.
    for index, line in reversed(list(enumerate(named[:-1]))):
        later = [other for other in named[index + 1 :] if strengths[other] >= MARKED and other.heading != 1]
        slogan = len(line.text.split()) > 3 and any(len(other.text.split()) <= 3 for other in later)
        if slogan or (line.heading == 1 and later):
            del named[index]
    return max(named, key=strength, default=None)
