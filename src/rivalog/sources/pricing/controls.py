"""What decides which prices a visitor sees: billing toggles and notes, tabs, sliders and style sheets."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from lxml.html import HtmlElement

from rivalog.domain.base import one_line
from rivalog.domain.pricing import UNSTATED_POSITION, Billing
from rivalog.lexicon import regex
from rivalog.sources.html.lines import TextLine, is_hidden, marks, shared
from rivalog.sources.pricing import phrases
from rivalog.sources.pricing.phrases import sums

_MONTHLY = regex(r"\b(?:monthly|monatlich|mensuel|mensual|1 month\b)", re.I)
_ANNUAL = regex(r"\b(?:annual|yearly|jährlich|annuel|anual|1 year\b|12 months)", re.I)
_OPTION = regex(rf"\W*(?:(?:bill(?:ed)?|pay|paid) )?(?:{_MONTHLY.pattern}|{_ANNUAL.pattern})", re.I)
_CHOSEN = regex(r"(?:^|[ _-])(?:active|selected|checked|current)(?: |$)")
_STATES = ("aria-selected", "aria-pressed", "aria-checked", "data-state", "data-active", "data-selected")
_MONTHS_FREE = {"1": 1, "one": 1, "2": 2, "two": 2, "3": 3, "three": 3}
_DISCOUNT = regex(rf"\b([1-5]?\d) ?%|\b({'|'.join(_MONTHS_FREE)}) (?:months? free|free months?)", re.I)
_NOTE = regex(r"\W*(?:all )?(?:prices|plans|pricing)\b|\W*(?:(?:when |if )?billed|showing)\b|[*†]", re.I)
_BY_SEAT = regex(r"\bper[- ](user|seat) (?:pric|bill)|\b(?:priced|billed) per (user|seat)", re.I)
_DENIAL = regex(r"\b(?:no|not|never|without|unlike|forget|stop)\b|n['’]t\b|\?", re.I)
_DOLLARS = {
    "USD": r"U\.?S\.? ?(?:dollars|\$)|USD", "CAD": r"canadian|CAD|CA?\$", "AUD": r"australian|AUD|AU?\$",
    "NZD": r"new zealand|NZD|NZ\$", "SGD": "singapore|SGD", "HKD": r"hong kong|HKD", "MXN": "mexican|MXN",
}  # fmt: skip
# A sentence about the prices shown, unlike an answer on how some customers may pay.
_NAMES_CURRENCY = regex(
    r"(?:^|[.·|*†©] ?)\W*(?:(?:all |showing |our )?(?:prices?|pricing|amounts|fees|plans)(?: (?!can|may"
    r"|for)\w+){0,4}"
    r" in|(?:billed|shown|displayed|priced|charged) in|currency:?) (?:the )?([^.]{0,3}\.?[^.]{2,20})",
    re.I,
)
_BILLING_DATA = regex("data-.*(?:bill|period|interval|cycle)")
_CONTROLS = {"a", "button", "label", "option"}

_RULE = regex(r"([^{}]{1,300})\{[^{}]{0,300}line-through")
_ONE_CLASS = regex(r"\w*\.([\w-]+)")
_PANEL = regex(r"tab[-_]*(?:pane|content|body)|(?:^| )panel(?: |$)")
_TABS = (
    "//*[@role='tab'] | //*[self::button or self::a or self::li[not(a)] or self::label]"
    "[contains(@class, 'tab') or contains(../@class, 'tab') or @data-tab]"
)
_PANELS = "../*[@role='tabpanel' or contains(@class, 'tab') or contains(@class, 'panel')]"
_POINTERS = (
    "(//button | //*[@role='tab'] | //a[$panel] | //li[$panel] | //label[$panel])"
    "[@*[name() != 'id'][. = $name or substring-after(., '#') = $name]]"
)
_SLIDERS = "//input[@type='range' or @type='number'] | //*[@role='slider'] | //select"


class BillingTerms(NamedTuple):
    """What a page says, away from any one price, about how its prices are billed."""

    toggle: bool = False
    """The visitor can choose between paying monthly and annually."""
    billed: Billing | None = "monthly"
    """What a bare price for a month means. None: the page offers both and does not say."""
    per: str = ""
    discount: float | None = None
    dollars: str = "USD"
    """What a bare "$" stands for."""


def page_terms(tree: HtmlElement, lines: Sequence[TextLine]) -> BillingTerms:
    """From the lines outside every card."""
    short = [line for line in lines if len(line.text) < 140]
    notes = [line.text for line in short if _NOTE.match(line.text)]
    slogans = (_BY_SEAT.search(line.text) for line in short if not _DENIAL.search(line.text))
    units = [*map(phrases.unit, notes), *((found[1] or found[2]).lower() for found in slogans if found)]
    terms = BillingTerms(
        per=next((unit for unit in units if unit in ("user", "seat")), ""),
        dollars=_dollars(tree),
        discount=_discount(short),
    )
    options = list(filter(_is_option, short))
    for index, first in enumerate(options):
        near = [line for line in options[index : index + 2] if line.number - first.number <= 3]
        words = " ".join(line.text for line in near)
        if _MONTHLY.search(words) and _ANNUAL.search(words):
            return terms._replace(toggle=True, billed=_position(near))
    for line in options:  # one switch, labelled "Pay annually"
        if _ANNUAL.search(line.text) and (on := _switch(line.path[-2:][0])) is not None:
            return terms._replace(toggle=True, billed="annually" if on else "monthly")
    stated = (phrases.billing(note) for note in notes if not (_MONTHLY.search(note) and _ANNUAL.search(note)))
    return terms._replace(billed=next(filter(None, stated), None if terms.discount else "monthly"))


def _dollars(tree: HtmlElement) -> str:
    """Said anywhere, as it often is in the footer; or chosen in a menu."""
    blocks = tree.xpath(
        "//body//*[not(self::script or self::style)][text()[contains(., ' in') or contains(., 'urrency')]]"
    )
    texts = (" ".join(block.text_content()[:600].split()) for block in blocks)
    said = [found[1] for text in texts for found in _NAMES_CURRENCY.finditer(text)]
    said += [text for text in tree.xpath("//option[@selected]/text()") if re.search(r"[A-Z]{3}|\$", text)]
    named = (code for text in said for code in _DOLLARS if re.match(rf"\W*(?:{_DOLLARS[code]})", text, re.I))
    return next(named, "USD")


def _is_option(line: TextLine) -> bool:
    """ "12 months" is a way to pay only on a control. Elsewhere it is more likely how long data is kept."""
    if not _OPTION.match(line.text):
        return False
    return line.text[0] != "1" or any(part.tag in _CONTROLS for part in (*line.path, *line.path[-1]))


def _discount(lines: Sequence[TextLine]) -> float | None:
    for index, line in enumerate(lines):
        stated = _DISCOUNT.search(line.text)
        if stated and any(_ANNUAL.search(near.text) for near in lines[max(0, index - 1) : index + 1]):
            return int(stated[1]) / 100 if stated[1] else _MONTHS_FREE[stated[2].lower()] / 12
    return None


def marked_billing(line: TextLine) -> Billing | None:
    """What the markup around a price calls it."""
    for element in reversed(line.path[-8:]):
        data = (value[:20].lower() for name, value in element.items() if _BILLING_DATA.match(name))
        names = " ".join([marks(element), *data])
        annual, monthly = re.search("annual|year", names), re.search("month", names)
        if bool(annual) != bool(monthly):
            return "annually" if annual else "monthly"
    return None


def _position(options: Sequence[TextLine]) -> Billing | None:
    common = shared(options[0].path, options[-1].path)
    control = common[-1]
    parts = list(control.iterdescendants())
    if len(control.text_content()) > 2000:
        parts = [element for line in options for element in line.path[len(common) :]]
    for element in (part for part in parts if _is_on(part) and not _is_switch(part)):
        labels = element.xpath("ancestor::label | //label[@for=$id]", id=element.get("id", ""))
        label = labels[0] if labels else element.getnext()
        words = element.text_content() or f"{element.get('value', '')} {element.tail or ''}"
        if not (_ANNUAL.search(words) or _MONTHLY.search(words)) and label is not None:
            words = label.text_content()
        if bool(_ANNUAL.search(words)) != bool(_MONTHLY.search(words)):
            return "annually" if _ANNUAL.search(words) else "monthly"
    if (on := _switch(control)) is None:
        return None
    # A switch that is on points to its second label.
    return "annually" if on == bool(_MONTHLY.search(options[0].text[:15])) else "monthly"


def _is_switch(element: HtmlElement) -> bool:
    return element.get("type") == "checkbox" or element.get("role") == "switch"


def _switch(control: HtmlElement) -> bool | None:
    return next((_is_on(element) for element in control.iter("*") if _is_switch(element)), None)


def _is_on(element: HtmlElement) -> bool:
    stated = any(element.get(name) in ("true", "active", "checked", "on") for name in _STATES)
    ticked = "checked" in element.attrib or "selected" in element.attrib
    return stated or ticked or bool(_CHOSEN.search(element.get("class", "").lower()))


def apply_styles(tree: HtmlElement) -> None:
    """Marks what the page's own style sheet strikes through, and drops a hidden price beside a shown one."""
    sheets = " ".join(sheet for sheet in tree.xpath("//style/text()") if "line-through" in sheet)
    selectors = ",".join(_RULE.findall(sheets))
    struck = {found[1] for each in selectors.split(",") if (found := _ONE_CLASS.fullmatch(each.strip()))}
    for element in tree.iterfind(".//*[@class]") if struck else ():
        if not struck.isdisjoint(element.get("class", "").split()):
            element.set("style", "text-decoration: line-through")
    # Where there are two ways to pay, the hidden price is the other one.
    if not re.search("annual|year|jähr|annuel|anual", tree.text_content(), re.IGNORECASE):
        for span in [span for span in tree.iter("span") if is_hidden(span) and sums(span.text_content())]:
            others = span.xpath("../text() | ../*[not(. = $own)]//text()", own=span.text_content())
            if sums(one_line("".join(others))):
                span.drop_tree()


