"""Run a kernel interpreted while work is small, and compiled by Numba once that pays.

Compiling costs more than carving thousands of cells in plain Python, so it is put off until the
process has been asked for enough work. Code that an earlier process compiled is taken up sooner.
Both ways run the same function and give the same result, provided that a kernel:

- works on arrays that its caller made, and allocates nothing;
- keeps its integers within 64 bits, masking where they could grow past that;
- returns what its annotation says: None, a bool, an int or a tuple of ints;
- reads no globals but constants and small, contiguous tables, which become part of its code;
- calls only builtins, functions marked `@helper` and other kernels, each by its bare name.

A kernel that cannot be compiled, for whatever reason, is interpreted.
`MIZMAZE_KERNELS=interpreted` or `compiled` in the environment forces one way.
"""

import functools
import inspect
import math
import os
import threading
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

import numpy as np

from mizmaze.runtime.machine_code import CompiledKernel, Signature, falling_back, flatten

P = ParamSpec("P")
R = TypeVar("R")

# Amounts of work, in microseconds of interpreting.
LOAD_THRESHOLD_US = 50_000  # In all: about the cost of loading LLVM and cached code.
REPEAT_THRESHOLD_US = 200_000  # In one call, by a second process: it will probably come again.
COMPILE_THRESHOLD_US = 500_000  # In all: compiling is likely to pay.
THREAD_THRESHOLD_US = 100_000_000  # In one call: about half a second, once compiled.

_FORCED = {"interpreted": 0, "compiled": math.inf}
_OPTIONS = {"_nrt": False, "error_model": "numpy"}  # No reference counts or zero checks in loops.

_total_work = 0.0
_callees: dict[Callable[..., Any], bool] = {}  # Helpers and kernels, and whether Numba knows each.
_compiled: dict[tuple[Callable[..., Any], Signature], CompiledKernel] = {}
_failed: set[tuple[Callable[..., Any], Signature]] = set()
_lock = threading.Lock()


def helper(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a function that kernels call."""
    _callees[function] = False
    return function


def kernel(cost: float) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Mark a hot loop that takes about `cost` µs, interpreted, per item of its first argument."""

    def decorate(function: Callable[..., R]) -> Callable[..., R]:
        @functools.wraps(function)
        def run(*args: Any) -> R:
            if isinstance(args[0], memoryview):  # The caller is a kernel that is interpreted.
                return function(*args)
            work = cost * args[0].size
            if _add_work(work) > LOAD_THRESHOLD_US:
                numbers: list[Any] = []
                code = _machine_code(run, flatten(args, numbers), work)
                if code and work > THREAD_THRESHOLD_US:
                    return cast(R, _call_interruptibly(code, numbers, args))
                if code:
                    return cast(R, code(numbers))
            return function(*map(_as_python, args))

        _callees[run] = False
        return run

    return decorate


def _add_work(work: float) -> float:
    """Count more work. Returns all so far, or what stands for that where one way is forced."""
    global _total_work
    _total_work += work
    return _FORCED.get(os.environ.get("MIZMAZE_KERNELS", ""), _total_work)


def _machine_code(
    kernel: Callable[..., Any], signature: Signature, work: float
) -> CompiledKernel | None:
    """Return the kernel's code, from the cache or compiled if that pays, or None to interpret."""
    key = kernel, signature
    if (code := _compiled.get(key)) and code.ready:
        return code
    with _lock:
        if key in _failed:
            return None
        with falling_back("compile", kernel):
            if (code := _compiled.get(key)) is None:
                code = _compiled[key] = CompiledKernel(kernel, signature)
                code.load()
            if not code.ready and (
                _add_work(0) > COMPILE_THRESHOLD_US
                or (work > REPEAT_THRESHOLD_US and code.requested_before())
            ):
                _register_callees()
                code.compile()
            return code if code.ready else None
        _failed.add(key)
    return None


def _call_interruptibly(code: CompiledKernel, numbers: list[Any], args: object) -> Any:
    """Run compiled code in a thread while this one waits, since it never looks for Ctrl-C."""
    from concurrent.futures import Future, wait

    outcome: Future[Any] = Future()

    def run(held: object) -> None:  # The arrays must outlive a caller that is interrupted.
        try:
            outcome.set_result(code(numbers))
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, args=[args], daemon=True).start()
    while not wait([outcome], 0.1).done:  # Windows cannot interrupt a wait that has no end.
        pass
    return outcome.result()


def _as_python(value: Any) -> Any:
    """Return an argument with its arrays as memory views, whose ints are quick and never wrap."""
    if isinstance(value, np.ndarray):
        return value.data
    if hasattr(value, "_make"):
        return value._make(map(_as_python, value))
    return value


def _register_callees() -> None:
    for callee, known in list(_callees.items()):
        if not known:
            _register(callee)
            _callees[callee] = True


def _register(callee: Callable[..., Any]) -> None:
    """Tell Numba what to compile where a kernel calls `callee`. Helpers are inlined."""
    from numba.extending import overload

    body = inspect.unwrap(callee)
    options = {"forceinline": body is callee, **_OPTIONS}
    overload(callee, jit_options=options, strict=False)(lambda *args, **keywords: body)
