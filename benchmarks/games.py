"""The time to make and solve a level, as a multiple of that for a plain maze with its solution."""

import statistics

from timing import cpu, ratio, table

import mizmaze

KINDS = {
    "plain maze": {},
    "8 keys": {"keys": 8},
    "dungeon": {"dungeon": True},
    "dungeon, 8 keys": {"dungeon": True, "keys": 8},
    "and braid 0.2, sparse 0.7": {"dungeon": True, "keys": 8, "braid": 0.2, "sparse": 0.7},
}
SMALL, LARGE = 200, 632  # The second has ten times the cells.


def work(side, seed, choices):
    mizmaze.generate(side, seed=seed, **choices).with_solution()


if __name__ == "__main__":
    times = {(name, side): [] for side in (SMALL, LARGE) for name in KINDS}
    for seed in range(12):  # In turns, so that a busy moment slows them all.
        for (name, side), own in times.items():
            own.append(cpu(work, side, seed, KINDS[name]))
    times = {key: own[1:] for key, own in times.items()}  # The first compiles the kernels.
    table(
        ["Level", f"Milliseconds, {SMALL}x{SMALL}", "× a plain maze", f"{LARGE}x{LARGE} takes ×"],
        *(
            [
                name,
                f"{1000 * statistics.median(times[name, SMALL]):.1f}",
                ratio(times[name, SMALL], times["plain maze", SMALL]),
                ratio(times[name, LARGE], times[name, SMALL]),
            ]
            for name in KINDS
        ),
    )
