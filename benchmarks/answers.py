"""Score `ask` and the capability matrix on labelled markets: `python -m benchmarks.answers DATA MARKET...`.

A passage is right when it comes from a post that answers the question, and holds one of the label's keys.
The matrix is scored on "has it": available or in preview.
"""

import json
import tempfile
from pathlib import Path

from benchmarks.common import Row, parser_with_data, precision_recall_f1, print_table, read_rows
from rivalog import Document, HindsightStore, InputError, Passage, ask, matrix, watch
from rivalog.domain.capabilities import HAVING
from rivalog.domain.documents import Finding
from rivalog.language.text.words import words
from rivalog.sources.html.text import html_to_text


def read_market(store: HindsightStore, folder: Path, market: Row) -> None:
    for slug, name in market["companies"].items():
        watch(market["topic"], name, store=store)
        for post in read_rows(folder / f"{slug}.jsonl"):
            text = html_to_text(post["html"]) if post.get("html") else post["text"]
            read = Document(
                title=post["title"], text=text, url=post["url"], published=post["date"], publisher=name
            )
            store.store_findings([Finding(document=read)])


def is_right(passage: Passage, label: Row) -> bool:
    said = " ".join(words(passage.quote))
    return passage.url in label["urls"] and any(" ".join(words(key)) in said for key in label["keys"])


def score_questions(store: HindsightStore, labels: list[Row], day: str) -> tuple[float, float, float]:
    first, three, declined = [], [], []
    for label in labels:
        try:
            passages = ask(store, label["question"], as_of=day).passages
        except InputError:
            passages = []
        right = [is_right(passage, label) for passage in passages]
        if label["urls"]:
            first.append(any(right[:1]))
            three.append(any(right[:3]))
        else:
            declined.append(not passages)
    return sum(first) / len(first), sum(three) / len(three), sum(declined) / len(declined)


def score_matrix(store: HindsightStore, labels: list[Row], topic: str, day: str) -> tuple[float, float]:
    truth = {(row["capability"], row["company"]): row["state"] for row in labels if row["state"] != "unsure"}
    cells = matrix(store, topic, list(dict.fromkeys(row for row, _ in truth)), as_of=day).cells
    said = {(cell.capability, cell.competitor) for cell in cells if cell.has_it} & truth.keys()
    true = {key for key, state in truth.items() if state in HAVING}
    return precision_recall_f1(len(said & true), len(said), len(true))[:2]


def main() -> None:
    parser = parser_with_data(__doc__)
    parser.add_argument("markets", nargs="+", help="folders under DATA/markets that have labels")
    arguments = parser.parse_args()
    rows = []
    for name in arguments.markets:
        folder = arguments.data / "markets" / name
        questions = read_rows(folder / "labels" / "questions.jsonl")
        capabilities = read_rows(folder / "labels" / "capabilities.jsonl")
        market = json.loads((folder / "labels" / "market.json").read_bytes())
        with tempfile.TemporaryDirectory() as scratch, HindsightStore(Path(scratch, "store.db")) as store:
            read_market(store, folder, market)
            answers = score_questions(store, questions, market["end"])
            rows.append([name, *answers, *score_matrix(store, capabilities, market["topic"], market["end"])])
    print_table(["market", "first", "first three", "declined", "precision", "recall"], rows)


if __name__ == "__main__":
    main()
