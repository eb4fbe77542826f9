"""What a battlecard note takes for granted, and whether a newer move or fact touches it."""

import re
from collections.abc import Iterator, Sequence

from rivalog.domain import wording
from rivalog.domain.battlecard import NoteKind, NoteText
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.moves import noun_of
from rivalog.domain.themes import themes_of
from rivalog.lexicon import ENTRIES, words

CLOSE_IN_MEANING = 0.35

# A note on any of these is put in doubt by every move of the kind. Launches are too various for that.
_SPEAKS_OF = {
    entry.subtype or entry.name: words(entry.name, keys=("touches",))
    for entry in ENTRIES.values()
    if entry.touches
}
_PLAIN_WORDS = frozenset(ENTRIES["commonplace"].words)
_THING = r"(?:(?:an?|any|the|real|proper|native) )*(?P<thing>\w[\w ./+-]{1,60})"
_HAS = r"(?:ha(?:ve|s)|offers?|supports?|provides?|do|includes?|(?:runs?|available|be used) (?:on|in)|be)"
_DOES_NOT = rf"(?:n['’]t|not|never)(?: yet| even)?(?: {_HAS})?"
_LACKS = re.compile(rf"(?i)(?:\b(?:no(?! longer)|lacks?|lacking|missing)|{_DOES_NOT}) {_THING}")
_UNFINISHED = re.compile(
    rf"(?i)^(?:(?:their|our|its|your) )?{_THING} (?:is|are) (?:still |only |just )*"
    r"(?:(?:in|an?) (?:\w+ )?(?:beta|alpha|preview)|planned|on the\w* roadmap|not\b)"
)
_BOASTS = re.compile(rf"(?i)^(?:only )?(?:we|they)(?: alone)? {_HAS} (?!no ){_THING}")
_CLAUSE_END = re.compile(
    r"[.!?](?: |$)|[,;:()]| (?:and|but|so|yet|while|which|whereas|because|at all|[-–—])(?= |\W*$)"
)


def absences(note: NoteText, names: Sequence[str]) -> Iterator[tuple[bool, str, bool]]:
    """Each thing that it says someone lacks: whether that is us, the thing, and whether a preview counts."""
    for text, is_praise in ((note.text, note.kind is NoteKind.WIN), (note.answer, True)):
        for clause in _CLAUSE_END.split(without_names(text, names, "they")):
            who = re.search(r"(?i)\b(?:(we|our|your?)|they|their)\b", clause := clause.strip())
            is_us = bool(who[1]) if who else not is_praise
            if (found := _UNFINISHED.match(clause) or _LACKS.search(clause)) and is_us != is_praise:
                for thing in re.sub(r"(?i)^they ", "", found["thing"]).split(" or "):
                    yield is_us, thing, found.re is _LACKS
            # "We have X" wins a deal only while they do not.
            elif not found and (found := _BOASTS.match(clause)) and is_us == is_praise:
                yield not is_us, found["thing"], True


def wording_of(note: NoteText) -> str:
    return f"{note.text} {note.answer}".strip()


def touch(note: NoteText, event: CompetitorEvent, names: Sequence[str]) -> str | None:
    """Why the event bears on the note, if it does. `names` are the competitor's, which say nothing."""
    said = wording_of(note)
    for kind in (event.event_type, event.subtype):
        if kind and kind in _SPEAKS_OF and _SPEAKS_OF[kind].search(said):
            return wording.with_article(noun_of(event))
    themes = {
        theme
        for text in filter(None, (note.text, note.answer))
        for theme in themes_of(event.model_copy(update={"title": text[:1_000], "subject": None}))
    }
    if shared := sorted(themes & themes_of(event)):
        return f"also about {wording.listed(shared)}"
    return shared_words(note, f"{event.title} {event.subject or ''} {event.counterparty or ''}", names)


def shared_words(note: NoteText, text: str, names: Sequence[str]) -> str | None:
    ours = _words(said := wording_of(note))
    common = [stem for stem in ours if stem in _words(text) and stem not in _words(*names)]
    # One word is enough only if it is a name: written with a capital inside a sentence of the note.
    if len(common) > 1 or any(re.search(rf"(?<=[\w,] )(?=[A-Z])(?i:{re.escape(s)})", said) for s in common):
        return f"also mentions {wording.listed(f'“{ours[stem]}”' for stem in common[:3])}"
    return None


def _words(*texts: str) -> dict[str, str]:
    """Each telling word, by its stem."""
    every = re.findall(r"[^\W\d_]\w{2,}", " ".join(texts))
    found = {word.casefold().removesuffix("s"): word for word in every}
    return {stem: word for stem, word in found.items() if _PLAIN_WORDS.isdisjoint((stem, word.casefold()))}


def without_names(text: str, names: Sequence[str], instead: str = "") -> str:
    """Two texts that name the same company would otherwise always seem close."""
    longest_first = sorted(names, key=len, reverse=True)
    return re.sub(
        rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?:['’]s)?(?!\w)", instead, text, flags=re.I
    )
