"""From cards to plans: which are real, which are one plan shown twice, and where each value stands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import takewhile

from lxml.html import HtmlElement
from pydantic import Field

from rivalog import lexicon
from rivalog.domain.base import Model
from rivalog.domain.pricing import Plan, PriceList, plan_key
from rivalog.domain.wording import capitalised, ordinal
from rivalog.sources.html.lines import TextLine, marks, read_lines, shared, text_of
from rivalog.sources.pricing import phrases
from rivalog.sources.pricing.allowances import Allowances, card_allowances
from rivalog.sources.pricing.cards import Card, CardFinder, split_names, split_prose
from rivalog.sources.pricing.controls import apply_styles, page_terms, slider_position, tab_of
from rivalog.sources.pricing.offers import find_offers
from rivalog.sources.pricing.phrases import MARKED, is_name, plan_name, states_price, strength
from rivalog.sources.pricing.prices import ShownPrice, card_prices, merge_prices
from rivalog.sources.pricing.tables import find_tables

MAX_PLANS = 60
_MAX_ALLOWANCES = 30
_QUOTE_LENGTH = 300
_SHORT_PAGE = 15
# "49 kr a month", "$-- / mo", or "per month" under a picture of the price.
_LIKE_A_PRICE = re.compile(
    r"(?:from )?(?:[$€£¥₹][^\w]*(?:NaN|undefined|null|X+|\{.*\})?|(?!.*\b(?:[GTM]B|hrs?|min|SMS)\b"
    r"|.*\d[kKM]\b)"
    r"(?:[^\W\d]{1,3}\.? ?)?[^\w/]*(?:\d[\d.,:' -]*[^\s\d/]{0,3})?) ?(?:(?:/ ?|per "
    r"|a )(?:\w+\W+){0,2}(?:month|mo|year|yr)\b.*)"
    r"|[$€£¥₹]\W*|\d[\d.,: -]* ?(?:kr|Ft|lei)\.?"
)


class PagePlans(Model):
    text: str = Field("", exclude=True)
    prices: PriceList
    quotes: dict[str, dict[str, str]]
    """Words from `text`, by a plan's name and then by one of its prices or allowances as a string."""
    titles: list[str]
    """The `plan_key` of every title on the page, with a price under it or not."""
    unreadable: list[str] = Field(default_factory=list)
    """Plans with a price that could not be understood. They are not among `prices`."""


@dataclass
class _PlanDraft:
    card: Card
    prices: list[ShownPrice]
    allowances: Allowances
    section: str = ""

    @property
    def name(self) -> str:
        name = plan_name(self.card.name.text) if self.card.name else ""
        return f"{self.section} {capitalised(name)} {self.card.suffix}".strip()

    @property
    def key(self) -> str:
        return plan_key(self.name)

    @property
    def titled(self) -> bool:
        """Its name is short, set apart, and close above its price."""
        name = self.card.name
        if name is None or len(self.name.split()) > 3 or strength(name) < MARKED:
            return False
        return not self.prices or self.prices[0].first.number - name.number < 8

    @property
    def paid(self) -> bool:
        return any(shown.price.amount for shown in self.prices)

    @property
    def recurring(self) -> bool:
        return any(shown.price.amount and (shown.price.period or shown.price.per) for shown in self.prices)


