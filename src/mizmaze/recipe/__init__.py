"""Every choice that decides a maze, and the options that other jobs share with it."""

import itertools
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Annotated, Any

from mizmaze.carvers import ALGORITHMS, ALIASES, ANY_GRID, OWN, Algorithm
from mizmaze.errors import InputError, named, whole_position
from mizmaze.grids import GRIDS, Kind, Position
from mizmaze.grids.transforms import MAX_FLOORS, TRANSFORMS, WRAPS
from mizmaze.outlines.picture import is_array
from mizmaze.outlines.shapes import GEOMETRIC, SHAPES, check_outline, is_file, shape_named
from mizmaze.recipe import levels
from mizmaze.recipe.fields import (
    POSITION_FORMS,
    Braid,
    Down,
    Font,
    Join,
    Pick,
    Seed,
    Size,
    check_seed,
    parse_text,
    picture,
    share,
    size_of,
)
from mizmaze.recipe.games import Dungeon, Keys, RoomSize, Sparse, dungeon_cells
from mizmaze.recipe.labels import labels_of, parse_trail
from mizmaze.runtime.options import Option, Options, declared, refuse_together

_IN_MEMORY = "(given in memory)"
_OUTLINES, _HIDDEN = ("shape", "text", "mask"), ("reveal", "reveal_text")
_CLASHES = (  # No option on the left goes with another on the right.
    (_OUTLINES, _OUTLINES),
    (_HIDDEN, _HIDDEN),
    (["around"], ["silhouette", *_HIDDEN]),
    (["silhouette"], ["text"]),
    *(
        ([name], [*_HIDDEN, *each.excludes, *["grid"] * (len(each.tilings) == 1)])
        for name, each in TRANSFORMS.items()
    ),
    (["trail", *_HIDDEN], ["braid", "rooms"]),  # These would open other ways.
    (["trail", *_HIDDEN], ["dungeon", "sparse", "keys"]),
    (["dungeon"], ["grid"]),
)

MAX_ROOMS = 100_000
EDITION = 2  # It goes up whenever the seeds of pictures or of text give other mazes.


@cache
def clashes() -> list[tuple[str, str]]:
    """Return the pairs of a recipe's options that cannot both be given."""
    pairs = (pair for left, right in _CLASHES for pair in itertools.product(left, right))
    return [(one, other) for one, other in pairs if one != other]


_ALGORITHM = Option(
    "The default is backtracker, or puzzle with a difficulty. One of",
    choices=ALGORITHMS,
    aliases=ALIASES,
    short="a",
    code=True,
)
_SHAPE = Option(
    "Such as heart or cat; see mizmaze shapes.",
    "NAME",
    parse=partial(shape_named, "shape"),
    menu=tuple(SHAPES),
)
_SILHOUETTE = Option("Use only the picture's outline.", label="Outline only", minor=True)
_AROUND = Option("Put the maze round the picture or text.", label="Round the picture", minor=True)
_EDITION = Option("That of a stored recipe; another than today's is refused.", low=1, minor=True)
_DIFFICULTY = Option(
    f"easy, medium, hard, or 1 to {levels.LEVELS}.",
    "LEVEL",
    parse=partial(levels.parse_level, "difficulty"),
    menu=levels.NAMES,
)
_TRAIL = Option("A word, labels such as 2,4,6, or a range, on the way.", parse=parse_trail)
_REVEAL = picture("reveal", "The solution fills this shape or picture.", label="Hidden picture")
_REVEAL_TEXT = Option(
    "The solution writes this.",
    parse=partial(parse_text, "reveal_text"),
    label="Hidden word",
    minor=True,
)


