import re
from pathlib import Path

from rivalog.web.api import ROUTERS


def test_the_manual_lists_exactly_the_operations_there_are():
    manual = (Path(__file__).parents[3] / "docs/api.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(/\S+)` \| ([A-Z, ]+) \|", manual, re.MULTILINE)
    documented = {(f"/api/v1{path}", method) for path, methods in rows for method in methods.split(", ")}
    routes = [route for router in ROUTERS for route in router.routes]
    assert documented == {(route.path_format, method) for route in routes for method in route.methods}
