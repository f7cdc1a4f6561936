"""Draw the pictures of the README, the gallery and the page on algorithms."""

import io
from pathlib import Path

from PIL import Image

import mizmaze
from mizmaze import generate

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def sheet(name, mazes, across, box, **style):
    """Save pictures side by side, each shrunk into a box of that size."""
    down = -(-len(mazes) // across)
    page = Image.new("RGB", (across * box[0], down * box[1]), "white")
    for number, maze in enumerate(mazes):
        picture = Image.open(io.BytesIO(maze.to_bytes("png", **style))).convert("RGB")
        picture.thumbnail(box, Image.Resampling.LANCZOS)
        row, column = divmod(number, across)
        left, top = column * box[0], row * box[1]
        page.paste(
            picture, (left + (box[0] - picture.width) // 2, top + (box[1] - picture.height) // 2)
        )
    page.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
        IMAGES / f"{name}.png", optimize=True
    )


def main():
    (IMAGES / "algorithms").mkdir(parents=True, exist_ok=True)
    for algorithm in mizmaze.ALGORITHMS:
        maze = generate(36, 12, algorithm=algorithm, seed=1)
        maze.save(IMAGES / "algorithms" / f"{algorithm}.png", cell_size=16, heatmap=True)

    maze = generate(12, seed=8)
    sheet("views", [maze, maze.with_ends(), maze.with_solution()], 3, (400, 400))
    sizes = {"square": (12, 12), "hex": (11, 13), "triangle": (17, 10), "polar": (8,)}
    grids = [generate(*size, grid=grid, seed=5).with_solution() for grid, size in sizes.items()]
    sheet("grids", grids, 4, (350, 350))
    shapes = [
        generate(shape=shape, grid=grid, seed=1).with_ends()
        for shape, grid in zip(
            mizmaze.SHAPES,
            ["square", "square", "hex", "square", "triangle", "hex", "polar", "hex"],
            strict=True,
        )
    ]
    sheet("shapes", shapes, 4, (350, 350))
    sheet("text", [generate(text="Ada", seed=3).with_ends()], 1, (1400, 620))
    loops = [
        generate(18, seed=2, **choice) for choice in ({"braid": 0.5}, {"braid": 1}, {"rooms": 5})
    ]
    sheet("loops", loops, 3, (400, 400))
    levels = [
        generate(14, seed=1, difficulty=level).with_solution()
        for level in ("easy", "medium", "hard")
    ]
    sheet("difficulty", levels, 3, (400, 400))
    heat = [
        generate(40, algorithm="wilson", seed=1),
        generate(20, grid="polar", algorithm="prim", seed=1),
        generate(shape="heart", grid="hex", seed=1),
    ]
    sheet("heat", heat, 3, (450, 450), heatmap=True)
    cover = [
        generate(16, seed=12).with_solution(),
        generate(24, shape="heart", seed=6).with_ends(),
        generate(10, grid="polar", algorithm="wilson", seed=3).with_solution(),
    ]
    sheet("cover", cover, 3, (460, 460))


if __name__ == "__main__":
    main()
