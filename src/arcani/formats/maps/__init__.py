"""A club's own map, from Worldographer, Text Mapper or Tiled.

Each reader makes a `Sketch` of what its file shows. The `Legend` says what that means.
"""

import re
from collections.abc import Iterable

from arcani.errors import located
from arcani.formats.maps.legend import Legend
from arcani.formats.maps.survey import Survey, survey
from arcani.formats.maps.text_mapper import read_text_mapper
from arcani.formats.source import GZIP, PICTURES, Readable, load, unfenced
from arcani.hexes import Layout
from arcani.names import choose

__all__ = ["Survey", "read_map"]

# A Text Mapper file can open with XML too: a drawing for one of its words.
_TILED = re.compile(
    r"(?:\s++|<!--.*?-->|/\*.*?\*/|//[^\n]*+)*+(?:\{|<\?xml|<!DOCTYPE|<map\b|<tileset\b)", re.S
)
_WORLDOGRAPHER = re.compile(r"<map\b[^>]*\shexOrientation=")
_JAVA_OBJECTS = b"\xac\xed\0\x05"
_HEXOGRAPHER = "This is a Hexographer map. Open it in Worldographer, and save it there as .wxx."
_A_PICTURE = (
    "This is a picture, which has no hexes to read. To play on it, choose Editor on the host's "
    "page, and lay the grid over it there."
)


def read_map(
    file: Readable,
    *,
    terrain: Iterable[str] = (),
    impassable: Iterable[str] | None = None,
    layout: str | None = None,
) -> Survey:
    """Read a Worldographer, Text Mapper or Tiled map, with notes on what was left out.

    Each of `terrain` says what a word or tile means: `lava=mountain`, `12=sea`, `keep=town` or
    `shrine=none`. `impassable` names the terrain that no legion enters; by default, open water. A
    `layout` such as `odd-r` overrides the file's own.
    """
    legend = Legend(terrain, impassable)
    chosen = choose(layout, Layout, "a layout") if layout else None
    source = load(file)
    if source.data.startswith(tuple(PICTURES)):
        raise source.refuse(_A_PICTURE)
    if source.data.startswith(GZIP):
        from arcani.formats.maps.worldographer import decompress

        source = decompress(source)
    if source.name.lower().endswith(".hxm") or source.data.startswith(_JAVA_OBJECTS):
        raise source.refuse(_HEXOGRAPHER)
    text = unfenced(source.text())
    with located(source.name):
        if _WORLDOGRAPHER.search(text[:5000]):
            from arcani.formats.maps.worldographer import read_worldographer

            sketch = read_worldographer(source, text, legend)
        elif _TILED.match(text) and "<svg" not in text[:1000]:
            from arcani.formats.maps.tiled import read_tiled  # brings in XML and Pydantic

            sketch = read_tiled(source, text)
        else:
            sketch = read_text_mapper(text)
        sketch.layout = chosen or sketch.layout
        return survey(sketch, legend)
