"""A command's help: its main options in groups, and the others by name unless all are asked for."""

import click

from mizmaze.runtime.options import Option

_ALL = "mizmaze.help_all"
_HEADINGS = {
    "Make": ("generate", "book", "shapes"),
    "Use a maze that you have": ("solve", "inspect", "render"),
    "The web page": ("serve", "site"),
    "Endless mazes and datasets": ("stream", "world", "dataset", "score"),
}


class Commands(click.Group):
    """The commands, listed by what they are for."""

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, names in _HEADINGS.items():
            with formatter.section(heading):
                formatter.write_dl([(n, self.commands[n].get_short_help_str()) for n in names])


class GroupedCommand(click.Command):
    """A command that knows its options' declarations."""

    options: dict[str, Option]

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        shortens = any(option.minor for option in self.options.values())
        return [*super().get_params(ctx), *[_HELP_ALL] * shortens]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        groups: dict[str, tuple[list[tuple[str, str]], list[str]]] = {}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (row := parameter.get_help_record(ctx)):
                option = self.options.get(str(parameter.name), Option(""))
                rows, names = groups.setdefault(option.group or "Options", ([], []))
                if option.minor and _ALL not in ctx.meta:
                    names.append(parameter.opts[0])
                else:
                    rows.append(row)
        for heading, (rows, names) in sorted(
            groups.items(), key=lambda group: group[0] == "Options"
        ):
            with formatter.section(heading):
                if rows:
                    formatter.write_dl(rows)
                for line in _wrapped(names, formatter.width - 4):
                    formatter.write(f"  {line}\n")


def _wrapped(names: list[str], width: int) -> list[str]:
    import textwrap

    also = f"Also: {' '.join(names)}" * bool(names)
    return textwrap.wrap(also, width, subsequent_indent=" " * 6, break_on_hyphens=False)


def _show_all(ctx: click.Context, parameter: click.Parameter, asked: bool) -> None:
    if asked:
        ctx.meta[_ALL] = True
        click.echo(ctx.get_help())
        ctx.exit()


_HELP_ALL = click.Option(
    ["--help-all"],
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_all,
    help="Explain every option.",
)