def read_plans(tree: HtmlElement) -> PagePlans:
    """The plans in the page's order. A page that shows no price has none."""
    apply_styles(tree)
    lines = read_lines(tree)
    tables, in_tables = find_tables(lines)
    extras = _extras(lines)
    drafts = _find_drafts(tables, [line for line in lines if line not in in_tables], extras, len(lines))
    if not drafts:
        return _from_offers(tree, lines)
    in_cards = {line.number for draft in drafts for line in draft.card.lines}
    first_price = min(draft.prices[0].first.number for draft in drafts if draft.prices)
    outside = [line for line in lines if line.number not in in_cards or line.number < first_price]
    terms, tabs = page_terms(tree, outside), _name_after_tabs(drafts)
    if not (terms.toggle or tabs):
        _tell_apart(drafts, [line for line in lines if line.heading and line.number not in in_cards])
    drafts = _merge(drafts, tables, toggle=terms.toggle)[:MAX_PLANS]
    unreadable = _unreadable(lines, drafts, extras)
    drafts = [draft for draft in drafts if draft.name not in unreadable]
    plans, quotes = [], {}
    for draft in drafts:
        draft.prices = merge_prices(draft.prices, terms)
    for draft in drafts:
        name = draft.name or _position_name(draft, drafts)
        counted = list(draft.allowances.values())[:_MAX_ALLOWANCES]
        prices, allowances = [shown.price for shown in draft.prices], [each for each, *_ in counted]
        plans.append(Plan(name=name, named=bool(draft.name), prices=prices, allowances=allowances))
        request = next(filter(states_price, draft.card.lines))
        priced = [(str(shown.price), shown.first, shown.last) for shown in draft.prices]
        stated = [*(priced or [("", request, request)]), *counted]
        quotes[name] = {str(value): _quote(lines, draft.card, first, last) for value, first, last in stated}
    unpriced = set(map(_key, _built_like_names(lines, drafts))) - {draft.key for draft in drafts}
    offered = PriceList(
        plans=plans,
        unpriced=sorted(unpriced)[:MAX_PLANS],
        toggle=terms.toggle,
        annual_discount=terms.discount,
        slider=slider_position(tree),
        tabs=tabs,
    )
    titles = sorted({_key(line) for line in lines if "footer" not in line.tags and strength(line) >= MARKED})
    return PagePlans(text=text_of(lines), prices=offered, quotes=quotes, titles=titles, unreadable=unreadable)


def _key(title: TextLine) -> str:
    return plan_key(plan_name(title.text))


def _built_like_names(lines: Sequence[TextLine], drafts: list[_PlanDraft]) -> list[TextLine]:
    builds = {(name.shape, strength(name)) for draft in drafts if (name := draft.card.name)}
    return [line for line in lines if (line.shape, strength(line)) in builds]


def _unreadable(lines: Sequence[TextLine], drafts: list[_PlanDraft], extras: set[int]) -> list[str]:
    """Titles that are built like the plans', with something like a price under them."""
    priced = {_key(draft.card.name) for draft in drafts if draft.card.name and draft.prices}
    found = []
    for title in _built_like_names(lines, drafts):
        following = lines[title.number + 1 : title.number + 4]
        below = takewhile(lambda line: "li" not in line.tags and not states_price(line), following)
        has_price = any(_LIKE_A_PRICE.fullmatch(line.text[:80]) for line in below)
        if has_price and title.number not in extras and _key(title) not in priced:
            found.append(capitalised(plan_name(title.text)))
    return list(dict.fromkeys(found))[:MAX_PLANS]


def _name_after_tabs(drafts: list[_PlanDraft]) -> list[str]:
    """Where one name stands under several tabs, such as "Individual" and "Family". Returns the tabs."""
    if len({draft.key for draft in drafts}) == len(drafts):
        return []
    tabs = [tab_of(draft.card.lines[0]) for draft in drafts]
    named = {(draft.key, tab) for draft, tab in zip(drafts, tabs, strict=True) if draft.key and tab}
    if len(named) == len({key for key, _ in named}):
        return []
    for draft, tab in zip(drafts, tabs, strict=True):
        draft.section = tab if draft.name else ""
    return sorted(set(filter(None, tabs)))


def _find_drafts(
    tables: list[Card], loose: list[TextLine], extras: set[int], length: int
) -> list[_PlanDraft]:
    cards = CardFinder(split_names(loose, titles_only=True)).cards()
    # Beside cards, a table that names none of their plans holds extras, or other companies' prices.
    if len(named := {draft.key for draft in _drafts(cards, extras) if draft.recurring}) > 1:
        about_plans = {card.place for card in tables if card.name and plan_key(card.name.text) in named}
        tables = [card for card in tables if card.place in about_plans]
    drafts = _drafts(tables + cards, extras)
    # Looser readings, trusted only when they find several plans, or on a page with little else.
    for split in (split_names, split_prose):
        if sum(bool(draft.name) for draft in drafts) < 2 and len(drafts) < 3:
            cards = CardFinder(split(loose)).cards()
            more = [draft for draft in _drafts(tables + cards, extras) if draft.titled]
            drafts = more if len(more) > max(len(drafts), 1 if length > _SHORT_PAGE else 0) else drafts
    return drafts


