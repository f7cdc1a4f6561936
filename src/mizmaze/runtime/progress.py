"""The callback by which long work tells its caller how far it has got."""

from collections.abc import Callable

# It is told what is being done, how much is done, and of what total.
Progress = Callable[[str, int, int], None]


def quiet(task: str, done: int, total: int) -> None:
    """Report no progress."""
