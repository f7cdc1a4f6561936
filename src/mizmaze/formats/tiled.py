"""What Tiled's two formats share: the map, under the names of its JSON form, and the tileset."""

import io
import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from mizmaze.drawing import Style
from mizmaze.drawing.style import TRANSPARENT, rgb
from mizmaze.drawing.tags import tags_of
from mizmaze.formats.game_marks import Mark, game_marks
from mizmaze.formats.tilemap import Block, Tilemap, with_usual_ends
from mizmaze.maze import Maze

VERSION, TILED_VERSION = "1.10", "1.10.0"  # pytiled-parser insists on the second.
TILE_SIZE = 16
FLOOR, WALL = 1, 2  # In a layer, 0 means no tile.
_LAYER = {"x": 0, "y": 0, "opacity": 1, "visible": True}
_KINDS = {"room": "room", "doorway": "", "spawn": "", "key": "key", "lock": "key"}

Fields = dict[str, Any]


def map_of(maze: Maze, style: Style) -> Fields:
    """Return the map. Each tile layer's data is a 2-D array."""
    maze = with_usual_ends(maze)
    tilemap = Tilemap(maze, style)
    floors = tilemap.floors(abutting=True)
    (height, width), size = floors[0].shape, _tile_size(style)
    tile_layer = {"type": "tilelayer", "width": width, "height": height}
    layers = [{"name": "floor", **tile_layer, "data": np.full_like(floors[0], FLOOR)}]
    ids, marks = itertools.count(1), game_marks(tilemap) if maze.is_game_level else {}
    for floor, tiles in enumerate(floors):
        own = {"visible": not floor} | (
            {"properties": _properties({"floor": floor})} if floors[1:] else {}
        )
        name = f" {floor}" * (len(floors) > 1)
        plain = _objects(tilemap, floor, size)
        objects = [{"id": next(ids)} | each for each in (*_marked(marks, floor, size), *plain)]
        group = {"type": "objectgroup", "draworder": "topdown", "objects": objects}
        layers.append({"name": f"walls{name}", **tile_layer, "data": tiles * WALL, **own})
        layers.append({"name": f"objects{name}", **group, **own})
    return {
        "type": "map",
        "version": VERSION,
        "tiledversion": TILED_VERSION,
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "width": width,
        "height": height,
        "tilewidth": size,
        "tileheight": size,
        "infinite": False,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": next(ids),
        "properties": _properties(tilemap.about()),
        "tilesets": [_tileset(style)],
        "layers": [{"id": number, **_LAYER, **layer} for number, layer in enumerate(layers, 1)],
    }


def _objects(tilemap: Tilemap, floor: int, size: int) -> Iterator[Fields]:
    """Yield a floor's rooms, ends and stairs, and the stretches of the solution that lie on it."""
    maze, way = tilemap.maze, tilemap.way()
    for room in () if maze.is_game_level else maze.rooms:  # A level has them among its marks.
        if sum(room[4:]) == floor:
            yield _object("room", tilemap.block(*room[:4]), size)
    for name, end in ("start", maze.start), *(("finish", each) for each in maze.finishes):
        if end and sum(end[2:]) == floor:
            yield _object(name, tilemap.block_at(end), size)
    for cell, _, text, rise in tags_of(maze):
        x, y, own = maze.position_of(cell)
        if own == floor:
            leads = _properties({"to_floor": floor + rise})
            yield _object("stair", tilemap.block(x, y), size) | {"name": text, "properties": leads}
    for stretch in np.split(way, np.flatnonzero(np.diff(way[:, 2])) + 1):
        if len(stretch) > 1 and stretch[0, 2] == floor:
            points = (stretch[:, :2] + tilemap.passage / 2) * size
            turns = np.r_[True, np.diff(points, 2, axis=0).any(axis=1), True]
            line = [{"x": x, "y": y} for x, y in (points[turns] - points[0]).astype(int).tolist()]
            left, top = points[0].tolist()
            yield _object("solution", (0, 0, 0, 0), size) | {"x": left, "y": top, "polyline": line}


def _marked(marks: dict[str, list[Mark]], floor: int, size: int) -> Iterator[Fields]:
    """Yield a level's marks on a floor. Tiled has ids of its own, so theirs are renamed."""
    for kind, own_id in _KINDS.items():
        for mark in (each for each in marks.get(f"{kind}s", ()) if each["floor"] == floor):
            values = {
                own_id if name == "id" else name: ",".join(map(str, value))
                if isinstance(value, list)
                else value
                for name, value in mark.items()
                if name not in (*Block._fields, "floor")
            }
            block = (mark[name] for name in Block._fields)
            yield _object(kind, block, size) | {"properties": _properties(values)}


def _object(name: str, block: Iterable[int], size: int) -> Fields:
    """Return an object that covers a block of tiles, each of which is `size` pixels wide."""
    pixels = Block(*(part * size for part in block))
    return {"name": name, "type": name, **pixels._asdict(), "rotation": 0, "visible": True}


def _properties(values: Fields) -> list[Fields]:
    types = {str: "string", int: "int", bool: "bool"}
    return [
        {"name": name, "type": types[type(value)], "value": value} for name, value in values.items()
    ]


def _tileset(style: Style) -> Fields:
    size = _tile_size(style)
    # Importers turn a tile's own objects into its collision shape.
    collision = {
        "id": 1,
        "name": "",
        "type": "objectgroup",
        "draworder": "index",
        **_LAYER,
        "objects": [{"id": 1} | _object("", (0, 0, 1, 1), size)],
    }
    return {
        "firstgid": FLOOR,
        "name": "mizmaze",
        "tilewidth": size,
        "tileheight": size,
        "margin": 0,
        "spacing": 0,
        "tilecount": 2,
        "columns": 2,
        "image": _picture_name(style),
        "imagewidth": 2 * size,
        "imageheight": size,
        "tiles": [
            {"id": 0, "type": "floor", "properties": _properties({"solid": False})},
            {
                "id": 1,
                "type": "wall",
                "properties": _properties({"solid": True}),
                "objectgroup": collision,
            },
        ],
    }


def _tile_size(style: Style) -> int:
    return style.cell_size or TILE_SIZE


def _picture_name(style: Style) -> str:
    """A name that says all that is in the picture, so that maps share one only if they agree."""
    colors = f"{style.background}-{style.wall_color}".replace("#", "")
    return f"mizmaze-{_tile_size(style)}px-{colors}.png"


def companions(maze: Maze, path: Path, style: Style) -> dict[Path, bytes]:
    """Return the tileset's picture, unless it is there already: its user may have repainted it."""
    from PIL import Image

    picture = path.with_name(_picture_name(style))
    if picture.is_file():
        return {}
    size, opacity = _tile_size(style), 0 if style.background == TRANSPARENT else 255
    image = Image.new("RGBA", (2 * size, size), (*rgb(style.background), opacity))
    image.paste((*rgb(style.wall_color), 255), (size, 0, 2 * size, size))
    file = io.BytesIO()
    image.save(file, "PNG")
    return {picture: file.getvalue()}
