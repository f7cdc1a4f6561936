"""A maze that was read, with the picture that it came from and its place in that picture."""

import contextlib
import io
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mizmaze.drawing import Style
from mizmaze.errors import InputError, MazeError, ends_needed, named
from mizmaze.formats.limits import painting_bytes
from mizmaze.grids import Position
from mizmaze.grids.estimates import OBJECTS
from mizmaze.maze import Maze
from mizmaze.maze.route import Route
from mizmaze.readers.picture import Picture
from mizmaze.runtime import memory
from mizmaze.runtime.arrays import Floats
from mizmaze.solvers.search import Method

if TYPE_CHECKING:
    from PIL import Image


class Placement(NamedTuple):
    """Where cells lie in a picture: the middle of `(x, y)` is at `first + (x, y) * pitch`."""

    first: tuple[float, float]
    pitch: tuple[float, float]
    passage: float  # A passage's width.

    def scaled(self, scale: int) -> "Placement":
        """Return the same place in a picture that is so many times as large."""
        (x, y), (across, down), passage = self
        return Placement((x * scale, y * scale), (across * scale, down * scale), passage * scale)


@dataclass(frozen=True, eq=False)
class Reading:
    """What a file held. Pixels count from the top left of the picture once it is upright."""

    maze: Maze | Picture
    image: "Image.Image | None" = None  # None unless the file was a picture.
    placement: Placement | None = None
    drawn_size: tuple[int, int] | None = None  # Of `image`, if the file was a PDF or an SVG.
    doubt: str = ""  # Why the maze has no ends, though the file states some.

    @contextlib.contextmanager
    def naming_size(self, in_pixels: bool = True) -> Iterator[None]:
        """Make errors about pixels say at what size a PDF or an SVG was drawn."""
        try:
            yield
        except MazeError as error:
            if in_pixels and self.drawn_size:
                width, height = self.drawn_size
                error.args = (f"{error} (the file was drawn at {width}x{height} pixels)",)
            raise

    def has_ends(
        self, start: Position | None = None, finish: Position | None = None, suggest: bool = False
    ) -> bool:
        """Tell whether solving would know both ends.

        Args:
            start, finish: Ends that would be given.
            suggest: Whether ends may be suggested, as they always may for mizmaze's own mazes.

        Returns:
            Whether each end is given, shown in the file or may be suggested.
        """
        maze = self.maze
        suggested = isinstance(maze, Maze) and (suggest or maze.generated)
        return suggested or bool((start or maze.start) and (finish or maze.finishes))

    def solve(
        self,
        start: Position | None = None,
        finish: Position | None = None,
        method: Method = "shortest",
        suggest: bool = False,
    ) -> tuple[Route, Maze | None]:
        """The way and, unless the file is a picture with no cells, the maze that shows it."""
        if (suggest or self.doubt) and not self.has_ends(start, finish, suggest):
            why = f"this picture shows no clear ends, and {named('ends')} needs a maze with cells"
            raise ends_needed(self.maze.unit, self.doubt or why, suggests=False)
        if isinstance(self.maze, Picture) or not self.has_ends(start, finish, suggest):
            return self.maze.solve(start, finish, method), None  # Without ends, this says so.
        maze = self.maze.with_ends(start, finish).with_solution(method)
        assert maze.solution is not None
        return maze.solution, maze

    def position_at(self, x: float, y: float) -> Position:
        """Find the place in the maze that a point of the picture stands for.

        Args:
            x, y: In pixels, from the top left.

        Returns:
            The nearest open cell, tile or pixel.

        Raises:
            InputError: The point is outside the picture, or the file was not a picture.
        """
        image, (first, pitch, _) = self._picture()
        if not (0 <= x <= image.width and 0 <= y <= image.height):
            raise InputError(
                f"{x},{y} is outside the picture, which is {image.width}x{image.height} pixels"
            )
        if isinstance(self.maze, Picture):
            return self.maze.nearest((int(x), int(y)))
        grid = self.maze.grid
        point = (np.array([x, y]) - first) / pitch
        near = np.clip(np.floor(point + 0.5), 0, (grid.width - 1, grid.height - 1)).astype(int)
        if grid.mask is not None and not grid.mask[near[1] * grid.width + near[0]]:
            present = np.stack(grid.positions(grid.cells()), axis=-1)
            near = present[np.hypot(*(present - point).T).argmin()]
        return int(near[0]), int(near[1])

    def pixels_of(self, route: Route) -> Floats:
        """Return the middle of each of a route's positions in the picture, as rows of `(x, y)`."""
        first, pitch, _ = self._picture()[1]
        return np.asarray(route.points * np.array(pitch) + first)

    def draw(self, route: Route, style: Style | None = None) -> "Image.Image":
        """Draw a route and its ends over the original picture.

        Args:
            route: In the maze's own unit.
            style: Gives the colors.

        Returns:
            A new Pillow image.

        Raises:
            InputError: The file was not a picture.
        """
        from mizmaze.readers.pictures.overlay import overlay

        image, placement = self._picture()
        needed = painting_bytes(image.size, 2 if image.mode == "RGB" else 4) + OBJECTS * route.steps
        memory.require(needed, "drawing over the picture", "allow more, or give a smaller picture")
        curved = isinstance(self.maze, Picture)
        return overlay(image, self.pixels_of(route), placement.passage, curved, style or Style())

    def to_png(self, route: Route, style: Style | None = None) -> bytes:
        """Return what `draw` gives, as a PNG file's contents."""
        file, image = io.BytesIO(), self.draw(route, style)
        image.save(file, "PNG", compress_level=6 if image.width * image.height < 2e7 else 1)
        return file.getvalue()

    def _picture(self) -> tuple["Image.Image", Placement]:
        if self.image is None or self.placement is None:
            raise InputError("this maze did not come from a picture; draw it with save or to_bytes")
        return self.image, self.placement
