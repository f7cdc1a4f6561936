"""A grid of tiles as a maze, with the ends that it marks, states or leaves open in its border."""

import dataclasses

from mizmaze.errors import NoPathError
from mizmaze.grids import Position
from mizmaze.maze import Maze
from mizmaze.readers.assemble import from_blocks
from mizmaze.readers.ends import Marks, StatedEnds
from mizmaze.readers.reading import Reading
from mizmaze.readers.text.page import border
from mizmaze.runtime.arrays import Bools


def read_grid(solid: Bools, marks: Marks, stated: StatedEnds | None) -> Reading:
    """Return the maze of these tiles. Marks count before ends that are stated as numbers."""
    if stated and not (marks.starts and marks.finishes):
        return _with_stated_ends(solid, stated)
    maze = from_blocks(solid, marks)
    if maze.unit == "tile" and border(solid).mean() < 2 / 3:
        # Where there is hardly a border, open ground at the edge is no door.
        maze = dataclasses.replace(
            maze,
            start=maze.start if marks.starts else None,
            finishes=maze.finishes if marks.finishes else (),
        )
    return Reading(maze)


def _with_stated_ends(solid: Bools, stated: StatedEnds) -> Reading:
    height, width = solid.shape

    def is_open(tile: Position) -> bool:
        return 0 <= tile[0] < width and 0 <= tile[1] < height and not solid[tile[::-1]]

    meanings = stated.meanings(is_open)
    if len(meanings) != 1:
        return Reading(from_blocks(solid, Marks()).without_ends(), doubt=stated.doubt(meanings))
    start, finish = meanings[0]
    maze = from_blocks(solid, Marks([start], [finish]))
    # In the commonest such format, a gap leads round to the one opposite.
    facing = (~solid[0] & ~solid[-1]).any() or (~solid[:, 0] & ~solid[:, -1]).any()
    if facing and border(solid).mean() > 0.5 and not _is_solvable(maze):
        doubt = "the file's ends are not joined, unless its edges wrap round, which is not read"
        return Reading(maze.without_ends(), doubt=doubt)
    return Reading(maze)


def _is_solvable(maze: Maze) -> bool:
    try:
        maze.solve()
    except NoPathError:
        return False
    return True
