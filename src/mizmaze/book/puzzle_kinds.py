"""The kinds of puzzle, each a grid, an outline and a look, and how to size one by its cells."""

from functools import partial
from typing import NamedTuple

from mizmaze.drawing.paper import MM, printed_wall
from mizmaze.drawing.tubes import floor_share
from mizmaze.formats.document import Box
from mizmaze.grids import GRIDS, Grid
from mizmaze.grids.layout import Layout
from mizmaze.outlines.fit import lattice_for, scale_for, shaped
from mizmaze.outlines.rings import fitted
from mizmaze.outlines.shapes import GEOMETRIC, SHAPES, silhouette

PENCIL = 3 * MM  # The least clear width of a passage, except where a curve narrows it.
MOST_CELLS = 40_000

_DRAWN = 0.35  # About the share of its room that the maze in a drawing fills.
_LONGEST = 2  # A rectangle's width over its height, beyond which it is a strip.


class Kind(NamedTuple):
    """What sets one puzzle apart from another at a glance. Its shape may be a picture's path."""

    grid: str
    shape: str
    look: str = "lines"

    @property
    def layout_class(self) -> type[Layout]:
        """Its grid's kind of layout."""
        return GRIDS[self.grid].layout_class

    @property
    def exact(self) -> bool:
        """Whether the grid's own lines draw its outline."""
        return self.shape == "rectangle" or self.shape in self.layout_class.exact

    @property
    def is_drawn(self) -> bool:
        """Whether its outline is a picture or a text, which is sized by its level."""
        return self.shape not in ("rectangle", *GEOMETRIC)

    @property
    def fewest(self) -> float:
        """The fewest cells in which it is recognizable. A maze can always go round a picture."""
        if self.is_drawn or self.shape in ("rectangle", self.layout_class.shape):
            return self.layout_class.exact.get(self.shape, 0)
        curve, side = silhouette(self.shape), SHAPES[self.shape].least
        return float(curve.area * (side / curve.size.max()) ** 2 * self.layout_class.coarseness)

    @property
    def least_pitch(self) -> float:
        """The size of a cell at which a pencil just fits its passages."""
        narrowest = self.layout_class.narrowest
        pitch = (PENCIL + printed_wall(PENCIL / narrowest)) / narrowest
        if self.look in ("tubes", "weave"):
            lanes = 1 if self.layout_class.square_corners else min(0.85, 1.5 * narrowest)
            return max(pitch, PENCIL / floor_share(self.look == "weave") / lanes)
        return pitch

    def most(self, room: Box) -> int:
        """About the most cells that it can have in that room while a pencil fits its passages."""
        across, down = self.layout_class.spacing
        width, height = room.width / self.least_pitch, room.height / self.least_pitch
        if min(width, height) < 3:
            return 0
        if self.shape == self.layout_class.shape:
            return self.fitted(min(width * height / (across * down), MOST_CELLS), room).count
        if self.is_drawn:
            return min(int(_DRAWN * width * height / (across * down)), MOST_CELLS)
        curve = silhouette(self.shape)
        scale = ((width - 1, height - 1) / curve.size).min()
        return min(int(curve.area * scale**2 / (across * down)), MOST_CELLS)

    def fitted(self, cells: float, room: Box, filling: bool = False) -> Grid:
        """Return a grid of about that many cells, or fewer if a pencil needs it."""
        while not self._roomy(grid := self.sized(cells, room, filling), room) and cells > 1:
            cells *= 0.97
        return grid

    def _roomy(self, grid: Grid, room: Box) -> bool:
        low, high = grid.lattice.bounds() if grid.curve is None else grid.curve.bounds
        return room.fit(low.tolist(), high.tolist())[0] >= self.least_pitch

    def sized(self, cells: float, room: Box, filling: bool = False) -> Grid:
        """Return a grid of about that many cells. If `filling`, it has the room's proportions."""
        kind = GRIDS[self.grid]
        if self.shape != self.layout_class.shape:
            curve = silhouette(self.shape)
            lattice = lattice_for(kind, curve, scale_for(kind, curve.area, cells))
            return fitted(lattice, partial(shaped, curve=curve))
        # A small maze stays nearly square, since a long thin one has no wrong turns to speak of.
        aspect = min(room.width / room.height, _LONGEST) ** min(0.4 + cells / 150 + filling, 1)
        return kind(*self.layout_class.size_for(kind, cells, aspect))
