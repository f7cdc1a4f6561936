"""A square maze as tiles: cells at odd rows and columns, walls between them, posts at the corners.

Tiles travel in bands of rows, so that one writer serves a maze in memory, a stream and a disk.
"""

import dataclasses
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import ArrayLike

from mizmaze.errors import InputError, TooLargeError
from mizmaze.grids import Position, SquareGrid, estimates
from mizmaze.grids.cells import ABSENT, EAST, MAX_CELLS, NORTH, SOUTH, WEST, E, N, S, W
from mizmaze.maze import Maze, Opening, Room
from mizmaze.runtime import memory
from mizmaze.runtime.arrays import Bools, Bytes, Ints
from mizmaze.runtime.progress import Progress

OPEN, WALL = 0, 1
BAND = 1 << 18  # Cells to a band.


class Tiles(NamedTuple):
    """Tiles that need not all be in memory. `bands()` yields new arrays, from the top down."""

    rows: int
    columns: int
    bands: Callable[[], Iterator[Bytes]]
    recipe: Mapping[str, Any]
    origin: Position = (0, 0)
    ends: tuple[Position, ...] = ()  # Cells counted from the top left, the start first.
    doors: bool = False  # Whether the gaps beside those were made for them.

    def reporting(self, task: str, progress: Progress) -> "Tiles":
        """Return the same tiles, telling `progress` as their bands are taken."""

        def bands() -> Iterator[Bytes]:
            done = 0
            for band in self.bands():
                yield band
                done += len(band)
                progress(task, done, self.rows)

        return self._replace(bands=bands)

    def whole(self) -> Bytes:
        """Return all the tiles in one array."""
        tiles, top = np.empty((self.rows, self.columns), np.uint8), 0
        for band in self.bands():
            tiles[top : top + len(band)] = band
            top += len(band)
        return tiles


def tile_rows(cells: Bytes) -> Bytes:
    """Two rows of tiles for each row of cells: the cells with their side walls, and those below."""
    tiles = np.empty((2 * len(cells), 2 * cells.shape[1] + 1), np.uint8)
    shut = ~cells
    tiles[::2, 0], tiles[1::2, 0] = shut[:, 0] >> WEST & 1, WALL
    # Two tiles at a stroke: a little-endian pair is written without skipping through memory.
    pairs = tiles[:, 1:].view("<u2")
    np.multiply(shut & E, np.uint16(0x80), out=pairs[::2])
    pairs[::2] |= cells >= ABSENT
    np.add(shut & S > 0, np.uint16(0x100), out=pairs[1::2])
    return tiles


def top_row(cells: Bytes) -> Bytes:
    """Return the row of tiles above the first row of `cells`, as a band."""
    tiles = np.ones((1, 2 * cells.shape[1] + 1), np.uint8)
    tiles[0, 1::2] = cells[0] & N == 0
    return tiles


