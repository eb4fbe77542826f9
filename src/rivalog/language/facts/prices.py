"""A pricing page's plans and limits as facts."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence

from rivalog.domain.documents import Document
from rivalog.domain.facts import Fact, FactKind
from rivalog.domain.passages import QUOTE_LENGTH
from rivalog.domain.price_changes import history
from rivalog.domain.pricing import Allowance, Plan, PriceList, gist, plan_key
from rivalog.domain.watchlist import Observation


def price_facts(visits: Sequence[Observation], copies: Sequence[Document]) -> list[Fact]:
    """Only a visit that showed a change counts: not one in another currency or at a slider's other end."""
    changed = {visits[0].day, *(day for day, _ in history(visits))}
    ended: list[Fact] = []
    held: dict[str, Fact] = {}
    for visit in (visit for visit in visits if visit.day in changed):
        nearest = sorted(copies, key=lambda copy: abs((copy.published or dt.date.min) - visit.day))
        plans = PriceList.model_validate(visit.data).plans
        shown = {fact.value: fact for plan in plans for fact in _offered(plan, plans, visit.day, nearest)}
        ended += [held[key].model_copy(update={"until": visit.day}) for key in held if key not in shown]
        held = {value: held.get(value, fact) for value, fact in shown.items()}
    return [*ended, *held.values()]


def _offered(plan: Plan, plans: list[Plan], day: dt.date, copies: Sequence[Document]) -> Iterator[Fact]:
    """What no kept copy can be seen to say is left out."""
    for limit in (None, *plan.allowances):
        quotes = ((copy, _quote(copy.text.splitlines(), plan, plans, limit)) for copy in copies)
        if passage := next((copy.passage(quote) for copy, quote in quotes if quote), None):
            yield Fact(
                kind=FactKind.LIMIT if limit else FactKind.PLAN,
                value=f"{plan.name}: {limit or plan.terms}",
                subject=f"{plan.name}: {limit.unit}" if limit else plan.name,
                since=day,
                passages=[passage],
            )


def _quote(lines: list[str], plan: Plan, plans: list[Plan], limit: Allowance | None) -> str:
    """From the top of the plan's card to the line that says it, or else the row of a table."""
    if limit:
        figure = "unlimited" if limit.amount is None else _figure(limit.amount)
    elif plan.price:
        figure = _figure(plan.price.amount) + ("" if plan.price.amount else r"|\bfree\b")
    else:
        figure = "contact|custom|talk|sales|quote|touch"
    titles = {plan_key(each.name) for each in plans}
    owner, top, rows = "", 0, []
    for n, line in enumerate(lines):
        if plan_key(line) in titles:
            owner, top = plan_key(line), n
        is_about_it = not limit or limit.key <= gist(line)
        if is_about_it and re.search(figure, line, re.IGNORECASE):
            if not plan.named or (owner == plan_key(plan.name) and n > top):
                card = "\n".join(lines[top if plan.named else n : n + 1])
                return card if len(card) <= QUOTE_LENGTH else line[:QUOTE_LENGTH]
            if not limit and plan.name in line:
                rows.append(line)
        elif is_about_it and limit:
            rows.append("\n".join(lines[n : n + 1 + len(plans)]))
    said = (row for row in rows if len(row) <= QUOTE_LENGTH and re.search(figure, row, re.IGNORECASE))
    # A table of prices has every name first, and then every price.
    last = (line for line in lines if not limit and re.search(figure, line, re.IGNORECASE))
    return next(said, "") or next(last, "")[:QUOTE_LENGTH]


def _figure(amount: float) -> str:
    """However the page groups or shortens it."""
    whole, _, cents = f"{amount:,.6f}".rstrip("0").partition(".")
    forms = [whole.replace(",", "[,. ]?") + (f"[.,]{cents}0?" if cents else "")]
    scales = {"k": 1e3, "m": 1e6, "b": 1e9}
    forms += [f"{amount / size:g} ?{letter}" for letter, size in scales.items() if amount >= size]
    return rf"(?<![\d.,])(?:{'|'.join(forms)})(?!,?\d)"
