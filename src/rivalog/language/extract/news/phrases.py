"""Names and short noun phrases, cut word for word from a sentence. None when in doubt."""

import re

from rivalog import lexicon
from rivalog.language.extract.news import grammar
from rivalog.language.extract.news.clauses import ASIDE, Clause, is_title_case
from rivalog.language.extract.news.sentence import ParsedSentence
from rivalog.lexicon.verbs import FORMS, PRESENT

_PHRASE_END = re.compile(
    r"(?<=\S) (?:for|to|in|at|as|from|with|on|by|over|that|which|who|after|amid|ahead|via|into|is|has|will|so"
    r"|but|worth|valued|aimed|designed|today|yesterday|again|last|this|next|its|an?(?!/)|the|reportedly|says?"
    r"|said|across|under|through|against|private|while|than|about"
    r"|(?:focused|made|backed|built|based|founded|powered)(?= (?:on|in|by|for|with))"
    rf"|{grammar.ADVERB.pattern}(?=\W*$))\b(?!-)| (?:creator|maker|provider|developer)s? of\b"
    r"|,(?!\d)| [(–—|/-]|[;!?…]|[.:](?: |$)|$"
)
_LAST_DESCRIPTOR = re.compile(
    lexicon.expanded(r".*(?:\b(?:{firm}|{origin}|N+-[a-z]+|behind|called|named|M+)|\w's|s') (?=\S)")
)
_TEAM_BEHIND = re.compile(r"(?:the )?(?:team|makers?|company|startup|assets|business) (?:behind|of|at|from) ")
_WORD = re.compile(r"\S+")
_MOST_WORDS = 4


def phrase_end(sentence: ParsedSentence, start: int, end: int) -> int:
    found = _PHRASE_END.search(sentence.plain, start, end)
    return found.start() if found else end


def name_following(sentence: ParsedSentence, cue: re.Pattern[str], start: int, end: int) -> str | None:
    names = (_name_at(sentence, found.end() + 1, end) for found in cue.finditer(sentence.plain, start, end))
    return next(filter(None, names), None)


def _name_at(sentence: ParsedSentence, start: int, end: int) -> str | None:
    """The organisation that the noun phrase starting here names: "Swiss start-up Foo" gives "Foo"."""
    plain = sentence.plain
    if team := _TEAM_BEHIND.match(plain, start):
        start = team.end()
    # A phrase in a clause's subject ends where its predicate starts.
    end = min([end, *(clause.start - 1 for clause in sentence.clauses if start < clause.start < end)])
    stop = phrase_end(sentence, start, end)
    if name := name_in(sentence, start, stop):
        return name
    # "a maker of widgets, Foo, for $5M"
    if plain.startswith(", ", stop) and re.match(r"(?:an?|the|its) ", plain[start:stop]):
        return name_in(sentence, stop + 2, phrase_end(sentence, stop + 2, end))
    return None


def subject_name(sentence: ParsedSentence, clause: Clause) -> str | None:
    start, end = clause.subject_span
    stop = re.compile(r",| \(| [–—] |\s*$").search(sentence.plain, start, end)
    return name_in(sentence, start, stop.start() if stop else end)


def name_in(sentence: ParsedSentence, start: int, end: int) -> str | None:
    """The name that ends this noun phrase, spelt as on the watchlist if it is there."""
    plain = sentence.plain
    if joined := re.compile(" and ").search(plain, start, end):
        # "Foo and Bar" names Foo first, but "Search And Ads Startup Bar" names only Bar.
        is_described = is_title_case(sentence.text) and _LAST_DESCRIPTOR.match(plain, joined.end(), end)
        former = None if is_described else name_in(sentence, start, joined.start())
        return former or name_in(sentence, joined.end(), end)
    for party in sentence.parties:
        whole = party.end == end or lexicon.words("company_suffix").fullmatch(plain, party.end + 1, end)
        if party.start >= start and party.end <= end and whole and party.position is not ASIDE:
            return party.company
    words = _name_words(sentence, start, end)
    if not 0 < len(words) <= _MOST_WORDS or words[0][0].lower() == "of":
        return None
    first, last = words[0], words[-1]
    is_suffix = len(words) > 1 and lexicon.words("company_suffix").fullmatch(plain, *last.span())
    if lexicon.words("description").fullmatch(plain, *last.span()) and not is_suffix:
        return None
    name = sentence.text[first.start() : last.end()]
    is_name = re.search(r"[^\W\d]", name) and not re.search(r"^[\d.,]+ |['’]s$|^['‘“\"]", name)
    return name if is_name and "M" not in plain[first.start() : last.end()] else None


def _name_words(sentence: ParsedSentence, start: int, end: int) -> list[re.Match[str]]:
    plain, text = sentence.plain, sentence.text
    if is_title_case(text) and (kept := _before_next_verb(list(_WORD.finditer(text, start, end)))):
        end = kept[-1].end()
    descriptor = _LAST_DESCRIPTOR.match(plain, start, end)
    # A lone capitalised noun starts the name: "Network Logic".
    if descriptor and not lexicon.words("company_suffix").fullmatch(plain, descriptor.end(), end):
        is_first = (
            lexicon.words("firm").fullmatch(plain, start, descriptor.end() - 1) and text[start].isupper()
        )
        start = start if is_first and not plain.startswith(("startup", "rival"), start) else descriptor.end()
    words = list(_WORD.finditer(text, start, end))
    if not is_title_case(text):
        lower = [i for i, w in enumerate(words) if w[0].islower() and not re.search(r"\d(?!-)|\.\w", w[0])]
        return words[lower[-1] + 1 :] if lower else words
    if len(words) <= 2 or lexicon.words("company_suffix").match(plain, words[-1].start()):
        return words
    # Only a coined word, or the word after a noun such as "Designer", is surely the name.
    is_sure = re.search(r"[a-z][A-Z\d]|\w\.\w", words[-1][0]) or re.search(r"\w{3}[eo]r$", words[-2][0])
    return words[-1:] if is_sure else []


def _before_next_verb(words: list[re.Match[str]]) -> list[re.Match[str]]:
    """Capitals mark nothing in Title Case, so a name runs to its legal suffix or the next verb."""
    for index, word in enumerate(words[1:], 1):
        tense = FORMS.get(word[0].lower(), ("", None))[1]
        if (
            tense == PRESENT
            and index + 1 < len(words)
            and not lexicon.words("firm").match(words[index + 1][0].lower())
        ):
            return words[:index]
        if re.fullmatch(r"(?i)inc\.?|corp\.?|corporation|ltd\.?|llc", word[0]):
            return words[: index + 1]
    return words
