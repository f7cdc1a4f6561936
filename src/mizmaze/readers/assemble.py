"""From tiles and marks to a maze: the last step of every reader."""

from mizmaze.kernels.cells import Bools
from mizmaze.maze import Maze
from mizmaze.readers.ends import Marks, with_found_ends
from mizmaze.readers.outline import find_shape
from mizmaze.tiles import from_tiles, from_walls, on_lattice, rooms_of, tile_maze


def from_blocks(solid: Bools, marks: Marks) -> Maze:
    """The maze of tiles that are each a wall or a passage. The marks are in tiles too."""
    height, width = solid.shape
    between_cells = any(
        0 < x < width - 1 and 0 < y < height - 1 and not x & y & 1
        for x, y in (*marks.starts, *marks.finishes)
    )
    # A mark that lies between two cells has no cell to stand for, so the tiles stay tiles.
    maze = tile_maze(solid) if between_cells and on_lattice(solid) else from_tiles(solid)
    return with_found_ends(maze, in_cells(marks, solid) if maze.unit == "cell" else marks)


def from_lines(solid: Bools, marks: Marks, several: bool = True) -> Maze:
    """The maze of tiles on the lattice, where the page may show round a shaped outline."""
    level, upright = solid[::2, 1::2], solid[1::2, ::2]
    bare = ~(solid[::2, ::2] | touched_posts(solid))
    filled = solid[1::2, 1::2]
    present, marks = ~filled, in_cells(marks, solid)
    if not filled.any():
        present, marks = find_shape(level, upright, bare, marks)
    inner = present[:-1, :-1] & present[:-1, 1:] & present[1:, :-1] & present[1:, 1:]
    maze = from_walls(level, upright, present, rooms_of(bare[1:-1, 1:-1] & inner))
    return with_found_ends(maze, marks, several)


def touched_posts(solid: Bools) -> Bools:
    """Whether a wall meets each post."""
    level, upright = solid[::2, 1::2], solid[1::2, ::2]
    touched = solid[::2, ::2] & False
    touched[:, :-1] |= level
    touched[:, 1:] |= level
    touched[:-1] |= upright
    touched[1:] |= upright
    return touched


def in_cells(marks: Marks, solid: Bools) -> Marks:
    """Marks in tiles as marks in cells. One in the border belongs to the cell beside it."""

    def cell(tile: int, tiles: int) -> int:
        return (tile - (tile == tiles - 1)) // 2

    height, width = solid.shape
    return Marks(*([(cell(x, width), cell(y, height)) for x, y in each] for each in marks))
