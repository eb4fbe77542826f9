"""Who comes or goes in an 8-K: officers and directors (item 5.02), and job cuts (item 2.05)."""

import re
from collections.abc import Iterator

from rivalog import lexicon
from rivalog.domain.vocabulary import Direction, EventType, Subtype
from rivalog.sources.edgar.items import Disclosure, FilingItem

_OFFICE = (
    r"(?:(?i:interim|acting) |[Cc]o-)?"
    r"(?:(?i:(?:chief|principal) (?:[\w&]+ ){1,3}?officer|general counsel|(?<!vice )president)|C[EFOT]O)\b"
)
_RANK = r"(?i:(?:senior |executive |corporate )?vice president)\b"
_POST = rf"(?:{_RANK}(?:,| and) (?:\w+,? and )?)?(?P<post>{_OFFICE}(?: and {_OFFICE})?|{_RANK})"
_WHOSE = r"(?:the |its |our |an? |new |next |[\w&.]{1,30}['’]s? ){0,3}"
_TAKEN_OR_LEFT = re.compile(
    r"(?<!served )(?<!serves )(?<!serving )(?<!report )(?<!reporting )"
    rf"\b(?:(?:as|to be|become|(?:position|role|office)s? of|named|appointed) {_WHOSE}|to ){_POST}"
)
# "Ann Lee, our Chief Financial Officer," or "that its Chief Financial Officer", not "told the President".
_HELD = re.compile(rf"(?:^|, |that |(?:resignation|retirement|departure|employment) of ){_WHOSE}{_POST}")
_BOARD_SEAT = re.compile(
    r"\bas (?:an? )?(?:[\w-]+ ){0,2}(?:director|member)s?\b|re-?election"
    r"|\b(?:to|from|on) (?:the|its|our) (?:\w+['’]s )?[Bb]oard"
)
_GOES = lexicon.pattern("{officer_goes}", re.NOFLAG)
_COMES = lexicon.pattern("{officer_comes}", re.NOFLAG)
_NO_MOVE = re.compile(lexicon.expanded(r"\b{no_officer_change}"), re.IGNORECASE)
_PAY_OR_OLD = re.compile(lexicon.expanded("{pay_or_old_news}"), re.IGNORECASE)
_NAME = r"[A-Z][\w’'-]+(?: (?:[A-Z]\.|van|von|de|[A-Z][\w’'-]+)){1,3}"
_NOT_A_NAME = lexicon.pattern("{no_officers_name}", re.NOFLAG)
_WHO_COMES = re.compile(
    rf"(?:appointed|named|promoted|elected|hired|(?:appointment|promotion) of) (?:[DM][rs]s?\. )?({_NAME})"
    rf"|({_NAME})(?:,[^,]{{1,80}},)? (?:was|has been|will) "
)
_WHO_GOES = re.compile(
    rf"({_NAME})(?:,.{{1,160}}?,)? (?:notified|informed|advised|resigned|retired|tendered|will|would|stepped)"
)
_CLAUSES = re.compile(
    rf";|,? and (?:that |(?=the Board\b|appointed\b|named\b|{_NAME}(?:,[^,]+,)? (?:will|was|has) ))"
    r"|,? (?:succeeding|replacing|to succeed|to replace|following)\b(?! (?:\S+ ){1,3}as )"
)

_STAFF = lexicon.expanded("{staff}")
# Each figure must follow one of these words, which leaves out ranges and ceilings: "up to 10%".
_SIZED = r"\b(?:by|of|or|affect\w*|impact\w*|eliminat\w+|representing) (?:approximately |about |roughly )?"
_ALL = r"(?:(?:its|our|the|Company['’]s|current|global|total|worldwide|overall|full-time) )*"
_PERCENT = r"(\d\d?(?:\.\d)?) ?(?:%|percent)(?! ?(?:to|and|[–-]) ?\d)"
_SHARE = re.compile(
    rf"{_SIZED}{_PERCENT},? of {_ALL}{_STAFF}(?! in [A-Z]| in the| at )"
    rf"|\breduc\w+ (?:of |in )?{_ALL}{_STAFF} {_SIZED}{_PERCENT}(?! of| in)"
)
_PEOPLE = re.compile(
    rf"(?<!workforce )(?<!total ){_SIZED}(\d[\d,]{{0,7}}) (?:full-time )?(?:employees|positions|roles|jobs)"
    rf"|workforce by (?:approximately |about )?(\d[\d,]{{0,7}}) (?:employees|positions|roles|jobs)"
)


