"""The `mizmaze` command, which only translates: arguments to options, and errors to a status."""

import contextlib
import pkgutil
import sys
from typing import Any

import click

import mizmaze
from mizmaze.cli import code
from mizmaze.cli.commands import COMMANDS
from mizmaze.cli.console import say, showing_progress
from mizmaze.cli.help import Commands, GroupedCommand
from mizmaze.errors import MazeError, NoPathError, naming_packages, spelling
from mizmaze.runtime import files
from mizmaze.runtime.options import REQUIRED, Option, call, declared, gather

_EXAMPLES = """Examples:

\b
  mizmaze generate
  mizmaze generate --text Ada --difficulty easy -o ada.pdf
  mizmaze book --theme animals -o book.pdf
  mizmaze generate --size 40x25 --solution -o maze.png -o maze.json
  mizmaze solve maze.json --start 3,4 --finish 30,20 -o way.png
  mizmaze serve
"""


def flag(name: str) -> str:
    """Return an option as the command spells it."""
    return "--" + name.replace("_", "-")


def options_of(name: str) -> dict[str, Option]:
    """Return a command's options."""
    return declared(pkgutil.resolve_name(COMMANDS[name].job)) | declared(COMMANDS[name].report)


def _parameter(option: Option) -> click.Parameter:
    """Return Click's parameter for an option. It only gathers text, which the option reads."""
    if option.positional:
        return click.Argument([option.name], required=option.default is REQUIRED)
    names = [flag(option.name), *[f"-{option.short}"] * bool(option.short), option.name]
    if option.type is bool:
        names[0] += f"/--no-{names[0][2:]}" * option.default
        return click.Option(names, is_flag=True, default=None, help=option.described)
    return click.Option(
        names,
        metavar=option.placeholder,
        multiple=True,
        required=option.default is REQUIRED,
        help=option.described,
    )


def _command(name: str) -> click.Command:
    command, options = COMMANDS[name], options_of(name)
    job = pkgutil.resolve_name(command.job)

    def run_job(**typed: Any) -> None:
        pairs, inputs = [], []
        for key, values in typed.items():
            for value in values if isinstance(values, tuple) else [values] * (values is not None):
                is_code = options[key].code and code.is_code(value)
                if is_code or options[key].is_input:
                    inputs.append(value.rpartition(":")[0] if is_code else value)
                pairs.append((key, code.load(value) if is_code else value))
        given = gather(pairs, options)
        with files.protecting(*(0 if each == "-" else each for each in inputs)):
            files.check_no_input(1, "standard output")
            # A closed pipe means only that its reader has had enough.
            with files.protecting(1), contextlib.suppress(BrokenPipeError), command.outputs():
                with showing_progress() as progress:
                    result = call(job, given, progress=progress, tell=say)
                call(command.report, given, result=result)
                sys.stdout.flush()

    lines = (f"  mizmaze {name} {line.strip()}" for line in command.examples.split("\n"))
    about = [job.__doc__.partition("\n")[0]]
    about += [f"{each.name.upper()}: {each.help}" for each in options.values() if each.positional]
    made = GroupedCommand(
        name,
        callback=run_job,
        params=list(map(_parameter, options.values())),
        help="\n\n".join(about),
        short_help=about[0],
        epilog="\n".join(["Examples:\n\n\b", *map(str.rstrip, lines)]),
    )
    made.options = options
    return made


def _application(only: str) -> click.Command:
    """Build the command line, with `only` the command that will run, for a quick start."""
    group = Commands(
        "mizmaze",
        list(map(_command, [only] if only in COMMANDS else COMMANDS)),
        help="Generate, solve and draw perfect mazes.",
        epilog=_EXAMPLES,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    return click.version_option(mizmaze.__version__, message="mizmaze %(version)s")(group)


def run(args: list[str]) -> int:
    """Run a command line, and return its exit status."""
    args = args or ["--help"]
    try:
        with (
            spelling(flag),
            naming_packages(),
            (application := _application(args[0])).make_context("mizmaze", args[:]) as context,
        ):
            application.invoke(context)
    except (click.exceptions.Exit, BrokenPipeError):  # After the help or the version.
        return 0
    except NoPathError as error:
        say(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    except MazeError as error:
        problem = str(error)
    except MemoryError:
        problem = "there is not enough memory for this; choose a smaller size"
    except click.ClickException as error:
        name = f"mizmaze {args[0]}" if args[0] in COMMANDS else "mizmaze"
        problem = f"{error.format_message().rstrip('.')}; see {name} --help"
    except OSError as error:
        problem = f"cannot read or write: {error.strerror or error}; check the disk or the pipe"
    except Exception:  # Python's own status for this is 1, which must only ever mean no path.
        sys.excepthook(*sys.exc_info())
        say("error: this is a fault in mizmaze; please report it with the lines above")
        return 70
    else:
        return 0
    say(f"error: {problem}")
    return 2
