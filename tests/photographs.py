"""Photographs of known mazes, with seeded tilt, shade, blur and grain."""

import io
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

import mizmaze
from mizmaze.drawing import scene


class Photograph(NamedTuple):
    data: bytes
    cells: np.ndarray  # The middle of every cell, in pixels.
    way: np.ndarray  # The numbers of the cells on the solution.

    def shows(self, points):
        """Whether a route in pixels has the solution's ends, and leaves out none of its cells."""
        nearest = np.linalg.norm(points[::2, None] - self.cells, axis=2).argmin(axis=1)
        way, spacing = (
            self.cells[self.way],
            np.linalg.norm(np.diff(self.cells[self.way], axis=0), axis=1).max(),
        )
        # A route begins in the gap, which may be nearer to another cell, and may graze a corner.
        apart = np.linalg.norm(points[[0, -1], None] - way[[0, -1]], axis=2)
        ends = min(apart.diagonal().max(), apart[::-1].diagonal().max()) < spacing
        beside = np.linalg.norm(points[::2, None] - way, axis=2).min(axis=1).max() < spacing
        return bool(ends and beside and np.isin(self.way[1:-1], nearest).all())


def photograph(seed, size=(600, 800), most=12, harsh=1.0, grid="square"):
    """A sheet with a maze and a title, lying on a table."""
    chance = np.random.default_rng(seed)
    sides = chance.integers(most // 2, most + 1) + np.array([0, chance.integers(3)])
    algorithm = str(chance.choice(["backtracker", "wilson", "prim"]))
    sides = sides[:1] // 2 + 1 if grid == "polar" else sides
    maze = mizmaze.generate(*sides.tolist(), grid=grid, algorithm=algorithm, seed=seed)
    maze = maze.with_solution()
    cell = size[0] // (2 * sides[0] + 5 if grid == "polar" else sides[0] + 4)
    wall = max(round(cell * chance.uniform(0.06, 0.2)), 2)
    style = {"cell_size": int(cell), "wall_width": wall, "margin": 2 * int(cell)}
    with_gaps = mizmaze.Maze(maze.grid, maze.passages, exits=maze.doors)
    sheet = Image.open(io.BytesIO(with_gaps.to_bytes("png", **style))).convert("RGB")
    font = ImageFont.load_default(0.7 * cell)
    ImageDraw.Draw(sheet).text((2 * cell, cell / 3), "Find the way out", "black", font)

    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * sheet.size
    turn = chance.uniform(-0.3, 0.3)
    rotation = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    placed = (corners / sheet.size - 0.5 + chance.uniform(-0.08, 0.08, (4, 2))) * sheet.size
    placed = placed @ rotation * 0.85 * (np.array(size) / sheet.size).min() + np.array(size) / 2
    table = tuple(chance.integers(40, 200, 3).tolist())
    back = _homography(placed, corners).ravel()[:8]
    image = sheet.transform(size, Image.Transform.PERSPECTIVE, back, Image.BICUBIC, fillcolor=table)

    frame = scene.frame(maze, scene.Style(**style))
    cells = maze.grid.cells()
    middles = maze.grid.layout.centers(cells) * frame.scale + frame.shift
    seen = np.c_[middles, np.ones(len(middles))] @ _homography(corners, placed).T
    way = np.searchsorted(cells, maze.cells_on(maze.solution))
    return Photograph(_exposed(image, chance, harsh * int(cell)), seen[:, :2] / seen[:, 2:], way)


def _homography(points, images):
    rows = [
        row
        for (x, y), (u, v) in zip(points, images, strict=True)
        for row in ([x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y])
    ]
    return np.append(np.linalg.solve(rows, np.ravel(images)), 1).reshape(3, 3)


def _exposed(image, chance, cell):
    """Out of focus towards one side, lit from one place, crossed by a shadow, and grainy."""
    y, x = np.ogrid[0 : 1 : image.height * 1j, 0 : 1 : image.width * 1j]

    def slope():
        angle = chance.uniform(0, 2 * np.pi)
        return ((x - 0.5) * np.cos(angle) + (y - 0.5) * np.sin(angle)).astype(np.float32)

    blurred = image.filter(ImageFilter.GaussianBlur(cell * chance.uniform(0.02, 0.1)))
    focus = Image.fromarray((255 * np.clip(0.5 + 3 * slope(), 0, 1)).astype(np.uint8))
    image = Image.composite(blurred, image.filter(ImageFilter.GaussianBlur(0.5)), focus)
    lamp = chance.uniform(0.2, 0.8, 2)
    light = np.exp(-chance.uniform(0, 3) * ((x - lamp[0]) ** 2 + (y - lamp[1]) ** 2))
    light *= 1 - chance.uniform(0, 0.5) * np.clip(slope() * chance.uniform(5, 80), 0, 1)
    tint = chance.uniform(0.75, 0.95, 3).astype(np.float32)
    colors = np.asarray(image) * light.astype(np.float32)[..., None] * tint
    colors += chance.uniform(1, 7) * chance.standard_normal((*light.shape, 1), np.float32)
    file = io.BytesIO()
    Image.fromarray(colors.clip(0, 255).astype(np.uint8)).save(file, "JPEG", quality=80)
    return file.getvalue()
