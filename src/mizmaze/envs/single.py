"""The environment for one agent."""

from typing import Any

import gymnasium
from gymnasium.error import ResetNeeded

from mizmaze.dataset import remake
from mizmaze.envs.boards import METADATA, TAKEN, Boards, Task, move
from mizmaze.errors import InputError
from mizmaze.maze import Maze
from mizmaze.runtime.arrays import Bytes


class MazeEnv(gymnasium.Env[Bytes, Any]):
    """A Gymnasium environment, in which an agent walks to the finish of a new maze each episode.

    Actions 0 to 3 are north, east, south and west. The reward is 1 at the finish, and otherwise 0.

    Args:
        options: The size, the split and the others that docs/research.md lists.

    Raises:
        InputError: An option cannot be used.
    """

    metadata = METADATA

    def __init__(self, **options: Any) -> None:
        self._boards, self._started = Boards(Task(**options), 1), False
        self.render_mode = self._boards.task.render_mode
        self.observation_space = self._boards.observation_space
        self.action_space = gymnasium.spaces.Discrete(4)

    @property
    def maze(self) -> Maze:
        """This episode's maze, with its ends and a shortest way."""
        if not self._started:
            raise ResetNeeded("there is no maze yet; call reset first")
        return remake(self._boards.episodes.dataset.to_json(), self._boards.candidates[0])

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Bytes, dict[str, Any]]:
        """Begin the next episode or, with a seed, that seed's first."""
        if options:
            raise InputError("reset takes no options; give them to gymnasium.make")
        super().reset(seed=seed)
        if seed is not None:
            self._boards.episodes.seed(0, seed)
        needed, self._started = self._boards.begin(0), True
        return self._boards.observe(0), {"steps_needed": needed}

    def step(self, action: Any) -> tuple[Bytes, float, bool, bool, dict[str, Any]]:
        """Take one step. One into a wall leaves the agent where it is, and still counts."""
        if not self._started:
            raise ResetNeeded("call reset before step")
        try:
            side = range(4).index(action.__index__())
        except (AttributeError, TypeError, ValueError):
            raise InputError(f"an action is 0, 1, 2 or 3, not {action!r:.50}") from None
        boards = self._boards
        # For one step, plain Python on memory views is quicker than a call to compiled code.
        views: Any = boards.tiles.data, boards.distances.data, boards.agents.data
        needed = move(views[0], views[1], views[2], 0, side)
        truncated = needed > 0 and views[2][0, TAKEN] >= boards.limit
        return boards.observe(0), float(not needed), not needed, truncated, {"steps_needed": needed}

    def render(self) -> Any:
        """Return the whole maze, as `render_mode` asks."""
        return self._boards.render(0)
