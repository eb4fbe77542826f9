"""Whether an opinion or a piece of advice brings in a fact that its quotes do not support."""

import re
from collections.abc import Iterator, Sequence

from rivalog import lexicon
from rivalog.language.text.sentences import split_sentences
from rivalog.language.text.words import STOP_WORDS, stems
from rivalog.language.verify import Rejected, premises
from rivalog.language.verify.entailment import Entailment
from rivalog.language.verify.quotes import SourceQuote, plain

_LIKELY, _IMPLIED = 0.6, 0.75
_CHANGES = ["up", "down", "retired", "removal"]
_NOT_OPINION = ["grave", "term_sole", "term_free", "term_unlimited", "term_closed"]

_CLAUSE_END = re.compile(
    r"[;:()] ?| - |, (?:so|and|but|which|whose|who|as|yet|given|with) "
    r"| (?:because|since|now that|given that|despite|although|whereas|after(?= the| its| their| [A-Z])) "
)
_OPENER = re.compile(r"(?i)^(?:now that|given(?: that)?|with|since|because|after|as|despite) ([^,]+), ")
_REPORTS = r"tell|remind|warn|say|point out|explain|note|stress|mention|highlight|show|argue|emphasi.e|fact"
_REPORTED = re.compile(rf"(?i)\b((?:{_REPORTS})\b[^,;]*?) that ")
_HAS_SUBJECT = re.compile(r"[A-Z]|(?:it|its|they|their|the|there|this|these|we|our|an?|\w+[^su]s)\b")
_QUESTION = lexicon.pattern(r"""
    (?:whether|if|unless|in case|where|when|what|which|before|until|for (?:any )?signs? that
    |(?:ask|out|check|learn|see|test|watch|track|compare)(?: \w+)? how) [^,]*
""")
_FORECAST = lexicon.pattern(r"(?:may|might|could|would|should|will|likely to) (?!be |have |lack)[^,]*")
_STATES = re.compile(r"(?i)^(?:(?!\b(?:that|how|who)\b).)*?\b(?:is|are|was|were|has|will) (?!(?:\w+ )?$)")
# A hedge on the past or the present still puts a fact about.
_UNHEDGED = {
    r"(?:may|might|could|is likely to|(?:seem|appear)s? to)(?: \w+)? have(?! (?:to|an?|more)\b)": "has",
    r"(?:may|might|could|(?:seem|appear)s? to) be(?= \w+ing\b)|(?:seem|appear)s? to be": "is",
    r"(?:may|might)(?= (?:not|still|already) (?!be ))|(?:seem|appear)s? to": "does",
    r"(?:seem|appear)s?(?! likely| unlikely)": "is",
    r"(?:probably|perhaps|(?<!is )(?<!are )likely(?! to))": "",
}
_ADVERB = "(?:still|now|already|also|no longer|never|only|just|often|quietly) "
_VERB = r"is|are|was|were|has|does|did|cannot|\w+n't|\w+[^su]s|\w+[^e]ed|cut|lost|sold|left|broke|went|won"
_HEDGE = lexicon.expanded("{judging}")
_IN_A_NOUN = rf"(?: (?!(?:{'|'.join(sorted(STOP_WORDS - {'own'}))}|{_HEDGE}|\w+er to)(?![\w-]))[\w-]+)"
_NOUN = rf"{_IN_A_NOUN}{{1,4}}(?: of(?: the| its)?{_IN_A_NOUN}{{1,3}})?"
# "Acme's decision to drop the plan" presumes the whole act, and not just some decision.
_ACT_TO = rf" (?:decision|agreement|deal|failure|refusal|promise|move|plans?) to (?:(?! (?:{_HEDGE})\b)[^,])+"
_DEFINITE = re.compile(rf"\b(?:the|this){_NOUN}|^(?!an? ).*?(?= {_HEDGE}\b)")
_SETBACK = lexicon.pattern("{down}|{retired}|{removal}|losing|running out")
_NEUTRAL = lexicon.words("audience", "neutral")


