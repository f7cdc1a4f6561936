"""Mark a file of replies against a table.

The replies are read first, and only the answer in each is kept. Then the table's rows go by.
"""

import contextlib
import html
import json
import math
import os
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple

from mizmaze.dataset.rows import Row, maze_of
from mizmaze.dataset.table import load_rows
from mizmaze.errors import InputError, ReadError, named
from mizmaze.maze import Maze
from mizmaze.maze.moves import Walk, as_given, read
from mizmaze.runtime.files import FilePath
from mizmaze.runtime.options import Option, checked
from mizmaze.runtime.progress import Progress, quiet

_Z = 1.959964  # Standard deviations in a 95% interval.
_EXAMPLES = 5
_FILE = {"parse": os.fspath, "positional": True, "is_input": True}
_TABLE = Option("A .jsonl or .parquet file from dataset.", "TABLE", **_FILE)  # type: ignore[arg-type]
_REPLIES = Option('JSON Lines with "id" and "reply"; - for standard input.', "REPLIES", **_FILE)  # type: ignore[arg-type]


@dataclass(frozen=True)
class Score:
    """How replies fared. Shares are of all the mazes, whether or not they had a reply."""

    count: int  # How many mazes.
    solved: float  # The share whose answer reaches the finish.
    shortest: float  # The share whose answer does so in the fewest moves.
    unreadable: float  # The share whose reply holds no answer that can be read.
    progress: float | None  # Over the unsolved, the mean share of the way that was covered.
    intervals: dict[str, tuple[float, float]]  # Wilson's 95% interval for each of those four.
    missing: int  # Mazes with no reply, which count as unsolved.
    repeated: int  # Mazes with several replies, of which the worst counts.
    unknown: int = 0  # Ids that are not among the mazes.
    examples: dict[str, list[str]] = field(default_factory=dict)  # Some ids of those three kinds.
    sizes: dict[str, "Score"] = field(default_factory=dict)  # By size, such as "8x6".

    def __str__(self) -> str:
        names = "solved", "shortest", "unreadable", "progress"
        lines = [f"{'size':<8}{'count':>8}" + "".join(f"{name:>19}" for name in names)]
        for size, part in (self.sizes | {"all": self}).items():
            shares = dict.fromkeys(names, "-")
            for name, (low, high) in part.intervals.items():
                shares[name] = f"{getattr(part, name):.1%} ({100 * low:.0f}-{100 * high:.0f})"
            lines += [f"{size:<8}{part.count:>8,}" + "".join(f"{shares[n]:>19}" for n in names)]
        lines += ["In brackets are 95% confidence intervals. Progress is how far the unsolved got."]
        rules = {"missing": "unsolved", "repeated": "the worst reply counts", "unknown": "ignored"}
        for name, ids in self.examples.items():
            if ids:
                count = getattr(self, name)
                lines += [f"{name} ids: {count:,} ({rules[name]}), such as {ids[0]!r:.60}"]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(str(self))}</pre>"


class _Mark(NamedTuple):
    """How one answer fared. A worse mark sorts first."""

    solved: bool = False
    shortest: bool = False
    progress: float = 0.0
    readable: bool = True


@checked
def score(
    table: Annotated[FilePath, _TABLE],
    replies: Annotated[FilePath, _REPLIES],
    *,
    split: Annotated[str | None, Option("Mark only this split, such as test.", "NAME")] = None,
    progress: Progress = quiet,
) -> Score:
    """Mark a model's replies to a dataset's prompts.

    Args:
        table: A .jsonl or .parquet file that `make_dataset` wrote.
        replies: A JSON Lines file. Each line has a row's "id", and a "reply" as for `Maze.check`.
        split: The name of the only split to mark.
        progress: Called with the task, how many ids are done, and of how many.

    Returns:
        The shares solved, shortest and unreadable, and more: in all, and for each size.

    Raises:
        ReadError: A file is missing or damaged.
        InputError: The table has no such split.
    """
    answers: dict[str, list[Walk]] = defaultdict(list)
    for key, reply in _replies(replies):
        answers[key] += _answers_in(reply)
    unused, splits = dict.fromkeys(answers), set()
    sums: dict[tuple[int, int], dict[str, float]] = defaultdict(lambda: defaultdict(float))
    examples: dict[str, list[str]] = {"missing": [], "repeated": []}
    for row in load_rows(table):
        key, size, its_split = _columns(row, table)
        splits.add(its_split)
        if split not in (None, its_split):
            continue
        given, mark = answers.get(key, []), _Mark()
        if given:
            if key not in unused:
                raise ReadError(f"{table} has the id {key} twice; score each table on its own")
            maze = maze_of(row)
            mark = min(_marked(maze, answer) for answer in set(given))
            del unused[key]
            progress("marking replies", len(answers) - len(unused), len(answers))
        faults = {"missing": not given, "repeated": len(given) > 1}
        for name, value in {"count": 1, **mark._asdict(), **faults}.items():
            sums[size][name] += value
        for name, ids in examples.items():
            ids += [key] * (faults[name] and len(ids) < _EXAMPLES)
    if not splits:
        raise ReadError(f"{table} has no rows; make it again")
    if not sums:
        known = ", ".join(sorted(splits))
        raise InputError(f"{table} has no row in {split!r}; for {named('split')} use {known}")
    return _score_of(
        sum(map(Counter, sums.values()), Counter()),
        unknown=len(unused),
        examples=examples | {"unknown": list(unused)[:_EXAMPLES]},
        sizes={"{}x{}".format(*size): _score_of(sums[size]) for size in sorted(sums)},
    )


