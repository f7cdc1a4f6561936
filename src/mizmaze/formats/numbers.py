"""Arrays of numbers as text, for the formats that list coordinates."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Words = NDArray[Any]

_BLANK = b"\0"  # Pads words to one length, and is left out of the text.


def number(value: float, digits: int = 3) -> str:
    """Return a number with no zeros at its end."""
    return f"{value:.{digits}f}".rstrip("0").removesuffix(".")


def words(values: ArrayLike, digits: int) -> Words:
    """Each value as `number` writes it. All are worked out together, a decimal place at a time."""
    array = np.asarray(values, float)
    units = _units(abs(array), digits)
    whole = max(len(str(units.max(initial=0))) - digits, 1)
    chars = np.empty((1 + whole + 1 + digits, len(units)), np.uint8)
    sign, before = chars[0], chars[1 : 1 + whole]
    point, after = chars[1 + whole], chars[2 + whole :]
    shown = np.zeros(len(units), bool)
    for row in after[::-1]:
        units, digit = _last_digit(units)
        shown |= digit != ord("0")
        row[:] = digit * shown
    point[:] = shown * np.uint8(ord("."))
    for place, row in enumerate(before[::-1]):
        shown = units >= min(place, 1)
        units, digit = _last_digit(units)
        row[:] = digit * shown
    sign[:] = np.signbit(array) * np.uint8(ord("-"))
    return chars.T.copy().view(f"S{len(chars)}").ravel()


def _units(sizes: Words, digits: int) -> Words:
    """Return how many of the last decimal place each size comes to."""
    scaled = sizes * 10**digits
    units = np.rint(scaled)
    # Scaling rounds too, and may land on a half that the size itself lies to one side of.
    if (halves := abs(scaled - units) == 0.5).any():
        different, which = np.unique(sizes[halves], return_inverse=True)
        exact = [round(each, digits) for each in different.tolist()]
        units[halves] = np.rint(np.array(exact) * 10**digits)[which]
    return np.asarray(units, np.int64)


def _last_digit(units: Words) -> tuple[Words, Words]:
    """Return what is left of each number, and its last digit as a character."""
    rest = units // 10
    return rest, (units - 10 * rest).astype(np.uint8) + ord("0")


def joined(*columns: Words | str) -> Words:
    """Return a word for each row of some columns. A string stands for a column of the same word."""
    arrays = [np.asarray(each, "S") for each in columns]
    rows = np.empty(max(each.shape for each in arrays), [("", each.dtype) for each in arrays])
    for name, array in zip(rows.dtype.names or (), arrays, strict=True):
        rows[name] = array
    return rows.view(f"S{rows.itemsize}")


def text(*columns: Words | str) -> str:
    """Return the words of some columns, row by row."""
    return joined(*columns).tobytes().translate(None, _BLANK).decode()


def only_at(places: Words, some: Words, count: int) -> Words:
    """Return a column of `count` words, which is blank but for `some` at those places."""
    column = np.zeros(count, some.dtype)
    column[places] = some
    return column
