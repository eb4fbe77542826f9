"""What decides which prices a visitor sees: tabs, sliders and style sheets."""

import re

from lxml.html import HtmlElement

from rivalog.domain.base import one_line
from rivalog.domain.pricing import UNSTATED_POSITION
from rivalog.sources.pricing import phrases
from rivalog.sources.pricing.lines import TextLine, is_hidden, marks

_RULE = re.compile(r"([^{}]{1,300})\{[^{}]{0,300}line-through")
_ONE_CLASS = re.compile(r"\w*\.([\w-]+)")
_PANEL = re.compile(r"tab[-_]*(?:pane|content|body)|(?:^| )panel(?: |$)")
_TABS = (
    "//*[@role='tab'] | //*[self::button or self::a or self::li[not(a)] or self::label]"
    "[contains(@class, 'tab') or contains(../@class, 'tab') or @data-tab]"
)
_SLIDERS = "//input[@type='range' or @type='number'] | //*[@role='slider'] | //select"


def apply_styles(tree: HtmlElement) -> None:
    """Marks what the page's own style sheet strikes through, and drops a hidden price beside a shown one."""
    selectors = ",".join(
        _RULE.findall(" ".join(s for s in tree.xpath("//style/text()") if "line-through" in s))
    )
    struck = {found[1] for each in selectors.split(",") if (found := _ONE_CLASS.fullmatch(each.strip()))}
    for element in tree.iterfind(".//*[@class]") if struck else ():
        if not struck.isdisjoint(element.get("class", "").split()):
            element.set("style", "text-decoration: line-through")
    # Where there are two ways to pay, the hidden price is the other one.
    if not re.search("annual|year|jähr|annuel|anual", tree.text_content(), re.IGNORECASE):
        for span in [
            each for each in tree.iter("span") if is_hidden(each) and phrases.sums(each.text_content())
        ]:
            others = span.xpath("../text() | ../*[not(. = $own)]//text()", own=span.text_content())
            if phrases.sums(one_line("".join(others))):
                span.drop_tree()


def slider_position(tree: HtmlElement) -> str:
    """Where the controls for a quantity stand as the page opens. Empty when it has none."""
    positions = []
    for control in tree.xpath(_SLIDERS)[:20]:
        if control.tag != "select":
            positions.append(control.get("value") or control.get("aria-valuenow") or UNSTATED_POSITION)
        elif chosen := control.xpath(".//option[@selected]") or control.xpath("(.//option)[1]"):
            text = one_line(chosen[0].text_content())
            if (
                re.search(r"\d", text)
                and not phrases.sums(text)
                and not re.search(r"%|\d (?:month|year)", text)
            ):
                positions.append(text)
    return ", ".join(positions)[:200]


def tab_of(line: TextLine) -> str:
    """The label of the tab that shows the line, unless it is a way to pay."""
    for panel in reversed(line.path[2:]):
        label = one_line(_label(panel))
        if (
            label
            and len(label) < 40
            and not (phrases.period(label) or re.search(r"[$€£]|USD|EUR|month", label))
        ):
            return label
    return ""


def _label(panel: HtmlElement) -> str:
    is_panel = panel.get("role") == "tabpanel" or _PANEL.search(marks(panel))
    names = [value for name, value in panel.items() if name == "id" or re.match("data-.*(?:tab|panel)", name)]
    for name in filter(None, names):
        pointers = panel.xpath(
            "(//button | //*[@role='tab'] | //a[$panel] | //li[$panel] | //label[$panel])"
            "[@*[name() != 'id'][. = $name or substring-after(., '#') = $name]]",
            name=name,
            panel=bool(is_panel),
        )
        if pointers:
            return str(pointers[0].text_content())
    if not is_panel:
        return ""
    if label := panel.xpath("string(//*[@id=$id])", id=panel.get("aria-labelledby", "-")) or panel.get(
        "aria-label"
    ):
        return str(label)
    panels = panel.xpath("../*[@role='tabpanel' or contains(@class, 'tab') or contains(@class, 'panel')]")
    panels = [each for each in panels if each.get("role") == "tabpanel" or _PANEL.search(marks(each))]
    tabs = panel.xpath(_TABS)
    return (
        str(tabs[panels.index(panel)].text_content())
        if panel in panels and len(tabs) == len(panels) > 1
        else ""
    )
