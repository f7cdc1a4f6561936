"""The API for one maze: its files, its measures, and what the page draws and plays."""

import dataclasses
import functools
import re
import shlex
from typing import Annotated, Any

import numpy as np

from mizmaze import formats
from mizmaze.drawing import Layer, Lines, Style, films, scene
from mizmaze.drawing.signs import bounds_of
from mizmaze.errors import InputError
from mizmaze.formats.board import all_walls, board_of, packed, packed_layer, route_of
from mizmaze.formats.svg import on_paper
from mizmaze.grids import GRIDS, Finishes, Grid, Position
from mizmaze.jobs.views import Finish, KeepWalls, Plain, Start, View
from mizmaze.large.workload import Workload
from mizmaze.make import lay_out, make_on
from mizmaze.maze import Maze
from mizmaze.recipe import Recipe
from mizmaze.runtime.options import Option, Options, refuse_together
from mizmaze.solvers import SOLVERS
from mizmaze.web.api import limits
from mizmaze.web.api.outlines import LinkedRecipe
from mizmaze.web.api.replies import Reply, mark_of

_Record = tuple[tuple[str, Any], ...]


@dataclasses.dataclass(frozen=True)
class Wanted(Options):
    """A maze and a view of it."""

    recipe: LinkedRecipe
    view: View
    keep_walls: KeepWalls = False
    plain: Plain = False

    def __post_init__(self) -> None:
        self._set("recipe", self.recipe if self.keep_walls else self.view.designing(self.recipe))
        refuse_together(plain=self.plain, ends=self.view.marked)
        _check_limits(self.recipe)

    def maze(self) -> Maze:
        """Return the maze in the view that is wanted."""
        recipe, view = self.recipe, self.view
        maze = _with_ends(recipe, view.start, view.finish) if view.marked else _maze(recipe)
        return view.of(maze, self.plain)


def maze_file(format: str, wanted: Wanted, style: Style) -> Reply:
    """What `mizmaze generate` would write in that format. The header X-Seed gives the seed."""
    recipe, view = wanted.recipe, wanted.view
    kind = formats.check_format(format, recipe.kind)
    if not kind.single:
        raise InputError(f"{format} takes more than one file; use the mizmaze command for it")
    formats.check_applicable(style, [format])
    view.check_shown([format])
    if not recipe.masked and "tilemap" not in kind.kinds:
        Workload(recipe, [format], style, view.marked, view.solution).check_fits()
    formats.check_applicable(style, [format], maze := wanted.maze())
    if format == "png":
        check_picture(formats.shown(maze, format, style), style)
    if "tilemap" in kind.kinds:
        tiles = maze.width * maze.height * (style.passage_tiles + style.wall_tiles) ** 2
        limits.check("the number of tiles", tiles, limits.TILES)
    stem = f"maze-{recipe.seed}-{mark_of(maze.passages.tobytes(), view.start, view.finish)}"
    name = f"{stem}{'-answer' * view.solution}.{format}"
    # A game's own script would not run under this site's policy.
    data = formats.to_bytes(maze, format, style)
    return Reply.file(data, kind.media_type, name, recipe.seed, keep=format == "html")


def sheet(wanted: Wanted, style: Style) -> dict[str, Any]:
    """Return the PDF's pages as SVG, which a browser can print, with their size in points."""
    from mizmaze.formats.sheet import sheet_of

    formats.check_cost(maze := formats.shown(wanted.maze(), "pdf", style), "svg", style)
    size, paper, pages, fit = sheet_of(maze, style)
    placed = ([layer.placed(fit.pitch, fit.shift) for layer in page] for page in pages)
    drawings = [on_paper(paper + page, *size).decode() for page in placed]
    return {"size": size, "pages": drawings, "ends": maze.start is not None}


def preview(wanted: Wanted, style: Style) -> dict[str, Any]:
    """Return the PDF's sheet as a scene in the maze's own units, so that cells can be chosen."""
    from mizmaze.formats.sheet import sheet_of

    formats.check_cost(maze := formats.shown(wanted.maze(), "pdf", style), "svg", style)
    (width, height), paper, (page, *_), (pitch, (x, y), _) = sheet_of(maze, style)
    blank = Layer("sheet", "", Lines.of([(0, 0), (width, 0), (width, height), (0, height)]))
    blank, *paper = (each.placed(1 / pitch, (-x / pitch, -y / pitch)) for each in (blank, *paper))
    return {
        "scene": [packed_layer(each) for each in (blank, *paper, *page)],
        "bounds": np.ravel(bounds_of([blank])).tolist(),
        "inked": np.ravel(bounds_of([*paper, *page])).tolist(),
    }


