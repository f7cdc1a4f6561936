"""A way as letters, such as "EESW": spelling one, reading one back, and walking it.

A move is the side by which a step leaves a square cell. So it is one letter even through a tunnel
or round a wrapped edge. Stairs have no letter, since "up" already means north.
"""

import contextlib
import functools
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

import numpy as np

from mizmaze.errors import InputError, written
from mizmaze.grids import Grid, Position, SquareGrid
from mizmaze.kernels.cells import Bytes, Ints, across

LETTERS = "NESW"  # In the order of a square's sides.

Speller = Callable[[Ints], str]

_BY_STEP = np.frombuffer(b" N W E S ", np.uint8)  # By 3 * dy + dx + 4.
_ALPHABETS = "nesw", "urdl", "↑→↓←"
_WORDS = dict(zip(("north", "east", "south", "west"), LETTERS, strict=True))
_WORDS |= dict(zip(("up", "right", "down", "left"), LETTERS, strict=True))
_WORDS |= {"then": "", "and": ""}
_MARKER = re.compile(r"(?:answer|\"moves)[\s*\"]*:|^[#* ]*(?:final )?answer[* ]*$|<answer>", re.M)
_BOXED = re.compile(r"\\boxed\{([^{}]*)\}?")
_IN_PASSING = re.compile(r"answer is\b(?! right\W*$| right[.!])", re.M)  # That "right" is no move.
_TYPEFACE = re.compile(r"\\(?:text\w*|mathrm)\{([^{}]*)\}")
_ASIDE = re.compile(
    r"\A(?s:.*</think>)|<\|\w+\|>|```(?:\w*\n)?|^ *\d+[.)] |\(\d+ (?:move|step)s?\)", re.M
)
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


def spell(points: Ints, wrapped: bool = False) -> str:
    """The moves between rows of `(x, y)`. If `wrapped`, a long step goes the other way round."""
    steps = np.diff(points, axis=0)
    dx, dy = np.sign(np.where(abs(steps) > 1, -steps, steps) if wrapped else steps).T
    return str(_BY_STEP[3 * dy + dx + 4].tobytes().decode())


def speller(grid: Grid) -> Speller | None:
    """What spells the ways on a grid, if its steps have letters."""
    if grid.side_names != SquareGrid.side_names:
        return None
    return functools.partial(spell, wrapped=grid.joining == "wrap")


def as_text(answer: str | Iterable[str], grid: Grid) -> str:
    """An answer as one text. Refuses what is the caller's mistake, and not the answerer's."""
    if speller(grid) is None:
        raise InputError(
            f"{grid.described()} has steps other than N, E, S and W; "
            "compare a list of positions with its solution instead"
        )
    try:
        return answer if isinstance(answer, str) else " ".join(answer)
    except TypeError:
        raise InputError(f'the moves must be text, such as "EESW", not {answer!r:.50}') from None


def read(text: str) -> str:
    """The letters that a text stands for. Only a marked answer may have remarks round it."""
    text = _ASIDE.sub(" ", unicodedata.normalize("NFKC", text).lower())
    text = _BOXED.sub(r"<answer>\1</answer>", _TYPEFACE.sub(r" \1 ", text))
    *before, text = (_MARKER if _MARKER.search(text) else _IN_PASSING).split(text)
    if not before or not (first := _TOKEN.search(text)):
        return _moves_in(text)
    paragraph = re.split(r"</answer>|\n[ \t\r]*\n", text[first.start() :])[0]
    sentence, *others = re.split(r"\n|[.!] ", paragraph)
    moves = _moves_in(sentence)
    with contextlib.suppress(InputError):  # The first sentence with other words is a remark.
        for sentence in others:
            moves += _moves_in(sentence)
    return moves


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