def _drafts(cards: list[Card], extras: set[int]) -> list[_PlanDraft]:
    """The cards that are plans. "Free" or "Contact us" makes one only beside a card with a price."""
    drafts = [
        _PlanDraft(card, card_prices(card), card_allowances(card))
        for card in cards[: 4 * MAX_PLANS]
        if (stated := next(filter(states_price, card.lines), None)) and stated.number not in extras
    ]
    sure = [draft for draft in drafts if draft.recurring] or [draft for draft in drafts if draft.paid]
    named = any(draft.name for draft in sure)
    sure = [draft for draft in sure if draft.name or not named]
    kept = [
        draft
        for draft in drafts
        if (draft.name or (draft.prices and not named))
        and any(draft is other or _are_peers(draft, other) for other in sure)
    ]
    kept = [draft for draft in kept if not _is_stray(draft.card, [other.card for other in kept])]
    if len(kept) == 1 and not _stands_alone(kept[0]):
        return []
    return sorted(kept, key=lambda draft: (draft.card.name or draft.card.lines[0]).number)


def _stands_alone(draft: _PlanDraft) -> bool:
    """A page's only plan, and not a price mentioned in passing."""
    if not draft.prices:
        return False
    price, name = draft.prices[0].first.number, draft.card.name
    listed = any("li" in line.tags and abs(line.number - price) < 5 for line in draft.card.lines)
    marked = draft.recurring or "price" in marks(draft.prices[0].first.path[-1])
    return listed or bool(marked and name and price - name.number < 8)


def _are_peers(one: _PlanDraft, other: _PlanDraft) -> bool:
    """Built alike, and side by side."""
    first, second = one.card, other.card
    if first.place is second.place:  # one table
        return True
    upper, lower = sorted((first.lines, second.lines), key=lambda lines: lines[0].number)
    distance = max(len(first.place), len(second.place)) - len(shared(first.place, second.place))
    siblings = distance == 1 and first.place[-1].tag == second.place[-1].tag
    if not (first.name and second.name):
        return siblings and len(first.lines) >= 3
    name, twin = first.name, second.name
    alike = name.heading == twin.heading and (bool(name.heading) or name.path[-1].tag == twin.path[-1].tag)
    classes = [card.place[-1].get("class", "").partition(" ")[0] for card in (first, second)]
    if one.paid or classes[0] == classes[1] != "":
        return alike and distance <= 3
    is_near = distance <= 2 and lower[0].number - upper[-1].number < 12
    return alike and (siblings or (name.shape == twin.shape and is_near))


def _tell_apart(drafts: list[_PlanDraft], headings: list[TextLine]) -> None:
    """One name at two prices under two titles: two ways to pay, or two products such as cloud and on-site."""
    headings = [line for line in headings if not any(line is draft.card.name for draft in drafts)]
    amounts = {(draft.key, draft.prices[0].price.amount) for draft in drafts if draft.prices}
    if len(amounts) == len({key for key, _ in amounts if key}) or not all(draft.name for draft in drafts):
        return
    titles = [
        next((line.text for line in reversed(headings) if line.number < draft.card.lines[0].number), "")
        for draft in drafts
    ]
    products = len(set(titles)) > 1 and all(map(is_name, titles)) and not any(map(phrases.period, titles))
    for draft, title in zip(drafts, titles, strict=True):
        draft.section = title if products else ""
        for shown in draft.prices:
            if shown.price.period == "month" and not shown.price.billed and phrases.period(title):
                shown.change(billed="annually" if phrases.period(title) == "year" else "monthly")


