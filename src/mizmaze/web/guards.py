"""Check each request's sender and size, add security headers, and turn errors into replies."""

import re
from collections.abc import Collection

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mizmaze.errors import MazeError
from mizmaze.web.api import limits
from mizmaze.web.api.replies import status_of

_UPLOADS = "/(solve|reading|outline)"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def install(app: FastAPI, hosts: Collection[str] | None) -> None:
    """Add the checks and the error handlers to an application."""
    app.add_middleware(_Guard, hosts)
    for kind in MazeError, MemoryError, ClientDisconnect:
        app.add_exception_handler(kind, _refused)


class _Guard:
    """Middleware for the checks and headers. Starlette's own kind would hide a disconnection."""

    def __init__(self, app: ASGIApp, hosts: Collection[str] | None) -> None:
        self._app, self._hosts = app, hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        refusal = self._refusal(Request(scope)) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, with_headers)

    def _refusal(self, request: Request) -> Response | None:
        headers, size = request.headers, int(request.headers.get("content-length", 0))
        if "transfer-encoding" in headers:
            return _refusal(411, "the body's size is not given; send a Content-Length")
        if size > limits.BODY_BYTES:
            most = limits.BODY_BYTES // 10**6
            return _refusal(413, f"the upload is over {most} MB; use the mizmaze command for it")
        if size > limits.JSON_BYTES and not re.search(_UPLOADS, request.scope["path"]):
            return _refusal(413, "the body is too long; only /api/solve takes a file")
        # Another site can send a browser here, or point its own name at this machine.
        host = headers.get("host", "").lower()
        own_page = headers.get("origin", f"http://{host}").lower() == f"http://{host}"
        if headers.get("sec-fetch-mode") != "navigate":  # A link to the page may be followed.
            own_page &= headers.get("sec-fetch-site") != "cross-site"
        name = re.sub(r":\d+$", "", host).strip("[]")
        if self._hosts is not None and not (name in self._hosts and own_page):
            fix = "open the address that mizmaze serve printed, or serve with --host 0.0.0.0"
            return _refusal(403, f"this server is only for its own page on this machine; {fix}")
        return None


async def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, MazeError):
        return _refusal(status_of(error), str(error))
    if isinstance(error, MemoryError):
        return _refusal(413, "the server has not enough memory for this; ask for less")
    return _refusal(400, "the request was broken off; send it again")


def _refusal(status: int, detail: str) -> Response:
    return JSONResponse({"detail": detail}, status)
