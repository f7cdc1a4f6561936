"""Checks of the mathematics that share no code with the library."""

from collections import Counter

import networkx as nx
import numpy as np
from scipy import ndimage, stats

import mizmaze

# Two lobes, a hole, a spur and a one-cell neck, in one piece.
RAGGED = np.array(
    [
        [char == "o" for char in row]
        for row in [
            "ooo..oooo",
            "ooo..o..o",
            "ooo..o..o",
            ".o...oooo",
            ".ooooooo.",
            "oooooooo.",
            "ooo...ooo",
        ]
    ]
)
JOINS = {
    "weave": {"weave": 0.8},
    "floors": {"floors": 3},
    "cylinder": {"wrap": "x"},
    "torus": {"wrap": "xy"},
}


def from_text(rows):
    """A maze from rows of tiles that are parted by slashes."""
    return mizmaze.loads(rows.replace("/", "\n").encode())


def is_spanning_tree(maze):
    graph = maze.to_networkx()
    return len(graph) == maze.grid.count and nx.is_tree(graph)


def tiles_are_perfect(tiles):
    """The open tiles are one piece, the walls are one piece, and no cell is solid."""
    walled = np.pad(tiles[1:-1, 1:-1], 1, constant_values=1)
    pieces = ndimage.label(walled == 0)[1], ndimage.label(walled)[1]
    return pieces == (1, 1) and not tiles[1::2, 1::2].any() and bool(tiles[::2, ::2].all())


def is_walk(maze, path):
    """Every step goes through a passage, and no cell comes twice."""
    return nx.is_simple_path(maze.to_networkx(), list(path))


def is_depth_first(maze):
    """From some root, of any two neighboring cells one lies on the way to the other."""
    graph, neighbors = maze.to_networkx(), nx.grid_2d_graph(maze.width, maze.height)
    for root in graph:
        ways = {cell: set(way) for cell, way in nx.shortest_path(graph, root).items()}
        if all(one in ways[other] or other in ways[one] for one, other in neighbors.edges):
            return True
    return False


def looks_uniform(samples, kinds):
    counts = list(Counter(samples).values())
    return len(counts) == kinds and stats.chisquare(counts).pvalue > 0.001


def passages(maze):
    return {frozenset(edge) for edge in maze.to_networkx().edges}
