import datetime as dt
import errno
import gc
import gzip
import io
import os
import shutil
from pathlib import Path

import pytest
from sqlalchemy import Boolean, Date, Float, Integer, insert, select

from rivalog import HindsightStore
from rivalog.app.transfer import back_up, export_events, restore
from rivalog.domain.errors import InputError, RivalogError
from rivalog.memory import migrations
from rivalog.memory.columns import Moment
from rivalog.memory.schema import FORMAT, metadata
from rivalog.memory.transfer import backup
from tests.factories import event, keep, post
from tests.memory.transfer.stores import everything, fill, sizes

SAMPLES = {
    Moment: dt.datetime(2026, 3, 2, 23, 30, 1, 5, tzinfo=dt.UTC),
    Date: dt.date(2026, 3, 2),
    Boolean: True,
    Integer: 1,
    Float: 0.1,
}


def fill_every_table(store):
    """So that a table added later is carried too, or fails here."""
    fill(store)
    keep(store, post("Notes", "We hiked up a volcano."))
    store.passages.encode(store.encoder)
    with HindsightStore(store.database.url, encoder="off") as plain:
        plain.store_event(event(competitor="Unencoded"))
    with store.database.writing() as connection:
        for table in metadata.sorted_tables:
            if connection.execute(select(table)).first() is None:
                row = {column.name: sample(connection, column) for column in table.c}
                connection.execute(insert(table), row)


def sample(connection, column):
    for key in column.foreign_keys:
        return connection.scalar(select(key.column))
    return next((value for kind, value in SAMPLES.items() if isinstance(column.type, kind)), "Zoë\n")


@pytest.fixture
def saved(store, tmp_path):
    fill(store)
    back_up(store, path := tmp_path / "saved.backup")
    return path


def test_there_and_back_again(store, any_store, tmp_path):
    fill_every_table(store)
    first = tmp_path / "first"
    assert all(back_up(store, first).tables.values())
    restore(any_store, first)
    back_up(any_store, second := tmp_path / "second")
    with HindsightStore(tmp_path / "back.db") as back:
        restore(back, second)
        back_up(back, third := tmp_path / "third")
        assert len({gzip.decompress(path.read_bytes()) for path in (first, second, third)}) == 1
        for each in (any_store, back):
            assert everything(each) == everything(store)
            assert each.get_history(as_of="2026-03-04") == store.get_history(as_of="2026-03-04")
            assert each.get_profile("Acme") == store.get_profile("Acme")
            each.store_event(event("Drum ships Sticks", competitor="Drum"))
            assert each.search_memory("takeover of an analytics company")[0].counterparty == "Datalens"
    assert first.stat().st_mode & 0o777 == 0o600


def test_a_mistyped_store_does_not_cost_a_backup(saved, tmp_path):
    before = saved.read_bytes()
    with HindsightStore(tmp_path / "typo.db") as empty, pytest.raises(InputError, match="is empty"):
        back_up(empty, saved)
    assert saved.read_bytes() == before


def test_keywords_are_indexed_again(saved, any_location):
    with HindsightStore(any_location, encoder="off") as restored:
        restore(restored, saved)
        assert [each.title for each in restored.search_memory("gears")] == ["Cog ships Gears"]


def test_the_number_of_an_erased_record_is_not_used_again(store, any_store, tmp_path):
    store.store_event(event())
    erased = store.get_records(store.store_event(event(competitor="Bolt")).id)[0].seq
    store.forget("Bolt")
    back_up(store, tmp_path / "b")
    restore(any_store, tmp_path / "b")
    assert any_store.get_records(any_store.store_event(event(competitor="Cog")).id)[0].seq > erased


def test_a_write_during_a_backup_is_wholly_left_out(any_store, tmp_path):
    any_store.store_event(event())
    back_up(any_store, tmp_path / "b", lambda *_: any_store.store_event(event(competitor="Late")))
    with HindsightStore(tmp_path / "other.db") as other:
        restore(other, tmp_path / "b")
        assert [each.name for each in other.get_competitors()] == ["Acme"]


def test_a_store_in_use_is_replaced_only_when_told_and_only_by_a_whole_file(
    saved, store, any_store, tmp_path
):
    any_store.store_event(event(competitor="Mine"))
    before, plain = sizes(any_store), gzip.decompress(saved.read_bytes())
    with pytest.raises(InputError, match=r"not empty.*--replace"):
        restore(any_store, saved)
    for content, why in (
        (saved.read_bytes()[:-4], "cut short"),
        (saved.read_bytes()[:2_000], "cut short"),
        (plain[: plain.rindex(b'{"sha256"')], "cut short"),
        (plain.replace(b"Gears", b"Bears"), "damaged"),
        (plain.replace(f'"format":"{FORMAT}"'.encode(), b'"format":"9999"'), "newer rivalog"),
        (b"competitor,title\n", "not a rivalog backup"),
    ):
        (tmp_path / "bad").write_bytes(content)
        with pytest.raises(InputError, match=why):
            restore(any_store, tmp_path / "bad", replace=True)
        assert sizes(any_store) == before
    restore(any_store, saved, replace=True)
    assert everything(any_store) == everything(store)


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("name", ["all.backup", "all.jsonl", "all.csv", "all.xlsx"])
def test_a_full_disk_is_one_clear_error_and_the_old_file_stays(store, tmp_path, monkeypatch, caplog, name):
    class Full(io.FileIO):
        def write(self, content):
            if self.tell() + len(content) > 100:
                raise OSError(errno.ENOSPC, "No space left on device")
            return super().write(content)

    fill(store)
    (target := tmp_path / name).write_text("old")
    monkeypatch.setattr(os, "fdopen", Full)
    with pytest.raises(RivalogError, match="No space left") as failure:
        (back_up if name.endswith("backup") else export_events)(store, target)
    store.close()
    del failure
    gc.collect()
    assert (target.read_text(), caplog.records, list(tmp_path.glob("*.part"))) == ("old", [], [])


def test_a_later_release_migrates_an_older_backup(saved, store, any_store, tmp_path, monkeypatch):
    later = shutil.copytree(Path(migrations.__file__).parent, tmp_path / "migrations")
    (later / "versions" / "next.py").write_text(
        f"from alembic import op\nrevision, down_revision = 'next', {FORMAT!r}\n"
        "def upgrade():\n    op.execute('UPDATE competitors SET name = upper(name)')\n"
    )
    monkeypatch.setattr(migrations, "_FOLDER", str(later))
    monkeypatch.setattr(backup, "FORMAT", "next")
    assert restore(any_store, saved).format == FORMAT
    assert any_store.get_competitor("Acme").name == "ACME"
    assert everything(any_store) == everything(store)
