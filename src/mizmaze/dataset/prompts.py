"""What a model is asked. A prompt depends on the maze and its ends alone, and has no example.

Scores depend on the wording, so a change to it needs a new `rows.VERSION`.
"""

from collections.abc import Iterator

from mizmaze.grids import Grid
from mizmaze.grids.cells import E, N, S, W
from mizmaze.maze import Maze

ENCODINGS = ("grid", "adjacency", "coordinates")

_TASK = "Find the shortest way through {} maze, which is {} cells wide and {} cells high."
_TEXT = (
    "# is a wall and a space is open. S marks the start and F marks the finish. The cells are the "
    "characters in even rows and even columns, counting from 1. Between two cells lies one "
    "character, which is a wall or an opening, so each move goes two characters."
)
_PICTURE = (
    "The dark lines are walls. The green disc marks the start and the red star marks the finish. "
    "The cells are squares of one size."
)
_POSITIONS = (
    "A cell is written (x,y). The top left cell is (0,0); x grows to the right and y grows "
    "downward. {} The start is ({},{}) and the finish is ({},{})."
)
_ADJACENCY = "Each line gives a cell, and then every cell that can be reached from it in one move."
_COORDINATES = (
    "Each line gives two cells that have a wall between them. A wall also surrounds the maze. "
    "All other cells that share a side are open to each other."
)
_REPLY = (
    "A move goes one cell: N (up), E (right), S (down) or W (left). End your reply with a line "
    'that has "Answer:" and then every move from the start to the finish, one letter for each.'
)


def around_text(grid: Grid) -> tuple[str, str]:
    """Return what goes before a maze's text, and what goes after it."""
    return f"{_TASK.format('this', grid.width, grid.height)}\n\n```\n", f"```\n\n{_TEXT}\n{_REPLY}"


def with_positions(maze: Maze, encoding: str) -> str:
    """Return a prompt that lists each cell's neighbors ("adjacency"), or else the walls."""
    lines, key = (_adjacency, _ADJACENCY) if encoding == "adjacency" else (_walls, _COORDINATES)
    key = _POSITIONS.format(key, *maze.start or (), *maze.finishes[0])
    return f"{around_text(maze.grid)[0]}{''.join(lines(maze))}```\n\n{key}\n{_REPLY}"


def _cells(maze: Maze) -> Iterator[tuple[int, int, int]]:
    """Yield each cell's x, y and passages, in reading order."""
    for place, passages in enumerate(maze.passages[maze.grid.cells()].tolist()):
        yield place % maze.width, place // maze.width, passages


def _adjacency(maze: Maze) -> Iterator[str]:
    for x, y, passages in _cells(maze):
        beyond = {N: (x, y - 1), E: (x + 1, y), S: (x, y + 1), W: (x - 1, y)}
        others = ("({},{})".format(*other) for side, other in beyond.items() if passages & side)
        yield f"({x},{y}): {' '.join(others)}\n"


def _walls(maze: Maze) -> Iterator[str]:
    for x, y, passages in _cells(maze):
        if x + 1 < maze.width and not passages & E:
            yield f"({x},{y}) | ({x + 1},{y})\n"
        if y + 1 < maze.height and not passages & S:
            yield f"({x},{y}) | ({x},{y + 1})\n"


def for_picture(grid: Grid) -> str:
    """Return the prompt that goes with a picture, in place of the one that has the text."""
    return f"{_TASK.format('the pictured', grid.width, grid.height)}\n\n{_PICTURE}\n{_REPLY}"
