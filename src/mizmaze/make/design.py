"""The one check that what was designed for a maze's own ends holds for its present ones."""

from mizmaze.errors import InputError, named, written
from mizmaze.maze import Maze
from mizmaze.maze.locks import zones_of


def with_design_checked(maze: Maze) -> Maze:
    """Return the maze with its trail laid for its present ends, which every output must have.

    A designed route is only a route, so a puzzle takes any ends. A hidden picture does not, and
    locks must all lie between them.
    """
    moved = maze.start is not None and (maze.start, *maze.finishes) != maze.own_ends
    if maze.reveals and maze.own_ends and moved:
        start, finish = map(written, maze.own_ends)
        raise InputError(
            f"only the way from {start} to {finish} fills this maze's hidden picture; "
            f"give those as {named('start')} and {named('finish')}, or make a maze for other ends"
        )
    if maze.locks and maze.own_ends and maze.start and moved:
        first, *lasts = zones_of(maze)[[*map(maze.cell_at, (maze.start, *maze.finishes))]]
        if first or any(last != len(maze.locks) for last in lasts):
            start, finish = map(written, maze.own_ends)
            raise InputError(
                f"this maze's locks do not all lie between those ends; give {start} and {finish} "
                f"as {named('start')} and {named('finish')}, or make a maze for other ends"
            )
    if maze.labels and (maze.start or maze.own_ends):
        from mizmaze.make.trail import with_trail

        return with_trail(maze, maze.cells_on(maze.solve()))
    return maze
