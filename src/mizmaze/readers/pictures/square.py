"""Read a picture that has a square lattice, trying each sense that its colors may have."""

import dataclasses

import numpy as np

from mizmaze.grids.search import label_regions
from mizmaze.maze import Maze
from mizmaze.readers.assemble import from_blocks, from_lines
from mizmaze.readers.ends import Marks, gaps
from mizmaze.readers.pictures import arrows, evidence, masks
from mizmaze.readers.pictures.candidates import lattices
from mizmaze.readers.pictures.colors import FLOOR, HALF, Scheme, is_colorful, shaded_share
from mizmaze.readers.pictures.decode import Pixels
from mizmaze.readers.pictures.hollow import filled_walls
from mizmaze.readers.pictures.lattice import Lattice
from mizmaze.readers.pictures.marks import Spots, find_spots, greenness, plain_spots
from mizmaze.readers.reading import Placement
from mizmaze.runtime.arrays import Floats

MOST_GAPS = 4
_INWARD = np.array([(0, 1), (-1, 0), (0, -1), (1, 0)])  # From the north, east, south and west.
_FEW = 6.0  # Almost any shape passes for a maze of fewer cells than this.


def read_square(pixels: Pixels, schemes: list[Scheme]) -> tuple[Maze, Placement] | None:
    """Return the first reading that looks like a whole maze; failing that, the plainest reading.

    Walls and passages that are swapped also lie on a lattice, so the lattice alone cannot choose.
    """
    plainest: tuple[Maze, Placement] | None = None
    least = min(_FEW, pixels.entries.size // 100)
    settled = False
    for scheme in schemes:
        for lattice in lattices(pixels, scheme):
            maze, _ = found = _maze(pixels, scheme, lattice)
            cells = maze.grid.count / (2 if maze.unit == "tile" else 1)
            if _is_too_open(maze, lattice, cells):
                continue
            cropped = plainest is not None and np.allclose(plainest[1].pitch, found[1].pitch, 0.05)
            if cells < _FEW and (least > _FEW or shaded_share(pixels, scheme) > 0.2):
                continue
            if cells < least and (cropped or scheme is not schemes[0]):
                continue  # The margin alone, or an island of walls, may pass for a small maze.
            joined = _joined_share(maze)
            if is_colorful(pixels, scheme) and _may_be_shading(maze, lattice, joined):
                continue
            # Tiles of one pixel have a few plain colors, and a smoothed drawing has many.
            smoothed = lattice.pitch.max() == 1 and np.count_nonzero(pixels.counts) > cells / 2
            whole = joined > 0.8 and _is_enclosed(maze, lattice)
            filled = lattice.wall is not None and lattice.solid[1::2, 1::2].mean() > 0.3
            likely = scheme is schemes[0] or (joined > 0.8 and not scheme.swapped and not filled)
            noise = maze.unit == "tile" and (joined < 0.5 or smoothed)
            if not whole and (plainest is not None or not likely or noise):
                continue
            if evidence.stand_apart(lattice.solid):
                raise evidence.several_mazes()
            if joined < 1 and lattice.wall is not None:  # It may be a weave, which this refuses.
                filled_walls((scheme.tones >= HALF)[pixels.entries], lattice.pitch.min() / 2)
            if whole:
                return found
            plainest, least = found, max(cells / 3, least)
            thin = lattice.wall is not None and 4 * lattice.wall < lattice.pitch.min()
            settled = thin and not lattice.framed and len(gaps(maze)) <= MOST_GAPS
        if settled:  # Thin lines with a border are walls, whatever the other sense might show.
            break
    return plainest


def _is_too_open(maze: Maze, lattice: Lattice, cells: float) -> bool:
    """Whether a reading has too much open floor or too little border to be a maze."""
    bare = sum((room.width - 1) * (room.height - 1) for room in maze.rooms)
    long = sum(min(room.width, room.height) == 2 for room in maze.rooms)  # Corridors read as two.
    if bare > cells / (6 if long > 5 else 2):
        return True
    posts = min(maze.width, maze.height) > 5 and lattice.solid[::2, ::2].all()
    return maze.unit == "cell" and len(maze.exits) > 1.5 * (maze.width + maze.height) and not posts


def _may_be_shading(maze: Maze, lattice: Lattice, joined: float) -> bool:
    """Whether a reading may be a heat map's patches, taken for tiles or walls."""
    solid = lattice.solid
    if maze.unit == "tile":
        return evidence.border_share(solid) < 0.7
    return 0.9 < joined < 1 or (lattice.wall is not None and bool(solid[1::2, 1::2].any()))


def _maze(pixels: Pixels, scheme: Scheme, lattice: Lattice) -> tuple[Maze, Placement]:
    solid, corner, pitch, wall, _ = lattice
    spots = find_spots(pixels, scheme, pitch.max())

    def tile(point: Floats) -> tuple[int, int]:
        x, y = np.floor((point - corner) / pitch).astype(int).tolist()
        return (x, y) if wall is None else (2 * x + 1, 2 * y + 1)

    def marked(spots: Spots) -> Maze:
        marks = Marks(*(list(map(tile, each)) for each in spots.middles()))
        return (from_blocks if wall is None else from_lines)(solid, marks, several=False)

    maze = marked(spots)
    if maze.start is not None and maze.start == maze.finish:  # A mark and its own fringe.
        maze = marked(spots := Spots([], []))
    passage = float(pitch.min()) - (wall or 0)
    if maze.start is None and wall is not None and passage >= 7:
        pieces = masks.pieces((scheme.tones >= HALF)[pixels.entries])
        if any(plain := plain_spots(pieces, passage)):
            maze = marked(plain)
    if wall is None and maze.unit == "cell":
        corner, pitch = corner + pitch / 2, 2 * pitch
    first = corner + pitch / 2
    if maze.start is not None and maze.finish is not None and not any(spots[:2]) and passage < 7:
        start, finish = (
            greenness(pixels, scheme, first + pitch * end, passage / 2)
            for end in (maze.start, maze.finish)
        )
        if finish > start + 5:
            maze = dataclasses.replace(maze, start=maze.finish, finishes=(maze.start,))
    if maze.start is not None and maze.finish is not None and passage >= 5:
        inward = {gap.position: _INWARD[gap.side] for gap in gaps(maze)}
        if maze.start in inward and maze.finish in inward:
            ways_in = [
                (first + pitch * end - pitch / 2 * inward[end], inward[end])
                for end in (maze.start, maze.finish)
            ]
            if arrows.point_back(pixels.entries, scheme.tones != FLOOR, ways_in, passage):
                maze = dataclasses.replace(maze, start=maze.finish, finishes=(maze.start,))
    return maze, Placement(tuple(first.tolist()), tuple(pitch.tolist()), passage)


def _joined_share(maze: Maze) -> float:
    """Return the share of the cells that the largest region has."""
    labels, count = label_regions(maze.passages, maze.grid.links)
    return 1 if count == 1 else np.bincount(labels)[1:].max(initial=0) / max(maze.grid.count, 1)


def _is_enclosed(maze: Maze, lattice: Lattice) -> bool:
    """Whether it has a border with few gaps, and the border is no margin or frame in disguise."""
    solid = lattice.solid
    if lattice.framed or len(gaps(maze)) > MOST_GAPS:
        return False
    if min(solid.shape) < 5:
        return True
    ring = np.r_[solid[1, 1:-1], solid[-2, 1:-1], solid[2:-2, 1], solid[2:-2, -2]]
    return not ring.all() and (min(solid.shape) < 9 or ring.sum() > 2)