def tile_bands(cell_bands: Iterable[Bytes]) -> Iterator[Bytes]:
    """Turn bands of cells into bands of tiles of a modest size."""
    for number, cells in enumerate(cell_bands):
        if number == 0:
            yield top_row(cells)
        height = max(BAND // cells.shape[1], 1)
        for top in range(0, len(cells), height):
            yield tile_rows(cells[top : top + height])


def square_grid(maze: Maze) -> SquareGrid:
    """Return the maze's grid, which must be square."""
    if not maze.grid.tiled:
        raise InputError(
            f"{maze.grid.kind.described()} has no square tiles; use SVG, PNG, PDF or JSON"
        )
    return cast(SquareGrid, maze.grid)


def tiles_of(maze: Maze) -> Tiles:
    """Return the tiles of a maze in memory."""
    grid = square_grid(maze)
    if maze.unit == "tile":
        return Tiles(
            grid.height,
            grid.width,
            lambda: iter([(grid.rows(maze.passages) == ABSENT).view(np.uint8)]),
            maze.recipe,
            maze.origin,
        )

    def bands() -> Iterator[Bytes]:
        # A gap that faces a masked cell would only be a dent in solid tiles, so it stays shut.
        shown = dataclasses.replace(
            maze, exits=_at_edge(maze, maze.exits), doors=_at_edge(maze, maze.doors)
        )
        top, (filled_x, filled_y) = 0, grid.positions(maze.filled_cells())
        for band in tile_bands([grid.rows(shown.with_gaps())]):
            for x, y, width, height, *_ in maze.rooms:
                rows = slice(max(2 * y + 1 - top, 0), max(2 * (y + height) - top, 0))
                band[rows, 2 * x + 1 : 2 * (x + width)] = OPEN
            within = (2 * filled_y + 1 >= top) & (2 * filled_y + 1 < top + len(band))
            band[2 * filled_y[within] + 1 - top, 2 * filled_x[within] + 1] = WALL
            top += len(band)
            yield band

    return Tiles(2 * grid.height + 1, 2 * grid.width + 1, bands, maze.recipe, maze.origin)


def _at_edge(maze: Maze, openings: tuple[Opening, ...]) -> tuple[Opening, ...]:
    if maze.grid.mask is None or not openings:
        return openings
    x, y = maze.grid.positions(maze.grid.beside(*np.array(openings).T))
    beyond = (x < 0) | (y < 0) | (x >= maze.width) | (y >= maze.height)
    return tuple(opening for opening, keep in zip(openings, beyond, strict=True) if keep)


def tiles_on(maze: Maze, cells: Ints) -> tuple[Ints, Ints]:
    """Return the x and y of every tile on the way through neighboring `cells`."""
    points = np.stack(maze.grid.positions(cells), axis=-1)
    if maze.unit == "cell":
        doubled = np.repeat(points, 2, axis=0)
        points = doubled[:-1] + doubled[1:] + 1
    return points[:, 0], points[:, 1]


def from_tiles(tiles: ArrayLike) -> Maze:
    """Read tiles on the lattice as cells. Off it, each open tile is a cell."""
    solid = _checked(tiles)
    return _cell_maze(solid) if on_lattice(solid) else tile_maze(solid)


def _cell_maze(solid: Bools) -> Maze:
    rooms = rooms_of(~solid[2:-1:2, 2:-1:2])
    return from_walls(solid[::2, 1::2], solid[1::2, ::2], ~solid[1::2, 1::2], rooms)


def load_tiles(
    shape: tuple[int, ...], tiles: Callable[[], ArrayLike], as_tiles: bool = False, name: str = "it"
) -> Maze:
    """Make a maze of the tiles in a file, which are fetched once they are known to fit."""
    rows, columns = math.prod(shape[:1]), math.prod(shape[1:])

    def require(free: bool) -> None:
        fix = "allow more memory, or take a window of the maze as .zarr"
        if (rows + 4) * (columns + 4) > MAX_CELLS * (1 if free else 4):
            raise TooLargeError(
                f"the maze is past the limit of {MAX_CELLS:,} cells in memory; {fix}"
            )
        memory.require(loading_bytes(rows, columns, free), f"reading {name}", fix)

    require(as_tiles)
    solid = _checked(tiles())
    if not as_tiles and on_lattice(solid):
        return _cell_maze(solid)
    require(free=True)
    return tile_maze(solid)


def loading_bytes(rows: int, columns: int, free: bool) -> int:
    """Bound the memory to make a maze of tiles, each of which is a cell if they are `free`."""
    return rows * columns * estimates.NUMBER * (1 + free) + estimates.OBJECTS * (rows + columns)


def tile_maze(solid: Bools) -> Maze:
    """Return a maze in which each open tile is a cell."""
    grid = SquareGrid(solid.shape[1], solid.shape[0], ~solid)
    walled = np.pad(solid, 1, constant_values=True)
    horizontal = walled[:-1, 1:-1] | walled[1:, 1:-1]
    vertical = walled[1:-1, :-1] | walled[1:-1, 1:]
    return Maze(grid, _passages(grid, horizontal, vertical), unit="tile")


def _checked(tiles: ArrayLike) -> Bools:
    try:
        array = np.asarray(tiles)
    except ValueError:
        raise InputError("the rows of tiles differ in length; give a rectangular array") from None
    if array.ndim != 2 or array.size == 0 or array.dtype.kind not in "biuf":
        raise InputError(
            f"tiles must be a 2-D array of 0 and 1, not {array.dtype} of shape {array.shape}"
        )
    solid = array.astype(bool, copy=False)
    if array.dtype != bool and (odd := solid != array).any():
        y, x = np.unravel_index(odd.argmax(), odd.shape)
        raise InputError(
            f"the tile at {x},{y} is {array[y, x]}; use 1 for a wall and 0 for a passage"
        )
    if solid.all():
        raise InputError("every tile is a wall; use 1 for a wall and 0 for a passage")
    return solid


def on_lattice(solid: Bools) -> bool:
    """Whether tiles can be read as cells: odd sides, and no stray posts or solid cells."""
    if any(side < 3 or side % 2 == 0 for side in solid.shape):
        return False
    posts, cells = solid[::2, ::2], solid[1::2, 1::2]
    horizontal, vertical = solid[::2, 1::2], solid[1::2, ::2]
    if not (posts[[0, -1]].all() and posts[:, [0, -1]].all()):
        return False
    touched = (
        horizontal[1:-1, :-1] | horizontal[1:-1, 1:] | vertical[:-1, 1:-1] | vertical[1:, 1:-1]
    )
    sealed = horizontal[:-1] & horizontal[1:] & vertical[:, :-1] & vertical[:, 1:]
    return not (touched & ~posts[1:-1, 1:-1]).any() and not (cells & ~sealed).any()


def from_walls(
    horizontal: Bools, vertical: Bools, mask: Bools | None = None, rooms: tuple[Room, ...] = ()
) -> Maze:
    """Return a maze from its walls: arrays of `(height + 1, width)` and of `(height, width + 1)`.

    Gaps in the outline become exits, and if just two cells have them, those are the ends.
    """
    grid = SquareGrid(horizontal.shape[1], vertical.shape[0], mask)
    cells = _passages(grid, horizontal, vertical)
    exits: list[Opening] = []
    edge = grid.rim() if grid.mask is None else grid.cells()
    for side in NORTH, EAST, SOUTH, WEST:
        gaps = edge[(cells[edge] >> side & 1 == 1) & (cells[grid.neighbors(edge, side)] == ABSENT)]
        cells[gaps] ^= 1 << side
        exits += [(cell, side) for cell in gaps.tolist()]
    maze = Maze(grid, cells, rooms=rooms, exits=tuple(sorted(exits)))
    if len(exits) != 2:
        return maze
    start, finish = (maze.position_of(cell) for cell, _ in maze.exits)
    return dataclasses.replace(maze, start=start, finishes=(finish,))


def _passages(grid: SquareGrid, horizontal: Bools, vertical: Bools) -> Bytes:
    cells = grid.blank()
    down, over = (~horizontal).view(np.uint8), (~vertical).view(np.uint8)
    rows = grid.rows(cells)
    rows |= (down[:-1] * N | over[:, 1:] * E | down[1:] * S | over[:, :-1] * W) * (rows == 0)
    return cells


def rooms_of(open_posts: Bools) -> tuple[Room, ...]:
    """Cover the open posts with rectangles: runs in each row, merged with the same run above."""
    if not open_posts.any():
        return ()
    ys, edges = np.nonzero(np.diff(open_posts, axis=1, prepend=False, append=False))
    growing: dict[tuple[int, int, int], Room] = {}
    for y, left, right in zip(
        ys[::2].tolist(), edges[::2].tolist(), edges[1::2].tolist(), strict=True
    ):
        room = growing.pop((y - 1, left, right), Room(left, y, right - left + 1, 1))
        growing[y, left, right] = room._replace(height=room.height + 1)
    return tuple(sorted(growing.values()))
