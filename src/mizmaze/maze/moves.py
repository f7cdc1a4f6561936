"""A way as letters, such as "EESW": spelling one, reading one back, and walking it.

A move is the side by which a step leaves a square cell. So it is one letter even through a tunnel
or round a wrapped edge. Stairs have no letter, since "up" already means north.
"""

import contextlib
import functools
import io
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from mizmaze.errors import InputError, written
from mizmaze.grids import Grid, Position, SquareGrid
from mizmaze.grids.cells import across
from mizmaze.runtime.arrays import Bytes, Ints

LETTERS = "NESW"  # In the order of a square's sides.

Speller = Callable[[Ints], str]

_BY_STEP = np.frombuffer(b" N W E S ", np.uint8)  # By 3 * dy + dx + 4.
_ALPHABETS = "nesw", "urdl", "↑→↓←"
_WORDS = dict(zip(("north", "east", "south", "west"), LETTERS, strict=True))
_WORDS |= dict(zip(("up", "right", "down", "left"), LETTERS, strict=True))
_WORDS |= {"then": "", "and": ""}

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
    r"\A(?s:.*(?:</think\w*>|\[/think\]))|```(?:\w*\n)?|^ *\d+[.)] |\(\d+ (?:move|step)s?\)"
    r"|\\(?:to|rightarrow|q?quad)\b",
    re.M,
)
_TAG = re.compile(r"<(?!/?answer>)[^<>\s]+>|\[(?:eos|end|/\w+)\]")
_TOKEN = re.compile(r"[^\s,;:.!|*_`'\"“”‘’()\[\]{}$\\>-]+")


@dataclass(frozen=True)
class Verdict:
    """How an answer fares in a maze. It is true if the answer solves it."""

    solved: bool  # Whether it ends on a finish, and hits no wall on the way.
    shortest: bool  # Whether it solves the maze, and no answer does so in fewer moves.
    moves: str | None  # The answer as the letters N, E, S and W, or None if it could not be read.
    wall: int | None  # The index in `moves` of the first that hits a wall, if any does.
    position: Position  # Where the walk stops: before that wall, or after the last move.
    problem: str | None  # Why it does not solve the maze, in words.

    def __bool__(self) -> bool:
        return self.solved


def spell(points: Ints) -> str:
    """Return the moves between rows of `(x, y)` that lie side by side."""
    dx, dy = np.diff(points, axis=0).T
    return str(_BY_STEP[3 * dy + dx + 4].tobytes().decode())


def speller(grid: Grid) -> Speller | None:
    """Return the function that spells a route on a grid, if its steps have letters."""
    if grid.side_names != SquareGrid.side_names:
        return None
    return spell if grid.tiled else functools.partial(_spell_sides, grid)


def _spell_sides(grid: Grid, points: Ints) -> str:
    return "".join(LETTERS[side] for side in grid.sides_between(grid.index(*points.T)).tolist())


def as_text(answer: str | Iterable[str], grid: Grid) -> str:
    """An answer as one text. Refuses what is the caller's mistake, and not the answerer's."""
    if speller(grid) is None:
        raise InputError(
            f"{grid.kind.described()} has steps other than N, E, S and W; "
            "compare a list of positions with its solution instead"
        )
    try:
        return answer if isinstance(answer, str) else " ".join(answer)
    except TypeError:
        raise InputError(f'the moves must be text, such as "EESW", not {answer!r:.50}') from None


def read(text: str) -> str:
    """Return the moves in a reply: its last marked answer that can be read, or else all of it."""
    # One character at a time, since sorting a long run of accents takes quadratic time.
    text = re.sub(r"[^\0-\x7f]", lambda char: unicodedata.normalize("NFKC", char[0]), text)
    text = _ASIDE.sub(" ", text.lower().replace("\r\n", "\n"))
    text = re.sub("<final[ _-]?answer>", "<answer>", re.sub("<([nesw]{2,})>", r" \1 ", text))
    text = _TAG.sub("\f", text)  # A tag, such as </s>, ends a sentence but not a paragraph.
    text = _BOXED.sub(r"<answer>\1</answer>", _TYPEFACE.sub(r" \1 ", text))
    problem = None
    for answer in _answers(text):
        try:
            if moves := _leading_moves(answer):
                return moves
        except InputError as error:
            problem = problem or error
    if problem:
        raise problem
    return _moves_in(text)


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
    paragraph = re.split(r"</answer>|\n[ \t\r]*\n", text[first.start() :])[0]
    if "(" not in text[: first.start()]:
        paragraph = re.sub(r"\([^()]*\)", " ", paragraph)  # A gloss, such as "E (right)".
    sentence, *others = re.split(r"[\n\f]|[.!] ", paragraph)
    moves = io.StringIO()
    moves.write(_moves_in(sentence))
    with contextlib.suppress(InputError):
        moves.writelines(map(_moves_in, others))
    return moves.getvalue()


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


def judge(
    text: str,
    grid: Grid,
    passages: Bytes,
    way: Ints,
    goals: Collection[int],
    position_of: Callable[[int], Position],
) -> Verdict:
    """Walk an answer from where `way`, the cells of a shortest one, begins."""
    cell = int(way[0])
    try:
        moves = read(text)
    except InputError as error:
        return Verdict(False, False, None, None, position_of(cell), str(error))
    for index, side in enumerate(map(LETTERS.index, moves)):
        if not passages[cell] >> side & 1:
            at = position_of(cell)
            problem = f"move {index + 1:,} ({moves[index]}) hits a wall from {written(at)}"
            return Verdict(False, False, moves, index, at, problem)
        cell = int(across(grid.links, np.int64(cell), side))  # type: ignore[arg-type]
    at = position_of(cell)
    if cell not in goals:
        problem = f"it ends at {written(at)}, which is not the finish"
        return Verdict(False, False, moves, None, at, problem)
    return Verdict(True, len(moves) == len(way) - 1, moves, None, at, None)
