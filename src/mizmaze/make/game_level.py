"""A game's level, in this order: rooms and corridors, ends, locks and keys, loops, sparseness."""

import dataclasses
from collections.abc import Callable

import numpy as np

from mizmaze.carvers import Carving, dungeon
from mizmaze.carvers.braid import braid
from mizmaze.carvers.sparse import thinned
from mizmaze.errors import InputError, TooSmallError, named
from mizmaze.grids import Grid
from mizmaze.grids.cells import PASSAGES
from mizmaze.grids.search import breadth_first
from mizmaze.make.keys import at_portal, with_locks
from mizmaze.maze import Maze, room_of
from mizmaze.maze.locks import lock_cells
from mizmaze.recipe import Recipe
from mizmaze.recipe.fields import check_seed
from mizmaze.recipe.games import room_sides
from mizmaze.runtime.arrays import Bytes, Ints
from mizmaze.runtime.random import source

_MOST_TRIES, _CELLS_TRIED = 30, 200_000  # Mazes that are carved in search of room for the keys.
_NUMBERS = 100  # From one try's candidate to the next one's, which keeps them clear of others.

Carve = Callable[[Recipe, Grid, int], Maze]


def make_level(recipe: Recipe, grid: Grid, number: int, carve: Carve) -> Maze:
    """Make the numbered candidate of a level. `carve` makes that of a plain recipe."""
    seed = check_seed(recipe.seed)
    loops_later = recipe.braid if recipe.dungeon or recipe.keys else 0
    plain = recipe.replace(
        dungeon=None, room_size=None, keys=None, sparse=None, braid=recipe.braid - loops_later
    )
    for attempt in range(min(_CELLS_TRIED // grid.count + 1, _MOST_TRIES)):
        own = number + _NUMBERS * attempt
        if recipe.dungeon:
            maze, rooms, walls = _dungeon(recipe, plain, grid, own, carve)
        else:
            maze, walls = carve(plain, grid, own).with_ends(), np.zeros(grid.slots, np.uint8)
            rooms = dungeon.room_numbers(grid, maze.rooms)
        if recipe.carver:
            maze.solve()  # A user's own algorithm may leave the ends apart.
        assert maze.start and maze.finish
        if maze.start == maze.finish:
            raise InputError("a level's start and finish must be different cells")
        maze = dataclasses.replace(maze, recipe=recipe.record(), own_ends=(maze.start, maze.finish))
        if not recipe.keys:
            break
        if locked := _locked(maze, recipe.keys, rooms):
            maze, walls = locked[0], walls | locked[1]
            break
    else:
        raise TooSmallError(
            f"the way through this {grid.size} maze has too few side branches to hide "
            f"{recipe.keys} {'keys' if recipe.keys > 1 else 'key'}; use a larger size, "
            f"fewer {named('keys')}, or ends that are farther apart"
        )
    cells = maze.passages.copy()
    if loops_later:
        walls |= grid.sheet_bits  # Stairs stay few.
        if recipe.dungeon:  # A loop that left a room and came back to it would lead nowhere.
            walls |= dungeon.sides_within(grid, dungeon.nearest_rooms(grid, cells, rooms)[0])
        braid(Carving(grid.closing(walls & ~cells), cells, source(seed, "loops", own)), loops_later)
        cells = cells & np.uint8(PASSAGES) | grid.blank()
    if recipe.sparse:
        spared = rooms > 0
        spared[[*map(maze.cell_at, maze.own_ends or ()), *lock_cells(maze)[:, 0]]] = True
        cells = thinned(grid, cells, spared, recipe.sparse, source(seed, "sparse", own))
    return dataclasses.replace(maze, passages=cells, sparse=bool(recipe.sparse))


def _dungeon(
    recipe: Recipe, plain: Recipe, grid: Grid, number: int, carve: Carve
) -> tuple[Maze, Ints, Bytes]:
    """Return a dungeon with its ends, each cell's room, and the rooms' walls that never open."""
    rng = source(check_seed(recipe.seed), "dungeon", number)
    size = room_sides(recipe.room_size) if recipe.room_size else None
    blocks = dungeon.place_rooms(grid, recipe.rooms, size, rng)
    rooms = dungeon.room_numbers(grid, blocks)
    walls, doorways = dungeon.room_walls(grid, rooms, rng)
    corridors = plain.replace(rooms=None, start=None, finish=None)
    carved = carve(corridors, grid.closing(walls), number).passages
    maze = Maze(
        grid,
        dungeon.join_rooms(grid, rooms, carved, doorways),
        rooms=tuple(map(room_of, blocks.tolist())),
        generated=True,
        dungeon=True,
    )
    middles = room_middles(maze)
    sheets = grid.sheet_of(middles)

    def farthest(cell: int, sheet: int) -> int:
        among = middles[(sheets == sheet) & (middles != cell)]
        among = among if len(among) else middles[middles != cell]
        steps = breadth_first(maze.passages, grid.links, [cell]).distances()[among]
        apart = abs(np.subtract(grid.positions(among), grid.positions([cell]))).sum(axis=0)
        return int(among[(2 * steps + apart).argmax()])  # Far on the map, as well as on foot.

    start = maze.cell_at(recipe.start, "the start") if recipe.start else 0
    finish = maze.cell_at(recipe.finish, "the finish") if recipe.finish else 0
    start = start or farthest(finish or (grid.own_ends or middles)[-1], 0)
    finish = finish or farthest(start, sheets[-1])
    ends = maze.route(np.array([start, finish]))
    return dataclasses.replace(maze, start=ends[0], finishes=(ends[1],)), rooms, walls


def room_middles(maze: Maze) -> Ints:
    """Return the middle cell of each room, or the one beside it if that has a stair."""
    if not maze.rooms:
        return np.zeros(0, int)
    x, y, width, height, *sheet = np.transpose(maze.rooms)
    middles = maze.grid.index(x + width // 2, y + height // 2, *sheet)
    return np.asarray(middles - at_portal(maze, middles))


def _locked(maze: Maze, keys: int, rooms: Ints) -> tuple[Maze, Bytes] | None:
    """Return the maze with locks, and the walls that must stay. It loses any loop round a lock."""
    grid, passages, tree = maze.grid, maze.passages, maze
    if not maze.dungeon:
        inner = grid.blank() | dungeon.sides_within(grid, rooms)
        tree = dataclasses.replace(maze, passages=dungeon.joined(grid, inner, passages))
    if not (locked := with_locks(tree, keys, rooms, room_middles(maze))):
        return None
    within = dungeon.sides_within(grid, locked[1])
    maze = dataclasses.replace(locked[0], passages=tree.passages | passages & within)
    return maze, ~within & np.uint8(PASSAGES)
