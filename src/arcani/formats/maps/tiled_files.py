"""Tiled's files. XML is turned into the shape of the JSON, and then both are checked alike."""

import json
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeAlias, TypeVar
from xml.etree.ElementTree import Element

from pydantic import AliasChoices, BeforeValidator, Field, ValidationError

from arcani.declared import from_json
from arcani.formats.source import Source
from arcani.formats.xml import XmlReader
from arcani.names import quote

_Item = TypeVar("_Item")
_Part = TypeVar("_Part", "Map", "Tileset")

_Many: TypeAlias = Annotated[tuple[_Item, ...], Field(fail_fast=True)]
_Whole: TypeAlias = Annotated[int, Field(ge=0, lt=2**32)]
_Index: TypeAlias = Annotated[int, Field(ge=-(2**31), lt=2**31)]
_Pixels: TypeAlias = Annotated[float, Field(ge=-1e12, le=1e12)]
_Class: TypeAlias = Annotated[str, Field(validation_alias=AliasChoices("class", "type"))]

_MOST_BRACKETS = 500_000
_MOST_OBJECTS = 200_000
_LAYERS = {"layer": "tilelayer"} | {tag: tag for tag in ("objectgroup", "imagelayer", "group")}


@dataclass(frozen=True, slots=True)
class Tile:
    id: _Whole
    kind: _Class = ""
    image: str = ""
    properties: Any = None


@dataclass(frozen=True, slots=True)
class Colour:
    name: str = ""


@dataclass(frozen=True, slots=True)
class WangTile:
    tileid: _Whole
    wangid: Any = None


@dataclass(frozen=True, slots=True)
class WangSet:
    """What the editor calls a terrain set."""

    colors: _Many[Colour] = ()
    wangtiles: _Many[WangTile] = ()


def _as_list(tiles: Any) -> Any:
    """Convert tiles by id, as Tiled wrote them before 1.2, to a list."""
    if isinstance(tiles, dict):
        return [{**tile, "id": id} for id, tile in tiles.items() if isinstance(tile, dict)]
    return tiles


@dataclass(frozen=True, slots=True)
class Tileset:
    firstgid: _Whole = 1
    source: str = ""
    objectalignment: str = "unspecified"
    tiles: Annotated[_Many[Tile], BeforeValidator(_as_list)] = ()
    wangsets: _Many[WangSet] = ()


@dataclass(frozen=True, slots=True)
class Point:
    x: _Pixels = 0
    y: _Pixels = 0


@dataclass(frozen=True, slots=True)
class Text:
    text: str = ""


@dataclass(frozen=True, slots=True)
class Object:
    name: str = ""
    kind: _Class = ""
    x: _Pixels = 0
    y: _Pixels = 0
    width: _Pixels = 0
    height: _Pixels = 0
    rotation: _Pixels = 0
    gid: _Whole = 0
    visible: bool = True
    template: str = ""
    polygon: _Many[Point] = ()
    polyline: _Many[Point] = ()
    text: Text | None = None
    properties: Any = None


@dataclass(frozen=True, slots=True)
class Chunk:
    width: _Whole
    height: _Whole
    data: Any
    x: _Index = 0
    y: _Index = 0


@dataclass(frozen=True, slots=True)
class Layer:
    type: str = "tilelayer"
    name: str = ""
    visible: bool = True
    offsetx: _Pixels = 0
    offsety: _Pixels = 0
    width: _Whole | None = None
    height: _Whole | None = None
    encoding: str = "csv"
    compression: str = ""
    data: Any = None
    chunks: _Many[Chunk] = ()
    objects: _Many[Object] = ()
    layers: "_Many[Layer]" = ()


@dataclass(frozen=True, slots=True)
class Map:
    orientation: str
    tilewidth: _Whole = 0
    tileheight: _Whole = 0
    width: _Whole = 0
    height: _Whole = 0
    hexsidelength: _Index = 0
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    tiledversion: str = ""
    tilesets: _Many[Tileset] = ()
    layers: _Many[Layer] = ()


