"""The words that shape a sentence of news: what stands before a verb, beside a name or around a figure.

These patterns match a sentence's `plain` form: lower case, with each watched name blanked out as a run
of `N` and each sum of money as a run of `M`. Lists of words are in the lexicon.
"""

import re

from rivalog import lexicon


def pattern(expression: str) -> re.Pattern[str]:
    """As the lexicon's, but minding case."""
    return lexicon.pattern(expression, re.NOFLAG)


OFTEN_NOUNS = frozenset({"share", "price", "plan", "deal", "cut", "order", "lead", "head", "talk", "profit"})
UNCHANGED_IN_PAST = frozenset({"cut", "hit", "quit", "set", "shed", "shut", "split", "put", "let", "beat"})

AUXILIARY = pattern("{auxiliary}")
ADVERB = pattern("{adverb}")
LEAD_IN = pattern("{lead_in}")
ROUND_UP = pattern(r"""
    (?!report|exclusive|source|breaking|confirmed|update)[^:,N]{1,30}: [^,]+, (?:[^,]+, )?and
    (?:an? |the )?\S+ \S+
""")

ASIDE_BEFORE = pattern("{aside_before}[ -]N$")
ASIDE_AFTER = pattern(r"N+(?:(?:,| and) N+)*(?:-(?!N)[a-z]+|- and \S+-[a-z]+|(?:'s?)? {aside_after})")
# "Acme plug-in maker Foo" is about Foo.
DESCRIBES_ANOTHER = pattern(r"N+ (?:[a-z-]+ ){0,3}{firm} (?=\S+(?: \S+)? $)")
PAIR = pattern(r"^(?:\S+ ){0,2}\S+(?:,| and| &) \S+(?: \S+)? $")
ADVERT = re.compile(r"N+(?: \([^()]*\))? [–—-] ")
""" "Acme – payroll for Orvex shops is hiring"."""
PERSONAL_NAME = re.compile(
    r"(?:^| )[A-Z][a-zà-ž]+ (?:[A-Z]\. |van |de )?[A-Z][a-zà-ž'’]+(?:-?[A-Z][a-z]+)? $"
)
"""This one matches the text as written."""
NEW_CHIEF = pattern(r"N+'s? (?:new|next) {chief}")