def check_judgement(
    text: str,
    sources: Sequence[SourceQuote],
    entailment: Entailment,
    about: str = "",
    companies: Sequence[str] = (),
    *,
    is_advice: bool = False,
) -> None:
    """Whatever it states, guesses at or takes for granted must follow from a quote, or from `about` us."""
    text, passages = premises.plain_prose(text), [*(each.text for each in sources), *filter(None, [about])]
    evidence = " ".join(passages)
    known = set(stems(evidence)) | STOP_WORDS
    names = {*companies, *filter(None, (each.passage.competitor for each in sources))}
    company = "|".join(["[Ii]t", *map(re.escape, names)])

    def follows(statement: str, *least: float) -> bool:
        return any(entailment.entails(passage, statement, *least) for passage in passages)

    premises.check_names_and_figures(text, evidence, sources)
    premises.check_words(text, evidence, _NOT_OPINION)
    for clause, is_order in _clauses(text, company, is_advice):
        for fact in _facts(clause, company, is_order):
            premises.check_words(fact, evidence, [*premises.TERMS, *_CHANGES])
            for source in sources:
                premises.check_scope(fact, plain(source.passage.quote))
            if not follows(fact):
                raise Rejected(f"“{fact}” is a matter of fact. Make it a premise, or leave it out")
        unasked = _QUESTION.sub("", clause)
        for word in lexicon.words("disparaging").finditer(_FORECAST.sub("", unasked)):
            if not known.issuperset(stems(word[0])):
                raise Rejected(f"the quote does not say “{word[0]}”")
        nouns = _taken_for_granted(clause, company)
        premises.check_words(", ".join([*nouns, *_DEFINITE.findall(unasked)]), evidence, _CHANGES)
        for noun in nouns:
            exists, is_new = f"There is {noun}.", not known.issuperset(stems(_NEUTRAL.sub("", noun)))
            is_in_doubt = is_new or any(entailment.contradicts(each.text, exists) for each in sources)
            if is_in_doubt and not follows(exists, _LIKELY):
                raise Rejected(f"it takes “{noun}” for granted, which the quotes do not show")
    # For wording that none of the above knows.
    for weakness in (f"{name} has a weakness." for name in names if name in text):
        if entailment.entails(text, weakness, _IMPLIED) and not follows(weakness, _LIKELY):
            raise Rejected("it implies a weakness that the quotes do not show")


def _clauses(text: str, company: str, is_advice: bool) -> Iterator[tuple[str, bool]]:
    """Each with whether it is an order."""
    for sentence in split_sentences(text):
        if not re.match(rf"(?:{company})\b", sentence):
            sentence = sentence[0].lower() + sentence[1:]
        for clause in _CLAUSE_END.split(_REPORTED.sub(r"\1; ", _OPENER.sub(r"\1; ", sentence))):
            if clause := clause.strip(" ."):
                yield clause, is_advice and not _HAS_SUBJECT.match(clause)


def _facts(clause: str, company: str, is_order: bool) -> Iterator[str]:
    """The clause, unless it is an opinion or an order. If it is, what it says that a company is or does."""
    hedge = lexicon.words("judging").search(clause)
    if not (hedge or is_order) or _STATES.search(_QUESTION.sub("", clause[: hedge and hedge.start()])):
        yield f"{clause}."
        return
    bare = _QUESTION.sub("", clause)
    for hedged, verb in _UNHEDGED.items():
        bare = " ".join(re.sub(rf"\b(?:{hedged})\b", verb, bare).split())
    # In "our Acme notes", the company is not the subject.
    subject = rf"(?<![Oo]ur )\b(?:{company})"
    subject += rf"|(?:'s|\b[Ii]ts|^[Tt]h(?:e|eir)){_NOUN}(?= is| are| has| does)|^\w+(?= has)"
    for found in re.finditer(rf"(?=((?:\w+(?='s))?(?:{subject}) (?:{_ADVERB})?({_VERB})\b([^,]*)))", bare):
        fact, verb, rest = found.groups()
        is_a_forecast = lexicon.words("judging", "aim").search(" ".join([verb, *rest.split()[:2]]))
        is_a_trend = re.match(r" (?:\w+ly )?\w+ing\b", rest) and verb in ("is", "are")
        if not (_NEUTRAL.fullmatch(verb) or is_a_forecast or (is_a_trend and not _SETBACK.match(rest, 1))):
            yield f"{fact}."


def _taken_for_granted(clause: str, company: str) -> list[str]:
    """Noun phrases that presume a fact: "Acme's weak support", "the delay at Acme", "the new fee may"."""
    owners = r"\w+'s|[A-Z]\w+s'|[Ii]ts"
    if not lexicon.words("audience").search(clause):
        owners += "|[Tt]heir"
    at_a_company = rf"\bthe{_NOUN} (?:at|in|of|from|by) (?:{company})\b"
    return re.findall(rf"\b(?:{owners})(?:{_ACT_TO}|{_NOUN})|{at_a_company}|^the{_NOUN}", clause)