def parse(source: Source, text: str, part: type[_Part]) -> _Part:
    """Parse a map or a tileset from Tiled's XML or JSON, and check its shape."""
    data = _parse_xml(source, text) if text.lstrip().startswith("<") else _parse_json(source, text)
    wanted = part.__name__.lower()
    if data.get("type", wanted) != wanted or (part is Map and "orientation" not in data):
        this = "a tileset, and not" if data.get("type") == "tileset" else "not"
        raise source.refuse(f"This is {this} a {wanted} from Tiled.")
    try:
        checked: _Part = from_json(part, data)
    except ValidationError as error:
        first, *_ = faults = error.errors(include_input=False)
        if any("recursion" in fault["type"] for fault in faults):
            raise source.refuse("The groups of layers are nested too deeply.") from None
        where = quote(".".join(map(str, first["loc"])))
        raise source.refuse(f"The {wanted} is damaged at {where}: {first['msg']}.") from None
    return checked


def _parse_json(source: Source, text: str) -> dict[str, Any]:
    if text.count("{") + text.count("[") > _MOST_BRACKETS:
        raise source.refuse(f"The file is over the limit of {_MOST_BRACKETS:,} objects and lists.")
    try:
        data: dict[str, Any] = json.loads(text)
    except json.JSONDecodeError as error:
        raise source.refuse(f"The JSON is damaged: {error.msg}.", error.lineno) from None
    except RecursionError:
        raise source.refuse("The brackets are nested too deeply.") from None
    except ValueError:
        raise source.refuse("A number is far too long.") from None
    return data


def _parse_xml(source: Source, text: str) -> dict[str, Any]:
    """Parse Tiled's XML within the limits on size, into the shape of its JSON."""
    if sum(text.count(f"<{tag}") for tag in ("object", *_LAYERS)) > _MOST_OBJECTS:
        raise source.refuse(f"The file is over the limit of {_MOST_OBJECTS:,} objects and layers.")
    root = XmlReader(source).parse(text.lstrip())
    shapes = (element.get("points", "") for element in root.iter())
    if sum(len(points.split(maxsplit=_MOST_BRACKETS)) for points in shapes) > _MOST_BRACKETS:
        raise source.refuse(f"The shapes are over the limit of {_MOST_BRACKETS:,} points.")
    if root.tag == "tileset":
        return _tileset_as_json(root) | {"type": root.tag}
    tilesets = list(map(_tileset_as_json, root.iterfind("tileset")))
    return {**root.attrib, "type": root.tag, "tilesets": tilesets, "layers": _layers_as_json(root)}


def _tileset_as_json(tileset: Element) -> dict[str, Any]:
    tiles = [
        {
            **tile.attrib,
            "properties": _attributes_at(tile, "properties/property"),
            "image": "".join(image.get("source", "") for image in tile.iterfind("image")),
        }
        for tile in tileset.iterfind("tile")
    ]
    wangsets = [
        {
            "colors": _attributes_at(wangset, "wangcolor"),
            "wangtiles": _attributes_at(wangset, "wangtile"),
        }
        for wangset in tileset.iterfind("wangsets/wangset")
    ]
    return {**tileset.attrib, "tiles": tiles, "wangsets": wangsets}


def _layers_as_json(group: Element) -> list[dict[str, Any]]:
    return [_layer_as_json(child) for child in group if child.tag in _LAYERS]


def _layer_as_json(element: Element) -> dict[str, Any]:
    layer: dict[str, Any] = {**element.attrib, "type": _LAYERS[element.tag]}
    if (data := element.find("data")) is not None:
        chunks = [{**chunk.attrib, "data": _data(chunk)} for chunk in data.iterfind("chunk")]
        layer |= {**data.attrib, "chunks": chunks, "data": _data(data)}
    objects = list(map(_object_as_json, element.iterfind("object")))
    return layer | {"objects": objects, "layers": _layers_as_json(element)}


def _data(element: Element) -> str | None:
    """Return the tiles of a `<data>` or `<chunk>` as text, or None if it has none."""
    tiles = ",".join(tile.get("gid", "0") for tile in element.iterfind("tile"))
    return tiles or (element.text or "").strip() or None


def _object_as_json(element: Element) -> dict[str, Any]:
    found: dict[str, Any] = {
        **element.attrib,
        "properties": _attributes_at(element, "properties/property"),
    }
    for child in element:
        if child.tag == "text":
            found["text"] = {"text": child.text or ""}
        elif child.tag in ("polygon", "polyline"):
            points = child.get("points", "").split()
            found[child.tag] = [dict(zip("xy", p.split(","), strict=False)) for p in points]
    return found


def _attributes_at(element: Element, path: str) -> list[dict[str, str]]:
    """Return the attributes of each element at that path."""
    return [child.attrib for child in element.iterfind(path)]
