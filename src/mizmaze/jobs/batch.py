"""A numbered batch of mazes, no two alike."""

import hashlib
import itertools
import re
from collections.abc import Iterator
from typing import Any

from mizmaze.drawing import Style
from mizmaze.errors import InputError, named, whole_number
from mizmaze.jobs import Tell
from mizmaze.jobs.outputs import Outputs, together
from mizmaze.jobs.sheets import Sheets
from mizmaze.make import flat_grid, lay_out, make_on
from mizmaze.maze import Maze
from mizmaze.recipe import Recipe
from mizmaze.recipe.fields import check_seed
from mizmaze.runtime import files
from mizmaze.runtime.progress import Progress
from mizmaze.runtime.random import draw, source

MAX_BATCH = 100_000

_NUMBER = re.compile(r"\{n(?::0?(\d)d?)?\}")  # {n}, or {n:03} for three digits.
_PATIENCE = 500  # Repeats in a row, after which there are few other mazes.


def generate_many(
    width: int | None = None,
    height: int | None = None,
    *,
    count: int | None = None,
    **options: Any,
) -> Iterator[Maze]:
    """Make mazes of which no two are alike: those of `generate --count`.

    Args:
        width, height, options: As for `generate`.
        count: How many. By default, as many as are taken.

    Returns:
        The mazes, each made when it is taken. The first is the seed's own, and each has a `seed`
        from which `generate` makes it again.

    Raises:
        InputError: A choice cannot be used, or there are no more different mazes.

    >>> len({maze.seed for maze in generate_many(8, 6, count=5, seed=1)})
    5
    """
    most = None if count is None else whole_number("count", count, 1, 2**31 - 1)
    return itertools.islice(_distinct(Recipe.of(width, height, **options)), most)


def write_batch(
    recipe: Recipe,
    sheets: Sheets,
    style: Style,
    count: int,
    progress: Progress,
    tell: Tell,
) -> None:
    """Write a batch, whose first maze is the seed's own. All its files appear together."""
    if sheets.outputs.to_stdout or not all(map(_NUMBER.search, sheets.paths)):
        raise InputError(
            f"with {named('count')}, put {{n}} in each file's name, as in -o maze-{{n}}.png"
        )
    batch = [
        sheets._replace(
            outputs=Outputs([_numbered(path, number) for path in sheets.outputs.paths]),
            answers_file=sheets.answers_file and _numbered(sheets.answers_file, number),
        )
        for number in range(1, count + 1)
    ]
    files.check_apart(path for each in batch for path in each.paths)
    for each in batch:
        each.check(style, recipe.kind)
    sheets.workload(recipe, style).check_fits()
    with together():
        for number, (each, maze) in enumerate(zip(batch, _distinct(recipe), strict=False), 1):
            each.write(maze, style.replace(title=_numbered(style.title, number) or None))
            progress("making mazes", number, count)
    tell(f"seed {recipe.seed}")


def _numbered(text: str, number: int) -> str:
    return _NUMBER.sub(lambda place: f"{number:0{place[1] or 1}}", text)


def _distinct(recipe: Recipe) -> Iterator[Maze]:
    flat, rng, seen, repeats = flat_grid(recipe), source(check_seed(recipe.seed), "batch"), set(), 0
    while repeats < _PATIENCE:
        maze = make_on(lay_out(recipe, flat), recipe)
        repeats = repeats + 1 if (key := hashlib.sha256(maze.passages.data).digest()) in seen else 0
        if not repeats:
            seen.add(key)
            yield maze
        recipe = recipe.replace(seed=draw(rng, 10**10))
    raise InputError(f"only {len(seen):,} different mazes were found; use a larger size")
