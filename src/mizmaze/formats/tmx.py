"""A Tiled map as XML."""

from typing import BinaryIO
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from mizmaze.drawing import Style
from mizmaze.formats.tiled import Fields, companions, map_of
from mizmaze.formats.tilemap import as_csv
from mizmaze.maze import Maze

__all__ = ["companions", "write"]


def write(maze: Maze, file: BinaryIO, style: Style) -> None:
    """Write the map."""
    fields = map_of(maze, style)
    root = _element(None, "map", fields, "type")
    for tileset in fields["tilesets"]:
        _tileset(root, tileset)
    for layer in fields["layers"]:
        _layer(root, layer)
    ElementTree.indent(root, " ")
    file.write(ElementTree.tostring(root, "UTF-8", xml_declaration=True) + b"\n")


def _tileset(root: Element, fields: Fields) -> None:
    tileset = _element(root, "tileset", fields, "image", "imagewidth", "imageheight")
    size = {"width": fields["imagewidth"], "height": fields["imageheight"]}
    _element(tileset, "image", {"source": fields["image"], **size})
    for tile in fields["tiles"]:
        element = _element(tileset, "tile", tile)
        if "objectgroup" in tile:
            _layer(element, tile["objectgroup"])


def _layer(parent: Element, fields: Fields) -> None:
    tag = "layer" if fields["type"] == "tilelayer" else "objectgroup"
    layer = _element(parent, tag, fields, "type", "x", "y")
    if "data" in fields:
        SubElement(layer, "data", encoding="csv").text = f"\n{as_csv(fields['data'])}\n"
    for each in fields.get("objects", ()):
        element = _element(layer, "object", each)
        if "polyline" in each:
            points = " ".join("{x},{y}".format(**point) for point in each["polyline"])
            SubElement(element, "polyline", points=points)


def _element(parent: Element | None, tag: str, fields: Fields, *without: str) -> Element:
    """An element with the plain values among `fields` as attributes, and any custom properties."""
    attributes = {
        name: str(int(value) if isinstance(value, bool) else value)
        for name, value in fields.items()
        if isinstance(value, str | int | float) and name not in without
    }
    element = Element(tag, attributes) if parent is None else SubElement(parent, tag, attributes)
    if "properties" in fields:
        properties = SubElement(element, "properties")
        for each in fields["properties"]:
            value = str(each["value"]).lower() if each["type"] == "bool" else each["value"]
            _element(properties, "property", {**each, "value": value})
    return element