def measures(
    recipe: LinkedRecipe, start: Start = None, finish: Finish = None, keep_walls: KeepWalls = False
) -> dict[str, Any]:
    """Return what `mizmaze inspect` reports."""
    view = View(ends=True, start=start, finish=(finish,) if finish else None)
    return dataclasses.asdict(Wanted(recipe, view, keep_walls).maze().inspect())


def board(recipe: LinkedRecipe, style: Style) -> dict[str, Any]:
    """Return the maze's cells and its scene, with the command that makes it."""
    maze, words = _maze(recipe), ["mizmaze", "generate"]
    given = {
        name: value for name, value in recipe.changed().items() if name not in ("size", "seed")
    }
    if recipe.algorithm == recipe.usual_algorithm:
        del given["algorithm"]
    for name, value in {"size": maze.grid.size, **given, "seed": recipe.seed}.items():
        words += [f"--{name.replace('_', '-')}", *[_quoted(str(value))] * (value is not True)]
    return board_of(maze, style) | {
        "command": "" if recipe.mask else " ".join(words),
        "algorithm": recipe.algorithm,
        "around": maze.grid.flat.is_around,
        "designed": recipe.is_designed,
    }


def route(
    recipe: LinkedRecipe, style: Style, start: Start = None, finish: Finish = None
) -> dict[str, Any]:
    """Return the maze's ends, and its scene with the solution."""
    return route_of(formats.shown(_with_ends(recipe, start, finish), "svg", style), style)


def film(
    recipe: LinkedRecipe,
    start: Start = None,
    finish: Finish = None,
    film: Annotated[str, Option("What to film:", choices=("carving", *SOLVERS))] = "carving",
) -> dict[str, Any]:
    """Return the steps of the carving, or of a solver."""
    maze = _maze(recipe) if film == "carving" else _with_ends(recipe, start, finish)
    made = films.film_carving(maze) if film == "carving" else films.film_solving(maze, film)
    arrays = {name: packed(getattr(made, name), "<i4") for name in ("first", "changes", "steps")}
    return made._asdict() | arrays | {"lesson": made.lesson._asdict(), "walls": all_walls(maze)}


def check_picture(maze: Maze, style: Style) -> None:
    """Refuse a picture with too many pixels."""
    frame, fix = scene.frame(maze, style), "choose a smaller size, cell_size or margin, or SVG"
    limits.check("a picture's pixels", frame.width * frame.height, limits.PIXELS, fix)


def _quoted(word: str) -> str:
    """Quote a word for sh, PowerShell and cmd alike, where that can be done."""
    plain = shlex.quote(word) == word or re.search(r'["$`\\!%“”„]', word)
    return shlex.quote(word) if plain else f'"{word}"'


def _maze(recipe: Recipe) -> Maze:
    return _made(_record(recipe))


def _with_ends(recipe: Recipe, start: Position | None, finish: Finishes | None) -> Maze:
    return _ended(_record(recipe), start, finish)


def _record(recipe: Recipe) -> _Record:
    return (*(recipe.record() | {"mask": recipe.mask}).items(),)


# The page asks several things about each maze, so the last few are kept.
@functools.lru_cache(maxsize=8)
def _ended(record: _Record, start: Position | None, finish: Finishes | None) -> Maze:
    return _made(record).with_ends(start, finish)


@functools.lru_cache(maxsize=8)
def _made(record: _Record) -> Maze:
    _check_limits(recipe := Recipe.of(**dict(record)))
    grid = lay_out(recipe)
    _check_limits(recipe, grid)  # Text chooses its own size.
    return make_on(grid, recipe)


def _check_limits(recipe: Recipe, grid: Grid | None = None) -> None:
    limits.check(
        "the text's length",
        max(len(recipe.text or ""), len(recipe.reveal_text or "")),
        limits.TEXT,
        "shorten it",
    )
    limits.check("the number of rooms", recipe.rooms, limits.ROOMS, "ask for fewer")
    if recipe.size:
        limits.check("a side", max(recipe.size), limits.SIDE)
        grid = GRIDS[recipe.grid](*recipe.size)
    costly = bool(recipe.difficulty or recipe.hides)
    most = limits.COMPARED_CELLS if costly else limits.CELLS
    what = "the number of cells" + ", with a difficulty or a hidden picture," * costly
    limits.check(what, grid.flat.lattice_count * recipe.sheet_count if grid else 0, most)
