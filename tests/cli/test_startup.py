"""A command loads only what it uses. benchmarks/startup.py times the same."""

import subprocess
import sys

from rivalog.cli import SECTIONS, load_commands
from tests.market import TOPIC, Web

_LIST_MODULES = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
from rivalog.cli import main
main()
"""
HEAVY = {
    "alembic", "apprise", "crewai", "dateparser", "docx", "fastapi", "huggingface_hub", "jinja2", "mcp",
    "numpy", "onnxruntime", "openpyxl", "pptx", "psycopg", "py3langid", "reportlab", "tokenizers",
    "trafilatura",
    # Each of these compiles its patterns as it is imported.
    "rivalog.language.dedupe", "rivalog.language.extract", "rivalog.language.questions",
    "rivalog.language.relevance", "rivalog.language.verify", "rivalog.sources.pricing",
}  # fmt: skip


def run(*arguments):
    """What the command prints, and the modules that it loads."""
    command = [sys.executable, "-c", _LIST_MODULES, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return done.stdout, set(done.stderr.splitlines()[-1].split())


def test_help_lists_every_command_and_loads_none():
    shown, loaded = run("--help")

    for _, module in SECTIONS:
        for name in load_commands(module):
            assert f"\n  {name} " in shown
    assert loaded & {*HEAVY, "pydantic", "rich", "sqlalchemy", "rivalog.app", "rivalog.cli.options"} == set()


def test_history_loads_the_store_and_no_more(rivalog):
    rivalog("history")
    _, loaded = run("history")

    assert "sqlalchemy" in loaded
    assert loaded & {*HEAVY, "httpx", "lxml", "rivalog.cli.briefings", "rivalog.pipeline.run"} == set()


def test_a_briefing_with_nothing_new_loads_no_model_and_no_extraction_rules(rivalog):
    with Web("Acme") as web:
        web.post("Acme", "2026-03-03", "Acme raises $12M Series A", "We have raised $12M in a Series A.")
        rivalog("watch", TOPIC, "Acme", "--source", f"feed:{web.site('Acme')}feed")
        assert "$12M" in rivalog("brief", TOPIC, "--no-discover", "--as-of", "2026-03-06").out
        shown, loaded = run("brief", TOPIC, "--no-discover", "--as-of", "2026-03-07")

    assert "no new moves" in shown and "httpx" in loaded
    assert loaded & HEAVY == set()
