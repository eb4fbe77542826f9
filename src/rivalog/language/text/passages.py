"""A document cut into passages along its outline. None runs into the next section. Code is left out."""

from collections.abc import Iterator
from dataclasses import dataclass

from rivalog.domain.passages import HEADING_JOINT, QUOTE_LENGTH
from rivalog.language.text.outline import Block, Shape, outline
from rivalog.language.text.sentences import sentence_spans

_STANDS_ALONE = 300
_FRAGMENT = 150
_LONGEST_HEADING = 100
_HEADINGS_KEPT = 3


@dataclass
class Span:
    """Where a passage stands in the snapshot."""

    start: int
    end: int
    heading: str


def passage_spans(snapshot: str, title: str) -> list[Span]:
    """A short block joins its neighbour, as does a heading or a line that opens a list."""
    spans = [Span(start, end, "") for start, end in _pieces(title, 0)]
    wants_more, is_open, had_text = True, True, False
    for block in outline(snapshot[len(title) :]):
        if block.shape is Shape.CODE:
            is_open = False
            continue
        for start, end in _pieces(block.text, len(title) + block.start):
            is_heading = block.shape is Shape.HEADING
            last = spans[-1] if spans else None
            joins = not had_text if is_heading else wants_more or end - start < _FRAGMENT
            if last and is_open and joins and end - last.start <= QUOTE_LENGTH:
                last.heading = _heading(block)
                last.end = end
            else:
                spans.append(last := Span(start, end, _heading(block)))
            wants_more = is_heading or end - last.start < _STANDS_ALONE or block.text.endswith(":")
            is_open, had_text = True, not is_heading
    return spans


def _heading(block: Block) -> str:
    above = [b.text[:_LONGEST_HEADING] for b in (block, *block.ancestors) if b.shape is Shape.HEADING]
    return HEADING_JOINT.join(reversed(above[:_HEADINGS_KEPT]))


def _pieces(text: str, offset: int) -> Iterator[tuple[int, int]]:
    """Runs of whole sentences that fit a quote. A longer sentence is cut at a space."""
    first, last = None, 0
    for start, end in sentence_spans(text):
        if first is not None and end - first > QUOTE_LENGTH * 0.75:
            yield offset + first, offset + last
            first = None
        while end - start > QUOTE_LENGTH:
            space = text.rfind(" ", start + 1, start + QUOTE_LENGTH)
            cut = space if space > 0 else start + QUOTE_LENGTH
            yield offset + start, offset + cut
            start = cut + 1 if space > 0 else cut
        first, last = start if first is None else first, end
    if first is not None:
        yield offset + first, offset + last
