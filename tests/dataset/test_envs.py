"""The Gymnasium environments."""

import copy
import subprocess
import sys
import warnings

import gymnasium
import networkx as nx
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

from mizmaze import InputError, TooLargeError, make_dataset
from mizmaze.dataset.rows import walls_of
from mizmaze.envs import episodes

pytestmark = pytest.mark.usefixtures("interpreted")

ID = "mizmaze.envs:mizmaze/Maze-v0"
STEPS = (0, -1), (1, 0), (0, 1), (-1, 0)
TASKS = [
    {"size": (4, 3), "max_steps": 9},
    {"size": 3, "window": 5, "braid": 0.5, "algorithm": ["wilson", "prim"], "split": "test"},
    {"size": "3x2", "corners": True, "window": 1, "shares": [1], "max_steps": 5},
]
each_task = pytest.mark.parametrize("task", TASKS, ids=str)


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(episodes, "_BATCH_MAZES", 8)


@each_task
def test_it_passes_gymnasiums_checker(task):
    with warnings.catch_warnings(action="error", category=UserWarning):
        check_env(gymnasium.make(ID, **task).unwrapped)


@pytest.mark.parametrize("task", [*TASKS, {"size": 5, "algorithm": "puzzle"}], ids=str)
def test_it_follows_the_rules_in_its_maze(task):
    env, rng = gymnasium.make(ID, **task), np.random.default_rng(1)
    for seed in range(4):
        seen, info = env.reset(seed=seed)
        maze = env.unwrapped.maze
        graph, at, over = maze.to_networkx(), maze.start, False
        limit = task.get("max_steps", 4 * len(graph))
        for taken in range(1, limit + 2):
            planes = np.stack([maze.without_ends().to_array()] * 3) * [[[1]], [[0]], [[0]]]
            for plane, (x, y) in (1, at), (2, maze.finish):
                planes[plane, 2 * y + 1, 2 * x + 1] = 1
            if window := task.get("window"):
                padded = [np.pad(planes[p], window, constant_values=p == 0) for p in range(3)]
                planes = np.stack(padded)[:, 2 * at[1] + 1 :, 2 * at[0] + 1 :]
                planes = planes[:, : 2 * window + 1, : 2 * window + 1]
            assert np.array_equal(seen, planes)
            assert info == {"steps_needed": nx.shortest_path_length(graph, at, maze.finish)}
            if over:
                break
            action = rng.integers(4)
            other = at[0] + STEPS[action][0], at[1] + STEPS[action][1]
            at = other if graph.has_edge(at, other) else at
            seen, reward, terminated, truncated, info = env.step(action)
            assert reward == terminated == (at == maze.finish)
            assert truncated == (taken == limit and not terminated)
            over = terminated or truncated


def layouts(env, count, seed):
    return [env.reset(seed=None if turn else seed)[0][0].tobytes() for turn in range(count)]


def test_a_seed_repeats_its_episodes_whatever_the_batches(monkeypatch):
    env = gymnasium.make(ID, size=5)
    first = layouts(env, 12, 7)
    assert len(set(first)) == 12
    assert first == layouts(env, 12, 7) != layouts(env, 12, 8)
    assert layouts(copy.deepcopy(env), 3, None) == layouts(env, 3, None)
    monkeypatch.setattr(episodes, "_BATCH_MAZES", 1)
    assert first == layouts(gymnasium.make(ID, size=5), 12, 7)


@pytest.mark.parametrize("symmetry", [False, True])
def test_a_layout_is_in_the_split_that_a_dataset_gives_it(symmetry):
    """The dataset holds every perfect maze of its size, or with symmetry one image of each."""
    count, options = 6 if symmetry else 15, {"algorithm": "wilson", "symmetry": symmetry}
    data = make_dataset(count, 3, 2, seed=5, split=(0.5, 0.5), **options)
    flips = [(1, 1), (1, -1), (-1, 1), (-1, -1)] if symmetry else [(1, 1)]
    for number, split in enumerate(("train", "test")):
        walls = walls_of(data["connections"][data["split"] == number])
        env = gymnasium.make(ID, size=(3, 2), split=split, shares=(0.5, 0.5), **options)
        wanted = {each[::y, ::x].tobytes() for each in walls for y, x in flips}
        assert set(layouts(env, 90, 1)) == wanted


