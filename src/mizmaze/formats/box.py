"""A maze for the terminal: box drawing for a square grid, and Braille dots for the others."""

import re
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np

from mizmaze.drawing import Style
from mizmaze.drawing.locks import lock_places
from mizmaze.drawing.marks import center_of
from mizmaze.drawing.scene import check_drawable, frame
from mizmaze.drawing.tags import tags_of
from mizmaze.errors import InputError
from mizmaze.formats.numbers import Words
from mizmaze.formats.tilemap import sheets_of
from mizmaze.formats.txt import marked_lines
from mizmaze.grids import Grid, Position
from mizmaze.grids.cells import EAST, NORTH, SOUTH, WEST
from mizmaze.maze import Maze
from mizmaze.runtime.arrays import Bools, Floats, Ints

# By the walls that meet: north 1, east 2, south 4, west 8.
_POSTS = np.array(list(" ╵╶└╷│┌├╴┘─┴┐┤┬┼"))
_COLORS = {"S": "1;32", "F": "1;31", "•": "1;34"}
_DOTS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])
_DOTS_TO_A_CELL, _FEWEST_DOTS = 10, 6  # With fewer, a passage cannot be followed.
_TOWARDS = {NORTH: (0, -1), EAST: (2, 0), SOUTH: (0, 1), WEST: (-2, 0)}  # A cell's walls.


def write(maze: Maze, file: BinaryIO, style: Style) -> None:
    """Write the maze with no color."""
    file.write(as_text(maze).encode())


def as_text(maze: Maze, columns: int = 10**9) -> str:
    """The maze as lines of text. Braille is drawn smaller, if that fits it in so many columns."""
    check_drawable(maze.grid.count)
    return "".join(line.rstrip() + "\n" for line in _lines(maze, columns))


def colored(text: str) -> str:
    """Return that text, with ANSI colors on its marks."""
    return re.sub("[SF•]", lambda mark: f"\x1b[{_COLORS[mark[0]]}m{mark[0]}\x1b[0m", text)


def _lines(maze: Maze, columns: int) -> list[str]:
    if not maze.grid.flat.tiled:
        return _dots(maze, columns)
    if maze.grid.kind.adds:
        return _marked_boxes(maze)
    if maze.unit == "tile":
        rows = _tiles(maze).tolist()
        return ["".join("██" if char == "#" else f"{char} " for char in row) for row in rows]
    (left, top), chars = maze.origin, _boxes(maze)
    for (x, y), text in maze.labels:
        _write(chars, 4 * (x - left) + 2, 2 * (y - top) + 1, text)
    for (x, y), text in _level_signs(maze):
        _write(chars, int(4 * x + 2), int(2 * y + 1), text)
    return _rows(chars)


def _ends(maze: Maze) -> list[tuple[Position, str]]:
    return [(end, "F") for end in maze.finishes] + ([(maze.start, "S")] if maze.start else [])


def _level_signs(maze: Maze) -> Iterator[tuple[Floats, str]]:
    """Yield the text of filled cells, keys and locks. A lock's position lies between two."""
    yield from ((position, "░░░") for position in maze.route(maze.filled_cells()).points)
    for number, (key, *passage) in enumerate(maze.locks, 1):
        yield from ((np.array(key), f"k{number}"), (np.mean(passage, axis=0), f"[{number}]"))


