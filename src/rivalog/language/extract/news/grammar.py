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

AUXILIARY = pattern(
    "(?:is|are|was|were|has|have|had|does|do|did|could|would|should)(?:n't)?"
    "|will|won't|may|might|can(?:'t|not)?|must"
)
_DAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
ADVERB = pattern(rf"""
    (?!supply|apply|rally|ally|family|assembly|italy|weekly|daily|monthly|july)[a-z]+ly|just|now|also|still
    |already|today|yesterday|again|soon|even|then|later|itself|once again|separately|earlier today
    |this (?:week|morning|month)|(?:on|last|late|early) {_DAY}|last (?:week|night|month|year)|{_DAY}
    |on (?:\d+ {_MONTH}|{_MONTH} \d+)(?:,? \d{{4}})?
""")
_DEAL_VERB = "(?= (?:be )?(?:acquire|buy|merge|sell|take|purchase|combine|acquired|bought|sold))"
LEAD_IN = pattern(rf"""
    {ADVERB.pattern}|{AUXILIARY.pattern}|be|been|being|to|not|never
    |(?:agree|plan|aim|look|seek|want|hope|move|offer|bid|prepar|intend|expect|decid|tr|vow|pledg|promis
    |appear|seem|threaten|refus|fail|declin|attempt|start|begin)(?:e|s|es|d|ed|ned|ing|ning|y|ies|ied|ying)?
    to(?! (?:M|an? |the |its ))
    |(?:set|said|rumou?red|reported|believed|poised|close|ready|about|going|due|likely|unlikely|forced|on
    track|gearing up|thought|tipped|pleased|excited|no plans?) to
    |in (?:\w+ )?(?:talks|discussions|negotiations) (?:to|about|on|over)
    |(?:say|says|said|announce[sd]?|confirm(?:s|ed)?|reveal(?:s|ed)?|den(?:y|ies|ied)|disclosed)
    (?:{ADVERB.pattern} )*(?:in an? \w+(?: post)? )?(?:that )?(?:it|they)(?:'s|'ll|'ve|'re)?
    |(?:announce|confirm|reveal|unveil)(?:s|d|ed)? (?:its )?(?:plans?|intent(?:ion)?) to
    |on the (?:verge|brink|cusp) of
    |(?:wins?|won|gets?|got|receives?|received) (?:\S+ ){{0,4}}?(?:approval|clearance|green light|nod|ok)
    to{_DEAL_VERB}
    |(?:reach|sign|enter|announce|near|strike|struck|ink|close|make|made|has|have)(?:s|es|d|ed|ing)?
    (?:into )?(?:an? )? ?(?:M+ )?(?:definitive )?(?:deal|agreement|offer|bid) to{_DEAL_VERB}
    |(?:consider|weigh|mull|explor|start|begin|began|begun|discuss)(?:e|s|es|ed|ing)?(?= [a-z]+ing )
    |(?:gets?|got)(?= [a-z]+ed\b)|(?:spotted|seen|caught)(?= [a-z]+ing )
""")
ROUND_UP = pattern(r"""
    (?!report|exclusive|source|breaking|confirmed|update)[^:,N]{1,30}: [^,]+, (?:[^,]+, )?and
    (?:an? |the )?\S+ \S+
""")

# A name so placed describes someone else: their backer, former employer, rival or comparison.
ASIDE_BEFORE = pattern(r"""
    (?:ex|(?:former |ex-|like |such as |including )N+(?:,| and)|former|formerly (?:of|at|with)|previously
    (?:of|at|with)|(?<!looks )like|unlike|than|(?:backed|led|funded|founded|owned|built|powered|used)
    by|(?:alternative|rival|answer|challenger|competitor|blow|threat) to|takes? on|taking
    on|(?:compete|competes|competing) with|to (?:rival|challenge|beat|fight|battle)|aim at|including|such
    as|(?:veterans?|alumn?i?|alums) (?:of|from)|spun out of|(?:who )?(?:left|quit)(?= N+ to))[ -]N$
""")
ASIDE_AFTER = pattern(r"""
    N+(?:(?:,| and) N+)*(?:-(?!N)[a-z]+|- and \S+-[a-z]+
    |(?:'s?)? (?:alum\w*|vets?|veterans?|rivals?|competitors?|challengers?
    |alternatives?|clones?|killer|spin-?o(?:ut|ff)|grads?|backers?|investor|supplier|partner|mafia|former
    |ex-\w+|wannabe)(?! with| program| network))
""")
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
