"""Every error that mizmaze raises on purpose. Each message names the cause and the fix."""

import contextlib
import re
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextvars import ContextVar
from typing import Any

# What the library has in place of the options that it does not take as keywords.
_IN_LIBRARY = {"ends": "with_ends()", "solution": "with_solution()", "size": "the size"}
_IN_LIBRARY |= {"plain": "plain=True"}

# Packages that are installed under another name than they are imported by.
_PACKAGES = {"PIL": "pillow", "cv2": "opencv-python-headless", "fpdf": "fpdf2"}

_RESEARCH = ("gymnasium", "pyarrow")  # Those of the extra by that name.

_spelling: ContextVar[Callable[[str], str] | None] = ContextVar("spelling", default=None)


class MazeError(Exception):
    """The base of all mizmaze's errors."""


class InputError(MazeError, ValueError):
    """A size, name, position or other choice that cannot be used."""


class TooLargeError(InputError):
    """A request past a stated limit, or past what memory or disk can hold."""


class NoRoomError(TooLargeError):
    """A request that more memory would allow."""


class TooSmallError(InputError):
    """A size at which the text or the mask would not show."""


class GaveUpError(InputError):
    """A solver stopped without finding the way, though there is one."""


class ReadError(MazeError, ValueError):
    """A file that is missing, damaged or holds no maze."""


class WriteError(MazeError, OSError):
    """A file that cannot be written."""


class NoPathError(MazeError):
    """Nothing joins the start to a finish."""

    @classmethod
    def between(
        cls,
        start: tuple[int, ...],
        finish: tuple[int, ...],
        why: str = "walls seal one from the other",
    ) -> "NoPathError":
        """Return the error for those two ends."""
        return cls(f"no path from {written(start)} to {written(finish)}: {why}")


def named(option: str) -> str:
    """An option's name for a message, as the caller spells it; empty if it has no such option."""
    spell = _spelling.get()
    return spell(option) if spell else _IN_LIBRARY.get(option, option)


def keyword(option: str) -> str:
    """Return an option as it is spelled by the library's functions that take all of a command's."""
    return f"{option}=True" if option in ("ends", "plain", "solution") else option


@contextlib.contextmanager
def spelling(spell: Callable[[str], str]) -> Iterator[None]:
    """Within the block, make messages spell options that way."""
    token = _spelling.set(spell)
    try:
        yield
    finally:
        _spelling.reset(token)


@contextlib.contextmanager
def naming_packages() -> Iterator[None]:
    """Within the block, a missing package raises an error that says how to install it."""
    try:
        yield
    except ModuleNotFoundError as error:
        module = (error.name or "").partition(".")[0]
        if not module or sys.modules.get(module) or module in sys.stdlib_module_names:
            raise
        package = _PACKAGES.get(module, module.replace("_", "-"))
        extra = ', or from a clone pip install ".[research]"' * (module in _RESEARCH)
        raise MazeError(f"this needs the package {package}; pip install {package}{extra}") from None


def ends_needed(unit: str, why: str = "", suggests: bool = True) -> InputError:
    """Return the error for a maze whose ends are neither given nor shown."""
    return InputError(
        f"{why or 'this maze does not show clearly where it starts and finishes'}; "
        f"give {named('start')} and {named('finish')} as x,y in {unit}s"
        + f", or {named('ends')} for a suggested pair"
        * suggests
    )


def choose(
    what: str, name: object, choices: Collection[str], aliases: Mapping[str, str] | None = None
) -> str:
    """Return the one of `choices` that is named, perhaps as a textbook would, such as "Eller's"."""
    if isinstance(name, str):
        if name in choices:
            return name
        plain = re.sub(r"[ _]+", "-", name.strip().lower())
        for each in plain, re.sub(r"['’]?s$", "", plain):
            if (found := (aliases or {}).get(each, each)) in choices:
                return found
    raise InputError(f"unknown {what} {name!r:.60}; choose from {', '.join(choices)}")


def whole_number(
    what: str, value: object, low: float | None = None, high: float | None = None
) -> int:
    """Return `value` as a Python int, or refuse it if it is not one between the bounds."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise InputError(f"{what} must be a whole number, not {value!r:.50}")
    whole: int = value.__index__()
    if low is not None and whole < low:
        raise InputError(f"{what} must be at least {low:,}, not {whole}")
    if high is not None and whole > high:
        raise TooLargeError(f"{what} must be at most {high:,}")
    return whole


def whole_position(what: str, given: Iterable[int], *forms: str) -> tuple[int, ...]:
    """Return `given` as Python ints, or refuse it unless it has one of the forms, such as x,y."""
    forms = forms or ("x,y",)
    with contextlib.suppress(TypeError, ValueError):
        parts = tuple(whole_number(what, part) for part in given)
        if len(parts) - 1 in [form.count(",") for form in forms]:
            return parts
    count = "two" if forms[0].count(",") == 1 else "three"
    raise InputError(f"{what} must be {count} whole numbers, {forms[0]}, not {given!r}")


def written(position: Iterable[int]) -> str:
    """Return a position as users write it."""
    return ",".join(map(str, position))


def number(what: str, value: Any, low: float = 0, high: float = 1) -> float:
    """Return `value` as a float, or refuse it if it is not one between the bounds."""
    if isinstance(value, str) or not hasattr(value, "__float__") or not low <= value <= high:
        raise InputError(f"{what} must be a number from {low:,} to {high:,}, not {value!r:.50}")
    return float(value)
