"""Decide, before any work, whether a maze is made whole in memory or a part at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from mizmaze import drawing, files, formats, memory
from mizmaze.drawing import Style
from mizmaze.errors import TooLargeError
from mizmaze.grids import GRIDS, Grid
from mizmaze.kernels.cells import MAX_CELLS
from mizmaze.make import lay_out, memory_needed
from mizmaze.recipe import Recipe

ALGORITHMS = ("backtracker", "eller")  # Those that can work a part at a time.

# Bytes at the peak, as measured.
_BANDS = 16 << 20
_SMOOTHING = 8 << 20
_ENDS, _SOLUTION, _ROUTE, _LINES, _EXPORT = 7, 8, 30, 900, 100  # For each cell.
_PAINT = 7  # For each pixel.


@dataclass(frozen=True)
class Plan:
    """A maze to be made, and all that is to be done with it."""

    recipe: Recipe
    formats: Sequence[str]
    style: Style
    ends: bool = False
    solution: bool = False

    @cached_property
    def grid(self) -> Grid:
        """The maze's grid."""
        recipe = self.recipe
        if recipe.masked or not (recipe.width and recipe.height):
            return lay_out(recipe)
        return GRIDS[recipe.grid](recipe.width, recipe.height)

    def in_parts(self, resuming: bool = False) -> bool:
        """Whether to go a part at a time. Refuses what fits neither way."""
        possible = self._can_be_parted()
        needed = self._memory_needed()
        whole = (self.grid.width + 2) * (self.grid.height + 3) <= MAX_CELLS and memory.fits(needed)
        if possible and self.recipe.algorithm == "eller":
            return self.grid.count > _BANDS or not whole  # It is no slower that way.
        if possible or whole:
            return possible and (resuming or not whole)
        banded = ", ".join(name for name, kind in formats.FORMATS.items() if kind.banded)
        raise TooLargeError(
            f"this {self.grid.size} {self.recipe.algorithm} maze needs about "
            f"{memory.describe(needed)} of memory, more than can be used; "
            f"choose a smaller size, or {' or '.join(ALGORITHMS)} "
            f"for a plain square maze with no ends, as {banded}"
        )

    def _can_be_parted(self) -> bool:
        recipe = self.recipe
        extras = (
            recipe.masked,
            recipe.braid,
            recipe.rooms,
            recipe.difficulty,
            self.ends,
            self.style.heatmap,
        )
        return (
            recipe.algorithm in ALGORITHMS
            and recipe.grid == "square"
            and recipe.width is not None
            and not any(extras)
            and all(formats.FORMATS[name].banded for name in self.formats)
        )

    def _memory_needed(self) -> int:
        grid = self.grid
        cells = grid.width * grid.height * (4 if grid.round else 1)
        needed = memory_needed(self.recipe, grid) + cells * (
            _ENDS * self.ends + _SOLUTION * self.solution
        )
        return needed + max((self._writing(name, cells) for name in self.formats), default=0)

    def _writing(self, name: str, cells: int) -> int:
        """The memory that a format takes. Refuses one whose own limit the maze is past."""
        kind, grid = formats.FORMATS[name], self.grid
        tiled = grid.name == "square" and grid.mask is None and not self.style.heatmap
        needed = 0
        if kind.drawn or (name == "png" and not tiled):
            drawing.check_drawable(cells if grid.mask is None else grid.count)
            needed += cells * _LINES
        if name == "png" and (self.ends or not tiled):
            span = 2 if grid.round else 1
            cell = self.style.sizes(span * max(grid.width, grid.height), fine=True)[0]
            drawing.check_pixels(span * grid.width * cell, span * grid.height * cell)
            needed += cells * cell * cell * _PAINT + cells * _ROUTE * self.solution + _SMOOTHING
        elif kind.banded or name == "json":
            needed += min(cells * 16, _BANDS)
        return needed or cells * _EXPORT

    def check_disk(self, paths: Sequence[files.FilePath], work_path: Path) -> None:
        """Refuse at once if the work file and the outputs will not fit on their disks."""
        rows, columns = 2 * self.grid.height + 1, 2 * self.grid.width + 1
        sizes: dict[files.FilePath, int] = {}
        for path in paths:
            files.remove_drafts(path)
            writer = formats.FORMATS[formats.format_of(path)].writer()
            sizes[path] = writer.file_size(rows, columns, self.style)
        if self.recipe.algorithm == "backtracker":
            files.check_writable(work_path)
            there = work_path.stat().st_size if work_path.exists() else 0
            sizes[work_path] = max(self.grid.count * 3 // 4 - there, 0)
        files.require_disk(sizes)
