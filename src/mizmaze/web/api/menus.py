"""The API's menus: the choices from which the page builds its forms."""

from typing import Any

from mizmaze import formats
from mizmaze.book.recipe import BookRecipe
from mizmaze.carvers import ALGORITHMS
from mizmaze.carvers.carving import DOWN, JOIN, PICKS
from mizmaze.drawing import Style, films
from mizmaze.drawing.films.lessons import SOLVING
from mizmaze.drawing.languages import LANGUAGES, translated_defaults
from mizmaze.grids import GRIDS
from mizmaze.grids.transforms import TRANSFORMS
from mizmaze.outlines.library import THEMES
from mizmaze.outlines.shapes import GEOMETRIC, SHAPES, words_for
from mizmaze.recipe import EDITION, clashes, levels
from mizmaze.runtime.options import Option, declared
from mizmaze.solvers import SOLVERS
from mizmaze.web.api import limits
from mizmaze.web.api.outlines import FAVORITES, LinkedRecipe


def choices() -> dict[str, Any]:
    """The algorithms, grids, shapes and formats, the forms' options, and the limits on requests."""
    return {
        "algorithms": {
            name: {
                key: getattr(each, key) for key in ("title", "how", "like", "needs_rows", "options")
            }
            for name, each in ALGORITHMS.items()
        },
        "solvers": {name: SOLVING[name].title for name in SOLVERS},
        "grids": list(GRIDS),
        "shapes": list(SHAPES),
        "themes": {
            theme: {
                name: {"words": " ".join(words_for(name)), "outline": bool(SHAPES[name].least)}
                for name in names
            }
            for theme, names in THEMES.items()
        },
        "book_words": {
            code: translated_defaults(BookRecipe(language=code), code) for code in LANGUAGES
        },
        "favorites": FAVORITES,
        "edition": str(EDITION),
        "geometric": GEOMETRIC,
        "clashes": clashes(),
        "transforms": {name: each.adds for name, each in TRANSFORMS.items()},
        "difficulties": list(levels.WORDS),
        "picks": list(PICKS),
        "chances": {"join": JOIN, "down": DOWN},
        "about_grids": {
            name: {"title": kind.layout_class.title, "sizes": kind.size_names, "tiled": kind.tiled}
            | {"excludes": kind.excludes}
            for name, kind in GRIDS.items()
        },
        "formats": {
            name: {"about": kind.about, "square_only": kind.square_only, "joins": _transforms(kind)}
            | {"heeds": formats.applicable(name), "solved": kind.solved}
            | {"lacks": [part for part, names in formats.HOLDING.items() if name not in names]}
            for name, kind in formats.FORMATS.items()
            if kind.single
        },
        "forms": {
            form: [_control(each) for each in declared(group).values() if not each.local]
            for form, group in (("maze", LinkedRecipe), ("style", Style), ("book", BookRecipe))
        },
        "limits": {
            name.lower(): value for name, value in vars(limits).items() if type(value) is int
        }
        | {"film_cells": films.MAX_CELLS, "film_events": films.MAX_EVENTS},
    }


def _transforms(format: formats.Format) -> list[str]:
    """Return the options of the transforms that a format can hold."""
    return [name for name, each in TRANSFORMS.items() if each.adds in format.shows]


def _control(option: Option) -> dict[str, Any]:
    return {
        "name": option.name,
        "label": option.label or option.name.replace("_", " ").capitalize(),
        "type": option.type.__name__,
        "usual": "" if option.default in (None, ()) else option.default,
        "menu": list(option.menu or option.choices),
        "help": option.help,
    }
