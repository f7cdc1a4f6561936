"""Kernels' machine code: how it is called, and when the cache of it is trusted."""

import enum
import math
import os
import shutil
import subprocess
import sys
import types
from typing import NamedTuple

import numpy as np
import pytest
from forks import compiling_in

from mizmaze import generate
from mizmaze.runtime import kernel_cache, machine_code
from mizmaze.runtime.compiler import kernel

TOTAL = """
import numpy as np
from mizmaze.runtime.compiler import kernel

@kernel(cost=1)
def total(values) -> int:
    return values[0] + values[1]

print(total(np.array([40, 2])))
"""


class Parts(NamedTuple):
    grid: np.ndarray
    pair: tuple[int, float]


@kernel(cost=1)
def mix(out, parts, flag, nothing) -> tuple[int, int]:
    out[0] = parts.grid[1, 2] * parts.pair[1]
    return parts.pair[0] - 1, len(parts.grid) if flag and nothing is None else -1


@kernel(cost=1)
def count_by(values, step) -> bool:
    return len(range(0, len(values), step)) > 1


def test_every_kind_of_argument_arrives(both_ways):
    out, grid = np.zeros(1), np.arange(24, dtype=np.int16).reshape(4, 6)[::-2, 1:]
    assert mix(out, Parts(grid, (np.int64(-(2**62)), 0.5)), True, None) == (-(2**62) - 1, 2)
    assert out[0] == grid[1, 2] / 2


def test_an_exception_in_a_kernel_is_not_lost(both_ways):
    assert count_by(np.zeros(3), 2) is True
    with pytest.raises((ValueError, RuntimeError)):
        count_by(np.zeros(3), 0)


def refuse(*args, **keywords):
    raise AttributeError("gone")


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """Compile every kernel, into an empty cache. Returns its folder."""
    monkeypatch.setenv("MIZMAZE_KERNELS", "compiled")
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    return tmp_path / "mizmaze"


def new_overflow():
    """Return a kernel that no one has called, and that gives 0 only if it is compiled."""

    @kernel(cost=1)
    def overflow(values) -> int:
        return values[0] << 32 << 32

    return lambda: overflow(np.array([1]))


@pytest.mark.parametrize("step", ["_platform", "_object_file", "_link"])
def test_code_that_cannot_be_linked_is_run_by_numba(cache, monkeypatch, step):
    monkeypatch.setattr(machine_code, step, refuse)
    with pytest.warns(ImportWarning, match="cannot link"):
        assert new_overflow()() == 0
    assert not list(cache.glob("*"))


def test_cached_code_that_cannot_be_linked_is_compiled_again(cache, monkeypatch):
    monkeypatch.delattr("llvmlite.binding.JITLibraryBuilder", raising=False)  # It is experimental.
    assert (new_overflow()(), len(list(cache.glob("*")))) == (0, 1)
    monkeypatch.setattr(machine_code, "_link", refuse)
    with pytest.warns(ImportWarning, match="cannot link"):
        assert new_overflow()() == 0


def test_code_that_needs_numbas_library_is_not_cached(cache):
    @kernel(cost=1)
    def exponent(values) -> int:
        return math.frexp(values[0])[1]

    with pytest.warns(ImportWarning, match="cannot link.*it needs"):
        assert exponent(np.array([8.0])) == 4
    assert not list(cache.glob("*"))


def test_what_numba_cannot_compile_is_interpreted_and_tried_once(cache, monkeypatch):
    monkeypatch.setattr("numba.cfunc", refuse)
    overflow = new_overflow()
    with pytest.warns(ImportWarning, match="cannot compile") as said:
        assert overflow() == overflow() == 2**64
    assert len(said) == 1


def test_read_only_memory_is_read_and_never_written(cache):
    @kernel(cost=1)
    def copy_first(source, target) -> None:
        target[0] = source[0]

    fixed, free = np.frombuffer(bytes([7]), np.uint8), np.zeros(1, np.uint8)
    copy_first(fixed, free)
    with pytest.warns(ImportWarning), pytest.raises(TypeError, match="read-only"):
        copy_first(free + 1, fixed)
    assert fixed[0] == free[0] == 7


