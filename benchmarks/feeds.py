"""Feeds against their expected entries, and saved articles against their true dates."""

import ast
import datetime as dt
import re
from pathlib import Path

from benchmarks.common import Row, parser_with_data, print_table, read_rows
from rivalog.domain.errors import SourceError
from rivalog.sources.feeds.entries import FeedEntry
from rivalog.sources.feeds.syndication import parse_feed
from rivalog.sources.fetch import Page
from rivalog.sources.html.articles import read_article
from rivalog.sources.html.text import html_to_text
from rivalog.sources.urls import join_url, url_key

ADDRESS = "https://example.com/feed"
NOT_FEEDS = (".html", ".opml", ".md", ".jsonl")


def entry_faults(entry: FeedEntry, expected: Row) -> list[str]:
    faults = []
    title = expected.get("title") or ""
    if entry.title not in (" ".join(title.split()), " ".join(html_to_text(title).split())):
        faults.append(f"title {entry.title!r}")
    links = [url_key(url) for link in expected["links"] if (url := join_url(ADDRESS, link))]
    if links and entry.link not in links:
        faults.append(f"link {entry.url}")
    if stamp := expected.get("published") or expected.get("updated"):
        # The labels are in UTC, and we keep the publisher's own day.
        moment = dt.datetime.fromisoformat(stamp)
        if entry.published not in [(moment + dt.timedelta(hours=zone)).date() for zone in (-12, 0, 14)]:
            faults.append(f"day {entry.published}")
    return faults


def feed_faults(entries: list[FeedEntry], expected: Row) -> list[str]:
    if len(entries) != expected.get("entry_count", len(entries)):
        return [f"{len(entries)} entries, not {expected['entry_count']}"]
    if description := re.search(r"\['description'\] == ('.*')", expected.get("expect", "")):
        return [] if entries[0].summary == ast.literal_eval(description[1]) else ["summary"]
    pairs = zip(entries, expected.get("entries", ()), strict=False)
    return [fault for entry, wanted in pairs for fault in entry_faults(entry, wanted)]


def check_feeds(folder: Path) -> list[Row]:
    labels = {row["file"]: row for row in read_rows(folder / "expected.jsonl")}
    rows = []
    for file in sorted(path for path in folder.glob("*/*") if path.suffix not in NOT_FEEDS):
        name = file.relative_to(folder).as_posix()
        try:
            faults = feed_faults(
                parse_feed(Page(ADDRESS, body=file.read_bytes())).entries, labels.get(name, {})
            )
        except SourceError as error:
            faults = [str(error)]
        rows.append({"file": name, "labelled": name in labels, "faults": faults})
    return rows


def check_dates(folder: Path) -> list[Row]:
    rows = []
    for row in read_rows(folder / "expected.jsonl"):
        try:
            found = str(read_article(Page(row["url"], body=(folder / row["file"]).read_bytes())).published)
        except SourceError as error:
            found = str(error)
        rows.append(
            {"file": row["file"], "faults": [] if found == row["date"] else [f"{found}, not {row['date']}"]}
        )
    return rows


def main() -> None:
    data = parser_with_data(__doc__).parse_args().data
    feeds = check_feeds(data / "feeds")
    checks = {
        "labelled feeds that give their expected entries": [row for row in feeds if row["labelled"]],
        "other feeds that are read": [row for row in feeds if not row["labelled"]],
        "articles that get their true date": check_dates(data / "news-pages"),
    }
    print_table(
        ["check", "right", "of"],
        [(name, sum(not row["faults"] for row in rows), len(rows)) for name, rows in checks.items()],
    )
    misses = [row for rows in checks.values() for row in rows if row["faults"]]
    print_table(["miss", "found"], [(row["file"], "; ".join(row["faults"])) for row in misses])


if __name__ == "__main__":
    main()
