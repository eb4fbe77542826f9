import pytest

from rivalog.app.transfer import ImportOptions, import_events


@pytest.fixture
def load(store, tmp_path):
    """Import some content, and give the report."""

    def run(content, name="moves.csv", **options):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return import_events(store, path, ImportOptions(**options))

    return run
