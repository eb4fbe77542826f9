"""What a report says that tells one move from another."""

import re
from functools import lru_cache
from itertools import dropwhile, pairwise, takewhile

from rivalog import lexicon
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.names import without_legal_suffix
from rivalog.domain.vocabulary import EventType, Subtype
from rivalog.language.dedupe import cues
from rivalog.language.search.thesaurus import segments, senses_of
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
_NUMBERED = {"release", "version", "update", "feature", "product", "round", "week", "part", "launch"}
_VARIANTS = frozenset(("mini", "nano", "micro", "lite", "pro", "plus", "max", "ultra", "turbo", "air", "xl"))
YEAR = re.compile(r"20[0-4]\d")
_PLURAL = re.compile(r" (?:[a-z]+ )?[a-z]+s\b")
_TAIL = re.compile(r" [-–—|] ([\w ]{3,30})$")
_RELEASE = re.compile(r"\b(?:([^\W\d_]+)[ -])?v?(\d+\.\d+)")
_NEW_PRICE = re.compile(r"\b(?:to|now) $", re.IGNORECASE)
_WORTH_BEFORE = re.compile(r"\bvalu\w+(?: \w+){0,2} (?:at|to|of) $", re.IGNORECASE)
_WORTH_AFTER = re.compile(r"\+? (?:[\w-]+ )?valuation", re.IGNORECASE)
_NEGATED = lexicon.pattern("{denial}|(?:won|doesn|didn|isn|can) t")
_AGAINST = re.compile(r"\b(?:sues|acquires|buys)\b")
_DEALS = (EventType.ACQUISITION, EventType.PARTNERSHIP)
_PHRASE_END = re.compile(
    r"(?i)(?<=\S)\s(?:for|to|in|as|from|at|by|on|with|and|after|amid|because|that|which|is|has|will|said"
    r"|reportedly|may|might|could|an?|the|[-–—|])\s|[,:;(|?]|(?<=\w)\s“|\.\s"
)
_COMPANY_FILLER = lexicon.ENTRIES["company_filler"].words
_MAKERS = ("maker", "creator", "parent", "owner")
_PREFIXES = ("anti", "data", "digital", "online", "mobile", "social", "web", "smart")


class Features:
    def __init__(self, competitor: str, kind: EventType, title: str, subject: str, counterparty: str) -> None:
        own = frozenset(words(without_legal_suffix(competitor)))
        title = _UNITED_KINGDOM.sub("UK", _UNITED_STATES.sub("USA", unaccented(title)))
        written = words(title)
        self.text = text = " ".join(written)
        """The title's words in lower case."""
        bare, sums, self.price = _without_money(title)
        self.terms, self.names, labels, counts = _tokens(bare, own)
        subject_terms, _, subject_labels, _ = _tokens(subject, own)
        self.subject = frozenset(subject_terms)
        self.figures = (*sums, *counts)
        self.labels = labels | subject_labels
        self.stems = frozenset((*map(stem, written), *self.terms, *subject_terms))
        self.ideas = _ideas(written, self.terms)
        """The terms, with synonyms made one."""
        version = _RELEASE.search(bare.lower())
        self.release = version[2] if version and stem(version[1] or "") not in self.terms else ""
        """Its first dotted version, when that is the competitor's own and not one product's."""
        self.choices = _choices(" ".join((text, *words(subject))), kind, own)
        """For each closed set (rounds, plans, months, posts), the members it names."""
        self.variants = {(stem(a), b) for a, b in pairwise(written) if b in _VARIANTS and a not in STOP_WORDS}
        """Such as ("widget", "mini")."""
        self.places = {cues.PLACES[word] for word in written if word in cues.PLACES and word not in own}
        self.party = _bare_name(counterparty) or (_other_party(title, own) if kind in _DEALS else ())
        ways = [
            way for way, name in cues.DIRECTIONS.get(kind, {}).items() if lexicon.words(name).search(text)
        ]
        self.direction = ways[0] if len(ways) == 1 and not _NEGATED.search(text) else None
        verb = _AGAINST.search(text) if own & {*written} else None
        self.acts = not own.isdisjoint(text[: verb.start()].split()) if verb else None
        """Whether the competitor is the one suing or buying, when the title says."""
        self.upheavals = {name for name in cues.UPHEAVALS if lexicon.words(name).search(text)}
        self.rumour = bool(lexicon.words("rumour", "hedge").search(text))
        self.reversal = bool(lexicon.words("reversal").search(text))
        self.recurring = bool(lexicon.words("recurring").search(text))
        self.again = bool(lexicon.words("again").search(text))


_cached_features = lru_cache(maxsize=8_192)(Features)


def features(event: CompetitorEvent) -> Features:
    kind = EventType.ACQUISITION if event.subtype == Subtype.DEAL_PROGRESS else event.event_type
    title = _without_outlet(event)
    return _cached_features(event.competitor, kind, title, event.subject or "", event.counterparty or "")


def _without_outlet(event: CompetitorEvent) -> str:
    """A page's title often ends with the name of its site."""
    if tail := _TAIL.search(event.title):
        site = "".join(words(tail[1])).removeprefix("the")
        if site and any(f"{site}." in url for url in event.evidence_urls):
            return event.title[: tail.start()]
    return event.title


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
    """Terms, names, labels and figures.

    Terms are the telling stems in order: not the competitor, the figures or what any report might say.
    Names are the terms whose capitals mark them so. Labels are versions, model numbers and years.
    """
    tokens = list(_TOKEN.finditer(title))
    generic = cues.generic()
    marks_names = _capitals_tell(title)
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


