"""A book's pages as a user lists them: in TOML, or as a class list."""

import contextlib
import os
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from mizmaze.book.class_list import read_class_list
from mizmaze.book.page import text_in
from mizmaze.book.recipe import BOOK_LOOKS, MAX_COUNT, BookRecipe, outline_named
from mizmaze.errors import InputError, MazeError, ReadError, TooLargeError, choose, named, spelling
from mizmaze.grids import GRIDS
from mizmaze.outlines.shapes import is_file, shape_named
from mizmaze.recipe import Recipe, levels
from mizmaze.recipe.fields import Down, Join, Pick, Size, picture, words
from mizmaze.recipe.games import Dungeon, Keys, RoomSize, Sparse
from mizmaze.runtime.files import FilePath
from mizmaze.runtime.options import Option, Options, call, declared, refuse_together

Pages = FilePath | Sequence[str | Mapping[str, Any]]

_ALIASES = {"shape": "outline", "maze": "outline", "mask": "outline", "difficulty": "level"}
_TARGETS = "output", "answers_file", "cover", "export", "exclude", "column"
_MOST_BYTES = 5_000_000
_TOML_KEYS = "|".join(["pages?", "names", *declared(BookRecipe)]).replace("_", "[-_]")
_TOML_LINE = re.compile(rf"^[ \t]*(\[\[? *pages? *\]|({_TOML_KEYS}) *=)", re.MULTILINE)


def _scenery(given: object) -> tuple[str, ...]:
    if not isinstance(given, list | tuple):
        raise InputError('scenery must be a list of pictures\' names, such as ["tree", "tulip"]')
    return tuple(shape_named("scenery", each) for each in given)


@dataclass(frozen=True)
class Entry(Options):
    """One page. What is left out follows from the book's own options."""

    outline: Annotated[
        str | None, Option("", parse=partial(outline_named, "outline"), is_input=True)
    ] = None
    text: Annotated[str | None, declared(Recipe)["text"]] = None
    trail: Annotated[str | None, declared(Recipe)["trail"]] = None
    reveal: Annotated[Any, declared(Recipe)["reveal"]] = None
    reveal_text: Annotated[str | None, declared(Recipe)["reveal_text"]] = None
    silhouette: Annotated[bool, declared(Recipe)["silhouette"]] = False
    around: Annotated[bool, declared(Recipe)["around"]] = False
    size: Size = None
    algorithm: Annotated[str | None, declared(BookRecipe)["algorithm"]] = None
    join: Join = None
    down: Down = None
    pick: Pick = None
    weave: Annotated[float, declared(Recipe)["weave"]] = 0.0
    floors: Annotated[int, declared(Recipe)["floors"]] = 1
    wrap: Annotated[str | None, declared(Recipe)["wrap"]] = None
    braid: Annotated[float, declared(Recipe)["braid"]] = 0.0
    rooms: Annotated[int, declared(Recipe)["rooms"]] = 0
    dungeon: Dungeon = False
    room_size: RoomSize = None
    sparse: Sparse = 0.0
    keys: Keys = 0
    level: Annotated[int | str | None, Option("", parse=partial(levels.parse_level, "level"))] = (
        None
    )
    grid: Annotated[str | None, Option("", choices=GRIDS)] = None
    look: Annotated[str | None, Option("", choices=BOOK_LOOKS)] = None
    caption: Annotated[str | None, words("caption", "")] = None
    start_picture: Annotated[FilePath | None, picture("start_picture", "")] = None
    finish_picture: Annotated[FilePath | None, picture("finish_picture", "")] = None
    scenery: Annotated[tuple[str, ...] | None, Option("", parse=_scenery)] = None
    credit: Annotated[str | None, words("credit", "")] = None

    place: str = ""  # Where it is listed, for a message.

    def __post_init__(self) -> None:
        super().__post_init__()
        refuse_together(outline=self.outline, text=self.text)

    @property
    def maze_options(self) -> dict[str, Any]:
        """The options of `generate` that it gives, beyond its grid, its text and its trail."""
        shared = declared(Recipe).keys() - {"grid", "text", "trail"}
        return {name: value for name, value in self.changed().items() if name in shared}

    @property
    def has_maze(self) -> bool:
        """Whether it says anything of its maze."""
        given = self.outline, self.text, self.grid, self.trail, self.level, self.maze_options
        return any(given) or self.look == "weave"

    @property
    def files(self) -> list[Any]:
        """The files that it names."""
        given = self.outline, self.reveal, self.start_picture, self.finish_picture
        return [each for each in given if each and is_file(each)]


class Listing(NamedTuple):
    """A list's entries, the book's recipe with the list's options, and a report on any names."""

    entries: list[Entry]
    recipe: BookRecipe
    report: Sequence[str] = ()


