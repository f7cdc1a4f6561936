"""A maze as a NetworkX graph."""

import networkx

from mizmaze.grids import Position
from mizmaze.maze import Maze


def to_networkx(maze: Maze) -> "networkx.Graph[Position]":
    """Return cells as nodes, with their centers on paper as `pos`, and passages as edges."""
    grid, cells = maze.grid, maze.grid.cells()
    graph: networkx.Graph[Position] = networkx.Graph()
    centers = ({"pos": tuple(center)} for center in grid.layout.centers(cells).tolist())
    graph.add_nodes_from(zip(maze.route(cells), centers, strict=True))
    for side in grid.sides:
        joined = cells[maze.passages[cells] >> side & 1 == 1]
        graph.add_edges_from(
            zip(maze.route(joined), maze.route(grid.neighbors(joined, side)), strict=True)
        )
    graph.remove_nodes_from(maze.route(maze.filled_cells()))
    for number, (key, *passage) in enumerate(maze.locks, 1):
        graph.nodes[key]["key"] = graph[passage[0]][passage[1]]["lock"] = number
    return graph
