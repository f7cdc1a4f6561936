"""Rings that follow an outline. A position is `place,ring`, and ring 0 lies along the outline."""

import functools
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np

from mizmaze.grids.base import FIRST_CELL, NOWHERE, OUTDOORS, Grid, RingGrid
from mizmaze.grids.cells import DEGREE, MAX_SIDES, Links
from mizmaze.grids.curve import Curve
from mizmaze.grids.geometry import dot, units
from mizmaze.grids.regions import RegionLayout, Walls
from mizmaze.runtime.arrays import Bools, Bytes, Floats, Ints

if TYPE_CHECKING:
    from mizmaze.grids.mosaic import Mosaic


@functools.lru_cache(maxsize=2)
def _mosaic(curve: Curve, width: int, height: int) -> "Mosaic":
    from mizmaze.grids.mosaic import mosaic_of

    return mosaic_of(curve, width, height)


class ContourLayout(RegionLayout):
    """The layout of a contour grid. A cell's sides are its gates and doors, not all its walls."""

    grid: "ContourGrid"

    def __init__(self, grid: "ContourGrid") -> None:
        super().__init__(grid)
        self._mosaic = mosaic = grid.mosaic
        self.listed, self.edge, self.edge_cells = grid.blank() == 0, mosaic.edge, mosaic.edge_cells
        self._gates = np.repeat(mosaic.centers, 2 * MAX_SIDES, axis=0).reshape(-1, MAX_SIDES, 2, 2)
        gates, shapes = mosaic.gates, mosaic.shapes
        ends = np.stack([mosaic.begins[gates], mosaic.ends[gates]], axis=1)
        self._gates[mosaic.own[gates], mosaic.sides[gates]] = ends
        own, beyond, sides = (
            each[mosaic.border_of] for each in (mosaic.own, mosaic.beyond, mosaic.sides)
        )
        self._owners = own[np.cumsum(shapes.counts) - 1]
        self.walls = Walls(
            own * (sides >= 0),
            sides.clip(min=0).astype(np.uint8),
            shapes.points,
            shapes.points[shapes.following],
            np.zeros(len(own)),
        ).only(beyond > own)

    @classmethod
    def size_for(cls, kind: type[Grid], cells: float, aspect: float) -> tuple[int, int]:
        return super().size_for(kind, 1.2 * cells + 6, aspect)  # The corners hold none.

    def centers(self, cells: Ints) -> Floats:
        return np.asarray(self._mosaic.centers[cells])

    def corners(self, cells: Ints, side: int) -> Floats:
        return self.side_ends(cells, side)[0]

    def side_ends(self, cells: Ints, side: int) -> tuple[Floats, Floats]:
        return self._gates[cells, side, 0], self._gates[cells, side, 1]

    def regions(self, cells: Ints) -> tuple[Curve, Ints]:
        wanted = np.isin(self._owners, cells)
        return self._mosaic.shapes.only(wanted), self._owners[wanted]

    def clearance(self, cells: Ints) -> Floats:
        return np.asarray(self._mosaic.clearance[cells])

    def bounds(self) -> tuple[Floats, Floats]:
        return Curve.joined(filter(None, [self.edge, self.grid.ink])).bounds


class ContourGrid(RingGrid):
    """A grid of rings within a curve. Its width and its height are those of the curve's box.

    The cells are found only when they are needed, so its slots and lattice count are bounds.
    """

    name = "contour"
    side_names = ("first", "second", "third", "fourth", "fifth", "sixth")
    layout_class = ContourLayout
    table_bytes = 28_000
    follows_curve = True
    excludes = "rooms", "reveal", "reveal_text"
    curve: Curve

    def __init__(
        self, width: int, height: int, mask: Bools | None = None, curve: Curve | None = None
    ) -> None:
        super().__init__(width, height, mask, curve or _rounded_box(width, height))

    @cached_property
    def mosaic(self) -> "Mosaic":
        """Its cells."""
        return _mosaic(self.curve, self.width, self.height)

    @cached_property
    def _starts(self) -> Ints:
        return np.cumsum([FIRST_CELL, *np.bincount(self.mosaic.rings)])

    @property
    def slots(self) -> int:
        return 3 * (self.width + 1) * (self.height + 1) // 2 + FIRST_CELL

    @cached_property
    def count(self) -> int:
        return len(self.cells())

    @property
    def row_count(self) -> int:
        return len(self._starts) - 1

    def lattice_cells(self) -> Ints:
        return np.arange(FIRST_CELL, self._starts[-1])

    @cached_property
    def open_links(self) -> Links:
        mosaic, gates = self.mosaic, self.mosaic.gates
        beyond = np.full((self.slots, MAX_SIDES), NOWHERE, np.int32)
        back, at = np.zeros(beyond.shape, np.uint8), (mosaic.own[gates], mosaic.sides[gates])
        beyond[at], back[at] = np.maximum(mosaic.beyond[gates], OUTDOORS), mosaic.backs
        return self._links_to(beyond, back)

    @cached_property
    def regions(self) -> ContourLayout:
        return ContourLayout(self)

    @property
    def lattice(self) -> ContourLayout:
        return self.regions

    @property
    def box(self) -> tuple[Floats, Floats]:
        return np.zeros(2), np.array([self.width, self.height], float)

    def masked(self, mask: Bools | None, curve: Curve | None = None) -> Self:
        return super().masked(mask, curve or self.curve)

    def rim(self) -> Ints:
        return np.arange(*self._starts[:2])

    def faces(self, cells: Ints, side: int, array: Bytes) -> Bools:
        return np.asarray(self.beside(cells, side) == OUTDOORS)

    def straight(self, cells: Bytes) -> Bools:
        found, at = np.zeros(len(cells), bool), np.flatnonzero(DEGREE[cells] == 2)
        rows, sides = np.nonzero(cells[at, None] >> np.array(self.sides) & 1)
        ways = units(np.subtract(*self.lattice.gates(at[rows], sides)))
        found[at] = dot(ways[::2], ways[1::2]).round(6) < -0.7
        return found


def _rounded_box(width: int, height: int) -> Curve:
    """Return the outline of a maze that is given none."""
    radius, turn = min(width, height) / 3, np.linspace(0, 1, 25)[:, None]
    x, y = (units(np.c_[turn, turn - 1]) * radius + (-radius, radius)).T
    corners = [(width + x, y), (width - y, height + x), (-x, height - y), (y, -x)]
    return Curve.of([np.concatenate(corners, axis=1).T]).rounded(3)
