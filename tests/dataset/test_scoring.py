"""`mizmaze score`, and the encodings of a prompt."""

import dataclasses
import json
import re
from pathlib import Path

import networkx as nx
import pytest
from scipy.stats import binomtest

import mizmaze
from mizmaze.dataset import load_rows, maze_of, remake

pytestmark = pytest.mark.usefixtures("interpreted")

BACK = dict(zip("NESW", "SWNE", strict=True))


def table(path="t.jsonl", **options):
    usual = {"sizes": [(4, 3), 3], "seed": 1, "min_steps": 4, "split": (0.5, 0.5)}
    mizmaze.make_dataset(8, output=path, **usual | options)
    return list(load_rows(path))


def reply(*pairs):
    lines = (json.dumps({"id": row["id"], "reply": text}) + "\n" for row, text in pairs)
    Path("r.jsonl").write_text("".join(lines))


@pytest.mark.parametrize("path", ["t.jsonl", "t.parquet"])
def test_each_kind_of_reply_is_counted(command, path):
    rows = table(path)
    ways = [row["moves"] for row in rows]
    replies = [
        f"Half an emoji: \ud83d\nAnswer: {ways[0]}",
        list(maze_of(rows[1]).solve()),
        ways[2][0] + BACK[ways[2][0]] + ways[2],
        ways[3][:2],
        "I cannot say.",
        None,
        "",
    ]
    reply(*zip(rows, replies, strict=False), ({"id": 7}, "E"))
    status, out, _ = command(f"score {path} r.jsonl --json")
    score = json.loads(out)
    wanted = {"count": 8, "solved": 3 / 8, "shortest": 2 / 8, "unreadable": 3 / 8}
    wanted |= {"progress": 2 / len(ways[3]) / 5, "missing": 1, "repeated": 0, "unknown": 1}
    assert (status, {name: score[name] for name in wanted}) == (0, pytest.approx(wanted))
    assert score["examples"] == {"missing": [rows[7]["id"]], "repeated": [], "unknown": ["7"]}
    assert {size: part["solved"] for size, part in score["sizes"].items()} == {
        "3x3": 1 / 4,
        "4x3": 2 / 4,
    }
    interval = binomtest(3, 8).proportion_ci(method="wilson")
    assert score["intervals"]["solved"] == pytest.approx(tuple(interval))
    assert json.dumps(dataclasses.asdict(mizmaze.score(path, "r.jsonl"))) == out.strip()
    out = command(f"score {path} r.jsonl")[1]
    assert re.search(r"all +8 +37.5% \(14-69\) +25.0%", out)
    result = mizmaze.score(path, "r.jsonl")
    assert out == f"{result}\n" and out.splitlines()[1] in result._repr_html_()
    assert "missing ids: 1" in out and "unknown ids: 1" in out and "repeated" not in out


def test_no_repeat_raises_a_score(command):
    row = table()[0]
    right, wrong = (row, row["moves"]), (row, row["moves"][:-1])
    for pairs, solved in ((right, right), 1 / 8), ((right, wrong), 0), ((wrong, right), 0):
        reply(*pairs)
        score = mizmaze.score("t.jsonl", "r.jsonl")
        assert (score.solved, score.repeated, score.missing) == (solved, 1, 7)


def test_a_list_is_one_replys_steps_or_several_replies(command):
    row = table()[0]
    right, wrong = f"Answer: {row['moves']}", f"Answer: {row['moves'][:-1]}"
    for texts, solved, repeated in ([*row["moves"]], 1, 0), ([right], 1, 0), ([wrong, right], 0, 1):
        reply((row, texts))
        score = mizmaze.score("t.jsonl", "r.jsonl")
        assert (score.solved, score.repeated) == (solved / 8, repeated)
    reply((row, ["Answer: N", "Answer: E"]))
    assert mizmaze.score("t.jsonl", "r.jsonl").repeated == 1


def test_a_row_cannot_count_twice(command):
    row = table()[0]
    reply((row, row["moves"]))
    Path("t.jsonl").write_text(Path("t.jsonl").read_text() * 2)
    assert f"has the id {row['id']} twice" in command("score t.jsonl r.jsonl")[2]


def test_one_split_is_marked_alone(command):
    rows = table()
    reply(*((row, row["moves"]) for row in rows))
    score = mizmaze.score("t.jsonl", "r.jsonl", split="test")
    count = sum(row["split"] == "test" for row in rows)
    assert (score.count, score.solved, score.progress, score.unknown) == (count, 1, None, 8 - count)
    assert re.search(r"100.0%.* -\n", command("score t.jsonl r.jsonl --split test")[1])
    assert "for --split use test, train" in command("score t.jsonl r.jsonl --split dev")[2]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"EESW", "not JSON"),
        (b"[1]", "not one JSON object"),
        (b'{"id": "a"}', "no 'reply'"),
        (b'{"reply": "E"}', "no 'id'"),
        (b"\xff", "can't decode"),
        (b'{"id": "a", "reply": {"content": "E"}}', "holds an object"),
        (b'{"id": "a", "reply": [{"type": "text", "text": "E"}]}', "holds an object"),
    ],
)
def test_a_line_that_is_no_reply_is_named(command, line, cause):
    table()
    Path("r.jsonl").write_bytes(b'\xef\xbb\xbf{"id": "a", "reply": "E"}\r\n\n' + line)
    status, _, said = command("score t.jsonl r.jsonl")
    assert status == 2 and "line 3 of r.jsonl" in said and cause in said
    assert "cannot read none.jsonl" in command("score t.jsonl none.jsonl")[2]


@pytest.mark.parametrize("encoding", ["adjacency", "coordinates"])
def test_a_prompt_alone_gives_the_same_maze_in_each_encoding(command, encoding):
    plain = table(braid=0.5)
    assert table(braid=0.5, encoding="grid") == plain
    for row, usual in zip(table(braid=0.5, encoding=encoding), plain, strict=True):
        assert row == usual | {"prompt": row["prompt"], "encoding": encoding}
        task, listing, key = row["prompt"].split("```")
        lines = [re.findall(r"\((\d+),(\d+)\)", line) for line in [*listing.split("\n"), key]]
        *lines, (_, start, finish) = ([(int(x), int(y)) for x, y in each] for each in lines if each)
        graph = nx.Graph({cell: others for cell, *others in lines})
        if encoding == "coordinates":
            graph = nx.grid_2d_graph(*map(int, re.findall(r"\d+", task)))
            graph.remove_edges_from(lines)
        maze = maze_of(row)
        assert nx.utils.edges_equal(graph.edges, maze.to_networkx().edges)
        assert (start, finish) == (maze.start, maze.finish)


def test_a_rows_measures_are_its_mazes(command):
    rows = table(measures=True, braid=0.3)
    assert rows == table("t.parquet", measures=True, braid=0.3)
    for row in rows:
        measures = remake(row["recipe"], row["candidate"]).inspect()
        for name in "difficulty", "deep_wrong_turns", "dead_ends", "junctions", "loops":
            assert row[name] == getattr(measures, name)
