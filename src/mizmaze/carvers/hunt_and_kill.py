"""Hunt-and-kill: walk at random until stuck, then hunt for a new cell that touches the maze."""

from mizmaze.carvers.job import Job
from mizmaze.kernels.cells import (
    VISITED,
    Bytes,
    Links,
    across,
    carved_sides,
    index,
    open_wall,
    unvisited_sides,
)
from mizmaze.kernels.compiler import kernel
from mizmaze.kernels.events import HUNT, OPEN, Log, note
from mizmaze.kernels.random import Random, pick_side


def carve(job: Job) -> None:
    """Carve from a random cell."""
    _carve(job.cells, job.grid.links, job.rng, job.first_cell(), job.log)


@kernel(cost=7)
def _carve(cells: Bytes, links: Links, rng: Random, cell: int, log: Log) -> None:
    # The hunt takes the first cell in reading order that will do. None lies before `hunt`,
    # so it need not start from the top each time.
    hunt = cell
    while True:
        # Walk.
        while True:
            choices = unvisited_sides(cells, links, cell)
            if not choices:
                break
            for side in range(len(links.sides)):
                passed = across(links, cell, side)
                hunt = min(hunt, passed if choices >> side & 1 else hunt)
            side = pick_side(rng, choices)
            note(log, OPEN, cell, across(links, cell, side))
            cell = open_wall(cells, links, cell, side)

        # Hunt.
        while not choices:
            if hunt == len(cells):
                return
            cell = index(hunt)
            hunt += 1
            if not cells[cell] & VISITED:
                note(log, HUNT, cell, cell)
                choices = carved_sides(cells, links, cell)
        side = pick_side(rng, choices)
        note(log, OPEN, across(links, cell, side), cell)
        open_wall(cells, links, cell, side)
