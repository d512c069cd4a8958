"""Tiled's tiles: which one is in each cell, and what its tileset calls it."""

import base64
import re
import struct
import zlib
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path, PureWindowsPath
from typing import Any

from arcani import limits
from arcani.errors import Refused
from arcani.formats.maps.sketch import MapNotes, Mark
from arcani.formats.maps.tiled_files import Chunk, Layer, Tileset, parse
from arcani.formats.source import Source, load
from arcani.names import quote

TILE_BYTES = 4
UNFLIPPED = 0x0FFF_FFFF
"""A mask for a tile's number, without the top four bits that say how it is turned."""

_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32
_TILESET_ENDINGS = (".tsx", ".tsj", ".json", ".xml")
_MOST_TILESET_FILES = 100
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")


def tiles_in(chunk: Chunk, layer: Layer) -> Sequence[int]:
    """Decode a chunk's tile numbers, row by row. 0 is an empty cell."""
    if layer.compression not in ("", "zlib", "gzip"):
        raise Refused(
            f"Layer {quote(layer.name)} is compressed with {quote(layer.compression)}. In Tiled's "
            "Map Properties, set Tile Layer Format to CSV, zlib or gzip, and save it again."
        )
    shape = struct.Struct(f"<{chunk.width * chunk.height}I")
    try:
        return shape.unpack(_packed(chunk.data, layer, shape))
    except (TypeError, ValueError, struct.error, zlib.error):
        raise Refused(
            f"Layer {quote(layer.name)} is damaged: it does not hold {chunk.width} × "
            f"{chunk.height} tiles. Save the map from Tiled again."
        ) from None


def _packed(data: Any, layer: Layer, shape: struct.Struct) -> bytes:
    """Convert a chunk's list, CSV or base64 to bytes, four for each tile."""
    if not isinstance(data, str):
        return shape.pack(*data)
    if layer.encoding != "base64":
        return shape.pack(*map(int, data.rstrip(",").split(",", shape.size // TILE_BYTES)))
    raw = base64.b64decode(data)
    # Stop one byte past the expected size, so that a zip bomb is detected and never unpacked.
    return (
        zlib.decompressobj(_ZLIB_OR_GZIP).decompress(raw, shape.size + 1)
        if layer.compression
        else raw
    )


class Tilesets:
    """A map's tilesets. One in a file of its own is read only beside a map that is on disk."""

    def __init__(self, source: Source, tilesets: Sequence[Tileset], notes: MapNotes) -> None:
        self._folder = source.path.parent if source.path else None
        self._bytes_left = limits.FILE_BYTES
        self._files = 0
        self._starts: list[int] = []
        self._alignments: list[str] = []
        self._names: dict[int, str] = {}
        self._marks: dict[int, Mark] = {}
        for entry in sorted(tilesets, key=lambda tileset: tileset.firstgid):
            if not (tileset := self._read_file(entry.source) if entry.source else entry):
                notes.add(
                    "These tilesets could not be read, so their tiles go by number: {}. Embedding "
                    "a tileset in the map brings its names along.",
                    quote(entry.source),
                )
                tileset = entry
            self._starts.append(entry.firstgid)
            self._alignments.append(tileset.objectalignment)
            self._names |= {entry.firstgid + tile: name for tile, name in _names(tileset) if name}

    def mark(self, number: int) -> Mark:
        """Return the mark for a tile's number, with the tile's name if it has one."""
        if (mark := self._marks.get(number)) is None:
            tile = number & UNFLIPPED
            words = (self._names[tile],) if tile in self._names else ()
            mark = self._marks[number] = Mark(words, tile)
        return mark

    def alignment(self, number: int) -> str:
        """Return which point of a tile object its position gives, such as `bottomleft`."""
        index = bisect_right(self._starts, number & UNFLIPPED)
        given = self._alignments[index - 1] if index else "unspecified"
        return "bottomleft" if given == "unspecified" else given

    def _read_file(self, name: str) -> Tileset | None:
        """Read a tileset's file, relative to the map's, or return None if it cannot be read."""
        self._files += 1
        if self._folder is None or PureWindowsPath(name).anchor:
            return None
        path = self._folder / Path(name.replace("\\", "/"))
        try:
            if self._files > _MOST_TILESET_FILES or not _is_tileset(path):
                return None
            source = load(path, self._bytes_left)
            self._bytes_left -= len(source.data)
            return parse(source, source.text(), Tileset)
        except (OSError, ValueError):  # a refusal too: the map can do without it
            return None


def _is_tileset(path: Path) -> bool:
    """Whether the path is a file with an ending that a tileset could have."""
    return path.suffix.lower() in _TILESET_ENDINGS and path.is_file()


def _names(tileset: Tileset) -> Iterator[tuple[int, str]]:
    """Yield each tile's id and names: by image, terrain set and class. The last one wins."""
    for tile in tileset.tiles:
        yield tile.id, _CAMEL.sub(" ", PureWindowsPath(tile.image[-200:]).stem)
    for wangset in tileset.wangsets:
        colours = {str(n): colour.name for n, colour in enumerate(wangset.colors, 1)}
        for entry in wangset.wangtiles:
            sides = entry.wangid if isinstance(entry.wangid, list) else str(entry.wangid).split(",")
            painted = Counter(colours[side] for side in map(str, sides[:8]) if side in colours)
            yield from ((entry.tileid, name) for name, _ in painted.most_common(1))
    for tile in tileset.tiles:
        yield tile.id, custom_property(tile.properties, "terrain", "kind", "type") or tile.kind


def custom_property(properties: object, *names: str) -> str:
    """Return the text of the first custom property with one of these names, or an empty string."""
    for entry in properties if isinstance(properties, list) else ():
        match entry:
            case {"name": str(name), "value": str(value)} if name.lower() in names:
                return value
    return ""