def fitting(grid: Grid | type[Grid], columns: int, lines: int) -> tuple[int, int]:
    """Return the size of the largest maze that shows in that many columns and lines."""
    if grid.tiled:
        return max((columns - 2) // 4, 2), max((lines - 1) // 2, 2)
    across, down = 2 * columns / _DOTS_TO_A_CELL - 1, 4 * lines / _DOTS_TO_A_CELL - 1
    width, height = grid.layout_class.size_within(across, down)
    return max(int(width), 2), max(int(height), 2)


def _tiles(maze: Maze) -> Words:
    codes = np.concatenate(list(marked_lines(maze)))[:, :-1]
    return np.where(codes == ord("."), ord("•"), codes.astype(np.uint32)).view("U1")


def _boxes(maze: Maze) -> Words:
    """Return characters, in which the middle of the cell `x, y` is at `[2 * y + 1, 4 * x + 2]`."""
    solid = (chars := _tiles(maze)) == "#"
    # A wall shows only beside a cell, so that a masked maze has an outline and no filling.
    walls = np.pad(solid & _beside(~solid[1::2, 1::2]), 1)
    for cell, side in maze.doors + maze.exits:
        x, y = maze.grid.positions(cell)
        walls[2 * y + 2 + (-1, 0, 1, 0)[side], 2 * x + 2 + (0, 1, 0, -1)[side]] = False
    meeting = (
        walls[:-2:2, 1::2] + 2 * walls[1::2, 2::2] + 4 * walls[2::2, 1::2] + 8 * walls[1::2, :-2:2]
    )
    chars[solid] = " "
    chars[::2, ::2] = _POSTS[meeting]
    chars[::2, 1::2][walls[1::2, 2:-1:2]] = "─"
    chars[1::2, ::2][walls[2:-1:2, 1::2]] = "│"
    wide = chars.repeat(np.resize([1, 3], chars.shape[1]), axis=1)
    wide[:, 1::2][wide[:, 1::2] != "─"] = " "
    return wide


def _marked_boxes(maze: Maze) -> list[str]:
    """Draw each sheet under the last, with double rails on bridges and tags at portals."""
    grid, boxes = maze.grid, list(map(_boxes, sheets_of(maze)))
    sheets = np.pad(boxes, ((0, 0), (2, 1), (3, 3)), constant_values=" ")

    def write(cell: int, text: str, side: int = -1, reach: int = 1) -> None:
        x, y, *floor = map(int, grid.positions(cell))
        across, down = _TOWARDS.get(side, (0, 0))
        _write(sheets[sum(floor)], 4 * x + 5 + across * reach, 2 * y + 3 + down * reach, text)

    for cell, under in np.transpose(grid.crossings(maze.passages)).tolist():
        for side in under, under ^ 2:
            write(cell, "═══" if under == SOUTH else "║", side)
    for cell in maze.cells_on(maze.solution).tolist() if maze.solution else ():
        write(cell, "•")
    for cell, side, text, rise in tags_of(maze):
        write(cell, text + ("", "▲", "▼")[rise], side, reach=2)
    for position, text in *maze.labels, *_ends(maze):
        write(maze.cell_at(position), text)
    for (x, y, *on), text in _level_signs(maze):
        _write(sheets[int(sum(on))], int(4 * x + 5), int(2 * y + 3), text)
    for floor, sheet in enumerate(sheets if grid.sheet_count > 1 else ()):
        sheet[0 if "portals" in grid.kind.adds else 1, :8] = list(f"Floor {floor + 1:<2}")
    sheets = sheets if grid.kind.adds >= {"portals", "sheets"} else sheets[:, 1:]
    return "\n".join(_rows(np.concatenate(sheets))).rstrip().split("\n")


def _write(chars: Words, x: int, y: int, text: str) -> None:
    """Center some text at a column of a row."""
    if len(text) > 3:
        raise InputError(f"a terminal's cells have no room for {text!r}; write a picture")
    chars[y, x - len(text) // 2 :][: len(text)] = list(text)


def _rows(chars: Words) -> list[str]:
    return ["".join(row) for row in chars.tolist()]


def _beside(cells: Bools) -> Bools:
    """Return the tiles that lie between a present cell and its neighbor."""
    tiles = np.zeros((2 * cells.shape[0] + 1, 2 * cells.shape[1] + 1), bool)
    for touching in tiles[:-1:2, 1::2], tiles[2::2, 1::2], tiles[1::2, :-1:2], tiles[1::2, 2::2]:
        touching |= cells
    return tiles


def _dots(maze: Maze, columns: int) -> list[str]:
    from mizmaze.formats.raster import paint

    tags, grid = tags_of(maze), maze.grid
    bare = Maze(grid.flat, maze.passages, exits=maze.exits, doors=maze.doors, sparse=maze.sparse)
    across = np.ptp(grid.layout.bounds(), axis=0)[0]
    dots = int(np.clip((2 * columns - 2) / across, _FEWEST_DOTS, _DOTS_TO_A_CELL))
    style = Style(dots, wall_width=1, margin=dots * bool(tags))
    ink = np.asarray(paint(bare, style).convert("L")) < 170
    ink = np.pad(ink, ((0, -ink.shape[0] % 4), (0, -ink.shape[1] % 2)))
    codes = np.einsum("yaxb,ab->yx", ink.reshape(ink.shape[0] // 4, 4, -1, 2), _DOTS)
    chars = np.where(codes, codes + 0x2800, ord(" ")).astype(np.uint32).view("U1")
    shift, layout = frame(bare, style).shift, grid.layout

    def places(points: Floats) -> Ints:
        return ((points * dots + shift) // (2, 4)).astype(int)

    def center(position: Position) -> Floats:
        return np.array(center_of(maze, maze.cell_at(position)))

    if maze.solution:
        x, y = places(layout.centers(maze.cells_on(maze.solution))).T
        chars[y, x] = "•"
    signs = [(center(end), text) for end, text in _ends(maze)]
    for cell, side, text, _ in tags:
        signs.append((np.mean(layout.side_ends(np.array([cell]), side), axis=0)[0], text))
    signs += [(center(position), text) for position, text in maze.labels]
    for number, (lock, place) in enumerate(zip(maze.locks, lock_places(maze), strict=True), 1):
        signs += (center(lock.key), f"k{number}"), (place, f"[{number}]")
    for point, text in signs:
        x, y = places(point).tolist()
        _write(chars, x, y, text)
    return _rows(chars)
