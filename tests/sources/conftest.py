import pytest

from rivalog.sources.fetch import Fetcher
from rivalog.sources.settings import SourceSettings
from tests.sources.fetching.web import Site
from tests.sources.visited import Reader


@pytest.fixture
def site():
    with Site() as server:
        yield server


@pytest.fixture
def reader(store, site):
    return Reader(store, site)


@pytest.fixture
def other():
    """A second server, which nobody typed."""
    with Site() as server:
        yield server


@pytest.fixture
def fetcher(site):
    with Fetcher(SourceSettings(fetch_seconds=10), [site.url]) as one:
        yield one
