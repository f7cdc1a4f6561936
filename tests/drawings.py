"""Recover a maze from its drawing, by rasterizing the SVG with a renderer that is not ours."""

import dataclasses
import io
from collections import defaultdict

import numpy as np
import resvg_py
from PIL import Image
from scipy import ndimage

from mizmaze import Maze, Style
from mizmaze.drawing import scene

CELL = 24  # Pixels.
# Half a cell, or where cells have short sides, half the clear width of the narrowest passage.
PEN = defaultdict(lambda: 0.22, square=0.5, contour=0.5, triangle=0.4)


class Drawing:
    def __init__(self, maze, paper_level=128, **style):
        style = Style(cell_size=CELL, start_color="white", finish_color="white", **style)
        svg = "\n".join(
            line
            for line in maze.to_bytes("svg", style).decode().splitlines()
            if 'class="start"' not in line and 'class="finish"' not in line
        )
        image = Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg, skip_system_fonts=True))))
        self.maze, self.frame = maze, scene.frame(maze, style)
        self.floor = np.asarray(image.convert("L")) > paper_level

    def at(self, points):
        x, y = (np.asarray(points) * self.frame.scale + self.frame.shift).astype(int).T
        return y, x

    def regions(self, width):
        """The parts of the page between which a disc that many cells wide cannot pass."""
        clearance = ndimage.distance_transform_edt(self.floor)
        return ndimage.label(clearance >= width * CELL / 2 - 0.5, np.ones((3, 3)))[0]

    def centers(self):
        return self.at(self.maze.grid.layout.centers(self.maze.grid.cells()))

    def passages(self):
        """The flat array that the drawing shows: a side is open if no ink lies on the way over."""
        grid, found = self.maze.grid, self.maze.grid.blank()
        present, along = found == 0, np.linspace(0, 1, 2 * CELL)[:, None, None]
        for side in grid.sides:
            cells = grid.cells()[present[grid.neighbors(grid.cells(), side)]]
            gates = np.mean(grid.layout.side_ends(cells, side), axis=0)
            clear = np.ones(len(cells), bool)
            for end in cells, grid.neighbors(cells, side):
                way = gates + (grid.layout.centers(end) - gates) * along
                clear &= self.floor[self.at(way)].all(axis=1)
            found[cells[clear]] |= 1 << side
        return found

    def faults(self):
        """What is wrong with the drawing of a perfect maze with no doors."""
        found = []
        if not np.array_equal(self.passages(), self.maze.passages):
            found.append("the passages differ")
        roomy = self.regions(PEN[self.maze.grid.name])[self.centers()]
        if roomy.min() == 0 or np.ptp(roomy):
            found.append("a passage is pinched")
        return found


def flood_faults(maze, **style):
    """What is wrong with the drawing of a perfect maze and its doors."""
    grid, ends = maze.grid, maze.with_ends()
    bare = Maze(grid, maze.passages)
    found = Drawing(bare, **style).faults()

    # With every wall standing, a second way would show as two cells in one region.
    shut = Drawing(Maze(grid, grid.blank()), **style)
    regions = ndimage.label(shut.floor)[0]
    if len({*regions[shut.centers()], regions[0, 0], 0}) != grid.count + 2:
        found.append("a wall leaks")
    if len(ends.doors) != 2:
        found.append("a door is missing")
    for door in ends.doors:
        drawing = Drawing(dataclasses.replace(bare, doors=(door,)), **style)
        regions = drawing.regions(PEN[grid.name])
        if regions[drawing.at(grid.layout.centers(np.array(door[:1])))] != regions[0, 0]:
            found.append("a door is shut")
    return found
