"""Sums of money in running text, in any usual spelling and currency."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from rivalog.language.text.numbers import CARDINALS
from rivalog.lexicon import regex


@dataclass(frozen=True)
class Money:
    amount: float
    currency: str
    start: int
    end: int


_SIGNS = {
    "US$": "USD", "U.S.$": "USD", "$US": "USD", "CA$": "CAD", "CDN$": "CAD", "C$": "CAD", "AU$": "AUD",
    "A$": "AUD", "NZ$": "NZD", "HK$": "HKD", "SG$": "SGD", "S$": "SGD", "R$": "BRL", "MX$": "MXN",
    "NT$": "TWD", "CN¥": "CNY", "JP¥": "JPY", "$": "USD", "€": "EUR", "£": "GBP", "¥": "JPY", "￥": "JPY",
    "₹": "INR", "₩": "KRW", "₽": "RUB", "₪": "ILS", "₺": "TRY", "₦": "NGN", "₱": "PHP", "฿": "THB",
    "Rs.": "INR", "Rs": "INR", "RMB": "CNY", "NIS": "ILS", "zł": "PLN", "Kč": "CZK",
}  # fmt: skip
# Not PHP or TRY: "PHP 8" and "TRY 30 DAYS" are not prices.
_CODES = (
    "USD|EUR|GBP|JPY|CNY|INR|CAD|AUD|NZD|CHF|SEK|NOK|DKK|PLN|CZK|HUF|BRL|MXN|SGD|HKD|TWD|KRW|ZAR|ILS|AED"
    "|SAR|RUB|NGN|IDR|THB|MYR"
)
_WORDS = {
    "us dollar": "USD", "u.s. dollar": "USD", "canadian dollar": "CAD", "australian dollar": "AUD",
    "singapore dollar": "SGD", "hong kong dollar": "HKD", "new zealand dollar": "NZD", "dollar": "USD",
    "euro": "EUR", "pounds sterling": "GBP", "british pound": "GBP", "pound": "GBP", "yen": "JPY",
    "yuan": "CNY", "renminbi": "CNY", "rupee": "INR", "swiss franc": "CHF", "franc": "CHF",
    "swedish kronor": "SEK", "kronor": "SEK", "danish kroner": "DKK", "norwegian kroner": "NOK",
    "korean won": "KRW", "reais": "BRL", "shekel": "ILS", "rouble": "RUB", "ruble": "RUB", "zloty": "PLN",
    "dirham": "AED", "naira": "NGN", "won": "KRW",
}  # fmt: skip
_SCALES = {
    "thousand": 3, "k": 3, "lakh": 5, "lakhs": 5, "million": 6, "millions": 6, "mil": 6, "mln": 6, "mio": 6,
    "mn": 6, "mm": 6, "m": 6, "crore": 7, "crores": 7, "cr": 7, "billion": 9, "billions": 9, "bil": 9,
    "bln": 9, "bn": 9, "b": 9, "trillion": 12, "trn": 12, "tn": 12, "t": 12,
}  # fmt: skip
_SPOKEN = {"a quarter of a": 0.25, "a quarter": 0.25, "half a": 0.5, "a half": 0.5, "a": 1, **CARDINALS}


def _any_of(words: Iterable[str]) -> str:
    return "|".join(re.escape(word).replace(r"\ ", "[ -]") for word in sorted(words, key=len, reverse=True))


_SPACE = "[ \u00a0\u202f\u2009]"
_DIGITS = (
    r"(?:\d{1,3}(?:[\u00a0\u202f\u2009'’]\d{3}| 000){1,4}(?!\d)(?:[.,]\d{1,2})?"
    r"|\d{1,15}(?:[.,]\d{1,9}){0,5}|\.\d{1,9})(?!\d)"
    r"(?:[.,][-–—]{1,2}(?!\w))?"  # no cents: "49,- €"
)
_SCALE = rf"(?i:(?:{_SPACE}|-)?(?P<scale>{_any_of(_SCALES)})(?![^\W_]|-(?:shirt|mobile)|&))"
_RANGE_END = rf"(?:[-–]| to | – (?=\$))\$?(?P<upper>{_DIGITS}){_SCALE.replace('<scale>', '<shared>')}"
_SIGN = rf"{_any_of(_SIGNS)}|{_CODES}"
_SPOKEN_PART = rf"(?i:[ -](?:{_any_of(_SPOKEN)}))"
_BEFORE = regex(
    rf"(?:(?<![A-Za-z])|(?=[$€£]))(?:(?P<code>{_CODES}){_SPACE}?(?=\$))?(?P<sign>{_SIGN}){_SPACE}?"
    rf"(?P<digits>{_DIGITS})(?:{_SCALE}|(?={_RANGE_END}))?"
    rf"(?:{_SPACE}(?:(?P<after>{_CODES})\b(?! ?\d)|(?i:dollars|euros)\b))?"
)
_AFTER = regex(
    rf"(?<![\w.,])(?:(?P<digits>\d{{1,3}}(?: \d{{3}}){{1,4}}(?:,\d\d)?(?= ?(?:€|zł|Kč|SEK|NOK|EUR))"
    rf"|{_DIGITS})"
    rf"|(?P<spoken>(?i:{_any_of(_SPOKEN)}))(?P<units>{_SPOKEN_PART})?"
    rf"(?:(?P<hundred> hundred)(?:(?: and)?(?P<tens>{_SPOKEN_PART})(?P<ones>{_SPOKEN_PART})?)?)?)"
    rf"{_SCALE}?(?:(?<=[Mm]io)\.)?(?:{_SPACE}|-)?"
    rf"(?:(?P<sign>{_SIGN})(?![^\W\d]|{_SPACE}?\d)|(?i:(?P<word>{_any_of(_WORDS)})(?P<plural>s)?\b)"
    rf"|(?P<cents>¢|(?i:cents?\b)))"
)


def find_money(text: str) -> list[Money]:
    """Every sum in the text, in order. A bare "$" is read as US dollars."""
    found = [_signed(match) for match in _BEFORE.finditer(text)]
    taken = {place for money in found for place in range(money.start, money.end)}
    for match in _AFTER.finditer(text):
        if taken.isdisjoint(range(*match.span())) and (money := _named(match)):
            found.append(money)
    return sorted(found, key=lambda money: money.start)


def parse_money(text: str) -> Money | None:
    """The sum in a text that holds exactly one."""
    found = find_money(text)
    return found[0] if len(found) == 1 else None


def _signed(match: re.Match[str]) -> Money:
    currency = match["code"] or match["after"] or _SIGNS.get(match["sign"], match["sign"])
    scale = match["scale"] or match["shared"]
    value = _number(match["digits"], currency, scaled=bool(scale))
    # "$5-10 million" shares its scale; "from $500,000 to $2 million" does not.
    if match["shared"] and value >= _number(match["upper"], currency, scaled=True):
        scale = None
    return Money(_scaled(value, scale), currency, *match.span())


def _named(match: re.Match[str]) -> Money | None:
    if match["word"]:
        currency = _WORDS[_plain(match["word"])]
        if _plain(match["word"]) in ("pound", "won") and not match["scale"]:  # more often a weight, a verb
            return None
    else:
        currency = _SIGNS.get(match["sign"], match["sign"]) or "USD"
    if match["digits"]:
        value = _number(match["digits"], currency, scaled=bool(match["scale"]))
    elif match["sign"] or not (match["scale"] or match["plural"]):
        return None
    else:
        first, units, tens, ones = (
            _SPOKEN.get(_plain(match[part] or ""), 0) for part in ("spoken", "units", "tens", "ones")
        )
        value = Decimal((first + units) * (100 if match["hundred"] else 1) + tens + ones)
    return Money(_scaled(value / 100 if match["cents"] else value, match["scale"]), currency, *match.span())


def _plain(words: str) -> str:
    return words.casefold().replace("ı", "i").replace("i̇", "i").replace("-", " ").strip()


def _scaled(value: Decimal, scale: str | None) -> float:
    return float(value.scaleb(_SCALES[_plain(scale)] if scale else 0))


def _number(digits: str, currency: str, *, scaled: bool) -> Decimal:
    """Reads "1,500.50", "1.500,50", "9,50" and "1 500" alike."""
    *groups, last = re.split("[.,]", digits := re.sub(r"[^\d.,]", "", digits))
    if not groups:
        return Decimal(last)
    mark = digits[-len(last) - 1]
    point_groups = currency in ("EUR", "BRL", "DKK", "IDR", "TRY") and not scaled
    is_group = digits.count(mark) > 1 or (
        len(last) == 3 and len(groups) == 1 and groups[0] not in ("", "0") and (mark == "," or point_groups)
    )
    return Decimal("".join(groups) + ("" if is_group else ".") + last)
