"""The ways in which a capability may be named, and where a sentence names it."""

import re
from dataclasses import dataclass
from functools import cache

from rivalog.language.text.words import STOP_WORDS, Phrase, entry_stems, stem, words
from rivalog.lexicon import subject_lines
from rivalog.lexicon import words as lexicon

_SKIPPED = STOP_WORDS - {"own", "a", "on"}
_BREAK = re.compile(r"[(),;]| (?:and|or|&|/) ")
_QUALIFIER = re.compile(r" (?:for|in the|to|that|via|using|through) .*")
_WORD = re.compile(r"[^\W_]+")
_SLACK = 2


@dataclass(frozen=True)
class NameSpan:
    start: int
    end: int
    name: str | None
    """The name that stands there whole. None if only the telling part of one does."""


class Phrasing:
    def __init__(self, capability: str) -> None:
        self.text = capability
        parts = [part.strip() for part in _BREAK.split(capability) if _whole(part)] or [capability]
        parts += [head for part in parts if len(_whole(head := _QUALIFIER.sub("", part))) > 1]
        if origin := re.fullmatch(r"(?i)import\w* (?:\w+ )?from (.+)|(.+) import\w*", capability):
            parts.append(f"migrate from {origin[1] or origin[2]}")
        self._is_integration = bool(re.search(r"(?i)\bintegrat", capability))
        own = {*map(_whole, parts), *map(_telling, parts)}
        others = [name for names in known() if own.intersection(map(_whole, names)) for name in names]
        # Out of a longer name, one ordinary word is too little to go by: "retention".
        whole = [part for part in parts if len(parts) == 1 or len(_whole(part)) > 1 or not part.islower()]
        self._names = {_whole(name): name for name in reversed([*whole, *others]) if _whole(name)}
        self._parts = [core for core in dict.fromkeys(map(_telling, parts)) if core]
        self._telling = {each for core in self._parts for each in core}

    @property
    def spellings(self) -> list[str]:
        """For the keyword index: each name, as one word and as two."""
        names = list(self._names.values())
        joined = ["".join(words(name)) for name in names if len(words(name)) == 2]
        single = [name for name in names if name.isalpha()]
        return names + joined + [f"{name[:n]} {name[n:]}" for name in single for n in range(3, len(name) - 3)]

    @property
    def terms(self) -> list[str]:
        """For the keyword index: the words that tell it from other capabilities."""
        return [word for word in words(self.text) if stem(word) in self._telling]

    def find(self, sentence: str) -> NameSpan | None:
        """Where the words of one of its names stand close together."""
        tokens = _tokens(sentence)
        for core, name in (*self._names.items(), *((core, None) for core in self._parts)):
            if span := _span(core, tokens):
                if self._is_integration and not name:
                    # "Join us on Slack" is no integration.
                    is_connected = lexicon("connecting").search(sentence)
                    return NameSpan(*span, sentence[slice(*span)]) if is_connected else None
                # The reranker does not know that "auto-scaling" is "autoscaling".
                written = sentence[span[0] :].lower().replace("-", " ").split()[:2]
                is_split = name and len(core) == 1 and stem("".join(written).strip(".,")) == core[0]
                return NameSpan(*span, " ".join(written) if is_split else name)
        return None


@cache
def known() -> list[list[str]]:
    return [line.split(", ") for line in subject_lines("capabilities")]


@cache
def _whole(name: str) -> Phrase:
    # "On" belongs to "sign-on" and "on-premises", but not to "runs on Azure".
    skipped = _SKIPPED | {"on"} if " on " in name else _SKIPPED
    return tuple(stem(word) for word in words(name) if word not in skipped)


def _telling(name: str) -> Phrase:
    return tuple(each for each in _whole(name) if each not in entry_stems("capability_filler"))


def _tokens(sentence: str) -> list[tuple[set[str], int, int]]:
    """Each word's stem, and the stem that it makes with the next: "auto-scaling" is "autoscaling"."""
    found = [each for each in _WORD.finditer(sentence) if each[0].lower() not in _SKIPPED]
    return [
        ({stem(each[0].lower()), stem("".join(word[0] for word in found[n : n + 2]).lower())}, *each.span())
        for n, each in enumerate(found)
    ]


def _span(core: Phrase, tokens: list[tuple[set[str], int, int]]) -> tuple[int, int] | None:
    # A figure or a letter belongs to its neighbour: "Postgres 17", "A/B".
    reach = len(core) + (0 if any(each.isdigit() or len(each) <= 2 for each in core) else _SLACK)
    joined = stem("".join(core))
    for n, (first, start, end) in enumerate(tokens):
        if joined in first:
            return start, end
        wanted = set(core)
        for said, _, end in tokens[n : n + reach] if first & wanted else []:
            if not (wanted := wanted - said):
                return start, end
    return None
