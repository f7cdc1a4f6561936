"""The backtracker with its cells and stack on disk: the ordinary kernel under a sliding window."""

import time
from typing import Any, NamedTuple

import numpy as np

from mizmaze.carvers.backtracker import dig
from mizmaze.grids.cells import OUTSIDE, VISITED
from mizmaze.grids.links import uniform_links
from mizmaze.large.pages import Pages
from mizmaze.large.stack import Stack
from mizmaze.large.window import Window
from mizmaze.large.workfile import WorkFile
from mizmaze.runtime.arrays import Bytes
from mizmaze.runtime.progress import Progress
from mizmaze.runtime.random import draw, source


class Paging(NamedTuple):
    """The sizes of the pages and the stack's blocks, none of which changes the maze."""

    room: int  # Bytes of memory for recent pages.
    page_side: int = 448
    stack_block: int = 1 << 19
    checkpoint_seconds: float = 10


def first_state(recipe: dict[str, Any], paging: Paging) -> dict[str, Any]:
    """Where a new job stands: on a random cell, drawn as the backtracker in memory draws it."""
    rng = source(recipe["seed"], "carve", 0)
    y, x = divmod(draw(rng, recipe["width"] * recipe["height"]), recipe["width"])
    return {
        "recipe": recipe,
        "page_side": paging.page_side,
        "stack_block": paging.stack_block,
        "at": [x, y],
        "random": rng.tolist(),
        "depth": 0,
        "visited": 1,
    }


def carve(work: WorkFile, state: dict[str, Any], paging: Paging, progress: Progress) -> Pages:
    """Carve on from where `state` stands. Returns the pages of the finished maze."""
    width, height = state["recipe"]["width"], state["recipe"]["height"]
    pages = Pages(work, width, height, state["page_side"], paging.room)
    stack = Stack(work, state["stack_block"], state["depth"])
    window = Window(pages.width, pages.height, pages.fill, pages.keep)
    links = uniform_links([-window.stride, 1, window.stride, -1])
    rng, (x, y), visited = np.array(state["random"], np.uint32), state["at"], state["visited"]

    due = time.monotonic() + paging.checkpoint_seconds
    while visited < width * height:
        progress("carving", visited, width * height)
        window.move_to(x, y)
        cell = window.index(x, y)
        window.flat[cell] |= VISITED
        _toggle_edge(window.rows)
        while visited < width * height and not window.flat[cell] & OUTSIDE:
            cell, stack.depth, new = dig(
                window.flat, links, rng, stack.top, cell, stack.depth, stack.room, None
            )
            visited += new
            stack.settle()
        _toggle_edge(window.rows)
        x, y = window.position(cell)

        if time.monotonic() >= due or visited == width * height:
            window.keep_all()
            pages.save()
            stack.save()
            now = {"at": [x, y], "random": rng.tolist(), "depth": len(stack), "visited": visited}
            work.checkpoint(state | now)
            due = time.monotonic() + paging.checkpoint_seconds
    return pages


def _toggle_edge(rows: Bytes) -> None:
    """Mark, or unmark, the cells on which the kernel pauses because it cannot see past them."""
    rows[:: len(rows) - 1] ^= OUTSIDE
    rows[1:-1, :: rows.shape[1] - 1] ^= OUTSIDE
