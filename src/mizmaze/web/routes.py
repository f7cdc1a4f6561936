"""Turn the API's endpoints into FastAPI routes, with their OpenAPI descriptions."""

import contextlib
import inspect
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any

import anyio
from fastapi import FastAPI, HTTPException, Request, Response

from mizmaze.errors import NoRoomError, TooLargeError, spelling
from mizmaze.runtime.options import REQUIRED, Option, gather
from mizmaze.web import api
from mizmaze.web.api import limits

_JSON_TYPES = {int: "integer", float: "number", bool: "boolean", str: "string"}
_REFUSAL = {"4XX": {"description": "JSON whose `detail` gives the cause and the fix."}}


def install(app: FastAPI) -> None:
    """Add a route for each endpoint."""
    app.state.bodies = 0
    for path, endpoint in api.ENDPOINTS.items():
        app.add_api_route(
            f"/api/{path}",
            _handler(path, endpoint),
            methods=["POST" if endpoint.body else "GET"],
            name=endpoint.function.__name__,
            description=inspect.getdoc(endpoint.function),
            tags=["For the page"] if endpoint.for_page else None,
            openapi_extra=_openapi(path, endpoint),
        )


def _handler(path: str, endpoint: api.Endpoint) -> Callable[[Request], Awaitable[Response]]:
    async def reply(request: Request, data: bytes, heavy: bool) -> Response:
        lane, pairs = request.app.state.lanes[heavy], request.query_params.multi_items()
        with spelling(str):
            query = gather(pairs, endpoint.options)
        async with lane.turn():
            call = api.answer_within, path, query, data, heavy, request.path_params
            content, media_type, headers = await lane.run(request, *call)
        return Response(content, headers=headers, media_type=media_type)

    async def handle(request: Request) -> Response:
        async with _body(request) as data:
            with contextlib.suppress(NoRoomError):  # Then its estimate has shown it to be heavy.
                if not endpoint.heavy:
                    return await reply(request, data, heavy=False)
            try:
                return await reply(request, data, heavy=True)
            except NoRoomError as error:
                raise TooLargeError(f"{str(error).partition(';')[0]}; {limits.LESS}") from None

    return handle


@contextlib.asynccontextmanager
async def _body(request: Request) -> AsyncIterator[bytes]:
    """Read a request's body before its turn, so that a slow upload holds up no other request."""
    state, size = request.app.state, int(request.headers.get("content-length", 0))
    if size > limits.JSON_BYTES and state.bodies + size > limits.HELD_BYTES:
        raise HTTPException(429, "the server is busy with other uploads; try again soon")
    state.bodies += size
    try:
        with anyio.move_on_after(limits.SECONDS) as upload:
            data = await request.body()
        if upload.cancelled_caught:
            raise HTTPException(408, "the upload took too long; send it again")
        yield data
    finally:
        state.bodies -= size


def _openapi(path: str, endpoint: api.Endpoint) -> dict[str, Any]:
    """Return an endpoint's part of the OpenAPI document."""
    options, described = endpoint.options, dict[str, Any](responses=_REFUSAL)
    if endpoint.body == "json":
        schema = {"type": "object", "properties": {n: _schema(o) for n, o in options.items()}}
        return described | {"requestBody": {"content": {"application/json": {"schema": schema}}}}
    if endpoint.body:
        described["requestBody"] = {"required": True, "content": {"application/octet-stream": {}}}
    parameters = [
        {"name": name, "in": "query", "required": each.default is REQUIRED, "schema": _schema(each)}
        for name, each in options.items()
    ]
    if "{format}" in path:
        parameters.append({"name": "format", "in": "path", "required": True, "schema": {}})
    return described | {"parameters": parameters}


def _schema(option: Option) -> dict[str, Any]:
    schema = {
        "type": _JSON_TYPES[option.type] if option.name != "state" else "object",
        "description": option.described,
        "default": option.default if isinstance(option.default, option.type) else None,
        "minimum": option.low,
        "maximum": option.high,
        "enum": list(option.choices) or None,
    }
    return {key: value for key, value in schema.items() if value is not None}
