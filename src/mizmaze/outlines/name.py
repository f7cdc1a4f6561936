"""A name in fat, tall letters that touch. Gaps in their shared lines join them in reading order."""

import functools
import itertools
import os

import numpy as np

from mizmaze.grids import Grid
from mizmaze.grids.curve import Curve
from mizmaze.grids.entrances import DOWN, RIGHT, Entrances
from mizmaze.grids.geometry import lengths
from mizmaze.grids.trace import united
from mizmaze.outlines.drawn import LEAST_PART, Drawing, Joiner, far_ends
from mizmaze.outlines.fit import placing
from mizmaze.outlines.lettering import Face, face_of, fat_face
from mizmaze.outlines.text import Lettering, in_lines, lettering, stacked
from mizmaze.runtime.arrays import Floats, Ints

# Lengths are in ems.
_LINE = 0.02  # The width of the line round a letter.
_FATTER = 0.016  # By which a letter grows; more, if the fat font lacks it.
_TUCK = 0.16  # The farthest that a letter moves in under its neighbor.
_AJAR, _SPACE, _LINE_GAP = 0.075, 0.42, 0.26
_DETAIL = 200  # Pixels to the em, at which overlapping letters are made one.
_SHORT = 6  # So many letters stay on one line, and are stretched until it has this aspect:
_ASPECT, _TALLEST = 0.4, 0.72
_STRETCH = 1.5, 3  # The usual and the most.


def name_in(text: str, font: str | os.PathLike[str] | None, room: Floats) -> "Name":
    """Return a text that is set to be largest in a room of that shape."""
    face = (font is None and fat_face(text)) or face_of(font)
    rows = in_lines(text, face, room / (1, 1 if font else _STRETCH[0]), _SHORT)
    return _name(rows, face, font is not None)


class Name:
    """Lines of text as a drawing. A user's own font keeps its proportions."""

    def __init__(self, rows: tuple[str, ...], face: Face, is_own: bool) -> None:
        words = lettering(rows, face)
        fatter = 0 if is_own else _FATTER * (1 if face is fat_face("") else 1.5)
        stretch, lines = 1 if is_own else _stretch(words), []
        for loose in words.lines:
            fat = (_fattened(each, fatter) for each in loose)
            tall = [Curve(each.points * (1, stretch), each.counts) for each in fat]
            lines.append(_touching(tall, loose))
        self.letters = [letter for line in stacked(lines, _LINE_GAP) for letter in line]
        self.backwards = words.backwards
        whole = Curve.joined(self.letters)
        floor, outside = united(whole, _DETAIL), united(whole.grown(_LINE), _DETAIL)
        outside = outside.only(abs(outside.areas) > 4 * _LINE**2)
        self.drawing = Drawing(Curve.joined([outside, floor.reversed()]), floor)

    def grid(self, lattice: Grid) -> Grid | None:
        """Return the lattice within the letters, or None if they cannot all be passed."""
        scale, shift = placing(lattice, self.drawing.ink)
        joiner, cells = Joiner(lattice, self.drawing.placed(scale, shift), 1), lattice.cells()
        cells = cells[joiner.part[cells] > 0]
        centers, bodies = lattice.lattice.centers(cells).round(7), dict[int, Ints]()
        own: list[Ints] = []
        for letter in (each.placed(scale, shift) for each in self.letters):
            near = np.flatnonzero(
                ((centers >= letter.bounds[0]) & (centers <= letter.bounds[1])).all(1)
            )
            inside = cells[near[letter.contains(centers[near])]]
            parts = self._bodies(lattice, inside, joiner.part[inside])
            if not parts and letter.size[1] > 0.45 * scale:  # Only punctuation is so low.
                return None
            own += parts.values()
            bodies = bodies | parts
        for turn, (one, other) in enumerate(itertools.pairwise(bodies)):
            # Gaps lie high and low by turns. One at a letter's end would change how it reads.
            heights = lattice.lattice.centers(bodies[one])[:, 1]
            level = heights.min() + np.ptp(heights) * (0.72, 0.35)[turn % 2]

            def tolls(shore: Ints, level: float = level) -> Floats:
                return 5 * abs(lattice.lattice.centers(shore)[:, 1] - level) / scale

            if not joiner.join([one], {other}, tolls, np.inf):
                return None
        if (grid := joiner.grid()) is None or any(grid.blank()[each].all() for each in own):
            return None
        reading = -RIGHT if self.backwards else RIGHT
        grid.own_ends = _ends(grid, own[0], own[-1], reading) if len(own) > 1 else far_ends(grid)
        return grid

    def _bodies(self, lattice: Grid, cells: Ints, part: Ints) -> dict[int, Ints]:
        """Return a letter's cells by their part, in reading order, without dots and accents."""
        sizes = np.bincount(part, minlength=1)
        large = np.flatnonzero(sizes >= max(LEAST_PART, 0.55 * sizes.max())).tolist()
        xs = lattice.lattice.centers(cells)[:, 0].round(6)
        large.sort(key=lambda each: xs[part == each].min(), reverse=self.backwards)
        return {each: cells[part == each] for each in large}


