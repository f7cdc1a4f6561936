"""Draw the picture of docs/reading-pictures.md.

python scripts/reading_pictures.py
"""

import io
import sys
from pathlib import Path

from PIL import Image

import mizmaze
from mizmaze.readers import read

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from photographs import photograph

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SIDE = 300


def with_gaps(maze: mizmaze.Maze, **style: object) -> Image.Image:
    """A maze as another tool might give it: two gaps, and no marks."""
    bare = mizmaze.Maze(maze.grid, maze.passages, exits=maze.with_ends().doors)
    return Image.open(io.BytesIO(bare.to_bytes("png", **style))).convert("RGB")


def solved(image: Image.Image) -> Image.Image:
    """The picture, made smaller and saved as a JPEG, then read and solved."""
    image.resize((SIDE, SIDE), Image.Resampling.LANCZOS).save(file := io.BytesIO(), "JPEG")
    reading = read(file.getvalue())
    return reading.draw(reading.maze.solve())


if __name__ == "__main__":
    light = {"wall_color": "white", "background": "#16202e"}
    pictures = [
        with_gaps(mizmaze.generate(14, 14, seed=2), wall_width=14, **light),
        with_gaps(mizmaze.generate(7, grid="polar", seed=3)),
        Image.open(io.BytesIO(photograph(7, (600, 600)).data)),
    ]
    sheet = Image.new("RGB", (SIDE * len(pictures), SIDE))
    for number, picture in enumerate(pictures):
        sheet.paste(solved(picture), (SIDE * number, 0))
    sheet.quantize(128, Image.Quantize.FASTOCTREE).save(IMAGES / "reading.png", optimize=True)
