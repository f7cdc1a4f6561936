"""Transforms, which make a grid from another: wrap, floors and weave. They stack in that order.

Each supplies its own topology, layout and storage. Code outside `grids` sees only what they add:
sheets, which are drawn apart; portals, which lead elsewhere on paper; and crossings.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from mizmaze.grids.base import Grid, Kind
from mizmaze.grids.transforms.base import Transform
from mizmaze.grids.transforms.floors import MAX_FLOORS, Floors
from mizmaze.grids.transforms.weave import Weave
from mizmaze.grids.transforms.wrap import WRAPS, Wrap
from mizmaze.runtime.random import source

__all__ = ["MAX_FLOORS", "TRANSFORMS", "WRAPS", "loaded", "transformed", "with_closed"]

TRANSFORMS: dict[str, type[Transform]] = {each.option: each for each in (Wrap, Floors, Weave)}


def transformed(grid: Grid, choices: Mapping[str, Any], seed: int) -> Grid:
    """Apply the transforms whose options are among the choices."""
    for option, transform in TRANSFORMS.items():
        if option in choices:
            grid = transform.of(grid, choices[option], source(seed, option))
    return grid


def loaded(grid: Grid, fields: Mapping[str, Any]) -> Grid:
    """Apply the transforms in a file's fields. Raises ValueError if they are damaged."""
    transforms = tuple(each for each in TRANSFORMS.values() if each.field in fields)
    Kind(type(grid), transforms).check()
    for transform in transforms:
        grid = transform.loaded(grid, fields[transform.field])
    return grid


def with_closed(grid: Grid, fields: Mapping[str, Any]) -> Grid:
    """Close the sides in a file's fields. Raises ValueError if they are damaged."""
    if "closed" not in fields:
        return grid
    closed = np.zeros(grid.slots, np.uint8)
    *position, sides = np.array(fields["closed"], int).reshape(-1, grid.axes.count(",") + 2).T
    cells = grid.index(*position)
    if not (np.isin(cells, grid.cells()) & np.isin(sides, grid.sides)).all():
        raise ValueError("a closed side is not one of its cells'")
    np.bitwise_or.at(closed, cells, (1 << sides).astype(np.uint8))
    return grid.closing(closed)