@dataclass(frozen=True, eq=False)
class Recipe(Options):
    """The options that decide a maze. A size left out is chosen to suit the outline."""

    heading = "The maze"

    size: Size = None
    algorithm: Annotated[str, _ALGORITHM] = None  # type: ignore[assignment]
    seed: Seed = None
    grid: Annotated[str, Option("", choices=GRIDS)] = "square"
    shape: Annotated[str | None, _SHAPE] = None
    text: Annotated[
        str | None,
        Option(
            "Shape the maze like this text.",
            parse=partial(parse_text, "text"),
            label="A name or a word",
        ),
    ] = None
    font: Font = None
    mask: Annotated[
        Any, Option("Shape the maze like this picture.", "FILE", local=True, is_input=True)
    ] = None
    silhouette: Annotated[bool, _SILHOUETTE] = False
    around: Annotated[bool, _AROUND] = False
    weave: Annotated[float, share("How often passages cross over and under.", "Bridges")] = 0.0
    floors: Annotated[int, Option("How many floors, joined by stairs.", low=1, high=MAX_FLOORS)] = 1
    wrap: Annotated[str | None, Option("Join opposite edges:", choices=WRAPS, minor=True)] = None
    braid: Braid = 0.0
    rooms: Annotated[
        int,
        Option(
            "How many rooms to open; at 0, a dungeon chooses.", low=0, high=MAX_ROOMS, minor=True
        ),
    ] = 0
    dungeon: Dungeon = False
    room_size: RoomSize = None
    sparse: Sparse = 0.0
    keys: Keys = 0
    difficulty: Annotated[int | str | None, _DIFFICULTY] = None
    trail: Annotated[str | None, _TRAIL] = None
    reveal: Annotated[Any, _REVEAL] = None
    reveal_text: Annotated[str | None, _REVEAL_TEXT] = None
    join: Join = None
    down: Down = None
    pick: Pick = None
    edition: Annotated[int | None, _EDITION] = None

    # The maze's own ends. The front ends declare these with the views.
    start: Position | None = None
    finish: Position | None = None

    carver: Callable[..., Any] | None = None  # A user's own, which is given as the algorithm.

    def __post_init__(self) -> None:
        self._set("carver", self.algorithm if callable(self.algorithm) else self.carver)
        self._set("algorithm", None if self.carver else self.algorithm)
        super().__post_init__()
        self._set("seed", check_seed(self.seed))
        own = self.carver and f"own {getattr(self.carver, '__name__', 'function')}"
        self._set("algorithm", own or self.algorithm or self.usual_algorithm)
        for name in "start", "finish":
            if (end := getattr(self, name)) is not None:
                self._set(name, whole_position(f"the {name}", end, *POSITION_FORMS))
        if self.size:
            GRIDS[self.grid].check_size(*self.size)
        self._check_outline()
        self._check_clashes()
        self._check_algorithm()

    @classmethod
    def of(cls, width: int | None = None, height: int | None = None, **choices: Any) -> "Recipe":
        """Return a recipe from the library's arguments, which are also what `record` gives."""
        return cls(size_of(width, height), **choices)

    def _check_outline(self) -> None:
        given = [named(name) for name in _OUTLINES if getattr(self, name) is not None]
        if len(given) > 1:
            raise InputError(f"{' and '.join(given)} each set the outline; give only one")
        if isinstance(self.mask, str) and self.mask == _IN_MEMORY:
            raise InputError("a recipe does not keep an array or image; give the same mask again")
        for name in "silhouette", "around":
            if getattr(self, name) and not given:
                raise InputError(f"{named(name)} needs a picture; give {named('shape')} too")
        if self.shape and (self.silhouette or self.hides):
            check_outline(self.shape)
        if self.font is not None and self.text is None and self.reveal_text is None:
            raise InputError(f"{named('font')} is used only for text; give {named('text')} too")

    def _check_clashes(self) -> None:
        self.kind.check()
        given = self.changed()
        for name in given.keys() & GRIDS[self.grid].excludes:
            raise InputError(
                f"{named(name)} needs cells in rows or circles, which the {self.grid} grid "
                f"lacks; leave it or {named('grid')} out"
            )
        for pair in clashes():
            if given.keys() >= {*pair}:
                refuse_together(**dict.fromkeys(pair, True))
        if self.room_size and not self.dungeon:
            raise InputError(f"{named('room_size')} is only for a dungeon; add {named('dungeon')}")
        if self.dungeon and self.rooms == 1:
            raise InputError(f"a dungeon's ends need a room each; give {named('rooms')} 2 or more")

    def _check_algorithm(self) -> None:
        if self.hides and self.algorithm != "puzzle":
            raise InputError(f"only puzzle can hide a picture; leave {named('algorithm')} out")
        for name in "braid", "rooms", "dungeon":
            if self.algorithm == "puzzle" and self.difficulty and getattr(self, name):
                raise InputError(
                    f"{named(name)} would open short cuts past the route that "
                    f"{named('difficulty')} designs; leave it out, or add "
                    f"{named('algorithm')} backtracker to choose a maze by its measured difficulty"
                )
        if self.about.needs_rows and (not self.kind.tiled or self.masked or self.dungeon):
            other = "a shape" if self.kind.tiled else self.kind.described()
            other = "a dungeon" if self.dungeon else other
            raise InputError(
                f"{self.algorithm} needs full rows of square cells; for {other}, "
                f"choose from {', '.join(ANY_GRID)}"
            )
        for owner, algorithm in ALGORITHMS.items():
            for option in algorithm.options:
                if owner != self.algorithm and getattr(self, option) is not None:
                    raise InputError(
                        f"{named(option)} is an option of {owner}, not of {self.algorithm}"
                    )

    @property
    def about(self) -> Algorithm:
        """What is known of its algorithm."""
        return OWN if self.carver else ALGORITHMS[self.algorithm]

    @property
    def kind(self) -> Kind:
        """The tiling and the transforms of its grid."""
        changed = self.changed()
        transforms = (each for name, each in TRANSFORMS.items() if name in changed)
        return Kind(GRIDS[self.grid], tuple(transforms))

    @property
    def sheet_count(self) -> int:
        """How many sheets its grid has, each of its size."""
        return self.floors

    def size_near(self, width: int, height: int) -> tuple[int, int]:
        """Return the nearest size that its transforms allow."""
        tiling, transforms = self.kind
        for each in transforms:
            width, height = each.size_near(tiling, getattr(self, each.option), width, height)
        return width, height

    @property
    def usual_algorithm(self) -> str:
        """The algorithm that it has if none is named."""
        designed = (self.difficulty and not self.dungeon) or self.trail or self.hides
        return "puzzle" if designed else "backtracker"

    @property
    def is_game_level(self) -> bool:
        """Whether it is a dungeon, is sparse or has keys, and so is made for its ends."""
        return bool(self.dungeon or self.sparse or self.keys)

    @property
    def is_designed(self) -> bool:
        """Whether its maze is made for its ends, so that other ends give another maze."""
        return self.algorithm == "puzzle" or bool(self.trail) or self.is_game_level

    @property
    def masked(self) -> bool:
        """Whether a shape, text or mask sets the outline."""
        return any(part is not None for part in (self.shape, self.text, self.mask))

    @property
    def has_edition(self) -> bool:
        """Whether it fits a picture or a text, whose mazes may change between releases."""
        is_traced = self.mask is not None and not is_array(self.mask)
        is_traced |= self.reveal is not None and is_file(self.reveal)
        return bool(self.text) or is_traced or self.shape not in (None, *GEOMETRIC)

    @property
    def hides(self) -> bool:
        """Whether the solution fills a picture or a word."""
        return self.reveal is not None or self.reveal_text is not None

    @property
    def compares(self) -> bool:
        """Whether its difficulty is met by making many mazes and choosing one."""
        return bool(self.difficulty) and self.algorithm != "puzzle"

    @property
    def cells_wanted(self) -> float:
        """The cells on a floor that its level and its trail ask for, where it has no size."""
        level = levels.cells_at(levels.number_of(self.difficulty)) if self.difficulty else 0
        if self.dungeon:
            level = dungeon_cells(level, self.rooms, self.room_size, self.floors)
        for_keys = (200 if self.dungeon else 25) * self.keys
        return max(level, for_keys, self.trail_cells) / self.floors

    @property
    def trail_cells(self) -> int:
        """The cells that a maze needs for its trail."""
        return 10 * len(labels_of(self.trail or ""))

    @property
    def options(self) -> dict[str, Any]:
        """The algorithm's own options, where they were given."""
        if self.carver:
            return {"function": self.carver}
        own = self.about.options
        return {name: getattr(self, name) for name in own if getattr(self, name) is not None}

    def record(self) -> dict[str, Any]:
        """The choices made, as plain values. Files go by name alone, since mazes get shared."""
        made: dict[str, Any] = {
            "algorithm": self.algorithm,
            "seed": self.seed,
            "grid": self.grid,
        } | self.changed()
        made |= {"edition": EDITION} if self.has_edition else {}
        for name, value in made.items():
            if declared(Recipe)[name].is_input:
                is_path = isinstance(value, str | os.PathLike)
                made[name] = os.path.basename(value) if is_path else _IN_MEMORY
        made |= {name: end for name in ("start", "finish") if (end := getattr(self, name))}
        return dict(zip(("width", "height"), made.pop("size", ()), strict=False)) | made
