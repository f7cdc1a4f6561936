"""The environment for many agents, which all step in one kernel."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from mizmaze.envs.boards import METADATA, TAKEN, Boards, Task, move
from mizmaze.errors import InputError, whole_number
from mizmaze.runtime.arrays import Bools, Bytes, Ints
from mizmaze.runtime.compiler import kernel


class MazeVectorEnv(VectorEnv[Bytes, Any, Any]):
    """Many of `MazeEnv` at once. The step after an episode's last begins the next episode.

    Args:
        num_envs: How many.
        max_episode_steps: A further limit, as Gymnasium's `TimeLimit` is for a single one.
        options: As for `MazeEnv`.

    Raises:
        InputError: An option cannot be used.
    """

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self, num_envs: int = 1, max_episode_steps: int | None = None, **options: Any
    ) -> None:
        self.num_envs = count = whole_number("num_envs", num_envs, 1)
        self._boards = Boards(Task(**options), count)
        self._time_limit = 2**62
        if max_episode_steps is not None:
            self._time_limit = whole_number("max_episode_steps", max_episode_steps, 1)
        self._needed = np.full(count, -1, np.int64)  # Negative until the agent has a maze.
        self._over = np.zeros(count, bool)
        self.render_mode = self._boards.task.render_mode
        self.single_observation_space = self._boards.observation_space
        self.single_action_space = Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Bytes, dict[str, Any]]:
        """Begin new episodes: for all, or those in the option "reset_mask". Seeds count up."""
        count, others = self.num_envs, dict(options or {})
        mask = np.array(others.pop("reset_mask", [True] * count), bool)
        if others or mask.shape != (count,):
            raise InputError(f"the only option of reset is reset_mask, with {count:,} booleans")
        if seed is not None and not hasattr(seed, "__len__"):
            super().reset(seed=(first := whole_number("seed", seed, 0)))
            seed = range(first, first + count)
        seeds: Any = [None] * count if seed is None else seed
        if len(seeds) != count:
            raise InputError(f"give one seed, or a list of {count:,}")
        for agent in np.flatnonzero(mask).tolist():
            if seeds[agent] is not None:
                self._boards.episodes.seed(agent, seeds[agent])
        self._begin(mask)
        return self._boards.observe_all(), self._info(mask)

    def step(self, actions: Any) -> tuple[Bytes, Any, Bools, Bools, dict[str, Any]]:
        """Take a step in each maze. An agent whose episode is over gets a new maze instead."""
        boards, needed, sides = self._boards, self._needed, np.asarray(actions)
        if needed.min() < 0:
            raise ResetNeeded("call reset before step")
        if sides.shape != needed.shape or sides.dtype.kind not in "iu" or (sides >> 2).any():
            raise InputError(f"give {len(needed):,} actions, each 0, 1, 2 or 3")
        _move_each(sides.astype(np.int64), boards.tiles, boards.distances, boards.agents, needed)
        self._begin(self._over)
        terminated, taken = needed == 0, boards.agents[:, TAKEN]
        truncated = (taken >= boards.limit) & ~terminated | (taken >= self._time_limit)
        self._over = terminated | truncated
        info = self._info(np.ones(len(needed), bool))
        return boards.observe_all(), terminated.astype(float), terminated, truncated, info

    def render(self) -> tuple[Any, ...]:
        """Return each whole maze, as `render_mode` asks."""
        return tuple(map(self._boards.render, range(self.num_envs)))

    def _begin(self, mask: Bools) -> None:
        for agent in np.flatnonzero(mask).tolist():
            self._needed[agent], self._over[agent] = self._boards.begin(agent), False

    def _info(self, mask: Bools) -> dict[str, Any]:
        return {"steps_needed": self._needed * mask, "_steps_needed": mask}


@kernel(cost=1.5)
def _move_each(sides: Ints, tiles: Bytes, distances: Ints, agents: Ints, needed: Ints) -> None:
    for agent in range(len(sides)):
        needed[agent] = move(tiles, distances, agents, agent, sides[agent])
