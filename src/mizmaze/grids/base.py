"""A grid's topology: its cells, their addresses, and which neighbors which.

That is all that carvers and solvers see. A cell has two names: users know its position `(x, y)`,
and kernels its index in a flat array. Where it lies on paper is for the grid's layout to say.
"""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from mizmaze.errors import InputError, named
from mizmaze.grids.cells import ABSENT, MAX_SIDES, NO_STEP, Links
from mizmaze.grids.curve import Curve
from mizmaze.grids.layout import Layout
from mizmaze.grids.links import Change, Spans, backs_by, neighbors_by, relinked
from mizmaze.grids.search import label_regions
from mizmaze.runtime.arrays import Bools, Bytes, Floats, Ints
from mizmaze.runtime.random import Random

if TYPE_CHECKING:
    from mizmaze.grids.regions import RegionLayout
    from mizmaze.grids.transforms.base import Transform

Position = tuple[int, ...]  # `(x, y)`, and then the floor where there are several.
Finishes = Position | Sequence[Position]  # One, or several of which the nearest counts.

NOWHERE, OUTDOORS, FIRST_CELL = range(3)  # In a grid of rings, two absent slots precede the cells.


def positions_in(given: Any) -> tuple[Any, ...]:
    """Return the positions in an argument that is None, one position or a list of them."""
    if given is None:
        return ()
    is_list = isinstance(given, list | tuple) and given
    several = is_list and all(hasattr(each, "__len__") for each in given)
    return tuple(given) if several else (given,)


class Kind(NamedTuple):
    """A kind of grid: a tiling, and any transforms of it. It is known before a grid is made."""

    tiling: type["Grid"]
    transforms: tuple[type["Transform"], ...] = ()

    @property
    def tiled(self) -> bool:
        """Whether it is plain rows of squares, and so can be given as tiles."""
        return self.tiling.tiled and not self.transforms

    @property
    def adds(self) -> set[str]:
        """Which of "sheets", "portals" and "crossings" its transforms add."""
        return {each.adds for each in self.transforms}

    def described(self) -> str:
        """Describe a maze of this kind, for a message."""
        options = " and ".join(named(each.option) for each in self.transforms)
        return f"a maze with {options}" if options else f"a {self.tiling.name} maze"

    def check(self) -> None:
        """Refuse a transform that the tiling cannot take."""
        for each in self.transforms:
            if self.tiling.name not in each.tilings:
                sides = len(self.tiling.side_names + each.extra_sides)
                why = f", since a cell can have {MAX_SIDES} sides and not {sides}"
                raise InputError(
                    f"{named(each.option)} needs the {' or '.join(each.tilings)} grid"
                    f"{why * (sides > MAX_SIDES)}; leave {named('grid')} out"
                )


