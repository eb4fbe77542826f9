import importlib
import pkgutil
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import rivalog
from rivalog.domain.vocabulary import EventType, ReleaseStage
from rivalog.lexicon import ENTRIES, Entry, regex, words
from rivalog.lexicon.entries import check_event_types, read_entries


@pytest.mark.parametrize(
    ("text", "stages"),
    [
        ("Branching is coming soon", ["planned"]),
        ("Branching enters Public Beta", ["preview"]),
        ("Branching is out of beta", ["available"]),
        ("Branching is now GA", ["available"]),
        ("We are winding down Branching", ["retired"]),
        ("The alphabet of gas", []),
    ],
)
def test_stages(text, stages):
    assert [stage for stage in ReleaseStage if words(stage).search(text)] == stages


@pytest.mark.parametrize("text", ["laid off", "Lays Off", "layoffs", "lay-off", "redundancies", "downsizing"])
def test_a_word_stands_for_its_forms(text):
    assert words("layoff").fullmatch(text)


def test_every_entry_matches_its_own_words():
    missed = [term for name, entry in ENTRIES.items() for term in entry.terms if not words(name).search(term)]
    assert not missed


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("preview", "Acme adds link previews"),
        ("retired", "Acme offers retirement plans"),
        ("up", "Acme explains surge pricing"),
        ("partnership", "Jo Park is head of partnerships"),
        ("appointment", "Acme lets you book appointments"),
    ],
)
def test_false_friends(name, text):
    assert not words(name).search(text)


def test_every_expression_compiles():
    keys = (
        "words",
        "pattern",
        "frame",
        "passive",
        "means",
        "verbless",
        "hint",
        "asked",
        "touches",
        "refers_back",
    )
    assert all(words(name, keys=(key,)) for name in ENTRIES for key in keys)


@pytest.mark.parametrize(
    ("table", "problem"),
    [
        ('[recall]\nwrods = "recall"', "entry [recall]: 'wrods' is not a key. Did you mean 'words'?"),
        ('[recall]\nwords = ["recall"]', "words must be one string"),
        ('[recall]\nimpact = "high"', "impact must be a number"),
        ('[recall]\ndirection = "upward"', 'must be "up" or "down"'),
        ("[recall]\npattern = '{staf} recall'", "no entry is named 'staf'. Did you mean 'staff'?"),
        ('[recall]\nsubtype = "recal"', "Did you mean 'recall'?"),
        ('[staff]\nwords = "crew"', "general/first.toml has an entry of that name"),
        ('[recall]\nsubtype = "recall"', "a subtype belongs in its type's file"),
        ('words = "recall"', "stands before any [entry]"),
        ('[recall]\nwords = "recall', "is not valid TOML"),
    ],
)
def test_a_mistyped_entry_is_refused_with_its_file_and_the_fix(tmp_path, table, problem):
    (tmp_path / "general").mkdir()
    (tmp_path / "general/first.toml").write_text('[staff]\nwords = "employee"')
    (tmp_path / "general/second.toml").write_text(table)
    with pytest.raises(ValueError, match=f"general/second.toml.*{re.escape(problem)}"):
        read_entries(tmp_path)


def test_a_broken_expression_names_its_entry(monkeypatch):
    monkeypatch.setitem(ENTRIES, "recall", Entry("recall", "events/recall.toml", pattern="recall(s"))
    with pytest.raises(ValueError, match=r"events/recall.toml, entry \[recall\]: .*missing \)"):
        words("layoff", "recall")


def test_an_entry_that_refers_to_itself_is_named(monkeypatch):
    monkeypatch.setitem(ENTRIES, "loop", Entry("loop", "general/time.toml", pattern="again {loop}"))
    with pytest.raises(ValueError, match=r"entry \[loop\]: .*circle"):
        words("loop")


def test_a_word_is_no_expression(monkeypatch):
    monkeypatch.setitem(ENTRIES, "tools", Entry("tools", "general/posts.toml", words=("c++", "node.js")))
    assert words("tools").findall("C++, Node.js, c and nodexjs") == ["C++", "Node.js"]


def test_a_type_needs_both_its_file_and_its_member():
    with pytest.raises(ValueError, match='add `HIRING = "hiring"` to EventType'):
        check_event_types([name for name in EventType if name != "hiring"])
    with pytest.raises(ValueError, match=r"events/recall.toml, entry \[recall\]: .*with a noun"):
        check_event_types([*EventType, "recall"])


def test_the_code_names_only_entries_that_exist():
    code = " ".join(path.read_text("utf-8") for path in Path(rivalog.__file__).parent.rglob("*.py"))
    calls = re.findall(r'\b(?:words|loosely|lexicon|entry_stems)\(((?:"[a-z_]+"(?:, )?)+)\)', code)
    assert set(re.findall(r"\w+", " ".join(calls))) <= ENTRIES.keys()


NEW_TYPE = """
from rivalog import Document, HindsightStore, extract_events

store = HindsightStore("memory.db")
for title in ("Acme recalls its Lantern heater", "Acme launches a kettle"):
    for event in extract_events(Document(title=title, published="2026-03-02"), ["Acme"]):
        store.store_event(event)
(event,) = store.search_memory("safety notice")
print(event.event_type, event.impact_score)
(event,) = extract_events(Document(title="Acme suffers a strike at its plant"), ["Acme"])
print(event.subtype, event.impact_score)
"""


def test_a_new_type_is_a_file_and_its_name_and_a_new_subtype_is_one_table(tmp_path):
    package = Path(shutil.copytree(Path(rivalog.__file__).parent, tmp_path / "rivalog"))
    manual = (Path(__file__).parents[1] / "docs" / "architecture.md").read_text("utf-8")
    (package / "lexicon/events/recall.toml").write_text(re.search(r"\[recall\][^`]+", manual)[0])
    with (package / "lexicon/events/market_signal.toml").open("a") as signals:
        signals.write('[walkout]\nsubtype = "walkout"\nwords = "walkout,strike,"\nimpact = 6.5')
    names = package / "domain/vocabulary.py"
    names.write_text(
        names.read_text().replace("EventType(LenientEnum):", 'EventType(LenientEnum):\n    RECALL = "recall"')
    )
    done = subprocess.run([sys.executable, "-c", NEW_TYPE], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.split() == ["recall", "6.0", "walkout", "6.5"], done.stderr


def test_every_lazy_pattern_compiles_and_none_is_handed_to_re():
    lazy = type(regex(""))
    for found in pkgutil.walk_packages(rivalog.__path__, "rivalog."):
        if found.name.split(".")[1] in ("domain", "language", "memory", "pipeline", "sources"):
            if "migrations" in found.name or "postgresql" in found.name:
                continue
            module = importlib.import_module(found.name)
            patterns = {name: each for name, each in vars(module).items() if isinstance(each, lazy)}
            assert all(each.pattern for each in patterns.values())
            code = Path(module.__file__).read_text("utf-8")
            assert patterns.keys().isdisjoint(re.findall(r"\bre\.\w+\((\w+)[,)]", code)), found.name
            assert not re.search(r"\.re (?:is|in) ", code), found.name
