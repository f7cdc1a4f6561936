"""How an option is declared: once, as the annotation of the parameter or field that takes it.

    def job(rooms: Annotated[int, Option("How many rooms to open.", low=0)] = 0): ...

A parameter whose type is a dataclass of options stands for all of them. The command, the HTTP API,
the page's forms and the reference are built from `declared`, and so accept the same things.
"""

import contextlib
import copy
import dataclasses
import functools
import inspect
import typing
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, ParamSpec, Self, TypeVar

from mizmaze.errors import InputError, choose, named, number, whole_number

P = ParamSpec("P")
R = TypeVar("R")

REQUIRED = inspect.Parameter.empty

_SWITCHES = dict.fromkeys(("1", "true", "yes", "on"), True)
_SWITCHES |= dict.fromkeys(("0", "false", "no", "off"), False)

_declared: dict[Any, dict[str, "Option"]] = {}


@dataclass(frozen=True, eq=False)
class Option:
    """An option. Its name, type and default are those of the parameter that it annotates."""

    help: str
    metavar: str = ""  # What stands for its value in the help, if its type does not say enough.
    low: float | None = None
    high: float | None = None
    choices: Collection[str] = ()
    aliases: Mapping[str, str] = field(default_factory=dict)
    parse: Callable[[Any], Any] | None = None  # Checks any other value, which may be as typed.
    applies_to: tuple[str, ...] = ()  # For a style: the formats, or kinds of them, that it changes.
    needs: str = ""  # For a style: the option without which it would have nothing to change.
    label: str = ""  # On the page, if its name will not do.
    menu: tuple[str, ...] = ()  # What the page offers, if it has no choices to go by.
    short: str = ""  # The command's letter for it.
    positional: bool = False
    local: bool = False  # It names a file or takes the machine's resources, so no request has it.
    is_input: bool = False  # It names a file to read, which no output may replace.
    many: bool = False  # It may be given several times, and then takes a list.
    code: bool = False  # It may be a user's function, which only the command loads from a file.
    minor: bool = False  # The short help gives only its name.

    name: str = ""
    type: Any = str
    default: Any = None
    group: str = ""  # The heading of the dataclass that it is a field of.

    @property
    def placeholder(self) -> str:
        """What stands for its value."""
        return self.metavar or ("NAME" if self.choices else "TEXT" if self.type is str else "N")

    @property
    def described(self) -> str:
        """Its help, with any choices and any default."""
        names = ", ".join([*self.choices, *["FILE.py:NAME"] * self.code])
        choices = f"{names}." if self.choices else ""
        usual = "on" if self.default is True else self.default
        if usual and self.metavar == "WxH":
            usual = "x".join(map(str, usual))
        shown = usual and usual is not REQUIRED and type(usual) in (str, int, float)
        return " ".join(filter(None, [self.help, choices, f"[default: {usual}]" if shown else ""]))

    def check(self, value: Any) -> Any:
        """Return the value in its proper form, or an InputError."""
        if (value is None and self.default is None) or (self.code and callable(value)):
            return value
        what = named(self.name)
        if self.parse:
            return self.parse(value)
        if self.many and isinstance(value, list | tuple):
            return tuple(map(self.check, value))
        if self.choices:
            _refuse_stray_code(what, value, self.code)
            return choose(what, value, self.choices, self.aliases)
        if self.type is int:
            return whole_number(what, value, self.low, self.high)
        if self.type is float:
            return number(what, value, self.low or 0, self.high or 1)
        if self.type is bool and value not in (True, False):
            raise InputError(f"{what} must be true or false, not {value!r:.50}")
        return bool(value) if self.type is bool else value

    def read(self, given: Any) -> Any:
        """Check a value as a person or a request gives it, which may be text."""
        if isinstance(given, str) and self.type in (int, float, bool):
            with contextlib.suppress(KeyError, ValueError):  # The check says what is wanted.
                given = _SWITCHES[given.lower()] if self.type is bool else self.type(given)
        return self.check(given)


