"""What one sentence of a company's own says is true of it. Whatever could be about another is left."""

import datetime as dt
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from rivalog.domain import wording
from rivalog.domain.documents import Document
from rivalog.domain.facts import Fact
from rivalog.domain.facts import FactKind as Kind
from rivalog.domain.passages import Passage
from rivalog.domain.pricing import gist
from rivalog.language.text import voice
from rivalog.language.text.money import find_money
from rivalog.language.text.sentences import split_sentences
from rivalog.lexicon import expanded, pattern, regex, words

_WORD = r"[A-ZÀ-Þ][\w'’&-]*(?:\.[a-z]{2,3}\b)?"
NAME = rf"{_WORD}(?: (?:& )?{_WORD}){{0,3}}"
PERSON = r"[A-ZÀ-Þ][a-zß-ž]+(?: (?:[A-Z]\.|van|von|de|der))* (?:[A-Z]['’])?[A-ZÀ-Þ][a-zß-ž][\w-]*"
_POST = (
    r"(?:co-?)?founder|c[efotmpr]o|ciso|chief(?: [a-z]+){1,2} officer|(?<!vice )president"
    r"|(?:s?vp|vice president)(?: of|,)? (?!at |of )[a-z]+|head of [a-z]+"
)
POSTS = rf"(?i:(?:{_POST})(?:(?:, | and | & | ?/ ?)(?:{_POST}))*)\b"
_NAMES = regex(rf" ({NAME}(?:(?:,|,? and) {NAME})*)")
_LEADERS = [
    regex(each.replace("WHO", f"(?P<who>{PERSON})").replace("POST", f"(?P<post>{POSTS})"))
    for each in (
        r"WHO(?:,| is| [-–—]) (?:the )?POST(?: of| at|,) §(?!['’]| [A-Z])",
        r"WHO(?:,| is) (?:our|§(?:['’]s)?) (?:new )?POST(?!['’])",
        r"(?:\b[Oo]ur|§(?:['’]s)?) (?:new )?POST,? WHO",
        r"(?:§|\b[Ww]e)(?: has| have|['’]ve)? (?i:appoint|name|hire|promote|welcome)(?:s|e?d)? WHO "
        r"(?:as |to )?(?:its |our )?(?:new |first )?POST",
        r"WHO (?:has )?(?i:join(?:s|ed)) (?:§|us) as (?:its |our )?(?:new |first )?POST",
    )
]
_IS = regex(r"(?:^|^[^§]{0,25}, )§ (?:is|provides) (?P<what>an? .{15,250}?)[.!]?$")
_ALIAS = regex(r"§, (?P<what>(?:an?|the) (?:(?! the | that | which )[^,§'’]){15,100}),")
_FOR = pattern(
    r"(?:for|helps?|enables?|lets) "
    r"(?P<who>(?:(?!for |to |of |with |your? )[\w-]+ ){0,3}{buyers}(?: and {buyers})?)"
)
_INTEGRATES = pattern(r"(?:§|we) (?:now |also |\w+ly )?integrates?(?: \w+ly)? with")
_OUR_INTEGRATION = regex(
    rf"(?:\b[Oo]ur|§['’]s) (?:new |official |native )*({NAME}) (?:integration|plugin|connector)\b"
)
_PLAN = regex(
    r"\b(?!(?:The|Our|New|This|Each|Every|All|Any|Your|Paid|Pricing|Query|Execution)\b)"
    r"((?:[A-Z][a-z]+ and )?[A-Z][a-z]+|free) (?:[Pp]lan|[Tt]ier)s?\b"
)
_QUANTITY = regex(
    r"(?<![\w.$€£-])(?:(?!20\d\d\b)\d[\d,.]*[kKM]?|[Uu]nlimited)(?: million)?(?: free)? ?"
    r"([GTM]i?B|vCPU|days?|(?:[a-z]+ )??[a-z]{3,}s)\b"
)
_LEANS_ON_CONTEXT = pattern("{hedge}|this|these|that$|here|us|we")
_A_NOUN_FOLLOWS = regex(r" (?!(?:to|for|in|on|and|as|use|rely|run|have|are|who|that)\b)[a-z\d]")
_LOWEST_PRICE = regex(expanded(r"§ (?:pricing |plans? )?{costing} (?:just |only )?[$€£]\d"))
_PRICE_FOLLOWS = regex(expanded(r":? (?:now |which )?(?:{costing} (?:\w+ )?)?[$€£]"))
_MEASURED = regex(r"storage|egress|transfer|bandwidth|retention|history|RAM|memory")
_SAME_MEASURE = {"egress": "transfer", "bandwidth": "transfer", "history": "retention"}
_LONGEST = 300


