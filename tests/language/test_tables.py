import pytest

from rivalog.domain.errors import InputError
from rivalog.language.tabular.tables import TableRow, read_table, write_table

COLUMNS = {"name": ["company"], "price": ["list price", "cost"]}
REQUIRED = [("name",)]
PLAIN = 'name,price\n"Café, Ltd",€5\nBolt,\n'
CELLS = [{"name": "Café, Ltd", "price": "€5"}, {"name": "Bolt"}]


def rows(tmp_path, content):
    path = tmp_path / "table.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return list(read_table(path, COLUMNS, REQUIRED))


@pytest.mark.parametrize(
    "content",
    [
        *(
            PLAIN.encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252")
        ),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("Bolt", "\x1b[32mBolt\x1b[0m"),
        f"```csv\n{PLAIN}```\n",
        "sep=;\r\nCompany;List Price (EUR)\r\nCafé, Ltd;€5\r\nBolt;\r\n",
        "Price list\n\n\tCOST\t Name \tnotes\n\t€5\tCafé, Ltd\tx\n\t\t\t\n\t\tBolt",
        'name, price\n "Café, Ltd" , €5\nname,price\n="Bolt"',
        'cost,name,price\n€9,"Café, Ltd",€5\n,Bolt,,,',
    ],
)
def test_as_people_save_it(tmp_path, content):
    assert [row.cells for row in rows(tmp_path, content)] == CELLS


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_down_a_file_is_read(tmp_path, encoding):
    content = "name,price\n" + f"{'Bolt':<300},5\n" * 1_000 + "Café,€5\n"
    assert rows(tmp_path, content.encode(encoding))[-1].cells == {"name": "Café", "price": "€5"}


def test_lines_are_those_of_the_file(tmp_path):
    found = rows(tmp_path, 'Title\nname,price\n"two\nlines",1\n\nBolt,1,500\n"Cog,2\nDrum,3')
    assert found[0] == TableRow(3, {"name": "two\nlines", "price": "1"})
    assert [(row.line, row.problem[:16]) for row in found[1:]] == [
        (6, "3 cells under 2 "),
        (7, "a quotation mark"),
    ]


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ("price\n5", "no column for name. Add a header with 'name' or 'company'"),
        (b"PK\x03\x04abc", "workbook"),
        (b"name\n\0\0\1", "binary"),
        (PLAIN.encode("utf-16")[:-1], "cut short"),
        ('name\n"' + "x" * 200_000, "line 2: a cell is over"),
    ],
    ids=["header", "workbook", "binary", "cut", "huge"],
)
def test_refusals_name_the_cause(tmp_path, content, why):
    with pytest.raises(InputError, match=why):
        rows(tmp_path, content)


def test_formulas_stay_text_and_come_back_whole(tmp_path):
    names, path = ["=1+1", "+a", "-b", "@c", "'=d", "'e"], tmp_path / "out.csv"
    write_table(path, ["name", "price"], [(name, -5) for name in names])
    assert path.read_text(encoding="utf-8-sig").split()[1:] == [
        f"{cell},-5" for cell in ("'=1+1", "'+a", "'-b", "'@c", "''=d", "'e")
    ]
    assert [row.cells["name"] for row in read_table(path, COLUMNS, REQUIRED)] == names
