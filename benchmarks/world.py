"""The endless world against the plain algorithms: windows, bulk rate, two workers and memory.

python benchmarks/world.py [--side CELLS]
"""

import argparse
import itertools
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import mizmaze
from mizmaze import World

ALGORITHMS = "backtracker", "wilson", "kruskal", "prim"
BULK = 4096  # Cells along a side.

seeds = itertools.count()  # A new one for every run, so that no region is cached.


def seconds(work: Callable[[], object]) -> float:
    """The processor time that some work takes, in all this process's threads."""
    began = time.process_time()
    work()
    return time.process_time() - began


def medians(repeats: int, *works: Callable[[], object]) -> list[float]:
    """The usual time of each piece of work. They take turns, so that noise falls on all alike."""
    rounds = [[seconds(work) for work in works] for _ in range(repeats)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def one_core(algorithm: str, folder: Path) -> None:
    def plain(side: int) -> mizmaze.Maze:
        return mizmaze.generate(side, side, algorithm=algorithm, seed=next(seeds))

    def window(place: int, side: int) -> mizmaze.Maze:
        return World(next(seeds), algorithm).window(place, place, side, side)

    plain(1024), window(0, 1024)  # Load the kernels.
    # Both windows lie where four regions meet, which is the worst place.
    carve, near, far = medians(
        101, lambda: plain(256), lambda: window(96, 64), lambda: window(10**18 + 96, 64)
    )
    print(f"{algorithm}")
    print(f"  64x64 window / carving 256x256      {near / carve:5.2f}  (aim: under 10)")
    print(f"  the same at 10^18 / near the origin {far / near:5.2f}  (aim: under 2)")

    times = medians(
        3,
        lambda: plain(BULK),
        lambda: window(0, BULK),
        lambda: plain(BULK).save(folder / "plain.zarr"),
        lambda: World(next(seeds), algorithm, size=(BULK, BULK)).save(
            folder / f"{next(seeds)}.zarr"
        ),
    )
    for name, theirs, ours in ("in memory", *times[:2]), ("to Zarr", *times[2:]):
        rate = f"{BULK**2 / ours / 1e6:.1f} million cells a second"
        print(f"  bulk rate / plain, {name:<16} {theirs / ours:5.2f}  (aim: at least 0.5)  {rate}")


def command(width: int, height: int, workers: int, folder: Path) -> tuple[float, int]:
    """The wall time of the whole command, and the peak memory of its largest process."""
    path = folder / f"{next(seeds)}.zarr"
    words = f"world --seed 1 --closed --size {width}x{height} --workers {workers} -o".split()
    # A process's peak begins at its parent's size, so a small parent starts it.
    starter = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    began = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", starter, sys.executable, "-m", "mizmaze", *words, path],
        check=True,
        capture_output=True,
    )
    return time.perf_counter() - began, int(done.stdout)


def whole_command(side: int, folder: Path) -> None:
    tenth = round(side / 10**0.5)
    _, small = command(tenth, tenth, 1, folder)
    one, large = command(side, side, 1, folder)
    two, _ = command(side, side, 2, folder)
    print(f"the command, {side}x{side} to Zarr: {side**2 / one / 1e6:.1f} million cells a second")
    print(f"  two workers / one                   {one / two:5.2f}  (aim: at least 1.7)")
    print(f"  peak memory / that of a tenth       {large / small:5.2f}  (aim: flat)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=49152, help="of the command's closed world")
    side = parser.parse_args().side
    with tempfile.TemporaryDirectory() as folder:
        for algorithm in ALGORITHMS:
            one_core(algorithm, Path(folder))
        whole_command(side, Path(folder))


if __name__ == "__main__":
    main()