Found = tuple[Kind, str, str]
"""A fact's kind, value and subject."""
ADMISSION_KEYWORDS = ("not yet", "t yet", "currently", "not support", "t support")
_CANNOT = r"(?:not|n['’]t) (?:yet |currently )"
_ADMITS = regex(
    rf"(?:§|\b[Ww]e) (?:currently )?(?:(?:does|do) ?{_CANNOT}?(?:support|offer)|only supports?)\b"
)
# With no word on whose it is, it does not count in an essay or a tutorial.
_IS_LIMITED = regex(rf"(?:is|are) ?(?:{_CANNOT}|currently (?:only|not) )(?:supported|available)\b")
# What begins so cannot be read alone, or speaks of a case.
_UNSURE = regex(r"(?i)\b(?:it|this|these|that|they|if|when|which|but|previously|until)\b")


class StatedFact(NamedTuple):
    kind: Kind
    value: str
    subject: str
    quote: str

    def fact(self, document: Document, since: dt.date) -> Fact:
        passages = [document.passage(self.quote)]
        return Fact(kind=self.kind, value=self.value, subject=self.subject, since=since, passages=passages)


@cache
def own_name(names: tuple[str, ...]) -> re.Pattern[str]:
    """With its capital, since a company may be called Plane. "Acme Labs" also calls itself "Acme"."""
    short = {first for name in names if len(first := name.split()[0]) > 3} & {names[0].split()[0]}
    forms = {form for name in (*names, *short) for form in (name, name[0].upper() + name[1:])}
    either = "|".join(map(re.escape, sorted(forms, key=len, reverse=True)))
    return re.compile(rf"(?<![\w-])(?:{either})(?:SQL|DB|\.[a-z]+| (?:Cloud|Analytics|Inc\.?))?(?![\w-])")


def statements(sentence: str, me: re.Pattern[str], is_about_itself: bool) -> list[StatedFact]:
    """`is_about_itself`: the text around it speaks of no other's plans or customers."""
    said = me.sub("§", sentence)
    if len(sentence) > 500 or sentence.endswith("?") or words("supposing").match(said):
        return []
    found = [*_product(said), *leaders(said), *_backing(said)]
    if words("conforming").search(said):
        clauses = re.split(r";|,? (?:but|while|and (?=(?:we|are|is|will|plan|expect)\b))", said)
        held = (each for each in clauses if not words("not_yet").search(each))
        found += [each for clause in held for each in standards(clause)]
    if cue := words("named_customers").search(said):
        found += [(Kind.CUSTOMER, name, name) for name in names_after(said, cue.end())]
    if (cue := words("partnering").search(said)) and not words("occasion", "joint_event").search(said):
        found += [(Kind.PARTNER, name, name) for name in names_after(said, cue.end())]
    if not words("not_yet", "unbuilt", "withdrawn").search(said):
        cue = _INTEGRATES.search(said)
        names = names_after(said, cue.end()) if cue else []
        names += filter(is_name, _OUR_INTEGRATION.findall(said))
        found += [(Kind.INTEGRATION, name, name) for name in names]
    found += _terms(sentence, said, is_about_itself)
    return [StatedFact(*each, sentence) for each in found]


def standards(text: str) -> Iterator[Found]:
    for found in words("standard").finditer(text):
        name = re.sub(r"^(SOC|ISO)(?:/IEC)?[ -]?", r"\1 ", found[0].upper()).replace("FEDRAMP", "FedRAMP")
        name = re.sub(r"\bI\b", "1", re.sub(r"\bII\b", "2", re.sub(",? TYPE", " Type", name)))
        name = re.sub("^PCI.*", "PCI DSS", name).replace("CYBER ESSENTIALS", "Cyber Essentials")
        yield Kind.CERTIFICATION, name, name.partition(" Type")[0]


