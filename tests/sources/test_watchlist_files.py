import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rivalog.app.watchlists import import_watchlist
from rivalog.domain.base import one_line
from rivalog.domain.errors import InputError
from rivalog.domain.watchlist import Competitor, Source, Topic, Watch
from rivalog.sources.watchlist_files import read_watchlist, write_watchlist

WATCHES = [
    Watch(
        competitor=Competitor(name="Müller & Söhne Blog", aliases=["M&S; the firm", 'The "Mill", Inc.']),
        sources=[
            Source(kind="site", target="https://mill.example/"),
            Source(kind="feed", target="https://mill.example/rss?a=1&b=2", reason="the home page names it"),
            Source(kind="github", target="mill/wheel"),
            Source(kind="search", target='-flour "Mill", <wheel>'),
        ],
        include=["=gears", "a|b"],
        exclude=["'quoted"],
    ),
    Watch(competitor=Competitor(name="+Plus")),
]
TEXT = st.text("ab ,;|\"'=-@&<é\\", min_size=1, max_size=8).map(one_line).filter(bool)


def read(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    sources = {}
    for watch in read_watchlist(tmp_path / name):
        sources.setdefault(watch.competitor.name, []).extend(map(str, watch.sources))
    return sources


@pytest.mark.parametrize("name", ["list.csv", "list.OPML"])
def test_round_trip(store, tmp_path, name):
    write_watchlist(Topic(name="Mills", watches=WATCHES), tmp_path / name)
    assert import_watchlist(store, "Mills", tmp_path / name).watches == WATCHES


@pytest.mark.parametrize("name", ["list.csv", "list.opml"])
@given(company=TEXT, words=st.lists(TEXT, max_size=3, unique=True))
def test_any_words_survive(tmp_path_factory, name, company, words):
    path = tmp_path_factory.getbasetemp() / name
    watches = [Watch(competitor=Competitor(name=company, aliases=words), exclude=words)]
    write_watchlist(Topic(name="Any", watches=watches), path)
    assert read_watchlist(path) == watches


def test_an_export_holds_no_formula(tmp_path):
    write_watchlist(Topic(name="Mills", watches=WATCHES), tmp_path / "list.csv")
    rows = csv.reader((tmp_path / "list.csv").read_text(encoding="utf-8-sig").splitlines())
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]


def test_a_sheet_with_a_column_a_kind(tmp_path):
    text = "Rivals\nCompany Name;Web site;GitHub;Notes\nAcme;acme.example;acme;x\n\nBolt;n/a\n;cog.example"
    assert read(tmp_path, "a.csv", text) == {
        "Acme": ["site:https://acme.example", "github:acme"],
        "Bolt": [],
        "Cog": ["site:https://cog.example"],
    }


def test_rows_of_one_competitor_are_merged(store, tmp_path):
    path = tmp_path / "a.csv"
    path.write_text('name,aka,url\nAcme,"Acme, Inc., ACM",a.example/feed\nACME Ltd,ACM|Gear,github:acme')
    (watch,) = import_watchlist(store, "Gears", path).watches
    assert read_watchlist(path)[0].competitor.aliases == ["Acme, Inc.", "ACM"]
    assert watch.competitor.aliases == ["ACM", "Gear"]  # "Acme, Inc." is only the name again
    assert list(map(str, watch.sources)) == ["feed:https://a.example/feed", "github:acme"]


def test_every_bad_row_is_listed_by_line(tmp_path):
    text = f"name,website,kind,target\nAcme,soon\nBolt,,fead,x\nFine\n,,github,a\n{'x' * 201}\nA,,,,,6"
    with pytest.raises(InputError) as error:
        read(tmp_path, "a.csv", text)
    lines = str(error.value).splitlines()[1:]
    assert [line.split(":")[0].strip() for line in lines] == [f"line {n}" for n in (2, 3, 5, 6, 7)]
    assert "Did you mean feed" in lines[1]


def test_a_readers_opml(tmp_path):
    text = """
    <?xml version="1.0"?><opml><body><outline text="Work"><outline text="Gears">
      <outline title="Acme Blog" text="x" xmlUrl="https://acme.example/rss?a=1&b=2&copy=3"/>
      <outline text="Changelog | Acme" xmlurl="feed://acme.example/log"/>
      <outline xmlUrl="https://bolt.example/feeds/all"/>
      <outline text="Caf&eacute; & Co" type="link" url="https://cafe.example"/>
    </outline></outline><outline text="Empty folder"/></body></opml>"""
    assert read(tmp_path, "a.opml", text) == {
        "Acme": ["feed:https://acme.example/rss?a=1&b=2&copy=3", "feed:https://acme.example/log"],
        "Bolt": ["feed:https://bolt.example/feeds/all"],
        "Café & Co": ["site:https://cafe.example"],
    }


@pytest.mark.parametrize(
    ("name", "text", "why"),
    [
        ("a.opml", '<!DOCTYPE opml [<!ENTITY a "aa">]><opml><outline text="&a;"/></opml>', "entities"),
        ("a.opml", "<opml>\n<body>\n</opml>", "line 3: this is not well-formed"),
        ("a.opml", '<opml>\n<outline type="rss" text="Acme"/></opml>', "line 2: .* no address"),
        ("a.opml", "<rss/>", "not OPML"),
        ("a.csv", "Acme,acme.example\nGitHub,b.example", "no column for competitor"),
        ("a.csv", "", "is empty"),
        ("a.xlsx", "", "Save it as CSV"),
    ],
)
def test_bad_files(tmp_path, name, text, why):
    with pytest.raises(InputError, match=why):
        read(tmp_path, name, text)


@pytest.mark.parametrize("name", ["gone/a.csv", "gone/a.opml", "a.doc"])
def test_bad_paths(tmp_path, name):
    with pytest.raises(InputError, match="Cannot"):
        write_watchlist(Topic(name="Mills"), tmp_path / name)
    with pytest.raises(InputError, match="Cannot"):
        read_watchlist(tmp_path / name)


def test_what_a_table_program_adds_is_left_out(tmp_path):
    text = "Company,CIK\nAcme,320193.0\nBolt,NaN\nTotal,320193\n"
    assert read(tmp_path, "a.csv", text) == {"Acme": ["edgar:320193"], "Bolt": []}
