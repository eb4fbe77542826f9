"""Agreements, purchases and borrowing in an 8-K, which only an item's text tells apart."""

import re
from typing import Any

from rivalog.domain import wording
from rivalog.domain.names import without_legal_suffix
from rivalog.domain.vocabulary import EventType, Role, Subtype
from rivalog.language.text.money import Money, find_money
from rivalog.sources.edgar.items import Disclosure, FilingItem

_PARTY = r"(?P<party>[A-Z][\w&’'-]*(?:\.\w+)?(?: (?:& )?[A-Z][\w&’'-]*){0,5})"
_NOT_A_PARTY = (
    r"\b(?:Merger|Sub|Parent|Purchasers?|Buyer|Sellers?|Target|Agreement|Company|Acquisition)\b|['’]s"
)
_ALL_OF = r"(?:(?:all|100%) of the (?:issued and )?outstanding [a-z ]{1,40} (?:of|in) )?"
_WILL = r"(?:has |have )?(?:agreed to|will|would)"
_MERGER = r"(?i:plan of merger|merger agreement|business combination agreement)"
_SIGNS_A_DEAL = rf"entered into.{{0,80}}(?:{_MERGER}|(?i:purchase agreement|definitive agreement))"
_DEBT = (
    r"(?i:\b(?:credit|loan(?: and security)?|note purchase) (?:agreement|facility)|term loan|indenture"
    r"|notes due|(?:senior|convertible|promissory) notes?)\b"
)
_BORROWS = r"\b(?:entered into|issued(?! a (?:press|news))|completed|closed|consummated|priced|borrowed)\b"
_PAYS_BACK = r"(?i:\b(?:redeem|redemption|repurchas|repaid|tender offer|exchange offer))"
_ALLIANCE = (
    r"(?i:\b(?:collaboration|licen[cs](?:e|ing)|supply|(?<!equity )distribution|reseller"
    r"|(?<!limited )partnership|joint venture|alliance)(?: and \w+)? agreement)"
)
_SELLS_SHARES = r"\b(?:to (?:issue and )?sell|sold|private placement)\b.{0,200}\b(?:shares|[Ss]tock)\b"
_RAISES_NOTHING_NOW = (
    r"(?i)selling (?:stock|share)holder|at.the.market|from time to time|\bacqui(?:re|sition)|repurchase"
)
_AMENDMENT = r"(?i:\b(?:amendment|amended and restated|waiver|forbearance)\b)"
_NOT_NEW = rf"{_AMENDMENT}|(?i:\bas previously \w+|\bproposed offering)"
_PRICE = r"(?:price|consideration|value|valued)[\w ]{0,25} (?:of|at|is|was|be)|\bfor"
_PROCEEDS = r"proceeds[\w ]{0,30} (?:of|were|are|be)|aggregate (?:purchase|offering) price of"
_HEDGE = r"(?: (?:approximately|about|a total of|an aggregate of))? $"


def agreement(item: FilingItem) -> Disclosure | None:
    """Item 1.01."""
    if re.search(_AMENDMENT, item.lead):
        return Disclosure.signal("amended a material agreement", item.lead)
    return borrowing(item) or takeover(item) or share_sale(item) or _alliance(item)


def called_off(item: FilingItem) -> Disclosure | None:
    """Item 1.02."""
    if re.search(_MERGER, item.lead) and not (re.search(_DEBT, item.lead) or item.find("(?i)consummat|clos")):
        return Disclosure.signal("reported the end of a merger agreement", item.lead, Subtype.CALLED_OFF)
    return None


def takeover(item: FilingItem) -> Disclosure | None:
    """An agreement to buy, to be bought or to sell a part."""
    filer, lead = item.filer, item.lead
    if not re.search(_SIGNS_A_DEAL, lead) or re.search(_NOT_NEW, lead):
        return None
    if sale := item.find(rf"{filer} {_WILL} (?:sell|divest)\b.{{0,80}}\b(?:business|assets|subsidiary)"):
        return Disclosure.signal("agreed to sell a business or assets", sale.string)
    partner = _party(re.search(rf"\b(?:with|among|between) (?:{filer},? (?:and )?)?{_PARTY}", lead), item)
    merges_into_us = item.find(rf"with and into {filer}")
    under_them = merges_into_us and item.find(rf"subsidiary of (?!{filer})(?:Parent|Buyer|Purchaser)")
    if under_them or item.find(rf"acquire {_ALL_OF}{filer}(?!['’])"):
        predicate = f"agreed to be acquired by {partner}" if partner else "agreed to be acquired"
        return _deal(predicate, partner, Role.TARGET, item)
    buys = item.find(rf"{filer} {_WILL} acquire {_ALL_OF}{_PARTY}?")
    if buys or (item.find(rf"surviv.{{0,80}}subsidiary of {filer}") and not merges_into_us):
        target = _party(buys or item.find(rf"with and into {_PARTY}"), item)
        predicate = f"agreed to acquire {target}" if target else "agreed to make an acquisition"
        return _deal(predicate, target, Role.BUYER, item)
    if re.search(_MERGER, lead):
        predicate = f"signed a merger agreement with {partner}" if partner else "signed a merger agreement"
        return _deal(predicate, partner, None, item)
    return None


