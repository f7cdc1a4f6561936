"""A book's puzzles and answers as numbered files, and the reading of such folders."""

import itertools
import json
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from mizmaze.book import figures, kdp, listing
from mizmaze.book.geometry import PageGeometry
from mizmaze.book.page import saved_maze, text_in
from mizmaze.book.puzzles import Puzzle, identity
from mizmaze.book.recipe import BookRecipe
from mizmaze.book.themes import Story
from mizmaze.book.words import Words
from mizmaze.drawing import Layer
from mizmaze.drawing.signs import bounds_of
from mizmaze.drawing.words import centered, text_layer
from mizmaze.errors import ReadError, WriteError, named
from mizmaze.formats.layered import gray_png, picture_of
from mizmaze.outlines.shapes import is_file
from mizmaze.runtime import files
from mizmaze.runtime.progress import Progress

_LIST = "book.toml"
_HEADER = "# Change any word here, and make the book again with: mizmaze book book.toml -o book.pdf"
_NUMBERED = re.compile(r"(maze|answer)-\d+")
_TOKENS = re.compile(r"""(#.*|[\w-]+(?= *=))|"(?:\\.|[^"\\\n])*"|'[^'\n]*'""")
_PLANNED = {"count", "easiest", "hardest", "grids", "shapes", "looks", "caption"}


def names_of(count: int) -> list[tuple[str, str]]:
    """Return the names of each puzzle's files and its answer's, without their endings."""
    digits = max(len(str(count)), 3)
    return [(f"maze-{n:0{digits}}", f"answer-{n:0{digits}}") for n in range(1, count + 1)]


def is_source(folder: files.FilePath, pages: object) -> bool:
    """Return whether the pages are the list that an export wrote to that folder."""
    path = Path(folder, _LIST)
    same = isinstance(pages, str | Path) and Path(pages).resolve() == path.resolve()
    return same and _HEADER in text_in(path)


def check_folder(folder: Path, count: int) -> None:
    """Refuse a folder that cannot be written, or in which another book's files would remain."""
    files.check_writable(folder, folder=True)
    own = {name for pair in names_of(count) for name in pair}
    for path in sorted(folder.glob("*")):
        if _NUMBERED.fullmatch(path.stem) and path.stem not in own:
            raise WriteError(f"{folder} holds {path.name}, from another book; name a new folder")


def export(
    folder: Path,
    puzzles: Sequence[Puzzle],
    recipe: BookRecipe,
    cover: Story | None,
    geometry: PageGeometry,
    words: Words,
    progress: Progress,
    renew: bool,
) -> None:
    """Write each figure at its size in the book, and a list that makes the book again.

    No file that is there may change, unless the folder is to be `renew`ed from its own list.
    """
    # An exclusion may have chosen the cover's hero, so the list names it.
    hero = recipe.cover_picture or (cover and cover.start_picture)
    pictures = (each for puzzle in puzzles for each in puzzle.story[1:3])
    copies = _copies([recipe.font, hero, *pictures])
    text = "\n".join(_listing(puzzles, recipe.replace(cover_picture=hero), copies))
    contents = itertools.chain(
        [] if renew and _keeps_list(folder, recipe, text) else [(_LIST, text.encode())],
        ((name, Path(source).read_bytes()) for source, name in copies.items()),
        _figures(puzzles, recipe, geometry, words, progress),
    )
    if not folder.exists():
        with files.replacing_folder(folder) as draft:
            for name, data in contents:
                (draft / name).write_bytes(data)
        return
    for name, data in contents:
        if (path := folder / name).is_file():
            if path.read_bytes() == data:
                continue
            if not renew or name in copies.values():
                fix = f", or make the book from {folder / _LIST}" * (not renew)
                raise WriteError(
                    f"{folder} holds a different {name}, edited or from another book; name a new "
                    f"folder{fix}"
                )
        with files.replacing(path) as file:
            file.write(data)


def _keeps_list(folder: Path, recipe: BookRecipe, renewed: str) -> bool:
    """Return whether the folder's list still makes this book. If not, it may lose nothing."""
    entries, own, _ = listing.listed(path := folder / _LIST, BookRecipe())
    moved = False
    for entry, (name, _) in zip(entries, names_of(len(entries)), strict=True):
        for file in map(Path, entry.files):
            if _NUMBERED.fullmatch(file.stem) and file.parent.samefile(folder):
                if file.suffix != ".json":
                    raise WriteError(f"the export would replace {file}; give it another name")
                moved |= file.stem != name
    if own == recipe and not moved:
        return True
    old, new = (Counter(filter(None, _TOKENS.findall(each))) for each in (text_in(path), renewed))
    if lost := list(old - new):  # Comments and keys.
        raise WriteError(
            f"{path} would be written anew, and lose your {lost[0]!r:.40}; name a new folder"
        )
    return False