_name = functools.lru_cache(maxsize=4)(Name)


def _fattened(letter: Curve, reach: float) -> Curve:
    """Return a fatter letter. Its dots and accents are lifted instead, or they would clog."""
    bottoms = np.array([ring[:, 1].max() for ring in letter.rings()])
    above = bottoms < letter.rings()[letter.areas.argmax()][:, 1].min()
    if not above.any():
        return letter.grown(reach)
    dots = letter.only(above).grown(-0.4 * reach).placed(1, (0, -reach - _LINE))
    return Curve.joined([letter.only(~above).grown(reach), dots])


def _stretch(words: Lettering) -> float:
    width, height = words.whole.size.tolist()
    wanted = _ASPECT * width / height * (len(words.letters) <= _SHORT)
    return max(min(max(wanted, _STRETCH[0]), _STRETCH[1], _TALLEST * width / height), 1)


def _touching(letters: list[Curve], loose: list[Curve]) -> list[Curve]:
    """Move a line's letters until one line parts them. Spaces in the `loose` line stay."""
    placed, reach, shift, right = list(letters), np.full(2000, -np.inf), 0.0, -np.inf
    for at in sorted(range(len(letters)), key=lambda at: loose[at].bounds[0][0]):
        x, y = letters[at].grown(_LINE / 2).divided(0.005).points.T
        rows, gap = (y * 100 + 1000).astype(int) % len(reach), loose[at].bounds[0][0] - right
        if 0.01 < gap < np.inf:  # Letters of a joined script have none.
            nearest = max((reach[rows] - x).max(), reach.max() - x.min() - _TUCK)
            gaps = np.full(len(reach), np.inf)
            np.minimum.at(gaps, rows, x + nearest - reach[rows])
            # Letters that touched twice would shut in a space, and an E would become a B.
            touching = np.flatnonzero(gaps < 2.5 * _LINE)
            shut_in = len(touching) and (gaps[touching[0] : touching[-1]] > 0.1).sum() > 8
            nearest += _AJAR * bool(shut_in)
            shift = nearest if gap < 0.2 else reach.max() - x.min() + _SPACE
        np.maximum.at(reach, rows, x + shift)
        placed[at], right = letters[at].placed(1, (shift, 0)), max(right, loose[at].bounds[1][0])
    return placed


def _ends(grid: Grid, first: Ints, last: Ints, reading: Floats) -> tuple[int, int] | None:
    """Return the doors on two letters that lie farthest apart, at their outer sides if possible."""
    entrances, choices = Entrances(grid), []
    for letter, way in (first, -1), (last, 1):
        among = np.isin(np.arange(grid.slots), letter)
        facing = (entrances.facing(way * each, among) for each in (reading, DOWN, -DOWN))
        if (doors := next(filter(len, facing), None)) is None:
            return None
        choices.append(doors)
    starts, finishes = choices
    apart = lengths(entrances.middles[starts, None] - entrances.middles[finishes]).round(6)
    start, finish = np.unravel_index(apart.argmax(), apart.shape)
    return int(entrances.cells[starts[start]]), int(entrances.cells[finishes[finish]])