def completed_deal(item: FilingItem) -> Disclosure | None:
    """Item 2.01."""
    done = rf"{item.filer}.{{0,120}}\b(?:completed|closed|consummated) (?:its|the|our) (?:previously.\w+ )?"
    if sale := item.find(rf"{done}(?:sale|disposition|divestiture|spin-off)"):
        return Disclosure.signal("completed the disposal of a business or assets", sale.string)
    if bought := item.find(rf"{done}acquisition(?: \([^()]*\))? of (?!{item.filer}){_ALL_OF}{_PARTY}?"):
        target = _party(bought, item)
        predicate = f"completed its acquisition of {target}" if target else "completed an acquisition"
        return _deal(predicate, target, Role.BUYER, item, bought.string)
    return None


def borrowing(item: FilingItem) -> Disclosure | None:
    lead = item.lead
    borrows = re.search(_DEBT, lead) and re.search(_BORROWS, lead)
    if not borrows or re.search(f"{_NOT_NEW}|{_PAYS_BACK}", lead):
        return None
    terms = (line for line in item.sentences[1:2] if re.search("provides for|principal amount", line))
    quote = lead if find_money(lead) else next(terms, lead)
    sums = find_money(quote)
    # Several sums are tranches, sub-limits or options, and none of them is the size.
    size = sums[0] if len({money.amount for money in sums}) == 1 else None
    undrawn = item.find(r"(?i)revolving|up to [$€£]|delayed.draw")
    predicate = "arranged debt financing" + _said(" of up to" if undrawn else " of", size)
    fields = {"subtype": Subtype.DEBT, **_amount(None if undrawn else size)}
    return Disclosure(EventType.FUNDING, predicate, lead, fields, also=quote)


def share_sale(item: FilingItem) -> Disclosure | None:
    sells = item.find(rf"{item.filer}.{{0,300}}{_SELLS_SHARES}")
    if not sells or item.find(_RAISES_NOTHING_NOW):
        return None
    size, priced = _sum_after(_PROCEEDS, item)
    predicate = "reported a sale of shares" + _said(" for", size)
    return Disclosure(EventType.FUNDING, predicate, sells.string, _amount(size), also=priced)


def _alliance(item: FilingItem) -> Disclosure | None:
    signs = rf"entered into.{{0,60}}?(?P<kind>{_ALLIANCE})(?: \([^()]*\))?,? with {_PARTY}"
    found = re.search(signs, item.lead)
    if not found or not (partner := _party(found, item)):
        return None
    kind = found["kind"].lower()
    predicate = f"signed {'an' if kind[0] == 'a' else 'a'} {kind} with {partner}"
    return Disclosure(
        EventType.PARTNERSHIP, predicate, item.lead, {"counterparty": partner, "role": Role.PARTNER}
    )


def _deal(
    predicate: str, party: str | None, role: Role | None, item: FilingItem, quote: str = ""
) -> Disclosure:
    size, priced = _sum_after(_PRICE, item)
    fields = {"counterparty": party, "role": role, **_amount(size)}
    return Disclosure(
        EventType.ACQUISITION, predicate + _said(" for", size), quote or item.lead, fields, priced
    )


def _party(found: re.Match[str] | None, item: FilingItem) -> str | None:
    name = without_legal_suffix(found["party"] or "") if found else ""
    return name if name and not re.search(_NOT_A_PARTY, name) and not re.match(item.filer, name) else None


def _sum_after(lead: str, item: FilingItem) -> tuple[Money | None, str]:
    """The whole price or proceeds, with its sentence: not a price a share, a fee or one part of several."""
    for sentence in item.opening:
        sums = [money for money in find_money(sentence) if money.amount >= 100_000]
        if sums and not re.search(r"(?i)\bfee\b|escrow|retention|financing|loan|options?\b", sentence):
            before, after = sentence[: sums[0].start], sentence[sums[0].end :]
            in_part = re.match(r"(?: in \w+)?,? (?:and|plus) (?!stock\b)", after)
            if re.search(f"(?:{lead}){_HEDGE}", before[-120:]) and not in_part:
                return sums[0], sentence
    return None, ""


def _said(link: str, money: Money | None) -> str:
    return f"{link} {wording.figure(money.amount, money.currency)}" if money else ""


def _amount(money: Money | None) -> dict[str, Any]:
    return {"amount": money.amount, "currency": money.currency} if money else {}
