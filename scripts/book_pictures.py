"""Draw the pictures of the page on books."""

import io

import pypdfium2
from gallery import framed, sheet

import mizmaze
from mizmaze.book.recipe import THEMES


def pages(**options):
    mizmaze.make_book(file := io.BytesIO(), seed=1, **options)
    return pypdfium2.PdfDocument(file.getvalue())


def main():
    cover = io.BytesIO()
    words = {"title": "Animal Mazes", "ages": "4-8"}
    book = pages(theme="animals", count=40, paper="8.5x11", kdp=True, cover=cover, **words)
    sheet("book", [framed(book[n]) for n in (0, 1, 3, 13, 29, 39, 42, 47)], 4, (350, 450))
    sheet("book-cover", [framed(pypdfium2.PdfDocument(cover.getvalue())[0])], 1, (1100, 730))
    themed = [framed(pages(theme=theme, count=3, paper="8.5x11")[3]) for theme in THEMES]
    sheet("book-themes", themed, 5, (300, 390))
    options = {"title": "Friday Mazes", "title_page": False, "name_date": True}
    sheets = [pages(count=n, per_page=n, easiest=3, hardest=5, **options) for n in (2, 4, 6)]
    sheet(
        "book-worksheets",
        [*(framed(each[0]) for each in sheets), framed(sheets[2][1])],
        4,
        (350, 490),
    )


if __name__ == "__main__":
    main()
