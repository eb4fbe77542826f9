"""Measure what is set aside as off topic: `python -m benchmarks.relevance DATA`.

Each company's events are replayed as briefings would meet them, a week at a time, with its earlier events
as history. Specialists should lose nothing. For large companies, a headline counts as on topic when it
matches the topic's pattern below: a rough label that misses some and admits some.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np

from benchmarks.common import parser_with_data, print_table, read_rows
from rivalog import CompetitorEvent, Document, extract_events
from rivalog.domain.base import parse_day
from rivalog.domain.errors import InputError
from rivalog.domain.watchlist import Competitor, Topic, Watch, concerns_whole_company
from rivalog.language.encoder import Encoder, Vectors, shared_encoder
from rivalog.language.relevance import off_topic

MARKETS = {
    "vector-db": "vector databases",
    "serverless-postgres": "serverless Postgres",
    "web-analytics": "web analytics",
}
LARGE = ("Google", "Amazon", "Microsoft", "Apple")
NARROW = {
    "cloud databases": r"database|\bsql\b|redshift|bigquery|spanner|dynamodb|bigtable",
    "mobile payments": r"(apple|android) pay\b|\bpayments\b|wallet",
    "music streaming": r"music|spotify",
    "self-driving cars": r"self-driving|driverless|autonomous (car|vehicle)",
    "virtual reality": r"\bvr\b|virtual reality|hololens|daydream|cardboard",
    "voice assistants": r"alexa\b|\bsiri\b|cortana|google (assistant|home)",
}
# For other headlines, of 2018. Nothing was tuned on these.
HELD_BACK = {
    "ad tech": r"\bads?\b|advertis|adwords|adsense",
    "cloud hosting": r"\baws\b|azure|google cloud|\bec2\b|\bgcp\b|data cent",
    "code hosting": r"github|gitlab|\bgit\b",
    "email clients": r"gmail|outlook|\binbox\b",
    "machine learning platforms": r"(machine|deep) learning|tensorflow|automl|sagemaker|neural|\btpus?\b",
    "navigation apps": r"\bmaps?\b|waze|street view",
    "smart speakers": r"alexa\b|\becho\b|homepod|google home|smart speaker",
    "tablets": r"\bipads?\b|\btablets?\b|surface (pro|go)",
}
CONSUMER = {
    "music streaming": ("Spotify",),
    "ride hailing": ("Uber", "Lyft"),
    "video streaming": ("Netflix",),
    "electric cars": ("Tesla",),
    "payments": ("PayPal", "Square", "Stripe"),
    "team chat": ("Slack",),
    "cloud storage": ("Dropbox",),
    "holiday rentals": ("Airbnb",),
    "social networks": ("Twitter", "Snapchat", "Pinterest", "Reddit"),
}
VAGUE = ("Q3 rivals", "test", "big tech", "tech giants", "Project Falcon", "my watchlist", "FAANG")


class Remembering(Encoder):
    """Encodes each text once, since a replay reads the same history again and again."""

    def __init__(self) -> None:
        super().__init__()
        self.seen: dict[str, Vectors] = {}

    def encode(self, texts: Sequence[str]) -> Vectors | None:
        new = [text for text in dict.fromkeys(texts) if text not in self.seen]
        self.seen.update(zip(new, super().encode(new), strict=True))
        return np.array([self.seen[text] for text in texts]).reshape(len(texts), 384)


def market_events(folder: Path) -> Iterator[CompetitorEvent]:
    for path in sorted(folder.glob("*.jsonl")):
        for post in read_rows(path):
            try:
                day = parse_day(post["date"])
            except InputError:
                continue
            text = f"{post['summary'] or ''}\n\n{post['text']}"
            document = Document(title=post["title"], text=text, published=day, publisher=post["company"])
            yield from extract_events(document, [post["company"]])


def headline_events(path: Path) -> Iterator[CompetitorEvent]:
    for row in read_rows(path):
        if row["date"][:4] == "2018" and (named := [name for name in LARGE if name in row["title"]]):
            yield from extract_events(Document(title=row["title"], published=row["date"]), named)[:1]


def numbered(events: Iterator[CompetitorEvent]) -> list[CompetitorEvent]:
    judged = sorted((event for event in events if not concerns_whole_company(event)), key=lambda e: e.date)
    return [event.model_copy(update={"id": str(number)}) for number, event in enumerate(judged)]


def replay(name: str, events: Sequence[CompetitorEvent], encoder: Encoder) -> set[str]:
    companies = dict.fromkeys(event.competitor for event in events)
    topic = Topic(name=name, watches=[Watch(competitor=Competitor(name=each)) for each in companies])
    aside: set[str] = set()
    earlier: list[CompetitorEvent] = []
    for _, group in groupby(events, lambda event: event.date.toordinal() // 7):
        new = list(group)
        history = [event for event in reversed(earlier) if (new[0].date - event.date).days <= 730]
        aside |= off_topic(topic, new, history, encoder)
        earlier += new
    return aside


def print_narrow(
    topics: dict[str, str], events: Sequence[CompetitorEvent], encoders: Sequence[Encoder]
) -> None:
    rows = []
    for name, pattern in topics.items():
        wanted = {event.id for event in events if re.search(pattern, event.title, re.IGNORECASE)}
        row: list[object] = [name, len(wanted)]
        for encoder in encoders:
            aside = replay(name, events, encoder)
            row += [len(aside & wanted), f"{len(aside - wanted) / (len(events) - len(wanted)):.0%}"]
        rows.append(row)
    print(f"{len(events)} headlines from {events[0].date.year}\n")
    print_table(
        ["topic", "on topic", "lost", "others set aside", "lost, no encoder", "others, no encoder"], rows
    )


def main() -> None:
    data = parser_with_data(__doc__).parse_args().data
    if not shared_encoder().available:
        raise SystemExit(f"The benchmark needs the encoder, but {shared_encoder().problem}.")
    encoders = (Remembering(), Encoder("off"))
    rows = []
    for folder, name in MARKETS.items():
        events = numbered(market_events(data / "markets" / folder))
        rows.append([name, len(events), *(len(replay(name, events, each)) for each in encoders)])
    stream = read_rows(data / "labelled" / "event-stream.jsonl")
    for name, companies in CONSUMER.items():
        events = numbered(CompetitorEvent(**row) for row in stream if row["competitor"] in companies)
        rows.append(
            [f"{name} (headlines)", len(events), *(len(replay(name, events, each)) for each in encoders)]
        )
    print_table(["specialists' market", "events", "set aside", "without the encoder"], rows)

    print_narrow(HELD_BACK, numbered(headline_events(data / "headlines" / "hacker-news.jsonl")), encoders)
    events = numbered(CompetitorEvent(**row) for row in stream if row["competitor"] in LARGE)
    print_narrow(NARROW, events, encoders)
    print_table(
        ["vague topic", "set aside"], [[name, len(replay(name, events, encoders[0]))] for name in VAGUE]
    )


if __name__ == "__main__":
    main()
