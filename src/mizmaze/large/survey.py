"""One pass over a saved maze that is too large to load, which finds what loading it would.

Where one pass cannot be sure of that, the maze is refused: a result never depends on memory.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from mizmaze.errors import TooLargeError
from mizmaze.grids import Position
from mizmaze.large import sources
from mizmaze.large.census import Census, take_census
from mizmaze.maze.tiles import WALL, Tiles
from mizmaze.runtime.arrays import Bytes
from mizmaze.runtime.progress import Progress, quiet
from mizmaze.solvers.measures import Measures

_SIDES = (0, -1), (1, 0), (0, 1), (-1, 0)


class Survey(NamedTuple):
    """A saved maze's measures, and its tiles."""

    name: Path
    measures: Measures
    tiles: Tiles
    ends: tuple[Position, ...] | None  # The start first; None if only the whole maze would tell.

    @property
    def is_full(self) -> bool:
        """Whether it fills its rectangle."""
        return self.measures.cells == self.measures.width * self.measures.height

    def with_ends(self) -> Tiles:
        """Return the tiles, with the ends that the file shows."""
        if self.ends is None:
            raise TooLargeError(
                f"{self.name} is too large to load, and its ends are not plain to see; allow more "
                "memory, or mark one cell S and one F"
            )
        return self.tiles._replace(ends=self.ends)

    def plain(self) -> Tiles:
        """Return the tiles with no ends, and with the doors shut that were made for them."""
        tiles, ends = self.tiles, self.tiles.ends if self.tiles.doors else ()
        beside = [(2 * x + 1 + dx, 2 * y + 1 + dy) for x, y in ends for dx, dy in _SIDES]
        doors = [
            (x, y) for x, y in beside if x in (0, tiles.columns - 1) or y in (0, tiles.rows - 1)
        ]

        def bands() -> Iterator[Bytes]:
            top = 0
            for band in tiles.bands():
                for x, y in doors:
                    if top <= y < top + len(band):
                        band[y - top, x] = WALL
                top += len(band)
                yield band

        return tiles._replace(bands=bands, ends=(), doors=False)


def survey(path: Path, progress: Progress = quiet) -> Survey:
    """Survey a `.zarr`, `.txt` or `.npy`."""
    tiles, marks = sources.saved_tiles(path)
    census = take_census(tiles.reporting("checking", progress).bands())
    tiles = tiles._replace(rows=2 * census.measures.height + 1)  # A text's were only estimated.
    return Survey(path, census.measures, tiles, _ends(tiles, marks, census))


def _ends(tiles: Tiles, marks: sources.Marks, census: Census) -> tuple[Position, ...] | None:
    """Return the noted ends, the marks or two gaps; None if only the whole maze would tell."""
    if tiles.ends or tiles.recipe:
        return tiles.ends
    starts, finishes = marks
    if starts or finishes:
        return (*starts, *finishes) if len(starts) == 1 and finishes else None
    if len(census.gaps) == 2:
        return tuple(census.gaps)
    return None if sum(census.gap_counts) - max(census.gap_counts) == 2 else ()
