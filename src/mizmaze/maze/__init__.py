"""The maze: a grid with its passages, its ends and its views.

Its methods for solving, measuring and saving are shortcuts to the parts that build on this one,
and import those when called.
"""

import dataclasses
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from mizmaze.errors import InputError, named, whole_position, written
from mizmaze.grids import Finishes, Grid, Position, positions_in
from mizmaze.grids.cells import OUTSIDE
from mizmaze.maze.locks import Lock
from mizmaze.maze.moves import Verdict, judge
from mizmaze.maze.route import Route
from mizmaze.runtime.arrays import Bytes, Ints

if TYPE_CHECKING:
    import networkx

    from mizmaze.drawing import Style
    from mizmaze.formats.gif import Animation
    from mizmaze.solvers.measures import Measures
    from mizmaze.solvers.search import Method

_UNCOMPARED = "passages", "events", "stays_plain"

Opening = tuple[int, int]  # A cell, and its side that is open to the outside.


class Room(NamedTuple):
    """A block of cells with no walls between them, counted from the maze's own top left."""

    x: int
    y: int
    width: int
    height: int


class SheetRoom(NamedTuple):
    """A room in a maze with several floors."""

    x: int
    y: int
    width: int
    height: int
    floor: int


AnyRoom = Room | SheetRoom


def room_of(block: Sequence[int]) -> AnyRoom:
    """Return the room with that place and size, and perhaps that floor."""
    return SheetRoom(*block) if len(block) > len(Room._fields) else Room(*block)


class Label(NamedTuple):
    """Some text that is written in a cell."""

    position: Position
    text: str


class _Record(dict[str, Any]):
    """A dict that cannot be changed. Unlike a mapping proxy, it can be pickled and made JSON."""

    def _refuse(self, *args: Any, **keywords: Any) -> NoReturn:
        raise TypeError("a maze's recipe cannot be changed; change dict(maze.recipe) instead")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[type["_Record"], tuple[dict[str, Any]]]:
        return _Record, (dict(self),)


