"""Decide, before any work, whether a maze is made whole in memory or a part at a time."""

import contextlib
import itertools
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from mizmaze import formats
from mizmaze.drawing import Style
from mizmaze.errors import MazeError
from mizmaze.formats.limits import Subject, memory_advice
from mizmaze.grids import GRIDS, Grid, estimates
from mizmaze.grids.cells import MAX_CELLS
from mizmaze.make import check_fits, lay_out, making_bytes
from mizmaze.recipe import Recipe
from mizmaze.runtime import files, memory

ALGORITHMS = ("backtracker", "eller")  # Those that can work a part at a time.

_PLAIN = {"width", "height", "algorithm", "seed", "grid", "join", "down"}  # All that they heed.
_LONGEST_NAME = 242  # Bytes, which leaves room for the name of SQLite's journal.
_STREAMED = 1 << 24  # Cells past which Eller's goes in parts anyway, being no slower so.


@dataclass(frozen=True)
class Workload:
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
        if recipe.masked or recipe.kind.transforms or not recipe.size:
            return lay_out(recipe)
        return GRIDS[recipe.grid](*recipe.size)

    def in_parts(self, resuming: bool = False) -> bool:
        """Whether to go a part at a time. Refuses what fits neither way."""
        grid, possible = self.grid, self._can_be_parted()
        if not possible:
            self.check_fits()
            return False
        if self.recipe.algorithm == "eller" and grid.count > _STREAMED:
            return True
        indexed = grid.slots <= MAX_CELLS
        return resuming or not (indexed and memory.fits(max(self._making(), self._writing())))

    def _making(self) -> int:
        """Bound the memory until the maze is ready to write."""
        grid = self.grid
        steps = estimates.usual_steps(grid) * self.solution
        marking = max(estimates.for_ends(grid) * self.ends, estimates.for_route(steps))
        return max(making_bytes(self.recipe, grid), grid.slots + marking)

    def _writing(self) -> int:
        """Bound the memory to write it. Refuses a format that is past its own limits."""
        subject = Subject(self.grid, self.ends, estimates.usual_steps(self.grid) * self.solution)
        writers = (formats.FORMATS[name].memory(subject, self.style) for name in self.formats)
        return estimates.for_cells(self.grid, 1) + max(writers)

    def check_fits(self) -> None:
        """Refuse it if it cannot all be done in memory."""
        what = f"this {self.grid.size} {self.recipe.algorithm} maze"
        banded = ", ".join(formats.BANDED)
        fix = (
            f"allow more or choose a smaller size; only a plain square maze with no ends, by "
            f"{' or '.join(ALGORITHMS)}, as {banded}, can be larger than memory"
        )
        memory.require(self._making(), what, fix)
        check_fits(self.recipe, self.grid)
        memory.require(self._writing(), f"drawing {what}", memory_advice(self.style))

    def _can_be_parted(self) -> bool:
        recipe = self.recipe
        extras = recipe.record().keys() - _PLAIN, self.ends, self.style.needs_scene
        return (
            recipe.algorithm in ALGORITHMS
            and recipe.kind.tiled
            and recipe.size is not None
            and not any(extras)
            and all(formats.FORMATS[name].banded for name in self.formats)
        )

    def check_disk(self, paths: Sequence[files.FilePath], work_path: Path) -> None:
        """Refuse at once if the work file and the outputs will not fit on their disks."""
        rows, columns = 2 * self.grid.height + 1, 2 * self.grid.width + 1
        sizes: dict[files.FilePath, int] = {}
        if "png" in self.formats:  # It may be for standard output.
            formats.FORMATS["png"].writer().file_size(rows, columns, self.style)
        for path in paths:
            files.remove_drafts(path)
            writer = formats.FORMATS[formats.format_of(path)].writer()
            sizes[path] = writer.file_size(rows, columns, self.style)
        if self.recipe.algorithm == "backtracker":
            files.check_writable(work_path)
            files.check_apart([*paths, work_path])
            there = work_path.stat().st_size if work_path.exists() else 0
            sizes[work_path] = max(self.grid.count * 3 // 4 - there, 0)
        files.require_disk(sizes)


def work_path_for(recipe: Recipe, output: files.FilePath | None = None) -> Path:
    """The usual work file: beside the output or, with none, one here that is this job's or new."""
    if output is not None:
        name = os.fsencode(Path(output).name)[:_LONGEST_NAME].decode(errors="ignore")
        return Path(output).with_name(f"{name}.work")
    for path in sorted(Path().glob("mizmaze*.work")):
        from mizmaze.large import workfile

        if re.fullmatch(r"mizmaze(-\d+)?", path.stem) and path.stat().st_size:
            with contextlib.suppress(MazeError), workfile.opened(path) as work:
                if (state := work.state()) and is_same_job(state["recipe"], recipe):
                    return path
    paths = (Path(f"mizmaze{-number or ''}.work") for number in itertools.count())
    return next(path for path in paths if not path.exists())


def is_same_job(begun: dict[str, Any], recipe: Recipe) -> bool:
    """Whether a work file's recipe is this one. If no seed was given, any will do."""
    return begun == recipe.record() | ({} if "seed" in recipe.given else {"seed": begun["seed"]})
