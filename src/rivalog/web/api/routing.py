"""What the routes share: their router, their errors, and the one way to page."""

from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from fastapi import APIRouter, Depends, Query, Request, Response, Security
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from pydantic import BaseModel, Field

from rivalog.domain.base import Model
from rivalog.web.api.errors import ERROR_REPLIES, Refusal, as_refusal, error_reply, unknown_parameter
from rivalog.web.downloads import MEDIA_TYPES

_PREFIX = "/api/v1"
DESCRIPTION = f"{_PREFIX}/openapi.json"
# This only describes the token. The guard in front of the whole app is what checks it.
_BEARER = HTTPBearer(
    scheme_name="token", description="From `rivalog tokens create`. Needed once any exists.", auto_error=False
)
Item = TypeVar("Item")


ROUTERS: list[APIRouter] = []


def subject(tag: str) -> APIRouter:
    router = APIRouter(
        prefix=_PREFIX,
        tags=[tag],
        route_class=ApiRoute,
        responses=ERROR_REPLIES,
        dependencies=[Security(_BEARER)],
        generate_unique_id_function=lambda route: route.name,
    )
    ROUTERS.append(router)
    return router


def also_as(*formats: str) -> dict[int | str, dict[str, Any]]:
    """For `responses=`: the forms that a reply can take besides JSON."""
    return {200: {"content": {MEDIA_TYPES[format]: {} for format in formats}}}


class ApiRoute(APIRoute):
    """Answers for its own errors, so that the pages' handlers never see them."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handler(request: Request) -> Response:
            try:
                # A misspelt filter must not pass for no filter.
                known = list(dict.fromkeys(_query_names(self.dependant)))
                for name in request.query_params:
                    if name not in known:
                        raise unknown_parameter(name, known)
                return await handle(request)
            except Exception as error:
                return error_reply(as_refusal(error))

        return handler


def unrouted(request: Request) -> Response:
    """The answer to a path or a method that no route takes."""
    path, method = request.scope["path"], request.method
    routes = (route for router in ROUTERS for route in router.routes if isinstance(route, APIRoute))
    methods = {each for route in routes if route.path_regex.match(path) for each in route.methods or ()}
    if allowed := ["GET"] if path == DESCRIPTION else sorted(methods):
        message = f"{path[:200]} does not take {method}. Use {' or '.join(allowed)}."
        return error_reply(Refusal(405, message, {"Allow": ", ".join(allowed)}))
    return error_reply(Refusal(404, f"The API has no path {path[:200]}. {DESCRIPTION} lists them all."))


def _query_names(dependant: Any) -> list[str]:
    inherited = [name for each in dependant.dependencies for name in _query_names(each)]
    return [*(parameter.alias for parameter in dependant.query_params), *inherited]


class Body(Model, defer_build=False):
    """What a request sends. FastAPI warns of a body whose validator is built late."""


class Listing(BaseModel, Generic[Item]):
    items: list[Item]
    total: int | None = Field(description="Of the whole list. Null where it is not counted.")
    next_offset: int | None = Field(description="The `offset` of the next page. Null on the last.")


@dataclass
class _Window:
    limit: Annotated[int, Query(ge=1, le=500, description="The most items on this page.")] = 50
    offset: Annotated[int, Query(ge=0, le=10**9, description="How many items to skip.")] = 0

    @property
    def reach(self) -> int:
        """How many items from the start show whether another page follows this one."""
        return self.offset + self.limit + 1

    def holding(self, items: Sequence[Item], total: int) -> Listing[Item]:
        """For items that are this page's already."""
        end = self.offset + self.limit
        return Listing(items=list(items), total=total, next_offset=end if end < total else None)

    def of(self, whole: Sequence[Item]) -> Listing[Item]:
        return self.holding(whole[self.offset : self.offset + self.limit], len(whole))

    def of_first(self, start: Sequence[Item]) -> Listing[Item]:
        """For a list that was loaded up to `reach` only."""
        page = self.of(start)
        return page.model_copy(update={"total": None}) if page.next_offset else page


Window = Annotated[_Window, Depends()]
