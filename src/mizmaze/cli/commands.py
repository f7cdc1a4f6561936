"""The table of commands: the job that each runs, how its result is printed, and its examples."""

import contextlib
import dataclasses
import json as json_text
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from mizmaze.cli.console import say
from mizmaze.errors import written
from mizmaze.jobs.answers import Answer, Json, Listing
from mizmaze.jobs.outputs import together
from mizmaze.runtime.notebook import in_words

if TYPE_CHECKING:
    from mizmaze.dataset.scoring import Score
    from mizmaze.jobs.compare import Comparison
    from mizmaze.outlines.shapes import Shape
    from mizmaze.solvers.measures import Measures


class Command(NamedTuple):
    """A command: its job, which is imported only if it is to run, and how it reports."""

    job: str
    examples: str
    report: Callable[..., None] = lambda result: None
    outputs: Callable[[], Any] = contextlib.nullcontext  # Files may wait for the report.


def _print_answer(result: "Answer | Comparison", listing: Listing) -> None:
    """Print an answer as JSON, or else as one line."""
    if isinstance(result, list):
        print(json_text.dumps([trial._asdict() for trial in result]) if listing.json else result)
        return
    if listing.json:
        sys.stdout.writelines(result.as_json(listing.no_path))
        return
    ends = f"from {written(result.start)} to {written(result.finish)}"
    line = f"{result.steps:,} step{'s' * (result.steps != 1)} {ends}, in {result.unit}s"
    if result.drawn_size:
        line += " of the file drawn at {}x{}".format(*result.drawn_size)
    (print if listing.no_path else say)(line)
    if result.on_disk and not listing.no_path:
        sys.stdout.writelines(result.as_text("%d,%d\n", ""))


def _print_route(result: Answer | None, json: Json = False) -> None:
    if result:
        _print_answer(result, Listing(json))


def _print_measures(result: "Measures", json: Json = False) -> None:
    figures = dataclasses.asdict(result)
    if json:
        print(json_text.dumps(figures))
        return
    for name, value in figures.items():
        print(f"{name.replace('_', ' '):<17}{in_words(value)}")


def _print_counts(result: dict[str, Any]) -> None:
    recipe = json_text.loads(str(result["recipe"]))
    if "rows" in result:
        say("wrote " + " + ".join(f"{rows:,} {name}" for name, rows in result["rows"].items()))
    else:
        splits = result["split"][:]
        sizes = " + ".join(f"{(splits == each).sum():,}" for each in range(len(recipe["split"])))
        say(f"kept {sizes} of {result['candidates'][-1] + 1:,} candidates")
    say(f"seed {recipe['seed']}")


def _print_score(result: "Score", json: Json = False) -> None:
    print(json_text.dumps(dataclasses.asdict(result)) if json else result)


def _print_shapes(result: list["Shape"], json: Json = False) -> None:
    if json:
        print(json_text.dumps([shape._asdict() for shape in result]))
        return
    print(f"{'name':<22}{'theme':<12}least size as an outline")
    for name, theme, _, least in result:
        print(f"{name:<22}{theme:<12}{least or '-'}")


COMMANDS = {
    "generate": Command(
        "mizmaze.jobs.generate:generate",
        """--size 40x25 --algorithm eller --seed 7 --solution -o maze.png
        --text Ada --difficulty easy -o ada.pdf
        --shape cat --look rounded --finish-picture fish -o cat.pdf
        --trail 2,4,6,8,10 --difficulty easy --title "Count in twos" -o twos.pdf
        --size 50000x50000 --memory 512M -o huge.zarr""",
    ),
    "solve": Command(
        "mizmaze.jobs.solve:solve",
        """maze.json --start 3,4 --finish 30,20
        download.png -o solved.png
        maze.json --compare -o solvers.png
        maze.txt --unit tile --start 1,1 --finish 5,5
        huge.zarr --memory 512M --json --no-path""",
        _print_answer,
        together,
    ),
    "inspect": Command(
        "mizmaze.jobs.inspect:inspect_file",
        """maze.json
        huge.zarr --memory 512M --json""",
        _print_measures,
    ),
    "render": Command(
        "mizmaze.jobs.render:render",
        """maze.json --solution -o answer.svg
        huge.zarr --at 25000,25000 --size 60x40 -o part.png""",
    ),
    "shapes": Command("mizmaze.jobs.shapes:shapes", "\nanimals\nboat", _print_shapes),
    "stream": Command(
        "mizmaze.jobs.stream:stream",
        """--width 40
        --width 1000 --height 1000000 --seed 7 -o tall.txt""",
    ),
    "world": Command(
        "mizmaze.jobs.world:world",
        """--seed 7 --at -5000,1000000000000 --size 60x40 -o window.png
        --seed 7 --start 0,0 --finish 30,-20 -o route.png
        --seed 7 --closed --size 20000x20000 --workers 4 -o world.zarr""",
        _print_route,
        together,
    ),
    "book": Command(
        "mizmaze.jobs.book:book",
        """--theme animals --count 40 --paper 8.5x11 --kdp -o inside.pdf --cover cover.pdf
        --count 8 --per-page 4 --no-title-page --name-date -o class.pdf
        names.txt -o sheets.pdf
        my-book.toml -o book.pdf""",
    ),
    "dataset": Command(
        "mizmaze.dataset:write_dataset",
        """--count 100000 --size 10x10 --seed 1 --split 0.8,0.1,0.1 -o mazes.npz
        --count 1000 -a wilson,prim --braid 0.2 --min-steps 12 -o mixed.zarr
        --count 900 --sizes 4x4,6x6,8x8 --max-steps 30 -o prompts.jsonl
        --count 500 --encoding adjacency --measures -o graphs.jsonl
        --count 100 --trace backtracker --picture -o pictures.parquet""",
        _print_counts,
    ),
    "score": Command(
        "mizmaze.dataset.scoring:score",
        """prompts.jsonl replies.jsonl
        prompts.parquet replies.jsonl --split test --json""",
        _print_score,
    ),
    "serve": Command("mizmaze.cli.serve:serve", "\n--host 0.0.0.0 --port 8080"),
    "site": Command("mizmaze.web.site.folder:site", "public\npublic --downloads kept"),
}