class Grid(ABC):
    """A lattice of cells. A mask, one flag for each cell in reading order, keeps only some.

    With a curve, the cells at its edge are cut by that curve.
    """

    name: str
    side_names: tuple[str, ...]
    layout_class: type[Layout]
    axes: str = "x,y"
    size_names: ClassVar[tuple[str, ...]] = "Width", "Height"  # With one, it serves for both.
    usual_size: ClassVar[tuple[int, int]] = 20, 20
    tiled: ClassVar[bool] = False  # Whether it is rows of squares, and so can be given as tiles.
    table_bytes: ClassVar[int] = 0  # The most that building its neighbor tables takes, per cell.
    follows_curve: ClassVar[bool] = False  # Whether its curve decides what cells there are.
    excludes: ClassVar[tuple[str, ...]] = ()  # Options that cannot go with it.

    sheet_count = 1  # The parts that are drawn apart. Each has the same run of the flat array.
    spans = Spans(*np.zeros((3, 0), int))
    closed: Bytes | None = None  # A flat array with a bit for each side that never opens.
    ink: Curve | None = None  # The lines of a drawing, which lie outside the curve.
    own_ends: tuple[int, int] | None = None  # Where its outline is best entered and left.

    def __init__(
        self, width: int, height: int, mask: Bools | None = None, curve: Curve | None = None
    ) -> None:
        if len(self.side_names) > MAX_SIDES:
            raise InputError(
                f"a cell can have at most {MAX_SIDES} sides, and not {len(self.side_names)}"
            )
        self.width, self.height, self.curve = width, height, curve
        self.mask = None if mask is None or mask.all() else mask.astype(bool).ravel()
        if self.mask is not None:
            self.mask.flags.writeable = False

    # What a new grid must say.

    @property
    @abstractmethod
    def slots(self) -> int:
        """The length of the flat array, with the absent cells around the lattice."""

    @property
    @abstractmethod
    def open_links(self) -> Links:
        """The neighbor tables, as they are before any sides are closed."""

    @abstractmethod
    def index(self, x: ArrayLike, y: ArrayLike, *sheet: ArrayLike) -> Ints:
        """Return the cells at the given positions."""

    @abstractmethod
    def positions(self, cells: ArrayLike) -> tuple[Ints, ...]:
        """Return the x and y of the given cells."""

    # What a grid with unequal rows or cells changes.

    @classmethod
    def check_size(cls, width: int, height: int) -> None:
        """Refuse a size that makes no joined grid."""
        return

    def straight(self, cells: Bytes) -> Bools:
        """Whether each cell of a flat array has just two passages, facing each other."""
        pairs = [
            1 << side | 1 << int(back) for side, back in enumerate(self.links.back) if side != back
        ]
        return np.isin(np.arange(256), pairs)[cells]

    @property
    def row_count(self) -> int:
        """How many rows one sheet of the lattice has."""
        return self.height

    def row_length(self, y: int) -> int:
        """Return how many cells the lattice has in row `y`."""
        return self.width

    @property
    def lattice_count(self) -> int:
        """How many cells there would be without the mask."""
        return self.width * self.height

    @property
    def rim_count(self) -> int:
        """At least as many cells as `rim` gives."""
        return min(2 * (self.width + self.height) * self.sheet_count, self.lattice_count)

    def in_reading_order(self, ordinals: ArrayLike) -> Ints:
        """Return the lattice's cells with the given numbers, counting row by row from 0."""
        y, x = np.divmod(ordinals, self.width)
        return self.index(x, y)

    # What a transform changes.

    @property
    def kind(self) -> Kind:
        """Its tiling and its transforms."""
        return Kind(type(self))

    @property
    def flat(self) -> "Grid":
        """The grid of one sheet, with no transforms."""
        return self

    @property
    def stored(self) -> dict[str, Any]:
        """What a file must hold beyond its size, mask and curve, as plain values."""
        if (closed := self.closed_sides()) is None:
            return {}
        cells, sides = np.nonzero(closed[:, None] >> np.array(self.sides) & 1)
        return {"closed": np.c_[*self.positions(cells), sides].tolist()}

    def closed_sides(self) -> Bytes | None:
        """Return its own closed sides together with those of any grid that it is made from."""
        return self.closed

    def beside(self, cells: Ints, sides: Ints | int) -> Ints:
        """Return the cells that are drawn beyond those sides, whether or not they are neighbors."""
        return neighbors_by(self.open_links, cells, sides)

    def is_portal(self, cells: Ints, side: int) -> Bools:
        """Whether that side of each cell leads to one that is drawn elsewhere, as a stair does."""
        return np.zeros(len(cells), bool)

    def crossings(self, passages: Bytes) -> tuple[Ints, Ints]:
        """Return the bridges with an open tunnel beneath, and a side that each tunnel passes."""
        return np.zeros(0, int), np.zeros(0, int)

    def arranged(self, aspect: float = 1.5, paged: bool = False) -> Self:
        """Return the grid with its sheets in rows of about that aspect, or each on its own page."""
        return self

    def to_carve(self, rng: Random | None, barred: Ints | None = None) -> "Grid":
        """Return the grid that a carver is given, in which any spanning tree will do.

        It offers a few random ways between sheets, none at `barred` cells; with no `rng`, all.
        """
        return self

    def node_of(self, cell: int) -> int:
        """In a grid to carve: return the cell that stands for one of the maze."""
        return cell

    def expand(self, cells: Bytes) -> "Grid":
        """Give a carved array all the cells of the maze, in place. Returns their grid."""
        return self

    # What follows from those.

    @cached_property
    def links(self) -> Links:
        """The neighbor tables."""
        if (closed := self.closed) is None:
            return self.open_links
        shut = (Change(np.flatnonzero(closed >> side & 1), side, NO_STEP) for side in self.sides)
        return relinked(self.open_links, self.slots, shut)

    def closing(self, closed: Bytes | None) -> Self:
        """Return the grid with more sides that never open, given as bits in a flat array."""
        if closed is None:
            return self
        grid, present = copy.copy(self), self.blank() == 0
        both = np.zeros(self.slots, np.uint8) if self.closed is None else self.closed.copy()
        for side in self.sides:
            cells = np.flatnonzero(closed >> side & present)
            cells = cells[present[neighbors_by(self.open_links, cells, side)]]
            both[cells] |= 1 << side
            backs = backs_by(self.open_links, cells, side)
            np.bitwise_or.at(both, neighbors_by(self.open_links, cells, side), 1 << backs)
        grid.closed = both if both.any() else None
        return grid

    @property
    def has_crossings(self) -> bool:
        """Whether passages go over and under each other."""
        return len(self.spans.first) > 0

    @property
    def sheet_sides(self) -> range:
        """The sides that lead to the next sheet and to the one before, if there are sheets."""
        return self.sides[len(self.flat.sides) :]

    @property
    def sheet_bits(self) -> int:
        """The bits that those sides have in a cell's passages."""
        return sum(1 << side for side in self.sheet_sides)

    def sheet_of(self, cells: ArrayLike) -> Ints:
        """Return the sheet of each cell."""
        return np.asarray(np.floor_divide(cells, self.slots // self.sheet_count))

    def row_starts(self) -> Ints:
        """Return the first cell of each row, sheet after sheet."""
        sheets = np.arange(self.sheet_count)[:, None]
        return np.ravel(self.index(0, np.arange(self.row_count)) + sheets * self.flat.slots)

    @property
    def lattice(self) -> Layout:
        """Where the cells lie before any are cut by a curve. Every choice goes by this."""
        return self.layout_class(self)

    @property
    def layout(self) -> Layout:
        """Where the cells are drawn."""
        return self.regions or self.lattice

    @cached_property
    def regions(self) -> "RegionLayout | None":
        """The layout of one sheet, if its cells are cut by a curve."""
        if self.curve is None or self.flat is not self:
            return self.flat.regions if self.curve else None
        from mizmaze.grids.cut import MOST_CELLS, CutLayout

        return CutLayout(self) if self.ink or self.lattice_count <= MOST_CELLS else None

    def padded(self, cells: int) -> tuple["Grid", Callable[[Ints], Ints]]:
        """Return the full lattice with so many more cells all round, and a map of cells to it."""
        larger = type(self)(self.width + 2 * cells, self.height + 2 * cells)
        return larger, lambda own: larger.index(*np.add(self.positions(own), cells))

    def inked(self, ink: Curve | None) -> Self:
        """Return the grid with a drawing's lines. Without a curve, they are only decoration."""
        grid = copy.copy(self)
        grid.ink = ink
        return grid

    @cached_property
    def is_around(self) -> bool:
        """Whether its ink is a picture that stands whole, and is no part of its walls."""
        return bool(self.ink and not self.curve)

    @property
    def is_full(self) -> bool:
        """Whether it is the whole lattice, drawn as it is."""
        return self.mask is None and not (self.curve or self.ink) and self.closed is None

    def masked(self, mask: Bools | None, curve: Curve | None = None) -> Self:
        """Return the same lattice with another mask, and with no closed sides or ink."""
        return type(self)(self.width, self.height, mask, curve)

    @property
    def sides(self) -> range:
        """The numbers of a cell's sides."""
        return range(len(self.side_names))

    @cached_property
    def count(self) -> int:
        """How many cells there are."""
        return self.lattice_count if self.mask is None else int(np.count_nonzero(self.mask))

    def lattice_cells(self) -> Ints:
        """Return every cell, masked or not, in reading order."""
        return self.in_reading_order(np.arange(self.lattice_count))

    def cells(self) -> Ints:
        """Return the present cells, in reading order."""
        return np.flatnonzero(self.blank() == 0)

    def nth(self, number: int) -> int:
        """Return the present cell with that number, counting in reading order from 0."""
        ordinal = number if self.mask is None else np.flatnonzero(self.mask)[number]
        return int(self.in_reading_order(ordinal))

    def blank(self) -> Bytes:
        """Return a new flat array in which every wall stands."""
        cells = np.full(self.slots, ABSENT, np.uint8)
        lattice = self.lattice_cells()
        cells[lattice if self.mask is None else lattice[self.mask]] = 0
        return cells

    def neighbors(self, cells: Ints, sides: Ints | int) -> Ints:
        """Return the cell beyond the given side of each of `cells`."""
        return neighbors_by(self.links, cells, sides)

    def all_neighbors(self, cells: Ints) -> Ints:
        """Return a row for each of `cells`, with the cell beyond each of its sides."""
        return self.neighbors(cells[:, None], np.array(self.sides))

    def ways_back(self, cells: Ints, sides: Ints | int) -> Ints:
        """Return the side of each of those neighbors that leads back."""
        return backs_by(self.links, cells, sides)

    def unwalled(self) -> Bytes:
        """Return a new flat array in which every two neighbors are joined."""
        cells = self.blank()
        if self.links.step.ndim == 1:
            present = cells == 0
            for side, step in enumerate(self.links.step.tolist()):
                cells |= (present & np.roll(present, -step)) * np.uint8(1 << side)
            return cells
        at = np.flatnonzero(cells == 0)
        for side in self.sides:
            cells[at[cells[self.neighbors(at, side)] < ABSENT]] |= 1 << side
        return cells

    def sides_between(self, cells: Ints) -> Ints:
        """Return the side by which each step along a way leaves its cell."""
        sides = np.zeros(len(cells) - 1, np.uint8)
        for side in self.sides:
            sides[self.neighbors(cells[:-1], side) == cells[1:]] = side
        return sides

    def open_along(self, cells: Bytes, way: Ints) -> None:
        """In a flat array, open every wall between one cell of a way and the next."""
        sides = self.sides_between(way)
        np.bitwise_or.at(cells, way[:-1], 1 << sides)
        np.bitwise_or.at(cells, way[1:], 1 << self.ways_back(way[:-1], sides))

    def rim(self) -> Ints:
        """Return the lattice's cells that may touch its edge."""
        xs, ys = np.arange(self.width), np.arange(self.height)
        top, bottom = self.index(xs, 0), self.index(xs, self.height - 1)
        return np.unique(np.r_[top, bottom, self.index(0, ys), self.index(self.width - 1, ys)])

    @cached_property
    def outline(self) -> tuple[Ints, Ints]:
        """The `(cells, sides)` that face the open page, and not a hole. There may be none."""
        outdoors = self.masked(None).blank()
        if self.mask is not None:
            gaps = self.masked(~self.mask)
            labels, _ = label_regions(gaps.unwalled(), gaps.links)
            at_edge = labels[self.masked(None).outline[0]]
            outdoors[np.isin(labels, at_edge[at_edge > 0])] = ABSENT
        cells = self.rim() if self.mask is None else self.cells()
        facing = np.stack([self.faces(cells, side, outdoors) for side in self.sides], axis=1)
        which, sides = np.nonzero(facing)
        return cells[which], sides

    def faces(self, cells: Ints, side: int, array: Bytes) -> Bools:
        """Whether each cell has that side, with a cell beyond it that is absent in `array`."""
        is_absent: Bools = array[self.beside(cells, side)] == ABSENT
        return is_absent & ~self.is_portal(cells, side)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Grid)
            and (self.name, self.width, self.height) == (other.name, other.width, other.height)
            and np.array_equal(self.mask, other.mask)  # type: ignore[arg-type]
            and (self.curve, self.ink, self.stored) == (other.curve, other.ink, other.stored)
        )

    def __reduce__(self) -> tuple[Any, ...]:
        more = {"closed": self.closed, "ink": self.ink, "own_ends": self.own_ends}
        return type(self), (self.width, self.height, self.mask, self.curve), more

    def __hash__(self) -> int:
        return hash((self.name, self.width, self.height, self.count))

    @property
    def box(self) -> tuple[Floats, Floats]:
        """The top left and the bottom right of its whole lattice."""
        return self.masked(None).lattice.bounds()

    @property
    def size_on_paper(self) -> Floats:
        """The width and the height of its lattice, in cells."""
        return np.asarray(np.ptp(self.box, axis=0).round(7))

    @property
    def size(self) -> str:
        """The size as users write it."""
        return "x".join(map(str, (self.width, self.height)[: len(self.size_names)]))


