import csv
import datetime as dt
import io
import json

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook
from typer.testing import CliRunner

from rivalog import HindsightStore
from rivalog.app.transfer import FORMATS, ImportOptions, export_events, import_events, write_events
from rivalog.cli import app
from rivalog.domain.errors import InputError
from rivalog.domain.events import Evidence
from rivalog.domain.queries import EventFilter
from rivalog.language.tabular.tables import read_table
from rivalog.memory.transfer.parsing.rows import REQUIRED, RowReader
from rivalog.memory.transfer.parsing.vocabulary import COLUMNS
from rivalog.memory.transfer.report import Notes
from tests.factories import event
from tests.memory.transfer.stores import everything, fill, sizes


@pytest.mark.parametrize("name", [*(f"out.{ending}" for ending in FORMATS), "memory"])
def test_an_export_gives_equal_events_elsewhere_and_adds_nothing_at_home(store, tmp_path, name):
    fill(store)
    assert export_events(store, tmp_path / name) == 9
    with HindsightStore(tmp_path / "other.db") as other:
        assert import_events(other, tmp_path / name).new_events == 9
        assert everything(other) == everything(store)
        for each in (store, other):
            before = sizes(each), everything(each)
            assert import_events(each, tmp_path / name).unchanged == 9
            assert (sizes(each), everything(each)) == before


def test_on_either_database(store, any_store, tmp_path):
    fill(store)
    export_events(store, tmp_path / "a.jsonl")
    import_events(any_store, tmp_path / "a.jsonl")
    export_events(any_store, tmp_path / "b.jsonl")
    assert (tmp_path / "a.jsonl").read_text() == (tmp_path / "b.jsonl").read_text()


def test_an_old_export_undoes_nothing(store, tmp_path):
    fill(store)
    export_events(
        store, tmp_path / "past.csv", EventFilter.of(store.get_history("Acme", "acquisition")[0].date)
    )
    export_events(store, tmp_path / "now.csv")
    store.retract_event(store.get_history("Cog")[0].id)
    store.merge_events(*(each.id for each in store.get_history("Acme", "feature_launch")))
    store.rename_competitor("Cog", "Cogwheel")
    before = sizes(store), everything(store)
    for name in ("past.csv", "now.csv"):
        assert "earlier state" in import_events(store, tmp_path / name).notes[0]
    assert (sizes(store), everything(store)) == before


def test_edits_are_a_persons(store, tmp_path):
    kept = store.store_event(event(evidence_urls=["https://a.example"]))
    export_events(store, path := tmp_path / "out.csv")
    edited = path.read_text().replace(",4.5,", ",9,").replace("Widgets", "Gadgets")
    path.write_text(edited.replace("https://a.example", '"https://a.example\nhttps://b.example"'))
    with HindsightStore(tmp_path / "other.db") as other:
        assert (import_events(store, path).corrected, import_events(other, path).new_events) == (1, 1)
        for each in (store, other):
            (found,) = each.get_history()
            assert (found.id, found.impact_score, found.impact_basis) == (kept.id, 9, "person")
            assert (found.title, len(found.evidence)) == ("Acme launches Gadgets", 2)
            assert import_events(each, path).unchanged == 1


def test_an_export_joins_the_same_move_in_another_store_but_not_a_namesake_id(store, tmp_path):
    store.store_events(
        [event("Acme buys Datalens for $28M", "acquisition"), event("Acme ships Gears", id="1")]
    )
    export_events(store, path := tmp_path / "out.jsonl")
    with HindsightStore(tmp_path / "other.db") as other:
        other.store_event(event("Acme acquires Datalens in $28M deal", "acquisition"))
        other.store_event(event("Acme ships a phone app", date="2025-01-01", id="1"))
        report = import_events(other, path)
        assert (report.new_events, report.merged, report.corrected) == (1, 1, 0)
        assert import_events(other, path).unchanged == 2


def test_a_copied_row_must_lose_its_id(load):
    row = event(id="3f9c2a1b7d").model_dump_json()
    with pytest.raises(InputError, match="line 2: an earlier row has the id"):
        load(f"{row}\n{row.replace('Widgets', 'Gears')}", "a.jsonl")


