"""A hexagonal map from Tiled: layers of tiles, and objects placed in pixels."""

import cmath
import re
from collections.abc import Iterable, Iterator
from itertools import product
from math import dist, radians
from typing import NamedTuple

from arcani import limits
from arcani.errors import Refused
from arcani.formats.maps.legend import names_a_place
from arcani.formats.maps.sketch import UNCLASSED, MapNotes, Mark, Pin, Sketch
from arcani.formats.maps.tiled_files import Chunk, Layer, Map, Object, parse
from arcani.formats.maps.tiled_tiles import (
    TILE_BYTES,
    UNFLIPPED,
    Tilesets,
    custom_property,
    tiles_in,
)
from arcani.formats.source import Source
from arcani.hexes import Hex, Layout
from arcani.hexes.hexmap import check_size
from arcani.names import quote, tidy

# Tiled counts from 0 and Arcani from 1, so its odd columns and rows are our even ones.
_LAYOUTS = {
    ("x", "odd"): Layout.EVEN_Q,
    ("x", "even"): Layout.ODD_Q,
    ("y", "odd"): Layout.EVEN_R,
    ("y", "even"): Layout.ODD_R,
}
_NOT_HEXES = {
    "orthogonal": "square (orthogonal)",
    "isometric": "isometric",
    "staggered": "isometric (staggered)",
}
_MOST_TILES = 2_000_000
_KEEPS_ODD_SIZES = [1, 10, 1]
"""Earlier versions of Tiled round a tile's size down to an even number of pixels."""


class _VisibleLayer(NamedTuple):
    """A visible layer. Positions in pixels are complex numbers, x + yj."""

    layer: Layer
    offset: complex


def read_tiled(source: Source, text: str) -> Sketch:
    tiled = parse(source, text, Map)
    if tiled.orientation != "hexagonal":
        kind = _NOT_HEXES.get(tiled.orientation, quote(tiled.orientation))
        raise Refused(f"This map is {kind}. Arcani needs one whose orientation is hexagonal.")
    sketch = Sketch("Tiled", _LAYOUTS[tiled.staggeraxis, tiled.staggerindex])
    tilesets = Tilesets(source, tiled.tilesets, sketch.notes)
    shown = list(_visible(tiled.layers, 0j, sketch.notes))
    ground = [each for each in shown if each.layer.type == "tilelayer"]
    _lay_tiles(sketch, [(c, layer) for layer, _ in ground for c in _chunks(layer, tiled)], tilesets)
    if not sketch.columns:
        raise Refused("The map has no tiles on any visible layer.")
    for layer, offset in (each for each in shown if each.layer.objects):
        grid = _PixelGrid(tiled)
        for thing in layer.objects:
            if pin := _pin(thing, layer, tilesets, sketch.notes):
                centre = _centre(thing, tilesets) + offset - ground[0].offset
                sketch.pins[grid.hex_at(centre)].append(pin)
    return sketch


def _visible(layers: Iterable[Layer], offset: complex, notes: MapNotes) -> Iterator[_VisibleLayer]:
    """Yield the visible layers from the bottom up, with the offsets of their groups added."""
    for layer in layers:
        moved = offset + complex(layer.offsetx, layer.offsety)
        if not layer.visible:
            notes.add("Hidden layers were left out: {}.", quote(layer.name))
        elif layer.type == "imagelayer":
            notes.add("Image layers were left out: {}.", quote(layer.name))
        elif layer.type == "group":
            yield from _visible(layer.layers, moved, notes)
        else:
            yield _VisibleLayer(layer, moved)


def _chunks(layer: Layer, tiled: Map) -> Iterable[Chunk]:
    """Return a layer's rectangles of tiles: several for an infinite map, and otherwise one."""
    if layer.chunks or layer.data is None:
        return layer.chunks
    return [Chunk(layer.width or tiled.width, layer.height or tiled.height, layer.data)]


