"""How much a reader takes on. Each limit is checked before the work that it guards."""

from typing import NamedTuple

from mizmaze.errors import TooLargeError
from mizmaze.grids.estimates import for_picture
from mizmaze.runtime import memory


class Limits(NamedTuple):
    """The most that a reader accepts. The defaults lie above real use; a server's are lower."""

    bytes: int = 1 << 30
    pixels: int = 400_000_000  # Also the characters in the rectangle that a text spans.
    free_form_pixels: int = 50_000_000  # For a picture with no lattice, which costs far more.

    def check_bytes(self, count: int) -> None:
        """Refuse a file that is too long."""
        if count > self.bytes:
            raise TooLargeError(
                f"the file is past the limit of {memory.describe(self.bytes)}; give a smaller one"
            )

    def check_area(self, width: int, height: int, what: str = "pixels") -> None:
        """Refuse a picture or a text that is too large."""
        if width * height > self.pixels:
            raise TooLargeError(
                f"{width:,}x{height:,} {what} are past the limit of {self.pixels:,}; "
                "give a smaller maze"
            )


def check_memory(needed: int) -> None:
    """Refuse a step of reading that needs more memory than is free."""
    memory.require(needed, "reading it", "allow more memory, or give a smaller maze")


def check_picture(size: tuple[int, ...], copies: int, what: str = "reading it") -> None:
    """Refuse a step that takes as much as so many copies of a picture, if there is no room."""
    memory.require(for_picture(size, copies), what, "allow more memory, or give a smaller picture")


LIMITS = Limits()
