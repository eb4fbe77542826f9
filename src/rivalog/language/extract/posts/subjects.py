"""What an item is about: the likeliest run of words in its head or its news sentence."""

import re
from collections.abc import Iterator

from rivalog.language.extract.posts.features import VERSION
from rivalog.language.extract.posts.post import Item, Post, Sentence
from rivalog.language.text.words import STOP_WORDS, stem
from rivalog.lexicon import ENTRIES, pattern

_TOKEN = re.compile(r"[$€£@.]?\w+(?:[-./'’+&,]\w+)*[+%#]*|\S")
_LONGEST = 9
_READ = 60
_A_VERB = pattern(
    r"(?:are |is )?(?=(?:open.)?\w+(?:ing|ed)\b)(?:{to_announce}|add(?:ed|ing))|feat(?=[(:!]|$)"
)
_NAMES_NOTHING = STOP_WORDS | {"acme", *ENTRIES["filler"].words}
_NEVER_INSIDE = frozenset(":;!?|–—[]{}")


def subject_candidates(post: Post, item: Item) -> Iterator[tuple[str, dict[str, float]]]:
    """Each run of words, verbatim, with its features."""
    for sentence in dict.fromkeys((item.head, item.news)):
        other = item.news if sentence is item.head else item.head
        if other is sentence:
            other = next(iter(item.sentences[1:]), post.title)
        yield from _runs(post, item, sentence, other)


def _runs(
    post: Post, item: Item, sentence: Sentence, other: Sentence
) -> Iterator[tuple[str, dict[str, float]]]:
    tokens = [token for token in _TOKEN.finditer(sentence.text) if post.masked(token[0])][:_READ]
    words = ["^", "^", *(re.sub(r"\d+", "0", post.masked(token[0]).lower()) for token in tokens), "$", "$"]
    shapes = ["^", "^", *(_shape(token[0]) for token in tokens), "$", "$"]
    echoed = [False, False, *(stem(token[0].lower()) in other.terms for token in tokens), False, False]
    elsewhere = " ".join(s.text for s in item.sentences[:12] if s is not sentence).lower()
    where = sentence.place if sentence is item.head else f"under {item.head.place}"
    for first in range(2, len(tokens) + 2):
        for last in range(first, min(first + _LONGEST, len(tokens) + 2)):
            if words[last] in _NEVER_INSIDE or shapes[first] == "mark":
                break
            run = sentence.text[tokens[first - 2].start() : tokens[last - 2].end()]
            if not _can_be_a_name(run, words[first : last + 1]):
                continue
            size = last - first + 1
            names = [
                f"{where} of {size}",
                f"{where} from {min(first, 8)} {'to the end' if words[last + 1] in '$.!' else ''}",
                f"{where} recurs {min(elsewhere.count(run.lower()), 2)} at {min(size, 3)}",
                f"{where} opens {shapes[first - 1]} {shapes[first]}",
                f"{where} closes {shapes[last]} {shapes[last + 1]}",
                f"echo opens {echoed[first - 1]} {echoed[first]}",
                f"echo closes {echoed[last]} {echoed[last + 1]}",
                f"before {words[first - 1]}", f"before {words[first - 2]} {words[first - 1]}",
                f"after {words[last + 1]}", f"after {words[last + 1]} {words[last + 2]}",
                f"first {words[first]}", f"last {words[last]}",
                f"first ends {words[first][-2:]}", f"last ends {words[last][-2:]}",
                f"before ends {words[first - 1][-2:]}", f"after ends {words[last + 1][-2:]}",
                *(f"holds {word}" for word in words[first : last + 1]),
            ]  # fmt: skip
            yield run, dict.fromkeys(names, 1.0) | {"echoes": sum(echoed[first : last + 1]) / size}


def _can_be_a_name(run: str, words: list[str]) -> bool:
    """A version is a container, and the publisher's own name says nothing."""
    rest = set(re.findall(r"[^\W\d]+", VERSION.sub("", " ".join(words))))
    balanced = run.count("(") == run.count(")") and len(re.findall('["“”]', run)) % 2 == 0
    ends_well = run[-1].isalnum() or run[-1] in '+%#)"”'
    if _A_VERB.match(run):
        return False
    return balanced and ends_well and bool(rest - _NAMES_NOTHING) and rest.isdisjoint(("we", "today", "now"))


def _shape(token: str) -> str:
    if token.lower() in STOP_WORDS:
        return "stop"
    if any(map(str.isdigit, token)):
        return "figure"
    if not any(map(str.isalpha, token)):
        return "mark"
    return "lower" if token.islower() else "title" if token[1:].islower() else "name"
