"""Stand a story's pictures on the free paper round a maze and within it. Lengths are in cells."""

import numpy as np

from mizmaze.drawing import Layer, Lines, Style, marks
from mizmaze.drawing.signs import Signs, bounds_of, end_layers, picture_layer
from mizmaze.drawing.tags import tag_layers
from mizmaze.formats.document import Box
from mizmaze.grids.geometry import lengths
from mizmaze.maze import Maze
from mizmaze.outlines.shapes import facing, is_file
from mizmaze.runtime.arrays import Floats, Ints
from mizmaze.runtime.files import FilePath

_LIGHT = 48  # In points. In a smaller picture, thin lines would be too thin for a press.
_STEPS = 110  # Of the raster, along each side of the paper that is searched.
_HERO_SIZES = 2.75, 2.4, 2.1, 1.8, 1.55, 1.3, 1  # As multiples of the least size of a picture.
_SCENERY_SIZES = 1.7, 1.45, 1.25, 1.08, 0.93, 0.8, 0.68, 0.58, 0.5, 0.42
_OUTER_SIZES = 6  # How many of those are used outside the maze, where smaller ones would be litter.


class Clearings:
    """The free paper near a maze, and the bounds of all that is drawn so far."""

    def __init__(self, maze: Maze, style: Style, signs: Signs, room: Box, pitch: float) -> None:
        """Find it, for a maze that is drawn in that room with cells so many points wide."""
        self._maze, self._style, self._signs, self._pitch = maze, style, signs, pitch
        self._room = np.array([room.width, room.height]) / pitch
        drawn = end_layers(maze, style, 1, signs) + tag_layers(maze, style, 1)
        grid, (low, high) = maze.grid, maze.grid.layout.bounds()
        self.low, self.high = bounds_of([Layer("", "", Lines.of([low, high])), *drawn])
        self._largest = np.inf  # No scenery round the maze outshines its hero or its goal.
        self._sure = ((self._room - (0, 2.3 * signs.picture)) / (high - low)).min()
        reach = np.maximum(self._room, self.high - self.low) / 2 + 2 * signs.picture
        self._step, self._corner = 2 * reach.max() / _STEPS, (low + high) / 2 - reach
        self._taken = np.zeros(np.ceil(2 * reach / self._step).astype(int) + 1, bool)
        places = self._corner + self._step * (
            np.moveaxis(np.indices(self._taken.shape), 0, 2) + 0.5
        )
        across = np.linspace(-0.45, 0.45, int(0.9 / self._step) + 2)
        square = np.stack(np.meshgrid(across, across), axis=-1).reshape(-1, 1, 2)
        points = [(grid.layout.centers(grid.cells()) + square).reshape(-1, 2)]
        for curve in filter(None, (grid.ink, grid.curve)):
            for shift in grid.layout.shifts:
                self._taken |= curve.only(curve.areas > 0).contains(places - shift)
                points.append(curve.divided(self._step).points + shift)
        for side in () if grid.curve else grid.flat.sides:
            begins, ends = grid.layout.side_ends(grid.cells(), side)
            points += [begins, (begins + ends) / 2]
        self._taken[*self._index(np.concatenate(points)).T] = True
        walled = [
            np.flip(np.logical_or.accumulate(np.flip(self._taken, flip), axis), flip)
            for axis in (0, 1)
            for flip in ((), axis)
        ]
        self._within = np.logical_and.reduce(walled) & (not (grid.curve or grid.ink))
        for layer in drawn:
            self._take(*bounds_of([layer]))

    def by_door(self, picture: FilePath, leaving: bool, large: bool) -> Layer:
        """Return an end's picture, facing its door: as large and as near as leaves the maze big."""
        maze, least = self._maze, self._signs.picture
        gap = marks.way_out(maze, maze.cell_at((maze.start, maze.finish)[leaving] or ()), leaving)
        assert gap is not None
        tail = np.array(gap[0]) + np.array(gap[1]) * self._signs.arrow
        shape, best = np.ptp(bounds_of([self._layer(picture, 2 * least)]), axis=0), []
        worth = 2.2 if maze.grid.mask is not None and not maze.grid.curve else 1  # Of its size.
        for side in least * np.array(_HERO_SIZES if large else [1]):
            half = side * shape / shape.max() / 2
            if not len(spots := self._spots(half, tail, 3 * least + side)):
                continue
            whole = np.maximum(spots + half, self.high) - np.minimum(spots - half, self.low)
            scale = (self._room / whole).min(axis=1)
            apart = lengths((abs(spots - tail) - half).clip(min=0))
            merit = worth * np.log(scale) + 6 * np.log(scale / self._sure).clip(max=0)
            merit += 0.3 * np.log(side) - 0.22 * apart / least - 0.1 * lengths(spots - tail) / side
            at = int(merit.round(6).argmax())
            best.append((round(float(merit[at]), 6), float(side), spots[at]))
        _, side, spot = max(best, key=lambda each: each[:2])
        self._largest = min(self._largest, side)
        return self._stood(picture, side, spot, gap[0][0], 0.1 * side)

    def scenery(self, pictures: tuple[str, ...]) -> list[Layer]:
        """Return a picture for each clearing within the maze, and then those that fit round it."""
        middle, found = (self.low + self.high) / 2, []
        reach = self._room / 2 / (self._room / (self.high - self.low)).min()
        sizes, waiting = self._signs.picture * np.array(_SCENERY_SIZES), list(pictures)
        for within in (True, False) if self._within[~self._taken].any() else (False,):
            for side in sizes if within else sizes[:_OUTER_SIZES].clip(max=self._largest):
                while waiting:
                    spots = self._spots(np.full(2, side / 2), middle, reach - side / 2)
                    spots = spots[self._within[*self._index(spots).T]] if within else spots
                    if not len(spots):
                        break
                    near = lengths(spots - spots[lengths(spots - middle).round(6).argmin()])
                    center = spots[near < 0.6 * side].mean(axis=0)
                    spot = spots[lengths(spots - center).round(6).argmin()]
                    margin = 0.9 if within else 0.1 * side  # One picture to a clearing.
                    found.append(self._stood(waiting.pop(0), side, spot, middle[0], margin))
        return found

    def _layer(self, name: FilePath, side: float) -> Layer:
        ink = self._style.wall_color
        return picture_layer(name, float(side), ink, ink, light=side * self._pitch > _LIGHT)

    def _stood(self, name: FilePath, side: float, at: Floats, seen: float, margin: float) -> Layer:
        """Return the picture at that place, turned toward what lies at the x that is `seen`."""
        layer = self._layer(name, side)
        if not is_file(name) and facing(str(name)) == ("left" if seen > at[0] else "right"):
            points = layer.lines.points[::-1] * (-1, 1)  # In reverse, so that holes stay holes.
            firsts = np.roll(layer.lines.firsts[::-1], 1)
            layer = layer._replace(lines=Lines(points, firsts, layer.lines.bends))
        low, high = bounds_of([layer := layer.placed(1, tuple(at.tolist()))])
        self.low, self.high = np.minimum(self.low, low), np.maximum(self.high, high)
        self._take(low - margin, high + margin)
        return layer

    def _index(self, points: Floats) -> Ints:
        found = np.floor((points - self._corner) / self._step + 1e-6).astype(int)
        return np.asarray(found.clip(0, np.array(self._taken.shape) - 1))

    def _take(self, low: Floats, high: Floats) -> None:
        (left, top), (right, bottom) = self._index(np.array([low, high]))
        self._taken[left : right + 1, top : bottom + 1] = True

    def _spots(self, half: Floats, near: Floats, reach: Floats | float) -> Floats:
        """Return the middles, within reach of a place, of the free boxes of twice that size."""
        size = np.ceil((2 * half + 0.04 * self._signs.picture) / self._step - 1e-6).astype(int)
        total, (wide, high) = np.pad(self._taken, (1, 0)).cumsum(0).cumsum(1), size
        count = total[wide:, high:] + total[:-wide, :-high]
        count -= total[wide:, :-high] + total[:-wide, high:]
        spots = self._corner + self._step * (np.argwhere(count == 0) + size / 2)
        return np.asarray(spots[(abs(spots - near) <= reach).all(axis=1)])
