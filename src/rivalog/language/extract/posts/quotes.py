"""An item's own words, as an event's title and description."""

import datetime as dt
import re

from rivalog.domain.deadlines import due_day
from rivalog.domain.narration import shortened
from rivalog.language.extract.posts.features import MAJOR_VERSION, VERSION
from rivalog.language.extract.posts.fields import DATELINE
from rivalog.language.extract.posts.post import EMOJI, Item, Place, Sentence
from rivalog.language.text.words import entry_stems, stems
from rivalog.lexicon import pattern, words

_LONGEST_TITLE = 140
_COMMIT = re.compile(r"(?i)^feat(?:ure)?(?:\([^)]*\))?!?: ")
_CHATTER = re.compile(r"^[^\d]{10,140}?(?::| [–—]) (?=.{25})")
_SIZE = re.compile(r"[$€£] ?\d|\bup to \d|\bfrom \d.{0,20} to \d|\d%")
_RELEASE = pattern(
    rf"(?:{{filler}}:? )?(?P<name>(?:[\w@/.-]+ ){{0,2}}?{VERSION.pattern})"
    r"(?:[ -](?:is|now|out|{filler}))*\W*"
)


def give_the_figure(item: Item) -> None:
    """For a price or a limit, the news is the sentence that says how much, or from when."""

    def weight(sentence: Sentence) -> int:
        is_dated = re.search(r"\d", sentence.plain) and words("plan", "price").search(sentence.plain)
        return 2 if _SIZE.search(sentence.plain) else bool(is_dated)

    related = (each for each in item.sentences[1:8] if each.terms & item.head.terms)
    changed = (each for each in related if not words("unchanged").search(each.plain))
    item.news = max([item.news, *changed], key=weight)


def when_it_comes(item: Item, published: dt.date) -> list[Sentence]:
    """The sentence that says when a plan or a preview is to be released, if one does."""
    near = [*item.sentences[1:12], *item.sequel]
    ahead = (each for each in near if words("available", "planned").search(each.plain))
    return [each for each in ahead if due_day(each.plain, published)][:1]


def title(item: Item, subject: str | None) -> str:
    head = item.head
    is_a_digest = head.place is not Place.PROSE and words("digest").search(head.plain)
    is_a_label = names_nothing(head) or (is_a_digest and (subject or "?").lower() not in head.text.lower())
    told = item.news if is_a_label and not MAJOR_VERSION.search(head.plain) else head
    if told.place is Place.TITLE:
        return told.text
    return shortened(" ".join(_bare(told).split()), _LONGEST_TITLE) or head.text


def names_nothing(sentence: Sentence) -> bool:
    """As "Coming soon" and "Widgets 2.4 is here" do."""
    return bool(release_in(sentence)) or not sentence.terms - entry_stems("filler")


def release_in(sentence: Sentence) -> str | None:
    """The product and its version, if that is all that a title or a heading gives."""
    found = sentence.place in (Place.TITLE, Place.HEADING) and _RELEASE.fullmatch(sentence.text.strip())
    is_a_models_name = found and "." not in found["name"] and found["name"].count(" ") > 1  # "Acme Rerank V2"
    return found["name"] if found and not is_a_models_name else None


def description(item: Item, subject: str | None) -> str:
    """The news without its fanfare or, if that only names the subject, what is said of it next."""
    about = item.head.terms.intersection(stems(subject or item.head.plain)) - entry_stems("filler")
    after = [*item.sentences[item.sentences.index(item.news) + 1 :][:6], *item.sequel]
    after = [s for s in after if (about or item.news.terms) <= s.terms or words("continuing").match(s.plain)]
    named = entry_stems("filler").union(stems(subject or ""))
    for sentence in [item.news, *after]:
        text = _bare(sentence)
        is_a_heading = sentence.place in (Place.TITLE, Place.HEADING)
        if is_a_heading or text.endswith(("…", "...", "?")) or words("inviting").search(sentence.plain):
            continue
        if len(sentence.terms.intersection(stems(text)) - named) >= (2 if sentence is item.news else 4):
            return text
    return ""


def _bare(sentence: Sentence) -> str:
    """Still word for word."""
    text = words("fanfare").sub("", DATELINE.sub("", _COMMIT.sub("", sentence.text)))
    if (chatter := _CHATTER.match(text)) and not _tells(chatter[0]) and _tells(text[chatter.end() :]):
        text = text[chatter.end() :]
    return text.strip("".join(EMOJI.findall(text)) + " :")


def _tells(text: str) -> bool:
    return bool(words("heralding", "changed", "plan").search(text.replace("’", "'")))
