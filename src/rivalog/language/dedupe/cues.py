"""The words that say nothing about which move a report is of, and those that settle it."""

from functools import cache

from rivalog.domain.vocabulary import Direction, EventType
from rivalog.language.text.numbers import CARDINALS, ORDINALS
from rivalog.language.text.words import STOP_WORDS, stems
from rivalog.lexicon import ENTRIES, pattern, words

# What any report of any move might say.
_GENERIC = """
    announce say said report reportedly confirm officially finally today week month year plan planning set
    aim want look soon come coming get got give make made take took put bring let use using go going goes
    start begin new newest latest first next big biggest major massive huge large largest small popular full
    own long awaited roll add arrive reveal show offer available availability live meet present open unwrap
    update upgrade feature support option tool product service app platform version company startup firm
    giant tech maker user customer people everyone way thing help move push effort part bought snap agree
    agreement deal complete close sign ink strike reach talk raise round secure land nab bag million billion
    valuation led lead investor partner join price pricing cost change increase hike cut lower reduce drop
    slash hire hiring appoint name tap lay laid layoff job staff employee worker workforce shut shutting kill
    axe discontinue end down source according nearly almost around roughly least ahead thanks due fresh
    several globally worldwide following despite inc corp ltd pdf exclusive breaking blog official rumour
    rumor possible expect
"""


@cache
def generic() -> frozenset[str]:
    moves = [term for kind in EventType for term in ENTRIES[kind].terms if " " not in term]
    return frozenset(stems(" ".join([_GENERIC, *moves, *STOP_WORDS])))


RUMOUR = words("rumour", "hedge")
NEGATED = pattern("{denial}|(?:won|doesn|didn|isn|can) t")
REVERSAL = pattern(
    r"postpon\w+|delay(?:s|ed|ing)?|paus(?:es|ed)|den(?:y|ies|ied)|won t|will not"
    r"|call(?:s|ed|ing)? off|abandon\w*|scrap(?:s|ped|ping)|cancell?(?:s|ed|ing)|terminat\w+|withdr[ae]w\w*"
    r"|revers(?:es|ed|ing|al)|revert\w*|backtrack\w*|collaps\w+|f[ae]ll(?:s|en)? (?:through|apart)"
    "|(?:walk|roll|back|pull)(?:s|ed|ing)? (?:back|away|out of)"
    r"|(?=\w+(?:s|ed) ){giving_up}(?: \w+){0,4} {deal}"
)
RECURRING = pattern(r"""
    change ?log|release notes|digest|round ?up|newsletter|what s new|^this (?:week|month)
    |(?:dai|week|month|quarter|night)ly (?:\w+ )?(?:updates?|releases?|report|notes|build|recap|news)
    |{outage}|(?<!ing )(?<!shut )(?<!shuts )(?<!steps )down$|maintenance|incident|degraded
    |{open_roles}|(?:is|are) hiring|page (?:changed|updated)|bug fixes|improvements
""")
# A company seldom has two of one of these in a few days.
UPHEAVALS = {name: words(name) for name in ("layoff", "breach", "fine")} | {
    "outage": pattern("{outage}|(?<!ing )(?<!shut )(?<!shuts )(?<!steps )down$|ddos"),
    "results": pattern(r"""
        earnings|q[1-4]|quarter(?:ly)?|(?:posts?|reports?|makes?|made|turns?)(?: \w+){0,3} (?:profit|loss)
        |(?:stock|shares)(?: \w+)? (?:{up}|{down}|crash\w*|sinks?|tanks?|slides?)|market (?:cap|value)
    """),
    "recall": pattern("recall(?:s|ed|ing)?"),
}
DIRECTIONS = {
    EventType.PRICING_CHANGE: {Direction.UP: words("up"), Direction.DOWN: words("down")},
    EventType.HIRING: {
        Direction.UP: pattern("{more_people}|adds|opens"),
        Direction.DOWN: pattern("{layoff}|{fewer_people}|cut(?:ting)?|sheds|closes"),
    },
    EventType.MARKET_SIGNAL: {
        Direction.UP: pattern(r"{up}|beats?|wins?|won(?! t)|gains?|approv\w+"),
        Direction.DOWN: pattern(r"{down}|miss(?:es|ed)?|los(?:es?|t)|reject\w*|crash\w*|sinks?|tanks?"),
    },
}
SPELT_COUNTS = {word: count for word, count in CARDINALS.items() if 2 <= count <= 10}
AGAIN = pattern("again|another|second (?:time|round|wave)|third (?:time|round|wave)|extension|follow on")
COMMON_CAPITALS = frozenset(("ai", "api", "ceo", "ipo", "llm", "tv", "usa"))