def test_a_quote_does_not_claim_a_page_that_was_left_behind(load, store):
    quoted = event(
        id="a1", evidence=[Evidence(url="https://a.example", quote="We ship.", snapshot_id="f00d")]
    )
    assert "only a backup" in load(quoted.model_dump_json(), "a.jsonl").notes[0]
    assert store.get_history()[0].evidence == [Evidence(url="https://a.example", quote="We ship.")]


def test_formulas_stay_text():
    written = {name: io.BytesIO() for name in ("csv", "xlsx")}
    for name, stream in written.items():
        write_events([event("=1+1", competitor="@Bolt", description="-2", plan="<r>&</r>")], stream, name)
    assert list(csv.reader(written["csv"].getvalue().decode().splitlines()))[1][1:5:2] == ["'@Bolt", "'=1+1"]
    cell = load_workbook(written["xlsx"]).active["D2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_a_failed_export_leaves_the_old_file(store, tmp_path):
    store.store_event(event(description="x" * 40_000))
    (folder := tmp_path / "out").mkdir()
    (path := folder / "a.xlsx").write_text("old")
    with pytest.raises(InputError, match=r"Write \.jsonl instead"):
        export_events(store, path)
    assert [(each.name, each.read_text()) for each in folder.iterdir()] == [("a.xlsx", "old")]


def test_the_store_is_not_written_over(store, tmp_path):
    (tmp_path / "link.csv").symlink_to(store.database.path)
    with pytest.raises(InputError, match="the store itself"):
        export_events(store, tmp_path / "link.csv")


def test_the_command_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words, db="a.db"):
        done = CliRunner().invoke(app, [*words, "--db", db, "--json"])
        return isinstance(done.exception, InputError), json.loads(done.stdout)

    (tmp_path / "in.csv").write_text(
        "Rival firm,type,date,title\nAcme,launch,03/04/2025,A\nBolt,ipo,05/06/2025,B\n"
    )
    named = ["import", "in.csv", "--column", "Rival firm=competitor"]
    refused, report = run(*named)
    assert (refused, report["written"], report["skipped"]) == (True, False, 2)
    assert run(*named, "--month-first")[1]["new_events"] == 2
    assert run("export", "out.json", "--until", "2025-03-04")[1]["events"] == 1
    assert run("backup", "all.backup") == run("restore", "all.backup", db="b.db")


WORDS = st.text(st.sampled_from("a1 =+-@'\"\\,;|\t\n#é€_x0D[{\uffff"), min_size=1, max_size=8).filter(
    str.strip
)
FIGURES = st.none() | st.floats(0, 1e20) | st.sampled_from([1.234, 1234, 0])
EVIDENCE = st.builds(Evidence, url=st.none() | WORDS, quote=st.just("") | WORDS)
EVENTS = st.builds(
    event,
    title=WORDS,
    competitor=WORDS,
    date=st.dates(max_value=dt.date(2026, 1, 1)),
    amount=FIGURES,
    percent=FIGURES,
    confidence=st.floats(0, 1),
    evidence=st.lists(EVIDENCE, max_size=3),
    id=WORDS,
    **dict.fromkeys(("description", "unit", "subject", "subtype"), st.none() | WORDS),
)


@pytest.mark.parametrize("format", ["csv", "tsv", "xlsx"])
@settings(max_examples=25, phases=[Phase.generate])
@given(some=st.lists(EVENTS, min_size=1, max_size=4))
def test_any_event_survives_a_table(tmp_path_factory, format, some):
    with (path := tmp_path_factory.getbasetemp() / f"any.{format}").open("wb") as stream:
        write_events(some, stream, format)
    reader, rows = RowReader(ImportOptions(), Notes()), list(read_table(path, COLUMNS, REQUIRED))
    for row in rows:
        reader.notice(row)
    for row, each in zip(rows, some, strict=True):
        assert dict(reader.read(row).event) == dict(each)
