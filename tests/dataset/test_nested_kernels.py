"""A kernel may call a kernel in another file, and the cache notices a change to either."""

from forks import compiling_in

INNER = """
from constants import FACTOR
from mizmaze.runtime.compiler import kernel

@kernel(cost=1)
def fill(part):
    part[0] = {} * FACTOR
"""

OUTER = """
import numpy as np
from inner import fill
from mizmaze.runtime.compiler import kernel

@kernel(cost=1)
def fill_each(values):
    for first in range(len(values)):
        fill(values[first:])

values = np.zeros(2, int)
fill_each(values)
print(*values)
"""

# Each change alters its file's length, so that Python's own cache sees it within the second.
STEPS = ("interpreted", 5, 1), ("compiled", 70, 1), ("compiled", 900, 1), ("compiled", 900, 20)


def test_a_change_to_the_callee_or_its_constant_reaches_a_cached_caller(tmp_path):
    (tmp_path / "outer.py").write_text(OUTER)
    with compiling_in(tmp_path) as run:
        for way, value, factor in STEPS:
            (tmp_path / "inner.py").write_text(INNER.format(value))
            (tmp_path / "constants.py").write_text(f"FACTOR = {factor}")
            printed = run(f"import os; os.environ['MIZMAZE_KERNELS'] = {way!r}; import outer")
            assert printed == f"{value * factor} {value * factor}\n"
    assert list(tmp_path.rglob("outer.fill_each*.kernel"))
