"""From a recipe to a maze: lay out the grid, carve it, then open any rooms and loops."""

import dataclasses
import os
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from mizmaze import carvers
from mizmaze.carvers.braid import braid
from mizmaze.carvers.rooms import open_rooms, place_rooms
from mizmaze.errors import InputError, TooLargeError, named
from mizmaze.grids import GRIDS, Grid, Position, estimates
from mizmaze.grids.cells import MAX_CELLS, MAX_SIDES, VISITED
from mizmaze.grids.entrances import Entrances
from mizmaze.grids.estimates import ARRAYS, LINE, OBJECTS
from mizmaze.grids.search import breadth_first
from mizmaze.grids.transforms import transformed
from mizmaze.maze import Maze, room_of
from mizmaze.recipe import EDITION, Recipe, levels
from mizmaze.recipe.fields import check_seed
from mizmaze.runtime import memory
from mizmaze.runtime.arrays import Bytes
from mizmaze.runtime.events import Log, logged, new_log
from mizmaze.runtime.progress import Progress, quiet
from mizmaze.runtime.random import source

CANDIDATES = 15  # The mazes among which a difficulty picks, unless it is designed in.
_MOST_STEPS = 3e11  # Of a random walk, on average: about twenty minutes, and often far more.


def generate(
    width: int | None = None,
    height: int | None = None,
    *,
    algorithm: str | Callable[..., Any] | None = None,
    seed: int | None = None,
    grid: str = "square",
    shape: str | None = None,
    text: str | None = None,
    font: str | os.PathLike[str] | None = None,
    mask: Any = None,
    silhouette: bool = False,
    around: bool = False,
    weave: float = 0.0,
    floors: int = 1,
    wrap: str | None = None,
    braid: float = 0.0,
    rooms: int = 0,
    dungeon: bool = False,
    room_size: str | int | tuple[int, int] | None = None,
    sparse: float = 0.0,
    keys: int = 0,
    difficulty: int | str | None = None,
    trail: str | Iterable[object] | None = None,
    reveal: str | os.PathLike[str] | None = None,
    reveal_text: str | None = None,
    join: float | None = None,
    down: float | None = None,
    pick: str | None = None,
    start: Position | None = None,
    finish: Position | None = None,
    edition: int | None = None,
) -> Maze:
    """Make a maze. It has no start or finish until `with_ends` or `with_solution` adds them.

    Args:
        width, height: The size in cells; one number serves for both, or for a polar maze's rings.
        algorithm: One of `mizmaze.ALGORITHMS`. By default "backtracker", or "puzzle" with a
            difficulty, a trail or a hidden picture. Or your own generator, `carve(neighbors, rng)`.
        seed: The same seed and choices give the same maze. By default a new one, kept in `.seed`.
        grid: The kind of cells, such as "hex", "triangle" or "polar".
        shape, text, font, mask: The outline: one of `mizmaze.SHAPES`; some text, in `font`; or
            a picture's path, a Pillow image or a boolean array.
        silhouette: Use only a picture's outline, without its eyes and inner lines.
        around: Leave the picture or text whole, and put the maze round or beside it. This is also
            done when it cannot hold a puzzle at the level or size.
        weave: From 0 to 1, how often passages cross over and under.
        floors: How many floors, joined by stairs. With several, a position is `(x, y, floor)`.
        wrap: "x", "y" or "xy": which opposite edges are joined.
        braid: The share of dead ends to remove, which makes loops.
        rooms: How many rooms to open.
        dungeon, room_size: Place walled rooms first, with sides such as `(3, 6)`, and join them
            by doorways and corridors. As with `sparse` and `keys`, the maze then has its ends.
        sparse: The share of the cells in dead ends to fill in.
        keys: In how many places to lock the way, up to 8. They are kept in `.locks`.
        difficulty: "easy", "medium", "hard" or 1 to 10. With no size, it also chooses that.
        trail: A word, or a list of labels, that leads along the solution.
        reveal, reveal_text: What the solution fills: a shape's name or a picture's path, or text.
        join, down: Eller's chances of joining two neighbors, and of a further way down.
        pick: The growing tree's choice of cell: "newest", "random", "oldest" or "mixed".
        start, finish: The maze's own ends, which `with_ends` gives and a puzzle is designed for.
        edition: That of a stored recipe with a picture or text. Any but today's is refused.

    Returns:
        The maze. Its `recipe` holds these choices.

    Raises:
        InputError: A choice cannot be used, alone or with the others.
        TooLargeError: The maze would not fit in memory, or would take hours.

    >>> generate(30, 20, algorithm="wilson", seed=7)
    <Maze 30x20 square, wilson, seed 7>
    """
    return make(Recipe.of(**locals()))


def make(recipe: Recipe, progress: Progress = quiet, log: Log = None) -> Maze:
    """Make the maze of a recipe. `log` receives the carver's events."""
    return make_on(lay_out(recipe), recipe, progress, log)