class RowGrid(Grid):
    """A grid stored row by row inside a border one cell thick."""

    @property
    def stride(self) -> int:
        """The step from a cell to the one below it."""
        return self.width + 2

    @property
    def slots(self) -> int:
        return self.stride * (self.height + 2)

    def index(self, x: ArrayLike, y: ArrayLike, *sheet: ArrayLike) -> Ints:
        return np.asarray((np.asarray(y, np.int64) + 1) * self.stride + np.asarray(x) + 1)

    def positions(self, cells: ArrayLike) -> tuple[Ints, ...]:
        y, x = np.divmod(cells, self.stride)
        return x - 1, y - 1

    def rows(self, cells: Bytes) -> Bytes:
        """Return a `[y, x]` view of a flat array."""
        return cells.reshape(-1, self.stride)[1:-1, 1:-1]

    def blank(self) -> Bytes:
        cells = np.full(self.slots, ABSENT, np.uint8)
        shape = (self.height, self.width)
        gaps = 0 if self.mask is None else ~self.mask.reshape(shape) * np.uint8(ABSENT)
        self.rows(cells)[:] = gaps
        return cells


class RingGrid(Grid):
    """A grid stored ring by ring, with rings of any length."""

    axes = "place,ring"

    @cached_property
    @abstractmethod
    def _starts(self) -> Ints:
        """The first cell of each ring, and the slot after the last."""

    def row_length(self, y: int) -> int:
        return int(self._starts[y + 1] - self._starts[y])

    def in_reading_order(self, ordinals: ArrayLike) -> Ints:
        return np.asarray(np.add(ordinals, FIRST_CELL))

    def index(self, x: ArrayLike, y: ArrayLike, *sheet: ArrayLike) -> Ints:
        return np.asarray(self._starts[np.asarray(y)] + np.asarray(x))

    def positions(self, cells: ArrayLike) -> tuple[Ints, Ints]:
        ring = np.searchsorted(self._starts, np.asarray(cells), side="right") - 1
        return np.asarray(cells) - self._starts[ring], np.asarray(ring)

    def _links_to(self, beyond: Ints, back: Bytes) -> Links:
        """Return the links to the cells in a table. Each cell is a kind of its own."""
        own = np.arange(self.slots, dtype=np.int32)
        return Links(tuple(self.sides), beyond - own[:, None], back, own)
