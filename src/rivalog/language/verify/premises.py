"""Whether a quoted passage supports a statement of fact."""

import re
from collections.abc import Sequence

from rivalog import lexicon
from rivalog.domain import wording
from rivalog.language.text.sentences import split_sentences
from rivalog.language.text.words import STOP_WORDS, stems
from rivalog.language.verify import Rejected
from rivalog.language.verify.entailment import Entailment
from rivalog.language.verify.figures import StatedDate, read_figures
from rivalog.language.verify.instructions import orders_in
from rivalog.language.verify.quotes import SourceQuote, plain

_LONGEST = 300
_MARKUP = re.compile(r"://|www\.|[<>`{}\[\]|\\]|\*\*|\w@\w")
TERMS = [name for name in lexicon.ENTRIES if name.startswith("term_")]
_AHEAD = lexicon.pattern("{planned}|will be")
_OUT = lexicon.pattern("now|today|ha(?:ve|s)|\\w+'ve|already")
_ACTS = re.compile(r"'s| (?:has|is|may|will|\w+ed)\b")
_ADVERBS = ("Newly", "Recently", "Previously")  # as in "Newly created projects"
_COMMON_NOUN = lexicon.words("audience", "neutral")
_ALL_OF = re.compile(r"(?i)\ball (?:of )?(?:our |the )?(?!of |our |the )(\w+) (\w+)s\b")
_DIFFERENCE = re.compile(r"(?:by|change of) [$€£][\d.,]+|[$€£][\d.,]+ (?:off|more|less|extra)\b")


def check_premise(text: str, source: SourceQuote, entailment: Entailment) -> None:
    """A premise says what its passage says, in any words, and nothing more."""
    text, quote = plain_prose(text), plain(source.passage.quote)
    evidence = source.text + _arithmetic(text, quote)
    check_names_and_figures(text, evidence, [source])
    check_words(text, evidence, [*TERMS, "available", "negative", "future"])
    if lexicon.words("rumour").search(quote) and not lexicon.words("rumour", "hedge").search(text):
        raise Rejected("the quote gives it as an unconfirmed report, and so must you")
    doubt = lexicon.words("disputed").search(quote)
    if doubt and not lexicon.words("disputed", "denial").search(text):
        raise Rejected(f"the quote says “{doubt[0]}”, which must not be left out")
    check_scope(text, quote)
    if source.passage.published and read_figures(text)[1]:
        evidence = f"On {wording.day(source.passage.published)}, {evidence}"
    if not all(entailment.entails(evidence, sentence) for sentence in split_sentences(text)):
        raise Rejected("it does not follow from its quote. Say one thing, and quote all that shows it")


def plain_prose(text: str) -> str:
    text = " ".join(plain(text).split())
    if len(text.split()) < 2 or len(text) > _LONGEST:
        raise Rejected(f"it must be a sentence of at most {_LONGEST} characters")
    if _MARKUP.search(text) or any(orders_in(text)):
        raise Rejected("it must be plain prose for the reader, with no address, markup or instruction")
    return text


def check_names_and_figures(text: str, evidence: str, sources: Sequence[SourceQuote]) -> None:
    figures, days, rest = read_figures(text)
    given, given_days, _ = read_figures(evidence)
    for figure in figures:
        if not any(map(figure.states, given)):
            raise Rejected(f"the quote does not give “{figure.written}”")
    if (gap := _DIFFERENCE.search(text)) and not _DIFFERENCE.search(evidence):
        raise Rejected(f"the quote does not give “{gap[0]}” as a difference")
    given_days += [StatedDate.of(source.passage.published) for source in sources if source.passage.published]
    for day in days:
        if not any(map(day.states, given_days)):
            raise Rejected(f"the quote does not give the date “{day.written}”")
    known = {*stems(evidence), *(stem for g in sources for stem in stems(g.document.publisher or ""))}
    initials = "".join(word[0] for word in re.findall(r"[^\W_]+", evidence)).upper()
    for sentence in split_sentences(rest):
        for word in re.finditer(r"[^\W_]*[A-Z][^\W_]*", sentence):
            name, opens = word[0], word.start() == 0 and word[0].istitle()
            is_known = set(stems(name)) <= known | STOP_WORDS or name.removesuffix("s") in initials
            is_known |= len(name) > 6 and name.endswith(("an", "ese", "ish")) and name[:5] in evidence
            # Any word may open a sentence. It is a name when it owns or does something.
            acts = _ACTS.match(sentence, word.end()) and not (
                _COMMON_NOUN.fullmatch(name) or name in _ADVERBS
            )
            if not is_known and (acts or not opens):
                raise Rejected(f"the name “{name}” is not in the quote")


def _arithmetic(text: str, quote: str) -> str:
    """What follows from a pair of sums, when the text gives some other figure. Entailment cannot subtract."""
    given = read_figures(quote)[0]
    sums = [(float(each.value), each.unit) for each in given if each.unit not in ("", "%")]
    if len(sums) != 2 or all(any(map(figure.states, given)) for figure in read_figures(text)[0]):
        return ""
    (first, unit), (second, other) = sums
    old = first if re.search(r"(?i)\bfrom \W?\d.* to \W?\d", quote) else second
    if not old or unit != other:
        return ""
    gap = abs(first - second)
    return f" That is a change of {wording.figure(gap, unit)}, or {gap / old:.0%}."


def check_scope(text: str, quote: str) -> None:
    """Entailment misses two overstatements: "has" for "will", and "all plans" for "all paid plans"."""
    is_ahead = all(map(_AHEAD.search, split_sentences(quote)[:1])) and not _OUT.search(quote)
    if is_ahead and not lexicon.words("planned", "intent", "ahead").search(text):
        raise Rejected("the quote tells of what is to come, and so must you")
    for limit, noun in _ALL_OF.findall(quote):
        if re.search(rf"(?i)\b(?:all|every) (?:of )?(?:its |the )?{noun}s?\b", text) and limit not in text:
            raise Rejected(f"the quote says it only of “{limit} {noun}s”")


def check_words(text: str, evidence: str, entries: Sequence[str]) -> None:
    for entry in entries:
        said = lexicon.words(entry).search(text)
        if said and not lexicon.words(entry, keys=lexicon.LOOSELY).search(evidence):
            raise Rejected(f"the quote does not say “{said[0]}”")
