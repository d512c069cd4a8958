"""Small Tiled maps, in each of the ways that Tiled can save one."""

import base64
import gzip
import struct
import zlib

GRASS, FOREST, SEA, TOWN, UNNAMED = range(1, 6)
TILES = (
    '<tile id="0" type="grass"/><tile id="1" class="Forest"/>'
    '<tile id="2"><properties><property name="terrain" value="sea"/></properties></tile>'
    '<tile id="3"><image source="../art/hexTown_02.png"/></tile>'
)
TILESET = f'<tileset firstgid="1" name="land">{TILES}</tileset>'
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress}


def packed(tiles, compression=""):
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(tiles)}I", *tiles))).decode()


def layer(tiles, width=3, more=""):
    return (
        f'<layer name="Ground" width="{width}" height="{len(tiles) // width}" {more}>'
        f'<data encoding="csv">\n{",".join(map(str, tiles))}\n</data></layer>'
    )


def tmx(*layers, tileset=TILESET, **changes):
    attributes = {
        "orientation": "hexagonal",
        "width": 3,
        "height": 2,
        "tilewidth": 64,
        "tileheight": 56,
        "hexsidelength": 32,
        "staggeraxis": "x",
        "staggerindex": "odd",
    } | changes
    written = " ".join(f'{name}="{value}"' for name, value in attributes.items())
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f"<map {written}>\n{tileset}\n{''.join(layers)}\n</map>"
    )


def as_json(*layers):
    tiles = [
        {"id": 0, "type": "grass"},
        {"id": 1, "class": "Forest"},
        {"id": 2, "properties": [{"name": "terrain", "type": "string", "value": "sea"}]},
        {"id": 3, "image": "../art/hexTown_02.png"},
    ]
    return {
        "type": "map",
        "orientation": "hexagonal",
        "width": 3,
        "height": 2,
        "tilewidth": 64,
        "tileheight": 56,
        "hexsidelength": 32,
        "staggeraxis": "x",
        "staggerindex": "odd",
        "tilesets": [{"firstgid": 1, "tiles": tiles}],
        "layers": list(layers),
    }
