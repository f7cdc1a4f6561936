"""What holds for every request: the size of its body, its answer's headers, and how it fails."""

from collections.abc import Awaitable, Callable
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict

from mizmaze.errors import MazeError, NoPathError, TooLargeError
from mizmaze.web import limits

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_KINDS = {"int": "a whole number", "float": "a number", "bool": "true or false", "string": "text"}


class Choices(BaseModel):
    """A request's parameters. An unknown one is refused, and not quietly left out."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class Refusal(BaseModel):
    """Why a request was refused, and what to do about it."""

    detail: str


REFUSALS: dict[int | str, dict[str, Any]] = {"4XX": {"model": Refusal, "description": "Refused"}}


def install(app: FastAPI) -> None:
    """Guard an application."""
    app.middleware("http")(_guard)
    app.exception_handler(MazeError)(_refused)
    app.exception_handler(RequestValidationError)(_malformed)


async def _guard(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
    if "transfer-encoding" in request.headers:
        return _refusal(411, "the body's size is not given; send a Content-Length")
    if int(request.headers.get("content-length", 0)) > limits.BODY_BYTES:
        megabytes = limits.BODY_BYTES // 10**6
        return _refusal(413, f"the upload is over {megabytes} MB; use the mizmaze command for it")
    response = await answer(request)
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


async def _refused(request: Request, error: MazeError) -> Response:
    status = 413 if isinstance(error, TooLargeError) else 400
    return _refusal(422 if isinstance(error, NoPathError) else status, str(error))


async def _malformed(request: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    name = str(first["loc"][-1])[:50]
    if first["type"] == "extra_forbidden":
        return _refusal(400, f"there is no parameter {name!r} here; /openapi.json lists them")
    if first["type"] == "missing" and name != "body":
        return _refusal(400, f"the parameter {name!r} is needed; /openapi.json describes it")
    if wanted := _KINDS.get(first["type"].split("_")[0]):
        given = str(first["input"])[:50]
        return _refusal(400, f"{name!r} must be {wanted}, not {given!r}")
    if first["type"] == "json_invalid" or name == "body":
        return _refusal(400, "the body must be a JSON object, sent as application/json")
    return _refusal(400, f"{name}: {first['msg']}")


def _refusal(status: int, detail: str) -> Response:
    return JSONResponse({"detail": detail}, status)
