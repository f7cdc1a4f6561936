"""Reading foresees the memory that it takes, and refuses before it takes too much."""

import io
import json
import os
import subprocess
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from maze_styles import TEXT_STYLES, saved
from photographs import photograph
from PIL import Image

import mizmaze
from mizmaze import ReadError, TooLargeError
from mizmaze.readers import read
from mizmaze.runtime import memory

MAZE = mizmaze.generate(150, 150, seed=1)
TILES = MAZE.to_array() == 1


def as_npy(tiles):
    file = io.BytesIO()
    np.save(file, tiles)
    return file.getvalue()


FILES = {
    "json": lambda: MAZE.with_solution().to_bytes("json"),
    "npy": lambda: as_npy(TILES),
    "npy of tiles": lambda: as_npy(TILES[:-1]),
    "text of tiles": lambda: TEXT_STYLES["hashes"](TILES[:-1]).encode(),
    "many lines": lambda: b"#.#\n" * 5000,
    **{
        name: lambda name=name: TEXT_STYLES[name](TILES).encode()
        for name in ("hashes", "posts", "posts alone", "underscores", "hex")
    },
}


def peak_of(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("name", FILES)
def test_what_would_not_fit_is_refused_in_time(name, monkeypatch):
    data = FILES[name]()
    mizmaze.loads(data)
    memory.free()  # These two, so that imports and compiling are not counted.
    budget = 0.6 * peak_of(lambda: mizmaze.loads(data))
    monkeypatch.setattr(
        memory, "fits", lambda needed: tracemalloc.get_traced_memory()[0] + needed <= budget
    )

    def refused():
        with pytest.raises(TooLargeError, match="reading it needs about"):
            mizmaze.loads(data)

    assert peak_of(refused) < budget


def test_a_file_is_not_loaded_past_the_budget(tmp_path):
    with open(path := tmp_path / "maze.json", "wb") as file:
        file.truncate(300 << 20)
    with memory.within("256M"), pytest.raises(TooLargeError, match="reading it needs about"):
        mizmaze.load(path)


def dots(side, pitch=2):
    inked = np.arange(side) % pitch < pitch - 1
    return saved(Image.fromarray(~(inked[:, None] & inked)))


def with_gaps(width, height):
    tiles = mizmaze.generate(width, height, seed=1).to_array()
    tiles[0, 1] = tiles[-1, -2] = 0
    return Image.fromarray(tiles == 0)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads peaks from /proc")
@pytest.mark.thorough
def test_each_job_on_a_picture_stays_within_its_estimate(tmp_path):
    hexagons = mizmaze.generate(70, 70, grid="hex", seed=1).with_ends()
    pictures = {
        "heat": hexagons.to_bytes("png", cell_size=12, heatmap=True),
        "thin": saved(with_gaps(1, 30_000)),
        "wide": saved(with_gaps(30_000, 2).convert("RGB")),
        "dense": saved(with_gaps(500, 500).crop((1, 0, 1001, 1001)).convert("RGBA")),
        "dots": dots(1000, 3),
        "photograph": photograph(0, (750, 1000)).data,
        "pdf": mizmaze.generate(9, 9, seed=1).with_ends().to_bytes("pdf"),
    }
    for name, data in pictures.items():
        (tmp_path / name).write_bytes(data)
    script = Path(__file__).parent.parent / "picture_peaks.py"
    # Freed arrays go back to the system at once, so one job's do not hide the next one's.
    env = {**os.environ, "MALLOC_MMAP_THRESHOLD_": "65536"}
    lines = subprocess.check_output([sys.executable, script, *pictures], cwd=tmp_path, env=env)
    jobs = [
        (name, what, taken / asked)
        for name, line in zip(pictures, lines.splitlines(), strict=True)
        for what, asked, taken in json.loads(line)
    ]
    assert [job for job in jobs if job[2] > 1] == []
    # Nor is an estimate far above its worst case, which would refuse what fits.
    for job in "reading it", "solving it on its pixels", "drawing over the picture":
        assert max(share for _, what, share in jobs if what == job) > 0.3


def test_a_picture_of_dots_is_refused_before_the_work(monkeypatch):
    asked, data = [], dots(1581)
    monkeypatch.setattr(memory, "fits", lambda needed: asked.append(needed) or True)
    with pytest.raises(ReadError, match="no maze"):
        read(data)
    assert len(asked) == 1  # To decode it, and neither to fit a lattice nor to solve it.


def test_a_picture_is_neither_decoded_nor_drawn_over_without_room(monkeypatch):
    data = saved(with_gaps(20, 20))
    reading = read(data)
    way = reading.maze.solve()
    monkeypatch.setattr(memory, "fits", lambda needed: needed < 1 << 20)
    with pytest.raises(TooLargeError, match="reading it needs about"):
        read(data[:60])  # Only the header.
    with pytest.raises(TooLargeError, match="drawing over the picture needs about"):
        reading.draw(way)