def _replies(path: FilePath) -> Iterator[tuple[str, Any]]:
    """Yield each line's id and reply."""
    number = 0
    try:
        with contextlib.nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
            for number, line in enumerate(file, 1):  # noqa: B007
                if line.strip():
                    record = json.loads(line)  # orjson refuses a reply that ends in half an emoji.
                    if not isinstance(record, dict):
                        raise ValueError("it is not one JSON object")
                    reply = record["reply"]
                    if dict in map(type, reply if isinstance(reply, list) else [reply]):
                        raise ValueError('its "reply" holds an object, not just the text')
                    yield str(record["id"]), reply
    except OSError as error:
        raise ReadError(f"cannot read {path}: {error.strerror}; check its name") from None
    except (ValueError, KeyError, RecursionError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else error
        cause = "it is not JSON" if isinstance(error, json.JSONDecodeError) else cause
        raise ReadError(
            f"line {number:,} of {path} is not a reply: {cause}; "
            'write one {"id": ..., "reply": "..."} on each line, in UTF-8'
        ) from None


def _answers_in(reply: Any) -> list[Walk]:
    """Return a reply's answer, or several if it lists whole replies and not single steps."""
    texts = isinstance(reply, list) and any(isinstance(each, str) for each in reply)
    samples = list(map(_answer_in, reply)) if texts else []
    whole = any(len(each) > 1 for each in samples) or (texts and "answer" in str(reply).lower())
    return samples if whole else [_answer_in(reply)]


def _answer_in(reply: Any) -> Walk:
    """Return a reply's moves or positions, which are empty if none can be read."""
    try:
        given = as_given(reply)
        return read(given) if isinstance(given, str) else given
    except InputError:
        return ""


def _columns(row: Row, table: FilePath) -> tuple[str, tuple[int, int], str]:
    try:
        return row["id"], (row["width"], row["height"]), row["split"]
    except KeyError as error:
        raise ReadError(f"{table} has no column {error}; give the table as it was made") from None


def _marked(maze: Maze, answer: Walk) -> _Mark:
    if not answer:
        return _Mark(readable=False)
    if verdict := maze.check(answer):
        return _Mark(True, verdict.shortest)
    return _Mark(progress=max(1 - maze.solve(verdict.position).steps / maze.solve().steps, 0))


def _score_of(sums: Any, **more: Any) -> Score:
    count, unsolved = int(sums["count"]), int(sums["count"] - sums["solved"])
    parts = {name: (sums[name], count) for name in ("solved", "shortest")}
    parts["unreadable"] = count - sums["readable"], count
    parts |= {"progress": (sums["progress"], unsolved)} if unsolved else {}
    shares: Any = {"progress": None} | {name: part / of for name, (part, of) in parts.items()}
    return Score(
        count,
        **shares,
        intervals={name: _wilson(shares[name], of) for name, (_, of) in parts.items()},
        missing=int(sums["missing"]),
        repeated=int(sums["repeated"]),
        **more,
    )


def _wilson(share: float, count: int) -> tuple[float, float]:
    """Return Wilson's score interval. For a mean of values between 0 and 1, it errs wide."""
    weight = _Z**2 / count
    middle = (share + weight / 2) / (1 + weight)
    half = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return max(min(middle - half, share), 0.0), min(max(middle + half, share), 1.0)
