"""Moves as letters: `Maze.check`, and what `solve --json` gives."""

import dataclasses
import json

import numpy as np
import pytest

import mizmaze
from mizmaze import InputError, Maze, generate
from mizmaze.jobs import answers

pytestmark = pytest.mark.usefixtures("interpreted")

STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
LINES = ["#######", "#     #", "##### #", "#     #", "#######"]
HOOK = Maze.from_array([[char == "#" for char in line] for line in LINES])
HOOK = HOOK.with_ends((0, 0), (1, 1))


@pytest.mark.parametrize(
    "answer",
    [
        "EESW",
        " eesw\n",
        "E, E, S, W.",
        '["E", "E", "S", "W"]',
        ["E", "east", "S", "W"],
        "East, east, then south and west",
        "right right down left",
        "RRDL",
        "→→↓←",
        "➡️➡️⬇️⬅️",
        "Answer: E\u2013E\u2011S\u200bW",
        "Answer: E — E — S — W",
        *(f"Answer: EESW{end}" for end in (" ✅", "。", " — 4 moves", " [end of text]")),
        "E → E → S → W",
        "E -> E -> S -> W",
        "- east\n- east\n- south\n- west",
        "```text\nEESW\n```",
        "North is a wall. Answer: N? No.\n**Final answer:** `EESW`\n\nThat is shortest.",
        "**Answer**:\n\nEE\nSW",
        "So the answer is EESW.",
        "The answer is EESW. I hope the answer is right.",
        "Answer: EESW\nThis answer is the shortest.",
        "Answer：EESW (4 moves)<|im_end|>",
        "### Final Answer\n1. east\n2. east\n3. south\n4. west",
        "It is $\\boxed{\\text{EE}SW}$, I hope.",
        "<think>Answer: N? no</think>\nEESW",
        '{"moves": ["E", "E", "S", "W"]}',
        '{"answer": "EESW"}',
        "I think so. <answer>EESW</answer> Done.",
        r"The answer is $\boxed{\text{EESW}}$",
        r"\[ \boxed{\mathbf{E} \to E \rightarrow S \quad W} \]",
        *(
            f"{lead}EESW{end}"
            for lead in ("", "Answer: ")
            for end in ("</s>", " <eos>", "<end_of_turn>\n", "<｜end▁of▁sentence｜>", " [EOS]")
        ),
        "<s>Answer: EESW</s>User: thanks",
        "Answer: EESW\n\nNote: I checked this answer: it hits no wall.",
        'Answer: EESW\nAs asked, my last line has "Answer:" and the moves.',
        "Answer: EESW\nAnswer:",
        "The answer is EESW. A note on the answer: it is unique.",
        "Answer: NN\nNo, that hits a wall, so here is my answer: EESW",
        "Answer: EESW\nThe first move of the answer is E.",
        "## Answer\r\nThe answer is EESW.\r\n",
        "__Answer__: EESW (east, east, south, west)",
        "Answer = E (right), E (right), S (down), W (left)",
        "Answer: (E), (E), (S), (W)",
        "Answer: <EESW>",
        "<b>Answer</b>: EE<br>\nSW",
        "<thinking>Answer: N</thinking><moves>EESW</moves>",
        [(0, 0), (1, 0), (2, 0), (2, 1), (1, 1)],
        [[1, 0], [2, 0], [2, 1], [1, 1]],
        ["0,0", "1,0", "2,0", "2,1", "1,1"],
        HOOK.solve(),
        np.array(HOOK.solve()),
        "0,0 1,0 2,0 2,1 1,1",
        "0,0, 1,0, 2,0, 2,1, 1,1",
        "From (2,1) I go west.\nAnswer: (0, 0) -> (1, 0) → (2, 0)-(2, 1), then (1, 1). It took 4.",
        '{"answer": [[0, 0], [1, 0], [2, 0], [2, 1], [1, 1]]}',
        "**Answer:**\n1. (0,0) (start)\n2. (1,0)\n3. (2,0)\n4. (2,1)\n5. (1,1)</s>",
        "Answer: E (1,0), E (2,0), S (2,1), W (1,1)",
        "So: <final_answer>EESW</final_answer> Good luck.",
    ],
)
def test_an_answer_is_read_as_models_write_it(answer):
    assert HOOK.check(answer) == mizmaze.Verdict(True, True, "EESW", None, (1, 1), None)


@pytest.mark.parametrize(
    "answer",
    ["2E S W", "E E southwest", "sure", "EESW or not", "turn left", "EESW?", "E ↓ é", "E ↘ W"],
)
def test_anything_else_fails_and_says_why(answer):
    verdict = HOOK.check(answer)
    assert (bool(verdict), verdict.moves, verdict.wall) == (False, None, None)
    assert "is not a move" in verdict.problem


def test_a_thought_that_was_cut_off_is_no_answer():
    assert HOOK.check("<think>Perhaps the answer is EESW. Let me ch") == HOOK.check("")


