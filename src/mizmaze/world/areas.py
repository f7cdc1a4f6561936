"""A rectangle of the world, built in independent blocks: as a maze, or as bands of tiles."""

import dataclasses
import functools
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor

import numpy as np

from mizmaze.drawing import Style
from mizmaze.errors import InputError, TooLargeError
from mizmaze.formats import FORMATS
from mizmaze.formats.json import restored
from mizmaze.grids import SquareGrid, estimates
from mizmaze.grids.cells import MAX_CELLS
from mizmaze.maze import Maze
from mizmaze.maze.route import Route
from mizmaze.maze.tiles import Tiles, tile_bands
from mizmaze.runtime import memory
from mizmaze.runtime.arrays import Bytes
from mizmaze.runtime.progress import Progress, quiet
from mizmaze.runtime.workers import map_in_order
from mizmaze.world.recipe import SIDE, Area, WorldRecipe
from mizmaze.world.regions import passages

BLOCK = 16 * SIDE  # Regions that straddle two blocks are carved for each, so blocks are large.
MARGIN = 2  # Cells shown round a route.
_BAND = 1 << 25  # Cells to a band, unless one row of regions is more.
_SMALLER = (
    "choose a smaller size, or have the command write bare walls to .zarr, .txt, .npy or .png"
)


def whole(recipe: WorldRecipe) -> Area:
    """Return all of a closed world."""
    if recipe.size is None:
        raise InputError("an endless world has no whole; take a window, or give the world a size")
    return Area(0, 0, *recipe.size)


def around(recipe: WorldRecipe, route: Route, margin: int = 0) -> Area:
    """Return the smallest area that holds a route, and a margin as far as the world has one."""
    (left, top), (right, bottom) = route.points.min(0).tolist(), route.points.max(0).tolist()
    x, y = route.origin[0] + left - margin, route.origin[1] + top - margin
    area = Area(x, y, right - left + 1 + 2 * margin, bottom - top + 1 + 2 * margin)
    return area if recipe.size is None else area.overlap(whole(recipe)) or area


def with_route(window: Maze, route: Route) -> Maze:
    """Return a window that shows a route, all of which it holds. No wall is opened for the ends."""
    cells = window.cells_on(route)
    moves, open_sides = np.diff(cells), window.passages[cells[:-1]]
    steps = enumerate(window.grid.links.step.tolist())
    walked = sum(np.count_nonzero(open_sides[moves == step] >> side & 1) for side, step in steps)
    if walked < route.steps:
        raise InputError("the route passes through walls; give one from this world's solve")
    shown = window.route(cells)
    return dataclasses.replace(window, start=route[0], finishes=(route[-1],), solution=shown)


def blocks(area: Area, width: int = BLOCK, height: int = BLOCK) -> Iterator[Area]:
    """Yield an area cut into blocks, in reading order."""
    for y in range(0, area.height, height):
        for x in range(0, area.width, width):
            size = min(width, area.width - x), min(height, area.height - y)
            yield Area(area.x + x, area.y + y, *size)


def check_fits(area: Area, fix: str = _SMALLER) -> None:
    """Refuse an area that cannot be held as one maze."""
    what = f"a {area.width}x{area.height} maze"
    slots = (area.width + 2) * (area.height + 2)
    if slots > MAX_CELLS:
        raise TooLargeError(f"{what} is past the limit of {MAX_CELLS:,} cells in memory; {fix}")
    exits = estimates.LINE * (area.width + area.height)
    memory.require(_band_bytes(area.width, area.height) + exits, what, fix)


def maze_of(recipe: WorldRecipe, area: Area, pool: Executor, progress: Progress = quiet) -> Maze:
    """Return an area as a maze, in which the passages that leave it are exits."""
    check_fits(area)
    grid = SquareGrid(area.width, area.height)
    cells, done = grid.blank(), 0
    rows = grid.rows(cells)
    built = map_in_order(pool, functools.partial(passages, recipe), blocks(area))
    for block, part in zip(blocks(area), built, strict=True):
        rows[block.within(area)] = part
        done += part.size
        progress("carving", done, rows.size)

    rim, exits = grid.rim(), []
    for side in grid.sides:
        gaps = rim[(cells[rim] >> side & 1 == 1) & grid.faces(rim, side, cells)]
        cells[gaps] ^= 1 << side
        exits += [(cell, side) for cell in gaps.tolist()]
    maze = Maze(grid, cells, origin=(area.x, area.y), exits=tuple(sorted(exits)))
    return restored(maze, recipe.record())


def in_bands(names: Iterable[str], style: Style) -> bool:
    """Whether bare walls in all those formats can be written from tiles."""
    return not style.needs_scene and all(FORMATS[name].banded for name in names)


def tiles_of(recipe: WorldRecipe, area: Area, pool: Executor, progress: Progress = quiet) -> Tiles:
    """Return an area as tiles, of which only one band is held at a time."""
    height = min(max(_BAND // area.width // SIDE * SIDE, SIDE), BLOCK, area.height)
    fix = "write a closed world to .zarr, which needs no whole rows"
    memory.require(_band_bytes(area.width, height), f"a width of {area.width:,} cells", fix)
    width = BLOCK * (BLOCK // max(height, SIDE))

    def cell_bands() -> Iterator[Bytes]:
        built = map_in_order(pool, functools.partial(passages, recipe), blocks(area, width, height))
        cells = np.empty((height, area.width), np.uint8)
        for band in blocks(area, area.width, height):
            for block in blocks(band, width, height):
                cells[block.within(band)] = next(built)
                done = (band.y - area.y) * area.width + (block.x - area.x) * band.height
                progress("carving", done, area.width * area.height)
            yield cells[: band.height]

    shape = 2 * area.height + 1, 2 * area.width + 1
    return Tiles(*shape, lambda: tile_bands(cell_bands()), recipe.record(), (area.x, area.y))


def _band_bytes(width: int, height: int) -> int:
    """Bound the memory for a rectangle of cells, with the regions that are kept for it."""
    regions = min((width + 512) * (height + 512) * 4, 3 * estimates.BAND)
    return width * height + regions + estimates.for_rows(width)