def make_on(grid: Grid, recipe: Recipe, progress: Progress = quiet, log: Log = None) -> Maze:
    """Make the maze of a recipe on a grid that is already laid out, so that no file is read."""
    if recipe.size != (grid.width, grid.height):
        recipe = recipe.replace(size=(grid.width, grid.height))
    if recipe.masked and grid.is_around:
        recipe = recipe.replace(around=True, silhouette=False)
    check_time(recipe, grid)
    recipe = _with_own_ends(recipe, grid)
    candidate = _pick_candidate(recipe, grid, progress) if recipe.compares else 0
    if recipe.carver:  # No recipe can make it again, so its steps are kept for a film.
        log = new_log(len(grid.sides) * grid.count)
    maze = _make_candidate(recipe, grid, candidate, progress, log)
    if recipe.carver and log is not None:
        maze = dataclasses.replace(maze, events=logged(log))
    if recipe.trail:
        from mizmaze.make.trail import with_trail

        return with_trail(maze, maze.cells_on(maze.solve()))
    return maze


def lay_out(recipe: Recipe, flat: Grid | None = None) -> Grid:
    """Return the recipe's grid, once it is known to fit in memory. `flat` is one to transform."""
    return transformed(flat or flat_grid(recipe), recipe.changed(), check_seed(recipe.seed))


def flat_grid(recipe: Recipe) -> Grid:
    """Return the recipe's grid, masked to its outline, before any transform."""
    if recipe.size or not (recipe.trail or recipe.hides) or not levels.is_coarse(recipe.difficulty):
        return _sized(recipe)
    asked = levels.number_of(recipe.difficulty or 1)
    for level in range(asked, levels.LEVELS + 1):
        grid = _sized(recipe.replace(difficulty=level))
        if not levels.is_coarse(level) or _keeps_level(recipe, grid, level):
            break
    if level > asked:
        raise InputError(
            f"{'this trail' if recipe.trail else 'this hidden picture'} needs more cells than "
            f"level {asked} has; give {named('difficulty')} {level} or more, or a {named('size')}"
        )
    return grid


def _keeps_level(recipe: Recipe, grid: Grid, level: int) -> bool:
    """Whether a grid has a level's wide passages and short route, and room for what is on it."""
    is_short = level > levels.SHORT_ROUTES or recipe.trail_cells <= 3 * levels.cells_at(level)
    has_room = 2 * grid.count * recipe.floors >= recipe.trail_cells
    has_room &= not (recipe.hides and recipe.masked)  # That takes more than any such level has.
    return is_short and has_room and levels.fits(grid, levels.sheets_at(level))


def _sized(recipe: Recipe) -> Grid:
    if recipe.has_edition and recipe.edition not in (None, EDITION):
        raise InputError(
            f"this recipe is of edition {recipe.edition}, and edition {EDITION} gives pictures and "
            f"text other mazes; use the saved maze, or leave {named('edition')} out for a new one"
        )
    if recipe.masked:
        from mizmaze.make.outline import masked_grid

        return masked_grid(recipe, check_fits)
    kind = GRIDS[recipe.grid]
    grid = kind(*recipe.size or kind.usual_size)
    if not recipe.size and recipe.hides:
        from mizmaze.make.hidden import lattice_hiding

        grid = lattice_hiding(recipe, kind)
    elif not recipe.size and (recipe.difficulty or recipe.cells_wanted > grid.count):
        grid = kind(*recipe.size_near(*kind.layout_class.size_for(kind, recipe.cells_wanted, 1)))
    check_fits(recipe, grid)
    return grid


def _with_own_ends(recipe: Recipe, grid: Grid) -> Recipe:
    """Return the recipe with both its ends, if it is a puzzle, or it or its outline has any."""
    given = {"start": recipe.start, "finish": recipe.finish}
    if recipe.dungeon:  # Its ends lie in rooms, which are not yet placed.
        return recipe
    if not (recipe.algorithm == "puzzle" or recipe.trail or grid.own_ends or any(given.values())):
        return recipe
    blank = Maze(grid, grid.blank())
    first, last = (blank.cell_at(end, f"the {name}") if end else 0 for name, end in given.items())
    if grid.own_ends:
        first, last = first or grid.own_ends[0], last or grid.own_ends[1]
    elif not (first and last):
        first, last = Entrances(grid).pick(source(check_seed(recipe.seed), "ends"), first, last)
    if first == last and all(given.values()) and grid.count > 1:
        raise InputError("a puzzle's start and finish must be different cells")
    return recipe.replace(start=blank.position_of(first), finish=blank.position_of(last))


def check_fits(recipe: Recipe, grid: Grid) -> None:
    """Refuse a maze that is too large to make in memory."""
    what = f"a {grid.size} {recipe.algorithm} maze"
    fix = "choose a smaller size, or write a plain backtracker or eller maze straight to a file"
    if grid.flat.slots * recipe.sheet_count > MAX_CELLS:
        raise TooLargeError(f"{what} is past the limit of {MAX_CELLS:,} cells in memory; {fix}")
    memory.require(making_bytes(recipe, grid), what, fix)


