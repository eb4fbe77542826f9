import datetime as dt
import json
import zipfile

import pytest
from openpyxl import Workbook

from rivalog.domain.errors import InputError
from tests.memory.transfer.stores import sizes

HEADER = "competitor,event_type,date,title\n"
GOOD = "Acme,funding,2025-03-24,Acme raises a Series B\n"
ITEM = {
    "competitor": "Acme",
    "event_type": "funding",
    "date": "2025-03-24",
    "title": "Acme raises a Series B",
}
OTHER = ITEM | {"competitor": "Bolt", "mood": "good"}


def counts(report):
    return report.read, report.new_events, report.merged, report.unchanged, report.skipped


def test_bad_rows_are_listed_and_nothing_is_written(load, store):
    content = HEADER + GOOD + "\nBolt,gossip,2025-03-24,X\nCog,funding,,Y\n"
    with pytest.raises(
        InputError, match=r"--skip-bad:\n  line 4: Unknown event type 'gossip'.*\n  line 5: no date"
    ):
        load(content)
    assert not any(sizes(store).values())
    report = load(content, skip_bad=True)
    assert counts(report) == (3, 1, 0, 0, 2)
    assert [row.line for row in report.bad_rows] == [4, 5]
    assert [each.name for each in store.get_competitors()] == ["Acme"]


REPORTS = (
    "Company;Type;When;Headline;Link\n"
    "Acme;M&A;3 March 2025;Acme buys Datalens for $28M;https://a.example/1\n"
    "ACME Inc.;M&A;4 March 2025;Acme acquires Datalens in $28M deal;https://b.example/2\n"
    "Acme;M&A;3 March 2025;Acme buys Datalens for $28M;https://a.example/1\n"
    "Total;;;;\n"
)


def test_a_dry_run_counts_truly_and_importing_twice_adds_nothing(load, store):
    assert counts(load(REPORTS, dry_run=True)) == (3, 1, 1, 1, 0)
    assert not any(sizes(store).values())
    assert counts(load(REPORTS)) == (3, 1, 1, 1, 0)
    before = sizes(store), store.get_history()
    assert counts(load(REPORTS)) == (3, 0, 0, 3, 0)
    assert (sizes(store), store.get_history()) == before


def test_a_description_is_the_title_only_in_a_file_without_titles(load, store):
    with pytest.raises(InputError, match="line 2: no title"):
        load("company,type,date,title,details\nAcme,ipo,2025-03-24,,Files to list\n")
    with pytest.raises(InputError, match="line 1: no title"):
        load(json.dumps(ITEM | {"title": None, "description": "Files to list"}), "a.jsonl")
    load("company,type,date,details\nAcme,ipo,2025-03-24,Files to list\n")
    assert store.get_history()[0].title == "Files to list"


def test_what_is_not_text_is_dropped(load, store):
    piece = {"url": "https://a.example", "snapshot_id": "\ud800"}
    load(json.dumps(ITEM | {"title": "\x1b[32mRaises\x1b[0m\ud800", "evidence": [piece]}), "a.jsonl")
    assert store.get_history()[0].title == "Raises"


def test_no_merge_joins_only_exact_repeats(load):
    assert counts(load(REPORTS, merge=False)) == (3, 2, 0, 1, 0)


def test_columns_can_be_named_and_values_given(load, store):
    content = "Seen,Gist,Type,Owner\n2025-03-24,Raises a round,urgent,Kim\n"
    with pytest.raises(InputError, match=r"no column for competitor(.|\n)*--column"):
        load(content)
    options = {"defaults": {"company": "Acme", "type": "funding"}}
    columns = {"seen": "date", "Gist": "title", "Type": ""}
    with pytest.raises(InputError, match="no column 'Nope'"):
        load(content, columns=columns | {"Nope": "amount"}, **options)
    assert load(content, columns=columns, **options).ignored_fields == ["Type", "Owner"]
    assert store.get_history("Acme", "funding")[0].title == "Raises a round"


