"""What an 8-K announces under its open items, as prose for the extractor."""

import re
from urllib.parse import urljoin

from rivalog.domain.documents import Document
from rivalog.sources.edgar import api
from rivalog.sources.edgar.eight_k import OPEN_ITEMS, stated
from rivalog.sources.edgar.items import Item
from rivalog.sources.fetch import Fetcher, Page
from rivalog.sources.html.text import html_paragraphs

_EXHIBIT_99 = re.compile(r"^\s*99\b|ex(?:hibit)?[-_ ]?99", re.IGNORECASE)
_LETTERHEAD = re.compile(r"^(?:ex-?99|exhibit|for immediate|\d+ )|contact|@|\d{3}.\d{4}\b", re.IGNORECASE)


def announcement(fetcher: Fetcher, page: Page, report: Document, items: dict[str, Item]) -> Document | None:
    """The attached press release, or else the item's own words."""
    prose = [item for number in sorted(OPEN_ITEMS) if (item := stated(items.get(number)))]
    if not prose:
        return None
    url, lines = report.url, prose[-1].sentences
    if exhibit := _exhibit(page):
        release = html_paragraphs(api.get(fetcher, exhibit).text)
        headlines = (
            at for at, line in enumerate(release) if line.count(" ") >= 3 and not _LETTERHEAD.search(line)
        )
        if (start := next(headlines, None)) is not None:
            url, lines = exhibit, release[start:]
    return Document(
        title=lines[0][:1_000],
        text="\n\n".join(lines[1:])[:20_000],
        url=url,
        published=report.published,
        publisher=report.publisher,
    )


def _exhibit(page: Page) -> str | None:
    folder = urljoin(page.url, ".")
    for link in page.html().iterfind(".//a[@href]"):
        address = link.get("href", "")
        if address.startswith(folder) and address.endswith((".htm", ".html")) and address != page.url:
            row = next(link.iterancestors("tr"), link).text_content()
            if _EXHIBIT_99.search(f"{row} {address.removeprefix(folder)}"):
                return address
    return None
