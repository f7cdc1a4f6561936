"""A way as letters, such as "EESW": spelling one, reading one back, and walking it.

A move is the side by which a step leaves a square cell. So it is one letter even through a tunnel
or round a wrapped edge. Stairs have no letter, since "up" already means north. An answer may
also be a list of positions, which serves on every grid.
"""

import contextlib
import functools
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from mizmaze.errors import InputError, whole_position, written
from mizmaze.grids import Grid, Position, SquareGrid
from mizmaze.grids.cells import across
from mizmaze.maze.locks import first_locked
from mizmaze.runtime.arrays import Ints

if TYPE_CHECKING:
    from mizmaze.maze import Maze

LETTERS = "NESW"  # In the order of a square's sides.

Speller = Callable[[Ints], str]
Walk = str | tuple[Position, ...]  # Moves, or positions.

_BY_STEP = np.frombuffer(b" N W E S ", np.uint8)  # By 3 * dy + dx + 4.
_ALPHABETS = "nesw", "urdl", "↑→↓←"
_WORDS = dict(zip(("north", "east", "south", "west"), LETTERS, strict=True))
_WORDS |= dict(zip(("up", "right", "down", "left"), LETTERS, strict=True))
_WORDS |= {"then": "", "and": ""}
_PLAIN = str.maketrans("⬆➡⬇⬅‐–−、", "↑→↓←---,", "\u200b\u2060\ufe0f\ufeff")  # Those are invisible.
_PLAIN |= dict.fromkeys(map(ord, "—。✅✓✔"), ord("\f"))  # These end a sentence.

# Replies may be huge, so no pattern may scan one stretch of text from many starting points.
_MARKER = re.compile(
    r"(?P<label>^[#*_ ]*(?:final )?answer(?:[*_ ]*$|[\s*_]*[:=]))"
    r"|(?:answer|\"moves)[\s*_\"]*[:=]|<answer>",
    re.M,
)
_BOXED = re.compile(r"\\boxed\{([^{}]*)\}?")
_IN_PASSING = re.compile(r"answer is\b(?! right\W*$| right[.!])", re.M)  # That "right" is no move.
_TYPEFACE = re.compile(r"\\(?:text\w*|math\w\w)\{([^{}]*)\}")
_ASIDE = re.compile(
    r"(?s:\A.*(?:</think\w*>|\[/think\])|(?:<think\w*>|\[think\]).*)"  # Finished, or cut off.
    r"|```(?:\w*\n)?|^ *\d+[.)] |\(\d+ (?:move|step)s?\)"
    r"|\\(?:to|rightarrow|q?quad)\b",
    re.M,
)
_TAG = re.compile(r"<(?!/?answer>)[^<>\s]+>|\[(?:eos|end|end of text|/\w+)\]")
_TOKEN = re.compile(r"[^\s,;:.!|*_`'\"“”‘’()\[\]{}$\\>-]+")
_NUMBER = r"((?<!\w)-?\d{1,1000}+)(?!\w)"
_POSITION = {count: re.compile(r"\s*+,\s*+".join([_NUMBER] * count)) for count in (2, 3)}
_SENTENCE_END = re.compile(r"[\n\f]|[.!] ")


@dataclass(frozen=True)
class Verdict:
    """How an answer fares in a maze. It is true if the answer solves it."""

    solved: bool  # Whether it ends on a finish, and hits no wall on the way.
    shortest: bool  # Whether it solves the maze, and no answer does so in fewer moves.
    moves: str | None  # The answer as N, E, S and W, if its grid has those. None if unreadable.
    wall: int | None  # The index of the first move that hits a wall or jumps, if any does.
    position: Position  # Where the walk stops: before that wall, or after the last move.
    problem: str | None  # Why it does not solve the maze, in words.

    def __bool__(self) -> bool:
        return self.solved


def spell(points: Ints) -> str:
    """Return the moves between rows of `(x, y)` that lie side by side. A jump gets any letter."""
    dx, dy = np.sign(np.diff(points, axis=0)).T
    return str(_BY_STEP[3 * dy + dx + 4].tobytes().decode())


