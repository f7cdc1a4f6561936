"""What a model is asked. A prompt depends on the size and the drawing alone, and has no example.

Scores depend on the wording, so a change to it needs a new `rows.VERSION`.
"""

from mizmaze.grids import Grid

_TASK = "Find the shortest way through {} maze, which is {} cells wide and {} cells high."
_TEXT = (
    "# is a wall and a space is open. S marks the start and F marks the finish. The cells are the "
    "characters in even rows and even columns, counting from 1. Between two cells lies one "
    "character, which is a wall or an opening, so each move goes two characters."
)
_PICTURE = (
    "The dark lines are walls. The green disc marks the start and the red star marks the finish. "
    "The cells are squares of one size."
)
_REPLY = (
    "A move goes one cell: N (up), E (right), S (down) or W (left). End your reply with a line "
    'that has "Answer:" and then every move from the start to the finish, one letter for each.'
)


def around_text(grid: Grid) -> tuple[str, str]:
    """Return what goes before a maze's text, and what goes after it."""
    return f"{_TASK.format('this', grid.width, grid.height)}\n\n```\n", f"```\n\n{_TEXT}\n{_REPLY}"


def for_picture(grid: Grid) -> str:
    """Return the prompt that goes with a picture, in place of the one that has the text."""
    return f"{_TASK.format('the pictured', grid.width, grid.height)}\n\n{_PICTURE}\n{_REPLY}"
