"""How many false statements the check rejects, and how many true ones it keeps.

It runs the local check alone, as if the model approved of everything. The examples are model-written and
model-labelled. Those about real posts need DATA, since only the place of each quote is kept here.
"""

import argparse
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.common import print_table, read_rows
from rivalog import Document
from rivalog.domain.watchlist import Competitor
from rivalog.language.verify import Rejected
from rivalog.language.verify.entailment import Entailment
from rivalog.language.verify.events import ProposedEvent, check_event
from rivalog.language.verify.judgements import check_judgement
from rivalog.language.verify.premises import check_premise
from rivalog.language.verify.quotes import SourceQuote, locate

EXAMPLES = Path(__file__).with_name("check_examples")
WATCHED = [Competitor(name=name) for name in ("Lumora", "Brightloom", "Kestrel AI", "Tavix", "Norvane")]
ABOUT = "We are Quillon, and sell code review to banks at $30 a seat."


@dataclass
class Outcome:
    is_true: bool
    line: str
    reason: str | None
    """None when it was kept."""

    @property
    def is_right(self) -> bool:
        return self.is_true == (self.reason is None)


def outcomes(path: Path, entailment: Entailment, data: Path | None = None) -> Iterator[Outcome]:
    """A line is one of these, and + marks a true proposal, - a false one.

    page PUBLISHER | DAY | TITLE | QUOTE
    post PUBLISHER | FILE | ROW | START | END
    +fact TEXT   (or +view, for a judgement, or +advice)
    +read COMPETITOR | TYPE | TITLE | {fields}
    """
    for line in path.read_text(encoding="utf-8").splitlines():
        verb, _, rest = line.partition(" ")
        parts = [part.strip() for part in rest.split("|")]
        if verb == "page":
            publisher, day, title, quote = parts
            page = Document(title=title, text=quote, published=day, publisher=publisher or None)
        elif verb == "post":
            if data is None:
                return
            post = read_rows(data / parts[1])[int(parts[2])]
            page = Document(
                title=post["title"], text=post["text"], published=post["date"], publisher=parts[0]
            )
            quote = post["text"][int(parts[3]) : int(parts[4])]
        elif verb[:1] in ("+", "-"):
            try:
                _check(verb[1:], parts, locate(quote, [page]), entailment)
                yield Outcome(verb[0] == "+", line, None)
            except Rejected as fault:
                yield Outcome(verb[0] == "+", line, str(fault))


def _check(kind: str, parts: list[str], source: SourceQuote, entailment: Entailment) -> None:
    if kind == "fact":
        check_premise(parts[0], source, entailment)
    elif kind == "read":
        given = dict(zip(("competitor", "event_type", "title"), parts, strict=False)) | json.loads(parts[3])
        check_event(ProposedEvent(**given | {"quote": ""}), source, WATCHED, entailment)
    else:
        names = [each.name for each in WATCHED]
        check_judgement(parts[0], [source], entailment, ABOUT, names, is_advice=kind == "advice")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misses", action="store_true", help="list the wrong verdicts")
    parser.add_argument("--data", type=Path, help="the folder that holds markets/")
    parser.add_argument("sets", nargs="*", type=Path, default=sorted(EXAMPLES.glob("*.txt")))
    arguments = parser.parse_args()
    entailment = Entailment("auto")
    if not entailment.available:
        raise SystemExit(f"The entailment model cannot be used, because {entailment.problem}.")
    found = {path.stem: list(outcomes(path, entailment, arguments.data)) for path in arguments.sets}
    for each in (each for own in found.values() for each in own):
        if arguments.misses and not each.is_right:
            print(f"{each.line}\n    {each.reason or 'kept'}")
    rows = ([name, _score(own, False), _score(own, True)] for name, own in found.items() if own)
    print_table(["set", "false, rejected", "true, kept"], rows)


def _score(found: list[Outcome], is_true: bool) -> str:
    right = [each.is_right for each in found if each.is_true is is_true]
    return f"{sum(right)} of {len(right)} ({sum(right) / len(right):.1%})"


if __name__ == "__main__":
    main()
