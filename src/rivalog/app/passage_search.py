"""Finding what competitors wrote on a subject, in their own words."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from rivalog.domain import wording
from rivalog.domain.base import one_line
from rivalog.domain.narration import shortened
from rivalog.domain.passages import Passage
from rivalog.language.capabilities.phrasing import Phrasing
from rivalog.language.runtime import LocalModel
from rivalog.language.search.passages import Question, RankedPassage, best_passages
from rivalog.language.search.texts import passage_text
from rivalog.language.text.words import without_names
from rivalog.memory.search.passages import PassageFilter as PassageFilter
from rivalog.memory.search.passages import Progress
from rivalog.memory.store import HindsightStore

_BY_KEYWORDS, _BY_MEANING = 15, 30
_SHOWN, _LONGEST_LEAD = 5, 300
_ASKS_WHO = re.compile(r"(?i)(?:who|which (?:compan|competitor|rival|vendor|of))")
_ASKS_IF_IT_HAS = re.compile(
    r"(?i)(?:do(?:es)? .+|who) (?:have|has|offers?|supports?) (?:an? |any )?+(?!the |\w+ed )"
    r"((?:[\w/-]+ ){0,2}[\w/-]+)\W*"
)


@dataclass
class Quotes:
    passages: list[Passage] = field(default_factory=list)
    """Best first. In a comparison, each company's best come before the rest."""
    lead: str = ""
    """The sentence that answers, with its source. In a comparison, one for each company."""


def find_passages(
    store: HindsightStore,
    question: str,
    competitors: Sequence[str] = (),
    *,
    as_of: dt.date | str | None = None,
    progress: Progress | None = None,
) -> list[Passage]:
    """What answers the question in these competitors' documents, or in anyone's. Empty if nothing does."""
    scope = PassageFilter(store.clock(as_of), [store.get_competitor(name).name for name in competitors])
    index(store, progress)
    return quote(store, question, scope).passages


def index(store: HindsightStore, progress: Progress | None = None, seconds: float | None = None) -> list[str]:
    """Encode the passages read since the last question. Returns what the asker should know of the models."""
    waiting = store.passages.encode(store.encoder, progress, seconds)
    notes = [f"{waiting:,} passages are not indexed by meaning yet, so ask again for a fuller search."]
    models: dict[str, LocalModel[Any]] = {"encoder": store.encoder, "reranker": store.reranker}
    why = [
        f"the {name} was not used, because {each.problem}"
        for name, each in models.items()
        if not each.available
    ]
    how = "by keywords only" if len(why) == len(models) else "less well than they can be"
    return (notes if waiting else []) + ([f"Passages were chosen {how}: {'; '.join(why)}."] if why else [])


def quote(store: HindsightStore, text: str, scope: PassageFilter, required: Sequence[str] = ()) -> Quotes:
    if len(scope.competitors) > 1:
        each = {
            name: _search(store, without_names(text, {*scope.competitors} - {name}), scope.of(name), required)
            for name in scope.competitors
        }
        shown = [hits[place].passage for place in (0, 1) for hits in each.values() if len(hits) > place]
        leads = [_lead(hits[0]) if hits else f"{name}: not known." for name, hits in each.items()]
        return Quotes(shown, " ".join(leads) if shown else "")
    hits = _search(store, text, scope, required)
    firsts = hits[:1]
    if _ASKS_WHO.match(text):
        names = [hit.passage.competitor for hit in hits]
        firsts = [hits[names.index(name)] for name in dict.fromkeys(names)][:_SHOWN]
    shown = [hit.passage for hit in dict.fromkeys(firsts + hits)][:_SHOWN]
    return Quotes(shown, " ".join(map(_lead, firsts)))


def search(store: HindsightStore, words: str, scope: PassageFilter) -> list[Passage]:
    """The best few in the whole scope, whoever wrote them."""
    return [hit.passage for hit in _search(store, words, scope, ())[:_SHOWN]]


def what_was_read(store: HindsightStore, scope: PassageFilter) -> str:
    extent = store.passages.extent(scope)
    whose = f" from or about {wording.listed(scope.competitors)}" if scope.competitors else ""
    if not extent.documents:
        return f"No document{whose} has been read{' for that period' if scope.since or scope.until else ''}."
    read = f"The search covered {wording.counted(extent.documents, 'document')}{whose}"
    if not extent.first or not extent.last or extent.first == extent.last:
        return f"{read}."
    return f"{read}, dated {wording.day(extent.first, extent.last)} to {wording.day(extent.last)}."


def capability_in(question: str) -> Phrasing | None:
    """What "does Acme have…" asks about. An answer must name it: not any "app" is a "mobile app"."""
    return Phrasing(asked[1]) if (asked := _ASKS_IF_IT_HAS.fullmatch(question)) else None


def _search(
    store: HindsightStore, text: str, scope: PassageFilter, required: Sequence[str]
) -> list[RankedPassage]:
    question = Question(text, scope.competitors, required, store.encoder, store.reranker)
    found = store.passages.by_keywords(question.terms, scope, _BY_KEYWORDS)
    if question.vector is not None:
        found |= store.passages.by_meaning(question.vector, scope, _BY_MEANING)
    if phrasing := capability_in(question.text):
        found |= store.passages.by_keywords(phrasing.spellings, scope, _BY_KEYWORDS)
        found = {each: vector for each, vector in found.items() if phrasing.find(passage_text(each))}
    return best_passages(question, found, scope.as_of)


def _lead(hit: RankedPassage) -> str:
    passage = hit.passage
    who = passage.competitor if passage.is_own else passage.competitor and f"On {passage.competitor}"
    sentence = hit.sentence
    if sentence.endswith(":"):  # The answer is in the list that it opens.
        sentence = shortened(one_line(passage.quote[passage.quote.index(sentence) :]), _LONGEST_LEAD)
    day = wording.day(passage.published) if passage.published else "undated"
    return f"{', '.join(filter(None, [who, day]))}: “{one_line(sentence)}”"
