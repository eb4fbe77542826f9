"""The prices on one card."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from rivalog import lexicon
from rivalog.domain.pricing import DEEPEST_ANNUAL_DISCOUNT, Price, gist
from rivalog.language.text.money import Money, find_money
from rivalog.sources.html.lines import TextLine
from rivalog.sources.pricing import phrases
from rivalog.sources.pricing.cards import Card
from rivalog.sources.pricing.controls import BillingTerms, marked_billing

_ALTERNATIVE = re.compile(r"\bor\b|[(;|·]", re.I)
_RANGE = re.compile(r" ?(?:[-–—]|to) ?")
_FORMER = re.compile(
    r"\b(?:was|regularly|normally|(?:old|regular|original) price|instead of|statt)\W*$", re.I
)


@dataclass
class ShownPrice:
    """A price and the lines that state it."""

    price: Price
    first: TextLine
    last: TextLine

    def change(self, **fields: object) -> None:
        self.price = self.price.model_copy(update=fields)


def card_prices(card: Card) -> list[ShownPrice]:
    """The main price, then those for other ways to pay. `billed` is set only where the words say so."""
    current: list[ShownPrice] = []
    former: list[ShownPrice] = []
    for shown, struck in _stated(card):
        (former if struck else current).append(shown)
    if not current:
        current, former = former, []  # a class name misled: no card shows only a former price
    if not current:
        free = [line for line in card.lines if phrases.FREE.fullmatch(re.split("[,.;] ", line.text)[0])]
        return [ShownPrice(Price(amount=0), line, line) for line in free[:1]]
    main = current[0]
    if not main.price.amount:
        main.price = Price(amount=0, currency=main.price.currency)
        return [main]
    for old in former:
        nearest = min(current, key=lambda shown: abs(shown.first.number - old.first.number))
        if old.price.amount > nearest.price.amount:
            nearest.change(was=old.price.amount, period=nearest.price.period or old.price.period)
    kept = [main]
    for shown in current[1:]:
        last, price = kept[-1].price, shown.price
        if last.period == "month" and not price.period and abs(price.amount / last.amount - 12) < 0.1:
            shown.change(period="year", billed="annually")  # "$96" under "$8 a month"
        elif main.price.period == "month" and price.period == "year" and price.amount < main.price.amount:
            shown.change(period="month")  # "$8 billed annually" beside "$10 a month"
        if _is_alternative(main, shown):
            shown.change(per=shown.price.per or main.price.per)
            kept.append(shown)
    for shown in kept:  # "$10 $8 per user a month": the words after the last sum serve both
        shown.change(
            period=shown.price.period or next((s.price.period for s in kept if s.price.period), None),
            per=shown.price.per or kept[-1].price.per,
        )
    return kept


def merge_prices(found: list[ShownPrice], terms: BillingTerms) -> list[ShownPrice]:
    """One plan's prices from all its cards, each once, with how it is billed."""
    distinct: dict[tuple[object, ...], ShownPrice] = {}
    for shown in found:
        if shown.price.currency == "USD" and "US" not in shown.first.text:
            shown.change(currency=terms.dollars)
    for shown in sorted(found, key=lambda shown: (not shown.price.billed, not shown.price.was)):
        distinct.setdefault((shown.price.amount, shown.price.currency, shown.price.period), shown)
    prices = sorted(distinct.values(), key=lambda shown: (shown.first.hidden, shown.first.number))
    if not prices or not prices[0].price.amount:
        return prices[:1]
    prices = [shown for shown in prices if shown.price.amount]
    if not terms.toggle and len(prices) == 2 and _stand_together(*prices):
        # A style sheet that we do not read strikes the dearer one through.
        now, former = sorted(prices, key=lambda shown: shown.price.amount)
        now.change(was=former.price.amount)
        prices = [now]
    currencies = list(dict.fromkeys(shown.price.currency for shown in prices))
    for currency in currencies:
        prices += _settle_billing([shown for shown in prices if shown.price.currency == currency], terms)
    ways: dict[tuple[object, ...], ShownPrice] = {}
    for shown in prices:
        shown.change(per=shown.price.per or (terms.per if shown.price.monthly else ""))
        ways.setdefault(shown.price.way_to_pay, shown)
    annual_last = sorted(ways.values(), key=lambda shown: shown.price.billed == "annually")
    return sorted(annual_last, key=lambda shown: currencies.index(shown.price.currency))


def _settle_billing(prices: list[ShownPrice], terms: BillingTerms) -> list[ShownPrice]:
    """Fills in `billed`. Returns the monthly price where it only stands struck through beside the annual."""
    months = [shown for shown in prices if shown.price.period == "month"]
    years = [shown.price for shown in prices if shown.price.period == "year"]
    totalled = any(shown.price.period == "year" and phrases.billing(shown.first.text) for shown in prices)
    for shown in (shown for shown in months if not shown.price.billed):
        amount = shown.price.amount
        others = [it.price for it in months if it is not shown and _are_twins(amount, it.price.amount)]
        if any(abs((year.monthly or 0) / amount - 1) < 0.01 for year in years):
            # A twelfth of the yearly price is the annual rate, or else there is no discount.
            is_annual = len(months) > 1 or terms.billed == "annually" or totalled
            shown.change(billed="annually" if is_annual else None)
        elif others and (terms.toggle or others[0].billed or marked_billing(shown.first)):
            shown.change(billed="monthly" if amount > others[0].amount else "annually")
        elif years:
            shown.change(billed="monthly")
        else:
            shown.change(billed=(terms.toggle and marked_billing(shown.first)) or terms.billed)
    if terms.toggle and len(months) == 1 and (annual := months[0]).price.billed == "annually":
        was = annual.price.was
        if was and _are_twins(was, annual.price.amount):
            annual.change(was=None)
            monthly = annual.price.model_copy(update={"amount": was, "billed": "monthly"})
            return [ShownPrice(monthly, annual.first, annual.last)]
    return []


