"""What a game puts on a level's tiles: its rooms, doorways, keys, locks, spawn points and stairs.

Each mark is a block of tiles with its floor. Distances are in cells, with every lock open.
"""

import itertools
from typing import Any

import numpy as np

from mizmaze.carvers.dungeon import borders, nearest_rooms, room_numbers, sides_within
from mizmaze.drawing.tags import tags_of
from mizmaze.formats.tilemap import Block, Tilemap
from mizmaze.grids.cells import DEGREE, NORTH
from mizmaze.grids.estimates import LINE
from mizmaze.grids.search import breadth_first, label_regions
from mizmaze.make.game_level import room_middles
from mizmaze.make.keys import at_portal
from mizmaze.maze import Maze
from mizmaze.maze.locks import lock_cells, zones_of
from mizmaze.runtime import memory
from mizmaze.runtime.arrays import Ints

Mark = dict[str, Any]

_MOST_SHARING = 8  # Of more rooms on one network of corridors, only the nearest are neighbors.


def game_marks(tilemap: Tilemap) -> dict[str, list[Mark]]:
    """Return the lists of marks for a maze that has its ends. Ids count from 1, and 0 is none."""
    maze, grid = tilemap.maze, tilemap.maze.grid
    ends = [maze.cell_at(end) for end in (maze.start, *maze.finishes) if end]
    tips = np.flatnonzero(DEGREE[maze.passages] == 1)
    needed = 6 * LINE * (len(tips) + 12 * len(maze.rooms))
    memory.require(needed, "listing the level's marks", "allow more, or use a smaller size")
    rooms, locks = room_numbers(grid, maze.rooms), lock_cells(maze)
    distance = breadth_first(maze.passages, grid.links, ends[:1]).distances()
    zones = zones_of(maze) if maze.locks else np.zeros(grid.slots, int)

    def marks(cells: Ints, others: Ints | None = None, **columns: Any) -> list[Mark]:
        x, y, *floor = grid.positions(cells)
        block = tilemap.block(x, y)
        if others is not None:
            other_x, other_y, *_ = grid.positions(others)
            block = _gap(block, tilemap.block(other_x, other_y), tilemap.wall)
        columns = block._asdict() | {"floor": sum(floor)} | columns
        columns |= {"distance": distance[cells], "zone": zones[cells]}
        rows = zip(
            *(np.broadcast_to(each, len(x)).tolist() for each in columns.values()), strict=True
        )
        return [dict(zip(columns, row, strict=True)) for row in rows]

    corridor, sides, inside = borders(grid, maze.passages, rooms)
    flat = sides < len(grid.flat.sides)
    doorways = inside[flat], corridor[flat]
    lock_of = {frozenset(pair): number for number, pair in enumerate(locks[:, 1:].tolist(), 1)}
    locked = [lock_of.get(frozenset(pair), 0) for pair in np.transpose(doorways).tolist()]

    inner = np.flatnonzero(rooms)
    inner = inner[np.lexsort((distance[inner], rooms[inner]))]
    entered = inner[np.diff(rooms[inner], prepend=0) > 0]
    room_marks = marks(entered, id=rooms[entered])
    for mark, room, others in zip(room_marks, maze.rooms, _neighbors(maze, rooms), strict=True):
        mark |= tilemap.block(*room[:4])._asdict() | {"neighbors": others}

    taken, middles = np.r_[np.array(ends, int), locks[:, 0]], room_middles(maze)
    middles = middles[~np.isin(rooms[middles], rooms[ends[:1]])]
    spawns = np.r_[np.where(np.isin(middles, taken), grid.neighbors(middles, NORTH), middles), tips]
    spawns = spawns[~np.isin(spawns, taken) & ~at_portal(maze, spawns)]
    spawns = spawns[np.argsort(distance[spawns], kind="stable")]
    stairs, numbers = tags_of(maze), np.arange(len(locks)) + 1
    steps = np.array([tag.cell for tag in stairs], int)
    to_floor = grid.sheet_of(steps) + np.array([tag.rise for tag in stairs], int)
    return {
        "rooms": room_marks,
        "doorways": marks(*doorways, room=rooms[doorways[0]], lock=locked),
        "keys": marks(locks[:, 0], id=numbers, room=rooms[locks[:, 0]]),
        "locks": marks(locks[:, 1], locks[:, 2], id=numbers),
        "spawns": marks(spawns, room=rooms[spawns]),
        "stairs": marks(steps, to_floor=to_floor, name=[tag.text for tag in stairs]),
    }


def _gap(one: Any, other: Any, wall: int) -> Block:
    """Return the tiles between the blocks of cells that lie side by side."""
    across, down = one.x != other.x, one.y != other.y
    x, y = np.maximum(one.x, other.x) - wall * across, np.maximum(one.y, other.y) - wall * down
    return Block._make([x, y, np.where(across, wall, one.width), np.where(down, wall, one.height)])


def _neighbors(maze: Maze, rooms: Ints) -> list[list[int]]:
    """Return for each room those that it leads to with no other room between."""
    grid, passages = maze.grid, maze.passages
    nearest, _ = nearest_rooms(grid, passages, rooms)
    one, _, other = borders(grid, passages, nearest)
    pairs = set(zip(nearest[one].tolist(), nearest[other].tolist(), strict=True))

    corridor, _, inside = borders(grid, passages, rooms)
    outside = sides_within(grid, (rooms == 0) & (grid.blank() == 0)) | grid.blank()
    networks = label_regions(passages & outside, grid.links)[0]
    sharing: dict[int, set[int]] = {}
    for network, room in np.c_[networks[corridor], rooms[inside]][rooms[corridor] == 0].tolist():
        sharing.setdefault(network, set()).add(room)
    for group in (each for each in sharing.values() if len(each) <= _MOST_SHARING):
        pairs.update(itertools.combinations(sorted(group), 2))

    found: list[list[int]] = [[] for _ in maze.rooms]
    for lower, higher in sorted(pairs):
        found[lower - 1].append(higher)
        found[higher - 1].append(lower)
    return found
