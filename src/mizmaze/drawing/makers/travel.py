"""The order of a plotter's strokes: each next is that with the nearest end, drawn from there."""

import math
from typing import NamedTuple

import numpy as np

from mizmaze.drawing import Lines
from mizmaze.grids.geometry import ramps
from mizmaze.runtime.arrays import Bools, Floats, Ints
from mizmaze.runtime.compiler import helper, kernel

_FINE = 1 << 12  # Whole steps to a square, so that every machine finds the same nearest end.


class _Ends(NamedTuple):
    """The ends of strokes, sorted into squares. Stroke `n` has ends `2n` and `2n + 1`."""

    xs: Ints
    ys: Ints
    by_square: Ints
    firsts: Ints  # Where each square's begin.
    columns: int
    rows: int


def in_drawing_order(lines: Lines, pen: Floats) -> Lines:
    """The same lines, reordered and some turned round, for a pen that is now at that point."""
    if not (count := len(lines)):
        return lines
    firsts = np.flatnonzero(lines.firsts)
    lasts = np.r_[firsts[1:], len(lines.firsts)] - 1
    places = np.r_[lines.points[np.c_[firsts, lasts].ravel()], [pen]]
    places -= places.min(axis=0)
    extent = places.max(axis=0)
    side = max(math.sqrt(extent.prod() / count), extent.max() / count, 1e-6)
    xs, ys = np.ascontiguousarray((places * (_FINE / side)).round().astype(np.int64).T)
    columns, rows = int(xs.max()) // _FINE + 1, int(ys.max()) // _FINE + 1
    squares = (ys // _FINE * columns + xs // _FINE)[:-1]
    starts = np.r_[0, np.cumsum(np.bincount(squares, minlength=columns * rows))]
    ends = _Ends(xs, ys, np.argsort(squares, kind="stable"), starts, columns, rows)
    _tour(entries := np.empty(count, np.int64), np.zeros(count, bool), ends)

    strokes, turned = np.divmod(entries, 2)
    run, step = ramps((lasts - firsts + 1)[strokes])
    back = turned[run] == 1
    at = np.where(back, lasts[strokes][run] - step, firsts[strokes][run] + step)
    # A bend belongs to the point that ends its piece, which backwards is the one before.
    bends = np.where(back, -np.roll(lines.bends, -1)[at], lines.bends[at]) * (step > 0)
    return Lines(lines.points[at], step == 0, bends)


@kernel(cost=20)
def _tour(entries: Ints, drawn: Bools, ends: _Ends) -> None:
    """List the end by which each stroke is entered. The pen starts at the last of the places."""
    pen = len(ends.xs) - 1
    for turn in range(len(entries)):
        entry = _nearest(drawn, ends, ends.xs[pen], ends.ys[pen])
        entries[turn], drawn[entry >> 1], pen = entry, True, entry ^ 1


@helper
def _nearest(drawn: Bools, ends: _Ends, x: int, y: int) -> int:
    """Search ever larger boxes of squares, until one reaches past the best that it holds."""
    column, row, reach = x // _FINE, y // _FINE, 1
    while True:
        best, least = -1, 0
        left, right = max(column - reach, 0), min(column + reach + 1, ends.columns)
        for each in range(max(row - reach, 0), min(row + reach + 1, ends.rows)):
            square = each * ends.columns
            for place in range(ends.firsts[square + left], ends.firsts[square + right]):
                end = ends.by_square[place]
                if not drawn[end >> 1]:
                    away = (ends.xs[end] - x) ** 2 + (ends.ys[end] - y) ** 2
                    if best < 0 or away < least:
                        best, least = end, away
        if best >= 0 and least <= (reach * _FINE) ** 2:
            return best
        reach *= 2
