"""The manual fails here when it goes stale."""

import re
import shlex
from pathlib import Path

import pytest

from docs.generate import PAGES, commands
from rivalog import Settings
from rivalog.sources.registry import BUILT_IN

ROOT = Path(__file__).parent.parent
MANUAL = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
COMMANDS = dict(commands())


def blocks(text, *languages):
    return re.findall(rf"^```(?:{'|'.join(languages)})\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("name", PAGES)
def test_generated_pages_are_current(name):
    assert MANUAL[f"docs/{name}"] == PAGES[name](), "run `make docs`"


def test_the_readme_lists_every_page():
    assert [name for name in MANUAL if name != "README.md" and f"({name})" not in MANUAL["README.md"]] == []


@pytest.mark.parametrize("name", MANUAL)
def test_links_settings_and_commands_exist(name):
    text = MANUAL[name]
    links = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", re.sub(r"```.*?```", "", text, flags=re.DOTALL))
    assert [link for link in links if not (ROOT / name).parent.joinpath(link).exists()] == []

    variables = {found.lower() for found in re.findall(r"\bRIVALOG_([A-Z_]*[A-Z])\b(?!_)", text)}
    assert variables - set(Settings.model_fields) - {"author", "test_examples", "test_postgres"} == set()

    shell = "".join(blocks(text, "console", "sh", "bash", "shell")).replace("\\\n", " ")
    for line in re.findall(r"^(?:\$ )?(?:\w+=\S+ )*(rivalog [a-z].*)", shell, re.MULTILINE):
        words = shlex.split(re.split(r" [|<>] ", line)[0], comments=True)
        length = 2 if " ".join(words[:2]) in COMMANDS else 3
        COMMANDS[" ".join(words[:length])].make_context(words[length - 1], words[length:])


@pytest.mark.parametrize("name", [name for name, text in MANUAL.items() if blocks(text, "python")])
def test_python_examples_run(name, tmp_path, monkeypatch, capsys):
    """A page's examples run in order. A line that ends in `# prints: X` must print X."""
    monkeypatch.chdir(tmp_path)
    code = "\n".join(blocks(MANUAL[name], "python"))
    exec(compile(code, name, "exec"), {})

    printed = capsys.readouterr().out.splitlines()
    assert [line for line in re.findall(r"# prints: (.*)", code) if line not in printed] == []


def test_the_sources_page_names_every_kind():
    assert [kind for kind in BUILT_IN if f"`{kind}`" not in MANUAL["docs/sources.md"]] == []
