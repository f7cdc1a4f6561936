"""Every choice that decides a dataset's mazes, checked once."""

import dataclasses
import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from mizmaze.carvers import ALGORITHMS
from mizmaze.dataset import estimates
from mizmaze.errors import InputError, ReadError, named, number
from mizmaze.formats.json import loaded_recipe, stored_recipe
from mizmaze.grids import SquareGrid
from mizmaze.make import check_time, lay_out
from mizmaze.recipe import Recipe
from mizmaze.recipe.fields import Braid, Down, Join, Pick, Seed, check_seed, parse_size
from mizmaze.runtime import memory
from mizmaze.runtime.options import Option, Options, declared, refuse_together
from mizmaze.runtime.random import source

FORMAT, VERSION = "mizmaze-dataset", 3
MAX_SPLITS = 256
MAX_SIZES = 256
_SINCE_2 = "sizes", "max_steps"
_STORED_AS = {"algorithm": "algorithms"}


def _algorithms(given: str | Sequence[str]) -> tuple[str, ...]:
    """Return names from a list, or from text with commas between them."""
    names = given if isinstance(given, list | tuple) else [given]
    names = [
        part for each in names for part in (each.split(",") if isinstance(each, str) else [each])
    ]
    if not names:
        raise InputError(f"no algorithm is given; choose from {', '.join(ALGORITHMS)}")
    built_in = dataclasses.replace(declared(Recipe)["algorithm"], code=False)
    return tuple(dict.fromkeys(map(built_in.check, names)))


def _sizes(given: Any) -> tuple[tuple[int, int], ...]:
    """Return sizes from a list, or from text with commas between them. One number is a square."""
    items = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    sizes: list[tuple[int, int]] = []
    for each in items:
        if isinstance(each, str):
            sizes += map(parse_size, each.split(","))
        else:
            sizes.append(parse_size(each if isinstance(each, Iterable) else (each, each)))  # type: ignore[arg-type]
    if not 0 < len(sizes := list(dict.fromkeys(sizes))) <= MAX_SIZES:
        raise InputError(f"{named('sizes')} takes 1 to {MAX_SIZES} sizes, such as 5x5,8x8")
    return tuple(sizes)


def parse_shares(split: Any, option: str = "split") -> tuple[float, ...]:
    """Return the splits' shares from a list, or from text with commas between them."""
    what, fix = named(option), "give shares that add up to 1, such as 0.8,0.1,0.1"
    try:
        parts = list(map(float, split.split(","))) if isinstance(split, str) else list(split)
        shares = tuple(number("each share", part) for part in parts)
    except InputError as error:
        raise InputError(f"in {what}, {error}; {fix}") from None
    except (TypeError, ValueError):
        raise InputError(f"{what} must be a list of numbers, not {split!r}; {fix}") from None
    if len(shares) > MAX_SPLITS:
        raise InputError(f"{what} has {len(shares):,} shares; give at most {MAX_SPLITS}")
    if not math.isclose(sum(shares), 1, abs_tol=0.0011):  # Thirds, as people type them, pass.
        raise InputError(f"the shares of {what} add up to {sum(shares):g}; {fix}")
    return shares


_IN_TURN = f"One, or several to take in turn: {', '.join(ALGORITHMS)}."


