"""Translate the film of a weave, whose carver sees each bridge or tunnel as one cell."""

from collections.abc import Iterator

import numpy as np

from mizmaze.drawing.films.film import SHADE, SOLID, THREAD, Film, Recorder
from mizmaze.grids import Grid
from mizmaze.grids.cells import PASSAGES


def replay_on_weave(film: Film, grid: Grid, woven: Grid) -> Recorder:
    """Replay a film of the carver's `grid` on the `woven` one, where more steps can be added."""
    recorder, played = Recorder(woven, woven.blank(), SOLID), 0
    spans = {first: (last, onward) for first, last, onward in np.transpose(grid.spans).tolist()}

    def owner(node: int, side: int) -> tuple[int, int]:
        """Return the cell that has a side of a span, and its own number for that."""
        if node not in spans:
            return node, side
        last, onward = spans[node]
        own = {onward: onward, 4: (onward + 1) % 4, 5: (onward + 3) % 4}.get(side)
        return (node, side) if own is None else (last, own)

    def looks(node: int, look: int) -> Iterator[tuple[int, int]]:
        if node not in spans:
            yield node, look
            return
        last, onward = spans[node]
        cells = {node: 1 << onward, last: 1 << (onward ^ 2)}
        if recorder.grid.neighbors(np.array(node), onward) != last:
            cells[(node + last) // 2] = sum(cells.values())
        carved, thread = look >> SHADE & 7 != SOLID, (look >> THREAD & 7) - 1
        ways_out = [owner(node, side) for side in grid.sides if look >> side & 1]
        threaded, thread = owner(node, thread) if thread >= 0 else (0, -1)
        for cell, inner in cells.items():
            passages = inner * carved | sum(1 << side for own, side in ways_out if own == cell)
            side = thread if threaded in (0, cell) else onward ^ 2 * (threaded == node)
            yield cell, look & ~(PASSAGES | 7 << THREAD) | passages | (side + 1) << THREAD

    for caption, cell, other, count, end in film.steps.tolist():
        if other:
            near, side = owner(cell, int(grid.sides_between(np.array([cell, other]))[0]))
            cell, other = near, int(woven.neighbors(np.array(near), side))
        recorder.step(film.rules[caption], film.captions[caption], cell, other)
        for node, _, look in film.changes[played:end].tolist():
            for change in looks(node, look):
                recorder.change(*change)
        recorder.count, played = count, end
    return recorder
