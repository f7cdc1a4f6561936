"""A damaged file gives a maze or a clear error, and a file past a limit is refused unread."""

import contextlib
import io
import struct
import zlib

import numpy as np
import pytest
from maze_styles import TEXT_STYLES, random_tiles, saved, squares, strokes
from PIL import Image

import mizmaze
from mizmaze import MazeError, ReadError, TooLargeError
from mizmaze.readers import Limits, read, read_file

TILES = random_tiles(1, most=6)[0]
SOLVED = mizmaze.generate(4, 3, seed=1).with_solution()
SMALL = Limits(pixels=200_000)
FILES = {
    **{name: style(TILES).encode() for name, style in TEXT_STYLES.items()},
    **{name: SOLVED.to_bytes(name) for name in ("json", "npy", "box")},
    **{name: saved(squares(TILES, 3), name) for name in ("PNG", "JPEG", "GIF", "BMP", "WEBP")},
}


def read_or_refuse(data):
    """Any error but a MazeError escapes. Whatever is read must be sound enough to use.

    Returns whether it was read.
    """
    try:
        reading = read(data, limits=SMALL)
    except MazeError as error:
        assert ";" in str(error)
        return False
    if isinstance(reading.maze, mizmaze.Maze):
        assert mizmaze.loads(reading.maze.to_bytes("json")) == reading.maze
        assert reading.maze.inspect().cells > 0
    with contextlib.suppress(MazeError):
        way = reading.maze.solve()
        assert reading.image is None or reading.draw(way).size == reading.image.size
    return True


@pytest.mark.parametrize("name", FILES)
@pytest.mark.thorough
def test_damaged_bytes(name):
    chance, whole = np.random.default_rng(zlib.crc32(name.encode())), FILES[name]
    assert read_or_refuse(whole)
    outcomes = []
    for _ in range(15):
        data = whole
        for _ in range(chance.integers(1, 4)):
            at, lost = chance.integers(len(data)), chance.integers(31)
            data = data[:at] + chance.bytes(chance.integers(4)) + data[at + lost :]
        outcomes.append(read_or_refuse(data))
    assert not all(outcomes)


@pytest.mark.parametrize("name", TEXT_STYLES)
@pytest.mark.sampled
def test_scribbled_text(name):
    """Characters of the style itself are put in at random, which often leaves a maze."""
    chance, outcomes = np.random.default_rng(zlib.crc32(name.encode())), []
    for _ in range(60):
        text = list(FILES[name].decode())
        for at in chance.integers(len(text), size=chance.choice([1, 1, 2, 40])):
            text[at] = text[chance.integers(len(text))]
        outcomes.append(read_or_refuse("".join(text)))
    assert 2 <= sum(outcomes) < len(outcomes)


def scribbled_picture(seed):
    chance = np.random.default_rng(seed)
    image = (
        strokes(TILES, chance.uniform(5, 14), 1.5, 3) if seed % 2 else squares(TILES, seed % 3 + 1)
    )
    for _ in range(chance.integers(4)):
        corner = chance.integers(image.size)
        box = *corner, *(corner + chance.integers(1, 25, 2))
        image.paste(str(chance.choice(["black", "white", "red", "lime", "gray"])), box)
    if seed % 5 < 2:
        image = image.crop((0, 0, *chance.integers(1, image.size)))
    return saved(image)


@pytest.mark.thorough
def test_scribbled_pictures():
    assert 5 <= sum(read_or_refuse(scribbled_picture(seed)) for seed in range(40)) < 40


def claiming(width, height):
    """A PNG with that size in its header, and next to no pixels."""
    data = bytearray(saved(Image.new("1", (8, 8))))
    data[16:24] = struct.pack(">II", width, height)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return bytes(data)


def test_a_pictures_size_is_checked_before_its_pixels():
    with pytest.raises(TooLargeError, match="30,000x30,000 pixels are past the limit"):
        read(claiming(30_000, 30_000))
    with pytest.raises(ReadError, match="cut short"):
        read(claiming(3000, 3000))


def test_pillows_own_limit_neither_applies_nor_changes(monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 10)
    reading = read(FILES["PNG"])
    assert reading.to_png(reading.maze.solve()).startswith(b"\x89PNG")
    assert Image.MAX_IMAGE_PIXELS == 10


def test_lower_limits(tmp_path):
    (path := tmp_path / "maze.txt").write_bytes(FILES["hashes"])
    polar = mizmaze.generate(4, grid="polar", seed=1).to_bytes("png", cell_size=12)
    for attempt in (
        lambda: read_file(path, Limits(bytes=20)),
        lambda: read(io.BytesIO(FILES["PNG"]), limits=Limits(bytes=20)),
        lambda: read(FILES["PNG"], limits=Limits(pixels=20)),
        lambda: read(FILES["hashes"], limits=Limits(pixels=20)),
        lambda: read(polar, limits=Limits(free_form_pixels=20)),
    ):
        with pytest.raises(TooLargeError, match=r"limit|at most"):
            attempt()
