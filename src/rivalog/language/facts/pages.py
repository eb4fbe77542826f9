"""What a site's home, about, customers and security pages say, and from which day to which."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, zip_longest

from rivalog.domain.base import Day, Model
from rivalog.domain.documents import Document
from rivalog.domain.facts import Fact
from rivalog.domain.facts import FactKind as Kind
from rivalog.domain.passages import QUOTE_LENGTH
from rivalog.domain.wording import capitalised
from rivalog.language.facts import sentences
from rivalog.language.facts.sentences import NAME, PERSON, POSTS, StatedFact, is_name
from rivalog.language.text.outline import Block, Shape, outline
from rivalog.language.text.sentences import split_sentences
from rivalog.lexicon import pattern, words

IMAGE = "Image: "
"""Opens a line that holds a picture's alternative text."""
_LISTS = {
    "customers_follow": Kind.CUSTOMER,
    "partners_follow": Kind.PARTNER,
    "integrations_follow": Kind.INTEGRATION,
    "investors_follow": Kind.FUNDING,
}
_PAGE_OF = {
    Kind.CUSTOMER: "customers",
    Kind.INTEGRATION: "integrations",
    Kind.CERTIFICATION: "security",
    Kind.LEADER: "about",
}
_CARD = re.compile(rf"(?P<who>{PERSON}(?: [A-Z][a-z]+)?)(?:\n|,| [-–—|]|:)? ?(?P<post>{POSTS})")
_RAISED = pattern(
    r"(?:§|we)(?: has| have|['’]ve)? raised (?P<sum>(?:over |more than )?[$€£][\d.]+(?:[MB]| [mb]illion))"
)
_OF_A_SUPPLIER = re.compile(r"(?i)provider|data cent|processor|hosted|\bAWS\b")
_A_POST_FOLLOWS = rf"\W{{1,4}}(?:\w+ ){{0,2}}(?:{POSTS}|Director|Manager|Engineer|Lead)"
_FEWEST_NAMES, _MOST_NAMES, _LINES_BEFORE_NAMES = 2, 200, 2


class SitePage(Model):
    """One page on one day. Facts are read from it anew each time, so a better reader makes no false move."""

    day: Day
    part: str
    """Such as "home" or "security"."""
    document: Document
    tagline: str = ""
    summary: str = ""
    varies: frozenset[Kind] = frozenset()
    """What differed between two loads, as in a carousel or a test."""


@lru_cache(maxsize=1024)
def page_statements(page: SitePage, me: re.Pattern[str]) -> dict[tuple[Kind, str], StatedFact]:
    text = page.document.text
    blocks = outline(text)
    found = []
    for kind, line in ((Kind.TAGLINE, page.tagline), (Kind.PRODUCT, page.summary)):
        found += [StatedFact(kind, line, "", line)] if line else []
    for line in (page.tagline, page.summary):
        found += [StatedFact(*each, line) for each in sentences.audience(line)]
    for at, block in enumerate(blocks):
        if not block.text.startswith(("“", '"', ">")):
            found += (each for sentence in block.sentences for each in _in_sentence(sentence, me, page.part))
        found += _badges(blocks, at, page.part)
        found += _listed(text, blocks, at, me, page.part)
        if page.part == "about" and not _any_says(words("outsiders_follow"), block.ancestors):
            found += _card(text, blocks[at : at + 2])
    said: dict[tuple[Kind, str], StatedFact] = {}
    for each in found:
        first = said.setdefault(key := (each.kind, each.subject.casefold()), each)
        if each.kind is Kind.CERTIFICATION and each.value > first.value:  # "Type 2"
            said[key] = each
    return said


def page_facts(copies: Sequence[SitePage], me: re.Pattern[str]) -> list[Fact]:
    """A fact ends when its page has dropped it and its words are gone too."""
    ended: list[Fact] = []
    held: dict[tuple[Kind, str], Fact] = {}
    pages: dict[str, SitePage] = {}
    listed = set()
    for day, some in groupby(copies, lambda page: page.day):
        pages |= {page.part: page for page in some}
        now: dict[tuple[Kind, str], Fact] = {}
        for page in sorted(pages.values(), key=lambda page: page.part != "home"):
            for key, each in page_statements(page, me).items():
                if key not in now or (each.kind is Kind.CERTIFICATION and each.value > now[key].value):
                    now[key] = each.fact(page.document, day)
                # Elsewhere a standard may be news in a banner, which goes while the certificate stays.
                if each.kind is not Kind.CERTIFICATION or page.part == "security":
                    listed.add(key)
        varies = {kind for page in pages.values() for kind in page.varies}
        for key, fact in list(held.items()):
            if key in now:
                is_over = fact.kind not in varies and not now[key].repeats(fact)
            else:
                is_over = key in listed and fact.kind not in varies and not is_shown(fact, pages.values())
            if is_over:
                ended.append(held.pop(key).model_copy(update={"until": day}))
        held = now | held
    return [*ended, *held.values()]


def is_shown(fact: Fact, copies: Iterable[SitePage]) -> bool:
    """Whether its words stand, in whatever layout, on a page where they could mean it."""
    parts, url = ("home", _PAGE_OF.get(fact.kind)), fact.passages[0].url
    texts = [page.document.text for page in copies if page.part in parts or page.document.url == url]
    if fact.kind is not Kind.CERTIFICATION:
        spelt = r"[\W_]*".join(re.findall(r"\w+", fact.subject or fact.value))
        return any(re.search(rf"(?i)(?<![^\W_]){spelt}(?![^\W_])", text) for text in texts)
    lines = [line for text in texts for line in split_sentences(text)]
    return any(
        value.startswith(fact.value)
        for line, below in zip_longest(lines, lines[1:], fillvalue="")
        if not words("not_yet").search(line if line.endswith(".") else f"{line} {below}")
        for _, value, _ in sentences.standards(line)
    )


