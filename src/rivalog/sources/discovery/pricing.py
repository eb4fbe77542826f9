"""A site's pricing page."""

import re
from collections.abc import Iterator

from rivalog.domain.watchlist import Source
from rivalog.sources.discovery.explorer import Explorer, SiteSection
from rivalog.sources.discovery.links import title_of, visible_text

_PRICING = SiteSection(
    "pricing page",
    r"(plans-(and-)?)?pricing(-(and-)?plans)?|prices|plans|preise|tarifs|precios",
    ("pricing", "plans"),
)
_PRICE = re.compile(r"[$€£¥₹] ?\d|\d ?[€$]|\b(USD|EUR|GBP|CHF) ?\d|\d ?(USD|EUR|GBP|CHF)\b")
_HEADING = re.compile(r"\b(pricing|prices|plans|preise|tarifs|precios)\b", re.IGNORECASE)


def pricing_pages(site: Explorer) -> Iterator[Source]:
    """The first page that shows a price or is headed as pricing: some draw their prices with a script."""
    for page, how in site.pages_of(_PRICING, guess=True, outside=False):
        tree = site.tree(page)
        headed = _HEADING.search(f"{title_of(tree)} {tree.xpath('string(//h1)')}")
        if site.owns(page.url) and (headed or _PRICE.search(visible_text(tree))):
            yield Source(kind="pricing", target=page.url, reason=f"the pricing page {how}")
            return
