"""Decide, before any work, whether a maze is made whole in memory or a part at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from mizmaze import files, formats, memory
from mizmaze.drawing import Style
from mizmaze.errors import InputError
from mizmaze.grids import GRIDS, Grid
from mizmaze.kernels.cells import MAX_CELLS
from mizmaze.make import check_fits, lay_out, memory_needed, slots
from mizmaze.recipe import Recipe

ALGORITHMS = ("backtracker", "eller")  # Those that can work a part at a time.

_STREAMED = 1 << 24  # Cells past which Eller's goes in parts anyway, being no slower so.
_ENDS, _SOLUTION = 7, 8  # Bytes for each cell, as measured.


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
        grid, possible = self.grid, self._can_be_parted()
        making = memory_needed(self.recipe, grid)
        making += grid.width * grid.height * (_ENDS * self.ends + _SOLUTION * self.solution)
        indexed = slots(grid) <= MAX_CELLS
        what = f"this {grid.size} {self.recipe.algorithm} maze"
        if not possible:
            banded = ", ".join(name for name, kind in formats.FORMATS.items() if kind.banded)
            fix = (
                f"allow more or choose a smaller size; only a plain square maze with no ends, by "
                f"{' or '.join(ALGORITHMS)}, as {banded}, can be larger than memory"
            )
            memory.require(making, what, fix)
            check_fits(self.recipe, grid)
        costs = (formats.FORMATS[name].memory for name in self.formats)
        needed = making + max(cost(grid, self.style, self.ends, self.solution) for cost in costs)
        if not possible:
            memory.require(
                needed, f"drawing {what}", "allow more, or use a smaller size or cell size"
            )
            return False
        if self.recipe.algorithm == "eller" and grid.count > _STREAMED:
            return True
        return resuming or not (indexed and memory.fits(needed))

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
            if work_path.resolve() in [Path(path).resolve() for path in paths]:
                raise InputError(
                    f"{work_path} is an output, so it cannot be the work file too; name another"
                )
            there = work_path.stat().st_size if work_path.exists() else 0
            sizes[work_path] = max(self.grid.count * 3 // 4 - there, 0)
        files.require_disk(sizes)
