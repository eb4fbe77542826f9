"""The other side of a deal, read from a title when the event does not name it."""

import re
from itertools import dropwhile, takewhile

from rivalog.language.dedupe import cues
from rivalog.language.search.thesaurus import senses_of
from rivalog.language.text.words import STOP_WORDS, Phrase, stem, words

_VERB = re.compile(
    r"\b(?:(?:acquisition|purchase|takeover) of|(?:acquired|bought) by|(?:sold"
    r"|sells itself) to|(?:bid|offer) for"
    r"|(?:merg|partner|collaborat)\w{0,8} with|(?:teams? up|alliance|deal|joins forces) with"
    r"|acquir(?:es?|ed|ing)|buy(?:s|ing)?|bought|purchases"
    r"|(?:snap|scoop|pick)s? up|takes? over|join(?:s|ing))\b",
    re.IGNORECASE,
)
_NOUN = re.compile(r"\b(?:acquisition|takeover|purchase|merger|partnership)\b", re.IGNORECASE)
_PHRASE_END = re.compile(
    r"(?<=\S)\s(?:for|to|in|as|from|at|by|on|with|and|after|amid|because|that|which"
    r"|is|has|will|said|reportedly|may|might|could"
    r"|an?|the|[-–—|])\s|[,:;(|?]|(?<=\w)\s“|\.\s",
    re.IGNORECASE,
)
_MAKERS = ("maker", "creator", "parent", "owner")
_PREFIXES = ("anti", "data", "digital", "online", "mobile", "social", "web", "smart")
_DESCRIPTORS = frozenset(
    "startup company firm maker provider vendor developer specialist rival "  # noqa: SIM905
    "competitor business unit division "
    "platform app service site website tool network team leader manager "
    "operator assets studio lab labs inc corp "
    "corporation ltd llc gmbh group holdings co com io ai technologies technology systems software solutions "
    "networks communications international".split()
)


def other_party(title: str, competitor: frozenset[str]) -> Phrase:
    """The name after the deal's verb, or the one before when the competitor is the object."""
    if verb := _VERB.search(title):
        parts = _PHRASE_END.split(f"{title[verb.end() :]} ")[0].split()
        if not competitor.isdisjoint(words(" ".join(parts))):
            parts = _PHRASE_END.split(title[: verb.start()].rpartition(": ")[2])[0].split()
    elif noun := _NOUN.search(title):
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
    name = bare_name(" ".join(ending or takewhile(_may_be_a_name, parts if verb else ())))
    if all(map(_is_plain, name)):
        # Only its capitals could mark it as a name.
        return name if ending and (len(title.split()) <= 4 or capitals_tell(title)) else ()
    if ending and len(parts) > 5 and not capitals_tell(title):
        introduced = parts[max(parts.index(ending[0]) - 1, 0)].lower() in _DESCRIPTORS
        if not introduced:  # The phrase may have run on past the name.
            return ()
    return name if capitals_tell(title) else tuple(dropwhile(_is_plain, name))


def capitals_tell(title: str) -> bool:
    """Whether a capital marks a name, as it does not when every word has one."""
    return any(
        word[0].isalpha() and word.islower() and word.strip(",:;") not in STOP_WORDS for word in title.split()
    )


def bare_name(name: str) -> Phrase:
    """ "globex" of "Globex Labs, Inc."."""
    written = words(name)
    return tuple(word for word in written if word not in _DESCRIPTORS) or tuple(written)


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
    return all(word in _DESCRIPTORS or stem(word) in cues.generic() for word in words(part))


def _is_plain(word: str) -> bool:
    return word in _PREFIXES or word in cues.places() or bool(senses_of(stem(word)))
