"""Tests of whether a picture's walls look like a maze's.

What sets a maze apart from a table, a chart or a floor plan is that its passages double back: many
of its walls have the same region on both sides.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mizmaze.errors import ReadError
from mizmaze.readers.pictures.decode import Pixels, sample_rows
from mizmaze.readers.pictures.masks import label
from mizmaze.runtime.arrays import Bools, Ints

_DOUBLING_BACK = 0.2  # The least share of a maze's walls. In a perfect maze it is all of them.
_WINDOW = 400  # Tiles.


class Runs(NamedTuple):
    """Stretches of a mask along some rows: each one's row, first column, and the column after."""

    rows: Ints
    begins: Ints
    ends: Ints

    @property
    def lengths(self) -> Ints:
        """The runs' lengths in pixels."""
        return np.asarray(self.ends - self.begins)


def no_maze(why: str) -> ReadError:
    """Return the error for a picture of something else."""
    return ReadError(f"no maze can be seen in the picture ({why}); give a sharp picture of a maze")


def several_mazes() -> ReadError:
    """Return the error for a page of mazes."""
    return ReadError(
        "it holds more than one maze; crop it to one maze, or if they are floors, solve its .json"
    )


def inner_runs(mask: Bools) -> Runs:
    """Return the runs along a sample of the rows, without those that reach the edge."""
    sample = sample_rows(len(mask))
    rows, columns = np.nonzero(np.diff(mask[sample], axis=1))
    rows, columns = sample[rows], columns + 1
    inner = (rows[:-1] == rows[1:]) & mask[rows[:-1], columns[:-1]]
    return Runs(rows[:-1][inner], columns[:-1][inner], columns[1:][inner])


def both_ways(mask: Bools) -> Iterator[Runs]:
    """Return the inner runs along rows, and then along columns."""
    return map(inner_runs, (mask, mask.T))


def thickness(walls: Bools) -> float:
    """Return the usual distance through a wall."""
    lengths = np.concatenate([runs.lengths for runs in both_ways(walls)])
    if not len(lengths):
        return 1
    # By pixels, so that specks count for little. Half of the pixels lie in runs along a wall.
    return float(np.quantile(lengths, 0.3, weights=lengths, method="inverted_cdf"))


def doubling_back(walls: Bools, regions: Ints) -> tuple[float, float]:
    """The walls with one region on both sides: their share of those between regions, and length."""
    same = between = 0.0
    for (rows, begins, ends), labels in zip(both_ways(walls), (regions, regions.T), strict=True):
        before, after = labels[rows, begins - 1], labels[rows, ends]
        weight = len(labels) / len(sample_rows(len(labels)))
        same += weight * np.count_nonzero((before == after) & (before > 0))
        between += weight * np.count_nonzero((before > 0) & (after > 0))
    return float(same / max(between, 1)), float(same)


def is_dots(entries: Ints, is_ink: Bools) -> bool:
    """Whether most ink lies in single pixels or tiles. `is_ink` says which entries are ink."""
    if min(entries.shape) < 3:
        return False
    rows = sample_rows(len(entries) - 2)
    above, own, below = (is_ink[entries[rows + down]] for down in range(3))
    beside = above[:, 1:-1] | below[:, 1:-1] | own[:, :-2] | own[:, 2:]
    return bool(own[:, 1:-1].sum() > max(4 * np.count_nonzero(own[:, 1:-1] & beside), 20))


def is_square_on(pixels: Pixels) -> bool:
    """Whether long edges run straight down the picture and across it, as a lattice's do."""
    colors = pixels.palette.astype(np.int16)
    for entries in pixels.entries, pixels.entries.T:
        rows = colors[entries[sample_rows(len(entries), 100)]]
        edges = np.abs(rows[:, 2:] - rows[:, :-2]).max(axis=2) > 20
        if edges.mean(axis=0).max(initial=0) < 0.2:
            return False
    return True


def is_maze(solid: Bools) -> bool:
    """Whether tiles make a maze. The middle of a large one is enough to show it."""
    top, left = (max(side - _WINDOW, 0) // 2 for side in solid.shape)
    if (top or left) and is_maze(solid[top : top + _WINDOW, left : left + _WINDOW]):
        return True
    if is_dots(solid.view(np.uint8), np.array([False, True])):
        return False
    if min(solid.shape) >= 15 and _walls_across(solid) < 1.2:
        return False  # A blob or two, drawn in small tiles.
    if solid.size < 400:  # Among so few walls, a lone post would count for much.
        around = np.pad(solid, 1)
        beside = around[:-2, 1:-1] | around[2:, 1:-1] | around[1:-1, :-2] | around[1:-1, 2:]
        solid = solid & beside
    return doubling_back(solid, label(~solid))[0] >= _DOUBLING_BACK


def border_share(solid: Bools) -> float:
    """Return the share of the outermost tiles that are walls."""
    return float(np.r_[solid[0], solid[-1], solid[:, 0], solid[:, -1]].mean())


def _walls_across(solid: Bools) -> float:
    """Return how many walls a row or a column meets on average, besides the border."""
    lines = sum(len(sample_rows(side)) for side in solid.shape)
    return sum(len(runs.rows) for runs in both_ways(solid)) / lines


def stand_apart(solid: Bools) -> bool:
    """Whether tiles hold two mazes, with a clear strip between that is no passage of either."""
    for tiles in solid, solid.T:
        _, begins, ends = inner_runs(np.atleast_2d(~tiles.any(axis=0)))
        for begin, end in zip(begins[:9].tolist(), ends[:9].tolist(), strict=True):
            halves = tiles[:, :begin], tiles[:, end:]
            # A strip one tile wide that opens into both is a corridor from gap to gap.
            corridor = end - begin == 1 and not (tiles[:, begin - 1].all() or tiles[:, end].all())
            if not corridor and all(5 * h.size > tiles.size and is_maze(h) for h in halves):
                return True
    return False
