"""The server, which only translates: it serves the page's files, and passes requests to `api`."""

import contextlib
import mimetypes
from collections.abc import AsyncIterator, Collection
from pathlib import Path
from typing import Literal

from fastapi import FastAPI, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

import mizmaze
from mizmaze.runtime.fonts import font_bytes
from mizmaze.web import guards, routes
from mizmaze.web.lanes import Lane

_MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".html": "text/html",
}


def application(hosts: Collection[str] | None) -> FastAPI:
    """Return the application that `create_app` describes."""
    app = FastAPI(
        title="mizmaze",
        version=mizmaze.__version__,
        summary="Generate, solve and draw perfect mazes.",
        docs_url=None,  # These two pages load scripts from other hosts.
        redoc_url=None,
        lifespan=_lifespan,
    )
    app.state.lanes = Lane(3, waiting=200, patience=30), Lane(3, waiting=9, patience=10)
    guards.install(app, hosts)
    app.add_middleware(GZipMiddleware, compresslevel=1)
    routes.install(app)
    app.get("/font/{weight}.ttf", include_in_schema=False)(_font)
    for extension, kind in _MEDIA_TYPES.items():  # Windows's registry may say otherwise.
        mimetypes.add_type(kind, extension)
    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    return app


@contextlib.asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.lanes[0].warm_up()
    yield
    for lane in app.state.lanes:
        lane.close()


def _font(weight: Literal["regular", "bold"]) -> Response:
    data = font_bytes(None, bold=weight == "bold")
    return Response(data, media_type="font/ttf", headers={"Cache-Control": "max-age=604800"})
