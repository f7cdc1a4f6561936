"""Make the pictures of books in docs/images. Needs Poppler's `pdftoppm`."""

import io
import subprocess
from pathlib import Path

from PIL import Image

import mizmaze

IMAGES = Path(__file__).parent.parent / "docs" / "images"
WIDTH, GAP = 340, 10  # Pixels.


def pages(numbers, **choices):
    """Some pages of a book, drawn large and then reduced, which keeps thin lines even."""
    file = io.BytesIO()
    mizmaze.make_book(file, paper="letter", seed=1, **choices)
    for number in map(str, numbers):
        command = ["pdftoppm", "-gray", "-r", "240", "-f", number, "-l", number, "-"]
        done = subprocess.run(command, input=file.getvalue(), capture_output=True, check=True)
        page = Image.open(io.BytesIO(done.stdout))
        yield page.reduce(page.width // WIDTH)


def save_row(name, pictures):
    row = Image.new("L", (len(pictures) * (WIDTH + GAP) + GAP, pictures[0].height + 2 * GAP), 204)
    for place, picture in enumerate(pictures):
        row.paste(picture, (GAP + place * (WIDTH + GAP), GAP))
    row.quantize(16).save(IMAGES / name, optimize=True)


def main():
    save_row("book.png", [*pages([1, 4, 38, 70], count=60, title="Mazes for Rainy Days")])
    sheet = {"title": "Friday Mazes", "title_page": False, "name_date": True, "easiest": 3}
    save_row(
        "book-worksheets.png",
        [
            *pages([1], count=2, per_page=2, hardest=6, shapes="heart,circle", **sheet),
            *pages([1], count=4, per_page=4, hardest=7, **sheet),
            *pages([1, 2], count=6, per_page=6, hardest=6, **sheet),
        ],
    )


if __name__ == "__main__":
    main()