def _stand_together(one: ShownPrice, other: ShownPrice) -> bool:
    """ "$15 $10 a month"."""
    sums = phrases.sums(one.first.text)
    is_pair = one.first is other.first and len(sums) == 2 and one.price.way_to_pay == other.price.way_to_pay
    return is_pair and not one.first.text[sums[0].end : sums[1].start].strip()


def _are_twins(one: float, other: float) -> bool:
    return min(one, other) >= DEEPEST_ANNUAL_DISCOUNT * max(one, other)


def _is_alternative(main: ShownPrice, other: ShownPrice) -> bool:
    one, two = main.price, other.price
    if not two.amount or other.first.number - main.last.number > (108 if two.billed else 8):
        return False
    if one.per and two.per and gist(one.per) != gist(two.per):
        return False
    if two.per and not one.per and one.period:  # a charge for each unit, on top of the plan's own price
        return False
    return one.currency != two.currency or _are_twins(one.monthly or one.amount, two.monthly or two.amount)


def _stated(card: Card) -> Iterator[tuple[ShownPrice, bool]]:
    """Each sum, and whether it is a former price."""
    lines = card.lines
    for index, line in enumerate(lines):
        continues = any(phrases.is_price(other.text) for other in lines[max(0, index - 2) : index])
        if not (phrases.is_price(line.text) or (continues and _is_second_way(line.text))):
            continue
        label = card.labels.get(line, "")
        ending = list(takewhile(partial(_finishes, label=label, card=card), lines[index + 1 : index + 4]))
        below = [other.text for other in lines[index + 1 + len(ending) :][:1] if _is_second_way(other.text)]
        tail = " ".join([*(other.text for other in ending), *map(_for_price_above, below)])
        above = lines[index - 1].text if index and not continues else ""
        opening = above if len(above) < 25 and phrases.is_lead_in(above) else ""
        for money in phrases.sums(line.text):
            before, after = _around(line, money, opening, tail)
            struck = money.end - 1 in line.struck or money.start + 1 in line.struck
            price = _price(money.amount, money.currency, f"{label} {before}", after)
            yield ShownPrice(price, line, (ending or [line])[-1]), struck or bool(_FORMER.search(before))


def _around(line: TextLine, money: Money, opening: str, tail: str) -> tuple[str, str]:
    """The words before and after a sum that are about it, and not about its neighbour."""
    others = [other for other in find_money(line.text) if other.end - 1 not in line.struck or other == money]
    at = others.index(money)
    before = line.text[others[at - 1].end if at else 0 : money.start]
    if at:
        before = "".join(_ALTERNATIVE.split(before)[1:][-1:])
    elif _for_price_above(line.text):
        before = _ALTERNATIVE.split(before)[-1]
    else:
        before = f"{opening} {before}"
    if money == others[-1]:
        return before, f"{line.text[money.end :]} {tail}"
    if _RANGE.fullmatch(between := line.text[money.end : others[at + 1].start]):
        return f"{before} from", _around(line, others[at + 1], "", tail)[1]
    return before, _ALTERNATIVE.split(between)[0]


def _is_second_way(text: str) -> bool:
    return bool(phrases.sums(text) and (phrases.is_modifier(text) or phrases.billing(text)))


def _for_price_above(text: str) -> str:
    """ "Billed annually, or $15 billed monthly" finishes one price and states another."""
    parts = _ALTERNATIVE.split(text[: phrases.sums(text)[0].start])
    return parts[0].strip() if len(parts) > 1 else ""


def _finishes(line: TextLine, label: str, card: Card) -> bool:
    if card.labels.get(line, label) != label or find_money(line.text):
        return False
    return phrases.is_modifier(line.text) or (len(line.text) < 40 and bool(phrases.billing(line.text)))


def _price(amount: float, currency: str, before: str, after: str) -> Price:
    with_tax = bool(lexicon.words("with_tax").search(after))
    bundle = re.match(r" ?for \d\S* \w+( ?(?:/|per |a ).*)", after)  # "$49 for 3 users a month"
    dollars = re.match(rf" ?({phrases.OTHER_DOLLARS})\b", after)
    after = re.split(
        r", (?:includ|up to|\d)|\. |\b(?:with|for|up to|includes) (?=\d)|\bsave\b", after, flags=re.I
    )[0]
    period = phrases.period(bundle[1] if bundle else after) or phrases.period(before)
    billed = phrases.billing(after) or phrases.billing(before)
    if not billed and re.search(r"annual|yearly", f"{before} {after}", re.I):
        billed = "annually"
    return Price(
        amount=amount,
        currency=dollars[1] if dollars and currency == "USD" else currency,
        with_tax=with_tax,
        per=phrases.unit(after) or phrases.unit(before),
        period=period,
        billed="annually" if period == "year" else billed if period == "month" else None,
        starting=bool(lexicon.words("starting_price").search(before) or re.match(r"\+(?! ?\w)", after)),
    )
