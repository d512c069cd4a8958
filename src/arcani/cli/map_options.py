"""The options with which a referee explains a map."""

from typing import Annotated

import typer

from arcani.cli.declaring import OptionGroup
from arcani.errors import Refused
from arcani.formats.maps import Survey, read_map

MapFile = Annotated[
    str | None,
    typer.Option(
        "--map", metavar="FILE", help="Play on a Worldographer, Text Mapper or Tiled map."
    ),
]
Terrain = Annotated[
    list[str] | None,
    typer.Option(
        "--terrain",
        metavar="WORD=MEANING",
        help="What a word or tile on the map means. For example: lava=mountain, 12=sea, "
        "keep=town, shrine=none. Repeat it, or use commas.",
    ),
]
Impassable = Annotated[
    list[str] | None,
    typer.Option(
        "--impassable",
        metavar="TERRAIN",
        help="Terrain that stops legions, or none. Use commas for several. Default: sea,lake.",
    ),
]
HexLayout = Annotated[
    str | None,
    typer.Option(
        "--layout",
        metavar="LAYOUT",
        help="How the hexes lie: even-q, odd-q, even-r or odd-r.",
    ),
]


def _read_if_given(
    map_file: MapFile = None,
    terrain: Terrain = None,
    impassable: Impassable = None,
    layout: HexLayout = None,
) -> Survey | None:
    if map_file is None:
        if terrain or impassable or layout:
            raise Refused(
                "--terrain, --impassable and --layout explain a map. Give it with --map FILE."
            )
        return None

    return read_map(map_file, terrain=terrain or (), impassable=impassable, layout=layout)


OwnMap = Annotated[Survey | None, OptionGroup(_read_if_given)]
