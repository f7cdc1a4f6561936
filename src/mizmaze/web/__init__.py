"""The web page: its API as plain functions, the server that answers them, and the static site."""

from collections.abc import Collection
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fastapi import FastAPI

__all__ = ["create_app"]


def create_app(hosts: Collection[str] | None = None) -> "FastAPI":
    """Return the application, for any ASGI server.

    Args:
        hosts: If given, such as `["localhost"]`, it answers only under those names, and only to
            its own page.

    Returns:
        A FastAPI application.
    """
    from mizmaze.web.server import application  # A browser has the API, but no FastAPI.

    return application(hosts)
