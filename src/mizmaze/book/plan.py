"""What each puzzle of a book will be: its kind and its number of cells."""

import itertools
from collections import Counter
from collections.abc import Collection

from mizmaze.book.ages import levels_for
from mizmaze.book.puzzle_kinds import PENCIL, Kind
from mizmaze.book.recipe import FULL, OUTLINES, BookRecipe
from mizmaze.book.themes import Theme
from mizmaze.carvers import ALGORITHMS
from mizmaze.drawing.paper import MM
from mizmaze.errors import InputError, TooLargeError, named
from mizmaze.formats.document import Box
from mizmaze.grids import GRIDS
from mizmaze.recipe.fields import check_seed
from mizmaze.recipe.levels import cells_at, level_of
from mizmaze.runtime.random import draw, source

MAX_BOOK_CELLS = 20_000_000

_USUAL_GRIDS = "square", "hex", "triangle", "polar"  # Named, so that a new grid changes no book.
_USUAL_SPAN, _LEAST_SPAN = 25, 16  # The last puzzle's cells over the first's, room allowing.
_PLAIN_OUTLINES = "rectangle", "circle", "hexagon"  # For a theme's pages that are no activity.
_FEWEST_TRIANGLES = 150  # Fewer hardly look like a maze.
_LUMPY = Kind("hex", "moon")  # Its horns are true at no size.
_TOO_NARROW = f"would need passages under {PENCIL / MM:g} mm, too narrow for a pencil"
_MORE_ROOM = "larger paper or fewer puzzles to a page"


def plan(recipe: BookRecipe, theme: Theme, count: int, room: Box) -> list[tuple[Kind, float]]:
    """Plan puzzles that grow by an even ratio, each as unlike the last few as can be."""
    spans = _spans(recipe, theme, room)
    first, last = _range(recipe, theme, spans)
    in_range = [kind for kind, (low, high) in spans.items() if low <= last and high >= first]
    if missing := _missing(recipe, in_range):
        raise InputError(
            f"at these levels a {missing[0]} would be too small to recognize or too narrow for a "
            "pencil; widen the range of levels, or leave it out"
        )
    rng = source(check_seed(recipe.seed), "kinds")
    used = Counter[str]()  # When each grid and outline was last used, counting from 1.
    shown: set[Kind] = set()
    puzzles = []
    for place in range(count):
        cells = first * (last / first) ** (place / (count - 1) if count > 1 else 0.5)
        misfit = {  # Where their spans leave a gap, the nearest will do.
            kind: max(spans[kind][0] / cells, cells / spans[kind][1], 1)
            for kind in _eligible(recipe, in_range, shown, count - place)
        }
        best = min(misfit.values())
        kind = min(
            (kind for kind in misfit if misfit[kind] == best),
            key=lambda kind: (
                used[f"{kind.grid} grid"] == place > 0,
                used[_look(kind)],
                used[f"{kind.grid} grid"],
                place == 0 and not (kind.layout_class.square_corners and kind.shape == "rectangle"),
                draw(rng, 1000),
            ),
        )
        used[_look(kind)] = used[f"{kind.grid} grid"] = place + 1
        shown.add(kind)
        puzzles.append((kind, min(max(cells, spans[kind][0]), spans[kind][1])))
    if sum(cells for _, cells in puzzles) > MAX_BOOK_CELLS:
        raise TooLargeError(
            f"the puzzles would have over {MAX_BOOK_CELLS:,} cells in all; ask for fewer or easier"
        )
    return puzzles


def _look(kind: Kind) -> str:
    """Return a key that kinds share if they look alike, as hearts do on any grid."""
    return f"{kind.grid} rectangle" if kind.shape == "rectangle" else kind.shape


def _eligible(recipe: BookRecipe, kinds: list[Kind], shown: set[Kind], places: int) -> list[Kind]:
    """Return the kinds that may come next, leaving places for those named and not yet shown."""
    if len(_missing(recipe, shown)) < places:
        return kinds
    owed = set(recipe.shapes) - {kind.shape for kind in shown}
    left = {kind: (kind.shape not in owed, len(_missing(recipe, shown | {kind}))) for kind in kinds}
    return [kind for kind in kinds if left[kind] == min(left.values())]


