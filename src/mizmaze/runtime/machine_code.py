"""Compile a kernel to machine code that can be called without Numba, which is slow to import.

Numba compiles a *wrapper*: a C function that takes only addresses and numbers, builds the kernel's
arguments from them, and calls it. LLVM turns that into an object file, which any later process can
link. Where that fails, the wrapper is run as Numba made it.
"""

import contextlib
import ctypes
import functools
import hashlib
import importlib.util
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, get_args, get_origin

import numpy as np

from mizmaze.runtime import kernel_cache

# The types of some arguments: for each, what it is, and then whatever else its machine code needs.
Signature = tuple[Any, ...]
Function = Callable[..., Any]

_C_TYPES = {"voidptr": ctypes.c_void_p, "int64": ctypes.c_int64, "float64": ctypes.c_double}
_WRAPPER = """
def wrapper(address, {parameters}):
    results = carray(address, ({count},), np.int64)
    arguments = {arguments}
    try:
        returned = kernel(*arguments)
    except:
        return 1
    {results} = as_annotated(returned)
    return 0
"""

_code_owners: list[object] = []  # Code is freed along with its owner.


@contextlib.contextmanager
def falling_back(step: str, kernel: Function) -> Iterator[None]:
    """Go on after the block whatever fails in it, since there is a slower way to run the kernel."""
    try:
        yield
    except ImportError:  # There is no Numba for browsers, nor for some systems.
        pass
    except Exception as error:  # Users do not see this kind of warning, and the tests fail on it.
        warnings.warn(f"cannot {step} {kernel.__name__}: {error!r}", ImportWarning, stacklevel=1)


def flatten(value: Any, numbers: list[Any]) -> Signature:
    """Return the signature of `value`, and add its addresses and numbers to `numbers`."""
    if isinstance(value, np.ndarray):
        flags = value.flags
        strides = () if flags.c_contiguous else value.strides
        numbers += value.ctypes.data, *value.shape, *strides
        return np.ndarray, value.dtype, value.ndim, bool(strides), flags.writeable, flags.aligned
    if isinstance(value, tuple):
        return type(value), *[flatten(part, numbers) for part in value]
    if value is None:
        return (None,)
    numbers.append(value := value.item() if isinstance(value, np.generic) else value)
    too_large = isinstance(value, int) and not -(2**63) <= value < 2**63
    return (object if too_large else type(value),)


class CompiledKernel:
    """The machine code of one kernel for one signature. It has none until loaded or compiled."""

    def __init__(self, kernel: Function, signature: Signature) -> None:
        """Write the wrapper's source. Raises TypeError for an argument that C cannot take."""
        self._kernel, returns = kernel, kernel.__annotations__.get("return")
        self._returns_tuple = get_origin(returns) is tuple
        self._results = get_args(returns) if self._returns_tuple else (returns,) if returns else ()
        self._parameters: list[str] = []
        self._names: dict[str, Any] = {"kernel": kernel, "np": np}
        arguments = self._expression(signature)
        results = ", ".join(f"results[{place}]" for place in range(len(self._results)))
        self._source = _WRAPPER.format(
            parameters=", ".join(f"p{place}" for place in range(len(self._parameters))),
            count=len(self._results),
            results=results or "_",
            arguments=arguments,
        )
        self._file: str | None = None
        self._call: Function | None = None
        self._requested_before: bool | None = None

    @property
    def ready(self) -> bool:
        """Whether it can be called."""
        return self._call is not None

    def __call__(self, numbers: list[Any]) -> Any:
        """Run the kernel on arguments that `flatten` has turned into numbers."""
        assert self._call
        results = (ctypes.c_int64 * len(self._results))()
        if self._call(results, *numbers):
            raise RuntimeError(f"the kernel {self._kernel.__name__} raised an exception")
        values = [kind(result) for kind, result in zip(self._results, results, strict=True)]
        return tuple(values) if self._returns_tuple else values[0] if values else None

    def load(self) -> None:
        """Take the code from the cache, if it is there and can be linked."""
        with falling_back("link", self._kernel):
            settings = self._source, self._results, _platform()
            self._file = kernel_cache.file_name(self._kernel, *settings)
            if code := kernel_cache.read(self._file):
                self._bind(*_link(code))

    def requested_before(self) -> bool:
        """Return whether an earlier process asked this too. The first stores no code, as a mark."""
        if self._file and self._requested_before is None:
            self._requested_before = kernel_cache.read(self._file) is not None
            if not self._requested_before:
                kernel_cache.write(self._file, b"")
        return bool(self._requested_before)

    def compile(self) -> None:
        """Make the code, and put it in the cache. Numba must know the kernel and its callees."""
        import numba

        if numba.config.DISABLE_JIT:
            raise ImportError("Numba is switched off", name="numba")
        names = self._names | {
            "carray": numba.carray,
            "read_only": _cast(lambda array: array.copy(readonly=True)),
            "as_annotated": _cast(self._check_result),
        }
        exec(self._source, names)
        types = [getattr(numba.types, name) for name in ("voidptr", *self._parameters)]
        made = numba.cfunc(numba.int64(*types))(names["wrapper"])
        self._bind(made.address, made)
        if self._file:
            with falling_back("link", self._kernel):
                code = _object_file(made.inspect_llvm(), made.native_name)
                self._bind(*_link(code))
                kernel_cache.write(self._file, code)

    def _check_result(self, found: Any) -> Any:
        """Return Numba's type for the kernel's result, or raise TypeError if not as annotated."""
        from numba import types

        is_tuple = isinstance(found, types.BaseTuple)
        parts = list(found) if is_tuple else [] if found == types.none else [found]
        allowed = {int: (types.Integer, types.Boolean), bool: types.Boolean}
        wanted = [allowed.get(kind, ()) for kind in self._results]
        same_shape = (is_tuple, len(parts)) == (self._returns_tuple, len(wanted))
        if not same_shape or not all(map(isinstance, parts, wanted)):
            raise TypeError(f"it returns {found}, but must return the ints or bools annotated")
        return found

    def _expression(self, signature: Signature) -> str:
        """Return the source that builds such a value from the wrapper's next parameters."""

        def take(kind: str, count: int = 1) -> str:
            first = len(self._parameters)
            self._parameters += [kind] * count
            return "".join(f"p{first + place}, " for place in range(count))

        kind, *parts = signature
        if kind is np.ndarray:
            dtype, dimensions, strided, writable, aligned = parts
            if not (dtype.isnative and aligned):
                raise TypeError("an array is unaligned, or not in this machine's byte order")
            address, shape = take("voidptr"), take("int64", dimensions)
            array = f"carray({address}({shape}), np.{dtype.type.__name__})"
            if strides := take("int64", dimensions * strided):
                array = f"np.lib.stride_tricks.as_strided({array}, ({shape}), ({strides}))"
            return array if writable else f"read_only({array})"
        if kind is None:
            return "None"
        if issubclass(kind, int | float):
            number = take("float64" if issubclass(kind, float) else "int64").rstrip(", ")
            return f"{number} != 0" if kind is bool else number
        if not issubclass(kind, tuple):
            raise TypeError("an argument is no array, tuple, None or number of 64 bits")
        if kind is tuple:
            return f"({''.join(f'{self._expression(part)}, ' for part in parts)})"
        self._names[name := f"{kind.__module__}.{kind.__name__}".replace(".", "_")] = kind
        fields = zip(kind._fields, map(self._expression, parts), strict=True)
        return f"{name}({', '.join(map('='.join, fields))})"

    def _bind(self, address: int, owner: object) -> None:
        _code_owners.append(owner)
        types = [_C_TYPES[name] for name in ("voidptr", *self._parameters)]
        self._call = ctypes.CFUNCTYPE(ctypes.c_int64, *types)(address)  # It releases the GIL.