@pytest.mark.parametrize("task", [*TASKS, {"size": 2, "max_episode_steps": 3}], ids=str)
def test_the_vector_form_agrees_with_single_ones_step_for_step(task, both_ways):
    native, plain = (
        gymnasium.make_vec(ID, 3, mode, render_mode="ansi", **task) for mode in (None, "sync")
    )
    assert type(native).__name__ == "MazeVectorEnv"
    assert native.observation_space == plain.observation_space
    assert native.action_space == plain.action_space
    assert native.metadata["autoreset_mode"] == plain.metadata["autoreset_mode"]
    rng, ended = np.random.default_rng(2), 0
    for seed, mask in (4, None), (None, None), ([9, None, 1], None), (None, [True, False, True]):
        one, other = (
            envs.reset(seed=seed, options=mask and {"reset_mask": np.array(mask)})
            for envs in (native, plain)
        )
        np.testing.assert_equal(one, other)
        for actions in rng.integers(4, size=(40, 3)):
            one, other = native.step(actions), plain.step(actions)
            np.testing.assert_equal(one, other)
            ended += (one[2] | one[3]).sum()
        assert native.render() == plain.render()
    assert ended > 5


def test_it_renders_the_whole_maze():
    text, picture = (
        gymnasium.make(ID, size=(4, 3), window=3, render_mode=mode)
        for mode in ("ansi", "rgb_array")
    )
    for env in text, picture:
        env.reset(seed=3)
    maze, pixels = text.unwrapped.maze, picture.render()
    lines = maze.without_ends().to_bytes("txt").decode()
    assert text.render().replace("A", " ").replace("F", " ") == lines
    assert pixels.shape == (50, 66, 3)
    for (x, y), letter, strongest in (maze.start, "A", 2), (maze.finish, "F", 0):
        assert text.render().split("\n")[2 * y + 1][2 * x + 1] == letter
        assert pixels[16 * y + 9, 16 * x + 9].argmax() == strongest


@pytest.mark.parametrize(
    ("task", "message"),
    [
        ({"size": 1}, "larger than 1x1"),
        ({"size": 2.5}, "whole number"),
        ({"window": 4}, "use 5"),
        ({"split": "dev"}, "train, validation, test"),
        ({"shares": (0.5, 0.2)}, "shares add up to 0.7"),
        ({"max_steps": 0}, "at least 1"),
        ({"algorithm": "best"}, "unknown algorithm"),
        ({"size": 2, "split": "test", "shares": (1, 0)}, "in the split test"),
    ],
    ids=str,
)
def test_a_task_that_cannot_be_set_is_refused(task, message, monkeypatch):
    monkeypatch.setattr(episodes, "usual_patience", lambda dataset: 50)
    for make in gymnasium.make, gymnasium.make_vec:
        with pytest.raises(InputError, match=message):
            make(ID, **task).reset()


def test_misuse_is_refused():
    env, envs = gymnasium.make(ID, size=3).unwrapped, gymnasium.make_vec(ID, 2, size=3)
    for each, action in (env, 0), (envs, [0, 0]):
        with pytest.raises(ResetNeeded):
            each.step(action)
        with pytest.raises(InputError, match="option"):
            each.reset(options={"size": 4})
        each.reset()
    for action in -1, 4, 1.5, "N":
        for each, given in (env, action), (envs, [0, action]), (envs, [0]):
            with pytest.raises(InputError, match="0, 1, 2 or 3"):
                each.step(given)
    with pytest.raises(TooLargeError):
        gymnasium.make_vec(ID, 10**12)


def test_gymnasium_is_needed_only_here():
    code = "import sys; sys.modules['gymnasium'] = None; from mizmaze import *; import mizmaze.envs"
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert said.endswith('pip install gymnasium, or from a clone pip install ".[research]"\n')