@pytest.mark.parametrize(
    "content",
    [
        f"{json.dumps(ITEM)}\r\n\r\n{json.dumps(OTHER)}".encode("utf-16"),
        f"// two\n{json.dumps(ITEM)},\n{json.dumps(OTHER)},\n",
        json.dumps([ITEM, OTHER]),
        json.dumps([ITEM, OTHER | {"description": "long " * 19_000}], indent=2),
        json.dumps(ITEM, indent=2) + json.dumps(OTHER, indent=2),
        json.dumps({"topic": "x", "events": [ITEM, OTHER]}),
    ],
    ids=["utf-16", "commas", "array", "long", "spread", "wrapped"],
)
def test_json_in_any_layout(load, content):
    report = load(content, "moves.json")
    assert (report.new_events, report.ignored_fields) == (2, ["mood"])


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (json.dumps(ITEM) + '\n{"competitor": "Bo', "line 2: not valid JSON"),
        (json.dumps([ITEM, OTHER], indent=1)[:-2], "Line 14 is not valid JSON"),
        (json.dumps([ITEM, ITEM | {"title": ["a"]}], indent=1), "line 8: title: one value"),
        ("7", "line 1: not an object"),
        ("[" * 100_000, "not valid JSON"),
    ],
    ids=["torn", "unclosed", "list", "number", "deep"],
)
def test_bad_json(load, content, why):
    with pytest.raises(InputError, match=why):
        load(content, "moves.jsonl")


def tracker():
    book = Workbook()
    book.active.append(["How to use this company tracker"])
    sheet = book.create_sheet("Moves")
    sheet.append(["Competitor tracker"])
    sheet.merge_cells("A1:F1")
    sheet.append([])
    sheet.append(["Company", "Category", "Date", "Headline", "Price", "Source", "Confidence"])
    sheet.append(["Acme", "Pricing", dt.datetime(2025, 3, 4, 9), "Calls cost more", 1.234, "their page", 0.9])
    sheet.append(
        [None, "Launch", 45740, "Acme ships Gears", None, '=HYPERLINK("https://b.example/2","post")']
    )
    sheet.merge_cells("A4:A5")
    sheet["E4"].number_format = "#,##0.000 [$€-407]"
    sheet["G4"].number_format = "0%"
    sheet["F4"].hyperlink = "https://a.example/1"
    return book


def test_a_workbook_as_analysts_keep_it(load, store, tmp_path):
    tracker().save(tmp_path / "t.xlsx")
    load(None, "t.xlsx")
    assert [
        (each.competitor, str(each.date), each.amount, each.currency, each.confidence, each.evidence_urls)
        for each in store.get_history()
    ] == [
        ("Acme", "2025-03-24", None, None, 0.8, ["https://b.example/2"]),
        ("Acme", "2025-03-04", 1.234, "EUR", 0.9, ["https://a.example/1"]),
    ]


def test_two_tables_need_a_choice_and_a_formula_needs_its_value(load, tmp_path):
    book = tracker()
    book.copy_worksheet(book["Moves"])["E4"] = "=2*3"
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(InputError, match=r"'Moves' and 'Moves Copy'.*--sheet"):
        load(None, "t.xlsx")
    with pytest.raises(InputError, match="line 4: Price: '=2"):
        load(None, "t.xlsx", sheet="Moves Copy")
    assert load(None, "t.xlsx", sheet="moves").new_events == 2


def test_workbooks_that_are_refused(load, tmp_path):
    with pytest.raises(InputError, match=r"old Excel workbook.*\.xlsx"):
        load(b"\xd0\xcf\x11\xe0" + bytes(600), "t.xls")
    tracker().save(path := tmp_path / "t.xlsx")
    with pytest.raises(InputError, match="damaged or cut short"):
        load(path.read_bytes()[:-300], "cut.xlsx")
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet9.xml", b" " * 11_000_000)
    with pytest.raises(InputError, match="unpacks to more"):
        load(None, "t.xlsx")
    book = tracker()
    book["Moves"]["XFD1048576"] = "stray"
    book.save(path)
    with pytest.raises(InputError, match=r"spans over .* 'Moves'"):
        load(None, "t.xlsx")


def test_a_table_away_from_the_corner_keeps_its_formats_and_its_errors(load, store, tmp_path):
    sheet = (book := Workbook()).active
    sheet.append(["Company", "Type", "Date", "Title", "Percent", "Amount"])
    sheet.append(["Acme", "Pricing", dt.date(2025, 3, 4), "Calls cost more", 0.2, 45])
    sheet.append(["Bolt", "Pricing", dt.date(2025, 3, 4), "Texts cost more", None, "#REF!"])
    sheet["E2"].number_format, sheet["F2"].number_format = "0.00%", '"£"#,##0'
    sheet.move_range("A1:F3", rows=2, cols=3)
    book.save(tmp_path / "t.xlsx")
    (bad,) = load(None, "t.xlsx", skip_bad=True).bad_rows
    assert (bad.line, bad.problem[:15]) == (5, "Amount: '#REF!'")
    assert [(each.percent, each.amount, each.currency) for each in store.get_history()] == [(20, 45, "GBP")]
