"""Recover a maze from its drawing, by rasterizing the SVG with a renderer that is not ours."""

import io

import numpy as np
import resvg_py
from PIL import Image
from scipy import ndimage
from scipy.spatial import KDTree

from mizmaze import Maze, Style
from mizmaze.drawing import scene
from mizmaze.drawing.walls import wall_lines
from mizmaze.grids.curve import Curve

CELL = 24  # Pixels.
# The clear width of each grid's narrowest passage, between walls an eighth of a cell thick.
USUAL = {"square": 0.875, "hex": 0.45, "triangle": 0.8, "polar": 0.45}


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
        return ndimage.label(clearance >= width * CELL / 2, np.ones((3, 3)))[0]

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
        roomy = self.regions(USUAL[self.maze.grid.name] / 2)[self.centers()]
        if roomy.min() == 0 or np.ptp(roomy):
            found.append("a passage is pinched")
        regions = ndimage.label(self.floor)[0]
        inside = regions == regions[self.centers()][0]
        if inside[0, 0]:
            found.append("the outline is cut")
        # A cut wall would leave a piece of wall standing free, and so would make a loop.
        if ndimage.label(~inside, np.ones((3, 3)))[1] != 1:
            found.append("a wall is cut")
        return found


def strays(grid):
    """The share of the true curve that lies over a fifth of a cell from the drawn outline."""
    walls = wall_lines(Maze(grid, grid.unwalled()))
    drawn = np.concatenate(
        [Curve.of([[*line, *line[::-1]]]).divided(0.05).points for each in walls for line in each]
    )
    return np.mean(KDTree(drawn).query(grid.curve.divided(0.1).points)[0] > 0.2)
