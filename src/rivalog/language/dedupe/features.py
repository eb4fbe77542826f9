"""What a report says that tells one move from another."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from rivalog.domain.events import CompetitorEvent
from rivalog.domain.names import without_legal_suffix
from rivalog.domain.vocabulary import Direction, EventType, Subtype
from rivalog.language.dedupe import cues
from rivalog.language.dedupe.parties import bare_name, capitals_tell, other_party
from rivalog.language.search.thesaurus import segments
from rivalog.language.text.money import find_money
from rivalog.language.text.words import STOP_WORDS, Phrase, stem, unaccented, words

Figure = tuple[float, str]
"""A number with its currency, with "%", or with "" for a count."""

_UNITED_STATES = re.compile(r"\b(?:U\.S\.?(?:A\.?)?|US\b|United States)")
_UNITED_KINGDOM = re.compile(r"\b(?:U\.K\.?|United Kingdom)")
_TOKEN = re.compile(
    r"(?P<percent>\d{1,9}(?:\.\d{1,9})?) ?(?:%|(?i:per ?cent\b))"
    r"|(?P<count>\d{1,3}(?:,\d{3}){1,4}\b|\d{1,9}(?:\.\d{1,9})?(?= ?(?i:[mb]illion\b)|[kKM]\b))"
    r" ?(?P<scale>(?i:[mb]illion\b)|(?<! )[kKM]\b)?"
    r"|[vV]?(?P<number>\d[^\W_]*(?:\.\d[^\W_]*)*(?:[-. ](?i:rc|alpha|beta)[-. ]?\d+)?)"
    r"|(?P<word>[^\W\d_]\d[^\W_]*(?:\.\d+)*|[^\W\d_]+[+#]*)"
)
_SCALES = {"k": 1e3, "m": 1e6, "b": 1e9}
_NUMBERED = frozenset(
    ("release", "version", "update", "feature", "product", "round", "week", "part", "launch")
)
YEAR = re.compile(r"20[0-4]\d")
_PLURAL = re.compile(r" (?:[a-z]+ )?[a-z]+s\b")
_TAIL = re.compile(r" [-–—|] ([\w ]{3,30})$")
_RELEASE = re.compile(r"\b(?:([^\W\d_]+)[ -])?v?(\d+\.\d+)")
_NEW_PRICE = re.compile(r"\b(?:to|now) $", re.IGNORECASE)
_WORTH_BEFORE = re.compile(r"\bvalu\w+(?: \w+){0,2} (?:at|to|of) $", re.IGNORECASE)
_WORTH_AFTER = re.compile(r"\+? (?:[\w-]+ )?valuation", re.IGNORECASE)
_AGAINST = re.compile(r"\b(?:sues|acquires|buys)\b")
_DEALS = (EventType.ACQUISITION, EventType.PARTNERSHIP)


@dataclass(frozen=True)
class Features:
    text: str
    """The title's words in lower case."""
    terms: Phrase
    """Its telling stems, in order: not the competitor, the figures or what any report might say."""
    stems: frozenset[str]
    ideas: frozenset[str]
    """The terms, with synonyms made one."""
    names: frozenset[str]
    """The terms whose capitals mark them as names."""
    labels: frozenset[str]
    """Versions, model numbers and years."""
    release: str
    """Its first dotted version, when that is the competitor's own and not one product's."""
    figures: tuple[Figure, ...]
    price: Figure | None
    """The one sum it is about: what was raised or paid, or the new price."""
    choices: dict[str, frozenset[str]]
    """For each closed set (rounds, plans, months, posts), the members it names."""
    variants: frozenset[tuple[str, str]]
    """Such as ("widget", "mini")."""
    places: frozenset[str]
    party: Phrase
    subject: frozenset[str]
    direction: Direction | None
    acts: bool | None
    """Whether the competitor is the one suing or buying, when the title says."""
    upheavals: frozenset[str]
    rumour: bool
    reversal: bool
    recurring: bool
    again: bool


def features(event: CompetitorEvent) -> Features:
    given = None if event.amount is None else (event.amount, event.currency or "")
    return _read(
        event.competitor,
        EventType.ACQUISITION if event.subtype == Subtype.DEAL_PROGRESS else event.event_type,
        _without_outlet(event),
        event.subject or "",
        event.counterparty or "",
        given,
        event.percent,
    )


def _without_outlet(event: CompetitorEvent) -> str:
    """A page's title often ends with the name of its site."""
    if tail := _TAIL.search(event.title):
        site = "".join(words(tail[1])).removeprefix("the")
        if site and any(f"{site}." in url for url in event.evidence_urls):
            return event.title[: tail.start()]
    return event.title