def slider_position(tree: HtmlElement) -> str:
    """Where the controls for a quantity stand as the page opens. Empty when it has none."""
    positions = []
    for control in tree.xpath(_SLIDERS)[:20]:
        if control.tag != "select":
            positions.append(control.get("value") or control.get("aria-valuenow") or UNSTATED_POSITION)
        elif chosen := control.xpath(".//option[@selected]") or control.xpath("(.//option)[1]"):
            text = one_line(chosen[0].text_content())
            if re.search(r"\d", text) and not (sums(text) or re.search(r"%|\d (?:month|year)", text)):
                positions.append(text)
    return ", ".join(positions)[:200]


def tab_of(line: TextLine) -> str:
    """The label of the tab that shows the line, unless it is a way to pay."""
    for panel in reversed(line.path[2:]):
        label = one_line(_tab_label(panel))
        if 0 < len(label) < 40 and not (phrases.period(label) or re.search(r"[$€£]|USD|EUR|month", label)):
            return label
    return ""


def _is_panel(element: HtmlElement) -> bool:
    return element.get("role") == "tabpanel" or bool(_PANEL.search(marks(element)))


def _tab_label(panel: HtmlElement) -> str:
    names = [value for name, value in panel.items() if name == "id" or re.match("data-.*(?:tab|panel)", name)]
    for name in filter(None, names):
        if pointers := panel.xpath(_POINTERS, name=name, panel=_is_panel(panel)):
            return str(pointers[0].text_content())
    if not _is_panel(panel):
        return ""
    labelled_by = panel.xpath("string(//*[@id=$id])", id=panel.get("aria-labelledby", "-"))
    if label := labelled_by or panel.get("aria-label"):
        return str(label)
    panels, tabs = list(filter(_is_panel, panel.xpath(_PANELS))), panel.xpath(_TABS)
    in_step = panel in panels and len(tabs) == len(panels) > 1
    return str(tabs[panels.index(panel)].text_content()) if in_step else ""
