"""What one sentence says of a company and a capability. Most that mention one say nothing."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rivalog.domain.capabilities import HAVING, State
from rivalog.domain.passages import Passage
from rivalog.language.capabilities.phrasing import Phrasing
from rivalog.language.text import voice
from rivalog.language.text.mentions import find_mentions
from rivalog.language.text.sentences import split_sentences
from rivalog.lexicon import pattern, words

_CLAUSE = re.compile(r";|\s[-–—]\s|—|\b(?:but|while|whereas|although|however)\b|[()](?=[^()]{25})")
_PLANS = pattern(
    r"(?:on|in|for|to|with|requires) (?:the |our |an? )?"
    r"((?:(?:{plan_name}|all|paid|(?-i:[A-Z]\w+)),?(?: and| or)? )+(?:plans?|tiers?|edition))"
)
_ON_OFFER = pattern("available|included|offered|exclusive(?:ly)?|only|requires|now supports?")
_MARK = re.compile("(?P<yes>[✅✓✔]|\\bYes\\b)|[❌✗✘✕]|\\bNo\\b")
# "quickdiff 0.7" is the release of a side project.
_VERSIONED = re.compile(r"(?!(?i:version|release|changelog|update))[a-z][\w-]+ v?\d+\.\d")
_PRESENT = pattern("{shipped}|you can|already|today|currently")
_A_BARE_NAME, _A_LIST_ITEM = 4, 12
_IS_NOT = re.compile(r"\W*(?:\w+ )?(?:(?:is|are) not|isn['’]t|aren['’]t)|\W*[Nn]o\W*$")


@dataclass(frozen=True)
class Statement:
    passage: Passage
    """Narrowed to the sentence."""
    state: State
    """Unknown for a denial."""
    weight: float
    """How surely it is about the company's own product, from 0 to 1."""
    name: str | None
    """The capability's name, if it stands there whole."""
    plan: str | None = None

    @property
    def day(self) -> dt.date:
        return self.passage.published or dt.date.min


def statements(phrasing: Phrasing, passage: Passage, rivals: Sequence[str]) -> Iterator[Statement]:
    sentences = split_sentences(passage.quote)
    for n, sentence in enumerate(sentences):
        mention = phrasing.find(sentence)
        if not mention or words("aside").search(sentence):
            continue
        start, end = mention.start, mention.end
        before, after = _CLAUSE.split(sentence[:start])[-1], _CLAUSE.split(sentence[end:])[0]
        if sentence.startswith("|") and (mark := _MARK.search(sentence)):
            # In its table of "Acme vs Globex", a company puts its own column first.
            if passage.is_own and voice.names(passage.title.partition(" ")[0], passage):
                state = State.AVAILABLE if mark["yes"] else State.UNKNOWN
                yield Statement(passage.narrowed(sentence), state, 1, mention.name)
        elif weight := _ownership(sentence, before, sentence[start:end], passage, sentences[:n], rivals):
            if words("fixing").match(sentence) and not mention.name:
                weight = min(weight, 0.4)
            state = _state(before, sentence[start:end], after, passage, sentences[:n])
            # Under a heading that names the capability, the plan often has a sentence of its own.
            is_its_section = any(map(phrasing.find, passage.headings[-1:] or [passage.title]))
            yield Statement(passage.narrowed(sentence), state, weight, mention.name, _plan(sentence))
            for other in sentences[n + 1 :] if is_its_section and state in HAVING else []:
                if (plan := _plan(other)) and not phrasing.find(other):
                    yield Statement(passage.narrowed(other), state, 0, mention.name, plan)


def _plan(sentence: str) -> str | None:
    found = _PLANS.search(sentence)
    if not found or not _ON_OFFER.search(sentence) or words("lacking", "withdrawn").search(sentence):
        return None
    return found[1] if re.match("(?i)all|paid", found[1]) else f"the {found[1]}"


def _ownership(
    sentence: str, before: str, name: str, passage: Passage, earlier: Sequence[str], rivals: Sequence[str]
) -> float:
    def is_on_others(text: str) -> bool:
        # What an announcement names in its heading is its own: "Boards lets you…".
        announced = f"{passage.title} {passage.heading}" if voice.is_announcement(passage) else ""
        acting = (one for one in voice.others_acting(text, passage) if one.split()[0] not in name + announced)
        return bool(find_mentions(text, rivals)) or any(acting)

    is_named, is_ours = voice.names(sentence, passage), voice.speaks_of_itself(sentence, passage)
    if is_on_others(before) or (is_on_others(sentence) and not voice.speaks_of_itself(before, passage)):
        return 0
    if not passage.is_own or words("conversation").search(passage.title):
        return 0.5 if is_named and voice.says_it_has(sentence, passage) else 0
    ours = [each for each in passage.headings if voice.names(each, passage)]
    if not is_named and any(find_mentions(each, rivals) for each in passage.headings if each not in ours):
        return 0
    versioned = _VERSIONED.match(passage.title)
    if versioned and not is_named and not voice.names(versioned[0], passage):
        return 0.2
    # A changelog's entry is often titled with the bare name of what is new.
    is_entry = len(passage.title.split()) <= _A_BARE_NAME and not voice.is_explainer(passage)
    is_announcement, is_title = voice.is_announcement(passage) or is_entry, sentence == passage.title
    is_shipped = words("shipped").search(sentence) and (is_announcement or is_ours)
    if is_shipped or words("can_now").search(sentence):
        return 1
    if words("past").search(before):
        return 0.4 if is_ours else 0
    if voice.says_it_has(sentence, passage):
        weight = 1.0
    elif is_announcement:
        # A long announcement also sets the scene, in sentences that do not address the reader.
        is_direct = len(sentence.split()) < _A_LIST_ITEM or re.search(r"(?i)\b(?:your?|can)\b", sentence)
        is_heading = is_title or sentence in passage.headings
        weight = 1.0 if is_heading else 0.7 if is_ours else 0.5 if is_direct else 0.4
    elif is_ours:
        weight = 0.5 if is_named or words("unbuilt").search(before) else 0.25
    else:
        is_on_roadmap = words("roadmap").search(passage.heading)
        goes_on = ours or is_on_roadmap or (earlier and voice.names(earlier[-1], passage))
        weight = 0.45 if goes_on and not any(map(is_on_others, earlier[-2:])) else 0
    return weight * (0.25 if words("supposing").search(before or sentence) else 1)


def _state(before: str, name: str, after: str, passage: Passage, earlier: Sequence[str]) -> State:
    clause = before + name + after
    near = " ".join([*before.split()[-6:], name, *after.split()[:6]])
    if words("withdrawn").search(near) and not _PLANS.search(clause):
        return State.RETIRED
    opener = next((each for each in reversed(earlier) if each.endswith(":")), "")
    is_on_roadmap = any(map(words("roadmap").search, [passage.title, *passage.headings[-2:]]))
    is_under_plans = is_on_roadmap or words("unbuilt").search(opener)
    if words("unbuilt").search(clause) or (is_under_plans and not _PRESENT.search(clause)):
        return State.PLANNED
    above = " ".join([opener, *passage.headings[-1:]])
    is_denied = words("lacking").search(" ".join(before.split()[-8:])) or _IS_NOT.match(after)
    if is_denied or words("shortcomings").search(above):
        return State.UNKNOWN
    headings = (passage.title, *passage.headings[-1:])
    stages = [near, *(each for each in headings if name.lower() in each.lower() and "," not in each)]
    is_preview = any(map(words("in_preview").search, stages)) and not words("available").search(clause)
    return State.PREVIEW if is_preview else State.AVAILABLE
