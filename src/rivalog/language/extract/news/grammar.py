"""The words that shape a sentence of news: what stands before a verb, beside a name or around a figure.

These patterns match a sentence's `plain` form: lower case, with each watched name blanked out as a run
of `N` and each sum of money as a run of `M`. What the moves themselves are called is in the lexicon.
"""

import re

from rivalog import lexicon
from rivalog.domain.vocabulary import EventType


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
SAYING = pattern("say|claim|confirm|report|rule|find|allege|think|announce|warn|suggest|show|reveal")
PONDERING = pattern(r"""
    consider|weigh(?! in)|mull
    |(?:explore|eye|near|seek|discuss) (?:\S+ ){0,3}?(?:{takeover}|M+|deal|sale|ipo|funding|bid)
""")
DEAL = pattern("{deal}|sale|round|plans? to (?:buy|acquire)")
DEALING = pattern(r"""
    {takeover}|{alliance}|{buying}|merg\w+|for sale|sell(?:ing)? (?:itself|to)|sold|talks
    |partner\w*
""")
COLLAPSE = pattern(r"""
    (?:falls?|fell|fallen|falling) (?:apart|through)|collaps(?:es|ed)|called off|is (?:off|dead)|breaks? down
    |broke down|scrapped|abandoned|blocked|terminated|cancell?ed|(?:to )?blocks?(?= N| the| its)|on hold
    |rejected
    |(?:deal|talks|merger) (?:ends?|ended|fails?|failed|stalls?|stalled|off)
    |den(?:ies|ied)
""")
COMMENTARY = pattern(r"""
    ^(?:how|why|what|who|when|where|which|here's|here are|these|inside|behind|meet|watch|listen|i|i'm|i've|my
    |we|you(?! can (?:now|finally|soon)|'ll| will)|check out|don't|stop|no,|is|are|can|should|does|do|did|will
    |could|would|has|was|if|let's|lessons|everything)
    |^(?:show|ask|tell|launch) hn
    |^(?:opinion|analysis|review|podcast|interview|explainer|guide|sponsored|video|commentary|column|editorial
    |tutorial|webinar|op-ed|q&a)(?= ?[:|])
    |^(?:the |top )?\d+ (?:\w+ )?(?:ways|things|reasons|tips|best|lessons|alternatives|tools|startups
    |companies)
    |^(?:the )?best|^read |review(?=:|$)|hands-on|vs\.?|everything you need|what (?:you need )?to know
    |week in review|weekly(?=:)|round-?up(?=:)|a (?:\w+ )?(?:guide to|history of|look at|timeline)
    |(?<=N )(?:should(?:n't)?|needs to)
    |(?:ceo|cto|founder|chief|president)(?: \w+ \w+)?
    (?:on (?:the|how|why|what|\w+ing)(?! (?:board|way|move|job))
    |explains|talks(?! (?:to|with))|reflects|weighs in|opens up)
    |join(?:s|ing)? … (?:to (?:talk|speak|discuss)|the stage|line-?up)
""")
ROUND_UP = pattern(r"""
    (?!report|exclusive|source|breaking|confirmed|update)[^:,N]{1,30}: [^,]+, (?:[^,]+, )?and
    (?:an? |the )?\S+ \S+
""")
OPINION = pattern(r"""
    best|worst|good|bad|great|better than|wrong|boring|wild|insane|weird|terrible|terrifying|exciting
    |disturbing|fun|love|hate|mistake|future|really|actually|probably|maybe|too|so|i|my|we|our|us all|lessons?
    |story|hype|problem|era|race|moment|playbook|bubble|obsolete|dead|worth it|proves?|means?|matters?
    |explains?|thinks?|believes?|on stage|summit
""")
NOVELTY = pattern(r"""
    new|newest|latest|now|finally|soon|next-gen\w*|features?|tools?|apps?|models?|modes?|updates?|versions?
    |beta|api|available|lets?|options?
""")
TROUBLE = pattern(r"""
    bugs?|broken|break(?:s|ing)|glitch\w*|flaws?|errors?|fail\w*|crash\w*|delay\w*|backlash|outcry|complaints?
    |concerns?|criticis[em]\w*|criticiz\w+|controvers\w+|scandal|risks?|harm\w*|abuse\w*|fraud|scams?|leak\w*
    |expos\w+|secretly|accidentally|censor\w*|bankrupt\w*|struggl\w+|troubled?|plagued|dispute|allege\w*
    |accus\w+|protest\w*|strike
""")
CORPORATE = pattern(r"""
    factor(?:y|ies)|plants?|campus|offices?|headquarters|data cent(?:er|re)s?|production|manufactur\w+
    |supply chain|fleet|polic(?:y|ies)|terms|guidelines|rules|lobby\w*|pac|political|bill|law|regulation
    |permits?|approv\w+|licen[cs]e|division|unit|r&d|group|lab|restructur\w+|reorg\w*|rebrand\w*
    |spin(?:s|ning)? (?:out|off)|strategy|spending|stake|invest\w*|fund|initiative|campaign|rocket|orbit
    |flight|mission|satellites?|shareholders|stock|study|tariffs?
""")
EARLIER = pattern("had|(?:has |have )?(?:previously|already|originally)")
FRESH = pattern(
    "today|yesterday|also|separately|in addition|at the same time|alongside|this (?:week|morning)|now"
)
THE_COMPANY = pattern(r"it|they|the (?:[\w-]+ ){0,2}(?:company|start-?up|firm|vendor|maker|group|giant)")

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
# Beside these, a name is more likely the fruit, the river, the planet, the metal or the team.
NOT_BUSINESS = pattern("""
    orchards?|harvests?|frost|fruit|crops?|rainforest|deforestation|wildlife|species|fish|forests?|planets?
    |recipes?|drought|wildfires?|indigenous|astronomers?|seeds|squirrels?|tuna|seafood|poisoning
    |contamination|solar system|flyby|(?:space|nasa|esa) probe|zoo|zodiac|horoscope|head coach|play-?offs?
    |midfielder|quarterback|season opener
""")
COMPARED = pattern("rivals?|competitors?|similar|likewise|too|also|meanwhile")
PAIR = pattern(r"^(?:\S+ ){0,2}\S+(?:,| and| &) \S+(?: \S+)? $")
PERSON = pattern(r"{chief}|{staff}")
INVESTOR = pattern(r"""
    vcs?|venture(?! N)|(?<!to )fund(?=,| N)|investors?(?=,| N)|accelerator(?=,| N)
    |private equity|investment firm
""")
INVESTOR_NAME = pattern(r"ventures|capital|partners|vc|fund")
OWN_FUND = pattern(r"""
    (?:an?|its|new|first|second|third|fourth|fifth|latest|M+)
    (?:(?!to |from |led |by )\S+ ){0,3}?fund(?! from| manag| admin)
    |to (?:invest in|back) (?:\S+ ){0,3}?(?:start-?ups|founders|companies)
""")
# How a later sentence refers back to a move.
THE_MOVE = {
    EventType.ACQUISITION: pattern(r"""
        (?:the|this) (?:[\w-]+ )?(?:deal|transaction|acquisition|purchase|price)
        |N+ (?:\w+ )?pa(?:y|id|ying)
    """),
    EventType.FUNDING: pattern(r"(?:the|this) (?:\S+ ){0,3}?(?:round|financing|funding|investment)"),
    EventType.PRICING_CHANGE: pattern(
        r"(?:will|now) (?:\w+ )?(?:cost|pay)s?|from M+\S* .{0,30}to M+|(?:up|down) from M+"
    ),
    EventType.HIRING: pattern(r"the (?:job )?(?:cuts|layoffs|redundancies|reduction)"),
}


OFFICIAL = pattern("{authority}")
ADVERT = re.compile(r"N+(?: \([^()]*\))? [–—-] ")
""" "Acme – payroll for Orvex shops is hiring"."""
PERSONAL_NAME = re.compile(
    r"(?:^| )[A-Z][a-zà-ž]+ (?:[A-Z]\. |van |de )?[A-Z][a-zà-ž'’]+(?:-?[A-Z][a-z]+)? $"
)
"""This one matches the text as written."""
NEW_CHIEF = pattern(r"N+'s? (?:new|next) {chief}")