def _merge(drafts: list[_PlanDraft], tables: list[Card], *, toggle: bool) -> list[_PlanDraft]:
    """One draft a plan, though it stands behind each side of a toggle and again in a table."""
    merged: dict[object, _PlanDraft] = {}
    for index, draft in enumerate(drafts):
        twin = toggle and draft.allowances and str([allowance for allowance, *_ in draft.allowances.values()])
        first = merged.setdefault(draft.key or twin or index, draft)
        if first is not draft:
            first.prices += draft.prices if first.paid == draft.paid else []
            first.allowances = first.allowances | draft.allowances | first.allowances
    for card in tables:
        if card.name and (plan := merged.get(_key(card.name))):
            plan.allowances = plan.allowances | card_allowances(card) | plan.allowances
    return list(merged.values())


def _position_name(draft: _PlanDraft, drafts: list[_PlanDraft]) -> str:
    paid = sorted((other for other in drafts if other.paid), key=lambda other: other.prices[0].price.amount)
    if not draft.paid:
        return "Free"
    rank = next(rank for rank, other in enumerate(paid, 1) if other is draft)
    if len(paid) == 1:
        return "Paid plan"
    return {1: "Entry plan", len(paid): "Top plan"}.get(rank, f"{capitalised(ordinal(rank))} paid plan")


def _quote(lines: Sequence[TextLine], card: Card, first: TextLine, last: TextLine) -> str:
    """From the plan's name to the value when that is short. Else the value alone."""
    start = max(min((card.name or card.lines[0]).number, first.number), first.number - 30)
    for begin in (start, first.number - 6 if len(first.text) < 12 else first.number, first.number):
        quote = text_of(lines[max(begin, 0) : last.number + 1])
        if len(quote) <= _QUOTE_LENGTH:
            break
    return quote


def _from_offers(tree: HtmlElement, lines: Sequence[TextLine]) -> PagePlans:
    plans: dict[str, Plan] = {}
    quotes: dict[str, dict[str, str]] = {}
    for plan, offer in find_offers(tree):
        known = plans.setdefault(plan.name, plan)
        if plan.prices[0] not in known.prices:
            known.prices.extend(plan.prices)
        quotes.setdefault(plan.name, {})[str(plan.price)] = offer
    paid = any(price.amount for plan in plans.values() for price in plan.prices)
    text = "\n".join([text_of(lines), *(offer for offers in quotes.values() for offer in offers.values())])
    offered = PriceList(plans=list(plans.values())[:MAX_PLANS] if paid else [])
    return PagePlans(text=text.strip(), prices=offered, quotes=quotes, titles=[])


def _extras(lines: Sequence[TextLine]) -> set[int]:
    """The numbers of the lines under a title such as "Add-ons" or "Questions". Their prices are no plan's."""
    numbers: set[int] = set()
    title, scope, prices = None, None, 0
    for line in lines:
        if title and ((line.heading or 7) <= (title.heading or 7) or scope not in line.path):
            title = None
        if (line.heading or 1) > 1 and not lexicon.words("plans_heading").search(line.text):
            later = prices > 1 and lexicon.words("late_extras_heading").search(line.text)
            if later or lexicon.words("extras_heading").search(line.text):
                sections = [element for element in line.path if element.tag == "section"]
                title, scope = line, (sections[-1] if sections else line.path[-4:][0])
        if title:
            numbers.add(line.number)
        prices += phrases.is_price(line.text)
    return numbers


def _is_stray(card: Card, cards: Sequence[Card]) -> bool:
    """Beside a row of plans: a lone box that is built differently, and is not called what plans are."""
    if card.name is None or lexicon.words("usual_plan_name").search(card.name.text):
        return False
    names = [other.name for other in cards if other.name and other is not card]
    if any(name.shape == card.name.shape or name.text == card.name.text for name in names):
        return False
    alike = ([name.path for name in names if name.shape == each] for each in {name.shape for name in names})
    rows = [reduce(shared, paths)[-1] for paths in alike if len(paths) > 1]
    return bool(rows) and not any(row in card.name.path for row in rows)
