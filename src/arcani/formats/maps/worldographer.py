"""Worldographer's .wxx, of 2017 and 2025: XML, mostly in gzip."""

import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from math import ceil, dist, floor, isfinite
from typing import NamedTuple, TypeAlias
from xml.etree.ElementTree import Element

from arcani import limits
from arcani.errors import Refused
from arcani.formats.maps.legend import Legend
from arcani.formats.maps.sketch import Mark, Pin, Sketch
from arcani.formats.source import Source
from arcani.formats.xml import XmlReader
from arcani.hexes import Layout
from arcani.hexes.hexmap import PLAIN, check_size
from arcani.names import keyword, quote, tidy

_HEX, _STEP = 300, 225
"""In Worldographer's units, a hex is 300 wide and high, and staggered lines are 225 apart."""
_BELOW, _BESIDE = 250, 110
"""How far below a place, and to either side, a free label may lie and still be its name."""
_GM_ONLY = 3
"""The index of that flag in a tile's fields: terrain, elevation, icy, GM only, resources."""
_OTHER_WORDS = {"grazing": "grassland", "cultivated": "farmland", "capital": "city"}
_PADDING = {"flat", "land", "settlement", "building", "military"}
_DECLARATION = re.compile(r"^\s*<\?xml[^>]*>")
_ROW_FIRST = (
    "The map prints each hex's row before its column. Arcani puts the column first, so the map's "
    "02.03 is 0302 here."
)
_SECRET = "These are for the GM only or on a hidden layer, and were left out: {}."


_Cell: TypeAlias = tuple[int, int]


class _Point(NamedTuple):
    x: float
    y: float


def decompress(source: Source) -> Source:
    """Decompress a gzip file, within the limit on size."""
    try:
        with gzip.GzipFile(fileobj=BytesIO(source.data)) as packed:
            data = packed.read(limits.UNPACKED_BYTES + 1)
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise source.refuse("The file is cut short or damaged. Save it again.") from None
    source.check_unpacked_size(len(data))
    return Source(source.name, data, source.path)


def read_worldographer(source: Source, text: str, legend: Legend) -> Sketch:
    # Its XML 1.1 is no different from 1.0 here, and the text is already decoded.
    return _Reader(XmlReader(source).parse(_DECLARATION.sub("", text, 1)), legend).read()