def _kinds(recipe: BookRecipe, theme: Theme) -> list[Kind]:
    """The grids and shapes that go together. Rings make a circle, whatever the other shapes."""
    woven = tuple(recipe.looks) == ("weave",)
    squares = "square" in recipe.grids or not recipe.grids
    if "weave" in recipe.looks and (not squares or (woven and len(recipe.grids) > 1)):
        raise InputError(
            f"a weave needs the square grid; change {named('grids')} or {named('looks')}"
        )
    if ALGORITHMS[recipe.algorithm].needs_rows:
        if "weave" in recipe.looks:
            raise InputError(f"{recipe.algorithm} cannot carve a weave; choose another algorithm")
        if {*recipe.grids, *recipe.shapes} - {"square", "rectangle"}:
            raise InputError(f"{recipe.algorithm} carves only full rectangles of square cells")
        return [Kind("square", "rectangle")]
    usual = _PLAIN_OUTLINES if theme.stories else OUTLINES
    grids, shapes = recipe.grids or (("square",) if woven else _USUAL_GRIDS), recipe.shapes or usual
    any_shape = [grid for grid in grids if GRIDS[grid].layout_class.shape == "rectangle"]
    kinds = [Kind(*pair) for pair in itertools.product(any_shape, shapes)]
    own = [Kind(grid, GRIDS[grid].layout_class.shape) for grid in grids if grid not in any_shape]
    kinds += [kind for kind in own if recipe.grids or kind.shape in shapes]
    if recipe.grids:
        return kinds
    # Left to choose, prefer the grids that draw a shape exactly. Triangles suit no other.
    kinds = [kind for kind in kinds if kind != _LUMPY]
    exact = {kind.shape for kind in kinds if kind.exact}
    return [
        k for k in kinds if k.exact or (k.shape not in exact and k.layout_class.coarseness == 1)
    ]


def _spans(recipe: BookRecipe, theme: Theme, room: Box) -> dict[Kind, tuple[float, float]]:
    """Return the fewest and most cells of each kind that has room to be recognizable."""
    kinds = _kinds(recipe, theme)
    if set(recipe.shapes) - {kind.shape for kind in kinds}:
        grid, shape, _ = kinds[0]
        raise InputError(f"a book's {grid} mazes are {shape}s; for other shapes add another grid")
    coarse = 0 if recipe.grids or recipe.shapes else _FEWEST_TRIANGLES
    spans = {
        kind: (max(kind.fewest, cells_at(1), coarse * kind.layout_class.zigzags), kind.most(room))
        for kind in kinds
    }
    fitting = {kind: (low, float(high)) for kind, (low, high) in spans.items() if low <= high}
    if missing := _missing(recipe, fitting) or ([] if fitting else ["maze"]):
        raise InputError(f"even the smallest {missing[0]} {_TOO_NARROW}; use {_MORE_ROOM}")
    return fitting


def _range(
    recipe: BookRecipe, theme: Theme, spans: dict[Kind, tuple[float, float]]
) -> tuple[float, float]:
    """Return the cells of the first puzzle and of the last."""
    fewest, most = min(low for low, _ in spans.values()), max(high for _, high in spans.values())

    def asked(level: int | str | None) -> float | None:
        if not isinstance(level, int):
            return most if level == FULL else None
        if level > level_of(most):
            raise InputError(
                f"level {level} {_TOO_NARROW}; use level {int(level_of(most))} or {FULL}, "
                f"or {_MORE_ROOM}"
            )
        if level < int(level_of(fewest)):
            raise InputError(
                f"a maze of level {level} is too small to show those shapes; use level "
                f"{int(level_of(fewest))} or more, or add the shape rectangle"
            )
        return max(cells_at(level), fewest)

    first, last = asked(recipe.easiest), asked(recipe.hardest)
    usual_first, usual_last = map(
        cells_at, levels_for(recipe.ages) if recipe.ages else theme.levels
    )
    if last is None:
        # Stop while two kinds still fit, so that the end is varied too, if the climb stays long.
        varied = max(sorted(high for _, high in spans.values())[-2:][0], _LEAST_SPAN * fewest)
        last = max(min(usual_last, varied, most), first or fewest)
    if first is None:
        span = min(_USUAL_SPAN, usual_last / usual_first)
        first = max(min(usual_first, last / span), fewest)
    if first > last:
        raise levels_swapped(recipe)
    return first, last


def levels_swapped(recipe: BookRecipe) -> InputError:
    """Return the error for a first level that is above the last."""
    return InputError(
        f"{named('easiest')} ({recipe.easiest}) is above {named('hardest')} "
        f"({recipe.hardest}); swap them"
    )


def _missing(recipe: BookRecipe, kinds: Collection[Kind]) -> list[str]:
    """Return the shapes and grids that were asked for by name and are not among `kinds`."""
    grids, shapes = {kind.grid for kind in kinds}, {kind.shape for kind in kinds}
    missing = [f"{shape} maze" for shape in recipe.shapes if shape not in shapes]
    return missing + [f"maze on the {grid} grid" for grid in recipe.grids if grid not in grids]
