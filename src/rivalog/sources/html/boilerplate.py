"""Cuts an article out of what the site and its visitors put around it and between its paragraphs.

trafilatura alone kept a related story or a comment on 27 of our 68 test pages, so it gets only what is left.
"""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from lxml.html import HtmlElement

from rivalog import lexicon
from rivalog.sources.html.dates import without_day
from rivalog.sources.html.text import HEADINGS, drop, line, main_part, names_of, words

_BOXES = ("div", "section", "aside", "ul", "ol", "footer", "form", "article", "p", "figure", "table")
_BOX_NAME = re.compile(
    r"\b(?:comments?|commentlist|disqus|giscus|utterances|reviews|post nav\w*|pagination|discussion|replies"
    r"|respond|responses|webmentions?|pingbacks?|related|relatedposts|yarpp|recommend(?:ed|ations?)|recirc\w*"
    r"|more (?:on|from|stories|posts|articles)|(?:read|up) next|read more"
    r"|(?:popular|recent|latest|next|prev|previous|other) (?:posts?|stories|articles?)"
    r"|most (?:read|popular)|trending|sidebar|newsletter|subscribe|promo|cta|advert\w*|sponsored|outbrain"
    r"|taboola|sharedaddy|author (?:bio|box|card)|ticker|announcement bar|kg (?:bookmark|signup) card)\b"
)
_PARAGRAPH = 80
_TEASER = 500
_MOST_UNDER_A_LABEL = 500
_INTRODUCTION = 200


def article_part(tree: HtmlElement, heading: HtmlElement | None) -> HtmlElement:
    """The element that holds the article, less its named and labelled boxes. Teasers are still in it."""
    main = main_part(tree)
    above = [] if heading is None else list(heading.iterancestors())
    part = main if heading is None or main in above else tree
    # Some sites close <article> after the title, and set the text below it.
    own = (each for each in above if each.tag == "article" and _text_length(each))
    part = next(own, part)
    remove_boxes(part, heading)
    others = [each for each in part.iterdescendants("article") if each not in above]
    if part.tag != "article" and others and not _teaser_link(body := max(others, key=_text_length)):
        follows_the_text = heading is not None and _is_signed(body) and heading.xpath("../p")
        if 2 * _text_length(body) > _text_length(part) and not follows_the_text:
            others = [each for each in others if each is not body and body not in each.iterancestors()]
    drop(each for each in others if not _teaser_link(each) and (part.tag != "article" or _is_signed(each)))
    return part


def remove_boxes(part: HtmlElement, heading: HtmlElement | None = None) -> None:
    paragraphs = part.findall(".//p") if heading is None else heading.xpath("following::p")
    lead = next((p for p in paragraphs if len(line(p)) >= _PARAGRAPH), next(iter(paragraphs), None))
    kept = _never_removed(part, heading)
    # A wrapper of the text itself may be called "has-sidebar".
    half = _text_length(part) / 2
    wrappers = () if lead is None else (lead, *lead.iterancestors())
    kept.update(each for each in wrappers if _text_length(each) > half and not _holds_comments(each))
    drop(box for box in part.iter(*_BOXES) if box not in kept and _is_named_box(box))
    labels = part.xpath(".//*[self::p or self::div or self::span or self::strong][string-length() < 300]")
    for label in (*part.iter(*HEADINGS), *labels):
        if label not in kept and label.getparent() is not None:
            drop(each for each in list(_labelled(label, part)) if each not in kept)


def remove_comments(tree: HtmlElement) -> None:
    """For a page that is no article, and whose other boxes may be what it is read for."""
    boxes = tree.xpath("//*[contains(@id, 'omment') or contains(@class, 'omment')][not(.//h1)]")
    drop(box for box in boxes if box.tag in _BOXES and _holds_comments(box) and _is_named_box(box))