def test_arguments_that_machine_code_would_misread_never_reach_it(cache):
    @kernel(cost=1)
    def add(values, number) -> int:
        return values[0] + number

    with pytest.warns(ImportWarning):
        assert add(np.array([1]), 2**64) == 2**64 + 1
    swapped = np.array([1], np.dtype(np.int32).newbyteorder())
    with pytest.warns(ImportWarning, match="byte order"), pytest.raises(NotImplementedError):
        add(swapped, 0)


@pytest.mark.parametrize(
    "annotations", [{}, {"return": float}, {"return": int}, {"return": tuple[int]}]
)
def test_a_result_is_right_whatever_its_annotation(cache, annotations):
    def half(values):
        return values[0] / 2

    half.__annotations__ = annotations
    with pytest.warns(ImportWarning, match="it returns float64"):
        assert kernel(cost=1)(half)(np.array([5])) == 2.5


@pytest.mark.parametrize(
    "source",
    [
        "LIMIT = {}\ndef run(): return LIMIT",
        "TABLE = np.arange(2000); TABLE[999] = {}\ndef run(): return TABLE[999]",
        "PAIR = 0, (np.uint8({}),)\ndef run(): return [PAIR for _ in range(2)]",
        "module.LIMIT = {}\ndef run(): return module.LIMIT",
        "class Kind(enum.IntEnum): A = {}\ndef run(): return Kind.A",
        "LIMIT = {}\ndef inner(step=LIMIT): return step\ndef run(): return inner()",
        "run = (lambda limit: lambda: limit)({})",
    ],
)
def test_the_caches_key_follows_every_constant(source):
    def key(value):
        names = {"np": np, "enum": enum, "module": types.ModuleType("module")}
        exec(source.format(value), names)
        return kernel_cache.file_name(names["run"])

    assert key(1) == key(1) != key(2)


@pytest.mark.skipif(sys.platform == "win32", reason="needs owners and modes")
@pytest.mark.parametrize("part", [".", "a.kernel"])
@pytest.mark.parametrize("fault", ["owner", 0o775, 0o757])
def test_code_that_another_user_could_write_is_not_read(cache, monkeypatch, part, fault):
    kernel_cache.write("a.kernel", b"code")
    assert kernel_cache.read("a.kernel") == b"code"
    if fault != "owner":
        (cache / part).chmod(fault)
    elif os.geteuid() == 0:
        os.chown(cache / part, 12345, -1)
    else:
        monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    assert kernel_cache.read("a.kernel") is None
    if part == ".":
        kernel_cache.write("b.kernel", b"code")
        assert os.listdir(cache) == ["a.kernel"]


@pytest.mark.thorough
def test_work_that_comes_again_is_compiled_and_then_needs_no_numba(tmp_path):
    code = (
        "import sys, mizmaze; maze = mizmaze.generate(500, seed=1, algorithm='binary-tree'); "
        "print('numba' in sys.modules, maze.passages.sum())"
    )
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "MIZMAZE_KERNELS": ""}
    runs = [subprocess.check_output([sys.executable, "-c", code], env=env) for _ in range(3)]
    total = generate(500, seed=1, algorithm="binary-tree").passages.sum()
    assert [run.decode().split() for run in runs] == [
        [loaded, str(total)] for loaded in ("False", "True", "False")
    ]
    assert any(path.stat().st_size for path in tmp_path.rglob("*.kernel"))


@pytest.mark.thorough
def test_the_cache_is_used_only_where_it_is_sound(tmp_path):
    def cached():
        return {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.kernel")}

    (tmp_path / "adding.py").write_text(TOTAL)
    with compiling_in(tmp_path) as run:
        assert run("import adding") == "42\n"
        [path] = sound = cached()
        assert (run("import adding"), cached()) == ("42\n", sound)

        data = path.read_bytes()
        for damaged in data[:96] + b"\xcc" * 200 + data[296:], data[:100]:
            path.write_bytes(damaged)
            assert run("import adding") == "42\n"
            assert path.read_bytes() != damaged

        elsewhere = [
            "from llvmlite import binding; binding.get_host_cpu_name = lambda: 'generic'",
            "import llvmlite; llvmlite.__version__ += '.1'",
        ]
        for count, change in enumerate(elsewhere, 2):
            assert run(f"{change}; import adding") == "42\n"
            assert len(cached()) == count

        shutil.rmtree(tmp_path / "cache")
        (tmp_path / "cache").touch()  # No folder can be made there.
        assert run("import adding") == "42\n"