def speller(grid: Grid) -> Speller | None:
    """Return the function that spells a route on a grid, if its steps have letters."""
    if grid.side_names != SquareGrid.side_names:
        return None
    return spell if grid.tiled else functools.partial(_spell_sides, grid)


def _spell_sides(grid: Grid, points: Ints) -> str:
    return "".join(LETTERS[side] for side in grid.sides_between(grid.index(*points.T)).tolist())


def as_given(answer: Any, axes: str = "x,y") -> Walk:
    """Return an answer as one text, or as positions. Refuses one that is neither."""
    if isinstance(answer, str):
        return answer
    if not isinstance(answer, Iterable):
        raise InputError(
            f'the answer must be text, such as "EESW", or a list of positions, not {answer!r:.50}'
        )
    items = list(answer)
    if all(isinstance(item, str) for item in items):
        return " ".join(items)
    return tuple(whole_position("each position of an answer", item, axes) for item in items)


def read(text: str, axes: str = "x,y") -> Walk:
    """Return the walk in a reply: its last marked answer that can be read, or else all of it."""
    # One character at a time, since sorting a long run of accents takes quadratic time.
    text = re.sub(r"[^\0-\x7f]", lambda char: unicodedata.normalize("NFKC", char[0]), text)
    text = _ASIDE.sub(" ", text.translate(_PLAIN).lower().replace("\r\n", "\n"))
    text = re.sub("<final[ _-]?answer>", "<answer>", re.sub("<([nesw]{2,})>", r" \1 ", text))
    text = _TAG.sub("\f", text)  # A tag, such as </s>, ends a sentence but not a paragraph.
    text = _BOXED.sub(r"<answer>\1</answer>", _TYPEFACE.sub(r" \1 ", text))
    problem = None
    for answer in _answers(text):
        try:
            if walk := _leading_positions(answer, axes) or _leading_moves(answer):
                return walk
        except InputError as error:
            problem = problem or error
    if problem:
        raise problem
    return tuple(_positions_in(text, axes)) if _first_position(text, axes) else _moves_in(text)


def _answers(text: str) -> Iterator[str]:
    """Yield what follows each marker, from the last. A labeled line replaces all before it."""
    before, *parts = _MARKER.split(text)
    for label, part in zip(parts[-2::-2], parts[::-2], strict=True):
        yield part
        yield from _IN_PASSING.split(part)[:0:-1]
        if label and _TOKEN.search(part):
            return
    yield from _IN_PASSING.split(before)[:0:-1]


def _leading_moves(text: str) -> str:
    """Return the moves with which a text begins, up to the first sentence that is a remark."""
    if not (first := _TOKEN.search(text)):
        return ""
    paragraph = _paragraph(text[first.start() :])
    if "(" not in text[: first.start()]:
        paragraph = re.sub(r"\([^()]*\)", " ", paragraph)  # A gloss, such as "E (right)".
    return "".join(_before_remarks(paragraph, _moves_in))


def _leading_positions(text: str, axes: str) -> tuple[Position, ...]:
    """Return the positions with which a text begins, up to the first sentence that is a remark."""
    if not (first := _first_position(text, axes)):
        return ()
    paragraph = _paragraph(text[first.start() :])
    sentences = _before_remarks(paragraph, lambda sentence: _positions_in(sentence, axes))
    return tuple(position for positions in sentences for position in positions)


def _before_remarks(paragraph: str, parse: Callable[[str], Any]) -> Iterator[Any]:
    """Yield what is in each sentence, until one after the first cannot be read."""
    sentence, *others = _SENTENCE_END.split(paragraph)
    yield parse(sentence)
    with contextlib.suppress(InputError):
        yield from map(parse, others)


def _paragraph(text: str) -> str:
    return re.split(r"</answer>|\n[ \t\r]*\n", text, maxsplit=1)[0]


def _first_position(text: str, axes: str) -> re.Match[str] | None:
    """Return the position that a text has before any word, if it has one."""
    word, position = _TOKEN.search(text), _POSITION[axes.count(",") + 1].search(text)
    return position if word and position and position.start() <= word.start() else None


