"""A grid's topology: its cells, their addresses, and which neighbors which.

That is all that carvers and solvers see. A cell has two names: users know its position `(x, y)`,
and kernels its index in a flat array. Where it lies on paper is for the grid's layout to say.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from mizmaze.errors import named
from mizmaze.grids.layout import Layout
from mizmaze.kernels.cells import ABSENT, Bools, Bytes, Ints, Links
from mizmaze.kernels.random import Random
from mizmaze.kernels.search import label_regions

if TYPE_CHECKING:
    from mizmaze.curves import Curve

Position = tuple[int, ...]  # `(x, y)`, and then the floor where there are several.
Finishes = Position | Sequence[Position]  # One, or several of which the nearest counts.


def positions_in(given: Any) -> tuple[Any, ...]:
    """Return the positions in an argument that is None, one position or a list of them."""
    if given is None:
        return ()
    is_list = isinstance(given, list | tuple) and given
    several = is_list and all(hasattr(each, "__len__") for each in given)
    return tuple(given) if several else (given,)


class Grid(ABC):
    """A lattice of cells. A mask, one flag for each cell in reading order, keeps only some.

    With a curve, the cells at its edge are drawn out to that curve.
    """

    name: ClassVar[str]
    side_names: ClassVar[tuple[str, ...]]
    paper: ClassVar[type[Layout]]
    axes: ClassVar[str] = "x,y"
    size_names: ClassVar[tuple[str, ...]] = "Width", "Height"  # With one, it serves for both.
    usual_size: ClassVar[tuple[int, int]] = 20, 20
    tiled: ClassVar[bool] = False  # Whether it is rows of squares, and so can be given as tiles.
    joining: ClassVar[str] = ""  # The option that joins cells which do not lie side by side.
    table_bytes: ClassVar[int] = 0  # For each cell, in its neighbor tables.
    building_bytes: ClassVar[int] = 0  # For each cell, while those are built.

    floors = 1
    own_ends: tuple[int, int] | None = None  # Where its outline is best entered and left.

    def __init__(
        self, width: int, height: int, mask: Bools | None = None, curve: "Curve | None" = None
    ) -> None:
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
    def links(self) -> Links:
        """The neighbor tables."""

    @abstractmethod
    def index(self, x: ArrayLike, y: ArrayLike) -> Ints:
        """The cells at the given positions."""

    @abstractmethod
    def positions(self, cells: ArrayLike) -> tuple[Ints, ...]:
        """The x and y of the given cells."""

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

    def row_length(self, y: int) -> int:
        """How many cells the lattice has in row `y`."""
        return self.width

    @property
    def lattice_count(self) -> int:
        """How many cells there would be without the mask."""
        return self.width * self.height

    @property
    def rim_count(self) -> int:
        """At least as many cells as `rim` gives."""
        return min(2 * (self.width + self.height), self.lattice_count)

    def in_reading_order(self, ordinals: ArrayLike) -> Ints:
        """The lattice's cells with the given numbers, counting row by row from 0."""
        y, x = np.divmod(ordinals, self.width)
        return self.index(x, y)

    # What a grid changes if it is not flat.

    @property
    def joins(self) -> dict[str, Any]:
        """What it has beyond its flat grid, as plain values."""
        return {}

    def to_carve(self, rng: Random) -> "Grid":
        """The grid that a carver is given, in which any spanning tree will do."""
        return self

    def node_of(self, cell: int) -> int:
        """In a grid to carve: the cell that stands for one of the maze."""
        return cell

    def expand(self, cells: Bytes) -> "Grid":
        """Give a carved array all the cells of the maze, in place. Returns their grid."""
        return self

    def crossings(self, cells: Bytes) -> tuple[Ints, Ints]:
        """In a flat array, the bridges with a tunnel beneath, and a side that each passes."""
        return np.zeros(0, int), np.zeros(0, int)

    def floor_of(self, cells: Ints) -> Ints:
        """The floor of each cell."""
        return cells // (self.slots // self.floors)

    # What follows from those.

    @classmethod
    def described(cls) -> str:
        """A maze on it, for a message."""
        return f"a maze with {named(cls.joining)}" if cls.joining else f"a {cls.name} maze"

    def row_starts(self) -> Ints:
        """The first cell of each row, floor after floor."""
        floors = np.arange(self.floors)[:, None] * (self.slots // self.floors)
        return np.ravel(floors + self.index(0, np.arange(self.height)))

    @property
    def lattice(self) -> Layout:
        """Where the cells lie before any are fitted to a curve. Every choice goes by this."""
        return self.paper(self)

    @property
    def layout(self) -> Layout:
        """Where the cells are drawn."""
        return self.lattice if self.curve is None else self._fitted

    @cached_property
    def _fitted(self) -> Layout:
        from mizmaze.grids.fitted import FittedLayout

        return FittedLayout(self)

    @property
    def is_full(self) -> bool:
        """Whether it is the whole lattice, drawn as it is."""
        return self.mask is None and self.curve is None

    def masked(self, mask: Bools | None, curve: "Curve | None" = None) -> Self:
        """The same lattice with another mask."""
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
        """Every cell, masked or not, in reading order."""
        return self.in_reading_order(np.arange(self.lattice_count))

    def cells(self) -> Ints:
        """The present cells, in reading order."""
        return np.flatnonzero(self.blank() == 0)

    def nth(self, number: int) -> int:
        """The present cell with that number, counting in reading order from 0."""
        ordinal = number if self.mask is None else np.flatnonzero(self.mask)[number]
        return int(self.in_reading_order(ordinal))

    def blank(self) -> Bytes:
        """A new flat array in which every wall stands."""
        cells = np.full(self.slots, ABSENT, np.uint8)
        lattice = self.lattice_cells()
        cells[lattice if self.mask is None else lattice[self.mask]] = 0
        return cells

    def neighbors(self, cells: Ints, sides: Ints | int) -> Ints:
        """The cell beyond the given side of each of `cells`."""
        _, step, _, kind = self.links
        if step.ndim == 1:
            return np.asarray(cells + step[sides])
        return np.asarray(np.maximum(cells + step[kind[cells], sides], 0))

    def ways_back(self, cells: Ints, sides: Ints | int) -> Ints:
        """The side of each of those neighbors that leads back."""
        _, _, back, kind = self.links
        return np.broadcast_to(
            back[sides] if back.ndim == 1 else back[kind[cells], sides], cells.shape
        )

    def unwalled(self) -> Bytes:
        """A new flat array in which every two neighbors are joined."""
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
        """The side by which each step along a way leaves its cell."""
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
        """The lattice's cells that may touch its edge."""
        xs, ys = np.arange(self.width), np.arange(self.height)
        top, bottom = self.index(xs, 0), self.index(xs, self.height - 1)
        return np.unique(np.r_[top, bottom, self.index(0, ys), self.index(self.width - 1, ys)])

    @cached_property
    def outline(self) -> tuple[Ints, Ints]:
        """The `(cells, sides)` that face the open page, and not a hole. There may be none."""
        outdoors = self.masked(None).blank()
        if self.mask is not None:
            gaps = self.masked(~self.mask)
            labels, _ = label_regions(gaps.unwalled(), self.links)
            at_edge = labels[self.masked(None).outline[0]]
            outdoors[np.isin(labels, at_edge[at_edge > 0])] = ABSENT
        cells = self.rim() if self.mask is None else self.cells()
        facing = np.stack([self.faces(cells, side, outdoors) for side in self.sides], axis=1)
        which, sides = np.nonzero(facing)
        return cells[which], sides

    def faces(self, cells: Ints, side: int, array: Bytes) -> Bools:
        """Whether each cell has that side, with a cell beyond it that is absent in `array`."""
        return np.asarray(array[self.neighbors(cells, side)] == ABSENT)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Grid)
            and (self.name, self.width, self.height) == (other.name, other.width, other.height)
            and np.array_equal(self.mask, other.mask)  # type: ignore[arg-type]
            and (self.curve, self.joins) == (other.curve, other.joins)
        )

    def __reduce__(self) -> tuple[type[Self], tuple[Any, ...]]:
        return type(self), (self.width, self.height, self.mask, self.curve)

    def __hash__(self) -> int:
        return hash((self.name, self.width, self.height, self.count))

    @property
    def size(self) -> str:
        """The size as users write it."""
        return "x".join(map(str, (self.width, self.height)[: len(self.size_names)]))