def _figures(
    puzzles: Sequence[Puzzle],
    recipe: BookRecipe,
    geometry: PageGeometry,
    words: Words,
    progress: Progress,
) -> Iterator[tuple[str, bytes]]:
    """Yield the name and the contents of each puzzle's files and its answer's."""
    room, style = geometry.figure_room(geometry.puzzle_slots(1)[0]), figures.style_of(recipe)
    for done, (puzzle, names) in enumerate(zip(puzzles, names_of(len(puzzles)), strict=True)):
        drawn = (
            figures.puzzle_figure(puzzle, room, style, geometry.signs),
            figures.answer_figure(puzzle, room, style, geometry.arrow / 2),
        )
        for name, maze, figure in zip(
            names, (puzzle.maze, puzzle.maze.with_solution()), drawn, strict=True
        ):
            yield f"{name}.json", maze.to_bytes("json")
            layers = _credited(figure.layers, puzzle, words)
            yield f"{name}.svg", picture_of(layers, "svg")
            yield f"{name}.png", gray_png(layers, kdp.PICTURE_DPI)
        progress("exporting", done + 1, len(puzzles))


def _copies(given: Iterable[files.FilePath | None]) -> dict[str, str]:
    """For each of the user's files, the name of its copy, so that the folder can be moved."""
    copies: dict[str, str] = {}
    for source in dict.fromkeys(str(each) for each in given if each and is_file(each)):
        name = "own-" + Path(source).name.removeprefix("own-")
        while name.lower() in map(str.lower, copies.values()):
            name = f"{Path(name).stem}-2{Path(name).suffix}"
        copies[source] = name
    return copies


def _credited(layers: list[Layer], puzzle: Puzzle, words: Words) -> list[Layer]:
    if not (credit := words.credit(puzzle.story)).text:
        return layers
    low, high = bounds_of(layers)
    at = (low[0] + high[0]) / 2, high[1] + 1.5 * credit.size
    text = centered(credit.face, credit.text, at, credit.size)
    return [*layers, text_layer("credit", figures.BLACK, credit.face, [text])]


def _listing(
    puzzles: Sequence[Puzzle], recipe: BookRecipe, copies: Mapping[str, str]
) -> Iterator[str]:
    """Return the book's list as TOML, whose simple values are written as JSON's are."""

    def lines(keys: dict[str, object]) -> Iterator[str]:
        for key, value in keys.items():
            if key.endswith(("_picture", "font")):
                value = copies.get(str(value), value)
            yield f"{key} = {json.dumps(value, ensure_ascii=False)}"

    yield _HEADER
    yield from lines(
        {key: each for key, each in recipe.given.items() if key not in _PLANNED}
        | {"seed": str(recipe.seed)}
    )
    for puzzle, (name, _) in zip(puzzles, names_of(len(puzzles)), strict=True):
        story = {
            key: each for key, each in puzzle.story._asdict().items() if each and key != "outline"
        }
        if recipe.theme:  # Or else the theme would give it one.
            story.setdefault("caption", "")
            story.setdefault("scenery", [])
        if recipe.credit:  # Likewise, since it is now in a file.
            story.setdefault("credit", "")
        yield from ("", "[[page]]", *lines({"maze": f"{name}.json", "look": puzzle.look} | story))
    yield ""


def earlier_lists(folders: Iterable[files.FilePath]) -> list[listing.Listing]:
    """Return the lists of the books that were exported to those folders, at any depth."""
    paths = {path.resolve() for folder in folders for path in Path(folder).rglob(_LIST)}
    return [listing.listed(path, BookRecipe()) for path in sorted(paths)]


def excluded(folders: Iterable[files.FilePath]) -> set[Hashable]:
    """Return the identities of the mazes in those folders, at any depth."""
    found = set()
    for folder in folders:
        if not (paths := sorted(Path(folder).rglob("*.json"))):
            raise ReadError(
                f"{folder} holds no saved maze; give a folder that {named('export')} wrote"
            )
        found |= {identity(saved_maze(path)) for path in paths if not path.name.startswith(".")}
    return found
