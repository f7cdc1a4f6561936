"""Fill walls that are drawn as two lines, and tell a weave by its bridges.

Across such a drawing the gaps between lines alternate: a wall's narrow inside, then a passage.
"""

import numpy as np

from mizmaze.errors import ReadError
from mizmaze.readers.pictures.evidence import both_ways, inner_runs, thickness
from mizmaze.readers.pictures.masks import opened
from mizmaze.runtime.arrays import Bools


def filled_walls(ink: Bools, widest: float = np.inf) -> Bools | None:
    """Return the walls made solid, if hollow and at most `widest` inside. A weave is refused."""
    runs = list(both_ways(~ink))
    gaps = np.concatenate([each.lengths for each in runs])
    if len(gaps) < 100:
        return None
    inside = int(np.quantile(gaps, 0.15))
    narrow = np.abs(gaps - inside) <= 1 + inside // 5
    rows = np.concatenate([each.rows for each in runs])
    in_pairs = narrow[:-1] & narrow[1:] & (rows[:-1] == rows[1:])
    if not 0.2 < narrow.mean() < 0.7 or in_pairs.sum() > 0.1 * narrow.sum():
        return None
    passage = int(np.quantile(gaps[~narrow], 0.15))
    if not 1.3 * inside + 2 <= passage < min(ink.shape) / 4 or inside > widest:
        return None
    walls = ~opened(np.pad(~ink, passage, constant_values=True), (inside + passage) // 2)
    walls = walls[passage:-passage, passage:-passage]
    if _has_bridges(walls, thickness(ink) + min(inside / 2, 1)):
        if len(gaps) < 4 * sum(len(np.unique(each.rows)) for each in runs):
            return None  # Too few lines to be sure that it is a maze at all.
        raise ReadError(
            "it is a weave maze, whose passages cross over and under, and mizmaze cannot read "
            "those; solve its .json, or give a maze without bridges"
        )
    return walls


def _has_bridges(walls: Bools, line: float) -> bool:
    """Whether single lines part passages. Only the outline may be single, and a bridge's sides."""
    single = double = 0
    for each in walls, walls.T:
        runs = inner_runs(np.pad(each, ((0, 0), (1, 1))))
        same_row = runs.rows[1:] == runs.rows[:-1]
        lengths = runs.lengths[1:-1][same_row[1:] & same_row[:-1]]
        single += int((lengths <= line).sum())
        double += len(lengths)
    return bool(0.015 * double < single < 0.36 * double)
