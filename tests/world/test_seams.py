"""A world's walls look like an ordinary maze's, where square chunks' do not."""

import numpy as np
import pytest

import mizmaze

SIDE = 1024


def lines_of_walls(tiles):
    """Every inner row and column of walls, as rows in which 1 is shut."""
    return np.r_[tiles[2:-1:2, 1::2], tiles[1::2, 2:-1:2].T]


def open_shares(tiles):
    return 1 - lines_of_walls(tiles).mean(axis=1)


def longest_wall(tiles):
    changes = np.diff(np.pad(lines_of_walls(tiles), ((0, 0), (1, 1))).astype(np.int8).ravel())
    return (np.flatnonzero(changes == -1) - np.flatnonzero(changes == 1)).max()


def dead_ends(tiles):
    walls = tiles[:-1:2, 1::2] + tiles[2::2, 1::2] + tiles[1::2, :-1:2] + tiles[1::2, 2::2]
    return (walls == 3).mean()


@pytest.mark.parametrize("algorithm", ["backtracker", "wilson", "kruskal", "prim"])
@pytest.mark.parametrize("seed, x, y", [(1, 0, 0), (2, 500, -1400), (3, 10**30, -(10**18))])
def test_no_seams(algorithm, seed, x, y):
    tiles = mizmaze.World(seed, algorithm).window(x, y, SIDE, SIDE).to_array()
    ordinary = mizmaze.generate(SIDE, SIDE, algorithm=algorithm, seed=seed).to_array()
    assert 0.4 <= open_shares(tiles).min() <= open_shares(tiles).max() <= 0.6
    assert longest_wall(tiles) <= 40
    assert abs(dead_ends(tiles) - dead_ends(ordinary)) < 0.01


def test_square_chunks_fail_the_same_measures():
    tiles = np.ones((2 * SIDE + 1, 2 * SIDE + 1), np.uint8)
    for row, column in np.ndindex(8, 8):
        chunk = tiles[256 * row :, 256 * column :][:257, :257]
        chunk[:] = mizmaze.generate(128, 128, seed=8 * row + column).to_array()
        if column:
            chunk[129, 0] = 0
        elif row:
            chunk[0, 129] = 0
    assert mizmaze.Maze.from_array(tiles).inspect().perfect
    assert open_shares(tiles).min() < 0.02
    assert longest_wall(tiles) > 40
