"""Draw the pictures of the README, the gallery and the page on algorithms."""

import io
from functools import partial
from pathlib import Path

import pypdfium2
from maker_pictures import rendered
from PIL import Image, ImageOps

import mizmaze
from mizmaze import generate
from mizmaze.drawing.style import LOOKS

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def picture_of(maze, **style):
    return Image.open(io.BytesIO(maze.to_bytes("png", **style))).convert("RGB")


def framed(page):
    """A PDF's page, with a line round the paper."""
    picture = page.render(scale=2).to_pil().convert("RGB")
    return ImageOps.expand(ImageOps.expand(picture, 3, "#bbbbbb"), 30, "white")


def printed(maze, **style):
    return framed(pypdfium2.PdfDocument(maze.to_bytes("pdf", **style))[0])


def sheet(name, items, across, box, **style):
    """Save mazes or pictures side by side, each shrunk into a box of that size."""
    down = -(-len(items) // across)
    page = Image.new("RGB", (across * box[0], down * box[1]), "white")
    for number, item in enumerate(items):
        picture = picture_of(item, **style) if isinstance(item, mizmaze.Maze) else item
        picture.thumbnail(box, Image.Resampling.LANCZOS)
        row, column = divmod(number, across)
        left, top = column * box[0], row * box[1]
        page.paste(
            picture, (left + (box[0] - picture.width) // 2, top + (box[1] - picture.height) // 2)
        )
    page = page.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=20, dither=Image.Dither.NONE)
    page.save(IMAGES / f"{name}.png", optimize=True)


def puzzles():
    levels = [generate(seed=1, difficulty=each) for each in ("easy", "medium", "hard")]
    sheet("difficulty", [maze.with_solution() for maze in levels], 3, (400, 400))
    ends = {"start_picture": "dog", "finish_picture": "bone"}
    sheet("looks", [picture_of(levels[0], look=look, **ends) for look in LOOKS], 3, (400, 460))
    hidden = generate(reveal="heart", seed=1)
    sheet("reveal", [hidden.with_ends(), hidden.with_solution()], 2, (600, 600))
    pages = [
        printed(generate(text="Emma", difficulty="easy", seed=1), title="Help Emma through"),
        printed(generate(shape="cat", difficulty="medium", seed=1), look="rounded"),
        printed(generate(difficulty="easy", trail="2,4,6,8,10", seed=1), title="Count by twos"),
    ]
    sheet("sheets", pages, 3, (480, 480))


def joins():
    woven = generate(12, weave=0.8, seed=1).with_solution()
    sheet("weave", [picture_of(woven, look=look) for look in LOOKS], 3, (440, 440))
    sheet("floors", [generate(9, floors=3, seed=3).with_solution()], 1, (1320, 480))
    wrapped = [generate(11, wrap=wrap, seed=5).with_solution() for wrap in ("x", "xy")]
    sheet("wrap", wrapped, 2, (500, 500))


def cover():
    """A drawing, a name, contours and a dungeon; a book's cover and page, a weave and a solid."""
    book, wrap = io.BytesIO(), io.BytesIO()
    mizmaze.make_book(book, cover=wrap, theme="animals", ages="4-8", title="Animal Mazes", seed=1)
    spread = pypdfium2.PdfDocument(wrap.getvalue())[0].render().to_pil().convert("RGB")
    things = [
        picture_of(generate(shape="t-rex", difficulty=6, seed=1).with_ends()),
        picture_of(generate(text="Ada", difficulty="medium", seed=3).with_solution()),
        picture_of(generate(24, shape="heart", grid="contour", seed=1).with_ends()),
        picture_of(generate(20, dungeon=True, keys=2, seed=1)),
        spread.crop((spread.width // 2 + 2, 0, *spread.size)),
        framed(pypdfium2.PdfDocument(book.getvalue())[5]),
        picture_of(generate(11, weave=0.8, seed=1).with_solution(), look="rounded"),
        rendered(generate(6, grid="polar", seed=1).with_ends(), (255, 190, 100)),
    ]
    sheet("cover", things, 4, (420, 420))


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
    names = {
        "square": "heart cat rocket dinosaur",
        "hex": "star whale butterfly tractor",
        "triangle": "diamond fish crown rabbit",
        "polar": "flower apple duck moon",
    }
    shapes = [
        generate(shape=shape, grid=grid, seed=1).with_ends()
        for grid, some in names.items()
        for shape in some.split()
    ]
    sheet("shapes", shapes, 4, (350, 350))
    cat = partial(generate, shape="cat", difficulty=5, seed=1)
    cats = [cat(), cat(silhouette=True), cat().with_cell_edges(), cat(around=True, difficulty=3)]
    sheet("outline", cats, 4, (350, 400))
    puzzles()
    joins()
    sheet("text", [generate(text="Ada", seed=3).with_ends()], 1, (1400, 620))
    loops = [
        generate(18, seed=2, **choice) for choice in ({"braid": 0.5}, {"braid": 1}, {"rooms": 5})
    ]
    sheet("loops", loops, 3, (400, 400))
    heat = [
        generate(40, algorithm="wilson", seed=1),
        generate(20, grid="polar", algorithm="prim", seed=1),
        generate(shape="heart", grid="hex", seed=1),
    ]
    sheet("heat", heat, 3, (450, 450), heatmap=True)
    cover()


if __name__ == "__main__":
    main()