@dataclass(frozen=True, eq=False, repr=False)
class Maze:
    """A grid and its passages. It never changes: the `with_` methods return another view of it."""

    grid: Grid
    passages: Bytes  # The grid's flat array: a bit for each open side, or ABSENT.
    recipe: Mapping[str, Any] = field(default_factory=dict)  # Only a record of how it was made.
    unit: Literal["cell", "tile"] = "cell"  # With tiles, the walls are the grid's absent cells.
    origin: Position = (0, 0)  # The position of the top left cell.
    rooms: tuple[AnyRoom, ...] = ()
    exits: tuple[Opening, ...] = ()  # Gaps in the outline: drawn, never walked.
    doors: tuple[Opening, ...] = ()  # Gaps made for the present ends, which close with them.
    start: Position | None = None
    finishes: tuple[Position, ...] = ()  # The nearest counts.
    solution: Route | None = None
    generated: bool = False  # If mizmaze made it, ends may be suggested and walls opened for them.
    world: tuple[float, float] | None = None  # The size of the world that it is from, if any.
    own_ends: tuple[Position, Position] | None = None  # Those it was made for, and so suggests.
    labels: tuple[Label, ...] = ()  # Those of a trail: the true ones in order, and then the others.
    reveals: bool = False  # Whether the way between its own ends fills a picture.
    events: Ints | None = None  # How a user's own algorithm carved it. No file keeps this.
    stays_plain: bool = False  # Whether `plain` made it, so that no picture adds a puzzle's ends.
    locks: tuple[Lock, ...] = ()  # In the order in which the way meets them.
    dungeon: bool = False  # Whether its rooms were walled, and joined by doorways.
    sparse: bool = False  # Whether its cells that have no passage are filled in.

    def __post_init__(self) -> None:
        self.passages.flags.writeable = False
        object.__setattr__(self, "recipe", _Record(self.recipe))

    def __reduce__(self) -> tuple[type["Maze"], tuple[Any, ...]]:
        """Pickle it by its constructor, since NumPy's own copies can be written to."""
        return Maze, tuple(getattr(self, each.name) for each in dataclasses.fields(self))

    @classmethod
    def from_array(cls, tiles: ArrayLike) -> "Maze":
        """Make a maze of tiles.

        Args:
            tiles: A 2-D array, `[y, x]`, in which 1 is a wall.

        Returns:
            The maze: of cells if the tiles lie on the lattice, and otherwise of tiles.

        Raises:
            InputError: It is not such an array.
        """
        from mizmaze.maze.tiles import from_tiles

        return from_tiles(tiles)

    @property
    def width(self) -> int:
        """The width in cells."""
        return self.grid.width

    @property
    def height(self) -> int:
        """The height in cells."""
        return self.grid.height

    @property
    def seed(self) -> int | None:
        """The seed that made it, if mizmaze did."""
        return self.recipe.get("seed")

    @property
    def is_window(self) -> bool:
        """Whether it is part of a larger maze, to which its exits lead."""
        return any(self.origin) or (self.world is not None and bool(self.exits))

    @property
    def is_puzzle(self) -> bool:
        """Whether it was made to be solved between two ends, which its pictures then show."""
        designed = self.recipe.get("algorithm") == "puzzle" or "difficulty" in self.recipe
        return (designed or bool(self.labels) or self.is_game_level) and not self.is_window

    @property
    def is_game_level(self) -> bool:
        """Whether it is a dungeon, is sparse or has keys."""
        return self.dungeon or self.sparse or bool(self.locks)

    @property
    def finish(self) -> Position | None:
        """The finish that the solution reaches, or else the first one."""
        if self.solution is not None:
            return self.solution[-1]
        return self.finishes[0] if self.finishes else None

    # The three views.

    def plain(self) -> "Maze":
        """Return the plain view.

        Returns:
            The same maze with no start, finish or solution. No picture adds any, even to a puzzle.
        """
        return dataclasses.replace(self.without_ends(), stays_plain=True)

    def without_ends(self) -> "Maze":
        """Return the maze as `generate` gives it, so that a picture of a puzzle shows its own."""
        return dataclasses.replace(self, doors=(), start=None, finishes=(), solution=None)

    def with_ends(self, start: Position | None = None, finish: Finishes | None = None) -> "Maze":
        """Return the view with ends.

        Args:
            start, finish: Positions. One that is not given is kept, or else suggested. Of a
                list of finishes, the nearest counts.

        Returns:
            The same maze with those ends, and doors for any that lie on its outline.

        Raises:
            InputError: A position is outside the maze or in a wall.
        """
        from mizmaze.solvers import with_ends

        return with_ends(self, start, finish)

    def with_solution(self, method: "Method" = "shortest") -> "Maze":
        """Return the solved view.

        Args:
            method: As for `solve`.

        Returns:
            The same maze with its own or suggested ends, and the way between them.

        Raises:
            NoPathError: Nothing joins the ends.
        """
        maze = self.with_ends()
        return dataclasses.replace(maze, solution=maze.solve(method=method))

    def with_route(self, positions: Iterable[Position]) -> "Maze":
        """Return the view that shows any walk, which may turn back on itself.

        Args:
            positions: Each is one step from the last.

        Returns:
            The same maze, with that walk as its solution, and with its ends as the maze's.

        Raises:
            InputError: A step goes through a wall, or is not to a neighbor.
        """
        from mizmaze.solvers import with_route

        return with_route(self, positions)

    # Questions.

    def solve(
        self,
        start: Position | None = None,
        finish: Finishes | None = None,
        method: "Method" = "shortest",
        *,
        unit: str | None = None,
    ) -> Route:
        """Find the way between two cells.

        Args:
            start, finish: As for `with_ends`.
            method: "shortest" (or "bfs"), "backtracker" (or "dfs"), "recursive", "astar",
                "wall-follower", "tremaux" or "dead-end-fill". Or your own generator,
                `search(maze, start, finish)`.
            unit: With "tile", the ends and the way are in the tiles that `to_array` gives.

        Returns:
            The positions on the way, both ends included.

        Raises:
            NoPathError: Nothing joins the ends.
            GaveUpError: The method did not find the way that there is.
            InputError: An end is outside the maze or in a wall, or is needed and not shown.
        """
        from mizmaze.solvers import nearest, solve, solve_in

        if unit is None:
            return solve(self, start, finish, method)
        return nearest(finish, lambda each: solve_in(self, start, each, method, unit), len)

    def check(
        self,
        moves: str | Iterable[str] | Iterable[Sequence[int]],
        start: Position | None = None,
        finish: Finishes | None = None,
    ) -> Verdict:
        """Mark an answer, such as a language model's.

        Args:
            moves: Such as "EESW", "e, e, s, w" or "right right down left", or a longer reply
                with those after "Answer:". Text that cannot be read fails, and raises nothing.
                Or positions, as a list or as text, with or without the start.
            start, finish: As for `solve`.

        Returns:
            Whether it solves the maze, whether it is shortest, and where it first hits a wall.

        Raises:
            InputError: The answer is neither text nor positions, or has letters that the
                maze's steps lack.
            NoPathError: Nothing joins the ends.
        """
        way = self.cells_on(self.solve(start, finish))
        goals = {int(way[-1]), *map(self.cell_at, positions_in(finish) or self.finishes)}
        return judge(moves, self, way, goals)

    def inspect(self) -> "Measures":
        """Measure the maze.

        Returns:
            Whether it is perfect, its dead ends, its difficulty and more.

        Raises:
            TooLargeError: There is not the memory for it.
        """
        from mizmaze.solvers.measures import measure

        return measure(self)

    def neighbors(self, position: Position) -> list[Position]:
        """Return where one step can lead.

        Args:
            position: That of a cell.

        Returns:
            The positions that a passage joins to it.

        Raises:
            InputError: A position is outside the maze or in a wall.
        """
        cell = self.cell_at(position)
        sides = np.array([side for side in self.grid.sides if self.passages[cell] >> side & 1], int)
        return list(self.route(self.grid.neighbors(np.full(len(sides), cell), sides)))

    # Other forms.

    def to_array(self) -> Bytes:
        """Return the maze as tiles.

        Returns:
            A `uint8` array of `(2 * height + 1, 2 * width + 1)`, in which 1 is a wall.

        Raises:
            InputError: The grid is not square.
        """
        from mizmaze.maze.tiles import tiles_of

        return tiles_of(self).whole()

    def to_networkx(self) -> "networkx.Graph[Position]":
        """Return the maze as a graph.

        Returns:
            Positions as nodes and passages as edges. A node's `pos` is its center on paper.
        """
        from mizmaze.formats.graph import to_networkx

        return to_networkx(self)

    def to_pointmaze(self, **style: Any) -> list[list[int | str]]:
        """Return the maze for Gymnasium-Robotics.

        Args:
            style: `passage_tiles` and `wall_tiles`.

        Returns:
            Its `maze_map`: rows in which 1 is a wall, "r" the start and "g" a finish.

        Raises:
            InputError: The grid is not square.
        """
        from mizmaze.formats import pointmaze, style_for

        return pointmaze.maze_map(self, style_for("pointmaze.json", None, style))

    def to_bytes(self, format: str, style: "Style | None" = None, **options: Any) -> bytes:
        """Return the maze as the contents of a file.

        Args:
            format: An extension without its dot, such as "svg".
            style, options: As for `save`.

        Returns:
            What `save` would write.

        Raises:
            InputError: The format cannot hold this maze, or does not heed one of the options.
        """
        from mizmaze import formats

        formats.check_format(format, self.grid.kind)
        return formats.to_bytes(self, format, formats.style_for(format, style, options, self))

    def save(
        self, path: str | os.PathLike[str], style: "Style | None" = None, **options: Any
    ) -> None:
        """Write a file, which takes its name only once it is whole.

        Args:
            path: Its extension names the format.
            style: How the maze should look.
            options: Any of Style's fields, which then count instead.

        Raises:
            InputError: The format cannot hold this maze, or does not heed one of the options.
            WriteError: The file cannot be written.
        """
        from mizmaze import formats

        formats.save(self, path, formats.style_for(formats.format_of(path), style, options, self))

    def animate(self, method: "Method | None" = None, **style: Any) -> "Animation":
        """Return an animation of the carving, or of a search.

        Args:
            method: The solver to watch, as for `solve`. With none, the carving is shown.
            style: As for `save`.

        Returns:
            A GIF that Jupyter shows. It has `save(path)`, and its bytes are `data`.

        Raises:
            InputError: The carving is not known, as for a maze that was read from a picture.
            TooLargeError: The maze has over 10,000 cells.
        """
        from mizmaze import formats
        from mizmaze.formats import gif

        return gif.Animation(gif.filmed(self, method, formats.style_for("gif", None, style)))

    def __str__(self) -> str:
        return self.to_bytes("box").decode().rstrip("\n")

    def _repr_png_(self) -> bytes | None:
        """Return the picture that Jupyter shows."""
        side = round(np.ptp(self.grid.lattice.bounds(), axis=0).max() * self.grid.sheet_count**0.5)
        cell, most = (None, 200) if self.locks else (min(max(800 // side, 4), 20), 1000)
        return self.to_bytes("png", cell_size=cell) if side <= most else None

    def __repr__(self) -> str:
        made = f", {self.recipe.get('algorithm')}, seed {self.seed}" if self.recipe else ""
        return f"<Maze {self.grid.size} {self.grid.name}{made}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Maze):
            return NotImplemented
        names = [each.name for each in dataclasses.fields(self) if each.name not in _UNCOMPARED]
        return np.array_equal(self.passages, other.passages) and all(
            getattr(self, name) == getattr(other, name) for name in names
        )

    def __hash__(self) -> int:
        return hash((self.grid, self.passages.tobytes()))

    # Between users' positions and the kernels' cells.

    def cell_at(self, position: Position, what: str = "the position") -> int:
        """Return the cell at a position. Refuses one that is outside the maze or in a wall."""
        given = whole_position(what, position, self.grid.axes)
        (left, top), grid = self.origin, self.grid
        x, y, floor = given[0] - left, given[1] - top, given[2:]
        if not (
            0 <= y < grid.row_count
            and 0 <= x < grid.row_length(y)
            and 0 <= sum(floor) < grid.sheet_count
        ):
            across, down, *up = grid.axes.split(",")
            last = grid.row_length(min(max(y, 0), grid.row_count - 1)) - 1
            raise InputError(
                f"{what} {written(given)} is outside the maze; the order is {grid.axes}, with "
                f"{across} from {left} to {left + last} "
                f"and {down} from {top} to {top + grid.row_count - 1}"
                + f", on floors 0 to {grid.sheet_count - 1}"
                * len(up)
            )
        cell = int(grid.index(x, y, *floor))
        if self.passages[cell] & OUTSIDE or (self.sparse and not self.passages[cell]):
            where = "inside a wall" if self.unit == "tile" else "not part of the maze's shape"
            where = where if self.passages[cell] else "filled in"
            present = np.flatnonzero((self.passages < OUTSIDE) & (self.passages >= self.sparse))
            apart = grid.lattice.centers(present) - grid.lattice.centers(np.array([cell]))
            near = self.position_of(present[np.hypot(*apart.T).argmin()])
            raise InputError(
                f"{what} {written(given)} is {where}; "
                f"the nearest open {self.unit} is {written((*near[:2], *floor))}"
            )
        return cell

    def position_of(self, cell: int) -> Position:
        """Return the position of a cell."""
        return self.route(np.array([cell]))[0]

    def route(self, cells: Ints) -> Route:
        """Return the positions of some cells."""
        if np.ndim(cells) != 1:
            raise InputError("route takes cells' numbers, not positions; use solve for a route")
        return Route(np.stack(self.grid.positions(cells), axis=-1), self.origin)

    def cells_on(self, route: Route) -> Ints:
        """Return the cells of a route through this maze."""
        ours = *self.origin, 0
        shift = [theirs - ours[axis] for axis, theirs in enumerate(route.origin)]
        return self.grid.index(*(route.points + shift).T)

    def filled_cells(self) -> Ints:
        """Return the cells of a sparse maze that are filled in."""
        return np.flatnonzero(self.passages == 0) if self.sparse else np.zeros(0, int)

    def with_cell_edges(self) -> "Maze":
        """Return the same maze without its curve, so that it is drawn as a staircase."""
        grid = self.grid
        if grid.follows_curve:
            raise InputError(
                f"{grid.kind.described()} has no outline but its curve; omit {named('outline')}"
            )
        if grid.curve is None:
            return self
        return dataclasses.replace(self, grid=grid.masked(grid.mask).closing(grid.closed_sides()))

    def with_gaps(self) -> Bytes:
        """Return the flat array as it is drawn, with the exits and doors open too."""
        if not self.exits and not self.doors:
            return self.passages
        cells = self.passages.copy()
        where, sides = np.array([*self.exits, *self.doors]).T
        np.bitwise_or.at(cells, where, (1 << sides).astype(np.uint8))
        return cells
