"""Write docs/library.md and docs/options.md from the docstrings and the declared options."""

import ast
import dataclasses
import inspect
import re
import textwrap
from pathlib import Path

import mizmaze
from mizmaze import dataset, envs, readers, web
from mizmaze.cli import flag, options_of
from mizmaze.cli.commands import COMMANDS
from mizmaze.runtime.options import declared
from mizmaze.web.api import ENDPOINTS

DOCS = Path(__file__).parent.parent / "docs"

# The methods that are for users. A class's others are for mizmaze's own parts.
METHODS = {
    "Maze": "from_array plain with_ends with_solution with_route solve check inspect animate "
    "neighbors save to_bytes to_array to_networkx to_pointmaze",
    "Stream": "take finish state resume to_maze",
    "World": "window solve window_on save resume",
    "Comparison": "save",
    "Picture": "solve",
    "Reading": "has_ends position_at draw",
}

# The classes whose fields and properties are for users, each with any that are not.
ATTRIBUTES = dict.fromkeys(("Limits", "Maze", "Measures", "Room", "Route", "Solved"), ())
ATTRIBUTES["Answer"] = "parts", "origin", "speller"
ATTRIBUTES |= dict.fromkeys(("MazeEnv", "Score", "Trial", "Verdict"), ())


def public():
    """Each public function, class and method, by its full name."""
    for module in mizmaze, readers, dataset, envs, web:
        for name in module.__all__:
            thing = getattr(module, name)
            again = module is not mizmaze and name in mizmaze.__all__
            if (inspect.isclass(thing) or inspect.isfunction(thing)) and not again:
                yield f"{module.__name__}.{name}", thing
                for method in METHODS.get(name, "").split():
                    yield f"{name}.{method}", getattr(thing, method)


def parameters(thing):
    found = inspect.signature(thing).parameters.values()
    return [each for each in found if each.name not in ("self", "cls")]


def _call(name, thing):
    if inspect.isclass(thing) and "Args:" not in thing.__doc__ and thing is not mizmaze.Style:
        return ""
    bare = [each.replace(annotation=each.empty) for each in parameters(thing)]
    text = re.sub(r"<function (\w+) at \w+>", r"\1", f"{name}{inspect.Signature(bare)}")
    text = re.sub(r"Limits\(.*?\)", "LIMITS", text)
    return f"```py\n{textwrap.fill(text, 100, subsequent_indent='    ')}\n```\n\n"


def _markdown(doc):
    parts = []
    for part in doc.split("\n\n"):
        heading, _, body = part.partition(":\n")
        items = re.sub(r"\n {8}", " ", body).split("\n")
        if heading in ("Args", "Raises"):
            items = [item.strip().split(": ", 1) for item in items]
            names = ["`" + "`, `".join(name.split(", ")) + "`" for name, _ in items]
            lead = "Raises " * (heading == "Raises")
            part = "\n".join(f"- {lead}{a}: {b}" for a, (_, b) in zip(names, items, strict=True))
        elif heading == "Returns":
            part = "Returns: " + " ".join(map(str.strip, items))
        elif part.startswith(">>>"):
            part = f"```pycon\n{part}\n```"
        parts.append(part)
    return "\n\n".join(parts)


def _attributes(thing):
    """A field means what the comment on its line says, and a property what its docstring does."""
    source = inspect.getsource(thing)
    lines = source.splitlines()
    rows = ["| Attribute | Type | Meaning |", "|---|---|---|"]
    for node in ast.parse(source).body[0].body:
        if isinstance(node, ast.AnnAssign):
            name, kind = node.target.id, node.annotation
            about = lines[node.end_lineno - 1].partition("  # ")[2]
            if default := getattr(thing, "_field_defaults", {}).get(name):
                about += f" Default: `{default:_}`."
        elif any("property" in ast.unparse(each) for each in getattr(node, "decorator_list", ())):
            name, kind, about = node.name, node.returns, ast.get_docstring(node) or ""
        else:
            continue
        if not name.startswith("_") and name not in ATTRIBUTES[thing.__name__]:
            kind = ast.unparse(kind).replace("|", r"\|")
            rows.append(f"| `{name}` | `{kind}` | {' '.join(about.split())} |")
    return "\n".join(rows) + "\n"


def library():
    page = (
        "# The library\n\nThis page is made from the docstrings by `python scripts/reference.py`.\n"
    )
    for name, thing in public():
        level = "##" if name.startswith("mizmaze.") else "###"
        page += f"\n{level} {name}\n\n{_call(name, thing)}{_markdown(inspect.getdoc(thing))}\n"
        if dataclasses.is_dataclass(thing) and declared(thing):
            page += "\n" + _table(declared(thing).values(), lambda option: f"`{option.name}`")
        elif thing.__name__ in ATTRIBUTES:
            page += "\n" + _attributes(thing)
    return page


def _table(options, spell, served=None):
    rows = ["| Option | Meaning |" + " HTTP |" * bool(served), "|---|---|" + "---|" * bool(served)]
    for each in options:
        bounds = (
            f"From {each.low:,}" + (f" to {each.high:,}." if each.high else ".")
            if each.low is not None
            else ""
        )
        about = re.sub(r"\[default: (.*)]", r"Default: `\1`.", f"{each.described} {bounds}".strip())
        http = f" {'yes' if each.name in served else 'no'} |" if served else ""
        rows.append(f"| {spell(each)} | {about} |{http}")
    return "\n".join(rows) + "\n"


def _flag(option):
    if option.positional:
        return f"`{option.metavar}`"
    if option.type is bool:
        return f"`{flag(option.name)}`" + f", `{flag('no_' + option.name)}`" * option.default
    value = option.placeholder.replace("|", r"\|")  # A bare one would end the table's cell.
    return f"`-{option.short}`, " * bool(option.short) + f"`{flag(option.name)} {value}`"


def commands():
    requests = {"generate": "maze.{format}", "solve": "solve", "book": "book.pdf"}
    page = (
        "# Options\n\nThis page is made from the options' declarations by "
        "`python scripts/reference.py`.\n`--some-name` is `some_name` in the library and in "
        "[the HTTP API](http-api.md).\nA switch that is on by default has a `--no-` form: "
        "`--no-answers` is `answers=False` in the library,\nand `answers=false` over HTTP.\n"
    )
    for name in COMMANDS:
        served = ENDPOINTS[requests[name]].options if name in requests else None
        page += f"\n## {name}\n\n{_table(options_of(name).values(), _flag, served)}"
    return page


PAGES = {"library.md": library, "options.md": commands}

if __name__ == "__main__":
    for name, make in PAGES.items():
        (DOCS / name).write_text(make(), encoding="utf-8")