def test_an_answer_that_was_replaced_does_not_count():
    assert HOOK.check("Answer: EESW\nNo, wait.\n**Final answer:** there is no way").moves is None
    assert HOOK.check("Answer: EESW\nNo, wait. My answer: EES").moves == "EES"


@pytest.mark.parametrize(
    "unit",
    [
        "I go east. ",
        " ",
        "\n",
        "*",
        "<",
        "(",
        "[/",
        "1",
        "e",
        "\\text",
        "\\boxed{",
        "\u0301\u0316",
        "1,",
        "1 ",
    ],
)
def test_a_huge_reply_is_read(unit):
    """A pattern that took quadratic time would not finish."""
    filler = unit * (300_000 // len(unit))
    assert HOOK.check(f"{filler}x\nAnswer: EESW\nthe answer is right{filler}x answer{filler}x")


@pytest.mark.parametrize(
    ("answer", "solved", "wall", "position"),
    [
        ("EWEESW", True, None, (1, 1)),
        ("", False, None, (0, 0)),
        ("EES", False, None, (2, 1)),
        ("EESWW", False, None, (0, 1)),
        ("ES", False, 1, (1, 0)),
        ("EESWN", False, 4, (1, 1)),
        ("N", False, 0, (0, 0)),
        ("W", False, 0, (0, 0)),
        ([(0, 0)], False, None, (0, 0)),
        ([(1, 0), (1, 1)], False, 1, (1, 0)),
        ([(1, 1)], False, 0, (0, 0)),
        ([(1, 0), (1, 0)], False, 1, (1, 0)),
        ([(0, 1), (2, 0)], False, 0, (0, 0)),
        ("Answer: -1,0", False, 0, (0, 0)),
        ("1,0 2,0 2,1 1,1 " + "9" * 99 + ",0", False, 4, (1, 1)),
        ("(1,0) (2,0) (2,1) (1,1) or so", False, None, (0, 0)),
    ],
)
def test_a_walk_stops_at_its_first_wall_and_must_end_on_the_finish(answer, solved, wall, position):
    verdict = HOOK.check(answer)
    assert (verdict.solved, verdict.wall, verdict.position) == (solved, wall, position)
    assert not verdict.shortest
    assert (verdict.problem is None) == solved


def test_any_finish_and_any_shortest_way_count():
    both = dataclasses.replace(HOOK, finishes=((1, 1), (2, 0)))
    assert both.check("EE").shortest
    assert (both.check("EESW").solved, both.check("EESW").shortest) == (True, False)
    assert not both.check("EE", finish=(1, 1))
    ring = generate(2, seed=1, braid=1)
    assert all(ring.check(moves, (0, 0), (1, 1)).shortest for moves in ("ES", "SE"))


def test_the_callers_mistakes_are_errors():
    for moves in None, 7, [(0, 0), "E"], [0, 1], [(0, 0, 0)]:
        with pytest.raises(InputError, match=r"must be (text|two whole numbers)"):
            HOOK.check(moves)
    for maze in generate(3, grid="hex"), generate(3, floors=2):
        with pytest.raises(InputError, match="steps other than"):
            maze.check("E")


@pytest.mark.parametrize(
    "choices", [{"grid": "hex"}, {"grid": "polar"}, {"floors": 2}, {"weave": 1}, {"wrap": "xy"}]
)
def test_positions_serve_on_every_grid(choices):
    maze = generate(6, seed=1, **choices).with_ends()
    way = list(maze.solve())
    assert maze.check(way).shortest and maze.check(f"Answer: {way}").shortest
    assert maze.check(way[:2] + way[3:]).wall == 1


@pytest.mark.parametrize("more", ["", "--weave 1", "--wrap xy --start 0,0 --finish 8,8"])
def test_the_moves_of_solve_pass_the_check(command, monkeypatch, more):
    monkeypatch.setattr(answers, "_AT_ONCE", 3)
    command(f"generate --size 9 --seed 2 --ends {more} -o a.json")
    answer = json.loads(command("solve a.json --json")[1])
    assert mizmaze.load("a.json").check(answer["moves"]).shortest
    assert (abs(np.diff(answer["path"], axis=0)).max() > 1) == bool(more)
    assert mizmaze.solve_file("a.json").moves == answer["moves"]
    assert "moves" not in json.loads(command("solve a.json --json --no-path")[1])


@pytest.mark.parametrize(
    "line", ["solve a.json --unit tile", "world --seed 1 --start -2,0 --finish -1,0"]
)
def test_moves_follow_the_path(command, line):
    generate(4, seed=1).save("a.json")
    answer = json.loads(command(f"{line} --json")[1])
    assert np.diff(answer["path"], axis=0).tolist() == [[*STEPS[each]] for each in answer["moves"]]


@pytest.mark.parametrize("choices", [{"grid": "hex"}, {"grid": "polar"}, {"floors": 2}])
def test_other_steps_have_no_letters(command, choices):
    generate(3, seed=1, **choices).save("a.json")
    assert "moves" not in json.loads(command("solve a.json --json")[1])
