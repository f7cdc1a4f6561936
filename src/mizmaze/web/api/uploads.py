"""The API for solving a maze that the user has. The file is the request's body, and is not kept."""

import base64
import dataclasses
import io
from typing import Annotated, Any

from mizmaze import readers
from mizmaze.drawing import Style
from mizmaze.errors import NoPathError, written
from mizmaze.formats import FORMATS, check_applicable
from mizmaze.formats.board import board_of, packed, route_of
from mizmaze.jobs.answers import Answer, NoPath
from mizmaze.jobs.inputs import Page
from mizmaze.jobs.solve import Question
from mizmaze.maze import Maze
from mizmaze.readers import Reading, Solved
from mizmaze.runtime.options import Option, refuse_together
from mizmaze.web.api import limits
from mizmaze.web.api.mazes import check_picture
from mizmaze.web.api.replies import Reply

_JPEG = b"\xff\xd8"
_LEAST_SIDE = 600  # Pixels along the longer side of a solved picture that the page saves.


@dataclasses.dataclass(frozen=True)
class UploadQuestion(Question):
    """The options of `solve`, and one for ends that were clicked."""

    page: Page = None
    pixels: Annotated[bool, Option("The ends are points of the picture; take the nearest.")] = False

    def read(self, data: bytes) -> Reading:
        """Read the upload, within the server's limits."""
        refuse_together(pixels=self.pixels, unit=self.unit)
        allowed = readers.Limits(limits.BODY_BYTES, limits.UPLOAD_PIXELS, limits.FREE_FORM_PIXELS)
        reading = readers.read(data, "this file", allowed, page=self.page)
        if isinstance(reading.maze, Maze):
            most = limits.CELLS if reading.image is None else limits.PICTURE_CELLS
            limits.check("the number of cells", reading.maze.grid.lattice_count, most)
        return reading

    def put_to(self, reading: Reading) -> Solved:
        if not self.pixels:
            return super().put_to(reading)
        with reading.naming_size():
            start = self.start and reading.position_at(*self.start)
            finish = self.finish and [reading.position_at(*each) for each in self.finish]
        return self.replace(start=start, finish=finish, pixels=False).put_to(reading)


def solve(data: bytes, question: UploadQuestion, no_path: NoPath = False) -> Reply:
    """Return what `mizmaze solve --json` prints, for a picture, a text or a saved maze."""
    path, unit, _, maze = question.put_to(reading := question.read(data))
    if not no_path:
        fix = "ask for no_path or solve.png"
        limits.check("the steps in a listed path", path.steps, limits.CELLS, fix)
    answer = Answer.of(path, unit, maze.grid if maze else None, reading.drawn_size)
    return Reply("".join(answer.as_json(no_path)).encode())


def solved_picture(
    data: bytes,
    question: UploadQuestion,
    style: Style,
    enlarge: Annotated[bool, Option("Enlarge a picture too small to look at.")] = False,
    format: str = "png",  # That of a drawing. A browser takes SVG, and paints that itself.
) -> Reply:
    """Return the same way, drawn over the picture or on a drawing of the maze."""
    reading = question.read(data)
    check_applicable(style, ["png" if reading.image is None else "overlay"])
    _, _, route, maze = question.put_to(reading)
    if reading.image is None and maze is not None:
        check_picture(maze, style)
        drawing = maze.to_bytes(format, style)
        return Reply.file(drawing, FORMATS[format].media_type, f"solved.{format}")
    if enlarge:
        reading = _enlarged(reading)
    return Reply.file(reading.to_png(route, style), "image/png", "solved.png")


def _enlarged(reading: Reading) -> Reading:
    from PIL.Image import Resampling

    image, placement = reading.image, reading.placement
    if image is None or placement is None or (scale := _LEAST_SIDE // max(image.size)) < 2:
        return reading
    larger = image.resize((image.width * scale, image.height * scale), Resampling.NEAREST)
    return dataclasses.replace(reading, image=larger, placement=placement.scaled(scale))


def shown(data: bytes, question: UploadQuestion) -> dict[str, Any]:
    """Return what to draw for a file, even if its ends are unclear or nothing joins them."""
    reading = question.read(data)
    answer: dict[str, Any] = {"unit": reading.maze.unit}
    if reading.image is not None and reading.placement is not None:
        answer["passage"] = reading.placement.passage
        # A browser would draw other pixels, and may heed only a JPEG's orientation.
        if reading.drawn_size or ("exif" in reading.image.info and data[:2] != _JPEG):
            answer["drawn_size"] = reading.drawn_size
            reading.image.save(file := io.BytesIO(), "PNG", compress_level=1)
            answer["picture"] = base64.b64encode(file.getvalue()).decode()
    elif isinstance(reading.maze, Maze):
        answer["board"] = board_of(reading.maze)
    if not reading.has_ends(
        question.start, question.finish[0] if question.finish else None, question.ends
    ):
        return answer
    if not question.pixels:  # The page offers no other unit, so no message may suggest one.
        question = question.replace(unit=question.unit or reading.maze.unit)
    try:
        _, _, route, maze = question.put_to(reading)
    except NoPathError as error:
        return answer | {"problem": str(error)}
    answer |= {"steps": route.steps, "ends": [written(route[at]) for at in (0, -1)]}
    if reading.image is not None:
        answer["points"] = packed(reading.pixels_of(route), "<f4")
    elif maze is not None:
        answer["route"] = route_of(maze)
    return answer | ({"measures": dataclasses.asdict(maze.inspect())} if maze else {})