@lru_cache(maxsize=8_192)
def _read(
    competitor: str,
    kind: EventType,
    title: str,
    subject: str,
    counterparty: str,
    given: Figure | None,
    percent: float | None,
) -> Features:
    own = frozenset(words(without_legal_suffix(competitor)))
    title = _UNITED_KINGDOM.sub("UK", _UNITED_STATES.sub("USA", unaccented(title)))
    written = words(title)
    text = " ".join(written)
    whole = " ".join((text, *words(subject)))
    bare, sums, price = _without_money(title)
    terms, names, labels, counts = _tokens(bare, own)
    subject_terms, _, subject_labels, _ = _tokens(subject, own)
    stated = [figure for figure in (given, None if percent is None else (percent, "%")) if figure]
    party = bare_name(counterparty) or (other_party(title, own) if kind in _DEALS else ())
    directions = [way for way, cue in cues.DIRECTIONS.get(kind, {}).items() if cue.search(text)]
    against = _AGAINST.search(text)
    return Features(
        text=text,
        terms=terms,
        stems=frozenset((*map(stem, written), *terms, *subject_terms)),
        ideas=_ideas(written, terms),
        names=names,
        labels=labels | subject_labels,
        release=_release(bare, terms),
        figures=(*stated, *sums, *counts),
        price=given or price,
        choices=_choices(whole, kind, own),
        variants=frozenset(
            (stem(word), after)
            for word, after in pairwise(written)
            if after in cues.VARIANTS and word not in STOP_WORDS
        ),
        places=frozenset(
            cues.places()[word] for word in written if word in cues.places() and word not in own
        ),
        party=party,
        subject=frozenset(subject_terms),
        direction=directions[0] if len(directions) == 1 and not cues.NEGATED.search(text) else None,
        acts=not own.isdisjoint(text[: against.start()].split()) if against and own & {*written} else None,
        upheavals=frozenset(name for name, cue in cues.UPHEAVALS.items() if cue.search(text)),
        rumour=bool(cues.RUMOUR.search(text)),
        reversal=bool(cues.REVERSAL.search(text)),
        recurring=bool(cues.RECURRING.search(text)),
        again=bool(cues.AGAIN.search(text)),
    )


def _without_money(title: str) -> tuple[str, list[Figure], Figure | None]:
    """The title without its sums, the sums, and the one that is the new price."""
    found = find_money(title) if any(map(str.isdigit, title)) else []
    sums, price = [], None
    for money in found:
        before, after = title[: money.start], title[money.end :]
        if _WORTH_BEFORE.search(before) or _WORTH_AFTER.match(after):
            sums.append((money.amount, f"{money.currency} of valuation"))
            continue
        sums.append((money.amount, money.currency))
        if price is None or _NEW_PRICE.search(before):
            price = sums[-1]
    for money in reversed(found):
        title = f"{title[: money.start]} {title[money.end :]}"
    return title, sums, price


def _tokens(title: str, own: frozenset[str]) -> tuple[Phrase, frozenset[str], frozenset[str], list[Figure]]:
    """Terms, names, labels and figures."""
    tokens = list(_TOKEN.finditer(title))
    generic = cues.generic()
    marks_names = capitals_tell(title)
    terms, names, labels, figures = [], set(), set(), []
    previous = ""
    for token in tokens:
        word = token[0].lower()
        if token["percent"]:
            figures.append((float(token["percent"]), "%"))
        elif token["count"]:
            scale = _SCALES[token["scale"][0].lower()] if token["scale"] else 1
            figures.append((float(token["count"].replace(",", "")) * scale, ""))
        elif word in own:
            pass
        elif word in cues.SPELT_COUNTS:
            figures.append((cues.SPELT_COUNTS[word], ""))
        elif token["number"]:
            if _is_a_count(word, previous, title[token.end() :], own):
                figures.append((float(word), ""))
            else:
                labels.add(re.sub(r"(?:\.0)+$|[- ]", "", token["number"].lower()))
        elif word[1:2].isdigit():
            labels.add(word)
        elif (term := stem(word)) not in generic or (len(word) == 1 and token is tokens[-1]):
            terms.append(term)
            inner_capital = token[0][1:] != word[1:]
            if inner_capital or (marks_names and previous and token[0][0].isupper()):
                names.add(term)
        previous = token[0]
    return tuple(terms), frozenset(names - cues.COMMON_CAPITALS), frozenset(labels), figures


def _release(title: str, terms: Phrase) -> str:
    found = _RELEASE.search(title.lower())
    return found[2] if found and stem(found[1] or "") not in terms else ""


def _is_a_count(number: str, previous: str, rest: str, own: frozenset[str]) -> bool:
    """As in "lays off 70" and "recalls 500 cars", but not in "Release 14" or "Falcon 9 flies"."""
    if not number.isdecimal() or len(number) > 15 or YEAR.fullmatch(number):
        return False
    if previous.lower() in own or previous.lower() in _NUMBERED:
        return False
    return (
        not previous
        or stem(previous.lower()) in cues.generic()
        or (previous.islower() and bool(_PLURAL.match(rest)))
    )


def _ideas(written: list[str], terms: Phrase) -> frozenset[str]:
    stems = tuple(map(stem, written))
    ideas = set(terms)
    for span, senses in segments(stems):
        if senses and not set(terms).isdisjoint(stems[span]):
            ideas = ideas.difference(stems[span]) | {senses[0].synonyms[0]}
    return frozenset(ideas)


def _choices(text: str, kind: EventType, own: frozenset[str]) -> dict[str, frozenset[str]]:
    found = ((name, set(cue.findall(text)) - own) for name, cue in cues.CHOICES.get(kind, {}).items())
    return {
        name: frozenset(cues.SPELLINGS.get(member, member) for member in members)
        for name, members in found
        if members
    }