def _cast(retype: Function) -> Any:
    """Return an identity function for compiled code, whose result has the type `retype` gives."""
    from numba.extending import intrinsic

    def identity(typing_context: Any, value: Any) -> Any:
        return retype(value)(value), lambda context, builder, signature, arguments: arguments[0]

    return intrinsic(identity)


def _object_file(assembly: str, wrapper: str) -> bytes:
    """Return the object file of what the wrapper can reach, which must need nothing of Numba's."""
    llvm, machine = _llvm(), _target_machine()
    module = llvm.parse_assembly(assembly)
    for each in *module.functions, *module.global_variables:
        if each.name == wrapper:
            each.name = "wrapper"
        elif not each.is_declaration:
            each.linkage = "internal"
    passes = llvm.create_new_module_pass_manager()
    passes.add_ipsccp_pass()  # It sees that the wrapper raises nothing, and so reports nothing.
    passes.add_global_dead_code_eliminate_pass()
    passes.run(module, llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options()))
    for each in *module.functions, *module.global_variables:
        # MCJIT does not report a symbol that it cannot find; the process would crash.
        if each.is_declaration and not each.name.startswith("llvm."):
            raise RuntimeError(f"it needs {each.name}")
    return bytes(machine.emit_object(module))


def _link(code: bytes) -> tuple[int, object]:
    """Load an object file as Numba loads its own. Returns the wrapper's address, and its owner."""
    llvm = _llvm()
    llvm.check_jit_execution()
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target_machine())
    engine.set_object_cache(getbuffer_func=lambda module: code)
    engine.finalize_object()
    if not (address := engine.get_function_address("wrapper")):
        raise RuntimeError("the object file has no wrapper")
    return address, engine


@functools.cache
def _platform() -> tuple[object, ...]:
    """Return all that decides the machine code, besides the kernel and its signature."""
    import llvmlite

    numba = importlib.util.find_spec("numba")
    if not numba or not numba.origin:
        raise ImportError("Numba is not installed", name="numba")
    # The name of its record holds its version. Asking importlib.metadata would take longer.
    records = [each.name for each in Path(numba.origin).parents[1].glob("numba-*")]
    settings = [each for each in os.environ.items() if each[0].startswith("NUMBA_")]
    versions = sys.version, np.__version__, llvmlite.__version__, sorted(records)
    source = Path(__file__).read_bytes() + Path(__file__).with_name("compiler.py").read_bytes()
    own = hashlib.blake2b(source).digest()
    return versions, own, sorted(settings), _llvm().get_process_triple(), _host()


@functools.cache
def _llvm() -> Any:
    from llvmlite import binding

    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    return binding


def _host() -> dict[str, str]:
    features = ""
    with contextlib.suppress(RuntimeError):  # Not every system tells.
        features = _llvm().get_host_cpu_features().flatten()
    return {"cpu": _llvm().get_host_cpu_name(), "features": features}


def _target_machine() -> Any:
    """Return a new description of this processor, with the relocations that Numba chooses."""
    target = _llvm().Target.from_triple(_llvm().get_process_triple())
    reloc = {"x86": "static", "ppc": "pic"}.get(target.name[:3], "default")
    return target.create_target_machine(**_host(), opt=3, reloc=reloc, jit=True)
