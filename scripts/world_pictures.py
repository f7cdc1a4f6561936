"""Draw the pictures of docs/endless-world.md.

python scripts/world_pictures.py
"""

from pathlib import Path

import numpy as np
from PIL import Image

from mizmaze import World
from mizmaze.world.recipe import Area, corner
from mizmaze.world.regions import region

IMAGES = Path(__file__).parent.parent / "docs" / "images"
WORLD = World(7)
X, Y = corner(WORLD.recipe, (1, 1))  # Four regions meet here.
AREA = Area(X - 80, Y - 55, 160, 110)
INK, PAPER = (30, 34, 44), (255, 255, 255)
TINTS = (255, 205, 130), (160, 205, 255), (175, 230, 165), (245, 175, 210)


def owners() -> np.ndarray:
    """For each cell, a number that differs between neighboring regions."""
    numbers = np.zeros((AREA.height, AREA.width), np.uint8)
    for i, j in WORLD.recipe.near(AREA):
        box, grid, _ = region(WORLD.recipe, (i, j))
        if shared := AREA.overlap(box):
            inside = grid.mask.reshape(box.height, box.width)[shared.within(box)]
            numbers[shared.within(AREA)][inside] = i % 2 + 2 * (j % 2)
    return numbers


def main() -> None:
    # Walls are one pixel thick, and cells four across.
    rows, columns = ((np.arange(5 * side + 1) + 4) // 5 for side in (AREA.height, AREA.width))
    down, across = (2 * each - (np.arange(len(each)) % 5 > 0) for each in (rows, columns))
    walls = WORLD.window(*AREA).to_array()[np.ix_(down, across)]
    tints = owners()[np.ix_(np.maximum(rows - 1, 0), np.maximum(columns - 1, 0))]
    for name, floor in ("world.png", 1), ("world-regions.png", 2 + tints):
        picture = Image.fromarray(np.where(walls, 0, floor).astype(np.uint8))
        picture.putpalette([part for color in (INK, PAPER, *TINTS) for part in color])
        picture.save(IMAGES / name, optimize=True)


if __name__ == "__main__":
    main()