def is_list(part: HtmlElement, heading: HtmlElement | None) -> bool:
    """Whether titles that lead to other pages follow with hardly a word before them."""
    titles = [each for each in part.iter(*HEADINGS, "li") if each is not heading and _is_link(each)]
    if len(titles) < 2:
        return False
    before = sum(len(line(p)) for p in titles[0].xpath("preceding::p") if part in p.iterancestors())
    plain = [each for each in part.iter(*HEADINGS[1:]) if each is not heading and not _is_link(each)]
    is_headed = titles[0].tag != "li" and len(plain) < len(titles)
    return before < _INTRODUCTION and (is_headed or not (before or _text_length(part)))


def is_changelog(part: HtmlElement, title: str) -> bool:
    """Its entries have days of their own, which the page's must not stand in for."""
    is_named = re.fullmatch(
        r"(?:\w+ )?(?:change ?log|release notes|releases|updates|what.s new)", title, re.I
    )
    return bool(is_named) and sum(bool(without_day(line(each))) for each in part.iter(*HEADINGS)) > 1


def remove_teasers(part: HtmlElement, heading: HtmlElement | None) -> None:
    """Cards and lists of links that stand for other pages."""
    kept = _never_removed(part, heading)
    boxes = part.xpath(".//article | .//div | .//section | .//a[.//h2 or .//h3 or .//h4 or .//p]")
    drop(box for box in boxes if box not in kept and _is_card(box))
    # A paragraph that is all one link is a headline, unless it opens the text.
    drop(each for each in part.findall(".//p")[1:] if _lists_headlines(each, [each]))
    lists = (each for each in part.iter("ul", "ol") if each not in kept and len(each))
    drop(each for each in lists if _lists_headlines(each, list(each)))


def remove_above(heading: HtmlElement) -> None:
    """Banners and breadcrumbs. An article starts at its title."""
    for element in (heading, *heading.iterancestors()):
        drop(each for each in element.itersiblings(preceding=True) if each.tag != "head")
        if (parent := element.getparent()) is not None:
            parent.text = None


def remove_side_notes(part: HtmlElement, heading: HtmlElement | None) -> None:
    """What may hold the article's day, but none of its text."""
    half = _text_length(part) / 2
    kept = _never_removed(part, heading)
    boxes = (box for box in part.iter(*_BOXES) if box not in kept and _is_side_note(box))
    drop(box for box in boxes if box.tag in ("aside", "footer") or _text_length(box) <= half)


def _is_side_note(box: HtmlElement) -> bool:
    names = _names(box)
    if box.tag == "aside" or box.get("role") == "complementary":
        is_callout = (box.text or "").strip() or re.search(r"note|tip|warning|callout|admonition", names)
        return not is_callout
    return box.tag == "footer" or bool(re.search(r"\b(?:authors?|bio|banner)\b", names))


def _never_removed(part: HtmlElement, heading: HtmlElement | None) -> set[HtmlElement]:
    return {part} if heading is None else {part, heading, *heading.iterancestors()}


def _text_length(element: HtmlElement) -> int:
    return sum(len(paragraph.text_content()) for paragraph in element.iter("p"))


def _names(element: HtmlElement) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", names_of(element))
    return " ".join(re.findall(r"[a-z]+", spaced.lower()))


def _holds_comments(element: HtmlElement) -> bool:
    return bool(re.match(r"comments?\b", _names(element)))


def _is_named_box(box: HtmlElement) -> bool:
    if box.tag == "aside" and box.find(".//a") is not None:
        return True
    # A section of the text takes its id from its title, which may be "Comments on boards".
    is_anchor = not box.get("class") and box.xpath("*[1][self::h2 or self::h3]") and box.find("p") is not None
    if is_anchor and box.xpath("../p | ../section/p[../@id != $id]", id=box.get("id", "")):
        return False
    return bool(_BOX_NAME.search(_names(box)) or box.get("itemtype", "").endswith(("Comment", "Review")))


