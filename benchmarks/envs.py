"""Steps a second of the Gymnasium environments, beside Minigrid's and Jumanji's.

    pip install ".[research]" minigrid jumanji dm-tree
    python benchmarks/envs.py

Actions are random and drawn beforehand, and episodes that end are reset. All run warm and take
turns, and are timed by processor time. On Linux the process is held to one core.
"""

import os
import statistics

if hasattr(os, "sched_setaffinity"):  # Before JAX starts its threads.
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

import gymnasium
import jax
import jumanji
import numpy as np
from jumanji.wrappers import VmapAutoResetWrapper
from timing import cpu, ratio, table

ID = "mizmaze.envs:mizmaze/Maze-v0"
MANY, ROUNDS = 1024, 5
RNG = np.random.default_rng(1)


def single(name, steps, **options):
    """Return some work, and how many steps it takes."""
    env = gymnasium.make(name, **options)
    env.reset(seed=1)
    actions = RNG.integers(env.action_space.n, size=steps).tolist()

    def work():
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()

    return work, steps


def vector(steps, **options):
    envs = gymnasium.make_vec(ID, MANY, size=10, **options)
    envs.reset(seed=1)
    actions = RNG.integers(4, size=(steps, MANY))

    def work():
        for each in actions:
            envs.step(each)

    return work, steps * MANY


def jumanjis(steps):
    env = VmapAutoResetWrapper(jumanji.make("Maze-v0"))
    state, _ = jax.jit(env.reset)(jax.random.split(jax.random.PRNGKey(1), MANY))
    step = jax.jit(env.step)
    actions = list(jax.numpy.asarray(RNG.integers(4, size=(steps, MANY))))

    def work():
        nonlocal state
        for each in actions:
            state, seen = step(state, each)
        jax.block_until_ready(seen)

    return work, steps * MANY


def against(peer, runs):
    """Return a row for each run, of which one is the peer's."""
    for work, _ in runs.values():
        work()
    rates = {name: [] for name in runs}
    for _ in range(ROUNDS):
        for name, (work, steps) in runs.items():
            rates[name].append(steps / cpu(work))
    return [
        (name, f"{statistics.median(each):,.0f}", ratio(each, rates[peer]))
        for name, each in rates.items()
    ]


def main():
    # Jumanji's episodes end after 100 steps, so one row has that limit too.
    variants = {"": {}, ", window=5": {"window": 5}, ", max_steps=100": {"max_steps": 100}}
    variants[", test split"] = {"split": "test"}
    ones = {"Minigrid FourRooms": single("minigrid:MiniGrid-FourRooms-v0", 5000)}
    ones |= {f"one{name}": single(ID, 50_000, size=10, **each) for name, each in variants.items()}
    many = {"Jumanji Maze-v0": jumanjis(100)}
    many |= {f"{MANY:,} at once{name}": vector(800, **each) for name, each in variants.items()}
    rows = *against("Minigrid FourRooms", ones), *against("Jumanji Maze-v0", many)
    table(("Environment", "Steps a second", "× the peer"), *rows)


if __name__ == "__main__":
    main()
