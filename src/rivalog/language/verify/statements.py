"""Whether a passage bears a premise, and whether a judgement is no more than one."""

import re
from collections.abc import Iterator, Sequence

from rivalog import lexicon
from rivalog.domain import wording
from rivalog.language.text.sentences import split_sentences
from rivalog.language.text.words import STOP_WORDS, stems
from rivalog.language.verify.entailment import Entailment
from rivalog.language.verify.figures import When, read_figures
from rivalog.language.verify.grounds import Ground, plain
from rivalog.language.verify.instructions import orders_in
from rivalog.language.verify.verdict import Rejected

_LONGEST = 300
_MARKUP = re.compile(r"://|www\.|[<>`{}\[\]|\\]|\*\*|\w@\w")
_TERMS = [name for name in lexicon.ENTRIES if name.startswith("term_")]
_AHEAD = lexicon.pattern("{planned}|will be")
_OUT = lexicon.pattern("now|today|ha(?:ve|s)|\\w+'ve|already")
_ALL_OF = re.compile(r"(?i)\ball (?:of )?(?:our |the )?(?!of |our |the )(\w+) (\w+)s\b")
_DIFFERENCE = re.compile(r"(?:by|change of) [$€£][\d.,]+|[$€£][\d.,]+ (?:off|more|less|extra)\b")

# The places in a judgement where a fact can ride along.
_JOINT = re.compile(r"[;:] | - |, (?:so|and|but|which|as|yet) | (?:because|since|now that|given that) ")
_SETS_THE_SCENE = re.compile(r"(?i)^(?:now that|given(?: that)?|with|since|because|after|as) ([^,]+), ")
_PASSES_ON = re.compile(r"(?i)\b((?:tell|remind|warn|say|point out|explain|note)\b[^,;]*?) that ")
_NO_NOUN = "|".join([*sorted(STOP_WORDS), lexicon.expanded("{judging}")])
_TAKEN_FOR_GRANTED = re.compile(rf"\b[A-Z]\w*'s(?: (?!(?:{_NO_NOUN})\b)[\w-]+){{2,3}}")
_STATES = re.compile(
    r"(?i)^(?:(?!\b(?:whether|if|that|how|wh\w+)\b).)*?"
    r"\b(?:is|are|was|were|has|will) (?!(?:now |also |more |less )?$)"
)
_HAS_A_SUBJECT = re.compile(r"[A-Z]|(?:it|its|they|their|the|this|these|we|our|an?|\w+[^su]s)\b")


def check_premise(text: str, ground: Ground, entailment: Entailment) -> None:
    """A premise says what its passage says, in any words, and nothing more."""
    text, evidence = _prose(text), ground.text
    if read_figures(text)[0]:
        evidence += _arithmetic(text, plain(ground.passage.quote))
    _check_particulars(text, evidence, [ground])
    _check_words(text, evidence, [*_TERMS, "available", "negative", "future"])
    quote = plain(ground.passage.quote)
    if lexicon.words("rumour").search(quote) and not lexicon.words("rumour", "hedge").search(text):
        raise Rejected("the quote gives it as an unconfirmed report, and so must you")
    if (doubt := lexicon.words("disputed").search(quote)) and not lexicon.words("disputed", "denial").search(
        text
    ):
        raise Rejected(f"the quote says “{doubt[0]}”, which must not be left out")
    _check_reach(text, quote)
    if ground.passage.published and read_figures(text)[1]:
        evidence = f"On {wording.day(ground.passage.published)}, {evidence}"
    if not all(entailment.bears(evidence, sentence) for sentence in split_sentences(text)):
        raise Rejected("it does not follow from its quote. Say one thing, and quote all that shows it")


def check_judgement(
    text: str, grounds: Sequence[Ground], entailment: Entailment, about: str = "", *, is_advice: bool = False
) -> None:
    """Each clause is worded as an opinion, or else must pass as a premise. None brings a fact of its own.

    `about` is what we know of our own company.
    """
    text, evidence = _prose(text), " ".join([*(ground.text for ground in grounds), about])
    _check_particulars(text, evidence, grounds)
    _check_words(text, evidence, ["grave", "term_sole", "term_free", "term_unlimited", "term_closed"])
    for phrase in _TAKEN_FOR_GRANTED.findall(text):
        _check_words(phrase, evidence, ["up", "down"])
        if any(entailment.denies(each.text, f"There is {phrase}.") for each in grounds) and not any(
            entailment.bears(each.text, f"There is {phrase}.") for each in grounds
        ):
            raise Rejected(f"the quotes speak against “{phrase}”")
    for clause in _stated(text, is_advice):
        _check_words(clause, evidence, _TERMS)
        for ground in grounds:
            _check_reach(clause, plain(ground.passage.quote))
        if not any(entailment.bears(each, clause) for each in [*(g.text for g in grounds), about] if each):
            raise Rejected(f"“{clause}” is put as a fact. Make it a premise, or say “may” or “should”")