def _any_says(cue: re.Pattern[str], blocks: Iterable[Block]) -> bool:
    return any(cue.search(block.text) for block in blocks)


def _in_sentence(sentence: str, me: re.Pattern[str], part: str) -> Iterator[StatedFact]:
    said = me.sub("§", sentence)
    for each in sentences.statements(sentence, me, is_about_itself=False):
        if each.kind not in (Kind.PRODUCT, Kind.AUDIENCE) or part in ("home", "about"):
            yield each
    if len(sentence) <= QUOTE_LENGTH and (cue := words("our_customers").search(said)):
        names = sentences.names_after(said, cue.end())  # one alone may be "Trusted by Experts"
        yield from (StatedFact(Kind.CUSTOMER, name, name, sentence) for name in names if len(names) > 1)
    if len(sentence) <= QUOTE_LENGTH and (raised := _RAISED.search(said)):
        yield StatedFact(Kind.FUNDING, f"Raised {raised['sum']}", "raised", sentence)


def _badges(blocks: list[Block], at: int, part: str) -> Iterator[StatedFact]:
    """A line that only names standards. Off the security page, a bare name may be a link or a topic."""
    block = blocks[at]
    if len(block.text) > 120 or re.search(r"\w", words("standard", "badge").sub("", block.text)):
        return
    below = [each for each in blocks[at + 1 : at + 2] if not words("standard").match(each.text)]
    around = [*below, *block.ancestors]
    if _any_says(words("not_yet"), around) or _any_says(_OF_A_SUPPLIER, around):
        return
    is_claimed = re.search("(?i)compliant|certified|attested|audited|badge|type", block.text)
    is_a_topic = block.shape is Shape.HEADING and re.search("GDPR|CCPA|HIPAA", block.text)
    is_listed = part == "security" and not is_a_topic
    if (is_claimed or is_listed) and part not in ("customers", "integrations", "manual"):
        yield from (StatedFact(*each, block.text) for each in sentences.standards(block.text))


def _listed(text: str, blocks: list[Block], at: int, me: re.Pattern[str], part: str) -> Iterator[StatedFact]:
    """The names below a line such as "Trusted by", or all over a page that is given to them."""
    cue = blocks[at]
    is_a_line = len(cue.text) < 120 and cue.shape is not Shape.BULLET and not cue.text.startswith(IMAGE)
    said = me.sub("§", cue.text) if is_a_line else ""
    is_title = cue.level == 1 and cue.shape is Shape.HEADING
    whole = {"customers": Kind.CUSTOMER, "integrations": Kind.INTEGRATION}.get(part) if is_title else None
    if not (kind := whole or next((k for entry, k in _LISTS.items() if words(entry).search(said)), None)):
        return
    named: list[tuple[str, Block]] = []
    for n, block in enumerate(blocks[at + 1 :]):
        name, is_logo = _label(block, me, text, is_card=bool(whole)), block.text.startswith(IMAGE)
        above = (each for each in block.ancestors if each is not cue)
        if whole:
            if name and not _any_says(words("partners_follow", "investors_follow", "not_yet"), above):
                named.append((name, block))
        elif name and (not named or is_logo == named[0][1].text.startswith(IMAGE)):
            named.append((name, block))
        elif block.shape is Shape.HEADING or (n >= _LINES_BEFORE_NAMES and not (named and is_logo)):
            break
    for name, block in named[:_MOST_NAMES] if len(dict(named)) >= _FEWEST_NAMES else ():
        quote = text[cue.start : block.start + len(block.text)]
        value = f"Backed by {name}" if kind is Kind.FUNDING else name
        yield StatedFact(kind, value, name, quote if len(quote) <= QUOTE_LENGTH else block.text)


def _label(block: Block, me: re.Pattern[str], text: str, is_card: bool) -> str:
    """The company that a logo, a list item or a card's heading names."""
    label = block.text
    if is_logo := label.startswith(IMAGE):
        is_called_logo = "logo" in label.lower()
        label = re.sub(r"_|-(?=logo)|['’]s\b", " ", label.removeprefix(IMAGE))
        label = " ".join(words("logo_filler").sub("", label).split()).strip("- ")
        if is_called_logo and re.fullmatch(r"[\w.&' -]{2,30}", label) and label.count(" ") < 3:
            is_another = is_name(me.sub("§", label.title())) and not me.search(label)
            return capitalised(label) if is_another else ""
    elif block.shape is Shape.HEADING:
        if not is_card or any(each.shape in (Shape.HEADING, Shape.BULLET) for each in block.children):
            return ""
        story = re.match(rf"(?:How|Why) ({NAME}) [a-z]", label)
        label = story[1] if story else label
    elif block.shape is not Shape.BULLET and is_card:
        return ""
    if not re.fullmatch(NAME, label) or not is_name(me.sub("§", label)) or (is_logo and label.count(" ") > 2):
        return ""
    is_a_word = re.search(rf"(?<![\w./@]){re.escape(label.lower())}(?![\w.])", text)
    # A portrait beside a testimonial is followed by the person's post.
    return "" if is_a_word or re.search(re.escape(label) + _A_POST_FOLLOWS, text) else label


def _card(text: str, pair: list[Block]) -> Iterator[StatedFact]:
    """A name and a post, with no company after it."""
    for count in (1, 2):
        found = _CARD.fullmatch("\n".join(block.text for block in pair[:count]))
        if found and is_name(found["who"]) and not re.match(POSTS, found["who"]):
            quote = text[pair[0].start : pair[count - 1].start + len(pair[count - 1].text)]
            yield StatedFact(Kind.LEADER, f"{found['who']}, {found['post']}", found["who"], quote)
            return
