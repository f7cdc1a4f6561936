"""The state and the rules that both environments share. Each agent has a board of tiles."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

import numpy as np
from gymnasium import spaces

from mizmaze.dataset.recipe import DatasetRecipe, parse_shares
from mizmaze.drawing.style import Style, rgb
from mizmaze.envs.episodes import BATCH_CELLS, Episodes
from mizmaze.errors import InputError
from mizmaze.grids.cells import EAST, NORTH, SOUTH, WEST
from mizmaze.grids.estimates import ARRAYS, LINE
from mizmaze.recipe.fields import Braid
from mizmaze.runtime import memory
from mizmaze.runtime.arrays import Bytes, Ints, unsigned
from mizmaze.runtime.compiler import helper, kernel
from mizmaze.runtime.options import Option, Options

RENDER_MODES = ("rgb_array", "ansi")
METADATA = {"render_modes": list(RENDER_MODES), "render_fps": 8}

WALLS, AGENT, FINISH = range(3)  # A board's planes.
X, Y, FINISH_X, FINISH_Y, TAKEN = range(5)  # An agent's tile, its goal's, and its steps so far.

_CHARACTERS = np.frombuffer(b" #AF", "S1")
_COLORS = Style.background, Style.wall_color, Style.solution_color, Style.finish_color
_PIXELS = 2, 14  # Across a wall, and across a cell.
_SHARES = partial(parse_shares, option="shares")


@dataclass(frozen=True)
class Task(Options):
    """An environment's options."""

    size: Annotated[int | str | tuple[int, int], Option("In cells: 10, or (12, 8).")] = 10
    algorithm: Annotated[str | Sequence[str], Option("One, or a list to mix.")] = "backtracker"
    braid: Braid = 0.0
    corners: Annotated[bool, Option("Go from corner to corner, not between any cells.")] = False
    split: Annotated[str, Option("Whose mazes: train, validation or test.")] = "train"
    shares: Annotated[
        Sequence[float], Option("The splits' shares: 0.8, 0.1 and 0.1.", parse=_SHARES)
    ] = (0.8, 0.1, 0.1)
    symmetry: Annotated[bool, Option("Keep rotations and reflections in one split.")] = False
    max_steps: Annotated[
        int | None, Option("The step limit; by default four for each cell.", low=1, high=2**62)
    ] = None
    window: Annotated[
        int | None, Option("See only so many cells across, an odd number.", low=1)
    ] = None
    render_mode: Annotated[str | None, Option("", choices=RENDER_MODES)] = None

    def dataset(self) -> DatasetRecipe:
        """Return the recipe of the candidates."""
        size: Any = self.size if hasattr(self.size, "__len__") else (self.size, self.size)
        same = {name: getattr(self, name) for name in ("algorithm", "braid", "corners", "symmetry")}
        return DatasetRecipe(size, seed=0, split=self.shares, **same)