def _is_a_count(number: str, previous: str, rest: str, own: frozenset[str]) -> bool:
    """As in "lays off 70" and "recalls 500 cars", but not in "Release 14" or "Falcon 9 flies"."""
    if not number.isdecimal() or len(number) > 15 or YEAR.fullmatch(number):
        return False
    if previous.lower() in own or previous.lower() in _NUMBERED:
        return False
    is_before_a_plural = previous.islower() and bool(_PLURAL.match(rest))
    return not previous or stem(previous.lower()) in cues.generic() or is_before_a_plural


def _ideas(written: list[str], terms: Phrase) -> frozenset[str]:
    stems = tuple(map(stem, written))
    ideas = set(terms)
    for span, senses in segments(stems):
        if senses and not set(terms).isdisjoint(stems[span]):
            ideas = ideas.difference(stems[span]) | {senses[0].synonyms[0]}
    return frozenset(ideas)


def _choices(text: str, kind: EventType, own: frozenset[str]) -> dict[str, set[str]]:
    sets = cues.CHOICES.get(kind, ())
    found = {name: set(lexicon.words(f"which_{name}").findall(text)) - own for name in sets}
    return {name: {cues.SPELLINGS.get(each, each) for each in some} for name, some in found.items() if some}


def _other_party(title: str, competitor: frozenset[str]) -> Phrase:
    """The other side of a deal: the name after the verb, or before it when the competitor is the object.

    The news reader gives up on some titles that this reads, and merged more distinct deals in its place.
    """
    if verb := lexicon.words("deal_verb").search(title):
        parts = _PHRASE_END.split(f"{title[verb.end() :]} ")[0].split()
        if not competitor.isdisjoint(words(" ".join(parts))):
            parts = _PHRASE_END.split(title[: verb.start()].rpartition(": ")[2])[0].split()
    elif noun := lexicon.words("deal_noun").search(title):
        parts = title[: noun.start()].split()
    else:
        return ()
    # "Jo Park's Globex" is Globex, though "Globex's ad unit" is still named for Globex.
    owners = [at for at, part in enumerate(parts[:-1]) if part.endswith(("'s", "’s"))]
    if owners and _may_be_a_name(parts[owners[-1] + 1]) and not _is_plain(parts[owners[-1] + 1].lower()):
        parts = parts[owners[-1] + 1 :]
    parts = [part if competitor.isdisjoint(words(part)) else "its" for part in parts]
    # "video startup Globex Labs", or else "Globex video service"
    ending = list(takewhile(_may_be_a_name, dropwhile(_is_filler, reversed(parts))))[::-1]
    name = _bare_name(" ".join(ending or takewhile(_may_be_a_name, parts if verb else ())))
    if all(map(_is_plain, name)):
        # Only its capitals could mark it as a name.
        return name if ending and (len(title.split()) <= 4 or _capitals_tell(title)) else ()
    if ending and len(parts) > 5 and not _capitals_tell(title):
        introduced = parts[max(parts.index(ending[0]) - 1, 0)].lower() in _COMPANY_FILLER
        if not introduced:  # The phrase may have run on past the name.
            return ()
    return name if _capitals_tell(title) else tuple(dropwhile(_is_plain, name))


def _capitals_tell(title: str) -> bool:
    """Whether a capital marks a name, as it does not when every word has one."""
    return any(w[0].isalpha() and w.islower() and w.strip(",:;") not in STOP_WORDS for w in title.split())


def _bare_name(name: str) -> Phrase:
    """ "globex" of "Globex Labs, Inc."."""
    written = words(name)
    return tuple(word for word in written if word not in _COMPANY_FILLER) or tuple(written)


def are_one_party(one: Phrase, other: Phrase) -> bool:
    """Equal but for spacing, or one a shortening of the other."""
    short, long = sorted((one, other), key=len)
    if "".join(one) == "".join(other):
        return True
    return short in (long[: len(short)], long[-len(short) :]) and not all(map(_is_plain, short))


def is_its_maker(party: Phrase, text: str) -> bool:
    """Outlets call a company by its product: "buys Lantern", "buys Lantern maker Globex"."""
    name = " ".join(party)
    return any(f"{name} {role} " in text or f"{role} of {name}" in text for role in _MAKERS)


def is_mentioned(party: Phrase, text: str) -> bool:
    """However the text spaces the name, and with or without its words of trade."""
    name = "".join(word for word in party if not _is_plain(word)) or "".join(party)
    written = text.split()
    return any(name == "".join(written[at : at + n]) for at in range(len(written)) for n in range(1, 5))


def _may_be_a_name(part: str) -> bool:
    if part.islower() or not part[0].isalnum() or _is_filler(part):
        return False
    return words(part)[-1] not in ("s", "based", "backed", "powered")


def _is_filler(part: str) -> bool:
    return all(word in _COMPANY_FILLER or stem(word) in cues.generic() for word in words(part))


def _is_plain(word: str) -> bool:
    return word in _PREFIXES or word in cues.PLACES or bool(senses_of(stem(word)))
