"""What a site's standing pages say, and from which look to which."""

import datetime as dt
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, zip_longest

from rivalog.domain.base import Day, Model
from rivalog.domain.documents import Document
from rivalog.domain.facts import Fact
from rivalog.domain.facts import FactKind as Kind
from rivalog.domain.passages import QUOTE_LENGTH
from rivalog.language.facts import sentences
from rivalog.language.facts.sentences import NAME, PERSON, POSTS, Statement, is_name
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
_DECORATION = pattern(
    r"logo(?:type|mark)?(?: of| for)?|wordmark|icon|white|black|dark|light|gr[ae]y|colou?r|svg|png"
)
_CARD = re.compile(rf"(?P<who>{PERSON}(?: [A-Z][a-z]+)?)(?:\n|,| [-–—|]|:)? ?(?P<post>{POSTS})")
_RAISED = pattern(
    r"(?:§|we)(?: has| have|['’]ve)? raised (?P<sum>(?:over |more than )?[$€£][\d.]+(?:[MB]| [mb]illion))"
)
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
def page_statements(look: SitePage, me: re.Pattern[str]) -> dict[tuple[Kind, str], Statement]:
    text = look.document.text
    blocks = outline(text)
    found = [Statement(Kind.TAGLINE, look.tagline, "", look.tagline)] if look.tagline else []
    found += [Statement(Kind.PRODUCT, look.summary, "", look.summary)] if look.summary else []
    found += [
        Statement(*each, line) for line in (look.tagline, look.summary) for each in sentences.audience(line)
    ]
    for at, block in enumerate(blocks):
        if not block.text.startswith(("“", '"', ">")):
            found += (each for sentence in block.sentences for each in _in_sentence(sentence, me, look.part))
        found += _badges(blocks, at, look.part)
        found += _listed(text, blocks, at, me, look.part)
        if look.part == "about" and not any(
            words("outsiders_follow").search(each.text) for each in block.ancestors
        ):
            found += _card(text, blocks[at : at + 2])
    said: dict[tuple[Kind, str], Statement] = {}
    for each in found:
        first = said.setdefault(key := (each.kind, each.subject.casefold()), each)
        if each.kind is Kind.CERTIFICATION and each.value > first.value:  # "Type 2"
            said[key] = each
    return said


def page_facts(looks: Sequence[SitePage], me: re.Pattern[str]) -> list[Fact]:
    """A fact ends when its page has dropped it and its words are gone too."""
    ended: list[Fact] = []
    held: dict[tuple[Kind, str], Fact] = {}
    pages: dict[str, SitePage] = {}
    listed = set()
    for day, some in groupby(looks, lambda look: look.day):
        pages |= {look.part: look for look in some}
        now: dict[tuple[Kind, str], Fact] = {}
        for look in sorted(pages.values(), key=lambda look: look.part != "home"):
            for key, each in page_statements(look, me).items():
                if key not in now or (each.kind is Kind.CERTIFICATION and each.value > now[key].value):
                    now[key] = _fact(each, look, day)
                # Elsewhere a standard may be news in a banner, which goes while the certificate stays.
                if each.kind is not Kind.CERTIFICATION or look.part == "security":
                    listed.add(key)
        varies = {kind for look in pages.values() for kind in look.varies}
        for key, fact in list(held.items()):
            if key in now:
                is_over = fact.kind not in varies and not now[key].repeats(fact)
            else:
                is_over = key in listed and fact.kind not in varies and not is_shown(fact, pages.values())
            if is_over:
                ended.append(held.pop(key).model_copy(update={"until": day}))
        held = now | held
    return [*ended, *held.values()]


def is_shown(fact: Fact, looks: Iterable[SitePage]) -> bool:
    """Whether its words stand, in whatever layout, on a page where they could mean it."""
    texts = [
        look.document.text
        for look in looks
        if look.part in ("home", _PAGE_OF.get(fact.kind)) or look.document.url == fact.passages[0].url
    ]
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


def _fact(said: Statement, look: SitePage, day: dt.date) -> Fact:
    passages = [look.document.passage(said.quote)]
    return Fact(kind=said.kind, value=said.value, subject=said.subject, since=day, passages=passages)


def _in_sentence(sentence: str, me: re.Pattern[str], part: str) -> Iterator[Statement]:
    said = me.sub("§", sentence)
    for each in sentences.statements(sentence, me, is_about_itself=False):
        if each.kind not in (Kind.PRODUCT, Kind.AUDIENCE) or part in ("home", "about"):
            yield each
    if len(sentence) <= QUOTE_LENGTH and (cue := words("our_customers").search(said)):
        names = sentences.names_after(said, cue.end())  # one alone may be "Trusted by Experts"
        yield from (Statement(Kind.CUSTOMER, name, name, sentence) for name in names if len(names) > 1)
    if len(sentence) <= QUOTE_LENGTH and (raised := _RAISED.search(said)):
        yield Statement(Kind.FUNDING, f"Raised {raised['sum']}", "raised", sentence)