class _Reader:
    """Draws a Worldographer map's terrain, features and labels on a sketch."""

    def __init__(self, root: Element, legend: Legend) -> None:
        orientation, tiles = root.get("hexOrientation"), root.find("tiles")
        if orientation not in ("COLUMNS", "ROWS"):
            raise Refused("This Worldographer map is not of hexes, and Arcani plays only on those.")
        if tiles is None or not len(tiles):
            raise Refused("This Worldographer map has no tiles.")
        self._root, self._tiles, self._flat = root, tiles, orientation == "COLUMNS"
        self._legend = legend
        self._unnamed: dict[_Cell, _Point] = {}
        """Where each place that has no name yet is drawn, by its hex."""
        self._level = tiles.get("viewLevel")
        self._hidden = {
            layer.get("name")
            for layer in root.iter("maplayer")
            if layer.get("isVisible") == "false"
        }
        grid = root.find("gridandnumbering")
        numbers = {} if grid is None else grid.attrib
        self._first = [
            _parse_whole(numbers.get(f"numberFirst{side}", "0")) for side in ("Col", "Row")
        ]
        parity = "even" if self._first[0 if self._flat else 1] % 2 else "odd"
        self._sketch = Sketch("Worldographer", Layout(f"{parity}-{'q' if self._flat else 'r'}"))
        if numbers.get("numberOrder", "COL_ROW") != "COL_ROW":
            self._sketch.notes.add(_ROW_FIRST)

    def read(self) -> Sketch:
        self._draw_terrain()
        for feature in self._root.iterfind("features/feature"):
            self._add_feature(feature)
        self._add_labels()
        undrawn = {"shapes/*": "shapes, such as rivers and roads", "notes/*": "notes"}
        for path, what in (undrawn | {"extraTerrain/*/*": "terrain on further layers"}).items():
            if self._root.find(path) is not None:
                self._sketch.notes.add("Arcani does not read these, and left them out: {}.", what)
        return self._sketch

    def _draw_terrain(self) -> None:
        fields = (self._root.findtext("terrainmap") or "").strip().split("\t")
        marks = {index: _mark(name) for name, index in zip(fields[::2], fields[1::2], strict=False)}
        wide, high = (
            _parse_whole(self._tiles.get(side, "")) for side in ("tilesWide", "tilesHigh")
        )
        check_size(wide, high)
        lines = [(line.text or "").strip().splitlines() for line in self._tiles]
        if list(map(len, lines)) != [high] * wide:
            raise Refused(f"The map should have {wide} × {high} tiles, and has not. Save it again.")
        blanks, notes = 0, self._sketch.notes
        for column, tiles in enumerate(lines, self._first[0]):
            for row, tile in enumerate(map(str.split, tiles), self._first[1]):
                if len(tile) <= _GM_ONLY or tile[0] not in marks:
                    raise Refused(
                        f"The tile in column {column}, row {row} is damaged, or has a terrain "
                        "that the map does not list. Save the map again in Worldographer."
                    )
                mark = marks[tile[0]]
                if tile[_GM_ONLY] == "1":
                    notes.add(_SECRET, f"the terrain in column {column}, row {row}")
                    mark = Mark((PLAIN,))
                elif mark.words == ("blank",):
                    blanks, mark = blanks + 1, Mark((PLAIN,))
                self._sketch.draw(column, row, mark)
        if blanks:
            notes.add("Blank hexes count as open land: {} of them.", f"{blanks:,}")

    def _add_feature(self, feature: Element) -> None:
        kind, label = feature.get("type", ""), feature.find("label")
        if self._is_secret(feature):
            name = "" if label is None else _label_text(label)
            self._sketch.notes.add(_SECRET, quote(name or kind.rpartition("/")[2]))
            return
        pin = Pin("" if label is None else self._label(label), _mark(kind))
        if point := self._locate(feature, pin):
            self._sketch.pins[cell := self._cell_at(point)].append(pin)
            if not pin.name and self._legend.meaning(pin.mark).kind:
                self._unnamed[cell] = point

    def _add_labels(self) -> None:
        """Pin each free label to the unnamed place just above it, or else to the hex it lies in."""
        labels: list[tuple[_Point, Pin]] = []
        for label in self._root.iterfind("labels/label"):
            pin = Pin(self._label(label), Mark(()), is_label=True)
            if pin.name and (point := self._locate(label, pin)):
                labels.append((point, pin))
        # From the top down, so that a place takes its own label before its neighbour's.
        for point, pin in sorted(labels, key=lambda label: label[0].y):
            cell = self._unnamed_above(point) or self._cell_at(point)
            self._unnamed.pop(cell, None)
            self._sketch.pins[cell].append(pin)

    def _unnamed_above(self, label: _Point) -> _Cell | None:
        """Return the hex of an unnamed place that is drawn just above the label, if any."""
        for rise in (_BELOW / 2, _BELOW):
            place = self._unnamed.get(cell := self._cell_at(_Point(label.x, label.y - rise)))
            if place and abs(label.x - place.x) <= _BESIDE and 0 <= label.y - place.y <= _BELOW:
                return cell
        return None

    def _label(self, label: Element) -> str:
        """Return a label's text, or an empty string if it is secret."""
        if (name := _label_text(label)) and self._is_secret(label):
            self._sketch.notes.add(_SECRET, quote(name))
            return ""
        return name

    def _is_secret(self, element: Element) -> bool:
        return element.get("isGMOnly") == "true" or element.get("mapLayer") in self._hidden

    def _locate(self, element: Element, pin: Pin) -> _Point | None:
        """Return where an element is drawn, or note its pin as on another level of the map."""
        spots = (s for s in element.iterfind("location") if s.get("viewLevel") == self._level)
        if (spot := next(spots, None)) is None:
            what = quote(pin.name or "".join(pin.mark.words))
            self._sketch.notes.add("These are on another level of the map, and left out: {}.", what)
            return None
        return _Point(_parse_number(spot.get("x", "")), _parse_number(spot.get("y", "")))

    def _cell_at(self, point: _Point) -> _Cell:
        """Return the hex that holds a point, by the map's own numbers."""
        x, y = point
        _, across, along = min(_nearby_hexes(x, y) if self._flat else _nearby_hexes(y, x))
        column, row = (across, along) if self._flat else (along, across)
        return column + self._first[0], row + self._first[1]


def _nearby_hexes(x: float, y: float) -> Iterator[tuple[float, int, int]]:
    """Yield the distance, column and row of each flat-topped hex that may hold the point."""
    x -= _HEX / 2
    for column in (floor(x / _STEP), ceil(x / _STEP)):
        top = _HEX / 2 * (column % 2)
        row = floor((y - top) / _HEX)
        yield dist((x, y), (column * _STEP, top + (row + 0.5) * _HEX)), column, row


def _mark(name: str) -> Mark:
    """Make a mark from a terrain's or feature's name: `Classic/Flat Grazing Land` is grassland."""
    words = keyword(name.rpartition("/")[2]).split("-")
    return Mark(("-".join(_OTHER_WORDS.get(w, w) for w in words if w not in _PADDING),))


def _label_text(label: Element) -> str:
    return tidy("".join(label.itertext()))


def _parse_number(text: str) -> float:
    with suppress(ValueError):
        if isfinite(number := float(text)):
            return number
    raise Refused(f"The map is damaged: {quote(text)} stands where a number should.")


def _parse_whole(text: str) -> int:
    return int(_parse_number(text))