class Boards:
    """Several agents, each in a maze of its own."""

    def __init__(self, task: Task, count: int) -> None:
        self.task, dataset = task, task.dataset()
        grid, window = dataset.grid, task.window
        if grid.count == 1:
            raise InputError("an episode needs a start and a finish; use a size larger than 1x1")
        if window and window % 2 == 0:
            raise InputError(f"window must be odd, to center the agent; use {window + 1}")
        self.margin = window // 2 if window else 0  # Cells of solid wall around the maze.
        rows, columns = grid.height + 2 * self.margin, grid.width + 2 * self.margin
        each = 2 * LINE + 4 * ARRAYS * (rows + 2) * (columns + 2)
        what = f"an environment of {count:,} {grid.size} mazes"
        memory.require(count * each + 3 * ARRAYS * BATCH_CELLS, what, "use fewer, or smaller ones")
        dataset.check_fits()

        self.episodes = Episodes(dataset, task.split, count)
        self.limit = task.max_steps or 4 * grid.count
        self.tiles = np.zeros((count, 3, 2 * rows + 1, 2 * columns + 1), np.uint8)
        self.tiles[:, WALLS] = 1
        self.distances = np.zeros((count, rows, columns), np.int32)
        self.agents = np.zeros((count, 5), np.int64)
        self.candidates = [0] * count
        shape = (3, 2 * window + 1, 2 * window + 1) if window else self.tiles.shape[1:]
        self.observation_space = spaces.Box(0, 1, shape, np.uint8)
        self._inner_cells = (slice(self.margin, -self.margin or None),) * 2
        self._inner_tiles = (slice(2 * self.margin, -2 * self.margin or None),) * 2

    def begin(self, agent: int) -> int:
        """Put an agent at the start of its next maze. Returns the steps to the finish."""
        self.candidates[agent], walls, distances, start, finish = self.episodes.take(agent)
        board, corner = self.tiles[agent], 2 * self.margin + 1
        board[AGENT:] = 0
        board[WALLS][self._inner_tiles] = walls
        self.distances[agent][self._inner_cells] = distances
        x, y, finish_x, finish_y = (2 * each + corner for each in (*start, *finish))
        board[AGENT, y, x] = board[FINISH, finish_y, finish_x] = 1
        self.agents[agent] = x, y, finish_x, finish_y, 0
        return int(distances[start[1], start[0]])

    def observe(self, agent: int) -> Bytes:
        """Return a copy of what an agent sees."""
        board: Bytes = self.tiles[agent]
        if reach := self.task.window:
            x, y, *_ = self.agents[agent].tolist()
            board = board[:, y - reach : y + reach + 1, x - reach : x + reach + 1]
        return board.copy()

    def observe_all(self) -> Bytes:
        """Return a copy of what each agent sees."""
        if not self.task.window:
            return self.tiles.copy()
        seen = np.zeros((len(self.agents), *self.observation_space.shape), np.uint8)
        _fill_windows(seen, self.tiles, self.agents)
        return seen

    def render(self, agent: int) -> Any:
        """Return an agent's whole maze as text or as pixels, or None if there is no render mode."""
        if not self.task.render_mode:
            return None
        walls, here, finish = self.tiles[agent][:, *self._inner_tiles]
        kinds = np.where(here, 2, walls + 3 * finish)
        if self.task.render_mode == "ansi":
            return "".join(f"{row.tobytes().decode()}\n" for row in _CHARACTERS[kinds])
        for axis, length in enumerate(kinds.shape):
            kinds = kinds.repeat(np.resize(_PIXELS, length), axis)
        return np.array(list(map(rgb, _COLORS)), np.uint8)[kinds]


@helper
def move(tiles: Bytes, distances: Ints, agents: Ints, agent: int, side: int) -> int:
    """Move an agent one cell, unless a wall is in the way. Returns the steps to the finish."""
    x, y = agents[agent, X], agents[agent, Y]
    dx, dy = int(side == EAST) - int(side == WEST), int(side == SOUTH) - int(side == NORTH)
    if not tiles[agent, WALLS, y + dy, x + dx]:
        tiles[agent, AGENT, y, x] = 0
        x, y = x + 2 * dx, y + 2 * dy
        tiles[agent, AGENT, y, x] = 1
        agents[agent, X], agents[agent, Y] = x, y
    agents[agent, TAKEN] += 1
    return int(distances[agent, y // 2, x // 2])


@kernel(cost=0.05)
def _fill_windows(seen: Bytes, tiles: Bytes, agents: Ints) -> None:
    """Copy the walls around each agent. The other planes are blank but for one tile."""
    count, _, side, _ = seen.shape
    reach = side // 2
    for agent in range(count):
        left, top = unsigned(agents[agent, X] - reach), unsigned(agents[agent, Y] - reach)
        for y in range(side):
            for x in range(side):
                seen[agent, WALLS, y, x] = tiles[
                    agent, WALLS, unsigned(top + y), unsigned(left + x)
                ]
        seen[agent, AGENT, reach, reach] = 1
        x, y = agents[agent, FINISH_X] - left, agents[agent, FINISH_Y] - top
        if 0 <= x < side and 0 <= y < side:
            seen[agent, FINISH, y, x] = 1
