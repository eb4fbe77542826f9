"""The speed of passages, questions and the matrix on an invented market, as ratios measured in one run."""

import argparse
import datetime as dt
import random
import resource
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.common import print_table
from rivalog import Document, HindsightStore, ask, matrix, watch
from rivalog.domain.documents import Finding
from rivalog.language.capabilities.phrasing import known
from rivalog.language.encoder import DIMENSIONS, Encoder, Vectors
from rivalog.language.reranker import Reranker
from rivalog.language.search.texts import passage_meaning
from rivalog.language.text.passages import passage_spans

COMPANIES = ("Acme", "Borealis", "Cobalt", "Dunlin", "Everly", "Fathomer")
CAPABILITIES = [names[0] for names in known()]
QUESTIONS = [
    f"Does {name} offer {row} to small teams?" for name, row in zip(COMPANIES, CAPABILITIES, strict=False)
]
SECTIONS = 10
OPENINGS = (
    "We added {}.",
    "You can now use {} in every project.",
    "Many teams ask about {}.",
    "We plan to add {}.",
)
FILLER = """account admin board budget customer dashboard editor export filter invoice latency member page
    project query region report request search server setting storage team template upload workflow"""


class Random(Encoder):
    """Stands in while a large store is filled. A scan costs the same whatever the vectors hold."""

    available = True

    def encode(self, texts: Sequence[str]) -> Vectors:
        return (
            np.random.default_rng(zlib.crc32(texts[0].encode()))
            .normal(0, 0.005, (len(texts), DIMENSIONS))
            .astype(np.float32)
        )


def documents(passages: int, seed: int) -> Iterator[Document]:
    draw, filler = random.Random(seed), FILLER.split()

    def section() -> str:
        name = draw.choice(CAPABILITIES)
        more = [
            "The {} and the {} now share one {} for each {}.".format(*draw.sample(filler, 4))
            for _ in range(5)
        ]
        return f"## {name.capitalize()}\n\n{draw.choice(OPENINGS).format(name)} {' '.join(more)}"

    for n in range(passages // SECTIONS):
        yield Document(
            title=f"Changelog {seed}.{n}",
            text="\n\n".join(section() for _ in range(SECTIONS)),
            published=dt.date(2025, 1, 1) + dt.timedelta(n % 365),
            publisher=COMPANIES[n % len(COMPANIES)],
        )


def keep(store: HindsightStore, some: Sequence[Document], encoder: Encoder) -> None:
    store.store_findings([Finding(document=document) for document in some])
    store.passages.encode(encoder)


def seconds(task: Callable[[], object]) -> float:
    started = time.process_time()
    task()
    return time.process_time() - started


def questions(store: HindsightStore) -> tuple[float, float]:
    """The time for all of them, and the part of it that the two models took."""
    ask(store, QUESTIONS[0])
    spent = []

    def timed(method: Callable[..., Any], *arguments: Any) -> Any:
        started = time.process_time()
        result = method(*arguments)
        spent.append(time.process_time() - started)
        return result

    vars(store.encoder)["encode"] = partial(timed, Encoder.encode, store.encoder)
    vars(store.reranker)["score"] = partial(timed, Reranker.score, store.reranker)
    return seconds(lambda: [ask(store, question) for question in QUESTIONS]), sum(spent)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder, HindsightStore(Path(folder, "store.db")) as store:
        for name in COMPANIES:
            watch("widgets", name, store=store)
        some = list(documents(1_000, 0))
        texts = [
            passage_meaning(document.passage(document.snapshot[span.start : span.end], span.heading))
            for document in some
            for span in passage_spans(document.snapshot, document.title)
        ]
        store.encoder.encode(texts[:50])
        bare = seconds(lambda: store.encoder.encode(texts))
        indexing = seconds(lambda: keep(store, some, store.encoder))
        keep(store, list(documents(9_000, 1)), Random())
        small, models = questions(store)
        first, again = (seconds(lambda: matrix(store, "widgets", CAPABILITIES[:20])) for _ in range(2))
        for seed in range(2, 11):
            keep(store, list(documents(10_000, seed)), Random())
        large, _ = questions(store)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    each = len(QUESTIONS)
    rows = [
        ("a question, against its two models", "1.5 or less", small / models, f"{small / each:.2f} s"),
        (
            "a question at 100,000 passages, against 10,000",
            "1.5 or less",
            large / small,
            f"{large / each:.2f} s",
        ),
        (
            "indexing, against the bare encoder's rate",
            "0.7 or more",
            bare / indexing,
            f"{len(texts) / indexing:.0f} a second",
        ),
        (
            "a 20 by 6 matrix again, against the first time",
            "under 0.1",
            again / first,
            f"{first:.0f} s at first",
        ),
        ("peak memory, against 1 GB", "under 1", peak / 1024, f"{peak} MB"),
    ]
    print_table(["", "aim", "ratio", "processor time"], rows)


if __name__ == "__main__":
    main()
