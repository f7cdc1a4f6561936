"""The options that make a maze a game's level."""

import re
from typing import Annotated, Any

from mizmaze.carvers.carving import COVER, USUAL_SIZE
from mizmaze.errors import InputError, named
from mizmaze.runtime.options import Option

MAX_KEYS = 8
MAX_ROOM_SIDE = 1000


def room_sides(given: Any) -> tuple[int, int]:
    """Return the least and the most that a room's side may be: from a pair, a number or text."""
    text = "-".join(map(str, given)) if isinstance(given, tuple | list) else str(given)
    match = re.fullmatch(r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?", text)
    if not match or not 2 <= int(match[1]) <= int(match[2] or match[1]) <= MAX_ROOM_SIDE:
        raise InputError(
            f"{named('room_size')} cannot be {given!r:.50}; give a side's least and most cells, "
            f"from 2 to {MAX_ROOM_SIDE}, such as 3-6"
        )
    return int(match[1]), int(match[2] or match[1])


def dungeon_cells(for_difficulty: float, rooms: int, room_size: str | None, sheets: int) -> float:
    """Return the cells that a dungeon with no size asks for."""
    side = sum(room_sides(room_size) if room_size else USUAL_SIZE) / 2
    usual = (150 * sheets + for_difficulty) / 45 if for_difficulty else 20
    return (rooms or usual) * max(side**2 / COVER, 1.7 * (side + 1) ** 2)


Dungeon = Annotated[bool, Option("Walled rooms, joined by doorways and corridors.")]
RoomSize = Annotated[
    str | None,
    Option(
        "The sides of a dungeon's rooms, in cells.",
        "MIN-MAX",
        parse=lambda given: "{}-{}".format(*room_sides(given)),
        minor=True,
    ),
]
Sparse = Annotated[
    float,
    Option("The share of dead ends to fill in; implies ends.", "0..1", low=0, high=1, minor=True),
]
Keys = Annotated[
    int,
    Option("Lock the way in so many places, each with a key.", low=0, high=MAX_KEYS, minor=True),
]
