"""The mazes that agents meet: for each agent, a run of a dataset's candidates, less other splits.

A seed says at which candidate a run begins. They are made many at a time, for all agents together,
and the size of those batches has no bearing on any run.
"""

from collections import deque
from typing import NamedTuple

import numpy as np

from mizmaze.dataset.candidates import make_candidates
from mizmaze.dataset.distinct import connections_of, keys_of, splits_of
from mizmaze.dataset.recipe import DatasetRecipe
from mizmaze.dataset.rows import split_names, walls_of
from mizmaze.dataset.selection import usual_patience
from mizmaze.errors import InputError, choose
from mizmaze.grids.search import breadth_first
from mizmaze.recipe.fields import check_seed
from mizmaze.runtime.arrays import Bytes, Ints
from mizmaze.runtime.random import draw, source

BATCH_CELLS = 1 << 20  # For all agents together, unless one maze each takes more.
_BATCH_MAZES = 64  # For one agent: enough to hide Python's share of the work.


class Episode(NamedTuple):
    """A maze with its ends."""

    candidate: int
    walls: Bytes  # As tiles.
    distances: Ints  # From each cell to the finish, by `[y, x]`.
    start: list[int]
    finish: list[int]


class Episodes:
    """An endless run of episodes for each of several agents."""

    def __init__(self, dataset: DatasetRecipe, split: str, agents: int) -> None:
        names = split_names(dataset)
        self.dataset, self._split = dataset, names.index(choose("split", split, names))
        self._next = np.zeros(agents, np.int64)
        self._ready: list[deque[Episode]] = [deque() for _ in range(agents)]
        self._batch = 1
        self._largest = min(max(BATCH_CELLS // (agents * dataset.grid.slots), 1), _BATCH_MAZES)
        for agent in range(agents):
            self.seed(agent, None)

    def seed(self, agent: int, seed: int | None) -> None:
        """Begin an agent's run again, from that seed or a fresh one."""
        self._next[agent] = draw(source(check_seed(seed), "episodes"), 2**61)
        self._ready[agent].clear()
        self._batch = 1  # It grows with use, so a caller who seeds every episode wastes little.

    def take(self, agent: int) -> Episode:
        """Return an agent's next episode."""
        misses = 0
        while not self._ready[agent]:
            tried, kept = self._make_batch()
            misses = 0 if kept else misses + tried
            if misses > usual_patience(self.dataset):
                raise InputError(
                    f"none of {misses:,} {self.dataset.grid.size} mazes was in the split "
                    f"{split_names(self.dataset)[self._split]}; use a larger size or other shares"
                )
        return self._ready[agent].popleft()

    def _make_batch(self) -> tuple[int, int]:
        """Make candidates for the agents that have few. Returns how many were made, and kept."""
        dataset, grid, batch = self.dataset, self.dataset.grid, self._batch
        agents = np.flatnonzero([len(ready) <= 1 for ready in self._ready])
        numbers = (self._next[agents, None] + np.arange(batch)).ravel()
        cells, steps, ways = make_candidates(dataset, numbers)
        self._next[agents] += batch
        self._batch = min(2 * batch, self._largest)

        connections = connections_of(cells, grid)
        splits = splits_of(keys_of(connections, dataset.symmetry), dataset.split)
        if not len(kept := np.flatnonzero(splits == self._split)):
            return len(numbers), 0
        lasts = np.cumsum(steps + 1)[kept] - 1
        ends = ways[lasts - steps[kept]], ways[lasts]
        # The mazes lie end to end in one flat array, so one search serves them all.
        goals = ends[1] + grid.slots * np.arange(len(kept))
        distances = breadth_first(cells[kept].ravel(), grid.links, goals).distances()
        made = map(
            Episode,
            numbers[kept].tolist(),
            walls_of(connections[kept]),
            distances.reshape(len(kept), -1, grid.stride)[:, 1:-1, 1:-1],
            *(np.stack(grid.positions(each), axis=1).tolist() for each in ends),
        )
        for agent, episode in zip(agents[kept // batch].tolist(), made, strict=True):
            self._ready[agent].append(episode)
        return len(numbers), len(kept)
