"""From tiles and marks to a maze: the last step of every reader."""

from mizmaze.maze import Maze
from mizmaze.maze.tiles import from_tiles, from_walls, rooms_of, tile_maze
from mizmaze.readers.ends import Marks, with_found_ends
from mizmaze.readers.outline import find_shape
from mizmaze.runtime.arrays import Bools


def from_blocks(solid: Bools, marks: Marks, several: bool = True) -> Maze:
    """Return the maze of tiles that are each a wall or a passage. The marks are in tiles too."""
    height, width = solid.shape
    between_cells = any(
        0 < x < width - 1 and 0 < y < height - 1 and not x & y & 1
        for x, y in (*marks.starts, *marks.finishes)
    )
    if between_cells:
        # Such a mark has no cell to stand for, so the tiles stay tiles.
        return with_found_ends(tile_maze(solid), marks, several)
    maze = from_tiles(solid)
    if maze.unit == "cell":
        return with_found_ends(maze, in_cells(marks, solid), several)
    if is_outline(solid) and len((shaped := from_lines(solid, marks, several)).exits) <= 2:
        return shaped
    return with_found_ends(maze, marks, several)


def is_outline(solid: Bools) -> bool:
    """Whether tiles would lie on the lattice but for the page that shows round their outline."""
    if any(side < 5 or side % 2 == 0 for side in solid.shape) or solid[1::2, 1::2].any():
        return False
    return not (touched_posts(solid) & ~solid[::2, ::2]).any()


def from_lines(solid: Bools, marks: Marks, several: bool = True) -> Maze:
    """Return the maze of tiles on the lattice, where the page may show round a shaped outline."""
    horizontal, vertical = solid[::2, 1::2], solid[1::2, ::2]
    bare = ~(solid[::2, ::2] | touched_posts(solid))
    filled = solid[1::2, 1::2]
    present, marks = ~filled, in_cells(marks, solid)
    if not filled.any():
        present, marks = find_shape((horizontal, vertical), bare, marks)
    inner = present[:-1, :-1] & present[:-1, 1:] & present[1:, :-1] & present[1:, 1:]
    maze = from_walls(horizontal, vertical, present, rooms_of(bare[1:-1, 1:-1] & inner))
    return with_found_ends(maze, marks, several)


def touched_posts(solid: Bools) -> Bools:
    """Whether a wall meets each post."""
    horizontal, vertical = solid[::2, 1::2], solid[1::2, ::2]
    touched = solid[::2, ::2] & False
    touched[:, :-1] |= horizontal
    touched[:, 1:] |= horizontal
    touched[:-1] |= vertical
    touched[1:] |= vertical
    return touched


def in_cells(marks: Marks, solid: Bools) -> Marks:
    """Return marks in tiles as marks in cells. One in the border belongs to the cell beside it."""

    def cell(tile: int, tiles: int) -> int:
        return (tile - (tile == tiles - 1)) // 2

    height, width = solid.shape
    return Marks(*([(cell(x, width), cell(y, height)) for x, y in each] for each in marks))