def _labelled(label: HtmlElement, part: HtmlElement) -> Iterator[HtmlElement]:
    """A label such as "Related stories" or "3 comments", and what it heads."""
    text, is_heading = line(label), label.tag in HEADINGS
    opening, colon, rest = text.partition(":")
    other_stories, comments = lexicon.words("other_stories"), lexicon.words("comments_heading")
    if colon and rest and label.tag == "p" and other_stories.fullmatch(" ".join(words(opening))):
        yield from [label] if label.find(".//a") is not None else []
        return
    is_visitors = is_heading and (comments.fullmatch(text) or _opens_comments(label, text))
    if not (is_visitors or other_stories.fullmatch(" ".join(words(text)))) or _is_link(label):
        return
    for parent in label.iterancestors():
        if parent is part or len(parent) > 3 or line(parent) != text:
            break
        label = parent
    rank = str(label.tag) if label.tag in HEADINGS else "h6"
    # Among the paragraphs, the article goes on after the links.
    is_inline = not is_visitors and (label.getprevious() is not None or label.getparent() is part)

    def belongs(each: HtmlElement) -> bool:
        if each.tag in HEADINGS:
            return str(each.tag) > rank
        return not (is_inline and each.tag == "p") or _is_link(each)

    under = list(takewhile(belongs, islice(label.itersiblings(), _MOST_UNDER_A_LABEL)))
    is_certain = text.lower().endswith(("posts", "stories", "articles", "headlines"))
    # "Next" or "Further reading" may also head the article's own words.
    linked = sum(len(line(link)) for each in under for link in each.iter("a"))
    if is_visitors or is_certain or 4 * linked > sum(len(line(each)) for each in under):
        yield from (label, *under)


def _opens_comments(label: HtmlElement, text: str) -> bool:
    """ "Comments" may also be a feature, under one of several such titles."""
    peers = list(label.itersiblings(str(label.tag), preceding=True))
    is_last = next(label.itersiblings(str(label.tag)), None) is None
    is_text = (after := label.getnext()) is not None and after.tag in ("p", "ul") and peers
    return text.lower() in ("comments", "discussion", "responses", "replies") and is_last and not is_text


def _is_link(element: HtmlElement) -> bool:
    """It says nothing but a link to another page, and perhaps a day."""
    links = element.xpath("(ancestor::a | descendant-or-self::a)[@href][not(contains(@href, '#'))]")
    if not links or not (text := line(element)):
        return False
    longest = max(map(line, links), key=len)
    rest = "" if text in longest else text.replace(longest, "")
    return not words(" ".join(without_day(rest.strip(" -–—·|")) or [rest]))


def _teaser_link(box: HtmlElement) -> bool:
    title = next(box.iter(*HEADINGS), None)
    return _is_link(box) if title is None else _is_link(title)


def _is_signed(box: HtmlElement) -> bool:
    """Within an article, another with a day or a footer of its own is a comment."""
    return bool(box.xpath(".//time | .//footer | .//cite"))


def _is_card(box: HtmlElement) -> bool:
    if len(box.text_content()) > 4 * _TEASER or len(text := line(box)) > _TEASER or not text:
        return False
    if box.tag == "article":
        return _teaser_link(box)
    titles = list(box.iter(*HEADINGS))
    if not titles:  # a link and a day, but not a byline whose day or author is a link
        links = map(line, box.iter("a"))
        return _is_link(box) and any(len(words(link)) > 3 and not without_day(link) for link in links)
    return all(map(_is_link, titles)) and len(box.findall(".//p")) <= 2 * len(titles)


def _lists_headlines(links: HtmlElement, items: list[HtmlElement]) -> bool:
    """Unless the text leads up to them ("This release adds:"), or they lead to the manual or the code."""
    before = links.getprevious()
    is_introduced = before is not None and before.tag == "p" and line(before).endswith(":")
    if is_introduced or not all(map(_is_link, items)):
        return False
    are_references = all(re.search(r"\bdocs?\b|github\.com", link) for link in links.xpath(".//a/@href"))
    return len(words(line(links))) > 3 * len(items) and not are_references
