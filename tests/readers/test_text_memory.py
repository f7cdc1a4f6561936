"""The estimate for reading text and data bounds what it takes, whatever the input's shape."""

import contextlib
import tracemalloc

import numpy as np
import pytest
from data_styles import DATA_STYLES
from maze_styles import TEXT_STYLES, blocks

import mizmaze
from mizmaze import ReadError, TooLargeError
from mizmaze.readers import Limits
from mizmaze.runtime import memory

SAMPLING = 300_000  # Bytes that telling the style takes, whatever the size.
STYLES = TEXT_STYLES | DATA_STYLES


def styled(style, width, height):
    return STYLES[style](mizmaze.generate(width, height, seed=1).to_array() == 1)


def rooms():
    tiles = np.zeros((301, 301), bool)
    tiles[::4] = tiles[:, ::4] = True
    return blocks(tiles)


INPUTS = {
    "square": lambda: styled("hashes", 150, 150),
    "thin": lambda: styled("hashes", 1, 1500),
    "wide": lambda: styled("posts alone", 3000, 1),
    "a cell to a character": lambda: styled("posts alone", 150, 150),
    "hex": lambda: styled("hex", 200, 200),
    "csv": lambda: styled("csv", 70, 70),
    "one line of lists": lambda: styled("lists", 2, 700),
    "table": lambda: styled("num", 50, 50),
    "objects": lambda: styled("tile objects", 25, 25),
    "dense with rooms": rooms,
    "dense with walls": lambda: blocks(np.random.default_rng(1).random((300, 300)) < 0.4, "#", "."),
    "dense with lists": lambda: '{"a": [' + "[]," * 10_000 + "0]}",
}


@pytest.mark.parametrize("name", INPUTS)
def test_the_estimate_is_above_the_peak_and_near_it(name, monkeypatch):
    data = INPUTS[name]().encode()
    mizmaze.loads("#####\n#S E#\n#####")
    memory.free()  # These two, so that imports are not counted.
    promised = [0]

    def fits(needed):
        promised.append(tracemalloc.get_traced_memory()[0] + needed)
        return True

    monkeypatch.setattr(memory, "fits", fits)
    tracemalloc.start()
    with contextlib.suppress(ReadError):
        mizmaze.loads(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak - SAMPLING < max(promised) < 10 * peak


def test_what_is_too_large_is_refused_before_it_is_read():
    with pytest.raises(TooLargeError, match="characters are past the limit"):
        mizmaze.loads(b"#.#\n" * 2_000_000, limits=Limits(pixels=1000))
    with memory.within("256M"), pytest.raises(TooLargeError, match="reading it needs about"):
        mizmaze.loads(b"\xff" + b"#.#\n" * 2_000_000)