def _badges(blocks: list[Block], at: int, part: str) -> Iterator[Statement]:
    """A line that only names standards. Off the security page, a bare name may be a link or a topic."""
    block = blocks[at]
    if len(block.text) > 120 or re.search(r"\w", words("standard", "badge").sub("", block.text)):
        return
    below = [each for each in blocks[at + 1 : at + 2] if not words("standard").match(each.text)]
    is_doubted = any(words("not_yet").search(each.text) for each in (*below, *block.ancestors))
    is_anothers = any(
        re.search(r"(?i)provider|data cent|processor|hosted|\bAWS\b", each.text)
        for each in (*below, *block.ancestors)
    )
    is_claimed = re.search("(?i)compliant|certified|attested|audited|badge|type", block.text)
    is_listed = part == "security" and (
        block.shape is not Shape.HEADING or not re.search("GDPR|CCPA|HIPAA", block.text)
    )
    if (
        (is_claimed or is_listed)
        and not is_doubted
        and not is_anothers
        and part not in ("customers", "integrations", "manual")
    ):
        yield from (Statement(*each, block.text) for each in sentences.standards(block.text))


def _listed(text: str, blocks: list[Block], at: int, me: re.Pattern[str], part: str) -> Iterator[Statement]:
    """The names below a line such as "Trusted by", or all over a page that is given to them."""
    cue = blocks[at]
    said = (
        me.sub("§", cue.text)
        if len(cue.text) < 120 and cue.shape is not Shape.BULLET and not cue.text.startswith(IMAGE)
        else ""
    )
    kind = next((kind for entry, kind in _LISTS.items() if words(entry).search(said)), None)
    whole = (
        {"customers": Kind.CUSTOMER, "integrations": Kind.INTEGRATION}.get(part)
        if cue.level == 1 and cue.shape is Shape.HEADING
        else None
    )
    if not (kind := whole or kind):
        return
    named: list[tuple[str, Block]] = []
    for n, block in enumerate(blocks[at + 1 :]):
        name = _label(block, me, text, is_card=bool(whole))
        if whole and any(
            words("partners_follow", "investors_follow", "not_yet").search(each.text)
            for each in block.ancestors
            if each is not cue
        ):
            continue
        if name and (
            whole or not named or block.text.startswith(IMAGE) == named[0][1].text.startswith(IMAGE)
        ):
            named.append((name, block))
        elif not whole and (
            block.shape is Shape.HEADING
            or (n >= _LINES_BEFORE_NAMES and not (named and block.text.startswith(IMAGE)))
        ):
            break
    for name, block in named[:_MOST_NAMES] if len(dict(named)) >= _FEWEST_NAMES else ():
        quote = text[cue.start : block.start + len(block.text)]
        value = f"Backed by {name}" if kind is Kind.FUNDING else name
        yield Statement(kind, value, name, quote if len(quote) <= QUOTE_LENGTH else block.text)


def _label(block: Block, me: re.Pattern[str], text: str, is_card: bool) -> str:
    """The company that a logo, a list item or a card's heading names."""
    label = block.text
    if is_logo := label.startswith(IMAGE):
        is_called_logo = "logo" in label.lower()
        label = " ".join(
            _DECORATION.sub("", re.sub(r"_|-(?=logo)|['’]s\b", " ", label[len(IMAGE) :])).split()
        ).strip("- ")
        if is_called_logo and re.fullmatch(r"[\w.&' -]{2,30}", label) and label.count(" ") < 3:
            return (
                label[0].upper() + label[1:]
                if is_name(me.sub("§", label.title())) and not me.search(label)
                else ""
            )
    elif block.shape is Shape.HEADING:
        if not is_card or any(each.shape in (Shape.HEADING, Shape.BULLET) for each in block.children):
            return ""
        story = re.match(rf"(?:How|Why) ({NAME}) [a-z]", label)
        label = story[1] if story else label
    elif block.shape is not Shape.BULLET and is_card:
        return ""
    is_a_word = label != label.lower() and re.search(
        rf"(?<![\w./@]){re.escape(label.lower())}(?![\w.])", text
    )
    # A portrait beside a testimonial is followed by the person's post.
    is_a_person = re.search(
        rf"{re.escape(label)}\W{{1,4}}(?:\w+ ){{0,2}}(?:{POSTS}|Director|Manager|Engineer|Lead)", text
    )
    is_plain = (
        re.fullmatch(NAME, label) and is_name(me.sub("§", label)) and not (is_logo and label.count(" ") > 2)
    )
    return label if is_plain and not is_a_word and not is_a_person else ""


def _card(text: str, pair: list[Block]) -> Iterator[Statement]:
    """A name and a post, with no company after it."""
    for count in (1, 2):
        found = _CARD.fullmatch("\n".join(block.text for block in pair[:count]))
        if found and is_name(found["who"]) and not re.match(POSTS, found["who"]):
            quote = text[pair[0].start : pair[count - 1].start + len(pair[count - 1].text)]
            yield Statement(Kind.LEADER, f"{found['who']}, {found['post']}", found["who"], quote)
            return
