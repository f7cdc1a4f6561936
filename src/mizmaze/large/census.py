"""Measure a maze in one pass over its rows, remembering only which cells of a row are joined."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from mizmaze.errors import ReadError
from mizmaze.grids import Position
from mizmaze.grids.cells import ABSENT, E, N, S, W, square_cell
from mizmaze.large.stream import check_width
from mizmaze.runtime.arrays import Bytes, Ints, unsigned
from mizmaze.runtime.compiler import kernel
from mizmaze.runtime.sets import union
from mizmaze.solvers.measures import Measures, tally
from mizmaze.solvers.measures.counts import by_degree


class Census(NamedTuple):
    """What one pass finds."""

    measures: Measures
    gaps: list[Position]  # The cells with a gap in the border, up to three.
    gap_counts: list[int]  # How many gaps each side of the border has.


def take_census(tile_bands: Iterable[Bytes]) -> Census:
    """Count regions, loops and kinds of cell. Measures that need the whole maze are None."""
    seen = np.zeros(256, np.int64)  # How many cells have each byte.
    sets, merges, height = None, 0, 0
    gaps: list[Position] = []
    gap_counts = dict.fromkeys((N, E, S, W), 0)
    for cells, last in _cell_bands(tile_bands):
        width = cells.shape[1]
        if sets is None:
            check_width(width)
            sets = np.arange(2 * width, dtype=np.int32)
        borders = {W: cells[:, :1], E: cells[:, -1:], N: cells[: int(height == 0)]}
        for side, border in {**borders, S: cells[len(cells) - last :]}.items():
            left, top = (width - 1) * (side == E), height + (len(cells) - 1) * (side == S)
            gaps += [(left + x, top + y) for y, x in np.argwhere(border & side)[:3].tolist()]
            gap_counts[side] += int(np.count_nonzero(border & side))
            border &= ~np.uint8(side)
        del gaps[3:]
        merges += _join_rows(cells, sets, seen)
        height += len(cells)

    degrees = by_degree(seen)
    counts = tally(degrees, int(seen[N | S] + seen[E | W]), regions=int(degrees.sum()) - merges)
    measures = Measures("square", width, height, "cell", **counts)
    return Census(measures, sorted(gaps, key=lambda gap: gap[::-1]), [*gap_counts.values()])


def _cell_bands(tile_bands: Iterable[Bytes]) -> Iterator[tuple[Bytes, bool]]:
    """Yield bands of cells, and whether each is the last."""
    ready, spare = None, None
    for band in tile_bands:
        tiles = band if spare is None else np.concatenate([spare, band])
        rows = (len(tiles) - 1) // 2
        spare = tiles[2 * rows :]
        if rows:
            if ready is not None:
                yield ready, False
            first, ready = ready is None, np.empty((rows, tiles.shape[1] // 2), np.uint8)
            if tiles.shape[1] % 2 == 0 or not ready.size:
                raise off_the_lattice()
            posts = tiles[::2, ::2]
            fenced = posts[:, [0, -1]].all() and (posts[0].all() or not first)
            if not fenced or _read_cells(ready, np.ascontiguousarray(tiles)):
                raise off_the_lattice()
    if ready is None or spare is None or len(spare) != 1 or not spare[0, ::2].all():
        raise off_the_lattice()
    yield ready, True


def off_the_lattice() -> ReadError:
    """Return the error for tiles that one pass cannot read."""
    return ReadError(
        "the tiles are cut short, or are not cells with walls between them; "
        "only such a maze can be read a part at a time, so allow more memory"
    )


@kernel(cost=3)
def _read_cells(cells: Bytes, tiles: Bytes) -> int:
    """Fill in `cells`. Returns 1 if a wall lacks a post, or a solid cell a wall."""
    wrong = 0
    for y in range(cells.shape[0]):
        above, row, below = unsigned(2 * y), unsigned(2 * y + 1), unsigned(2 * y + 2)
        for x in range(cells.shape[1]):
            left, middle, right = unsigned(2 * x), unsigned(2 * x + 1), unsigned(2 * x + 2)
            north, south = tiles[above, middle], tiles[below, middle]
            west, solid, east = tiles[row, left], tiles[row, middle], tiles[row, right]
            wrong |= (north | west) & ~tiles[above, left] | (north | east) & ~tiles[above, right]
            wrong |= (south | west) & ~tiles[below, left] | (south | east) & ~tiles[below, right]
            wrong |= solid & ~(north & east & south & west)
            cells[y, x] = (square_cell(north, east, south, west) ^ 15) | solid * ABSENT
    return wrong


@kernel(cost=4)
def _join_rows(cells: Bytes, sets: Ints, seen: Ints) -> int:
    """Count the passages that join two sets. `sets` holds this row, and then the one above."""
    height, width = cells.shape
    merges = 0
    for y in range(height):
        run = 0
        for x in range(width):
            joined = cells[y, x] & W != 0
            run = run if joined else x
            sets[x] = run
            merges += joined
            seen[cells[y, x]] += 1
        for x in range(width):
            if cells[y, x] & N:
                merges += union(sets, sets[x], sets[unsigned(width + x)])
        # A set's root is its lowest item, so roots are in this row and come before the rest.
        for x in range(width):
            sets[x] = sets[unsigned(sets[x])]
            sets[unsigned(width + x)] = width + sets[x]
    return merges