def declared(taker: Callable[..., Any]) -> dict[str, Option]:
    """Return the options of a function or a dataclass, by name."""
    if taker in _declared:
        return _declared[taker]
    found: dict[str, Option] = {}
    for name, parameter in inspect.signature(taker).parameters.items():
        if _is_group(parameter.annotation):
            found |= declared(parameter.annotation)
        elif typing.get_origin(parameter.annotation) is Annotated:
            kind, option = typing.get_args(parameter.annotation)
            kinds = [each for each in typing.get_args(kind) or [kind] if each is not type(None)]
            simple = len(kinds) == 1 and kinds[0] in (int, float, bool) and not option.parse
            found[name] = dataclasses.replace(
                option,
                name=name,
                type=kinds[0] if simple else str,
                default=parameter.default,
                group=getattr(taker, "heading", ""),
            )
    return _declared.setdefault(taker, found)


def call(taker: Callable[..., R], given: Mapping[str, Any], /, **others: Any) -> R:
    """Call it with those of the options given, and of the other arguments, that it takes."""
    arguments = {}
    for name, parameter in inspect.signature(taker).parameters.items():
        if name in others:
            arguments[name] = others[name]
        elif _is_group(parameter.annotation):
            arguments[name] = call(parameter.annotation, given)
        elif given.get(name) is not None and name in declared(taker):
            arguments[name] = declared(taker)[name].read(given[name])
        elif parameter.default is REQUIRED:
            raise InputError(f"{named(name)} is needed; give it")
    return taker(**arguments)


def gather(pairs: Iterable[tuple[str, Any]], options: Mapping[str, Option]) -> dict[str, Any]:
    """Collect a command's or a request's values by name. Only some options may have several."""
    given: dict[str, Any] = {}
    for name, value in pairs:
        if name in options and options[name].many:
            given.setdefault(name, []).append(value)
        elif given.setdefault(name, value) != value:
            raise InputError(f"{named(name):.50} is given twice; give it once")
    return given


def checked(job: Callable[P, R]) -> Callable[P, R]:
    """Have a function check its options, whoever calls it."""

    @functools.wraps(job)
    def checking(*args: P.args, **keywords: P.kwargs) -> R:
        bound = inspect.signature(job).bind(*args, **keywords)
        for name, value in bound.arguments.items():
            if name in declared(job) and not isinstance(value, Options):
                bound.arguments[name] = declared(job)[name].check(value)
        return job(*bound.args, **bound.kwargs)

    return checking


class Options:
    """The base of a frozen dataclass of options, which checks them and knows which were given.

    None stands for an option that is not given.
    """

    heading: ClassVar[str] = ""  # Over its options in the help.
    _given: frozenset[str]

    def __new__(cls, *values: Any, **keywords: Any) -> Self:
        options = super().__new__(cls)
        passed = dict(zip(vars(cls)["__match_args__"], values, strict=False)) | keywords
        options._set("_given", frozenset(name for name in passed if passed[name] is not None))
        return options

    def __post_init__(self) -> None:
        for name, option in declared(type(self)).items():
            value = getattr(self, name)
            self._set(name, option.check(option.default if value is None else value))

    def _set(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)

    @property
    def given(self) -> dict[str, Any]:
        """The options that were given, whatever their values."""
        return {name: getattr(self, name) for name in declared(type(self)) if name in self._given}

    def replace(self, **changes: Any) -> Self:
        """Return a checked copy with those changes, which still knows what was given."""
        options, dropped = copy.copy(self), {name for name in changes if changes[name] is None}
        vars(options).update(changes, _given=self._given.union(changes) - dropped)
        options.__post_init__()
        return options

    def changed(self) -> dict[str, Any]:
        """Return the options that differ from their defaults, which is all that a record needs."""
        changed = {}
        for name, option in declared(type(self)).items():
            value = getattr(self, name)
            if value is not None and (option.default is None or value != option.default):
                changed[name] = value
        return changed


def minor(option: Option) -> Option:
    """Return the option, as one that few people need."""
    return dataclasses.replace(option, minor=True)


def refuse_together(**options: object) -> None:
    """Refuse options that exclude each other."""
    if len(given := [named(name) for name, value in options.items() if value]) > 1:
        raise InputError(f"{' and '.join(given)} do not go together; give only one")


def _refuse_stray_code(what: str, value: object, takes_code: bool) -> None:
    """Refuse a user's function where it cannot go, or in a form that is not the function."""
    written = isinstance(value, str) and (".py:" in value or value.startswith("own "))
    if callable(value) or written or inspect.isgenerator(value):
        fix = (
            "in Python, pass the function itself, without calling it"
            if takes_code
            else "name a built-in one"
        )
        raise InputError(f"{what} cannot be {value!r:.50} here; {fix}")


def _is_group(annotation: object) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, Options)
