"""The web page and its HTTP API. They hold no maze logic, and no request names a file."""

import mimetypes
from pathlib import Path
from typing import Literal

from fastapi import FastAPI, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

import mizmaze
from mizmaze.fonts import font_bytes
from mizmaze.formats import play
from mizmaze.web import books, endless, guards, mazes, uploads

__all__ = ["create_app"]


def create_app() -> FastAPI:
    """The application, for any ASGI server."""
    app = FastAPI(
        title="mizmaze",
        version=mizmaze.__version__,
        summary="Generate, solve and draw perfect mazes.",
        docs_url=None,  # These two pages load scripts from other hosts.
        redoc_url=None,
    )
    guards.install(app)
    app.add_middleware(GZipMiddleware, compresslevel=1)
    for part in mazes, endless, books, uploads:
        app.include_router(part.router, prefix="/api", responses=guards.REFUSALS)
    app.get("/font/{weight}.ttf", include_in_schema=False)(_font)
    # Windows may call scripts plain text, which browsers refuse to run as modules.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/play", StaticFiles(directory=play.FOLDER))
    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    return app


def _font(weight: Literal["regular", "bold"]) -> Response:
    data = font_bytes(None, bold=weight == "bold")
    return Response(data, media_type="font/ttf", headers={"Cache-Control": "max-age=604800"})