def leaders(said: str) -> Iterator[Found]:
    if not words("former").search(said):
        for found in filter(None, (each.search(said) for each in _LEADERS)):
            if is_name(found["who"]):
                yield Kind.LEADER, f"{found['who']}, {found['post']}", found["who"]


def audience(description: str) -> Iterator[Found]:
    if (found := _FOR.search(description)) and found["who"].lower() not in ("teams", "organizations"):
        yield Kind.AUDIENCE, found["who"], found["who"]


def names_after(text: str, start: int) -> list[str]:
    found = _NAMES.match(text, start)
    names = re.split(r",? and |, ", found[1]) if found else []
    if found and _A_NOUN_FOLLOWS.match(text, found.end()):
        names.pop()  # "Fortune 500 companies", "Python developers"
    return [name for name in names if is_name(name) and not re.search("['’]s$", name)]


def is_name(label: str) -> bool:
    rest = words("no_name", "standard", "post").sub("", label)
    return "§" not in label and bool(re.search(r"[^\W\d]{2}", rest))


def _product(said: str) -> Iterator[Found]:
    found = _IS.search(said) or _ALIAS.search(said)
    what = found["what"].rstrip(":") if found else ""
    if "§" in what or said.endswith(":") or _LEANS_ON_CONTEXT.search(what):
        return
    head = re.split(r" (?:that|which|for|to|with|of|in|designed|built)\b", what)[0]
    is_a_product = len(head.split()) > 2 and words("offering").fullmatch(head.split()[-1])
    if is_a_product and not words("puffery").search(head):
        yield Kind.PRODUCT, what[0].upper() + what[1:], ""
        yield from audience(what)


def _backing(said: str) -> Iterator[Found]:
    if words("self_funded").search(said):
        yield Kind.FUNDING, "Self-funded", "self-funded"
    if cue := pattern(r"(?:§ is|we are|we['’]re) (?:\w+ly )?backed by|our investors include").search(said):
        yield from ((Kind.FUNDING, f"Backed by {name}", name) for name in names_after(said, cue.end()))


def _terms(sentence: str, said: str, is_about_itself: bool) -> Iterator[Found]:
    """The value is the whole sentence, since a figure cut from it could lose its conditions."""
    if len(sentence) > _LONGEST or words("no_longer_so").search(said) or said.endswith(":"):
        return
    plans = list(_PLAN.finditer(said))
    if len({each[1].lower() for each in plans}) != 1:
        if not plans and _LOWEST_PRICE.match(said):
            yield Kind.PLAN, sentence, "lowest price"
        return
    plan, before = wording.capitalised(plans[0][1]), said[: plans[0].start()]
    is_ours = re.search(r"(?:\b[Oo]ur|§(?:['’]s)?)(?: new)? $", before)
    if not (is_ours or (is_about_itself and not re.search(r"(?:\w['’]s|[Tt]heir|[Ii]ts) $", before))):
        return
    if find_money(said) and _PRICE_FOLLOWS.match(said, plans[0].end()):
        yield Kind.PLAN, sentence, plan
    elif (quantity := _QUANTITY.search(said)) and words("granting").search(said):
        counted = quantity[1]
        if re.fullmatch(r"[GTM]i?B|days?", counted):  # these do not say what is measured
            about = _MEASURED.search(said)
            counted = _SAME_MEASURE.get(about[0], about[0]) if about else ""
        if counted:
            yield Kind.LIMIT, sentence, f"{plan}: {' '.join(sorted(gist(counted)))}"


def admissions(passages: Iterable[Passage], names: Sequence[str]) -> Iterator[Passage]:
    """Sentences in which a company says what its own product cannot do, the latest first."""
    me = own_name(tuple(names))
    for passage in sorted(passages, key=lambda each: each.published or dt.date.min, reverse=True):
        for sentence in split_sentences(passage.quote) if passage.is_own else []:
            said = me.sub("§", sentence)
            found = _ADMITS.search(said) or (not voice.is_explainer(passage) and _IS_LIMITED.search(said))
            if found and not _UNSURE.search(said[: found.start()]):
                yield passage.narrowed(sentence)