def uniform_links(steps: list[int]) -> Links:
    """Links for a grid whose cells are all alike, with opposite sides half a turn apart."""
    sides = tuple(range(len(steps)))
    back = [(side + len(steps) // 2) % len(steps) for side in sides]
    return Links(sides, np.array(steps, np.int64), np.array(back, np.uint8))


def changed_links(usual: Links, slots: int, *changes: tuple[Ints | slice, int, int]) -> Links:
    """Uniform links, but for up to eight changes: some cells, a side of theirs, and its step."""
    kind, kinds = np.zeros(slots, np.uint8), np.arange(1 << len(changes))
    table = np.tile(usual.step.astype(np.int32), (len(kinds), 1))
    for bit, (cells, side, step) in enumerate(changes):
        kind[cells] |= 1 << bit
        table[kinds >> bit & 1 == 1, side] = step
    return usual._replace(step=table, kind=kind)


class RowGrid(Grid):
    """A grid stored row by row inside a border one cell thick."""

    @property
    def stride(self) -> int:
        """The step from a cell to the one below it."""
        return self.width + 2

    @property
    def slots(self) -> int:
        return self.stride * (self.height + 2)

    def index(self, x: ArrayLike, y: ArrayLike) -> Ints:
        return np.asarray((np.asarray(y, np.int64) + 1) * self.stride + np.asarray(x) + 1)

    def positions(self, cells: ArrayLike) -> tuple[Ints, ...]:
        y, x = np.divmod(cells, self.stride)
        return x - 1, y - 1

    def rows(self, cells: Bytes) -> Bytes:
        """A `[y, x]` view of a flat array."""
        return cells.reshape(-1, self.stride)[1:-1, 1:-1]

    def blank(self) -> Bytes:
        cells = np.full(self.slots, ABSENT, np.uint8)
        shape = (self.height, self.width)
        gaps = 0 if self.mask is None else ~self.mask.reshape(shape) * np.uint8(ABSENT)
        self.rows(cells)[:] = gaps
        return cells
