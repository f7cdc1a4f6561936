"""What the transforms share. Each makes a grid from another, so they stack."""

from abc import abstractmethod
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from mizmaze.grids.base import Grid, Kind
from mizmaze.grids.curve import Curve
from mizmaze.grids.layout import Layout
from mizmaze.runtime.arrays import Bools, Bytes, Floats, Ints
from mizmaze.runtime.random import Random


class Transform(Grid):
    """A grid that joins the cells of its `inner` grid in a new way, and otherwise defers to it."""

    option: ClassVar[str]  # The field of a recipe that asks for it.
    field: ClassVar[str]  # The field of the JSON that stores it.
    adds: ClassVar[str]  # "portals", "sheets" or "crossings", which a format must be able to show.
    tilings: ClassVar[tuple[str, ...]] = ("square",)
    extra_sides: ClassVar[tuple[str, ...]] = ()
    table_bytes = 48

    def __init__(self, inner: Grid, *settings: Any) -> None:
        self.inner, self.settings = inner, settings
        self.name, self.axes, self.layout_class = inner.name, inner.axes, inner.layout_class
        self.side_names = inner.side_names + self.extra_sides
        super().__init__(inner.width, inner.height, inner.mask, inner.curve)
        self.sheet_count, self.own_ends = inner.sheet_count, inner.own_ends
        self.ink = inner.ink

    @classmethod
    def of(cls, inner: Grid, value: Any, rng: Random) -> Self:
        """Apply it as its option asks."""
        return cls(inner, value)

    @classmethod
    @abstractmethod
    def loaded(cls, inner: Grid, stored: Any) -> Self:
        """Apply it as a file says. Raises ValueError if that cannot be."""

    def _stored(self) -> Any:
        """Return what `loaded` takes."""
        return self.settings[0]

    @classmethod
    def size_near(cls, tiling: type[Grid], value: Any, width: int, height: int) -> tuple[int, int]:
        """Return the nearest size that it can be applied to, for a maze with no size given."""
        return max(width, 3), max(height, 3)

    def over(self, inner: Grid) -> Self:
        """Apply the same transform to another grid."""
        return type(self)(inner, *self.settings)

    @property
    def kind(self) -> Kind:
        return Kind(type(self.flat), (*self.inner.kind.transforms, type(self)))

    @property
    def stored(self) -> dict[str, Any]:
        return self.inner.stored | {self.field: self._stored()} | super().stored

    def closed_sides(self) -> Bytes | None:
        if (inner := self.inner.closed_sides()) is None:
            return self.closed
        inner = np.resize(inner, self.slots)
        return inner if self.closed is None else inner | self.closed

    @property
    def flat(self) -> Grid:
        return self.inner.flat

    @property
    def slots(self) -> int:
        return self.inner.slots

    @property
    def lattice_count(self) -> int:
        return self.inner.lattice_count

    def index(self, x: ArrayLike, y: ArrayLike, *sheet: ArrayLike) -> Ints:
        return self.inner.index(x, y, *sheet)

    def positions(self, cells: ArrayLike) -> tuple[Ints, ...]:
        return self.inner.positions(cells)

    def in_reading_order(self, ordinals: ArrayLike) -> Ints:
        return self.inner.in_reading_order(ordinals)

    def blank(self) -> Bytes:
        return self.inner.blank()

    def beside(self, cells: Ints, sides: Ints | int) -> Ints:
        return self.inner.beside(cells, sides)

    def is_portal(self, cells: Ints, side: int) -> Bools:
        return self.inner.is_portal(cells, side)

    @cached_property
    def outline(self) -> tuple[Ints, Ints]:
        return self.inner.outline

    @property
    def lattice(self) -> Layout:
        return self.inner.lattice

    @property
    def layout(self) -> Layout:
        return self.inner.layout

    def arranged(self, aspect: float = 1.5, paged: bool = False) -> Self:
        return self.over(self.inner.arranged(aspect, paged)).closing(self.closed)

    def inked(self, ink: Curve | None) -> Self:
        return self.over(self.inner.inked(ink)).closing(self.closed)

    def masked(self, mask: Bools | None, curve: Curve | None = None) -> Self:
        return self.over(self.inner.masked(mask, curve))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.inner, *self.settings), {"closed": self.closed}


class SheetsLayout(Layout):
    """The layout of one sheet, the `plan`, repeated at each of some `shifts`.

    A side that the plan lacks, such as a stair, has no length and lies in its cell's middle.
    """

    def __init__(self, grid: Grid, plan: Layout, shifts: Floats, margin: ArrayLike = 0) -> None:
        """Repeat the plan. `margin` is the room round it for the tags of its portals."""
        super().__init__(grid)
        self._plan, self.shifts, self._margin = plan, shifts, np.asarray(margin)
        self.roominess, self.square_corners = plan.roominess, plan.square_corners

    def _split(self, cells: Ints) -> tuple[Floats, Ints]:
        sheets, cells = np.divmod(cells, self._plan.grid.slots)
        return self.shifts[sheets], cells

    def centers(self, cells: Ints) -> Floats:
        shifts, cells = self._split(cells)
        return self._plan.centers(cells) + shifts

    def corners(self, cells: Ints, side: int) -> Floats:
        shifts, cells = self._split(cells)
        return self._plan.corners(cells, side if side in self._plan.grid.sides else 0) + shifts

    def side_ends(self, cells: Ints, side: int) -> tuple[Floats, Floats]:
        if side in self._plan.grid.sides:
            return super().side_ends(cells, side)
        return (self.centers(cells),) * 2

    def track(self, cells: Ints) -> tuple[Floats, Floats]:
        shifts, cells = self._split(cells)
        points, bends = self._plan.track(cells)
        return points + shifts[0], bends

    def sheet_bounds(self, sheet: int) -> tuple[Floats, Floats]:
        (low, high), shift = self._plan.bounds(), self.shifts[sheet]
        return low + shift - self._margin, high + shift + self._margin

    def bounds(self) -> tuple[Floats, Floats]:
        low, high = self.sheet_bounds(0)
        return low - (0, self.heading), high + self.shifts.max(axis=0)
