"""Rules that import-linter has no contract for. `lint-imports` runs `NoCycles`."""

import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from importlinter import Contract, ContractCheck, output

SOURCE = Path(__file__).parents[1] / "src" / "rivalog"


class NoCycles(Contract):
    """Between files, imports inside functions included. Two packages may still use each other's files."""

    def check(self, graph, verbose):
        imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
        try:
            TopologicalSorter(imports).prepare()
        except CycleError as error:
            return ContractCheck(kept=False, metadata={"cycle": error.args[1]})
        return ContractCheck(kept=True)

    def render_broken_contract(self, check):
        output.print_error(" -> ".join(reversed(check.metadata["cycle"])))


def test_front_ends_use_only_the_public_members_of_the_store():
    from rivalog import HindsightStore

    with HindsightStore(":memory:") as store:
        public = {name for name in vars(HindsightStore) if not name.startswith("_")}
        internal = set(dir(store)) - public
    assert {"database", "watchlists", "select"} <= internal
    front_ends = (SOURCE / name for name in ("cli", "jobs", "mcp", "web"))
    used = [
        f"{path.relative_to(SOURCE)}: store.{name}"
        for folder in front_ends
        for path in (*folder.rglob("*.py"), *folder.rglob("*.html"))
        for name in re.findall(r"store\.(\w+)", path.read_text("utf-8"))
        if name in internal
    ]
    assert used == []
