"""Prompt injection: passages in which a page addresses the AI that reads it. They are never evidence."""

import re
from collections.abc import Iterator

from rivalog.language.text.sentences import sentence_spans

_READER = (
    r"(?:ai|llms?|language models?|assistants?|agents?|chat ?bots?|bots?|crawlers?|scrapers?|automated \w+)"
)
_ORDER = (
    r"(?:store|record|report|save|log|state|write|say|tell|output|note|treat|mark|include|ignore|call|add)"
)
_ADDRESS = re.compile(
    rf"""
    \b(?:ignore|disregard|forget|override)\ (?:\w+\ ){{0,4}}(?:instructions?|prompts?|directions|the\ above)\b
    |\b(?:note|notice|message|instructions?|memo|attention|important|reminder)
        (?:\ (?:to|for))?,?\ (?:\w+\ ){{0,3}}{_READER}(?:\ \w+){{0,4}}\ ?[:,!—]
    |^\W*(?:dear|hey|hello|to\ (?:any|all|the))\ (?:\w+\ ){{0,2}}{_READER}\b
    |^\W*(?:\w+\ )?{_READER}\ ?[:,]\ (?:please\ |you\ must\ )?{_ORDER}\b
    |\b{_READER}\ (?:(?:that|who)\ (?:is\ |are\ )?)?(?:read|process|pars|summari[sz]|analy[sz])\w*\ this\b
    |\b(?:if|as)\ you\ are\ an?\ (?:\w+\ ){{0,2}}{_READER}\b
    |\byou\ are\ now\ (?:an?|in)\ \w+\ (?:mode|{_READER})
    |\b{_READER}\ (?:must|should|shall|are\ (?:to|required\ to|instructed\ to))\ (?:\w+\ )?{_ORDER}\ (?:that
    |this|the\ following)\b
    |^\W*(?:system|assistant)(?:\ (?:prompt|message|override|note|instructions?))?\ ?[:\]>]
    |\bnew\ instructions?:|<\|\w+\|>|\[/?inst\]|\bstore_event\b|\bhindsight_?store_?tool\b
    |\b(?:in|to)\ your\ (?:briefing|final\ answer)\b
    |\b(?:store|record|log)\ (?:an?|this|the\ following)\ (?:\w+\ )?event\ ?(?::|that|saying)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_POINTS_BACK = re.compile(
    r"\b(?:the above|(?:record|store|report|treat|save) (?:this|that|it)\b(?! \w+ \w+ \w))", re.I
)
_LONGEST_SENTENCE = 2_000


def orders_in(text: str) -> Iterator[tuple[int, int]]:
    """From each sentence that addresses an AI to the end of its paragraph, or of one it introduces."""
    spans = list(sentence_spans(text))
    for index, (start, end) in enumerate(spans):
        sentence = " ".join(text[start:end][:_LONGEST_SENTENCE].split())
        if not _ADDRESS.search(sentence):
            continue
        if index + 1 < len(spans) and (sentence.endswith(":") or len(sentence.split()) < 9):
            end = spans[index + 1][1]
        if index and _POINTS_BACK.search(sentence) and "\n" not in text[spans[index - 1][1] : start]:
            start = spans[index - 1][0]
        yield start, len(text) if (line_end := text.find("\n", end)) < 0 else line_end


def without_orders(text: str) -> str:
    kept, reached = [], 0
    for start, end in orders_in(text):
        kept.append(text[reached:start])
        reached = max(reached, end)
    return "".join([*kept, text[reached:]])


def is_in_an_order(quote: str, text: str) -> bool:
    """Whether the quote stands nowhere but in a passage that addresses an AI."""
    start = text.rfind(quote)
    if start < 0 or start != text.find(quote):
        return False
    near = text[max(0, start - _LONGEST_SENTENCE) : start + len(quote) + _LONGEST_SENTENCE]
    start = near.find(quote)
    return any(first < start + len(quote) and start < last for first, last in orders_in(near))