def making_bytes(recipe: Recipe, grid: Grid) -> int:
    """Bound the memory to lay out a recipe's grid, which may still be flat, and to carve it."""
    slots, (tiling, transforms) = grid.flat.slots * recipe.sheet_count, recipe.kind
    tables = max(each.table_bytes for each in (tiling, *transforms))
    carver = recipe.about.memory * (MAX_SIDES if transforms else len(grid.sides)) // 4
    after = (
        ARRAYS * bool(recipe.braid or recipe.rooms or recipe.compares),
        OBJECTS * (bool(recipe.masked or recipe.trail) + recipe.has_edition),
        2 * ARRAYS * recipe.is_game_level,
        LINE * recipe.hides,
    )
    band = min(64 * slots // grid.height, slots)  # The rows that a carver may work on at once.
    return slots * (2 + tables + max(carver, *after)) + estimates.for_rows(band)


def check_time(recipe: Recipe, grid: Grid) -> None:
    """Refuse a random walk that may take hours, as one along a very long, thin grid does."""
    steps_for = recipe.about.steps
    repeats = CANDIDATES + 1 if recipe.compares else 1
    if steps_for is None or repeats * steps_for(grid.count, grid.count) <= _MOST_STEPS:
        return
    length = max(grid.width, grid.height) if grid.mask is None else _length(grid)
    if (steps := repeats * steps_for(grid.count, length)) > _MOST_STEPS:
        raise TooLargeError(
            f"{recipe.algorithm} walks at random, which in a maze {length:,} cells long takes "
            f"about {steps / 1e9:,.0f} billion steps and can last hours; kruskal makes a maze "
            "of much the same kind in seconds"
        )


def _length(grid: Grid) -> int:
    """Return about the most steps between two cells, if there were no walls."""
    cells = grid.unwalled()
    end = breadth_first(cells, grid.links, [grid.nth(0)]).order[-1:]
    return int(breadth_first(cells, grid.links, end).distances().max())


def _make_candidate(
    recipe: Recipe, grid: Grid, number: int, progress: Progress = quiet, log: Log = None
) -> Maze:
    if recipe.is_game_level:
        from mizmaze.make.game_level import make_level

        def carve(plain: Recipe, on: Grid, own: int) -> Maze:
            return _make_candidate(_with_own_ends(plain, on), on, own, progress)

        return make_level(recipe, grid, number, carve)
    seed = check_seed(recipe.seed)
    blocks = place_rooms(grid, recipe.rooms, source(seed, "rooms")) if recipe.rooms else []
    inner = grid.to_carve(source(seed, "stairs", number))
    carving = carvers.Carving(inner, inner.blank(), source(seed, "carve", number), log, progress)
    ends = (recipe.start, recipe.finish) if recipe.start and recipe.finish else None
    options = _design(recipe, grid, inner) if recipe.algorithm == "puzzle" else recipe.options
    carvers.carve(recipe.algorithm, carving, **options)
    carving = carving._replace(grid=inner.expand(carving.cells))
    open_rooms(carving, blocks)
    if recipe.braid:
        braid(carving, recipe.braid)
    return Maze(
        grid,
        finished(carving.cells),
        recipe.record(),
        rooms=tuple(map(room_of, blocks)),
        generated=True,
        own_ends=ends,
        reveals=recipe.hides,
    )


def _design(recipe: Recipe, grid: Grid, inner: Grid) -> dict[str, Any]:
    """Return what the puzzle algorithm is to aim for."""
    ends = tuple(
        inner.node_of(int(grid.index(*end))) for end in (recipe.start, recipe.finish) if end
    )
    if recipe.hides:
        from mizmaze.make.hidden import hidden_cells

        return {"ends": ends, "hidden": hidden_cells(recipe, grid)}
    level = levels.number_of(recipe.difficulty or "hard")
    design: dict[str, Any] = {"ends": ends, "hardness": levels.hardness(level)}
    is_bound = level <= levels.SHORT_ROUTES and (recipe.has_edition or recipe.around)
    if is_bound and not recipe.trail and levels.fits(grid.flat, levels.sheets_at(level)):
        design["longest"] = levels.cells_at(level)
    return design


def finished(cells: Bytes) -> Bytes:
    """Clear the carver's marks from a flat array, in place."""
    for first in range(0, len(cells), 1 << 18):
        part = cells[first : first + (1 << 18)]
        part ^= (part.view(np.int8) >= VISITED) * np.uint8(VISITED)  # Absent cells are negative.
    return cells


def _pick_candidate(recipe: Recipe, grid: Grid, progress: Progress) -> int:
    """Return the one of the seed's candidates whose rank suits the level."""
    from mizmaze.solvers.measures import difficulty

    scores = []
    for number in range(CANDIDATES):
        progress("comparing", number, CANDIDATES)
        scores.append(difficulty(_make_candidate(recipe, grid, number)))
    ranked = sorted(range(CANDIDATES), key=scores.__getitem__)
    return ranked[round(levels.hardness(recipe.difficulty or 1) * (CANDIDATES - 1))]