@dataclass(frozen=True)
class DatasetRecipe(Options):
    """The options that decide a dataset's endless run of candidates."""

    size: Annotated[
        tuple[int, int] | None, Option("In cells; 10x10 if none is given.", "WxH", parse=parse_size)
    ] = None
    sizes: Annotated[
        Sequence[tuple[int, int]] | None,
        Option(
            "For a table: several sizes, which rows take in turn.",
            "WxH,...",
            parse=_sizes,
            many=True,
        ),
    ] = None
    seed: Seed = None
    algorithm: Annotated[
        Sequence[str], Option(_IN_TURN, "NAMES", parse=_algorithms, short="a", many=True)
    ] = "backtracker"
    braid: Braid = 0.0
    join: Join = None
    down: Down = None
    pick: Pick = None
    corners: Annotated[bool, Option("Solve from corner to corner, not between any cells.")] = False
    min_steps: Annotated[int, Option("The least length of a solution.", low=0)] = 0
    max_steps: Annotated[int | None, Option("The greatest length of a solution.", low=1)] = None
    split: Annotated[
        Sequence[float],
        Option("The splits' shares, such as 0.8,0.1,0.1.", "SHARES", parse=parse_shares),
    ] = (1.0,)
    symmetry: Annotated[bool, Option("Count rotations and reflections as the same.")] = False

    own_ends: bool = True  # Whether a puzzle keeps its ends. Before version 3, it drew others.

    def __post_init__(self) -> None:
        super().__post_init__()
        self._set("seed", check_seed(self.seed))
        refuse_together(size=self.size, sizes=self.sizes)
        sizes = self.sizes or (self.size or (10, 10),)
        self._set("size", sizes[0])
        self._set("sizes", sizes if len(sizes) > 1 else None)
        for width, height in sizes:
            # A layout's key, and so its split, is shared only by images of the same size.
            if self.symmetry and width != height and (height, width) in sizes:
                raise InputError(
                    f"with {named('symmetry')}, {width}x{height} and {height}x{width} are one size "
                    "turned, and would share mazes; give only one of them"
                )
        self._check_steps(sizes)

    def _check_steps(self, sizes: Sequence[tuple[int, int]]) -> None:
        """Refuse bounds that some size cannot meet, and name the size that limits them most."""
        small, large = SquareGrid(*min(sizes, key=math.prod)), SquareGrid(*max(sizes, key=sum))
        if self.recipes and self.min_steps >= small.count:
            raise InputError(
                f"no way through a {small.size} maze has over {small.count - 1:,} steps, and most "
                f"have far fewer; lower {named('min_steps')}, or use a larger size"
            )
        least = max(self.min_steps, (large.width + large.height - 2) * self.corners)
        if self.max_steps is not None and self.max_steps < least:
            raise InputError(
                f"each way through these {large.size} mazes must have {least:,} steps or "
                f"more; raise {named('max_steps')} to at least {least}"
            )

    def each_size(self) -> list["DatasetRecipe"]:
        """Return a recipe for each size. Their candidates take the mixed set's numbers in turn."""
        if not self.sizes:
            return [self]
        recipes = []
        for size in self.sizes:
            # With one seed, a maze that is carved row by row would begin as a shorter one does.
            words = source(check_seed(self.seed), "dataset size", *size)
            seed = int.from_bytes(words.astype(">u4").tobytes())
            recipes.append(dataclasses.replace(self, size=size, sizes=None, seed=seed))
        return recipes

    def check_fits(self, count: int = 1, in_memory: bool = False) -> None:
        """Refuse so many mazes if they, or the work on them, will not fit in memory."""
        fix = (
            "write it to a .zarr path instead" if in_memory else "ask for fewer, or a smaller size"
        )
        what = f"a set of {count:,} {self.grid.size} mazes"
        memory.require(estimates.for_arrays(self.grid, count, in_memory), what, fix)
        for recipe in self.recipes:
            check_time(recipe, lay_out(recipe))

    def keeps_ends(self, algorithm: str) -> bool:
        """Return whether that algorithm's mazes are designed for their ends."""
        return self.own_ends and algorithm == "puzzle"

    @property
    def recipes(self) -> list[Recipe]:
        """A recipe for each algorithm. An option that none of them reads is refused."""
        options: dict[str, Any] = {"join": self.join, "down": self.down, "pick": self.pick}
        read = {option for name in self.algorithm for option in ALGORITHMS[name].options}
        recipes = []
        for name in self.algorithm:
            others = read.difference(ALGORITHMS[name].options)
            own = {option: value for option, value in options.items() if option not in others}
            recipes.append(Recipe(self.size, name, self.seed, braid=self.braid, **own))
        return recipes

    @property
    def grid(self) -> SquareGrid:
        """The grid of every maze, or of the first if sizes are mixed."""
        return SquareGrid(*self.size or (10, 10))

    def to_json(self) -> str:
        """Return the recipe that a dataset keeps, in the earliest version that can express it."""
        choices = {_STORED_AS.get(name, name): getattr(self, name) for name in declared(type(self))}
        size = dict(zip(("width", "height"), choices.pop("size"), strict=True))
        later = {name: value for name in _SINCE_2 if (value := choices.pop(name))}
        fields = stored_recipe(({} if self.sizes else size) | choices | later)
        version = 3 if any(map(self.keeps_ends, self.algorithm)) else 2 if later else 1
        return json.dumps({"format": FORMAT, "version": version, **fields})

    @classmethod
    def from_json(cls, text: str) -> "DatasetRecipe":
        """Read the recipe that `to_json` wrote."""
        try:
            fields = loaded_recipe(json.loads(text))
            found = fields.pop("format"), fields.pop("version")
            if found[0] == FORMAT and found[1] in range(1, VERSION + 1):
                size = None if "sizes" in fields else (fields.pop("width"), fields.pop("height"))
                return cls(
                    size, algorithm=fields.pop("algorithms"), own_ends=found[1] >= 3, **fields
                )
        except (ValueError, TypeError, KeyError, AttributeError):
            raise ReadError('that is not a dataset\'s recipe; give its "recipe" as it is') from None
        raise ReadError(
            f"the recipe is {found[0]} {found[1]}, not version {VERSION}; upgrade mizmaze"
        )