def officer_changes(item: FilingItem, year: int) -> list[Disclosure] | None:
    """An empty list when the item is only about pay or old news; None when its subject cannot be told."""
    moves = [move for sentence in item.sentences if _is_recent(sentence, year) for move in _moves(sentence)]
    claims: dict[object, Disclosure] = {}
    for verb, sentence in moves:
        if claim := _disclosure(verb, sentence, item.filer):
            claims.setdefault((claim.fields.get("direction"), claim.fields.get("subject", "").lower()), claim)
    if claims or (not moves and any(map(_PAY_OR_OLD.search, item.sentences[:2]))):
        return list(claims.values())
    return None


def _is_recent(sentence: str, year: int) -> bool:
    """A biography tells of appointments too."""
    years = [int(found) for found in re.findall(r"(?<!since )\b(?:19|20)\d\d\b", sentence)]
    vague = re.search(r"\b[Ii]n (?:[A-Z]\w+ )?\d{4}\b", sentence) and not re.search(r"\d, \d{4}", sentence)
    return not vague and max(years, default=year) >= year - 1


def _moves(sentence: str) -> Iterator[tuple[re.Match[str], str]]:
    """The first verb of coming or going in each clause, with the sentence."""
    for clause in _CLAUSES.split(sentence):
        verbs = filter(None, (_GOES.search(clause), _COMES.search(clause)))
        if verb := min(verbs, key=lambda found: found.start(), default=None):
            if _NO_MOVE.search(clause, 0, verb.end()):
                return
            yield verb, sentence


def _disclosure(verb: re.Match[str], sentence: str, filer: str) -> Disclosure | None:
    clause, leaving = verb.string, verb.re.pattern == _GOES.pattern
    # In "will resign and remain an adviser", what follows the second verb is not about the first.
    second = "remain|continue|until|upon"
    if leaving:
        second += "|become|assume|serve as|to the (?:role|pos)"
    after = verb[0] + re.split(rf"\b(?:{second})", clause[verb.end() :])[0]
    posts = [post for post in _TAKEN_OR_LEFT.finditer(after) if _is_ours(post, filer)]
    if not posts and _BOARD_SEAT.search(after):
        return Disclosure.signal("reported a change on its board of directors", sentence)
    if not posts and leaving and not re.search(r"\bas\b", after):
        held = _HELD.finditer(clause if verb[0].endswith("ment") else clause[: verb.start()])
        posts = [post for post in held if _is_ours(post, filer)]
    if not posts:
        return None
    post = posts[0]["post"]
    person = _person(_WHO_GOES if leaving else _WHO_COMES, clause, filer)
    if leaving:
        predicate = f"reported that {person or 'an officer'} is leaving the post of {post}"
    else:
        predicate = f"appointed {person} as {post}" if person else f"reported an appointment as {post}"
    direction = Direction.DOWN if leaving else Direction.UP
    fields = {"subtype": Subtype.LEADERSHIP, "direction": direction, "subject": post}
    return Disclosure(EventType.HIRING, predicate, sentence, fields)


def _is_ours(post: re.Match[str], filer: str) -> bool:
    """Not the head of another company, nor of one of the filer's parts."""
    rest = post.string[post.end() :]
    if re.fullmatch(_RANK, post["post"]) or re.match(rf" (?:of|at) {filer}(?!['’]| [A-Z](?!nc|orp))", rest):
        return True
    return not (re.match(" (?:of|at) ", rest) or (post["post"] == "President" and re.match(", [A-Z]", rest)))


def _person(pattern: re.Pattern[str], clause: str, filer: str) -> str | None:
    names = (found[found.lastindex or 0] for found in pattern.finditer(clause))
    return next((name for name in names if not _NOT_A_NAME.search(name) and not re.search(filer, name)), None)


def layoff(item: FilingItem) -> Disclosure | None:
    cuts = [sentence for sentence in item.opening if lexicon.words("layoff").search(sentence)]
    if not cuts:
        return None
    cut = next((each for each in cuts if _SHARE.search(each) or _PEOPLE.search(each)), cuts[0])
    people, share = _figure(_PEOPLE, cut), _figure(_SHARE, cut)
    sizes = filter(None, (people and f"{people} jobs", share and f"{share}% of its staff"))
    size = ", or ".join(sizes)
    fields = {
        "subtype": Subtype.LAYOFF,
        "direction": Direction.DOWN,
        "amount": int(people.replace(",", "")) if people else None,
        "percent": float(share) if share else None,
    }
    return Disclosure(
        EventType.HIRING, f"is cutting about {size}" if size else "is cutting jobs", cut, fields
    )


def _figure(pattern: re.Pattern[str], sentence: str) -> str:
    found = pattern.search(sentence)
    return found[1] or found[2] if found else ""
