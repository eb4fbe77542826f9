"""Text into sentences, each a verbatim substring of it, so that any of them can be quoted."""

import re
from collections.abc import Iterator

from rivalog.lexicon import regex

# A line break may be a hard wrap, so it is judged with the lines around it.
_BREAK = regex(r"""\n\s*|(?<![.!?…])[.!?…]++["'”’)\]]*+(?=\s)|[。！？]""")
_BULLET = regex(r"(?:[-*+•◦▪‣·–—>]|#{1,6}|\(?\d{1,2}[.)])[ \t]+")
_SPACE = regex(r"\s*")
_NEVER_LAST = regex(
    r"(?<![\w'’.-])(?:(?i:mr|mrs|ms|dr|prof|sen|rep|gov|gen|st|mt|vs|v|e\.g|i\.e|cf|approx|incl|feat|al)"
    r"|(?<!Series )(?<!Plan )(?<!Class )[A-Z])\.$"
)
_BEFORE_A_NUMBER = regex(
    r"\b(?:no|nos|fig|vol|ver|pt|rs|ca|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\.$", re.IGNORECASE
)
_SELDOM_LAST = regex(r"\b(?:Inc|Corp|Co|Ltd|Bros|Jr|Sr|(?:[A-Za-z]\.)+[A-Za-z])\.$")
_USUAL_OPENING = regex(
    r"""["“]|(?:The|This|That|These|A|An|It|Its|We|Our|He|She|They|You|I|In|But|And|As|Today)\b"""
)
_LOWER_CASE_WORD = regex(r"[a-z]+(?!\w)")
_UNFINISHED = regex(
    r"(?:,|\b(?:a|an|the|of|to|in|on|at|by|for|from|with|and|or|that|our|your|its|is|are|has|have))$"
)


def split_sentences(text: str) -> list[str]:
    """In order, without bullets and surrounding space. A heading or a list item is a sentence."""
    return [text[start:end] for start, end in sentence_spans(text)]


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each sentence starts and ends, lazily, in time proportional to the text read."""
    start = 0
    for found in _BREAK.finditer(text):
        if _ends_sentence(text, start, found):
            yield from _trimmed(text, start, found.end())
            start = found.end()
    yield from _trimmed(text, start, len(text))


def _ends_sentence(text: str, start: int, found: re.Match[str]) -> bool:
    after = text[found.end() : found.end() + 40].lstrip(" \t")
    if found[0][0] == "\n":
        line = text[max(0, found.start() - 200) : found.start()].rpartition("\n")[2].rstrip()
        return not is_wrapped(line, after)
    if after.startswith("\n"):
        return False  # the line break decides
    return _is_full_stop(text[max(start, found.end() - 20) : found.end()], after)


def _is_full_stop(before: str, after: str) -> bool:
    word = after.partition(" ")[0]
    return not (
        (word.islower() and word[0].isalpha())
        or re.fullmatch(r"\s*\d{1,2}\.", before)
        or _NEVER_LAST.search(before)
        or (_BEFORE_A_NUMBER.search(before) and after[:1].isdigit())
        or (_SELDOM_LAST.search(before) and not _USUAL_OPENING.match(after))
    )


def is_wrapped(line: str, following: str) -> bool:
    if not line or _BULLET.match(following) or re.search(r"""[.!?…:]["'”’)\]]*$""", line[-6:]):
        return False
    # A line of few words is a heading; a name such as "pg_dump" or "iOS" may open a sentence.
    return line.count(" ") > 2 and bool(_UNFINISHED.search(line[-8:]) or _LOWER_CASE_WORD.match(following))


def _trimmed(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    end = start + len(text[start:end].rstrip())
    for filler in (_SPACE, _BULLET):
        if found := filler.match(text, start, end):
            start = found.end()
    if any(character.isalnum() for character in text[start:end]):
        yield start, end
