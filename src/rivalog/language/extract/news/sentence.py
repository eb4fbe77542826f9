"""One sentence, parsed: its clauses, its sums, and where each watched company stands in it."""

import re
from collections.abc import Iterator, Sequence

from rivalog.domain.watchlist import Competitor
from rivalog.language.extract.news import grammar
from rivalog.language.extract.news.clauses import Clause, Party, Position, split_clauses
from rivalog.language.extract.news.grammar import pattern
from rivalog.language.text.mentions import Mention, find_mentions
from rivalog.language.text.money import find_money
from rivalog.lexicon import words

_LONGEST = 600
# With more sums or names than this it is a table, and the rest are not worth the time.
_MOST_ITEMS = 12
_ENDS_SUBJECT = pattern(
    r"N+(?: (?:ai|labs?|technologies|systems|software|group|holdings|platforms|networks|hq)|\.\w+)?"
    r"(?=\W*$|,| and | & | \(| [–—] )"
)
_IN_A_PHRASE = pattern("(?:of|for|on|in|with|from|by|at|to|against|over|about|behind|using) (?:the )?$")
_DESCRIBING = re.compile(r", (?:an?|the|which|who|whose|one|\w+ed) |\(| who ")
_OWNED = re.compile(r"N(?:'s new|'s latest)? $")  # "Acme Widgets" is Acme's
_PERSON_OF = pattern(r"{chief} (?:of|at) [^,]*$")


class ParsedSentence:
    def __init__(self, text: str, competitors: Sequence[Competitor], about: str | None = None) -> None:
        """`about` is the company that "it" or "the company" stands for."""
        self.text = text[:_LONGEST]
        self.sums = find_money(self.text)[:_MOST_ITEMS]
        mentions = find_mentions(self.text, competitors)[:_MOST_ITEMS]
        self._parse(mentions)
        if pronouns := self._opening_pronoun(about, mentions) or self._later_pronouns():
            self._parse(sorted([*mentions, *pronouns], key=lambda mention: mention.start))

    def _parse(self, mentions: list[Mention]) -> None:
        letters = [" " if c.isspace() else "'" if c in "’‘" else c.lower()[0] for c in self.text]
        for filler, spans in (("M", self.sums), ("N", mentions)):
            for span in spans:
                letters[span.start : span.end] = filler * (span.end - span.start)
        self.plain = "".join(letters)
        """What the patterns of `grammar.py` match. It keeps every position of the text."""
        self.clauses = split_clauses(self.text, self.plain)
        self.parties = [party for mention in mentions for party in self._parties(mention)]
        for party in self.parties:
            party.clause.parties.append(party)

    def _opening_pronoun(self, company: str | None, mentions: list[Mention]) -> list[Mention]:
        start, end = self.clauses[0].subject_span
        pronoun = words("the_company").match(self.plain, start, end)
        if not (company and pronoun) or (mentions and mentions[0].start < end):
            return []
        return [Mention(company, *pronoun.span())]

    def _later_pronouns(self) -> list[Mention]:
        """ "Acme wants to fix payroll, and it just raised $9M"."""
        first, *later = self.clauses
        if first.subject == "it " and [party.position for party in self.parties] == [Position.TOPIC]:
            # "As Acme nears a profit, it adds playlists"
            return [Mention(self.parties[0].company, first.subject_start, first.subject_end - 1)]
        subjects = first.at(Position.SUBJECT)
        if len(subjects) != 1 or first.at(Position.OBJECT):
            return []
        starts = {clause.subject_start for clause in later if clause.subject == "it " and clause.action}
        return [Mention(subjects[0].company, start, start + len("it")) for start in starts]

    def scope(self, clause: Clause) -> str:
        """The plain form, less the clauses that tell of something else."""
        letters = list(self.plain)
        for other in self.clauses:
            trails = other.subordinate and other.start > clause.start
            if other is not clause and (trails or (other.action and not other.shares_subject(clause))):
                start = other.start if other.shares_subject(clause) else other.subject_start
                letters[start : other.end] = " " * (other.end - start)
        return "".join(letters)

    def _parties(self, mention: Mention) -> Iterator[Party]:
        """A subject that several verbs share is a party to each."""
        for clause in self.clauses:
            in_subject = clause.subject_start <= mention.start < clause.subject_end
            if in_subject or clause.start <= mention.start < clause.end:
                position = self._in_subject(mention, clause) if in_subject else Position.OBJECT
                position = Position.ASIDE if self._is_aside(mention) else position
                yield Party(mention.competitor, mention.start, mention.end, position, clause)

    def _is_aside(self, mention: Mention) -> bool:
        after = grammar.ASIDE_AFTER.match(self.plain, mention.start)
        is_verb = after and any(c.action and mention.end < c.verb < after.end() for c in self.clauses)
        return bool((after and not is_verb) or grammar.ASIDE_BEFORE.search(self.plain, 0, mention.start + 1))

    def _in_subject(self, mention: Mention, clause: Clause) -> Position:
        start, end = clause.subject_span
        before = self.plain[start : mention.start]
        if not clause.action:
            return Position.TOPIC
        if _DESCRIBING.search(before) and not before.endswith(", "):
            return Position.ASIDE
        if _IN_A_PHRASE.search(before) or _PERSON_OF.search(before) or _OWNED.search(before):
            return Position.TOPIC
        subject = grammar.ADVERB.sub("", self.plain[mention.start : end])
        if _ENDS_SUBJECT.match(subject):
            return Position.SUBJECT
        other = grammar.DESCRIBES_ANOTHER.match(self.plain, mention.start, end)
        if other and self.text[other.end()].isupper() and self.text[mention.end + 1].islower():
            return Position.ASIDE
        is_namesake = re.match("[a-z]", self.text[mention.end + 1 : end]) and self.text[mention.end] == " "
        return Position.ASIDE if is_namesake and words("not_business").search(self.plain) else Position.OWNER
