"""Train Stable-Baselines3's PPO on small mazes, and try it on the test split beside a random walk.

pip install stable-baselines3
python benchmarks/ppo.py --plot docs/images/ppo.png
"""

import argparse
import time

import gymnasium
import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from timing import table

ID = "mizmaze.envs:mizmaze/Maze-v0"
TASK = {"size": 4, "algorithm": "wilson", "window": 5, "max_steps": 32}
EPISODES = 1000
ROUNDS, STEPS = 10, 24_576


def solved(act, split):
    """The share of first episodes that end at the finish."""
    envs = gymnasium.make_vec(ID, EPISODES, split=split, **TASK)
    seen, _ = envs.reset(seed=10**6)
    won = np.zeros(EPISODES, bool)
    for _ in range(TASK["max_steps"]):
        seen, _, terminated, _, _ = envs.step(act(seen))
        won |= terminated
    return won.mean()


def plot(rows, chance, path):
    import matplotlib.pyplot as plt

    steps, train, test = np.array(rows).T
    figure, axes = plt.subplots(figsize=(6, 3.4), layout="constrained")
    axes.plot(steps / 1000, 100 * test, "o-", color="#2f6fed", label="PPO, test mazes")
    axes.plot(steps / 1000, 100 * train, ":", color="#1b1f2a", label="PPO, training mazes")
    axes.axhline(100 * chance, color="#e02d2d", label="Random walk, test mazes")
    axes.set(xlabel="Thousands of training steps", ylabel="Solved, %", ylim=(0, 100))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower right")
    figure.savefig(path, dpi=120)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--plot", help="a picture to write")
    given = parser.parse_args()
    torch.set_num_threads(1)
    train = make_vec_env(lambda: gymnasium.make(ID, **TASK), n_envs=32)
    agent = PPO(
        "MlpPolicy", train, n_steps=64, batch_size=256, learning_rate=1e-3, gamma=0.9, seed=1
    )
    rng, rows, took = np.random.default_rng(1), [], 0.0
    chance = solved(lambda seen: rng.integers(4, size=len(seen)), "test")
    for done in range(ROUNDS + 1):
        began = time.process_time()
        if done:
            agent.learn(STEPS, reset_num_timesteps=False)
        took += time.process_time() - began
        shares = (solved(lambda seen: agent.predict(seen)[0], each) for each in ("train", "test"))
        rows.append((agent.num_timesteps, *shares))
    table(("Steps", "Training mazes solved", "Test mazes solved"), *rows)
    print(f"random walk: {chance}; training took {took:.0f} s of processor time")
    if given.plot:
        plot(rows, chance, given.plot)


if __name__ == "__main__":
    main()
