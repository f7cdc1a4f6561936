"""Hunt-and-kill: walk at random until stuck, then hunt for a new cell that touches the maze."""

from mizmaze.carvers.carving import Carving
from mizmaze.grids.cells import VISITED, Links, across, carved_sides, open_wall, unvisited_sides
from mizmaze.runtime.arrays import Bytes, unsigned
from mizmaze.runtime.compiler import kernel
from mizmaze.runtime.events import HUNT, OPEN, Log, record
from mizmaze.runtime.random import Random, pick_side


def carve(carving: Carving) -> None:
    """Carve from a random cell."""
    _carve(carving.cells, carving.grid.links, carving.rng, carving.first_cell(), carving.log)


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
            record(log, OPEN, cell, across(links, cell, side))
            cell = open_wall(cells, links, cell, side)

        # Hunt.
        while not choices:
            if hunt == len(cells):
                return
            cell = unsigned(hunt)
            hunt += 1
            if not cells[cell] & VISITED:
                record(log, HUNT, cell, cell)
                choices = carved_sides(cells, links, cell)
        side = pick_side(rng, choices)
        record(log, OPEN, across(links, cell, side), cell)
        open_wall(cells, links, cell, side)
