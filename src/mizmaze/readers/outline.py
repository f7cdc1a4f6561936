"""Tell a shaped maze's cells from the page around it, where only its walls are drawn.

The page has no walls. So open space at the edge is page, and so is a part with no wall inside it
that the maze does not reach: a notch in the outline, or a hole such as the middle of an O.
"""

import math
from collections.abc import Sequence

import numpy as np

from mizmaze.grids import Position, SquareGrid
from mizmaze.grids.search import breadth_first, label_regions
from mizmaze.maze.tiles import from_walls
from mizmaze.readers.ends import Marks
from mizmaze.runtime.arrays import Bools, Ints

Walls = tuple[Bools, Bools]  # The horizontal ones and the vertical ones.


def find_shape(walls: Walls, bare: Bools, marks: Marks) -> tuple[Bools, Marks]:
    """Return which cells belong to the maze, and the marks without any arrow that lies in a notch.

    `bare` are the posts at which nothing is drawn.
    """
    everything = np.ones(np.subtract(bare.shape, 1), bool)
    before = _exits(walls, everything, marks)
    if before in (0, 2) and not bare.any() and min(everything.shape) > 100:
        return everything, marks  # Spares a large, plain maze the search.
    present = ~_round_posts(_reached_from_edge(bare))
    # An outline closes most of the gaps that the whole rectangle would have.
    shaped = bool(present.any() and not present.all()) and _exits(
        walls, _without_notches(walls, present, marks), marks
    ) <= max(min((before + 1) // 2, 2), before // 5)
    if not shaped:
        present = everything
    else:
        marks = Marks(*(_without_arrow(walls, present, each) for each in marks))
    trimmed = _without_notches(walls, present, marks, cut=shaped)
    after = _exits(walls, trimmed, marks)
    if shaped or (after in (0, 2) and after < before):
        present, shaped = trimmed, True
    labels, blank = _blank_parts(walls, present, marks)
    blank[labels[_open_to_page(walls, present) > 0]] = False
    if not shaped:  # In a plain rectangle, a sealed cell or corridor is a fault worth reporting.
        blank &= np.isin(np.arange(len(blank)), labels[_round_posts(bare)])
    return present & ~blank[labels], marks


def label_parts(mask: Bools) -> Ints:
    """Number the joined parts of a mask from 1."""
    grid = SquareGrid(mask.shape[1], mask.shape[0], mask)
    return grid.rows(label_regions(grid.unwalled(), grid.links)[0])


def _reached_from_edge(bare: Bools) -> Bools:
    if not (bare[[0, -1]].any() or bare[:, [0, -1]].any()):
        return np.zeros_like(bare)
    labels = label_parts(bare)
    return bare & np.isin(labels, np.r_[labels[[0, -1]].ravel(), labels[:, [0, -1]].ravel()])


def _round_posts(posts: Bools) -> Bools:
    """Return the cells that touch any of these posts."""
    return posts[:-1, :-1] | posts[:-1, 1:] | posts[1:, :-1] | posts[1:, 1:]


def _open_to_page(walls: Walls, present: Bools) -> Ints:
    """Return how many of each present cell's sides open onto the page."""
    horizontal, vertical = walls
    page = np.pad(~present, 1, constant_values=True)
    sides = (
        page[:-2, 1:-1] & ~horizontal[:-1],
        page[2:, 1:-1] & ~horizontal[1:],
        page[1:-1, :-2] & ~vertical[:, :-1],
        page[1:-1, 2:] & ~vertical[:, 1:],
    )
    return np.asarray(np.sum(sides, axis=0, dtype=np.uint8) * present)


def _marked(present: Bools, marks: Marks) -> Bools:
    marked = np.zeros_like(present)
    for x, y in (*marks.starts, *marks.finishes):
        if 0 <= y < present.shape[0] and 0 <= x < present.shape[1]:
            marked[y, x] = True
    return marked & present


def _exits(walls: Walls, present: Bools, marks: Marks) -> int:
    """Return how many gaps the outline has that no mark explains."""
    return int(_open_to_page(walls, present)[~_marked(present, marks)].sum())


def _blank_parts(walls: Walls, present: Bools, marks: Marks) -> tuple[Ints, Bools]:
    """Number the joined parts, and say which have no wall or mark inside and are not the maze."""
    horizontal, vertical = walls
    grid = SquareGrid(present.shape[1], present.shape[0], present)
    cells = from_walls(*walls, present).passages
    flat, count = label_regions(cells, grid.links)
    labels = grid.rows(flat)
    blank = np.ones(count + 1, bool)
    blank[labels[1:][horizontal[1:-1] & (labels[1:] == labels[:-1])]] = False
    blank[labels[:, 1:][vertical[:, 1:-1] & (labels[:, 1:] == labels[:, :-1])]] = False
    blank[labels[_marked(present, marks)]] = False
    blank[0] = False
    if count and blank[1:].all():
        blank[np.bincount(labels[present]).argmax()] = False
    return labels, blank


def _without_notches(walls: Walls, present: Bools, marks: Marks, cut: bool = True) -> Bools:
    """Leave out blank parts that open onto the page. With `cut`, a marked cell ends such a part."""
    ends = _marked(present, marks) & cut
    rest = present & ~ends
    labels, blank = _blank_parts(walls, rest, Marks() if cut else marks)
    outer = np.zeros_like(blank)
    outer[labels[(_open_to_page(walls, present) > 0) & rest]] = True
    return present & ~(blank & outer)[labels]


def _without_arrow(walls: Walls, present: Bools, marks: Sequence[Position]) -> list[Position]:
    """Drop the one of two like marks that is an arrow outside the door."""
    inside = [(x, y) for y, x in np.argwhere(_marked(present, Marks(marks))).tolist()]
    if len(inside) != 2 or math.dist(*inside) != 1:
        return list(marks)
    maze = from_walls(*walls, present)
    doors = sorted({cell for cell, _ in maze.exits})
    if not doors:
        return list(marks)
    distance = breadth_first(maze.passages, maze.grid.links, doors).distances()
    return [max(inside, key=lambda mark: distance[maze.cell_at(mark)])]
