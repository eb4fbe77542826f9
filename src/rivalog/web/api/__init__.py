"""The REST API, a thin layer over `app`. Importing a module adds its routers to `ROUTERS`."""

from rivalog.web.api import briefings, competitors, events, topics  # noqa: F401
from rivalog.web.api.routing import ROUTERS as ROUTERS