def _positions_in(text: str, axes: str) -> list[Position]:
    pattern = _POSITION[axes.count(",") + 1]
    text = re.sub(r"\([^()\d]*\)|→", " ", text)  # A gloss, such as "(start)".
    for token in _TOKEN.findall(pattern.sub(" ", text)):
        if token not in ("then", "and", "to"):
            raise InputError(f"{token!r:.40} is not a position; use {axes}")
    return [tuple(map(int, numbers)) for numbers in pattern.findall(text)]


def _moves_in(text: str) -> str:
    if re.search("[a-z]", text) and not re.search("[↑↓←]", text):
        text = text.replace("→", " ")  # Between letters it means "then".
    return "".join(map(_letters, _TOKEN.findall(text)))


def _letters(token: str) -> str:
    if token in _WORDS:
        return _WORDS[token]
    for alphabet in _ALPHABETS:  # One at a time, or "sure" and "end" would be moves.
        if not token.strip(alphabet):
            return token.translate(str.maketrans(alphabet, LETTERS))
    raise InputError(f"{token!r:.40} is not a move; use N, E, S and W")


def judge(answer: Any, maze: "Maze", way: Ints, goals: Collection[int]) -> Verdict:
    """Walk an answer from where `way`, the cells of a shortest one, begins."""
    start, grid, lettered = int(way[0]), maze.grid, speller(maze.grid) is not None
    given = as_given(answer, grid.axes)
    try:
        given = read(given, grid.axes) if isinstance(given, str) else given
    except InputError as error:
        return Verdict(False, False, None, None, maze.position_of(start), str(error))
    if not isinstance(given, str):
        sides, problem = _sides_along(given, maze, start)
    elif lettered or not given:
        sides, problem = list(map(LETTERS.index, given)), None
    else:
        raise InputError(
            f"{grid.kind.described()} has steps other than N, E, S and W; give positions instead"
        )
    moves = "".join(LETTERS[side] for side in sides) if lettered else ""
    walk = _walk(maze, start, sides)
    made, lock = first_locked(maze, np.array(walk)) or (len(walk) - 1, 0)
    at = maze.position_of(cell := walk[made])
    if made < len(sides):
        letter = f" ({moves[made]})" if lettered else ""
        fault = f"meets lock {lock} without its key," if lock else "hits a wall"
        problem = f"move {made + 1:,}{letter} {fault} from {written(at)}"
    if problem:
        return Verdict(False, False, moves, made, at, problem)
    if cell not in goals:
        problem = f"it ends at {written(at)}, which is not the finish"
        return Verdict(False, False, moves, None, at, problem)
    return Verdict(True, made == len(way) - 1, moves, None, at, None)


def _walk(maze: "Maze", cell: int, sides: list[int]) -> list[int]:
    """Return the cells of a walk that leaves by each side in turn, up to any that is shut."""
    walk = [cell]
    for side in sides:
        if not maze.passages[walk[-1]] >> side & 1:
            break
        walk.append(_beyond(maze.grid, walk[-1], side))
    return walk


def _sides_along(
    positions: tuple[Position, ...], maze: "Maze", cell: int
) -> tuple[list[int], str | None]:
    """Return the side of each step from `cell`, up to any that is no step, and then its fault."""
    sides: list[int] = []
    at = maze.position_of(cell)
    for position in positions[positions[0] == at :]:
        try:
            other = maze.cell_at(position)
        except InputError:
            other = -1
        found = [side for side in maze.grid.sides if _beyond(maze.grid, cell, side) == other]
        if not found:
            step = f"from {written(at)} to {written(position)}"
            return sides, f"move {len(sides) + 1:,}, {step}, is not to a neighbor"
        # In a narrow maze that wraps, two sides lead to one cell.
        sides.append(max(found, key=lambda side: int(maze.passages[cell]) >> side & 1))
        cell, at = other, position
    return sides, None


def _beyond(grid: Grid, cell: int, side: int) -> int:
    return int(across(grid.links, np.int64(cell), side))  # type: ignore[arg-type]
