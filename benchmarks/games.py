"""The time to make and solve a level, beside that for a plain maze with its solution."""

from timing import seconds, table

import mizmaze

KINDS = {
    "plain maze": {},
    "8 keys": {"keys": 8},
    "dungeon": {"dungeon": True},
    "dungeon, 8 keys": {"dungeon": True, "keys": 8},
    "dungeon, 8 keys, braid 0.2, sparse 0.7": {
        "dungeon": True,
        "keys": 8,
        "braid": 0.2,
        "sparse": 0.7,
    },
}
SIDES = 200, 632  # The second has ten times the cells.


def times(choices):
    def work(side):
        return lambda seed: mizmaze.generate(side, seed=seed, **choices).with_solution()

    work(SIDES[1])(0)  # So that every kernel is compiled.
    return [seconds(work(side), 15 if side == SIDES[0] else 3) for side in SIDES]


if __name__ == "__main__":
    found = {name: times(choices) for name, choices in KINDS.items()}
    table(
        ["Milliseconds (times a plain maze's)", *(f"{side}x{side}" for side in SIDES)],
        *(
            [
                name,
                *(
                    f"{1000 * t:.1f} ({t / plain:.1f})"
                    for t, plain in zip(own, found["plain maze"], strict=True)
                ),
            ]
            for name, own in found.items()
        ),
    )