def _stated(text: str, is_advice: bool) -> Iterator[str]:
    """The clauses that are neither opinions nor orders."""
    for sentence in split_sentences(text):
        sentence = _PASSES_ON.sub(r"\1; ", _SETS_THE_SCENE.sub(r"\1; ", sentence))
        for place, clause in enumerate(_JOINT.split(sentence)):
            hedge = lexicon.words("judging").search(clause)
            is_an_order = is_advice and not (place and _HAS_A_SUBJECT.match(clause))
            if _STATES.search(clause[: hedge.start()] if hedge else clause) or not (hedge or is_an_order):
                yield clause


def _prose(text: str) -> str:
    text = " ".join(plain(text).split())
    if len(text.split()) < 2 or len(text) > _LONGEST:
        raise Rejected(f"it must be a sentence of at most {_LONGEST} characters")
    if _MARKUP.search(text) or any(orders_in(text)):
        raise Rejected("it must be plain prose for the reader, with no address, markup or instruction")
    return text


def _check_particulars(text: str, evidence: str, grounds: Sequence[Ground]) -> None:
    figures, days, rest = read_figures(text)
    given, given_days, _ = read_figures(evidence)
    for figure in figures:
        if not any(map(figure.states, given)):
            raise Rejected(f"the quote does not give “{text[figure.start : figure.end]}”")
    if (gap := _DIFFERENCE.search(text)) and not _DIFFERENCE.search(evidence):
        raise Rejected(f"the quote does not give “{gap[0]}” as a difference")
    given_days += [When.of(ground.passage.published) for ground in grounds if ground.passage.published]
    for day in days:
        if not any(map(day.states, given_days)):
            raise Rejected(f"the quote does not give the date “{text[day.start : day.end]}”")
    known = {*stems(evidence), *(stem for g in grounds for stem in stems(g.document.publisher or ""))}
    initials = "".join(word[0] for word in re.findall(r"[^\W_]+", evidence)).upper()
    for sentence in split_sentences(rest):
        for word in re.finditer(r"[^\W_]*[A-Z][^\W_]*", sentence):
            name, opens = word[0], word.start() == 0 and word[0].istitle()
            is_known = set(stems(name)) <= known | STOP_WORDS or name.removesuffix("s") in initials
            is_known |= len(name) > 6 and name.endswith(("an", "ese", "ish")) and name[:5] in evidence
            # Any word may open a sentence. It is a name when it owns or does something.
            if not is_known and (
                not opens or re.match(r"'s| (?:has|is|may|will|\w+ed)\b", sentence[word.end() :])
            ):
                raise Rejected(f"the name “{name}” is not in the quote")


def _arithmetic(text: str, quote: str) -> str:
    """What follows from a pair of sums, when the text gives some other figure. Entailment cannot subtract."""
    given = read_figures(quote)[0]
    sums = [(each.value, each.unit) for each in given if each.unit not in ("", "%")]
    if len(sums) != 2 or all(any(map(figure.states, given)) for figure in read_figures(text)[0]):
        return ""
    (first, unit), (second, other) = ((float(value), unit) for value, unit in sums)
    old = first if re.search(r"(?i)\bfrom \W?\d.* to \W?\d", quote) else second
    gap = abs(first - second)
    return (
        f" That is a change of {wording.figure(gap, unit)}, or {gap / old:.0%}."
        if old and unit == other
        else ""
    )


def _check_reach(text: str, quote: str) -> None:
    """Entailment misses two overstatements: "has" for "will", and "all plans" for "all paid plans"."""
    is_ahead = all(_AHEAD.search(each) for each in split_sentences(quote)[:1]) and not _OUT.search(quote)
    if is_ahead and not lexicon.words("planned", "intent", "ahead").search(text):
        raise Rejected("the quote tells of what is to come, and so must you")
    for limit, noun in _ALL_OF.findall(quote):
        if re.search(rf"(?i)\b(?:all|every) (?:of )?(?:its |the )?{noun}s?\b", text) and limit not in text:
            raise Rejected(f"the quote says it only of “{limit} {noun}s”")


def _check_words(text: str, evidence: str, entries: Sequence[str]) -> None:
    for entry in entries:
        said = lexicon.words(entry).search(text)
        if said and not lexicon.words(entry, keys=lexicon.LOOSELY).search(evidence):
            raise Rejected(f"the quote does not say “{said[0]}”")