# A report that names one member of a set is not of the same move as one that names only another.
_ROUND = pattern("pre seed|seed|(?:pre )?series [a-k](?:[1-4]| [1-4](?! ?\\d))?|ipo|debt")
_PLAN = pattern("(?!free(?! plan| tier)|lite){plan_name}")
_MONTH = pattern(r"(?!may(?! \d| update| release|$)){month}")
_STAGE = pattern("{available}|alpha|beta|preview|early access")
_QUARTER = pattern("q[1-4]|(?:first|second|third|fourth)(?= quarter)")
_POST = pattern(
    "c[efimoprt]o|ciso|chief (?:executive|financial|information|marketing|operating"
    "|product|revenue|technology|business|commercial|legal|people|strategy|accounting|scientist)"
)
CHOICES = {
    EventType.FEATURE_LAUNCH: {"month": _MONTH, "stage": _STAGE},
    EventType.PRICING_CHANGE: {"plan": _PLAN},
    EventType.HIRING: {"post": _POST},
    EventType.FUNDING: {"round": _ROUND},
    EventType.MARKET_SIGNAL: {"month": _MONTH, "quarter": _QUARTER},
}
_OFFICERS = "executive financial information marketing operating product revenue technology"
SPELLINGS = {
    **{word: f"q{number}" for word, number in ORDINALS.items()},
    **{f"chief {field}": f"c{field[0]}o" for field in _OFFICERS.split()},
    **dict.fromkeys(("generally available", "general availability", "out of beta"), "ga"),
    **dict.fromkeys(("preview", "early access"), "beta"),
    "essentials": "essential",
    "professional": "pro",
}

# Region: country, its other names and its cities; the next country; ...
_PLACES = """
    europe european eu emea brussels: uk britain british england london; germany german berlin munich
    frankfurt; france french paris; spain spanish madrid barcelona; italy italian rome milan; netherlands
    dutch amsterdam; ireland irish dublin; sweden swedish stockholm; norway norwegian; denmark danish;
    finland finnish; poland; switzerland swiss zurich; austria austrian; belgium belgian; portugal lisbon;
    greece; russia russian moscow; ukraine; turkey turkish
    | asia asian apac: china chinese beijing shanghai; india indian delhi mumbai bangalore bengaluru; japan
    japanese tokyo; korea korean seoul; singapore; indonesia jakarta; vietnam; thailand; taiwan; malaysia;
    philippines; pakistan; australia australian sydney melbourne; zealand
    | americas: usa california texas york francisco seattle chicago boston; canada canadian toronto
    | latam latin: brazil brazilian paulo; mexico mexican; argentina; colombia; chile
    | africa african: nigeria nigerian lagos; kenya kenyan nairobi; egypt; ghana
    | mena gulf: israel israeli; saudi; uae dubai; qatar
"""


def _places() -> dict[str, str]:
    """Each place as a path, which starts with the path of any place that holds it."""
    paths: dict[str, str] = {}
    for region in _PLACES.split("|"):
        names, _, countries = region.partition(":")
        paths |= dict.fromkeys(names.split(), root := names.split()[0])
        for country in map(str.split, countries.split(";")):
            paths |= dict.fromkeys(country, f"{root}/{country[0]}")
    return paths


PLACES = _places()