def _lay_tiles(sketch: Sketch, chunks: list[tuple[Chunk, Layer]], tilesets: Tilesets) -> None:
    """Draw every tile on the sketch, after checking the limits on size."""
    for chunk, _ in chunks:
        check_size(chunk.width, chunk.height)
    if sum(chunk.width * chunk.height for chunk, _ in chunks) * TILE_BYTES > limits.UNPACKED_BYTES:
        most = limits.UNPACKED_BYTES // limits.MEGABYTE
        raise Refused(f"Unpacked, the layers are over the limit of {most} MB.")
    unpacked, filled = [], 0
    for chunk, layer in chunks:
        unpacked.append(tiles := tiles_in(chunk, layer))
        if (filled := filled + len(tiles) - tiles.count(0)) > _MOST_TILES:
            raise Refused(f"The layers are over the limit of {_MOST_TILES:,} tiles in all.")
    for (chunk, _), tiles in zip(chunks, unpacked, strict=True):
        rows = range(chunk.y + 1, chunk.y + 1 + chunk.height)
        columns = range(chunk.x + 1, chunk.x + 1 + chunk.width)
        for (row, column), number in zip(product(rows, columns), tiles, strict=True):
            if number & UNFLIPPED:
                sketch.draw(column, row, tilesets.mark(number))


def _pin(thing: Object, layer: Layer, tilesets: Tilesets, notes: MapNotes) -> Pin | None:
    """Make a pin of an object, or note why it is left out and return None."""
    name = tidy(thing.text.text if thing.text else thing.name)
    kind = custom_property(thing.properties, "kind", "type", "place") or thing.kind
    if not thing.visible:
        notes.add("Hidden objects were left out: {}.", quote(name))
    elif thing.template:  # its anchor is in the template's file, which is not read
        notes.add("Objects from templates were left out: {}. Detach them in Tiled.", quote(name))
    elif kind:
        return Pin(name, Mark((kind,)))
    elif thing.polygon or thing.polyline:
        notes.add("Lines and shapes with no class were left out: {}.", quote(name))
    elif thing.gid and (tile := tilesets.mark(thing.gid)).words:
        return Pin(name, tile)
    elif names_a_place(layer.name) and not thing.text:
        return Pin(name, Mark((layer.name,)))
    elif thing.gid and not name:
        return Pin(name, tilesets.mark(thing.gid))
    else:
        return Pin(name, Mark(()) if thing.text else UNCLASSED, is_label=True)
    return None


def _centre(thing: Object, tilesets: Tilesets) -> complex:
    """Return the centre of an object in pixels, allowing for its anchor and rotation."""
    if points := thing.polygon or thing.polyline:
        xs, ys = [point.x for point in points], [point.y for point in points]
        arm = complex(min(xs) + max(xs), min(ys) + max(ys)) / 2
    else:
        anchor = tilesets.alignment(thing.gid) if thing.gid else "topleft"
        across = ("left" in anchor) - ("right" in anchor)
        down = ("top" in anchor) - ("bottom" in anchor)
        arm = complex(across * thing.width, down * thing.height) / 2
    return complex(thing.x, thing.y) + arm * cmath.rect(1, radians(thing.rotation))


class _PixelGrid:
    """Tiled's hexes in pixels, worked as staggered columns. Staggered rows swap x and y."""

    def __init__(self, tiled: Map) -> None:
        self._swapped = tiled.staggeraxis == "y"
        self._lower = int(tiled.staggerindex == "odd")
        width, height = tiled.tilewidth, tiled.tileheight
        if self._swapped:
            width, height = height, width
        version = list(map(int, re.findall(r"\d{1,4}", tiled.tiledversion[:20])))
        if version and version < _KEEPS_ODD_SIZES:
            width -= width % 2
        slope = (width - tiled.hexsidelength) // 2
        self._step = slope + tiled.hexsidelength
        self._width, self._height = self._step + slope, height - height % 2
        if min(self._step, self._height) <= 0:
            raise Refused("The map's tiles have no size. Set it in Tiled's Map Properties.")

    def hex_at(self, point: complex) -> Hex:
        """Return the hex whose centre is nearest to a point, as Tiled does."""
        x, y = (point.imag, point.real) if self._swapped else (point.real, point.imag)
        left = int((x - self._width / 2) // self._step)
        cells = [(c, int((y - self._drop(c)) // self._height)) for c in (left, left + 1)]
        column, row = min(cells, key=lambda cell: dist(self._middle(*cell), (x, y)))
        return Hex(row + 1, column + 1) if self._swapped else Hex(column + 1, row + 1)

    def _drop(self, column: int) -> float:
        """Return how many pixels a column is staggered down by."""
        return self._height / 2 if column % 2 == self._lower else 0

    def _middle(self, column: int, row: int) -> tuple[float, float]:
        """Return the centre of a hex in pixels."""
        y = (row + 0.5) * self._height + self._drop(column)
        return column * self._step + self._width / 2, y