def listed(pages: Pages | None, recipe: BookRecipe, column: str | int | None = None) -> Listing:
    """Read a list of pages. An option that the recipe was given wins over the list's own."""
    name, folder, options, report = "pages", Path(), dict[str, Any](), list[str]()
    numbered: Mapping[int, object]
    if isinstance(pages, str | os.PathLike):
        name, folder = os.fspath(pages), Path(pages).parent
        if os.path.isfile(pages) and os.path.getsize(pages) > _MOST_BYTES:
            raise TooLargeError(f"{name} is too large for a list of pages")
        text = text_in(pages)
        # An editor may have added .txt to the name.
        if ".toml" in Path(name.lower()).suffixes or _TOML_LINE.search(text):
            options, found = _from_toml(text, name)
            numbered = dict(enumerate(found, 1))
        else:
            numbered, skipped = read_class_list(text, name, None if column is None else str(column))
            report = [f"{len(numbered):,} name{'s' * (len(numbered) != 1)} in {name}"]
            report += [f"skipped line {line}: {cells:.80}" for line, cells in skipped.items()]
    else:
        numbered = dict(enumerate(() if pages is None else pages, 1))
    if column is not None and not report:
        raise InputError(
            f"there is no table of names; give its file, or leave {named('column')} out"
        )
    if pages is None:
        return Listing([], recipe)
    entries = [
        _entry(page, folder, f"{name}, {'line' if isinstance(page, str) else 'page'} {number}")
        for number, page in numbered.items()
        if not isinstance(page, str) or page.strip()
    ]
    if len(entries) > MAX_COUNT or not (entries or options):
        raise InputError(f"{name} must list from 1 to {MAX_COUNT:,} pages or names")
    with naming(name):
        if misplaced := [key for key in options if key.replace("-", "_") in _TARGETS]:
            raise InputError(f"{misplaced[0]} cannot be in a list; give it with the command")
        if entries and options.get("count", len(entries)) != len(entries):
            raise InputError("the list of pages sets their number; take count out of the file")
        options = _resolved(options, BookRecipe, folder)
        recipe = call(BookRecipe, options | recipe.given)
    is_class = entries and all(isinstance(page, str) for page in numbered.values())
    if is_class and "title_page" not in recipe.given:
        front = recipe.kdp or recipe.subtitle or recipe.author or recipe.copyright
        recipe = recipe.replace(title_page=bool(front))
    return Listing(entries, recipe, report)


@contextlib.contextmanager
def naming(place: str) -> Iterator[None]:
    """Within the block, make errors say where they are, and spell options as a file does."""
    try:
        with spelling(str):
            yield
    except MazeError as error:
        raise type(error)(f"{place}: {error}") from None


def _from_toml(text: str, name: str) -> tuple[dict[str, Any], list[Any]]:
    try:
        options = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        escape = re.search(r"Unescaped|hex value|Escaped", str(error))
        fix = "write a path with / in place of \\" if escape else "put text in straight quotes"
        raise ReadError(f"{name} is not TOML: {error}; {fix}") from None
    pages = [options.pop(key) for key in ("page", "pages", "names") if key in options]
    if not all(isinstance(each, list) for each in pages):
        raise ReadError(f"{name}: begin each page with [[page]], in double brackets")
    return options, [page for each in pages for page in each]


def _entry(page: object, folder: Path, place: str) -> Entry:
    with naming(place):
        if isinstance(page, str):
            return Entry(text=page.strip(), place=place)
        if not isinstance(page, Mapping):
            raise InputError(f"a page must be a table or a name, not {page!r:.50}")
        keys = dict(page)
        if not isinstance(text := keys.get("text"), str | None):
            raise InputError(f'text must be in quotes, such as "{text!s:.50}"')
        if (pictures := keys.pop("pictures", None)) is not None:
            if not isinstance(pictures, list | tuple) or len(pictures) != 2:
                raise InputError('pictures must be a pair, such as ["dog", "bone"]')
            keys |= dict(zip(("start_picture", "finish_picture"), pictures, strict=True))
        return call(Entry, _resolved(keys, Entry, folder), place=place)


def _resolved(keys: Mapping[str, Any], kind: type[Options], folder: Path) -> dict[str, Any]:
    """Return the keys under their proper names, with files' paths counted from the folder."""
    names = {name.replace("_", "-"): name for name in declared(kind)}
    aliases, others = (_ALIASES, ["pictures", "maze"]) if kind is Entry else ({}, ["page"])

    def proper(key: str) -> str:
        try:
            return names[choose("key", key, names, aliases)]
        except InputError:
            known = ", ".join([*names.values(), *others])
            raise InputError(f"unknown key {key!r:.60}; choose from {known}") from None

    def found(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(found, value))
        return os.path.join(folder, value) if isinstance(value, str) and is_file(value) else value

    options, given = declared(kind), {proper(key): each for key, each in keys.items()}
    return {key: found(each) if options[key].is_input else each for key, each in given.items()}
