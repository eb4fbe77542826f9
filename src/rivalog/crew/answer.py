"""The answer to a question, in the model's words, from the passages that were found for it."""

from collections.abc import Sequence

from pydantic import BaseModel

from rivalog.crew.claims import Passed, Premise, admit
from rivalog.crew.failures import ModelFailure
from rivalog.crew.llm import LanguageModel
from rivalog.crew.prompts import shown_passage
from rivalog.crew.task import run_task
from rivalog.domain import wording
from rivalog.domain.documents import Document
from rivalog.domain.passages import Passage
from rivalog.language.verify import Rejected
from rivalog.language.verify.entailment import shared_entailment
from rivalog.pipeline.settings import ModelSettings

_MOST_SENTENCES = 6


class Sentences(BaseModel):
    sentences: list[Premise]


def compose(
    settings: ModelSettings, question: str, passages: Sequence[Passage], documents: Sequence[Document]
) -> str:
    """Each sentence is followed by its source's day. Empty when none passes the check."""
    model, told = LanguageModel(settings), []

    def validate(item: Premise) -> Passed:
        source = item.checked(documents, shared_entailment(settings.entailment))
        quote, day = source.passage.quote, source.passage.published
        if not any(quote in each.quote or each.quote in quote for each in passages):
            raise Rejected("it quotes none of the passages")
        dated = f"{item.fact.removesuffix('.')} ({wording.day(day) if day else 'undated'})."
        return Passed([{"passage": source.text, "statement": item.fact}], lambda: told.append(dated))

    material = {"topic": question, "passages": list(map(shown_passage, passages))}
    try:
        sentences = run_task(model, "answer", material, Sentences)
        admit(model, sentences[:_MOST_SENTENCES], validate)
    except ModelFailure as failure:
        raise model.error(failure) from None
    if told and (left := len(sentences) - len(told)):
        told.append(f"The check left out {wording.counted(left, 'sentence')}, so read the passages too.")
    return " ".join(told)
